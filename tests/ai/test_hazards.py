"""Ways go round fire, and foes turn the field against the party."""

import pytest

from game.protocol import commands as do
from game.protocol.events import Moved, TileChanged
from game.rules.map import changes
from game.rules.substances.spilling import spill
from game.view.combat import intents
from game.view.combat.odds import previews
from tests.ai.fields import field
from tests.ai.test_squads import RIFLEMAN, SWORDSMAN, TOUGH
from tests.scene import every, only

FIRE = [(10, y) for y in range(3, 8)]


def alight(s, tiles=FIRE):
    for tile in tiles:
        spill(s.ctx, "fire", tile, 0, 20)
    return s


def crossed(events):
    return {tile for move in every(events, Moved) for tile in move.path}


@pytest.mark.parametrize(("foe", "through"), [(SWORDSMAN, False), ("swarm_warrior", True)])
def test_only_the_heedless_run_through_a_fire(content, foe, through):
    s = alight(field(content, a=(TOUGH, 5, 5), B=(foe, 15, 5)))
    assert crossed(s.ai(s.B) + s.ai(s.B)).isdisjoint(FIRE) != through
    assert s.ctx.metres(s.a.tile, s.B.tile) <= 3


def test_a_clicked_move_goes_round_a_fire_by_the_way_that_was_shown(content):
    s = alight(field(content, a=(TOUGH, 6, 5), B=(TOUGH, 40, 5)))
    s.begin(s.a)
    shown = previews.preview(s.ctx, do.Move((14, 5)))
    move = only(s.do(s.a, do.Move((14, 5))), Moved)
    assert set(move.path).isdisjoint(FIRE) and s.a.tile == (14, 5)
    assert shown.metres == move.metres and shown.path[-len(move.path) + 1 :] == move.path[1:]


def test_the_player_can_still_run_through_a_fire_that_bars_the_way(content):
    s = alight(field(content, a=(TOUGH, 8, 5), B=(TOUGH, 40, 5)), [(10, y) for y in range(13)])
    s.do(s.a, do.Move((13, 5)))
    assert s.a.tile == (13, 5)


def test_a_foe_shoots_the_drum_that_you_hide_behind(content):
    s = field(content, a=({**RIFLEMAN, "lf": 12}, 8, 5), B=(RIFLEMAN, 22, 5))
    changes.change_tile(s.ctx, (9, 5), "fuel_drum")
    intent = intents.intent_of(s.ctx, s.B)
    assert (intent.label, intent.tile) == ("Set off the fuel drum", (9, 5)) and intent.radius
    assert every(s.ai(s.B, dice=[19, ...]), TileChanged, tile=(9, 5))


def test_a_foe_spares_a_drum_that_its_friends_stand_by(content):
    s = field(content, a=(TOUGH, 8, 5), B=(RIFLEMAN, 22, 5), C=(TOUGH, 10, 4), D=(TOUGH, 10, 6))
    changes.change_tile(s.ctx, (9, 5), "fuel_drum")
    assert intents.intent_of(s.ctx, s.B).tile != (9, 5)


def test_a_foe_shoves_you_into_the_acid(content):
    s = field(content, a=({**TOUGH, "kit": ["heavy_ceramic"]}, 5, 5), B=(SWORDSMAN, 9, 5))
    spill(s.ctx, "acid", (5, 7), 0, 20)
    s.ai(s.B, dice=[18, 2, ...])
    assert s.a.tile == (5, 7)
