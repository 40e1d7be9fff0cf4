"""The hunter's file on a mark: the legwork that has been done, and who else holds the paper.

The facts themselves are in `Hunt.known`. See `rules/legwork`.
"""

from typing import Annotated

from game.content.schema.campaign.hunts import Haunt
from game.content.schema.campaign.legwork import LegworkId, RivalId
from game.state.record import MAY_BE_GONE, FrozenRecord, StateRecord
from game.state.words import Words


class Inquiry(FrozenRecord, frozen=True):
    """One piece of legwork."""

    legwork: Annotated[LegworkId, MAY_BE_GONE]
    rival: int | None = None  # the id of the actor whom it deals with


class FileNote(FrozenRecord, frozen=True):
    """What came of a piece of legwork."""

    inquiry: Inquiry
    minute: int
    source: int  # the id of the actor who is pictured
    text: Words
    passed: bool
    facts: tuple[str, ...] = ()
    warned: bool = False


class RivalHunter(StateRecord, eq=False):
    person: int  # the id of an actor
    kind: RivalId
    until: int  # the minute at which the present step ends
    step: int = 0
    out: bool = False  # has given up the paper


class Dossier(StateRecord, eq=False):
    notes: list[FileNote] = []
    rivals: list[RivalHunter] = []
    errand: Inquiry | Haunt | None = None  # what the party is on its way to do, or where to lie in wait
