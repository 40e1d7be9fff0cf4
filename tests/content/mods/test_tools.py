"""check, show, new-mod and schema, and the manual that teaches them."""

import json
import re
import shlex
from pathlib import Path

import pytest

from game import ContentError
from game.base.folders import CONTENT
from game.cli.commands import check
from game.cli.main import main
from game.content import manual
from game.content.json_schema import manifest_schema, records
from game.content.reading.files import parse_file
from game.content.review import review
from game.ui.asset_checks import review_with_assets

GUIDE = (manual.PAGE.parent / "modding.md").read_text("utf-8")
EXAMPLES = re.findall(r"```toml\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lf = 2d6 + 2", 'in quotes: "2d6 + 2"'),
        ("attack = { damage = 1M+2 }", 'in quotes: "1M+2"'),
        ("weight = 3,5", "decimal comma"),
        ("attack = { add = 3,5 }", "decimal comma"),
        ("cost = 1,200", "1200"),
        ("weight = 3 kg", "no unit"),
        ("name = “Gun”", "curly"),
        ('name = "Gun”\n', "curly"),
        ('name = "Gun\n', "closing quote"),
        ("patch = True", "small letters"),
        ("cost: 5", "no colon"),
        ("```toml", "delete it"),
        ("// a note", "starts with #"),
        ("[item.long rifle]", "in place of spaces"),
        ("[item.gun]", "twice"),
    ],
)
def test_a_syntax_error_names_its_cause(line, cause):
    with pytest.raises(ContentError) as caught:
        parse_file("a", f"[item.gun]\n{line}".encode())
    (problem,) = caught.value.problems
    assert problem.line == 2
    assert cause in problem.message


def test_a_list_headed_with_single_brackets_is_shown_the_double_ones():
    with pytest.raises(ContentError) as caught:
        parse_file("a", b"[event.e.choices]\n[event.e.choices]")
    assert "[[event.e.choices]]" in caught.value.problems[0].message


def test_one_fault_neither_hides_nor_invents_another(mod):
    hidden = '[item.lost]\nname = """Never closed'
    text = """[item.a]
        copy_from = assault_rifle
        [item.b]
        copy_from = "a"
        [item.c]
        copy_from = "lost"
        weight = 1,5
        [creature.d]
        copy_from = "wastehound"
        mr = "fast"
        kit = ["lost", "a", "sord"]
        [creature.e]
        copy_from = "wastehound"
        art = "wastehund"
        [prefab.cell]
        name = "Cell"
        tags = ["bunker"]
        map = "### #X# ###"
    """
    errors = review_with_assets([mod(text, files={"b.toml": hidden})]).errors
    assert [(Path(e.file).stem, e.line) for e in errors] == [
        *(("a", n) for n in (2, 7, 10, 11, 14, 18)),
        ("b", 2),
    ]
    assert "Did you mean 'sword'" in errors[3].message
    assert "row 2, column 2 cannot be reached" in errors[5].message


@pytest.mark.parametrize(
    ("head", "text", "said"),
    [
        ("drop.town = true", "", "hub = true"),
        ("drop.weather = true", '[weather.still]\nname = "Still"\nweight = 0', "weight above 0"),
        ("", '[biome.ruins]\npatch = true\nfloor = "wall"', "must be walkable"),
    ],
)
def test_content_that_can_make_no_world_is_an_error(mod, head, text, said):
    (error,) = review([mod(text, head=head)]).errors
    assert said in error.message


def test_content_that_nothing_reaches_is_warned_of(mod):
    text = """[creature.shy]
        copy_from = "wastehound"
        [event.loop]
        name = "Loop"
        text = "Again."
        when = [{ flag = "never_set" }]
        do = [{ verb = "later", event = "loop" }]
    """
    found = review([mod(text)])
    assert not found.errors
    assert [warning.line for warning in found.warnings] == [1, 3, 6]


@pytest.mark.parametrize("name", sorted(path.parent.name for path in CONTENT.glob("*/mod.toml")))
def test_every_bundled_mod_is_clean(name):
    found = review_with_assets([] if name == "core" else [name])
    assert found.errors + found.warnings == []


def test_watching_checks_again_after_a_change(mod, monkeypatch, capsys):
    def wait(_):
        if "cost = 1" in Path(folder, "a.toml").read_text():
            raise KeyboardInterrupt
        mod("[item.sword]\npatch = true\ncost = 1")

    folder = mod("[item.sword]\npatch = true\ncost = -10")
    monkeypatch.setattr(check.time, "sleep", wait)
    assert main(["check", "--watch", folder]) == 130
    assert re.search(r"1 error\..*No errors", capsys.readouterr().out, re.DOTALL)


def test_a_new_mod_is_clean_and_show_tells_who_set_what(tmp_path, capsys):
    folder = str(tmp_path / "Big Guns")
    assert main(["new-mod", folder]) == 0
    assert main(["new-mod", folder]) == 2
    found = review([folder])
    assert found.errors + found.warnings == []
    for file in Path(folder).glob("*.toml"):
        assert json.loads((file.parent / file.read_text().split()[1]).read_text())["properties"]
    capsys.readouterr()
    main(["show", "item", "big_guns_ash_rifle", "--json", "--sources", "--mod", folder])
    by = json.loads(capsys.readouterr().out)["set_by"]
    mods = [[each["mod"] for each in by[field]] for field in ("cost", "weight", "attack.range")]
    assert mods == [["big_guns"], ["core"], ["core", "big_guns"]]


def test_every_field_has_a_description():
    every = records()[1] | {"mod.toml": manifest_schema()}
    fields = [
        (name, key, field) for name, record in every.items() for key, field in record["properties"].items()
    ]
    assert [(name, key) for name, key, field in fields if not field.get("description")] == []


def test_no_two_records_share_a_name():
    """pydantic would tell them apart by their modules, whose names are not public."""
    assert [name for name in records()[1] if "__" in name] == []


def test_the_reference_is_current():
    assert manual.PAGE.read_text("utf-8") == manual.manual(), "run: python -m game.content.manual"


def test_every_example_in_the_guide_loads(mod):
    assert len(EXAMPLES) == GUIDE.count("```toml")
    files = dict(EXAMPLES)
    for head in (text for name, text in EXAMPLES if name == "mod.toml"):
        assert review_with_assets([mod(files=files | {"mod.toml": head})]).errors == []
    for path in (CONTENT / "frontier").glob("*.toml"):
        assert path.name == "mod.toml" or path.read_text("utf-8") == files[path.name]


@pytest.mark.soak
@pytest.mark.parametrize("line", re.findall(r"^wasteworld (.*--mod my_mod)$", GUIDE, re.MULTILINE))
def test_every_command_in_the_tutorial_runs(line):
    assert main(shlex.split(line.replace("my_mod", "frontier"))) == 0
