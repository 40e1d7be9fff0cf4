"""Using the objects on the field: working one, throwing one, and finding those that are worth setting off.

Nothing here changes the world. The player's offers and the AI both choose from `openings`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import fsum

import numpy as np

from game.base.errors import Refusal
from game.base.geometry import DIRECTIONS, Tile, neighbours
from game.base.words import mid_sentence
from game.content.schema.combat.ground import Working
from game.content.schema.effects import Action
from game.content.schema.verbs import Hurt, Verb
from game.protocol.commands import AttackTile, Hurl, Work
from game.rules import d20
from game.rules.checks import Check, Contest
from game.rules.combat import sides, throws, tile_attacks, turn_limits
from game.rules.combat.odds import Odds
from game.rules.context import GameContext
from game.rules.d20 import Spread
from game.rules.effects.modifiers import Scope
from game.rules.effects.sources import Source
from game.rules.items import weapons
from game.rules.map import breakage
from game.rules.map.breakage import Breakage
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep

# Objects within this many tiles of a foe are looked at. A farther one may still be set off in a chain.
SEARCH_TILES = 5
# At most this many objects are tried for one choice, the nearest to a foe first.
MOST_TRIED = 4


def source_at(ctx: GameContext, tile: Tile) -> Source:
    return Source("terrain", ctx.map.ground.terrain_at(tile), ctx.grid.kind(tile))


def _check_hands(ctx: GameContext, phase: PhaseStep, tile: Tile) -> Actor:
    actor = turn_limits.check_free(ctx, phase)
    tile_attacks.check_beside(ctx, actor, tile)
    if ctx.has(actor, "handless"):
        raise Refusal("That needs hands.")
    if turn_limits.gait(ctx, phase) == "ran":
        raise Refusal("You cannot do that at a run.")
    return actor


def check_work(ctx: GameContext, phase: PhaseStep, command: Work) -> Working:
    actor = _check_hands(ctx, phase, command.tile)
    workings = ctx.grid.kind(command.tile).workings
    if not workings:
        raise Refusal("There is nothing there to work.")
    if not 0 <= command.way < len(workings):
        raise Refusal(f"The ways to work that are numbered from 0 to {len(workings) - 1}.")
    working = workings[command.way]
    shuts = working.becomes and not ctx.content.terrain[working.becomes].move_cost
    if (
        shuts
        and ctx.grid.walkable(command.tile)
        and any(not each.gone for each in ctx.index.at(command.tile))
    ):
        raise Refusal("Someone is in the way.")
    if unmet := Scope(ctx, actor, source=source_at(ctx, command.tile)).unmet(working.needs):
        raise Refusal(unmet.reason or f"{working.name} cannot be done now.")
    return working


def throw_range(ctx: GameContext, actor: Actor, tile: Tile) -> int:
    """How many metres the actor can throw the object on a tile. 0 if it cannot be lifted."""
    metres = ctx.grid.kind(tile).throw
    return max(0, Scope(ctx, actor, source=source_at(ctx, tile)).value(metres)) if metres else 0


def check_hurl(ctx: GameContext, phase: PhaseStep, command: Hurl) -> Check:
    """Returns the roll to throw the object, or raises Refusal."""
    actor = _check_hands(ctx, phase, command.source)
    limit = throw_range(ctx, actor, command.source)
    if not limit:
        raise Refusal(f"You cannot lift that: {mid_sentence(ctx.grid.kind(command.source).name)}.")
    if sides.engaged_with(ctx, actor):
        raise Refusal("Nothing can be thrown in close combat.")
    tile_attacks.check_in_sight(ctx, actor, command.tile)
    if (metres := ctx.metres(actor.tile, command.tile)) > limit:
        raise Refusal(f"That is {metres} m away, and you can throw it {limit} m.")
    return throws.throw_check(Scope(ctx, actor), command.tile, turn_limits.gait(ctx, phase))


def check(ctx: GameContext, phase: PhaseStep, command: AttackTile | Work | Hurl) -> None:
    """Raises Refusal unless the command is allowed."""
    match command:
        case AttackTile():
            tile_attacks.plan(ctx, phase, command)
        case Work():
            check_work(ctx, phase, command)
        case Hurl():
            check_hurl(ctx, phase, command)


def harm(scope: Scope, result: Breakage, victim: Actor, direct: Sequence[Verb] = ()) -> Spread:
    """The chance of each amount of damage that the bursts do to someone, on top of the `direct` verbs."""
    own = Scope(scope.ctx, victim, scope.actor)
    hurts = [
        verb.model_copy(update={"when": [], "to": None})
        for burst in result.bursts
        if victim in burst.caught
        for verb in burst.outburst.do
        if isinstance(verb, Hurt) and verb.to != "other" and not own.unmet(verb.when)
    ]
    return throws.harm_spread(scope, Action.model_construct(name="", do=[*direct, *hurts]), victim)


def landings(ctx: GameContext, throw: Check, aimed: Tile) -> dict[Tile, float]:
    """The chance that a throw comes down on each tile."""
    chances: dict[Tile, float] = defaultdict(float)
    for successes, share in d20.spread(d20.d20(ctx), throw.bonus).items():
        if successes > 0:
            chances[aimed] += share
            continue
        for direction in range(len(DIRECTIONS)):
            chances[throws.landing(ctx, aimed, -successes, direction)] += share / len(DIRECTIONS)
    return chances


def known_victims(ctx: GameContext, actor: Actor, result: Breakage) -> list[Actor]:
    """Those who are caught and standing, as far as the actor's side can see."""
    return [each for each in result.caught if each.conscious and _can_see(ctx, actor, each)]


def _can_see(ctx: GameContext, actor: Actor, other: Actor) -> bool:
    sighting = sides.sighting_of(ctx, actor, other)
    return not sides.hostile(actor, other) or bool(sighting and sighting.seen)


@dataclass(frozen=True, slots=True)
class Opening:
    """A legal use of an object, and what follows if it comes off."""

    command: AttackTile | Work | Hurl
    chance: float
    result: Breakage
    worth: float  # the mean LF that foes lose by it, less what friends lose


def outcome(ctx: GameContext, phase: PhaseStep, command: AttackTile | Work | Hurl) -> tuple[float, Breakage]:
    """The chance that the command comes off, and what the actor can then expect. It may raise Refusal."""
    actor = ctx.world.actors[phase.actor]
    match command:
        case AttackTile():
            chance = tile_attacks.plan(ctx, phase, command).break_chance(ctx)
            result = breakage.of_breaking(ctx, command.tile)
        case Work():
            check_work(ctx, phase, command)
            chance, result = 1.0, breakage.of_working(ctx, command.tile, actor, command.way)
        case Hurl():
            chance = Contest(check_hurl(ctx, phase, command)).chance(ctx)
            result = breakage.of_throwing(ctx, command.source, command.tile)
    return chance, breakage.as_known(ctx, actor, result)


def _worth(ctx: GameContext, actor: Actor, result: Breakage) -> float:
    def loss(victim: Actor) -> float:
        besides = max(burst.outburst.worth for burst in result.bursts if victim in burst.caught)
        return Odds(1, harm(Scope(ctx, actor), result, victim)).taken(victim.lf) + besides

    victims = known_victims(ctx, actor, result)
    return fsum(loss(each) if sides.hostile(actor, each) else -loss(each) for each in victims)


def near(ctx: GameContext, tiles: Iterable[Tile]) -> list[Tile]:
    """The objects whose own burst would reach one of the tiles, nearest first. It costs little if none is."""
    grid, found = ctx.grid, []
    for x, y in tiles:
        left, top = max(0, x - SEARCH_TILES), max(0, y - SEARCH_TILES)
        across, down = grid.bursts[left : x + SEARCH_TILES + 1, top : y + SEARCH_TILES + 1].nonzero()
        for i, j in zip(across.tolist(), down.tolist(), strict=True):
            tile = left + i, top + j
            outburst, metres = grid.kind(tile).broken, ctx.metres(tile, (x, y))
            if outburst and metres <= outburst.radius and (outburst.do or outburst.worth):
                found.append((metres, tile))
    return list(dict.fromkeys(tile for _, tile in sorted(found)))


def beside(ctx: GameContext, actor: Actor) -> list[Tile]:
    """The objects next to the actor that can be worked or thrown."""
    grid, (x, y) = ctx.grid, actor.tile
    if not np.count_nonzero(grid.handled[max(0, x - 1) : x + 2, max(0, y - 1) : y + 2]):
        return []
    return [tile for tile in neighbours(actor.tile) if grid.ground.holds(tile) and grid.handled[tile]]


def attacks_on(ctx: GameContext, actor: Actor, tile: Tile) -> list[AttackTile]:
    """An attack on the tile with each ready weapon, which may or may not be allowed."""
    return [AttackTile(tile, each.key, weapons.can_burst(ctx, each)) for each in weapons.ready(ctx, actor)]


def _candidates(ctx: GameContext, actor: Actor, foes: list[Actor]) -> Iterator[AttackTile | Work | Hurl]:
    for tile in near(ctx, (foe.tile for foe in foes))[:MOST_TRIED]:
        yield from attacks_on(ctx, actor, tile)
    for tile in beside(ctx, actor):
        yield Work(tile)
        reach = throw_range(ctx, actor, tile)
        yield from (Hurl(tile, foe.tile) for foe in foes if ctx.metres(actor.tile, foe.tile) <= reach)


def openings(ctx: GameContext, phase: PhaseStep, foes: list[Actor]) -> list[Opening]:
    """The uses of objects that would cost these foes more than they cost friends, the best first.

    The foes must be in sight. With no object near them or beside the actor, it takes a few microseconds each.
    """
    actor, found = ctx.world.actors[phase.actor], []
    for command in _candidates(ctx, actor, foes):
        try:
            chance, result = outcome(ctx, phase, command)
        except Refusal:
            continue
        if chance and (worth := chance * _worth(ctx, actor, result)) > 0:
            found.append(Opening(command, chance, result, worth))
    return sorted(found, key=lambda opening: -opening.worth)
