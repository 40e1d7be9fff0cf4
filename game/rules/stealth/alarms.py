"""How word of a fight travels on a level: by shout, runner, bell and radio.

Each takes time, and so can be cut. A shout waits for the shouter's phase, a runner has to get there, and a
radio call takes two phases and a working set. A bell is terrain with the mark `alarm_bell`, and a set is
terrain with the mark `radio_set`.
"""

from typing import Literal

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

# What a runner makes for, and where it is.
Errand = tuple[Literal["bell", "radio", "help"], Tile]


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
    raised = ctx.fight.alarms
    if "radio" not in raised and _can_radio(ctx, actor):
        ctx.tell(Alarmed(ctx.who(actor), "radio_call" if first else "radio"), actor)
        if not first:
            raised.append("radio")
            _call_out(ctx, _friends(ctx, actor), where)
    elif first and "runner" not in raised and not ctx.has(actor, "speechless"):
        _send_runner(ctx, actor, where)


def _can_radio(ctx: GameContext, actor: Actor) -> bool:
    """Whether the actor carries a radio, has a working set to relay it, and has friends left to call."""
    carries = not ctx.traits(actor).words.isdisjoint(ctx.rules.stealth.radio_users)
    return carries and bool(_friends(ctx, actor) and noise.marked_tiles(ctx.grid, "radio_set"))


def _friends(ctx: GameContext, actor: Actor) -> list[Actor]:
    """Those of the actor's side who are not fighting yet, and would."""
    return [
        other
        for other in ctx.index.group("bystanders")
        if other.side == actor.side
        and other is not actor
        and hostility.is_hostile(ctx, other)
        and sides.standing(ctx, other)
    ]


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


def _can_run(ctx: GameContext, actor: Actor) -> bool:
    able = ctx.lacking([actor], "leader", "speechless", "held", "routed")
    return bool(able and actor.vigil and stats.walk(ctx, actor)) and not sides.engaged_with(ctx, actor)


def _errand(ctx: GameContext, runner: Actor) -> Errand | None:
    """The nearest bell or working set, or else the nearest friend. None if there is nobody to tell."""
    friends = _friends(ctx, runner)
    alarms: list[Errand] = [("bell", tile) for tile in noise.marked_tiles(ctx.grid, "alarm_bell")]
    alarms += [("radio", tile) for tile in noise.marked_tiles(ctx.grid, "radio_set")]
    helpers: list[Errand] = [("help", friend.tile) for friend in friends]
    for errands in (alarms, helpers) if friends else ():
        if near := [each for each in errands if ctx.metres(runner.tile, each[1]) <= ctx.rules.stealth.errand]:
            return min(near, key=lambda each: span(runner.tile, each[1]))
    return None


def _set_off(ctx: GameContext, runner: Actor, errand: Errand, where: Tile) -> None:
    runner.alertness, runner.watching = "searching", None
    alertness.remember(runner, running_for=errand[0], sighted=where, cause="alarm", wary=True)
    alertness.send(ctx, runner, errand[1])
    ctx.tell(Alarmed(ctx.who(runner), "runner"), runner)


def _send_runner(ctx: GameContext, sender: Actor, where: Tile) -> None:
    """Sends the hindmost of three or more to spread the alarm."""
    fighters = sides.members(ctx, sender.side)
    marked = ctx.fight.objective.mark if ctx.fight.objective else None
    able = [actor for actor in fighters if actor.id not in (sender.id, marked) and _can_run(ctx, actor)]
    runner = max(able, key=lambda actor: span(actor.tile, where), default=None)
    if len(fighters) >= 3 and runner and (errand := _errand(ctx, runner)):
        ctx.fight.alarms.append("runner")
        _set_off(ctx, runner, errand, where)


def bolts(ctx: GameContext, watcher: Actor, where: Tile) -> bool:
    """Has a watcher who has found the party run for the alarm, if it would otherwise fight alone.

    It goes for a bell or a set whatever the odds, and for a friend only if it is outnumbered. One who is wary
    has been through an alarm already, and stands its ground. Returns whether it runs.
    """
    if ctx.map.fight or watcher.vigil is None or watcher.vigil.wary or adjacent(watcher.tile, where):
        return False
    errand = _errand(ctx, watcher) if _can_run(ctx, watcher) and not ctx.has(watcher, "fearless") else None
    if errand is None or (errand[0] == "help" and len(sides.members(ctx, PARTY)) < 2):
        return False
    earshot = noise.spread(ctx, watcher.tile, ctx.rules.stealth.shout)
    if any(earshot.covers(friend.tile) for friend in _friends(ctx, watcher)):
        return False
    _set_off(ctx, watcher, errand, where)
    # It turns to run first, which gives the party a round in which to stop it.
    alertness.remember(watcher, startled=True)
    return True


def deliver(ctx: GameContext, runner: Actor) -> None:
    """Lets a runner who has got there raise the alarm, and turns it back to search."""
    vigil, goal = runner.vigil, runner.alert_tile
    if vigil is None or goal is None or vigil.sighted is None:
        return
    if vigil.running_for == "help":
        if ctx.metres(runner.tile, goal) > ctx.rules.stealth.close:
            return
        heard = noise.hearers(ctx, noise.spread(ctx, runner.tile, ctx.rules.stealth.shout), runner.tile)
        _tell_if_heard(ctx, runner, "shout", heard)
        _call_out(ctx, [actor for actor in heard if actor.side == runner.side], vigil.sighted)
    elif not adjacent(runner.tile, goal):
        return
    elif "alarm_bell" in ctx.grid.kind(goal).marks:
        ring(ctx, goal, vigil.sighted, runner)
    elif "radio_set" in ctx.grid.kind(goal).marks:
        ctx.tell(Alarmed(ctx.who(runner), "radio"), runner)
        _call_out(ctx, _friends(ctx, runner), vigil.sighted)
    alertness.remember(runner, running_for=None, sighted=None)
    alertness.send(ctx, runner, vigil.sighted)


def ring(ctx: GameContext, tile: Tile, where: Tile | None = None, ringer: Actor | None = None) -> None:
    """Sounds an alarm at a tile. Those who answer it go to `where`, or else to the alarm itself."""
    heard = noise.hearers(ctx, noise.spread(ctx, tile, ctx.rules.stealth.bell), tile)
    _tell_if_heard(ctx, ringer or ctx.hero, "bell", heard)
    _call_out(ctx, heard, where or tile)


def summon(ctx: GameContext, side: int, count: int, where: Tile) -> None:
    """Brings that many more of a side to a tile, the nearest first, if it has anyone left to come."""
    able = [
        actor
        for actor in ctx.index.group("bystanders")
        if actor.side == side
        and actor.alertness != "searching"
        and hostility.is_hostile(ctx, actor)
        and sides.standing(ctx, actor)
        and stats.walk(ctx, actor)
    ]
    _call_out(ctx, sorted(able, key=lambda actor: (span(actor.tile, where), actor.id))[:count], where)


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
