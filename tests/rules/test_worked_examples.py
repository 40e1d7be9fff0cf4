"""The book's ten worked examples, with its dice."""

import pytest

from game.content.schema.rolls import Roll
from game.flow.combat.fight_setup import set_up_fight
from game.flow.new_game import open_context
from game.protocol import commands as do
from game.protocol.events import Attacked, RangeRolled
from game.protocol.setup import Arena, Setup
from game.rules.characters import experience
from game.rules.checks import check, roll_check
from game.rules.combat.odds import attack_odds
from game.rules.effects.modifiers import Scope
from tests.scene import Scene, duel, every, only, person, who

RAIDER = who("skavenger_raider", kit=["assault_rifle", "hide_armor"])


def firing_line(content, shooter, target, count, metres):
    letters = "BCDEFG"[:count]
    rows = [("." if row else "a") + "." * (metres // 2 - 1) + letter for row, letter in enumerate(letters)]
    s = Scene(content, "\n".join(rows), a=shooter, **dict.fromkeys(letters, target))
    return s, [getattr(s, letter) for letter in letters]


def test_1_a_driving_roll(content):
    s = duel(content, person(dx=2, skills={"driving": 4}), person())
    with s.dice([9]):
        made = check(Scope(s.ctx, s.a), Roll(skill="driving")).plus("Difficulty", -4, "")
        assert roll_check(s.ctx, made).successes == 1


def test_2_a_power_gauntlet_doubles_the_successes(content):
    s = duel(content, person(st=1, skills={"unarmed_combat": 0}, kit=["power_gauntlet"]), person(lf=30))
    hit = only(s.attack(s.a, s.B, dice=[15, 2]), Attacked)
    assert (hit.net, hit.damage) == (5, 10 + 2 + 1)


@pytest.mark.parametrize("dealt", [[2, 2, 1], [2, 1, 1, 1], [1, 1, 1, 1, 1, 0]])
def test_3_five_hits_are_dealt_nearest_first(content, dealt):
    s, foes = firing_line(
        content, person(skills={"rifle": 0}, kit=["assault_rifle"]), person(), len(dealt), 6
    )
    events = s.attack(s.a, *reversed(foes), burst=True, dice=[11, 5, *[2] * min(5, len(dealt))])
    assert [(e.target.id, e.hits) for e in every(events, Attacked)] == [
        (foe.id, hits) for foe, hits in zip(foes, dealt, strict=True)
    ]


def test_4_cover_comes_off_a_shared_roll(content):
    gunner = person(skills={"rifle": 0}, kit=["assault_rifle"])
    picture = """
        ........=D
        ........C.
        a......B..
    """
    s = Scene(content, picture, a=gunner, B=person(), C=person(on='"'), D=person())
    events = s.attack(s.a, s.B, s.C, s.D, burst=True, dice=[14, 3, 2, 2])
    assert [(e.net, e.outcome) for e in every(events, Attacked)] == [(4, "wound"), (2, "wound"), (0, "miss")]


def test_5_seven_on_the_range_dice_is_70_m_among_ruins(content):
    ctx = open_context(Setup("1", arena=Arena(("khia",), ("king_rat",), "ruins", metres=100)), content)
    hero, rat = ctx.world.actors.values()
    dice = iter([3, 4])
    ctx.die, ctx.events = lambda sides: next(dice), []
    set_up_fight(ctx, "ruins", "day", "clear", [[rat]])
    assert only(ctx.events, RangeRolled).metres == 70
    assert abs(ctx.metres(hero.tile, rat.tile) - 70) <= 1


def test_6_a_blaster_burst_at_three_raiders(content):
    s, raiders = firing_line(content, person(skills={"rifle": 1}, kit=["blaster"]), RAIDER, 3, 70)
    events = every(s.attack(s.a, *raiders, burst=True, dice=[14, 2, 11, 4]), Attacked)
    assert events[0].roll.successes == 1
    assert [(e.hits, e.outcome) for e in events] == [(1, "defended"), (1, "wound"), (0, "miss")]
    assert [raider.lf for raider in raiders] == [10, 8, 10]


def test_7_a_raider_runs_24_m(content):
    s = duel(content, person(), who("skavenger_raider", kit=["chainsword"]), 70)
    s.ai(s.B)
    assert s.ctx.metres(s.a.tile, s.B.tile) == 46


def test_8_armor_comes_off_each_hit(content):
    target = person(st=2, abilities={"armor": 4}, kit=["light_ceramic"])
    s = duel(content, person(skills={"rifle": 1}, kit=["assault_rifle"]), target, 20)
    hit = only(s.attack(s.a, s.B, burst=True, dice=[18, 3, 11]), Attacked)
    assert (hit.roll.successes, hit.hits, hit.damage, s.B.lf) == (9, 3, 3, 11)


def test_9_a_heavy_machine_gun_at_46_m(content):
    s = duel(content, person(skills={"heavy_weapon": 1}, kit=["heavy_machine_gun"]), RAIDER, 46)
    hit = only(s.attack(s.a, s.B, burst=True, dice=[12, 5, 6]), Attacked)
    assert (hit.hits, hit.damage) == (5, 20)


def test_10_two_levels_of_a_used_skill(content):
    s = duel(content, person(skills={"handgun": 1}, kit=["autopistol"], xp=5), person(), 10)
    s.attack(s.a, s.B, dice=[5])
    command = do.Improve("skill", "handgun")
    for _ in range(2):
        experience.learn(s.ctx, s.a, command, experience.check_training(s.ctx, s.a, command))
    assert (s.a.skills["handgun"], s.a.xp) == (3, 0)


@pytest.mark.parametrize(
    ("attacker", "target", "metres", "gait", "burst", "odds"),
    [
        ("magda_stern", "wastehound", 70, "still", True, (0.340, 2.382, 0.063)),
        ("khia", "devil_scorpion", 2, "charged", False, (0.756, 7.346, 0.000)),
        ("shantach", who("dv_108", on='"'), 80, "still", True, (0.412, 1.130, 0.018)),
    ],
)
def test_exact_odds(content, attacker, target, metres, gait, burst, odds):
    s = duel(content, attacker, target, metres)
    found = attack_odds(s.ctx, s.aim(s.a, s.B, gait=gait), burst)
    assert (found.hit, found.mean, found.at_least(s.B.lf)) == pytest.approx(odds, abs=0.0005)
