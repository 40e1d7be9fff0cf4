"""Reactions from content: what someone may do about a roll that they have just made."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from game.content.schema.effects import Reaction
from game.content.schema.verbs import Apply
from game.content.schema.vocabulary import Occasion
from game.protocol.events import Used
from game.rules import statuses, verbs
from game.rules.modifiers import Scope
from game.rules.sources import Source
from game.rules.table import Table
from game.state.actor import Actor


@dataclass(frozen=True, slots=True)
class Opening:
    """A reaction that can be taken now."""

    key: str
    reaction: Reaction
    scope: Scope


def known(table: Table, actor: Actor) -> list[tuple[str, Reaction, Source]]:
    traits = table.traits(actor)
    if "reactions" not in traits.derived:
        traits.derived["reactions"] = [
            (f"{source.key}#{index}", reaction, source)
            for source in traits.sources
            for index, reaction in enumerate(source.effect.reactions)
        ]
    found: list[tuple[str, Reaction, Source]] = traits.derived["reactions"]
    return found


def _wasted(reaction: Reaction, scope: Scope) -> bool:
    """Whether all that it does is give statuses to someone who is proof against them."""
    subject = scope.actor if reaction.on == "failed" else scope.other
    return bool(reaction.do) and all(
        isinstance(verb, Apply)
        and not verb.to
        and subject
        and statuses.resists(scope.table, subject, verb.status)
        for verb in reaction.do
    )


def openings(scope: Scope, on: Occasion, tags: Collection[str]) -> list[Opening]:
    """`scope.successes` is the roll's margin."""
    spare = max(0, scope.successes - (on == "hit"))
    found = []
    for key, reaction, source in known(scope.table, scope.actor) if scope.actor.conscious else ():
        if reaction.on == on and reaction.cost <= spare and all(tag in tags for tag in reaction.tags):
            own = replace(scope, source=source)
            if not own.unmet(reaction.needs) and not _wasted(reaction, own):
                found.append(Opening(key, reaction, own))
    return found


def take(opening: Opening) -> None:
    reaction, scope = opening.reaction, opening.scope
    table, actor, foe = scope.table, scope.actor, None if reaction.on == "failed" else scope.other
    page = scope.source.page if scope.source else ""
    table.tell(Used(table.who(actor), reaction.name, page, foe and table.who(foe)), actor, foe or actor)
    verbs.run(reaction.do, scope, "other" if foe else "self")
