"""No command, and nothing that the window writes, replaces a player's file unasked."""

import argparse
import shutil

import pygame
import pytest

from game import Game, commands
from game.cli import arguments
from game.session.error_reports import write_report
from game.session.save_folder import SaveFolder
from game.ui.settings_file import SettingsFile
from tests.session.script import on_the_road

# A quick line for each subcommand that works as it stands: its positional arguments, and its options.
LINES = {
    "odds": (["khia", "lara"], []),
    "character": (["khia"], []),
    "show": (["item", "dagger"], []),
    "map": (["ruins"], ["--seed", "1"]),
    "arena": (["khia"], ["--vs", "lara", "--runs", "1", "--range", "2", "--seed", "1"]),
    "simulate": ([], ["--stop-after", "1", "--seed", "1"]),
    "inspect": (["save"], []),
    "replay": (["save"], ["--verify"]),
    "check": (["core"], []),
    "new-mod": (["my_mod"], []),
    "schema": ([], []),
    "bench": (["maps"], []),
}


def text_arguments():
    """Every argument of every subcommand that takes free text, and so might take a path."""
    (group,) = (a for a in arguments._parser()._actions if isinstance(a, argparse._SubParsersAction))
    for name, parser in group.choices.items():
        positionals = [action for action in parser._actions if not action.option_strings]
        for action in parser._actions:
            free = action.type is None or not action.type.__qualname__.startswith(("_number", "_word"))
            # Seeds and mods are shared by all subcommands, so one of each is enough.
            shared = action.dest in ("seed", "mods") and name != "simulate"
            if action.nargs != 0 and free and not shared:
                yield name, action.option_strings[0] if action.option_strings else positionals.index(action)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_untouched(before):
    assert [path for path, data in before.items() if not path.exists() or path.read_bytes() != data] == []


@pytest.fixture(scope="module")
def originals(content, tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    game = Game.new(1, campaign=True, content=content)
    for command in (commands.PickCharacter("khia"), commands.Begin()):
        game.submit(command)
        game.save(folder / "khia.wwsave")
    shutil.copy(folder / "khia.wwsave", folder / "lost.wwsave.previous")
    pygame.image.save(pygame.Surface((4, 4)), folder / "drawing.png")
    (folder / "notes.lock").write_text("mine")
    (folder / "draft" / ".schema").mkdir(parents=True)
    (folder / "draft" / ".schema" / "mod.json").write_text("mine")
    return folder


@pytest.fixture
def mine(originals, home, monkeypatch):
    """The player's files, in the saves folder, which is also the current one."""
    shutil.copytree(originals, home)
    monkeypatch.chdir(home)
    return contents(home)


@pytest.mark.parametrize(("name", "argument"), list(text_arguments()))
def test_no_argument_of_any_command_replaces_a_file(wasteworld, content, mine, monkeypatch, name, argument):
    monkeypatch.setattr("game.saves.requirements.load_content", lambda _: content)
    positionals, options = LINES[name]
    if argument == "--encounter":
        options = options[2:]  # it takes the place of --vs
    for target in ("khia.wwsave", "khia.wwsave.previous", "lost.wwsave", "drawing.png", "notes", "draft"):
        if isinstance(argument, int):
            words = [*positionals[:argument], target, *positionals[argument + 1 :], *options]
        else:
            words = [*positionals, *options, argument, target]
        ran = wasteworld(name, *words)
        assert "error of its own" not in ran.err and "--help" not in ran.err
        assert_untouched(mine)


def test_a_bot_plays_a_persons_save_in_a_copy_and_its_own_in_place(wasteworld, mine, content, home):
    line = "simulate --stop-after 1 --resume"
    assert "copy: khia-bot-1.wwsave" in wasteworld(line, "khia.wwsave").err
    assert wasteworld(line, "khia-bot-1.wwsave").err == ""
    assert len(Game.load("khia-bot-1.wwsave", content=content).journal) == 4
    assert wasteworld(line, "khia.wwsave", "--save", "khia.wwsave").status == 2
    assert wasteworld(line, "khia-bot-1.wwsave", "--save", "khia.wwsave").status == 2
    assert_untouched(mine)

    # Once a person has opened a bot's save, it is theirs.
    shelf = SaveFolder()
    shelf.resume(next(save for save in shelf.saves() if "bot" in save.path.name), content).close()
    before = contents(home)
    assert "copy: khia-bot-1-bot-1.wwsave" in wasteworld(line, "khia-bot-1.wwsave").err
    assert_untouched(before)


def test_a_map_is_drawn_over_an_earlier_one_unless_that_was_changed(wasteworld, tmp_path):
    path = tmp_path / "map.png"
    drawn = set()
    for seed in (1, 2):
        assert wasteworld(f"map world --seed {seed} --png", path).status == 0
        drawn.add(path.read_bytes())
    assert len(drawn) == 2
    path.write_bytes(changed := path.read_bytes() + b"more")
    assert "Name another file" in wasteworld("map world --png", path).err
    assert path.read_bytes() == changed


def test_the_windows_own_files_take_new_names(content, home, monkeypatch):
    monkeypatch.setattr("time.strftime", lambda _: "today")
    (home / "obituaries").mkdir(parents=True)
    (home / "reports").mkdir()
    for name in (
        "magda-stern-1.wwsave",
        "magda-stern-2.wwsave.previous",
        "magda-stern-3.wwsave.journal",
        "obituaries/magda-stern-1.txt",
        "obituaries/magda-stern-2.json",
        "obituaries/magda-stern-3.wwsave",
        "reports/error-today-1.json",
        "settings-old-1.toml",
    ):
        (home / name).write_text("mine")
    (home / "settings.toml").write_text("[mine")
    shelf = SaveFolder()
    # Two runs can have the very same obituary.
    for name in (None, "Magda Stern"):
        before, game = contents(home), on_the_road(content, name=name)
        shelf.keep(game)
        game.save(game.save_path)
        shelf.obituary(game)
        write_report(ValueError("x"), game)
        settings = SettingsFile()
        settings.settings.mods = ["enclave"]
        settings.write()
        assert_untouched(before)
    assert (home / settings.set_aside()).read_text("utf-8") == "[mine"
    assert (home / "settings-old-1.toml").read_text("utf-8") == "mine"
