"""Every trait of a mark changes the lair or the fight, and knowing of it gives what it says."""

import pytest

from game.content.loading import load_content
from game.protocol import commands as do
from game.protocol.rolls import total
from game.rules.characters import stats, wounds
from game.rules.effects import verbs
from game.rules.hunts import fates, rounds, traits
from tests.hunt import Hunter

CONTENT = load_content()
DRAWN = [name for name, trait in CONTENT.mark_trait.items() if trait.kind != "preparation"]


def lair_with(name, known=False):
    """The lair at an hour when the mark is in and the trait could work."""
    hunter, trait = Hunter(CONTENT, name, known=[name] if known else []), CONTENT.mark_trait[name]
    tomorrow = hunter.ctx.world.day * 24
    hours = [
        h for h in trait.hours or range(24) if rounds.haunt_at(hunter.hunt, 60 * (tomorrow + h)) == "lair"
    ]
    return hunter.go_to("lair", hours[0])


@pytest.mark.parametrize("name", DRAWN)
def test_a_trait_in_play_is_found_in_the_lair(name):
    trait = CONTENT.mark_trait[name]
    hunter = lair_with(name, known=trait.works.startswith("if_"))
    level, lair, mark = hunter.level, hunter.hunt.lair, hunter.mark
    ground = hunter.ctx.map.ground
    near = [(lair.home[0] + x, lair.home[1] + y) for x in range(-4, 5) for y in range(-4, 5)]
    props = [ground.terrain_at(tile) for tile in near if ground.holds(tile)]
    bearer = hunter.crew("lieutenant") if trait.borne_by == "crew" else mark
    assert name in [source.id for source in hunter.ctx.traits(bearer).sources]
    assert all(props.count(kind) >= trait.props.count(kind) for kind in trait.props)
    assert [level.fixtures[number].kind for _, number in lair.traps] == trait.traps
    assert all(hunter.is_here(hunter.crew(follower.part)) for follower in trait.crew)
    assert hunter.is_here(hunter.crew("lieutenant")) == (not trait.deserters)
    assert mark.schedule.routine == (trait.routine or "mark_at_home")
    assert mark.vigil.wary == trait.wary
    assert (lair.bolt_hole is None) == (trait.bolt_tiles == 0)
    assert {stop.at for stop in hunter.hunt.round} - {"riding"} == {
        "lair",
        *(call.at for call in trait.round),
    }


def test_knowing_or_arranging_brings_a_trait_into_play_or_foils_it():
    hunter = Hunter(CONTENT, "hounds", "one_eye", "deaf")
    assert [*traits.in_play(hunter.ctx, hunter.hunt)] == ["hounds", "deaf"]
    hunter.hunt.known = [*hunter.hunt.traits]
    assert [*traits.in_play(hunter.ctx, hunter.hunt)] == ["hounds", "one_eye", "deaf"]
    hunter.hunt.arranged = ["hounds"]
    assert [*traits.in_play(hunter.ctx, hunter.hunt)] == ["one_eye", "deaf"]
    assert not hunter.go_to("lair").is_here(hunter.crew("hound"))


@pytest.mark.parametrize("known", [False, True])
def test_traps_are_hidden_until_they_are_known(known):
    hunter = lair_with("pitfalls", known)
    assert [hunter.level.fixtures[number].hidden for _, number in hunter.hunt.lair.traps] == [not known] * 2


def test_a_drunk_is_slow_only_after_ten():
    hunter = Hunter(CONTENT, "drunk_after_ten")
    sober = stats.walk(hunter.go_to("lair", 21).ctx, hunter.mark)
    assert stats.walk(hunter.go_to("lair", 22).ctx, hunter.mark) == sober // 2


def test_boiler_plate_does_not_stop_a_shock():
    hunter = lair_with("boiler_plate")
    plain, shock = (total(stats.armor_terms(hunter.ctx, hunter.mark, frozenset(t))) for t in ([], ["shock"]))
    assert plain == shock + 4


@pytest.mark.parametrize(("name", "status"), [("bad_knee", "prone"), ("coward", "surrendered")])
def test_a_known_weak_spot_tells_at_the_first_wound(name, status):
    hunter = lair_with(name, known=True)
    hunter.pick_fight(hunter.mark)
    wounds.wound(hunter.ctx, hunter.mark, 1, None, hunter.ctx.hero)
    verbs.run_triggers(hunter.ctx)
    assert hunter.mark.status(status)


def test_a_double_passes_for_the_mark_until_known_or_caught():
    hunter = lair_with("double")
    double = hunter.crew("double")
    assert (double.name, double.face) == (hunter.mark.name, hunter.mark.face)
    hunter.pick_fight(double)
    hunter.send(do.EndPhase())
    assert hunter.ctx.fight.objective.mark == double.id
    hunter.kill_foes(spare=[hunter.mark])
    hunter.play_on()
    assert double.name == "Una Voss's double"


@pytest.mark.parametrize("known", [False, True])
def test_a_mark_gives_up_for_a_fallen_sister_if_the_hunter_knows_to_say_so(known):
    hunter = lair_with("sister", known)
    hunter.pick_fight(hunter.mark, hunter.crew("sister"))
    wounds.wound(hunter.ctx, hunter.crew("sister"), 99, None)
    fates.yield_for_beloved(hunter.ctx, hunter.hunt, hunter.mark)
    assert hunter.ctx.has(hunter.mark, "yielded") == known


@pytest.mark.parametrize("name", [name for name in CONTENT.mark_trait if name not in DRAWN])
def test_a_preparation_answers_its_attack_and_its_gear_is_put_to_use(name):
    hunter, trait = Hunter(CONTENT), CONTENT.mark_trait[name]
    hunter.hunt.methods = trait.answers[:1]
    assert fates.preparations(hunter.ctx, hunter.hunt) == [name]
    traits.equip(hunter.ctx, hunter.mark, trait.kit)
    in_use = {item.kind for item in hunter.mark.items if item.place != "pack"}
    assert {entry.item for entry in trait.kit} <= in_use
