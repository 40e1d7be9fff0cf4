from pathlib import Path

import pytest

from game import ContentError, UnknownId, load_content
from tests.session.script import SURVEY_RIFLE, write_mod


def problems_of(*mods):
    with pytest.raises(ContentError) as caught:
        load_content(mods)
    return [(Path(problem.file).name, problem.line, problem.message) for problem in caught.value.problems]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (SURVEY_RIFLE + "weight = \n", 4, "not valid TOML"),
        (SURVEY_RIFLE + "weight =\xa03\n", 4, "no-break space"),
        (SURVEY_RIFLE + "text = “Long”\n", 4, "left double quotation mark"),
        (SURVEY_RIFLE + "text = Long\n", 4, 'in quotes: "Long"'),
        (SURVEY_RIFLE + "wieght = 3\n", 4, "Did you mean 'weight'"),
        (SURVEY_RIFLE.replace("900", "true"), 3, "a whole number, not true"),
        (SURVEY_RIFLE.replace("900", "-1"), 3, "greater than or equal to 0"),
        (SURVEY_RIFLE + "weight = nan\n", 4, "finite"),
        (SURVEY_RIFLE.replace("assault", "asault"), 2, "Did you mean 'assault_rifle'"),
        (SURVEY_RIFLE.replace("assault", "survey"), 2, "circle"),
        (SURVEY_RIFLE + '\n[item.survey_rifle.attack]\nskill = "riffle"\n', 6, "Did you mean 'rifle'"),
        (SURVEY_RIFLE + 'attack = { damage = "2X" }\n', 4, "not a damage rating"),
        (SURVEY_RIFLE + 'attack = { range = "2 * luck" }\n', 4, "cannot use 'luck'"),
        ("\n" + SURVEY_RIFLE.replace("item.", "items."), 2, "Did you mean 'item'"),
        (SURVEY_RIFLE.replace("survey_rifle", '"Long rifle"'), 1, "small letters"),
        ('# A gap.\n[item.club2]\nname = "Club"\n', 2, "cost: this field is required"),
        ('[item.sword]\nname = "Sword"\ncost = 1\n', 1, "patch = true"),
        ("[item.sord]\npatch = true\n", 1, "Did you mean 'sword'"),
        ("x = " + "[" * 5000 + "]" * 5000, 1, "too deeply nested"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_is_placed_and_named(tmp_path, text, line, message):
    ((file, at, said),) = problems_of(write_mod(tmp_path, text))
    assert (file, at) == ("guns.toml", line)
    assert message in said


def test_every_fault_is_reported_at_once(tmp_path):
    text = SURVEY_RIFLE + 'weight = "heavy"\n[creature.hound]\ncopy_from = "wastehound"\nmr = -1\n'
    assert [line for _, line, _ in problems_of(write_mod(tmp_path, text))] == [4, 7]


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8-sig", "\n"), ("utf-8", "\r\n"), ("utf-16", "\r\n")],
)
def test_a_file_loads_however_it_was_saved(tmp_path, encoding, newline):
    text = (SURVEY_RIFLE + 'text = """Très long,\ntrès cher – 900 €."""\n').replace("\n", newline)
    rifle = load_content([write_mod(tmp_path, text.encode(encoding))]).item["survey_rifle"]
    assert (rifle.cost, rifle.text) == (900, "Très long,\ntrès cher – 900 €.")


def test_a_patch_reaches_what_copies_from_it_and_does_not_leak(tmp_path, content):
    guns = write_mod(tmp_path / "a", SURVEY_RIFLE)
    patch = write_mod(tmp_path / "b", "[item.assault_rifle]\npatch = true\nattack.range = 640\n", "far")
    modded = load_content([guns, patch])
    assert modded.item["survey_rifle"].attack.range.value() == 640
    assert modded.item["survey_rifle"].attack.damage == content.item["assault_rifle"].attack.damage
    assert list(modded.mods) == ["core", "long_guns", "far"]
    assert load_content().item == content.item


def test_a_fault_is_blamed_on_the_file_that_holds_it(tmp_path):
    guns = write_mod(tmp_path / "a", SURVEY_RIFLE + 'weight = "heavy"\n')
    text = '[item.survey_rifle]\npatch = true\ncost = 5\n\n[item.longer]\ncopy_from = "survey_rifle"\n'
    with pytest.raises(ContentError) as caught:
        load_content([guns, write_mod(tmp_path / "b", text, "later")])
    assert [(p.file, p.line) for p in caught.value.problems] == [(str(Path(guns, "guns.toml")), 4)]


def test_faults_of_the_manifest(tmp_path):
    first, twin = write_mod(tmp_path / "a", SURVEY_RIFLE), write_mod(tmp_path / "b", "")
    assert "has the id 'long_guns' too" in problems_of(first, twin)[0][2]
    manifest = tmp_path / "b" / "mod.toml"
    manifest.write_text('name = "No id"\n')
    assert "with an id" in problems_of(twin)[0][2]
    manifest.write_text('id = "b"\n' + SURVEY_RIFLE)
    assert problems_of(twin)[0][:2] == ("mod.toml", 2)
    manifest.unlink()
    assert "missing" in problems_of(twin)[0][2]
    with pytest.raises(UnknownId, match="Did you mean 'core'"):
        load_content(["cor"])


def test_a_mod_named_twice_loads_once_and_hidden_files_are_skipped(tmp_path):
    folder = write_mod(tmp_path, SURVEY_RIFLE)
    (tmp_path / ".history").mkdir()
    (tmp_path / ".history" / "guns.toml").write_text(SURVEY_RIFLE)
    assert list(load_content([folder, str(tmp_path / "mod.toml")]).mods) == ["core", "long_guns"]


def test_the_documented_example_mod_loads(tmp_path):
    # People copy this example as it stands, so the base game must leave its id free.
    text = '[item.long_rifle]\ncopy_from = "assault_rifle"\ncost = 900\n'
    assert load_content([write_mod(tmp_path, text)]).item["long_rifle"].cost == 900
