"""Walking a level with no foe about: exploring, traps, and using what is there."""

from game.base.geometry import Tile, adjacent, bearing, span
from game.base.words import common
from game.flow.campaign import counters, narrator, visits
from game.protocol.events import Moved, Noted, Stopped
from game.rules import clock, placing
from game.rules.campaign import facts, levels, quests, traps
from game.rules.routes import free_tile
from game.rules.table import Table
from game.state.level import Fixture, Level
from game.state.steps import WalkStep

# A walk into the unexplored stops once its way has grown this many times as long as it first looked.
_DETOUR = 2


def advance(table: Table, step: WalkStep) -> None:
    """It always ends, since each tile either nears the goal or charts new ground, and says why."""
    table.finish(step)
    level, hero = levels.current(table), table.hero
    assert level is not None
    fixture = next((f for f in level.fixtures if f.id == step.fixture), None)
    trail, reason = [hero.tile], ""
    path: list[Tile] | None = []
    trap, most_steps = None, 0
    while not reason and trap is None:
        if step.goal is None:
            if not path or level.seen[path[-1]]:
                path = levels.frontier(table, level)
            if not path:
                reason = "You have seen all that you can reach."
        elif len(trail) == 1 or (path and _obstructed(table, level, path)):
            path = levels.way_to(table, level, step.goal, beside=fixture is not None)
            if path is None:
                reason = "There is no way there."
            elif len(trail) == 1:
                most_steps = _DETOUR * len(path)
            elif len(trail) - 1 + len(path) > most_steps:
                reason = "You can see no direct way there."
        if reason or not path:
            break
        hero.facing = bearing(hero.tile, path[0])
        placing.set_down(table, hero, path.pop(0))
        trail.append(hero.tile)
        sighted = [
            f for f in levels.survey(table, level, [hero]) if levels.feature_of(table, f).role != "exit"
        ]
        trap = next((f for f in traps.armed(table, level) if f.tile == hero.tile), None)
        if traps.notice(table, level) and trap is None:
            reason = "You spot a trap."
        elif _dwellers_in_sight(table, level):
            break
        elif sighted and step.goal is None:
            reason = f"You see: {common(levels.feature_of(table, sighted[0]).name)}."
    _arrive(table, trail)
    told = len(table.events)
    if trap:
        trap.hidden = False
        narrator.deal(table, "sprung", feature=trap.kind, fixture=trap.id)
    elif visits.meet_dwellers(table):
        table.events.insert(told, Stopped("You are not alone."))
    elif reason:
        table.tell(Stopped(reason))
    elif fixture and adjacent(hero.tile, fixture.tile):
        use(table, fixture)


def _obstructed(table: Table, level: Level, path: list[Tile]) -> bool:
    """Whether a way that was guessed has turned out to run into a wall or a hazard."""
    relief = table.relief
    return any(level.seen[tile] and (relief.hazard[tile] or not relief.walkable(tile)) for tile in path)


def _arrive(table: Table, trail: list[Tile]) -> None:
    hero = table.hero
    if len(trail) > 1:
        metres = round(quests.length(trail) * table.rules.scale.tile)
        table.tell(Moved(table.who(hero), tuple(trail), metres, "walk"))
    for companion in table.party[1:]:
        if companion.conscious and not 0 < span(companion.tile, hero.tile) <= 2:
            placing.set_down(table, companion, free_tile(table, trail[max(0, len(trail) - 3)], hero.tile))


def _dwellers_in_sight(table: Table, level: Level) -> bool:
    return bool(visits.dens_in_sight(table, level, [table.hero.tile]))


def head_for(table: Table, fixture: Fixture) -> None:
    if adjacent(table.hero.tile, fixture.tile):
        use(table, fixture)
    else:
        table.push(WalkStep(fixture.tile, fixture.id))


def use(table: Table, fixture: Fixture) -> None:
    saga, feature, place = facts.saga_of(table), levels.feature_of(table, fixture), facts.here(table)
    assert place is not None
    if feature.role == "exit":
        leave(table)
    elif feature.role in ("up", "down"):
        visits.close(table)
        down = feature.role == "down"
        visits.go_to_level(table, place, saga.depth + (1 if down else -1), "up" if down else "down")
    elif feature.counter:
        visits.close(table)
        counters.open_counter(table, place, fixture)
    elif feature.role == "heart" and (tasks := quests.at_hand(table, inside=True)):
        narrator.play_stage(table, tasks[0], None)
    elif feature.role == "heart" and fixture.searched:
        table.tell(Noted("There is nothing more here."))
    else:
        dealt = narrator.deal(table, "feature", feature=fixture.kind, fixture=fixture.id)
        if not dealt:
            table.tell(Noted("There is nothing more to be had from it now."))


def leave(table: Table) -> None:
    saga = facts.saga_of(table)
    visits.close(table)
    if facts.in_town(table):
        counters.leave_town(table)
    saga.inside = None
    clock.pass_time(table, facts.figures_of(table).leaving_minutes)
