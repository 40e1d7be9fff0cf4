"""Reactions from content: what someone may do about a roll that they have just made."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from game.content.schema.conditions import Who
from game.content.schema.effects import Reaction
from game.content.schema.verbs import Apply, Verb, Wear
from game.content.schema.vocabulary import Occasion
from game.protocol.events import Used
from game.rules.context import GameContext
from game.rules.effects import statuses, verbs
from game.rules.effects.modifiers import Scope
from game.rules.effects.sources import Source
from game.rules.items import wear
from game.state.characters.actor import Actor


@dataclass(frozen=True, slots=True)
class OpenReaction:
    """A reaction that can be taken now."""

    key: str
    reaction: Reaction
    scope: Scope


def known(ctx: GameContext, actor: Actor) -> list[tuple[str, Reaction, Source]]:
    """Returns the key, reaction and source of every reaction that the actor has."""
    traits = ctx.traits(actor)
    if "reactions" not in traits.derived:
        traits.derived["reactions"] = [
            (f"{source.key}#{index}", reaction, source)
            for source in traits.sources
            for index, reaction in enumerate(source.effect.reactions)
        ]
    found: list[tuple[str, Reaction, Source]] = traits.derived["reactions"]
    return found


def _does_nothing(verb: Verb, scope: Scope, default: Who) -> bool:
    """Whether a verb is sure to do nothing."""
    ctx, subject = scope.ctx, scope.actor if (verb.to or default) == "self" else scope.other
    if subject is None:
        return True
    if isinstance(verb, Wear) and (verb.amount.rolls or verb.amount.value(scope) > 0):
        return all(item.wear >= ctx.rules.combat.most_wear for item in wear.pieces(verb, scope, subject))
    return isinstance(verb, Apply) and statuses.resists(ctx, subject, verb.status)


def _is_pointless(reaction: Reaction, scope: Scope) -> bool:
    """Whether none of a reaction's verbs would do anything, in which case it is not offered.

    That covers a stunt with no effect, and a second roll whose price cannot be paid.
    """
    default: Who = "self" if reaction.on == "failed" else "other"
    return bool(reaction.do) and all(_does_nothing(verb, scope, default) for verb in reaction.do)


def open_reactions(scope: Scope, on: Occasion, tags: Collection[str]) -> list[OpenReaction]:
    """Returns the reactions that can be taken after a roll. `scope.successes` is the roll's margin."""
    spare = max(0, scope.successes - (on == "hit"))
    found = []
    for key, reaction, source in known(scope.ctx, scope.actor) if scope.actor.conscious else ():
        if reaction.on == on and reaction.cost <= spare and all(tag in tags for tag in reaction.tags):
            own = replace(scope, source=source)
            if not own.unmet(reaction.needs) and not _is_pointless(reaction, own):
                found.append(OpenReaction(key, reaction, own))
    return found


def take(opening: OpenReaction) -> None:
    reaction, scope = opening.reaction, opening.scope
    ctx, actor, foe = scope.ctx, scope.actor, None if reaction.on == "failed" else scope.other
    page = scope.source.page if scope.source else ""
    ctx.tell(Used(ctx.who(actor), reaction.name, page, ctx.who(foe) if foe else None), actor, foe or actor)
    verbs.run(reaction.do, scope, "other" if foe else "self")
