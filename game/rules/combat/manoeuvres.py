"""Lets the rules be asked how things would stand after an action succeeds, for previews and for the AI."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from game.content.schema.verbs import Apply
from game.rules.effects import statuses
from game.rules.effects.actions import OwnedAction
from game.rules.effects.modifiers import Scope
from game.rules.map import positioning
from game.state.characters.actor import ActiveStatus, Actor


def touched(owned: OwnedAction, scope: Scope) -> list[Actor]:
    """Returns those on whom the action's verbs would run: its target, or all in its radius."""
    action, other = owned.action, scope.other or scope.actor
    if action.radius and action.target == "foe":
        return positioning.within(scope.ctx, other.tile, action.radius)
    return [other]


def statuses_given(owned: OwnedAction, scope: Scope) -> list[tuple[Actor, ActiveStatus]]:
    """Returns each status that a success is sure to give, with its bearer. Rolls nothing."""
    ctx, actor, given = scope.ctx, scope.actor, []
    default = "self" if owned.action.target == "self" else "other"
    for other in touched(owned, scope):
        each = replace(scope, other=other)
        for verb in owned.action.do:
            if not isinstance(verb, Apply) or verb.level.rolls or each.unmet(verb.when):
                continue
            bearer, by = (actor, other) if (verb.to or default) == "self" else (other, actor)
            if statuses.resists(ctx, bearer, verb.status):
                continue
            given.append((bearer, ActiveStatus(verb.status, None, each.value(verb.level), by.id)))
            holder = ctx.content.status[verb.status].holder
            if holder and by is not bearer and not statuses.resists(ctx, by, holder):
                given.append((by, ActiveStatus(holder, source=bearer.id)))
    return given


@contextmanager
def as_if_done(owned: OwnedAction, scope: Scope) -> Iterator[None]:
    """Gives the statuses of a success for the length of the block. `owned` and `scope` are from a plan."""
    given = statuses_given(owned, scope)
    before = {bearer: bearer.statuses for bearer, _ in given}
    for bearer, status in given:
        bearer.statuses = [*(old for old in bearer.statuses if old.kind != status.kind), status]
    try:
        yield
    finally:
        for bearer, old_statuses in before.items():
            bearer.statuses = old_statuses
