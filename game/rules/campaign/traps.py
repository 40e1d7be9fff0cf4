"""A level's traps: spotting them, and treading on one with foes about."""

from game.base.geometry import span
from game.base.words import common
from game.protocol.events import Checked, Noted
from game.rules import verbs
from game.rules.campaign import facts, levels
from game.rules.checks import Check, ablest, check, roll_check
from game.rules.modifiers import Scope
from game.rules.routes import airborne
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY
from game.state.level import Fixture, Level


def armed(table: Table, level: Level) -> list[Fixture]:
    return [f for f in level.fixtures if not f.spent and levels.feature_of(table, f).role == "trap"]


def _spot(table: Table, trap: Fixture, look: Check) -> bool:
    """Each trap is looked for once. A failure goes untold."""
    trap.searched = True
    if (result := roll_check(table, look)).passed:
        table.tell(Checked(table.who(look.actor), "Spotting a trap", f"feature.{trap.kind}", result, True))
        trap.hidden = False
    return result.passed


def notice(table: Table, level: Level) -> bool:
    """The keenest of an exploring party looks for each trap that it comes near."""
    found, figures = False, facts.figures_of(table)
    for trap in armed(table, level):
        near = trap.hidden and not trap.searched and span(trap.tile, table.hero.tile) <= figures.trap_sight
        if near and (look := ablest(table, figures.spotting_traps)):
            found |= _spot(table, trap, look.check)
    return found


def underfoot(table: Table, actor: Actor) -> Fixture | None:
    """The hidden trap that a step in a fight has come to. Dwellers know their own."""
    level = levels.current(table)
    if level is None or actor.side != PARTY or airborne(table, actor):
        return None
    return next((f for f in armed(table, level) if f.hidden and f.tile == actor.tile), None)


def tread(table: Table, actor: Actor, trap: Fixture) -> None:
    feature = levels.feature_of(table, trap)
    scope = Scope(table, actor, cause=feature.name)
    if trap.searched or not _spot(table, trap, check(scope, facts.figures_of(table).spotting_traps)):
        trap.hidden, trap.spent = False, True
        told = f"{actor.name} sets off a trap: {common(feature.name)}."
        table.tell(Noted(told, f"feature.{trap.kind}", warning=True))
        verbs.run(feature.underfoot, scope, "self")
