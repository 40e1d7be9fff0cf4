"""Looking after the party: wounds, loot, and who wears and holds what."""

from game.bots import gear_scores
from game.bots.situation import Situation, Wishes, does, health, open_offers, times
from game.protocol import commands as do
from game.view.records import CampView, ItemView, Sheet

# Credits a kilogram that make something worth carrying to a trader.
WORTH_CARRYING = 50


def room(member: Sheet) -> float:
    return member.carry.value - member.load


def spare(now: Situation, member: Sheet) -> list[ItemView]:
    """What it carries only to sell."""

    def needed(item: ItemView) -> bool:
        kind = now.kind(item)
        if role := gear_scores.role(kind):
            return item in (gear_scores.best(now, member, role), gear_scores.main_weapon(now, member))
        if item.place != "pack":
            return True
        tool = kind.slot == "pack" and (item.price <= 200 or any(a.intent != "none" for a in kind.actions))
        return tool or (kind.tier == 0 and not item.price)

    return [item for item in member.items if item.host is None and not (item.personal or needed(item))]


def wanted(now: Situation, member: Sheet, item: ItemView) -> bool:
    kind = now.kind(item)
    useful = any(action.intent in ("harm", "mend") for action in kind.actions)
    dear = not item.personal and item.price >= WORTH_CARRYING * max(0.5, kind.weight) and kind.slot != "ride"
    return gear_scores.gain(now, member, kind) > 0 or (item.weight <= room(member) and (useful or dear))


def _hurt(now: Situation, hero: float, others: float) -> bool:
    party = [member for member in now.view.party if member.healing.value > 0]
    return any(health(member) < (hero if member is now.hero else others) for member in party)


def needs_halt(now: Situation) -> bool:
    """Whether a camp would do some good, and has not just been tried."""
    if now.since(do.Attack, do.Go, do.Choose, do.Take)[do.Halt()]:
        return False
    return (now.style.wary and any(health(m) < 0.9 for m in now.view.party)) or any(dress(now))


def dress(now: Situation) -> Wishes:
    counter = now.view.camp.caravan if now.view.camp else None
    surgeon = counter is not None and does(counter, "surgeon")
    for member in now.view.party:
        worn = [
            i for i in member.items if now.kind(i).slot == "worn" and gear_scores.plating(now.kind(i)) > 0
        ]
        for item in (gear_scores.best(now, member, "armor"), gear_scores.main_weapon(now, member), *worn):
            if item and item.place == "pack" and (surgeon or not now.kind(item).implant):
                offers = now.look.item_offers(member.id, item.id)
                yield from [o.command for o in offers if o.role == "draw" and now.here[o.command] < 3][:1]
        for item in spare(now, member):
            others = (other for other in now.view.party if other is not member)
            better = any(
                gear_scores.gain(now, o, now.kind(item)) > 0 and item.weight <= room(o) for o in others
            )
            if better and not now.here[drop := do.Drop(item.id, member.id)]:
                yield drop


def _loot(now: Situation, camp: CampView) -> Wishes:
    for ware in sorted(camp.spoils, key=lambda ware: -ware.item.price):
        kind = now.kind(ware.item)
        for member in sorted(now.view.party, key=lambda member: -gear_scores.gain(now, member, kind)):
            take = do.Take(ware.item.id, member.id)
            if wanted(now, member, ware.item) and not now.here[take]:
                yield from (offer.command for offer in open_offers(ware.offers) if offer.command == take)


def _heal(now: Situation, camp: CampView) -> Wishes:
    party, done = (
        {member.id: member for member in now.view.party},
        now.since(do.Go, do.Travel, do.Attack, do.Halt),
    )
    for offer in camp.actions:
        action, use = now.action(offer), offer.command
        if action and action.intent == "mend" and isinstance(use, do.Use) and done[use] < 3:
            patient, healer = party.get(use.target or use.by or 0, now.hero), party.get(use.by or 0, now.hero)
            # Rest is free, so supplies are for those whom it does not mend, and psi for the strong.
            scarce = action.consumes or offer.role == "power"
            if health(patient) < (0.7 * (patient.healing.value <= 0) if scarce else 0.8) and healer.lf:
                yield use
    safe = not camp.raid_percent or (now.in_campaign and any(open_offers(now.campaign.offers, "quest")))
    if camp.hide_chance is not None and not safe and _hurt(now, 0.9, 0.8):
        yield do.Rest(1)  # to learn whether the camp can be hidden
    if times(done, do.Rest) < 2 and (_hurt(now, 0.9, 0.8) if safe else _hurt(now, 0.7, 0.4)):
        lost = [(m.max_lf.value - m.lf) / m.healing.value for m in party.values() if m.healing.value > 0]
        yield do.Rest(max(1, min(now.content.road.max_rest_hours, round(max(lost)))))


def in_camp(now: Situation, camp: CampView) -> Wishes:
    yield from (do.Direct(member.id, False) for member in now.view.party[1:] if member.commanded)
    yield from _loot(now, camp)
    yield from dress(now)
    for member in now.view.party:
        yield from (
            do.Reload(i.id, member.id) for i in member.items if not i.loaded and gear_scores.usable(i)
        )
    if now.style.wary:
        yield from _heal(now, camp)
