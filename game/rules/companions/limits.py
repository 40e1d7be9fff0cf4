"""The lines that companions will not cross: which choices and attacks cross one, and what follows.

The count is kept in the campaign's flags. A companion objects the first time, and is done with the hero the
second. They go when the party is next on the overworld: see `flow/campaign/companions.py`.
"""

from collections.abc import Collection, Iterable

from game.content.schema.campaign.company import Limit
from game.content.schema.campaign.story import Pick
from game.content.schema.campaign.story_verbs import Standing
from game.content.schema.campaign.verb_trees import walk
from game.content.schema.rolls import Roll
from game.protocol.events import Noted
from game.rules.campaign import facts
from game.rules.companions import roster
from game.rules.context import GameContext
from game.state.characters.actor import Actor

LAST_STRAW = 2
# Attacks within this long of an objection count as the same offence.
SAME_OFFENCE_MINUTES = 10


def times_crossed(ctx: GameContext, name: str) -> int:
    return facts.campaign_state(ctx).flags.get(f"{name}_crossed", 0)


def has_had_enough(ctx: GameContext, name: str) -> bool:
    return times_crossed(ctx, name) >= LAST_STRAW


def _watching(ctx: GameContext) -> dict[str, Limit]:
    """The lines of those who are awake to see, and have not already given up on the hero."""
    if ctx.world.campaign is None:
        return {}
    return {
        name: ctx.content.companion[name].line
        for name, actor in roster.in_party(ctx).items()
        if actor.conscious and not has_had_enough(ctx, name)
    }


def crosses(line: Limit, pick: Pick, stakes: Collection[str], faction: str | None) -> bool:
    """Whether a choice crosses a line. `faction` is the scene's own, which a `standing` verb defaults to."""
    changes = [verb for verb in walk(pick.success.do) if isinstance(verb, Standing)]
    return (
        any(stake in stakes for stake in line.stakes)
        or bool(pick.roll and pick.roll.skill in line.skills)
        or any(flaw in line.breaches for flaw in pick.breaches)
        or any(
            (verb.faction or faction) in (line.serves if verb.amount > 0 else line.wrongs) for verb in changes
        )
    )


def against_choice(ctx: GameContext, pick: Pick, stakes: Collection[str]) -> list[str]:
    """The ids of the companions whose line a choice would cross. Nobody objects within their own story."""
    faction, cast, party = facts.scene_faction(ctx), facts.campaign_state(ctx).cast, roster.in_party(ctx)
    return [
        name
        for name, line in _watching(ctx).items()
        if crosses(line, pick, stakes, faction) and not (cast and cast.person == party[name].id)
    ]


def against_attack(ctx: GameContext, targets: Iterable[Actor]) -> list[str]:
    """The same, for an attack that the player orders. To attack the peaceful is a crime."""
    found, victims = [], list(targets)
    for name, line in _watching(ctx).items():
        if ctx.world.minutes < facts.campaign_state(ctx).flags.get(f"{name}_fuming_until", 0):
            continue
        spared = any(ctx.has(victim, word) for victim in victims for word in line.victims)
        if spared or ("crime" in line.stakes and any(v.peaceful and not v.grudge for v in victims)):
            found.append(name)
    return found


def against_rolls(ctx: GameContext, rolls: Iterable[Roll]) -> list[str]:
    """The same, for a quiet deed that is done with any of these rolls."""
    skills = {roll.skill for roll in rolls}
    return [name for name, line in _watching(ctx).items() if not skills.isdisjoint(line.skills)]


def against_giving_up(ctx: GameContext) -> list[str]:
    return [name for name, line in _watching(ctx).items() if "gives_up" in line.stakes]


def warnings(ctx: GameContext, names: Iterable[str]) -> str:
    return " ".join(f"{warning(ctx, name)}." for name in names)


def warning(ctx: GameContext, name: str) -> str:
    """What crossing a companion's line would do, in a few words."""
    who = ctx.content.companion[name].name
    if times_crossed(ctx, name) + 1 >= LAST_STRAW:
        return f"{who} will be done with you"
    return f"{who} objects, and will not forgive it twice"


def cross(ctx: GameContext, names: Iterable[str]) -> None:
    for name in names:
        flags, entry = facts.campaign_state(ctx).flags, ctx.content.companion[name]
        flags[f"{name}_crossed"] = times_crossed(ctx, name) + 1
        flags[f"{name}_fuming_until"] = ctx.world.minutes + SAME_OFFENCE_MINUTES
        if has_had_enough(ctx, name):
            text = f"{entry.name} is done with you, and will say so on the road."
        else:
            text = f'{entry.name}: "{entry.line.objects}" Cross that line again, and you part.'
        ctx.tell(Noted(text, f"companion.{name}", loss=True))
