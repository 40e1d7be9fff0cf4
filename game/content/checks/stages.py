"""Checks that every `advance` verb names a stage of a quest that can be active when the verb runs.

It also checks the characters that scenes show.
"""

from collections.abc import Iterator
from typing import Any

from game.base.errors import suggestion
from game.content.merging.drafts import Key
from game.content.reading.files import KeyPath
from game.content.schema.campaign.story import Contract, Event, Quest
from game.content.schema.campaign.story_verbs import Advance
from game.content.validation.references import Reference


def _advances(event: Event) -> Iterator[tuple[KeyPath, Advance]]:
    """Yields each `advance` verb of a scene and its choices, with its path."""
    lists: list[tuple[KeyPath, list[Any]]] = [(["do"], event.do)]
    for index, choice in enumerate(event.choices):
        for result, outcome in (("success", choice.success), ("failure", choice.failure)):
            lists += [(["choices", index, result, "do"], outcome.do)] if outcome else []
    for path, verbs in lists:
        yield from (([*path, i], verb) for i, verb in enumerate(verbs) if isinstance(verb, Advance))


def _scenes_of(quest: Quest, named: dict[Key, list[Reference]]) -> set[str]:
    """Returns the ids of the scenes of a quest's stages, and of every scene that those lead to."""
    found: set[str] = set()
    waiting = [stage.event for stage in quest.stages.values()]
    if isinstance(quest, Contract) and (wanted := quest.mark):
        waiting += filter(None, [*wanted.on_the_way, wanted.at_night, wanted.returns])
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += [ref.id for ref in named.get(("event", name), ()) if ref.kind == "event"]
    return found


def unknown_stages(
    kinds: dict[str, Any], named: dict[Key, list[Reference]]
) -> Iterator[tuple[Key, KeyPath, str]]:
    """Yields (entry, path, message) for each bad `advance`. `kinds` holds the entries by kind and id."""
    events: dict[str, Event] = kinds["event"]
    stages_by_scene: dict[str, set[str]] = {}
    for quest in (*kinds["quest"].values(), *kinds["contract"].values()):
        for name in _scenes_of(quest, named):
            stages_by_scene.setdefault(name, set()).update(quest.stages)
    for name, event in events.items():
        for path, verb in _advances(event):
            if verb.quest is not None and verb.quest not in kinds["quest"]:
                continue  # reported as a missing quest
            stages = kinds["quest"][verb.quest].stages if verb.quest else stages_by_scene.get(name, set())
            if verb.stage not in stages:
                message = f"no quest that this belongs to has a stage '{verb.stage}'."
                yield ("event", name), path, message + suggestion(verb.stage, stages)


def unknown_characters(kinds: dict[str, Any]) -> Iterator[tuple[Key, KeyPath, str]]:
    """Yields (entry, path, message) for each scene that shows a character whom the campaign lacks."""
    if "campaign" not in kinds:
        return  # its own faults have been reported
    known = kinds["campaign"].characters
    for name, event in kinds["event"].items():
        if event.character and event.character not in known:
            message = f"the campaign has no character '{event.character}'."
            yield ("event", name), ["character"], message + suggestion(event.character, known)
