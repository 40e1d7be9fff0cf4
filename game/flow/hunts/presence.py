"""Keeps marks and their crews on the open level in step with their rounds, and takes a beaten mark.

They are the story's people, so they are offstage whenever the map is closed.
"""

from game.base.geometry import Tile, adjacent, bearing, span
from game.content.schema.campaign.hunts import Haunt
from game.flow.campaign import residents
from game.flow.hunts import lairs
from game.protocol.events import Noted
from game.rules.campaign import facts, levels
from game.rules.campaign.story import persons, quests, wards
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.hunts import fates, rounds, traits, verdicts
from game.rules.map.pathfinding import free_tile
from game.rules.people.schedules import Scheduler
from game.rules.perception import senses
from game.state.campaign.hunt import Hunt, Lair
from game.state.campaign.records import QuestState
from game.state.characters.actor import Actor
from game.state.characters.vigil import Vigil
from game.state.map.level import Level, Placement
from game.state.map.local_map import PARTY, Side

# With no fight on, a mark who is down or has given up is taken once the hero is this many metres away.
TAKING_METRES = 4


def open_level(ctx: GameContext, level: Level) -> None:
    """Puts on a newly opened map whoever of a hunt is there at this hour."""
    for task in quests.playable_here(ctx, inside=True):
        verdicts.conduct_of(task).trespassed = True
    for task, hunt, mark in fates.under_way(ctx):
        haunt = _haunt_here(ctx, level, task)
        if haunt is None:
            continue
        if haunt == "lair":
            lairs.apply_facts(level, hunt, _lair(ctx, level, task, hunt))
        for actor in _expected(ctx, task, hunt, mark, haunt):
            _bring_on(ctx, level, task, hunt, actor, haunt)
        traits.bestow(ctx, hunt, mark)


def _lair(ctx: GameContext, level: Level, task: QuestState, hunt: Hunt) -> Lair:
    hunt.lair = hunt.lair or lairs.lay_out(ctx, level, task, hunt)
    return hunt.lair


def review(ctx: GameContext) -> None:
    """While no fight is on, lets marks come and go by the hour, and takes one who is at the hero's mercy."""
    level = levels.current(ctx)
    for task, hunt, mark in fates.under_way(ctx) if level and ctx.map.fight is None else ():
        on_map = mark.id in ctx.world.actors
        if on_map and task.fate == "at_large":
            traits.bestow(ctx, hunt, mark)
            if _is_beaten(ctx, mark) and ctx.metres(ctx.hero.tile, mark.tile) <= TAKING_METRES:
                fates.secure(ctx, task, mark)
            elif _is_at_bolt_hole(ctx, hunt, mark):
                persons.send_off(ctx, mark)
                fates.get_away(ctx, task, mark)
        if not fates.is_open(ctx, task):
            continue
        if task.fate == "alive" and not (on_map and mark.side == PARTY):
            # A new prisoner leaves the crew's side, and comes on again behind the hero.
            if on_map:
                persons.send_off(ctx, mark)
            wards.line_up(ctx)
        elif level and (haunt := _haunt_here(ctx, level, task)):
            _come_and_go(ctx, level, task, hunt, mark, haunt)


def close_map(ctx: GameContext) -> None:
    """Notes who of a crew is beaten, before the map closes. A beaten mark is not left behind."""
    for task, hunt, mark in fates.under_way(ctx):
        traits.note_beaten(ctx, hunt)
        here = mark.id in ctx.world.actors and task.fate == "at_large"
        if here and _is_beaten(ctx, mark) and not facts.campaign_state(ctx).routed and not ctx.hero.gone:
            fates.secure(ctx, task, mark)
        elif here and hunt.bolting and mark.conscious:
            fates.get_away(ctx, task, mark)


def _is_at_bolt_hole(ctx: GameContext, hunt: Hunt, mark: Actor) -> bool:
    way_out = hunt.lair.bolt_hole if hunt.lair and hunt.bolting else None
    return way_out is not None and sides.standing(ctx, mark) and span(mark.tile, way_out) < 2


def _is_beaten(ctx: GameContext, actor: Actor) -> bool:
    return not sides.standing(ctx, actor) and actor.gone != "fled"


def _haunt_here(ctx: GameContext, level: Level, task: QuestState) -> Haunt | None:
    """Which of the mark's haunts the open level is, if any."""
    inside, bar = facts.campaign_state(ctx).inside, task.spots.get(rounds.SPOTS["bar"])
    if not rounds.is_on(task):
        return None
    if rounds.spot_of(task, "lair").place == inside and lairs.tiles_of(ctx, level, "heart"):
        return "lair"
    return "bar" if bar and bar.place == inside and facts.in_town(ctx) else None


def _expected(ctx: GameContext, task: QuestState, hunt: Hunt, mark: Actor, haunt: Haunt) -> list[Actor]:
    """Those who should be here now: the mark with the escort, and whoever keeps the lair."""
    minute = ctx.world.minutes
    mark_here = rounds.whereabouts(task, minute) == haunt and minute >= hunt.passed_until and not mark.gone
    crew = [
        actor
        for member, actor in traits.crew_about(ctx, hunt)
        if (mark_here if member.escorts else haunt == "lair")
    ]
    return [mark, *crew] if mark_here else crew


def _come_and_go(
    ctx: GameContext, level: Level, task: QuestState, hunt: Hunt, mark: Actor, haunt: Haunt
) -> None:
    """Brings in at the front door those who are due, and walks out those who should be elsewhere."""
    expected, door = _expected(ctx, task, hunt, mark, haunt), lairs.tiles_of(ctx, level, "exit", "up")[0]
    for actor in expected:
        if actor.id not in ctx.world.actors:
            _bring_on(ctx, level, task, hunt, actor, haunt, door)
    for number in (mark.id, *(member.person for member in hunt.crew)):
        leaver = ctx.world.actors.get(number)
        if leaver is None or leaver in expected or leaver.alertness != "unwary":
            continue
        if not sides.standing(ctx, leaver) or leaver.side == PARTY:
            continue
        if leaver.tile == door or adjacent(leaver.tile, door):
            ctx.tell(Noted(f"{leaver.name} goes out."), leaver)
            persons.send_off(ctx, leaver)
        else:
            leaver.errand = door


def _bring_on(
    ctx: GameContext,
    level: Level,
    task: QuestState,
    hunt: Hunt,
    actor: Actor,
    haunt: Haunt,
    door: Tile | None = None,
) -> None:
    """Puts someone where the hour has them, or else at a door from which they walk there."""
    is_mark = actor.id == task.roles["target"]
    place = _lair(ctx, level, task, hunt).home if haunt == "lair" else _bar_seat(ctx, level)
    home = free_tile(ctx, place)
    persons.bring_on(ctx, actor, home, _side(ctx, task, actor, haunt))
    actor.vigil = Vigil(wary=traits.is_wary(ctx, hunt))
    actor.peaceful = traits.wanted_of(ctx, task).peaceful and not hunt.raided
    if actor.peaceful:
        # They are not hiding, so it takes no roll to notice them once they are in view.
        senses.record_sighting(ctx, PARTY, actor, "sight", notice=True)
        actor.facing = bearing(home, ctx.hero.tile)
    elif haunt == "lair":
        routine = traits.routine_of(ctx, task, hunt, actor)
        actor.schedule = Scheduler(ctx, level).schedule(actor, Placement(actor.origin, home, routine))
        residents.put_at_duty(ctx, actor)
        if is_mark and hunt.lair and actor.schedule:
            shifts = zip(
                ctx.content.routine[actor.schedule.routine].shifts, actor.schedule.stops, strict=True
            )
            hunt.lair.bed = next((stops[0].tile for shift, stops in shifts if shift.asleep), None)
    else:
        # A drinker has their back to the street.
        actor.facing = bearing(ctx.hero.tile, home)
    if door:
        actor.tile, actor.errand = free_tile(ctx, door), actor.tile


def _side(ctx: GameContext, task: QuestState, actor: Actor, haunt: Haunt) -> int:
    """A lair's own people of their faction stand by them. In a town, or at peace, they have one another."""
    if haunt == "lair" and not traits.wanted_of(ctx, task).peaceful:
        return ctx.map.side_for(actor.faction)
    mark = ctx.world.actors.get(task.roles["target"])
    if mark:
        return mark.side
    ctx.map.sides.append(Side(actor.faction))
    return len(ctx.map.sides) - 1


def _bar_seat(ctx: GameContext, level: Level) -> Tile:
    """A seat in a room with the tag `drinking`, or else the middle of the town."""
    bars = [room for room in level.rooms if "drinking" in ctx.content.room[room.purpose].tags]
    if not bars:
        return level.ground.size[0] // 2, level.ground.size[1] // 2
    seats = bars[0].spots_for("seat")
    return seats[-1].tile if seats else bars[0].tiles[len(bars[0].tiles) // 2]
