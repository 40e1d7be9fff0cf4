"""The kept copies of what the game's own files parse to."""

import sys

import pytest
import tomli

from game.base.folders import CONTENT
from game.content.reading import parsed as copies
from game.content.reading.parsed import parsed

OWN = str(CONTENT / "core" / "knives.toml")
TEXT = 'b = [1, 1.0, true, inf, "é"]\na = { z = 99999999999999999999999 }\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(copies, "FOLDER", tmp_path / "toml")
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    return copies.FOLDER


def test_a_file_is_parsed_once_and_reads_back_the_same(monkeypatch):
    first = parsed(OWN, TEXT)
    monkeypatch.setattr(tomli, "loads", lambda _: pytest.fail("it was parsed again"))
    assert repr(parsed(OWN, TEXT)) == repr(first)


def test_a_changed_file_is_parsed_again_and_takes_the_old_copys_place(folder):
    assert [parsed(OWN, f"a = {number}") for number in (1, 2, 1)] == [{"a": 1}, {"a": 2}, {"a": 1}]
    assert len(list(folder.iterdir())) == 1


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-5], lambda data: data.replace(b"true", b"null")]
)
def test_a_damaged_copy_is_passed_over(folder, damage):
    parsed(OWN, TEXT)
    (copy,) = folder.iterdir()
    copy.write_bytes(damage(copy.read_bytes()))
    assert parsed(OWN, TEXT) == tomli.loads(TEXT)


def test_no_copy_is_kept_of_a_users_mod_or_a_date_or_without_bytecode(folder, tmp_path, monkeypatch):
    parsed(str(tmp_path / "mod.toml"), TEXT)
    assert parsed(OWN, "day = 2020-01-02")["day"].year == 2020
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    parsed(OWN, TEXT)
    assert not folder.exists()


def test_a_folder_that_cannot_be_written_to_does_no_harm(folder):
    folder.write_text("in the way")
    assert parsed(OWN, TEXT) == tomli.loads(TEXT)
