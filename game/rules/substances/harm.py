"""The exact odds of the damage that substances would do to someone, for previews and warnings."""

from collections import defaultdict
from collections.abc import Sequence

from game.base.geometry import Tile
from game.content.schema.effects import Action
from game.content.schema.verbs import CheckVerb, Hurt, Verb
from game.content.schema.vocabulary import Moment
from game.rules.checks import contest
from game.rules.combat import sides, throws
from game.rules.combat.odds import Odds, combine_odds
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.effects.sources import Source
from game.rules.substances import entering, knowledge, spilling
from game.rules.substances.mixture import Reacting
from game.state.characters.actor import Actor
from game.state.map.layers import key_of, tiles_of


def _of_verbs(scope: Scope, script: Sequence[Verb]) -> Odds:
    """The damage that verbs do to `scope.actor`, by themselves or after an unopposed check."""
    parts = []
    for verb in script:
        if verb.to == "other" or scope.unmet(verb.when):
            continue
        if isinstance(verb, Hurt):
            action = Action.model_construct(name="", do=[verb.model_copy(update={"when": [], "to": None})])
            by = Scope(scope.ctx, scope.other or scope.actor, source=scope.source)
            parts.append(Odds(1, throws.harm_spread(by, action, scope.actor)))
        elif isinstance(verb, CheckVerb) and verb.against is None:
            passes = contest(scope, verb.roll, None).chance(scope.ctx)
            damage: dict[int, float] = defaultdict(float)
            for share, branch in ((passes, verb.success), (1 - passes, verb.failure)):
                for amount, chance in _of_verbs(scope, branch).damage.items():
                    damage[amount] += share * chance
            parts.append(Odds(1, damage))
    return combine_odds(parts)


def victims(ctx: GameContext, reactions: Sequence[Reacting]) -> list[Actor]:
    """Those whom the party can see standing where these reactions would happen."""
    caught = (each for reacting in reactions for each in spilling.caught_in(ctx, tiles_of(reacting.keys)))
    return [each for each in dict.fromkeys(caught) if each.conscious and ctx.shown(each)]


def of_reactions(ctx: GameContext, reactions: Sequence[Reacting], victim: Actor, by: Actor) -> Odds:
    """The damage that these reactions would do to someone where they stand."""
    there = [
        each for each in reactions if key_of(victim.tile) in each.keys and sides.on_ground_level(ctx, victim)
    ]
    return combine_odds(_of_verbs(Scope(ctx, victim, by), ctx.content.reaction[each.id].do) for each in there)


def of_moment(ctx: GameContext, victim: Actor, moment: Moment) -> Odds:
    """The damage that someone's own triggers do to them at a moment, such as a fall."""
    return combine_odds(
        _of_verbs(scope, trigger.do)
        for source in ctx.traits(victim).with_triggers
        for trigger in source.effect.triggers
        if trigger.on == moment and not (scope := Scope(ctx, victim, source=source)).unmet(trigger.when)
    )


def of_way(ctx: GameContext, actor: Actor, way: list[Tile]) -> Odds:
    """The damage from coming into the known layers along a way, and starting the next phase at its end."""
    if not ctx.map.layers or not sides.on_ground_level(ctx, actor):
        return combine_odds([])
    layers = knowledge.known_layers(ctx)
    moments = [(status, "entered") for status in entering.entered_on(layers, way)]
    moments += [(layer.status, "phase_start") for layer in layers if layer.rounds_at(way[-1]) > 1]
    return combine_odds(
        _of_verbs(scope, trigger.do)
        for status, moment in moments
        for trigger in ctx.content.status[status].triggers
        if trigger.on == moment
        if not (
            scope := Scope(ctx, actor, source=Source("status", status, ctx.content.status[status]))
        ).unmet(trigger.when)
    )
