"""Choosing a reaction. The player is asked; anyone else takes the one that is worth most."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from game.protocol.prompts import Choice, Option
from game.protocol.rolls import Result, Terms
from game.rules.context import GameContext
from game.rules.effects.reactions import OpenReaction

DECLINE, DESIST = "decline", "desist"


@dataclass(frozen=True, slots=True)
class ReactionChoice:
    """An opening, and what it would do to the roll that it follows."""

    opening: OpenReaction
    gain: float  # LF of harm, beyond what the reaction's own verbs are worth
    note: str = ""
    chance: float | None = None
    terms: Terms = ()

    @property
    def value(self) -> float:
        return self.gain + self.opening.reaction.worth

    @property
    def option(self) -> Option:
        reaction = self.opening.reaction
        text = " ".join(filter(None, (reaction.text, self.note)))
        return Option(self.opening.key, reaction.name, text, self.chance, self.terms)


def advice(prospects: Sequence[ReactionChoice]) -> str:
    best = max(prospects, key=lambda prospect: prospect.value, default=None)
    return best.opening.key if best and best.value > 0 else DECLINE


def settled(ctx: GameContext, prospects: Sequence[ReactionChoice]) -> str | None:
    """The answer, unless the player must be asked for it."""
    if not prospects:
        return DECLINE
    opening = prospects[0].opening
    if not opening.scope.actor.commanded or ctx.has(opening.scope.actor, "controlled"):
        return advice(prospects)
    return DECLINE if opening.reaction.on in ctx.fight.unasked else None


def options(prospects: Sequence[ReactionChoice], decline: Option) -> tuple[Option, ...]:
    advised = advice(prospects)
    found = (decline, *(prospect.option for prospect in prospects))
    return tuple(replace(o, stakes=("advised",)) if o.id == advised else o for o in found)


def question(prospects: Sequence[ReactionChoice], title: str, text: str, decline: Option) -> Choice:
    desist = Option(DESIST, f"{decline.label}, and stop asking", "Until this fight is over.")
    return Choice("reaction", title, text, (*options(prospects, decline), desist))


def picked(ctx: GameContext, openings: Sequence[OpenReaction], chosen: str) -> OpenReaction | None:
    if chosen == DESIST:
        ctx.fight.unasked.append(openings[0].reaction.on)
    return next((opening for opening in openings if opening.key == chosen), None)


def shortfall(roll: Result) -> str:
    return f"The die shows {roll.die}, which is {1 - roll.successes} short."
