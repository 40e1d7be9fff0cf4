"""The adventure that replaces the campaign: its world, each of its endings, and bots that play it."""

import math
import re

import pytest

from game.bots.results import runs
from game.content.loading import load_content
from game.mapgen.overworld import generate_atlas
from game.mapgen.sites import generate_level
from game.rules.campaign.story import naming
from game.session.game import Game
from tests.story import Story, win_every_battle

SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 25))]


@pytest.fixture(scope="module")
def content():
    return load_content(["low_water"])


@pytest.fixture
def story(content, monkeypatch):
    win_every_battle(monkeypatch)
    story = Story(content, "magda_stern", content.quest.keys() - {"the_tide"})
    story.say("ask_ships_purse")
    return story


@pytest.mark.parametrize(
    ("way", "ending", "coda"),
    [
        (
            ("take_gun", "swear_let_sea", "give_midge_pitch", "step_over_yellow", "open_gates"),
            "under_way",
            "kept a promise",
        ),
        (
            ("take_badge", "leave_without", "tell_abandon_ship", "show_badge", "open_gates_keel"),
            "landfall",
            "stays dark",
        ),
        (
            ("take_gun", "take_pitch_force", "tell_stay", "step_over_yellow", "open_gates_everyone"),
            "full_fathom",
            "a song",
        ),
        (
            ("take_gun", "swear_let_sea", "give_midge_pitch", "step_over_yellow", "shear_bolts"),
            "dry_land",
            "chalks your name",
        ),
        (
            ("take_badge", "buy_pitch", "give_midge_pitch", "show_badge", "take_stool"),
            "slow_tide",
            "missed one hole",
        ),
    ],
)
def test_choices_lead_to_each_ending(story, way, ending, coda):
    story.say(*way)
    assert story.campaign.ending == ending
    assert coda in naming.told(story.ctx, story.campaign.epilogue)


def test_what_was_passed_up_closes_choices_later(story):
    story.say("take_gun", "leave_without")
    assert story.option("give_midge_pitch").reason == "You have no pitch."
    story.say("tell_stay")
    assert story.option("show_badge").reason
    story.say("step_over_yellow")
    assert story.option("take_stool").reason


def test_the_tide_comes_on_the_tenth_day(content):
    game = Game.new(1, content=content, campaign=True)
    runs.play(game, "careful", "magda_stern", stop_after=4)
    game._ctx.world.minutes += 9 * 24 * 60
    run = runs.play(game, "careful", "magda_stern")
    assert (run.cause, run.days) == ("Full Fathom", 10)


def test_none_of_the_base_story_is_left(content):
    story = re.compile("Orsk|Receiver|Last Reserve|running out|surveyor")
    for kind in ("event", "quest", "ending", "rule", "tip", "faction", "creature", "encounter", "item"):
        assert [name for name, entry in getattr(content, kind).items() if story.search(repr(entry))] == []
    assert not content.contract


@pytest.mark.parametrize("seed", SEEDS)
def test_each_site_lies_where_it_is_told_to_and_has_a_heart(content, seed):
    places = {place.origin: place for place in generate_atlas(content, seed).places.values()}
    home = places.pop("keel")
    assert set(places) == {"gannet_light", "breakers_yard", "barrage"}
    for kind, place in places.items():
        band = content.site[kind].lies
        assert band.least <= math.dist(place.cell, home.cell) <= band.most
        assert "heart" in {fixture.kind for fixture in generate_level(content, kind, 0, seed, 1).fixtures}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_bot_plays_it_to_an_end(content, seed):
    run = runs.play(
        Game.new(seed, content=content, campaign=True), "careful", "dv_108" if seed == 1 else None
    )
    assert run.outcome in (("won",) if seed == 1 else ("won", "dead")), run.cause
