"""Covering an arc, and firing at the first foe to move or shoot in it."""

from collections.abc import Iterator

from game.base.geometry import within_angle
from game.flow.rounds import race
from game.rules import senses, sides, targeting, weapons
from game.rules.attacks import aim
from game.rules.odds import attack_odds
from game.rules.table import Table
from game.rules.weapons import Weapon
from game.state.actor import Actor
from game.state.steps import AttackStep


def _best_gun(table: Table, watcher: Actor, foe: Actor) -> Weapon | None:
    """Of the guns in hand, on a shoulder or on a ride, the one that would hurt most."""

    def harm(gun: Weapon) -> float:
        return attack_odds(table, aim(table, watcher, gun, foe), weapons.can_burst(table, gun)).mean

    guns = [gun for gun in weapons.ready(table, watcher) if gun.attack.reach == "ranged"]
    return max((gun for gun in guns if targeting.can_shoot(table, watcher, gun, foe)), key=harm, default=None)


def _shots(table: Table, foe: Actor) -> Iterator[tuple[Actor, AttackStep]]:
    for watcher in table.world.actors.values():
        if watcher.watching is None or not sides.hostile(watcher, foe) or not sides.standing(table, watcher):
            continue
        if not table.traits(watcher).words.isdisjoint(("held", "inert", "unaware")):
            continue
        in_arc = within_angle(watcher.tile, watcher.watching, foe.tile, table.rules.combat.overwatch_arc / 2)
        if in_arc and (weapon := _best_gun(table, watcher, foe)):
            watcher.watching = None
            senses.place(table, sides.side_of(watcher), foe, "sight", notice=True)
            yield (
                watcher,
                AttackStep(
                    watcher.id,
                    weapon.key,
                    [foe.id],
                    weapons.can_burst(table, weapon),
                    tags=("overwatch",),
                    spares=True,
                ),
            )


def catch_mover(table: Table, mover: Actor) -> bool:
    shots = [shot for _, shot in _shots(table, mover)]
    table.push(*shots)
    return bool(shots)


def catch_shooter(table: Table, shooter: Actor, attack: AttackStep) -> bool:
    """A watcher that wins a contested DX roll fires first; one that loses, after."""
    first: list[AttackStep] = []
    after: list[AttackStep] = []
    for watcher, shot in _shots(table, shooter):
        won = race(table, watcher, shooter).resolve(table, "Overwatch") > 0
        (first if won else after).append(shot)
    if first or after:
        table.push(*first, attack, *after)
    return bool(first or after)
