"""Two worlds that differ only in what the party has not seen look the same to the player."""

import random

import numpy as np
import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from game.base.distances import cached_distance_map
from game.base.geometry import DIRECTIONS, span
from game.mapgen.terrain.ground import generate
from game.protocol import commands as do
from game.protocol.events import Noted, Stopped
from game.rules.campaign import levels
from game.rules.characters import create
from game.rules.map.line_of_sight import TerrainGrid
from game.rules.perception import senses
from game.rules.perception.viewshed import near_viewshed, viewshed
from game.state.map.ground import Ground
from game.state.map.local_map import PARTY, Sighting
from game.state.words import Verbatim
from game.view.look import Look
from tests.flow.campaign.test_campaign import give
from tests.premises import copy_of, inside, see_first
from tests.scene import Scene, every, person, who


def plain(answer):
    return to_builtins(answer, enc_hook=np.ndarray.tolist)


def answers(ctx, tiles):
    """Everything that a screen or a bot can ask, about these tiles and about each foe that it knows of."""
    look = Look(ctx)
    view = look.view()
    foes = [each.id for each in (*view.field.tokens, *view.field.blips) if each.id not in ctx.world.party]
    offers = [offer for foe in (None, *foes) for offer in look.offers(foe)]
    aimed = [offer.command for offer in offers if offer.aim == "tile" and isinstance(offer.command, do.Use)]
    commands = [offer.command for offer in offers] + [do.Move(tile) for tile in tiles]
    commands += [replace(command, tile=tile) for command in dict.fromkeys(aimed) for tile in tiles[:8]]
    found = {
        "view": view,
        "campaign": look.campaign(),
        "offers": offers,
        "legal": look.legal(),
        "reach": look.reach(),
        "watched": look.watched(),
        "shelters": [sorted(look.shelters(foe).items()) for foe in foes],
        "spots": [look.spot(tile, foe) for tile in tiles for foe in (None, *foes)],
        "threats": [look.threat(foe, tile) for tile in tiles for foe in foes],
        "previews": [look.preview(command) for command in commands],
        "perils": [look.peril(command) for command in commands],
    }
    return {name: plain(answer) for name, answer in found.items()}


def differences(one, other, tiles):
    ours, theirs = answers(one, tiles), answers(other, tiles)
    return [name for name in ours if ours[name] != theirs[name]]


def with_the_unexplored_changed(ctx, picks):
    """A copy with other terrain, and no fixtures, wherever the party has neither explored nor a line."""
    twin = copy_of(ctx)
    level = levels.current(twin)
    lined = np.pad(viewshed(twin.grid, twin.hero.tile) & (twin.grid.cost > 0), 1)
    width, height = level.ground.size
    glimpsed = np.any([lined[1 + x : 1 + x + width, 1 + y : 1 + y + height] for x, y in DIRECTIONS], axis=0)
    hidden = (level.seen == 0) & ~glimpsed
    palette = [*level.ground.palette, "embers", "boulder"]
    terrain = level.ground.terrain.copy()
    terrain[hidden] = picks.choices(range(len(palette)), k=int(hidden.sum()))
    level.ground = twin.map.ground = replace(level.ground, palette=palette, terrain=terrain)
    level.fixtures = [fixture for fixture in level.fixtures if not hidden[fixture.tile]]
    return twin, [tuple(tile) for tile in np.argwhere(hidden).tolist()]


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("site", ["bunker", "mine", "wrecked_krawler"])
def test_unexplored_ground_changes_no_answer(content, site, fighting):
    ctx, picks = inside(content, site), random.Random(site)
    for _ in range(6):
        here = levels.current(ctx)
        things = {fixture.tile for fixture in here.fixtures}
        give(ctx, do.Move(next(tile for tile in levels.frontier(ctx, here) if tile not in things)))
    if fighting:
        see_first(ctx, "king_rat")
        give(ctx, do.Choose("open_fire"))
    twin, hidden = with_the_unexplored_changed(ctx, picks)
    explored = [tuple(tile) for tile in np.argwhere(levels.current(ctx).seen).tolist()]
    hidden.sort(key=lambda tile: span(tile, ctx.hero.tile))
    tiles = picks.sample(hidden[:80], 10) + picks.sample(hidden, 3) + picks.sample(explored, 10)
    assert differences(ctx, twin, tiles) == []


def test_the_reach_keeps_to_explored_ground(content):
    ctx = inside(content, "bunker")
    reach, seen = Look(ctx).reach(), levels.current(ctx).seen
    within = np.argwhere(reach.metres < 1000) + reach.corner
    assert len(within) > 1
    seen[:] = 0
    x, y = ctx.hero.tile
    seen[max(0, x - 1) : x + 2, max(0, y - 1) : y + 2] = 1
    reach = Look(ctx).reach()
    assert all(seen[tuple(tile)] for tile in np.argwhere(reach.metres < 1000) + reach.corner)


def test_a_walk_into_the_unexplored_arrives_or_says_why_not(content):
    start, picks = inside(content, "dead_factory"), random.Random(1)
    hidden = [tuple(tile) for tile in np.argwhere(levels.current(start).seen == 0).tolist()]
    arrivals = []
    for goal in picks.sample(hidden, 12):
        ctx = copy_of(start)
        stops = every(give(ctx, do.Move(goal)), Stopped)
        assert ctx.grid.walkable(ctx.hero.tile)
        assert (ctx.hero.tile == goal) != bool(stops)
        arrivals.append(not stops)
    assert set(arrivals) == {True, False}


PICTURE = """
    ......#.........
    ..a...#....C....
    ......#.........
    ......##########
    ................
    ..B.............
"""
GUNMAN = who("skavenger_raider", kit=["assault_rifle"])
POWERS = {"telepathy": 3}
HERO = person(
    kit=["assault_rifle", "hea_grenade"], pw=2, abilities={"psyker": 1}, powers=POWERS, skills={"stealth": 1}
)


def with_a_foe_behind_the_wall(content, foe, sighting, *, alone, aware):
    """C is out of sight, and the party has only this sighting of it, if any."""
    cast = {"a": {**HERO, "called": Verbatim("Hero"), "name": "Hero"}, "C": foe} | (
        {} if alone else {"B": GUNMAN}
    )
    s = Scene(content, PICTURE.replace("B", ".") if alone else PICTURE, aware=aware, **cast)
    s.map.sides[1].faction = "skavengers"
    s.begin(s.a)
    del s.map.sides[PARTY].sightings[s.C.id]
    if sighting:
        s.map.sides[PARTY].sightings[s.C.id] = sighting
    return s


@pytest.mark.parametrize("aware", [False, True])
@pytest.mark.parametrize(
    ("sighting", "alone"),
    [(None, False), *((Sighting((10, 1), 1, "hearing"), alone) for alone in (False, True))],
)
def test_a_foe_that_was_never_seen_could_be_anything_anywhere(content, sighting, alone, aware):
    tiles = [(x, y) for x in (0, 4, 8, 11, 14) for y in (0, 1, 4)]
    first = with_a_foe_behind_the_wall(content, GUNMAN, sighting, alone=alone, aware=aware)
    for creature in ("devil_scorpion", "king_rat", "levy_trooper"):
        other = with_a_foe_behind_the_wall(content, who(creature, lf=1), sighting, alone=alone, aware=aware)
        # Each creature's kit uses up ids, so the twin is put into the first world under the same one.
        twin = copy_of(first.ctx)
        twin.world.add_actor(replace(other.C, id=first.C.id, tile=(14, 0)))
        assert differences(first.ctx, twin, tiles) == [], creature


def test_a_foe_that_has_gone_out_of_sight_could_be_anywhere(content):
    s = with_a_foe_behind_the_wall(content, GUNMAN, Sighting((8, 4), 1, noticed=True), alone=True, aware=True)
    twin = copy_of(s.ctx)
    twin.world.actors[s.C.id].tile = (8, 0)
    assert differences(s.ctx, twin, [(x, y) for x in (0, 4, 8, 11) for y in (0, 1, 4)]) == []


def test_a_locked_door_does_not_show_through_a_closed_one(content):
    palette = ["sand", "wall", "door", "shut_door"]
    for gap in (1, 2):
        terrain = np.zeros((12, 5), np.uint8)
        terrain[5], terrain[5 + gap], terrain[5, 2], terrain[5 + gap, 2] = 1, 1, 2, 3
        ground = Ground("bunker", 0, palette, terrain, np.zeros((12, 5), np.int16))
        seen = near_viewshed(TerrainGrid(ground, content.terrain), (1, 2), 12)
        assert seen[:6].all()
        assert not seen[6:].any()


@pytest.mark.parametrize("biome", ["dunes", "badlands", "toxic_marsh", "ruins"])
def test_every_tile_is_shaded_by_the_line_rule(content, biome):
    relief = TerrainGrid(
        generate(biome, content.biome[biome], content.terrain, (160, 48), 3), content.terrain
    )
    for origin in ((0, 0), (150, 21)):
        expected = [relief.clear(origin, tile) for tile in np.ndindex(relief.ground.size)]
        assert viewshed(relief, origin).ravel().tolist() == expected


@pytest.mark.parametrize("light", ["day", "dark"])
@pytest.mark.parametrize("statuses", [(), ("blinded",)])
def test_a_tile_is_shaded_exactly_when_someone_on_it_could_not_be_seen(content, light, statuses):
    picture = "a....#.......*...... ..^^.........=...... b..........*.......B"
    s = Scene(
        content, picture, light=light, a=person(statuses=statuses), b=person(statuses=["asleep"]), B=person()
    )
    sight = Look(s.ctx).sight()
    for tile in np.ndindex(sight.shape):
        s.B.tile = tile
        assert sight[tile] == senses.can_see(s.ctx, s.a, s.B), tile


def test_a_refusal_reads_as_well_for_a_plural_as_for_a_singular(content):
    s = Scene(content, "a+..B", a=person(), B=person())
    assert s.refused(s.a, do.Move((1, 0))).startswith("The way is blocked: crates.")


def test_the_ground_up_to_a_far_foe_is_charted_so_that_it_can_be_charged(content):
    ctx = inside(content, "ruined_town")
    level, here = levels.current(ctx), ctx.hero.tile
    far = np.argwhere(viewshed(ctx.grid, here) & (ctx.grid.cost > 0) & (level.seen == 0)).tolist()
    foe = create.spawn(ctx, "king_rat")
    foe.side, foe.tile = 1, max(map(tuple, far), key=lambda tile: span(here, tile))
    senses.record_sighting(ctx, PARTY, foe, "sight", notice=True)
    give(ctx, do.EndPhase())
    assert level.seen[foe.tile]


@pytest.mark.parametrize(
    ("foe", "tile", "told"),
    [
        ("sentry_gun", (11, 1), "There is no mind there to read."),
        (GUNMAN, (60, 1), "finds nobody within reach"),
    ],
)
def test_reading_an_unseen_mind_is_found_to_be_in_vain_only_by_trying(content, foe, tile, told):
    row = "." * 64
    s = Scene(content, f"{row} a#C{row[3:]} {row}", a=HERO, C=foe)
    s.begin(s.a)
    s.map.sides[PARTY].sightings[s.C.id] = Sighting(s.C.tile, 1, "hearing")
    s.C.tile = tile
    assert told in every(s.use(s.a, "Read mind", s.C, dice=[]), Noted)[0].text


def test_with_foes_about_a_move_into_the_unexplored_feels_its_way_there(content):
    ctx = inside(content, "bunker")
    see_first(ctx, "king_rat", asleep=True)
    ctx.fight.objective = None  # or the walk might win it
    ctx.fight.start_round += 100  # or it might give the sleeper the slip
    give(ctx, do.Choose("open_fire"))
    level = levels.current(ctx)
    level.fixtures = []
    steps = cached_distance_map(ctx.grid.cost, ctx.hero.tile, 1, 1)
    goal = tuple(np.argwhere((steps == 24) & (level.seen == 0))[0].tolist())
    # The walk stops once on the way, as the sleeper goes out of sight.
    give(ctx, do.Move(goal))
    give(ctx, do.Move(goal))
    assert ctx.hero.tile == goal
