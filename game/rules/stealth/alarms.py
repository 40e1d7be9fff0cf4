"""How word of a fight travels on a level: by shout, runner, bell and radio.

Each takes time, and so can be cut. A shout waits for the shouter's phase, a runner has to get there, and a
radio call takes its leader two phases and a working set. A bell is terrain with the mark `alarm_bell`, and a
set is terrain with the mark `radio_set`.
"""

from game.base.geometry import Tile, adjacent, span
from game.protocol.events import Alarm, Alarmed
from game.rules.characters import stats
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.people import hostility
from game.rules.perception import senses
from game.rules.stealth import alertness, noise
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY


def spread(ctx: GameContext, actor: Actor) -> None:
    """At the start of its phase, lets someone who has the party in sight pass the word on."""
    if actor.vigil is None or sides.side_of(actor) == PARTY or actor.vigil.phases > 1:
        return
    seen = [a for a in ctx.party if sides.knows_of(ctx, actor, a) and senses.can_see(ctx, actor, a)]
    if not seen:
        return
    first, where = actor.vigil.phases == 0, seen[0].tile
    alertness.remember(actor, phases=actor.vigil.phases + 1)
    if first:
        _shout(ctx, actor, where)
    if ctx.has(actor, "speechless"):
        return
    raised = ctx.fight.alarms
    if ctx.has(actor, "leader") and "radio" not in raised and noise.marked_tiles(ctx.grid, "radio_set"):
        ctx.tell(Alarmed(ctx.who(actor), "radio_call" if first else "radio"), actor)
        if not first:
            raised.append("radio")
            _call_out(ctx, _friends(ctx, actor), where)
    elif first and "runner" not in raised:
        _send_runner(ctx, actor, where)


def _friends(ctx: GameContext, actor: Actor) -> list[Actor]:
    return [other for other in ctx.index.group("bystanders") if other.side == actor.side]


def _tell_if_heard(ctx: GameContext, actor: Actor, by: Alarm, heard: list[Actor]) -> None:
    event = Alarmed(ctx.who(actor), by)
    if any(hearer.side == PARTY for hearer in heard):
        ctx.tell(event)
    else:
        ctx.tell(event, actor)


def _shout(ctx: GameContext, actor: Actor, where: Tile) -> None:
    """Brings the shouter's friends in earshot into the fight."""
    heard = noise.hearers(ctx, noise.spread(ctx, actor.tile, ctx.rules.stealth.shout), actor.tile)
    if "shout" not in ctx.fight.alarms:
        ctx.fight.alarms.append("shout")
        _tell_if_heard(ctx, actor, "shout", heard)
    for other in heard:
        if not other.bystander or not hostility.is_hostile(ctx, other):
            continue
        if other.side != actor.side:
            alertness.stir(ctx, other, where, "noise")
        elif not (other.vigil and other.vigil.running_for):
            alertness.rouse(ctx, other, "alarm")


def _send_runner(ctx: GameContext, sender: Actor, where: Tile) -> None:
    """Sends the hindmost of three or more to the nearest bell, or else to the nearest friend."""
    fighters = sides.members(ctx, sender.side)
    marked = ctx.fight.objective.mark if ctx.fight.objective else None
    able = [
        actor
        for actor in ctx.lacking(fighters, "leader", "speechless", "held", "routed")
        if actor.vigil
        and actor.id not in (sender.id, marked)
        and stats.walk(ctx, actor)
        and not sides.engaged_with(ctx, actor)
    ]
    friends = [friend.tile for friend in _friends(ctx, sender) if hostility.is_hostile(ctx, friend)]
    if len(fighters) < 3 or not able or not friends:
        return
    runner = max(able, key=lambda actor: span(actor.tile, where))

    def nearest(tiles: list[Tile]) -> Tile | None:
        near = [tile for tile in tiles if ctx.metres(runner.tile, tile) <= ctx.rules.stealth.errand]
        return min(near, key=lambda tile: span(runner.tile, tile), default=None)

    bell = nearest(noise.marked_tiles(ctx.grid, "alarm_bell"))
    if goal := bell or nearest(friends):
        ctx.fight.alarms.append("runner")
        runner.alertness, runner.watching = "searching", None
        alertness.remember(runner, running_for="bell" if bell else "help", sighted=where, cause="alarm")
        alertness.send(ctx, runner, goal)
        ctx.tell(Alarmed(ctx.who(runner), "runner"), runner)


def deliver(ctx: GameContext, runner: Actor) -> None:
    """Lets a runner who has got there ring the bell or tell its friends, and turns it back to search."""
    vigil, goal = runner.vigil, runner.alert_tile
    if vigil is None or goal is None or vigil.sighted is None:
        return
    if vigil.running_for == "bell":
        if not adjacent(runner.tile, goal):
            return
        if "alarm_bell" in ctx.grid.kind(goal).marks:
            ring(ctx, goal, vigil.sighted, runner)
    else:
        if ctx.metres(runner.tile, goal) > ctx.rules.stealth.close:
            return
        heard = noise.hearers(ctx, noise.spread(ctx, runner.tile, ctx.rules.stealth.shout), runner.tile)
        _tell_if_heard(ctx, runner, "shout", heard)
        _call_out(ctx, [actor for actor in heard if actor.side == runner.side], vigil.sighted)
    alertness.remember(runner, running_for=None, sighted=None)
    alertness.send(ctx, runner, vigil.sighted)


def ring(ctx: GameContext, tile: Tile, where: Tile | None = None, ringer: Actor | None = None) -> None:
    """Sounds an alarm at a tile. Those who answer it go to `where`, or else to the alarm itself."""
    heard = noise.hearers(ctx, noise.spread(ctx, tile, ctx.rules.stealth.bell), tile)
    _tell_if_heard(ctx, ringer or ctx.hero, "bell", heard)
    _call_out(ctx, heard, where or tile)


def _call_out(ctx: GameContext, told: list[Actor], where: Tile) -> None:
    """The nearest few come to search. The rest wake, and keep a wary watch where they are."""
    able = [
        actor
        for actor in told
        if actor.vigil
        and actor.bystander
        and not actor.vigil.running_for
        and hostility.is_hostile(ctx, actor)
    ]
    able.sort(key=lambda actor: span(actor.tile, where))
    for rank, actor in enumerate(able):
        alertness.remember(actor, wary=True)
        goal = where if rank < ctx.rules.stealth.answering else actor.tile
        alertness.stir(ctx, actor, goal, "alarm", "searching")
