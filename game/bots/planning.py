"""Decides which quest a bot works on, and where it travels.

A wary bot completes some contracts to grow stronger before each act of the story. `travel` is the entry
point: it does what can be done in this cell, picks a destination, and may detour through a town.
"""

from game.base.geometry import Tile, span
from game.bots import hunting
from game.bots.party import shopping, upkeep
from game.bots.situation import Candidates, Situation, count_of, health, open_offers
from game.protocol import commands as do
from game.view.campaign.records import PlaceView, QuestView

# For each act, the total of contracts that a wary bot wants to have completed before it follows the story.
CONTRACT_QUOTAS = (3, 6, 8)
# After this many days for each act, the bot follows the story even with too few contracts.
DAYS_PER_ACT = 45
CONTRACTS_HELD = 2  # the most that a bot has open at once
# A bot stops pursuing a quest in one place after this many tries.
TRIES = 6


def active_quests(situation: Situation) -> list[QuestView]:
    return [quest for quest in situation.campaign.quests if not quest.result]


def setbacks(situation: Situation, quest: QuestView) -> int:
    """A measure of the party's recent failed attempts to enter the quest's place or play its scene."""
    count, there = 0, False
    for command in situation.journeys:
        if isinstance(command, do.Go):
            there = command.cell == quest.cell
        elif there and isinstance(command, do.Enter):
            count += 2
        elif command == do.Pursue(quest.id):
            count += 1
    return count // 4


def wants_contracts(situation: Situation) -> bool:
    """Whether the bot wants to complete more contracts before it goes on with the story."""
    campaign = situation.campaign
    if not situation.content.contract:
        return False
    story = [q for q in active_quests(situation) if q.kind == "story" and q.ready]
    if all(setbacks(situation, quest) for quest in story):
        return True
    done = sum(quest.kind != "story" and quest.result == "done" for quest in campaign.quests)
    quota = CONTRACT_QUOTAS[min(campaign.act, len(CONTRACT_QUOTAS)) - 1]
    return situation.policy.wary and done < quota and situation.view.day < DAYS_PER_ACT * campaign.act


def accept_contracts(situation: Situation) -> Candidates:
    """Accepts contracts from the board, preferring those that are well paid, near and safe."""
    held = sum(quest.kind != "story" for quest in active_quests(situation))
    if not situation.campaign.board or held >= CONTRACTS_HELD or not wants_contracts(situation):
        return
    max_danger = len(situation.view.party) + (situation.hero.ar.value >= 8) + 1

    def appeal(quest: QuestView) -> float:
        return (quest.reward + 60 * quest.xp) / (quest.km + 40) / quest.danger**2

    for quest in sorted(situation.campaign.board, key=appeal, reverse=True):
        if not situation.policy.wary or quest.danger <= max_danger - held:
            yield from (offer.command for offer in open_offers(quest.offers))


def short_handed(situation: Situation) -> bool:
    """Whether a wary bot has both the room and the money for another companion."""
    short = len(situation.view.party) <= situation.content.road.max_companions
    return (
        situation.policy.wary and situation.policy.hires and short and situation.hero.credits >= shopping.RICH
    )


def needs_help(situation: Situation) -> bool:
    """Whether the party has fled a fight here, and should hire help before it tries again."""
    return short_handed(situation) and bool(situation.here[do.BreakOff()])


def pursue(situation: Situation) -> Candidates:
    """Takes the quest steps that are offered in this place."""
    for offer in (
        open_offers(situation.campaign.offers, "quest")
        if situation.policy.quests and not needs_help(situation)
        else ()
    ):
        if situation.here[offer.command] < TRIES:
            yield offer.command


def favours(situation: Situation) -> Candidates:
    """Calls in the favours that people owe, when in a town and ready to follow the story."""
    place = situation.campaign.here
    if (
        situation.policy.quests
        and situation.policy.wary
        and place
        and place.services
        and not wants_contracts(situation)
    ):
        owed = open_offers(person.favour for person in situation.campaign.people if person.favour)
        yield from (offer.command for offer in owed if situation.recent_commands(300)[offer.command] < 2)


def _towns(situation: Situation, feature: str = "") -> list[PlaceView]:
    """Other towns that have not gone dark, nearest first.

    With `feature`, only those offering that service.
    """
    names = {
        name for name, f in situation.content.feature.items() if f.counter and feature in f.counter.offers
    }
    towns = [
        p
        for p in situation.campaign.places
        if p.kind != "site" and not p.dark and p.cell != situation.campaign.cell
    ]
    towns = [town for town in towns if not feature or not names.isdisjoint(town.service_ids)]
    return sorted(towns, key=lambda town: span(town.cell, situation.campaign.cell))


def urgent_service(situation: Situation) -> str:
    """The service that the party urgently needs, "robomancer" or "reloads", or "" if there is none."""
    hero = situation.hero
    if not situation.policy.shops:
        return ""
    if (
        hero.healing.value <= 0
        and health(hero) < 0.6
        and hero.credits >= 4 * situation.content.road.repair_cost
    ):
        return "robomancer"
    return "reloads" if shopping.low_on_reloads(situation, hero, 1) and hero.credits >= 100 else ""


def _goal(situation: Situation) -> Tile | None:
    """The cell of the best quest to do next, or else of a town in which to look for contracts."""
    campaign, contracts_first = situation.campaign, wants_contracts(situation)
    quests = [q for q in active_quests(situation) if q.cell and q.ready and q.cell != campaign.cell]
    if contracts_first:
        quests = [q for q in quests if q.kind != "story" or (q.km <= 15 and not setbacks(situation, q))]

    def cost(quest: QuestView) -> float:
        effort = quest.km + 20 * quest.danger if quest.inside else quest.km
        urgency = 1 if quest.days_left is None else 2
        return effort * (1 + 2 * setbacks(situation, quest)) / urgency

    # The bot keeps its current destination, or it would dither between two quests.
    if campaign.heading in [quest.cell for quest in quests]:
        return campaign.heading
    if quests:
        return min(quests, key=cost).cell
    recent = situation.recent_commands(150)
    boards = sorted(
        _towns(situation, "contracts")[:4] or _towns(situation), key=lambda town: recent[do.Go(town.cell)] > 0
    )
    if campaign.heading in [town.cell for town in boards]:
        return campaign.heading
    return boards[0].cell if boards else None


def _next_stop(situation: Situation, goal: Tile) -> Tile:
    """The goal, or a town to visit first: for repairs, reloads, a recruit or water, or as it is en route."""
    campaign = situation.campaign
    distance, in_town = span(campaign.cell, goal), campaign.here is not None and campaign.here.kind != "site"
    if (need := urgent_service(situation)) and not in_town and (towns := _towns(situation, need)):
        return towns[0].cell
    if short_handed(situation) and not wants_contracts(situation):
        for town in _towns(situation, "hires")[:2]:
            untried = town.cell == campaign.heading or not situation.recent_commands(100)[do.Go(town.cell)]
            if untried and span(campaign.cell, town.cell) < distance:
                return town.cell
    thirsty = campaign.water is not None and campaign.water <= 1
    for town in _towns(situation)[:3] if situation.policy.shops else ():
        near, onward = span(campaign.cell, town.cell), span(town.cell, goal)
        if (onward < distance - 2 and near + onward <= 1.15 * distance) or (thirsty and near < distance / 2):
            return town.cell
    return goal


def _roam(situation: Situation) -> Tile:
    """A destination for a bot with no goal: a trader if it has loot or needs water, else a random cell."""
    campaign, towns = situation.campaign, _towns(situation, "buys")
    loot = sum(
        item.price for member in situation.view.party for item in upkeep.items_to_sell(situation, member)
    )
    thirsty = campaign.water is not None and campaign.water <= 1
    if (
        towns
        and situation.policy.shops
        and (loot > 800 or thirsty)
        and not (campaign.here and campaign.here.services)
    ):
        return towns[0].cell
    width, height = campaign.chart.lands.shape
    x, y = (axis + situation.rng.between(-8, 8) for axis in campaign.cell)
    return campaign.heading or (min(width - 1, max(0, x)), min(height - 1, max(0, y)))


def travel(situation: Situation) -> Candidates:
    """Candidates on the overworld: do the business of this cell, then move on, or else rest."""
    campaign, place, entered = situation.campaign, situation.campaign.here, count_of(situation.here, do.Enter)
    yield from pursue(situation)
    if place and place.kind != "site" and not place.dark and not entered + count_of(situation.here, do.Leave):
        yield do.Enter()
    yield from favours(situation)
    if errand := hunting.next_errand(situation):
        here = errand.cell in (None, campaign.cell)
        yield errand.offer.command if here else do.Go(_next_stop(situation, errand.cell or campaign.cell))
    if hunting.should_bide(situation):
        yield do.Rest(1)
    inside = [q for q in active_quests(situation) if q.cell == campaign.cell and q.inside and q.ready]
    if inside and situation.policy.quests:
        if entered < 3 and not (entered and urgent_service(situation)):
            yield do.Enter(entered % 2)
        yield from (do.Abandon(q.id) for q in inside if q.kind != "story" and entered >= 3)
    goal = (hunting.race_goal(situation) or _goal(situation)) if situation.policy.quests else None
    yield do.Go(
        _next_stop(situation, goal or _roam(situation))
        if goal or urgent_service(situation)
        else _roam(situation)
    )
    yield do.Rest(1)
