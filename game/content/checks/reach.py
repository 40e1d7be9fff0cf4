"""Finds content that loads but can never appear in a game.

Entries form a graph, in which each one leads to the ids that it mentions. The search starts from the entries
that the game picks by itself, and warns about every entry that it does not reach.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from game.content.loading import LoadResult
from game.content.merging.drafts import Key
from game.content.problems import Problem
from game.content.schema.campaign.story import Event
from game.content.schema.combat.objectives import Objective
from game.content.schema.combat.scenery import Scenery
from game.content.schema.fields import Entry
from game.content.schema.items import Item
from game.content.schema.modes.road import Weather
from game.content.schema.places.lands import Town
from game.content.schema.places.sites import Feature, Prefab, Site
from game.content.schema.traits import Ability
from game.content.validation.shapes import value_at

# The kinds of entry that can be unreachable, each with the advice that its warning gives.
_REMEDIES = {
    "creature": "Put it in an encounter's groups, a site's dwellers or a fight",
    "item": "Give it a tier above 0, or put it in a kit",
    "event": "Give it an `on`, or lead to it from a scene or a quest's stage",
    "quest": "Start it with the verb `start`",
    "ending": "Reach it with the verb `end`",
    "end_rule": "Name it in an encounter, a fight or the ruleset",
    "objective": "Name it in an encounter or a fight, or make it `unplanned`",
    "scenery": "Give it a `place`, or name it as the `staging` of an encounter or a fight",
    "status": "Give it with the verb `apply`",
    "ability": "Make it `taught`, or give it to something",
    "disadvantage": "Give it to a template, or with the verb `trait`",
    "fire_type": "Give it to a gun",
    "profile": "Give it to a creature",
    "habit": "Give it to a creature",
    "faction": "Give it a creature or a town",
    "terrain": "Use it in a biome, a site or a set piece",
    "biome": "Make it a land's ground, or add it to the road's biomes",
    "weather": "Give it a weight above 0",
    "town": "Give it a count above 0",
    "site": "Give it a count above 0, or make it a town's district",
    "feature": "Put it in a site, a set piece or a town's services",
    "room": "Put it in a site's `interior`, or make it a service's premises",
    "prefab": "Give it a tag that a site has",
}
# Fields that ask about an entry or take it away, without bringing it in.
_NON_INTRODUCING_FIELDS = ("on_quest", "carries", "disliked_by", "urged_by", "lose")


def _is_root(key: Key, entry: Entry) -> bool:
    """Whether the game can use this entry even though no other entry refers to it."""
    match entry:
        case Item():
            return entry.tier > 0 or entry.find is not None or entry.look
        case Event():
            return entry.on != "called" and entry.feature is None
        case Ability():
            return entry.taught
        case Objective():
            return bool(entry.unplanned)
        case Scenery():
            return entry.place != "staged"
        case Weather():
            return entry.weight > 0
        case Town() | Site():
            return entry.count > 0
        case Feature():
            return entry.role in ("exit", "down", "up", "heart")
    return key[0] not in _REMEDIES


def _reference_graph(loading: LoadResult) -> dict[Key, list[Key]]:
    """Maps each entry to those that it can bring into play. ("tag", name) nodes link sites to prefabs."""
    graph: dict[Key, list[Key]] = defaultdict(list)
    for key, entry in loading.entries.items():
        draft = loading.merge.drafts[key]
        for path, kind, name in loading.named[key]:
            verb = value_at(draft.table, [*path[:-1], "verb"])
            if path[-1] not in _NON_INTRODUCING_FIELDS and verb not in ("advance", "finish", "remove"):
                graph[key].append((kind, name))
        if draft.parent:
            graph[key].append(draft.parent.key)
        if isinstance(entry, Event) and entry.feature:
            graph["feature", entry.feature].append(key)
        elif isinstance(entry, Site):
            graph[key] += [("tag", tag) for tag in entry.tags]
        elif isinstance(entry, Prefab):
            for tag in entry.tags:
                graph["tag", tag].append(key)
    return graph


def unreachable(loading: LoadResult) -> Iterator[tuple[Key, Problem]]:
    """Yields a warning for each entry that nothing brings into play."""
    graph = _reference_graph(loading)
    queue = [key for key, entry in loading.entries.items() if _is_root(key, entry)]
    reached = set(queue)
    for key in queue:
        fresh = [other for other in dict.fromkeys(graph[key]) if other not in reached]
        reached.update(fresh)
        queue += fresh
    for key in loading.entries:
        if key not in reached:
            message = f"nothing brings this into a game. {_REMEDIES[key[0]]}."
            yield key, loading.merge.drafts[key].layers[0].problem([], message)


def _nested_tables(table: Any) -> list[tuple[tuple[str | int, ...], Any]]:
    """Returns the table and every table nested in it, each with its path."""
    found: list[tuple[tuple[str | int, ...], Any]] = [((), table)]
    for path, value in found:
        for key, inner in value.items() if type(value) is dict else enumerate(value):
            if type(inner) is dict or type(inner) is list:
                found.append(((*path, key), inner))
    return [(path, value) for path, value in found if type(value) is dict]


def unset_flags(loading: LoadResult) -> Iterator[tuple[Key, Problem]]:
    """Yields a warning for each condition that tests a flag which no verb sets."""
    drafts = [loading.merge.drafts[key] for key in loading.entries]
    tables = [(draft, path, table) for draft in drafts for path, table in _nested_tables(draft.table)]
    flags = {table["name"] for _, _, table in tables if table.get("verb") == "flag"}
    for draft, path, table in tables:
        if isinstance(flag := table.get("flag"), str) and flag not in flags:
            message = (
                f"nothing sets the flag '{flag}', so this never holds.{loading.merge.suggest(flag, flags)}"
            )
            yield draft.key, draft.problem([*path, "flag"], message)
