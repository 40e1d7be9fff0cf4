"""Places the sites: some close to the hub for a beginner, some deep in wild lands, the rest spread out."""

import numpy as np

from game.base.masks import Mask, grown
from game.base.noise import Field
from game.content.schema.places.sites import Band, Site
from game.mapgen.overworld.draft import EDGE_DISTANCE, HOME, SIZE, OverworldDraft, distances

_AT_HOME = 10  # sites within reach of the hub
_HOME = Band(least=3, most=HOME)
# The preferred distance from other places, in cells: near the hub, and elsewhere.
_HOME_ROOM = 3.5
_ROOM = 6
_DEEP = 4  # a cell this far inside a land counts as fully deep
_REMOTE = 14  # a cell this far from a road counts as fully remote


def scatter_sites(draft: OverworldDraft) -> None:
    kinds = {name: site for name, site in sorted(draft.content.site.items()) if site.count}
    left = {}
    for kind, site in kinds.items():
        claimants = [name for name in draft.palette if {*draft.content.land[name].claims} & {*site.tags}]
        if site.lies:
            ring = draft.within(site.lies)
            for _ in range(site.count):
                _place(draft, kind, site, ring, draft.clearance_score(_HOME_ROOM))
        elif claimants:
            _place_in_wilds(draft, kind, site, claimants)
        else:
            left[kind] = site.count

    home = draft.within(_HOME)
    # The commonest kinds fill the places near the hub, but at most half of each kind goes there.
    turns = sorted(
        ((rest, count, kind) for kind, count in left.items() for rest in range(count, 1, -2)), reverse=True
    )
    placed = 0
    for _, _, kind in turns:
        if placed < _AT_HOME and (home & draft.free() & draft.made_of(kinds[kind].lands)).any():
            _place(draft, kind, kinds[kind], home, draft.clearance_score(_HOME_ROOM))
            left[kind] -= 1
            placed += 1
    for turn in range(max(left.values(), default=0)):
        for kind, count in left.items():
            if turn < count:
                _place(draft, kind, kinds[kind], draft.hub_distance > HOME, draft.clearance_score(_ROOM))


def _place(draft: OverworldDraft, kind: str, site: Site, where: Mask, score: Field) -> None:
    name = draft.name(site.names, site.name)
    preferences = [draft.made_of(site.lands), where, draft.clearance >= 2]
    if site.lies:  # a distance that was asked for outranks the land
        preferences.insert(0, where)
    draft.add("site", kind, name, [draft.choose(name, preferences, score)])


def _place_in_wilds(draft: OverworldDraft, kind: str, site: Site, lands: list[str]) -> None:
    """Places every site of this kind deep inside the lands that claim it, far from roads."""
    inside = draft.made_of(lands)
    depth = np.sum([~grown(~inside, cells) for cells in range(1, _DEEP + 1)], axis=0)
    remote: Field = np.full(SIZE, float(_REMOTE))
    for x, y in np.argwhere(draft.roads):
        remote = np.minimum(remote, distances((x, y)))
    for _ in range(site.count):
        name = draft.name(site.names, site.name)
        score = (
            np.minimum(remote, draft.clearance)
            + depth * 2
            + np.minimum(EDGE_DISTANCE, _DEEP)
            + draft.random_field()
        )
        place = draft.add("site", kind, name, [draft.choose(name, [inside], score)])
        place.danger = draft.land_at(place.cell).danger
