"""A program or a mod that follows a release's docs keeps working."""

import copy
import json
import re
import shlex
from pathlib import Path

import pytest

from game import Game, commands, load_content, prompts
from game.cli.main import main
from tests.frozen import interface

RELEASES = sorted(Path(__file__).parent.glob("release-*"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)

# The keys that the manuals give for each command's JSON. A dot steps into an object or a list's first member.
JSON_KEYS = {
    "odds magda_stern wastehound --weapon assault_rifle --burst --range 70": """attacker defender weapon
        defence range burst seed simulated hit mean_damage down damage modifiers.label modifiers.value
        defence_modifiers armor""",
    "simulate --seed 1 --stop-after 5": """policy runs.seed runs.character runs.template runs.outcome
        runs.commands runs.days runs.fights runs.act runs.contracts runs.cause runs.state_hash
        summary.wins.runs summary.wins.won summary.wins.rate summary.wins.low summary.wins.high
        summary.templates summary.outcomes summary.deaths summary.deaths_by_act
        summary.died_before_first_contract summary.encounters summary.undecided_drops summary.worth_day_30
        summary.worth_runs summary.came_up.skill summary.came_up.power summary.came_up.event
        summary.never.skill summary.never.power summary.never.event""",
    "character psycher": """name template st dx in pw lf mr ar credits skills powers abilities disadvantages
        hand load carry items seed""",
    "show creature wastehound": "st dx in pw lf ar mr",
    "show item assault_rifle --sources": "set_by.cost.mod set_by.cost.file set_by.cost.line",
    "map biome:bunker --seed 1": "kind seed width height hash terrain holds",
    "arena khia,wastehound:3 --vs lara --runs 1 --range 4": "runs wins losses draws mean_rounds seed",
    "inspect SAVE": "format version character place day seed mods state_hash commands notices",
    "replay SAVE --verify": "commands matches difference",
    "check": "errors warnings",
    "new-mod fresh": "id folder files",
    "schema --manifest": "properties.id",
}


def blocks(release, page, language):
    text = (release / f"{page}.md.txt").read_text("utf-8")
    return [
        body for kind, body in re.findall(r"^```(\w*)\n(.*?)^```", text, re.DOTALL | re.M) if kind == language
    ]


def recorded(release):
    return json.loads((release / "interface.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def today():
    return interface.describe()


@each_release
def test_every_command_flag_member_setting_and_id_is_still_there(release, today):
    for group, names in recorded(release)["names"].items():
        assert set(names) - set(today["names"][group]) == set(), group


@each_release
@pytest.mark.parametrize("graph", ["records", "toml"])
def test_every_field_and_fixed_word_is_still_there(release, today, graph):
    assert interface.lost_from(recorded(release)[graph], today[graph]) == []


def test_the_comparison_minds_a_loss_but_not_an_addition_or_a_new_class_name():
    old = recorded(RELEASES[0])["toml"]
    new = json.loads(re.sub(r'"(@?)(Item|Hurt)"', r'"\1New\2"', json.dumps(old)))
    new["NewItem"]["fields"]["colour"] = []
    new["NewItem"]["fields"]["slot"].append("=pocket")
    assert interface.lost_from(old, new) == []

    def lost_after(change):
        changed = copy.deepcopy(new)
        change(changed)
        return " ".join(interface.lost_from(old, changed))

    assert ".item.cost is gone" in lost_after(lambda graph: graph["NewItem"]["fields"].pop("cost"))
    assert "amount is gone" in lost_after(lambda graph: graph["NewHurt"]["fields"].pop("amount"))
    assert "no longer takes" in lost_after(lambda graph: graph["NewItem"]["fields"]["slot"].pop(0))
    assert "now required" in lost_after(lambda graph: graph["NewItem"]["required"].append("colour"))


@pytest.mark.parametrize("line", JSON_KEYS)
def test_every_json_key_is_still_given(line, content, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Game.new(1, content=content)
    game.submit(commands.PickCharacter("lara"))
    game.save("SAVE")
    assert main([*shlex.split(line), "--json"]) == 0
    document = json.loads(capsys.readouterr().out)
    for path in JSON_KEYS[line].split():
        value = document
        for key in path.split("."):
            value = value[0] if isinstance(value, list) else value
            assert key in value, path
            value = value[key]


@each_release
def test_the_released_manuals_bot_still_plays(release, capsys):
    (code,) = blocks(release, "command-line", "python")
    names = {}
    exec(code, names)
    record = names["game"].view().record
    assert record.legs == 2 or record.cause
    assert str(record) in capsys.readouterr().out


def write_mod(folder, examples):
    for example in examples:
        path = folder / example.split()[1]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(example, "utf-8")


@each_release
def test_the_released_guides_mods_and_command_lines_still_work(release, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples = blocks(release, "modding", "toml")
    # Each `mod.toml` in the guide begins another mod. The first is the one that its commands are tried on.
    starts = [index for index, example in enumerate(examples) if example.startswith("# mod.toml")]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        folder = tmp_path / (f"mod_{start}" if start else "my_mod")
        write_mod(folder, examples[start:end])
        assert "my_mod" in load_content([str(folder)]).mods
    shell = "".join(blocks(release, "modding", "") + blocks(release, "command-line", ""))
    lines = [line for line in shell.splitlines() if "[" not in line]
    assert len(lines) >= 6
    for line in lines:
        words = [word for word in shlex.split(line)[1:] if word != "--watch"]
        shorter = ["--stop-after", "2", "--jobs", "1"] if words[0] == "simulate" else []
        assert main([*words, *shorter]) == 0, (line, capsys.readouterr().err)


@pytest.mark.parametrize(
    "archive",
    [path for release in RELEASES for path in sorted(release.glob("*.zip"))],
    ids=lambda path: path.stem,
)
def test_a_bundled_mod_still_works_by_name_and_as_it_was_released(archive):
    """A modder may have copied it, as the guide invites them to."""
    for mod in (archive.stem, str(archive)):
        game = Game.new(1, campaign=True, mods=[mod])
        for _ in range(30):
            if not isinstance(game.prompt, prompts.Over):
                game.submit(game.suggest("reckless"))
        assert archive.stem in game.content.mods and game.campaign().quests
