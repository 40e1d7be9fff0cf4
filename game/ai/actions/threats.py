"""How much one combatant can hurt another, by the same odds that the player is shown."""

from math import dist

from game.base.geometry import Tile, adjacent, along, span
from game.protocol.rolls import total
from game.rules.characters import stats
from game.rules.combat import sides
from game.rules.combat.attacks import aim
from game.rules.combat.odds import Odds, attack_odds
from game.rules.combat.targeting import AttackPlan, can_shoot
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.items import weapons
from game.rules.items.weapons import Weapon
from game.rules.perception import senses
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import Gait

# Dropping a foe is worth this much more than the LF that it takes.
DROP_BONUS = 4
# What a rough guess takes an attack to be: its chance to hit, its net successes, and the hits of a burst.
TYPICAL_CHANCE = 0.4
TYPICAL_SUCCESSES = 6
TYPICAL_BURST = 2


def attack_worth(odds: Odds, target: Actor) -> float:
    """Values an attack in LF: the damage expected, plus a bonus for the chance of dropping the target."""
    return odds.taken(target.lf) + DROP_BONUS * odds.at_least(max(1, target.lf))


def gun(ctx: GameContext, actor: Actor) -> Weapon | None:
    """Returns the actor's first ready ranged weapon, loaded or not."""
    return next((weapon for weapon in weapons.ready(ctx, actor) if weapon.attack.reach == "ranged"), None)


def shot_worth(
    ctx: GameContext, shooter: Actor, weapon: Weapon | None, target: Actor, gait: Gait = "still"
) -> float:
    """Values a shot in LF, or returns 0 if it cannot be made."""
    if weapon is None or not can_shoot(ctx, shooter, weapon, target):
        return 0
    return loaded_worth(ctx, shooter, weapon, target, gait)


def in_line_of_fire(ctx: GameContext, shooter: Actor, weapon: Weapon, target: Actor) -> bool:
    """Whether the target is within the weapon's range and the shooter's sight."""
    in_range = ctx.metres(shooter.tile, target.tile) <= weapons.max_range(ctx, shooter, weapon)
    return in_range and senses.can_see(ctx, shooter, target)


def loaded_worth(
    ctx: GameContext, shooter: Actor, weapon: Weapon, target: Actor, gait: Gait = "still"
) -> float:
    """What a shot would be worth, supposing that it can be made."""
    odds = attack_odds(ctx, aim(ctx, shooter, weapon, target, gait), weapons.can_burst(ctx, weapon))
    return attack_worth(odds, target)


def rough_worth(ctx: GameContext, attacker: Actor, weapon: Weapon, target: Actor) -> float:
    """Guesses what an easy attack is worth in LF, from the weapon's damage and the target's armor alone."""
    if weapon.attack.damage is None:
        return 0
    damage = max(1, weapon.attack.damage.of(TYPICAL_SUCCESSES) - total(stats.armor_terms(ctx, target)))
    hits = TYPICAL_BURST if weapons.can_burst(ctx, weapon) else 1
    if weapon.close:
        hits = len(weapons.routine(ctx, attacker, weapon))
    return TYPICAL_CHANCE * min(damage * hits, target.lf + DROP_BONUS)


def ranged_attack(ctx: GameContext, actor: Actor) -> Weapon | None:
    """Returns what the actor would attack a distant foe with: a loaded gun, or else a ranged power."""
    weapon = gun(ctx, actor)
    if weapon and not weapon.empty:
        return weapon
    powers = (deed.weapon for deed in actions.available_actions(ctx, actor) if deed.action.intent == "harm")
    return next((power for power in powers if power and not power.close), None)


def charge_weapon(ctx: GameContext, attacker: Actor) -> Weapon | None:
    """Returns what the attacker would charge with. One who has a gun and holds no close weapon would not."""
    weapon = next((weapon for weapon in weapons.ready(ctx, attacker) if weapon.close), None)
    return None if weapon is None or (gun(ctx, attacker) and not weapon.held) else weapon


def charge_worth(ctx: GameContext, attacker: Actor, target: Actor) -> float:
    """Values a charge in LF, or returns 0 if the attacker would not charge."""
    weapon = charge_weapon(ctx, attacker)
    if weapon is None:
        return 0
    plan = AttackPlan(
        attacker, [], "charged", [target], [(w, False) for w in weapons.routine(ctx, attacker, weapon)]
    )
    return attack_worth(plan.odds(ctx)[0], target)


def foes_are_harmless(ctx: GameContext) -> bool:
    """Whether the party can tell that none of the foes that it knows of could hurt any of its members."""
    foes = [foe for foe, _ in sides.known_foes(ctx, PARTY)]
    sightings = ctx.map.sides[PARTY].sightings
    if not foes or not all(sightings[foe.id].noticed for foe in foes):
        return False
    return not any(_can_hurt(ctx, foe, member) for foe in foes for member in sides.members(ctx, PARTY))


def _can_hurt(ctx: GameContext, foe: Actor, victim: Actor) -> bool:
    """Whether the foe could hurt the victim if it stood beside it. Powers and grenades always count."""
    if foe.kind == "creature" and ctx.content.creature[foe.origin].random_powers:
        return True
    # The manoeuvres that the rules give to everyone do no damage.
    own = [deed for deed in actions.available_actions(ctx, foe) if deed.source.kind != "rule"]
    if any(deed.action.intent in ("harm", "hinder") for deed in own):
        return True
    beside = foe.tile if adjacent(foe.tile, victim.tile) else along(victim.tile, foe.tile, 1)
    for weapon in weapons.ready(ctx, foe):
        routine = [(each, weapons.can_burst(ctx, each)) for each in weapons.routine(ctx, foe, weapon)]
        odds = AttackPlan(foe, [beside], "still", [victim], routine).odds(ctx)[0]
        if weapon.attack.on_hit or odds.mean >= ctx.rules.combat.harmless_damage:
            return True
    return False


def known_foes(ctx: GameContext, actor: Actor) -> list[tuple[Actor, Tile]]:
    """Returns each foe that the actor's side knows of, with its last known tile, nearest first."""
    return sorted(sides.known_foes(ctx, sides.side_of(actor)), key=lambda pair: dist(actor.tile, pair[1]))


def charge_reach(ctx: GameContext, actor: Actor, phases: int = 1) -> int:
    """The distance in metres from which the actor can land a close attack within that many phases."""
    return stats.run(ctx, actor) * phases + ctx.rules.scale.diagonal


def reach(ctx: GameContext, actor: Actor) -> int:
    """The distance in metres from which the actor could hurt someone in its next phase."""

    def work() -> int:
        arms = [arm for arm in (gun(ctx, actor), ranged_attack(ctx, actor)) if arm]
        return stats.run(ctx, actor) + max(
            [ctx.rules.scale.diagonal, *(weapons.max_range(ctx, actor, arm) for arm in arms)]
        )

    return ctx.derived(actor, "reach", work)


def short_of(ctx: GameContext, start: Tile, goal: Tile, metres: int) -> Tile:
    """Returns the tile on the line from `start` to `goal` that is `metres` short of the goal."""
    tiles = metres / ctx.rules.scale.tile
    return goal if adjacent(start, goal) or not metres else along(goal, start, min(tiles, span(start, goal)))
