"""The codex facts of sites and their rooms."""

from game.content.schema.places.rooms import RoomPurpose
from game.content.schema.places.sites import Site
from game.view.codex.page import Facts, Section, nonempty_rows
from game.view.wording.phrases import Voice, listed


def site_facts(voice: Voice, site: Site) -> Facts:
    if site.interior is None:
        return Facts()
    interior = site.interior
    ways = [
        f"{voice.name('feature', name)}. {voice.content.feature[name].text}"
        for name in dict.fromkeys([*interior.ways, *interior.ways_below])
    ]
    guarded = f"One door is never locked: the one in the {voice.name('room', interior.guard)}."
    return Facts(
        stats=nonempty_rows(("Levels", str(site.levels))),
        sections=[Section("Ways to the goal", f"{guarded} At least four of these go round it.", lines=ways)]
        if ways
        else [],
    )


def room_facts(voice: Voice, purpose: RoomPurpose) -> Facts:
    things = [
        voice.name("terrain", each.terrain) if each.terrain else voice.name("feature", each.feature or "")
        for each in purpose.furniture
    ]
    return Facts(
        figures=nonempty_rows(
            ("May hold", listed(list(dict.fromkeys(things))) if things else ""),
            ("Guards' posts", purpose.posts and str(purpose.posts)),
            ("Entry", purpose.shut and "Only through a barrier"),
        )
    )
