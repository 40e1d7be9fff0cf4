"""What the player can tell of a machine: its state, its cables and the room that it serves."""

from msgspec.structs import replace

from game.base.geometry import Tile
from game.rules.context import GameContext
from game.rules.machines import power
from game.state.map.level import Level, MapObject
from game.view.campaign.records import Cable, FixtureView


def described(
    ctx: GameContext, level: Level, fixture: MapObject, view: FixtureView, dead: set[Tile]
) -> FixtureView:
    """Adds a machine's part to the view of a fixture. `dead` is the level's `power.dead_tiles`."""
    if ctx.content.feature[fixture.kind].machine is None:
        return view
    fed = power.is_source(ctx.content, fixture) or fixture.tile not in dead
    cables = tuple(Cable(start, end, end not in dead) for start, end in _known_cables(level, fixture))
    state = "dead" if fixture.setting == "on" and not fed else fixture.setting
    return replace(view, machine=state, cables=cables, serves=tuple(fixture.serves))


def _known_cables(level: Level, fixture: MapObject) -> list[tuple[Tile, Tile]]:
    """The cables below a machine. Those beyond a junction are not known until it has been seen."""
    reached, cables = {fixture.tile}, []
    for start, end in power.downstream(level, fixture):
        if start in reached and level.seen[start]:
            reached.add(end)
            cables.append((start, end))
    return cables
