"""The pages of legwork and of rival hunters."""

from game.base.words import counted, signed
from game.content.schema.campaign.legwork import Legwork, Rival
from game.view.campaign.dossier_records import FACT_NAMES
from game.view.codex.page import Facts, Section, nonempty_rows
from game.view.wording.phrases import Voice, listed

_PLACES = {
    "home": "Where the contract was taken",
    "town": "In any town",
    "haunt": "Where the mark drinks",
    "last_seen": "Where the mark was last seen",
    "lair": "Outside the lair",
    "rival": "Wherever a rival is",
}
_WARNS = {"never": "", "on_failure": "If it fails", "always": "Always"}


def legwork_facts(voice: Voice, work: Legwork) -> Facts:
    roll = ""
    if work.roll and work.roll.power:
        roll = voice.name("power", work.roll.power)
    elif work.roll:
        skill = work.roll.skill
        roll = voice.name("skill", skill) if skill else (work.roll.characteristic or "").upper()
    figures = nonempty_rows(
        ("Needs", voice.name("feature", work.service) if work.service else ""),
        ("Takes", counted(work.hours, "hour") if work.hours else ""),
        ("Roll", roll),
        ("Can find", listed(FACT_NAMES[kind] for kind in work.gives)),
        ("Once you know of", voice.name("mark_trait", work.arranges) if work.arranges else ""),
        ("Warns the mark", _WARNS[work.warns]),
        ("Share of the reward", f"{work.share}%" if work.share else ""),
        ("Standing", signed(work.standing) if work.standing else ""),
        ("The rival loses", counted(work.delay_hours, "hour") if work.delay_hours else ""),
        ("Offered in", f"{work.percent}% of hunts" if work.percent < 100 else ""),
    )
    return Facts(_PLACES[work.where], figures=figures)


def rival_facts(voice: Voice, rival: Rival) -> Facts:
    figures = nonempty_rows(
        ("Takes the mark in", counted(sum(step.hours for step in rival.steps), "hour")),
        ("Fights as", listed(voice.name("creature", name) for name in (rival.creature, *rival.band))),
        ("Refuses", listed(voice.name("legwork", name) for name in rival.refuses)),
    )
    steps = tuple((counted(step.hours, "hour"), step.doing) for step in rival.steps)
    return Facts(figures=figures, sections=[Section("The hunt", rows=steps)])
