"""Checks that every part of a set piece (a prefab) can be walked to, in every site that may use it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from game.content.library import Content
from game.content.problems import Problem
from game.content.schema.places.sites import BARRIER, GOAL, MATERIAL_MARKS, TRAP, UNCHANGED, Prefab, Site

Passability = Literal["open", "solid", "barrier", "trap"]
Spot = tuple[int, int]  # row and column


def _passability(content: Content, site: Site, prefab: Prefab, mark: str) -> Passability:
    """Classifies one character of a prefab's map, given the materials of the site that it is placed in."""
    legend_entry = prefab.legend.get(mark)
    role = content.feature[legend_entry.feature].role if legend_entry and legend_entry.feature else None
    if role == "barrier" or (mark == BARRIER and not legend_entry and site.barriers):
        return "barrier"
    if role == "trap" or (mark == TRAP and not legend_entry):
        return "trap"
    terrain = (legend_entry and legend_entry.terrain) or getattr(
        site.materials, MATERIAL_MARKS.get(mark, "floor")
    )
    return "open" if mark == UNCHANGED or content.terrain[terrain].move_cost else "solid"


def _flood_fill(tiles: dict[Spot, Passability], rows: list[str], *through: Passability) -> set[Spot]:
    """Returns the tiles reachable from outside the prefab by orthogonal steps over the `through` kinds."""
    queue = [(-1, -1)]
    seen = set(queue)
    for y, x in queue:
        for spot in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
            inside = -1 <= spot[0] <= len(rows) and -1 <= spot[1] <= len(rows[0])
            if inside and spot not in seen and tiles.get(spot, "open") in through:
                seen.add(spot)
                queue.append(spot)
    return seen


def _first_fault(prefab: Prefab, by_mark: dict[str, Passability]) -> str:
    """Describes the first tile that cannot be reached as it should be, or returns "" if there is none."""
    rows = prefab.rows
    tiles = {(y, x): by_mark[mark] for y, row in enumerate(rows) for x, mark in enumerate(row)}
    through_barriers, without_barriers = (
        _flood_fill(tiles, rows, "open", "barrier"),
        _flood_fill(tiles, rows, "open"),
    )
    for (y, x), passability in tiles.items():
        where = f"the '{rows[y][x]}' in row {y + 1}, column {x + 1}"
        if passability in ("open", "barrier") and (y, x) not in through_barriers:
            return f"{where} cannot be reached without a trap or a diagonal step. Add a door, +"
        if rows[y][x] == GOAL and (y, x) not in without_barriers:
            return f"{where} is behind a barrier, which a party may fail to open. Add a door, +"
    return ""


def problems(content: Content) -> Iterator[Problem]:
    for name, prefab in content.prefab.items():
        tried = []
        for site_id, site in content.site.items():
            if set(site.tags).isdisjoint(prefab.tags):
                continue
            # A KeyError means an unknown id, which loading has already reported.
            with suppress(KeyError):
                by_mark = {
                    mark: _passability(content, site, prefab, mark) for mark in set("".join(prefab.rows))
                }
                if by_mark not in tried and (fault := _first_fault(prefab, by_mark)):
                    yield content.problem(("prefab", name), ["map"], f"in the site '{site_id}', {fault}")
                    break
                tried.append(by_mark)
