"""Looks substances up by their status, which is how the map's layers name them."""

from functools import lru_cache

from game.content.library import Content
from game.content.schema.combat.substances import Substance
from game.content.schema.verbs import CloudVerb, Spill
from game.state.map.layers import Layers, TileLayer


@lru_cache(maxsize=2)
def _ids_by_status(content: Content) -> dict[str, str]:
    return {substance.status: name for name, substance in content.substance.items()}


def id_of(content: Content, status: str) -> str | None:
    """The id of the substance that gives this status. A `cloud` of any other status only hangs and fades."""
    return _ids_by_status(content).get(status)


def substance_of(content: Content, status: str) -> Substance | None:
    name = id_of(content, status)
    return content.substance[name] if name else None


def page_of(content: Content, status: str) -> str:
    """The codex page for a layer of this status."""
    name = id_of(content, status)
    return f"substance.{name}" if name else f"status.{status}"


@lru_cache(maxsize=4)
def affecting_sight(content: Content, layers: Layers) -> Layers:
    """The layers that give light or stop sight."""
    return tuple(
        layer
        for layer in layers
        if (substance := substance_of(content, layer.status))
        and (substance.glow or substance.sight is not None)
    )


def stopping_sight(content: Content, layers: Layers) -> list[tuple[TileLayer, Substance, float]]:
    """The layers that stop sight, each with its substance and the tiles of it that can be seen through."""
    return [
        (layer, substance, substance.sight / content.ruleset.scale.tile)
        for layer in layers
        if (substance := substance_of(content, layer.status)) and substance.sight is not None
    ]


def status_laid(content: Content, verb: Spill | CloudVerb) -> str:
    return content.substance[verb.substance].status if isinstance(verb, Spill) else verb.status
