"""Choosing an AI combatant's next command, using only its own side's sightings.

`_Planner.preferred_choices` yields legal choices from most to least wanted, and `decide` takes the first. The
generator is lazy, so costly searches run only if nothing earlier was possible. The actor's Profile, from the
content, sets its style of fighting, and its Plan (see `plans.py`) holds the few foes that it attends to.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from math import dist
from typing import Literal

from game.ai import options, plans, positions, threats, weapon_choice
from game.base.geometry import Tile, span
from game.content.schema.people import Profile
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules.characters import stats
from game.rules.combat import legality, sides, targeting, turn_limits
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.items.weapons import Weapon
from game.rules.map.straight_paths import Walker, Way
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep

MAX_COMMANDS = 12  # in one phase, so that the AI cannot loop for ever
# An option worth this many LF is taken before looking for a better place.
COMPELLING = 5.0
# An action worth no more than this many LF is taken only if the actor has nowhere to move.
TRIFLING = 1.0
FOLLOW_TILES = 3  # a companion follows the hero once it is farther away than this
TARGETS = 3  # how many foes an actor thinks of attacking
# A shooter that gains this share of a run on its target means to go on advancing.
ADVANCING = 0.6

# A move or an attack comes ready to carry out, so that nothing is planned twice.
Choice = Command | Way | targeting.AttackPlan
# Why an actor moves, where that is not simply to come closer.
Purpose = Literal["cover", "flank", "back_off", "flee", "shy", "goal", "lured", "regroup"]


def decide(ctx: GameContext, phase: PhaseStep) -> Choice:
    """Returns what the actor whose phase this is does next."""
    if phase.commands >= MAX_COMMANDS:
        return do.EndPhase()
    return decide_with_purpose(ctx, phase)[0]


def decide_with_purpose(ctx: GameContext, phase: PhaseStep) -> tuple[Choice, Purpose | None]:
    planner = _Planner(ctx, phase)
    return next(planner.preferred_choices(), do.EndPhase()), planner.purpose


def _choices(ranked: Iterable[options.ValuedCommand]) -> Iterator[Choice]:
    return (option.attack or option.command for option in ranked)


class _Planner:
    """Works out one decision. Its cached properties last only for that decision."""

    def __init__(self, ctx: GameContext, phase: PhaseStep) -> None:
        self.ctx, self.phase = ctx, phase
        self.actor: Actor = ctx.world.actors[phase.actor]
        self.profile: Profile = ctx.content.profile[self.actor.profile]
        self.side = sides.side_of(self.actor)
        self.left = 0 if self.profile.stands else turn_limits.metres_left(ctx, phase)
        self.walker = Walker(ctx, self.actor, self.left)
        self.engaged = sides.engaged_with(ctx, self.actor)
        self.plan = plans.current(ctx, self.actor)
        sightings, actors, here = ctx.map.sides[self.side].sightings, ctx.world.actors, self.actor.tile
        nearest_first = sorted(self.plan.foes, key=lambda foe: (dist(here, sightings[foe].tile), foe))
        # The foes that it attends to, with their last known tiles, and those of them that are in sight.
        self.known = [(actors[foe], sightings[foe].tile) for foe in nearest_first]
        self.seen = [actors[foe] for foe in nearest_first if sightings[foe].seen]
        self.prey = self._pick_prey()
        self.purpose: Purpose | None = None  # of the move that was last yielded

    @cached_property
    def deeds(self) -> list[options.ValuedCommand]:
        return sorted(
            options.action_options(self.ctx, self.phase, self.prey), key=lambda option: -option.worth
        )

    @cached_property
    def worthwhile(self) -> list[options.ValuedCommand]:
        """The actor's attacks and actions, the best first."""
        attacks = options.attack_options(self.ctx, self.phase, self.prey, self.walker)
        return sorted([*attacks, *self.deeds], key=lambda option: -option.worth)

    def if_legal(self, command: Command) -> Iterator[Choice]:
        if legality.allowed(self.ctx, self.phase, command):
            yield command

    def go(self, way: Way | None, purpose: Purpose | None = None) -> Iterator[Choice]:
        if way and way.tiles and legality.allowed(self.ctx, self.phase, do.Move(way.tiles[-1])):
            self.purpose = purpose
            yield way

    def preferred_choices(self) -> Iterator[Choice]:
        """Yields legal choices from most to least wanted."""
        ctx, actor, phase = self.ctx, self.actor, self.phase
        may_move = bool(self.left) and not phase.moved and not phase.powers
        if ctx.has(actor, "routed") and not ctx.has(actor, "held"):
            yield from self._flee(may_move)
            return
        if self._led_by_player() and not sides.party_detected(ctx):
            yield from self._follow(may_move)
            return
        foes = self.prey
        # A shooter picks its position before it fires. Any other compelling option is taken at once.
        urgent = self.deeds if self.profile.keep_range else self.worthwhile
        yield from _choices(option for option in urgent if option.worth >= COMPELLING)
        if self._gives_up():
            yield from self.if_legal(do.BreakOff())
        if may_move and self._in_harmful_cloud() and self.known:
            yield from self.go(self.walker.away([cloud.tile for cloud in ctx.map.clouds]))
        if not phase.moved and self.known:
            yield from self._rearm()
        repositions = may_move and foes and self.profile.keep_range and not self.engaged
        if repositions and (weapon := threats.ranged_attack(ctx, actor)):
            yield from self.go(self._way_to_firing_place(weapon, foes[0]))
            # A shooter that has chosen to stay does not charge.
            attacks = options.attack_options(ctx, phase, foes, self.walker, charges=False)
            yield from _choices(sorted([*attacks, *self.deeds], key=lambda option: -option.worth))
            return
        yield from _choices(option for option in self.worthwhile if option.worth > TRIFLING or option.attack)
        if may_move and not self.engaged:
            yield from self._close_in(bool(foes))
        if foes:
            yield from _choices(self.worthwhile)
        elif self.profile.overwatch and self.known:
            yield from self.if_legal(do.Overwatch(self.known[0][1]))

    def _way_to_firing_place(self, weapon: Weapon, target: Actor) -> Way | None:
        """Keeps to the shooter's course if it still has the same aim, and otherwise weighs where to stand."""
        ctx, actor, plan = self.ctx, self.actor, self.plan
        aim = target.id, threats.in_line_of_fire(ctx, actor, weapon, target)
        if plan.aim == aim and plan.course == "hold":
            return None
        if plan.aim == aim and plan.course == "advance":
            way = self.walker.towards(positions.preferred_tile(ctx, actor, self.profile, target))
            if way.tiles and self.profile.caution and self._under_fire():
                return self._end_behind_cover(way, target.tile)
            return way
        way = positions.best_way(ctx, self.phase, self.walker, weapon, target, self.seen[:TARGETS])
        plan.aim, plan.course = aim, None
        if not way.tiles:
            plan.course = "hold"
        elif (
            ctx.metres(actor.tile, target.tile) - ctx.metres(way.tiles[-1], target.tile)
            >= ADVANCING * self.left
        ):
            plan.course = "advance"
        return way

    def _flee(self, may_move: bool) -> Iterator[Choice]:
        if self.ctx.has(self.actor, "rooted"):
            for deed in actions.available_actions(self.ctx, self.actor):
                if deed.action.intent == "escape":
                    yield from self.if_legal(do.Use(deed.key))
        if may_move and self.known:
            yield from self.go(self.walker.away([tile for _, tile in self.known[:TARGETS]]), "flee")

    def _rearm(self) -> Iterator[Choice]:
        """Yields ways to get a better weapon, unless the actor has something compelling to do as it is."""
        nearest, seen_at = self.known[0]
        metres = self.ctx.metres(self.actor.tile, seen_at)
        for command in weapon_choice.rearm(self.ctx, self.actor, nearest, metres, bool(self.engaged)):
            if any(option.worth >= COMPELLING for option in self.worthwhile):
                return
            if isinstance(command, do.Move):
                yield from self.go(self.walker.to(command.to, self.left))
            else:
                yield from self.if_legal(command)

    def _led_by_player(self) -> bool:
        return self.side == PARTY and self.ctx.hero.commanded and self.ctx.hero.conscious

    def _follow(self, may_move: bool) -> Iterator[Choice]:
        hero = self.ctx.hero
        if may_move and span(hero.tile, self.actor.tile) > FOLLOW_TILES:
            far = self.ctx.metres(hero.tile, self.actor.tile) > 3 * stats.walk(self.ctx, self.actor)
            metres = self.left if far else stats.walk(self.ctx, self.actor)
            yield from self.go(self.walker.clipped(self.walker.towards(hero.tile), metres))

    def _pick_prey(self) -> list[Actor]:
        """Returns the few foes worth considering as targets, the preferred one first."""
        ctx, actor, engaged = self.ctx, self.actor, self.engaged
        hunter = plans.lead_hunter(ctx, actor)
        beside = [foe for foe in engaged if self._sees(foe)]
        if self.profile.finishes:
            fallen = [other for other in ctx.index.near(actor.tile, 1) if not other.lf and not other.gone]
            beside += [other for other in fallen if sides.hostile(actor, other) and self._sees(other)]
        weakest = self.profile.prey == "weakest"
        foes = sorted(
            dict.fromkeys([*self.seen, *beside]),
            key=lambda foe: (foe not in engaged, foe.lf if weakest else 0, dist(hunter.tile, foe.tile)),
        )
        return foes[: 1 if self.profile.pack and not engaged else TARGETS]

    def _sees(self, foe: Actor) -> bool:
        sighting = sides.sighting_of(self.ctx, self.actor, foe)
        return sighting is not None and sighting.seen

    def _gives_up(self) -> bool:
        """Whether the actor abandons a chase in which its side has long made no progress."""
        idle = self.ctx.map.round - self.ctx.map.sides[self.side].gained_round
        stays = self.profile.relentless or self.profile.stands or self._led_by_player()
        own = self.side == self.actor.side
        return own and not stays and idle > self.ctx.rules.combat.chase_rounds and bool(self.known)

    def _in_harmful_cloud(self) -> bool:
        ctx = self.ctx
        return bool(ctx.map.clouds) and not ctx.has(self.actor, "underground") and any(
            source.kind == "status" and not source.status and ctx.content.status[source.id].harmful
            and ctx.traits(self.actor).immune.isdisjoint(ctx.content.status[source.id].tags)
            for source in ctx.traits(self.actor).sources
        )  # fmt: skip

    def _close_in(self, in_sight: bool) -> Iterator[Choice]:
        """Yields ways to approach the nearest known foe, or to cover where it was just seen."""
        ctx, actor = self.ctx, self.actor
        if not self.known:
            return
        foe, tile = self.known[0]
        since = ctx.map.round - ctx.map.sides[self.side].sightings[foe.id].round
        if (
            not in_sight
            and self.profile.overwatch
            and since <= 2
            and ctx.metres(actor.tile, tile) <= 2 * self.profile.keep_range
        ):
            yield from self.if_legal(do.Overwatch(tile))
        # A caster closes only to the range of what it casts.
        attack_actions = [
            d
            for d in actions.available_actions(ctx, actor)
            if d.action.intent == "harm" and d.source.kind != "item"
        ]
        reach = max((actions.reach(ctx, actor, deed) for deed in attack_actions), default=0)
        metres = ctx.metres(actor.tile, tile)
        keep = min(self.profile.keep_range, reach * 2 // 3) if in_sight and metres > reach else 0
        goal = threats.short_of(ctx, actor.tile, tile, keep)
        way = self.walker.towards(goal)
        if self.profile.caution and in_sight and way.tiles and metres > 2 * self.left and self._under_fire():
            way = self._end_in_shelter(way, tile)
        yield from self.go(way)

    def _under_fire(self) -> bool:
        """Whether a foe could attack the actor by the end of the actor's run."""
        ctx, here = self.ctx, self.actor.tile
        return any(ctx.metres(here, tile) - self.left <= threats.reach(ctx, foe) for foe, tile in self.known)

    def _end_in_shelter(self, way: Way, threat: Tile) -> Way:
        """Ends the run out of the foe's sight or behind cover, if that gives up little distance."""
        walker, tiles = self.walker, way.tiles
        for index in reversed(range(len(tiles) // 2, len(tiles))):
            if tiles[index] not in walker.taken and not self.ctx.grid.clear(threat, tiles[index]):
                return way.first(index + 1)
        return self._end_behind_cover(way, threat)

    def _end_behind_cover(self, way: Way, threat: Tile) -> Way:
        end = way.tiles[-1]
        covered = next(positions.tiles_with_cover(self.ctx, self.walker, threat, end), None)
        if covered and span(covered, end) <= len(way.tiles) / 2:
            return self.walker.to(covered, self.left) or way
        return way
