"""What a bot does about changes to its body: it buys those that suit it, and uses what they and parts can do.

It judges a change by its codex page and the shop's odds. It cannot keep a demon's terms, so it signs no pact.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from game.base.geometry import Tile, along, neighbours, span, steps
from game.bots.combat.exposure import harm_of_ground
from game.bots.combat.fighting import HARMFUL_GROUND, STRONG_ATTACK, Tactics
from game.bots.party import gear_scores, shopping, workbench
from game.bots.situation import Candidates, Situation, health, open_offers
from game.content.schema import verbs
from game.content.schema.effects import Action
from game.content.schema.items import Item
from game.protocol import commands as do
from game.protocol.prompts import Option
from game.view.records import CaravanView, Offer

MOST_CHANGES = 3
SPARE_CREDITS = 400  # what it keeps in hand after paying for one
LEAST_WORTH = -0.15  # a change's drawback may cost this much in `workbench.worth`
DOSES = 12  # how many it carries of what a habit uses up
HARD_FIGHT = 3.0  # below this `fighting.advantage`, a boost is worth its price
SETTLED = 5.0  # the score of a scene's option that pays off some of what a change cost
REFUSED = -100.0  # the score of a scene's option that would change it


def _changes(situation: Situation) -> list[Item]:
    return [kind for kind in map(situation.kind, situation.hero.items) if kind.change]


def _burdens(situation: Situation) -> set[str]:
    """The statuses that come with the hero's changes, such as a debt."""
    return {verb.status for verb in _verbs_of_ways(situation) if isinstance(verb, verbs.Apply)}


def _verbs_of_ways(situation: Situation) -> Iterator[verbs.Verb]:
    ways = (situation.content.ability[kind.change.way] for kind in _changes(situation) if kind.change)
    return (verb for way in ways for trigger in way.triggers for verb in trigger.do)


def _is_habit(situation: Situation, name: str) -> bool:
    """Whether one of the hero's ways uses up this item."""
    return any(isinstance(verb, verbs.Spend) and verb.item == name for verb in _verbs_of_ways(situation))


def wants_more(situation: Situation) -> bool:
    spare = situation.hero.credits - shopping.wages(situation)
    return situation.policy.shops and spare > SPARE_CREDITS and len(_changes(situation)) < MOST_CHANGES


def _suits(situation: Situation, kind: Item, offer: Offer) -> bool:
    weapon = gear_scores.main_weapon(situation, situation.hero)
    style = "gun" if weapon and gear_scores.is_gun(situation.kind(weapon)) else "close"
    return (
        kind.change is not None
        and style in kind.change.suits
        and situation.hero.credits - offer.credits - shopping.wages(situation) >= SPARE_CREDITS
        and workbench.worth(situation.look.odds_if(offer.command)) >= LEAST_WORTH
    )


def in_shop(situation: Situation, shop: CaravanView) -> Candidates:
    for ware in shop.stock:
        kind, offer = situation.kind(ware.item), ware.offers[0]
        if offer.reason:
            continue
        if kind.change:
            if wants_more(situation) and health(situation.hero) > 0.7 and _suits(situation, kind, offer):
                yield offer.command
        elif kind.slot == "pack" and _is_habit(situation, ware.item.page.partition(".")[2]):
            carried = sum(item.count for item in situation.hero.items if item.page == ware.item.page)
            if carried < DOSES:
                yield offer.command


def preference(situation: Situation, option: Option) -> float:
    """Adds to the score of a scene's option: it turns down pacts, and pays what it owes for a change."""
    lifted = {each.subject for each in option.consequences if each.kind == "status" and each.least < 0}
    if not lifted.isdisjoint(_burdens(situation)):
        return SETTLED
    gifts = (each.subject for each in option.consequences if each.kind == "item" and each.least > 0)
    return REFUSED if any(situation.content.item[name].change for name in gifts) else 0


def _fitted_actions(tactics: Tactics) -> Iterator[tuple[Offer, Action]]:
    """The usable actions of the actor's changes and parts."""
    situation = tactics.situation
    pages = {i.page for i in tactics.sheet.items if situation.kind(i).change or situation.kind(i).part}
    for offer in open_offers(tactics.offers) if pages else ():
        if offer.page in pages and (action := situation.action(offer)):
            yield offer, action


def in_fight(tactics: Tactics) -> Candidates:
    """Leaps, bursts, boosts and spills. `Tactics` already weighs the actions that roll against a foe."""
    if not tactics.foes:
        return
    for offer, action in _fitted_actions(tactics):
        use = offer.command
        if not isinstance(use, do.Use) or action.intent in ("none", "mend"):
            continue
        if action.target == "landing":
            yield from (replace(use, tile=tile) for tile in _landings(tactics, action, offer.reach))
        elif action.target == "self" and _is_due(tactics, action):
            yield use
        elif action.target == "foe" and _is_worth_a_try(tactics, action):
            yield replace(use, target=tactics.foes[0].id)
        elif action.target == "tile" and not _did_lately(tactics, use):
            yield from (replace(use, tile=tile) for tile in _in_the_way(tactics, action, offer.reach))


def _did_lately(tactics: Tactics, use: do.Use) -> bool:
    recent = tactics.situation.recent_commands(30)
    return any(isinstance(command, do.Use) and command.action == use.action for command in recent)


def _landings(tactics: Tactics, action: Action, reach: int) -> list[Tile]:
    """A gunman leaps out of close combat. Anyone else leaps into it, if that is better than a charge."""
    field, here, foe = tactics.field, tactics.me.tile, tactics.foes[0]
    if tactics.shoots and tactics.engaged:
        far = reach // field.tile_metres - 1
        tiles = [along(here, foe.tile, -apart) for apart in range(far, far // 2, -1)]
        tiles = [tile for tile in tiles if all(steps(tile, each.tile) > 1 for each in tactics.foes)]
    elif not (tactics.shoots or tactics.engaged) and foe.metres <= reach and _beats_a_charge(tactics, action):
        tiles = sorted(neighbours(foe.tile), key=lambda tile: span(tile, here))[:3]
    else:
        return []
    return [t for t in tiles if tactics.situation.look.spot(t) and harm_of_ground(field, t) < HARMFUL_GROUND]


def _is_worth_a_try(tactics: Tactics, action: Action) -> bool:
    """Whether to hinder the nearest foe: for nothing, or for certain if it has a blade and is on its way."""
    foe = tactics.foes[0]
    if action.cost == "free":
        return not foe.unaware
    coming = not tactics.engaged and all(line.reach != "ranged" for line in foe.attacks)
    return action.intent == "hinder" and action.roll is None and coming and tactics.advantage < HARD_FIGHT


def _beats_a_charge(tactics: Tactics, leap: Action) -> bool:
    charge = tactics.situation.look.best_attack(tactics.foes[0].id)
    return charge is None or bool(charge.reason) or verbs.Blast in map(type, leap.do)


def _is_due(tactics: Tactics, action: Action) -> bool:
    """A burst must catch foes and spare friends. A boost needs a hard fight."""
    field, here = tactics.field, tactics.me.tile
    blast = next((verb for verb in action.do if isinstance(verb, verbs.Blast)), None)
    if blast is None:
        needed = tactics.engaged or action.intent != "retreat"
        return action.cost == "free" and needed and bool(tactics.threats) and tactics.advantage < HARD_FIGHT
    caught = [
        token
        for token in field.tokens
        if token is not tactics.me
        and token.state == "active"
        and span(token.tile, here) * field.tile_metres <= blast.radius + 1
    ]
    foes = sum(token in tactics.foes for token in caught)
    spares_friends = blast.affects == "foes" or foes == len(caught)
    return spares_friends and foes >= (1 if action.cost == "free" or tactics.shoots else 2)


def _in_the_way(tactics: Tactics, action: Action, reach: int) -> list[Tile]:
    """Where to spill something: under a foe who is clear of the party, if no attack would do much."""
    field = tactics.field
    friends = [token.tile for token in field.tokens if not token.side]
    tiles = [
        foe.tile
        for foe in tactics.foes
        if foe.metres <= reach
        and all(steps(foe.tile, tile) > action.radius // field.tile_metres + 1 for tile in friends)
    ]
    best = tactics.situation.look.best_attack(tactics.foes[0].id) if tiles else None
    forecasts = tactics.situation.look.preview(best.command).forecasts if best else ()
    return tiles[:1] if sum(each.mean for each in forecasts) < STRONG_ATTACK / 2 else []
