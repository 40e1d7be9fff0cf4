"""What is broken on a level stays broken, and doors open by the same call."""

from game.base.geometry import neighbours
from game.flow import runner
from game.flow.campaign import enter_leave
from game.protocol import commands as do
from game.protocol.events import TileChanged
from game.rules.campaign import levels
from game.rules.map import changes
from game.state.map.level import MapObject
from game.view.combat.odds import previews
from tests.premises import copy_of, inside
from tests.scene import every

DOOR = 999


def with_a_locked_door(content):
    ctx = inside(content, "mine")
    x, y = ctx.hero.tile
    tile = next(t for t in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if ctx.grid.walkable(t))
    changes.change_tile(ctx, tile, "shut_door")
    levels.current(ctx).fixtures.append(MapObject(DOOR, "locked_door", tile))
    return ctx, tile


def test_a_door_that_is_unlocked_mends_the_grid_and_is_told(content):
    ctx, tile = with_a_locked_door(content)
    grid = ctx.grid
    levels.use_up_object(ctx, DOOR)
    assert ctx.grid is grid and grid.walkable(tile)
    assert every(ctx.events, TileChanged, tile=tile, was="shut_door", now="door")


def test_damage_to_a_door_outlasts_a_save_and_leaving_and_its_lock_goes_with_it(content):
    ctx, tile = with_a_locked_door(content)
    changes.damage_tiles(ctx, [tile], 7, ["blast"])
    enter_leave.close(ctx)
    runner.run(ctx)
    ctx = copy_of(ctx)
    assert ctx.map.ground.damage_at(tile) == 7
    assert DOOR in [fixture.id for fixture in levels.known(levels.current(ctx))]
    changes.damage_tiles(ctx, [tile], 7, ["blast"])
    enter_leave.close(ctx)
    runner.run(ctx)
    assert ctx.map.ground.terrain_at(tile) == "debris"
    assert DOOR not in [fixture.id for fixture in levels.known(levels.current(ctx))]


def test_a_preview_leaves_out_an_object_on_unexplored_ground(content):
    ctx, tile = with_a_locked_door(content)
    hidden = next(t for t in neighbours(tile) if t != ctx.hero.tile and ctx.grid.walkable(t))
    changes.change_tiles(ctx, {tile: "hanging_load", hidden: "ammo_crate"})
    assert [each.target for each in previews.preview(ctx, do.Work(tile)).forecasts] == [ctx.hero.id]
    levels.current(ctx).seen[hidden] = 0
    preview = previews.preview(ctx, do.Work(tile))
    assert (preview.reason, preview.forecasts, hidden in preview.breaks) == ("", (), False)
