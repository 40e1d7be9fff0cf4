"""Setting a fight up: the range, the ground, and everyone's place on it."""

from collections.abc import Sequence
from contextlib import suppress

from game.base.errors import Refusal
from game.base.formula import Formula
from game.base.geometry import Tile, along, bearing, neighbours, shifted, span
from game.base.streams import derive_seed
from game.flow.combat import objectives
from game.mapgen.terrain.battlefield import lay_out
from game.protocol.commands import Use
from game.protocol.events import RangeRolled
from game.protocol.setup import Arena
from game.rules.campaign.story import wards
from game.rules.characters import create
from game.rules.combat import morale, sides
from game.rules.context import GameContext
from game.rules.effects import actions, verbs
from game.rules.effects.triggers import queue_triggers
from game.rules.map.pathfinding import free_tile
from game.rules.map.positioning import set_down
from game.rules.perception import senses
from game.state.characters.actor import Actor
from game.state.combat.fight import Fight
from game.state.map.local_map import PARTY, LocalMap, Side
from game.state.steps import ContactStep, RoundsStep

OFF_MAP = (0, 0)
FOES = 1  # the index in `LocalMap.sides` of the first side of foes on new ground


def set_up_fight(
    ctx: GameContext,
    biome: str,
    light: str,
    weather: str,
    groups: Sequence[Sequence[Actor]],
    metres: int | None = None,
    close: bool = False,
    staging: str | None = None,
    range_dice: Formula | None = None,
) -> None:
    """Puts the party and each group, as a side of its own, on new ground at the rolled range.

    `staging` is the id of scenery to set out. If its drawing shows both sides, that is the range.
    """
    content, scale, world = ctx.content, ctx.rules.scale, ctx.world
    dice: tuple[int, ...] = ()
    if staging:
        metres = content.scenery[staging].drawn_range(scale.tile) or metres
    if metres is None:
        formula = scale.enclosed_range if close or content.biome[biome].enclosed else scale.open_range
        formula = range_dice or formula
        metres, dice = ctx.roll(formula)
        ctx.tell(RangeRolled(formula.text, dice, metres))
    tiles = max(1, metres / scale.tile)
    seed = derive_seed(world.setup.seed, "ground", ctx.stream("ground").below(2**32))
    laid = lay_out(content, biome, tiles, seed, staging)
    ground, here, there = laid.ground, laid.here, laid.there
    factions = [content.creature[g[0].origin].faction if g[0].kind == "creature" else None for g in groups]
    fight = Fight(list(range(FOES, FOES + len(groups))), dice, metres)
    world.map = LocalMap(ground, light, weather, [Side(alert=True), *map(Side, factions)], fight)
    for actor in world.actors.values():
        actor.tile = OFF_MAP
    exact = [t for t in (there, *neighbours(there)) if ctx.metres(here, t) == metres and ctx.grid.walkable(t)]
    there = next((tile for tile in exact if ctx.grid.clear(here, tile)), there)
    place_group(ctx, ctx.party, here, there)
    for number, group in enumerate(groups, FOES):
        for actor in group:
            actor.side = number
        # A third side stands off to one flank of the second.
        aside = shifted(there, (bearing(here, there) + 2) % 8, 16 * (number - FOES))
        posts = laid.posts if number == FOES else laid.rival_posts if number == FOES + 1 else []
        _take_posts(ctx, group, posts, here)
        place_group(ctx, group[len(posts) :], posts[-1] if posts else aside, here)
    wards.line_up(ctx, there)
    for actor in list(world.actors.values()):
        queue_triggers(ctx, actor, "fight_start")
    verbs.run_triggers(ctx)


def _take_posts(ctx: GameContext, group: Sequence[Actor], posts: list[Tile], facing: Tile) -> None:
    """Puts as many of a group as there are posts where the scenery shows them."""
    for actor, post in zip(group, posts, strict=False):
        if not ctx.has(actor, "absent"):
            set_down(ctx, actor, free_tile(ctx, post))
            actor.facing = bearing(post, facing)


def place_group(ctx: GameContext, group: Sequence[Actor], centre: Tile, facing: Tile) -> None:
    """Places the first actor at `centre`, and the rest beside and behind it, never nearer to `facing`.

    Those whose profile hangs back come last, and that much farther off.
    """

    def tiles_back(actor: Actor) -> int:
        return ctx.content.profile[actor.profile].hangs_back // ctx.rules.scale.tile

    heading = bearing(centre, facing)
    for actor in group:
        actor.tile = OFF_MAP
    present = sorted((actor for actor in group if not ctx.has(actor, "absent")), key=tiles_back)
    for index, actor in enumerate(present):
        rank, file = divmod(index, 5)
        spot = shifted(centre, (heading + 2) % 8, (0, 2, -2, 4, -4)[file])
        if index:
            behind = 2 * rank + (file + 1) // 2 + tiles_back(actor)
            spot = along(spot, facing, span(spot, facing) - span(centre, facing) - behind)
        set_down(ctx, actor, free_tile(ctx, spot, seen_from=facing))
        actor.facing = heading


def reveal(ctx: GameContext, viewer: int, side: int) -> None:
    """Tells the side `viewer` where each member of `side` is, by whichever sense can find it."""
    for actor in sides.members(ctx, side):
        if ctx.has(actor, "underground"):
            senses.record_sighting(ctx, viewer, actor, "tremor")
        elif ctx.has(actor, "invisible"):
            senses.record_sighting(ctx, viewer, actor, "hearing")
        else:
            senses.record_sighting(ctx, viewer, actor, "sight", notice=True)


def use_contact_actions(ctx: GameContext, side: int) -> None:
    """Has each member of a side use its `at_contact` actions, because it sees the fight coming."""
    for actor in sides.members(ctx, side):
        for deed in [deed for deed in actions.available_actions(ctx, actor) if deed.action.at_contact]:
            with suppress(Refusal):
                actions.perform(*actions.plan(ctx, actor, Use(deed.key)))


def open_arena(ctx: GameContext, arena: Arena) -> None:
    """Sets up an arena fight. Every side starts alert and knows where the others are."""
    content, world = ctx.content, ctx.world
    party = [create.make(ctx, name) for name in arena.party]
    world.party = [actor.id for actor in party]
    for actor in party:
        actor.commanded = not arena.automatic
    encounter = content.encounter[content.find(arena.encounter, "encounter")[1]] if arena.encounter else None
    if encounter:
        groups = [
            [
                create.spawn(ctx, group.creature)
                for group in side
                for _ in range(max(1, ctx.roll(group.count)[0]))
            ]
            for side in (encounter.groups, encounter.rivals)
            if side
        ]
    else:
        groups = [[create.make(ctx, name) for name in arena.foes]]
    biomes = encounter.biomes if encounter and encounter.biomes else content.road.biomes
    biome = content.find(arena.biome, "biome")[1] if arena.biome else ctx.stream("ground").pick(biomes)
    light = content.find(arena.light, "light")[1] if arena.light else content.brightest_light
    weather = content.find(arena.weather, "weather")[1] if arena.weather else content.usual_weather
    set_up_fight(
        ctx, biome, light, weather, groups, arena.metres, staging=encounter.staging if encounter else None
    )
    if encounter:
        ctx.fight.end_rule = encounter.end_rule
        if encounter.objective:
            objectives.set_out(ctx, encounter.objective, encounter.danger)
    everyone = (PARTY, *ctx.fight.foe_sides)
    for viewer in everyone:
        for side in everyone:
            if side != viewer:
                reveal(ctx, viewer, side)
    morale.check_meetings(ctx)
    for side in everyone:
        use_contact_actions(ctx, side)
    ctx.push(*([ContactStep("both")] if arena.contact and not arena.automatic else []), RoundsStep())
