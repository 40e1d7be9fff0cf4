"""Death rolls, the victors, spoils and XP."""

import pytest

from game.protocol import commands as do
from game.protocol.prompts import Camping, Over
from game.rules.characters import wounds
from game.rules.effects import statuses
from game.state.modes.long_road import Route
from game.state.words import Verbatim
from tests.scene import Scene, duel, person, who

RAIDER = who(
    "skavenger_raider", kit=["assault_rifle", "hide_armor"], credits=15, reloads={"assault_rifle": 2}
)


def fell(s, *actors):
    for actor in actors:
        wounds.wound(s.ctx, actor, actor.lf, "A test")


def kinds(items):
    return sorted(item.kind for item in items)


@pytest.mark.parametrize(
    ("hero", "die", "lf"),
    [
        (person(), 10, 0),
        (person(st=1), 13, 4),
        (person(abilities={"hardy": 1}), 8, 1),
        (person(st=20), 1, 0),
        ("dv_108", 9, 3),
    ],
)
def test_the_death_roll_after_a_defeat(content, hero, die, lf):
    s = duel(content, hero, RAIDER, 20, road=True)
    fell(s, s.a)
    s.play([die])
    assert (s.fight.outcome, s.a.lf) == ("defeated", lf)
    s.submit(do.Choose("go_on"))
    assert s.prompt == (Camping() if lf else Over())


def test_beasts_feed_on_the_beaten(content):
    s = duel(content, person(), "wastehound", 20, road=True)
    fell(s, s.a)
    s.play([])
    assert (s.a.gone, s.prompt.text) == ("dead", "Felled by A test. They feed.")


def test_robbers_take_the_purse_and_the_best_weapon_even_if_it_was_dropped(content):
    s = duel(content, person(kit=["railgun", "dagger"], credits=50), RAIDER, 20, road=True)
    s.do(s.a, do.Drop(s.item(s.a, "railgun").id))
    s.do(s.a, do.Surrender())
    s.play([])
    assert (s.a.credits, kinds(s.a.items)) == (0, ["dagger"])
    assert "50C and the railgun" in s.prompt.text


@pytest.mark.parametrize(("dice", "lf"), [([13], 3), ([10, 12], 2), ([10, 10], 0)])
@pytest.mark.parametrize("aloft", [[], ["soaring"]])
def test_first_aid_comes_before_a_death_roll(content, dice, lf, aloft):
    medic = person(skills={"healing": 0}, kit=["medical_tools"], statuses=aloft)
    s = Scene(content, "a......b.C", a=medic, b=person(), C=RAIDER, road=True)
    fell(s, s.b, s.C)
    s.play(dice)
    assert (s.b.lf, s.b.gone) == (lf, None if lf else "dead")


def test_venom_outlasts_the_fight(content):
    s = duel(content, person(), RAIDER, 20, road=True)
    statuses.apply(s.ctx, s.a, "scorpion_venom", 2)
    fell(s, s.B)
    s.play([1] * 6)
    assert s.a.lf == 4


def test_the_beaten_are_stripped_of_all_but_their_implants(content):
    extra = [{"item": "psiscreen", "level": 2}, "bionic_eye", "spare_parts"]
    s = duel(content, person(kit=["sword"], credits=0), {**RAIDER, "extra": extra}, 20, road=True)
    s.do(s.a, do.Drop(s.a.items[0].id))
    fell(s, s.B)
    s.play([])
    assert (s.a.credits, s.a.reloads, s.weapon(s.a).name) == (15, {"assault_rifle": 2}, "Sword")
    assert kinds(s.world.journey.spoils) == ["assault_rifle", "hide_armor", "psiscreen", "spare_parts"]


def test_a_second_ride_is_left_with_the_spoils(content):
    s = Scene(content, "aB", a=person(kit=["wheeled_bike"]), B=person(kit=["reptar"]), road=True)
    beast = s.B.items[0].id
    s.do(s.a, do.Drop(s.a.items[0].id))
    s.do(s.B, do.Drop(beast))
    s.do(s.a, do.Take(beast))
    fell(s, s.B)
    s.play([])
    assert (kinds(s.a.items), kinds(s.world.journey.spoils)) == (["reptar"], ["wheeled_bike"])


def test_escape_loses_dropped_gear_and_fallen_friends_but_not_the_relentless(content):
    hero, friend = person(dx=9, kit=["sword"]), person(lf=0, called=Verbatim("Oum"), name="Oum")
    s = Scene(content, "ab..........C", a=hero, b=friend, C="devil_scorpion", road=True)
    s.do(s.a, do.Drop(s.a.items[0].id))
    s.do(s.a, do.BreakOff(), [19])
    s.play([])
    assert (
        s.prompt.text == "Oum is left to them. You leave the sword behind. Something is following your trail."
    )
    s.submit(do.Choose("go_on"))
    assert (s.a.items, s.world.party, s.world.journey.trackers) == ([], [s.a.id], ["devil_scorpion"])


def test_a_hero_who_flees_in_terror_has_escaped(content):
    s = duel(content, person(statuses=["routed"]), "wastehound", 20, road=True)
    s.play([])
    s.submit(do.Choose("go_on"))
    assert (s.fight.outcome, s.prompt) == ("escaped", Camping())


@pytest.mark.parametrize("outcome", ["won", "parleyed", "avoided", "escaped", "drawn"])
def test_what_a_leg_earns(content, outcome):
    name, encounter = next(iter(content.encounter.items()))
    s = duel(content, person(credits=0), RAIDER, 20, road=True)
    s.world.road.route, s.fight.outcome = Route("ruins", name, (1,), "clear", 2, 9), outcome
    s.play()
    s.submit(do.Choose("go_on"))
    full = content.road.xp.given(danger=encounter.danger)
    assert s.a.xp == {"won": full, "parleyed": full, "avoided": content.road.xp_avoided}.get(outcome, 0)
    assert (s.a.credits > 0, s.world.road.leg, s.world.journey.km) == (outcome == "won", 1, 9)
