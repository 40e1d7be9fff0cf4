"""What may still be done in a phase. Each `plan` or `check` raises Refusal, and changes nothing."""

from game.base.errors import Refusal
from game.base.geometry import Tile
from game.protocol.commands import Use
from game.rules.characters import stats
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.effects.actions import OwnedAction
from game.rules.effects.modifiers import Scope
from game.rules.items import weapons
from game.rules.items.weapons import Weapon
from game.state.characters.actor import Actor
from game.state.steps import Gait, PhaseStep


def current(ctx: GameContext) -> PhaseStep | None:
    return next((step for step in reversed(ctx.world.stack) if isinstance(step, PhaseStep)), None)


def _restraint_name(ctx: GameContext, actor: Actor, capability: str) -> str:
    """Names the effect that grants a capability such as "held", for a refusal.

    A mark or a status's tag can give it too, and then the capability's own name is used.
    """
    names = (s.effect.name for s in ctx.traits(actor).sources if capability in s.effect.grants)
    return next(names, capability).lower()


def check_free(ctx: GameContext, phase: PhaseStep, allow: str = "") -> Actor:
    """Refuses if the actor is held or concentrating (unless `allow` names that), or has used psi."""
    actor = ctx.world.actors[phase.actor]
    for capability in ("held", "concentrating"):
        if capability != allow and ctx.has(actor, capability):
            raise Refusal(f"Not while {_restraint_name(ctx, actor, capability)}.")
    if phase.powers:
        raise Refusal("Psi cannot be mixed with other actions in one round.")
    return actor


def check_fresh(ctx: GameContext, phase: PhaseStep, what: str) -> Actor:
    """Refuses unless the whole phase is still unspent. `what` names the action in the refusal."""
    actor = check_free(ctx, phase)
    if phase.moved or phase.drew:
        raise Refusal(f"{what} takes a whole phase, and you have {'moved' if phase.moved else 'drawn'}.")
    return actor


def metres_left(ctx: GameContext, phase: PhaseStep) -> int:
    return 0 if phase.drew else max(0, stats.run(ctx, ctx.world.actors[phase.actor]) - phase.moved)


def check_mobile(ctx: GameContext, phase: PhaseStep) -> Actor:
    actor = ctx.world.actors[phase.actor]
    check_free(ctx, phase, allow="concentrating" if ctx.has(actor, "flying") else "")
    if ctx.has(actor, "rooted"):
        raise Refusal(f"You cannot move while {_restraint_name(ctx, actor, 'rooted')}.")
    if metres_left(ctx, phase) < ctx.rules.scale.tile:
        raise Refusal("No movement is left in this phase.")
    return actor


def gait(ctx: GameContext, phase: PhaseStep, extra: int = 0) -> Gait:
    """Returns how fast the actor has moved in this phase, counting `extra` more metres."""
    moved = phase.moved + extra
    return (
        "still"
        if not moved
        else "walked"
        if moved <= stats.walk(ctx, ctx.world.actors[phase.actor])
        else "ran"
    )


def charges(ctx: GameContext, phase: PhaseStep, end: Tile) -> bool:
    """Whether an attack from `end` counts as a charge."""
    return not phase.began_engaged and ctx.metres(phase.start, end) >= ctx.rules.scale.charge_approach


def check_cost(ctx: GameContext, phase: PhaseStep, owned: OwnedAction) -> None:
    actor, action = ctx.world.actors[phase.actor], owned.action
    # An action given by the restraining effect itself, such as breaking free, is still allowed.
    for capability in ("held", "concentrating"):
        if ctx.has(actor, capability) and {"held", "concentrating"}.isdisjoint(owned.source.effect.grants):
            raise Refusal(f"Not while {_restraint_name(ctx, actor, capability)}.")
    if action.cost == "free":
        return
    if action.cost == "power":
        if phase.moved or phase.drew:
            raise Refusal("Psi cannot be mixed with other actions in one round.")
    elif phase.powers:
        raise Refusal("Psi cannot be mixed with other actions in one round.")
    elif action.cost == "phase" and (phase.moved or phase.drew):
        raise Refusal(
            f"{action.name} takes a whole phase, and you have {'moved' if phase.moved else 'drawn'}."
        )


def plan_use(ctx: GameContext, phase: PhaseStep, command: Use) -> tuple[OwnedAction, Scope]:
    if command.by not in (None, phase.actor):
        raise Refusal("It is not their phase.")
    owned, scope = actions.plan(ctx, ctx.world.actors[phase.actor], command)
    check_cost(ctx, phase, owned)
    return owned, scope


def use_gait(ctx: GameContext, phase: PhaseStep, owned: OwnedAction) -> Gait:
    if (weapon := owned.weapon) and weapon.close:
        return "charged" if charges(ctx, phase, ctx.world.actors[phase.actor].tile) else "still"
    return gait(ctx, phase)


def watch_weapon(ctx: GameContext, actor: Actor) -> Weapon | None:
    return next((w for w in weapons.ready(ctx, actor) if w.attack.reach == "ranged" and not w.empty), None)


def check_overwatch(ctx: GameContext, phase: PhaseStep) -> Actor:
    actor = check_fresh(ctx, phase, "Overwatch")
    if watch_weapon(ctx, actor) is None:
        raise Refusal("Overwatch needs a loaded gun.")
    if sides.engaged_with(ctx, actor):
        raise Refusal("You cannot do that in close combat.")
    return actor


def check_wait(ctx: GameContext, phase: PhaseStep) -> Actor:
    actor = check_fresh(ctx, phase, "Waiting")
    if phase.waited or ctx.map.quiet or not ctx.map.queue:
        raise Refusal(
            "You have waited already." if phase.waited else "Nobody is left to wait for in this round."
        )
    return actor
