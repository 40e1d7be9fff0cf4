"""Noise by paths, who joins a fight on a level, how the alarm travels, and how a fight is slipped."""

from game.protocol import commands as do
from game.protocol.events import Alarmed, Attacked, Checked
from game.protocol.prompts import Choice
from game.rules.campaign import levels
from game.rules.combat import end_rules, sides
from game.rules.effects import statuses
from game.rules.map import changes
from game.rules.perception import senses
from game.rules.stealth import alertness, noise, watching
from game.state.characters.actor import ItemInstance
from game.state.map.level import MapObject
from game.state.map.local_map import PARTY
from game.view.look import Look
from tests.flow.campaign.test_campaign import give
from tests.flow.stealth.drawn import EAST, level, loaded, wait
from tests.scene import every


def test_doors_and_walls_take_metres_off_a_noise(content):
    ctx = level(content, "####### #@.+..# ####### #.....# #######").ctx
    carried = noise.reach(ctx, (1, 1), 40)
    assert [carried.to(tile) for tile in ((2, 1), (4, 1), (1, 3))] == [2, 6 + 10, 4 + 24]


def test_a_running_machine_halves_a_noise(content):
    ctx = level(content, "####### #@....# #######").ctx
    assert noise.reach(ctx, (1, 1), 1500).metres == 40
    changes.change_tile(ctx, (4, 1), "generator")
    levels.current(ctx).fixtures = [generator := MapObject(1, "generator", (4, 1))]
    assert noise.reach(ctx, (1, 1), 1500).metres == 20
    generator.setting = "off"
    assert noise.reach(ctx, (1, 1), 1500).metres == 40


def test_a_noise_stirs_exactly_the_ground_that_was_shown(content):
    s = level(content, "################# #@..A..+B.+..C..# #################")
    shown = Look(s.ctx).earshot_at((1, 1), 24)
    noise.make(s.ctx, (1, 1), 24)
    assert [each.alertness for each in (s.A, s.B, s.C)] == ["suspicious", "suspicious", "unwary"]
    assert [each.tile in shown.tiles for each in (s.A, s.B, s.C)] == [True, True, False]


def kill(s, victim):
    victim.lf, victim.facing = 1, EAST
    senses.refresh(s.ctx)
    loaded(s.ctx, 19)
    return give(s.ctx, do.Step(EAST))


def test_one_kill_of_a_lone_guard_does_not_wake_the_level(content):
    s = level(content, "################# #@A...+....+..B.# #################", hero="khia")
    blow = every(kill(s, s.A), Attacked)[0]
    assert blow.defence_roll is None
    assert "Surprise" in [term.label for term in blow.roll.terms]
    assert (s.ctx.fight.outcome, end_rules.foes(s.ctx)) == ("won", [s.A])
    give(s.ctx, do.Choose("go_on"))
    assert (levels.exploring(s.ctx), s.B.alertness) == (True, "unwary")


def test_a_body_starts_a_search_that_ends_warier(content):
    s = level(content, "################### #@A...+....+..B.#.# ###################", hero="khia")
    kill(s, s.A)
    give(s.ctx, do.Choose("go_on"))
    s.ctx.hero.tile, s.B.tile = (17, 1), (5, 1)
    wait(s.ctx)
    assert (s.B.alertness, s.B.vigil.cause) == ("searching", "body")
    wait(s.ctx, 20)
    assert (s.B.alertness, s.B.vigil.wary) == ("unwary", True)
    s.B.facing = EAST
    tags = watching.situation(s.ctx, s.B, (9, 1), "sight")
    assert "Wary" in [term.label for term in watching.contest(s.ctx, s.B, s.ctx.hero, tags).check.terms]


def fight(s, *by):
    """Those raiders have found the hero, and the fight has no objective. Every d20 shows 2."""
    loaded(s.ctx)
    for actor in by:
        alertness.provoke(s.ctx, actor, "glimpse")
        senses.record_sighting(s.ctx, actor.side, s.ctx.hero, "sight", notice=True)


def alarms(s, rounds):
    return [event.by for event in every(wait(s.ctx, rounds), Alarmed)]


def test_a_shout_brings_in_only_those_who_hear_it(content):
    s = level(content, "#################### #@....A+B.+......C.# ####################")
    fight(s, s.A)
    assert alarms(s, 2) == ["shout"]
    assert [each.alertness for each in (s.B, s.C)] == ["fighting", "unwary"]
    assert s.C.id not in s.ctx.fight.initiative


BELL = """
    ###################################################
    #@.....A.B.C...+.......!.+...+..+............+..D.#
    ###################################################
"""


def test_a_runner_rings_the_bell(content):
    s = level(content, BELL)
    fight(s, s.A, s.B, s.C)
    assert alarms(s, 6) == ["shout", "runner", "bell"]
    assert (s.D.alertness, s.D.vigil.cause) == ("searching", "alarm")


def test_a_dropped_runner_or_a_broken_bell_tells_nobody(content):
    for cut in ("runner", "bell"):
        s = level(content, BELL)
        fight(s, s.A, s.B, s.C)
        assert alarms(s, 2) == ["shout", "runner"]
        assert s.C.id not in [intent.foe for intent in Look(s.ctx).intents()]
        if cut == "runner":
            s.C.lf = 0
        else:
            changes.change_tile(s.ctx, (23, 1), "sand")
        assert (alarms(s, 4), s.D.alertness) == ([], "unwary")


def test_a_radio_call_gives_a_round_in_which_to_cut_it(content):
    leader = next(
        k for k, kind in content.creature.items() if "leader" in kind.grants and "human" in kind.marks
    )
    for cut, expected in ((False, "searching"), (True, "unwary")):
        s = level(content, "################## #@.....A.####=.B.# ##################", A=leader, B=leader)
        fight(s, s.A)
        told = []
        while "radio_call" not in told:
            told += alarms(s, 1)
        if cut:
            changes.change_tile(s.ctx, (13, 1), "dead_radio")
        wait(s.ctx, 2)
        assert s.B.alertness == expected


def test_breaking_contact_ends_the_fight_and_not_the_visit(content):
    s = level(content, "################## #@.....A..#####..# ##################")
    fight(s, s.A)
    wait(s.ctx)
    s.ctx.hero.tile = (16, 1)
    for _ in range(8):
        if not isinstance(s.ctx.prompt, Choice):
            wait(s.ctx)
    assert s.ctx.prompt.title == "You give them the slip"
    give(s.ctx, do.Choose("go_on"))
    assert (levels.exploring(s.ctx), s.A.alertness) == (True, "searching")
    assert not Look(s.ctx).view().field.hunted


def test_the_unwary_can_be_hailed_with_the_odds_shown(content):
    s = level(content, "########## #@.....A.# ##########")
    s.A.facing = EAST
    terms = Look(s.ctx).preview(do.Parley()).terms
    loaded(s.ctx, 19)
    events = give(s.ctx, do.Parley())
    assert next(event for event in events if getattr(event, "label", "") == "Parley").roll.terms == terms
    assert s.ctx.prompt.topic in ("aftermath", "toll")


def test_the_peaceful_make_way_and_ignore_noise(content):
    s = level(content, "###### #@A..# ######")
    s.A.peaceful = True
    noise.make(s.ctx, (1, 1), 40)
    give(s.ctx, do.Step(EAST))
    assert (s.ctx.hero.tile, s.A.tile, s.A.alertness) == ((2, 1), (1, 1), "unwary")
    assert s.A.id not in s.ctx.index.foes_of(PARTY)


def test_friends_who_know_nothing_do_not_count_towards_morale(content):
    s = level(content, "############### #@...A.###.BC.# ###############")
    fight(s, s.A)
    assert "Morale" not in [event.label for event in every(wait(s.ctx, 2), Checked)]


def test_a_companion_leaves_a_sleeper_alone_in_a_fight(content):
    s = level(content, "############### #@.B.........A# #.............# ###############")
    statuses.apply(s.ctx, s.B, "asleep")
    fight(s, s.A)
    senses.refresh(s.ctx)
    assert [foe for foe, _ in sides.nearest_known_foes(s.ctx, PARTY, (1, 2), 2)] == [s.A]
    assert s.B in sides.seen_foes(s.ctx, PARTY)


def test_a_loud_walker_is_heard_as_far_as_the_map_shows(content):
    s = level(content, "########## #@..+..A.# ##########")
    s.ctx.hero.items = [*s.ctx.hero.items, ItemInstance(900, "wheeled_bike", "ride")]
    assert Look(s.ctx).earshot(do.Move((2, 1))) is None
    s.ctx.hero.items = [*s.ctx.hero.items, ItemInstance(901, "deflector_belt", "worn")]
    assert s.A.tile in Look(s.ctx).earshot(do.Move((2, 1))).tiles
    give(s.ctx, do.Step(EAST))
    assert (s.A.alertness, s.A.vigil.cause) == ("searching", "noise")
