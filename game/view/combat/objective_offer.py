"""The command that takes the objective forward: going to its place, or taking or attacking its thing."""

from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent, along
from game.base.words import mid_sentence
from game.protocol.commands import AttackTile, Command, Move, Take, Work
from game.rules.combat import objects, sides, tile_attacks
from game.rules.context import GameContext
from game.rules.perception import charting
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep
from game.view.combat.objective import objective_view
from game.view.objective_records import ObjectiveMarker

# A thing that can be worked by hand is attacked only if one attack has this chance to break it.
FAIR_CHANCE = 0.25


def _edge(ctx: GameContext, actor: Actor, marker: ObjectiveMarker) -> Tile:
    """The near side of marked ground, if that is known to be free, and otherwise its middle."""
    tile = along(marker.tile, actor.tile, max(0, marker.radius / ctx.rules.scale.tile - 1))
    known = ctx.map.ground.holds(tile) and charting.is_explored(ctx, tile)
    other = sides.occupant(ctx, tile)
    return tile if known and ctx.grid.walkable(tile) and not (other and ctx.shown(other)) else marker.tile


def _best_attack(
    ctx: GameContext, phase: PhaseStep, actor: Actor, tile: Tile, to_break: bool
) -> AttackTile | None:
    """The best attack that can damage the tile. With `to_break`, it needs a fair chance to break it."""
    found = []
    for command in objects.attacks_on(ctx, actor, tile):
        try:
            plan = tile_attacks.plan(ctx, phase, command)
        except Refusal:
            continue
        chance = plan.break_chance(ctx)
        if plan.can_damage(ctx) and (chance >= FAIR_CHANCE or not to_break):
            found.append((chance, command))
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
        if (working := ctx.grid.kind(marker.tile).worked) and adjacent(actor.tile, marker.tile):
            return working.name, Work(marker.tile)
        if attack := _best_attack(ctx, phase, actor, marker.tile, to_break=working is not None):
            return f"Attack the {name}", attack
        beside = along(marker.tile, actor.tile, 1)
        return (f"Go: {name}", Move(beside)) if beside != actor.tile else None
    if marker.purpose in ("take", "reach", "hold") and marker.metres:
        return f"Go: {name}", Move(_edge(ctx, actor, marker))
    return None
