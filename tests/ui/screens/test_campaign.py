"""The campaign, played through the real screens with real input events."""

from concurrent.futures import Future
from random import Random
from unittest.mock import patch

import pygame
import pytest

from game import Game
from game.content.schema.campaign.story import Event
from game.flow import runner
from game.flow.campaign import narrator, residents
from game.flow.combat import first_sight
from game.protocol import commands as do
from game.protocol import events as ev
from game.protocol.prompts import Choice, Over
from game.protocol.rolls import Result
from game.state.campaign.records import SceneCast
from game.state.steps import BattleStep
from game.state.words import Verbatim
from game.ui.screens.campaign import chart
from game.ui.screens.campaign.backdrops import figure_here
from game.ui.screens.campaign.overworld import OverworldScreen
from game.ui.screens.campaign.scene_die import verdict_of
from game.ui.screens.campaign.shop import CounterScreen
from game.ui.screens.fight.screen import FightScreen
from game.ui.screens.menus.obituary import EndingScreen, ObituaryScreen
from game.ui.widgets.log.sums import percent
from tests.flow.campaign.test_fairness import only_foes_notice
from tests.ui.driver import die, launch, rig

SEED = "1"


def settle(app, ui):
    """Leave each scene by its mildest option."""
    for _ in range(40):
        if not isinstance(prompt := app.game.prompt, Choice):
            return
        live = [(len(o.stakes), -n) for n, o in enumerate(prompt.options, 1) if not o.reason]
        ui.press(str(-min(live)[1]))
    pytest.fail(f"{prompt.title} never ends.")


def pixel(ui, cell):
    screen = ui.screen
    camera = screen.way.camera if isinstance(screen, OverworldScreen) else screen.controls.camera
    return tuple(map(round, camera.point(cell)))


def nearest_site(app):
    campaign = app.campaign
    return min((p for p in campaign.places if p.kind == "site"), key=lambda p: app.game.look.trek(p.cell).km)


def outside(app, ui):
    settle(app, ui)
    if app.campaign.level:
        ui.press("k")
        settle(app, ui)
    assert isinstance(ui.screen, OverworldScreen)


@pytest.fixture
def calm(content, monkeypatch):
    """Nothing is met by chance, so that a journey goes where it was sent."""
    monkeypatch.setattr("game.flow.campaign.overworld._chance_meeting", lambda ctx: False)
    monkeypatch.setattr("game.flow.campaign.overworld._greet", lambda ctx: None)
    bring_newcomers = residents.bring_newcomers

    def only_the_peaceful(ctx, level):
        level.placements = [each for each in level.placements if each.peaceful]
        bring_newcomers(ctx, level)

    monkeypatch.setattr(residents, "bring_newcomers", only_the_peaceful)
    app, ui = launch(content, SEED, (1024, 640))
    ui.press("enter", "enter")
    outside(app, ui)
    return app, ui


@pytest.fixture
def town(calm):
    app, ui = calm
    ui.press("e")
    settle(app, ui)
    return app, ui


def test_the_third_key_press_answers_a_scene_under_a_stated_goal(content):
    app, ui = launch(content, SEED)
    ui.press("enter", "enter")
    assert ui.shows(app.game.prompt.text.split("\n")[0])
    assert ui.shows(app.campaign.quests[0].goal)
    ui.press("1")
    assert isinstance(app.game.journal[-1].command, do.Choose)


def test_from_the_board_to_a_site_and_back_by_mouse(town):
    app, ui = town
    home = app.campaign.here
    ui.click("Bounty board")
    contract = app.campaign.board[0]
    assert ui.shows(f"{contract.reward}C and {contract.xp} XP")
    assert not ui.shows("Sell")
    assert all(ui.shows(f"{job.whole_km} km in all") for job in app.campaign.board)
    assert all(job.whole_km > job.km for job in app.campaign.board if job.kind == "hunt")
    ui.click("Accept")
    ui.click("Back")
    settle(app, ui)
    assert ui.shows(contract.goal)
    ui.click(f"Leave {home.name}")
    site = nearest_site(app)
    trek = app.game.look.trek(site.cell)
    ui.hover(pixel(ui, site.cell))
    assert ui.shows(f"{trek.km} km · {trek.hours} h")
    assert ui.shows(f"{percent(trek.encounter_chance)} chance of an encounter")
    ui.click_at(pixel(ui, site.cell))
    settle(app, ui)
    while app.campaign.cell != site.cell:
        ui.click("On to")
        settle(app, ui)
    ui.click("Go in" if ui.shows("Go in") else f"Enter {site.name}")
    settle(app, ui)
    seen = app.campaign.level.seen.sum()
    ui.click("Explore")
    assert app.campaign.level.seen.sum() > seen
    outside(app, ui)
    ui.click(home.name)
    ui.click(home.name)
    settle(app, ui)
    assert isinstance(ui.screen, FightScreen)
    assert app.campaign.here.id == home.id


def test_the_keyboard_cursor_goes_by_night_when_told_to(calm):
    app, ui = calm
    x, y = app.campaign.cell
    ui.press("right", "right", "up", "n", "enter")
    assert app.game.journal[-1].command == do.Go((x + 2, y - 1), by_night=True)


def test_the_journal_tracks_and_abandons(town):
    app, ui = town
    # This seed's hero is a Panzer, whose prime directive forbids abandoning a contract.
    rig(app, ui, lambda ctx: setattr(ctx.hero, "disadvantages", ["robotic_body"]))
    story = app.campaign.quests[0]
    ui.press("1")
    contract = app.campaign.board[0]
    ui.press("enter", "escape")
    settle(app, ui)
    ui.press("j", "home", "down", "enter", "j")
    assert ui.shows(story.goal)
    assert Game.load(app.game.save_path, content=app.content).campaign().goal.id == story.id
    ui.press("j", "home", "enter", "j")
    outside(app, ui)
    assert ui.screen.way.default_destination == contract.cell
    ui.press("j", "home", "a", "escape")
    assert not any(quest.result for quest in app.campaign.quests)
    ui.press("a", "y")
    assert [quest.id for quest in app.campaign.quests if quest.result == "dropped"] == [contract.id]
    assert ui.shows("Finished")


def test_a_shop_buys_and_sells(town):
    app, ui = town
    rig(app, ui, lambda ctx: setattr(ctx.hero, "credits", 9000))
    ui.click("Armorer")
    assert isinstance(ui.screen, CounterScreen)
    assert not ui.shows("Training")
    ui.press("enter")
    bought = app.game.log[-1]
    assert bought.deed == "buys"
    assert ui.shows(f"{9000 - bought.credits} credits")
    ui.press("s", "1")
    assert any(isinstance(event, ev.Handled) and event.deed == "sells" for event in app.told)
    ui.press("escape")
    assert isinstance(ui.screen, FightScreen)


def test_a_click_on_a_fixture_uses_it_and_a_halt_rests(town):
    app, ui = town
    fixture = next(each for each in app.campaign.level.fixtures if each.offers)
    ui.screen.controls.camera.look_at(pygame.Vector2(fixture.tile))
    ui.hover((1, 1))
    ui.click_at(pixel(ui, fixture.tile))
    assert app.campaign.counter.name == fixture.name
    ui.press("escape", "h", "r")
    assert app.game.journal[-1].command == do.Rest(1)


def test_unexplored_ground_is_black_and_nameless(calm):
    app, ui = calm
    site = nearest_site(app)
    rig(app, ui, lambda ctx: setattr(ctx.world.campaign, "cell", site.cell))
    ui.press("e")
    settle(app, ui)
    seen = app.campaign.level.seen
    tiles = [(x, y) for x in range(3, seen.shape[0] - 3) for y in range(3, seen.shape[1] - 3)]
    x, y = next((x, y) for x, y in tiles if not seen[x - 3 : x + 4, y - 3 : y + 4].any())
    ui.screen.controls.camera.look_at(pygame.Vector2(x, y))
    ui.hover((1, 1))
    assert ui.window.surface.get_at(pixel(ui, (x, y)))[:3] == (0, 0, 0)
    ui.hover(pixel(ui, (x, y)))
    assert ui.shows("Unexplored")


def test_a_scene_shows_its_odds_and_then_its_roll(calm, content, monkeypatch):
    app, ui = calm
    climb = {
        "label": "Climb",
        "roll": {"characteristic": "dx"},
        "success": {"text": "You are over."},
        "failure": {"text": "You slide back."},
    }
    wall = {"name": "A wall", "text": "It is high.", "choices": [climb, {"label": "Go round", "success": {}}]}
    monkeypatch.setitem(content.event, "wall", Event.model_validate(wall))
    rig(app, ui, lambda ctx: narrator.play(ctx, "wall"))
    option = app.game.prompt.options[0]
    assert ui.shows(percent(option.chance))
    ui.hover(percent(option.chance))
    assert ui.shows("Added to a d20.")
    ui.press("down", "enter")
    check = next(event for event in app.told if isinstance(event, ev.Checked))
    assert ("Succeeds" if check.passed else "Fails") in ui.texts()
    assert str(check.roll.die) in ui.texts()
    word = verdict_of(check.roll, check.passed)[0]
    assert word not in ui.texts()
    ui.wait(7)
    assert ui.shows(f"{check.roll.die} {word}")
    assert not ui.window.step()


def test_fumbles_and_megasuccesses_are_named():
    rolls = Result(1, (), -9, fumble=True), Result(20, (), 14, extra_die=4)
    words = [verdict_of(roll, passed)[0] for roll, passed in zip([*rolls, rolls[1]], (0, 1, 0), strict=True)]
    assert words == ["FUMBLE", "MEGASUCCESS", "FAILURE"]


@pytest.mark.parametrize("animation", ["normal", "off"])
def test_the_party_marches_to_where_it_went_and_the_chart_comes_to_rest(calm, animation):
    app, ui = calm
    app.window.settings.animation, app.window.settings.warn_of_death = animation, False
    app.window.settings.ambient_motion = False
    way = ui.screen.way
    way.go(nearest_site(app).cell)
    assert way.marching == (animation == "normal")
    settle(app, ui)
    chart.painter_future(app).result()
    ui.wait(3)
    assert not way.marching and not way.advance(0.1)
    assert ui.shows("You are here.")
    assert way.camera.area.scale_by(0.5).collidepoint(pixel(ui, app.campaign.cell))


def test_a_sketch_stands_in_until_the_chart_is_painted(calm, monkeypatch):
    app, ui = calm
    app.window.settings.ambient_motion = False
    painter, coming = chart.painter_future(app).result(), Future()

    def shown():
        ui.wait(3)
        return pygame.image.tobytes(app.window.surface.subsurface(ui.screen.way.camera.area), "RGB")

    painted = shown()
    monkeypatch.setattr(chart, "painter_future", lambda _: coming)
    app.window.redraw()
    assert shown() != painted and not app.window.step()
    coming.set_result(painter)
    assert shown() == painted


def test_a_campaign_resumes_at_the_counter_where_it_was_closed(town, content):
    app, ui = town
    ui.press("1")
    state = app.game.state_hash
    ui.post(pygame.QUIT)
    ui.window.step()
    app, ui = launch(content)
    assert ui.shows("Campaign · ")
    ui.press("enter")
    assert isinstance(ui.screen, CounterScreen)
    assert app.game.state_hash == state


def test_a_successor_takes_over_the_save_and_finds_a_grave(calm):
    app, ui = calm
    name = app.game.view().party[0].name
    rig(app, ui, die)
    assert isinstance(ui.screen, ObituaryScreen)
    ui.click("A successor")
    assert not ui.shows("Seed and rules")
    ui.press("right", "enter")
    assert app.game.view().party[0].name != name
    assert [grave for grave, _ in app.campaign.graves] == [name]
    assert len(app.save_folder.saves()) == 1
    outside(app, ui)
    assert ui.shows(f"Grave of {name}")


def test_declining_a_successor_retires_the_save_into_the_hall(calm):
    app, ui = calm
    rig(app, ui, die)
    assert len(app.save_folder.saves()) == 1
    ui.click("Let it end here")
    assert app.save_folder.saves() == []
    assert not ui.shows("A successor")
    ui.press("escape", "h")
    assert ui.shows("1 ended, 0 won.")
    assert ui.shows("Killed by a falling rock")


def test_an_ending_shows_its_epilogue(calm, content):
    app, ui = calm

    def win(ctx):
        ctx.world.campaign.ending, ctx.world.campaign.epilogue = (
            next(iter(content.ending)),
            Verbatim("The lamps stay lit."),
        )

    rig(app, ui, win)
    assert isinstance(ui.screen, EndingScreen)
    assert ui.shows("The lamps stay lit.")
    assert [entry.won for entry in app.save_folder.hall()] == [True]


def test_checkpoints_are_an_option_and_undo_a_death(content):
    app, ui = launch(content, SEED)
    ui.press("enter", "o", "enter", "escape", "enter")
    assert app.campaign.checkpoints
    outside(app, ui)
    rig(app, ui, die)
    assert not isinstance(app.game.prompt, Over)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(6))
def test_no_run_of_keys_and_clicks_breaks_the_campaign(content, seed):
    app, ui = launch(content, str(seed), (1024, 640))
    ui.press("enter", "r", "enter", "enter")
    dice = Random(seed)
    for _ in range(700):
        frame = ui.window.frame
        if ui.shows("Paused"):
            ui.press("escape")
        elif dice.random() < 0.15:
            ui.click_at((dice.randrange(1024), dice.randrange(640)))
        else:
            keys = [key for key in frame.keys if key != "f11" and not key.startswith(("kp", "shift"))]
            ui.press(dice.choice([*keys, *[key for key in "gggooee1" if key in keys], "enter"]))
        ui.window.running = True
        assert ui.texts()
    app.to_title()
    assert not any(save.problem for save in app.save_folder.saves())


def test_a_towns_list_names_each_kind_of_passer_by_once(town):
    app, ui = town

    def add_a_beggar(ctx):
        level = ctx.world.campaign.levels[f"{ctx.world.campaign.inside}/0"]
        beggar = next(fixture for fixture in level.fixtures if fixture.kind == "beggar")
        level.fixtures.append(type(beggar)(len(level.fixtures), beggar.kind, ctx.hero.tile))

    rig(app, ui, add_a_beggar)
    crowd = [f.name for f in app.campaign.level.fixtures if f.role == "thing" and not f.in_shop]
    assert len(crowd) > len(set(crowd))
    assert all(ui.texts().count(name) == 1 for name in crowd)


def test_a_dark_towns_guard_post_is_empty(calm):
    app, ui = calm
    manned = figure_here(app, "guard_post", 0)
    rig(app, ui, lambda ctx: setattr(ctx.world.campaign.atlas.places[app.campaign.here.id], "dark", True))
    assert figure_here(app, "guard_post", 0) is app.sprites.figure("guard_post_dark") is not manned
    assert figure_here(app, "beggar", 0) is app.sprites.figure("beggar")


def test_the_bar_keeps_to_one_row_at_a_site(calm):
    app, ui = calm
    site = nearest_site(app)
    rig(app, ui, lambda ctx: setattr(ctx.world.campaign, "cell", site.cell))
    assert ui.find("Head for")[1] == ui.find("March by night")[1]


def test_a_meeting_that_ends_by_itself_says_why(town):
    app, ui = town

    def meet_a_shy_rat(ctx):
        ctx.push(BattleStep(SceneCast(), ["king_rat"], [], False, "rolled", True, None, None))
        with patch.object(first_sight, "_look", only_foes_notice):
            runner.run(ctx)

    rig(app, ui, meet_a_shy_rat)
    app.told = app.game._ctx.events
    ui.wait(3)
    ui.window.redraw()
    ui.window.step()
    assert ui.shows("No fight today They saw you first")


def test_three_keys_lead_from_the_title_to_the_chart(content):
    app, ui = launch(content, SEED, (1024, 640))
    ui.press("enter", "enter", "1")
    assert app.game.view().camp and ui.shows("Enter Janus")
    assert ui.shows(content.event[content.campaign.opening].choices[0].success.text)


def test_enter_goes_into_a_place_just_reached_and_not_back_to_the_goal(calm):
    app, ui = calm
    site = nearest_site(app)
    ui.screen.way.go(site.cell)
    ui.wait(3)
    assert ui.screen.way.default_destination and ui.shows("You are here.")
    ui.press("enter")
    settle(app, ui)
    assert app.campaign.cell == site.cell and app.campaign.level
