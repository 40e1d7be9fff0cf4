"""What smoke hides and fire lights, in the shading and the rules, and what the party knows of them."""

from itertools import product
from random import Random

from game.rules.campaign import levels
from game.rules.map import changes
from game.rules.perception import senses
from game.rules.substances import knowledge, shading, sight, spilling
from game.view.combat import overlays
from game.view.combat.field import field_view
from tests.rules.substances.ground import field, pave, spill
from tests.rules.substances.test_properties import inside
from tests.scene import Scene, person


def test_the_shading_hides_just_what_smoke_and_steam_hide(content):
    rng = Random(2)
    for _ in range(6):
        s = field(content, 25, 21)
        s.a.tile, s.B.tile = ((rng.randrange(25), rng.randrange(21)) for _ in range(2))
        for name in ("smoke", "smoke", "steam"):
            spill(s, name, (rng.randrange(25), rng.randrange(21)), rng.choice((4, 8)))
        senses.refresh(s.ctx)
        seen = overlays.sight(s.ctx)
        assert not seen.all()
        for tile in product(range(25), range(21)):
            assert seen[tile] == (sight.veil_between(s.ctx, s.a, tile) is None), tile


def test_smoke_hides_ground_from_a_watching_foe(content):
    s = Scene(content, "a...B...........", a=person(), B=person())
    assert overlays.watched(s.ctx)[15, 0]
    spill(s, "smoke", (10, 0), 6)
    assert overlays.watched(s.ctx)[6, 0] and not overlays.watched(s.ctx)[15, 0]


def test_firelight_stops_at_a_wall_until_it_is_breached(content):
    s = field(content, light="night")
    pave(s, "wall", [(7, y) for y in range(9)])
    spill(s, "fire", (6, 4))
    assert sight.lights(s.ctx, (4, 4)) and not sight.lights(s.ctx, (8, 4))
    changes.change_tile(s.ctx, (7, 4), "sand")
    assert sight.lights(s.ctx, (8, 4))
    spill(s, "fire", (3, 3), 4)
    lit = shading.firelit(content, s.map.layers, s.ctx.grid)
    assert all(lit[tile] == sight.lights(s.ctx, tile) for tile in product(range(15), range(9)))


def test_explored_ground_out_of_sight_shows_what_was_last_seen(content):
    ctx = inside(content, "bunker")
    level, start = levels.current(ctx), ctx.hero.tile
    level.seen = level.seen * 0 + 1
    tiles = product(*map(range, level.seen.shape))
    far = next(
        t
        for t in tiles
        if ctx.grid.walkable(t) and not ctx.grid.clear(start, t) and ctx.metres(start, t) > 30
    )

    def shown_from(tile):
        for member in ctx.party:
            member.tile = tile
        knowledge.look(ctx)
        return {layer.page for layer in field_view(ctx).layers if layer.rounds_at(far)}

    ctx.events.clear()
    spilling.spill(ctx, "oil", far, 0, 3)
    assert shown_from(start) == set()
    assert shown_from(far) == shown_from(start) == {"substance.oil"}
    spilling.spill(ctx, "fire", far, 0, 3)
    assert shown_from(start) == {"substance.oil"} and not ctx.events
    for _ in range(3):
        spilling.pass_round(ctx)
    assert shown_from(start) == set()
