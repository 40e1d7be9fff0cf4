"""Actions from content: which ones an actor has, whether one is allowed, and carrying it out.

`plan` checks a `Use` command and changes nothing. `perform` then rolls the action and runs its verbs.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.base.errors import Refusal
from game.base.geometry import DIRECTIONS, Tile, adjacent
from game.content.schema.effects import Action
from game.content.schema.fields import EFFECT_NAMES
from game.content.schema.verbs import Noise, Verb
from game.protocol.commands import Use
from game.protocol.events import Noted, Thrown, Used
from game.rules.characters.stats import throw_range
from game.rules.checks import Contest, barred, roll_check
from game.rules.combat import sides, throws
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.effects.modifiers import Scope
from game.rules.effects.sources import Source
from game.rules.effects.triggers import applier
from game.rules.items import action_weapons, gear, relics, weapons
from game.rules.items.weapons import Weapon
from game.rules.map import breakage, changes, positioning
from game.rules.perception import charting, detection, recall, senses
from game.rules.perception.unseen import why_unseen
from game.state.characters.actor import Actor
from game.state.steps import AttackStep, Gait

AT_TILES = ("tile", "landing", "perch")


@dataclass(frozen=True, slots=True)
class OwnedAction:
    """An action that an actor has, with the item, power or other source that gives it."""

    key: str
    action: Action
    source: Source

    @property
    def position(self) -> int:
        return next(index for index, each in enumerate(self.source.effect.actions) if each is self.action)

    @property
    def weapon(self) -> Weapon | None:
        if self.action.attack is None:
            return None
        return next((w for w in weapons.special_attacks(self.source) if w.attack is self.action.attack), None)


def available_actions(ctx: GameContext, actor: Actor) -> list[OwnedAction]:
    """Returns the actor's actions that suit the present mode: on a map, or in camp."""
    barred_use = "camp" if ctx.world.map else "fight"
    return ctx.derived(
        actor,
        ("deeds", barred_use),
        lambda: [
            OwnedAction(f"{source.key}#{index}", action, source)
            for source in ctx.traits(actor).with_actions
            for index, action in enumerate(source.effect.actions)
            if action.use != barred_use
        ],
    )


def reach(ctx: GameContext, actor: Actor, owned: OwnedAction) -> int:
    """Returns the action's range in metres. 0 means the neighbouring tiles."""
    if owned.action.thrown:
        return throw_range(ctx, actor)

    def work() -> int:
        if weapon := owned.weapon or action_weapons.weapon_for(ctx, actor, owned.action):
            return weapons.max_range(ctx, actor, weapon)
        return Scope(ctx, actor, source=owned.source).value(owned.action.range)

    return ctx.derived(actor, ("reach", owned.key), work)


def check_user(ctx: GameContext, actor: Actor, owned: OwnedAction) -> None:
    """Raises Refusal if the actor cannot use the action on any target at all."""
    action, source = owned.action, owned.source
    if source.kind == "power" and not (ctx.has(actor, "psyker") and actor.scores["pw"] > 0):
        raise Refusal("Psi powers need the Psyker ability and PW above 0.")
    if action.roll and action.roll.skill and barred(ctx, actor, action.roll):
        raise Refusal(f"{ctx.content.skill[action.roll.skill].name} cannot be tried unskilled.")
    action_weapons.check_ready(ctx, actor, action)
    relics.check_action(ctx, actor, source.item, action)
    if action.thrown and ctx.has(actor, "high"):
        raise Refusal("Nothing can be thrown from high flight.")
    if action.thrown and sides.engaged_with(ctx, actor):
        raise Refusal("Nothing can be thrown in close combat.")

    def first_unmet() -> str:
        own = [c for c in action.needs if c.who == "self" and not (c.test and c.test.names & _TARGET_NAMES)]
        unmet = Scope(ctx, actor, source=source).unmet(own)
        return (unmet.reason or f"{action.name} cannot be done now.") if unmet else ""

    if action.needs and (reason := ctx.derived(actor, ("needs", owned.key), first_unmet)):
        raise Refusal(reason)


_TARGET_NAMES = {"distance", "allies", *(name for name in EFFECT_NAMES if name.startswith("other_"))}


def _target(ctx: GameContext, actor: Actor, owned: OwnedAction, command: Use) -> Actor:
    kind = owned.action.target
    target = ctx.world.actors.get(command.target or 0)
    if target is None or target.gone or ctx.has(target, "absent"):
        raise Refusal(f"{owned.action.name} needs a target.")
    if ctx.world.map is None:
        if target.id not in ctx.world.party:
            raise Refusal(f"{target.name} is not with you.")
        return target
    foe = sides.hostile(actor, target)
    sighting = sides.sighting_of(ctx, actor, target)
    # The player may try a foe where it was last known, and learns only by trying whether it has gone.
    located = sighting and (actor.commanded or sighting.tile == target.tile)
    if foe and not (sighting and (sighting.seen or (located and not owned.action.sight))):
        raise Refusal("That target cannot be seen.")
    if (kind == "foe" and not foe) or (kind == "ally" and foe):
        raise Refusal(f"{owned.action.name} is for {'a foe' if kind == 'foe' else 'a friend'}.")
    if owned.action.sight and target is not actor and not senses.can_see(ctx, actor, target):
        raise Refusal(why_unseen(ctx, actor, target))
    if target is not actor and not reach(ctx, actor, owned) and not sides.within_reach(ctx, actor, target):
        raise Refusal(f"{target.name} is out of reach.")
    return target


def _tile(ctx: GameContext, actor: Actor, owned: OwnedAction, tile: Tile | None) -> Tile:
    action, grid = owned.action, ctx.grid
    if tile is None or not ctx.map.ground.holds(tile):
        raise Refusal(f"{action.name} needs a place on the map.")
    if action.target != "tile" and not charting.is_charted(ctx, actor, tile):
        raise Refusal("You have not seen that ground.")
    if action.target == "perch" and not grid.kind(tile).climbable:
        raise Refusal("There is nothing there to climb.")
    if action.target == "landing" and not (grid.walkable(tile) or grid.kind(tile).climbable):
        raise Refusal("There is no footing there.")
    there = sides.occupant(ctx, tile)
    sighting = sides.sighting_of(ctx, actor, there) if there else None
    if (
        action.target != "tile"
        and there
        and (not sides.hostile(actor, there) or (sighting and sighting.seen))
    ):
        raise Refusal("Someone is there already.")
    if action.sight and not ctx.has(actor, "high") and not grid.clear(actor.tile, tile):
        raise Refusal("There is no clear line to that place.")
    if action.sight and ctx.metres(actor.tile, tile) > senses.sight_limit(ctx, actor, tile):
        raise Refusal("That place cannot be seen.")
    return tile


def _last_known_tile(ctx: GameContext, actor: Actor, other: Actor) -> Tile:
    sighting = sides.sighting_of(ctx, actor, other) if ctx.world.map else None
    return sighting.tile if sighting and not sighting.seen else other.tile


def _check_unused(ctx: GameContext, actor: Actor, owned: OwnedAction, command: Use) -> None:
    """Refuses a target or tile that does not exist, even though the action would ignore it."""
    kind, local_map = owned.action.target, ctx.world.map
    if command.target is not None and (kind == "self" or kind in AT_TILES):
        other = ctx.world.actors.get(command.target)
        if other is None or (local_map and not sides.knows_of(ctx, actor, other)):
            raise Refusal("There is no such target.")
    if (
        command.tile is not None
        and kind not in AT_TILES
        and not (local_map and local_map.ground.holds(command.tile))
    ):
        raise Refusal("That place is not on the map.")


def plan(ctx: GameContext, actor: Actor, command: Use) -> tuple[OwnedAction, Scope]:
    """Returns the action that a command names and the scope to perform it in, or raises Refusal."""
    owned = next((owned for owned in available_actions(ctx, actor) if owned.key == command.action), None)
    if owned is None:
        raise Refusal(f"{actor.name} has no such action now.")
    check_user(ctx, actor, owned)
    action = owned.action
    scope = Scope(ctx, actor, source=owned.source)
    if action.target == "self":
        scope.other = applier(ctx, owned.source) or actor
    elif action.target in AT_TILES:
        if ctx.world.map is None:
            raise Refusal(f"{action.name} needs a place on the map.")
        scope.tile = _tile(ctx, actor, owned, command.tile)
    else:
        scope.other = _target(ctx, actor, owned, command)
    there = scope.tile or (_last_known_tile(ctx, actor, scope.other) if scope.other else actor.tile)
    if ctx.world.map and action.target != "self":
        # A remote eye moves on from where it is.
        here = (owned.source.status and owned.source.status.tile) or actor.tile
        metres, limit = ctx.metres(here, there), reach(ctx, actor, owned)
        if metres > limit and not adjacent(here, there):
            limit = limit or ctx.rules.scale.tile
            raise Refusal(f"That is {metres} m away, and it reaches {limit} m.")
    # A refusal must not reveal anything about an unidentified target. The player finds out by trying.
    blind = scope.other is not None and recall.is_unidentified(ctx, actor, scope.other)
    if not blind and (unmet := scope.unmet(action.needs)):
        raise Refusal(unmet.reason or f"{action.name} cannot be done now.")
    _check_unused(ctx, actor, owned, command)
    return owned, scope


def contest_of(owned: OwnedAction, scope: Scope) -> Contest | None:
    action = owned.action
    return action_weapons.action_contest(scope, action, action.roll) if action.roll else None


def _blind_failure(owned: OwnedAction, scope: Scope) -> str:
    """Returns why an action aimed at an unseen foe fails (out of range, or unsuitable), or else ""."""
    ctx, actor, other, action = scope.ctx, scope.actor, scope.other, owned.action
    if action.target in ("self", *AT_TILES) or other is None or not actor.commanded or ctx.shown(other):
        return ""
    if ctx.metres(actor.tile, other.tile) > reach(ctx, actor, owned):
        return f"{action.name} finds nobody within reach."
    unmet = scope.unmet(action.needs)
    return (unmet.reason or f"{action.name} has no effect there.") if unmet else ""


def perform(owned: OwnedAction, scope: Scope, gait: Gait = "still") -> int:
    """Carries out a planned action, and returns its margin of success."""
    ctx, actor, action, page = scope.ctx, scope.actor, owned.action, owned.source.page
    if reason := _blind_failure(owned, scope):
        ctx.tell(Noted(reason, page))
        return 0
    if action.drains:
        relics.drain(ctx, actor, owned.source.item)
    if action.recharges and owned.source.item:
        gear.change(actor, owned.source.item, drained=0)
    margin = 1
    if action.thrown and scope.tile:
        scope = replace(scope, tile=_throw(owned, scope, scope.tile, gait))
    elif (weapon := owned.weapon) and scope.other:
        ctx.push(AttackStep(actor.id, weapon.key, [scope.other.id], gait=gait))
    elif test := contest_of(owned, scope):
        margin = test.resolve(ctx, action.name, page, owned.position)
    else:
        target = scope.other if scope.other is not actor and action.target != "self" else None
        ctx.tell(
            Used(ctx.who(actor), action.name, page, ctx.who(target) if target else None, owned.position),
            actor,
            target or actor,
        )
    scope = replace(scope, successes=max(0, margin))
    script = action.do if margin > 0 else action.failure
    if action.radius and scope.tile:
        _run_in_radius(script, scope, scope.tile, action.radius)
    elif action.radius and scope.other and action.target == "foe":
        _run_in_radius(script, scope, scope.other.tile, action.radius)
    else:
        verbs.run(script, scope, "self" if action.target in ("self", *AT_TILES) else "other")
    action_weapons.fire(scope, action)
    if action.consumes and owned.source.item and (item := actor.item(owned.source.item.id)):
        gear.take_one(ctx, actor, item)
    if ctx.world.map:
        if owned.source.kind == "power":
            detection.give_away(ctx, actor, "psi_sense", "psi")
        if (
            action.target == "foe"
            and scope.other
            and not owned.weapon
            and action.intent in ("harm", "hinder")
        ):
            senses.shot_at(ctx, scope.other, actor)
    return margin


def _run_in_radius(script: Sequence[Verb], scope: Scope, centre: Tile, radius: int) -> None:
    """Runs an area action's verbs: some once at the centre, and the rest on each actor in the radius."""
    once = [verb for verb in script if isinstance(verb, verbs.AT_A_PLACE)]
    each = [verb for verb in script if not isinstance(verb, verbs.AT_A_PLACE)]
    verbs.run([verb for verb in once if not isinstance(verb, Noise)], scope, "self")
    for victim in positioning.within(scope.ctx, centre, radius):
        verbs.run(each, replace(scope, other=victim), "other")
        senses.shot_at(scope.ctx, victim, scope.actor)
    changes.carry_out(scope.ctx, breakage.of_blast(scope, script, centre, radius), scope.actor)
    # Noise comes last, or it would alert the victims before they are hit.
    verbs.run([verb for verb in once if isinstance(verb, Noise)], scope, "self")


def _throw(owned: OwnedAction, scope: Scope, aimed: Tile, gait: Gait) -> Tile:
    """Rolls a throw, and returns the tile where it lands."""
    ctx, actor = scope.ctx, scope.actor
    result = roll_check(ctx, throws.throw_check(scope, aimed, gait))
    landed = aimed
    if not result.passed:
        landed = throws.landing(ctx, aimed, -result.successes, ctx.die(len(DIRECTIONS)) - 1)
    name, radius = owned.source.effect.name, owned.action.radius
    ctx.tell(Thrown(ctx.who(actor), name, owned.source.page, result, aimed, landed, radius))
    return landed
