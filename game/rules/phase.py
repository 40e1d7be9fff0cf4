"""What may still be done in a phase. Each `plan` or `check` raises Refusal, and changes nothing."""

from game.base.errors import Refusal
from game.base.geometry import Tile
from game.protocol.commands import Use
from game.rules import actions, figures, sides, weapons
from game.rules.actions import Deed
from game.rules.modifiers import Scope
from game.rules.table import Table
from game.rules.weapons import Weapon
from game.state.actor import Actor
from game.state.steps import Gait, PhaseStep


def current(table: Table) -> PhaseStep | None:
    return next((step for step in reversed(table.world.stack) if isinstance(step, PhaseStep)), None)


def _bond(table: Table, actor: Actor, capability: str) -> str:
    """A mark or a status's tag binds as well as a grant does."""
    names = (s.effect.name for s in table.traits(actor).sources if capability in s.effect.grants)
    return next(names, capability).lower()


def check_free(table: Table, phase: PhaseStep, allow: str = "") -> Actor:
    """That nothing binds the actor to one kind of action."""
    actor = table.world.actors[phase.actor]
    for capability in ("held", "concentrating"):
        if capability != allow and table.has(actor, capability):
            raise Refusal(f"Not while {_bond(table, actor, capability)}.")
    if phase.powers:
        raise Refusal("Psi cannot be mixed with other actions in one round.")
    return actor


def check_fresh(table: Table, phase: PhaseStep, what: str) -> Actor:
    """That the whole phase is left for something."""
    actor = check_free(table, phase)
    if phase.moved or phase.drew:
        raise Refusal(f"{what} takes a whole phase, and you have {'moved' if phase.moved else 'drawn'}.")
    return actor


def metres_left(table: Table, phase: PhaseStep) -> int:
    return 0 if phase.drew else max(0, figures.run(table, table.world.actors[phase.actor]) - phase.moved)


def check_mobile(table: Table, phase: PhaseStep) -> Actor:
    actor = table.world.actors[phase.actor]
    check_free(table, phase, allow="concentrating" if table.has(actor, "flying") else "")
    if table.has(actor, "rooted"):
        raise Refusal(f"You cannot move while {_bond(table, actor, 'rooted')}.")
    if metres_left(table, phase) < table.rules.scale.tile:
        raise Refusal("No movement is left in this phase.")
    return actor


def gait(table: Table, phase: PhaseStep, extra: int = 0) -> Gait:
    moved = phase.moved + extra
    return (
        "still"
        if not moved
        else "walked"
        if moved <= figures.walk(table, table.world.actors[phase.actor])
        else "ran"
    )


def charges(table: Table, phase: PhaseStep, end: Tile) -> bool:
    return not phase.began_engaged and table.metres(phase.start, end) >= table.rules.scale.charge_approach


def check_cost(table: Table, phase: PhaseStep, deed: Deed) -> None:
    actor, action = table.world.actors[phase.actor], deed.action
    # What binds an actor still offers its own way out.
    for capability in ("held", "concentrating"):
        if table.has(actor, capability) and {"held", "concentrating"}.isdisjoint(deed.source.effect.grants):
            raise Refusal(f"Not while {_bond(table, actor, capability)}.")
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


def plan_use(table: Table, phase: PhaseStep, command: Use) -> tuple[Deed, Scope]:
    if command.by not in (None, phase.actor):
        raise Refusal("It is not their phase.")
    deed, scope = actions.plan(table, table.world.actors[phase.actor], command)
    check_cost(table, phase, deed)
    return deed, scope


def use_gait(table: Table, phase: PhaseStep, deed: Deed) -> Gait:
    if (weapon := deed.weapon) and weapon.close:
        return "charged" if charges(table, phase, table.world.actors[phase.actor].tile) else "still"
    return gait(table, phase)


def watch_weapon(table: Table, actor: Actor) -> Weapon | None:
    return next((w for w in weapons.ready(table, actor) if w.attack.reach == "ranged" and not w.empty), None)


def check_overwatch(table: Table, phase: PhaseStep) -> Actor:
    actor = check_fresh(table, phase, "Overwatch")
    if watch_weapon(table, actor) is None:
        raise Refusal("Overwatch needs a loaded gun.")
    if sides.engaged_with(table, actor):
        raise Refusal("You cannot do that in close combat.")
    return actor


def check_wait(table: Table, phase: PhaseStep) -> Actor:
    actor = check_fresh(table, phase, "Waiting")
    if phase.waited or table.fight.quiet or not table.fight.queue:
        raise Refusal(
            "You have waited already." if phase.waited else "Nobody is left to wait for in this round."
        )
    return actor
