"""Checks that every crime which the content names is one that the campaign's law has."""

from collections.abc import Iterator

from game.base.errors import suggestion
from game.content.library import Content
from game.content.problems import Problem
from game.content.schema.places.town_verbs import Offence


def problems(content: Content) -> Iterator[Problem]:
    towns = content.campaign.towns
    if towns is None:
        return

    def complaint(crime: str) -> str:
        return f"the campaign's `towns.crimes` has no '{crime}'.{suggestion(crime, towns.crimes)}"

    for field, crime in {
        "assault": towns.assault,
        "killing": towns.killing,
        "break_in": towns.break_in,
    }.items():
        if crime not in towns.crimes:
            yield content.problem(("campaign",), ["towns", field], complaint(crime))
    for name, event in content.event.items():
        outcomes = [each for pick in event.choices for each in (pick.success, pick.failure) if each]
        for verb in (*event.do, *(verb for outcome in outcomes for verb in outcome.do)):
            if isinstance(verb, Offence) and verb.crime not in towns.crimes:
                yield content.problem(("event", name), [], complaint(verb.crime))
