"""Moments that effects can trigger on. Triggers wait on the table until rules.verbs runs them."""

from collections.abc import Iterable

from game.content.schema.vocabulary import Moment
from game.rules.modifiers import Scope
from game.rules.sources import Source
from game.rules.table import Table
from game.state.actor import Actor, Possession


def happen(
    table: Table,
    actor: Actor,
    moment: Moment,
    other: Actor | None = None,
    sources: Iterable[Source] | None = None,
    used: Possession | None = None,
) -> None:
    if sources is None:
        sources = table.derived(
            actor, "triggering", lambda: [s for s in table.traits(actor).sources if s.effect.triggers]
        )
    for source in sources:
        for trigger in source.effect.triggers:
            if trigger.on == moment:
                scope = Scope(table, actor, other or applier(table, source), source, used=used)
                table.pending.append((trigger, scope))


def applier(table: Table, source: Source) -> Actor | None:
    """Whoever applied a status."""
    if source.status is None or source.status.source is None:
        return None
    return table.world.actors.get(source.status.source)
