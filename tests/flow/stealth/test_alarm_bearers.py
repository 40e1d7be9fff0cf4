"""Who carries the alarm in a thinly manned site, and who can be given the slip or walked past."""

import pytest

from game.flow.combat import objectives
from game.protocol import commands as do
from game.protocol.events import Alarmed
from game.protocol.prompts import Choice
from game.rules.campaign import levels
from game.rules.effects import statuses
from game.rules.map import changes
from game.rules.objectives import progress
from game.rules.stealth import alertness
from tests.flow.campaign.test_campaign import give
from tests.flow.stealth.drawn import level, loaded, wait
from tests.flow.stealth.test_noise_and_alarms import alarms, fight
from tests.scene import every

POST = """
    #############################################
    #@....A....+....{}..+...+...+..........+...B.#
    #############################################
"""


def spotted(s):
    """The guard is suspicious already, and makes its next roll."""
    alertness.stir(s.ctx, s.A, s.ctx.hero.tile, "noise")
    loaded(s.ctx, 19, 2)
    return [event.by for event in every(wait(s.ctx), Alarmed)]


@pytest.mark.parametrize(("mark", "errand"), [("!", "bell"), ("=", "radio")])
def test_a_lone_guard_runs_for_the_alarm_and_gives_a_round_in_which_to_stop_it(content, mark, errand):
    s = level(content, POST.format(mark))
    assert spotted(s) == ["runner"]
    assert (levels.exploring(s.ctx), s.A.vigil.running_for, s.A.tile) == (True, errand, (6, 1))
    wait(s.ctx, 4)
    assert (s.B.alertness, s.B.vigil.cause) == ("searching", "alarm")


def test_a_set_that_dies_before_the_runner_gets_there_calls_nobody(content):
    s = level(content, POST.format("="))
    spotted(s)
    changes.change_tile(s.ctx, (16, 1), "dead_radio")
    wait(s.ctx, 4)
    assert (s.A.vigil.running_for, s.B.alertness) == (None, "unwary")


@pytest.mark.parametrize("reason", ["wary", "nobody to tell", "no alarm"])
def test_a_guard_with_no_cause_to_run_fights(content, reason):
    s = level(content, POST.format("." if reason == "no alarm" else "!"))
    alertness.remember(s.A, wary=reason == "wary")
    if reason == "nobody to tell":
        s.B.lf = 0
    assert (spotted(s), s.A.alertness) == ([], "fighting")


def test_a_machine_calls_by_radio(content):
    s = level(
        content,
        "################## #@.....A.####=.B.# ##################",
        A="hunter_drone",
        B="hunter_drone",
    )
    fight(s, s.A)
    assert alarms(s, 3)[-2:] == ["radio_call", "radio"]


def test_those_whom_an_objective_brought_can_be_given_the_slip(content):
    s = level(content, "################## #@.....A..#####..# ##################")
    fight(s, s.A)
    objectives.set_out(s.ctx, "take_alive")
    now = progress.standing(s.ctx)
    objectives._arrive(now, now.objective.coming[0], (8, 1))
    newcomer = s.ctx.world.actors[s.ctx.fight.visitors[0]]
    s.ctx.hero.tile = (16, 1)
    for _ in range(8):
        if not isinstance(s.ctx.prompt, Choice):
            wait(s.ctx)
    assert s.ctx.prompt.title == "You give them the slip"
    give(s.ctx, do.Choose("go_on"))
    assert (levels.exploring(s.ctx), newcomer.alertness) == (True, "searching")
    here = levels.current(s.ctx)
    give(s.ctx, do.Leave())
    assert newcomer.id in [person.id for person in here.people]


def test_a_machine_far_from_any_beacon_draws_no_objective(content):
    s = level(content, "############ #@.....A...# ############", A="hunter_drone")
    fight(s, s.A)
    assert {objectives.draw_unplanned(s.ctx) for _ in range(30)} == {None}


def test_a_peaceful_sleeper_does_not_bar_a_passage(content):
    s = level(content, "######### #@..A...# #########")
    s.A.peaceful = True
    statuses.apply(s.ctx, s.A, s.ctx.rules.roles.asleep)
    give(s.ctx, do.Move((7, 1)))
    assert s.ctx.hero.tile == (7, 1)
