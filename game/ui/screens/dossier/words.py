"""The dossier's phrases: times, and what an errand costs, risks and gives."""

from game.base.words import counted, signed
from game.ui import kit
from game.ui.widgets.log.sums import percent
from game.view.campaign.dossier_records import FACT_NAMES, HAUNT_NAMES, DossierView, ErrandView

_DAY = 24 * 60


def moment(minute: int, now: int) -> str:
    """An hour of the world's clock, such as "tomorrow 14:00"."""
    days = minute // _DAY - now // _DAY
    day = {0: "today", 1: "tomorrow"}.get(days, f"day\xa0{minute // _DAY + 1},")
    return f"{day}\xa0{minute // 60 % 24:02}:00"


def duration(minutes: int) -> str:
    days, hours = divmod(max(0, round(minutes / 60)), 24)
    if not days:
        return f"{hours}\xa0h"
    return f"{days}\xa0d\xa0{hours}\xa0h" if hours else f"{days}\xa0d"


def _gain(errand: ErrandView) -> str:
    if errand.haunt:
        return "meet the mark"
    if errand.arranges:
        return errand.arranges
    if errand.rival == "delayed":
        return f"costs them {duration(60 * errand.delay_hours)}"
    kinds = [FACT_NAMES[kind] for kind in dict.fromkeys(errand.gives[: errand.facts])]
    return ", ".join(["one rival fewer", *kinds] if errand.rival else kinds)


def summary(errand: ErrandView, now: int) -> str:
    """One line for the list: what it gives, and all that it costs."""
    parts = [_gain(errand).capitalize()]
    if errand.cell is None:
        parts.append("find the lair first")
    elif errand.ends == now:
        parts.append("here")
    else:
        parts.append(
            duration(errand.ends - now) + (" here" if errand.arrives == now else " with the journey")
        )
    if price := errand.offer.credits or errand.share:
        parts.append(f"{price}C")
    if errand.warning_chance:
        parts.append("warns" if errand.warning_chance == 1 else "may warn")
    if errand.rival == "fought":
        parts.append("a fight")
    return " · ".join(parts)


def particulars(errand: ErrandView, file: DossierView) -> list[kit.TextRun]:
    """The full terms of an errand."""
    runs = [kit.TextRun(f"{errand.offer.text}\n", "dim")]
    if errand.cell:
        going = "Here" if errand.arrives == file.now else f"In {errand.where}"
        runs.append(kit.TextRun(f"{going}. Ends {moment(errand.ends, file.now)}. "))
    if errand.chance is not None:
        sums = kit.Tooltip(errand.roll, rows=tuple((term.label, signed(term.value)) for term in errand.terms))
        runs.append(kit.TextRun(f"{errand.roll}: {percent(errand.chance)}. ", "amber", tip=sums))
    if errand.facts:
        gives = counted(errand.facts, "fact") + (" if you win" if errand.rival == "fought" else "")
        if errand.more_at:
            gives += f", and {FACT_NAMES[errand.gives[errand.facts]]} too with {errand.more_at} successes"
        runs.append(kit.TextRun(f"Gives {gives}. ", "teal"))
    return runs + [kit.TextRun(f"{risk} ", "red") for risk in _risks(errand, file)]


def _risks(errand: ErrandView, file: DossierView) -> list[str]:
    risks = []
    if errand.warning_chance:
        risks.append("The mark will hear of it." if errand.warning_chance == 1 else "Failure warns the mark.")
    if errand.share:
        risks.append(f"The reward falls by {errand.share}C.")
    if errand.standing:
        risks.append(f"Standing {signed(errand.standing)}.")
    for rival in file.rivals:
        if rival.strikes_at is not None and rival.strikes_at <= errand.ends:
            risks.append(f"{rival.who.name} will have the mark by then.")
    return [*risks, errand.offer.reason] if errand.offer.reason else risks


def whereabouts(file: DossierView, minute: int) -> str:
    """Where the round has the mark at a given time. Empty if the round is not known."""
    haunt = file.haunt_at(minute)
    return HAUNT_NAMES[haunt] if haunt else ""


def race(file: DossierView) -> str:
    """How close the nearest rival is. Empty if there is none."""
    strikes = [rival.strikes_at for rival in file.rivals if rival.strikes_at is not None]
    return f"A rival takes the mark in {duration(min(strikes) - file.now)}" if strikes else ""
