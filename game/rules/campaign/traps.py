"""A level's traps: spotting them, and treading on one with foes about."""

from game.base.geometry import Tile, span
from game.base.words import mid_sentence
from game.protocol.events import Checked, Noted
from game.rules.campaign import facts, levels
from game.rules.checks import Check, best_party_roll, check, roll_check
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.effects.modifiers import Scope
from game.rules.map.pathfinding import airborne
from game.state.characters.actor import Actor
from game.state.map.level import Level, MapObject
from game.state.map.local_map import PARTY
from game.state.words import ContentText


def armed(ctx: GameContext, level: Level) -> list[MapObject]:
    return [f for f in level.fixtures if not f.spent and levels.feature_of(ctx, f).role == "trap"]


def known_tiles(ctx: GameContext, level: Level) -> set[Tile]:
    return {trap.tile for trap in armed(ctx, level) if not trap.hidden}


def _spot(ctx: GameContext, trap: MapObject, look: Check) -> bool:
    """Rolls to spot a trap, which is allowed only once for each. A failure is not reported."""
    trap.searched = True
    if (result := roll_check(ctx, look)).passed:
        ctx.tell(Checked(ctx.who(look.actor), "Spotting a trap", f"feature.{trap.kind}", result, True))
        trap.hidden = False
    return result.passed


def notice(ctx: GameContext, level: Level) -> bool:
    """The party's best spotter rolls for each hidden trap nearby. Returns whether any was found."""
    found, rules = False, facts.campaign_rules(ctx)
    for trap in armed(ctx, level):
        near = trap.hidden and not trap.searched and span(trap.tile, ctx.hero.tile) <= rules.trap_sight
        if near and (look := best_party_roll(ctx, rules.spotting_traps)):
            found |= _spot(ctx, trap, look.check)
    return found


def underfoot(ctx: GameContext, actor: Actor) -> MapObject | None:
    """Returns the hidden trap on a party member's tile, if any. Foes know their traps and avoid them."""
    level = levels.current(ctx)
    if level is None or actor.side != PARTY or airborne(ctx, actor):
        return None
    return next((f for f in armed(ctx, level) if f.hidden and f.tile == actor.tile), None)


def tread(ctx: GameContext, actor: Actor, trap: MapObject) -> None:
    """Sets a trap off, unless the actor has not yet looked for it and spots it in time."""
    feature = levels.feature_of(ctx, trap)
    scope = Scope(ctx, actor, cause=ContentText("feature", trap.kind))
    if trap.searched or not _spot(ctx, trap, check(scope, facts.campaign_rules(ctx).spotting_traps)):
        trap.hidden, trap.spent = False, True
        told = f"{actor.name} sets off a trap: {mid_sentence(feature.name)}."
        ctx.tell(Noted(told, f"feature.{trap.kind}", warning=True))
        verbs.run(feature.underfoot, scope, "self")
