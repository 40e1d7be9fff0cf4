"""Every weapon is the best choice somewhere, and says where.

A weapon must beat every other of its price or less by the exact odds, or do something else that is shown to
work. Each case here is the one that the weapon's `good_for` line tells the player of.
"""

from functools import cache
from typing import NamedTuple

import pytest

from game.base.errors import Refusal
from game.content.schema.items import Kit
from game.odds import calculator
from game.odds.duel import Duel, DuelSetup
from game.rules.effects import actions
from game.rules.items import gear
from game.rules.map import materials
from game.state.characters.actor import ItemInstance
from game.view import sheets

WIELDER = "magda_stern"  # Her bionic arms can take the implanted weapons.
BARE, LIGHT = ("skavenger_raider", "wastehound"), ("levy_trooper", "samurai")
PLATED, MACHINES = ("promethean_juggernaut", "waste_worm"), ("reaper_machine", "siege_walker")
ADJACENT = 2

# What a situation may demand of a weapon.
DEMANDS = {
    "nothing": lambda kind: True,
    "silence": lambda kind: kind.attack.noise == 0,
    "one hand": lambda kind: kind.hands == 1,
    "silence and one hand": lambda kind: kind.attack.noise == 0 and kind.hands == 1,
    "no hand": lambda kind: kind.slot != "hand",
    "a light load": lambda kind: kind.weight <= 10,
}


class Case(NamedTuple):
    foes: tuple[str, ...]  # It is enough to be the best against one of them.
    metres: int
    demand: str = "nothing"
    cover: str = "none"
    gait: str = "still"
    only_skill: str | None = None  # Otherwise the wielder is equally good with everything.


BEST_AT = {
    "assault_rifle": Case(BARE, 140),
    "autopistol": Case(BARE, ADJACENT),
    "blaster": Case(LIGHT, 20, "a light load"),
    "blaster_pistol": Case(LIGHT, 8, "one hand"),
    "laser_pistol": Case(BARE, 20, "silence and one hand"),
    "laser_rifle": Case(BARE, 20, "silence"),
    "heavy_machine_gun": Case(BARE, 80),
    "railgun": Case(PLATED, 140),
    "shotgun": Case(LIGHT, 20),
    "psi_blaster": Case(PLATED, 8),
    "pipe_gun": Case(BARE, 20),
    "machine_pistol": Case(LIGHT, ADJACENT),
    "hand_cannon": Case(LIGHT, ADJACENT),
    "sawn_off": Case(BARE, ADJACENT),
    "dune_rifle": Case(BARE, 140),
    "crossbow": Case(BARE, 20, "silence"),
    "flamer": Case(LIGHT + BARE, 20, cover="hard"),
    "arc_projector": Case(MACHINES, 8),
    "ringer": Case(PLATED, 20),
    "plasma_cannon": Case(LIGHT + PLATED, 20),
    "wrist_gun": Case(BARE, 8, "no hand"),
    "lance": Case(LIGHT, ADJACENT, gait="charged"),
    "monoknife": Case(PLATED, ADJACENT),
    "force_glaive": Case(PLATED + LIGHT, ADJACENT),
    "chainsword": Case(LIGHT + MACHINES, ADJACENT),
    "dagger": Case(BARE, ADJACENT),
    "forceblade": Case(PLATED, ADJACENT),
    "power_gauntlet": Case(MACHINES, ADJACENT),
    "greatsword": Case(BARE, ADJACENT, only_skill="blade"),
    "spear": Case(BARE, ADJACENT, only_skill="bludgeon"),
    "retractable_claws": Case(BARE, ADJACENT, "no hand"),
    "shuriken": Case(BARE, 8),
    "stone": Case(BARE, 8),
}
BREAKS = {"sword": "sacking", "axe": "wood", "club": "glass", "greataxe": "steel"}
INFLICTS = {
    "ice_gun": "frozen",
    "needler": "drowsy",
    "venom_blade": "envenomed",
    "saw_axe": "bleeding",
    "shock_maul": "jolted",
    "sledge": "stunned",
    "weighted_net": "netted",
    "bolas": "prone",
}
# Each of these has a test of its own below.
OTHER_USES = {"harpoon_gun", "wire_whip", "halberd", "duelling_sabre", "grenade_launcher"}


def weapons_for_sale(content):
    return {
        name: kind
        for name, kind in content.item.items()
        if kind.attack and kind.tier and not kind.change and kind.slot not in ("ride", "body")
    }


def rivals(content, name):
    price = content.item[name].cost
    return {
        other: kind
        for other, kind in weapons_for_sale(content).items()
        if other != name and kind.cost <= price
    }


def duel(content, name, foe, case, seed=1):
    attack = content.item[name].attack
    burst = bool(attack.fire and content.fire_type[attack.fire].hits)
    setup = DuelSetup(WIELDER, foe, name, case.metres, burst, case.cover, case.gait, seed=str(seed))
    fight = Duel(content, setup)
    fight.attacker.skills = {case.only_skill or attack.skill: 3}
    return fight


@cache
def lf_taken(content, name, foe, case):
    try:
        fight = duel(content, name, foe, case)
    except Refusal:
        return 0
    return calculator.exact(fight).taken(fight.defender.lf)


def some_blow(content, name, foe, worked, metres=ADJACENT):
    """Whether `worked` holds after any one of a few attacks with real dice."""
    for seed in range(40):
        fight = duel(content, name, foe, Case((), metres), seed)
        assert not worked(fight)
        calculator._strike(fight)
        if worked(fight):
            return True
    return False


def test_every_weapon_has_a_case(content):
    cases = {*BEST_AT, *BREAKS, *INFLICTS, *OTHER_USES}
    assert cases == {*weapons_for_sale(content), "grenade_launcher"}


@pytest.mark.parametrize("name", BEST_AT)
def test_a_weapon_beats_all_of_its_price_or_less_somewhere(content, name):
    case = BEST_AT[name]
    allowed = DEMANDS[case.demand]
    assert allowed(content.item[name])
    others = [other for other, kind in rivals(content, name).items() if allowed(kind)]
    ground = case._replace(foes=(), demand="nothing")

    def is_best(foe):
        own = lf_taken(content, name, foe, ground)
        return own > 0 and all(lf_taken(content, other, foe, ground) < own - 1e-9 for other in others)

    assert any(map(is_best, case.foes))


@pytest.mark.parametrize(("name", "material"), BREAKS.items())
def test_a_plain_weapon_is_the_best_against_its_material(content, name, material):
    terrain = next(
        each
        for each in content.terrain.values()
        if materials.material_of(content, each) is content.material[material]
        and materials.strength(content, each)
    )

    def damage(attack):
        toughness = materials.toughness(content, terrain, attack.tags)
        return sum(max(0, attack.damage.of(margin) - toughness) for margin in range(1, 15))

    others = [kind.attack for kind in rivals(content, name).values() if kind.attack.reach == "close"]
    assert damage(content.item[name].attack) > max(map(damage, others))


@pytest.mark.parametrize(("name", "status"), INFLICTS.items())
def test_a_weapon_inflicts_what_no_cheaper_one_does(content, name, status):
    def suffers(fight):
        return any(each.kind == status for each in fight.defender.statuses)

    metres = ADJACENT if content.item[name].attack.reach == "close" else 8
    assert any(
        some_blow(content, name, foe, suffers, metres) for foe in ("samurai", "krok_mercenary", "panzer")
    )
    assert not any(f"status='{status}'" in repr(kind.attack) for kind in rivals(content, name).values())


def test_a_harpoon_drags_its_victim_in(content):
    def dragged(fight):
        return fight.ctx.metres(fight.attacker.tile, fight.defender.tile) < 20

    assert some_blow(content, "harpoon_gun", "samurai", dragged, 20)


def test_a_whip_disarms(content):
    def disarmed(fight):
        return fight.defender.conscious and all(item.place != "right_hand" for item in fight.defender.items)

    assert some_blow(content, "wire_whip", "samurai", disarmed)


def test_a_halberd_unseats_a_rider(content):
    def unseated(fight):
        return fight.defender.conscious and not fight.ctx.has(fight.defender, "mounted")

    assert some_blow(content, "halberd", "wastelander_lancer", unseated)


def test_a_sabre_parries_best(content):
    def chance_to_be_hit(name):
        fight = Duel(content, DuelSetup("samurai", WIELDER, "sword", defence="parry"))
        holder = fight.defender
        holder.items = [item for item in holder.items if content.item[item.kind].slot != "hand"]
        holder.skills = {content.item[name].attack.skill: 3}
        gear.issue(fight.ctx, holder, Kit(item=name))
        return calculator.exact(fight).hit

    others = [n for n, kind in rivals(content, "duelling_sabre").items() if kind.attack.reach == "close"]
    assert chance_to_be_hit("duelling_sabre") < min(map(chance_to_be_hit, others))


def test_a_launcher_outranges_an_arm(content):
    fight = Duel(content, DuelSetup("shantach", "levy_trooper"))
    ctx, actor = fight.ctx, fight.attacker
    actor.items = [item for item in actor.items if content.item[item.kind].slot != "hand"]
    gear.issue(ctx, actor, Kit(item="grenade_launcher"))
    reach = {
        each.source.id: actions.reach(ctx, actor, each) for each in actions.available_actions(ctx, actor)
    }
    assert reach["grenade_launcher"] > 2 * reach["hea_grenade"]


def test_of_the_two_attacking_powers_each_has_its_foe(content):
    def mean(power, foe):
        try:
            return calculator.exact(Duel(content, DuelSetup("psycher", foe, power, 8))).mean
        except Refusal:
            return 0

    assert mean("psionic_blast", "valka_warrior") > mean("telekinesis", "valka_warrior")
    assert mean("telekinesis", "reaper_machine") > mean("psionic_blast", "reaper_machine")


def test_every_weapon_implant_and_power_says_what_it_is_good_for(content):
    implants = {name for name, kind in content.item.items() if kind.implant and kind.tier and not kind.change}
    ctx = Duel(content, DuelSetup(WIELDER, "samurai")).ctx
    for name in {*weapons_for_sale(content), *OTHER_USES, *implants}:
        line = content.item[name].good_for
        assert line, name
        assert line in sheets.item_view(ctx, ItemInstance(0, name)).text
    assert all("Good for" in power.text for power in content.power.values())
