"""At a counter: selling, mending, hiring and buying."""

from collections.abc import Iterator

from game.bots import gear_scores, training, upkeep
from game.bots.situation import Situation, Wishes, does, health, open_offers, price
from game.content.schema.effects import Action
from game.content.schema.items import Item
from game.content.schema.verbs import Heal
from game.protocol import commands as do
from game.protocol.commands import Command
from game.view.records import CaravanView, Sheet

RELOADS = 5
GRENADES = 4
FUEL = 3
# Kept back from luxuries, for reloads, tolls and bribes.
RESERVE = 100
PAID_DAYS = 5
RICH = 1500
# The least that a purchase must bring, in points of armor for 1000 credits.
BARGAIN = 1.2


def wages(now: Situation) -> int:
    """Never spent: the companions' pay for a journey."""
    if not now.in_campaign:
        return 0
    return PAID_DAYS * (len(now.view.party) - 1) * now.content.campaign.wage.given(act=now.campaign.act)


def sell(now: Situation, counter: CaravanView) -> Wishes:
    if does(counter, "buys"):
        yield from (do.Sell(i.id, m.id) for m in now.view.party for i in upkeep.spare(now, m) if i.price > 1)
        spoils = now.view.camp.spoils if now.view.camp else ()
        yield from (offer.command for ware in spoils for offer in open_offers(ware.offers, "sell"))


def low_on_reloads(now: Situation, member: Sheet, least: int = RELOADS) -> str | None:
    gun = gear_scores.best(now, member, "gun")
    return gun.page.partition(".")[2] if gun and gun.reloads is not None and gun.reloads < least else None


def _services(now: Situation, counter: CaravanView) -> Wishes:
    offered = [offer.command for offer in open_offers(counter.services)]
    for member in now.view.party:
        gun = low_on_reloads(now, member, RELOADS if member is now.hero else RELOADS - 2)
        wishes = (do.BuyReload(gun or "", member.id), do.Repair(member.id) if health(member) < 0.9 else None)
        yield from (wish for wish in wishes if wish and wish in offered)
    if counter.recruit and do.Hire() in offered:
        yield do.Hire()


def _suits(member: Sheet, action: Action) -> bool:
    """Whether a remedy is for the member's kind of body."""
    machine = member.healing.value <= 0
    return machine == any(condition.has == "machine_body" for condition in action.needs)


def _supplies(now: Situation, member: Sheet, kind: Item) -> float:
    """Fuel for a suit, grenades for someone who can throw, and a dressing for a bad moment."""
    owned = sum(item.count for item in member.items if now.kind(item) is kind)
    throws = gear_scores.skill_level(member, now.content.ruleset.checks.throw.skill) >= 0
    suit = gear_scores.best(now, member, "armor")
    needs = [need for action in (now.kind(suit).actions if suit else ()) for need in action.needs]
    if owned < FUEL and any(need.carries and now.content.item[need.carries] is kind for need in needs):
        return 0.5
    for action in kind.actions:
        if action.thrown and action.intent == "harm" and throws and owned < GRENADES and kind.weight < 1:
            return 0.05
        if action.consumes and Heal in map(type, action.do) and not owned and _suits(member, action):
            return 0.5
    return 0


def _purchases(now: Situation, counter: CaravanView) -> Iterator[tuple[float, Command]]:
    for ware in counter.stock:
        kind = now.kind(ware.item)
        for member, offer in zip(now.view.party, ware.offers, strict=True):
            gain = gear_scores.gain(now, member, kind) + _supplies(now, member, kind)
            gain *= 1 if member is now.hero else 0.4
            slack = now.hero.credits - price(offer) - RESERVE * (gain < 2) - wages(now)
            thrift = BARGAIN if slack < RICH else BARGAIN / 8
            if gain <= 0 or slack < 0 or gain * 1000 < thrift * price(offer) or now.here[offer.command]:
                continue
            old = gear_scores.best(now, member, role) if (role := gear_scores.role(kind)) else None
            if not offer.reason:
                yield gain, offer.command
            elif old and does(counter, "buys") and kind.weight <= upkeep.room(member) + old.weight:
                # The old one goes to make room for it. A companion's own cannot be sold.
                yield gain, do.Drop(old.id, member.id) if old.personal else do.Sell(old.id, member.id)


def buy(now: Situation, counter: CaravanView) -> Wishes:
    yield from _services(now, counter)
    yield from (command for _, command in sorted(_purchases(now, counter), key=lambda pair: -pair[0]))
    if does(counter, "teacher") or does(counter, "robomancer"):
        for member in now.view.party:
            yield from training.lessons(now, member) if member.xp else ()
