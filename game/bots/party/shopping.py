"""What a bot does at a shop or a caravan: it sells, repairs, hires, buys and trains."""

from collections.abc import Iterator

from game.bots.party import gear_scores, hiring, training, upkeep, workbench
from game.bots.party.weapon_scores import skill_level
from game.bots.situation import Candidates, Situation, has_service, health, open_offers
from game.content.schema.effects import Action
from game.content.schema.items import Item
from game.content.schema.verbs import Heal
from game.protocol import commands as do
from game.protocol.commands import Command
from game.view.records import CaravanView, Sheet

# How many of each supply a bot likes to carry.
RELOADS = 5
SECOND_RELOADS = 2
GRENADES = 4
# Credits kept for reloads, tolls and bribes. Only a large upgrade may use them.
RESERVE = 100
PAID_DAYS = 5  # days of companions' wages to keep in hand
RICH = 1500  # credits above which a bot spends freely
# The least `gear_scores.gain` that a purchase must bring for each 1000 credits.
MIN_VALUE = 1.2
PART_POINTS = 5  # of `gear_scores.gain`, for each point of `workbench.worth`


def wages(situation: Situation) -> int:
    """The credits that the bot sets aside to pay its companions during a journey."""
    if not situation.in_campaign:
        return 0
    return (
        PAID_DAYS
        * (len(situation.view.party) - 1)
        * situation.content.campaign.wage.given(act=situation.campaign.act)
    )


def sell(situation: Situation, shop: CaravanView) -> Candidates:
    if has_service(shop, "buys"):
        yield from (
            do.Sell(i.id, m.id)
            for m in situation.view.party
            for i in upkeep.items_to_sell(situation, m)
            if i.price > 1
        )
        spoils = situation.view.camp.spoils if situation.view.camp else ()
        yield from (offer.command for ware in spoils for offer in open_offers(ware.offers, "sell"))


def low_on_reloads(situation: Situation, member: Sheet, least: int = RELOADS) -> str | None:
    """The item id of the member's best gun if it has fewer than `least` reloads, otherwise None."""
    gun = gear_scores.best(situation, member, "gun")
    return gun.page.partition(".")[2] if gun and gun.reloads is not None and gun.reloads < least else None


def _services(situation: Situation, shop: CaravanView) -> Candidates:
    offered = [offer.command for offer in open_offers(shop.services)]
    for member in situation.view.party:
        gun = low_on_reloads(situation, member, RELOADS if member is situation.hero else RELOADS - 2)
        second = gear_scores.second_gun(situation, member)
        if not gun and second and second.reloads is not None and second.reloads < SECOND_RELOADS:
            gun = second.page.partition(".")[2]
        wanted = (do.BuyReload(gun or "", member.id), do.Repair(member.id) if health(member) < 0.9 else None)
        yield from (command for command in wanted if command and command in offered)
    if situation.policy.hires:
        yield from hiring.candidates(situation, shop)


def _suits(member: Sheet, action: Action) -> bool:
    """Whether a healing action works on the member's kind of body, machine or flesh."""
    machine = member.healing.value <= 0
    return machine == any(condition.has == "machine_body" for condition in action.needs)


def _supply_score(situation: Situation, member: Sheet, kind: Item) -> float:
    """Scores an item as a supply: grenades for a trained thrower, or one healing item."""
    owned = sum(item.count for item in member.items if situation.kind(item) is kind)
    throws = skill_level(member, situation.content.ruleset.checks.throw.skill) >= 0
    for action in kind.actions:
        if action.thrown and action.intent == "harm" and throws and owned < GRENADES and kind.weight < 1:
            return 0.05
        if action.consumes and Heal in map(type, action.do) and not owned and _suits(member, action):
            return 0.5
    return 0


def _part_score(situation: Situation, shop: CaravanView, member: Sheet, kind: Item, buy: Command) -> float:
    """Scores a part by the odds that it would change, if it can be fitted here to something in use."""
    if not (kind.part and has_service(shop, "reloads")) or any(
        situation.kind(i) is kind for i in member.items
    ):
        return 0
    if not any(item.place != "pack" and kind.goes_on(situation.kind(item)) for item in member.items):
        return 0
    return PART_POINTS * workbench.worth(situation.look.odds_if(buy))


def _purchases(situation: Situation, shop: CaravanView) -> Iterator[tuple[float, Command]]:
    """Each worthwhile purchase with its gain, or the command that would make room for it."""
    for ware in shop.stock:
        kind = situation.kind(ware.item)
        for member, offer in zip(situation.view.party, ware.offers, strict=True):
            gain = gear_scores.gain(situation, member, ware.item) + _supply_score(situation, member, kind)
            gain += 0 if offer.reason else _part_score(situation, shop, member, kind, offer.command)
            gain *= 1 if member is situation.hero else 0.4
            reserve = RESERVE if gain < 2 else 0
            credits_left = situation.hero.credits - offer.credits - reserve - wages(situation)
            min_value = MIN_VALUE if credits_left < RICH else MIN_VALUE / 8
            if (
                gain <= 0
                or credits_left < 0
                or gain * 1000 < min_value * offer.credits
                or situation.here[offer.command]
            ):
                continue
            old = gear_scores.best(situation, member, role) if (role := gear_scores.role(kind)) else None
            if not offer.reason:
                yield gain, offer.command
            elif (
                old
                and gear_scores.upgrade(situation, member, ware.item) > 0
                and has_service(shop, "buys")
                and kind.weight <= upkeep.spare_capacity(member) + old.weight
            ):
                # Get rid of the old item to make room. A companion's personal item can only be dropped.
                yield gain, do.Drop(old.id, member.id) if old.personal else do.Sell(old.id, member.id)


def buy(situation: Situation, shop: CaravanView) -> Candidates:
    yield from _services(situation, shop)
    yield from (command for _, command in sorted(_purchases(situation, shop), key=lambda pair: -pair[0]))
    if has_service(shop, "teacher") or has_service(shop, "robomancer"):
        for member in situation.view.party:
            yield from training.improvements(situation, member) if member.xp else ()
