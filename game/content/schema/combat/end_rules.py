"""`[end_rule]`: what ends a fight, and with what outcome."""

from typing import Annotated, Literal

from pydantic import Field

from game.base.formula import Formula
from game.content.schema.conditions import Condition
from game.content.schema.fields import Entry, Record, formula

# `rules/combat/end_rules.py` gives each of these its value.
FightTest = Annotated[
    Formula, formula("rounds", "party_beaten", "foes_beaten", "foes_down", "hero_dead", "hero_fled")
]


class EndCase(Record):
    """One way for a fight to end. Every part that is given must hold."""

    outcome: Literal["won", "defeated", "escaped", "parleyed", "drawn"] = Field(
        description="How the fight ends. After `won` or `parleyed`, any foes still standing leave."
    )
    test: FightTest | None = Field(
        default=None,
        description="Holds unless it gives 0. `rounds` counts finished rounds, and `foes_down` the foes who"
        " have fallen, fled or given up. `party_beaten` and `foes_beaten` are 1 if none of them fights on."
        " `hero_dead` and `hero_fled` are 1 or 0, and always 0 if the AI plays the hero.",
    )
    when: list[Condition] = Field(default=[], description="The hero meets all of these.")
    foe: list[Condition] = Field(default=[], description="Some foe, standing or not, meets all of these.")


class EndRule(Entry):
    """What ends a fight. Breaking off, surrender, parley and stalemate end one under any rule."""

    cases: list[EndCase] = Field(min_length=1, description="The first that holds gives the outcome.")
