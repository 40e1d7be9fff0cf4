"""The command that takes the objective forward: going to its place, or taking or attacking its thing."""

from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent, along
from game.base.words import mid_sentence
from game.protocol.commands import AttackTile, Command, Move, Take
from game.rules.combat import objects, sides, tile_attacks
from game.rules.context import GameContext
from game.rules.perception import charting
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep
from game.view.combat.objective import objective_view
from game.view.objective_records import ObjectiveMarker


def _edge(ctx: GameContext, actor: Actor, marker: ObjectiveMarker) -> Tile:
    """The near side of marked ground, if that is known to be free, and otherwise its middle."""
    tile = along(marker.tile, actor.tile, max(0, marker.radius / ctx.rules.scale.tile - 1))
    known = ctx.map.ground.holds(tile) and charting.is_explored(ctx, tile)
    other = sides.occupant(ctx, tile)
    return tile if known and ctx.grid.walkable(tile) and not (other and ctx.shown(other)) else marker.tile


def _best_attack(ctx: GameContext, phase: PhaseStep, actor: Actor, tile: Tile) -> AttackTile | None:
    found = []
    for command in objects.attacks_on(ctx, actor, tile):
        try:
            plan = tile_attacks.plan(ctx, phase, command)
        except Refusal:
            continue
        if plan.can_damage(ctx):
            found.append((plan.break_chance(ctx), command))
    return max(found, key=lambda each: each[0])[1] if found else None


def next_step(ctx: GameContext, phase: PhaseStep) -> tuple[str, Command] | None:
    """Returns the command with its label, or None if the objective is about a person or there is none."""
    actor = ctx.world.actors[phase.actor]
    view = objective_view(ctx, actor)
    if view is None or not view.markers:
        return None
    marker = view.markers[0]
    name = mid_sentence(marker.label)
    if marker.purpose == "take" and marker.item is not None and adjacent(actor.tile, marker.tile):
        return f"Take the {name}", Take(marker.item)
    if marker.purpose == "wreck":
        if attack := _best_attack(ctx, phase, actor, marker.tile):
            return f"Attack the {name}", attack
        beside = along(marker.tile, actor.tile, 1)
        return (f"Go: {name}", Move(beside)) if beside != actor.tile else None
    if marker.purpose in ("take", "reach", "hold") and marker.metres:
        return f"Go: {name}", Move(_edge(ctx, actor, marker))
    return None
