"""What is due to happen at a later time in the world. `World.timetable` holds it, soonest first.

To add a kind of occurrence, add its record to `Occurrence`, and its case in `rules/campaign/occurrences.py`.
"""

from typing import Annotated

from game.content.schema.fields import FactionId
from game.content.schema.places.routines import SurvivorPlanId
from game.state.campaign.records import SceneCast, SceneId
from game.state.record import MAY_BE_GONE, FrozenRecord


class _Occurrence(FrozenRecord, frozen=True, tag_field="occurrence"):
    pass


class Midnight(_Occurrence, frozen=True, tag="midnight"):
    """A new day begins."""


class SceneFallsDue(_Occurrence, frozen=True, tag="scene"):
    """A scene joins the campaign's agenda, from which the Narrator plays it at the first chance."""

    event: SceneId
    cast: SceneCast


class Deadline(_Occurrence, frozen=True, tag="deadline"):
    """A contract fails if it is still under way."""

    task: int


class Restock(_Occurrence, frozen=True, tag="restock"):
    """A shop's stock is cleared, so that it has a new one when it next opens."""

    stall: str


class SurvivorsAct(_Occurrence, frozen=True, tag="survivors"):
    """One faction's survivors on a level carry out a plan."""

    place: int
    depth: int
    faction: FactionId
    plan: Annotated[SurvivorPlanId, MAY_BE_GONE]


class RivalMoves(_Occurrence, frozen=True, tag="rival"):
    """A rival hunter ends a step of their own hunt."""

    task: int
    person: int


Occurrence = Midnight | SceneFallsDue | Deadline | Restock | SurvivorsAct | RivalMoves


class Appointment(FrozenRecord, frozen=True):
    minute: int  # on the world's clock
    what: Occurrence
