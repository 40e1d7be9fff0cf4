"""The tactical screen, worked with real input events."""

import random

import numpy as np
import pygame
import pytest

from game.protocol import commands as do
from game.protocol import events as ev
from game.protocol.prompts import Acting, Choice, Over
from game.protocol.setup import Arena
from game.rules.effects import statuses
from game.rules.items import gear
from game.ui import kit
from game.ui.main import make_app
from game.ui.screens.fight.panels.odds import damage_bins
from game.ui.screens.fight.screen import FightScreen
from game.ui.widgets.log.sums import percent
from game.ui.window import Window
from tests.ui.driver import Driver, rig, soak

RAIDERS = ("skavenger_raider",) * 3


class Player(Driver):
    """In an arena, on the first seed that gives the hero a phase before anyone has attacked."""

    def __init__(self, content, hero="magda_stern", foes=RAIDERS, metres=40, size=(1280, 760), **setting):
        self.app = make_app(Window(size=size), content=content)
        for seed in range(40):
            self.app.seed = str(seed)
            self.app.new_arena(
                Arena((hero,), foes, metres=metres, **{"biome": "salt_flats", "contact": False, **setting})
            )
            if isinstance(self.game.prompt, Acting) and not self.events(ev.Attacked) and self.foes:
                break
        self.sent, submit = [], self.app.submit
        self.app.submit = lambda command: (submit(command), self.sent.append(command))[0]
        super().__init__(self.app.window)

    @property
    def game(self):
        return self.app.game

    @property
    def controls(self):
        return self.window.screens[0].controls

    @property
    def foes(self):
        return [token for token in self.game.view().field.tokens if token.side]

    @property
    def here(self):
        return self.controls.scene.here

    def events(self, kind):
        return [event for event in self.game.log if isinstance(event, kind)]

    def pixel(self, tile):
        return tuple(map(round, self.controls.camera.point(tile)))

    def offer(self, role):
        return next(offer for offer in self.game.look.offers(self.controls.target) if offer.role == role)

    def reachable(self):
        steps = (self.game.preview(do.Step(direction)) for direction in range(8))
        return next(step.path[-1] for step in steps if step.path)


@pytest.fixture
def player(content, home):
    return Player(content)


def test_the_card_shows_the_odds_of_the_attack_that_the_key_makes(player):
    fire = player.offer("fire")
    preview = player.game.preview(fire.command)
    player.hover("Fire burst")
    assert percent(preview.forecasts[0].down) in player.texts()
    assert all(player.shows(term.label) for term in preview.terms)
    player.press("f")
    assert player.sent == [fire.command]
    assert player.events(ev.Attacked)[0].roll.terms == preview.terms


def test_the_histogram_accounts_for_all_damage(player):
    forecast = player.game.preview(player.offer("fire").command).forecasts[0]
    assert sum(p for _, p in damage_bins(forecast)) == pytest.approx(1 - forecast.damage[0])


def test_the_keyboard_previews_an_action_and_then_takes_it(player):
    single = player.offer("single")
    player.press("]", "]")
    assert player.game.preview(single.command).title in player.texts()
    player.press("enter")
    assert player.sent == [single.command]


def test_hovering_an_action_previews_it(player):
    player.hover("Parley")
    assert player.shows("to succeed") and not player.shows("to drop it")


@pytest.mark.parametrize("hero", ["psycher", *soak("magda_stern", "karina")])
def test_every_offer_is_on_the_bar_or_in_a_menu_at_the_smallest_size(content, home, hero):
    player = Player(content, hero, size=(1024, 640))
    seen = " ".join(player.texts())

    def menus():
        return [
            text for text in player.texts() if text.endswith("…") and text[:-1].removesuffix(" to").isalpha()
        ]

    on_the_bar = menus()
    assert len({player.find(text)[1] for text in ("End phase", "More…")}) == 1
    player.click("More…")
    tucked = [menu for menu in menus() if menu not in on_the_bar]
    player.press("escape")
    for path in [*([menu] for menu in on_the_bar), *(["More…", menu] for menu in tucked)]:
        for menu in path:
            player.click(menu)
        seen += " ".join(player.texts())
        player.press("escape")
    assert [o.label for o in player.game.look.offers(player.controls.target) if o.label not in seen] == []
    assert all(player.window.surface.get_rect().contains(box) for _, box in player.window.frame.texts if box)


def test_step_keys(player):
    for key, direction in (("up", 0), ("u", 1), ("kp6", 2), ("n", 3), ("b", 5), ("end", 5), ("y", 7)):
        player.press(key)
        assert player.sent[-1:] == [do.Step(direction)], key
        player.press("backspace")


def test_a_click_moves_and_the_move_can_be_taken_back(player):
    start, goal = player.here, player.reachable()
    player.hover(player.pixel(goal))
    assert player.shows("Walk") and player.shows("worst attack")
    player.click_at(player.pixel(goal))
    assert player.here == goal
    player.click("Take back")
    assert player.here == start


def test_one_click_targets_and_a_second_attacks(player):
    foe = player.foes[1]
    player.click_at(player.controls.boxes[foe.id].center)
    assert player.controls.target == foe.id and player.sent == []
    player.click_at(player.controls.boxes[foe.id].center)
    assert player.sent[0].targets == (foe.id,)


def test_tab_cycles_and_one_key_still_fires_at_the_nearest(player):
    nearest, second, _ = player.foes
    player.press("tab")
    assert player.controls.target == second.id
    player.press("shift+f")
    assert player.sent[0].targets == (nearest.id,)


def test_the_target_gives_way_to_a_foe_that_stops_you_shooting_at_it(player):
    near, far, _ = player.foes
    player.press("tab")
    assert player.controls.target == far.id
    rig(player.app, player, lambda ctx: setattr(ctx.world.actors[near.id], "tile", player.reachable()))
    assert player.controls.target == near.id and "Strike" in player.texts()


def test_a_refused_action_says_why(content, home):
    player = Player(content, metres=200)
    player.press("s")
    assert player.shows(player.offer("strike").reason) and player.sent == []


def test_a_grenade_is_aimed_by_keyboard_and_warns_of_friends(content, home):
    player = Player(content, "shantach", metres=16)
    x, y = player.foes[0].tile
    player.press("g")
    player.hover(player.pixel(player.reachable()))
    assert player.shows("Shantach (friend!)")
    player.press("escape", "g", "left", "enter")
    assert player.sent[0].tile == (x - 1, y)


def test_a_burst_is_spread_over_the_targets_picked(player):
    first, second, _ = player.foes
    player.press("shift+v", "tab", "space", "enter")
    assert player.sent[0].targets == (first.id, second.id)


def test_overwatch_is_aimed_by_mouse(player):
    tile = (player.here[0] + 2, player.here[1] + 1)
    player.click("More…")
    player.click("Overwatch")
    player.click_at(player.pixel(tile))
    assert player.sent == [do.Overwatch(tile)]


def test_the_examine_cursor_moves_there(player):
    x, y = player.here
    player.press("x", "right", "right", "enter")
    assert player.sent == [do.Move((x + 2, y))]


def test_looking_about_changes_nothing(player):
    before = player.game.view()
    player.press("x", "tab", "escape", "m", "down", "escape", "o", "escape", ";", "z", "+", "/", "escape")
    assert player.game.view() is before and isinstance(player.screen, FightScreen)


def test_a_right_click_examines_a_foe_and_the_ground_under_it(player, content):
    foe = player.foes[0]
    player.click_at(player.controls.boxes[foe.id].center, 3)
    creature = content.creature[RAIDERS[0]]
    assert player.shows(creature.counter) and player.shows(player.game.look.spot(foe.tile).terrain.name)
    assert player.sent == []


def test_the_cursor_finds_bodies_and_dropped_things(player, content):
    def litter(ctx):
        body = ctx.world.actors[player.foes[0].id]
        body.lf, body.gone = 0, "dead"
        gear.drop_on_tile(ctx, ctx.hero, ctx.hero.items[0], player.reachable())

    rig(player.app, player, litter)
    dropped, seen = player.game.view().field.piles[0].item, ""
    player.press("x")
    for _ in range(5):
        player.press("tab")
        seen += " ".join(" ".join(player.texts()).split())
    assert dropped.text in seen and "Skavenger raider dead" in seen


def test_the_ground_goes_on_past_the_edge_of_an_open_field(content):
    player = Player(content, metres=900, size=(1024, 640))
    player.wheel((400, 300), -30)
    camera = player.controls.camera
    x, y = camera.area.x + 2, camera.area.centery
    assert camera.tile_at((x, y))[0] < 0
    beyond, within = (
        player.window.surface.get_at(pixel).grayscale().r for pixel in ((x, y), camera.area.center)
    )
    assert 2 * kit.rgb("ground").grayscale().r < beyond < within


def test_a_fallen_machine_is_down_and_not_unconscious(content):
    player = Player(content, foes=("reaper_machine",) * 2)
    foe = player.foes[0]
    rig(player.app, player, lambda ctx: setattr(ctx.world.actors[foe.id], "lf", 0))
    for look in (player.hover, lambda pixel: player.click_at(pixel, 3)):
        look(player.pixel(foe.tile))
        assert player.shows("(down)") and not player.shows("unconscious")


def test_in_greyscale_a_walk_is_a_lit_area_and_a_run_is_not(player):
    reach, field, camera = player.controls.scene.reach, player.game.view().field, player.controls.camera
    grey = pygame.surfarray.array_red(pygame.transform.grayscale(player.window.surface))

    def shade(least, most):
        tiles = np.argwhere((least < reach.metres) & (reach.metres <= most)) + reach.corner
        points = [player.pixel(tile) for tile in tiles.tolist()]
        return np.median([grey[point] for point in points if camera.area.scale_by(0.8).collidepoint(point)])

    assert abs(shade(0, field.walk) - shade(field.walk, 2 * field.walk)) >= 12


def test_a_kept_panel_looks_and_acts_as_a_fresh_one(player):
    def side():
        player.window.redraw()
        player.window.step()
        cards = player.window.surface.subsurface((950, 0, 330, 560))
        return pygame.image.tobytes(cards, "RGB"), len(player.window.frame.hotspots), player.texts()

    player.window.settings.animation = "off"
    for key in ("tab", "]", "x", "tab", "escape"):
        player.press(key)
        kept = side()
        player.screen._cards = kit.CachedPanel()
        assert side() == kept, key


def test_the_light_and_the_odds_against_other_foes_follow_a_step_by_one_frame(content):
    player = Player(content, size=(1280, 1100))  # tall enough to list every foe
    player.window.settings.animation, player.window.settings.ambient_motion = "off", False
    player.press("up")
    assert player.sent and player.window.frame.animating
    player.window.step()
    scene = player.controls.scene
    assert player.screen._backdrop.lighting.sight is scene.sight and len(scene.foes) > 1
    for foe in scene.foes:
        assert player.controls.chances[foe.id][0] == percent(scene.best_preview(foe.id).forecasts[0].hit)


def test_surrender_is_confirmed_and_the_arena_offers_a_rematch(player):
    player.press("shift+s", "f", "escape")
    assert player.sent == []
    player.press("shift+s", "enter")
    assert isinstance(player.game.prompt, Over) and player.shows("You surrender")
    finished = player.game
    player.click("Fight again")
    assert player.game is not finished


def win_with_a_shot(player):
    rig(player.app, player, lambda ctx: setattr(ctx.hero, "lf", 999))
    while isinstance(player.game.prompt, Acting):
        player.app.submit(player.controls.scene.best_attack(player.controls.target).command)
        player.window.redraw()
        player.window.step(0)


@pytest.mark.parametrize("how", ["later", "key", "click"])
def test_the_result_waits_for_the_last_shot_but_its_answers_do_not(content, home, how):
    player = Player(content, "dv_108", ("king_rat",), 30)
    win_with_a_shot(player)
    finished = player.game
    assert isinstance(finished.prompt, Over) and not player.shows(" down.")
    if how == "later":
        player.wait(3)
        assert player.shows(" down.")
    if how == "key":
        player.press("enter")
    else:
        player.click("Fight again")
    assert player.game is not finished


def test_a_blade_in_the_pack_is_on_the_bar_once_the_gun_cannot_be_fired(content, home):
    assert Player(content, "dv_108", RAIDERS[:1], 2, (1024, 640)).shows("Weapons…")


def test_a_charge_is_on_the_bar_when_it_beats_the_gun_and_is_a_strike_from_beside_the_foe(content):
    player = Player(content, "lara", RAIDERS[:1], 16, light="night")
    shot, charge = (
        player.game.preview(player.offer(role).command).forecasts[0] for role in ("fire", "strike")
    )
    assert charge.down > shot.down and "Charge" in player.texts()

    def creep_up(ctx):
        foe = ctx.world.actors[player.foes[0].id]
        foe.tile = player.reachable()
        statuses.apply(ctx, foe, ctx.rules.roles.asleep)

    rig(player.app, player, creep_up)
    assert player.offer("strike").label == "Strike"


def test_queued_keys_are_dropped_when_a_foe_attacks(content, home):
    player = Player(content, "dv_108", metres=24)
    for _ in range(12):
        player.queue("space")
    player.window.step()
    assert player.events(ev.Attacked) and isinstance(player.game.prompt, Acting)
    assert len(player.sent) <= 2


def test_a_far_fight_is_framed_and_marked_from_close_up(content, home):
    player = Player(content, metres=900, size=(1024, 640))
    area, foe = player.controls.camera.area, player.foes[0]
    assert area.collidepoint(player.pixel(player.here)) and area.collidepoint(player.pixel(foe.tile))
    player.press("z")
    assert player.controls.camera.tile_px >= 32 and not area.collidepoint(player.pixel(foe.tile))
    player.click(f" · {foe.metres} m ")
    assert area.collidepoint(player.pixel(foe.tile))


def test_zoom_runs_from_the_whole_field_to_large_tiles(player):
    camera, (width, height) = player.controls.camera, player.game.view().field.ground.size
    player.wheel((400, 300), -30)
    assert all(camera.area.collidepoint(player.pixel(tile)) for tile in ((0, 0), (width - 1, height - 1)))
    player.wheel((400, 300), 30)
    assert camera.tile_px == 48
    before = camera.tile_at((400, 300))
    player.drag((400, 300), (496, 300))
    assert camera.tile_at((496, 300)) == before and player.sent == []


def test_contact_shows_the_dice_and_is_answered_by_number(content, home):
    app = make_app(Window(size=(1024, 640)), content=content)
    app.seed, app.character = "1", "magda_stern"
    app.new_road()
    for command in (do.PickCharacter(app.character), do.AutoSpend(), do.Begin()):
        app.submit(command)
    app.submit(do.Travel(0))
    player, prompt = Driver(app.window), app.game.prompt
    assert isinstance(prompt, Choice)
    assert all(player.shows(option.label) for option in prompt.options)
    assert player.shows(f"{app.game.view().field.range_metres} m") and player.shows("perception")
    player.press("kp1")
    assert app.game.prompt != prompt


KEYS = [*"fvsahwgpdqmoeryubnxjz.,0123+-/;'", "tab", "enter", "space", "up", "down", "backspace", "shift+v"]


def blunder(player, seed, presses):
    dice = random.Random(seed)
    for _ in range(presses):
        if dice.random() < 0.25:
            player.click_at((dice.randrange(740), dice.randrange(50, 380)), dice.choice((1, 1, 3)))
        else:
            player.press(dice.choice(KEYS))


def test_random_input_never_breaks_the_screen(content, home):
    player = Player(content, "psycher", ("wastehound",), 80, (1024, 640), biome="ruins", light="night")
    blunder(player, 1, 25)
    assert player.sent


@pytest.mark.soak
@pytest.mark.parametrize("hero", ["psycher", "karina", "dv_108", "khia", "shantach", "lara"])
def test_random_input_at_length(content, home, hero):
    player = Player(content, hero, ("skavenger_raider", "king_rat"), 50, (1024, 640), biome="ruins")
    blunder(player, hero, 250)
    assert player.sent
