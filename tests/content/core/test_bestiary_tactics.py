"""Left to the AI, every creature uses every action and attack that its entry lists."""

import pytest

from game.content.loading import load_content
from game.protocol.events import Attacked, Checked, Used
from tests.scene import Scene, person, who

CREATURES = load_content().creature
ROUNDS = 14
# The worm dives only once its prey has got away, and this prey stays put.
TESTED = [name for name, c in CREATURES.items() if (c.actions or c.attacks) and name != "waste_worm"]


def deeds_done(content, name, metres):
    """It faces a psyker who only stands there. A mender has a damaged machine beside it."""
    mends = any(action.intent == "mend" for action in CREATURES[name].actions)
    friend = {"C": who("sentry_gun", lf=1)} if mends else {}
    row = "..a" + "." * (metres // 2 - 1) + ("B.C" if mends else "B..")
    margin = ["." * len(row)] * 3
    dummy = person(lf=60, kit=["hide_armor"], abilities={"psyker": 1})
    s = Scene(content, "\n".join([*margin, row, *margin]), a=dummy, B=name, **friend)
    s.B.powers = dict(CREATURES[name].powers)
    for _ in range(ROUNDS):
        if not s.B.conscious:
            return
        s.a.lf, s.a.statuses = 60, [status for status in s.a.statuses if status.rounds is None]
        for event in s.ai(s.B):
            match event:
                case Used(name=done) | Checked(label=done) | Attacked(weapon=done):
                    yield done


@pytest.mark.parametrize("name", TESTED)
def test_the_ai_uses_all_that_a_creature_has(content, name):
    unused = {deed.name for deed in [*CREATURES[name].actions, *CREATURES[name].attacks]}
    for metres in (120, 20, 2):
        for done in deeds_done(content, name, metres):
            unused.discard(done)
            if not unused:
                return
    pytest.fail(f"{name} never used {unused}")


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("skavenger_bomber", "flames"),
        ("ikarean_slaver", "drowsy"),
        ("witch_hunter", "burning"),
        ("guild_hunter", "jolted"),
        ("bank_enforcer", "frozen"),
        ("spydra_assassin", "envenomed"),
        ("puppeteer", "dominated"),
    ],
)
def test_the_ai_uses_the_gear_or_power_that_a_creature_is_known_for(content, name, status):
    row = "...a" + "." * 11 + "B..."
    s = Scene(content, "\n".join(["." * len(row), row, "." * len(row)]), a=person(lf=500), B=name)
    for _ in range(3 * ROUNDS):
        s.ai(s.B)
        if s.a.status(status) or any(layer.status == status for layer in s.map.layers):
            return
    pytest.fail(f"{name} never caused {status}")
