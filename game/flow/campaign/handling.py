"""Using an object that is terrain, such as a door or a valve, through the same prompt as any feature."""

from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent
from game.content.schema.campaign.story import GO_ON
from game.content.schema.verbs import Noise
from game.flow.campaign.map_work import LEAVE_IT
from game.flow.combat import turns
from game.flow.stealth import deeds, level_fights
from game.protocol.commands import Work
from game.protocol.prompts import Choice, Consequence, Option
from game.rules.campaign import levels
from game.rules.combat import objects
from game.rules.context import GameContext
from game.rules.perception import charting
from game.state.steps import HandleStep, PhaseStep, WalkStep


def bars_the_way(ctx: GameContext, tile: Tile) -> bool:
    """Whether the tile holds known terrain that can be worked but not crossed, so walking into it uses it."""
    if not (ctx.map.ground.holds(tile) and charting.is_explored(ctx, tile)):
        return False
    terrain = ctx.grid.kind(tile)
    return bool(terrain.worked) and not terrain.move_cost and not terrain.climbable


def begin(ctx: GameContext, tile: Tile) -> None:
    """Asks what to do with the object, after walking to it if need be."""
    level = levels.current(ctx)
    ctx.push(HandleStep(tile))
    if level and levels.exploring(ctx) and (way := levels.way_to(ctx, level, tile, beside=True)):
        # A door can be stood in, but it is worked from beside it.
        way = [each for each in way if each != tile]
        if way and not adjacent(ctx.hero.tile, tile):
            ctx.push(WalkStep(way[-1]))


def _phase(ctx: GameContext) -> PhaseStep | None:
    below = ctx.world.stack[-2]
    return below if isinstance(below, PhaseStep) else None


def advance(ctx: GameContext, step: HandleStep) -> Choice | None:
    asked = question(ctx, step)
    if asked is None:
        ctx.finish(step)
    return asked


def question(ctx: GameContext, step: HandleStep) -> Choice | None:
    """Lists what can be done with the object. None if the walk to it was cut short."""
    phase = _phase(ctx)
    if (
        phase is None
        or level_fights.is_due(ctx)
        or not adjacent(ctx.world.actors[phase.actor].tile, step.tile)
    ):
        return None
    terrain = ctx.grid.kind(step.tile)
    ways = [_way(ctx, phase, Work(step.tile, number)) for number in range(len(terrain.workings))]
    ways = [*deeds.options(ctx, deeds.at_door(ctx, step.tile)), *ways]
    return Choice("scene", terrain.name, "", (*ways, LEAVE_IT), at=step.tile) if ways else None


def _way(ctx: GameContext, phase: PhaseStep, command: Work) -> Option:
    working, reason, caught = ctx.grid.kind(command.tile).workings[command.way], "", []
    try:
        _, result = objects.outcome(ctx, phase, command)
        caught = objects.known_victims(ctx, ctx.world.actors[phase.actor], result)
    except Refusal as error:
        reason = str(error)
    warnings = tuple(
        Consequence("machine", "caught", 1, 1, text=f"catches {each.name}", tiles=(each.tile,))
        for each in caught
    )
    return Option(
        str(command.way),
        working.name,
        working.hint,
        reason=reason,
        consequences=warnings,
        seconds=ctx.rules.scale.round_seconds,
        noise=max((verb.metres for verb in working.here if isinstance(verb, Noise)), default=0),
    )


def choose(ctx: GameContext, step: HandleStep, chosen: str) -> None:
    phase = _phase(ctx)
    ctx.finish(step)
    if plan := deeds.at_door(ctx, step.tile).get(chosen):
        deeds.do(ctx, plan)
    elif phase and chosen != GO_ON:
        turns.answer(ctx, phase, Work(step.tile, int(chosen)))
