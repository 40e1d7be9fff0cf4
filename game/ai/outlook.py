"""How things look to an AI combatant as it decides: whom it knows of, whom it wants, and where it can go."""

from collections.abc import Iterator
from functools import cached_property
from math import dist
from typing import Literal

from game.ai import duties, habits, plans
from game.ai.actions import threats
from game.ai.places import bad_ground
from game.content.schema.people import Profile
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules.combat import legality, sides, targeting, turn_limits
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.map.straight_paths import Walker, Way
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep

TARGETS = 3  # how many foes an actor thinks of attacking
WATCH_ROUNDS = 2  # for which a shooter covers the place where it lost sight of its foe

# A move or an attack comes ready to carry out, so that nothing is planned twice.
Choice = Command | Way | targeting.AttackPlan
# Why an actor moves, where that is not simply to come closer.
Purpose = Literal["cover", "flank", "back_off", "flee", "shy", "goal", "lured", "regroup"]


class Outlook:
    """It lasts for one decision, and uses only what the actor's side has perceived."""

    def __init__(self, ctx: GameContext, phase: PhaseStep) -> None:
        self.ctx, self.phase = ctx, phase
        self.actor = actor = ctx.world.actors[phase.actor]
        self.profile: Profile = ctx.content.profile[actor.profile]
        self.side = sides.side_of(actor)
        self.left = 0 if self.profile.stands else turn_limits.metres_left(ctx, phase)
        self.engaged = sides.engaged_with(ctx, actor)
        self.plan = plans.current(ctx, actor)
        self.habits = habits.of(ctx, actor)
        self.goal = goal = duties.goal(ctx, actor, self.habits)
        sightings, actors, here = ctx.map.sides[self.side].sightings, ctx.world.actors, actor.tile
        ids = set(self.plan.foes)
        if goal and goal.actor in sightings and goal.actor in ctx.index.foes_of(self.side):
            ids.add(goal.actor)
        if goal and goal.kind == "spare":
            ids -= {goal.actor}
        nearest_first = sorted(ids, key=lambda foe: (dist(here, sightings[foe].tile), foe))
        # The foes that it attends to, with their last known tiles, and those of them that are in sight.
        self.known = [(actors[foe], sightings[foe].tile) for foe in nearest_first]
        self.seen = [actors[foe] for foe in nearest_first if sightings[foe].seen]
        self.favourites = self._pick_favourites()
        self.prey = self._pick_prey()
        self.purpose: Purpose | None = None  # of the move that was last yielded

    @cached_property
    def walker(self) -> Walker:
        """It is made on demand, since a shooter that has moved has no use for the ground."""
        ctx, actor, goal = self.ctx, self.actor, self.goal
        shunned = bad_ground.shunned(ctx, actor, self.habits, self.seen, self.left)
        leash = (goal.tile, goal.radius) if goal and goal.kind == "hold" else None
        return Walker(ctx, actor, self.left, shunned, leash)

    def if_legal(self, command: Command) -> Iterator[Choice]:
        if legality.allowed(self.ctx, self.phase, command):
            yield command

    def go(self, way: Way | None, purpose: Purpose | None = None) -> Iterator[Choice]:
        if way and self.walker.leash and purpose not in ("flee", "shy", "goal"):
            way = self.walker.leashed(way)
        if way and way.tiles and legality.allowed(self.ctx, self.phase, do.Move(way.tiles[-1])):
            self.purpose = purpose
            yield way

    def get_loose(self) -> Iterator[Choice]:
        if self.ctx.has(self.actor, "rooted"):
            for deed in actions.available_actions(self.ctx, self.actor):
                if deed.action.intent == "escape":
                    yield from self.if_legal(do.Use(deed.key))

    def led_by_player(self) -> bool:
        return self.side == PARTY and self.ctx.hero.commanded and self.ctx.hero.conscious

    def gives_up(self) -> bool:
        """Whether the actor abandons a chase in which its side has long made no progress."""
        idle = self.ctx.map.round - self.ctx.map.sides[self.side].gained_round
        stays = self.profile.relentless or self.profile.stands or self.led_by_player()
        own = self.side == self.actor.side
        return own and not stays and idle > self.ctx.rules.combat.chase_rounds and bool(self.known)

    def _pick_favourites(self) -> list[Actor]:
        """Returns the foes in sight that a goal or a habit puts before all others."""
        ctx, actor, goal = self.ctx, self.actor, self.goal
        if goal and goal.kind == "attack":
            found = [foe for foe in self.seen if foe.id == goal.actor]
        else:
            found = habits.favourites(ctx, actor, self.habits, self.seen) if self.habits else []
        # A shooter that cannot hit its favourite from here shoots at someone else.
        if found and self.profile.keep_range and (weapon := threats.ranged_attack(ctx, actor)):
            return [foe for foe in found if threats.in_line_of_fire(ctx, actor, weapon, foe)]
        return found

    def _pick_prey(self) -> list[Actor]:
        """Returns the few foes worth considering as targets, the preferred one first."""
        ctx, actor, engaged = self.ctx, self.actor, self.engaged
        if self.favourites and (not engaged or any(foe in engaged for foe in self.favourites)):
            return sorted(self.favourites, key=lambda foe: foe not in engaged)[:TARGETS]
        hunter = plans.lead_hunter(ctx, actor)
        shunned = None if self.profile.keep_range else self.walker.shunned
        spared = self.goal.actor if self.goal and self.goal.kind == "spare" else None
        beside = [foe for foe in engaged if self._sees(foe) and foe.id != spared]
        if self.profile.finishes:
            fallen = [other for other in ctx.index.near(actor.tile, 1) if not other.lf and not other.gone]
            beside += [other for other in fallen if sides.hostile(actor, other) and self._sees(other)]
        weakest = self.profile.prey == "weakest"
        foes = sorted(
            dict.fromkeys([*self.seen, *beside]),
            key=lambda foe: (
                foe not in engaged,
                shunned is not None and shunned.covers(foe.tile),
                foe.lf if weakest else 0,
                dist(hunter.tile, foe.tile),
            ),
        )
        return foes[: 1 if self.profile.pack and not engaged else TARGETS]

    def _sees(self, foe: Actor) -> bool:
        sighting = sides.sighting_of(self.ctx, self.actor, foe)
        return sighting is not None and sighting.seen
