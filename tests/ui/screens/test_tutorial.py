"""The tutorial, played by a pupil who knows nothing but what the coach has put on the screen."""

import random
import re
from typing import get_args

import pytest
from pydantic import ValidationError

from game.content.schema.modes.teaching import Control, Lesson
from game.protocol.prompts import Choice, Creating
from game.ui.screens.teaching import attach
from game.ui.screens.teaching.course import lesson_order
from game.ui.screens.teaching.wording import KEYS, key_cap
from tests.scene import scripted
from tests.ui.driver import launch, rig

BY_LABEL = {key_cap(key): key for key in KEYS.values()}
SMALL = (1024, 640)


def named_keys(ui):
    return [BY_LABEL[text.strip()] for text in ui.texts() if text.strip() in BY_LABEL]


def follow_the_coach(app, ui):
    """One thing that the coach asks for."""
    screen, keys = ui.screen, named_keys(ui)
    controls = screen.controls
    if isinstance(app.game.prompt, Choice):
        ui.press("1")
    elif ui.shows("Go on"):
        ui.press("enter")
    elif controls.flag:
        ui.press(*keys)
        ui.wait(0.5)
        ui.click_at(tuple(map(round, controls.camera.point(controls.flag))))
    elif KEYS["reload"] in keys:
        ui.press(KEYS["reload"])
    elif KEYS["pack"] in keys:
        ui.press(KEYS["pack"])
        ui.click(re.search(r"pick the (\w+)", screen.coach.step.text)[1].capitalize())
        assert ui.shows("better")
        ui.press("enter")
    else:
        in_turn = KEYS["spread"] in keys or KEYS["examine"] in keys
        ui.press(*keys[: len(keys) if in_turn else 1])


def play(app, ui, name, seed):
    """Returns the steps that were shown and the tries that it took."""
    app.seed = seed
    app.start_lesson(name)
    ui.window.step()
    steps, tries = set(), 1
    for _ in range(120):
        steps.add(ui.screen.coach.step_index)
        if ui.shows("Not passed"):
            app.seed, tries = f"{seed} {tries}", tries + 1
            ui.press("enter")
        elif ui.shows("Passed"):
            return steps, tries
        else:
            follow_the_coach(app, ui)
    pytest.fail(f"{name} is stuck at: {ui.screen.coach.step.text}")


@pytest.fixture
def pupil(content):
    app, ui = launch(content, size=SMALL)
    app.window.settings.animation = "off"
    return app, ui


def test_every_lesson_is_passed_by_doing_what_it_says(pupil):
    app, ui = pupil
    for name in lesson_order(app):
        steps, _ = play(app, ui, name, "1")
        assert len(steps) >= 2, name
        assert ui.shows("Further lessons") == (name == "running_away")
    assert set(app.window.settings.tips_seen) == {
        tip for each in app.content.lesson.values() for tip in each.tips
    }
    ui.click("Begin a campaign")
    assert isinstance(app.game.prompt, Creating) and app.game.view().mode == "campaign"


@pytest.mark.soak
def test_every_step_comes_up_and_lessons_are_seldom_failed(pupil):
    app, ui = pupil
    for name in lesson_order(app):
        runs = [play(app, ui, name, str(seed)) for seed in range(12)]
        assert set().union(*(steps for steps, _ in runs)) == set(range(len(app.content.lesson[name].steps)))
        assert sum(tries for _, tries in runs) <= 18, name


@pytest.mark.soak
def test_a_pupil_who_ignores_the_coach_breaks_nothing(pupil):
    app, ui = pupil
    attach(app)
    for name in lesson_order(app):
        app.start_lesson(name)
        dice = random.Random(name)
        for _ in range(150):
            if not app.playing or app.game.look.tutorial() != name or len(ui.window.screens) > 2:
                app.start_lesson(name)
            if dice.random() < 0.3:
                ui.click_at((dice.randrange(740), dice.randrange(130, 520)), dice.choice((1, 1, 3)))
            else:
                ui.press(dice.choice([*"fvsawgdmrxi0/;'?12", "tab", "enter", "space", "right", "escape"]))
        assert ui.window.running


def test_the_title_leads_to_the_first_lesson_and_a_lesson_can_be_skipped(pupil):
    app, ui = pupil
    ui.click("Tutorial")
    ui.press("enter")
    assert app.game.look.tutorial() == lesson_order(app)[0]
    ui.click("Skip lesson")
    assert app.game.look.tutorial() == lesson_order(app)[1]


def test_an_empty_gun_lights_the_reload_and_not_the_shot_that_the_step_asks_for(pupil):
    app, ui = pupil
    app.start_lesson("the_roll")
    ui.press("enter")
    assert ui.screen.controls.taught_keys == (KEYS["single_shot"],)
    with scripted(app.game._ctx, [1, ...]):
        ui.press(KEYS["single_shot"])
    assert ui.screen.controls.taught_keys == (KEYS["reload"],)


def test_a_fall_offers_the_same_lesson_again(pupil):
    app, ui = pupil
    name = lesson_order(app)[3]
    app.start_lesson(name)
    rig(app, ui, lambda ctx: setattr(ctx.hero, "lf", 1))
    lost = app.game
    for _ in range(200):
        if ui.screen.controls.downfall:
            ui.wait(3)
            ui.press("enter")
        elif not ui.shows("Not passed"):
            ui.press("1" if isinstance(app.game.prompt, Choice) else "space")
    assert ui.shows("You are down")
    ui.press("enter")
    assert app.game is not lost and app.game.look.tutorial() == name and ui.screen.coach.step_index == 0


def test_the_coach_names_a_key_as_it_is_bound_and_it_can_be_clicked(pupil):
    app, ui = pupil
    app.window.settings.keys = {"single_shot": "f9"}
    app.window.save_settings()
    app.start_lesson(lesson_order(app)[1])
    ui.press("enter")
    ui.click("[F9]")
    assert len(app.game.journal) == 1


def test_every_blank_that_content_may_use_is_a_key():
    assert set(get_args(Control)) <= set(KEYS)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"map": "@.R\n.."}, "same length"),
        ({"map": "@?R"}, "uses '\\?'"),
        ({"map": "..R"}, "exactly one '@'"),
        ({"map": "@.."}, "'R' is not on the map"),
        ({"legend": {"R": "sand"}}, "two meanings"),
        ({"steps": [{"text": "Go.", "mark": 1}]}, "exactly one '1'"),
        ({"steps": [{"text": "Press {fier}."}]}, "no key called {fier}.*fire"),
    ],
)
def test_a_broken_lesson_is_refused_with_its_cause(change, complaint):
    sound = {
        "name": "Duel", "text": "Done.", "order": 1, "goal": "win", "biome": "dunes", "map": "@.R",
        "hero": {"pregen": "khia"}, "foes": {"R": {"creature": "king_rat"}}, "steps": [{"text": "Win."}],
    }  # fmt: skip
    Lesson.model_validate(sound)
    with pytest.raises(ValidationError, match=complaint):
        Lesson.model_validate(sound | change)
