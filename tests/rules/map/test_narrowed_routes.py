"""Routes that are narrowed to one goal flood less ground, and find the same ways."""

from random import Random

from game.base.distances import FAR
from game.base.geometry import neighbours
from game.rules.map.pathfinding import Routes
from tests.scene import Scene, person


def test_narrowed_routes_give_the_same_ways_for_less_work(content):
    rng, reached, flooded, whole = Random(4), 0, 0, 0
    for clutter in ("." * 30 + "#~", "....#~", "..#"):
        rows = [[rng.choice(clutter) for _ in range(41)] for _ in range(41)]
        rows[20][20], rows[23][25] = "a", "B"
        s = Scene(content, "\n".join(map("".join, rows)), a=person(), B=person())
        full = Routes(s.ctx, s.B, 40)
        for goal in [(rng.randrange(41), rng.randrange(41)) for _ in range(40)]:
            narrow = Routes(s.ctx, s.B, 40).narrowed(goal)
            assert narrow.beside(goal, 40) == full.beside(goal, 40)
            for end in (goal, *neighbours(goal)):
                assert narrow.free(end, 40) == full.free(end, 40)
                if full.free(end, 40):
                    assert narrow.path(end) == full.path(end)
                    reached += 1
            flooded, whole = flooded + (narrow.metres < FAR).sum(), whole + (full.metres < FAR).sum()
    assert reached > 200 and flooded < whole / 2
