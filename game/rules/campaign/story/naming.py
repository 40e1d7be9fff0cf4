"""Names, and putting them into a scene's words."""

import re
from functools import lru_cache, partial

from msgspec.structs import replace

from game.base.geometry import COMPASS, bearing, span
from game.rules import wording
from game.rules.campaign import facts
from game.rules.campaign.story import persons
from game.rules.context import GameContext
from game.state.campaign.records import QuestState, Spot
from game.state.words import Blanks, Words


def spot_name(ctx: GameContext, spot: Spot) -> str:
    places = facts.campaign_state(ctx).atlas.places
    if spot.place is not None:
        return places[spot.place].name
    fixed = [place for place in places.values() if place.kind != "site" and not place.orbit]
    town = min(
        [place for place in fixed if place.known] or fixed, key=lambda place: span(place.cell, spot.cell)
    )
    land, way = facts.land_at(ctx, spot.cell).name.lower(), COMPASS[bearing(town.cell, spot.cell)]
    return f"the {land} {way} of {town.name}"


def placeholders(*texts: str) -> set[str]:
    """The names in braces that these texts use, such as "goal"."""
    return set(re.findall(r"\{(\w+)\}", " ".join(texts)))


_FIGURES = ("credits", "bank", "contracts")


def blanks(ctx: GameContext, task: QuestState | None = None) -> Blanks:
    """What the placeholders stand for now, to be stored with a text that will be shown later."""
    return replace(_blanks(ctx, task), figures=tuple(facts.story_value(ctx, name) for name in _FIGURES))


def _blanks(ctx: GameContext, task: QuestState | None) -> Blanks:
    campaign, place, task = facts.campaign_state(ctx), facts.here(ctx), task or facts.scene_quest(ctx)
    person = persons.find(ctx, campaign.cast.person) if campaign.cast else None
    return Blanks(
        campaign.cell,
        place.id if place else None,
        person.called if person else None,
        task.id if task else None,
    )


def told(ctx: GameContext, words: Words | None) -> str:
    """Stored words as text, with any placeholders filled as they stood at the time."""
    return wording.text(ctx.content, words, partial(_fill, ctx))


def fill(ctx: GameContext, text: str, task: QuestState | None = None) -> str:
    """Replaces placeholders such as {hero} and {patron} in a scene's or a quest's text."""
    return _fill(ctx, text, _blanks(ctx, task), task) if "{" in text else _capitalised(text)


def _fill(ctx: GameContext, text: str, blanks: Blanks, offered: QuestState | None = None) -> str:
    """`offered` is for a contract that has not been taken, and so is not among the campaign's tasks."""
    campaign = facts.campaign_state(ctx)
    task = offered or campaign.tasks.get(blanks.task or 0)

    def word(match: re.Match[str]) -> str:
        name = match[1]
        if name == "hero":
            return ctx.hero.name
        if name == "place":
            place = campaign.atlas.places.get(blanks.place or 0)
            return place.name if place else f"the {facts.land_at(ctx, blanks.cell).name.lower()}"
        if name == "person":
            return "someone" if blanks.person is None else wording.text(ctx.content, blanks.person)
        if name in _FIGURES:
            figures = blanks.figures
            return str(figures[_FIGURES.index(name)] if figures else facts.story_value(ctx, name))
        if name in ("patron", "target"):
            return persons.name_of(ctx, task.roles.get(name) if task else None)
        if task is None:
            return "somewhere"
        if name == "reward":
            return f"{task.reward}C"
        return spot_name(ctx, task.spots.get(name) or task.spots["home"])

    return _capitalised(re.sub(r"\{(\w+)\}", word, text))


@lru_cache(maxsize=512)
def _capitalised(text: str) -> str:
    """Capitalises "the" at the start of a sentence.

    It is cached because the journal is reworded after every command, and this search is most of the cost.
    """
    return re.sub(r"(^|[.!?] )the ", r"\1The ", text)
