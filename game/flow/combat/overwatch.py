"""Covering an arc, and firing at the first foe to move or shoot in it."""

from collections.abc import Iterator

from game.base.geometry import within_angle
from game.flow.combat.rounds import interrupt_contest
from game.rules.combat import sides, targeting
from game.rules.combat.attacks import aim
from game.rules.combat.odds import attack_odds
from game.rules.context import GameContext
from game.rules.items import weapons
from game.rules.items.weapons import Weapon
from game.rules.perception import senses
from game.state.characters.actor import Actor
from game.state.steps import AttackStep


def _best_gun(ctx: GameContext, watcher: Actor, foe: Actor) -> Weapon | None:
    """Returns the ready gun (held, on a shoulder or on a ride) that would hurt the foe most."""

    def harm(gun: Weapon) -> float:
        return attack_odds(ctx, aim(ctx, watcher, gun, foe), weapons.can_burst(ctx, gun)).mean

    guns = [gun for gun in weapons.ready(ctx, watcher) if gun.attack.reach == "ranged"]
    return max((gun for gun in guns if targeting.can_shoot(ctx, watcher, gun, foe)), key=harm, default=None)


def watchers_for(ctx: GameContext, foe: Actor) -> list[Actor]:
    """Returns those on overwatch who would fire at the foe, if it were in their arc and their sight."""
    watchers = [watcher for watcher in ctx.index.group("watching") if sides.hostile(watcher, foe)]
    return ctx.lacking(sides.fighting(ctx, watchers), "held", "inert", "unaware")


def _shots(ctx: GameContext, foe: Actor, watchers: list[Actor]) -> Iterator[tuple[Actor, AttackStep]]:
    """Yields a shot from each watcher that covers the foe, and ends that watcher's overwatch."""
    for watcher in watchers:
        if watcher.watching is None:
            continue
        in_arc = within_angle(watcher.tile, watcher.watching, foe.tile, ctx.rules.combat.overwatch_arc / 2)
        # This is asked at every step of a move, and sight rules out most shots sooner than trying each gun.
        if in_arc and senses.can_see(ctx, watcher, foe) and (weapon := _best_gun(ctx, watcher, foe)):
            watcher.watching = None
            senses.record_sighting(ctx, sides.side_of(watcher), foe, "sight", notice=True)
            yield (
                watcher,
                AttackStep(
                    watcher.id,
                    weapon.key,
                    [foe.id],
                    weapons.can_burst(ctx, weapon),
                    tags=("overwatch",),
                    spares=True,
                ),
            )


def catch_mover(ctx: GameContext, mover: Actor, watchers: list[Actor]) -> bool:
    """Pushes overwatch shots at an actor who has just moved. Returns whether there were any."""
    shots = [shot for _, shot in _shots(ctx, mover, watchers)]
    ctx.push(*shots)
    return bool(shots)


def catch_shooter(ctx: GameContext, shooter: Actor, attack: AttackStep) -> bool:
    """Pushes overwatch shots at an actor about to fire. Returns whether there were any.

    If so, the attack is pushed again among them: a watcher that wins a contested DX roll fires before it, and
    one that loses fires after.
    """
    first: list[AttackStep] = []
    after: list[AttackStep] = []
    for watcher, shot in _shots(ctx, shooter, watchers_for(ctx, shooter)):
        won = interrupt_contest(ctx, watcher, shooter).resolve(ctx, "Overwatch") > 0
        (first if won else after).append(shot)
    if first or after:
        ctx.push(*first, attack, *after)
    return bool(first or after)
