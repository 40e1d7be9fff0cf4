"""Those who have surrendered get no phase, but they still step out of fire, gas and the like."""

from game.ai.places import bad_ground
from game.protocol.events import Moved
from game.rules.characters import stats
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.map import positioning
from game.rules.map.straight_paths import Walker
from game.rules.substances import entering
from game.state.characters.actor import Actor

_UNABLE = ("rooted", "held", "inert", "asleep", "absent")


def get_out_of_harm(ctx: GameContext) -> None:
    """Moves each captive who is on harmful ground, or ground that soon will be, to the nearest safe tile."""
    if not ctx.map.layers:
        return
    for actor in list(ctx.index.group("bearing", ctx.rules.roles.surrendered)):
        if actor.conscious and not actor.gone and ctx.traits(actor).words.isdisjoint(_UNABLE):
            _step_clear(ctx, actor)


def _step_clear(ctx: GameContext, actor: Actor) -> None:
    metres = 0 if ctx.content.profile[actor.profile].stands else stats.run(ctx, actor)
    walker = Walker(ctx, actor, metres, bad_ground.shunned(ctx, actor, {}, [], metres))
    if not metres or not walker.on_shunned_ground:
        return
    way = walker.way_out()
    if not way.tiles or sides.occupant(ctx, way.tiles[-1]):
        return
    trail = [actor.tile, *way.tiles]
    positioning.set_down(ctx, actor, trail[-1])
    ctx.tell(Moved(ctx.who(actor), tuple(trail), way.metres, "run"), actor)
    entering.enter(ctx, actor, trail)
