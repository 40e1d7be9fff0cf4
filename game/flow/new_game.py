"""The first steps of a new game."""

from msgspec.structs import replace

from game.base.errors import GameError
from game.content.library import Content
from game.flow import runner
from game.flow.combat import fight_setup
from game.flow.modes import tutorial
from game.protocol.setup import Setup
from game.rules.context import GameContext
from game.state.steps import CreationStep
from game.state.world import World

MAX_SIDE = 250
MAX_RANGE = 1200


def open_context(setup: Setup, content: Content) -> GameContext:
    """Starts a new game, and runs it up to its first prompt."""
    options = tuple(content.find(name, "option")[1] for name in setup.options)
    ctx = GameContext(World(replace(setup, options=options)), content)
    arena = setup.arena
    if arena and arena.lesson:
        tutorial.open_lesson(ctx, arena.lesson)
    elif arena:
        if arena.encounter and arena.foes:
            raise GameError("An arena fight takes an encounter or a list of foes, not both.")
        if not (0 < len(arena.party) <= MAX_SIDE and (arena.encounter or 0 < len(arena.foes) <= MAX_SIDE)):
            raise GameError(f"Each side of an arena fight needs from 1 to {MAX_SIDE} fighters.")
        if arena.metres is not None and not 1 <= arena.metres <= MAX_RANGE:
            raise GameError(f"An arena fight starts from 1 to {MAX_RANGE} m apart.")
        fight_setup.open_arena(ctx, arena)
    else:
        ctx.push(CreationStep())
    runner.run(ctx)
    return ctx
