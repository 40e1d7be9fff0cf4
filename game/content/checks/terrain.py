"""Checks that what terrain turns into can never bar a way that was open."""

from collections.abc import Iterator

from game.content.library import Content
from game.content.problems import Problem
from game.content.schema.combat.ground import Terrain


def bars_the_way(old: Terrain, new: Terrain) -> bool:
    """Whether someone who could walk or climb onto the old terrain could not do so onto the new."""
    return not new.move_cost and bool(old.move_cost or (old.climbable and not new.climbable))


def problems(content: Content) -> Iterator[Problem]:
    for name, terrain in content.terrain.items():
        key, worked = ("terrain", name), terrain.worked
        for path, new in (
            (["breaks_into"], terrain.breaks_into),
            (["worked", "becomes"], worked and worked.becomes),
        ):
            if new and bars_the_way(terrain, content.terrain[new]):
                message = f"'{new}' is harder to cross than this is, so it could cut a goal off."
                yield content.problem(key, path, message)
        for number, working in enumerate(terrain.also_worked):
            barred = content.terrain[working.becomes] if working.becomes else None
            if barred and bars_the_way(terrain, barred) and not barred.worked:
                message = f"'{working.becomes}' bars the way, and has no `worked` to open it again."
                yield content.problem(key, ["also_worked", number, "becomes"], message)
        for field, outburst in (("broken", terrain.broken), ("worked", worked)):
            if outburst and outburst.leaves and not content.terrain[outburst.leaves].move_cost:
                message = f"'{outburst.leaves}' cannot be walked on, so it could cut a goal off."
                yield content.problem(key, [field, "leaves"], message)
