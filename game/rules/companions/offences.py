"""Whose line a command on the map would cross, be it an attack, a grenade, a power or a manoeuvre."""

from game.protocol import commands as do
from game.rules.combat.targeting import AttackPlan
from game.rules.companions import limits
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.map import positioning
from game.state.characters.actor import Actor


def offended(ctx: GameContext, actor: Actor, command: object) -> list[str]:
    """The ids of the companions who would object to an allowed command. Only the player is blamed."""
    if not actor.commanded or len(ctx.world.party) < 2:
        return []
    return limits.against_attack(ctx, _victims(ctx, actor, command))


def _victims(ctx: GameContext, actor: Actor, command: object) -> list[Actor]:
    match command:
        case AttackPlan():
            return list(command.targets)
        case do.Attack():
            return [ctx.world.actors[target] for target in command.targets]
        case do.Use() if ctx.world.map:
            return _aimed_at(ctx, actor, command)
    return []


def _aimed_at(ctx: GameContext, actor: Actor, command: do.Use) -> list[Actor]:
    """Those in sight whom a hostile action is meant to catch. A throw that strays is not held against one."""
    owned, scope = actions.plan(ctx, actor, command)
    action = owned.action
    if action.intent not in ("harm", "hinder") and not action.attack:
        return []
    caught = [scope.other] if scope.other else []
    if centre := scope.tile or (scope.other.tile if scope.other and action.radius else None):
        caught = list(positioning.within(ctx, centre, action.radius))
    return [each for each in caught if each.id not in ctx.world.party and not each.gone and ctx.shown(each)]
