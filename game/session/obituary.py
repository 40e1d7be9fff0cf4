"""A few lines on a life, from what the view records."""

from game.base.words import counted
from game.content.problems import one_line
from game.session.hall import Card
from game.view.campaign import CampaignView
from game.view.records import View


def _fate(view: View, saga: CampaignView | None) -> str:
    if saga and saga.ending:
        return saga.ending
    where = (
        f" at {saga.here.name}" if saga and saga.here else f" in the {saga.land.name.lower()}" if saga else ""
    )
    return f"Killed by {view.record.cause}{where}" if view.record.cause else f"Last seen{where}"


def card(view: View, saga: CampaignView | None) -> Card:
    if not view.party:
        return Card("Nobody", mode=view.mode, fate="Never set out")
    hero, won = view.party[0], bool(saga and saga.ending)
    return Card(hero.name, hero.art, hero.title, view.mode, view.day, _fate(view, saga), won)


def _story(view: View, saga: CampaignView | None) -> list[str]:
    record, when = view.record, f"on day {view.day} at {view.clock}"
    fights = counted(record.fights, "fight")
    if saga is None:
        return [
            f"{_fate(view, saga)} {when}.",
            f"{record.km} km in {counted(record.legs, 'leg')}, and {fights}.",
        ]
    contracts = sum(quest.kind != "story" and quest.result == "done" for quest in saga.quests)
    tally = f"{record.km} km, {fights} and {counted(contracts, 'contract')} done."
    if saga.ending:
        return [f"Won {when}: {saga.ending}.", tally, "", saga.epilogue]
    return [f"{_fate(view, saga)} {when}, in act {saga.act}.", tally]


def obituary(view: View, saga: CampaignView | None) -> str:
    if not view.party:
        return f"Nobody set out.\n\nSeed {one_line(view.seed)}\n"
    hero, quests = view.party[0], saga.quests if saga else ()
    scores = ", ".join(f"{name.upper()} {level:+d}" for name, level in hero.scores.items())
    felled = sorted(view.record.felled.items(), key=lambda pair: -pair[1])
    kept = "Left behind" if view.record.cause else "Carried"
    lists = {
        "Finished": [quest.title for quest in quests if quest.result == "done"],
        "Unfinished": [quest.title for quest in quests if not quest.result],
        "Felled": [f"{name} ×{number}" if number > 1 else name for name, number in felled],
        "Travelled with": [member.name for member in view.party[1:]],
        "Skills": [f"{line.name} {line.detail}".strip() for line in (*hero.skills, *hero.powers)],
        kept: [*(item.name for item in hero.items), counted(hero.credits, "credit")],
    }
    lines = [
        hero.name if hero.name == hero.title else f"{hero.name}, {hero.title}",
        *_story(view, saga),
        "",
        f"{scores}, LF {hero.max_lf.value}",
        *(f"{label}: {', '.join(names)}." for label, names in lists.items() if names),
        "",
        f"Seed {one_line(view.seed)}",
    ]
    return "\n".join(lines) + "\n"
