"""A save always has a way on, and no figure above its maximum, whatever has become of the content."""

from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import structs

from game import Game, commands, prompts
from game.content.schema.conditions import Condition
from tests.session.script import write_mod

OLD = Path(__file__).parents[1] / "frozen" / "format-1"


@pytest.fixture
def in_scene(content, tmp_path):
    game = Game.new(1, campaign=True, content=content)
    for command in (commands.PickCharacter("khia"), commands.Begin()):
        game.submit(command)
    game.save(tmp_path / "save")
    return tmp_path / "save"


def with_opening(content, **changes):
    name = content.campaign.opening
    return replace(content, event=content.event | {name: content.event[name].model_copy(update=changes)})


@pytest.mark.parametrize("fate", ["gone", "hidden", "barred"])
def test_a_scene_that_has_lost_its_choices_can_be_left(content, in_scene, fate):
    pick = content.event[content.campaign.opening].choices[0]
    # Khia is no machine.
    never = [Condition(has="robot")]
    choices = {
        "gone": [],
        "hidden": [pick.model_copy(update={"when": never})],
        "barred": [pick.model_copy(update={"when": [], "needs": never})],
    }
    game = Game.load(in_scene, content=with_opening(content, choices=choices[fate]))
    assert game.legal() == [commands.Choose("go_on")]
    game.submit(commands.Choose("go_on"))
    assert game.legal()


def test_a_changed_scene_shows_todays_text_and_runs_no_verb_again(content, in_scene):
    before = Game.load(in_scene, content=content)
    game = Game.load(in_scene, content=with_opening(content, text="Rain falls on {hero}."))
    assert game.prompt.text == "Rain falls on Khia."
    assert (game.view().party, game.log) == (before.view().party, before.log)


def test_a_retired_scene_closes_with_a_notice(content, in_scene):
    events = {name: event for name, event in content.event.items() if name != content.campaign.opening}
    title = Game.load(in_scene, content=content).prompt.title
    game = Game.load(in_scene, content=replace(content, event=events))
    assert "no longer part of the game" in game.notices[0]
    assert getattr(game.prompt, "title", "") != title and game.legal()


def test_a_stored_question_with_no_answer_is_asked_afresh(content, tmp_path):
    for name in ("contact", "toll", "defence", "aftermath"):
        game = Game.load(OLD / f"{name}.wwsave", content=content)
        legal = game.legal()
        game._ctx.prompt = structs.replace(game.prompt, options=())
        game.save(tmp_path / name)
        assert Game.load(tmp_path / name, content=content).legal() == legal != []


def test_a_character_whose_template_has_other_choices_is_picked_again(content, tmp_path):
    name, template = next((name, each) for name, each in content.template.items() if each.choices)
    game = Game.new(1, content=content)
    game.submit(commands.PickCharacter(name))
    game.save(tmp_path / "save")
    longer = template.model_copy(update={"choices": template.choices * 2})
    loaded = Game.load(
        tmp_path / "save", content=replace(content, template=content.template | {name: longer})
    )
    assert "Pick again" in loaded.notices[0] and isinstance(loaded.prompt, prompts.Creating)
    for command in (commands.PickCharacter(name), commands.Begin()):
        loaded.submit(command)


def test_figures_come_down_to_a_lowered_maximum(tmp_path):
    mod = write_mod(tmp_path / "mod", "")
    game = Game.load(OLD / "late.wwsave")
    world = game._ctx.world
    world.campaign.standing = dict.fromkeys(game.content.faction, -3)
    hero = game._ctx.hero
    hero.items = [structs.replace(hero.items[0], wear=3), *hero.items[1:]]
    game._ctx.content = replace(game.content, mods=game.content.mods | {"long_guns": mod})
    game.save(tmp_path / "save")
    patch = '[ruleset]\npatch = true\nbody.lf = "3"\ncombat.most_wear = 1\n'
    patch += "[campaign]\npatch = true\nmax_standing = 2"
    write_mod(tmp_path / "mod", patch)
    loaded = Game.load(tmp_path / "save")
    hero = loaded.view().party[0]
    assert hero.lf == hero.max_lf.value == 3
    assert all(member.lf <= member.max_lf.value for member in loaded.view().party)
    assert "LF falls from 10 to its new maximum of 3" in loaded.notices[0]
    assert loaded._ctx.hero.items[0].wear == 1
    assert set(loaded._ctx.world.campaign.standing.values()) == {-2}
