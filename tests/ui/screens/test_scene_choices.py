"""A scene's choices on screen, in the smallest window."""

import pytest

from game import Game
from game.flow.campaign import narrator
from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.state.steps import SceneStep
from tests.story import with_scenes
from tests.ui.driver import launch, rig

SMALLEST = (1024, 640)


def wager(number, losses=()):
    toll = {"verb": "time", "hours": 3}
    return {
        "label": f"Take the way that is number {number}",
        "roll": {"characteristic": "in"},
        "success": {"do": [toll, {"verb": "credits", "amount": "2d6 * 10"}]},
        "failure": {"do": [toll, {"verb": "standing", "faction": "janus", "amount": -number}, *losses]},
    }


def showing(content, name):
    app, ui = launch(content, size=SMALLEST)
    game = Game.new(1, content=content, campaign=True)
    for command in (do.PickCharacter("magda_stern"), do.Begin(), do.Choose("money")):
        game.submit(command)
    app.start(game)
    rig(app, ui, lambda ctx: narrator.play(ctx, name))
    assert isinstance(app.game.prompt, Choice)
    return app, ui


def test_nine_choices_fit_with_their_gains_and_losses_in_words(content):
    _, ui = showing(with_scenes(content, trial={"choices": [wager(n) for n in range(1, 10)]}), "trial")
    assert ui.shows("A scene.")
    assert " ".join(ui.texts()).count("takes 3 hours") == 1
    assert ui.shows("Whatever you choose: takes 3 hours")
    for number in range(1, 10):
        assert ui.shows(f"If it works: +20 to +120C · If it fails: −{number} standing (Janus)")
    assert ui.screen._scene._choices._scroll.limit == 0


@pytest.mark.parametrize("name", ["arc_worm", "arc_claim", "arc_reserve"])
def test_the_longest_scenes_of_the_story_need_no_scrolling(content, name):
    _, ui = showing(content, name)
    panel = ui.screen._scene
    assert (panel._scroll.limit, panel._choices._scroll.limit) == (0, 0)


def test_choices_too_long_for_the_window_scroll_and_keep_their_keys(content):
    losses = [{"verb": "standing", "faction": faction, "amount": -1} for faction in content.faction]
    app, ui = showing(
        with_scenes(content, trial={"choices": [wager(n, losses) for n in range(1, 10)]}), "trial"
    )
    scroll = ui.screen._scene._choices._scroll
    assert ui.shows("A scene.") and scroll.limit > 0
    ui.press("up")
    assert scroll.offset == scroll.limit
    ui.press("1")
    assert not any(isinstance(step, SceneStep) for step in app.game._ctx.world.stack)
