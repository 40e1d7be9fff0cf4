"""When a fight starts and stops on a level. It starts when someone is fighting, and stops when nobody is."""

from game.flow.combat import encounters, objectives
from game.flow.hunts import presence, showdown
from game.rules.campaign import levels
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.journey import journey_of
from game.rules.people import attendants
from game.rules.perception import senses
from game.rules.stealth import alertness
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep, RoundsStep, WalkStep


def review(ctx: GameContext) -> None:
    """Maps what the party can see, and opens a fight with a choice if someone has turned on it."""
    level, fight = levels.current(ctx), ctx.map.fight
    showdown.review(ctx)
    if level is None or (fight and fight.outcome):
        return
    if fight is None:
        presence.review(ctx)
        alertness.post_watch(ctx)
        attendants.keep_track(ctx, level)
        senses.refresh(ctx)
    levels.reveal_visible(ctx, level, sides.members(ctx, PARTY))
    if not is_due(ctx):
        return
    ctx.world.stack = [s for s in ctx.world.stack if not isinstance(s, RoundsStep | PhaseStep | WalkStep)]
    ctx.map.queue, ctx.map.standing_order = [], None
    for actor in ctx.index.group("alertness", "fighting"):
        alertness.join_fight(ctx, actor.side, actor.tile)
    verbs.run_triggers(ctx)
    journey_of(ctx).meeting = None
    encounters.begin(ctx, "both", None if showdown.review(ctx) else objectives.draw_unplanned(ctx))


def is_due(ctx: GameContext) -> bool:
    """Whether `review` is about to open a fight."""
    if ctx.map.fight or not ctx.index.count("alertness", "fighting"):
        return False
    return ctx.hero.conscious and levels.current(ctx) is not None
