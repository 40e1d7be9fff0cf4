"""The plain records that make up the view: what the player knows. `View` is the root.

Throughout, `page` is the key of a codex page, as "kind.id". LF is life force, MR movement rate and AR armor
rating. A phase is one character's turn. "The viewer" is the party member who has the phase, or else the hero.
"""

from game.view.records.camp import CampView, CaravanView, HireView, HiringView, RouteView, Ware
from game.view.records.characters import DraftQuestion, DraftView, Figure, ItemView, Line, Score, Sheet
from game.view.records.field import (
    Blip,
    CloudView,
    FieldView,
    Intent,
    IntentKind,
    LayerView,
    PileView,
    Reading,
    Token,
    Turn,
)
from game.view.records.offers import Offer, Role
from game.view.records.previews import Forecast, OddsShift, Preview, Push
from game.view.records.root import RunRecord, View

__all__ = [
    "Blip",
    "CampView",
    "CaravanView",
    "CloudView",
    "DraftQuestion",
    "DraftView",
    "FieldView",
    "Figure",
    "Forecast",
    "HireView",
    "HiringView",
    "Intent",
    "IntentKind",
    "ItemView",
    "LayerView",
    "Line",
    "OddsShift",
    "Offer",
    "PileView",
    "Preview",
    "Push",
    "Reading",
    "Role",
    "RouteView",
    "RunRecord",
    "Score",
    "Sheet",
    "Token",
    "Turn",
    "View",
    "Ware",
]
