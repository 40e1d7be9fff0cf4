"""Building the campaign's view from what the party has seen and done."""

from collections.abc import Iterator

from game.base.geometry import Tile, adjacent, span
from game.base.words import signed
from game.protocol import commands as do
from game.rules import charting, clock, roofs, sides, slipping
from game.rules.campaign import calendar, facts, legality, levels, naming, quests, trekking
from game.rules.table import Table
from game.state.atlas import Place
from game.state.campaign import Task
from game.state.fight import PARTY
from game.state.level import Level
from game.view.campaign import (
    CampaignView,
    Chart,
    CounterView,
    FixtureView,
    LevelView,
    PersonView,
    PlaceView,
    QuestView,
    TrekView,
)
from game.view.offers import offer
from game.view.records import Line, Offer

_SLIPPING = "With foes about it takes a Stealth roll, and a failure gives you away."


def _place(table: Table, place: Place) -> PlaceView:
    town = facts.town_of(table, place)
    entry = town or table.content.site[place.origin]
    services = (
        tuple(table.content.feature[name].name for name in town.services) if town and not place.dark else ()
    )
    danger = facts.danger_at(table, place.cell)
    return PlaceView(
        place.id,
        place.kind,
        place.origin,
        place.name,
        entry.name,
        entry.text,
        place.cell,
        danger,
        place.visited,
        place.dark,
        services,
    )


def _km_to(table: Table, cell: Tile) -> int:
    return round(span(facts.saga_of(table).cell, cell) * facts.figures_of(table).cell_km)


def _quest(table: Table, task: Task, posted: bool = False) -> QuestView:
    quest, live = quests.quest_of(table, task), task.result is None and not posted
    spot = quests.spot_of(table, task) if task.result is None else None
    cell = facts.cell_of(table, spot) if spot else None
    contract = table.content.contract[task.origin] if task.kind == "contract" else None
    offers = [offer(table, "Accept", do.Accept(task.id), "quest")] if posted else []
    if contract and live:
        offers.append(offer(table, "Abandon", do.Abandon(task.id), "quest", text="It costs standing."))
    way = quests.way_of(table, quest, task.spots) if posted else []
    return QuestView(
        id=task.id,
        kind=contract.kind if contract else "story",
        title=quests.title(table, task),
        text=naming.fill(table, quest.text, task),
        goal=quests.goal(table, task),
        where=naming.spot_name(table, spot) if spot else "",
        cell=cell,
        km=_km_to(table, cell) if cell else 0,
        whole_km=round(quests.length(way) * facts.figures_of(table).cell_km),
        inside=quests.stage_of(table, task).inside,
        ready=task.result is None and quests.ready(table, task),
        danger=task.danger,
        reward=task.reward,
        xp=task.xp,
        days_left=contract.days if contract and posted else task.due - table.world.day if task.due else None,
        art=task.creature or "",
        result=task.result or "",
        offers=tuple(offers),
        track=offer(table, "Track", do.Track(task.id), "quest") if live else None,
    )


def _slipping_odds(table: Table) -> str:
    """The chance of leaving unnoticed, while there are foes about who are not after the party."""
    if table.world.fight is None or levels.exploring(table) or sides.hunted(table):
        return ""
    return f"{slipping.contest(table).chance(table):.0%}" if sides.members(table, PARTY) else ""


def _level(table: Table, level: Level) -> LevelView:
    wanted = bool(quests.at_hand(table, inside=True))
    fixtures, odds = [], _slipping_odds(table)
    for fixture in sorted(levels.known(level), key=lambda each: span(each.tile, table.hero.tile)):
        feature = levels.feature_of(table, fixture)
        does = tuple(feature.counter.offers) if feature.counter else ()
        goal = wanted and feature.role in ("heart", "down")
        emptied = feature.role == "heart" and fixture.searched and not goal
        art = feature.art or fixture.kind
        near = fixture.tile == table.hero.tile or adjacent(table.hero.tile, fixture.tile)
        name, text = feature.name, feature.text
        if odds and levels.closes_map(table, fixture):
            name, text = f"{name} {odds}", f"{text} {_SLIPPING}"
        fixtures.append(
            FixtureView(
                fixture.id,
                name,
                text,
                art,
                feature.role,
                does,
                fixture.tile,
                goal,
                emptied,
                near,
            )
        )
    rooms = roofs.rooms(table, charting.known_relief(table)) if table.world.fight else None
    return LevelView(facts.saga_of(table).depth, level.seen, levels.exploring(table), tuple(fixtures), rooms)


def _counter(table: Table, name: str) -> CounterView:
    feature = table.content.feature[name]
    return CounterView(feature.name, feature.text, feature.art or name)


def _offers(table: Table) -> Iterator[Offer]:
    saga, place, level = facts.saga_of(table), facts.here(table), levels.current(table)
    for task in quests.at_hand(table):
        yield offer(
            table, quests.title(table, task), do.Pursue(task.id), "quest", text=quests.goal(table, task)
        )
    if level is None and place and place.kind == "site":
        yield offer(table, f"Enter {place.name}", do.Enter(), "enter")
        yield offer(table, "Find another way in", do.Enter(1), "enter")
    elif level is None and place:
        yield offer(table, f"Enter {place.name}", do.Enter(), "enter")
    elif level and place and table.world.fight:
        if place.kind == "site":
            yield offer(
                table, "Explore", do.Explore(), "explore", text="Walk on until there is something to see."
            )
        yield offer(table, "Halt", do.Halt(), "halt", text="Rest, treat wounds and change armor.")
        if odds := _slipping_odds(table):
            text = f"Slip out of {place.name} by the long way round, which costs hours. {_SLIPPING}"
            yield offer(table, f"Slip out {odds}", do.Leave(), "leave", text=text)
        else:
            yield offer(table, f"Leave {place.name}", do.Leave(), "leave")
    elif level:
        if legality.open_stall(table) and not (talk := offer(table, "Look around", do.Talk(), "talk")).reason:
            yield talk
        yield offer(table, "Back", do.Leave(), "leave")
    if level is None and saga.heading and facts.cell_of(table, saga.heading) != saga.cell:
        label = f"On to {naming.spot_name(table, saga.heading)}"
        yield offer(table, label, do.Go(facts.cell_of(table, saga.heading)), "travel")


def _land(table: Table, cell: Tile) -> Line:
    land = facts.land_at(table, cell)
    return Line(land.name, f"land.{facts.saga_of(table).atlas.land_at(cell)}", text=land.text)


def trek_view(table: Table, goal: Tile) -> TrekView | None:
    atlas = facts.saga_of(table).atlas
    if not atlas.holds(goal):
        return None
    trek = trekking.plan(table, goal)
    land = _land(table, goal) if atlas.seen[goal] else None
    return TrekView(
        tuple(trek.cells),
        _km_to(table, goal),
        round(trek.minutes / 60),
        trek.danger,
        trek.encounter_chance,
        trek.uncharted,
        land,
    )


def campaign_view(table: Table) -> CampaignView:
    saga, content = facts.saga_of(table), table.content
    atlas, place, level, stall = (
        saga.atlas,
        facts.here(table),
        levels.current(table),
        legality.open_stall(table),
    )
    light = content.light[clock.light_at(table)]
    journal = tuple(_quest(table, task) for task in quests.by_urgency(table))
    live = [quest for quest in journal if not quest.result]
    return CampaignView(
        chart=Chart(atlas.seed, atlas.palette, atlas.lands, atlas.roads, atlas.seen),
        cell=saga.cell,
        cell_km=facts.figures_of(table).cell_km,
        land=_land(table, saga.cell),
        biome=facts.land_at(table, saga.cell).ground,
        light=light.name,
        brightness=light.brightness,
        weather=content.weather[saga.weather].name,
        weather_tags=tuple(content.weather[saga.weather].tags),
        act=saga.act,
        shortage=facts.shortage(table),
        water=calendar.water_left(table),
        bank=saga.bank,
        checkpoints=table.world.setup.checkpoints,
        here=_place(table, place) if place else None,
        heading=facts.cell_of(table, saga.heading) if saga.heading else None,
        places=tuple(_place(table, each) for each in atlas.places.values() if each.known),
        graves=tuple((grave.name, grave.cell) for grave in saga.graves),
        quests=journal,
        goal=next((quest for quest in live if quest.id == saga.tracked), live[0] if live else None),
        board=tuple(_quest(table, task, posted=True) for task in stall.contracts) if stall else (),
        people=tuple(
            PersonView(
                p.name,
                p.note,
                p.art,
                offer(table, "Call in the favour", do.CallFavour(role), "quest") if p.favour else None,
            )
            for role, p in saga.people.items()
        ),
        standing=tuple(
            Line(
                content.faction[name].name,
                f"faction.{name}",
                signed(value),
                content.faction[name].text,
                value < 0,
            )
            for name, value in saga.standing.items()
        ),
        level=_level(table, level) if level else None,
        counter=_counter(table, stall.feature) if stall else None,
        offers=tuple(_offers(table)),
        scene=saga.cast.event if saga.cast else "",
        ending_id=saga.ending or "",
        ending=content.ending[saga.ending].name if saga.ending else "",
        epilogue=saga.epilogue,
    )
