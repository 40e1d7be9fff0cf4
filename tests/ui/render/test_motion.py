"""Light and motion on the tactical map."""

from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.protocol import events as ev
from game.protocol.rolls import Result
from game.protocol.setup import Arena
from game.ui import kit
from game.ui.main import make_app
from game.ui.render.effects.ground_cache import GroundCache
from game.ui.render.effects.lighting import Lighting, sky_colour
from game.ui.render.effects.playback import Playback
from game.ui.render.effects.scars import Scars
from game.ui.render.effects.timing import schedule
from game.ui.render.ground.looks import load_looks
from game.ui.render.ground.painter import GroundPainter
from game.ui.render.maps.camera import Camera
from game.ui.render.maps.pen import Pen
from game.ui.render.sprites.library import Sprites
from game.ui.screens.fight.map.figures import Figures
from game.ui.settings import Settings
from game.ui.window import Window
from tests.ui.driver import Driver

HERO, FOE = ev.Who(1, "Hero", True, (2, 2)), ev.Who(2, "Foe", False, (9, 2))
WALK = ev.Moved(HERO, ((0, 2), (1, 2), (2, 2)), 4, "walk")


def attack(who=HERO, target=FOE, reach="ranged", tags=(), damage=4, **roll):
    result, outcome = Result(12, (), 3, **roll), "wound" if damage else "miss"
    return ev.Attacked(
        who, target, "", "", reach, tags, result, (2,), 0, "", None, 3, 1, (), (), damage, outcome
    )


def throw(item, who=HERO, tile=FOE.tile):
    return ev.Thrown(who, item, f"item.{item}", Result(9, (), 1), tile, tile, 3)


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


class Watcher(Driver):
    """At the opening of an arena, with the ground painted."""

    def __init__(self, content, **setting):
        self.app = make_app(Window(size=(1024, 640)), content=content)
        self.app.seed, self.settings = "1", self.app.window.settings
        self.settings.tips = False
        sides = ("magda_stern",), ("skavenger_raider",)
        self.app.new_arena(Arena(*sides, biome="salt_flats", metres=10, contact=True, **setting))
        super().__init__(self.app.window)
        self.controls = self.screen.controls
        self.me = self.controls.scene.me
        while self.window.frame.animating or self.controls.motion.playback.playing:
            self.window.step(0.5)

    def map(self):
        return pixels(self.window.surface.subsurface(self.controls.camera.area))

    def frames(self, seconds):
        return sum(self.window.step() for _ in range(round(seconds * 60)))


def test_attacks_take_turns_after_the_walk_and_a_crowd_is_hurried():
    walk, first, fall, second = schedule([WALK, attack(), ev.Fell(FOE, "dead"), attack()], Settings())
    assert 0 < walk.impact == first.start < first.impact == fall.start < second.start
    assert schedule([attack()] * 50, Settings())[-1].impact == pytest.approx(2)
    assert schedule([WALK], Settings(animation="fast"))[0].impact < walk.impact / 2
    assert schedule([WALK, attack()], Settings(animation="off"))[1].impact == 0


def test_a_victim_stands_with_its_life_until_the_shot_lands(content):
    playback = Playback([WALK, attack(), ev.Fell(FOE, "dead")], content, Settings())
    assert playback.poses()[1].place == (0, 2)
    assert (playback.poses()[2].pending_damage, playback.poses()[2].toppled, playback.take_new_scars()) == (
        4,
        0,
        [],
    )
    playback.time = playback.captions[0].start + 0.05
    hero, foe = playback.poses()[1], playback.poses()[2]
    assert hero.place is None and foe.flash and foe.toppled > 0 and not foe.pending_damage
    assert [scar.tile for scar in playback.take_new_scars()] == [FOE.tile] and not playback.take_new_scars()


def test_dice_are_shown_for_the_rolls_that_matter(content):
    other, roll, shared = replace(FOE, id=3), Result(5, (), -1), attack()
    events = [
        shared,
        replace(shared, target=other),
        attack(FOE, other),
        attack(ev.UNSEEN, HERO),
        ev.Checked(HERO, "Perception", "", roll, False, perception="first_sight"),
        ev.Checked(HERO, "Death roll", "", roll, False),
    ]
    dice = Playback(events, content, Settings()).dice
    assert [(die.who, die.label) for die in dice] == [(HERO, ""), (HERO, ""), (HERO, "Death roll")]


def test_a_weapon_looks_like_what_it_does(content):
    playback = Playback([], content, Settings())
    tags = [(), ("energy",), ("energy", "laser"), ("fire",), ("psionic", "mind")]
    assert [playback.shot(attack(tags=each)).form for each in tags] == [
        "tracer",
        "bolt",
        "beam",
        "jet",
        "waves",
    ]
    assert playback.shot(attack(reach="close", tags=("energy",))).form == "slash"
    bombs = ("hea_grenade", "plasma_grenade", "flash_grenade", "cryo_grenade", "firebomb", "smoke_grenade")
    assert len({tuple(playback.blast(throw(bomb)).colours) for bomb in bombs}) == len(bombs)


@pytest.mark.parametrize("calm", [False, True])
def test_reduced_motion_neither_flashes_nor_shakes(content, calm):
    playback = Playback([attack(FOE, HERO)], content, Settings(reduced_motion=calm))
    playback.time = playback.captions[0].start + 0.01
    assert {playback.poses()[1].flash, bool(playback.jolt()), any(playback.flashes())} == {not calm}


def test_every_effect_is_drawn_differently_and_ends(content):
    ui = Watcher(content)
    x, y = ui.me.tile
    me, foe = replace(HERO, id=ui.me.id, tile=(x, y)), replace(FOE, id=99, tile=(x + 3, y))
    events = [attack(me, foe, tags=(tag,)) for tag in ("", "energy", "laser", "fire", "mind")]
    events += [attack(me, foe, reach) for reach in ("close", "thrown")] + [
        attack(me, me),
        attack(ev.UNSEEN, me),
    ]
    events += [attack(me, foe, damage=0, fumble=True), attack(me, foe, extra_die=7)]
    events += [throw("hea_grenade", me, foe.tile), ev.Used(me, "Heal", "power.heal")]
    films = set()
    for event in events:
        ui.app.told = [event]
        films.add(
            tuple(
                ui.window.step(gap) and hash(ui.window.surface.get_buffer().raw) for gap in (0.1, 0.15, 0.25)
            )
        )
        ui.window.step(3)
        assert not ui.window.step()
    assert len(films) == len(events)


def test_with_animation_off_only_the_scorch_is_shown_and_it_stays(content):
    ui = Watcher(content)
    ui.settings.animation, before = "off", ui.map()
    ui.app.told = [throw("hea_grenade", tile=ui.me.tile)]
    assert not ui.frames(0.2)
    ui.app.told = []
    ui.window.redraw()
    ui.window.step()
    assert (ui.map() - before).sum() < -100_000


def test_weather_drifts_at_a_low_rate_and_only_if_allowed(content):
    ui = Watcher(content, weather="mist")
    before = ui.map()
    assert 6 <= ui.frames(1) <= 10 and (ui.map() != before).any()
    ui.settings.ambient_motion = False
    assert not ui.frames(1)
    ui.settings.ambient_motion = ui.settings.reduced_motion = True
    assert not ui.frames(1)


def blank_pen(tile, tile_px):
    canvas, camera = kit.Canvas(pygame.Surface((200, 200)), 1), Camera((999, 999))
    canvas.surface.fill("white")
    camera.area, camera.tile_px, camera.centre = canvas.rect, tile_px, pygame.Vector2(tile)
    return Pen(canvas, camera, 2)


def test_friend_and_foe_differ_in_shape_in_greyscale_near_and_far(content):
    ui = Watcher(content)
    scene = ui.controls.scene

    def outline(side, tile_px):
        pen = blank_pen(ui.me.tile, tile_px)
        alone = SimpleNamespace(field=replace(scene.field, tokens=(replace(ui.me, side=side),), blips=()))
        Figures(pen, ui.app.sprites, alone, Lighting(scene, content, load_looks())).draw({})
        return pixels(pygame.transform.grayscale(pen.surface))[..., 0] < 250

    assert all((outline(0, zoom) != outline(1, zoom)).sum() > 80 for zoom in (6, 32))


@pytest.mark.parametrize("brightness", [1, 0.3])
def test_seen_remembered_and_unknown_ground_differ_and_a_lamp_lights_it(content, brightness):
    ground = SimpleNamespace(biome="bunker", seed=1, palette=["sand"], size=(30, 10))
    ground.terrain, ground.elevation = np.zeros((30, 10), np.uint8), np.zeros((30, 10), np.int16)
    x = np.indices((30, 10))[0]
    field = SimpleNamespace(
        ground=ground, brightness=brightness, tile_metres=2, lamps=[((0, 5), 4)], clouds=()
    )
    scene = SimpleNamespace(
        field=field, friends=[], here=(0, 0), sight=x < 10, level=SimpleNamespace(seen=x < 20)
    )
    camera, surface, painter = Camera((30, 10)), pygame.Surface((240, 80)), GroundPainter(ground)
    camera.area, camera.tile_px = surface.get_rect(), 8
    painter.picture(8)
    assert GroundCache(painter).draw(surface, camera, Lighting(scene, content, load_looks()), [])
    grey = pixels(pygame.transform.grayscale(surface))[..., 0]
    lamp, seen, remembered, unknown = (grey[left : left + 16, 32:56].mean() for left in (0, 50, 110, 200))
    assert seen > 1.25 * remembered > 25 and unknown == 0
    assert (lamp > 1.3 * seen) == (brightness < 1)


def test_each_time_of_day_has_its_own_light():
    dawn, noon, dusk, night = (
        sky_colour(load_looks(), *each) for each in ((0.6, 5), (1, 12), (0.6, 18), (0.3, 0))
    )
    assert min(noon[:3]) > 245 and night.b > 1.4 * night.r and dusk.r > dusk.b and dawn != dusk


def test_the_dead_stay_when_the_view_has_lost_them():
    scars, sprites = Scars(), Sprites()
    body = SimpleNamespace(id=2, state="dead", art="wastehound", armor_art=None, tile=(3, 3))
    for tokens, kept in (([body], 0), ([], 1)):
        scars.witness(SimpleNamespace(tokens=tokens))
        assert len(scars.laid(16, sprites)) == kept


@pytest.mark.parametrize("pace", [1, 0])
def test_the_camera_glides_to_where_it_would_have_cut(pace):
    camera, area = Camera((200, 200)), pygame.Rect(0, 0, 900, 600)
    camera.place(area, 1)
    camera.follow((100, 100), [], area)
    camera.pace, before = pace, camera.origin
    camera.follow((110, 100), [], area)
    assert (camera.origin == before) == bool(pace)
    assert sum(camera.glide(1 / 60) for _ in range(120)) < 45
    assert camera.point((110, 100)).distance_to(area.center) < 2
