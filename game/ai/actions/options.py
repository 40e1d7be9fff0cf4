"""Everything that a combatant could do from where it stands, each valued in LF."""

from collections.abc import Iterator
from math import dist, fsum, inf
from typing import Literal, NamedTuple

from game.ai.actions import supplies, threats
from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent, along, neighbours, span, steps
from game.content.schema import verbs
from game.content.schema.campaign.verb_trees import walk
from game.content.schema.conditions import Condition
from game.content.schema.effects import Action
from game.content.schema.items import Item
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules.combat import sides, targeting, throws, turn_limits
from game.rules.combat.attacks import aim
from game.rules.combat.odds import attack_odds
from game.rules.context import GameContext
from game.rules.effects import actions, statuses
from game.rules.effects.actions import OwnedAction
from game.rules.effects.modifiers import Scope, max_lf
from game.rules.items import weapons
from game.rules.map import positioning
from game.rules.map.straight_paths import Walker
from game.rules.substances import table
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep

# What a hit's side effects are worth in LF, when an attack has any.
SIDE_EFFECT_WORTH = 3
# An action worth no more than this many LF is taken only if the actor has nowhere to move.
TRIFLING = 1.0
FRIENDS_CONSIDERED = 4
FRIENDLY_FIRE = 2  # harm to a friend counts this many times as much as harm to a foe
FREE_WORTH = 30  # added to a reflex, so that it comes before the attack and does not compete with it


class ValuedCommand(NamedTuple):
    """A legal command, and its worth in LF. An attack comes with its plan, ready to carry out."""

    worth: float
    command: Command
    attack: targeting.AttackPlan | None = None


def attack_options(
    ctx: GameContext, phase: PhaseStep, foes: list[Actor], walker: Walker | None, charges: bool = True
) -> Iterator[ValuedCommand]:
    """Yields each legal attack on these foes that is worth anything.

    `walker` limits a charge. Without `charges`, only the attacks that need no move are listed.
    """
    if not foes:
        return
    actor = ctx.world.actors[phase.actor]
    ready = weapons.ready(ctx, actor)
    if charges:
        metres = ctx.rules.scale.diagonal + turn_limits.metres_left(ctx, phase)
        close_enough = [foe for foe in foes if ctx.metres(actor.tile, foe.tile) <= metres]
    else:
        close_enough = [foe for foe in foes if adjacent(actor.tile, foe.tile)]
    first_extra = next((weapon for weapon in ready if weapon.attack.role == "extra"), None)
    for weapon in ready:
        if weapon.attack.role == "extra" and weapon is not first_extra and weapon.close:
            continue
        # Leaving out the foes that the weapon plainly cannot reach is far quicker than a refusal.
        if weapon.close:
            near = close_enough
        else:
            near = [foe for foe in foes if threats.in_line_of_fire(ctx, actor, weapon, foe)]
        if not near:
            continue
        charging = weapon.close and not all(adjacent(actor.tile, foe.tile) for foe in near)
        routes = walker.routes if walker and charging else None
        burst = weapons.can_burst(ctx, weapon)
        groups: list[tuple[Actor, ...]] = [(foe,) for foe in near]
        if len(foes) > 1 and (burst or weapon.close):
            bunch = tuple(
                foe for foe in foes if steps(foe.tile, (actor if weapon.close else foes[0]).tile) <= 1
            )
            groups += [bunch] if len(bunch) > 1 else []
        for group in groups:
            command = do.Attack(tuple(foe.id for foe in group), weapon.key, burst)
            try:
                plan = targeting.plan_attack(ctx, phase, command, routes)
            except Refusal:
                continue
            side_effects = SIDE_EFFECT_WORTH * any(
                w.attack.on_hit or w.attack.on_wound for w, _ in plan.routine
            )
            pairs = zip(plan.odds(ctx), plan.targets, strict=True)
            if value := fsum(
                threats.attack_worth(odds, foe) + side_effects * odds.hit for odds, foe in pairs
            ):
                yield ValuedCommand(value, command, plan)


def _statuses_applied(script: list[verbs.Verb]) -> list[str]:
    return [verb.status for verb in walk(script) if isinstance(verb, verbs.Apply | verbs.CloudVerb)]


def _statuses_for_target(action: Action) -> list[str]:
    script = [*action.do, *(action.attack.on_hit if action.attack else [])]
    if any(isinstance(verb, verbs.Blast) for verb in walk(script)):
        return []  # a blast falls on others, whatever the target has
    return _statuses_applied(script)


def _pointless(ctx: GameContext, deed: OwnedAction, target: Actor) -> bool:
    """Whether the target already has, or is immune to, every status that the action would give."""
    kinds = ctx.of_content(deed.action, _statuses_for_target)
    spills = [verb for verb in deed.action.do if isinstance(verb, verbs.Spill)]
    kinds = kinds or [table.status_laid(ctx.content, verb) for verb in spills]
    traits = ctx.traits(target)
    return bool(kinds) and all(
        statuses.resists(ctx, target, kind) or kind in traits.status_kinds for kind in kinds
    )


def _area_worth(ctx: GameContext, phase: PhaseStep, deed: OwnedAction, scope: Scope, tile: Tile) -> float:
    """Values an area action aimed at a tile: its effect on visible foes, less that on friends."""
    action, value = deed.action, 0.0
    for victim in positioning.within(ctx, tile, action.radius + ctx.rules.scale.tile):
        foe = sides.hostile(scope.actor, victim)
        sighting = sides.sighting_of(ctx, scope.actor, victim)
        if not victim.conscious or (foe and not (sighting and sighting.seen)):
            continue
        if action.thrown:
            odds = throws.throw_odds(scope, action, tile, turn_limits.gait(ctx, phase), victim)
            each = threats.attack_worth(odds, victim) if action.intent == "harm" else action.worth * odds.hit
        else:
            each = action.worth * (ctx.metres(tile, victim.tile) <= action.radius)
        if action.intent == "harm" or not _pointless(ctx, deed, victim):
            value += each if foe else -FRIENDLY_FIRE * each
    return value


def _blast_is_useful(ctx: GameContext, actor: Actor, blast: verbs.Blast, foes: bool) -> bool:
    """Whether a blast around the actor would do anything new to anyone that it is meant for."""
    kinds = _statuses_applied(blast.do)

    def is_meant(other: Actor) -> bool:
        if not ctx.index.is_in(other, "active") or sides.hostile(actor, other) != foes:
            return False
        sighting = sides.sighting_of(ctx, actor, other)
        return not foes or bool(sighting and sighting.seen)

    return any(
        other is not actor and is_meant(other) and not (kinds and all(other.status(kind) for kind in kinds))
        for other in sides.within(ctx, actor.tile, blast.radius)
    )


def _is_a_borrowed_leap(deed: OwnedAction) -> bool:
    """Whether it is a leap that comes from gear, whose bearer may want it to close in or to get clear."""
    return deed.source.item is not None and (deed.action.target, deed.action.intent) == (
        "landing",
        "approach",
    )


def _leap_intent(ctx: GameContext, actor: Actor) -> Literal["retreat", "approach", "none"]:
    """A gunman leaps out of close combat, and anyone else leaps into it."""
    if threats.ranged_attack(ctx, actor):
        return "retreat"
    return "none" if sides.engaged_with(ctx, actor) else "approach"


def _worth(ctx: GameContext, phase: PhaseStep, deed: OwnedAction, scope: Scope) -> float:
    """Values one use of an action in LF, according to the action's `intent`."""
    action, actor = deed.action, scope.actor
    target = actor if action.target == "self" else scope.other
    test = actions.contest_of(deed, scope)
    chance = test.chance(ctx) if test else 1.0
    if scope.tile and _is_a_borrowed_leap(deed):
        return action.worth * (2 if sides.engaged_with(ctx, actor) else 1)
    if scope.tile and action.intent in ("harm", "hinder"):
        return chance * _area_worth(ctx, phase, deed, scope, scope.tile)
    if action.intent == "guard" and action.consumes:
        return chance * supplies.boost_worth(scope, action)
    if action.intent == "mend" and target and action.consumes and verbs.Heal not in map(type, action.do):
        return chance * supplies.cure_worth(ctx, action, target)
    if target and action.intent != "escape" and _pointless(ctx, deed, target):
        return 0
    if (weapon := deed.weapon) and target:
        odds = attack_odds(ctx, aim(ctx, actor, weapon, target, turn_limits.gait(ctx, phase)), False)
        return threats.attack_worth(odds, target) + (
            action.worth * odds.hit if action.intent == "hinder" else 0
        )
    for blast in (verb for verb in action.do if isinstance(verb, verbs.Blast) and action.target == "self"):
        if not _blast_is_useful(ctx, actor, blast, foes=action.intent in ("harm", "hinder")):
            return 0
    if action.intent == "mend" and target:
        lost = max_lf(ctx, target) - target.lf
        return chance * min(lost, action.worth) * (2 if not target.lf else lost > target.lf)
    return chance * action.worth


class _Usable(NamedTuple):
    """An action that the AI knows how to use, with what is needed to rule out a target quickly."""

    deed: OwnedAction
    hostile: bool  # it is meant for foes
    tiles: float  # no target is farther than this; the margin leaves the exact check to the rules
    foe_within: float  # it is of no use unless a foe is within this many tiles of the actor
    target_needs: list[Condition]
    target_words: list[str]  # what those conditions say that a target must have
    trifling: bool


def _usable(ctx: GameContext, actor: Actor, deed: OwnedAction) -> _Usable:
    action, status = deed.action, deed.source.status
    hostile = action.intent in ("harm", "hinder")
    tiles = actions.reach(ctx, actor, deed) / ctx.rules.scale.tile + 1.5
    # The range of a remote eye's action is counted from the eye.
    needs_near_foe = hostile and action.target != "self" and not (status and status.tile)
    needs = [condition for condition in action.needs if condition.who == "other"]
    words = [condition.has for condition in needs if condition.has]
    trifling = (
        action.intent == "guard" and not (action.consumes or action.attack) and action.worth <= TRIFLING
    )
    return _Usable(deed, hostile, tiles, tiles if needs_near_foe else inf, needs, words, trifling)


def _usable_actions(ctx: GameContext, actor: Actor) -> list[_Usable]:
    def work() -> list[_Usable]:
        deeds = actions.available_actions(ctx, actor)
        return [_usable(ctx, actor, deed) for deed in deeds if deed.action.intent != "none"]

    return ctx.derived(actor, "usable actions", work)


class _Surroundings:
    """Finds the targets or tiles worth trying each of an actor's actions on."""

    def __init__(self, ctx: GameContext, actor: Actor, foes: list[Actor]) -> None:
        self.ctx, self.actor, self.foes = ctx, actor, foes
        self._friends: dict[tuple[Tile, float], list[Actor]] = {}

    def uses(self, usable: _Usable) -> list[do.Use]:
        """Returns commands that may not be legal."""
        ctx, actor, deed = self.ctx, self.actor, usable.deed
        action = deed.action
        if action.target == "self":
            return [do.Use(deed.key)]
        here, tiles = (deed.source.status and deed.source.status.tile) or actor.tile, usable.tiles
        if action.target in actions.AT_TILES:
            return [do.Use(deed.key, tile=tile) for tile in self._tiles(usable, here, tiles)]
        if usable.hostile:
            targets = [foe for foe in self.foes if dist(here, foe.tile) <= tiles]
        else:
            targets = self._nearest_friends(here, tiles)
        for word in usable.target_words:
            targets = [target for target in targets if ctx.has(target, word)]
        if action.intent == "mend" and not action.consumes:
            targets = [target for target in targets if target.lf < max_lf(ctx, target)]
        return [
            do.Use(deed.key, target.id)
            for target in targets
            if not Scope(ctx, actor, target, deed.source).unmet(usable.target_needs)
        ]

    def _nearest_friends(self, here: Tile, tiles: float) -> list[Actor]:
        """The actor and its nearest few friends, the fallen among them."""
        if (here, tiles) not in self._friends:
            friends = [
                other
                for other in self.ctx.index.near(here, int(tiles))
                if not other.gone and dist(here, other.tile) <= tiles and not sides.hostile(self.actor, other)
            ]
            friends.sort(key=lambda friend: span(self.actor.tile, friend.tile))
            self._friends[here, tiles] = friends[:FRIENDS_CONSIDERED]
        return self._friends[here, tiles]

    def _tiles(self, usable: _Usable, here: Tile, tiles: float) -> list[Tile]:
        ctx, actor, intent = self.ctx, self.actor, usable.deed.action.intent
        if usable.hostile:
            return [foe.tile for foe in self.foes[:2] if dist(here, foe.tile) <= tiles]
        if _is_a_borrowed_leap(usable.deed):
            intent = _leap_intent(ctx, actor)
        if intent == "guard":
            return [actor.tile]
        if intent != "approach" and not (intent == "retreat" and sides.engaged_with(ctx, actor)):
            return []
        for _, there in sides.nearest_known_foes(ctx, sides.side_of(actor), actor.tile, 1):
            if intent == "retreat":
                leap = actions.reach(ctx, actor, usable.deed) // ctx.rules.scale.tile - 1
                return [along(actor.tile, there, -leap)]
            beside = sorted(neighbours(there), key=lambda tile: span(tile, actor.tile))[:3]
            return [tile for tile in beside if dist(here, tile) <= tiles]
        return []


def _is_reflex(deed: OwnedAction) -> bool:
    """Whether it is the action of a change to the body, and leaves the whole phase for an attack."""
    kind = deed.source.effect
    return deed.action.cost == "free" and isinstance(kind, Item) and kind.change is not None


def _affordable(ctx: GameContext, phase: PhaseStep, deed: OwnedAction) -> bool:
    """Whether enough of the phase is left for the action."""
    try:
        turn_limits.check_cost(ctx, phase, deed)
    except Refusal:
        return False
    return True


def action_options(
    ctx: GameContext, phase: PhaseStep, foes: list[Actor], trifles: bool | None = None
) -> Iterator[ValuedCommand]:
    """Yields each legal use of an action (a power, grenade, manoeuvre...) that is worth anything.

    `trifles` picks only the actions that are never worth more than `TRIFLING`, or only the others.
    """
    surroundings = _Surroundings(ctx, ctx.world.actors[phase.actor], foes)
    nearest_foe = min([dist(surroundings.actor.tile, foe.tile) for foe in foes], default=inf)
    for usable in _usable_actions(ctx, surroundings.actor):
        if nearest_foe > usable.foe_within or trifles not in (None, usable.trifling):
            continue
        if not _affordable(ctx, phase, usable.deed):
            continue
        for command in surroundings.uses(usable):
            try:
                _, scope = actions.plan(ctx, surroundings.actor, command)
            except Refusal:
                continue
            if (value := _worth(ctx, phase, usable.deed, scope)) > 0:
                yield ValuedCommand(value + (FREE_WORTH if foes and _is_reflex(usable.deed) else 0), command)
