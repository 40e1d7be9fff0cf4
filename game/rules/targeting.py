"""Planning an attack: whom it can reach, by what way, and with which weapons. Changes nothing."""

from dataclasses import dataclass, replace

from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent
from game.base.words import common
from game.protocol.commands import Attack
from game.rules import figures, senses, sides, weapons
from game.rules.attacks import Aim, aim, behind
from game.rules.modifiers import skill_level
from game.rules.odds import Odds, overwhelming, shared_odds, together
from game.rules.phase import charges, check_free, check_mobile, gait, metres_left
from game.rules.placing import supposing
from game.rules.routes import Routes
from game.rules.table import Table
from game.rules.unseen import why_unseen
from game.rules.weapons import Weapon
from game.state.actor import Actor
from game.state.steps import Gait, PhaseStep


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
        raise Refusal(why_unseen(table, actor, target))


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
        return charges(table, phase, tile), busy and behind(target, tile)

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
