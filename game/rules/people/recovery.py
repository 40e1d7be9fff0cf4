"""How a level's people get over a fight, by the same rates and rolls as the party.

The fallen make their death roll at the next full hour. Each full hour after that heals the living.
"""

from collections.abc import Sequence

from game.protocol.rolls import total
from game.rules.characters.stats import healing_terms
from game.rules.checks import contest, roll_check
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope, max_lf
from game.state.characters.actor import ActiveStatus, Actor


def heal_for(ctx: GameContext, actor: Actor, hours: int) -> None:
    """Gives back the LF that so many hours of rest restore."""
    if actor.lf != (most := max_lf(ctx, actor)):
        actor.lf = min(most, actor.lf + hours * max(0, total(healing_terms(ctx, actor))))


def pass_hours(ctx: GameContext, people: Sequence[Actor], hours: int, unwatched: bool) -> list[Actor]:
    """Lets full hours go by for a level's people, and returns those of the fallen who came round.

    If the level is `unwatched`, those who are still on their feet take back their fallen, their captives and
    their runaways. Otherwise one who comes round has no fight left: a person gives up, and a beast leaves.
    """
    if not hours:
        return []
    holding = {actor.faction for actor in people if sides.standing(ctx, actor)} if unwatched else set()
    woken = []
    for actor in people:
        if actor.faction in holding:
            _take_back(ctx, actor)
        heals = ctx.has(actor, "living")
        if actor.conscious and heals:
            heal_for(ctx, actor, hours)
        elif not actor.lf and actor.gone is None and _survives(ctx, actor):
            woken.append(actor)
            heal_for(ctx, actor, hours - 1 if heals else 0)
            if actor.faction not in holding and not actor.peaceful:
                _give_up(ctx, actor)
    return woken


def _take_back(ctx: GameContext, actor: Actor) -> None:
    if actor.gone == "fled":
        actor.gone = None
    if ctx.has(actor, "yielded"):
        actor.statuses = [s for s in actor.statuses if "yielded" not in ctx.content.status[s.kind].grants]


def _survives(ctx: GameContext, actor: Actor) -> bool:
    """Makes the death roll. The party is not there to see the die, so it is not logged."""
    successes = roll_check(ctx, contest(Scope(ctx, actor), ctx.rules.checks.death_roll).check).successes
    if successes > 0:
        actor.lf = min(successes, max_lf(ctx, actor))
    else:
        actor.gone = "dead"
    return successes > 0


def _give_up(ctx: GameContext, actor: Actor) -> None:
    if not ctx.has(actor, "human"):
        actor.gone = "fled"
    elif not ctx.has(actor, "yielded"):
        actor.statuses = [*actor.statuses, ActiveStatus(ctx.rules.roles.surrendered)]
