"""What verbs would lay on the map and set off there, for previews and the AI. It changes nothing."""

from collections.abc import Sequence

from game.base.geometry import Tile
from game.content.schema.verbs import CloudVerb, Spill, Verb
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.map import materials
from game.rules.map.breakage import Breakage
from game.rules.perception import charting
from game.rules.substances import knowledge, table
from game.rules.substances.bed import Bed
from game.rules.substances.mixture import Mixture, Reacting
from game.state.map.layers import Layers


class Rehearsal:
    """Goes through spills and breakages in the order in which they would happen.

    The player's characters go by what the party knows. A die in a spill's rounds counts as its middle face.
    """

    def __init__(self, scope: Scope) -> None:
        ctx, known = scope.ctx, scope.actor.commanded
        self._scope, self._grid = scope, charting.known_grid(ctx) if known else ctx.grid
        self.before = self.layers = knowledge.known_layers(ctx) if known else ctx.map.layers
        self.reactions: list[Reacting] = []
        self.terrains: dict[Tile, str] = {}  # the tiles that would have changed

    def run(self, script: Sequence[Verb], tile: Tile) -> None:
        scope = self._scope
        for verb in spills_in(script):
            rounds = verb.rounds.value(scope, lambda sides: (sides + 1) // 2)
            if (rounds > 0 or isinstance(verb, Spill)) and not scope.unmet(verb.when):
                mixture = self._mixture()
                status = table.status_laid(scope.ctx.content, verb)
                mixture.spill(status, tile, verb.radius, rounds, scope.actor.tile)
                self.layers = mixture.layers
                self.reactions += mixture.reactions
                self.terrains |= mixture.terrains

    def break_up(self, breakage: Breakage) -> None:
        self.terrains |= {tile: new.terrain for tile, new in breakage.tiles.items()}
        for burst in breakage.bursts:
            self.run(burst.outburst.here, burst.tile)

    def coming(self) -> Layers:
        """Every further tile that the layers may have spread to once this round is over."""
        mixture = self._mixture()
        mixture.pass_round(self._scope.ctx.map.round, certain=True)
        return knowledge.gained(self.layers, mixture.layers)

    def _mixture(self) -> Mixture:
        ctx = self._scope.ctx
        return Mixture(ctx.content, Bed(ctx, self._grid, self.terrains), self.layers)


def spills_in(script: Sequence[Verb]) -> list[Spill | CloudVerb]:
    return [verb for verb in script if isinstance(verb, Spill | CloudVerb)]


def of_verbs(scope: Scope, script: Sequence[Verb], tile: Tile) -> Rehearsal | None:
    """The result of the script's spills and clouds at a tile, or None if it has none."""
    if not spills_in(script):
        return None
    rehearsal = Rehearsal(scope)
    rehearsal.run(script, tile)
    return rehearsal


def violence(
    scope: Scope, tile: Tile, breakage: Breakage, first: Sequence[Verb] = (), last: Sequence[Verb] = ()
) -> list[Reacting]:
    """The reactions that would hurt people, if verbs were run at a tile before and after a breakage."""
    scripts = [first, last, *(burst.outburst.here for burst in breakage.bursts)]
    spills = [verb for script in scripts for verb in spills_in(script)]
    if not spills or not _might_be_violent(scope.ctx, spills):
        return []
    rehearsal = Rehearsal(scope)
    rehearsal.run(first, tile)
    rehearsal.break_up(breakage)
    rehearsal.run(last, tile)
    return [each for each in rehearsal.reactions if scope.ctx.content.reaction[each.id].is_violent]


def _might_be_violent(ctx: GameContext, spills: list[Spill | CloudVerb]) -> bool:
    """A quick test that spares a throw's preview a rehearsal for each of the many tiles where it may land."""
    content = ctx.content
    statuses = [
        *(table.status_laid(content, verb) for verb in spills),
        *(each.status for each in ctx.map.layers),
    ]
    present = {name for status in statuses if (name := table.id_of(content, status))}
    terrains = (content.terrain[name] for name in ctx.map.ground.palette)
    materials_tags = {tag for terrain in terrains for tag in materials.material_of(content, terrain).tags}
    while True:
        tags = {None, *materials_tags, *(tag for name in present for tag in content.substance[name].tags)}
        possible = [
            each
            for each in content.reaction.values()
            if not each.percent and each.substance in present and each.meets in tags
        ]
        made = {name for reaction in possible for name in reaction.makes}
        if made <= present:
            return any(reaction.is_violent for reaction in possible)
        present |= made
