"""The legwork that a hunt offers: where each piece is done, its price and odds, and what it could find.

The dossier shows these figures and `errands.py` uses them, so that the odds shown are the odds rolled.
"""

from dataclasses import dataclass

from game.base.errors import Refusal
from game.base.geometry import span
from game.base.streams import Stream
from game.content.schema.campaign.hunts import Haunt
from game.content.schema.campaign.legwork import Legwork
from game.rules.campaign import facts
from game.rules.checks import Contest, best_party_roll
from game.rules.context import GameContext
from game.rules.hunts import rounds
from game.rules.legwork import clues, rivals
from game.state.campaign.atlas import Place
from game.state.campaign.dossier import Inquiry
from game.state.campaign.hunt import LAIR, ROUND
from game.state.campaign.records import QuestState, Spot


@dataclass(frozen=True, slots=True)
class Prospect:
    """A piece of legwork as it stands. `reason` says why it cannot be done, and is empty if it can."""

    inquiry: Inquiry
    work: Legwork
    spot: Spot | None  # None until the party knows the way there
    cost: int
    test: Contest | None
    facts: list[str]  # those that it could give, in the order in which it would
    reason: str


def prospects(ctx: GameContext, task: QuestState) -> list[Prospect]:
    """All that is still worth trying, in the content's order."""
    if not rounds.is_on(task):
        return []
    tried, found = {note.inquiry for note in clues.hunt_of(task).dossier.notes}, []
    for name, work in ctx.content.legwork.items():
        if not Stream(ctx.world.setup.seed, f"legwork {task.id} {name}").chance(work.percent):
            continue
        if work.arranges and work.arranges not in clues.hunt_of(task).known:
            continue
        inquiries = [Inquiry(name)]
        if work.where == "rival":
            willing = [r for r in rivals.racing(task) if name not in ctx.content.rival[r.kind].refuses]
            inquiries = [Inquiry(name, rival.person) for rival in willing]
        found += [_prospect(ctx, task, inquiry, work) for inquiry in inquiries if inquiry not in tried]
    return [prospect for prospect in found if prospect]


def _prospect(ctx: GameContext, task: QuestState, inquiry: Inquiry, work: Legwork) -> Prospect | None:
    """None if it has nothing left to give, nowhere to be done, or nobody who can try it."""
    kinds, reason = work.gives, ""
    if rival := rivals.find(task, inquiry.rival):
        kinds = [kind for kind in kinds if kind in rivals.notes(ctx, rival)]
        spot = rivals.known_spot(ctx, task, rival)
    elif work.where == "lair" and not clues.knows(ctx, task, LAIR):
        spot = None
    elif (spot := _spot(ctx, task, work)) is None:
        return None
    to_learn = clues.unknown(ctx, task, kinds, inquiry.legwork)
    test = best_party_roll(ctx, work.roll) if work.roll else None
    if not (to_learn or work.rival or work.arranges) or (work.roll and test is None):
        return None
    cost = max(0, work.cost.given(reward=task.reward, act=task.act))
    if spot is None:
        reason = "You have yet to find the lair."
    elif cost > ctx.hero.credits:
        reason = f"You have only {ctx.hero.credits}C."
    return Prospect(inquiry, work, spot, cost, test, to_learn, reason)


def _spot(ctx: GameContext, task: QuestState, work: Legwork) -> Spot | None:
    campaign = facts.campaign_state(ctx)

    def serves(place: Place) -> bool:
        town = facts.town_of(ctx, place)
        return town is not None and not place.dark and work.service in (None, *town.services)

    if work.where == "town":
        towns = [place for place in campaign.atlas.places.values() if place.known and serves(place)]
        nearest = min(towns, key=lambda place: span(place.cell, campaign.cell), default=None)
        return Spot(nearest.cell, nearest.id) if nearest else None
    spot = task.spots.get(rivals.SPOTS[work.where])
    if spot and work.where in ("home", "haunt"):
        return spot if spot.place is not None and serves(campaign.atlas.places[spot.place]) else None
    return spot


def _bounty(ctx: GameContext, quest: int) -> QuestState:
    task = next((task for task in clues.bounties(ctx) if task.id == quest), None)
    if task is None:
        raise Refusal("You hold no such bounty.")
    if not rounds.is_on(task):
        raise Refusal("The mark no longer keeps to the round.")
    return task


def check_inquiry(ctx: GameContext, quest: int, inquiry: Inquiry) -> Prospect:
    """Returns the legwork that is asked for. Raises Refusal if it cannot be done."""
    prospect = next((each for each in prospects(ctx, _bounty(ctx, quest)) if each.inquiry == inquiry), None)
    if prospect is None:
        raise Refusal("That legwork is not on offer.")
    if prospect.reason:
        raise Refusal(prospect.reason)
    return prospect


def check_ambush(ctx: GameContext, quest: int, haunt: Haunt) -> Spot:
    """Returns the place to lie in wait at. Raises Refusal unless the mark is known to call there."""
    task = _bounty(ctx, quest)
    if not clues.knows(ctx, task, ROUND):
        raise Refusal("You have yet to learn the round.")
    if haunt not in clues.haunts(clues.hunt_of(task)):
        raise Refusal("The round does not call there.")
    if not clues.knows_haunt(ctx, task, haunt):
        raise Refusal("You have yet to find the lair.")
    return rounds.spot_of(task, haunt)
