"""What a hunter can do about a mark: the odds that traits change, arranging them, and the mark's rides."""

from itertools import pairwise

import pytest

from game.base.geometry import bearing, span
from game.base.streams import Stream
from game.content.loading import load_content
from game.flow import runner
from game.flow.campaign import exploration
from game.protocol import commands as do
from game.protocol.rolls import Result, total
from game.rules.campaign.story import quests, scenes
from game.rules.characters import stats
from game.rules.checks import check
from game.rules.combat import attacks
from game.rules.effects.modifiers import Scope
from game.rules.hunts import rounds, traits
from game.rules.items import weapons
from game.rules.legwork import inquiries
from game.rules.perception import detection, senses
from game.rules.stealth import noise
from tests.hunt import Hunter

CONTENT = load_content()


def figures(hunter):
    """The bonuses and figures that a fight with the mark is rolled from."""
    ctx, hero, mark = hunter.ctx, hunter.ctx.hero, hunter.mark

    def shot(by, at):
        gun = next(each for each in weapons.ready(ctx, by) if each.attack.reach != "close")
        return attacks.aim(ctx, by, gun, at)

    return {
        "shoots": shot(mark, hero).check.bonus,
        "is_shot": shot(hero, mark).check.bonus,
        "defends": attacks.defences(ctx, hero, shot(hero, mark).weapon, mark)[0].check.bonus,
        "sees": detection.perception(ctx, mark, hero, "sight").bonus,
        "hears": detection.perception(ctx, mark, hero, "hearing").bonus,
        "morale": check(Scope(ctx, mark), ctx.rules.checks.morale).bonus,
        "initiative": stats.modified_stat(ctx, mark, "initiative"),
        "blast_armor": total(stats.armor_terms(ctx, mark, frozenset(["blast"]))),
        "din": noise.of_walking(ctx, mark),
    }


@pytest.fixture(scope="module")
def face_to_face():
    hunter = Hunter(CONTENT, "paces").go_to("lair", hour=23)
    traits.equip(hunter.ctx, hunter.mark, CONTENT.mark_trait["ready_for_blades"].kit[1:])
    hunter.step_up_to(hunter.mark)
    hunter.mark.facing = bearing(hunter.mark.tile, hunter.ctx.hero.tile)
    hunter.pick_fight(hunter.mark)
    senses.record_sighting(hunter.ctx, hunter.mark.side, hunter.ctx.hero, "sight", notice=True)
    return hunter


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("drunk_after_ten", {"shoots": -4, "defends": -4, "sees": -4, "hears": -4}),
        ("deaf", {"hears": -8}),
        ("one_eye", {"is_shot": 3}),
        ("coward", {"morale": -6}),
        ("bad_powder", {"shoots": -3}),
        ("dust_lung", {"din": 30}),
        ("night_blind", {"sees": -6, "shoots": -6}),
        ("sold_out", {"shoots": -3, "defends": -3}),
        ("light_sleeper", {"hears": 2}),
        ("friend_at_the_board", {"initiative": 2}),
        ("ready_for_creepers", {"initiative": 3}),
        ("ready_for_blasts", {"blast_armor": 5}),
    ],
)
def test_a_trait_changes_the_odds_that_it_names_and_no_others(face_to_face, name, changes):
    face_to_face.mark.mark_traits = []
    before = figures(face_to_face)
    face_to_face.mark.mark_traits = [name]
    after = figures(face_to_face)
    assert {key: after[key] - before[key] for key in before if after[key] != before[key]} == changes


def test_every_trait_that_needs_arranging_has_legwork_with_a_price():
    ways = {work.arranges: work for work in CONTENT.legwork.values() if work.arranges}
    assert set(ways) == {name for name, each in CONTENT.mark_trait.items() if each.works.endswith("arranged")}
    assert all(work.hours and (work.share or work.cost.given(reward=500, act=1)) for work in ways.values())


def test_a_hound_is_baited_for_money_once_it_is_known():
    hunter = Hunter(CONTENT, "hounds", known=["lair"])
    ctx, task = hunter.ctx, hunter.task
    assert "bait_hound" not in [each.inquiry.legwork for each in inquiries.prospects(ctx, task)]
    hunter.hunt.known.append("hounds")
    hunter.stand_at(task.spots["goal"])
    runner.run(ctx)
    hunter.send(do.Investigate(task.id, "bait_hound"))
    assert ctx.hero.credits == 980
    assert not hunter.go_to("lair").is_here(hunter.crew("hound"))


@pytest.mark.parametrize(("wedged", "objective"), [(False, "stop_the_mark"), (True, "take_the_mark")])
def test_a_bolt_hole_that_is_found_can_be_wedged(wedged, objective, monkeypatch):
    hunter = Hunter(CONTENT).go_to("lair", hour=2)
    hatch = next(each for each in hunter.level.fixtures if each.kind == "bolt_hole")
    assert hatch.tile == hunter.hunt.lair.bolt_hole
    if wedged:
        exploration.use(hunter.ctx, hatch)
        runner.run(hunter.ctx)
        monkeypatch.setattr(scenes.ChoiceRoll, "roll", lambda *_: (Result(11, (), 1), 1))
        hunter.send(do.Choose("wedge_it"))
    hunter.pick_fight(hunter.mark)
    hunter.send(do.EndPhase())
    assert hunter.ctx.fight.objective.kind == objective


def test_a_mark_in_the_open_turns_back_from_a_hunter_who_does_not_know_the_round():
    hunter = Hunter(CONTENT, haunt="well").go_to("well")
    assert hunter.hunt.warned
    assert hunter.ctx.world.map is None


def test_a_mark_who_is_warned_keeps_nearer_the_bolt_hole():
    hunter = Hunter(CONTENT)
    usual = traits.bolt_tiles(hunter.ctx, hunter.task, hunter.hunt)
    hunter.hunt.warned = True
    assert 0 < traits.bolt_tiles(hunter.ctx, hunter.task, hunter.hunt) < usual


def test_a_mark_has_time_to_ride_between_the_places_of_the_round():
    ctx = Hunter(CONTENT).ctx
    for number in range(12):
        task = quests.generate_quest(ctx, "contract", "hunt_robber", Stream(number, "round"))
        hours = [(hour, rounds.haunt_at(task.hunt, 60 * hour)) for hour in range(96)]
        calls = [(hour, rounds.spot_of(task, at).cell) for hour, at in hours if at != "riding"]
        for (left, here), (came, there) in pairwise(calls):
            assert span(here, there) <= 2 * (came - left - 1)
