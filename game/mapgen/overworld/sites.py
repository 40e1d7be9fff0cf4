"""Where the sites lie: some close to the hub for a beginner, some deep in the wild, the rest spread out."""

import numpy as np

from game.content.schema.sites import Band, Site
from game.mapgen.noise import Field, Mask, grown
from game.mapgen.overworld.draft import HOME, INLAND, SIZE, OverworldDraft, distances

_AT_HOME = 10  # sites within reach of the hub
_HOME = Band(least=3, most=HOME)
_HOME_ROOM = 3.5
_ROOM = 6
_DEEP = 4  # cells inside a land that count as its depths
_REMOTE = 14  # cells from a road that count as far


def scatter_sites(chart: OverworldDraft) -> None:
    kinds = {name: site for name, site in sorted(chart.content.site.items()) if site.count}
    left = {}
    for kind, site in kinds.items():
        claimants = [name for name in chart.palette if {*chart.content.land[name].claims} & {*site.tags}]
        if site.lies:
            ring = chart.within(site.lies)
            for _ in range(site.count):
                _place(chart, kind, site, ring, chart.roomy(_HOME_ROOM))
        elif claimants:
            _hide(chart, kind, site, claimants)
        else:
            left[kind] = site.count

    home = chart.within(_HOME)
    # The commonest kinds fill these places, and keep half their number for the far country.
    turns = sorted(
        ((rest, count, kind) for kind, count in left.items() for rest in range(count, 1, -2)), reverse=True
    )
    placed = 0
    for _, _, kind in turns:
        if placed < _AT_HOME and (home & chart.free() & chart.made_of(kinds[kind].lands)).any():
            _place(chart, kind, kinds[kind], home, chart.roomy(_HOME_ROOM))
            left[kind] -= 1
            placed += 1
    for turn in range(max(left.values(), default=0)):
        for kind, count in left.items():
            if turn < count:
                _place(chart, kind, kinds[kind], chart.out > HOME, chart.roomy(_ROOM))


def _place(chart: OverworldDraft, kind: str, site: Site, where: Mask, score: Field) -> None:
    name = chart.name(site.names, site.name)
    wishes = [chart.made_of(site.lands), where, chart.room >= 2]
    if site.lies:  # a distance that was asked for outranks the land
        wishes.insert(0, where)
    chart.add("site", kind, name, [chart.choose(name, wishes, score)])


def _hide(chart: OverworldDraft, kind: str, site: Site, lands: list[str]) -> None:
    inside = chart.made_of(lands)
    depth = np.sum([~grown(~inside, cells) for cells in range(1, _DEEP + 1)], axis=0)
    remote: Field = np.full(SIZE, float(_REMOTE))
    for x, y in np.argwhere(chart.roads):
        remote = np.minimum(remote, distances((x, y)))
    for _ in range(site.count):
        name = chart.name(site.names, site.name)
        score = np.minimum(remote, chart.room) + depth * 2 + np.minimum(INLAND, _DEEP) + chart.chance()
        place = chart.add("site", kind, name, [chart.choose(name, [inside], score)])
        place.danger = chart.land_at(place.cell).danger
