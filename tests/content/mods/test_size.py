"""A mod that is too large is refused before the slow work on it is done."""

import zipfile
from pathlib import Path

import pytest
import tomli

from game import ContentError
from game.content.loading import load
from game.content.mods import open_mod
from game.content.reading import limits
from game.content.reading.files import parse_file

GUN = '[item.gun]\ncopy_from = "assault_rifle"\n'


def copies(numbers):
    return "".join(GUN.replace("gun", f"gun{number}") for number in numbers)


@pytest.fixture
def parses(monkeypatch):
    """The length of each text that is parsed."""
    lengths, loads = [], tomli.loads
    monkeypatch.setattr(tomli, "loads", lambda text: lengths.append(len(text)) or loads(text))
    return lengths


def test_a_file_of_too_many_values_is_refused_unparsed(parses):
    with pytest.raises(ContentError, match="too many values: the limit is 500,000"):
        parse_file("a.toml", b"a = [" + b"1," * 500_000 + b"]")
    assert parses == []


@pytest.mark.parametrize(
    "form", ['a = "\\"{}"', "a = '{}'", 'a = """\n"{}"""', "a = '''\n'{}'''", "a = 1 # {}"]
)
def test_marks_in_text_are_not_values(form):
    assert list(parse_file("a.toml", form.format(",=[" * 200_000).encode()).tables) == ["a"]


@pytest.mark.parametrize(("limit", "most"), [("ENTRIES", 15), ("VALUES", 30)])
def test_the_limits_cover_all_of_a_mods_files_together(mod, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    place, problems = mod(copies(range(10)), files={"b.toml": copies(range(10, 20))}), []
    assert open_mod(Path(place)).read(problems) == []
    (problem,) = problems
    assert f"b.toml:1: with this file the mod has too many {limit.lower()}" in str(problem)


def test_a_long_file_is_not_parsed_again_for_each_syntax_error(parses):
    with pytest.raises(ContentError, match="decimal comma"):
        parse_file("a.toml", b"#" * 3 * limits.MEGABYTE + b"\na = 1,5" * 20)
    assert len(parses) == 1


def test_nothing_is_validated_once_too_much_is_copied(mod, monkeypatch):
    monkeypatch.setattr(limits, "COPIED_VALUES", 20_000)
    loading = load([mod(copies(range(2000)))])
    assert "too much is copied" in loading.problems[0].message
    assert not loading.entries


def test_a_long_list_of_faults_is_cut_short(mod):
    assert len(load([mod(f"{GUN}tags = {[1] * 2000}")]).problems) == 100


@pytest.mark.parametrize("prefix", ["", "outer/"])
def test_folders_in_a_zip_nest_as_deep_as_those_on_disk(tmp_path, prefix):
    def packed(depth):
        with zipfile.ZipFile(tmp_path / "m.zip", "w") as archive:
            archive.writestr(f"{prefix}mod.toml", 'id = "m"')
            archive.writestr(f"{prefix}{'a/' * depth}a.toml", GUN)
        return tmp_path / "m.zip"

    assert len(open_mod(packed(32)).members) == 2
    with pytest.raises(ContentError, match="the limit is 32 folders"):
        open_mod(packed(33))


def test_a_throw_whose_odds_could_never_be_worked_out_is_refused(mod):
    def grenade(name, *amounts):
        verbs = ", ".join(f'{{ verb = "damage", amount = "{amount}" }}' for amount in amounts)
        return f'[item.{name}]\ncopy_from = "hea_grenade"\nactions.1.do = [{verbs}]\n'

    text = grenade("vast", *["d100 * d100"] * 2) + grenade("many", *["3d6"] * 10)
    (problem,) = load([mod(text + grenade("single", "10d100 * 10d100"))]).problems
    assert problem.message.startswith("item.vast.actions.1.do: its damage rolls can together fall")
