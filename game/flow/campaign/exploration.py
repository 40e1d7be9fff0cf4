"""Walking a level while no fight is on: exploring, springing traps and using objects on the map."""

from game.base.geometry import Tile, adjacent, span
from game.base.words import mid_sentence
from game.flow.campaign import enter_leave, narrator, shops, streets
from game.flow.stealth import level_fights, picking_up, sneaking
from game.protocol.events import Moved, Noted, Stopped
from game.rules import clock, map_time
from game.rules.campaign import facts, levels, rooms, traps
from game.rules.campaign.story import quests
from game.rules.context import GameContext
from game.rules.items import finds, inventory_actions
from game.rules.map import positioning
from game.rules.map.pathfinding import free_tile, step_cost
from game.rules.stealth import cones, watching
from game.state.characters.actor import Actor
from game.state.map.level import Level, MapObject
from game.state.steps import WalkStep

# A walk through unexplored ground stops once its path is this many times as long as first planned.
_MAX_DETOUR = 2


def advance(ctx: GameContext, step: WalkStep) -> None:
    """Walks the hero to the goal, or explores, until something stops the walk, and reports why.

    The loop always ends, because each tile either brings the goal nearer or reveals new ground.
    """
    ctx.finish(step)
    level, hero = levels.current(ctx), ctx.hero
    assert level is not None
    map_object = next((f for f in level.fixtures if f.id == step.fixture), None)
    trail, reason = [hero.tile], ""
    path: list[Tile] | None = []
    trap, box, most_steps = None, None, 0
    sneaking.meet_those_in_sight(ctx)
    while not reason and trap is None and not level_fights.is_due(ctx):
        if step.goal is None:
            if step.unseen and (box := picking_up.box_beside(ctx, level)):
                break
            path, reason = _way_on(ctx, level, path, step.unseen)
        elif len(trail) == 1 and adjacent(hero.tile, step.goal) and ctx.grid.walkable(step.goal):
            path = [] if map_object else [step.goal]
        elif len(trail) == 1 or (path and _obstructed(ctx, level, path)):
            path = levels.way_to(ctx, level, step.goal, map_object is not None, cones.watched(ctx))
            if path is None:
                reason = "There is no way there."
            elif len(trail) == 1:
                most_steps = _MAX_DETOUR * len(path)
            elif len(trail) - 1 + len(path) > most_steps:
                reason = "You can see no direct way there."
        if reason or not path:
            break
        if reason := sneaking.reason_to_wait(ctx, path[0], len(trail) == 1, step.unseen):
            break
        if step.unseen and (watchers := sneaking.look_ahead(ctx, path[0])):
            reason = f"You glance ahead, and draw back: {watchers[0].name} is looking this way."
            break
        metres = step_cost(ctx, hero, hero.tile, path[0]) or ctx.rules.scale.tile
        trail.append(path.pop(0))
        rooms.enter(ctx, trail[-2:])
        noticed = sneaking.step(ctx, trail[-1])
        hurt = _spend_time(ctx, metres)
        sighted = _worth_a_stop(ctx, levels.reveal_visible(ctx, level, [hero]))
        strangers = sneaking.meet_those_in_sight(ctx)
        if step.goal is None:
            picking_up.pick_up(ctx)
        trap = next((f for f in traps.armed(ctx, level) if f.tile == hero.tile), None)
        spotted = traps.notice(ctx, level) and trap is None
        if spotted and not step.unseen:
            reason = "You stop short of a trap."
        elif noticed:
            reason = "You have been noticed."
        elif streets.keep_order(ctx):
            reason = "A guard steps in front of you."
        elif hurt:
            reason = f"You stop, because {hurt.name} is losing LF."
        elif strangers:
            reason = sneaking.first_sight(ctx, strangers)
        elif sighted and step.goal is None:
            reason = (
                f"You find the {mid_sentence(levels.feature_of(ctx, sighted[0]).name).removeprefix('the ')}."
            )
    _finish_walk(ctx, trail)
    cones.commit_to_memory(ctx)
    if trap:
        trap.hidden = False
        narrator.play_random_scene(ctx, "sprung", feature=trap.kind, fixture=trap.id)
    elif level_fights.is_due(ctx):
        ctx.tell(Stopped("You have been found."))
    elif reason:
        ctx.tell(Stopped(reason))
    elif box:
        box.reached = True
        ctx.push(WalkStep(None, unseen=True))
        use(ctx, box)
    elif map_object and adjacent(hero.tile, map_object.tile):
        use(ctx, map_object)


def _way_on(
    ctx: GameContext, level: Level, path: list[Tile] | None, unseen: bool
) -> tuple[list[Tile] | None, str]:
    """The path to explore by, which is the old one while that will do; or else why there is none."""
    cones.commit_to_memory(ctx)
    shunned = cones.shunned(ctx) | traps.known_tiles(ctx, level) if unseen else set()
    if path and not level.seen[path[-1]] and shunned.isdisjoint(path):
        return path, ""
    detour = picking_up.way_to_next(ctx, level, boxes=unseen)
    if detour and shunned.isdisjoint(detour):
        return detour, ""
    if path := levels.frontier(ctx, level, None if unseen else cones.watched(ctx), shunned):
        return path, ""
    if shunned and levels.frontier(ctx, level):
        return None, cones.NO_SAFE_WAY
    return None, "You have seen all that you can reach."


def _worth_a_stop(ctx: GameContext, found: list[MapObject]) -> list[MapObject]:
    """The new objects that a visit is for. All others are listed beside the map, and can wait."""
    return [each for each in found if levels.feature_of(ctx, each).role in ("heart", "down")]


def _obstructed(ctx: GameContext, level: Level, path: list[Tile]) -> bool:
    """Whether a path planned through unexplored ground has turned out to cross a wall or a hazard."""
    grid = ctx.grid
    return any(level.seen[tile] and (grid.hazard[tile] or not grid.walkable(tile)) for tile in path)


def _finish_walk(ctx: GameContext, trail: list[Tile]) -> None:
    """Reports the hero's walk, and moves any followers who fell behind up to the hero."""
    hero = ctx.hero
    if len(trail) > 1:
        metres = round(quests.length(trail) * ctx.rules.scale.tile)
        ctx.tell(Moved(ctx.who(hero), tuple(trail), metres, "walk"))
    for companion in watching.followers(ctx):
        if not 0 < span(companion.tile, hero.tile) <= 2:
            positioning.set_down(ctx, companion, free_tile(ctx, trail[max(0, len(trail) - 3)], hero.tile))


def _spend_time(ctx: GameContext, metres: int) -> Actor | None:
    """Lets the time for one step go by. Returns a party member who lost LF in it, which stops the walk."""
    before = {actor: actor.lf for actor in ctx.party}
    map_time.walk_on(ctx, metres)
    return next((actor for actor, lf in before.items() if actor.lf < lf), None)


def walk_to_and_use(ctx: GameContext, map_object: MapObject) -> None:
    """Uses the object if the hero is next to it, and otherwise starts a walk to it."""
    if adjacent(ctx.hero.tile, map_object.tile):
        use(ctx, map_object)
    else:
        ctx.push(WalkStep(map_object.tile, map_object.id))


def use(ctx: GameContext, map_object: MapObject) -> None:
    """Uses an object according to its role: an exit, stairs, a shop, or something that plays a scene."""
    campaign, feature, place = facts.campaign_state(ctx), levels.feature_of(ctx, map_object), facts.here(ctx)
    assert place is not None
    if streets.use(ctx, map_object):
        return
    if feature.role == "heart" and not map_object.reached:
        map_object.reached = True
        for prize in finds.prizes(ctx, "heart"):
            inventory_actions.give(ctx, prize)
    if feature.role == "exit":
        leave(ctx)
    elif feature.role in ("up", "down"):
        enter_leave.close(ctx)
        down = feature.role == "down"
        enter_leave.go_to_level(ctx, place, campaign.depth + (1 if down else -1), "up" if down else "down")
    elif feature.counter:
        enter_leave.close(ctx)
        shops.open_shop(ctx, place, map_object.kind)
    elif (level := levels.current(ctx)) and (task := quests.waiting_at(ctx, level, map_object)):
        narrator.play_stage(ctx, task, None if feature.role == "heart" else map_object.id)
    elif feature.role == "heart" and map_object.searched:
        ctx.tell(Noted("There is nothing more here."))
    else:
        dealt = narrator.play_random_scene(ctx, "feature", feature=map_object.kind, fixture=map_object.id)
        if not dealt:
            ctx.tell(Noted("There is nothing more to be had from it now."))


def leave(ctx: GameContext) -> None:
    """Takes the party out of the town or site and back to the overworld."""
    campaign = facts.campaign_state(ctx)
    enter_leave.close(ctx)
    if facts.in_town(ctx):
        shops.leave_town(ctx)
    campaign.inside = None
    clock.pass_time(ctx, facts.campaign_rules(ctx).leaving_minutes)
