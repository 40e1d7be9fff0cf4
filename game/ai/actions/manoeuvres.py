"""When pinning fire, a steadied aim, a feint or a shove is worth more than an attack.

Each is valued in LF, like the attacks that it is ranked among. One that only prepares an attack is worth what
it adds to that attack. Exact odds are costly, so each is first ruled out by a quick test.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.ai.actions import threats
from game.ai.actions.options import ValuedCommand
from game.ai.places import bad_ground
from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent, neighbours
from game.content.schema import verbs
from game.protocol import commands as do
from game.rules.combat import manoeuvres, sides, turn_limits
from game.rules.combat.targeting import AttackPlan
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.effects.actions import OwnedAction
from game.rules.effects.modifiers import Scope
from game.rules.items import weapons
from game.rules.map import shoves
from game.rules.map.straight_paths import Walker, Way
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep

# An attack that is worth this many LF is made as it is, and not prepared for.
GOOD_ENOUGH = 1.5
# The guessed chance that an aim or an opening lasts until it can be used.
LASTS = 0.75
# The share of one of its shots that a pinned foe loses, over all the time that it is pinned.
PINNED_LOSS = 0.6
# Pinning a foe behind cover is worth this many LF more, since it lets friends move on it.
COVERING = 1.5
LEAST_PIN_CHANCE = 0.35
# What it is worth to slam a foe into something and to push it over a ledge, in LF.
SLAM, FALL = 4.0, 8.0
# A foe that is shoved into a hazard is taken to suffer it for this many phases.
HAZARD_PHASES = 1.5


class _Tried(NamedTuple):
    """A manoeuvre that is allowed now."""

    deed: OwnedAction
    scope: Scope
    command: do.Use

    def chance(self) -> float:
        contest = actions.contest_of(self.deed, self.scope)
        return contest.chance(self.scope.ctx) if contest else 1.0


def _find(ctx: GameContext, actor: Actor, kind: str) -> OwnedAction | None:
    def work() -> dict[str | None, OwnedAction]:
        return {deed.action.manoeuvre: deed for deed in actions.available_actions(ctx, actor)}

    return ctx.derived(actor, "manoeuvres", work).get(kind)


def _try(ctx: GameContext, phase: PhaseStep, kind: str, target: Actor | None = None) -> _Tried | None:
    deed = _find(ctx, ctx.world.actors[phase.actor], kind)
    if deed is None:
        return None
    command = do.Use(deed.key, target.id if target else None)
    try:
        return _Tried(*turn_limits.plan_use(ctx, phase, command), command)
    except Refusal:
        return None


def is_under(ctx: GameContext, actor: Actor, kind: str) -> bool:
    """Whether the actor has the status that a manoeuvre gives: it is aiming, or pinned."""
    deed = _find(ctx, actor, kind) if actor.statuses else None
    script = deed.action.do if deed else []
    return any(isinstance(verb, verbs.Apply) and actor.status(verb.status) for verb in script)


def options(
    ctx: GameContext, phase: PhaseStep, prey: list[Actor], best: ValuedCommand | None, pins: bool
) -> Iterator[ValuedCommand]:
    """Yields the manoeuvres that are worth anything. `best` is the best attack. Only one who `pins` does."""
    actor = ctx.world.actors[phase.actor]
    if not prey or ctx.has(actor, "handless"):
        return
    attack, worth = (best.attack, best.worth) if best else (None, 0.0)
    beside = [foe for foe in prey if adjacent(actor.tile, foe.tile)]
    if beside:
        for foe in beside:
            yield from _shove(ctx, phase, foe)
        if worth < 2 * GOOD_ENOUGH:
            yield from _feint(ctx, phase, attack.targets[0] if attack else beside[0], worth)
        return
    if pins:
        yield from pin(ctx, phase, prey)
    if worth < GOOD_ENOUGH and not phase.moved:
        yield from _aim(ctx, phase, attack.targets[0] if attack else prey[0], worth)


def pin(ctx: GameContext, phase: PhaseStep, prey: list[Actor]) -> Iterator[ValuedCommand]:
    actor = ctx.world.actors[phase.actor]
    for foe in prey:
        gun = threats.gun(ctx, foe)
        # A foe in close combat is not shooting, and has a friend beside it.
        if gun is None or gun.empty or is_under(ctx, foe, "pin") or sides.engaged_with(ctx, foe):
            continue
        tried = _try(ctx, phase, "pin", foe)
        if tried and (chance := tried.chance()) >= LEAST_PIN_CHANCE:
            covered = ctx.grid.cover(actor.tile, foe.tile) != "none"
            worth = PINNED_LOSS * threats.shot_worth(ctx, foe, gun, actor) + (COVERING if covered else 0)
            yield ValuedCommand(chance * worth, tried.command)
        return


def _aim(ctx: GameContext, phase: PhaseStep, foe: Actor, worth: float) -> Iterator[ValuedCommand]:
    actor = ctx.world.actors[phase.actor]
    gun = threats.gun(ctx, actor)
    if gun is None or gun.empty or not threats.in_line_of_fire(ctx, actor, gun, foe):
        return
    rushed = ctx.metres(actor.tile, foe.tile) <= threats.charge_reach(ctx, foe)
    if rushed and threats.charge_weapon(ctx, foe):
        return
    if tried := _try(ctx, phase, "aim"):
        with manoeuvres.as_if_done(tried.deed, tried.scope):
            aimed = threats.loaded_worth(ctx, actor, gun, foe)
        if aimed > worth:
            yield ValuedCommand(LASTS * (aimed - worth), tried.command)


def _feint(ctx: GameContext, phase: PhaseStep, foe: Actor, worth: float) -> Iterator[ValuedCommand]:
    actor = ctx.world.actors[phase.actor]
    blade = next((weapon for weapon in weapons.ready(ctx, actor) if weapon.close), None)
    if blade and (tried := _try(ctx, phase, "feint", foe)):
        chance = tried.chance()
        routine = [(weapon, False) for weapon in weapons.routine(ctx, actor, blade)]
        with manoeuvres.as_if_done(tried.deed, tried.scope):
            opened = threats.attack_worth(AttackPlan(actor, [], "still", [foe], routine).odds(ctx)[0], foe)
        if opened > worth:
            # Everyone who is fighting the foe can use the opening.
            fighters = max(1, len(sides.engaged_with(ctx, foe)))
            yield ValuedCommand(chance * LASTS * fighters * (opened - worth), tried.command)


def _shove(ctx: GameContext, phase: PhaseStep, foe: Actor) -> Iterator[ValuedCommand]:
    actor = ctx.world.actors[phase.actor]
    harm = _shove_harm(ctx, actor, actor.tile, foe)
    if harm > 0 and (tried := _try(ctx, phase, "shove", foe)):
        yield ValuedCommand(tried.chance() * harm, tried.command)


def _shove_harm(ctx: GameContext, actor: Actor, origin: Tile, foe: Actor) -> float:
    """What a successful shove from `origin` would cost the foe, in LF."""
    deed = _find(ctx, actor, "shove")
    pushes = [verb for verb in deed.action.do if isinstance(verb, verbs.Shove)] if deed else []
    if not pushes or pushes[0].metres.rolls:
        return 0
    course = shoves.course(ctx, foe, origin, Scope(ctx, actor, foe).value(pushes[0].metres))
    if course.bystander and not sides.hostile(actor, course.bystander):
        return 0
    hazard = bad_ground.harm_at(ctx, foe, course.end) - bad_ground.harm_at(ctx, foe, foe.tile)
    return HAZARD_PHASES * hazard + (FALL if course.falls else SLAM if course.slams else 0)


def way_to_shove(ctx: GameContext, walker: Walker, foe: Actor, to_beat: float) -> Way | None:
    """Returns the way to a tile from which the foe can be shoved into a hazard, if that beats a charge."""
    actor = walker.actor
    deed = _find(ctx, actor, "shove")
    if deed is None or ctx.has(actor, "handless") or not bad_ground.any_hazard_near(ctx, foe):
        return None
    scope = Scope(ctx, actor, foe, deed.source)
    if scope.unmet(deed.action.needs):
        return None
    chance = _Tried(deed, scope, do.Use(deed.key, foe.id)).chance()
    places = [tile for tile in neighbours(foe.tile) if ctx.grid.walkable(tile) and walker.welcomes(tile)]
    worths = {tile: chance * _shove_harm(ctx, actor, tile, foe) for tile in places}
    for tile in sorted(places, key=lambda tile: -worths[tile]):
        if worths[tile] > to_beat and (way := walker.to(tile, walker.metres)):
            return way
    return None
