"""Finds the main story's scenes, as opposed to those of contracts, services, side quests and chance."""

from game.content.library import Content
from game.content.validation.references import references


def story_scenes(content: Content) -> set[str]:
    """Returns the ids of all scenes reachable from the opening, the succession or a pregen's own quest."""
    campaign = content.campaign
    waiting = [("event", campaign.opening), ("event", campaign.succession)]
    waiting += [("quest", thread) for thread in campaign.threads.values()]
    found: set[tuple[str, str]] = set()
    while waiting:
        kind, name = waiting.pop()
        if kind in ("event", "quest") and (kind, name) not in found:
            found.add((kind, name))
            waiting += [(named.kind, named.id) for named in references(content.entries(kind)[name])]
    return {name for kind, name in found if kind == "event"}
