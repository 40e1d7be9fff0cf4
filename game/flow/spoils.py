"""What changes hands after a fight: dropped gear, the victors' cut, loot and XP."""

from msgspec.structs import replace

from game.base.words import common, counted
from game.content.schema.items import HANDS
from game.content.schema.people import Faction
from game.flow import road
from game.protocol.events import Outcome
from game.rules import gear, handling, market, sides
from game.rules.table import Table
from game.state.actor import Actor, Possession
from game.state.fight import PARTY
from game.state.journey import Journey


def _listed(table: Table, items: list[Possession]) -> list[str]:
    return list(dict.fromkeys(f"the {common(gear.named(table, item))}" for item in items))


def left_behind(table: Table) -> list[str]:
    """Whoever quits the field loses what they dropped on it."""
    party = table.world.party
    lost = [pile.item for pile in table.fight.piles if pile.owner in party and pile.item.host is None]
    return [f"You leave {' and '.join(_listed(table, lost))} behind."] if lost else []


def recover(table: Table, journey: Journey, everything: bool) -> None:
    """Dropped things go back to their owners. With `everything`, the rest is left to pick over."""
    lying = [pile.item for pile in table.fight.piles]
    for pile in [pile for pile in table.fight.piles if pile.item.host is None]:
        items = gear.lift(lying, pile.item)
        owner = next((actor for actor in table.party if actor.id == pile.owner and not actor.gone), None)
        ride = table.content.item[pile.item.kind].slot == "ride"
        if owner and not (ride and any(item.place == "ride" for item in owner.items)):
            handling.receive(table, owner, items)
        elif everything:
            _leave_as_spoils(table, journey, items)
    table.fight.piles = []


def _leave_as_spoils(table: Table, journey: Journey, items: list[Possession]) -> None:
    """A dead companion's own kit is buried with them. Whatever the party fitted to it is taken off first."""
    living = [actor.id for actor in table.party if not actor.gone]
    buried = {item.id for item in items if item.belongs_to not in (None, *living)}
    for item in items:
        if item.id not in buried:
            loose = replace(item, place="pack", host=None) if item.host in buried else item
            gear.add(table, journey.spoils, loose)


def _draw_spare(table: Table, actor: Actor) -> None:
    """Nobody walks on empty-handed with a weapon in their pack."""
    spares = [i for i in actor.items if i.place == "pack" and table.content.item[i.kind].slot == "hand"]
    if spares and not any(item.place in HANDS for item in actor.items):
        best = max(spares, key=lambda item: market.worth(table, actor.items, item))
        gear.put(table, actor, best, gear.main_hand(actor))


def forfeit(table: Table, victors: Faction) -> list[str]:
    if victors.victory != "rob":
        return [victors.victory_text]
    purse = [f"{table.hero.credits}C"] if table.hero.credits else []
    table.hero.credits = 0
    prizes = []
    for actor in table.party:
        arms = [item for item in actor.items if item.place in (*HANDS, "ride")]
        if prize := max(arms, key=lambda item: market.worth(table, actor.items, item), default=None):
            prizes.append(gear.lift(actor.items, prize)[0])
            _draw_spare(table, actor)
    taken = " and ".join([*purse, *_listed(table, prizes)])
    return [victors.victory_text, f"They take {taken}." if taken else "You have nothing that they want."]


def strip(table: Table, journey: Journey) -> list[str]:
    """The beaten and the dead give up their credits and reloads, and their gear is left to pick over."""
    hero, credits, reloads = table.hero, 0, 0
    lines = []
    for body in table.world.actors.values():
        if sides.standing(table, body) or body.gone == "fled" or (body.side == PARTY and not body.gone):
            continue
        credits, body.credits = credits + body.credits, 0
        for kind, count in body.reloads.items():
            keepers = (a for a in table.party if not a.gone and any(item.kind == kind for item in a.items))
            handling.resupply(table, next(keepers, hero), kind, count)
            reloads += count
        if any(item.belongs_to == body.id for item in body.items):
            lines.append(f"{body.name} is buried with their own kit.")
        _plunder(table, journey, body)
    hero.credits += credits
    found = [f"{credits}C"] if credits else []
    found += [counted(reloads, "reload")] if reloads else []
    if found:
        lines.append(f"You find {' and '.join(found)}.")
    return lines


def _plunder(table: Table, journey: Journey, body: Actor) -> None:
    for item in [item for item in body.items if item.host is None]:
        kind = table.content.item[item.kind]
        if gear.price(kind, item.level) and not kind.implant:
            _leave_as_spoils(table, journey, gear.lift(body.items, item))


def reward(table: Table, journey: Journey, outcome: Outcome) -> list[str]:
    """XP is for the leg, however it was crossed; a cache is for whoever holds the ground."""
    assert journey.route is not None
    rules, danger = table.content.road, table.content.encounter[journey.route.encounter].danger
    xp = rules.xp_avoided if outcome == "avoided" and not journey.detour else 0
    if outcome in ("won", "parleyed"):
        xp = rules.xp.given(danger=danger)
    for actor in table.party:
        actor.xp += xp
    lines = [f"The leg earns {xp} XP."] if xp else []
    if outcome == "won":
        picks = table.stream("caches")
        credits = rules.cache_credits.value(lambda _: danger, picks.die)
        table.hero.credits += credits
        for item in road.goods(table, picks, rules.cache_items.value(lambda _: danger, picks.die)):
            gear.add(table, journey.spoils, item)
        lines.append(f"Salvage nearby is worth {credits}C.")
    return lines
