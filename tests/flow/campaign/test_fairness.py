"""What the campaign promises: a decision before any harm, honest risks, and honest books."""

from dataclasses import replace

import numpy as np
import pytest

from game.content.loading import load_content
from game.content.schema.campaign.story import Event
from game.flow import runner
from game.flow.campaign import battles, narrator, shops
from game.flow.combat import encounters, fight_setup, first_sight
from game.flow.modes import meetings
from game.protocol import commands as do
from game.protocol.events import UNSEEN, Attacked, Checked, Noted
from game.protocol.prompts import Choice
from game.protocol.rolls import Result
from game.rules import camp_legality, clock
from game.rules.campaign import facts, wages
from game.rules.campaign.story import quests
from game.rules.characters import create
from game.rules.context import GameContext
from game.saves.codec import WorldCodec, decode_world
from game.state.modes.journey import Meeting
from tests.flow.campaign.test_campaign import DAY, give, stand_at, start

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
        ctx = GameContext(decode_world(*packed), replace(CONTENT, event=called | extra, campaign=figures))
        ctx.world.campaign.tasks.clear()
        return ctx

    return copy


def hire(ctx, template="krok"):
    companion = create.make(ctx, template)
    ctx.world.party.append(companion.id)
    return companion


def in_the_open(ctx):
    stand_at(ctx, "site")
    ctx.world.journey.camp, ctx.world.campaign.quiet = None, 0


def only_foes_notice(ctx, side, other):
    roll = Result(20, (), 10) if side else Result(2, (), -8)
    return Checked(UNSEEN, "Perception", "", roll, roll.passed, perception="first_sight")


def seen_first(monkeypatch):
    """The worst case: the foes see the party, and are not seen."""
    monkeypatch.setattr(first_sight, "_look", only_foes_notice)


def assert_asked_unhurt(ctx, whole):
    runner.run(ctx)
    assert isinstance(ctx.prompt, Choice) and ctx.prompt.topic in OPENINGS
    assert ctx.hero.lf == whole
    assert not any(isinstance(event, Attacked) for event in ctx.events)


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
    ctx = fresh()
    in_the_open(ctx)
    counts = tuple(3 for _ in CONTENT.encounter[name].groups)
    meetings.start_encounter(ctx, Meeting("ruins", name, counts, ctx.world.campaign.weather))
    assert_asked_unhurt(ctx, ctx.hero.lf)


def test_a_hail_that_names_no_price_still_asks_while_a_third_side_is_about(fresh, monkeypatch):
    seen_first(monkeypatch)
    ctx = fresh()
    groups = [[create.spawn(ctx, name)] for name in ("levy_trooper", "wastehound")]
    fight_setup.set_up_fight(ctx, "ruins", "day", ctx.world.campaign.weather, groups, metres=10)
    ctx.map.sides[fight_setup.FOES].faction = "mutants"
    encounters.begin(ctx)
    assert_asked_unhurt(ctx, ctx.hero.lf)


def test_a_raid_on_sleepers_asks_first(fresh, monkeypatch):
    seen_first(monkeypatch)
    ctx = fresh()
    in_the_open(ctx)
    ctx.world.journey.trackers = ["demon_kat"]
    runner.run(ctx)
    whole = ctx.hero.lf
    assert camp_legality.raid_percent(ctx) == 100
    give(ctx, do.Rest(1))
    assert_asked_unhurt(ctx, whole)


@pytest.mark.parametrize("indoors", [False, True])
def test_someone_dropped_by_a_scene_comes_round_or_dies_before_its_fight(fresh, indoors):
    blow = {"verb": "everyone", "do": [{"verb": "damage", "amount": 99, "armor": False}]}
    ctx = fresh(trap={"do": [blow, {"verb": "fight", "foes": [{"creature": "wastehound"}], "first": "foes"}]})
    hire(ctx)
    ctx.hero.scores = {**ctx.hero.scores, "st": 30}  # so that the death roll is passed
    if indoors:
        give(ctx, do.Enter())
    narrator.play(ctx, "trap")
    runner.run(ctx)
    give(ctx, do.Choose(narrator.GO_ON))
    assert ctx.prompt.topic == "ambushed"
    assert all(actor.conscious for actor in ctx.party)


@pytest.mark.parametrize(("quiet", "skill", "shown"), [(0, -30, 100), (0, 30, 100), (3, -30, 0)])
def test_the_raid_chance_shown_is_the_one_rolled(fresh, monkeypatch, quiet, skill, shown):
    seen_first(monkeypatch)
    ctx = fresh(raid_percent=100)
    in_the_open(ctx)
    ctx.world.campaign.quiet, ctx.hero.skills = quiet, {**ctx.hero.skills, "survival": skill}
    runner.run(ctx)
    assert camp_legality.raid_percent(ctx) == shown
    hides = (camp_legality.hide_chance(ctx) or 0) > 0.5
    assert hides == (skill > 0)
    give(ctx, do.Rest(2))
    assert (ctx.world.map is not None) == (bool(shown) and not hides)


def test_wages_come_from_the_purse_and_then_the_bank(fresh):
    ctx = fresh()
    campaign, wage = ctx.world.campaign, wages.wage(ctx)
    hire(ctx), hire(ctx)
    ctx.hero.credits, campaign.bank = 3 * wage, 5 * wage
    clock.pass_time(ctx, 2 * DAY)
    assert wage > 0
    assert (ctx.hero.credits, campaign.bank, campaign.arrears) == (0, 4 * wage, 0)


@pytest.mark.parametrize(("early", "windfall", "stays"), [(1, 0, True), (0, 0, False), (0, 10_000, True)])
def test_the_unpaid_stay_behind_in_a_town(fresh, early, windfall, stays):
    ctx = fresh()
    companion = hire(ctx)
    ctx.hero.credits = 0
    clock.pass_time(ctx, (CONTENT.campaign.unpaid_days - early) * DAY)
    ctx.hero.credits += windfall
    shops.leave_town(ctx)
    assert (companion.id in ctx.world.party) == stays
    assert bool(ctx.world.campaign.arrears) == bool(early)


@pytest.mark.parametrize("act", [1, 2, 3])
def test_the_codex_gives_the_wage_that_is_paid(act):
    assert f" {CONTENT.campaign.wage.given(act=act)}C " in CONTENT.rule["wages"].ruling


def test_the_clinic_treats_companions_of_flesh_and_charges_for_them(fresh):
    ctx = fresh()
    krok, panzer = hire(ctx), hire(ctx, "panzer")
    whole = krok.lf, panzer.lf
    krok.lf, panzer.lf, ctx.hero.credits = krok.lf - 4, panzer.lf - 3, 500
    narrator.play_random_scene(ctx, "feature", feature="clinic")
    runner.run(ctx)
    give(ctx, do.Choose("have_every_wound"))
    assert (krok.lf, panzer.lf, ctx.hero.credits) == (whole[0], whole[1] - 3, 440)


def test_a_band_comes_only_if_its_conditions_hold(fresh):
    bands = [{"creature": "king_rat"}, {"creature": "wastehound", "when": [{"flag": "hounds"}]}]
    ctx = fresh(pack={"do": [{"verb": "fight", "foes": bands}]})
    narrator.play(ctx, "pack")
    runner.run(ctx)
    assert ctx.world.stack[-1].then[0].foes == ["king_rat"]


def test_a_lead_that_is_dropped_is_not_said_to_have_failed(fresh):
    ctx = fresh()
    quests.start(ctx, "arc_janus")
    quests.start(ctx, "arc_bearings")
    narrator.play(ctx, "arc_third_bearing")
    runner.run(ctx)
    told = [event.text for event in give(ctx, do.Choose("mark_vault_burn")) if isinstance(event, Noted)]
    assert "Lead: Janus is given up." in told


@pytest.mark.parametrize(("town", "sold"), [("prometheus", False), ("ikarus", True)])
def test_a_town_s_own_law_decides_what_is_sold_openly(fresh, town, sold):
    ctx = fresh()
    stand_at(ctx, town)
    armorer = CONTENT.feature["armorer"].counter.model_copy(update={"stock": 999})
    stock = shops._stock_up(ctx, facts.here(ctx), "armorer", armorer).counter.stock
    assert any("restricted" in CONTENT.item[item.kind].tags for item in stock) == sold


def test_every_encounter_can_be_met_somewhere_in_the_campaign(fresh):
    ctx = fresh()
    campaign, met = ctx.world.campaign, set()
    campaign.act = 3
    for index in range(len(campaign.atlas.palette)):
        campaign.cell = next(
            cell
            for cell in map(tuple, np.argwhere(campaign.atlas.lands == index).tolist())
            if not facts.place_at(ctx, cell)
        )
        met |= set(battles.encounter_weights(ctx))
    assert set(CONTENT.encounter) - met == set()


def test_no_scene_waits_for_a_place_where_its_kind_is_never_dealt():
    towns = {tag for town in CONTENT.town.values() for tag in town.tags} | {"town"}
    never = {"travel": towns - {"settlement"}, "camp": towns - {"settlement"}, "arrive": {"wild", "site"}}
    stranded = [n for n, e in CONTENT.event.items() if any(c.at in never.get(e.on, ()) for c in e.when)]
    assert stranded == []
