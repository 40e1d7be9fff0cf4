"""Drawing a mark. `draw` is pure, and `cast` makes the people and places of what it has drawn."""

import math

from msgspec import Struct

from game.base.geometry import Tile, along, span
from game.base.streams import Stream
from game.content.library import Content
from game.content.schema.campaign.hunts import ROUND_HOURS, Call, Follower, Wanted
from game.rules import wording
from game.rules.campaign import facts
from game.rules.campaign.story import persons
from game.rules.context import GameContext
from game.rules.hunts import rounds, traits
from game.state.campaign.hunt import CrewMember, Hunt, RoundStop
from game.state.campaign.records import QuestState, Spot
from game.state.characters.actor import Actor
from game.state.words import ContentText, Verbatim

# The place on the road is at most this many cells short of the town.
_ROAD_CELLS = 2


class CrewPlace(Struct, frozen=True):
    """One of a crew that has been drawn."""

    follower: Follower
    creature: str
    trait: str | None = None


class DrawnMark(Struct, frozen=True):
    traits: list[str]
    crew: list[CrewPlace]
    round: list[RoundStop]
    paper_lied: bool
    bribe_percent: int


def draw(content: Content, wanted: Wanted, creature: str, act: int, picks: Stream) -> DrawnMark:
    """Draws what a mark of this creature is like. It reads nothing but its arguments."""
    names = _draw_traits(content, wanted, act, picks)
    usual = wanted.crew[min(act, len(wanted.crew)) - 1]
    crew = [
        CrewPlace(Follower(part="hand") if rank else Follower(part="lieutenant", escorts=True), kind)
        for rank, kind in enumerate(usual)
    ]
    for name in names:
        for follower in content.mark_trait[name].crew:
            kind = creature if follower.double else follower.creature or picks.pick(usual or [creature])
            crew.append(CrewPlace(follower, kind, name))
    own = [content.mark_trait[name].round for name in names if content.mark_trait[name].round]
    calls = picks.pick(own or wanted.rounds or [[]]) or [Call(hour=0, at="lair")]
    # The round starts on an odd day or on an even one.
    shift = 24 * picks.below(ROUND_HOURS // 24)
    stops = sorted((RoundStop((c.hour + shift) % ROUND_HOURS, c.at) for c in calls), key=lambda s: s.hour)
    bribe = picks.between(*sorted(wanted.bribe_percent))
    return DrawnMark(names, crew, stops, picks.chance(wanted.lie_percent), bribe)


def _draw_traits(content: Content, wanted: Wanted, act: int, picks: Stream) -> list[str]:
    every, drawn = content.mark_trait, list[str]()
    for kind in wanted.traits:
        fitting = [
            name
            for name, trait in every.items()
            if trait.kind == kind
            and trait.act <= act
            and not any(other in (name, *trait.clashes) or name in every[other].clashes for other in drawn)
        ]
        if fitting:
            drawn.append(picks.weighted(fitting, [every[name].weight for name in fitting]))
    return drawn


def cast(ctx: GameContext, task: QuestState, wanted: Wanted, picks: Stream) -> None:
    """Makes a newly generated task's target into a mark, with a crew and a round."""
    mark = persons.in_role(ctx, task, "target")
    assert mark is not None
    drawn = draw(ctx.content, wanted, mark.origin, task.act, picks)
    crew = [_enlist(ctx, task, recruit, mark, picks) for recruit in drawn.crew]
    bribe = round(task.reward * drawn.bribe_percent // 100, -1)
    task.hunt = Hunt(drawn.traits, drawn.round, crew, bribe, drawn.paper_lied)
    if "lead" in task.spots:
        task.spots["road"] = Spot(_on_the_way(ctx, task.spots["goal"].cell, task.spots["lead"].cell))
    task.hunt.round = _with_rides(task, drawn.round, wanted.cells_an_hour)
    if ctx.has(mark, "handless"):
        wording.rename(ctx.content, mark, ContentText("creature", mark.origin))
    for name in drawn.traits:
        traits.equip(ctx, mark, ctx.content.mark_trait[name].kit)
    persons.keep(ctx, mark)


def _with_rides(task: QuestState, stops: list[RoundStop], cells_an_hour: int) -> list[RoundStop]:
    """Adds the ride between each stop and the next. Its hours come out of time at home, where they can."""
    cells = [task.spots[rounds.SPOTS[stop.at]].cell for stop in stops if stop.at != "riding"]
    timed = []
    for number, stop in enumerate(stops):
        before, after = number - 1, (number + 1) % len(stops)
        stay = (stops[after].hour - stop.hour) % ROUND_HOURS
        coming, going = (math.ceil(span(cells[number], cells[n]) / cells_an_hour) for n in (before, after))
        if stop.at != "lair":
            coming, going = 0, 0 if stops[after].at == "lair" else going
        # However far apart the places are, the mark spends an hour at each.
        coming = min(coming, max(0, stay - 1) // 2)
        going = min(going, max(0, stay - 1 - coming))
        if coming:
            timed.append(RoundStop(stop.hour, "riding"))
        timed.append(RoundStop((stop.hour + coming) % ROUND_HOURS, stop.at))
        if going:
            timed.append(RoundStop((stop.hour + stay - going) % ROUND_HOURS, "riding"))
    return sorted(timed, key=lambda each: each.hour)


def _enlist(ctx: GameContext, task: QuestState, recruit: CrewPlace, mark: Actor, picks: Stream) -> CrewMember:
    follower = recruit.follower
    actor = persons.make(ctx, picks, recruit.creature, woman=follower.woman)
    if not ctx.has(actor, "human"):
        wording.rename(ctx.content, actor, ContentText("creature", actor.origin))
    elif follower.beloved:
        family_name = mark.name.partition(" ")[2]
        wording.rename(ctx.content, actor, Verbatim(f"{actor.name.partition(' ')[0]} {family_name}"))
    actor.faction = mark.faction
    persons.keep(ctx, actor)
    task.roles[f"crew {actor.id}"] = actor.id
    return CrewMember(
        actor.id, follower.part, recruit.trait, follower.escorts, follower.double, follower.beloved
    )


def _on_the_way(ctx: GameContext, lair: Tile, town: Tile) -> Tile:
    """An empty cell on the way from the town to the lair."""
    atlas = facts.campaign_state(ctx).atlas
    x, y = along(town, lair, min(_ROAD_CELLS, round(span(town, lair) / 2)))
    near = [(x + across, y + down) for across in (0, 1, -1) for down in (0, 1, -1)]
    empty = [cell for cell in near if atlas.holds(cell) and facts.place_at(ctx, cell) is None]
    close = [cell for cell in empty if span(cell, town) <= _ROAD_CELLS]
    return max(close or empty, key=lambda cell: atlas.roads[cell], default=(x, y))
