"""What may still be done in a phase. Each `plan` or `check` raises Refusal, and changes nothing."""

from dataclasses import dataclass, replace

from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent, bearing
from game.base.words import common
from game.protocol.commands import Attack, Use
from game.rules import actions, figures, senses, sides, weapons
from game.rules.actions import Deed
from game.rules.attacks import Aim, aim
from game.rules.modifiers import Scope, skill_level
from game.rules.odds import Odds, overwhelming, shared_odds, together
from game.rules.placing import supposing
from game.rules.routes import Routes
from game.rules.table import Table
from game.rules.weapons import Weapon
from game.state.actor import Actor
from game.state.steps import Gait, PhaseStep


def current(table: Table) -> PhaseStep | None:
    return next((step for step in reversed(table.world.stack) if isinstance(step, PhaseStep)), None)


def _bond(table: Table, actor: Actor, capability: str) -> str:
    return next(s.effect.name for s in table.traits(actor).sources if capability in s.effect.grants).lower()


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


@dataclass(frozen=True, slots=True)
class AttackPlan:
    actor: Actor
    path: list[Tile]
    gait: Gait
    targets: list[Actor]  # nearest first
    routine: list[tuple[Weapon, bool]]  # each attack, and whether it is a burst

    def aims(self, table: Table) -> list[list[Aim]]:
        """For each attack of the routine, an aim at each of its targets."""
        with supposing([self.actor], self.path[-1] if self.path else self.actor.tile):
            return [
                [
                    aim(table, self.actor, weapon, t, self.gait, targets=len(self.victims(index)))
                    for t in self.victims(index)
                ]
                for index, (weapon, _) in enumerate(self.routine)
            ]

    def victims(self, index: int) -> list[Actor]:
        """Only the main attack, or a second burst, is spread."""
        return self.targets if index == 0 or self.routine[index][1] else self.targets[:1]

    def odds(self, table: Table, aims: list[list[Aim]] | None = None) -> list[Odds]:
        """For each target, over the whole routine."""
        rows = [(row, burst) for row, (_, burst) in zip(aims or self.aims(table), self.routine, strict=True)]
        each = [shared_odds(table, row, burst) for row, burst in rows]
        found = []
        for i, target in enumerate(self.targets):
            met, left = [row[i] for row in each if i < len(row)], figures.defences_left(table, target)
            if left is None or left >= len(met) or self.routine[0][0].attack.defence == "resist":
                found.append(together(met))
                continue
            bare = [shared_odds(table, [replace(a, defences=()) for a in row], burst) for row, burst in rows]
            found.append(overwhelming([*zip(met, (r[i] for r in bare if i < len(r)), strict=True)], left))
        return found


def check_shot(table: Table, actor: Actor, weapon: Weapon, target: Actor) -> None:
    """That a ranged attack can be made from where the actor stands."""
    name, engaged = common(weapon.name), sides.engaged_with(table, actor)
    if weapon.empty:
        raise Refusal(f"The {name} is empty.")
    if engaged and weapon.attack.reach != "mind":
        if "pistol" not in weapon.attack.tags:
            raise Refusal("Only a pistol can be fired in close combat.")
        if target not in engaged:
            raise Refusal("In close combat you can fire only at a foe that you are fighting.")
    if weapon.attack.reach == "thrown" and table.has(actor, "high"):
        raise Refusal("Nothing can be thrown from high flight.")
    metres, limit = table.metres(actor.tile, target.tile), weapons.max_range(table, actor, weapon)
    if metres > limit:
        raise Refusal(f"{target.name} is {metres} m away, and the {name} reaches {limit} m.")
    if not senses.can_see(table, actor, target):
        raise Refusal(f"There is no clear line to {target.name}.")


def can_shoot(table: Table, actor: Actor, weapon: Weapon, target: Actor) -> bool:
    try:
        check_shot(table, actor, weapon, target)
    except Refusal:
        return False
    return True


def _targets(table: Table, actor: Actor, command: Attack) -> list[Actor]:
    targets = []
    for target_id in dict.fromkeys(command.targets):
        target = table.world.actors.get(target_id)
        sighting = sides.sighting_of(table, actor, target) if target else None
        if target is None or not (sighting and sighting.seen) or target.gone:
            raise Refusal("That target cannot be seen.")
        if not sides.hostile(actor, target):
            raise Refusal(f"{target.name} is on your side.")
        targets.append(target)
    if not targets:
        raise Refusal("There is no foe in sight.")
    return sorted(targets, key=lambda target: table.metres(actor.tile, target.tile))


def charges(table: Table, phase: PhaseStep, end: Tile) -> bool:
    return not phase.began_engaged and table.metres(phase.start, end) >= table.rules.scale.charge_approach


def _approach(
    table: Table, phase: PhaseStep, actor: Actor, target: Actor, routes: Routes | None
) -> list[Tile]:
    if adjacent(actor.tile, target.tile):
        return []
    check_mobile(table, phase)
    left = metres_left(table, phase)
    if phase.began_engaged:
        left = figures.walk(table, actor) - phase.moved
    metres = table.metres(actor.tile, target.tile)
    routes = routes or (Routes(table, actor, left) if metres <= left + table.rules.scale.diagonal else None)
    ends = routes.beside(target.tile, left) if routes else []
    if not routes or not ends:
        if phase.began_engaged:
            raise Refusal("You cannot charge out of close combat.")
        raise Refusal(f"{target.name} is {metres} m away: no clear run of {left} m reaches that far.")
    busy = any(other is not actor for other in sides.engaged_with(table, target)) or not sides.aware(
        table, target, actor
    )

    def merit(tile: Tile) -> tuple[bool, bool]:
        return charges(table, phase, tile), busy and 3 <= (
            bearing(target.tile, tile) - target.facing
        ) % 8 <= 5

    return routes.path(max(ends, key=merit))


def plan_attack(table: Table, phase: PhaseStep, command: Attack, routes: Routes | None = None) -> AttackPlan:
    actor = check_free(table, phase)
    weapon = next((w for w in weapons.ready(table, actor) if w.key == command.weapon), None)
    if weapon is None:
        raise Refusal("That weapon is not ready.")
    if table.has(actor, "underground"):
        raise Refusal("Not from underground.")
    targets, fire = _targets(table, actor, command), weapons.fire_type(table, weapon)
    if command.burst and not weapons.can_burst(table, weapon):
        raise Refusal(f"The {common(weapon.name)} cannot fire a burst.")
    if fire and not fire.single and not command.burst:
        raise Refusal(f"The {common(weapon.name)} fires only bursts.")
    if not weapon.close:
        if len(targets) > 1 and not command.burst:
            raise Refusal("Only a burst can be spread over several targets.")
        for target in targets:
            check_shot(table, actor, weapon, target)
        guns = [
            w
            for w in weapons.routine(table, actor, weapon)
            if all(can_shoot(table, actor, w, t) for t in targets)
        ]
        routine = [(gun, _bursts(table, gun, command.burst)) for gun in guns]
        return AttackPlan(actor, [], gait(table, phase), targets, routine)
    for target in targets:
        if not sides.within_reach(table, actor, target):
            raise Refusal(f"{target.name} is out of reach.")
    if len(targets) > 1:
        least = table.rules.combat.sweep_skill
        skill = weapon.attack.skill or ""
        if skill not in actor.skills or skill_level(table, actor, skill) < least:
            raise Refusal(f"A sweep needs a weapon skill of {least} or more.")
        if not all(adjacent(actor.tile, target.tile) for target in targets):
            raise Refusal("A sweep reaches only the foes beside you.")
    path = _approach(table, phase, actor, targets[0], routes)
    if phase.began_engaged and gait(table, phase) == "ran":
        raise Refusal("You cannot charge out of close combat.")
    pace: Gait = "charged" if charges(table, phase, path[-1] if path else actor.tile) else "still"
    return AttackPlan(actor, path, pace, targets, [(w, False) for w in weapons.routine(table, actor, weapon)])


def _bursts(table: Table, gun: Weapon, wanted: bool) -> bool:
    fire = weapons.fire_type(table, gun)
    return fire is not None and bool(fire.hits) and (wanted or not fire.single)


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
        raise Refusal("Not in close combat.")
    return actor


def check_wait(table: Table, phase: PhaseStep) -> Actor:
    actor = check_fresh(table, phase, "Waiting")
    if phase.waited or table.fight.quiet or not table.fight.queue:
        raise Refusal(
            "You have waited already." if phase.waited else "Nobody is left to wait for in this round."
        )
    return actor
