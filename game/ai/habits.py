"""What a creature's habits make it do. The habits themselves are content: see `schema/combat/habits.py`.

Each function answers for one urge, and says nothing if the actor has no such habit. `urges.py` asks them in
turn. Fear and heedlessness are about ground, so they are in `places/bad_ground.py`.
"""

from functools import partial
from math import dist

from game.ai.places import landmarks
from game.base.geometry import Tile
from game.content.schema.combat.habits import Habit, Urge
from game.protocol import commands as do
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.effects.modifiers import Scope
from game.rules.objectives.goals import Goal
from game.state.characters.actor import Actor

# A foe within this many metres takes a creature's mind off a lure.
DISTRACTED = 6
# A creature that needs company looks this many metres for it, and beyond that counts as the last.
COMPANY_METRES = 100

Habits = dict[Urge, list[Habit]]


def of(ctx: GameContext, actor: Actor) -> Habits:
    """Returns the habits that the actor keeps to now, by their urge."""
    found: Habits = {}
    for name in ctx.content.creature[actor.origin].habits if actor.kind == "creature" else ():
        habit = ctx.content.habit[name]
        if not habit.when or not Scope(ctx, actor).unmet(habit.when):
            found.setdefault(habit.does, []).append(habit)
    return found


def ritual(ctx: GameContext, actor: Actor, habit: Habit) -> do.Use:
    """Returns the command that gains a habit's status."""
    owned = actions.available_actions(ctx, actor)
    return do.Use(next(deed.key for deed in owned if deed.action is habit.actions[0]))


def unready(actor: Actor, habits: Habits, urge: Urge) -> Habit | None:
    """Returns the habit of this urge whose status the actor has yet to gain."""
    return next((habit for habit in habits.get(urge, ()) if not actor.status(habit.status or "")), None)


def favourites(ctx: GameContext, actor: Actor, habits: Habits, seen: list[Actor]) -> list[Actor]:
    """Returns those of the foes in sight whom the actor goes for before any other."""
    for habit in habits.get("follows", ()):
        near = [foe for foe in seen if ctx.metres(actor.tile, foe.tile) <= habit.metres]
        if found := [foe for foe in near if any(ctx.has(foe, word) for word in habit.what)]:
            return found
    for habit in habits.get("hunts", ()):
        if found := [foe for foe in seen if not Scope(ctx, actor, foe).unmet(habit.prey)]:
            return found
    if "picks_off" in habits:
        open_to_it = (foe for foe in seen if ctx.grid.cover(actor.tile, foe.tile) == "none")
        return [foe for foe in open_to_it if ctx.grid.clear(actor.tile, foe.tile)]
    return []


def lure(ctx: GameContext, actor: Actor, habits: Habits, known: list[tuple[Actor, Tile]]) -> Tile | None:
    """Returns the nearest place that draws the actor, unless a foe has a better claim on it."""
    for habit in habits.get("follows", ()):
        places = [
            pile.tile
            for pile in ctx.map.piles
            if not set(habit.what).isdisjoint(ctx.content.item[pile.item.kind].grants)
            and ctx.metres(actor.tile, pile.tile) <= habit.metres
        ]
        if ground := landmarks.nearest(ctx, actor.tile, habit.what, habit.metres):
            places.append(ground)
        if not places:
            continue
        for foe, tile in known:
            metres = ctx.metres(actor.tile, tile)
            draws = metres <= habit.metres and any(ctx.has(foe, word) for word in habit.what)
            if draws or metres <= DISTRACTED:
                return None
        return min(places, key=partial(dist, actor.tile))
    return None


def post(ctx: GameContext, actor: Actor, habits: Habits) -> Goal | None:
    """Returns the ground around the nearest leader, for an actor that guards one."""
    for habit in habits.get("guards", ()):
        side = sides.side_of(actor)
        tiles = [
            leader.tile
            for leader in ctx.index.group("leaders", side)
            if leader is not actor
            and ctx.index.is_in(leader, "members", side)
            and not ctx.has(leader, "routed")
        ]
        if tiles:
            return Goal("hold", min(tiles, key=partial(dist, actor.tile)), habit.metres)
    return None


def lies_still(ctx: GameContext, habits: Habits, actor: Actor, nearest: Tile) -> bool:
    return any(ctx.metres(actor.tile, nearest) > habit.metres for habit in habits.get("lurks", ()))


def is_crowded(ctx: GameContext, habits: Habits, tile: Tile, nearest: Tile) -> bool:
    return any(ctx.metres(tile, nearest) <= habit.metres for habit in habits.get("shies", ()))


def missed_friend(ctx: GameContext, actor: Actor, habits: Habits, start: Tile, foe: Tile) -> Actor | None:
    """Returns the friend whom an actor that was alone at `start` goes back for, if none is ahead of it."""
    side = sides.side_of(actor)

    def friends(metres: int) -> list[Actor]:
        near = (other for other in sides.within(ctx, start, metres) if other is not actor)
        return [each for each in near if ctx.index.is_in(each, "members", side) and _is_keen(ctx, each)]

    for habit in habits.get("mobs", ()):
        if ctx.index.count("members", side) > 1 and not friends(habit.metres):
            others = [each for each in friends(COMPANY_METRES) if _goes_as_close(ctx, each, actor)]
            if others and all(dist(other.tile, foe) > dist(start, foe) for other in others):
                return min(others, key=lambda other: dist(start, other.tile))
    return None


def _is_keen(ctx: GameContext, friend: Actor) -> bool:
    """Whether a friend would come along. It is no use going back for one who runs or cannot move."""
    return ctx.traits(friend).words.isdisjoint(("routed", "rooted", "asleep"))


def _goes_as_close(ctx: GameContext, friend: Actor, actor: Actor) -> bool:
    """Whether a friend would follow the actor in. Fetching one who hangs back would send it to and fro."""
    theirs, own = (ctx.content.profile[each.profile] for each in (friend, actor))
    return not theirs.stands and theirs.keep_range <= own.keep_range


def meal(ctx: GameContext, actor: Actor, habit: Habit) -> Tile | None:
    """Returns the tile of the nearest body that the actor can see."""
    bodies = [
        other.tile
        for other in sides.within(ctx, actor.tile, habit.metres)
        if not other.lf
        and other.gone != "fled"
        and ctx.has(other, "living")
        and ctx.grid.clear(actor.tile, other.tile)
    ]
    return min(bodies, key=partial(dist, actor.tile), default=None)
