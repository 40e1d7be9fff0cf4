"""The pages of marks' traits, and of patrons' verdicts."""

from game.base.words import signed
from game.content.schema.campaign.hunts import MarkTrait, Verdict
from game.view.codex.page import Facts, nonempty_rows
from game.view.wording.phrases import Voice, listed


def trait_facts(voice: Voice, trait: MarkTrait) -> Facts:
    figures = nonempty_rows(
        ("Kind", trait.kind.capitalize()),
        ("If you know", trait.edge),
        ("Gear", listed(voice.name("item", entry.item) for entry in trait.kit)),
        ("Crew", listed(voice.name("creature", each.creature) for each in trait.crew if each.creature)),
        ("From act", str(trait.act) if trait.act > 1 else ""),
    )
    return Facts(figures=figures)


def verdict_facts(verdict: Verdict) -> Facts:
    figures = nonempty_rows(
        ("Pay", f"{signed(verdict.pay)}% of the reward" if verdict.pay else ""),
        ("Standing", signed(verdict.standing) if verdict.standing else ""),
        ("Work", listed(verdict.kinds).capitalize() if verdict.kinds else "Any contract"),
    )
    return Facts(figures=figures)
