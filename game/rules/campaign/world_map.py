"""Finding places, and what the party has seen of the world."""

import numpy as np

from game.base.geometry import Tile, span
from game.base.streams import Stream
from game.content.schema.campaign.story_verbs import Where
from game.protocol.events import Noted
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.state.campaign.atlas import Place
from game.state.campaign.records import Spot


def _suits(ctx: GameContext, place: Place, where: Where) -> bool:
    kind = place.kind == where.kind or (where.kind == "town" and place.kind != "site")
    town = facts.town_of(ctx, place)
    if where.service and not (town and where.service in town.services):
        return False
    return kind and (where.tag is None or where.tag in facts.tags_of(ctx, place))


def find(
    ctx: GameContext, where: Where, picks: Stream, taken: tuple[Spot, ...] = (), origin: Tile | None = None
) -> Spot:
    """Picks at random among the spots that best fit `where`, avoiding those in `taken` if it can.

    Distances are measured from `origin`, or else from the party.
    """
    campaign = facts.campaign_state(ctx)
    atlas, place = campaign.atlas, facts.here(ctx)
    if where.kind == "here":
        return Spot(campaign.cell, place.id if place else None)
    if where.kind == "wild":
        occupied = {cell for each in atlas.places.values() for cell in (each.cell, *each.orbit)}
        cells = [(x, y) for x in range(1, atlas.size[0] - 1, 2) for y in range(1, atlas.size[1] - 1, 2)]
        lands = [(cell, facts.land_at(ctx, cell)) for cell in cells if cell not in occupied]
        tagged = [pair for pair in lands if where.tag is None or where.tag in pair[1].tags] or lands
        rated = [(Spot(cell), land.danger) for cell, land in tagged]
    else:
        # A place of which there is only one, such as a finale's, is never picked by chance.
        common = [
            p
            for p in atlas.places.values()
            if where.tag or p.kind != "site" or ctx.content.site[p.origin].count > 1
        ]
        places = [p for p in common if _suits(ctx, p, where)] or list(atlas.places.values())
        rated = [(Spot(p.cell, p.id), p.danger + 9 if p.dark else p.danger) for p in places]

    def miss(pair: tuple[Spot, int]) -> float:
        cells = span(origin or campaign.cell, pair[0].cell)
        far = max(0, where.nearest - cells, cells - where.farthest)
        return far + 6 * max(0, pair[1] - where.danger) + (50 if pair[0] in taken else 0)

    misses = list(map(miss, rated))
    least = min(misses)
    return picks.pick([spot for (spot, _), each in zip(rated, misses, strict=True) if each == least])


def see_around(ctx: GameContext, cell: Tile, cells: int) -> list[Place]:
    """Reveals the map within a radius of a cell, and returns the newly found places."""
    atlas = facts.campaign_state(ctx).atlas
    x, y = np.ogrid[: atlas.size[0], : atlas.size[1]]
    atlas.seen = atlas.seen | ((x - cell[0]) ** 2 + (y - cell[1]) ** 2 <= cells * (cells + 1)).astype(
        np.uint8
    )
    found = [p for p in atlas.places.values() if not p.known and span(p.cell, cell) <= cells + 0.5]
    for place in found:
        place.known = True
    return found


def mark(ctx: GameContext, spot: Spot, tell: bool = False) -> None:
    """Reveals a spot and its surroundings on the party's map."""
    if spot.place is not None:
        place = facts.campaign_state(ctx).atlas.places[spot.place]
        if tell:
            ctx.tell(Noted(f"You mark {place.name} on your map."))
        place.known = True
    see_around(ctx, facts.cell_of(ctx, spot), 1)
