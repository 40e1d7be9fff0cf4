"""What to work on, and the way there."""

from game.base.geometry import Tile, span
from game.bots import shopping, upkeep
from game.bots.situation import Situation, Wishes, health, open_offers, times
from game.protocol import commands as do
from game.view.campaign.records import PlaceView, QuestView

# Contracts that a wary bot likes to have behind it before the story of each act.
SEASONING = (3, 6, 8)
# After this many days an act, it gets on with the story however it stands.
PATIENCE = 45
CONTRACTS_HELD = 2
# Pursuing a quest this often in one place means that it will not move today.
TRIES = 6


def under_way(now: Situation) -> list[QuestView]:
    return [quest for quest in now.campaign.quests if not quest.result]


def setbacks(now: Situation, quest: QuestView) -> int:
    """Times lately that the party has gone into the quest's place, or taken up its scene, to no end."""
    count, there = 0, False
    for command in now.journeys:
        if isinstance(command, do.Go):
            there = command.cell == quest.cell
        count += 2 * (there and isinstance(command, do.Enter)) + (command == do.Pursue(quest.id))
    return count // 4


def green(now: Situation) -> bool:
    """Whether it wants more contracts before it goes on with the story."""
    campaign = now.campaign
    if not now.content.contract:
        return False
    story = [q for q in under_way(now) if q.kind == "story" and q.ready]
    if all(setbacks(now, quest) for quest in story):
        return True
    done = sum(quest.kind != "story" and quest.result == "done" for quest in campaign.quests)
    quota = SEASONING[min(campaign.act, len(SEASONING)) - 1]
    return now.style.wary and done < quota and now.view.day < PATIENCE * campaign.act


def take_work(now: Situation) -> Wishes:
    held = sum(quest.kind != "story" for quest in under_way(now))
    if not now.campaign.board or held >= CONTRACTS_HELD or not green(now):
        return
    most = len(now.view.party) + (now.hero.ar.value >= 8) + 1

    def appeal(quest: QuestView) -> float:
        return (quest.reward + 60 * quest.xp) / (quest.km + 40) / quest.danger**2

    for quest in sorted(now.campaign.board, key=appeal, reverse=True):
        if not now.style.wary or quest.danger <= most - held:
            yield from (offer.command for offer in open_offers(quest.offers))


def short_handed(now: Situation) -> bool:
    """Whether it has room for another companion, and the money."""
    short = len(now.view.party) <= now.content.road.max_companions
    return now.style.wary and short and now.hero.credits >= shopping.RICH


def mauled(now: Situation) -> bool:
    """Whether it has fled a fight here, and should fetch help before it tries again."""
    return short_handed(now) and bool(now.here[do.BreakOff()])


def pursue(now: Situation) -> Wishes:
    for offer in open_offers(now.campaign.offers, "quest") if now.style.quests and not mauled(now) else ():
        if now.here[offer.command] < TRIES:
            yield offer.command


def favours(now: Situation) -> Wishes:
    """Called in from a town, once there is nothing left but the story."""
    place = now.campaign.here
    if now.style.quests and now.style.wary and place and place.services and not green(now):
        owed = open_offers(person.favour for person in now.campaign.people if person.favour)
        yield from (offer.command for offer in owed if now.lately(300)[offer.command] < 2)


def _towns(now: Situation, feature: str = "") -> list[PlaceView]:
    """Nearest first; with a feature, those that have a counter that offers it."""
    names = {f.name for f in now.content.feature.values() if f.counter and feature in f.counter.offers}
    towns = [
        p for p in now.campaign.places if p.kind != "site" and not p.dark and p.cell != now.campaign.cell
    ]
    towns = [town for town in towns if not feature or not names.isdisjoint(town.services)]
    return sorted(towns, key=lambda town: span(town.cell, now.campaign.cell))


def worn_out(now: Situation) -> str:
    """The service that the party cannot go on without, if any."""
    hero = now.hero
    if not now.style.shops:
        return ""
    if hero.healing.value <= 0 and health(hero) < 0.6 and hero.credits >= 4 * now.content.road.repair_cost:
        return "robomancer"
    return "reloads" if shopping.low_on_reloads(now, hero, 1) and hero.credits >= 100 else ""


def _goal(now: Situation) -> Tile | None:
    campaign, seasoning = now.campaign, green(now)
    quests = [q for q in under_way(now) if q.cell and q.ready and q.cell != campaign.cell]
    if seasoning:
        quests = [q for q in quests if q.kind != "story" or (q.km <= 15 and not setbacks(now, q))]

    def cost(quest: QuestView) -> float:
        urgent = quest.days_left is not None
        return (quest.km + 20 * quest.danger * quest.inside) * (1 + 2 * setbacks(now, quest)) / (1 + urgent)

    # It keeps to the errand that it set out on, or it would dither between two.
    if campaign.heading in [quest.cell for quest in quests]:
        return campaign.heading
    if quests:
        return min(quests, key=cost).cell
    recent = now.lately(150)
    boards = sorted(
        _towns(now, "contracts")[:4] or _towns(now), key=lambda town: recent[do.Go(town.cell)] > 0
    )
    if campaign.heading in [town.cell for town in boards]:
        return campaign.heading
    return boards[0].cell if boards else None


def _by_way_of(now: Situation, goal: Tile) -> Tile:
    """A town to call at first: for repairs, for water, or because it is hardly out of the way."""
    campaign = now.campaign
    far, in_town = span(campaign.cell, goal), campaign.here is not None and campaign.here.kind != "site"
    if (need := worn_out(now)) and not in_town and (towns := _towns(now, need)):
        return towns[0].cell
    if short_handed(now) and not green(now):
        for town in _towns(now, "hires")[:2]:
            untried = town.cell == campaign.heading or not now.lately(100)[do.Go(town.cell)]
            if untried and span(campaign.cell, town.cell) < far:
                return town.cell
    thirsty = campaign.water is not None and campaign.water <= 1
    for town in _towns(now)[:3] if now.style.shops else ():
        near, onward = span(campaign.cell, town.cell), span(town.cell, goal)
        if (onward < far - 2 and near + onward <= 1.15 * far) or (thirsty and near < far / 2):
            return town.cell
    return goal


def _roam(now: Situation) -> Tile:
    """Back to a trader when the packs are full, and otherwise off into the waste."""
    campaign, towns = now.campaign, _towns(now, "buys")
    loot = sum(item.price for member in now.view.party for item in upkeep.spare(now, member))
    thirsty = campaign.water is not None and campaign.water <= 1
    if (
        towns
        and now.style.shops
        and (loot > 800 or thirsty)
        and not (campaign.here and campaign.here.services)
    ):
        return towns[0].cell
    width, height = campaign.chart.lands.shape
    x, y = (axis + now.dice.between(-8, 8) for axis in campaign.cell)
    return campaign.heading or (min(width - 1, max(0, x)), min(height - 1, max(0, y)))


def travel(now: Situation) -> Wishes:
    campaign, place, entered = now.campaign, now.campaign.here, times(now.here, do.Enter)
    yield from pursue(now)
    if place and place.kind != "site" and not place.dark and not entered + times(now.here, do.Leave):
        yield do.Enter()
    yield from favours(now)
    inside = [q for q in under_way(now) if q.cell == campaign.cell and q.inside and q.ready]
    if inside and now.style.quests:
        if entered < 3 and not (entered and worn_out(now)):
            yield do.Enter(entered % 2)
        yield from (do.Abandon(q.id) for q in inside if q.kind != "story" and entered >= 3)
    goal = _goal(now) if now.style.quests else None
    yield do.Go(_by_way_of(now, goal or _roam(now)) if goal or worn_out(now) else _roam(now))
    yield do.Rest(1)
