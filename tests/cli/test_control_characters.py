"""No seed, name or path can send a control character to the terminal."""

import pytest

from game import Game

SEED = "a\x1b[2J\x07\x9b\u202e\r\nb"


def plain(text):
    return text.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    "line",
    [
        "character lara",
        "arena lara --vs wastehound --runs 1 --range 4",
        "map ruins",
        "simulate --stop-after 1",
    ],
)
def test_a_seed_is_shown_as_text_on_one_line(wasteworld, line):
    ran = wasteworld(line, "--seed", SEED)
    assert ran.status == 0
    assert plain(ran.out + ran.err)
    assert "a\ufffd[2J\ufffd\ufffd\ufffd\ufffd b" in ran.out


def test_the_seed_itself_is_kept_whole(wasteworld):
    ran = wasteworld("map ruins --json --seed", SEED)
    assert plain(ran.out)
    assert ran.json["seed"] == SEED
    assert (
        ran.json["hash"] != wasteworld("map ruins --json --seed", SEED.replace("\x1b", "\x07")).json["hash"]
    )


def test_a_save_is_described_in_plain_text(wasteworld, content, tmp_path):
    Game.new(SEED, content=content).save(tmp_path / "a.wwsave")
    ran = wasteworld("inspect", tmp_path / "a.wwsave")
    assert "[2J" in ran.out
    assert plain(ran.out)


def test_typed_names_are_echoed_in_plain_text(wasteworld):
    ran = wasteworld("arena --runs 1 --range 4 --vs wastehound", "lara\x1c\r")
    assert ran.out.startswith("lara")
    assert plain(ran.out)
