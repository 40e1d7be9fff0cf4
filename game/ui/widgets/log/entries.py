"""Turns each event into the text of a log row and its tooltip."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from game.base.words import counted
from game.protocol import events as ev
from game.protocol.rolls import Result, total
from game.ui.kit import Colour, Tooltip
from game.ui.render.effects.captions import LANDINGS
from game.ui.widgets.log.sums import TipRow, Word, lowered, opposing_roll, roll_rows, roll_words, term_rows

Kind = Literal["", "ours", "theirs", "roll", "gear", "story"]
DOT = Word("  ·  ")
OUTCOMES: dict[ev.Outcome, str] = {
    "won": "The fight is won",
    "defeated": "The fight is lost",
    "surrendered": "You surrender",
    "escaped": "You escape",
    "avoided": "The fight is avoided",
    "parleyed": "The fight is talked out",
    "drawn": "The fight is drawn",
}
SENSES: dict[ev.Sense, str] = {
    "sight": "seen",
    "hearing": "heard",
    "scent": "scented",
    "life": "detected",
    "psi": "sensed",
    "tremor": "felt underfoot",
}
_ATTACKS = {"close": "strikes at", "ranged": "fires at", "thrown": "throws at", "mind": "assails"}
FALLS = {"unconscious": "drops", "dead": "dies", "fled": "gets away", "woke": "is up again"}
_ALARMS: dict[ev.Alarm, str] = {
    "shout": "{name} raises the alarm",
    "runner": "{name} runs to spread the alarm",
    "bell": "The alarm bell rings",
    "radio_call": "{name} reaches for the radio. The call goes out next round",
    "radio": "{name} calls for help by radio",
}
_STIRRINGS: dict[ev.Alertness, tuple[str, Colour]] = {
    "unwary": ("gives up looking", "dim"),
    "suspicious": ("is suspicious", "amber"),
    "searching": ("starts to search", "amber"),
    "fighting": ("turns to fight", "red"),
}
_CAUSES: dict[ev.Cause, str] = {
    "glimpse": "noticed you",
    "noise": "heard a noise",
    "body": "found a body",
    "damage": "found something broken",
    "darkness": "saw a dead lamp",
    "alarm": "heard the alarm",
    "attack": "",
    "lost": "lost you",
}
_MOST_TURNS = 5  # of a round's order in its row; the tooltip has them all
_HANDLINGS = {"takes": "picks up", "stows": "puts away", "equips": "readies"}


@dataclass(frozen=True)
class LogEntry:
    """One row: what happened, the dice, the working, and how it came out."""

    headline: str
    colour: Colour = "ink"
    roll: Result | None = None
    d6s: tuple[int, ...] = ()
    working: Sequence[Word] = ()  # the arithmetic behind the result
    result: str = ""
    result_colour: Colour = "ink"
    tip: Tooltip | None = None
    minor: int = 0  # when room is short, the highest are left out first
    kind: Kind = ""  # which filter tab shows it


def side_colour(who: ev.Who) -> Colour:
    return "teal" if who.friend else "red"


def _hurt_colour(who: ev.Who, damage: int) -> Colour:
    return "dim" if not damage else "red" if who.friend else "amber"


def _attack(event: ev.Attacked, threshold: int) -> LogEntry:
    words = [Word(event.weapon, event.source), Word(" "), *roll_words(event.roll)]
    rows = roll_rows("Attack", event.roll, threshold)
    if event.penalty:
        words += [DOT, Word(f"−{event.penalty} for a harder target")]
        rows.append(("A harder target", f"−{event.penalty}", "red"))
    if event.defence_roll:
        words += [DOT, Word(opposing_roll(lowered(event.defence), event.defence_roll))]
        rows += roll_rows(event.defence, event.defence_roll, threshold)
    if event.burst:
        dice = " + ".join(map(str, event.burst))
        words += [DOT, Word(f"burst\xa0{dice}")]
        rows += [("Burst dice", dice, "amber"), ("Hits on this target", str(event.hits), "ink")]
    if event.outcome in ("wound", "stopped"):
        each = f"{total(event.per_hit)} − AR {total(event.armor)}"
        product = f"{event.hits} × ({each})" if event.burst else each
        words += [DOT, Word(product.replace(" ", "\xa0"))]
        rows += [("Net successes", str(event.net), "ink"), *term_rows(event.per_hit)]
        rows += [(term.label, f"AR {term.value}", "ink") for term in event.armor]
        rows.append(("Damage", f"{product} = {event.damage}", "amber"))
    result = LANDINGS.get(event.outcome, f"{event.damage} damage") + (", gun empty" if event.emptied else "")
    headline = f"{event.who.name} {_ATTACKS[event.reach]} {event.target.name}"
    colour, tip = _hurt_colour(event.target, event.damage), Tooltip(event.weapon, rows=rows)
    minor = int(not event.who.friend and not event.net)
    return LogEntry(headline, side_colour(event.who), event.roll, (), words, result, colour, tip, minor)


def _check(event: ev.Checked, threshold: int) -> LogEntry:
    words, rows = roll_words(event.roll), roll_rows(event.who.name, event.roll, threshold)
    if event.other_roll:
        other = event.other.name if event.other else "Opponent"
        words += [DOT, Word(opposing_roll(f"against {other}:", event.other_roll))]
        rows += roll_rows(other, event.other_roll, threshold)
    result, colour = ("succeeds", "ink") if event.passed else ("fails", "dim")
    headline, tip = f"{event.who.name}: {lowered(event.label)}", Tooltip(event.label, rows=rows)
    return LogEntry(headline, side_colour(event.who), event.roll, (), words, result, colour, tip)


def _harm(event: ev.Harmed, threshold: int) -> LogEntry:
    words = [Word("(cause: "), Word(event.cause or "unknown", event.source)]
    rows: list[TipRow] = [("Harm", str(event.amount), "amber")]
    if event.dice:
        dice = " + ".join(map(str, event.dice))
        rolled = dice if event.dice == (event.amount,) else f"{dice}, for {event.amount}"
        words.append(Word(f"; rolled {rolled}"))
        rows.insert(0, ("Dice", dice, "amber"))
    words.append(Word(")"))
    parts = str(event.amount)
    if event.dodge:
        words += [DOT, Word(opposing_roll("dodge", event.dodge))]
        rows += roll_rows("Dodge", event.dodge, threshold)
        parts += f" − {event.dodge.successes}" if event.dodge.passed else ""
    parts += f" − AR {total(event.armor)}" if event.armor else ""
    words += [DOT, Word(parts.replace(" ", "\xa0"))] if "−" in parts else []
    rows += [(term.label, f"AR {term.value}", "ink") for term in event.armor]
    tip = Tooltip(event.cause, rows=[*rows, ("Damage", str(event.damage), "amber")])
    result = f"{event.damage} damage" if event.damage else "no damage"
    headline = f"{event.who.name} is {'hurt' if event.damage else 'unhurt'}"
    return LogEntry(headline, "ink", None, (), words, result, _hurt_colour(event.who, event.damage), tip)


def _throw(event: ev.Thrown, threshold: int) -> LogEntry:
    words = [Word(event.name, event.source), Word(" "), *roll_words(event.roll)]
    return LogEntry(
        f"{event.who.name} throws",
        side_colour(event.who),
        event.roll,
        working=[*words, DOT, Word(f"radius {event.radius} m")],
        result="on target" if event.aimed == event.landed else "goes wide",
        tip=Tooltip(event.name, rows=roll_rows("Throw", event.roll, threshold)),
    )


def handled(events: Sequence[ev.Handled]) -> LogEntry:
    """Returns one row for item events of one kind by one character. Identical items are counted together."""
    first = events[0]
    words: list[Word] = []
    for item, source in dict.fromkeys((event.item, event.source) for event in events):
        alike = [event for event in events if (event.item, event.source) == (item, source)]
        words += [Word(", "), Word(item, source)]
        if (count := sum(event.count for event in alike)) > 1:
            words.append(Word(f"\xa0×{count}"))
        if credits := sum(event.credits for event in alike):
            words.append(Word(f" for {credits}C"))
    headline = f"{first.who.name} {_HANDLINGS.get(first.deed, first.deed)}"
    colour = "red" if first.deed == "loses" else side_colour(first.who)
    return LogEntry(headline, colour, working=words[1:], kind="gear")


def _stirred(event: ev.Stirred) -> LogEntry:
    does, colour = _STIRRINGS[event.alertness]
    why = _CAUSES[event.cause] if event.cause else ""
    return LogEntry(f"{event.who.name} {does}", colour, working=[Word(f"({why})")] if why else [])


def _kind(event: ev.Event) -> Kind:
    match event:
        case ev.Attacked() | ev.Thrown():
            return "ours" if event.who.friend else "theirs"
        case ev.Harmed() | ev.Fell():
            return "theirs" if event.who.friend else "ours"
        case ev.Checked() | ev.RangeRolled():
            return "roll"
        case ev.Handled():
            return "gear"
        case ev.Noted() | ev.FightEnded():
            return "story"
    return ""


def entry(event: ev.Event, threshold: int) -> LogEntry:
    """Returns the row for an event.

    Moves, the party's sightings and changes to the ground raise TypeError: `digest` groups them.
    """
    return replace(_worded(event, threshold), kind=_kind(event))


def _worded(event: ev.Event, threshold: int) -> LogEntry:
    match event:
        case ev.Attacked():
            return _attack(event, threshold)
        case ev.Checked():
            return _check(event, threshold)
        case ev.Harmed():
            return _harm(event, threshold)
        case ev.Thrown():
            return _throw(event, threshold)
        case ev.RangeRolled():
            return LogEntry(
                "Range",
                d6s=event.dice,
                working=[Word(event.formula.replace("*", "×"))],
                result=f"{event.metres} m",
            )
        case ev.RoundBegan():
            turns = list(dict.fromkeys(f"{each.total} {each.who.name}" for each in event.order))
            order = "  ›  ".join(turns if len(turns) <= _MOST_TURNS else [*turns[: _MOST_TURNS - 1], "…"])
            rows = [(e.who.name, f"die {e.die}, total {e.total}") for e in event.order]
            words = [Word(order, colour="faint")]
            return LogEntry(
                f"Round {event.number}", "faint", working=words, tip=Tooltip("Initiative", rows=rows), minor=2
            )
        case ev.Used():
            other = event.target if event.target and event.target.id != event.who.id else None
            words = [Word(f"on {other.name}")] if other else []
            return LogEntry(f"{event.who.name}: {lowered(event.name)}", side_colour(event.who), working=words)
        case ev.Healed():
            return LogEntry(f"{event.who.name} regains {event.amount} LF", "green")
        case ev.Fell():
            return LogEntry(f"{event.who.name} {FALLS[event.how]}", "red" if event.who.friend else "amber")
        case ev.StatusChanged():
            lasts = f", for {counted(event.rounds, 'round')}" if event.gained and event.rounds else ""
            words = [
                Word("now: " if event.gained else "no longer: "),
                Word(event.name, event.source),
                Word(lasts),
            ]
            minor = int(not (event.gained or event.who.friend))
            return LogEntry(event.who.name, side_colour(event.who), working=words, minor=minor)
        case ev.Noticed(by_foes=True):
            return LogEntry(f"{event.who.name} is {SENSES[event.sense]} by the enemy", "red")
        case ev.Stirred():
            return _stirred(event)
        case ev.Alarmed():
            return LogEntry(_ALARMS[event.by].format(name=event.who.name), "red")
        case ev.Handled():
            return handled([event])
        case ev.Stopped():
            return LogEntry(event.reason, "amber")
        case ev.Noted():
            return LogEntry(event.text, "red" if event.warning or event.loss else "ink")
        case ev.FightEnded():
            return LogEntry(OUTCOMES[event.outcome], "amber")
    raise TypeError(f"{type(event).__name__} is told in a group.")
