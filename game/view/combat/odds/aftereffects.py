"""Adds to an action's preview what would follow from it: the next attack's odds, and where bodies end up."""

from msgspec.structs import replace

from game.ai import standing_orders
from game.base.geometry import Tile
from game.base.words import mid_sentence
from game.content.schema.verbs import Apply, Hurt, Shove
from game.content.schema.vocabulary import Moment
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules.combat import manoeuvres, sides
from game.rules.context import GameContext
from game.rules.effects import actions, statuses
from game.rules.effects.actions import OwnedAction
from game.rules.effects.modifiers import Scope
from game.rules.items import action_weapons
from game.rules.map import positioning, shoves
from game.rules.map.pathfinding import airborne
from game.rules.map.shoves import Course
from game.rules.perception import recall
from game.rules.substances import hazards, knowledge
from game.state.characters.actor import Actor
from game.view.combat.field import own_phase, viewer
from game.view.combat.odds import previews, terrain_previews
from game.view.records import OddsShift, Preview, Push


def preview(ctx: GameContext, command: Command) -> Preview:
    """The command's whole preview."""
    shown = previews.preview(ctx, command)
    phase = own_phase(ctx)
    if shown.reason or shown.useless or phase is None:
        return shown
    if isinstance(command, do.Order) and command.kind == "advance":
        return replace(shown, path=tuple(standing_orders.advance_path(ctx, phase, command.target)))
    if not isinstance(command, do.Use):
        return shown
    owned, scope = actions.plan(ctx, viewer(ctx), command)
    foe = ctx.world.actors.get(command.target or 0)
    return replace(
        _with_pushes(shown, owned, scope),
        shifts=_shifts(owned, scope, foe) if foe and ctx.shown(foe) else (),
        dry=shown.dry or action_weapons.dry_chance(ctx, scope.actor, owned.action),
    )


def _shifts(owned: OwnedAction, scope: Scope, foe: Actor) -> tuple[OddsShift, ...]:
    """Each of the two's best attack on the other, before and after a manoeuvre, where that differs."""
    ctx, actor = scope.ctx, scope.actor
    if not owned.action.manoeuvre or not sides.hostile(actor, foe) or not sides.standing(ctx, foe):
        return ()

    def exchange() -> tuple[Preview, Preview]:
        return previews.best_attack_preview(ctx, foe.id), previews.threat(ctx, foe.id)

    before = exchange()
    with manoeuvres.as_if_done(owned, scope):
        after = exchange()
    return tuple(
        OddsShift(new.title, theirs, old.forecasts[0], new.forecasts[0])
        for theirs, old, new in zip((False, True), before, after, strict=True)
        if old.forecasts and new.forecasts and old.forecasts[0] != new.forecasts[0]
    )


def _courses(owned: OwnedAction, scope: Scope) -> list[tuple[Actor, Course]]:
    """The shoves of a success. For a throw, that is one which lands where it is aimed."""
    ctx, action = scope.ctx, owned.action
    script = [*action.do, *([*action.attack.on_hit, *action.attack.on_wound] if action.attack else [])]
    verbs = [
        verb for verb in script if isinstance(verb, Shove) and verb.to != "self" and not verb.metres.rolls
    ]
    if not verbs:
        return []
    victims = positioning.within(ctx, scope.tile, action.radius) if scope.tile else [scope.other]
    found = []
    with recall.where_last_known(ctx):
        for victim in victims:
            each = Scope(ctx, scope.actor, victim, scope.source, scope.tile)
            for verb in verbs:
                if victim and victim.conscious and ctx.shown(victim) and not each.unmet(verb.when):
                    origin = scope.tile or scope.actor.tile
                    found.append((victim, shoves.course(ctx, victim, origin, each.value(verb.metres))))
    return found


def _with_pushes(shown: Preview, owned: OwnedAction, scope: Scope) -> Preview:
    ctx, courses = scope.ctx, _courses(owned, scope)
    pushes = [_push(ctx, victim, course) for victim, course in courses]
    shown = replace(shown, pushes=tuple(push for push in pushes if push.harmful or push.end != push.start))
    if len(courses) == 1 and not shown.breaks and (broken := shoves.broken_by(ctx, courses[0][1])).tiles:
        return terrain_previews.with_breakage(ctx, shown, broken, 1 if shown.chance is None else shown.chance)
    return shown


def _harm(ctx: GameContext, victim: Actor, moment: Moment) -> str:
    """What the victim suffers at that moment, such as "1d6 past armor, knocked down"."""
    triggers = [each for source in ctx.traits(victim).sources for each in source.effect.triggers]
    parts = []
    for verb in (verb for trigger in triggers if trigger.on == moment for verb in trigger.do):
        if isinstance(verb, Hurt):
            parts.append(f"{verb.amount} {'less' if verb.armor else 'past'} armor")
        elif isinstance(verb, Apply) and not statuses.resists(ctx, victim, verb.status):
            parts.append(mid_sentence(ctx.content.status[verb.status].name))
    return ", ".join(parts)


def _hazards(ctx: GameContext, victim: Actor, tile: Tile) -> list[str]:
    """The names of whatever would harm the victim on the tile, as far as the party knows."""
    layers = [layer for layer in knowledge.known_layers(ctx) if layer.rounds_at(tile)]
    names = [
        ctx.content.status[each.status].name for each in layers if hazards.danger_of(ctx, victim, each.status)
    ]
    if ctx.grid.hazard[tile] and not airborne(ctx, victim):
        names.append(ctx.grid.kind(tile).name)
    return [mid_sentence(name) for name in names]


def _push(ctx: GameContext, victim: Actor, course: Course) -> Push:
    struck = course.bystander.tile if course.bystander else course.obstacle
    results, harm = [f"into the {name}" for name in _hazards(ctx, victim, course.end)], ""
    if course.bystander:
        results.append(f"into {ctx.seen_name(course.bystander)}")
        harm = f": {_harm(ctx, victim, 'slammed')}, for both"
    elif course.obstacle:
        thing = "bank" if ctx.grid.walkable(course.obstacle) else ctx.grid.kind(course.obstacle).name
        results.append(f"into the {mid_sentence(thing)}")
        harm = f": {_harm(ctx, victim, 'slammed')}"
        if course.obstacle in shoves.broken_by(ctx, course).tiles:
            harm += (
                f". The {mid_sentence(thing)} {'goes off' if ctx.grid.bursts[course.obstacle] else 'breaks'}"
            )
    elif course.falls:
        results.append("off the ledge")
        harm = f": {_harm(ctx, victim, 'fell')}"
    result = " and ".join(results) or f"{ctx.metres(victim.tile, course.end)} m, onto safe ground"
    text = f"{victim.name} goes {result}{harm}."
    return Push(victim.id, victim.tile, course.end, struck, result, text, bool(results))
