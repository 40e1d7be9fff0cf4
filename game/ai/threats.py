"""How much one combatant can hurt another, by the same odds that the player is shown."""

from math import dist

from game.base.geometry import Tile, adjacent, along, span
from game.rules import actions, figures, sides, weapons
from game.rules.attacks import aim
from game.rules.odds import Odds, attack_odds
from game.rules.table import Table
from game.rules.targeting import AttackPlan, can_shoot
from game.rules.weapons import Weapon
from game.state.actor import Actor
from game.state.fight import PARTY
from game.state.steps import Gait

# Dropping a foe is worth this much more than the LF that it takes.
DROP_BONUS = 4


def worth(odds: Odds, target: Actor) -> float:
    return odds.taken(target.lf) + DROP_BONUS * odds.at_least(max(1, target.lf))


def gun(table: Table, actor: Actor) -> Weapon | None:
    """The ranged weapon that it would fight with, loaded or not."""
    return next((weapon for weapon in weapons.ready(table, actor) if weapon.attack.reach == "ranged"), None)


def shot_worth(
    table: Table, shooter: Actor, weapon: Weapon | None, target: Actor, gait: Gait = "still"
) -> float:
    if weapon is None or not can_shoot(table, shooter, weapon, target):
        return 0
    return loaded_worth(table, shooter, weapon, target, gait)


def loaded_worth(table: Table, shooter: Actor, weapon: Weapon, target: Actor, gait: Gait = "still") -> float:
    """What a shot would be worth, supposing that it can be made."""
    odds = attack_odds(table, aim(table, shooter, weapon, target, gait), weapons.can_burst(table, weapon))
    return worth(odds, target)


def long_arm(table: Table, actor: Actor) -> Weapon | None:
    """What it would hurt a distant foe with: a loaded gun, or failing that a power."""
    weapon = gun(table, actor)
    if weapon and not weapon.empty:
        return weapon
    powers = (deed.weapon for deed in actions.deeds(table, actor) if deed.action.intent == "harm")
    return next((power for power in powers if power and not power.close), None)


def charge_worth(table: Table, attacker: Actor, target: Actor) -> float:
    """What its charge would do, if it is the kind that charges."""
    weapon = next((weapon for weapon in weapons.ready(table, attacker) if weapon.close), None)
    if weapon is None or (gun(table, attacker) and not weapon.held):
        return 0
    plan = AttackPlan(
        attacker, [], "charged", [target], [(w, False) for w in weapons.routine(table, attacker, weapon)]
    )
    return worth(plan.odds(table)[0], target)


def harmless(table: Table) -> bool:
    """Whether the party can tell that none of the foes that it knows of could hurt any of its members."""
    foes = [foe for foe, _ in sides.known_foes(table, PARTY)]
    sightings = table.fight.sides[PARTY].sightings
    if not foes or not all(sightings[foe.id].noticed for foe in foes):
        return False
    return not any(_can_hurt(table, foe, member) for foe in foes for member in sides.members(table, PARTY))


def _can_hurt(table: Table, foe: Actor, victim: Actor) -> bool:
    """Judged as if it stood beside its victim, since it may get there. Powers and grenades always count."""
    if foe.kind == "creature" and table.content.creature[foe.origin].random_powers:
        return True
    # The manoeuvres that the rules give to everyone do no damage.
    own = [deed for deed in actions.deeds(table, foe) if deed.source.kind != "rule"]
    if any(deed.action.intent in ("harm", "hinder") for deed in own):
        return True
    beside = foe.tile if adjacent(foe.tile, victim.tile) else along(victim.tile, foe.tile, 1)
    for weapon in weapons.ready(table, foe):
        routine = [(each, weapons.can_burst(table, each)) for each in weapons.routine(table, foe, weapon)]
        odds = AttackPlan(foe, [beside], "still", [victim], routine).odds(table)[0]
        if weapon.attack.on_hit or odds.mean >= table.rules.combat.harmless_damage:
            return True
    return False


def known(table: Table, actor: Actor) -> list[tuple[Actor, Tile]]:
    """The foes that its side knows of, nearest first."""
    return sorted(sides.known_foes(table, sides.side_of(actor)), key=lambda pair: dist(actor.tile, pair[1]))


def charge_reach(table: Table, actor: Actor, phases: int = 1) -> int:
    """Metres from which it can strike a blow in that many phases."""
    return figures.run(table, actor) * phases + table.rules.scale.diagonal


def reach(table: Table, actor: Actor) -> int:
    """Metres from which it could hurt someone in its next phase."""

    def work() -> int:
        arms = [arm for arm in (gun(table, actor), long_arm(table, actor)) if arm]
        return figures.run(table, actor) + max(
            [table.rules.scale.diagonal, *(weapons.max_range(table, actor, arm) for arm in arms)]
        )

    return table.derived(actor, "reach", work)


def short_of(table: Table, start: Tile, goal: Tile, metres: int) -> Tile:
    """The point on the way to a goal that is still that far from it."""
    tiles = metres / table.rules.scale.tile
    return goal if adjacent(start, goal) or not metres else along(goal, start, min(tiles, span(start, goal)))
