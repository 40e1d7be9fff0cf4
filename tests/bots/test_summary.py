from dataclasses import replace

import pytest

from game import Game, commands
from game.bots.results import runs, summary
from game.bots.results.tally import Tally, net_worth
from game.protocol import events
from game.protocol.prompts import Camping, Choice
from game.protocol.rolls import Result, Term

RUN = runs.Run("1", "A", "krok", "dead", 10, 2, 1, 1, 0, "Rat (bite)", "", [], [], {}, 0, [])


@pytest.mark.parametrize(
    ("won", "count", "low", "high"), [(0, 10, 0, 0.2775), (81, 263, 0.2553, 0.3662), (10, 10, 0.7225, 1)]
)
def test_wilson_intervals(won, count, low, high):
    rate = summary.wilson(won, count)
    assert (rate.low, rate.high) == (low, high)


def test_runs_add_up(content):
    played = [RUN, replace(RUN, contracts=2, act=2), replace(RUN, template="ronin", outcome="won")]
    tallies = [Tally(worth=100), Tally(), Tally(worth=300)]
    tallies[0].pages["skill.rifle"], tallies[1].pages["skill.rifle"] = 2, 3
    total = summary.summarise(content, played, tallies)
    assert {name: (r.won, r.runs) for name, r in total.templates.items()} == {"krok": (0, 2), "ronin": (1, 1)}
    assert (total.deaths, total.deaths_by_act) == ({"Rat (bite)": 2}, {1: 1, 2: 1})
    assert (total.died_before_first_contract, total.worth_day_30, total.worth_runs) == (1, 200, 2)
    assert total.came_up["skill"] == {"rifle": 5}
    families = {"battlesuit", "lore", "quick_draw", "ride", "special_weapon"}
    assert set(total.never["skill"]) == set(content.skill) - {"rifle"} - families


@pytest.mark.parametrize(("answered", "drops"), [(Camping(), 1), (Choice("ambushed", "", "", ()), 0)])
def test_a_drop_counts_as_undecided_only_if_nothing_was_asked(content, answered, drops):
    tally = Tally()
    fell = events.Fell(events.Who(1, "A", friend=True), "unconscious")
    tally.watch(Game.new(1, campaign=True, content=content), answered, [events.RoundBegan(1, ()), fell])
    assert tally.undecided_drops == drops


def test_a_real_run_is_tallied_and_stops_with_its_last_day(content):
    game, tally = Game.new(1, campaign=True, content=content), Tally()
    run = runs.play(game, "careful", "krok", last_day=1, tally=tally)
    assert (run.outcome, run.template) == ("stopped", "krok") and run.days > 1
    assert tally.pages[f"event.{content.campaign.opening}"] == 1


def test_a_skill_is_counted_once_for_a_roll_that_it_is_part_of(content):
    tally, terms = Tally(), (Term("Rifle", 2, "skill.rifle"), Term("Cap", -1, "skill.rifle"), Term("DX", 1))
    rolled = events.Checked(events.Who(1, "A"), "Blast", "power.psionic_blast", Result(9, terms, 1), True)
    tally.watch(Game.new(1, campaign=True, content=content), Camping(), [rolled])
    assert tally.pages == {"skill.rifle": 1, "power.psionic_blast": 1}


def test_worth_is_cash_and_goods(content):
    game = Game.new(1, campaign=True, content=content)
    game.submit(commands.PickCharacter("shantach"))
    game.submit(commands.Begin())
    kit = {"heavy_machine_gun": 1, "hea_grenade": 10, "rebreather": 1}
    goods = sum(content.item[name].cost * count for name, count in kit.items())
    assert net_worth(game) == game.view().party[0].credits + goods
