"""The pages of quiet deeds."""

from game.content.schema.places.deeds import Deed, Subject
from game.view.codex.page import Facts, nonempty_rows
from game.view.wording import conditions
from game.view.wording.phrases import Voice, listed

_SUBJECTS: dict[Subject, str] = {
    "foe": "A foe beside you who is not fighting",
    "captive": "A captive beside you",
    "body": "A captive or a body beside you",
    "here": "",
    "ground": "A tile in sight",
}
_FAILURES = {"nothing": "", "fight": "They fight", "search": "They search for you"}


def deed_facts(voice: Voice, deed: Deed) -> Facts:
    seconds = voice.content.ruleset.scale.round_seconds
    figures = nonempty_rows(
        ("Done to", _SUBJECTS[deed.on]),
        ("Roll", listed((conditions.roll(voice, roll) for roll in deed.rolls), "or")),
        ("Against", conditions.roll(voice, deed.against) if deed.against else ""),
        ("Takes", f"{deed.rounds * seconds} s" if deed.rounds else "No time"),
        ("Heard at", f"{deed.noise} m" if deed.noise else ""),
        ("Reach", f"{deed.reach} m" if deed.reach else ""),
        ("Gives", voice.name("status", deed.status) if deed.status else ""),
        ("Lasts", f"{deed.lasts * seconds} s" if deed.lasts else ""),
        ("If it fails", _FAILURES[deed.failure]),
        ("A failure is heard at", f"{deed.failure_noise} m" if deed.failure_noise else ""),
        ("To pass a close look", conditions.roll(voice, deed.passing) if deed.passing else ""),
    )
    return Facts(figures=figures)
