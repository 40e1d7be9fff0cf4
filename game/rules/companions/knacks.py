"""A companion's knack: taking over a roll in a scene and passing it, once in several days."""

from game.protocol.events import Noted
from game.rules.campaign import facts
from game.rules.companions import limits, roster
from game.rules.context import GameContext


def days_to_wait(ctx: GameContext, name: str) -> int:
    return max(0, facts.campaign_state(ctx).flags.get(f"{name}_helps_on", 0) - ctx.world.day)


def willing(ctx: GameContext) -> dict[str, list[str]]:
    """The skills that each companion would take over now, by the companion's id."""
    return {
        name: knack.skills
        for name, actor in roster.in_party(ctx).items()
        if (knack := ctx.content.companion[name].knack)
        and actor.conscious
        and not days_to_wait(ctx, name)
        and not limits.has_had_enough(ctx, name)
    }


def use(ctx: GameContext, name: str) -> None:
    entry = ctx.content.companion[name]
    assert entry.knack is not None
    facts.campaign_state(ctx).flags[f"{name}_helps_on"] = ctx.world.day + entry.knack.days
    ctx.tell(Noted(f"{entry.name} sees to it.", f"companion.{name}"))
