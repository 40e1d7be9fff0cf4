"""Turns events into rows, merging the repetitive and leaving out the player's own small steps."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from game.base.memory import for_screen
from game.base.words import mid_sentence, plural
from game.protocol import events as ev
from game.ui.kit import Tooltip
from game.ui.widgets.log.entries import FALLS, SENSES, LogEntry, entry, handled
from game.ui.widgets.log.ground_news import FreshNews, GroundEvent, ground_row

_GAITS: dict[ev.Pace, tuple[str, str]] = {
    "walk": ("walks", "walk"),
    "run": ("runs", "run"),
    "fly": ("flies", "fly"),
    "leap": ("leaps", "leap"),
    "shoved": ("is shoved", "are shoved"),
}
_entry = for_screen(lru_cache(maxsize=1024)(entry))  # the whole log is digested again after each command


def _subject(name: str, count: int) -> str:
    return name if count == 1 else f"{count} {plural(mid_sentence(name))}"


def _distance_range(metres: Iterable[int]) -> str:
    known = sorted(metres)
    return f"{known[0]} m" if known[0] == known[-1] else f"{known[0]} to {known[-1]} m"


def _quiet_rows(quiet: list[ev.Event], threshold: int) -> list[LogEntry]:
    """Summarises a run of events with no rolls: total moves, who was noticed, and the last round begun."""
    moves: dict[tuple[str, ev.Pace], dict[int | None, int]] = defaultdict(lambda: defaultdict(int))
    found: dict[tuple[str, ev.Sense], dict[int | None, int]] = defaultdict(dict)
    for event in quiet:
        if isinstance(event, ev.Noticed):
            found[event.who.name, event.sense][event.who.id] = event.metres
        elif isinstance(event, ev.Moved):
            step = event.who.friend and len(event.path) <= 2 and event.gait not in ("leap", "shoved")
            if event.metres and not step:
                moves[event.who.name, event.gait][event.who.id] += event.metres
    rows = [
        LogEntry(
            f"{_subject(name, len(each))} {_GAITS[gait][len(each) > 1]} {_distance_range(each.values())}",
            "dim",
            minor=2,
        )
        for (name, gait), each in moves.items()
    ]
    rows += [
        LogEntry(f"{_subject(name, len(each))} {SENSES[sense]} at {_distance_range(each.values())}", "amber")
        for (name, sense), each in found.items()
    ]
    rounds = [event for event in quiet if isinstance(event, ev.RoundBegan)]
    if not rounds:
        return rows
    header = _entry(rounds[-1], threshold)
    return [header, *rows] if quiet[0] is rounds[-1] else [*rows, header]


def _caused_fall(cause: ev.Event | None, fall: ev.Fell) -> bool:
    """Whether `cause` is the attack or harm that knocked out or killed the one who fell."""
    victim = (
        cause.target
        if isinstance(cause, ev.Attacked)
        else cause.who
        if isinstance(cause, ev.Harmed)
        else None
    )
    return victim is not None and victim.id == fall.who.id and fall.how in ("unconscious", "dead")


def _found_with(before: ev.Event | None, found: ev.Noticed) -> bool:
    """Whether the previous event was the foes noticing a party member by the same sense."""
    return isinstance(before, ev.Noticed) and before.by_foes and before.sense == found.sense


def _handled_with(before: ev.Event | None, event: ev.Handled) -> bool:
    return isinstance(before, ev.Handled) and (before.who.id, before.deed) == (event.who.id, event.deed)


def _status_with(before: ev.Event | None, event: ev.StatusChanged) -> bool:
    """Whether the previous event was the same change of status, to someone else on the same side."""
    return (
        isinstance(before, ev.StatusChanged)
        and (before.source, before.gained, before.rounds) == (event.source, event.gained, event.rounds)
        and before.who.friend == event.who.friend
        and before.who != event.who
    )


def _shared_status(events: list[ev.StatusChanged], threshold: int) -> LogEntry:
    """One row for a status that several gain or lose at once. Its tooltip names them."""
    names = [event.who.name for event in events]
    if len(set(names)) == 1:
        subject = _subject(names[0], len(names))
    else:
        subject = f"{len(names)} of your party" if events[0].who.friend else f"{len(names)} foes"
    return replace(
        _entry(events[0], threshold), headline=subject, tip=Tooltip(events[0].name, ", ".join(names))
    )


def _own_doing(before: ev.Event | None, event: ev.StatusChanged) -> bool:
    """Whether the status comes straight after an action that its bearer took alone, such as taking aim."""
    if not isinstance(before, ev.Used) or before.who.id is None or before.who.id != event.who.id:
        return False
    return before.target is None or before.target.id == before.who.id


def _tells_of(before: ev.Event | None, note: ev.Noted) -> bool:
    """Whether the note is the account of the action just taken, whose bare name then needs no row."""
    return isinstance(before, ev.Used) and note.text.startswith(before.who.name)


def digest(events: Iterable[ev.Event], threshold: int, strolls: bool = False) -> list[LogEntry]:
    """Returns the log's rows for these events. `threshold` is the total that a d20 roll is made against.

    The party's walks between fights are left out. Pass `strolls` if the events begin between fights.
    """
    rows: list[LogEntry] = []
    quiet: list[ev.Event] = []
    item_events: list[ev.Handled] = []  # the item events merged into the last row
    ground_events: list[GroundEvent] = []  # likewise, the changes to the ground
    statuses: list[ev.StatusChanged] = []  # and the changes of status
    fresh = FreshNews()
    before: ev.Event | None = None
    at_peace = strolls
    for event in events:
        at_peace = isinstance(event, ev.FightEnded) or (at_peace and not isinstance(event, ev.RoundBegan))
        if isinstance(event, ev.Moved) and at_peace:
            continue
        # The attack that rouses a foe has a row of its own, which comes next.
        if isinstance(event, ev.Stirred) and event.cause == "attack":
            continue
        # The row for a foe who has noticed the party says why a walk has stopped.
        if isinstance(event, ev.Stopped) and isinstance(before, ev.Stirred) and before.cause == "glimpse":
            continue
        if isinstance(event, ev.RoundBegan):
            fresh.begin_round()
        elif isinstance(event, ev.FightEnded):
            fresh.forget()
        if isinstance(event, GroundEvent):
            if fresh.is_news(event):
                if isinstance(before, GroundEvent):
                    ground_events.append(event)
                    rows.pop()
                else:
                    rows += _quiet_rows(quiet, threshold)
                    quiet, ground_events = [], [event]
                rows.append(ground_row(ground_events))
                before = event
            continue
        found = isinstance(event, ev.Noticed) and not event.by_foes
        if found or isinstance(event, (ev.Moved, ev.RoundBegan)):
            quiet.append(event)
        elif isinstance(event, ev.Noticed) and _found_with(before, event):
            rows[-1] = replace(rows[-1], headline=f"Your party is {SENSES[event.sense]} by the enemy")
        elif isinstance(event, ev.Handled) and _handled_with(before, event):
            item_events.append(event)
            rows[-1] = handled(item_events)
        elif isinstance(event, ev.StatusChanged) and statuses and _status_with(before, event):
            statuses.append(event)
            rows[-1] = _shared_status(statuses, threshold)
        elif isinstance(event, ev.StatusChanged) and _own_doing(before, event):
            rows[-1] = replace(rows[-1], working=_entry(event, threshold).working)
        elif isinstance(event, ev.Fell) and _caused_fall(before, event):
            damage, comma, aside = rows[-1].result.partition(",")
            rows[-1] = replace(rows[-1], result=f"{damage}: {FALLS[event.how]}{comma}{aside}")
        elif isinstance(event, ev.Noted) and _tells_of(before, event):
            rows[-1] = _entry(event, threshold)
        else:
            rows += [*_quiet_rows(quiet, threshold), _entry(event, threshold)]
            quiet, item_events = [], [event] if isinstance(event, ev.Handled) else []
            statuses = [event] if isinstance(event, ev.StatusChanged) else []
        before = event
    return rows + _quiet_rows(quiet, threshold)
