"""Builds a bounty's dossier, and the errands that it offers, from what the hunter has found out."""

from collections.abc import Iterator
from functools import cache, partial

from game.base.geometry import Tile
from game.base.words import mid_sentence
from game.content.schema.campaign.hunts import ROUND_HOURS, Haunt
from game.content.schema.campaign.legwork import FactKind, Informant
from game.protocol import commands as do
from game.rules import wording
from game.rules.campaign import facts
from game.rules.campaign.story import naming, persons
from game.rules.checks import roll_name
from game.rules.context import GameContext
from game.rules.hunts import rounds, traits
from game.rules.legwork import clues, inquiries, rivals, timing
from game.rules.timetable import HOUR
from game.state.campaign.dossier import FileNote
from game.state.campaign.hunt import BOLT_HOLE, ROUND, Hunt
from game.state.campaign.records import QuestState
from game.state.characters.actor import Actor
from game.state.words import ContentText
from game.view.campaign.dossier_records import (
    HAUNT_NAMES,
    DossierView,
    ErrandView,
    FactView,
    HauntView,
    NoteView,
    Pin,
    RivalView,
    StayView,
)
from game.view.campaign.people import likeness
from game.view.campaign.records import Likeness
from game.view.offers import offer
from game.view.records import Line

_IN_THE_OPEN = "You see them first, and most of the crew is at home."
_AMBUSHES: dict[Haunt, str] = {
    "lair": "Then go in. The whole crew is there, and whatever else lives in the place.",
    "bar": "Most of the crew is at home, but there are bystanders to think of.",
    "well": _IN_THE_OPEN,
    "road": _IN_THE_OPEN,
}
# Each kind of fact's heading, and what knowing it is good for.
_EDGES: dict[FactKind, tuple[str, str]] = {
    "lair": ("The lair", "It goes on your chart."),
    "round": ("The round", "Come when the mark is in, or lie in wait where the crew is not."),
    "crew": ("The crew", "You know their number, and each one's part on sight."),
    "trait": ("", "Something to use, or to be ready for."),
    "bolt_hole": ("The bolt-hole", "You stop it up on your way in."),
    "paper": ("The paper", "If it lies, bring the mark in alive: your file wins the hearing."),
}


def dossiers(ctx: GameContext) -> tuple[DossierView, ...]:
    return tuple(_dossier(ctx, task) for task in clues.bounties(ctx)) if ctx.world.campaign else ()


def _dossier(ctx: GameContext, task: QuestState) -> DossierView:
    hunt, mark = clues.hunt_of(task), persons.in_role(ctx, task, "target")
    assert mark is not None
    on_round = rounds.is_on(task) and ROUND in hunt.known
    crew = ((persons.find(ctx, member.person), member.part) for member in clues.known_crew(hunt))
    return DossierView(
        quest=task.id,
        mark=likeness(mark, ctx.content.creature[mark.origin].name),
        now=ctx.world.minutes,
        at_large=rounds.is_on(task),
        warned=hunt.warned,
        facts=tuple(_fact(ctx, task, fact) for fact in clues.every_fact(ctx, task)),
        crew=tuple(_crew_member(ctx, actor, part) for actor, part in crew if actor),
        stays=tuple(_stays(hunt, ctx.world.minutes)) if on_round else (),
        haunts=tuple(_haunts(ctx, task)) if on_round else (),
        rivals=tuple(_rivals(ctx, task)),
        notes=tuple(_note(ctx, note) for note in hunt.dossier.notes),
        pins=tuple(_pins(ctx, task)),
    )


def _crew_member(ctx: GameContext, actor: Actor, part: str) -> Likeness:
    kind = ctx.content.creature[actor.origin].name
    return likeness(actor, part if actor.name == kind else f"{part}, {mid_sentence(kind)}")


def _fact(ctx: GameContext, task: QuestState, fact: str) -> FactView:
    kind, notes = clues.kind_of(fact), clues.hunt_of(task).dossier.notes
    title, edge = _EDGES[kind]
    trait = ctx.content.mark_trait[fact] if kind == "trait" else None
    if not clues.knows(ctx, task, fact):
        return FactView(kind, f"A {trait.kind}" if trait else title, False, edge)
    text, fresh = clues.in_words(ctx, task, fact), bool(notes) and fact in notes[-1].facts
    if trait is None:
        return FactView(kind, title, True, edge, text, fresh=fresh)
    to_do, hours = _to_do(ctx, clues.hunt_of(task), fact), trait.hours if trait.kind == "weakness" else []
    return FactView(
        kind, trait.name, True, trait.edge, text, f"mark_trait.{fact}", fresh, to_do, tuple(hours)
    )


def _to_do(ctx: GameContext, hunt: Hunt, trait: str) -> str:
    """The name of the legwork that would arrange a trait, until it has."""
    ways = (work.name for work in ctx.content.legwork.values() if work.arranges == trait)
    return "" if trait in hunt.arranged else next(ways, "")


def _stays(hunt: Hunt, now: int) -> Iterator[StayView]:
    start, horizon = now, now + ROUND_HOURS * HOUR
    while start < horizon:
        end = min(horizon, rounds.stay_ends(hunt, start))
        yield StayView(rounds.haunt_at(hunt, start), start, end)
        start = end


def _haunts(ctx: GameContext, task: QuestState) -> Iterator[HauntView]:
    hunt = clues.hunt_of(task)
    for haunt in clues.haunts(hunt):
        if clues.knows_haunt(ctx, task, haunt):
            spot, now = rounds.spot_of(task, haunt), rounds.haunt_at(hunt, ctx.world.minutes) == haunt
            yield HauntView(haunt, naming.spot_name(ctx, spot), facts.cell_of(ctx, spot), now)


def _rivals(ctx: GameContext, task: QuestState) -> Iterator[RivalView]:
    for rival in clues.hunt_of(task).dossier.rivals:
        person, kind, page = (
            persons.find(ctx, rival.person),
            ctx.content.rival[rival.kind],
            f"rival.{rival.kind}",
        )
        if person is None:
            continue
        who = likeness(person, kind.name)
        if rival not in rivals.racing(task):
            yield RivalView(who, page, "Out of the race", "", None, 0.0, None)
            continue
        spot, strikes = rivals.known_spot(ctx, task, rival), rivals.strikes_at(ctx, rival)
        left = (strikes - ctx.world.minutes) / (HOUR * sum(step.hours for step in kind.steps))
        yield RivalView(
            who,
            page,
            rivals.step_of(ctx, rival).doing,
            naming.spot_name(ctx, spot) if spot else "",
            facts.cell_of(ctx, spot) if spot else None,
            min(1.0, max(0.0, 1 - left)),
            strikes,
        )


def _note(ctx: GameContext, note: FileNote) -> NoteView:
    work, person = ctx.content.legwork.get(note.inquiry.legwork), persons.find(ctx, note.source)
    called = work.source.called if work and isinstance(work.source, Informant) else ""
    return NoteView(
        wording.text(ctx.content, ContentText("legwork", note.inquiry.legwork)),
        likeness(person, called) if person else Likeness("", "", 0),
        naming.told(ctx, note.text),
        note.minute,
        note.passed,
        note.warned,
    )


def _pins(ctx: GameContext, task: QuestState) -> Iterator[Pin]:
    """What the dossier places on the open map: people in sight, and in the lair its fixed things."""
    campaign, hunt = facts.campaign_state(ctx), clues.hunt_of(task)
    if ctx.world.map is None or task.fate != "at_large":
        return
    drinking = ROUND in hunt.known and facts.in_town(ctx)
    # A fight's objective labels the mark itself. A double passes for the mark here too.
    faces = (ctx.world.actors.get(task.roles["target"]), traits.undetected_double(ctx, hunt))
    for face in faces if ctx.map.fight is None else ():
        if face and (drinking or ctx.shown(face)):
            yield Pin(face.tile, "Wanted", f"{face.name}, whose face is on your paper.")
    for member in clues.known_crew(hunt):
        actor = ctx.world.actors.get(member.person)
        if actor and member.part != "hand" and actor.conscious and ctx.shown(actor):
            yield Pin(actor.tile, member.part.capitalize(), f"{actor.name}, of the mark's crew.")
    lair, level = hunt.lair, facts.level_inside(ctx)
    if not (lair and level and (campaign.inside, campaign.depth) == (task.spots["goal"].place, lair.depth)):
        return
    if ROUND in hunt.known:
        yield Pin(lair.bed or lair.home, "Bed" if lair.bed else "Den", "Where the mark rests.")
    if lair.bolt_hole and BOLT_HOLE in hunt.known:
        yield Pin(lair.bolt_hole, "Bolt-hole", "You have stopped it up.")
    live = {fixture.id: fixture for fixture in level.fixtures if not fixture.spent}
    for name, trap in lair.traps:
        if name in hunt.known and trap in live:
            text = ctx.content.mark_trait[name].edge
            yield Pin(live[trap].tile, ctx.content.feature[live[trap].kind].name, text, danger=True)


def known_traits(ctx: GameContext, person: int) -> Iterator[Line]:
    """For a foe's card: the traits that the dossier holds, if this is a mark."""
    for task in clues.bounties(ctx) if ctx.world.campaign else ():
        hunt = clues.hunt_of(task)
        # A double who has not been found out gets the same card, or it would tell the two apart.
        doubles = [member.person for member in hunt.crew if member.double and member.trait not in hunt.known]
        for name in hunt.traits if person in (task.roles["target"], *doubles) else ():
            if name in hunt.known:
                trait = ctx.content.mark_trait[name]
                edge = "Nothing was done about it." if _to_do(ctx, hunt, name) else trait.edge
                yield Line(trait.name, f"mark_trait.{name}", edge, naming.fill(ctx, trait.fact, task))


def errands(ctx: GameContext, quest: int) -> tuple[ErrandView, ...]:
    """The ambushes and the legwork that a bounty offers. It plans journeys, so it is asked for apart."""
    task = next((task for task in clues.bounties(ctx) if task.id == quest), None)
    if task is None or not rounds.is_on(task):
        return ()
    hunt, arrival = clues.hunt_of(task), cache(partial(timing.arrival, ctx))
    found = []
    for haunt in _haunts(ctx, task) if ROUND in hunt.known else ():
        label, arrives = f"Lie in wait {HAUNT_NAMES[haunt.haunt]}", arrival(haunt.cell)
        text = f"Go there, and wait until the mark is due. {_AMBUSHES[haunt.haunt]}"
        wait = offer(ctx, label, do.LieInWait(task.id, haunt.haunt), "quest", text=text, page="rule.legwork")
        hours = rounds.hours_until(hunt, haunt.haunt, arrives) or 0
        found.append(ErrandView(wait, haunt.name, haunt.cell, arrives, hours, haunt=haunt.haunt))
    for prospect in inquiries.prospects(ctx, task):
        cell = facts.cell_of(ctx, prospect.spot) if prospect.spot else None
        found.append(_legwork(ctx, task, prospect, cell, arrival(cell) if cell else ctx.world.minutes))
    return tuple(found)


def _legwork(
    ctx: GameContext, task: QuestState, prospect: inquiries.Prospect, cell: Tile | None, arrives: int
) -> ErrandView:
    work, inquiry = prospect.work, prospect.inquiry
    chance = prospect.test.chance(ctx) if prospect.test else None
    where = naming.spot_name(ctx, prospect.spot) if prospect.spot else "the lair"
    label = f"{work.name}: {persons.name_of(ctx, inquiry.rival)}" if inquiry.rival else work.name
    command = do.Investigate(task.id, inquiry.legwork, inquiry.rival)
    page = f"legwork.{inquiry.legwork}"
    warning = {"never": 0.0, "always": 1.0, "on_failure": 1 - (chance or 0)}[work.warns]
    return ErrandView(
        offer(ctx, label, command, "quest", text=work.text, page=page, credits=prospect.cost),
        where,
        cell,
        arrives,
        work.hours,
        chance,
        _roll_words(ctx, prospect),
        prospect.test.check.terms if prospect.test else (),
        tuple(map(clues.kind_of, prospect.facts)),
        min(work.facts, len(prospect.facts)),
        work.more_at if len(prospect.facts) > work.facts else None,
        0.0 if clues.hunt_of(task).warned else warning,
        task.reward * work.share // 100,
        work.standing,
        work.rival or "",
        work.delay_hours,
        arranges=ctx.content.mark_trait[work.arranges].name if work.arranges else "",
    )


def _roll_words(ctx: GameContext, prospect: inquiries.Prospect) -> str:
    work, test = prospect.work, prospect.test
    if work.roll is None or test is None:
        return ""
    return roll_name(ctx, work.roll, test.check.actor)
