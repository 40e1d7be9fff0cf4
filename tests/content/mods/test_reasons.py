"""The reason that the loader gives for a fault is the true one."""

from pathlib import Path

import pytest

from game import ContentError, GameError, load_content
from game.base.formula import Formula
from game.content.mods import gather_mods, open_mod
from game.content.reading.files import parse_file

GUN = '[item.gun]\ncopy_from = "assault_rifle"\n'


@pytest.mark.parametrize(
    ("manifest", "reason"),
    [
        ('id = "Bad Id!"', "\"Bad Id!\" has a '!'"),
        ("id = 5", "should be text in quotes, not 5"),
        ('id = " "', "is empty"),
        (f'id = "{"a" * 81}"', "the limit is 80 characters"),
        ('ID = "guns"', "in small letters"),
        ('[mod]\nid = "guns"', "under the heading"),
        ('name = "Guns"', "needs a mod.toml with an id"),
    ],
)
def test_a_faulty_mod_id(mod, manifest, reason):
    with pytest.raises(ContentError, match=reason):
        open_mod(Path(mod(files={"mod.toml": manifest})))


@pytest.mark.parametrize(
    ("manifest", "reason"), [("id = oops", "but cannot be read"), ('id = "other"', "has the id 'other'")]
)
def test_a_required_mod_that_is_there_is_not_called_missing(mod, manifest, reason):
    mod(name="home/mods/needed", files={"mod.toml": manifest})
    problems = []
    gather_mods([mod(head='requires = ["needed"]')], problems)
    assert reason in problems[-1].message


def test_a_mod_with_a_space_in_its_id_can_be_required(mod):
    mod(name="home/mods/guns", files={"mod.toml": 'id = "long guns"\nversion = "2"'})
    problems = []
    mods = gather_mods([mod(head='requires = ["long guns >= 2"]')], problems)
    assert ([each.id for each in mods], problems) == (["core", "long guns", "one"], [])


def test_a_file_that_is_not_a_mod_is_not_called_missing(mod):
    with pytest.raises(GameError, match="is a file, but not a zip"):
        load_content([f"{mod()}/a.toml"])


def test_faulty_entries(mod):
    faults = {
        '[item.9mm]\n[item.heir]\ncopy_from = "9mm"': "cannot start with a digit",
        '[item.a]\ncopy_from = ["assault_rifle"]': "should be one id in quotes",
        '[item.b]\ncopy_from = "wastehound"': "belongs to [creature.wastehound]",
        '[item.shotgun]\nremove = "true"': "should be true, with no quotes",
        GUN + "add.cost = 1e12": "is too large",
    }
    with pytest.raises(ContentError) as caught:
        load_content([mod("\n".join(faults))])
    problems = sorted(caught.value.problems, key=lambda problem: problem.line)
    for problem, reason in zip(problems, faults.values(), strict=True):
        assert reason in problem.message


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("cost = 5 weight = 3", "a line of its own"),
        ('tags = ["a" "b"]', "a comma is missing"),
        (f"cost = {'9' * 5000}", "too large"),
    ],
    ids=["two fields", "no comma", "long number"],
)
def test_faulty_syntax(line, reason):
    with pytest.raises(ContentError, match=f"a.toml:3: .*{reason}"):
        parse_file("a.toml", (GUN + line).encode())


@pytest.mark.parametrize(
    ("text", "reason"),
    [("max(1, 2, 3)", "max takes 2 values, not 3"), ("sqrt(4)", "'sqrt' is not one of the functions")],
)
def test_a_faulty_formula(text, reason):
    with pytest.raises(ValueError, match=reason):
        Formula.parse(text)
