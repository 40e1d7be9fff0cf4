from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from game.base.errors import GameError
from game.base.geometry import adjacent, neighbours, span
from game.mapgen.overworld import generate_atlas
from tests.scene import LEGEND, Scene, person

CITIES = {"janus", "prometheus", "hydra", "shogunate", "ikarus"}
LANDMARKS = {"Poison Springs", "Alkandor", "Malakar", "Jagga Pass"}


def of_kind(atlas, kind):
    return [place for place in atlas.places.values() if place.kind == kind]


def first(atlas, origin):
    return next(place for place in atlas.places.values() if place.origin == origin)


def cells_of(mask):
    return set(map(tuple, np.argwhere(mask).tolist()))


def summary(atlas):
    places = [(p.id, p.origin, p.name, p.cell, p.danger, p.orbit) for p in atlas.places.values()]
    return atlas.lands.tobytes(), atlas.roads.tobytes(), places


def check_lands(content, atlas):
    assert atlas.size == (80, 56) and not atlas.seen.any()
    areas = Counter(atlas.palette[code] for code in atlas.lands.ravel())
    assert set(areas) == set(content.land) and min(areas.values()) >= 40
    assert (atlas.lands[1:] == atlas.lands[:-1]).mean() > 0.85
    home = first(atlas, "janus").cell
    near = {atlas.land_at(cell) for cell in np.ndindex(atlas.size) if span(cell, home) <= 12}
    assert len(near) >= 3 and max(content.land[land].danger for land in near) <= 2


def check_towns(content, atlas):
    cities = {city.origin: city for city in of_kind(atlas, "city")}
    assert set(cities) == CITIES
    home = cities.pop("janus").cell
    assert span(home, (40, 28)) < 3
    assert all(18 <= span(cell, home) <= 30 for city in cities.values() for cell in city.orbit or [city.cell])
    east = cities["shogunate"].cell
    assert east[0] - home[0] > 2 * abs(east[1] - home[1])

    orbit = cities["ikarus"].orbit
    assert len(set(orbit)) == 12 and cities["ikarus"].cell == orbit[0]
    assert all(adjacent(cell, orbit[day - 1]) for day, cell in enumerate(orbit))
    assert {atlas.land_at(cell) for cell in orbit} == {"toxic_wastes"}

    settlements = of_kind(atlas, "settlement")
    assert len(settlements) >= 14 and {town.name for town in settlements} >= LANDMARKS
    assert sum(span(town.cell, home) <= 10 for town in settlements) >= 3
    for town in settlements:
        kind = content.town[town.origin]
        lands = [mark.land for mark in kind.landmarks if mark.name == town.name] or kind.lands
        assert atlas.land_at(town.cell) in lands


def check_roads(atlas):
    roads = cells_of(atlas.roads)
    reached, edge = set(), {first(atlas, "janus").cell}
    while edge:
        reached |= edge
        edge = {cell for here in edge for cell in neighbours(here)} & roads - reached
    assert reached == roads
    for town in of_kind(atlas, "city") + of_kind(atlas, "settlement"):
        assert roads & set(town.orbit or [town.cell]), town.name


def check_sites(content, atlas):
    sites, home = of_kind(atlas, "site"), first(atlas, "janus").cell
    assert len(sites) >= 40
    assert Counter(site.origin for site in sites) == {
        name: s.count for name, s in content.site.items() if s.count
    }
    near = [site for site in sites if span(site.cell, home) <= 12]
    assert len(near) >= 8 and {site.danger for site in near} == {1, 2}
    assert {site.danger for site in sites} == {1, 2, 3, 4, 5}
    for site in sites:
        kind = content.site[site.origin]
        assert site.name in (kind.names or [kind.name])
        assert atlas.land_at(site.cell) in (kind.lands or content.land)

    (vault,) = (site for site in sites if "vault" in content.site[site.origin].tags)
    assert vault.danger == 5
    assert all("worm_country" in content.land[atlas.land_at(cell)].tags for cell in neighbours(vault.cell))
    assert min(span(vault.cell, road) for road in cells_of(atlas.roads)) >= 6


def check_world(content, seed):
    atlas = generate_atlas(content, seed)
    places = list(atlas.places.values())
    assert list(atlas.places) == [place.id for place in places] == list(range(1, len(places) + 1))
    cells = [cell for place in places for cell in place.orbit or [place.cell]]
    assert len(set(cells)) == len(cells) and all(map(atlas.holds, cells))
    assert all(type(n) is int for cell in cells for n in cell)
    assert len({place.name for place in places}) == len(places)
    assert all(place.known == (place.kind == "city") for place in places)
    check_lands(content, atlas)
    check_towns(content, atlas)
    check_roads(atlas)
    check_sites(content, atlas)


@pytest.mark.parametrize("seed", [0, 1, 2, 3, -7, 2**64 - 1])
def test_a_world_keeps_its_promises(content, seed):
    check_world(content, seed)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(200))
def test_many_worlds(content, seed):
    check_world(content, seed)


def test_a_seed_fixes_the_world(content):
    one, again, other = (summary(generate_atlas(content, seed)) for seed in (5, 5, 6))
    assert one == again
    assert all(a != b for a, b in zip(one, other, strict=True))


def test_lands_and_towns_answer_to_their_own_ids(content):
    assert all(name in entry.tags for name, entry in (content.land | content.town).items())
    assert all({"trader", "bounty_board"} <= set(town.services) for town in content.town.values())


def test_sites_beyond_their_names_are_numbered(content):
    mine = content.site["mine"].model_copy(update={"name": "Pit", "names": ["Old Pit"], "count": 3})
    atlas = generate_atlas(replace(content, site={"mine": mine}), 1)
    assert {site.name for site in of_kind(atlas, "site")} == {"Old Pit", "Pit", "Pit 2"}


def test_a_world_without_a_hub_or_land_is_refused(content):
    towns = {name: town for name, town in content.town.items() if not town.hub}
    with pytest.raises(GameError, match="hub = true"):
        generate_atlas(replace(content, town=towns), 1)
    with pytest.raises(GameError, match="kinds of land"):
        generate_atlas(replace(content, land={}), 1)


@pytest.mark.parametrize(
    ("terrain", "changes", "dice", "lost"),
    [
        ("sludge", {}, [2, 3], 3),
        ("sludge", {}, [19], 0),
        ("sludge", {"kit": ["promethean_battlesuit"]}, [], 0),
        ("sludge", {"statuses": ["flying"]}, [], 0),
        ("embers", {}, [4], 4),
        ("embers", {"statuses": ["flying"]}, [], 0),
    ],
)
def test_the_far_lands_hurt_whoever_stands_in_them(content, monkeypatch, terrain, changes, dice, lost):
    monkeypatch.setitem(LEGEND, "%", terrain)
    s = Scene(content, "a....B", a=person(on="%", **changes), B=person())
    before = s.a.lf
    s.begin(s.a, dice)
    assert before - s.a.lf == lost
