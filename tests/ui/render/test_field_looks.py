"""The map's pictures of changed ground, open country, substances and things that go off."""

from itertools import combinations
from types import SimpleNamespace
from typing import get_args

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.protocol import events as ev
from game.session.game import Game
from game.ui.audio.bank import Bank
from game.ui.audio.event_cues import EventCues
from game.ui.render.effects.playback import Playback
from game.ui.render.effects.scars import Scar
from game.ui.render.effects.timing import schedule
from game.ui.render.ground.looks import load_looks
from game.ui.render.ground.painter import GroundPainter
from game.ui.render.maps import areas
from game.ui.render.substances import pools
from game.ui.render.substances.coverage import held_back
from game.ui.render.substances.painter import SubstancePainter
from game.ui.settings import Settings
from game.view.objective_records import Purpose
from game.view.records import IntentKind, LayerView
from tests.ui.render.test_motion import Watcher, attack, blank_pen, pixels

DRUM = ev.TileChanged((9, 2), "fuel_drum", "debris", "Fuel drum", "broken", 4, ("fuel",))


def ground(palette=("sand", "wall"), **tiles):
    terrain = np.zeros((64, 48), np.uint8)
    terrain[4:9, 5] = 1
    for name, tile in tiles.items():
        terrain[tile] = palette.index(name)
    heights = np.random.default_rng(1).integers(0, 9, terrain.shape).astype(np.int16)
    return SimpleNamespace(biome="dunes", seed=1, palette=list(palette), terrain=terrain, elevation=heights)


def layer(art, left=2, side=7):
    xs, ys = np.mgrid[left : left + side, 2 : 2 + side].reshape(2, -1).astype(np.int32)
    return LayerView(art, f"substance.{art}", art, xs, ys, np.full(len(xs), 5, np.uint16))


def test_a_broken_wall_repaints_one_chunk_and_looks_as_if_painted_afresh():
    painter, view = GroundPainter(ground()), pygame.Rect(0, 0, 64 * 16, 48 * 16)
    while painter.prepare(view, 16):
        pass
    before, broken = pixels(painter.picture(16)), ground(("sand", "wall", "rubble"), rubble=(6, 5))
    assert not painter.follow(broken, later=[(6, 5)])
    assert painter.follow(broken)
    assert painter.outdated(view, 16) == [(16, 0, 0)]
    assert painter.prepare(view, 16) and not painter.outdated(view, 16)
    assert [box.collidepoint(6, 5) for box in painter.take_repainted()] == [True]
    after = pixels(painter.picture(16))
    assert (after != before).any() and (after == pixels(GroundPainter(broken).picture(16))).all()


def test_country_runs_on_past_the_edge_as_bright_as_the_field_and_is_no_mirror():
    picture = pygame.Surface((128 * 4, 48 * 4))
    GroundPainter(ground(), endless=True).draw(picture, picture.get_rect(), (-64, 0), 4)
    country, field = np.split(pixels(picture), 2)
    assert country.mean() == pytest.approx(field.mean(), rel=0.05)
    assert country.std(axis=(0, 1)).min() > field.std(axis=(0, 1)).min() / 2
    far, mirrored = (
        part[:128].reshape(32, 4, 48, 4, 3).mean(axis=(1, 3, 4)) for part in (country, field[::-1])
    )
    assert abs(np.corrcoef(far.ravel(), mirrored.ravel())[0, 1]) < 0.2


def drawn(art, tile_px, time=0):
    pen, painter = blank_pen((5, 5), tile_px), SubstancePainter([layer(art)], load_looks())
    pen.surface.fill((150, 120, 90))
    tiles, patch = pygame.Rect(0, 0, 13, 13), pygame.Surface((12 * tile_px,) * 2)
    patch.fill((150, 120, 90))
    for puddle in pools.puddles(painter.pools, tiles):
        pools.paint(patch, tiles, puddle)
    pen.surface.blit(patch, pen.camera.point((0, 0)))
    light = pygame.Surface((20, 20))
    light.fill("white")
    painter.draw(pen, light, SimpleNamespace(wind=(1, 0), tokens=()), time)
    return pixels(pygame.transform.grayscale(pen.surface))[..., 0]


@pytest.mark.parametrize("tile_px", [4, 24])
def test_every_substance_looks_unlike_the_others_in_greyscale(content, tile_px):
    arts = {content.status[each.status].art for each in content.substance.values()}
    pictures = {art: drawn(art, tile_px) for art in arts}
    assert len(arts) >= 8
    for one, other in combinations(arts, 2):
        assert (abs(pictures[one] - pictures[other]) > 12).sum() > 49 * tile_px**2 / 10, (one, other)


def test_all_but_oil_stir_and_only_with_time(content):
    for art in {content.status[each.status].art for each in content.substance.values()} - {"oil"}:
        assert (drawn(art, 24) == drawn(art, 24)).all() and (drawn(art, 24) != drawn(art, 24, 0.7)).any(), art


def test_a_drum_stands_and_its_fire_waits_until_the_shot_has_landed(content):
    events = [attack(), DRUM]
    playback, (shot, burst) = Playback(events, content, Settings()), schedule(events, Settings())
    assert shot.impact < burst.impact
    playback.time = shot.impact
    assert playback.unchanged_tiles() == [DRUM.tile] and playback.pending_spills() is None
    assert not any(scar.kind == "scorch" for scar in playback.take_new_scars())
    playback.time = burst.impact + 0.1
    assert playback.unchanged_tiles() == [] and playback.pending_spills() == [] and playback.undecided
    assert [scar.tile for scar in playback.take_new_scars()] == [DRUM.tile]
    assert Playback(events, content, Settings(animation="off")).unchanged_tiles() == []


def test_only_what_is_new_is_held_back():
    old, new = layer("fire", side=2), layer("fire", side=4)
    [shown] = held_back([new], [old], [pygame.Rect(0, 0, 5, 20)])
    assert set(shown.tiles) == {*old.tiles, *(tile for tile in new.tiles if tile[0] == 5)}


def test_every_object_that_goes_off_is_seen_and_heard(content):
    bank = Bank(())
    for name, kind in content.terrain.items():
        if kind.broken and kind.broken.radius:
            event = ev.TileChanged((5, 5), name, "debris", name, "broken", kind.broken.radius)
            playback, pen = Playback([event], content, Settings()), blank_pen((5, 5), 8)
            pen.surface.fill("black")
            playback.time = 0.35
            playback.draw(pen, {})
            assert (pixels(pen.surface).any(axis=2)).sum() > 150, name
            cues = EventCues(content, None).hear([(0, 0.1, event)] * 50)
            assert [cue.occasion for cue in cues] == ["break", "outburst"]
            assert bank.choose(cues[0].occasion, cues[0].traits), name


def test_an_outline_goes_round_the_outside_only():
    area = areas.of_tiles(((3, 3), (4, 3)))
    assert sorted(map(tuple, area.east.tolist())) == [(3, 3), (3, 4), (4, 3), (4, 4)]
    assert sorted(map(tuple, area.south.tolist())) == [(3, 3), (5, 3)]


def test_every_intent_and_purpose_has_a_sign_of_its_own():
    names = [*get_args(IntentKind), *get_args(Purpose)]
    assert len({load_looks().glyph[name] for name in names}) == len(names)


def test_pinning_fire_is_seen_as_a_burst_that_is_not_called_a_miss(content):
    shot = attack()
    pin = ev.Checked(shot.who, "Pinning fire", "rule.pinning", shot.roll, True, shot.target, action=0)
    playback, pen = Playback([pin], content, Settings()), blank_pen((5, 2), 16)
    pen.surface.fill("black")
    playback.time = 0.1
    playback.draw(pen, {})
    assert pixels(pen.surface)[90:130, 70:110].any()
    assert not playback.captions and len(playback.dice) == 1


def test_another_game_on_the_same_ground_has_none_of_the_last_ones_scars(content):
    ui = Watcher(content)
    ui.screen._backdrop.scars.add(Scar("scorch", ui.me.tile, 2))
    ui.app.start(Game.new("1", arena=ui.app.game._ctx.world.setup.arena, content=content))
    ui.window.step()
    assert ui.screen.controls.scene.here == ui.me.tile and not ui.screen._backdrop.scars.marks


def test_the_camera_takes_in_a_blast_that_the_party_sets_off_out_of_view(content):
    ui = Watcher(content)
    camera, (x, y) = ui.controls.camera, ui.me.tile
    drum = replace(DRUM, tile=(x, y - 20))
    assert not camera.area.collidepoint(camera.point(drum.tile))
    ui.app.told = [attack(ev.Who(ui.me.id, "Hero", True, (x, y)), ev.Who(None, "Drum", tile=drum.tile)), drum]
    ui.frames(0.2)
    assert camera.area.collidepoint(camera.point(drum.tile))
