"""Who is proof against what. Each is put beside a plain human, who is not."""

import pytest

from game.content.schema.verbs import Hurt
from game.rules.effects import statuses, verbs
from game.rules.effects.modifiers import Scope
from tests.scene import duel, person, who

# A status that does each kind of harm. The other kinds are tried as damage.
STATUSES = {
    "poison": "envenomed",
    "toxin": "retching",
    "shock": "stunned",
    "mind": "dominated",
    "sleep": "asleep",
    "knockdown": "prone",
    "hold": "webbed",
    "blindness": "blinded",
    "acid": "corroded",
}
ROBOT = "poison toxin disease mutation shock"
MACHINE = f"{ROBOT} mind sleep"
SUIT = "poison toxin disease radiation"
PROOF = {
    "robotic_body": (person(disadvantages=["robotic_body"]), ROBOT),
    "symbsuit": (person(kit=[{"item": "light_carapace", "fittings": ["symbsuit"]}]), "poison toxin disease"),
    "promethean_battlesuit": (person(kit=["promethean_battlesuit"]), SUIT),
    "ikarean_battlesuit": (person(kit=["ikarean_battlesuit"]), SUIT),
    "furnace_suit": (person(kit=["furnace_suit"]), "fire acid toxin"),
    "flying": (person(statuses=["flying"]), "knockdown"),
    "levitating": (person(statuses=["levitating"]), "knockdown"),
} | {
    creature: (who(creature), harms)
    for creature, harms in {
        "devil_scorpion": "knockdown",
        "demon": "hold knockdown poison toxin sleep",
        "waste_worm": "knockdown hold blindness",
        "sentry_gun": f"{MACHINE} knockdown",
        "reaper_machine": f"{MACHINE} blindness",
        "crawler_mine": MACHINE,
        "hunter_drone": MACHINE,
        "mender_machine": MACHINE,
        "siege_walker": f"{MACHINE} knockdown hold",
        "mutant_spitter": "acid",
        "mutant_bloater": "toxin poison",
        "hivelord": "knockdown",
    }.items()
}


def suffers(s, victim, harm):
    if status := STATUSES.get(harm):
        statuses.apply(s.ctx, victim, status)
        return victim.status(status) is not None
    lf = victim.lf
    verbs.run([Hurt(verb="damage", amount=1, armor=False, tags=[harm])], Scope(s.ctx, victim), "self")
    return victim.lf < lf


@pytest.mark.parametrize("name", PROOF)
def test_what_does_nothing(content, name):
    bearer, harms = PROOF[name]
    s = duel(content, person(), bearer, 20)
    with s.dice([]):
        for harm in harms.split():
            assert (suffers(s, s.a, harm), suffers(s, s.B, harm)) == (True, False), harm
