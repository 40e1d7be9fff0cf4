"""Each companion's trick does what it says, and their own AI uses it."""

import pytest

from game.content.schema.rolls import Roll
from game.protocol.events import Checked, Used
from game.rules.characters.stats import modified_stat
from game.rules.checks import check
from game.rules.effects.modifiers import Scope
from tests.scene import Scene, who

FIELD = """
..................
.a................
..c..........B....
..................
..................
"""
# The trick succeeds, and whoever resists it fails.
DICE = {"gorrum": (2, ...), "vesper": (4, ...), "ishi": (18, 2, ...), "crane": (18, 2, ...)}


def fight(content, name, foe="skavenger_raider", field=FIELD, **hero):
    entry = content.companion[name]
    scores = {"in_" if key == "in" else key: level for key, level in entry.characteristics.items()}
    companion = who(entry.template, blank=True, skills=entry.skills, abilities={entry.trick: 1}, **scores)
    return Scene(content, field, a=who("magda_stern", **hero), c=companion, B=who(foe, lf=60))


@pytest.mark.parametrize(
    ("name", "setting", "worked"),
    [
        ("tansy", {}, lambda s: any(layer.status == "flames" for layer in s.map.layers)),
        (
            "ishi",
            {"field": "a" + "." * 19 + " c" + "." * 18 + "B"},
            lambda s: any(pile.owner == s.B.id for pile in s.map.piles),
        ),
        ("gorrum", {}, lambda s: s.B.status("shaken")),
        ("vesper", {"lf": 2}, lambda s: s.a.lf > 5),
        ("nine", {}, lambda s: s.B.status("ranged_in")),
        ("calyx", {}, lambda s: s.B.status("netted")),
        ("crane", {}, lambda s: s.B.status("asleep")),
        ("moth", {}, lambda s: s.a.status("foretold")),
        ("obuya", {"foe": "sentry_gun"}, lambda s: s.B.status("shorted")),
        ("goro", {}, lambda s: s.c.tile[0] >= 12),
    ],
)
def test_the_ai_uses_the_trick(content, name, setting, worked):
    scene = fight(content, name, **setting)
    events = scene.ai(scene.c, dice=DICE.get(name, (18, ...)))
    source = f"ability.{content.companion[name].trick}"
    assert any(isinstance(event, Used | Checked) and event.source == source for event in events), events
    assert worked(scene) and scene.c.status("catching_breath")


def bonus(scene, actor, skill):
    return check(Scope(scene.ctx, actor), Roll(skill=skill)).bonus


def test_the_tricks_that_need_no_action(content):
    dunmow, wren, obuya = (fight(content, name) for name in ("dunmow", "wren", "obuya"))
    assert dunmow.ctx.has(dunmow.c, "never_lost") and bonus(dunmow, dunmow.c, "survival") >= 3 + 2 + 8
    assert modified_stat(wren.ctx, wren.c, "life_sense", 0) == 24
    assert bonus(obuya, obuya.c, "security_systems") == obuya.c.scores["dx"] + 4
