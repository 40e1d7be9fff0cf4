"""What the campaign promises: a decision before any harm, honest risks, and honest books."""

from dataclasses import replace

import numpy as np
import pytest

from game.content.loading import load_content
from game.content.schema.story import Event
from game.flow import contact, road, runner, staging
from game.flow.campaign import battles, counters, narrator
from game.protocol import commands as do
from game.protocol.events import FIRST_SIGHT, UNSEEN, Attacked, Checked, Noted
from game.protocol.prompts import Choice
from game.protocol.rolls import Result
from game.rules import camping, clock, making
from game.rules.campaign import facts, quests, wages
from game.rules.table import Table
from game.saves.codec import WorldCodec, decode_world
from game.state.journey import Route
from tests.flow.test_campaign import DAY, give, stand_at, start

CONTENT = load_content()
OPENINGS = ("contact", "ambushed", "toll", "aftermath")


@pytest.fixture(scope="module")
def fresh():
    """Copies of one campaign, in Janus, whose Narrator deals only the scenes that it is given."""
    called = {n: e for n, e in CONTENT.event.items() if e.on in ("called", "feature")}
    packed = WorldCodec().encode(start(replace(CONTENT, event=called), hero="magda_stern").world)

    def copy(raid_percent=0, **scenes):
        extra = {n: Event.model_validate({"name": n, "text": "So.", **body}) for n, body in scenes.items()}
        figures = CONTENT.campaign.model_copy(update={"raid_percent": raid_percent})
        table = Table(decode_world(*packed), replace(CONTENT, event=called | extra, campaign=figures))
        table.world.saga.tasks.clear()
        return table

    return copy


def hire(table, template="krok"):
    companion = making.make(table, template)
    table.world.party.append(companion.id)
    return companion


def in_the_open(table):
    stand_at(table, "site")
    table.world.journey.camp, table.world.saga.quiet = None, 0


def only_foes_notice(table, side, other):
    roll = Result(20, (), 10) if side else Result(2, (), -8)
    return Checked(UNSEEN, FIRST_SIGHT, "", roll, roll.passed)


def seen_first(monkeypatch):
    """The worst case: the foes see the party, and are not seen."""
    monkeypatch.setattr(contact, "_look", only_foes_notice)


def assert_asked_unhurt(table, whole):
    runner.run(table)
    assert isinstance(table.world.prompt, Choice) and table.world.prompt.topic in OPENINGS
    assert table.hero.lf == whole
    assert not any(isinstance(event, Attacked) for event in table.events)


def one_of_each_manner():
    """Every encounter with a third side, and one for each way that a leader behaves at first sight."""
    manners = {}
    for name, meeting in CONTENT.encounter.items():
        profile = CONTENT.profile[CONTENT.creature[meeting.groups[0].creature].profile]
        manners.setdefault(name if meeting.rivals else profile.first_sight, name)
    return list(manners.values())


@pytest.mark.parametrize(
    "name",
    [n if n in one_of_each_manner() else pytest.param(n, marks=pytest.mark.soak) for n in CONTENT.encounter],
)
def test_no_encounter_hurts_anyone_before_the_player_has_decided(fresh, monkeypatch, name):
    seen_first(monkeypatch)
    table = fresh()
    in_the_open(table)
    counts = tuple(3 for _ in CONTENT.encounter[name].groups)
    road.meet(table, Route("ruins", name, counts, table.world.saga.weather, 0, 0))
    assert_asked_unhurt(table, table.hero.lf)


def test_a_hail_that_names_no_price_still_asks_while_a_third_side_is_about(fresh, monkeypatch):
    seen_first(monkeypatch)
    table = fresh()
    groups = [[making.spawn(table, name)] for name in ("levy_trooper", "wastehound")]
    staging.stage(table, "ruins", "day", table.world.saga.weather, groups, metres=10)
    table.fight.sides[staging.FOES].faction = "mutants"
    contact.begin(table)
    assert_asked_unhurt(table, table.hero.lf)


def test_a_raid_on_sleepers_asks_first(fresh, monkeypatch):
    seen_first(monkeypatch)
    table = fresh()
    in_the_open(table)
    table.world.journey.trackers = ["demon_kat"]
    runner.run(table)
    whole = table.hero.lf
    assert camping.raid_percent(table) == 100
    give(table, do.Rest(1))
    assert_asked_unhurt(table, whole)


@pytest.mark.parametrize("indoors", [False, True])
def test_someone_dropped_by_a_scene_comes_round_or_dies_before_its_fight(fresh, indoors):
    blow = {"verb": "everyone", "do": [{"verb": "damage", "amount": 99, "armor": False}]}
    table = fresh(
        trap={"do": [blow, {"verb": "fight", "foes": [{"creature": "wastehound"}], "first": "foes"}]}
    )
    hire(table)
    table.hero.scores["st"] = 30  # so that the death roll is passed
    if indoors:
        give(table, do.Enter())
    narrator.play(table, "trap")
    runner.run(table)
    give(table, do.Choose(narrator.GO_ON))
    assert table.world.prompt.topic == "ambushed"
    assert all(actor.conscious for actor in table.party)


@pytest.mark.parametrize(("quiet", "skill", "shown"), [(0, -30, 100), (0, 30, 100), (3, -30, 0)])
def test_the_raid_chance_shown_is_the_one_rolled(fresh, monkeypatch, quiet, skill, shown):
    seen_first(monkeypatch)
    table = fresh(raid_percent=100)
    in_the_open(table)
    table.world.saga.quiet, table.hero.skills["survival"] = quiet, skill
    runner.run(table)
    assert camping.raid_percent(table) == shown
    hides = (camping.hide_chance(table) or 0) > 0.5
    assert hides == (skill > 0)
    give(table, do.Rest(2))
    assert (table.world.fight is not None) == (bool(shown) and not hides)


def test_wages_come_from_the_purse_and_then_the_bank(fresh):
    table = fresh()
    saga, wage = table.world.saga, wages.wage(table)
    hire(table), hire(table)
    table.hero.credits, saga.bank = 3 * wage, 5 * wage
    clock.pass_time(table, 2 * DAY)
    assert wage > 0
    assert (table.hero.credits, saga.bank, saga.arrears) == (0, 4 * wage, 0)


@pytest.mark.parametrize(("early", "windfall", "stays"), [(1, 0, True), (0, 0, False), (0, 10_000, True)])
def test_the_unpaid_stay_behind_in_a_town(fresh, early, windfall, stays):
    table = fresh()
    companion = hire(table)
    table.hero.credits = 0
    clock.pass_time(table, (CONTENT.campaign.unpaid_days - early) * DAY)
    table.hero.credits += windfall
    counters.leave_town(table)
    assert (companion.id in table.world.party) == stays
    assert bool(table.world.saga.arrears) == bool(early)


@pytest.mark.parametrize("act", [1, 2, 3])
def test_the_codex_gives_the_wage_that_is_paid(act):
    assert f" {CONTENT.campaign.wage.given(act=act)}C " in CONTENT.rule["wages"].ruling


def test_the_clinic_treats_companions_of_flesh_and_charges_for_them(fresh):
    table = fresh()
    krok, panzer = hire(table), hire(table, "panzer")
    whole = krok.lf, panzer.lf
    krok.lf, panzer.lf, table.hero.credits = krok.lf - 4, panzer.lf - 3, 500
    narrator.deal(table, "feature", feature="clinic")
    runner.run(table)
    give(table, do.Choose("0"))
    assert (krok.lf, panzer.lf, table.hero.credits) == (whole[0], whole[1] - 3, 440)


def test_a_band_comes_only_if_its_conditions_hold(fresh):
    bands = [{"creature": "king_rat"}, {"creature": "wastehound", "when": [{"flag": "hounds"}]}]
    table = fresh(pack={"do": [{"verb": "fight", "foes": bands}]})
    narrator.play(table, "pack")
    runner.run(table)
    assert table.world.stack[-1].then[0].foes == ["king_rat"]


def test_a_lead_that_is_dropped_is_not_said_to_have_failed(fresh):
    table = fresh()
    quests.start(table, "arc_janus")
    quests.start(table, "arc_bearings")
    narrator.play(table, "arc_third_bearing")
    runner.run(table)
    told = [event.text for event in give(table, do.Choose("1")) if isinstance(event, Noted)]
    assert "Lead: Janus is given up." in told


@pytest.mark.parametrize(("town", "sold"), [("prometheus", False), ("ikarus", True)])
def test_a_town_s_own_law_decides_what_is_sold_openly(fresh, town, sold):
    table = fresh()
    stand_at(table, town)
    armorer = CONTENT.feature["armorer"].counter.model_copy(update={"stock": 999})
    stock = counters._stock_up(table, facts.here(table), "armorer", armorer).counter.stock
    assert any("restricted" in CONTENT.item[item.kind].tags for item in stock) == sold


def test_every_encounter_can_be_met_somewhere_in_the_campaign(fresh):
    table = fresh()
    saga, met = table.world.saga, set()
    saga.act = 3
    for index in range(len(saga.atlas.palette)):
        saga.cell = next(
            cell
            for cell in map(tuple, np.argwhere(saga.atlas.lands == index).tolist())
            if not facts.place_at(table, cell)
        )
        met |= set(battles.abroad(table))
    assert set(CONTENT.encounter) - met == set()


def test_no_scene_waits_for_a_place_where_its_kind_is_never_dealt():
    towns = {tag for town in CONTENT.town.values() for tag in town.tags} | {"town"}
    never = {"travel": towns - {"settlement"}, "camp": towns - {"settlement"}, "arrive": {"wild", "site"}}
    stranded = [n for n, e in CONTENT.event.items() if any(c.at in never.get(e.on, ()) for c in e.when)]
    assert stranded == []
