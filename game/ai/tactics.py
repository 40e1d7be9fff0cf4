"""Choosing an AI combatant's next command, using only its own side's sightings.

`_Planner.preferred_choices` yields legal choices from most to least wanted, and `decide` takes the first. The
generator is lazy, so costly searches run only if nothing earlier was possible. The actor's Profile, from the
content, sets its style of fighting, and its Plan (see `plans.py`) holds the few foes that it attends to.
Fear comes first, then duty, then habit, and only then the best way to fight.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import dist

from game.ai import duties, squads, urges
from game.ai.actions import manoeuvres, options, threats, weapon_choice
from game.ai.actions.options import TRIFLING
from game.ai.outlook import TARGETS, WATCH_ROUNDS, Choice, Outlook, Purpose
from game.ai.places import bad_ground, positions
from game.base.geometry import Tile, span
from game.protocol import commands as do
from game.rules.characters import stats
from game.rules.combat import objects, sides
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.items.weapons import Weapon
from game.rules.map.straight_paths import Way
from game.rules.objectives.goals import Goal
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep

__all__ = ["Choice", "decide", "decide_with_purpose"]

MAX_COMMANDS = 12  # in one phase, so that the AI cannot loop for ever
# An option worth this many LF is taken before looking for a better place.
COMPELLING = 5.0
FOLLOW_TILES = 3  # a companion follows the hero once it is farther away than this
# A shooter that gains this share of a run on its target means to go on advancing.
ADVANCING = 0.6
LEAST_MANOEUVRE = 0.1  # in LF


def decide(ctx: GameContext, phase: PhaseStep) -> Choice:
    """Returns what the actor whose phase this is does next."""
    if phase.commands >= MAX_COMMANDS:
        return do.EndPhase()
    return decide_with_purpose(ctx, phase)[0]


def decide_with_purpose(ctx: GameContext, phase: PhaseStep) -> tuple[Choice, Purpose | None]:
    planner = _Planner(ctx, phase)
    return next(planner.choices(), do.EndPhase()), planner.purpose


def _choices(ranked: Iterable[options.ValuedCommand]) -> Iterator[Choice]:
    return (option.attack or option.command for option in ranked)


def _best_first(valued: Iterable[options.ValuedCommand]) -> list[options.ValuedCommand]:
    return sorted(valued, key=lambda option: -option.worth)


class _Planner(Outlook):
    """Works out one decision. Its cached properties last only for that decision."""

    tricks: Sequence[options.ValuedCommand] = ()  # the manoeuvres and uses of objects among `worthwhile`

    @cached_property
    def role(self) -> squads.Role | None:
        return "pin" if duties.gives_cover(self.ctx, self.actor) else squads.role_of(self.ctx, self.actor)

    @cached_property
    def deeds(self) -> list[options.ValuedCommand]:
        return _best_first(options.action_options(self.ctx, self.phase, self.prey, trifles=False))

    @cached_property
    def worthwhile(self) -> list[options.ValuedCommand]:
        """The actor's attacks, manoeuvres and actions, the best first. Trifles are left out."""
        ctx, phase, prey = self.ctx, self.phase, self.prey
        # One who likes to shoot, and can, does not charge.
        shoots = self.profile.keep_range and not self.engaged and threats.ranged_attack(ctx, self.actor)
        run_up = self.left + ctx.rules.scale.diagonal
        charges = not shoots and any(ctx.metres(self.actor.tile, foe.tile) <= run_up for foe in prey)
        every = options.attack_options(ctx, phase, prey, self.walker if charges else None, charges)
        attacks = _best_first(option for option in every if self._is_sensible(option))
        best = attacks[0] if attacks else None
        pins = bool(shoots) and self.role == "pin"
        tricks = [*manoeuvres.options(ctx, phase, prey, best, pins), *self.uses_of_objects]
        # With no attack to beat, a manoeuvre that is worth next to nothing would only keep it from moving.
        least = best.worth if best else LEAST_MANOEUVRE
        self.tricks = [trick for trick in tricks if trick.worth > least]
        return _best_first([*attacks, *self.tricks, *self.deeds])

    def _anything(self) -> Iterator[Choice]:
        """Yields all that is worth anything, the best first. Trifles are weighed only if reached."""
        yield from _choices(option for option in self.worthwhile if option.worth > TRIFLING)
        rest = [option for option in self.worthwhile if option.worth <= TRIFLING]
        trifles = options.action_options(self.ctx, self.phase, self.prey, trifles=True)
        yield from _choices(_best_first([*rest, *trifles]))

    @cached_property
    def uses_of_objects(self) -> list[options.ValuedCommand]:
        """The best way to set off a drum or the like, if there is one. Beasts do not think of it."""
        if not self.prey or self.ctx.has(self.actor, "handless"):
            return []
        openings = objects.openings(self.ctx, self.phase, self.prey)
        return [options.ValuedCommand(opening.worth, opening.command) for opening in openings[:1]]

    def _is_sensible(self, option: options.ValuedCommand) -> bool:
        """Rules out the close attacks that nobody in their senses would make."""
        attack = option.attack
        if attack is None or not attack.routine[0][0].close:
            return True
        if bad_ground.is_a_bomb(self.ctx, attack.targets[0]):
            return False
        if not attack.path:
            return True
        return self.walker.welcomes(attack.path[-1]) and (
            option.worth > TRIFLING or not self._is_dug_in(attack.targets[0])
        )

    def _is_dug_in(self, foe: Actor) -> bool:
        """Whether the actor is a gunman who has hard cover from this foe."""
        ctx, actor = self.ctx, self.actor
        return bool(self.profile.keep_range) and ctx.grid.cover(foe.tile, actor.tile) == "hard"

    def choices(self) -> Iterator[Choice]:
        """Yields the preferred choices, each replaced by whatever a habit says must come before it."""
        for choice in self.preferred_choices():
            if self.habits:
                yield from urges.prepared(self, choice)
            else:
                yield choice

    def preferred_choices(self) -> Iterator[Choice]:
        """Yields legal choices from most to least wanted."""
        ctx, actor, phase = self.ctx, self.actor, self.phase
        may_move = bool(self.left) and not phase.moved and not phase.powers
        if ctx.has(actor, "routed") and not ctx.has(actor, "held"):
            yield from self._flee(may_move)
            return
        yield from urges.throw_as_primed(self)
        if may_move and self.walker.on_shunned_ground:
            yield from self.get_loose()
            yield from self.go(self.walker.way_out(), "shy")
        if may_move and self.goal:
            yield from self._seek_goal(self.goal)
        if self.led_by_player() and not sides.party_detected(ctx) and not self.goal:
            yield from self._follow(may_move)
            return
        if self.habits and not self.engaged:
            yield from urges.instead_of_fighting(self, may_move)
        foes = self.prey
        if may_move and foes and not self.profile.keep_range and not self.engaged:
            yield from self._line_up_a_shove(foes[0])
        # A shooter picks its position before it fires. Any other compelling option is taken at once.
        urgent = self.deeds if self.profile.keep_range else self.worthwhile
        yield from _choices(option for option in urgent if option.worth >= COMPELLING)
        if self.gives_up():
            yield from self.if_legal(do.BreakOff())
        if not phase.moved and self.known:
            yield from self._rearm()
        repositions = may_move and foes and self.profile.keep_range and not self.engaged
        if repositions and (weapon := threats.ranged_attack(ctx, actor)):
            yield from self._take_position(weapon, foes[0])
            yield from self._anything()
            return
        yield from _choices(
            option
            for option in self.worthwhile
            if option.worth > TRIFLING or option.attack or option in self.tricks
        )
        if may_move and not self.engaged:
            yield from self._close_in(bool(foes))
        if foes:
            yield from self._anything()
        elif self.profile.overwatch and self.known:
            yield from self.if_legal(do.Overwatch(self.known[0][1]))

    def _seek_goal(self, goal: Goal) -> Iterator[Choice]:
        """Yields the way to ground that must be reached or held. Only a runner breaks off a fight for it."""
        if goal.kind in ("attack", "spare") or self.ctx.metres(self.actor.tile, goal.tile) <= goal.radius:
            return
        if goal.kind == "reach" or not self.engaged:
            yield from self.get_loose()
            way = self.walker.towards(goal.tile)
            inside = (i for i, tile in enumerate(way.tiles) if self._is_place_to_stop(goal, tile))
            yield from self.go(way.first(next(inside, len(way.tiles)) + 1), "goal")

    def _is_place_to_stop(self, goal: Goal, tile: Tile) -> bool:
        return self.ctx.metres(tile, goal.tile) <= goal.radius and tile not in self.walker.taken

    def _line_up_a_shove(self, foe: Actor) -> Iterator[Choice]:
        if self.ctx.metres(self.actor.tile, foe.tile) <= self.left:
            to_beat = self.worthwhile[0].worth if self.worthwhile else 0
            yield from self.go(manoeuvres.way_to_shove(self.ctx, self.walker, foe, to_beat))

    def _take_position(self, weapon: Weapon, target: Actor) -> Iterator[Choice]:
        """Yields a shooter's move: what its role asks if plain fire is poor, or else to the best place."""
        ctx, actor, walker = self.ctx, self.actor, self.walker
        in_line = threats.in_line_of_fire(ctx, actor, weapon, target)
        if ctx.has(actor, "rooted") or (in_line and manoeuvres.is_under(ctx, actor, "aim")):
            return
        cover = ctx.grid.cover(actor.tile, target.tile) if in_line else "none"
        stymied = cover != "none" or (in_line and threats.rough_worth(ctx, actor, weapon, target) < TRIFLING)
        if stymied and not walker.leash:
            if self.uses_of_objects:
                yield from _choices(option for option in self.worthwhile[:1] if option in self.tricks)
            role = self.role
            if role == "pin" and cover != "none":
                yield from _choices(manoeuvres.pin(ctx, self.phase, [target]))
            if role == "throw":
                yield from _choices(option for option in self.deeds if option.worth > TRIFLING)
                if place := squads.throwing_place(ctx, walker, target):
                    run = walker.towards(place)
                    yield from self.go(self._end_behind_cover(run, target.tile) if run.tiles else None)
            picks_off = role is None and cover == "hard" and "picks_off" in self.habits
            if picks_off or (role == "flank" and cover != "none"):
                self.plan.aim = None
                yield from self.go(squads.way_to_flank(ctx, walker, target), "flank")
        way = self._way_to_firing_place(weapon, target)
        yield from self.go(way, self._purpose_of(way, target))

    def _purpose_of(self, way: Way | None, target: Actor) -> Purpose | None:
        if not way or not way.tiles:
            return None
        grid, here, end = self.ctx.grid, self.actor.tile, way.tiles[-1]
        if grid.cover(target.tile, end) != "none":
            return "cover"
        return "back_off" if dist(end, target.tile) > dist(here, target.tile) + 1 else None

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
        yield from self.get_loose()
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

    def _follow(self, may_move: bool) -> Iterator[Choice]:
        hero = self.ctx.hero
        if may_move and span(hero.tile, self.actor.tile) > FOLLOW_TILES:
            far = self.ctx.metres(hero.tile, self.actor.tile) > 3 * stats.walk(self.ctx, self.actor)
            metres = self.left if far else stats.walk(self.ctx, self.actor)
            yield from self.go(self.walker.clipped(self.walker.towards(hero.tile), metres))

    def _close_in(self, in_sight: bool) -> Iterator[Choice]:
        """Yields ways to approach the nearest known foe, or to cover where it was just seen."""
        ctx, actor = self.ctx, self.actor
        if not self.known:
            return
        sought = self.goal.actor if self.goal else self.favourites[0].id if self.favourites else None
        foe, tile = next((pair for pair in self.known if pair[0].id == sought), self.known[0])
        if in_sight and self._is_dug_in(foe) and self._has_no_use_for(foe):
            return
        since = ctx.map.round - ctx.map.sides[self.side].sightings[foe.id].round
        if (
            not in_sight
            and self.profile.overwatch
            and since <= WATCH_ROUNDS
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

    def _has_no_use_for(self, foe: Actor) -> bool:
        """Whether the actor has nothing to shoot with, and its blows would hardly hurt the foe."""
        ctx, actor = self.ctx, self.actor
        return not threats.ranged_attack(ctx, actor) and threats.charge_worth(ctx, actor, foe) <= TRIFLING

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
