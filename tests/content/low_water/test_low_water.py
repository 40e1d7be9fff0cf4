"""The adventure that replaces the campaign: its world, each of its endings, and bots that play it."""

import math
import re

import pytest

from game.bots.results import runs
from game.content.loading import load_content
from game.mapgen.overworld import generate_atlas
from game.mapgen.sites import generate_level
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
    story.say("Ask for the ship's purse")
    return story


@pytest.mark.parametrize(
    ("way", "ending", "coda"),
    [
        (("Take the gun", "Swear", "Give Midge", "Step over", "Open"), "under_way", "kept a promise"),
        (("Take the badge", "Leave", "Tell them to abandon", "Show", "Open"), "landfall", "stays dark"),
        (
            ("Take the gun", "Take the pitch", "Tell them to stay", "Step over", "Open"),
            "full_fathom",
            "a song",
        ),
        (("Take the gun", "Swear", "Give Midge", "Step over", "Shear"), "dry_land", "chalks your name"),
        (("Take the badge", "Buy", "Give Midge", "Show", "Take the stool"), "slow_tide", "missed one hole"),
    ],
)
def test_choices_lead_to_each_ending(story, way, ending, coda):
    story.say(*way)
    assert story.campaign.ending == ending
    assert coda in story.campaign.epilogue


def test_what_was_passed_up_closes_choices_later(story):
    story.say("Take the gun", "Leave")
    assert story.option("Give Midge").reason == "You have no pitch."
    story.say("Tell them to stay")
    assert story.option("Show the badge").reason
    story.say("Step over")
    assert story.option("Take the stool").reason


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
