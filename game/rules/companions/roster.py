"""Read-only questions about the named companions: who is one, who is with the hero, and who is content."""

from functools import lru_cache

from game.content.library import Content
from game.content.schema.campaign.company import Companion
from game.rules.context import GameContext
from game.state.characters.actor import Actor
from game.state.words import ContentText


def id_of(ctx: GameContext, actor: Actor) -> str | None:
    """The id of the companion that an actor is, or None for anyone else."""
    called = actor.called
    if isinstance(called, ContentText) and called.kind == "companion" and called.id in ctx.content.companion:
        return called.id
    return None


def entry_of(ctx: GameContext, actor: Actor) -> Companion | None:
    return ctx.content.companion.get(id_of(ctx, actor) or "")


def in_party(ctx: GameContext) -> dict[str, Actor]:
    """The named companions who are with the hero, by their ids."""
    return {name: actor for actor in ctx.party[1:] if not actor.gone and (name := id_of(ctx, actor))}


def works_for_nothing(ctx: GameContext, actor: Actor) -> bool:
    entry, campaign = entry_of(ctx, actor), ctx.world.campaign
    return bool(entry and campaign and campaign.flags.get(entry.content_flag))


def nameless_templates(content: Content) -> list[str]:
    """The templates for hire that no named companion has. A bar offers a hired hand of one of these too."""
    named = {entry.template for entry in content.companion.values()}
    return [template for template in content.road.companions if template not in named]


@lru_cache(maxsize=2)
def personal_quests(content: Content) -> set[str]:
    """The quests that belong to one hero, and that wait behind the story: threads, wants and pasts."""
    return {
        *content.campaign.threads.values(),
        *(entry.quest for entry in content.companion.values()),
        *(entry.quest for entry in content.past.values() if entry.quest),
    }
