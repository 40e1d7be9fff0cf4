"""The whole view, and the totals of the run."""

from msgspec import Struct

from game.protocol.prompts import Prompt
from game.protocol.setup import Mode
from game.view.records.camp import CampView
from game.view.records.characters import DraftView, Sheet
from game.view.records.field import FieldView


class RunRecord(Struct, frozen=True):
    """The totals of the run so far."""

    legs: int
    km: int
    fights: int
    felled: dict[str, int]
    cause: str  # of the hero's death


class View(Struct, frozen=True):
    prompt: Prompt
    seed: str
    mode: Mode
    day: int
    clock: str
    party: tuple[Sheet, ...]  # the hero first
    record: RunRecord
    draft: DraftView | None
    camp: CampView | None
    field: FieldView | None
    successor: bool = False  # the character being made follows a dead one
    minute: int = 0  # of the day, from midnight
    encounter: str | None = None  # the id of the chance encounter that is under way
