"""The ways in which an open objective can still fail, each with how near it is.

They are read from the names that the failing cases test, so a mod's objective gets them too.
"""

from collections.abc import Iterator

from game.base.geometry import Tile
from game.base.words import counted, mid_sentence
from game.content.schema.combat.objectives import ObjectiveCase
from game.rules.characters import stats
from game.rules.effects.modifiers import max_lf
from game.rules.map import materials
from game.rules.objectives.progress import ObjectiveProgress
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.view.objective_records import RiskView

# A count that would have to pass this to fail the objective is not worth showing.
_LONGEST_COUNT = 50


def risks(now: ObjectiveProgress, mark_tile: Tile | None) -> list[RiskView]:
    """`mark_tile` is where the party last knew the marked actor to be."""
    failing = [case for case in now.objective.cases if case.result == "failed"]
    names = {name for case in failing for name in case.test.names}
    found = list(_of_ground(now, failing, names))
    if now.mark:
        found += _of_mark(now, now.mark, names, mark_tile)
    return found


def _fails_at(now: ObjectiveProgress, failing: list[ObjectiveCase], name: str) -> int | None:
    """The least value of a count that would fail the objective, if all else stayed as it is."""
    for count in range(int(now(name)) + 1, _LONGEST_COUNT):

        def supposed(other: str, count: int = count) -> float:
            return count if other == name else now(other)

        if any(case.test.value(supposed) for case in failing):
            return count
    return None


def _of_ground(now: ObjectiveProgress, failing: list[ObjectiveCase], names: set[str]) -> Iterator[RiskView]:
    ctx, state, objective = now.ctx, now.state, now.objective
    if "foes_held" in names and objective.zone and (most := _fails_at(now, failing, "foes_held")):
        text = f"only foes are at the {mid_sentence(objective.zone.label)} for {counted(most, 'round')}"
        yield RiskView(f"{text} ({state.foes_held} of {most})", state.foes_held > 0)
    if "rounds" in names and (most := _fails_at(now, failing, "rounds")):
        yield RiskView(
            f"it takes {counted(most, 'round')} ({state.rounds} of {most})", most - state.rounds <= 2
        )
    if "foes_down" in names and (most := _fails_at(now, failing, "foes_down")):
        down = int(now("foes_down"))
        yield RiskView(f"you strike down {counted(most, 'foe')} ({down} of {most})", most - down <= 1)
    if "hero_hurt" in names:
        least = int(max_lf(ctx, ctx.hero) * ctx.rules.combat.hurt_share)
        yield RiskView(f"you are down to {least} LF (you have {ctx.hero.lf})", ctx.hero.lf - least <= 3)
    if "time_up" in names:
        left = now.value(objective.limit) - state.rounds
        yield RiskView(f"time runs out ({counted(left, 'round')} left)", left <= 2)
    if "thing_broken" in names and objective.thing and state.thing:
        kind = ctx.content.terrain[objective.thing.terrain]
        if whole := materials.strength(ctx.content, kind):
            left = materials.strength_left(ctx, state.thing) or 0
            text = f"the {mid_sentence(kind.name)} is wrecked (strength {left} of {whole})"
            yield RiskView(text, 2 * left <= whole)


def _of_mark(now: ObjectiveProgress, mark: Actor, names: set[str], tile: Tile | None) -> Iterator[RiskView]:
    ctx, zone, shown = now.ctx, now.objective.zone, now.ctx.shown(mark)
    who = f"the {mid_sentence(mark.name)}" if mark.side == PARTY else "the marked foe"
    if "mark_in_zone" in names and zone and now.state.zone:
        text = f"{who} reaches the {mid_sentence(zone.label)}"
        if tile:
            metres = max(0, ctx.metres(tile, now.state.zone) - zone.radius)
            text += f" ({metres} m to go)" if shown else f" ({metres} m to go when last seen)"
        yield RiskView(text, shown and metres <= stats.run(ctx, mark))
    if "mark_dead" in names:
        yield RiskView(f"{who} is killed", shown and not mark.lf)
    if "mark_down" in names:
        figure = f" (LF {mark.lf} of {max_lf(ctx, mark)})" if shown else ""
        yield RiskView(f"{who} goes down{figure}", shown and bool(now("mark_hurt")))
    if "mark_fled" in names:
        yield RiskView(f"{who} flees", shown and ctx.has(mark, "routed"))
