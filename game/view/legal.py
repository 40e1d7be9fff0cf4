"""Lists commands that would be accepted now.

The list is not exhaustive: moves are listed only as single steps, and aimed commands only at foes.
"""

from collections.abc import Iterator

from game.base.geometry import DIRECTIONS, neighbours
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.prompts import Choice, Creating, Over
from game.rules.context import GameContext
from game.rules.legwork import clues
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep
from game.view import fight_offers, offers, party_offers, spoils
from game.view.campaign import dossiers
from game.view.campaign.records import CampaignView
from game.view.combat.field import own_phase
from game.view.records import CampView, FieldView, Offer, View


def _picks(ctx: GameContext) -> list[Command]:
    """The characters that can be picked. A ready-made one can be played only once in a campaign."""
    played = ctx.world.campaign.played if ctx.world.campaign else []
    living = [name for name in ctx.content.pregen if name not in played]
    return [do.PickCharacter(name) for name in (None, *living, *ctx.content.template)]


def _in_camp(ctx: GameContext, camp: CampView) -> Iterator[Offer]:
    yield from (*(route.travel for route in camp.routes), *camp.rests, *camp.actions)
    for ware in (*camp.spoils, *(camp.caravan.stock if camp.caravan else ())):
        yield from ware.offers
    yield from camp.caravan.services if camp.caravan else ()
    yield from camp.caravan.hiring.dismissals if camp.caravan and camp.caravan.hiring else ()
    for actor in ctx.party:
        yield from party_offers.training(ctx, actor)
        for item in actor.items:
            yield from party_offers.item_offers(ctx, actor, item)


def _in_phase(ctx: GameContext, phase: PhaseStep, field: FieldView) -> list[Command]:
    foes: list[int | None] = [t.id for t in field.tokens if t.side != PARTY and t.state == "active"]
    every = [
        o.command
        for foe in foes or [None]
        for o in fight_offers.fight_offers(ctx, phase, foe)
        if not o.reason
    ]
    every += [do.Step(direction) for direction in range(len(DIRECTIONS))]
    return [command for command in dict.fromkeys(every) if not offers.refusal(ctx, command)]


def _goals(ctx: GameContext, campaign: CampaignView) -> list[Command]:
    """The allowed commands to travel to a known place or quest, to use a map object or to work terrain."""
    goals: list[Command] = [do.Go(place.cell) for place in campaign.places]
    goals += [do.Go(quest.cell) for quest in campaign.quests if quest.cell]
    goals += [do.Interact(fixture.id) for fixture in campaign.level.fixtures] if campaign.level else []
    goals += (
        [do.Handle(tile) for tile in neighbours(ctx.hero.tile)] if campaign.level and ctx.world.map else []
    )
    return [command for command in goals if not offers.refusal(ctx, command)]


def legal(ctx: GameContext, view: View, campaign: CampaignView | None) -> list[Command]:
    found: list[Offer] = []
    plain: list[Command] = []
    if isinstance(view.prompt, Choice):
        plain += [do.Choose(option.id) for option in view.prompt.options if not option.reason]
        found += [taker.take for spoil in spoils.spoils(ctx) for taker in spoil.takers]
    elif isinstance(view.prompt, Creating):
        plain += _picks(ctx)
    if view.draft:
        plain += [do.AutoSpend(), do.Begin()]
        found += [step for score in view.draft.scores for step in (score.up, score.down)]
        found += [option for question in view.draft.questions for option in question.options]
    if view.camp:
        found += _in_camp(ctx, view.camp)
    if view.field and (phase := own_phase(ctx)):
        plain += _in_phase(ctx, phase, view.field)
    if campaign:
        found += [
            *campaign.offers,
            *(o for quest in (*campaign.quests, *campaign.board) for o in quest.offers),
        ]
        found += [person.favour for person in campaign.people if person.favour]
        found += [each.offer for task in clues.bounties(ctx) for each in dossiers.errands(ctx, task.id)]
        plain += _goals(ctx, campaign)
        plain += [do.StartSuccessor()] if isinstance(view.prompt, Over) and not campaign.ending else []
    return list(dict.fromkeys([*plain, *(offer.command for offer in found if not offer.reason)]))
