"""A scene's choices as they stand: which are open, their odds, and what is at stake."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.content.schema import story_verbs, verbs
from game.content.schema.story import Event, Outcome, Pick, SceneVerb
from game.rules.campaign import facts
from game.rules.campaign.verbs import trait_cost
from game.rules.checks import Contest, ablest, check
from game.rules.modifiers import Scope
from game.rules.table import Table


@dataclass(frozen=True, slots=True)
class Offered:
    index: int
    pick: Pick
    cost: int
    test: Contest | None
    reason: str


def _all_verbs(script: Sequence[SceneVerb]) -> Iterator[SceneVerb]:
    for verb in script:
        yield verb
        if isinstance(verb, verbs.Check):
            yield from _all_verbs([*verb.success, *verb.failure])
        elif isinstance(verb, story_verbs.Everyone):
            yield from _all_verbs(verb.do)


def offered(table: Table, event: Event) -> list[Offered]:
    scope, hero, found = Scope(table, table.hero), table.hero, []
    had = {source.page for source in table.traits(hero).sources}
    for index, pick in enumerate(event.choices):
        if scope.unmet(pick.when):
            continue
        cost, unmet = max(0, pick.cost.value(scope)), scope.unmet(pick.needs)
        test = ablest(table, pick.roll) if pick.roll else None
        xp = sum(trait_cost(table, verb) for verb in pick.success.do if isinstance(verb, story_verbs.Trait))
        reason = ""
        if unmet:
            reason = unmet.reason or "You cannot do that now."
        elif pick.roll and pick.roll.skill and test is None:
            reason = f"{table.content.skill[pick.roll.skill].name} cannot be tried unskilled."
        elif cost > hero.credits:
            reason = f"That costs {cost}C, and you have {hero.credits}C."
        elif any(
            f"ability.{verb.ability}" in had
            for verb in pick.success.do
            if isinstance(verb, story_verbs.Trait)
        ):
            reason = "You have that already."
        elif xp > hero.xp:
            reason = f"That takes {xp} XP, and you have {hero.xp}."
        found.append(Offered(index, pick, cost, test, reason))
    return found


def urge(table: Table, options: list[Offered]) -> tuple[Offered, str, Contest | None] | None:
    """The choice that the hero's nature demands, the disadvantage, and the roll (if any) to resist it."""
    for option in options:
        name = option.pick.urged_by and facts.flaw(table, table.hero, option.pick.urged_by)
        if name and not option.reason:
            roll = table.content.disadvantage[name].resist
            return option, name, Contest(check(Scope(table, table.hero), roll)) if roll else None
    return None


def _stakes(table: Table, outcome: Outcome, seen: set[str]) -> set[str]:
    found: set[str] = set()
    follows = [outcome.next]
    for verb in _all_verbs(outcome.do):
        match verb:
            case story_verbs.Battle():
                found.add("fight")
                follows.append(verb.won)
            case verbs.Hurt():
                found.add("harm")
            case story_verbs.Advance() | story_verbs.Start() | story_verbs.Act() | story_verbs.Clear():
                found.add("progress")
            case story_verbs.Finish():
                found.add("progress" if verb.result == "done" else "gives_up")
            case story_verbs.End():
                found |= {"progress", "ending"}
    for name in filter(None, follows):
        if name not in seen:
            seen.add(name)
            event = table.content.event[name]
            found |= _stakes(table, Outcome.model_construct(do=event.do, next=None), seen) - {"gives_up"}
            for pick in event.choices:
                found |= _stakes(table, pick.success, seen) & {"progress"}
    return found


def stakes(table: Table, pick: Pick) -> tuple[str, ...]:
    """What a fair Narrator would let a player know before they choose."""
    cast = facts.saga_of(table).cast
    seen = {cast.event} if cast else set()
    sure = _stakes(table, pick.success, set(seen))
    risked = _stakes(table, pick.failure, set(seen)) - sure if pick.failure else set()
    return (*sorted(sure), *(f"risks_{stake}" for stake in sorted(risked & {"fight", "harm", "gives_up"})))
