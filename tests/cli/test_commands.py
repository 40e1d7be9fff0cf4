import json
import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from game.cli.commands import play, show
from game.content.library import KINDS, SINGLETONS
from tests.session.script import SURVEY_RIFLE, on_the_road, write_mod

ROOT = Path(__file__).parents[2]


def process(*words, stdout=subprocess.PIPE, **env):
    command = [sys.executable, *words]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | env, stdout=stdout, stderr=subprocess.PIPE)
    # On a busy machine, any command may be slow enough to report its progress.
    done.stderr = b"".join(line for line in done.stderr.splitlines(True) if b"Ctrl+C stops" not in line)
    return done


def test_a_pregenerated_sheet(wasteworld):
    sheet = wasteworld("character magda-stern --json").json
    assert [sheet[key] for key in ("name", "st", "dx", "in", "pw", "lf")] == ["Magda Stern", 0, 2, 0, 0, 10]
    assert sheet["skills"]["tracking"] == 3
    assert {"mr", "ar", "credits"} <= sheet.keys()
    assert "Tracking 3" in wasteworld("character magda_stern").out


def test_a_rolled_character_follows_any_seed(wasteworld):
    seeds = ("0", "-1", str(2**64 - 1), "-dust")
    sheets = [wasteworld("character cyborg --json --seed", seed).json for seed in seeds]
    assert tuple(sheet.pop("seed") for sheet in sheets) == seeds
    assert len(set(map(json.dumps, sheets))) == len(seeds)
    assert wasteworld("--seed -1 character cyborg --json").json == sheets[1] | {"seed": "-1"}


@pytest.mark.parametrize("kind", KINDS)
def test_every_entry_can_be_shown(wasteworld, content, kind):
    entries = wasteworld("show --json", kind).json
    assert list(entries) == list(content.entries(kind))
    listed, name = wasteworld("show", kind).out, list(entries)[-1]
    assert all(each in listed for each in entries)
    assert wasteworld("show --json", kind, name).json == entries[name]
    assert wasteworld("show", kind, name).out.split()[:2] == ["id", name]


@pytest.mark.parametrize("kind", SINGLETONS)
def test_the_singles_can_be_shown(wasteworld, kind):
    assert wasteworld("show --json", kind).json["name"] in wasteworld("show", kind).out


def test_a_creature_shows_its_figures_plainly(wasteworld):
    hound = wasteworld("show creature wastehound --json").json
    assert [hound[key] for key in ("st", "dx", "in", "pw", "lf", "ar", "mr")] == [3, 1, 1, 1, 15, 4, 6]


def test_a_mod_is_found_by_folder_or_name_and_does_not_linger(wasteworld, home):
    folder = write_mod(home / "mods" / "long_guns", SURVEY_RIFLE)
    assert wasteworld("show item survey_rifle --json --mod", folder).json["cost"] == 900
    assert wasteworld("--mod Long-Guns odds lara khia --weapon survey_rifle --json").json["hit"] > 0
    assert wasteworld("show item survey_rifle").status == 2


def test_a_map_follows_its_seed_and_is_drawn(wasteworld, tmp_path):
    drawn = wasteworld("map ruins --seed 1 --json --png", tmp_path / "map.png").json
    assert drawn == wasteworld("map Ruins --seed 1 --json").json
    assert drawn["hash"] != wasteworld("map ruins --seed 2 --json").json["hash"]
    assert pygame.image.load(tmp_path / "map.png").size == (drawn["width"] * 16, drawn["height"] * 16)


def test_an_arena_counts_its_fights(wasteworld):
    line = "arena shantach,khia:2 --vs 'king rat' --runs 3 --range 20 --biome ruins --seed 1 --json"
    ran = wasteworld(line)
    assert ran.err == ""
    assert [ran.json[key] for key in ("runs", "wins", "losses", "draws")] == [3, 3, 0, 0]
    assert ran.json["mean_rounds"] >= 1
    assert wasteworld(line).json == ran.json
    lost = "arena king_rat --vs shantach,khia:2 --runs 2 --range 20 --biome ruins --light dim --seed 1 --json"
    assert wasteworld(lost).json["losses"] == 2


def test_an_arena_stages_an_encounter_for_a_bot(wasteworld):
    line = "arena khia --encounter hound_pack --policy masher --runs 2 --range 20 --seed 1 --json"
    ran = wasteworld(line).json
    assert ran["casualties"] == ran["losses"] == ran["objectives_failed"] > 0
    assert "Did you mean" in wasteworld("arena khia --encounter hound_pak").err
    assert "not allowed with" in wasteworld("arena khia --encounter hound_pack --vs king_rat").err


def test_inspect_opens_a_save_and_rejects_a_damaged_one(wasteworld, content, tmp_path):
    game, path = on_the_road(content), tmp_path / "run.wwsave"
    game.save(path)
    facts = wasteworld("inspect --json", path).json
    expected = {"format": 2, "character": "Magda Stern", "day": 1, "state_hash": game.state_hash}
    assert facts.items() >= expected.items()
    assert facts["mods"] == ["core"]
    path.write_bytes(path.read_bytes()[:-40])
    ran = wasteworld("inspect", path)
    assert ran.status == 1
    assert "run.wwsave is damaged" in ran.err


def test_check_gives_file_and_line(wasteworld, tmp_path):
    assert wasteworld("check --json").json == {"errors": [], "warnings": []}
    folder = write_mod(tmp_path / "mod", SURVEY_RIFLE.replace("900", '"dear"'))
    (tmp_path / "mod" / "more.toml.txt").write_text("")
    ran = wasteworld("check --json", folder)
    report = json.loads(ran.out)
    assert ran.status == 1
    assert [(Path(e["file"]).name, e["line"]) for e in report["errors"]] == [("guns.toml", 3)]
    assert [Path(warning["file"]).name for warning in report["warnings"]] == ["more.toml.txt"]
    assert "guns.toml:3: item.survey_rifle.cost" in wasteworld("check", folder).out
    assert wasteworld("show item --mod", folder).status == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ods khia lara", "Did you mean 'odds'"),
        ("odds khia", "defender"),
        ("odds kia lara", "Did you mean 'khia'"),
        ("character cybrog", "Did you mean 'cyborg'"),
        ("show items", "Did you mean 'item'"),
        ("show item sord", "Did you mean 'sword'"),
        ("map ruin", "Did you mean 'ruins'"),
        ("arena khia --vs wastehound:0", "count"),
        ("arena khia --vs wastehound:many", "count"),
        ("arena , --vs wastehound", "Each side"),
        ("arena khia --vs wastehound --range 5000", "at most"),
        ("arena khia --vs wastehound --option nothing", "no option"),
        ("check nowhere", "no mod 'nowhere'"),
        ("--quick check", "do not go with"),
        ("--character magda", "Did you mean 'magda_stern'"),
        ("--seed", "expected one argument"),
    ],
)
def test_wrong_usage_exits_2_with_a_message(wasteworld, line, message):
    ran = wasteworld(line)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_the_window_gets_its_options(wasteworld, monkeypatch):
    calls = []
    monkeypatch.setattr(play, "play", lambda **options: calls.append(options))
    assert wasteworld("--seed -5 --quick --character khia --mod a --mod b").status == 0
    assert calls == [{"seed": "-5", "quick": True, "character": "khia", "mods": ["a", "b"]}]


def test_a_fault_in_the_game_is_a_message_and_a_log(wasteworld, monkeypatch, home):
    monkeypatch.setattr(show, "run", lambda args: 1 / 0)
    ran = wasteworld("show item")
    assert ran.status == 1
    assert "Traceback" not in ran.err
    (report,) = (home / "reports").glob("error-*.json")
    assert str(report) in ran.err
    assert "ZeroDivisionError" in report.read_text()


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = process("-m", "game", "show", "skill", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_ascii_terminal_gets_the_text():
    done = process("-m", "game", "character", "khia", "--seed", "沙", PYTHONIOENCODING="ascii:strict")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Khia" in done.stdout


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [("--help", {"pygame", "rich", "numpy", "pydantic", "msgspec"}), ("map ruins", {"pygame", "rich"})],
)
def test_a_command_imports_only_what_it_needs(line, unwanted):
    done = process("-X", "importtime", "-m", "game", *line.split())
    imported = {row.rpartition("|")[2].strip() for row in done.stderr.decode().splitlines()}
    assert done.returncode == 0
    assert "game.cli.main" in imported
    assert not imported & unwanted


@pytest.mark.parametrize("line", ["schema", "new-mod never_written"])
def test_an_unknown_mod_is_refused_even_where_no_mod_is_used(wasteworld, monkeypatch, tmp_path, line):
    monkeypatch.chdir(tmp_path)
    ran = wasteworld(f"{line} --mod enclaev")
    assert (ran.status, ran.out) == (2, "")
    assert "Did you mean 'enclave'" in ran.err
