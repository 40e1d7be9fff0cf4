"""The four states of alertness, and every change between them.

Someone with a `Vigil` who is not fighting is a bystander. A bystander shares nothing that its side knows,
and the actor index leaves it out of its side's groups, so a fight's rules never meet it.
"""

from typing import Any, get_args

from msgspec.structs import replace

from game.base.geometry import Tile, bearing
from game.protocol.events import Alertness, Cause, Stirred
from game.rules.characters import stats
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.effects.triggers import queue_triggers
from game.rules.people import hostility
from game.state.characters.actor import Actor
from game.state.characters.vigil import Vigil
from game.state.combat.fight import Fight
from game.state.map.local_map import PARTY

_RANK = {name: rank for rank, name in enumerate(get_args(Alertness))}


def remember(actor: Actor, **changes: Any) -> None:
    """Changes fields of the actor's `Vigil`."""
    actor.vigil = replace(actor.vigil or Vigil(), **changes)


def bystanders_near(ctx: GameContext, tile: Tile, metres: int) -> list[Actor]:
    """The conscious bystanders in a square that reaches that far from the tile."""
    near = ctx.index.near(tile, metres // ctx.rules.scale.tile)
    return [actor for actor in near if ctx.index.is_in(actor, "bystanders")]


def _become(ctx: GameContext, actor: Actor, alertness: Alertness, cause: Cause | None) -> None:
    changed = alertness != actor.alertness
    actor.alertness = alertness
    remember(actor, cause=cause)
    if changed and actor.conscious:
        ctx.tell(Stirred(ctx.who(actor), alertness, cause), actor)


def wake(ctx: GameContext, actor: Actor) -> None:
    statuses.remove_granting(ctx, actor, "asleep")


def stir(
    ctx: GameContext, actor: Actor, tile: Tile, cause: Cause, alertness: Alertness = "suspicious"
) -> None:
    """Sends a bystander to look at a tile. It never grows calmer by this, and a runner keeps running."""
    if actor.vigil is None or not actor.bystander or actor.vigil.running_for:
        return
    wake(ctx, actor)
    remember(actor, startled=actor.alertness == "unwary")
    _become(ctx, actor, max(alertness, actor.alertness, key=_RANK.__getitem__), cause)
    send(ctx, actor, tile)


def send(ctx: GameContext, actor: Actor, tile: Tile) -> None:
    """Turns the actor to a tile, and gives it the time to walk there and look about."""
    rules = ctx.rules.stealth
    looking = rules.suspicious_rounds if actor.alertness == "suspicious" else rules.search_rounds
    # The way is seldom straight, so allow for twice the distance.
    walking = 2 * ctx.metres(actor.tile, tile) // max(1, stats.walk(ctx, actor))
    actor.alert_tile, actor.alert_rounds = tile, looking + walking
    if tile != actor.tile:
        actor.facing = bearing(actor.tile, tile)


def calm(ctx: GameContext, actor: Actor) -> None:
    """Sends the actor back to its routine. One who has searched stays wary."""
    if actor.alertness == "searching":
        remember(actor, wary=True)
    remember(actor, running_for=None, sighted=None, startled=False)
    actor.alert_tile, actor.alert_rounds = None, 0
    _become(ctx, actor, "unwary", None)


def rouse(ctx: GameContext, actor: Actor, cause: Cause = "alarm") -> None:
    """Makes a bystander fight. If no fight is on, `flow/stealth/level_fights.py` opens one with a choice."""
    if not actor.bystander:
        return
    wake(ctx, actor)
    remember(actor, wary=True, running_for=None, sighted=None, startled=False, phases=0)
    _become(ctx, actor, "fighting", cause)
    if ctx.map.fight:
        join_fight(ctx, actor.side, actor.tile)
        queue_triggers(ctx, actor, "fight_start")


def provoke(ctx: GameContext, actor: Actor, cause: Cause) -> None:
    """Makes a bystander fight because the party has chosen to, so the fight opens with no question."""
    if actor.bystander:
        join_fight(ctx, actor.side, actor.tile)
        rouse(ctx, actor, cause)


def attacked(ctx: GameContext, victim: Actor, attacker: Actor) -> None:
    """A bystander whom the party harms is in a fight with it, even one who has just been dropped."""
    if (victim.bystander or victim.peaceful) and sides.side_of(attacker) == PARTY:
        hostility.hold_grudge(ctx, victim, "assault")
        provoke(ctx, victim, "attack")


def join_fight(ctx: GameContext, side: int, tile: Tile) -> None:
    """Brings a side that was met at a tile into the fight, and starts a fight if none is on."""
    local_map = ctx.map
    if local_map.fight is None:
        now, metres = local_map.round, ctx.metres(ctx.hero.tile, tile)
        local_map.fight = Fight([], range_metres=metres, start_round=now, eventful_round=now)
        local_map.asked_round = local_map.sides[PARTY].gained_round = now
        for pile in local_map.piles:
            pile.owner = None
        for actor in ctx.party:
            queue_triggers(ctx, actor, "fight_start")
    if side not in ctx.fight.foe_sides:
        ctx.fight.foe_sides.append(side)
        local_map.sides[side].gained_round = local_map.round
        for actor in sides.members(ctx, side):
            queue_triggers(ctx, actor, "fight_start")


def start_search(ctx: GameContext, actor: Actor, tile: Tile) -> None:
    """Takes someone out of a fight, to search around a tile."""
    _become(ctx, actor, "searching", "lost")
    actor.watching = None
    send(ctx, actor, tile)


def stand_down(ctx: GameContext) -> None:
    """Ends everyone's part in a fight on a level. Each side forgets where the party is."""
    for number, side in enumerate(ctx.map.sides):
        if number == PARTY:
            continue
        for actor in ctx.index.group("side", number):
            remember(actor, wary=True, phases=0)
            actor.alertness, actor.alert_tile, actor.alert_rounds = "unwary", None, 0
        side.alert, side.sightings, side.nearest = False, {}, None


def post_watch(ctx: GameContext) -> None:
    """With no fight on, makes a bystander of everyone on the level who has no `Vigil` yet."""
    for number in range(PARTY + 1, len(ctx.map.sides)):
        for actor in ctx.index.group("side", number):
            if actor.vigil is None:
                actor.vigil = Vigil(wary=actor.grudge is not None)
