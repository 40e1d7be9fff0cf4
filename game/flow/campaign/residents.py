"""The people who live on a level: making them, putting them on the open map, and leaving them there.

Everyone is made when the level first opens, and stays the same actor from then on, dead or alive: on the map
while it is open, and in `Level.people` while it is not. A closed level costs nothing. The time that it missed
is made up when it opens.
"""

from game.base.distances import FAR
from game.protocol.events import Noted
from game.rules import wording
from game.rules.campaign import facts
from game.rules.campaign.story import persons
from game.rules.characters import create
from game.rules.combat import end_rules, sides
from game.rules.context import GameContext
from game.rules.deeds import captives
from game.rules.effects import statuses
from game.rules.effects.modifiers import max_lf
from game.rules.machines import keys
from game.rules.map.pathfinding import free_tile
from game.rules.people import attendants, hostility, names, remains, routines, survivors, walking
from game.rules.people.schedules import Scheduler
from game.rules.perception import senses
from game.rules.stealth import alertness
from game.state.characters.actor import ActiveStatus, Actor
from game.state.characters.vigil import Vigil
from game.state.map.level import Level
from game.state.map.local_map import PARTY, Sighting
from game.state.steps import BattleStep
from game.state.words import ContentText

# After this long away, the party finds everyone where the hour has them, and not where they were left.
SETTLING_MINUTES = 10


def bring_out(ctx: GameContext, level: Level) -> None:
    """Puts a level's people and substances on its newly opened map, as the time away has left them."""
    world, away = ctx.world, ctx.world.minutes - level.left_at
    ctx.map.layers = remains.aged(level.layers, max(0, away) * 60 // ctx.rules.scale.round_seconds)
    survivors.catch_up(ctx, level)
    returning = [actor for actor in level.people if actor.gone != "fled"]
    for actor in returning:
        actor.side = ctx.map.side_for(actor.faction)
    world.actors = {**world.actors, **{actor.id: actor for actor in returning}}
    level.people, level.layers = [], ()
    settled = away >= SETTLING_MINUTES
    for actor in returning:
        # Loading a save does not name or cap those on closed levels, so that is done here.
        wording.rename(ctx.content, actor, actor.called)
        actor.lf = min(actor.lf, max_lf(ctx, actor))
        if actor.grudge and actor.conscious and settled:
            names.learn(ctx, actor)
        captives.catch_up(ctx, actor, away * 60 // ctx.rules.scale.round_seconds)
        if settled or actor.alertness == "fighting":
            _calm(ctx, actor)
    for actor in returning if settled else ():
        put_at_duty(ctx, actor)
    bring_newcomers(ctx, level)
    attendants.post(ctx, level)
    hostility.weigh_standing(ctx)
    for actor in returning:
        if not actor.conscious and level.seen[actor.tile]:
            senses.set_sighting(ctx, PARTY, actor, Sighting(actor.tile, 0, noticed=True, seen=True))
    for report in level.news:
        page = f"{report.kind}.{report.id}" if isinstance(report, ContentText) else ""
        ctx.tell(Noted(wording.text(ctx.content, report), page, warning=True))
    level.news = []


def _calm(ctx: GameContext, actor: Actor) -> None:
    actor.alertness, actor.alert_tile, actor.alert_rounds, actor.errand = "unwary", None, 0, None
    if actor.vigil:
        alertness.remember(actor, running_for=None, sighted=None, startled=False)


def bring_newcomers(ctx: GameContext, level: Level) -> None:
    """Makes an actor of each placement that the level's generator or its survivors have left."""
    if not level.placements:
        return
    site = facts.site_inside(ctx)
    sleepless = {row.creature for row in site.dwellers if not row.sleeps} if site else set()
    scheduler = Scheduler(ctx, level, sleepless)
    made, homes = [], set()
    for placement in level.placements:
        if placement.tile in homes:
            placement.tile = free_tile(ctx, placement.tile)
        homes.add(placement.tile)
        actor = create.spawn(ctx, placement.creature)
        actor.faction = placement.faction or actor.faction
        actor.side, actor.tile = ctx.map.side_for(actor.faction), placement.tile
        actor.peaceful, actor.vigil = placement.peaceful, Vigil()
        actor.schedule = scheduler.schedule(actor, placement)
        if placement.asleep and actor.schedule is None:
            actor.statuses = [*actor.statuses, ActiveStatus(ctx.rules.roles.asleep)]
        made.append(actor)
    level.placements = []
    if not level.left_at:
        keys.hand_out(ctx, level, made)
    for actor in made:
        put_at_duty(ctx, actor)


def put_at_duty(ctx: GameContext, actor: Actor) -> None:
    """Puts someone where the hour has them, asleep or awake. Those who cannot walk stay where they are."""
    if not sides.standing(ctx, actor):
        return
    # A round is picked up at a different stop each time, and not by everyone at the same one.
    actor.stops_made, actor.rounds_paused = actor.id + ctx.world.minutes, 0
    goal = actor.tile
    if now := routines.duty(ctx, actor):
        shift, stop = now
        asleep = ctx.rules.roles.asleep
        actor.statuses = [status for status in actor.statuses if status.kind != asleep]
        if walking.can_walk(ctx, actor) and walking.distances_to(ctx, stop.tile)[actor.tile] < FAR:
            goal, actor.facing = stop.tile, stop.facing
        if shift.asleep and not statuses.resists(ctx, actor, asleep):
            actor.statuses = [*actor.statuses, ActiveStatus(asleep)]
    crowded = any(other is not actor and other.conscious for other in ctx.index.at(goal))
    actor.tile = free_tile(ctx, goal) if crowded or not ctx.grid.walkable(goal) else goal


def settle_fight(ctx: GameContext) -> None:
    """Leaves a level's people as a finished or abandoned fight has left them, and ends the fight.

    Those who fought remember it. A scene's foes and allies go, unless they have fallen or given up.
    """
    fight, world = ctx.fight, ctx.world
    foes = end_rules.foes(ctx)
    remains.mark_blood(ctx, foes + ctx.party)
    bereaved = {foe.faction for foe in foes if not foe.lf}
    quarries = [step.quarry for step in world.stack if isinstance(step, BattleStep)]
    # An objective is about those who were met first. Others who joined in have no reason to leave.
    driven_off = fight.met_side if fight.objective and fight.outcome == "won" else None
    leaving = set()
    for foe in foes:
        passing = foe.id in fight.visitors or foe.side == driven_off
        carried_off = foe.id in quarries and foe.gone != "dead"
        if carried_off or (passing and (sides.standing(ctx, foe) or foe.gone == "fled")):
            leaving.add(foe.id)
        elif fight.outcome != "parleyed" and not foe.peaceful:
            hostility.hold_grudge(ctx, foe, "killing" if foe.faction in bereaved else "assault")
    allies = [actor for actor in ctx.index.group("side", PARTY) if actor.id not in world.party]
    onstage = facts.campaign_state(ctx).onstage
    leaving.update(ally.id for ally in allies if ally.gone != "dead" and ally.id not in onstage)
    for number in [number for number in onstage if number in leaving]:
        persons.send_off(ctx, world.actors[number])
    for side in ctx.map.sides:
        side.sightings = {number: seen for number, seen in side.sightings.items() if number not in leaving}
    world.actors = {actor.id: actor for actor in world.actors.values() if actor.id not in leaving}
    for foe in foes:
        _end_statuses(ctx, foe)
        if not sides.standing(ctx, foe):
            _calm(ctx, foe)
    if fight.outcome == "parleyed":
        _make_peace(ctx, fight.foe_sides)
    alertness.stand_down(ctx)
    ctx.map.fight = None


def _make_peace(ctx: GameContext, talked_down: list[int]) -> None:
    """Word goes round that the party may pass, so all of those sides' people leave it alone."""
    for actor in ctx.world.actors.values():
        if actor.side in talked_down:
            actor.peaceful, actor.grudge = True, None
            _calm(ctx, actor)


def _end_statuses(ctx: GameContext, actor: Actor) -> None:
    """Ends what lasts only for a fight. A sleeper sleeps on, and a captive stays one."""
    kinds = ctx.content.status
    kept = [
        status
        for status in actor.statuses
        if (status.kind == ctx.rules.roles.asleep and status.rounds is None)
        or "yielded" in kinds[status.kind].grants
    ]
    statuses.end_of_fight(ctx, actor)
    actor.statuses = [*actor.statuses, *(status for status in kept if status not in actor.statuses)]
    actor.watching = actor.nerve_tested_at = None


def put_away(ctx: GameContext, level: Level) -> None:
    """Stores with the level everyone and everything on its map but the party."""
    if ctx.map.fight:
        settle_fight(ctx)
    world = ctx.world
    for actor in world.actors.values():
        with_party = actor.id in world.party or (actor.side == PARTY and actor.gone != "dead")
        if not with_party and not ctx.has(actor, "absent"):
            _end_statuses(ctx, actor)
            level.people.append(actor)
    for pile in ctx.map.piles:
        pile.owner = None
    level.piles += ctx.map.piles
    level.layers, level.left_at, level.healed_to = ctx.map.layers, world.minutes, world.minutes
