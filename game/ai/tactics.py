"""Choosing an AI combatant's next command, using only its own side's sightings.

`_Planner.preferred_commands` yields commands from most to least wanted, and `decide` takes the first legal
one. The generator is lazy, so costly searches run only if nothing earlier was legal. The actor's Profile,
from the content, sets its style of fighting.
"""

from collections.abc import Iterator
from functools import cached_property
from math import dist

from game.ai import options, positions, threats, weapon_choice
from game.base.geometry import Tile, span
from game.content.schema.people import Profile
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules.characters import stats
from game.rules.combat import legality, sides, targeting, turn_limits
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.map.pathfinding import Routes
from game.rules.map.straight_paths import routes_for
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep

MAX_COMMANDS = 12  # in one phase, so that the AI cannot loop for ever
# An option worth this many LF is taken before looking for a better place.
COMPELLING = 5.0
# An action worth no more than this many LF is taken only if the actor has nowhere to move.
TRIFLING = 1.0
FOLLOW_TILES = 3  # a companion follows the hero once it is farther away than this


def decide(ctx: GameContext, phase: PhaseStep) -> Command:
    """Returns the next command for the actor whose phase this is."""
    if phase.commands < MAX_COMMANDS:
        with ctx.still():
            for command in _Planner(ctx, phase).preferred_commands():
                if legality.allowed(ctx, phase, command):
                    return command
    return do.EndPhase()


class _Planner:
    """Works out one decision. Its cached properties last only for that decision."""

    def __init__(self, ctx: GameContext, phase: PhaseStep) -> None:
        self.ctx, self.phase = ctx, phase
        self.actor: Actor = ctx.world.actors[phase.actor]
        self.profile: Profile = ctx.content.profile[self.actor.profile]
        self.side = sides.side_of(self.actor)
        self.left = 0 if self.profile.stands else turn_limits.metres_left(ctx, phase)

    @cached_property
    def routes(self) -> Routes:
        return Routes(self.ctx, self.actor, self.left)

    @cached_property
    def known(self) -> list[tuple[Actor, Tile]]:
        return threats.known_foes(self.ctx, self.actor)

    @cached_property
    def deeds(self) -> list[options.Option]:
        return sorted(options.action_options(self.ctx, self.phase, self.prey), key=lambda option: -option[0])

    @cached_property
    def worthwhile(self) -> list[options.Option]:
        """The actor's attacks and actions, the best first."""
        attacks = options.attack_options(self.ctx, self.phase, self.prey, self._charge_routes(self.prey))
        return sorted([*attacks, *self.deeds], key=lambda option: -option[0])

    def go(self, path: list[Tile]) -> Iterator[Command]:
        if path:
            yield do.Move(path[-1])

    def preferred_commands(self) -> Iterator[Command]:
        """Yields commands from most to least wanted. They may not be legal."""
        ctx, actor, phase = self.ctx, self.actor, self.phase
        may_move = bool(self.left) and not phase.moved and not phase.powers
        if ctx.has(actor, "routed") and not ctx.has(actor, "held"):
            if ctx.has(actor, "rooted"):
                yield from (
                    do.Use(deed.key)
                    for deed in actions.available_actions(ctx, actor)
                    if deed.action.intent == "escape"
                )
            if may_move and self.known:
                yield from self.go(self.routes.away([tile for _, tile in self.known[:3]], self.left))
            return
        if self._led_by_player() and not sides.party_detected(ctx):
            yield from self._follow(may_move)
            return
        foes = self.prey
        # A shooter picks its position before it fires. Any other compelling option is taken at once.
        urgent = self.deeds if self.profile.keep_range else self.worthwhile
        yield from (command for value, command in urgent if value >= COMPELLING)
        if self._gives_up():
            yield do.BreakOff()
        if may_move and self._in_harmful_cloud() and self.known:
            yield from self.go(self.routes.away([cloud.tile for cloud in ctx.map.clouds], self.left))
        if not phase.moved and self.known:
            nearest, seen_at = self.known[0]
            for command in weapon_choice.rearm(ctx, actor, nearest, ctx.metres(actor.tile, seen_at)):
                if all(value < COMPELLING for value, _ in self.worthwhile):
                    yield command
        weapon = threats.ranged_attack(ctx, actor)
        shoots = weapon is not None and self.profile.keep_range > 0
        if may_move and foes and shoots and not sides.engaged_with(ctx, actor):
            tile = positions.best_position(ctx, phase, self.profile, weapon, foes[0], self.routes)
            yield from self.go([tile] if tile != actor.tile else [])
            yield from (command for _, command in self.worthwhile if not self._is_charge(command))
            return
        yield from (
            command
            for value, command in self.worthwhile
            if value > TRIFLING or isinstance(command, do.Attack)
        )
        if may_move and not sides.engaged_with(ctx, actor):
            yield from self._close_in(bool(foes))
        yield from (command for _, command in self.worthwhile if foes)
        if not foes and self.profile.overwatch and self.known:
            yield do.Overwatch(self.known[0][1])

    def _led_by_player(self) -> bool:
        return self.side == PARTY and self.ctx.hero.commanded and self.ctx.hero.conscious

    def _follow(self, may_move: bool) -> Iterator[Command]:
        hero = self.ctx.hero
        if may_move and span(hero.tile, self.actor.tile) > FOLLOW_TILES:
            far = self.ctx.metres(hero.tile, self.actor.tile) > 3 * stats.walk(self.ctx, self.actor)
            metres = self.left if far else stats.walk(self.ctx, self.actor)
            yield from self.go(
                routes_for(self.ctx, self.actor, hero.tile, self.left).towards(hero.tile, metres)
            )

    @cached_property
    def prey(self) -> list[Actor]:
        """The few foes worth considering as targets, the preferred one first."""
        ctx, actor = self.ctx, self.actor
        foes = sides.seen_foes(ctx, self.side)
        if self.profile.finishes:
            seen = [ctx.world.actors[i] for i, s in ctx.map.sides[self.side].sightings.items() if s.seen]
            foes += [
                a
                for a in seen
                if not a.lf and not a.gone and sides.hostile(actor, a) and span(a.tile, actor.tile) < 2
            ]
        engaged = sides.engaged_with(ctx, actor)
        hunter = sides.members(ctx, self.side)[0] if self.profile.pack else actor
        weakest = self.profile.prey == "weakest"
        foes.sort(key=lambda foe: (foe not in engaged, foe.lf if weakest else 0, dist(hunter.tile, foe.tile)))
        return foes[: 1 if self.profile.pack and not engaged else 3]

    def _charge_routes(self, foes: list[Actor]) -> Routes | None:
        """Returns the actor's routes if a foe is within a charge, and otherwise skips the search."""
        reach = threats.charge_reach(self.ctx, self.actor)
        near = any(self.ctx.metres(self.actor.tile, foe.tile) <= reach for foe in foes)
        return self.routes if near else None

    def _is_charge(self, command: Command) -> bool:
        return isinstance(command, do.Attack) and bool(
            targeting.plan_attack(self.ctx, self.phase, command, self._charge_routes(self.prey)).path
        )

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

    def _close_in(self, in_sight: bool) -> Iterator[Command]:
        """Yields commands to approach the nearest known foe, or to cover where it was just seen."""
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
            yield do.Overwatch(tile)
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
        routes = routes_for(ctx, actor, goal, self.left)
        path = routes.towards(goal, self.left)
        if self.profile.caution and in_sight and path and metres > 2 * self.left and self._under_fire():
            path = self._end_in_shelter(routes, path, tile)
        yield from self.go(path)

    def _under_fire(self) -> bool:
        """Whether a foe could attack the actor by the end of the actor's run."""
        ctx, here = self.ctx, self.actor.tile
        return any(ctx.metres(here, tile) - self.left <= threats.reach(ctx, foe) for foe, tile in self.known)

    def _end_in_shelter(self, routes: Routes, path: list[Tile], threat: Tile) -> list[Tile]:
        """Ends the run out of the foe's sight or behind cover, if that gives up little distance."""
        for tile in reversed(path[len(path) // 2 :]):
            if tile not in routes.taken and not self.ctx.grid.clear(threat, tile):
                return [tile]
        covered = positions.tiles_with_cover(self.ctx, routes, threat, self.left, path[-1], 1)
        return [tile for tile in covered if span(tile, path[-1]) <= len(path) / 2] or path
