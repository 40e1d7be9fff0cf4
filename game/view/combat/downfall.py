"""The hero's fall, cut into pages that the player can read one at a time.

One command can run from the shot that drops the hero, through the rounds that follow, to first aid and the
death roll. The game's view then shows only how it all ended. Each page here has its share of the events, and
a view of how things stood after them.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.protocol import events as ev
from game.view.records import Token, View

# The events that are worth a page.
_NOTABLE = (ev.Attacked, ev.Thrown, ev.Harmed, ev.Checked, ev.Used, ev.Fell)


class DownfallPage(NamedTuple):
    stage: Literal["fall", "fight", "afterwards"]
    events: Sequence[ev.Event]


def _falls(event: ev.Event, hero: int) -> bool:
    return isinstance(event, ev.Fell) and event.who.id == hero and event.how in ("unconscious", "dead")


def _eventful(events: Sequence[ev.Event]) -> bool:
    return any(isinstance(event, _NOTABLE) for event in events)


def pages(events: Sequence[ev.Event], hero: int) -> list[DownfallPage]:
    """Splits a command's events into pages.

    Returns none unless the hero drops, or comes round or dies as a fight ends.
    """
    ended = next((n for n, event in enumerate(events) if isinstance(event, ev.FightEnded)), len(events))
    fall = next((n for n, event in enumerate(events[:ended]) if _falls(event, hero)), None)
    if fall is None and not any(isinstance(e, ev.Fell) and e.who.id == hero for e in events[ended:]):
        return []
    found = [] if fall is None else [DownfallPage("fall", events[: fall + 1])]
    starts = [0 if fall is None else fall + 1]
    for n in range(starts[0], len(events)):
        # A page begins with each round, and with each roll after the fight, unless little has happened yet.
        new_round = isinstance(events[n], ev.RoundBegan) and n < ended
        late_roll = isinstance(events[n], ev.Checked) and n > ended
        if (new_round or late_roll) and _eventful(events[starts[-1] : n]):
            starts.append(n)
    for start, end in pairwise([*starts, len(events)]):
        if _eventful(events[start:end]):
            found.append(DownfallPage("afterwards" if end > ended else "fight", events[start:end]))
        else:
            # What is left over is too little for a page of its own.
            found[-1] = DownfallPage(found[-1].stage, [*found[-1].events, *events[start:end]])
    return found


def _subject(event: ev.Event) -> ev.Who | None:
    """The character whose token the event may change."""
    match event:
        case ev.Attacked():
            return event.target
        case ev.Moved() | ev.Harmed() | ev.Healed() | ev.Fell():
            return event.who
    return None


def _apply_event(token: Token, event: ev.Event) -> Token:
    match event:
        case ev.Moved() if event.path:
            return replace(token, tile=event.path[-1])
        case ev.Attacked() | ev.Harmed():
            return replace(token, lf=max(0, token.lf - event.damage))
        case ev.Healed():
            return replace(token, lf=token.lf + event.amount)
        case ev.Fell(how="woke"):
            return replace(token, state="active")
        case ev.Fell(how="unconscious" | "dead" as state):
            return replace(token, lf=0, state=state, height="ground", watching=None)
    return token


def _rewound(token: Token, events: Sequence[ev.Event]) -> Token:
    """Undoes a token's moves and wounds, to estimate how it began the command.

    This is for a character who was out of sight before, and so is known only from the final view.
    """
    for event in reversed(events):
        if (who := _subject(event)) and who.id == token.id:
            if isinstance(event, ev.Moved) and event.path:
                token = replace(token, tile=event.path[0])
            elif isinstance(event, ev.Attacked | ev.Harmed):
                token = replace(token, lf=min(token.max_lf, token.lf + event.damage), state="active")
    return token


def view_after(before: View | None, final: View, events: Sequence[ev.Event], count: int) -> View:
    """How things stood once the first `count` of a command's events had happened.

    `before` is the view in which the command was given. There is none if the command began the fight.
    """
    assert final.field is not None
    earlier = before.field if before else None
    tokens = {token.id: token for token in earlier.tokens} if earlier else {}
    for token in final.field.tokens:
        tokens.setdefault(token.id, _rewound(token, events))
    number = earlier.round if earlier else 0
    for event in events[:count]:
        if isinstance(event, ev.RoundBegan):
            number = event.number
        elif (who := _subject(event)) and who.id in tokens:
            if isinstance(event, ev.Fell) and event.how == "fled":
                del tokens[who.id]
            else:
                tokens[who.id] = _apply_event(tokens[who.id], event)
    field = replace(
        final.field,
        round=number,
        order=(),
        actor=final.party[0].id,
        tokens=tuple(tokens.values()),
        blips=(),
        outcome=None,
    )
    party = [
        replace(sheet, lf=tokens[sheet.id].lf) if sheet.id in tokens else sheet
        for sheet in (before or final).party
    ]
    return replace(final, field=field, party=tuple(party))
