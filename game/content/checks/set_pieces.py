"""Checking that every part of a set piece can be walked to, in every site that it suits."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from game.content.library import Content
from game.content.problems import Problem
from game.content.schema.sites import BARRIER, GOAL, MATERIAL_MARKS, TRAP, UNCHANGED, Prefab, Site

Footing = Literal["open", "solid", "barrier", "trap"]
Spot = tuple[int, int]  # row and column


def _footing(content: Content, site: Site, prefab: Prefab, mark: str) -> Footing:
    own = prefab.legend.get(mark)
    role = content.feature[own.feature].role if own and own.feature else None
    if role == "barrier" or (mark == BARRIER and not own and site.barriers):
        return "barrier"
    if role == "trap" or (mark == TRAP and not own):
        return "trap"
    terrain = (own and own.terrain) or getattr(site.materials, MATERIAL_MARKS.get(mark, "floor"))
    return "open" if mark == UNCHANGED or content.terrain[terrain].move_cost else "solid"


def _reached(tiles: dict[Spot, Footing], rows: list[str], *through: Footing) -> set[Spot]:
    """From the open ground all round the piece, edge to edge."""
    waiting = [(-1, -1)]
    seen = set(waiting)
    for y, x in waiting:
        for spot in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
            inside = -1 <= spot[0] <= len(rows) and -1 <= spot[1] <= len(rows[0])
            if inside and spot not in seen and tiles.get(spot, "open") in through:
                seen.add(spot)
                waiting.append(spot)
    return seen


def _fault(prefab: Prefab, footings: dict[str, Footing]) -> str:
    rows = prefab.rows
    tiles = {(y, x): footings[mark] for y, row in enumerate(rows) for x, mark in enumerate(row)}
    at_last, freely = _reached(tiles, rows, "open", "barrier"), _reached(tiles, rows, "open")
    for (y, x), footing in tiles.items():
        where = f"the '{rows[y][x]}' in row {y + 1}, column {x + 1}"
        if footing in ("open", "barrier") and (y, x) not in at_last:
            return f"{where} cannot be reached without a trap or a diagonal step. Add a door, +"
        if rows[y][x] == GOAL and (y, x) not in freely:
            return f"{where} is behind a barrier, which a party may fail to open. Add a door, +"
    return ""


def problems(content: Content) -> Iterator[Problem]:
    for name, prefab in content.prefab.items():
        tried = []
        for site_id, site in content.site.items():
            if set(site.tags).isdisjoint(prefab.tags):
                continue
            # An id that leads nowhere has been reported already.
            with suppress(KeyError):
                footings = {mark: _footing(content, site, prefab, mark) for mark in set("".join(prefab.rows))}
                if footings not in tried and (fault := _fault(prefab, footings)):
                    yield content.problem(("prefab", name), ["map"], f"in the site '{site_id}', {fault}")
                    break
                tried.append(footings)
