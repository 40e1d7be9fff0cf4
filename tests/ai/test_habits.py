"""Every creature has a habit and a counter, and each kind of habit can really be used against it."""

from typing import get_args

import pytest
from pydantic import ValidationError

from game.ai import forecast
from game.content.schema.combat.habits import Habit, Urge
from game.protocol import commands as do
from game.protocol.events import Attacked, Thrown
from game.rules.effects import statuses
from game.rules.effects.triggers import queue_triggers
from game.rules.effects.verbs import run_triggers
from game.rules.map import changes
from game.rules.substances.spilling import spill
from game.view.codex.writing import write_page
from game.view.combat import intents
from tests.ai.fields import field, victims
from tests.scene import every, only, person, who

TOUGH = person(lf=200)


def wound(s, victim, by):
    victim.lf -= 1
    queue_triggers(s.ctx, victim, "wounded", by)
    run_triggers(s.ctx)


def test_every_creature_has_a_habit_and_a_counter_on_its_page(content):
    for key, creature in content.creature.items():
        # Bystanders and civilians do not fight, so there is nothing to use against them.
        assert (creature.habits or creature.profile in ("bystander", "civilian")) and creature.counter, key
        sections = {
            section.heading: dict(section.rows) for section in write_page(content, "creature", key).sections
        }
        for habit in creature.habits:
            assert set(sections[content.habit[habit].name]) == {"Habit", "Counter"}


def test_every_urge_is_some_creatures_habit(content):
    used = {content.habit[name].does for creature in content.creature.values() for name in creature.habits}
    assert used == set(get_args(Urge))


def test_a_card_shows_only_the_habits_that_apply(content):
    s = field(
        content,
        a=(TOUGH, 2, 5),
        B=(who("bailiff", kit=["railgun"]), 30, 5),
        C=(who("bailiff", kit=["shotgun"]), 30, 7),
    )
    pages = [[line.page for line in intents.reading(s.ctx, foe.id).habits] for foe in (s.B, s.C)]
    always = ["habit.serves_the_writ", "habit.picks_its_spot"]
    assert pages == [[*always, "habit.must_set_up_a_railgun"], always]
    assert intents.reading(s.ctx, s.a.id) is None


@pytest.mark.parametrize(
    ("fields", "message"),
    [({"does": "fears"}, "needs what and metres"), ({"does": "sets_up", "status": "set_up"}, "first action")],
)
def test_a_habit_that_lacks_a_part_says_which(fields, message):
    with pytest.raises(ValidationError, match=message):
        Habit.model_validate({"name": "Odd", "counter": "None.", **fields})


@pytest.mark.parametrize(("ground", "bitten"), [({}, True), ({(4, 5): "*"}, False)])
def test_a_hound_will_not_come_near_a_fire(content, ground, bitten):
    s = field(content, ground, a=(TOUGH, 5, 5), B=("wastehound", 16, 5))
    assert bool(victims(s.ai(s.B) + s.ai(s.B))) == bitten


def test_a_hound_backs_away_from_a_fire_that_is_lit_beside_it(content):
    s = field(content, a=(TOUGH, 5, 5), B=("wastehound", 6, 5))
    changes.change_tile(s.ctx, (5, 4), "burning_barrel")
    assert intents.intent_of(s.ctx, s.B).label == "Shy away"
    assert s.a.id not in victims(s.ai(s.B)) and s.ctx.metres(s.B.tile, (5, 4)) > 6


@pytest.mark.parametrize(("creature", "substance"), [("wastehound", "fire"), ("crawler_mine", "water")])
def test_what_is_spilled_keeps_off_those_who_fear_it(content, creature, substance):
    s = field(content, a=(TOUGH, 5, 5), B=(creature, 16, 5))
    spill(s.ctx, substance, (5, 5) if substance == "water" else (4, 5), 2 if substance == "water" else 0, 20)
    for _ in range(3):
        s.ai(s.B)
        assert s.ctx.metres(s.B.tile, s.a.tile) > 4 and not s.B.statuses


def test_a_running_engine_draws_a_worm_away(content):
    s = field(content, a=(TOUGH, 8, 5), B=("waste_worm", 20, 5))
    changes.change_tile(s.ctx, (34, 5), "running_engine")
    assert intents.intent_of(s.ctx, s.B).label == "Follow the lure"
    s.ai(s.B)
    assert s.ctx.metres(s.B.tile, (34, 5)) <= 3


@pytest.mark.parametrize("creature", ["reaper_machine", "waste_worm"])
def test_a_ride_that_is_left_running_is_bait(content, creature):
    s = field(content, a=(person(kit=["wheeled_bike"]), 30, 10), B=(creature, 20, 5))
    s.do(s.a, do.Drop(s.item(s.a, "wheeled_bike").id))
    s.a.tile = (8, 5)
    for _ in range(3):
        assert not victims(s.ai(s.B))
    assert s.ctx.metres(s.B.tile, (30, 10)) <= 3


def test_a_rider_draws_what_follows_engines_past_someone_nearer(content):
    s = field(
        content,
        a=(TOUGH, 18, 5),
        b=(person(kit=["wheeled_bike"], lf=200), 25, 5),
        B=("reaper_machine", 20, 5),
    )
    assert victims(s.ai(s.B)) == {s.b.id}


def test_the_wounded_draw_what_smells_blood(content):
    s = field(content, a=(person(), 9, 5), b=(person(), 5, 5), B=("valka_warrior", 16, 5))
    assert intents.intent_of(s.ctx, s.B).target == s.a.id
    s.b.lf -= 1
    assert victims(s.ai(s.B)) == {s.b.id}


def test_whoever_draws_blood_leads_off_one_that_bears_a_grudge(content):
    s = field(content, a=(TOUGH, 14, 5), b=(TOUGH, 26, 5), B=("devil_scorpion", 18, 5))
    assert intents.intent_of(s.ctx, s.B).target == s.a.id
    wound(s, s.B, by=s.b)
    assert victims(s.ai(s.B)) == {s.b.id}


def test_a_raider_shoots_whoever_is_in_the_open_and_leaves_cover_when_nobody_is(content):
    raider = who("skavenger_raider", kit=["assault_rifle"])
    s = field(content, {(9, 5): "=", (19, 5): "="}, a=(TOUGH, 8, 5), b=(TOUGH, 5, 8), B=(raider, 20, 5))
    assert intents.intent_of(s.ctx, s.B).target == s.b.id
    s.b.lf = 0
    s.ai(s.B)
    assert s.ctx.grid.cover(s.a.tile, s.B.tile) == "none"


def test_a_gunner_sets_up_before_it_fires_and_again_after_a_wound(content):
    s = field(content, a=(TOUGH, 2, 5), B=("skavenger_gunner", 42, 5))
    assert intents.intent_of(s.ctx, s.B).kind == "set_up"
    assert not victims(s.ai(s.B))
    assert victims(s.ai(s.B))
    wound(s, s.B, by=s.a)
    assert not victims(s.ai(s.B)) and s.B.status("set_up")


def test_a_stalker_aims_before_every_shot_unless_it_is_pinned(content):
    s = field(content, size=(70, 9), a=(TOUGH, 2, 5), B=("wastelander_stalker", 62, 5))
    assert [bool(victims(s.ai(s.B))) for _ in range(3)] == [False, True, False]
    statuses.apply(s.ctx, s.B, "pinned")
    run_triggers(s.ctx)
    assert not s.B.status("aiming") and intents.intent_of(s.ctx, s.B).kind != "set_up"


def test_a_gunner_that_loses_its_line_must_pack_up(content):
    s = field(content, {(5, y): "#" for y in range(4)}, a=(TOUGH, 4, 5), B=("skavenger_gunner", 42, 5))
    s.ai(s.B)
    post = s.B.tile
    s.move(s.a, 0, -4)
    s.map.round += 3
    assert not victims(s.ai(s.B)) and s.B.tile == post and not s.B.status("set_up")


@pytest.mark.parametrize("answer", ["step_aside", "wound"])
def test_a_bomber_throws_a_round_later_at_the_spot_that_it_picked(content, answer):
    bomber = who("skavenger_bomber", kit=["hea_grenade"])
    s = field(content, a=(person(), 5, 5), B=(bomber, 12, 5))
    assert not every(s.ai(s.B), Thrown) and s.B.status("primed")
    if answer == "wound":
        wound(s, s.B, by=s.a)
        assert not every(s.ai(s.B), Thrown)
        return
    s.move(s.a, 0, 4)
    shown = intents.intent_of(s.ctx, s.B)
    assert (shown.kind, shown.tile, shown.radius) == ("throw", (5, 5), 3)
    assert only(s.ai(s.B), Thrown).aimed == (5, 5)


@pytest.mark.parametrize(
    ("creature", "stays"), [("swarm_warrior", True), ("devil_scorpion", True), ("demon_kat", False)]
)
def test_only_the_heedless_stand_in_a_hazard_to_fight(content, creature, stays):
    s = field(content, a=(TOUGH, 5, 5), B=(creature, 6, 5))
    spill(s.ctx, "acid", (6, 5), 0, 20)
    s.ai(s.B)
    assert (s.B.tile == (6, 5)) == stays


def test_a_guard_stays_by_its_leader_until_the_leader_falls(content):
    s = field(content, a=(TOUGH, 2, 5), B=("ashigaru", 30, 5), C=("samurai", 31, 5))
    s.ai(s.B), s.ai(s.B)
    assert s.ctx.metres(s.B.tile, s.C.tile) <= 12
    s.C.lf = 0
    assert s.ctx.metres(forecast.next_phase(s.ctx, s.B).way.tiles[-1], s.C.tile) > 12


def test_a_lurker_lies_still_until_it_is_wounded(content):
    s = field(content, a=(TOUGH, 2, 5), B=("glass_viper", 20, 5))
    s.ai(s.B)
    assert s.B.tile == (20, 5)
    wound(s, s.B, by=s.a)
    s.ai(s.B)
    assert s.B.tile != (20, 5)


@pytest.mark.parametrize(("x", "spits"), [(14, True), (9, False)])
def test_crowding_a_spitter_costs_it_its_phase(content, x, spits):
    s = field(content, a=(TOUGH, 5, 5), B=("mutant_spitter", x, 5))
    assert bool(victims(s.ai(s.B))) == spits


def test_a_hound_whose_partner_falls_goes_back_for_another(content):
    s = field(
        content, a=(TOUGH, 2, 5), B=("wastehound", 10, 5), C=("wastehound", 11, 5), D=("wastehound", 40, 5)
    )
    assert intents.intent_of(s.ctx, s.B).kind == "charge"
    s.C.lf = 0
    s.B.nerve_tested_at = s.B.lf + s.D.lf
    assert not victims(s.ai(s.B)) and s.B.tile[0] > 10
    s.D.lf = 0
    assert forecast.next_phase(s.ctx, s.B).purpose is None


def test_a_wounded_scavenger_stops_at_a_body_and_cannot_defend_itself(content):
    s = field(content, a=(TOUGH, 2, 5), B=("skavenger_kondor", 20, 5), C=(who("wastehound", lf=0), 24, 5))
    statuses.remove(s.ctx, s.B, "flying")
    assert forecast.next_phase(s.ctx, s.B).purpose is None
    s.B.lf = 10
    s.ai(s.B)
    assert s.ctx.has(s.B, "unaware") and not every(s.ai(s.B), Attacked)
    assert s.B.lf == 13 and not s.ctx.has(s.B, "unaware")
