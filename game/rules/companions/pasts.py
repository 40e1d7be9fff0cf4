"""A rolled hero's past: composing it from the content, and placing its people in the world."""

from typing import get_args

from game.base.streams import Stream
from game.content.schema.campaign.company import Past
from game.rules.campaign import facts
from game.rules.campaign.story import persons, quests
from game.rules.context import GameContext
from game.state.characters.actor import Actor, PastLine


def _is_settled(ctx: GameContext, past: Past) -> bool:
    """Whether an earlier hero has seen its quest through. A world pays for each past once."""
    tasks = ctx.world.campaign.tasks.values() if ctx.world.campaign else ()
    return any((task.kind, task.origin, task.result) == ("quest", past.quest, "done") for task in tasks)


def _fits(ctx: GameContext, past: Past, hero: Actor) -> bool:
    return (
        not _is_settled(ctx, past)
        and hero.origin in (past.templates or [hero.origin])
        and hero.origin not in past.not_templates
        and (past.disadvantage is None or bool(facts.find_disadvantage(ctx, hero, past.disadvantage)))
    )


def compose(ctx: GameContext, hero: Actor) -> tuple[PastLine, ...]:
    """Draws a sentence for each part. Each has dice of its own, so a changed flaw alters little else."""
    rules, lines = facts.campaign_rules(ctx), []
    firsts = Stream(ctx.world.setup.seed, f"past names {hero.face}").shuffled(rules.names)
    for part in get_args(Past.model_fields["part"].annotation):
        fitting = {
            name: past
            for name, past in ctx.content.past.items()
            if past.part == part and _fits(ctx, past, hero)
        }
        if not fitting:
            continue
        picks = Stream(ctx.world.setup.seed, f"past {hero.face} {part}")
        name = picks.weighted(list(fitting), [past.weight for past in fitting.values()])
        person = ""
        if fitting[name].quest:
            first = next((n for n in firsts if (n in rules.womens_names) == fitting[name].woman), firsts[0])
            firsts = [n for n in firsts if n != first] or firsts
            person = f"{first} {picks.pick(rules.bynames)}"
        lines.append(PastLine(name, person))
    return tuple(lines)


def told(ctx: GameContext, hero: Actor) -> str:
    return " ".join(ctx.content.past[line.kind].text.replace("{person}", line.person) for line in hero.past)


def place_people(ctx: GameContext, hero: Actor) -> None:
    """Makes each person in the hero's past, and opens the quest that leads to them."""
    for line in hero.past:
        past = ctx.content.past[line.kind]
        if past.quest is None:
            continue
        person = persons.roll_up(ctx, past.creature, line.person)
        persons.keep(ctx, person)
        picks = Stream(ctx.world.setup.seed, f"past {hero.face} {line.kind}")
        task = quests.generate_quest(ctx, "quest", past.quest, picks)
        task.roles["patron"] = task.roles["target"] = person.id
        quests.take_on(ctx, task)
