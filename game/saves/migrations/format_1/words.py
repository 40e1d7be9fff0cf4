"""Format 1 stored sentences and names, and kept a scene's choice by its position.

Each is traced back to an id where today's content has the same words. What cannot be traced is kept verbatim,
so that it is still shown whole. This runs first, on the shape that format 1 gave the world.
"""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from game.content.library import Content
from game.content.schema.campaign.story import Event, Outcome, Pick
from game.content.schema.campaign.story_verbs import Remember
from game.rules import wording
from game.saves.migrations.documents import OldSave
from game.state.words import Blanks, ContentText, Sentence, StoredTerm, Verbatim, Words

Raw = dict[str, Any]


def migrate(save: OldSave) -> None:
    world, content = save.world, save.content
    prompt, campaign, journey = world.pop("prompt"), world["campaign"], world["journey"]
    actors = list(world["actors"].values())
    counters = [journey["camp"]["caravan"]] if journey and journey["camp"] else []
    if campaign:
        stalls = campaign["stalls"].values()
        actors += [stall["recruit"] for stall in stalls if stall["recruit"]]
        actors += campaign["checkpoint"]["party"] if campaign["checkpoint"] else []
        counters += [stall["counter"] for stall in stalls]
        _campaign(content, world)
    for actor in actors:
        actor["called"] = _name(content, actor.pop("name"), actor["kind"], actor["origin"])
        actor["felled_by"] = _kept(actor["felled_by"])
    for counter in filter(None, counters):
        counter["name"] = _name(content, counter["name"], "feature")
        counter["price_terms"] = _terms(counter.get("price_terms", []))
    if journey:
        journey["felled"] = [[_name(content, name, "creature"), n] for name, n in journey["felled"].items()]
    for side in world["fight"]["sides"] if world["fight"] else ():
        for sighting in side["sightings"].values():
            sighting["impression"] = _kept(sighting["impression"])
    for step in _steps(world["stack"]):
        if step["step"] == "scene":
            _scene(content, world, step, prompt)
        elif step["step"] == "aftermath" and step["summary"] is not None:
            step["summary"] = [Verbatim(step["summary"])] if step["summary"] else []
        elif step["step"] == "stunt":
            step["label"] = _kept(step["label"])
            _roll(step["defence"]["roll"])
        _roll(step.get("roll"))
    for event in save.documents.get("log.json", []):
        # The panel of an open encounter finds its rolls in the log.
        if event.get("is") == "checked" and event["label"] == "Perception":
            event["perception"] = "first_sight"
    world.update(msgspec.json.decode(msgspec.json.encode(world)))  # the later steps expect plain JSON


def _steps(steps: list[Raw]) -> Iterator[Raw]:
    for step in steps:
        yield step
        yield from _steps(step.get("then", []))


def _kept(text: str) -> Words | None:
    return Verbatim(text) if text else None


def _name(content: Content, name: str, kind: str, origin: str = "") -> Words:
    """Points to the entry of this kind that has the name. A template's character may be a pregen."""
    kind = "pregen" if kind == "template" else kind
    ids = [each for each, entry in content.entries(kind).items() if entry.name == name]
    if not ids:
        return Verbatim(name)
    return ContentText(kind, origin if origin in ids else ids[0])


def _terms(terms: list[Raw]) -> list[StoredTerm]:
    return [StoredTerm(Verbatim(term["label"]), term["value"], term["source"]) for term in terms]


def _roll(roll: Raw | None) -> None:
    if roll:
        roll["terms"] = _terms(roll["terms"])


def _blanks(world: Raw, person: str | None, task: int | None) -> Blanks:
    """Format 1 did not keep what the placeholders stood for, so they stand for what is true now."""
    campaign = world["campaign"]
    return Blanks(tuple(campaign["cell"]), campaign["inside"], Verbatim(person) if person else None, task)


def _campaign(content: Content, world: Raw) -> None:
    campaign = world["campaign"]
    for place in campaign["atlas"]["places"].values():
        kind = "site" if place["kind"] == "site" else "town"
        place["called"] = wording.place_name(content, kind, place["origin"], place.pop("name"))
    for grave in campaign["graves"]:
        grave["name"] = _name(content, grave["name"], "pregen")
    campaign["epilogue"] = _kept(campaign["epilogue"])
    for role, person in campaign["people"].items():
        notes = (
            ContentText("event", name, (*path, "note"))
            for name in campaign["dealt"]
            for path, verb in wording.records_in(wording.entry_of(content, "event", name) or [])
            if isinstance(verb, Remember) and (verb.role, verb.note) == (role, person["note"])
        )
        person["note"] = next(notes, Verbatim(person["note"]))


def _reads_as(written: str, shown: str) -> bool:
    """Whether a text of the content, with its placeholders filled, could be what was shown."""
    pattern = ".{0,80}".join(map(re.escape, re.split(r"\{\w+\}", written)))
    return re.fullmatch(pattern, shown, re.IGNORECASE) is not None


def _scene(content: Content, world: Raw, step: Raw, prompt: Raw) -> None:
    event, cast = wording.entry_of(content, "event", step["event"]), step["cast"]
    told = step["text"]
    step["lead_in"], step["text"] = _kept(step["lead_in"]), _kept(told)
    if setback := step["setback"]:
        tried = prompt.get("text", "").rpartition(": ")[0]
        setback["choice"] = _choice_tried(event, setback, tried) if isinstance(event, Event) else ""
        setback["told"] = _kept(setback["told"])
        _roll(setback["roll"])
    if not isinstance(event, Event) or step["stage"] == "new":
        return
    # A scene that has no choices is "told" as it opens, and so still shows its opening text.
    blanks = _blanks(world, cast["person"], cast["task"])
    if step["stage"] == "asking" or not event.choices:
        opening = ContentText("event", step["event"], ("text",), blanks)
        step["text"] = Sentence("paragraphs", (*filter(None, [step["lead_in"]]), opening))
        return
    for path, outcome in wording.records_in(event):
        # The outcome's verbs may have changed a figure since it was told, so such a text stays as it is.
        if not isinstance(outcome, Outcome) or re.search(r"\{(credits|bank|contracts)\}", outcome.text):
            continue
        if told and _reads_as(outcome.text, told):
            step["text"] = ContentText("event", step["event"], (*path, "text"), blanks)


def _choice_tried(event: Event, setback: Raw, label: str) -> str:
    """The id of the choice whose roll failed, or "" if it is gone.

    Choices may have moved since, so the label that the prompt showed is tried first. A reworded choice is
    known by its roll, and by its position if several have that roll.
    """
    choices = {name: pick for name, pick in event.choices_by_id.items() if pick.roll}
    if labelled := [name for name, pick in choices.items() if _reads_as(pick.label, label)]:
        return labelled[0]
    alike = [name for name, pick in choices.items() if _same_roll(pick, setback)]
    if len(alike) == 1:
        return alike[0]
    in_place = list(event.choices_by_id)[setback["choice"] :][:1]
    return next((name for name in in_place if name in alike), "")


def _same_roll(pick: Pick, setback: Raw) -> bool:
    assert pick.roll is not None
    sources = {term["source"] for term in setback["roll"]["terms"]}
    skills = {source.removeprefix("skill.") for source in sources if source.startswith("skill.")}
    if skills:
        return pick.roll.skill in skills
    if pick.roll.skill:
        return "unskilled" in setback["tags"]
    return pick.roll.characteristic is None or pick.roll.characteristic in setback["tags"]
