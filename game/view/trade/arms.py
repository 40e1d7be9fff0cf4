"""What a player knows when choosing a weapon: its figures with its parts, and the foes met so far."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from game.content.library import Content
from game.content.schema.items import Item
from game.protocol.rolls import total
from game.protocol.setup import Setup
from game.rules.characters import create, stats
from game.rules.context import GameContext
from game.rules.items import figures
from game.state.characters.actor import ItemInstance
from game.state.words import ContentText
from game.state.world import World


class Specimen(NamedTuple):
    """The figures of one creature of a kind."""

    kind: str
    ar: int
    lf: int
    machine: bool


_SPECIMENS: WeakKeyDictionary[Content, dict[str, Specimen]] = WeakKeyDictionary()


def _specimen(content: Content, name: str) -> Specimen:
    known = _SPECIMENS.setdefault(content, {})
    if name not in known:
        ctx = GameContext(World(Setup("specimen", ())), content)
        actor = create.spawn(ctx, name)
        armor = total(stats.armor_terms(ctx, actor))
        known[name] = Specimen(name, armor, actor.lf, ctx.has(actor, "machine_body"))
    return known[name]


def foes_met(ctx: GameContext) -> list[tuple[Specimen, int]]:
    """Each kind of creature that the party has felled, with how many. The typical foes count once each."""
    felled = ctx.world.journey.felled if ctx.world.journey else []
    kinds = [(c.id, n) for c, n in felled if isinstance(c, ContentText) and c.kind == "creature"]
    kinds += [(name, 1) for name in ctx.content.road.typical_foes]
    return [(_specimen(ctx.content, name), count) for name, count in kinds if name in ctx.content.creature]


def as_fitted(content: Content, name: str, parts: Sequence[str]) -> Item:
    """The figures of an item that has these parts."""
    fitted = [ItemInstance(n, part, place="fitted", host=1) for n, part in enumerate(parts, 2)]
    return figures.of(content, ItemInstance(1, name), fitted)
