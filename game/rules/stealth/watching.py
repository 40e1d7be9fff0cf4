"""What a level's bystanders see: a cone ahead of each, as long as the light allows.

Each step into a cone, and each round spent standing in one, is a roll of the watcher's perception against
Stealth. `looks_at` builds those rolls for the map's odds and for the dice alike.
"""

from collections.abc import Iterable
from math import prod

from game.base.geometry import Tile, adjacent, shifted, within_angle
from game.protocol.events import Cause, Checked, Sense
from game.rules.campaign.story import persons
from game.rules.characters.stats import modified_stat
from game.rules.checks import Contest, check, roll_check
from game.rules.combat import companion_orders, sides
from game.rules.context import GameContext
from game.rules.d20 import net
from game.rules.deeds import disguise
from game.rules.effects.modifiers import Scope
from game.rules.people import hostility
from game.rules.perception import detection, senses
from game.rules.perception.unseen import is_invisible_to
from game.rules.stealth import alarms, alertness
from game.rules.substances import sight
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY


def sight_range(ctx: GameContext, watcher: Actor, tile: Tile) -> int:
    """The metres from which the watcher can make out something on that tile, in the light that it has."""
    rules, sky = ctx.rules.stealth, frozenset(senses.sky_tags(ctx, tile))

    def penalty() -> int:
        scope, roll = Scope(ctx, watcher), ctx.rules.checks.perception
        # The part for distance is left out, so that the answer can be kept.
        roll = roll.model_copy(update={"tags": [tag for tag in roll.tags if tag != "at_distance"]})
        return check(scope, roll, {"sight"}).bonus - check(scope, roll, {"sight", *sky}).bonus

    lost = rules.sight_lost * ctx.derived(watcher, ("gloom", sky), penalty)
    return min(max(rules.close, rules.sight - lost), rules.sight, senses.sight_limit(ctx, watcher, tile))


def faces(ctx: GameContext, watcher: Actor, tile: Tile) -> bool:
    """Whether the tile is in the watcher's arc. A searcher also keeps an eye on the tiles beside it."""
    if watcher.alertness == "searching" and adjacent(watcher.tile, tile):
        return True
    return within_angle(watcher.tile, shifted(watcher.tile, watcher.facing), tile, ctx.rules.stealth.arc / 2)


def sees_tile(ctx: GameContext, watcher: Actor, tile: Tile) -> bool:
    """Whether something on the tile is in the watcher's cone."""
    metres = ctx.metres(watcher.tile, tile)
    if metres > ctx.rules.stealth.sight or ctx.has(watcher, "asleep") or not faces(ctx, watcher, tile):
        return False
    if not ctx.grid.clear(watcher.tile, tile) or metres > sight_range(ctx, watcher, tile):
        return False
    return not (ctx.map.layers and sight.veil_between(ctx, watcher, tile))


def witnesses(ctx: GameContext, tile: Tile) -> list[Actor]:
    """The bystanders, hostile or not, who can see what is done on a tile now."""
    near = alertness.bystanders_near(ctx, tile, ctx.rules.stealth.sight)
    return [actor for actor in near if sees_tile(ctx, actor, tile)]


def sense_of(ctx: GameContext, watcher: Actor, sneak: Actor, tile: Tile) -> Sense | None:
    """The sense by which the watcher gets a roll against someone on that tile, if it gets one."""
    rules, metres = ctx.rules.stealth, ctx.metres(watcher.tile, tile)
    if ctx.has(watcher, "asleep"):
        near = metres <= rules.close and ctx.has(watcher, "light_sleeper")
        return "hearing" if near and ctx.grid.clear(watcher.tile, tile) else None
    unseen = is_invisible_to(ctx, sneak, watcher)
    passes = disguise.fools(ctx, watcher, sneak) and metres > disguise.tested_within(ctx, watcher)
    if not (unseen or passes) and sees_tile(ctx, watcher, tile):
        return "sight"
    smelt = metres <= rules.scent and metres <= modified_stat(ctx, watcher, "scent")
    return "scent" if smelt and ctx.has(sneak, "living") and ctx.grid.clear(watcher.tile, tile) else None


def followers(ctx: GameContext) -> list[Actor]:
    """The companions and wards who keep behind the hero outside a fight, not having been told to wait."""
    return [
        companion
        for companion in (*ctx.party[1:], *persons.on_foot(ctx))
        if companion.conscious
        and not ((order := companion_orders.order_of(ctx, companion)) and order.kind == "hold")
    ]


def situation(ctx: GameContext, watcher: Actor, tile: Tile, sense: Sense) -> frozenset[str]:
    """The tags of the watcher's roll against someone on that tile."""
    rules, metres = ctx.rules.stealth, ctx.metres(watcher.tile, tile)
    tags: set[str] = {sense}
    if sense == "sight":
        tags |= {*senses.sky_tags(ctx, tile), f"{ctx.grid.cover(watcher.tile, tile)}_cover"}
        if metres <= rules.close:
            tags.add("close_by")
        elif metres > rules.far:
            tags.add("far_off")
    if watcher.alertness == "searching" or (watcher.vigil and watcher.vigil.wary):
        tags.add("wary")
    return frozenset(tags)


def contest(ctx: GameContext, watcher: Actor, sneak: Actor, tags: frozenset[str]) -> Contest:
    """The watcher's perception against the sneak's Stealth. Followers count against the hero's."""
    if "sight" in tags and disguise.fools(ctx, watcher, sneak):
        # Being near is no help to a watcher who sees the sneak plainly, and has only to wonder who it is.
        looking = check(Scope(ctx, watcher, sneak), ctx.rules.checks.perception, tags - {"close_by"})
        return Contest(looking, disguise.passing(ctx, sneak))
    led = sneak is ctx.hero and ctx.map.fight is None and followers(ctx)
    looking = check(Scope(ctx, watcher, sneak), ctx.rules.checks.perception, tags)
    return Contest(looking, detection.stealth(ctx, sneak, *(["followed"] if led else [])))


def keeps_watch(ctx: GameContext, bystander: Actor) -> bool:
    """Whether a bystander is on the lookout for the party. A runner has no eyes for it."""
    return hostility.is_hostile(ctx, bystander) and not (bystander.vigil and bystander.vigil.running_for)


def hostile_near(ctx: GameContext, tile: Tile) -> list[Actor]:
    """The bystanders who are watching for the party, and may be near enough to notice it on that tile."""
    rules = ctx.rules.stealth
    near = alertness.bystanders_near(ctx, tile, max(rules.sight, rules.scent))
    return [actor for actor in near if keeps_watch(ctx, actor)]


def looks_at(ctx: GameContext, sneak: Actor, tile: Tile, seen_only: bool = False) -> list[Contest]:
    """The rolls that a step onto the tile would bring. `seen_only` counts just the watchers in sight."""
    looks = []
    for watcher in hostile_near(ctx, tile):
        if (not seen_only or ctx.shown(watcher)) and (sense := sense_of(ctx, watcher, sneak, tile)):
            looks.append(contest(ctx, watcher, sneak, situation(ctx, watcher, tile, sense)))
    return looks


def chance(ctx: GameContext, looks: Iterable[Contest]) -> float:
    """The chance that at least one of the rolls succeeds."""
    return 1 - prod(1 - look.chance(ctx) for look in looks)


def roll(ctx: GameContext, sneak: Actor, looks: Iterable[Contest]) -> bool:
    """Rolls the looks at a party member, and returns whether anyone noticed it.

    One success makes an unwary watcher suspicious, and a watcher who is stirred already fights, or runs
    for the alarm. A failure is not reported, since it might give away a watcher who has not been seen.
    """
    noticed = False
    for look in looks:
        watcher, mine = look.check.actor, roll_check(ctx, look.check)
        theirs = roll_check(ctx, look.against) if mine.passed and look.against else None
        if theirs is None or net(mine.successes, theirs.successes) <= 0:
            continue
        noticed = True
        sense = next(each for each in ("sight", "scent", "hearing") if each in look.check.tags)
        who, whom = ctx.who(watcher), ctx.who(sneak)
        ctx.tell(Checked(who, f"Perception by {sense}", "", mine, True, whom, theirs, "noticing"))
        if watcher.alertness == "unwary":
            alertness.stir(ctx, watcher, sneak.tile, "glimpse")
        elif alarms.bolts(ctx, watcher, sneak.tile):
            disguise.blow(ctx, sneak, watcher)
        else:
            turn_on(ctx, watcher, sneak, "glimpse")
    return noticed


def turn_on(ctx: GameContext, watcher: Actor, sneak: Actor, cause: Cause) -> None:
    """Makes a watcher fight a party member whom it has found out."""
    disguise.blow(ctx, sneak, watcher)
    alertness.rouse(ctx, watcher, cause)
    senses.record_sighting(ctx, watcher.side, sneak, "sight", notice=True)


def hostile_witnesses(ctx: GameContext, tile: Tile) -> list[Actor]:
    """The witnesses who are watching for the party."""
    return [actor for actor in witnesses(ctx, tile) if keeps_watch(ctx, actor)]


def catch_at_work(ctx: GameContext, watchers: Iterable[Actor]) -> None:
    """Turns watchers on the hero with no roll, because they have seen a plainly hostile act."""
    for watcher in watchers:
        turn_on(ctx, watcher, ctx.hero, "glimpse")


def looks_at_step(ctx: GameContext, actor: Actor, tile: Tile) -> list[Contest]:
    """The rolls for a step that is about to be taken. It spares the actor this round's roll for standing."""
    if sides.side_of(actor) != PARTY or not ctx.index.count("bystanders"):
        return []
    if actor.id not in ctx.map.stepped:
        ctx.map.stepped.append(actor.id)
    return looks_at(ctx, actor, tile)
