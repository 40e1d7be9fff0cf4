"""The log's wording, and its panel."""

from types import SimpleNamespace
from typing import get_args

import pytest

from game.base.words import plural
from game.protocol import events as ev
from game.protocol.rolls import Result, Term
from game.ui import kit
from game.ui.widgets.log import LogPanel
from game.ui.widgets.log.digest import digest
from game.ui.widgets.log.sums import percent
from tests.ui.driver import Driver

MAGDA = ev.Who(1, "Magda", True, (0, 0))
HOUND, OTHER_HOUND = (ev.Who(n, "Wastehound", False, (9, n)) for n in (2, 3))
ROLL = Result(17, (Term("Rifle", 4, "skill.rifle"), Term("Long range", -4), Term("Dexterity", 0)), 7)
PATH = ((0, 0), (1, 0), (2, 0))


def shot(roll=ROLL):
    return ev.Attacked(
        MAGDA, HOUND, "Assault rifle", "item.assault_rifle", "ranged", (), roll, (2,), 0, "Dodge",
        Result(6, (), -4), 7, 2, (Term("1M", 7),), (Term("Hide", 4),), 6, "wound",
    )  # fmt: skip


EVERY = [
    ev.RangeRolled("2d6 * 10", (3, 4), 70),
    ev.RoundBegan(1, (ev.Initiative(MAGDA, 7, 9),)),
    ev.Moved(HOUND, PATH, 36, "run"),
    shot(),
    ev.Checked(MAGDA, "Perception", "", ROLL, True, HOUND, Result(12, (), 2)),
    ev.Thrown(MAGDA, "Grenade", "", ROLL, (1, 1), (2, 2), 4),
    ev.Used(MAGDA, "Hide", ""),
    ev.Harmed(HOUND, "Grenade", "", (5, 6), 11, Result(12, (), 2), (Term("Hide", 4),), 5),
    ev.Healed(MAGDA, 3),
    ev.Fell(HOUND, "fled"),
    ev.StatusChanged(MAGDA, "Webbed", "", True, 1),
    ev.Noticed(HOUND, "hearing", 40),
    ev.Handled(MAGDA, "takes", "Rope", ""),
    ev.TileChanged((1, 1), "crate", "debris", "Crate", "broken"),
    ev.Reacted("Wood burns", "substance.fire", ((1, 1),), "fire", False),
    ev.Stopped("A new foe."),
    ev.Noted("The ground trembles.", warning=True),
    ev.FightEnded("won"),
    ev.Stirred(HOUND, "searching", "body"),
    ev.Alarmed(HOUND, "runner"),
]


def words(*events):
    rows = digest(events, 10)
    return [" ".join(f"{r.headline} {''.join(w.text for w in r.working)} {r.result}".split()) for r in rows]


def test_every_kind_of_event_has_a_row():
    assert {type(event) for event in EVERY} == set(get_args(ev.Event))
    assert all(len(words(event)) == 1 for event in EVERY)


def test_a_party_that_is_found_together_is_one_row():
    found = [ev.Noticed(who, "sight", 0, by_foes=True) for who in (MAGDA, ev.Who(4, "Khia", True, (1, 0)))]
    assert words(found[0]) == ["Magda is seen by the enemy"]
    assert words(*found) == ["Your party is seen by the enemy"]


def test_things_picked_up_together_are_one_row():
    rope, torch = (ev.Handled(MAGDA, "takes", name, "") for name in ("Rope", "Torch"))
    stowed = ev.Handled(MAGDA, "stows", "Rope", "")
    assert words(rope, torch, stowed) == ["Magda picks up Rope, Torch", "Magda puts away Rope"]


def test_an_attack_shows_its_whole_sum():
    assert words(shot()) == [
        "Magda fires at Wastehound Assault rifle +4 rifle −4 long range = 7 successes"
        " · dodge 6 fails · burst 2 · 2 × (7 − AR 4) 6 damage"
    ]


def test_a_blast_shows_what_the_dodge_and_the_armor_took_off():
    assert words(EVERY[7]) == [
        "Wastehound is hurt (cause: Grenade; rolled 5 + 6, for 11)"
        " · dodge 12 = 2 successes · 11 − 2 − AR 4 5 damage"
    ]


def test_the_cause_of_harm_does_not_run_into_its_figures():
    shock = ev.Harmed(MAGDA, "Terminal", "", (2,), 2, None, (), 2)
    assert words(shock) == ["Magda is hurt (cause: Terminal; rolled 2) 2 damage"]


def test_things_that_are_alike_are_counted():
    grenade, rope = (ev.Handled(MAGDA, "takes", name, "") for name in ("HEA grenade", "Rope"))
    assert words(grenade, rope, grenade) == ["Magda picks up HEA grenade ×2, Rope"]
    bought = ev.Handled(MAGDA, "buys", "Medgel", "", 120)
    assert words(bought, bought) == ["Magda buys Medgel ×2 for 240C"]
    assert words(ev.Handled(MAGDA, "drops", "Medgel", "", count=3)) == ["Magda drops Medgel ×3"]


def test_the_name_of_an_action_is_left_whole():
    assert words(ev.Used(HOUND, "Draw breath", "", MAGDA)) == ["Wastehound: draw breath on Magda"]
    assert words(ev.Used(MAGDA, "Code of Honor", "")) == ["Magda: Code of Honor"]


def test_fumbles_and_megasuccesses_are_named():
    assert "fumble = 9 failures" in words(shot(Result(1, (), -9, fumble=True)))[0]
    assert "megasuccess, second die 15" in words(shot(Result(20, (), 15, extra_die=15)))[0]


def test_a_fall_joins_the_blow_that_caused_it():
    (row,) = words(shot(), ev.Fell(HOUND, "unconscious"))
    assert row.endswith("6 damage: drops")
    assert words(shot(), ev.Fell(OTHER_HOUND, "dead"))[1] == "Wastehound dies"


def test_moves_are_merged_and_own_steps_left_out():
    runs = [ev.Moved(who, PATH, 36, "run") for who in (HOUND, OTHER_HOUND)]
    assert words(*runs) == ["2 wastehounds run 36 m"]
    assert words(runs[0], runs[0]) == ["Wastehound runs 72 m"]
    assert words(ev.Moved(MAGDA, PATH[:2], 2, "walk")) == []


@pytest.mark.parametrize(("one", "many"), [("rat", "rats"), ("witch", "witches"), ("sentry", "sentries")])
def test_plurals(one, many):
    assert plural(one) == many


def test_only_the_certain_and_the_impossible_read_as_such():
    assert [percent(p) for p in (0, 0.001, 0.36, 0.999, 1)] == ["0%", "<1%", "36%", ">99%", "100%"]


class Host(kit.Screen):
    def __init__(self, content, events, width):
        self.opened = []
        game = SimpleNamespace(log=events, content=content)
        self.app = SimpleNamespace(game=game, open_codex=self.opened.append)
        self.panel, self.width = LogPanel(self.app), width

    def draw(self, canvas):
        self.app.window = self.stack
        self.panel.draw(canvas, (0, 0, self.width, 126))


@pytest.mark.parametrize("width", [400, 940])
def test_a_long_row_wraps_and_links_to_the_codex(content, width):
    host = Host(content, [shot(Result(20, ROLL.terms * 4, 15, extra_die=15))], width)
    player = Driver(host, size=(1024, 640))
    assert player.shows("2 × (7 − AR 4)") and not any("…" in text for text in player.texts())
    player.click("Assault rifle")
    assert host.opened == ["item.assault_rifle"]
    player.hover("Magda fires")
    assert player.shows("Net successes")


def test_it_scrolls_and_opens_out(content):
    player = Driver(Host(content, [ev.Noted(f"Note {n}.") for n in range(20)], 900))
    assert player.shows("Note 19.") and not player.shows("Note 5.")
    player.wheel("Note 19.", 12)
    assert player.shows("Note 5.") and not player.shows("Note 19.")
    player.press("l")
    assert player.shows("Note 0.") and player.shows("Note 19.")


def test_moves_make_way_for_the_rolls_of_the_last_command(content):
    log = [ev.Noted("Earlier.")]
    player = Driver(Host(content, log, 1200))
    log += [shot(), *(ev.Moved(ev.Who(n, f"Beast {n}"), PATH, 9, "run") for n in range(5, 12))]
    player.hover((5, 500))
    assert player.shows("Magda fires at Wastehound")


def test_a_blast_is_told_in_one_row():
    drum = ev.TileChanged((0, 0), "drum", "scrap", "Drum", "broken", 6, text="The drum bursts")
    crate = ev.TileChanged((1, 0), "crate", "debris", "Crate", "broken")
    oil = ev.Reacted("The oil goes up", "substance.oil", ((0, 0),), "fire", False)
    (row,) = digest([drum, crate, oil, crate, drum], 10)
    assert row.headline == "The drum bursts\xa0×2. The oil goes up. Broken: crate\xa0×2."


def test_a_fire_is_news_only_when_it_begins():
    spreads = ev.Reacted("The fire spreads", "substance.fire", ((0, 0),), "fire", False)
    burning = [event for number in range(1, 6) for event in (ev.RoundBegan(number, ()), spreads)]
    again = [ev.RoundBegan(6, ()), ev.RoundBegan(7, ()), spreads]
    for events, times in ((burning, 1), (burning + again, 2)):
        assert [row.headline for row in digest(events, 10)].count("The fire spreads.") == times


def test_a_status_that_several_gain_takes_one_row():
    events = [
        ev.StatusChanged(who, "Rallied", "status.rallied", True, 4) for who in (HOUND, OTHER_HOUND, MAGDA)
    ]
    assert [row.headline for row in digest(events, 10)] == ["2 wastehounds", "Magda"]
