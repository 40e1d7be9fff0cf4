"""What the screen says at first sight follows from the dice that it shows."""

import pytest

from game.flow import runner
from game.flow.combat import encounters, fight_setup
from game.protocol.events import Attacked, Checked
from game.protocol.rolls import total
from game.rules.characters import create
from game.rules.effects import statuses
from game.view.look import Look
from tests.flow.combat.test_encounters import RAIDER, SCOUT, meeting
from tests.scene import Scene, duel, every, granting, only, person, scripted, who

NOBODY = [1, 1]
TRIES = 12


def met_at(content, metres, looks, hero=SCOUT, foe=RAIDER):
    return meeting(duel(content, hero, foe, metres, aware=False, road=True), looks)


def test_after_two_fumbles_both_roll_again_at_the_range_that_the_book_gave(content):
    s = met_at(content, 600, [*NOBODY * (TRIES - 1), 18, 2])
    assert (s.prompt.title, s.ctx.metres(s.a.tile, s.B.tile)) == ("You see them first", 600)
    assert [look.roll.die for look in every(s.ctx.events, Checked, label="Perception")] == [18, 2]


def test_the_gap_closes_only_when_every_try_has_failed(content):
    s = met_at(content, 600, [*NOBODY * TRIES * 2, 18, 2])
    assert s.prompt.title == "You see them first"
    assert "150\xa0m" in s.prompt.text
    assert s.ctx.metres(s.a.tile, s.B.tile) == 150


def test_the_lesser_failure_sees_nothing(content):
    s = met_at(content, 600, [8, 2, 2, 18], foe=RAIDER)
    assert s.prompt.title == "They saw you first"


@pytest.mark.parametrize(
    ("hero", "foe", "looks", "title"),
    [
        (SCOUT, RAIDER, NOBODY * (TRIES + 1), "You stumble on each other"),
        (SCOUT, person(statuses=["asleep"]), [1] * (TRIES + 1), "You stumble on them"),
        (person(statuses=["asleep"]), RAIDER, [1] * (TRIES + 1), "They stumble on you"),
    ],
)
def test_those_who_never_notice_stumble_on_each_other_close_by(content, hero, foe, looks, title):
    s = met_at(content, 80, looks, hero, foe)
    assert (s.prompt.title, s.ctx.metres(s.a.tile, s.B.tile)) == (title, 40)


@pytest.mark.parametrize("seed", range(12))
def test_whoever_is_said_to_see_has_passed_their_roll(content, seed):
    s = meeting(
        duel(content, SCOUT, "glass_viper", 600, aware=False, road=True, weather="storm", seed=seed), None
    )
    last = {roll.who.friend: roll.passed for roll in every(s.ctx.events, Checked, label="Perception")}
    titles = {
        (True, True): "You see each other",
        (True, False): "You see them first",
        (False, True): "They saw you first",
        (False, False): "You stumble on each other",
    }
    assert s.prompt.title == titles[last[True], last[False]]


@pytest.mark.parametrize(
    ("metres", "looks", "asleep", "recognised"),
    [
        (60, [19], True, False),
        (60, [19, 2], False, False),
        (200, [19, 19], False, False),
        (60, [19, 19], False, True),
    ],
)
def test_only_a_leader_who_sees_a_face_can_recognise_it(content, metres, looks, asleep, recognised):
    s = Scene(content, "a.B", a=person(disadvantages=["bad_reputation"]), B=RAIDER, road=True)
    ctx = s.ctx
    s.world.actors = {s.a.id: s.a}
    s.world.stack.pop()
    foe = create.spawn(ctx, "skavenger_raider")
    if asleep:
        statuses.apply(ctx, foe, "asleep")
    # Any roll to recognise the hero would succeed, whenever it is made.
    ctx.die = lambda sides: sides - 1
    fight_setup.set_up_fight(ctx, "salt_flats", "day", "clear", [[foe]], metres)
    with scripted(ctx, [*looks, ...]):
        encounters.begin(ctx)
        runner.run(ctx)
    assert bool(s.a.status("recognised")) == recognised


def test_a_leader_who_comes_near_later_rolls_then_and_only_once(content):
    s = duel(content, person(disadvantages=["bad_reputation"]), RAIDER, 120)
    rolls = []
    for tiles in (0, 20, 1):
        s.B.tile = (s.B.tile[0] - tiles, s.B.tile[1])
        s.map.queue, s.world.stack[1:] = [], []
        rolls.append(len(every(s.play(ai=False), Checked, label="Recognition")))
    assert rolls == [0, 1, 0]


@pytest.mark.parametrize(("weapon", "metres", "armor"), [("assault_rifle", 20, 9), ("sword", 2, 3)])
def test_the_armor_on_a_foe_s_card_is_what_the_hit_loses(content, weapon, metres, armor):
    s = duel(content, person(kit=[weapon], dx=9), who("swarm_warrior"), metres)
    s.begin(s.a)
    card = next(token for token in Look(s.ctx).view().field.tokens if token.id == s.B.id)
    hit = only(s.attack(s.a, s.B, dice=[19, 1, ...]), Attacked)
    assert card.ar.value == total(hit.armor) == armor


def test_nothing_rolls_to_see_what_is_beyond_its_sight(content):
    assert met_at(content, 300, [19], foe="sentry_gun").prompt.title == "You see them first"


def test_a_foe_that_has_not_been_seen_is_not_named(content):
    s = duel(granting(content, "invisible"), SCOUT, who("king_rat", statuses=["granted"]), 30, aware=False)
    s.map.sides[0].sightings.clear()
    s.B.profile = content.creature["skavenger_raider"].profile
    meeting(s, [19])
    assert s.B.name not in repr((s.prompt, s.ctx.events, Look(s.ctx).view().field.blips))
