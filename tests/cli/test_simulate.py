from collections import Counter

import pygame
import pytest

from game import Game, commands
from tests.session.script import on_the_road


def test_a_resumed_run_ends_as_one_played_straight(wasteworld, tmp_path):
    start, save = "simulate --seed dust --character DV-108 --json --stop-after", tmp_path / "run.wwsave"
    (straight,) = wasteworld(start, 60).json["runs"]
    (first,) = wasteworld(start, 25, "--save", save).json["runs"]
    assert (first["outcome"], first["commands"]) == ("stopped", 25)
    assert wasteworld("inspect --json", save).json["state_hash"] == first["state_hash"]
    (resumed,) = wasteworld("simulate --json --stop-after 35 --resume", save).json["runs"]
    # These are counted as a bot plays, so each part of the run has its own share.
    assert {*first["scenes"], *resumed.pop("scenes")} == set(straight.pop("scenes"))
    assert {*first["story_scenes"], *resumed.pop("story_scenes")} == set(straight.pop("story_scenes"))
    assert Counter(first["damage"]) + Counter(resumed.pop("damage")) == straight.pop("damage")
    assert resumed == straight


def test_jobs_change_no_result_and_each_seed_replays_alone(wasteworld):
    line = "simulate --policy random --stop-after 15 --json --seed"
    runs = wasteworld(line, 7, "--runs", 2).json["runs"]
    assert runs[0]["state_hash"] != runs[1]["state_hash"]
    assert wasteworld(line, 7, "--runs", 2, "--jobs", 2).json["runs"] == runs
    assert wasteworld(line, runs[1]["seed"]).json["runs"] == runs[1:]


def test_the_summary_is_readable(wasteworld):
    out = wasteworld("simulate --seed 1 --character khia --stop-after 3 --checkpoints").out
    assert "Khia" in out and "Stopped" in out and "1 (100%)" in out


def test_each_template_is_played_on_the_same_seed_and_summed_up(wasteworld, content):
    played = wasteworld("simulate --each-template --seed 1 --stop-after 1 --json").json
    assert [(run["seed"], run["template"]) for run in played["runs"]] == [("1", t) for t in content.template]
    assert list(played["summary"]["templates"]) == list(content.template)
    assert played["summary"]["outcomes"] == {"stopped": len(content.template)}
    assert "95% interval" in wasteworld("simulate --each-template --stop-after 1").out


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("--policy carful", 2, "Did you mean 'careful'"),
        ("--character khya", 2, "Did you mean 'khia'"),
        ("--runs 0", 2, "whole number"),
        ("--each-template --character khia", 2, "does not go with --character"),
        ("--each-template --save x", 2, "for one run"),
        ("--runs 2 --save x", 2, "for one run"),
        ("--resume nowhere.wwsave", 1, "There is no save"),
        ("--save .", 1, "is a folder"),
    ],
)
def test_bad_input_is_named(wasteworld, line, status, message):
    ran = wasteworld(f"simulate {line}")
    assert (ran.status, ran.out) == (status, "")
    assert message in ran.err


def test_only_a_campaign_is_resumed(wasteworld, content, tmp_path):
    on_the_road(content).save(tmp_path / "road")
    assert "not a campaign" in wasteworld("simulate --resume", tmp_path / "road").err


def test_the_world_map_is_the_campaigns_own(wasteworld, content, tmp_path):
    drawn = wasteworld("map world --seed 3 --json --png", tmp_path / "map.png").json
    game = Game.new(3, campaign=True, content=content)
    game.submit(commands.PickCharacter("khia"))
    game.submit(commands.Begin())
    chart = game.look.campaign().chart
    assert (drawn["width"], drawn["height"]) == chart.lands.shape
    assert drawn["terrain"][chart.palette[0]] == (chart.lands == 0).mean()
    assert pygame.image.load(tmp_path / "map.png").width == drawn["width"] * 16


def test_a_site_is_mapped_level_by_level(wasteworld, content, tmp_path):
    name = max(content.site, key=lambda name: content.site[name].levels)
    first = wasteworld(f"map {name} --seed 1 --json --png", tmp_path / "map.png").json
    assert first["holds"]
    assert first["hash"] != wasteworld(f"map {name} --seed 1 --level 2 --json").json["hash"]
    assert wasteworld(f"map {name} --level 99").status == 2
    assert "Did you mean 'world'" in wasteworld("map wrld").err


@pytest.mark.parametrize("kind", ["event", "prefab", "contract", "quest", "land", "town", "site"])
def test_the_campaigns_content_is_shown(wasteworld, content, kind):
    entries = content.entries(kind)
    assert list(wasteworld(f"show {kind} --json").json) == list(entries)
    name = next(iter(entries))
    assert entries[name].name in wasteworld(f"show {kind} {name}").out
