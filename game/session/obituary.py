"""Writes the obituary of a run, and its summary card, from the game's views."""

from game.base.words import counted
from game.content.problems import one_line
from game.session.hall import Card
from game.view.campaign.records import CampaignView
from game.view.records import View


def _fate(view: View, campaign: CampaignView | None) -> str:
    """The name of the ending that was reached, or else how and where the hero was killed or last seen."""
    if campaign and campaign.ending:
        return campaign.ending
    where = (
        f" at {campaign.here.name}"
        if campaign and campaign.here
        else f" in the {campaign.land.name.lower()}"
        if campaign
        else ""
    )
    return f"Killed by {view.record.cause}{where}" if view.record.cause else f"Last seen{where}"


def card(view: View, campaign: CampaignView | None) -> Card:
    if not view.party:
        return Card("Nobody", mode=view.mode, fate="Never set out")
    hero, won = view.party[0], bool(campaign and campaign.ending)
    return Card(hero.name, hero.art, hero.title, view.mode, view.day, _fate(view, campaign), won)


def _story(view: View, campaign: CampaignView | None) -> list[str]:
    """The obituary's opening lines: how and when the run ended, and its totals."""
    record, when = view.record, f"on day {view.day} at {view.clock}"
    fights = counted(record.fights, "fight")
    if campaign is None:
        return [
            f"{_fate(view, campaign)} {when}.",
            f"{record.km} km in {counted(record.legs, 'leg')}, and {fights}.",
        ]
    contracts = sum(quest.kind != "story" and quest.result == "done" for quest in campaign.quests)
    tally = f"{record.km} km, {fights} and {counted(contracts, 'contract')} done."
    if campaign.ending:
        return [f"Won {when}: {campaign.ending}.", tally, "", campaign.epilogue]
    return [f"{_fate(view, campaign)} {when}, in act {campaign.act}.", tally]


def obituary(view: View, campaign: CampaignView | None) -> str:
    if not view.party:
        return f"Nobody set out.\n\nSeed {one_line(view.seed)}\n"
    hero, quests = view.party[0], campaign.quests if campaign else ()
    scores = ", ".join(f"{name.upper()} {level:+d}" for name, level in hero.scores.items())
    felled = sorted(view.record.felled.items(), key=lambda pair: -pair[1])
    items_label = "Left behind" if view.record.cause else "Carried"
    lists = {
        "Finished": [quest.title for quest in quests if quest.result == "done"],
        "Unfinished": [quest.title for quest in quests if not quest.result],
        "Felled": [f"{name} ×{number}" if number > 1 else name for name, number in felled],
        "Travelled with": [member.name for member in view.party[1:]],
        "Skills": [f"{line.name} {line.detail}".strip() for line in (*hero.skills, *hero.powers)],
        items_label: [*(item.name for item in hero.items), counted(hero.credits, "credit")],
    }
    lines = [
        hero.name if hero.name == hero.title else f"{hero.name}, {hero.title}",
        *_story(view, campaign),
        "",
        f"{scores}, LF {hero.max_lf.value}",
        *(f"{label}: {', '.join(names)}." for label, names in lists.items() if names),
        "",
        f"Seed {one_line(view.seed)}",
    ]
    return "\n".join(lines) + "\n"
