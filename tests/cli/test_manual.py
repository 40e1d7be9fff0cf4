"""docs/command-line.md against the command line."""

import re
from pathlib import Path

import pytest

from game.cli import arguments
from tests.session.script import on_the_road

PAGE = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text("utf-8")


def passage(command):
    """Its section, or its row in the table."""
    found = re.search(rf"^## {command}\n(?s:.*?)^## |^\| `{command}\b.*", PAGE, re.MULTILINE)
    assert found, f"the manual leaves out {command}"
    return found[0]


@pytest.mark.parametrize("command", arguments.SUBCOMMANDS)
def test_every_command_and_flag_is_in_the_manual(wasteworld, command):
    assert passage(command)
    flags = set(re.findall(r"--[a-z-]+", wasteworld(f"{command} --help").out))
    assert "--json" in flags and flags - set(re.findall(r"--[a-z-]+", PAGE)) == set()


@pytest.mark.parametrize(
    "line",
    [
        "odds lara wastehound",
        "character lara --seed 1",
        "map ruins --seed 1",
        "arena lara --vs wastehound --runs 1 --range 4 --seed 1",
        "simulate --stop-after 0 --seed 1",
        "inspect SAVE",
        "replay SAVE --verify",
    ],
)
def test_every_json_key_is_in_the_manual(wasteworld, content, home, line):
    on_the_road(content).save(home / "SAVE")
    keys = set(wasteworld(f"{line} --json").json)
    assert keys and keys - set(re.findall(r"`(\w+)`", passage(line.split()[0]))) == set()
