"""What a list of verbs would lay on the map, for previews and the AI. It changes nothing."""

from collections.abc import Sequence

from game.base.geometry import Tile
from game.content.schema.verbs import CloudVerb, Spill, Verb
from game.rules.effects.modifiers import Scope
from game.rules.substances import knowledge, table
from game.rules.substances.bed import Bed
from game.rules.substances.mixture import Mixture


def of_verbs(scope: Scope, script: Sequence[Verb], tile: Tile) -> Mixture | None:
    """The result of the script's spills and clouds at a tile, or None if it has none.

    The player's characters go by what the party knows. A die in a spill's rounds counts as its middle face.
    """
    ctx, actor = scope.ctx, scope.actor
    spills = [verb for verb in script if isinstance(verb, Spill | CloudVerb) and not scope.unmet(verb.when)]
    if not spills:
        return None
    if actor.commanded:
        mixture = knowledge.known_mixture(ctx, knowledge.known_layers(ctx))
    else:
        mixture = Mixture(ctx.content, Bed(ctx, ctx.grid), ctx.map.layers)
    for verb in spills:
        rounds = verb.rounds.value(scope, lambda sides: (sides + 1) // 2)
        if rounds > 0 or isinstance(verb, Spill):
            mixture.spill(table.status_laid(ctx.content, verb), tile, verb.radius, rounds, actor.tile)
    return mixture
