"""Choosing a reaction, such as a reroll or a stunt. The player is asked; the AI takes the most valuable."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from game.protocol.prompts import Choice, Option
from game.protocol.rolls import Terms
from game.rules.context import GameContext
from game.rules.effects.reactions import OpenReaction
from game.state.words import StoredRoll

DECLINE, STOP_ASKING = "decline", "desist"


@dataclass(frozen=True, slots=True)
class ReactionChoice:
    """An available reaction, and what it would do to the roll that it follows."""

    opening: OpenReaction
    gain: float  # the change in harm dealt, in LF, on top of the reaction's own `worth`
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


def best_reaction(choices: Sequence[ReactionChoice]) -> str:
    """Returns the key of the most valuable reaction, or DECLINE if none is worth taking."""
    best = max(choices, key=lambda choice: choice.value, default=None)
    return best.opening.key if best and best.value > 0 else DECLINE


def automatic_answer(ctx: GameContext, choices: Sequence[ReactionChoice]) -> str | None:
    """Returns the answer if it can be given without the player, or None if they must be asked."""
    if not choices:
        return DECLINE
    opening = choices[0].opening
    if not opening.scope.actor.commanded or ctx.has(opening.scope.actor, "controlled"):
        return best_reaction(choices)
    fight = ctx.map.fight
    return DECLINE if fight and opening.reaction.on in fight.unasked else None


def options(choices: Sequence[ReactionChoice], decline: Option) -> tuple[Option, ...]:
    """Returns the prompt's options, with the one that the AI would take marked as advised."""
    advised = best_reaction(choices)
    found = (decline, *(choice.option for choice in choices))
    return tuple(replace(o, stakes=("advised",)) if o.id == advised else o for o in found)


def question(choices: Sequence[ReactionChoice], title: str, text: str, decline: Option) -> Choice:
    desist = Option(STOP_ASKING, f"{decline.label}, and stop asking", "Until this fight is over.")
    return Choice("reaction", title, text, (*options(choices, decline), desist))


def picked(ctx: GameContext, openings: Sequence[OpenReaction], chosen: str) -> OpenReaction | None:
    """Returns the chosen reaction, if any. DESIST also turns this kind of question off for the fight."""
    if chosen == STOP_ASKING and ctx.map.fight:
        ctx.fight.unasked.append(openings[0].reaction.on)
    return next((opening for opening in openings if opening.key == chosen), None)


def shortfall(roll: StoredRoll) -> str:
    """Returns a sentence that says by how much a roll failed."""
    return f"The die shows {roll.die}, which is {1 - roll.successes} short."
