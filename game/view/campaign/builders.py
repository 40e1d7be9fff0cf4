"""Building the campaign's view from what the party has seen and done."""

from collections.abc import Iterator

from game.base.geometry import Tile, adjacent, span
from game.base.words import signed
from game.protocol import commands as do
from game.rules import clock
from game.rules.campaign import calendar, facts, legality, levels, travel_routes
from game.rules.campaign.story import naming, persons, quests
from game.rules.combat import sides, slipping_away
from game.rules.companions import limits
from game.rules.context import GameContext
from game.rules.machines import power
from game.rules.map import roofs
from game.rules.perception import charting
from game.rules.towns import townsfolk
from game.state.campaign.atlas import Place
from game.state.campaign.records import QuestState
from game.state.map.level import Level
from game.state.map.local_map import PARTY
from game.view import machines
from game.view.campaign import people
from game.view.campaign.records import (
    CampaignView,
    Chart,
    CounterView,
    FixtureView,
    LawView,
    LevelView,
    PlaceView,
    QuestView,
    TrekView,
)
from game.view.offers import offer
from game.view.records import Line, Offer
from game.view.stealth import deeds

_SLIPPING = "With foes about it takes a Stealth roll, and a failure gives you away."


def _place(ctx: GameContext, place: Place) -> PlaceView:
    town = facts.town_of(ctx, place)
    entry = town or ctx.content.site[place.origin]
    services = tuple(town.services) if town and not place.dark else ()
    danger = facts.danger_at(ctx, place.cell)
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
        tuple(ctx.content.feature[name].name for name in services),
        services,
    )


def _km_to(ctx: GameContext, cell: Tile) -> int:
    return round(span(facts.campaign_state(ctx).cell, cell) * facts.campaign_rules(ctx).cell_km)


def _quest(ctx: GameContext, task: QuestState, posted: bool = False) -> QuestView:
    """Builds a quest's view. `posted` means that it is on offer at a counter and not yet accepted."""
    quest, live = quests.quest_of(ctx, task), task.result is None and not posted
    spot = quests.spot_of(ctx, task) if task.result is None else None
    cell = facts.cell_of(ctx, spot) if spot else None
    contract = ctx.content.contract[task.origin] if task.kind == "contract" else None
    offers = [offer(ctx, "Accept", do.Accept(task.id), "quest")] if posted else []
    if contract and live:
        price = f"It costs standing. {limits.warnings(ctx, limits.against_giving_up(ctx))}".strip()
        offers.append(offer(ctx, "Abandon", do.Abandon(task.id), "quest", text=price))
    quarry = persons.quarry(ctx, task)
    way = quests.way_of(ctx, quest, task.spots) if posted else []
    return QuestView(
        id=task.id,
        kind=contract.kind if contract else "story",
        title=quests.title(ctx, task),
        text=naming.fill(ctx, quest.text, task),
        goal=quests.goal(ctx, task),
        where=naming.spot_name(ctx, spot) if spot else "",
        cell=cell,
        km=_km_to(ctx, cell) if cell else 0,
        whole_km=round(quests.length(way) * facts.campaign_rules(ctx).cell_km),
        inside=quests.stage_of(ctx, task).inside,
        ready=task.result is None and quests.ready(ctx, task),
        danger=task.danger,
        reward=task.reward,
        xp=task.xp,
        days_left=contract.days if contract and posted else task.due - ctx.world.day if task.due else None,
        art=quarry.art if quarry else "",
        result=task.result or "",
        offers=tuple(offers),
        track=offer(ctx, "Track", do.Track(task.id), "quest") if live else None,
        people=people.of_quest(ctx, task),
    )


def _slipping_odds(ctx: GameContext) -> str:
    """The chance of leaving unnoticed, as a percentage.

    Empty unless there are foes about who are not hunting the party.
    """
    if ctx.world.map is None or levels.exploring(ctx) or sides.party_detected(ctx):
        return ""
    return f"{slipping_away.contest(ctx).chance(ctx):.0%}" if sides.members(ctx, PARTY) else ""


def _level(ctx: GameContext, level: Level) -> LevelView:
    quest_here = bool(quests.playable_here(ctx, inside=True))
    fixtures, odds = [], _slipping_odds(ctx)
    dead = power.dead_tiles(ctx.content, level)
    for fixture in sorted(levels.known(level), key=lambda each: span(each.tile, ctx.hero.tile)):
        feature = levels.feature_of(ctx, fixture)
        services = tuple(feature.counter.offers) if feature.counter else ()
        goal = quest_here and (feature.role == "down" or bool(quests.waiting_at(ctx, level, fixture)))
        emptied = feature.role == "heart" and fixture.searched and not goal
        art = feature.art or fixture.kind
        if feature.premises and fixture.behind is not None:
            art = feature.premises.art
        near = fixture.tile == ctx.hero.tile or adjacent(ctx.hero.tile, fixture.tile)
        name, text = feature.name, feature.text
        if odds and levels.closes_map(ctx, fixture):
            name, text = f"{name} {odds}", f"{text} {_SLIPPING}"
        person, person_at = people.at_fixture(ctx, fixture)
        view = FixtureView(
            fixture.id,
            name,
            text,
            art,
            feature.role,
            services,
            fixture.tile,
            goal,
            emptied,
            near,
            in_shop=townsfolk.counter_for(level, fixture) is not None,
            sign=feature.art if fixture.behind is not None else "",
            landmark=fixture.kind == townsfolk.populace(ctx).landmark,
            worked=levels.is_worked(ctx, fixture),
            person=person,
            person_at=person_at,
        )
        fixtures.append(machines.described(ctx, level, fixture, view, dead))
    rooms = roofs.rooms(ctx, charting.known_grid(ctx)) if ctx.world.map else None
    blood = tuple(tile for tile in level.blood if level.seen[tile])
    return LevelView(
        facts.campaign_state(ctx).depth,
        level.seen,
        levels.exploring(ctx),
        tuple(fixtures),
        rooms,
        blood,
        law=_law(ctx),
    )


def _indoors(ctx: GameContext) -> bool:
    campaign = facts.campaign_state(ctx)
    event = ctx.content.event.get(campaign.cast.event) if campaign.cast else None
    task = facts.scene_quest(ctx)
    at_heart = task is not None and campaign.inside is not None and quests.stage_of(ctx, task).inside
    in_shop = (stall := legality.open_stall(ctx)) and people.keeper(ctx, stall.feature)
    if in_shop or (event and (event.indoors or at_heart)):
        return True
    return ctx.world.map is not None and roofs.sheltered(ctx, ctx.hero.tile)


def _law(ctx: GameContext) -> LawView | None:
    ledger = townsfolk.town_ledger(ctx)
    if ledger is None or not (ledger.fine or ledger.deeds):
        return None
    witnesses = [actor for actor in townsfolk.everyone(ctx) if townsfolk.is_witness(ledger, actor)]
    return LawView(ledger.fine, len(witnesses), tuple(actor.tile for actor in witnesses if ctx.shown(actor)))


def _counter(ctx: GameContext, name: str) -> CounterView:
    feature = ctx.content.feature[name]
    return CounterView(feature.name, feature.text, feature.art or name, people.keeper(ctx, name))


def _offers(ctx: GameContext) -> Iterator[Offer]:
    """The campaign commands that apply where the party is, such as entering or leaving a place."""
    campaign, place, level = facts.campaign_state(ctx), facts.here(ctx), levels.current(ctx)
    for task in quests.playable_here(ctx):
        yield offer(ctx, quests.title(ctx, task), do.Pursue(task.id), "quest", text=quests.goal(ctx, task))
    if level is None and place and place.kind == "site":
        yield offer(ctx, f"Enter {place.name}", do.Enter(), "enter")
        yield offer(ctx, "Find another way in", do.Enter(1), "enter")
    elif level is None and place:
        yield offer(ctx, f"Enter {place.name}", do.Enter(), "enter")
    elif level and place and ctx.world.map:
        if place.kind == "site":
            text = "Walk on, out of watchers' sight, until there is something to decide."
            careful = offer(ctx, "Explore", do.Explore(unseen=True), "explore", text=text)
            yield careful
            if careful.reason:
                text = "Walk on by the least risky way, though it is watched or trapped."
                if not (bold := offer(ctx, "Risk it", do.Explore(), "explore", text=text)).reason:
                    yield bold
        for person in townsfolk.within_call(ctx)[:1]:
            yield offer(ctx, f"Speak to {person.name}", do.Talk(person.id), "talk")
        yield from deeds.offers(ctx)
        yield offer(ctx, "Halt", do.Halt(), "halt", text="Rest, treat wounds and change armor.")
        if odds := _slipping_odds(ctx):
            text = f"Slip out of {place.name} by the long way round, which costs hours. {_SLIPPING}"
            yield offer(ctx, f"Slip out {odds}", do.Leave(), "leave", text=text)
        else:
            yield offer(ctx, f"Leave {place.name}", do.Leave(), "leave")
    elif level:
        if legality.open_stall(ctx) and not (talk := offer(ctx, "Look around", do.Talk(), "talk")).reason:
            yield talk
        yield offer(ctx, "Back", do.Leave(), "leave")
    if level is None and campaign.heading and facts.cell_of(ctx, campaign.heading) != campaign.cell:
        label = f"On to {naming.spot_name(ctx, campaign.heading)}"
        yield offer(ctx, label, do.Go(facts.cell_of(ctx, campaign.heading)), "travel")


def _land(ctx: GameContext, cell: Tile) -> Line:
    land = facts.land_at(ctx, cell)
    return Line(land.name, f"land.{facts.campaign_state(ctx).atlas.land_at(cell)}", text=land.text)


def trek_view(ctx: GameContext, goal: Tile) -> TrekView | None:
    atlas = facts.campaign_state(ctx).atlas
    if not atlas.holds(goal):
        return None
    trek = travel_routes.plan(ctx, goal)
    land = _land(ctx, goal) if atlas.seen[goal] else None
    return TrekView(
        tuple(trek.cells),
        _km_to(ctx, goal),
        round(trek.minutes / 60),
        trek.danger,
        trek.encounter_chance,
        trek.uncharted,
        land,
    )


def campaign_view(ctx: GameContext) -> CampaignView:
    campaign, content = facts.campaign_state(ctx), ctx.content
    atlas, place, level, stall = (
        campaign.atlas,
        facts.here(ctx),
        levels.current(ctx),
        legality.open_stall(ctx),
    )
    light = content.light[clock.light_at(ctx)]
    journal = tuple(_quest(ctx, task) for task in quests.by_urgency(ctx))
    live = [quest for quest in journal if not quest.result]
    return CampaignView(
        chart=Chart(atlas.seed, atlas.palette, atlas.lands, atlas.roads, atlas.seen),
        cell=campaign.cell,
        cell_km=facts.campaign_rules(ctx).cell_km,
        land=_land(ctx, campaign.cell),
        biome=facts.land_at(ctx, campaign.cell).ground,
        light=light.name,
        brightness=light.brightness,
        weather=content.weather[campaign.weather].name,
        weather_tags=tuple(content.weather[campaign.weather].tags),
        act=campaign.act,
        shortage=facts.shortage(ctx),
        water=calendar.water_left(ctx),
        bank=campaign.bank,
        checkpoints=ctx.world.setup.checkpoints,
        here=_place(ctx, place) if place else None,
        heading=facts.cell_of(ctx, campaign.heading) if campaign.heading else None,
        places=tuple(_place(ctx, each) for each in atlas.places.values() if each.known),
        graves=tuple((naming.told(ctx, grave.name), grave.cell) for grave in campaign.graves),
        quests=journal,
        goal=next((quest for quest in live if quest.id == campaign.tracked), live[0] if live else None),
        board=tuple(_quest(ctx, task, posted=True) for task in stall.contracts) if stall else (),
        people=tuple(people.acquaintances(ctx)),
        standing=tuple(
            Line(
                content.faction[name].name,
                f"faction.{name}",
                signed(value),
                content.faction[name].text,
                value < 0,
            )
            for name, value in campaign.standing.items()
        ),
        level=_level(ctx, level) if level else None,
        counter=_counter(ctx, stall.feature) if stall else None,
        offers=tuple(_offers(ctx)),
        scene=campaign.cast.event if campaign.cast else "",
        ending_id=campaign.ending or "",
        ending=content.ending[campaign.ending].name if campaign.ending else "",
        epilogue=naming.told(ctx, campaign.epilogue),
        pictured=people.in_scene(ctx),
        wards=tuple(people.in_care(ctx)),
        indoors=_indoors(ctx),
    )
