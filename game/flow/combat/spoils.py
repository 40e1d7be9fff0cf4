"""What changes hands after a fight: dropped gear, the victors' cut, loot and XP."""

from msgspec.structs import replace

from game.base.geometry import Tile
from game.content.schema.items import HANDS
from game.content.schema.people import Faction
from game.protocol import commands as do
from game.rules.campaign import levels
from game.rules.combat import end_rules, sides
from game.rules.context import GameContext
from game.rules.items import fallen_gear, gear, inventory_actions, item_words, market
from game.rules.map.pathfinding import free_tile
from game.rules.people import remains
from game.rules.sentences import MID_SENTENCE, say
from game.state.characters.actor import Actor, ItemInstance
from game.state.map.local_map import PARTY
from game.state.modes.journey import Journey
from game.state.words import ContentText, Words


def _item_names(ctx: GameContext, items: list[ItemInstance]) -> list[Words]:
    names = dict.fromkeys(item_words.item_name(ctx, item) for item in items)
    return [say("the_item", say(MID_SENTENCE, name)) for name in names]


def victory_text(ctx: GameContext, victors: Faction) -> Words:
    name = next(name for name, faction in ctx.content.faction.items() if faction is victors)
    return ContentText("faction", name, ("victory_text",))


def left_behind(ctx: GameContext) -> list[Words]:
    """Returns the summary line, if any, for the dropped items that the party loses by leaving."""
    party = ctx.world.party
    lost = [pile.item for pile in ctx.map.piles if pile.owner in party and pile.item.host is None]
    return [say("left_behind", say("and", *_item_names(ctx, lost)))] if lost else []


def recover_dropped(ctx: GameContext, journey: Journey, everything: bool) -> None:
    """Returns dropped items to their owners. With `everything`, the other items become loot."""
    remains.mark_dropped(ctx)
    lying = [pile.item for pile in ctx.map.piles]
    for pile in [pile for pile in ctx.map.piles if pile.item.host is None]:
        items = gear.remove_with_fittings(lying, pile.item)
        owner = next((actor for actor in ctx.party if actor.id == pile.owner and not actor.gone), None)
        ride = ctx.content.item[pile.item.kind].slot == "ride"
        if owner and not (ride and any(item.place == "ride" for item in owner.items)):
            inventory_actions.receive(ctx, owner, items)
        elif everything:
            _leave_as_spoils(ctx, journey, items, pile.tile)
    ctx.map.piles = []


def _leave_as_spoils(ctx: GameContext, journey: Journey, items: list[ItemInstance], tile: Tile) -> None:
    """Adds items on a tile to the loot. A dead companion's own kit is buried, less what the party fitted."""
    living = [actor.id for actor in ctx.party if not actor.gone]
    buried = {item.id for item in items if item.belongs_to not in (None, *living)}
    if not ctx.grid.walkable(tile):  # a flyer may fall where nobody can walk
        tile = free_tile(ctx, tile)
    for item in items:
        if item.id not in buried:
            loose = replace(item, place="pack", host=None) if item.host in buried else item
            ctx.fight.spoil_tiles.setdefault(gear.add(ctx, journey.spoils, loose).id, tile)


def _draw_spare(ctx: GameContext, actor: Actor) -> None:
    """Puts the most valuable weapon from the pack in hand, if the actor's hands are empty."""
    spares = [i for i in actor.items if i.place == "pack" and ctx.content.item[i.kind].slot == "hand"]
    if spares and not any(item.place in HANDS for item in actor.items):
        best = max(spares, key=lambda item: market.worth(ctx, actor.items, item))
        gear.put(ctx, actor, best, gear.main_hand(actor))


def rob_party(ctx: GameContext, victors: Faction) -> list[Words]:
    """Lets victors who rob take the credits and each member's best weapon or ride. Returns the summary."""
    if victors.victory != "rob":
        return [victory_text(ctx, victors)]
    purse = [say("credits", ctx.hero.credits)] if ctx.hero.credits else []
    ctx.hero.credits = 0
    prizes = []
    for actor in ctx.party:
        arms = [item for item in actor.items if item.place in (*HANDS, "ride")]
        if prize := max(arms, key=lambda item: market.worth(ctx, actor.items, item), default=None):
            prizes.append(gear.remove_with_fittings(actor, prize)[0])
            _draw_spare(ctx, actor)
    taken = [*purse, *_item_names(ctx, prizes)]
    return [victory_text(ctx, victors), say("robbed", say("and", *taken)) if taken else say("not_robbed")]


def loot_bodies(ctx: GameContext, journey: Journey) -> list[Words]:
    """Takes the credits and reloads of the beaten and dead, and makes their gear loot.

    Returns the summary.
    """
    credits = reloads = 0
    lines: list[Words] = []
    for body in (*ctx.index.group("side", PARTY), *end_rules.foes(ctx)):
        if sides.standing(ctx, body) or body.gone == "fled" or (body.side == PARTY and not body.gone):
            continue
        purse = remains.take_purse(ctx, body)
        credits, reloads = credits + purse[0], reloads + purse[1]
        if any(item.belongs_to == body.id for item in body.items):
            lines.append(say("buried", body.called))
        for items in remains.strip(ctx, body):
            _leave_as_spoils(ctx, journey, items, body.tile)
    found = [say("credits", credits)] if credits else []
    found += [say("one_reload" if reloads == 1 else "reloads", reloads)] if reloads else []
    if found:
        lines.append(say("found", say("and", *found)))
    return lines


def search(ctx: GameContext, command: do.Take | do.Equip) -> None:
    """Takes one of the spoils, or puts something to use, while the fight's summary is shown."""
    actor = market.member(ctx, command.by)
    if isinstance(command, do.Take):
        inventory_actions.take(ctx, actor, inventory_actions.check_take(ctx, actor, command.item))
    else:
        inventory_actions.equip(ctx, actor, inventory_actions.owned(ctx, actor, command.item), command)


def leave_on_level(ctx: GameContext) -> None:
    """Leaves the spoils that nobody took where they lie in a site or a town.

    In the open the ground is not visited again, so the spoils go to the camp.
    """
    level, journey = levels.current(ctx), ctx.world.journey
    if level is None or journey is None:
        return
    level.piles += fallen_gear.lying(ctx)
    journey.spoils = []
