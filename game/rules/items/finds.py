"""What a run finds. A seed deals each run its own hand from the parts, and another from the relics.

Nothing outside the hand ever turns up, so two runs find different things. Prizes and rewards are dealt from
it once each. Shops and foes draw from it freely, so they do not depend on the order of the party's visits.
"""

from collections.abc import Iterator
from math import ceil

from game.base.streams import Stream
from game.content.schema.items import Deck, Kit
from game.content.schema.workbench import FindSource
from game.rules.context import GameContext
from game.rules.items import gear
from game.rules.machines import power
from game.state.characters.actor import Actor, ItemInstance


def hand(ctx: GameContext, deck: Deck) -> list[str]:
    """The ids of this run's share of a deck, in the order in which they are dealt."""
    rules = ctx.content.road.finds.get(deck)
    names = sorted(name for name, item in ctx.content.item.items() if item.find == deck)
    shuffled = Stream(ctx.world.setup.seed, f"finds {deck}").shuffled(names)
    return shuffled[: rules.share] if rules else []


def unsold_weapons(ctx: GameContext) -> set[str]:
    """The weapons that this run's shops never stock. Every skill keeps its share, rounded up."""
    by_skill: dict[str | None, list[str]] = {}
    for name, item in sorted(ctx.content.item.items()):
        if item.slot == "hand" and item.attack and item.tier:
            by_skill.setdefault(item.attack.skill, []).append(name)
    unsold: set[str] = set()
    for skill, names in by_skill.items():
        sold = ceil(len(names) * ctx.content.road.weapon_percent / 100)
        unsold.update(Stream(ctx.world.setup.seed, f"weapons {skill}").shuffled(names)[sold:])
    return unsold


def looks(ctx: GameContext) -> dict[str, str]:
    """For each relic in this run's hand, the item that it looks like until it is identified."""
    names = sorted(name for name, item in ctx.content.item.items() if item.look)
    shuffled = Stream(ctx.world.setup.seed, "looks").shuffled(names)
    return dict(zip(hand(ctx, "relic"), shuffled, strict=False))


def deal(ctx: GameContext, deck: Deck) -> ItemInstance | None:
    """The next of the hand that has not been dealt, or None if all of it has."""
    name = next((name for name in hand(ctx, deck) if name not in ctx.world.finds), None)
    if name is None:
        return None
    ctx.world.finds = [*ctx.world.finds, name]
    return ItemInstance(ctx.world.new_id(), looks(ctx).get(name, name))


def _decks_due(ctx: GameContext, source: FindSource, picks: Stream) -> Iterator[Deck]:
    for deck, rules in ctx.content.road.finds.items():
        percent = rules.percent.get(source, 0)
        if source == "loot" and _in_vault(ctx):
            percent = rules.percent.get("vault", percent)
        if picks.chance(percent):
            yield deck


def _in_vault(ctx: GameContext) -> bool:
    """Whether the scene in hand is about something that is locked."""
    fixture = power.scene_fixture(ctx)
    return fixture is not None and bool(ctx.content.feature[fixture.kind].key)


def prizes(ctx: GameContext, source: FindSource) -> list[ItemInstance]:
    """The finds, if any, that come with one lot of loot, one reward or one site's heart."""
    picks, found = ctx.stream("finds"), []
    for deck in _decks_due(ctx, source, picks):
        if prize := deal(ctx, deck):
            found.append(prize)
            rules = ctx.content.road.finds[deck]
            if rules.beside and picks.chance(rules.beside_percent):
                found.append(ItemInstance(ctx.world.new_id(), rules.beside))
    return found


def for_shop(ctx: GameContext, key: str) -> list[ItemInstance]:
    """The finds, if any, in one stocking of a shop. `key` names that stocking."""
    picks = Stream(ctx.world.setup.seed, f"finds in {key}")
    hands = [hand(ctx, deck) for deck in _decks_due(ctx, "shop", picks)]
    picked = [picks.pick(names) for names in hands if names]
    return [ItemInstance(ctx.world.new_id(), looks(ctx).get(name, name)) for name in picked]


def arm(ctx: GameContext, actor: Actor) -> None:
    """Now and then gives a creature that has just been made a find that it can use."""
    if ctx.world.journey is None or not actor.items or ctx.has(actor, "handless"):
        return
    picks = Stream(ctx.world.setup.seed, f"finds on {actor.id}")
    for deck in _decks_due(ctx, "foe", picks):
        for name in picks.shuffled(hand(ctx, deck)):
            kind = ctx.content.item[name]
            if kind.relic:
                # There is only one of each relic, and only a leader has the use of it.
                if not (kind.relic.for_foes and ctx.has(actor, "leader")) or name in ctx.world.finds:
                    continue
                ctx.world.finds = [*ctx.world.finds, name]
            used = (item for item in actor.items if item.place not in ("pack", "fitted"))
            host = next((item for item in used if kind.goes_on(ctx.content.item[item.kind])), None)
            if host or kind.slot != "fitting":
                gear.issue(ctx, actor, Kit(item=name), host)
                break
