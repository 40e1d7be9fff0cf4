"""Legwork: what it costs and gives, what the dossier shows, and the rivals on the same paper."""

from dataclasses import replace

import msgspec
import pytest

from game.base.errors import Refusal
from game.content.loading import load_content
from game.flow import runner
from game.flow.campaign import enter_leave, overworld
from game.protocol import commands as do
from game.protocol.events import Checked, Noted
from game.protocol.prompts import Choice
from game.rules import clock
from game.rules.campaign import facts
from game.rules.campaign.story import naming, persons
from game.rules.hunts import rounds
from game.rules.legwork import clues, inquiries, rivals
from game.session.game import Game
from game.state.campaign.dossier import Inquiry, RivalHunter
from game.view.look import Look
from tests.bounty import on_a_bounty
from tests.scene import scripted

PASS, FAIL = 19, 2
CORE = load_content()


@pytest.fixture(scope="module")
def offering_all(content):
    return replace(
        content, legwork={name: w.model_copy(update={"percent": 100}) for name, w in content.legwork.items()}
    )


class Case:
    """A bounty held by a hunter who can try anything, on roads where nothing happens."""

    def __init__(self, content, rival="old_hand"):
        game, self.task = on_a_bounty(content, credits=5000)
        self.ctx, self.hunt, self.look = game._ctx, self.task.hunt, Look(game._ctx)
        self.campaign, hero = self.ctx.world.campaign, self.ctx.hero
        hero.skills, hero.powers = {**hero.skills, "courtier": 1, "robomancy": 1}, {"telepathy": 1}
        hero.abilities, hero.scores = {**hero.abilities, "psyker": 1}, {**hero.scores, "pw": 1}
        hero.disadvantages, self.campaign.quiet, self.campaign.off_road = [], 999, -999
        person = persons.make(self.ctx, self.ctx.stream("story"), content.rival[rival].creature)
        self.task.roles["rival"] = person.id
        self.rival = RivalHunter(person.id, rival, self.ctx.world.minutes)
        self.hunt.dossier.rivals = [self.rival]
        rivals.delay(self.ctx, self.task, self.rival, content.rival[rival].steps[0].hours)

    @property
    def file(self):
        return self.look.dossiers()[0]

    def errand(self, name):
        return next(each for each in self.look.errands(self.task.id) if each.offer.page == f"legwork.{name}")

    def send(self, command, *dice):
        self.ctx.events = []
        with scripted(self.ctx, (*dice, ...) if dice else None):
            runner.answer(self.ctx, command)
        runner.run(self.ctx)
        return self.ctx.events

    def stand_at(self, cell):
        enter_leave.close(self.ctx)
        self.campaign.inside, self.campaign.cell = None, cell
        self.hunt.passed_until = 10**9
        runner.run(self.ctx)

    def attempt(self, name, die=PASS):
        self.stand_at(self.errand(name).cell)
        errand = self.errand(name)
        return errand, self.send(errand.offer.command, *([die] if errand.chance else []))


@pytest.fixture
def case(offering_all):
    return Case(offering_all)


@pytest.mark.parametrize(
    "name", [name for name, work in CORE.legwork.items() if work.rival != "fought" and not work.arranges]
)
def test_each_kind_costs_and_gives_what_the_dossier_showed(case, name):
    work = CORE.legwork[name]
    if work.where == "lair":
        clues.learn(case.ctx, case.task, "lair")
    reward, strikes, start = case.task.reward, case.file.rivals[0].strikes_at, case.ctx.world.minutes
    errand, events = case.attempt(name)
    (note,) = case.hunt.dossier.notes
    assert note.passed and len(note.facts) >= errand.facts
    assert tuple(map(clues.kind_of, note.facts)) == errand.gives[: len(note.facts)]
    assert set(note.facts) <= set(case.hunt.known)
    assert (case.ctx.hero.credits, case.task.reward) == (5000 - errand.offer.credits, reward - errand.share)
    assert case.ctx.world.minutes - start == 60 * errand.hours
    assert case.hunt.warned == (errand.warning_chance == 1)
    assert case.file.rivals[0].strikes_at == (
        None if work.rival == "quits" else strikes + 60 * work.delay_hours
    )
    rolled = [event.roll.terms for event in events if isinstance(event, Checked)]
    assert rolled[:1] == [errand.terms] or errand.chance is None
    assert case.file.notes[0].source.name and "{" not in case.file.notes[0].text


def test_a_failure_gives_nothing_warns_the_mark_and_cannot_be_tried_again(case):
    errand, _ = case.attempt("ask_in_bar", FAIL)
    assert errand.warning_chance == pytest.approx(1 - errand.chance)
    assert case.hunt.known == [] and case.file.warned and case.file.notes[0].warned
    with pytest.raises(Refusal, match="not on offer"):
        case.send(errand.offer.command)


def test_legwork_that_cannot_be_done_is_refused_with_the_reason(case):
    case.ctx.hero.credits = 3
    for command, reason in [
        (do.Investigate(case.task.id, "pay_informer"), "only 3C"),
        (do.Investigate(case.task.id, "case_lair"), "find the lair"),
        (do.Investigate(case.task.id, "no_such_thing"), "not on offer"),
        (do.Investigate(-1, "pay_informer"), "no such bounty"),
        (do.LieInWait(case.task.id, "well"), "learn the round"),
    ]:
        with pytest.raises(Refusal, match=reason):
            case.send(command)


def test_one_command_leaves_town_travels_and_does_the_work(case):
    overworld.enter(case.ctx, 0)
    case.ctx.world.stack[-1].arriving = False
    runner.run(case.ctx)
    errand = case.errand("cast_about")
    assert case.campaign.inside is not None and errand.cell != case.campaign.cell
    case.hunt.round = [stop for stop in case.hunt.round if stop.at == "lair"]
    case.send(errand.offer.command)
    assert case.campaign.cell == errand.cell and case.file.knows("lair")
    assert case.look.campaign().goal.cell == case.task.spots["goal"].cell
    assert abs(case.ctx.world.minutes - errand.ends) <= 120


def test_an_errand_is_dropped_by_a_change_of_course(case):
    case.stand_at(case.campaign.cell)
    case.hunt.dossier.errand = Inquiry("pay_informer")
    case.send(do.Go(case.task.spots["other"].cell))
    assert case.hunt.dossier.notes == [] and case.hunt.dossier.errand is None
    assert not any(isinstance(event, Noted) and "for nothing" in event.text for event in case.ctx.events)


def test_what_is_not_known_makes_no_difference_to_the_view(case):
    def shown():
        quests = case.look.campaign().quests
        return msgspec.json.encode((case.look.dossiers(), case.look.errands(case.task.id), quests))

    before, content, hunt = shown(), case.ctx.content, case.hunt
    assert naming.spot_name(case.ctx, case.task.spots["goal"]).encode() not in before
    hunt.traits = [
        next(
            name
            for name, t in content.mark_trait.items()
            if t.kind == content.mark_trait[old].kind and name != old
        )
        for old in hunt.traits
    ]
    hunt.paper_lied, hunt.crew, hunt.round = not hunt.paper_lied, [], hunt.round[:1]
    case.task.spots["goal"] = case.task.spots["road"]
    assert shown() == before


def test_the_known_round_says_where_the_mark_will_be_and_an_ambush_waits_for_them(case):
    for fact in ("lair", "round"):
        clues.learn(case.ctx, case.task, fact)
    file = case.file
    for minute in range(file.now, file.now + 5000, 170):
        assert file.haunt_at(minute) == rounds.haunt_at(case.hunt, minute)
    haunt = next(each for each in file.haunts if each.haunt in ("well", "road") and not each.now)
    case.stand_at(haunt.cell)
    case.hunt.passed_until = 0
    case.send(do.LieInWait(case.task.id, haunt.haunt))
    mark, trait = case.task.roles["target"], case.hunt.traits[0]
    assert mark in case.ctx.world.actors
    pages = [line.page for line in case.look.reading(mark).habits]
    case.hunt.known.append(trait)
    assert [line.page for line in case.look.reading(mark).habits] == [f"mark_trait.{trait}", *pages]


def test_the_dossier_marks_the_lair_only_with_what_is_known(case):
    case.hunt.round = [stop for stop in case.hunt.round if stop.at == "lair"]
    case.stand_at(case.task.spots["goal"].cell)
    place = facts.here(case.ctx)
    overworld.enter(case.ctx, 0)
    runner.run(case.ctx)
    for depth in range(1, case.ctx.content.site[place.origin].levels):
        enter_leave.close(case.ctx)
        enter_leave.go_to_level(case.ctx, place, depth, "up")
        runner.run(case.ctx)
    assert case.file.pins == () and case.file.knows("lair")
    case.hunt.known += ["round", "bolt_hole"]
    lair = case.hunt.lair
    assert {pin.tile for pin in case.file.pins} == {lair.bed or lair.home, lair.bolt_hole} - {None}


@pytest.mark.parametrize("kind", CORE.rival)
def test_a_rival_takes_the_mark_at_the_hour_shown(offering_all, kind):
    case = Case(offering_all, kind)
    case.stand_at(case.campaign.cell)
    clock.pass_time(case.ctx, case.file.rivals[0].strikes_at - case.ctx.world.minutes - 1)
    (rival,) = case.file.rivals
    assert rival.progress > 0.99 and (rival.where, rival.cell) == ("", None)
    assert case.hunt.warned == any(step.warns for step in CORE.rival[kind].steps)
    clock.pass_time(case.ctx, 1)
    assert case.task.result == "failed"


def test_a_rival_who_is_run_off_leaves_the_race_and_the_notes(case):
    case.attempt("run_off")
    for actor in case.ctx.world.actors.values():
        if actor.side:
            actor.lf, actor.gone = 0, "dead"
    assert case.rival.person in case.ctx.world.actors
    for _ in range(8):
        prompt = case.ctx.prompt
        if not case.rival.out:
            case.send(do.Choose(prompt.options[0].id) if isinstance(prompt, Choice) else do.EndPhase())
    assert case.file.rivals[0].strikes_at is None and case.file.knows("crew")


def test_every_template_has_legwork_that_it_is_good_at(content):
    for name, template in content.template.items():
        skills = {skill for choice in template.skills for skill in choice}
        assert any(
            work.roll and (work.roll.skill in skills or work.roll.power in template.powers)
            for work in content.legwork.values()
        ), name


def test_a_dossier_is_saved_whole(content, tmp_path):
    game, task = on_a_bounty(content)
    game.submit(do.Investigate(task.id, "pay_informer"))
    game.save(tmp_path / "hunt.wwsave")
    loaded = Game.load(tmp_path / "hunt.wwsave", content=content)
    assert loaded.dossiers() == game.dossiers() and loaded.dossiers()[0].notes
    assert inquiries.prospects(loaded._ctx, loaded._ctx.world.campaign.tasks[task.id])
