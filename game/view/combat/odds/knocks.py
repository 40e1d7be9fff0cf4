"""Works out, for previews, who would be slammed into something or fall when a blast goes off.

A blast pushes its victims one after another, and only then breaks the ground. `after_blast` follows the same
order. Whoever a body is thrown against is taken to be still standing.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace

from game.base.geometry import Tile
from game.content.schema.effects import Action
from game.content.schema.verbs import Shove, Verb
from game.content.schema.vocabulary import Moment
from game.rules.combat.odds import Odds
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.map import breakage, positioning, shoves
from game.rules.map.breakage import Breakage
from game.rules.perception import charting
from game.rules.substances import harm
from game.state.characters.actor import Actor

# What befalls each actor, in order.
Knocks = dict[Actor, list[Moment]]


class _Scramble(ExitStack):
    """Moves bodies as they would be pushed, and puts them all back when its block ends."""

    def __init__(self, ctx: GameContext, by: Actor) -> None:
        super().__init__()
        self._ctx, self._by = ctx, by
        self.knocks: Knocks = defaultdict(list)
        self.result = Breakage()

    def shove(self, scope: Scope, script: Sequence[Verb], victim: Actor, origin: Tile) -> None:
        ctx = self._ctx
        for verb in script if ctx.shown(victim) else ():
            if not isinstance(verb, Shove) or verb.metres.rolls or scope.unmet(verb.when):
                continue
            course = shoves.course(ctx, victim, origin, scope.value(verb.metres))
            hidden = course.bystander is not None and not ctx.shown(course.bystander)
            if hidden or not charting.is_explored(ctx, course.obstacle or course.end):
                continue
            self.enter_context(positioning.as_if_at([victim], course.end))
            for each in (victim, course.bystander):
                if each and (course.slams or course.falls):
                    self.knocks[each].append("fell" if course.falls else "slammed")
            self.add(shoves.broken_by(ctx, course))

    def add(self, more: Breakage) -> None:
        """Adds a breakage, less whatever has broken already."""
        more, result = breakage.as_known(self._ctx, self._by, more), self.result
        result.bursts += [burst for burst in more.bursts if burst.tile not in result.tiles]
        result.damage |= more.damage
        for tile, new in more.tiles.items():
            if tile not in result.tiles:
                result.tiles[tile] = new
                for actor in _perched_on(self._ctx, tile, new.terrain):
                    self.knocks[actor].append("fell")

    def set_off_objects(self) -> None:
        # A body that one burst throws may set off another, which lengthens the list.
        for burst in self.result.bursts:
            for victim in burst.caught:
                self.shove(Scope(self._ctx, victim, self._by), burst.outburst.do, victim, burst.tile)


def _perched_on(ctx: GameContext, tile: Tile, terrain: str) -> list[Actor]:
    """Those in sight who would fall if the tile turned into that terrain."""
    there = [each for each in ctx.index.at(tile) if ctx.shown(each) and not ctx.has(each, "flying")]
    if not there:
        return []
    kind = ctx.content.terrain[terrain]
    floor = ctx.map.ground.elevation.item(tile) + (0 if kind.move_cost else round(kind.height * 10))
    return there if ctx.grid.floor(tile) - floor >= ctx.rules.scale.ledge * 10 else []


def after_breakage(ctx: GameContext, by: Actor, result: Breakage) -> tuple[Breakage, Knocks]:
    """Returns the breakage with whatever thrown bodies add to it, and who would be knocked about."""
    with _Scramble(ctx, by) as scramble:
        scramble.add(result)
        scramble.set_off_objects()
        return scramble.result, scramble.knocks


def after_blast(scope: Scope, action: Action, tile: Tile, struck: Sequence[Actor]) -> tuple[Breakage, Knocks]:
    """Returns all that an area action would break if it went off on the tile, and who is knocked about."""
    with _Scramble(scope.ctx, scope.actor) as scramble:
        script = [verb for verb in action.do if verb.to != "self"]
        for victim in struck:
            scramble.shove(replace(scope, other=victim, tile=tile), script, victim, tile)
        scramble.add(breakage.of_blast(scope, action.do, tile, action.radius))
        scramble.set_off_objects()
        return scramble.result, scramble.knocks


def with_knocks(ctx: GameContext, odds: Odds, victim: Actor, moments: Sequence[Moment]) -> Odds:
    """Adds the harm of each knock to the odds. It does nothing to someone who has dropped by then."""
    for moment in moments:
        knock, damage = harm.of_moment(ctx, victim, moment), defaultdict[int, float](float)
        for amount, chance in odds.damage.items():
            for more, share in knock.damage.items() if amount < victim.lf else [(0, 1.0)]:
                damage[amount + more] += chance * share
        odds = Odds(odds.hit, damage)
    return odds
