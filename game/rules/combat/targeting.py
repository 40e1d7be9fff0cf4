"""Planning an attack: whom it can reach, by what way, and with which weapons. Changes nothing."""

from dataclasses import dataclass, replace

from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent
from game.base.words import mid_sentence
from game.protocol.commands import Attack
from game.rules.characters import stats
from game.rules.combat import sides
from game.rules.combat.attacks import Aim, aim, behind
from game.rules.combat.odds import Odds, combine_odds, shared_odds, with_limited_defences
from game.rules.combat.turn_limits import charges, check_free, check_mobile, gait, metres_left
from game.rules.context import GameContext
from game.rules.effects.modifiers import skill_level
from game.rules.items import weapons
from game.rules.items.weapons import Weapon
from game.rules.map.pathfinding import Routes
from game.rules.map.positioning import as_if_at
from game.rules.perception import senses
from game.rules.perception.unseen import why_unseen
from game.rules.substances import detours
from game.state.characters.actor import Actor
from game.state.steps import Gait, PhaseStep


@dataclass(frozen=True, slots=True)
class AttackPlan:
    """A legal attack: the path to move along first, the targets and the weapons."""

    actor: Actor
    path: list[Tile]
    gait: Gait
    targets: list[Actor]  # nearest first
    routine: list[tuple[Weapon, bool]]  # each attack, and whether it is a burst

    def aims(self, ctx: GameContext) -> list[list[Aim]]:
        """For each attack of the routine, an aim at each of its targets."""
        with as_if_at([self.actor], self.path[-1] if self.path else self.actor.tile):
            return [
                [
                    aim(ctx, self.actor, weapon, t, self.gait, targets=len(self.victims(index)))
                    for t in self.victims(index)
                ]
                for index, (weapon, _) in enumerate(self.routine)
            ]

    def victims(self, index: int) -> list[Actor]:
        """Returns the targets of one attack. Only the first attack, or a burst, can have several."""
        return self.targets if index == 0 or self.routine[index][1] else self.targets[:1]

    def odds(self, ctx: GameContext, aims: list[list[Aim]] | None = None) -> list[Odds]:
        """Returns the odds against each target, over all the attacks of the routine."""
        rows = [(row, burst) for row, (_, burst) in zip(aims or self.aims(ctx), self.routine, strict=True)]
        each = [shared_odds(ctx, row, burst) for row, burst in rows]
        found = []
        for i, target in enumerate(self.targets):
            met, left = [row[i] for row in each if i < len(row)], stats.defences_left(ctx, target)
            if left is None or left >= len(met) or self.routine[0][0].attack.defence == "resist":
                found.append(combine_odds(met))
                continue
            bare = [shared_odds(ctx, [replace(a, defences=()) for a in row], burst) for row, burst in rows]
            found.append(
                with_limited_defences([*zip(met, (r[i] for r in bare if i < len(r)), strict=True)], left)
            )
        return found


def check_shot(ctx: GameContext, actor: Actor, weapon: Weapon, target: Actor) -> None:
    """Raises Refusal unless the ranged attack can be made from where the actor stands."""
    name, engaged = mid_sentence(weapon.name), sides.engaged_with(ctx, actor)
    if weapon.empty:
        raise Refusal(f"The {name} is empty.")
    if engaged and weapon.attack.reach != "mind":
        if "pistol" not in weapon.attack.tags:
            raise Refusal("Only a pistol can be fired in close combat.")
        if target not in engaged:
            raise Refusal("In close combat you can fire only at a foe that you are fighting.")
    if weapon.attack.reach == "thrown" and ctx.has(actor, "high"):
        raise Refusal("Nothing can be thrown from high flight.")
    metres, limit = ctx.metres(actor.tile, target.tile), weapons.max_range(ctx, actor, weapon)
    if metres > limit:
        raise Refusal(f"{target.name} is {metres} m away, and the {name} reaches {limit} m.")
    if not senses.can_see(ctx, actor, target):
        raise Refusal(why_unseen(ctx, actor, target))


def can_shoot(ctx: GameContext, actor: Actor, weapon: Weapon, target: Actor) -> bool:
    try:
        check_shot(ctx, actor, weapon, target)
    except Refusal:
        return False
    return True


def _targets(ctx: GameContext, actor: Actor, command: Attack) -> list[Actor]:
    targets = []
    for target_id in dict.fromkeys(command.targets):
        target = ctx.world.actors.get(target_id)
        sighting = sides.sighting_of(ctx, actor, target) if target else None
        if target is None or not (sighting and sighting.seen) or target.gone:
            raise Refusal("That target cannot be seen.")
        if not sides.hostile(actor, target):
            raise Refusal(f"{target.name} is on your side.")
        targets.append(target)
    if not targets:
        raise Refusal("There is no foe in sight.")
    return sorted(targets, key=lambda target: ctx.metres(actor.tile, target.tile))


def _approach(
    ctx: GameContext, phase: PhaseStep, actor: Actor, target: Actor, routes: Routes | None
) -> list[Tile]:
    """Returns the path to a tile beside the target, preferring a charge and then an attack from behind."""
    if adjacent(actor.tile, target.tile):
        return []
    check_mobile(ctx, phase)
    left = metres_left(ctx, phase)
    if phase.began_engaged:
        left = stats.walk(ctx, actor) - phase.moved
    metres = ctx.metres(actor.tile, target.tile)
    routes = routes or (Routes(ctx, actor, left) if metres <= left + ctx.rules.scale.diagonal else None)
    # The player's charge goes round fire and the like if it can. The AI brings routes that do.
    if routes and actor.commanded and (shunned := detours.kept_off(ctx, actor, left)):
        safe = Routes(ctx, actor, left, shunned=shunned)
        routes = safe if safe.beside(target.tile, left) else routes
    routes = routes.narrowed(target.tile) if routes else None
    ends = routes.beside(target.tile, left) if routes else []
    if not routes or not ends:
        if phase.began_engaged:
            raise Refusal("You cannot charge out of close combat.")
        raise Refusal(f"{target.name} is {metres} m away: no clear run of {left} m reaches that far.")
    busy = any(other is not actor for other in sides.engaged_with(ctx, target)) or not sides.aware(
        ctx, target, actor
    )

    def merit(tile: Tile) -> tuple[bool, bool]:
        return charges(ctx, phase, tile), busy and behind(target, tile)

    return routes.path(max(ends, key=merit))


def plan_attack(
    ctx: GameContext, phase: PhaseStep, command: Attack, routes: Routes | None = None
) -> AttackPlan:
    actor = check_free(ctx, phase)
    weapon = next((w for w in weapons.ready(ctx, actor) if w.key == command.weapon), None)
    if weapon is None:
        raise Refusal("That weapon is not ready.")
    if ctx.has(actor, "underground"):
        raise Refusal("Not from underground.")
    targets, fire = _targets(ctx, actor, command), weapons.fire_type(ctx, weapon)
    if command.burst and not weapons.can_burst(ctx, weapon):
        raise Refusal(f"The {mid_sentence(weapon.name)} cannot fire a burst.")
    if fire and not fire.single and not command.burst:
        raise Refusal(f"The {mid_sentence(weapon.name)} fires only bursts.")
    if not weapon.close:
        if len(targets) > 1 and not command.burst:
            raise Refusal("Only a burst can be spread over several targets.")
        for target in targets:
            check_shot(ctx, actor, weapon, target)
        guns = [
            w
            for w in weapons.routine(ctx, actor, weapon)
            if w is weapon or all(can_shoot(ctx, actor, w, t) for t in targets)
        ]
        routine = [(gun, _bursts(ctx, gun, command.burst)) for gun in guns]
        return AttackPlan(actor, [], gait(ctx, phase), targets, routine)
    for target in targets:
        if not sides.within_reach(ctx, actor, target):
            raise Refusal(f"{target.name} is out of reach.")
    if len(targets) > 1:
        least = ctx.rules.combat.sweep_skill
        skill = weapon.attack.skill or ""
        if skill not in actor.skills or skill_level(ctx, actor, skill) < least:
            raise Refusal(f"A sweep needs a weapon skill of {least} or more.")
        if not all(adjacent(actor.tile, target.tile) for target in targets):
            raise Refusal("A sweep reaches only the foes beside you.")
    path = _approach(ctx, phase, actor, targets[0], routes)
    if phase.began_engaged and gait(ctx, phase) == "ran":
        raise Refusal("You cannot charge out of close combat.")
    pace: Gait = "charged" if charges(ctx, phase, path[-1] if path else actor.tile) else "still"
    return AttackPlan(actor, path, pace, targets, [(w, False) for w in weapons.routine(ctx, actor, weapon)])


def _bursts(ctx: GameContext, gun: Weapon, wanted: bool) -> bool:
    fire = weapons.fire_type(ctx, gun)
    return fire is not None and bool(fire.hits) and (wanted or not fire.single)
