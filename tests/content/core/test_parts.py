"""Every part that is dealt to a run does what its text says, drawback and all."""

import pytest

from game.protocol.events import Attacked
from game.protocol.rolls import total
from game.rules.characters import stats, wounds
from game.rules.checks import check
from game.rules.combat import attacks
from game.rules.effects import verbs
from game.rules.effects.modifiers import Scope, load
from game.rules.effects.triggers import queue_triggers
from game.rules.items import gear, weapons
from game.rules.substances.forecasts import spills_in
from tests.scene import duel, only, person

HOSTS = {
    "gun": "assault_rifle",
    "melee": "sword",
    "armor": "light_ceramic",
    "motor": "wheeled_bike",
    "ride": "wheeled_bike",
}
SKILLS = {"rifle": 0, "blade": 0, "driving": 0, "stealth": 0}


def fight(content, part, fitted=True, extra=(), foe=()):
    sort = content.item[part].fits[0]
    kit = [{"item": HOSTS[sort], "fittings": [part] if fitted else []}, *extra]
    metres = 8 if sort == "gun" else 2
    return duel(content, person(kit=kit, skills=SKILLS), person(lf=60, kit=list(foe)), metres)


def figures(s):
    ctx, actor, weapon = s.ctx, s.a, s.weapon(s.a)
    aim, rolls = s.aim(actor, s.B), ctx.rules.checks

    def bonus(roll, *tags):
        return check(Scope(ctx, actor), roll, tags, weapon.item).bonus

    def damage(*tags):
        return attacks.aim(ctx, actor, weapon, s.B, tags=tags).blow.damage(20)

    return {
        "hit": aim.check.bonus,
        "damage": damage(),
        "charge": damage("charged") - damage(),
        "surprise": damage("surprise") - damage(),
        "overwatch": attacks.aim(ctx, actor, weapon, s.B, tags=["overwatch"]).check.bonus - aim.check.bonus,
        "parry": bonus(weapon.attack, "parry"),
        "noise": weapons.noise(ctx, weapon),
        "range": weapons.max_range(ctx, actor, weapon),
        "din": stats.modified_stat(ctx, actor, "din"),
        "initiative": stats.modified_stat(ctx, actor, "initiative"),
        "water": stats.modified_stat(ctx, actor, "endurance"),
        "mr": stats.walk(ctx, actor),
        "carry": total(stats.carry_terms(ctx, actor)),
        "ar": total(stats.armor_terms(ctx, actor)),
        "shot_ar": total(stats.armor_terms(ctx, actor, frozenset(["ranged"])))
        - total(stats.armor_terms(ctx, actor)),
        "sneak": bonus(rolls.stealth),
        "notice": bonus(rolls.perception),
        "dodge": bonus(rolls.dodge),
        "spotted": check(Scope(ctx, s.B, actor), rolls.perception, ["sight"]).bonus,
    }


# How each figure differs from that of the bare item, against AR 6. Those not listed must not differ.
CHANGES = {
    "silencer": {"noise": -1490, "range": -250, "damage": -1},
    "breaching_choke": {"range": -330, "damage": 1},
    "hammer_brake": {"hit": -1, "noise": 1500},
    "long_barrel": {"range": 500, "initiative": -3},
    "dazzle_cone": {"spotted": 4},
    "incendiary_feed": {},
    "arc_feed": {"din": 20},
    "frost_feed": {"damage": -1},
    "runaway_sear": {"hit": -4, "damage": -2},
    "sabot_feed": {"damage": 3},
    "screamer_feed": {"damage": -1, "noise": 1500},
    "dart_feed": {"damage": -3},
    "acid_feed": {},
    "heat_scope": {"notice": -2},
    "oil_sprayer": {},
    "gun_shield": {"shot_ar": 3, "mr": -1},
    "hair_trigger": {"initiative": 3, "overwatch": 3},
    "clicker_tube": {"din": 6},
    "shock_coil": {"din": 20},
    "pitch_wick": {"spotted": 4},
    "saw_teeth": {"damage": -2},
    "wrecking_head": {"parry": -3},
    "shiver_drive": {"damage": 3, "noise": 280},
    "felt_wrap": {"noise": -18, "damage": -1, "surprise": 6},
    "catch_guard": {"hit": -1},
    "rocket_haft": {"charge": 5, "noise": 580},
    "grounding_strap": {"din": 8},
    "kiln_lining": {},
    "hush_lining": {"sneak": 4, "ar": -1},
    "gas_seals": {"notice": -2},
    "gel_injector": {},
    "smoke_dispenser": {},
    "kick_plates": {},
    "jump_jets": {},
    "porter_frame": {"carry": 30, "din": 30},
    "muffler": {"din": -270, "sneak": 4, "mr": -4},
    "blower": {"mr": 8},
    "soot_stacks": {"spotted": 4},
    "ram_bar": {"charge": 4, "mr": -4},
    "water_panniers": {"water": 14, "dodge": -2, "carry": -15},
}


def test_every_part_is_listed_here(content):
    assert set(CHANGES) == {name for name, item in content.item.items() if item.find == "part"}


@pytest.mark.parametrize("part", CHANGES)
def test_a_part_changes_these_figures_and_its_hosts_name(content, part):
    bare, s = (fight(content, part, fitted, foe=["medium_ceramic"]) for fitted in (False, True))
    before, after = figures(bare), figures(s)
    assert {key: after[key] - before[key] for key in before if after[key] != before[key]} == CHANGES[part]
    name = gear.display_name(s.ctx, s.a.items[0], s.a.items)
    assert name.lower().startswith(content.item[part].part.prefix)


def hit(s):
    """Lands five successes. Every later die is a 1, so the victim fails whatever it rolls."""
    dice = iter([15 - s.aim(s.a, s.B).check.bonus])
    s.ctx.die = lambda sides: next(dice, 2 if sides == 20 else 1)
    return only(s.attack(s.a, s.B), Attacked)


@pytest.mark.parametrize(
    ("part", "status"),
    [
        ("dazzle_cone", "blinded"),
        ("incendiary_feed", "burning"),
        ("screamer_feed", "pinned"),
        ("dart_feed", "drowsy"),
        ("acid_feed", "corroded"),
        ("shock_coil", "jolted"),
        ("pitch_wick", "burning"),
        ("saw_teeth", "bleeding"),
    ],
)
def test_a_hit_gives_a_status(content, part, status):
    s = fight(content, part)
    hit(s)
    assert s.B.status(status) and not s.a.status(status)


@pytest.mark.parametrize(("part", "tiles"), [("hammer_brake", 2), ("wrecking_head", 1)])
def test_a_hit_throws_the_victim_back(content, part, tiles):
    s = fight(content, part)
    x = s.B.tile[0]
    hit(s)
    assert s.B.tile[0] == x + tiles


def test_parts_reach_the_ground(content):
    s = fight(content, "frost_feed")
    hit(s)
    assert [layer.status for layer in s.map.layers if layer.rounds_at(s.B.tile)] == ["on_ice"]
    for part, substance in (("arc_feed", "current"), ("incendiary_feed", "fire"), ("shock_coil", "current")):
        s = fight(content, part)
        assert [verb.substance for verb in spills_in(s.weapon(s.a).attack.on_hit)] == [substance]
    for part in ("breaching_choke", "wrecking_head"):
        s = fight(content, part)
        assert "breaching" in s.weapon(s.a).attack.tags


def test_a_feed_changes_the_fire_type(content):
    s = duel(content, person(kit=[{"item": "railgun", "fittings": ["runaway_sear"]}]), person(), 8)
    assert weapons.can_burst(s.ctx, s.weapon(s.a))
    s = fight(content, "sabot_feed")
    assert not weapons.can_burst(s.ctx, s.weapon(s.a))


def test_a_silencer_does_not_make_a_silent_gun_louder(content):
    s = duel(content, person(kit=[{"item": "laser_rifle", "fittings": ["silencer"]}]), person(), 8)
    assert weapons.noise(s.ctx, s.weapon(s.a)) == 0


def set_off(s, moment):
    s.ctx.die = lambda sides: 2 if sides == 20 else 1
    queue_triggers(s.ctx, s.a, moment, s.B)
    verbs.run_triggers(s.ctx)


@pytest.mark.parametrize(
    ("part", "moment", "status"),
    [
        ("incendiary_feed", "fumbled", "burning"),
        ("acid_feed", "fumbled", "corroded"),
        ("oil_sprayer", "fumbled", "oiled"),
        ("rocket_haft", "fumbled", "prone"),
        ("kiln_lining", "ran", "drowsy"),
        ("blower", "ran", "burning"),
    ],
)
def test_a_drawback_falls_on_the_bearer(content, part, moment, status):
    s = fight(content, part)
    set_off(s, moment)
    assert s.a.status(status) and not s.B.status(status)


def smoked(s):
    return any(layer.status == "smoke" and layer.rounds_at(s.a.tile) for layer in s.map.layers)


def test_smoke_comes_from_stacks_and_from_a_dispenser_that_has_a_grenade(content):
    s = fight(content, "soot_stacks")
    set_off(s, "ran")
    assert smoked(s)
    for extra in ([], ["smoke_grenade"]):
        s = fight(content, "smoke_dispenser", extra=extra)
        set_off(s, "wounded")
        assert smoked(s) == bool(extra) and len(s.a.items) == 2


def test_an_injector_waits_for_a_bad_wound_and_uses_a_medgel(content):
    s = fight(content, "gel_injector", extra=["medgel"])
    for lf, healed, items in ((6, 6, 3), (5, 8, 2), (5, 5, 2)):
        s.a.lf = lf
        set_off(s, "wounded")
        assert (s.a.lf, len(s.a.items)) == (healed, items)


def test_kick_plates_throw_an_attacker_back(content):
    s = fight(content, "kick_plates")
    x = s.B.tile[0]
    s.attack(s.B, s.a, dice=[12, ...])
    assert s.B.tile[0] == x + 2 and load(s.ctx, s.a) == 11


@pytest.mark.parametrize(
    ("part", "harm"), [("grounding_strap", "electricity"), ("kiln_lining", "fire"), ("gas_seals", "toxin")]
)
def test_a_lining_stops_one_harm(content, part, harm):
    scenes = [fight(content, part, fitted) for fitted in (False, True)]
    assert [wounds.immune(s.ctx, s.a, [harm]) for s in scenes] == [False, True]


def test_a_heat_scope_shoots_through_smoke(content):
    bonuses = []
    for fitted in (False, True):
        s = fight(content, "heat_scope", fitted, extra=["smoke_grenade"])
        s.use(s.a, "Throw smoke grenade", s.B.tile, dice=[19, ...])
        bonuses.append(s.aim(s.a, s.B).check.bonus)
    assert bonuses[0] < bonuses[1] == 0


def test_jets_move_and_scorch_their_wearer(content):
    s = fight(content, "jump_jets")
    there = (s.a.tile[0], s.a.tile[1] - 5)
    s.B.tile = (12, 12)
    s.use(s.a, "Jet", there)
    assert (s.a.tile, s.a.lf) == (there, 9)


def test_a_sprayer_lays_oil(content):
    s = fight(content, "oil_sprayer")
    s.use(s.a, "Spray oil", s.B.tile)
    assert [layer.status for layer in s.map.layers if layer.rounds_at(s.B.tile)] == ["slick"]


def test_a_catch_guard_disarms_after_a_good_parry(content):
    s = fight(content, "catch_guard", foe=["club"])
    s.a.commanded = False
    s.a.skills = {"blade": 5}
    s.attack(s.B, s.a, dice=[17, 19, ...])
    assert not s.B.items
