"""The codex facts of skills, abilities, disadvantages and statuses."""

from game.base.words import signed
from game.content.schema.traits import Ability, Disadvantage, Skill, Status
from game.view.codex.page import Facts, Section, nonempty_rows
from game.view.wording.formulas import amount
from game.view.wording.phrases import Voice, capital, listed
from game.view.wording.tags import ROLLS, tag_nouns

LASTS = {"fight": "It ends with the fight, if not before.", "always": "It outlasts the fight."}
UNSKILLED = {"penalty": "At the unskilled penalty", "free": "No penalty", "barred": "Cannot be tried"}


def skill_facts(voice: Voice, skill: Skill) -> Facts:
    characteristic = skill.characteristic.upper()
    figures = nonempty_rows(
        ("Roll", f"d20 + {characteristic} + level"),
        ("Without it", UNSKILLED[skill.unskilled]),
        ("A kind of", skill.family and voice.name("skill", skill.family)),
    )
    return Facts(f"{characteristic} skills", figures=figures)


def ability_facts(voice: Voice, ability: Ability) -> Facts:
    points = amount(voice, ability.points) if ability.levelled else ability.points.given(n=1)
    learned = "From a teacher, for XP" if ability.taught else "It cannot be taught"
    return Facts(stats=nonempty_rows(("Points", points)), figures=nonempty_rows(("Learned", learned)))


def disadvantage_facts(disadvantage: Disadvantage) -> Facts:
    return Facts(
        stats=nonempty_rows(("Points", signed(disadvantage.points))),
        figures=nonempty_rows(("Lasts", disadvantage.permanent and "For life: it cannot be bought off")),
    )


def status_facts(voice: Voice, status: Status) -> Facts:
    spent = listed((ROLLS.get(tag, tag_nouns([tag])) for tag in status.spent_by), "or")
    holder = status.holder and voice.name("status", status.holder)
    lines = [
        "It runs its course after the fight." if "lingers" in status.tags else LASTS[status.lasts],
        spent and f"It is good for one roll only: {spent}.",
        "It ends when you and its source are no longer side by side." if status.tethered else "",
        holder and f"It is paired with {holder} on its source. When either ends, both do.",
        "On a foe, it shows only to those who can tell who is possessed." if status.hidden else "",
    ]
    return Facts(
        "Harmful" if status.harmful else "Helpful or chosen",
        figures=nonempty_rows(("Kind", capital(tag_nouns([tag for tag in status.tags if tag != "lingers"])))),
        sections=(Section("How it ends", lines=tuple(line for line in lines if line)),),
    )
