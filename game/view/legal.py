"""Commands that would be accepted now. Of moves it lists the single steps, and of aims the foes."""

from collections.abc import Iterator

from game.base.geometry import DIRECTIONS
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.prompts import Choice, Creating, Over
from game.rules.table import Table
from game.state.fight import PARTY
from game.state.steps import PhaseStep
from game.view import offers
from game.view.campaign import CampaignView
from game.view.field import own_phase
from game.view.records import CampView, FieldView, Offer, View


def _picks(table: Table) -> list[Command]:
    played = table.world.saga.played if table.world.saga else []
    living = [name for name in table.content.pregen if name not in played]
    return [do.PickCharacter(name) for name in (None, *living, *table.content.template)]


def _in_camp(table: Table, camp: CampView) -> Iterator[Offer]:
    yield from (*(route.travel for route in camp.routes), *camp.rests, *camp.actions)
    for ware in (*camp.spoils, *(camp.caravan.stock if camp.caravan else ())):
        yield from ware.offers
    yield from camp.caravan.services if camp.caravan else ()
    for actor in table.party:
        yield from offers.training(table, actor)
        for item in actor.items:
            yield from offers.item_offers(table, actor, item)


def _in_phase(table: Table, phase: PhaseStep, field: FieldView) -> list[Command]:
    foes: list[int | None] = [t.id for t in field.tokens if t.side != PARTY and t.state == "active"]
    every = [
        o.command for foe in foes or [None] for o in offers.fight_offers(table, phase, foe) if not o.reason
    ]
    every += [do.Step(direction) for direction in range(len(DIRECTIONS))]
    return [command for command in dict.fromkeys(every) if not offers.refusal(table, command)]


def _goals(table: Table, saga: CampaignView) -> list[Command]:
    goals: list[Command] = [do.Go(place.cell) for place in saga.places]
    goals += [do.Go(quest.cell) for quest in saga.quests if quest.cell]
    goals += [do.Interact(fixture.id) for fixture in saga.level.fixtures] if saga.level else []
    return [command for command in goals if not offers.refusal(table, command)]


def legal(table: Table, view: View, saga: CampaignView | None) -> list[Command]:
    found: list[Offer] = []
    plain: list[Command] = []
    if isinstance(view.prompt, Choice):
        plain += [do.Choose(option.id) for option in view.prompt.options if not option.reason]
    elif isinstance(view.prompt, Creating):
        plain += _picks(table)
    if view.draft:
        plain += [do.AutoSpend(), do.Begin()]
        found += [step for score in view.draft.scores for step in (score.up, score.down)]
        found += [option for question in view.draft.questions for option in question.options]
    if view.camp:
        found += _in_camp(table, view.camp)
    if view.field and (phase := own_phase(table)):
        plain += _in_phase(table, phase, view.field)
    if saga:
        found += [*saga.offers, *(o for quest in (*saga.quests, *saga.board) for o in quest.offers)]
        found += [person.favour for person in saga.people if person.favour]
        plain += _goals(table, saga)
        plain += [do.StartSuccessor()] if isinstance(view.prompt, Over) and not saga.ending else []
    return list(dict.fromkeys([*plain, *(offer.command for offer in found if not offer.reason)]))
