"""Time on the open map: how walking uses up rounds, and how rounds move the game clock."""

from game.rules import clock
from game.rules.characters import stats
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses, verbs
from game.rules.effects.triggers import queue_triggers
from game.rules.people import remains
from game.rules.stealth import searching
from game.rules.substances import spilling
from game.state.characters.actor import Actor


def spend_round(ctx: GameContext) -> None:
    """Puts a round outside a fight on the game clock. A fight's rounds go on it together, when it ends."""
    local_map = ctx.map
    local_map.walked = 0
    minutes, local_map.seconds = divmod(local_map.seconds + ctx.rules.scale.round_seconds, 60)
    if minutes:
        clock.pass_time(ctx, minutes)


def is_affected(ctx: GameContext, actor: Actor) -> bool:
    """Whether the actor has anything that a phase would age or set off."""
    counting = any(status.rounds is not None for status in actor.statuses)
    sources = ctx.traits(actor).with_triggers
    return counting or any(t.on == "phase_start" for source in sources for t in source.effect.triggers)


def walk_on(ctx: GameContext, metres: int) -> None:
    """Lets as many rounds go by as it takes the hero to walk that much further, while no fight is on.

    The hero's phase stays open through a walk, and nobody has a choice to make. So these rounds skip the
    queue: bystanders walk and watch, and everyone's phase only runs its triggers and ages its statuses.
    """
    local_map, pace = ctx.map, max(1, stats.walk(ctx, ctx.hero))
    rounds, metres_over = divmod(local_map.walked + metres, pace)
    remains.search_beside_hero(ctx)
    for _ in range(rounds):
        ctx.chain = 0
        spilling.pass_round(ctx)
        verbs.run_triggers(ctx)
        spend_round(ctx)
        local_map.round += 1
        searching.pass_round(ctx)
        for actor in sides.active(ctx):
            if not is_affected(ctx, actor):
                continue
            ageing = [status.kind for status in actor.statuses]
            queue_triggers(ctx, actor, "phase_start")
            verbs.run_triggers(ctx)
            statuses.age(ctx, actor, ageing)
    local_map.walked, local_map.asked_round = metres_over, local_map.round
