"""Adds the shots of actions that fire a gun without an attack, such as pinning fire, to be seen and heard."""

from collections.abc import Iterable, Iterator

from game.content.library import Content
from game.protocol import events as ev

HARMLESS = "harmless"  # the tag of these shots, which neither hit nor miss
_ROUNDS = 4


def _fires_a_gun(content: Content, check: ev.Checked) -> bool:
    kind, _, name = check.source.partition(".")
    actions = getattr(getattr(content, kind, {}).get(name), "actions", ())
    return any(action.weapon == "gun" for n, action in enumerate(actions) if n == check.action)


def with_gunfire(events: Iterable[ev.Event], content: Content) -> Iterator[ev.Event]:
    for event in events:
        if isinstance(event, ev.Checked) and event.other and _fires_a_gun(content, event):
            yield ev.Attacked(
                event.who, event.other, "", "", "ranged", (HARMLESS,), event.roll, burst=(_ROUNDS,),
                penalty=0, defence="", defence_roll=None, net=0, hits=_ROUNDS, per_hit=(), armor=(),
                damage=0, outcome="miss",
            )  # fmt: skip
        yield event
