"""The business that each city has, and no other."""

import pytest

from game.protocol import commands as do
from tests.town import Visit


def test_a_writ_from_the_startower_is_served_on_the_defaulter(content):
    visit = Visit(content)
    visit.use("startower")
    visit.choose("take_writ")
    debtor = visit.person("debtor")
    visit.go_up_to(debtor)
    visit.send(do.Talk(debtor.id))
    visit.choose("serve_writ")
    assert visit.ctx.hero.credits == 1140
    visit.use("startower")
    assert visit.asked.options[0].reason


def test_two_lines_to_the_slum_bring_an_audit(content):
    visit = Visit(content, "prometheus")
    for tap in [fixture for fixture in visit.level.fixtures if fixture.kind == "power_tap"][:2]:
        visit.send(do.Interact(tap.id))
        visit.choose("run_line")
    visit.use("overmind")
    visit.choose("name_pickers")
    assert (visit.ctx.hero.credits, visit.standing) == (1200, 2)


@pytest.mark.parametrize(
    ("town", "landmark", "choice", "objective"),
    [
        ("hydra", "birthing_tree", "hound", "catch_the_windfall"),
        ("shogunate", "karma_pagoda", "once", "keep_the_ring"),
        ("ikarus", "sky_yacht", "nets", "be_the_quarry"),
    ],
)
def test_a_trial_is_fought_on_the_citys_own_map(content, town, landmark, choice, objective):
    visit = Visit(content, town)
    visit.use(landmark)
    visit.choose(choice)
    assert visit.ctx.map.ground.biome == f"{town}_streets"
    assert visit.ctx.map.fight.objective.kind == objective
