"""The people in the party's care: a captive who waits to be freed, and anyone who is being escorted.

A quest's stage says who they are, with `captive` and `follows`, so nothing else is stored. They are on the
map while one is open, and offstage between maps. Moving to a stage that does not name them hands them over.
"""

from game.base.geometry import Tile, along, neighbours
from game.protocol.events import Noted
from game.rules.campaign import facts, levels
from game.rules.campaign.story import persons, quests
from game.rules.characters import wounds
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.map.pathfinding import free_tile
from game.rules.perception import senses
from game.state.campaign.records import QuestState
from game.state.characters.actor import Actor
from game.state.map.level import Level, MapObject
from game.state.map.local_map import PARTY, Side

_BEHIND = 3  # tiles between a ward and whoever they shelter behind, or are held behind


def following(ctx: GameContext) -> list[Actor]:
    """Everyone living who travels with the party without being a member of it."""
    if ctx.world.campaign is None:
        return []
    found = (persons.in_role(ctx, task, quests.stage_of(ctx, task).follows) for task in quests.under_way(ctx))
    return [actor for actor in found if actor and actor.gone != "dead" and actor.id not in ctx.world.party]


def captive_of(ctx: GameContext, task: QuestState) -> Actor | None:
    actor = persons.in_role(ctx, task, quests.stage_of(ctx, task).captive)
    return actor if actor and actor.gone != "dead" else None


def has_died(ctx: GameContext, task: QuestState) -> bool:
    """Whether the person whom the task's stage puts in the party's care is dead."""
    stage = quests.stage_of(ctx, task)
    actor = persons.in_role(ctx, task, stage.follows or stage.captive)
    return actor is not None and actor.gone == "dead"


def line_up(ctx: GameContext, facing: Tile | None = None) -> None:
    """Brings the open map into line with the quests: who follows, who is held and who has been handed over.

    Followers come on behind the hero, as seen from `facing`.
    """
    if ctx.world.campaign is None or ctx.world.map is None:
        return
    hero, followers = ctx.hero, following(ctx)
    for actor in persons.on_foot(ctx):
        if actor not in followers:
            ctx.tell(Noted(f"{actor.name} goes no further with you."))
            persons.send_off(ctx, actor)
    behind = along(hero.tile, facing, -_BEHIND) if facing else hero.tile
    for actor in followers:
        if actor.id not in ctx.world.actors:
            persons.bring_on(
                ctx, actor, free_tile(ctx, behind if ctx.map.ground.holds(behind) else hero.tile)
            )
        elif actor.side != PARTY:
            actor.side, actor.peaceful = PARTY, False
            statuses.remove(ctx, actor, _captivity(ctx))
            ctx.tell(Noted(f"{actor.name} is free, and follows you."))
    level = levels.current(ctx)
    hearts = [f.tile for f in level.fixtures if levels.feature_of(ctx, f).role == "heart"] if level else []
    for task in quests.playable_here(ctx, inside=True) if hearts else ():
        hold(ctx, task, hearts[0])
        if level and (thing := quests.stage_of(ctx, task).thing):
            _lay_beside(ctx, level, thing, hearts[0])


def _lay_beside(ctx: GameContext, level: Level, thing: str, heart: Tile) -> None:
    """Puts what a quest has come for on the level, unless it is there already."""
    if all(fixture.kind != thing for fixture in level.fixtures):
        taken = {fixture.tile for fixture in level.fixtures}
        clear = (tile for tile in neighbours(heart) if ctx.grid.walkable(tile) and tile not in taken)
        if tile := next(clear, None):
            level.fixtures.append(MapObject(1 + max(each.id for each in level.fixtures), thing, tile))


def hold(ctx: GameContext, task: QuestState, tile: Tile) -> None:
    """Puts the task's captive, if it has one, on the map at or beside a tile."""
    actor = captive_of(ctx, task)
    if actor and actor.id not in ctx.world.actors:
        # A side of their own keeps them out of every fight, and tells the party nothing of what they see.
        ctx.map.sides.append(Side())
        persons.bring_on(ctx, actor, free_tile(ctx, tile), len(ctx.map.sides) - 1)
        actor.peaceful = True
        statuses.apply(ctx, actor, _captivity(ctx))
        # The party is looking for them, so it takes no roll to notice them once they are in view.
        senses.record_sighting(ctx, PARTY, actor, "sight", notice=True)


def hold_behind(ctx: GameContext, task: QuestState, captor: Actor, rescuer: Actor) -> None:
    """Puts the task's captive on a field, on the far side of their captor from a rescuer."""
    tile = along(captor.tile, rescuer.tile, -_BEHIND)
    hold(ctx, task, tile if ctx.map.ground.holds(tile) else captor.tile)


def settle(ctx: GameContext) -> None:
    """Makes each fallen ward's death roll. A quest whose ward is dead fails, or goes to its `if_dead`."""
    if ctx.world.campaign is None:
        return
    for task in quests.under_way(ctx):
        stage = quests.stage_of(ctx, task)
        actor = persons.in_role(ctx, task, stage.follows or stage.captive)
        if actor is None or actor.id not in ctx.world.actors or actor.id in ctx.world.party:
            continue
        if actor.gone == "fled":
            actor.gone = None
        if not actor.lf and not actor.gone:
            wounds.death_roll(ctx, actor)
        if actor.gone:
            part = "your prisoner" if task.hunt and task.fate == "alive" else "who was in your care"
            ctx.tell(Noted(f"{actor.name}, {part}, is dead.", loss=True))
            if stage.if_dead:
                quests.advance(ctx, task, stage.if_dead)
            else:
                quests.finish(ctx, task, "failed")


def _captivity(ctx: GameContext) -> str:
    return facts.campaign_rules(ctx).captive_status or ctx.rules.roles.surrendered
