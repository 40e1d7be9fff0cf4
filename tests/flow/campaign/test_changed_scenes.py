"""A save that stands in a scene, or waits for one, plays on whatever has become of that scene."""

from dataclasses import replace
from pathlib import Path

import pytest
from pydantic import ValidationError

from game import Game, commands, load_content, prompts
from game.content.schema.campaign.story import Pick
from game.flow import resume, runner
from game.flow.campaign import narrator
from game.state.steps import SceneStep
from game.state.words import ContentText
from tests.scene import scripted
from tests.story import with_scenes

OLD = Path(__file__).parents[2] / "frozen" / "format-1"
# Saved by release 0.1.0, after a failed roll in a scene.
OLD_REROLL = Path(__file__).parent / "format-1" / "scene-reroll.wwsave"
PAY = {"verb": "credits", "amount": 50}
CLIMB = {
    "id": "climb",
    "label": "Climb",
    "roll": {"characteristic": "in"},
    "success": {"text": "You are over."},
    "failure": {"text": "You fall.", "do": [PAY]},
}
WAIT = {"id": "wait", "label": "Wait", "success": {"text": "You had {credits}C.", "do": [PAY]}}
DIG = {"id": "dig", "label": "Dig"}


def wall(content, *choices, text="A wall.", **others):
    return with_scenes(content, wall={"text": text, "do": [PAY], "choices": list(choices)}, **others)


def at_the_wall(content, choice=None):
    game = Game.new(1, campaign=True, content=content)
    for command in (commands.PickCharacter("magda_stern"), commands.Begin()):
        game.submit(command)
    while isinstance(game.prompt, prompts.Choice):
        game.submit(commands.Choose(game.prompt.options[0].id))
    hero = game._ctx.hero
    hero.credits, hero.scores = 0, hero.scores | {"in": 0}
    narrator.play(game._ctx, "wall")
    runner.run(game._ctx)
    if choice:
        with scripted(game._ctx, [8] if choice == "climb" else None):
            game.submit(commands.Choose(choice))
    return game


@pytest.fixture(scope="module")
def enclave():
    """Its rules let a failed roll in a scene be made again."""
    return load_content(["enclave"])


@pytest.fixture
def reopen(tmp_path):
    def reopen(game, content):
        game.save(tmp_path / "save")
        loaded = Game.load(tmp_path / "save", content=content)
        assert loaded._ctx.hero.credits == game._ctx.hero.credits, "a verb has run again"
        return loaded

    return reopen


def ids(game):
    return [option.id for option in game.prompt.options]


@pytest.mark.parametrize("choices", [[WAIT, CLIMB], [DIG, CLIMB, WAIT], [WAIT]])
def test_an_open_scene_shows_todays_text_and_choices(content, reopen, choices):
    game = at_the_wall(wall(content, CLIMB, WAIT))
    loaded = reopen(game, wall(content, *choices, text="A fence, {hero}."))
    assert loaded.prompt.text == "A fence, Magda Stern."
    assert ids(loaded) == [choice["id"] for choice in choices]
    assert loaded.state_hash == game.state_hash


def test_a_reroll_follows_its_choice_when_that_is_moved_and_reworded(enclave, reopen):
    game = at_the_wall(wall(enclave, CLIMB, WAIT), "climb")
    loaded = reopen(game, wall(enclave, DIG, WAIT, CLIMB | {"label": "Scale it"}))
    assert loaded.prompt.text.startswith("Scale it: Magda Stern fails.")
    loaded.submit(commands.Choose("decline"))
    assert loaded.prompt.text == "You fall."


def test_a_reroll_whose_choice_is_gone_goes_back_to_the_choices(enclave, reopen):
    game = at_the_wall(wall(enclave, CLIMB, WAIT), "climb")
    loaded = reopen(game, wall(enclave, CLIMB | {"id": "jump"}, WAIT))
    assert (loaded.prompt.text, ids(loaded)) == ("A wall.", ["jump", "wait"])
    assert "Choose again" in loaded.notices[0]


@pytest.mark.parametrize(
    ("choices", "text"),
    [
        ([WAIT], "You had 50C."),
        ([DIG, WAIT | {"success": {"text": "{credits}C, then.", "do": [PAY]}}], "50C, then."),
        ([DIG], "There is nothing more to do here."),
    ],
)
def test_a_told_outcome_is_shown_in_todays_words_with_the_figures_of_the_time(content, reopen, choices, text):
    loaded = reopen(at_the_wall(wall(content, CLIMB, WAIT), "wait"), wall(content, *choices))
    assert (loaded.prompt.text, ids(loaded)) == (text, ["go_on"])


def test_a_note_on_a_person_follows_its_verb(content, reopen):
    def noting(note, *before):
        return WAIT | {"success": {"do": [*before, {"verb": "remember", "role": "mason", "note": note}]}}

    game = at_the_wall(wall(content, noting("Built it.")), "wait")
    loaded = reopen(game, wall(content, DIG, noting("Knows {hero}.", PAY)))
    assert [person.note for person in loaded.campaign().people] == ["Knows Magda Stern."]


@pytest.mark.parametrize(
    "outcome",
    [
        {"do": [{"verb": "later", "event": "sequel", "days": 0}]},
        {"do": [{"verb": "time", "hours": 1}], "next": "sequel"},
        {"do": [{"verb": "remember", "role": "mason", "note": "Owes you.", "favour": "sequel"}]},
        {"do": [{"verb": "fight", "foes": [{"creature": "king_rat"}], "won": "sequel"}]},
    ],
)
def test_a_queued_scene_that_is_retired_is_closed_with_a_notice(content, reopen, outcome):
    before = wall(content, WAIT | {"success": {"text": "Soon.", **outcome}}, sequel={})
    game = at_the_wall(before, "wait")
    assert reopen(game, before).notices == []
    loaded = reopen(game, wall(content, WAIT))
    assert "still to come" in loaded.notices[0]
    for _ in range(25):
        loaded.submit(loaded.suggest())


def test_choices_without_ids_are_numbered_among_themselves(content):
    plain = {"label": "Knock"}
    assert ids(at_the_wall(wall(content, plain, WAIT, plain))) == ["0", "wait", "1"]


@pytest.mark.parametrize(
    ("other", "error"), [("wait", "two choices have the id"), ("go_on", "closes a scene")]
)
def test_a_choice_needs_an_id_of_its_own(content, other, error):
    with pytest.raises(ValidationError, match=error):
        wall(content, WAIT, DIG | {"id": other})


def test_every_bundled_choice_has_an_id():
    for mod in ("enclave", "low_water"):
        assert all(choice.id for event in load_content([mod]).event.values() for choice in event.choices)


def old_scene(path):
    """A format 1 game, its open scene, and a function that opens it again with that scene changed."""
    game = Game.load(path)
    step, content = game._ctx.world.stack[-1], game.content
    assert isinstance(step, SceneStep)

    def changed(**fields):
        events = content.event | {step.event: content.event[step.event].model_copy(update=fields)}
        if not fields:
            del events[step.event]
        loaded = Game.load(path, content=replace(content, event=events))
        assert loaded.view().party == game.view().party, "a verb has run again"
        return loaded

    return game, content.event[step.event], changed


def test_an_open_format_1_scene_shows_todays_text_or_is_retired():
    _, event, changed = old_scene(OLD / "adventure.wwsave")
    loaded = changed(text="Fog.", choices=event.choices[::-1])
    assert loaded.prompt.text.endswith("Fog.")
    assert ids(loaded)[0] == event.choices[-1].id
    assert "no longer part of the game" in changed().notices[0]


def test_a_format_1_reroll_finds_its_choice_wherever_it_has_moved():
    game, event, changed = old_scene(OLD_REROLL)
    tried = event.choices_by_id[game._ctx.world.stack[-1].setback.choice]
    others = [choice for choice in event.choices if choice is not tried]
    assert game.prompt.text.startswith(tried.label)
    assert changed(choices=[tried, *others]).prompt == game.prompt
    reworded = changed(choices=[tried.model_copy(update={"label": "Try it"}), *others])
    assert reworded.prompt.text.startswith("Try it: ")
    assert set(ids(changed(choices=others))) <= {choice.id for choice in others}


def test_a_format_1_outcome_is_shown_in_todays_words_or_else_whole():
    game, event, changed = old_scene(OLD / "late.wwsave")
    assert isinstance(game._ctx.world.stack[-1].text, ContentText)
    assert changed(choices=event.choices[::-1]).prompt == game.prompt
    assert changed(choices=[Pick(label="Other")]).prompt == game.prompt


@pytest.mark.parametrize(
    ("name", "scene"), [("site", "waste_pupil_dream"), ("story-battle", "arc_distraint_beaten")]
)
def test_a_scene_that_a_format_1_save_waits_for_can_be_retired(content, name, scene):
    events = {each: event for each, event in content.event.items() if each != scene}
    game = Game.load(OLD / f"{name}.wwsave", content=replace(content, event=events))
    assert any("still to come" in notice for notice in game.notices)
    game.submit(game.suggest())


def test_a_format_1_journal_names_a_choice_by_its_position(content):
    ctx = at_the_wall(wall(content, CLIMB, WAIT))._ctx
    assert resume.with_choice_id(ctx, commands.Choose("1")) == commands.Choose("wait")
    assert resume.with_choice_id(ctx, commands.Choose("go_on")) == commands.Choose("go_on")
