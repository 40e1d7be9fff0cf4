"""Looks after the party between fights: healing, looting and equipping."""

from game.bots.combat import teamwork
from game.bots.party import gear_scores
from game.bots.situation import Candidates, Situation, count_of, has_service, health, open_offers
from game.content.schema.items import Item
from game.protocol import commands as do
from game.view.records import CampView, ItemView, Sheet

# The price per kilogram, in credits, at which loot is worth carrying to a trader.
WORTH_CARRYING = 50


def spare_capacity(member: Sheet) -> float:
    """The weight that the member can still pick up."""
    return member.carry.value - member.load


def _is_fuel_for(situation: Situation, member: Sheet, kind: Item) -> bool:
    """Whether the item would recharge something that the member wears."""
    worn = [
        situation.kind(item) for item in member.items if item.charges is not None and item.place != "pack"
    ]
    needs = [need for each in worn for action in each.actions if action.recharges for need in action.needs]
    return any(need.carries and situation.content.item[need.carries] is kind for need in needs)


def items_to_sell(situation: Situation, member: Sheet) -> list[ItemView]:
    """The items that the member carries only to sell."""

    def needed(item: ItemView) -> bool:
        kind = situation.kind(item)
        if role := gear_scores.role(kind):
            return item in (
                gear_scores.best(situation, member, role),
                gear_scores.main_weapon(situation, member),
                gear_scores.second_gun(situation, member),
            )
        if item.place != "pack":
            return True
        if kind.look or (item.count == 1 and _is_fuel_for(situation, member, kind)):
            return True
        tool = kind.slot == "pack" and (item.price <= 200 or any(a.intent != "none" for a in kind.actions))
        return tool or (kind.tier == 0 and not item.price)

    return [item for item in member.items if item.host is None and not (item.personal or needed(item))]


def wanted(situation: Situation, member: Sheet, item: ItemView) -> bool:
    """Whether the member should pick the item up: it is an upgrade, or it fits and is useful or valuable."""
    kind = situation.kind(item)
    useful = any(action.intent in ("harm", "mend") for action in kind.actions)
    valuable = (
        not item.personal and item.price >= WORTH_CARRYING * max(0.5, kind.weight) and kind.slot != "ride"
    )
    return gear_scores.gain(situation, member, item) > 0 or (
        item.weight <= spare_capacity(member) and (useful or valuable)
    )


def _hurt(situation: Situation, hero: float, others: float) -> bool:
    """Whether anyone who heals by resting is below a fraction of full LF: `hero` or `others`, as applies."""
    party = [member for member in situation.view.party if member.healing.value > 0]
    return any(health(member) < (hero if member is situation.hero else others) for member in party)


def needs_halt(situation: Situation) -> bool:
    """Whether making camp would help, to heal or to change gear, and has not just been tried."""
    if situation.since(do.Attack, do.Go, do.Choose, do.Take)[do.Halt()]:
        return False
    return (situation.policy.wary and any(health(m) < 0.9 for m in situation.view.party)) or any(
        equip_best(situation)
    )


def equip_best(situation: Situation) -> Candidates:
    """Equips each member's best gear, and drops spare items that another member could use."""
    counter = situation.view.camp.caravan if situation.view.camp else None
    surgeon = counter is not None and has_service(counter, "surgeon")
    for member in situation.view.party:
        worn = [
            i
            for i in member.items
            if situation.kind(i).slot == "worn" and gear_scores.armor_score(situation.kind(i)) > 0
        ]
        for item in (
            gear_scores.best(situation, member, "armor"),
            gear_scores.main_weapon(situation, member),
            *worn,
        ):
            if item and item.place == "pack" and (surgeon or not situation.kind(item).implant):
                offers = situation.look.item_offers(member.id, item.id)
                yield from [o.command for o in offers if o.role == "draw" and situation.here[o.command] < 3][
                    :1
                ]
        for item in items_to_sell(situation, member):
            others = (other for other in situation.view.party if other is not member)
            better = any(
                gear_scores.gain(situation, o, item) > 0 and item.weight <= spare_capacity(o) for o in others
            )
            if better and not situation.here[drop := do.Drop(item.id, member.id)]:
                yield drop


def _loot(situation: Situation, camp: CampView) -> Candidates:
    for ware in sorted(camp.spoils, key=lambda ware: -ware.item.price):
        for member in sorted(
            situation.view.party, key=lambda member: -gear_scores.gain(situation, member, ware.item)
        ):
            take = do.Take(ware.item.id, member.id)
            if wanted(situation, member, ware.item) and not situation.here[take]:
                yield from (offer.command for offer in open_offers(ware.offers) if offer.command == take)


def search_the_fallen(situation: Situation) -> Candidates:
    """Takes what is wanted of a fight's spoils on a level, where no camp follows to take them in."""
    for spoil in situation.look.spoils():
        take = spoil.takers[0].take
        if not take.reason and wanted(situation, situation.hero, spoil.item):
            yield take.command


def _heal(situation: Situation, camp: CampView) -> Candidates:
    party, done = (
        {member.id: member for member in situation.view.party},
        situation.since(do.Go, do.Travel, do.Attack, do.Halt),
    )
    for offer in camp.actions:
        action, use = situation.action(offer), offer.command
        if action and action.intent == "mend" and isinstance(use, do.Use) and done[use] < 3:
            patient, healer = (
                party.get(use.target or use.by or 0, situation.hero),
                party.get(use.by or 0, situation.hero),
            )
            # Resting is free, so supplies and powers are spent only on those who do not heal by resting.
            scarce = action.consumes or offer.role == "power"
            threshold = 0.8
            if scarce:
                threshold = 0.7 if patient.healing.value <= 0 else 0
            if health(patient) < threshold and healer.lf:
                yield use
    safe = not camp.raid_percent or (
        situation.in_campaign and any(open_offers(situation.campaign.offers, "quest"))
    )
    if camp.hide_chance is not None and not safe and _hurt(situation, 0.9, 0.8):
        yield do.Rest(1)  # to learn whether the camp can be hidden
    if count_of(done, do.Rest) < 2 and (_hurt(situation, 0.9, 0.8) if safe else _hurt(situation, 0.7, 0.4)):
        lost = [(m.max_lf.value - m.lf) / m.healing.value for m in party.values() if m.healing.value > 0]
        yield do.Rest(max(1, min(situation.content.road.max_rest_hours, round(max(lost)))))


def in_camp(situation: Situation, camp: CampView) -> Candidates:
    """Candidates in camp: settle who commands the companions, loot, equip, reload and heal."""
    if situation.policy.thinks and not (situation.in_campaign and situation.campaign.level):
        yield from teamwork.take_command(situation)
    else:
        yield from teamwork.release(situation)
    yield from _loot(situation, camp)
    yield from equip_best(situation)
    for member in situation.view.party:
        yield from (
            do.Reload(i.id, member.id) for i in member.items if not i.loaded and gear_scores.usable(i)
        )
    if situation.policy.wary:
        yield from _heal(situation, camp)
