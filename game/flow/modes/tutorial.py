"""Setting up a tutorial lesson's map and fighters. After that, it is an ordinary fight or level."""

import numpy as np

from game.base.errors import GameError
from game.base.geometry import Tile, bearing
from game.content.schema.modes.teaching import Lesson, LessonFighter
from game.flow.combat.fight_setup import FOES, reveal
from game.rules import clock, wording
from game.rules.campaign import facts
from game.rules.characters import create
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.effects.modifiers import max_lf
from game.rules.effects.triggers import queue_triggers
from game.rules.items import gear
from game.state.campaign.atlas import Atlas, Place
from game.state.campaign.records import CampaignState
from game.state.characters.actor import Actor
from game.state.combat.fight import Fight
from game.state.map.ground import Ground
from game.state.map.level import Level
from game.state.map.local_map import PARTY, LocalMap, Side
from game.state.modes.journey import Journey
from game.state.steps import RoundsStep, VisitStep
from game.state.words import ContentText

_RELOADS = 9
_NOON = 12 * clock.HOUR


def _ground(ctx: GameContext, lesson: Lesson) -> Ground:
    floor = ctx.content.biome[lesson.biome].floor
    palette = list(dict.fromkeys([floor, *lesson.legend.values()]))
    codes = [[palette.index(lesson.legend.get(mark, floor)) for mark in row] for row in lesson.rows]
    terrain = np.ascontiguousarray(np.array(codes, np.uint8).T)
    return Ground(lesson.biome, abs(lesson.order), palette, terrain, np.zeros(terrain.shape, np.int16))


def _set_up_fighter(ctx: GameContext, lesson: str, actor: Actor, fighter: LessonFighter, tile: Tile) -> Actor:
    actor.tile = tile
    if fighter.name:
        wording.rename(ctx.content, actor, wording.field_of(ctx.content, "lesson", lesson, fighter, "name"))
    if fighter.kit is not None:
        actor.items = [item for item in actor.items if ctx.content.item[item.kind].implant]
        for entry in fighter.kit:
            gear.issue(ctx, actor, entry)
        actor.lf = max_lf(ctx, actor)
    # Give plenty of reloads, so that nobody fails a lesson by running out of ammunition.
    for item in actor.items:
        if (attack := ctx.content.item[item.kind].attack) and attack.fire:
            actor.reloads[item.kind] = _RELOADS
    return actor


def _open_level(ctx: GameContext, name: str, site: str, ground: Ground, faction: str | None) -> None:
    """Puts the hero on the drawn level. A level belongs to a campaign, so it gets one with a single place."""
    content, world, cell = ctx.content, ctx.world, np.zeros((1, 1), np.uint8)
    place = Place(1, "site", site, ContentText("lesson", name), (0, 0), known=True, visited=True)
    atlas = Atlas(0, [next(iter(content.land))], cell, cell.copy(), cell.copy(), {place.id: place})
    world.campaign = CampaignState(atlas, place.cell, content.usual_weather, inside=place.id)
    world.campaign.levels[facts.level_key(place.id, 0)] = Level(ground, np.zeros(ground.size, np.uint8), [])
    world.journey, world.minutes = Journey(ground.biome), _NOON
    wording.fill_in_names(world, content)
    world.map = LocalMap(ground, *clock.sky_inside(ctx), [Side(alert=True), Side(faction)])
    ctx.push(VisitStep())


def open_lesson(ctx: GameContext, name: str) -> None:
    """Starts a lesson's fight. The hero acts first, so that the player has time to read."""
    content, world = ctx.content, ctx.world
    name = content.find(name, "lesson")[1]
    lesson = content.lesson[name]
    ground = _ground(ctx, lesson)
    if not content.terrain[ground.palette[0]].move_cost:
        raise GameError(f"The lesson '{name}' needs a biome whose floor can be walked.")
    hero = _set_up_fighter(
        ctx, name, create.pregenerated(ctx, lesson.hero.pregen), lesson.hero, lesson.tiles("@")[0]
    )
    hero.commanded, world.party, foes = True, [hero.id], []
    for mark, fighter in lesson.foes.items():
        for tile in lesson.tiles(mark):
            foe = _set_up_fighter(ctx, name, create.spawn(ctx, fighter.creature), fighter, tile)
            foe.side, foe.profile = FOES, fighter.profile or foe.profile
            foe.facing = bearing(tile, hero.tile) if fighter.facing is None else fighter.facing
            foes.append(foe)
    hero.facing = bearing(hero.tile, foes[0].tile)
    if lesson.site:
        _open_level(ctx, name, lesson.site, ground, foes[0].faction)
        return
    sides = [Side(alert=True), Side(content.creature[foes[0].origin].faction)]
    world.map = LocalMap(
        ground, content.brightest_light, content.usual_weather, sides, Fight([FOES]), round=1, queue=[hero.id]
    )
    for actor in (hero, *foes):
        queue_triggers(ctx, actor, "fight_start")
    verbs.run_triggers(ctx)
    reveal(ctx, PARTY, FOES)
    reveal(ctx, FOES, PARTY)
    ctx.push(RoundsStep())
