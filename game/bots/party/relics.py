"""What a bot does with relics and Drakonium cells: it identifies, wears, recharges and uses them.

It judges a relic by the figures on its codex page, and an unknown one by nothing at all.
"""

from msgspec.structs import replace

from game.bots.combat.fighting import Tactics
from game.bots.party import gear_scores
from game.bots.party.weapon_scores import skill_level
from game.bots.situation import Candidates, Situation, health, open_offers
from game.content.schema import verbs
from game.content.schema.effects import Action, Modifier
from game.content.schema.items import Item
from game.protocol import commands as do
from game.view.records import ItemView, Offer, Sheet

SPARE_CREDITS = 200  # what it keeps in hand after an appraiser's fee
# Below this `fighting.advantage`, a fight is worth a charge. Below the second, it is worth a cell.
HARD_FIGHT, DESPERATE = 2.0, 0.8
BOMB_WORTH = 15  # the LF that a thrown cell must be expected to take from foes


def _hampers(modifier: Modifier, shoots: bool) -> bool:
    """Whether a drawback spoils the bot's way of playing, which is to shoot first and rest afterwards."""
    amount = modifier.add.value() if modifier.add and not modifier.add.names else 0
    match modifier.query:
        case "check":
            return amount < 0 and "attack" in modifier.tags and (shoots or "ranged" not in modifier.tags)
        case "sight":
            return shoots and modifier.at_most is not None
        case "healing" | "endurance":
            return modifier.at_most is not None or modifier.times is not None
        case "initiative":
            return amount < 0
    return False


def _suits(situation: Situation, member: Sheet, kind: Item) -> bool:
    weapon = gear_scores.main_weapon(situation, member)
    shoots = weapon is not None and gear_scores.is_gun(situation.kind(weapon))
    if "speechless" in kind.grants or any(_hampers(each, shoots) for each in kind.modifiers):
        return False
    # It cannot plan round what a relic does to it unbidden as it moves, waits or is hit.
    unbidden = [each for each in kind.triggers if each.on in ("left_tile", "ran", "day", "wounded")]
    if any(verb.to != "other" for trigger in unbidden for verb in trigger.do):
        return False
    if any(verb.to == "other" for each in kind.triggers if each.on == "felled" for verb in each.do):
        return False  # it wants its marks alive
    return bool(kind.triggers or kind.modifiers) or any(each.intent != "none" for each in kind.actions)


def _uses(situation: Situation, member: Sheet, item: ItemView) -> list[tuple[Offer, Action]]:
    offers = open_offers(situation.look.item_offers(member.id, item.id))
    return [(offer, action) for offer in offers if (action := situation.action(offer))]


def _identify(situation: Situation, member: Sheet, item: ItemView) -> Candidates:
    """Reads it if trained and safe, or else pays, or else tries it on while well and in a shop."""
    camp = situation.view.camp
    assert camp is not None
    ways = []
    for offer, action in _uses(situation, member, item):
        fee = sum(verb.fee for verb in action.do if isinstance(verb, verbs.Identify))
        if action.roll:
            if skill_level(member, action.roll.skill) >= 0 and not camp.raid_percent:
                ways.append((0, offer.command))
        elif fee:
            if situation.hero.credits >= fee + SPARE_CREDITS:
                ways.append((1, offer.command))
        elif camp.caravan and health(member) >= 0.9:
            ways.append((2, offer.command))
    yield from (command for _, command in sorted(ways, key=lambda way: way[0]))


def in_camp(situation: Situation) -> Candidates:
    for member in situation.view.party:
        for item in member.items:
            kind = situation.kind(item)
            if kind.look:
                yield from _identify(situation, member, item)
            elif kind.relic and (item.place == "worn") != _suits(situation, member, kind):
                yield do.Equip(item.id, "pack" if item.place == "worn" else "worn", by=member.id)
            elif item.charges == 0 and item.place != "pack":
                yield from (offer.command for offer, use in _uses(situation, member, item) if use.recharges)


def in_fight(tactics: Tactics) -> Candidates:
    """Spends charges and cells in a hard fight. `Tactics` already uses the relics that are aimed at a foe."""
    situation = tactics.situation
    kinds = [situation.kind(item) for item in tactics.sheet.items]
    if not tactics.foes or not any(kind.relic or _is_bomb(kind) for kind in kinds):
        return
    for offer in open_offers(tactics.offers, "gear", "throw"):
        action, use = situation.action(offer), offer.command
        if action is None or not isinstance(use, do.Use):
            continue
        if action.drains and action.target == "self" and action.intent in ("harm", "hinder"):
            reach = min((v.radius for v in action.do if isinstance(v, verbs.Blast)), default=None)
            near = reach is None or any(foe.metres <= reach for foe in tactics.foes)
            if near and tactics.threats and tactics.advantage < HARD_FIGHT:
                yield use
        elif _is_bomb_throw(action) and tactics.advantage < DESPERATE:
            yield from _bomb(tactics, use)


def _is_bomb_throw(action: Action) -> bool:
    """A thrown thing that the AI is told to leave alone, because it is too precious."""
    return action.thrown and action.intent == "none" and verbs.Hurt in map(type, action.do)


def _is_bomb(kind: Item) -> bool:
    return any(map(_is_bomb_throw, kind.actions))


def _bomb(tactics: Tactics, use: do.Use) -> Candidates:
    hostile = {foe.id for foe in tactics.foes}
    for foe in tactics.foes[:2]:
        throw = replace(use, tile=foe.tile)
        preview = tactics.situation.look.preview(throw)
        safe = all(each.target in hostile or each.hit < 0.05 for each in preview.forecasts)
        if not preview.reason and safe and sum(each.mean for each in preview.forecasts) >= BOMB_WORTH:
            yield throw
