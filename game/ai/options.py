"""Everything that a combatant could do from where it stands, each valued in LF."""

from collections.abc import Iterator
from math import dist, fsum

from game.ai import supplies, threats
from game.base.errors import Refusal
from game.base.geometry import Tile, along, neighbours, span, steps
from game.content.schema import verbs
from game.content.schema.verb_trees import walk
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
from game.rules.map.pathfinding import Routes
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep

Option = tuple[float, Command]  # a command, and its worth in LF

# What a hit's side effects are worth in LF, when an attack has any.
SIDE_EFFECT_WORTH = 3
FRIENDLY_FIRE = 2  # harm to a friend counts this many times as much as harm to a foe


def attack_options(
    ctx: GameContext, phase: PhaseStep, foes: list[Actor], routes: Routes | None
) -> Iterator[Option]:
    """Yields each legal attack on these foes that is worth anything, with its worth."""
    actor = ctx.world.actors[phase.actor]
    ready = weapons.ready(ctx, actor)
    first_extra = next((weapon for weapon in ready if weapon.attack.role == "extra"), None)
    charge_reach = threats.charge_reach(ctx, actor)
    too_far = all(ctx.metres(actor.tile, foe.tile) > charge_reach for foe in foes)
    for weapon in ready:
        if weapon.close and too_far:
            continue
        if weapon.attack.role == "extra" and weapon is not first_extra and weapon.close:
            continue
        burst = weapons.can_burst(ctx, weapon)
        groups: list[tuple[Actor, ...]] = [(foe,) for foe in foes]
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
                yield value, command


def _statuses_applied(script: list[verbs.Verb]) -> list[str]:
    return [verb.status for verb in walk(script) if isinstance(verb, verbs.Apply | verbs.CloudVerb)]


def _pointless(ctx: GameContext, deed: OwnedAction, target: Actor) -> bool:
    """Whether the target already has, or is immune to, every status that the action would give."""
    action = deed.action
    script = [*action.do, *(action.attack.on_hit if action.attack else [])]
    if any(isinstance(verb, verbs.Blast) for verb in walk(script)):
        return False  # a blast falls on others, whatever the target has
    kinds = _statuses_applied(script)
    traits = ctx.traits(target)
    return bool(kinds) and all(
        statuses.resists(ctx, target, kind) or any(s.page == f"status.{kind}" for s in traits.sources)
        for kind in kinds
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
    side = sides.side_of(actor)
    meant = sides.seen_foes(ctx, side) if foes else sides.members(ctx, side)
    kinds = _statuses_applied(blast.do)
    return any(
        other is not actor
        and ctx.metres(actor.tile, other.tile) <= blast.radius
        and not (kinds and all(other.status(kind) for kind in kinds))
        for other in meant
    )


def _worth(ctx: GameContext, phase: PhaseStep, deed: OwnedAction, scope: Scope) -> float:
    """Values one use of an action in LF, according to the action's `intent`."""
    action, actor = deed.action, scope.actor
    target = actor if action.target == "self" else scope.other
    test = actions.contest_of(deed, scope)
    chance = test.chance(ctx) if test else 1.0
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


def _candidate_uses(ctx: GameContext, actor: Actor, deed: OwnedAction, foes: list[Actor]) -> Iterator[do.Use]:
    """Yields the targets or tiles worth trying an action on, as commands that may not be legal."""
    action = deed.action
    if action.target == "self":
        yield do.Use(deed.key)
        return
    # Skip targets that are plainly too far. The margin leaves the exact check to the rules.
    here = (deed.source.status and deed.source.status.tile) or actor.tile
    tiles = actions.reach(ctx, actor, deed) / ctx.rules.scale.tile + 1.5
    if action.target not in actions.AT_TILES:
        if action.intent in ("harm", "hinder"):
            targets = [foe for foe in foes if dist(here, foe.tile) <= tiles]
        else:
            friends = [a for a in ctx.world.actors.values() if dist(here, a.tile) <= tiles and not a.gone]
            friends = [friend for friend in friends if not sides.hostile(actor, friend)]
            targets = sorted(friends, key=lambda friend: span(actor.tile, friend.tile))[:4]
        yield from (do.Use(deed.key, target.id) for target in targets)
    elif action.intent in ("harm", "hinder"):
        yield from (do.Use(deed.key, tile=foe.tile) for foe in foes[:2] if dist(here, foe.tile) <= tiles)
    elif action.intent == "guard":
        yield do.Use(deed.key, tile=actor.tile)
    elif known := threats.known_foes(ctx, actor):
        there = known[0][1]
        if action.intent == "approach":
            yield from (
                do.Use(deed.key, tile=t)
                for t in sorted(neighbours(there), key=lambda t: span(t, actor.tile))[:3]
                if dist(here, t) <= tiles
            )
        elif action.intent == "retreat" and sides.engaged_with(ctx, actor):
            leap = actions.reach(ctx, actor, deed) // ctx.rules.scale.tile - 1
            yield do.Use(deed.key, tile=along(actor.tile, there, -leap))


def action_options(ctx: GameContext, phase: PhaseStep, foes: list[Actor]) -> Iterator[Option]:
    """Yields each legal use of an action (a power, grenade, manoeuvre...) that is worth anything."""
    actor = ctx.world.actors[phase.actor]
    for deed in actions.available_actions(ctx, actor):
        if deed.action.intent == "none":
            continue
        try:
            turn_limits.check_cost(ctx, phase, deed)
        except Refusal:
            continue
        for command in _candidate_uses(ctx, actor, deed, foes):
            try:
                _, scope = actions.plan(ctx, actor, command)
            except Refusal:
                continue
            if (value := _worth(ctx, phase, deed, scope)) > 0:
                yield value, command
