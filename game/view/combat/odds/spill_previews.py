"""Previews of what a command would do with substances: what it covers and sets off, and who is caught."""

from msgspec.structs import replace

from game.base.words import mid_sentence
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules.combat import objects, targeting, tile_attacks
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.effects.modifiers import Scope
from game.rules.map import breakage
from game.rules.substances import entering, harm, hazards, knowledge, spilling, table
from game.rules.substances.forecasts import Rehearsal
from game.state.characters.actor import Actor
from game.state.map.layers import tiles_of
from game.state.steps import PhaseStep
from game.view.combat.layers import layer_views
from game.view.combat.odds import hit_reactions
from game.view.records import Preview
from game.view.wording.phrases import listed


def rehearse(ctx: GameContext, phase: PhaseStep, command: Command) -> Rehearsal | None:
    """What an allowed command would spill if it hits or lands where it is aimed, or None if nothing."""
    if not isinstance(command, do.Attack | do.Use | do.AttackTile | do.Work | do.Hurl):
        return None
    actor = ctx.world.actors[phase.actor]
    rehearsal = Rehearsal(Scope(ctx, actor))
    if isinstance(command, do.Attack):
        plan = targeting.plan_attack(ctx, phase, command)
        for index, (weapon, _) in enumerate(plan.routine):
            for target in plan.victims(index):
                rehearsal.run(weapon.attack.on_hit, target.tile)
    elif isinstance(command, do.Use):
        owned, scope = actions.plan(ctx, actor, command)
        action, target = owned.action, scope.other or actor
        if not ctx.shown(target):
            return None
        rehearsal = Rehearsal(scope)
        rehearsal.run(action.attack.on_hit if action.attack else action.do, scope.tile or target.tile)
        if action.radius and scope.tile:
            result = breakage.of_blast(scope, action.do, scope.tile, action.radius)
            rehearsal.break_up(breakage.as_known(ctx, actor, result))
    else:
        chance, result = objects.outcome(ctx, phase, command)
        if chance:
            rehearsal.break_up(result)
        if isinstance(command, do.AttackTile):
            weapon = tile_attacks.plan(ctx, phase, command).weapon
            rehearsal.run(tile_attacks.ground_effects(weapon), command.tile)
    return rehearsal if rehearsal.reactions or rehearsal.layers != rehearsal.before else None


def with_substances(ctx: GameContext, phase: PhaseStep, command: Command, preview: Preview) -> Preview:
    """Adds what the command would spill and set off, and the harmful things that its path comes into."""
    actor = ctx.world.actors[phase.actor]
    if crossed := _crossed_by(ctx, actor, preview):
        note = "; ".join(filter(None, (f"through {crossed}", preview.note)))
        preview = replace(preview, note=note, crosses=crossed)
    rehearsal = rehearse(ctx, phase, command)
    if rehearsal is None:
        return preview
    content = ctx.content
    laid = knowledge.only_explored(ctx, knowledge.gained(rehearsal.before, rehearsal.layers))
    spreading = knowledge.only_explored(ctx, rehearsal.coming())
    violent = [each for each in rehearsal.reactions if content.reaction[each.id].is_violent]
    caught = harm.victims(ctx, violent)
    if violent and isinstance(command, do.Attack):
        plan = targeting.plan_attack(ctx, phase, command)
        preview = replace(preview, forecasts=hit_reactions.forecasts(ctx, plan, preview.forecasts))
    for layer in laid:
        there = spilling.caught_in(ctx, tiles_of(layer.keys))
        caught += [each for each in there if hazards.danger_of(ctx, each, layer.status)]
    told = (content.reaction[each.id] for each in rehearsal.reactions)
    return replace(
        preview,
        covers=layer_views(ctx, actor, laid),
        threatens=tuple(view for view in layer_views(ctx, actor, spreading) if view.danger),
        caught=tuple(dict.fromkeys(each.id for each in caught if each.conscious and ctx.shown(each))),
        reactions=tuple(dict.fromkeys(reaction.name for reaction in told if reaction.logged)),
    )


def _crossed_by(ctx: GameContext, actor: Actor, preview: Preview) -> str:
    """Names what the preview's path comes into that harms the actor, such as "fire and acid"."""
    content = ctx.content
    entered = entering.entered_on(knowledge.known_layers(ctx), [actor.tile, *preview.path])
    harmful = (status for status in entered if hazards.danger_of(ctx, actor, status))
    return listed(
        mid_sentence((table.substance_of(content, status) or content.status[status]).name)
        for status in harmful
    )
