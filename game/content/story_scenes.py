"""Telling the story's scenes from contracts, services, side quests and chance meetings."""

from game.content.library import Content
from game.content.validation.references import references


def story_scenes(content: Content) -> set[str]:
    """Every scene that the opening or a personal thread leads to, through other scenes and quests."""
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
