"""Starting a campaign, and what follows a death: a checkpoint or a successor."""

from copy import deepcopy

from msgspec.structs import replace

from game.base.errors import Refusal
from game.base.streams import Stream, derive
from game.flow import road
from game.flow.campaign import counters, narrator
from game.gen.overworld import generate_atlas
from game.protocol.events import Noted
from game.rules import clock, gear
from game.rules.campaign import calendar, charts, facts, quests
from game.rules.table import Table
from game.state.campaign import Grave, Saga
from game.state.journey import Journey
from game.state.steps import CreationStep, OverStep, RoamStep


def begin(table: Table, pregen: str | None) -> None:
    world, figures = table.world, facts.figures_of(table)
    first = world.saga is None
    if first:
        atlas = generate_atlas(table.content, derive(world.setup.seed, "atlas"))
        world.minutes = figures.start_hour * clock.HOUR
        world.saga = Saga(atlas, (atlas.size[0] // 2, atlas.size[1] // 2), calendar.weather_on(table, 1))
    saga = facts.saga_of(table)
    saga.cell = charts.find(table, figures.start, Stream(world.setup.seed, "start")).cell
    world.journey = Journey(facts.land_at(table, saga.cell).ground)
    charts.see_around(table, saga.cell, 2 * figures.sight_cells)
    counters.keep_checkpoint(table)
    saga.played += [pregen] if pregen else []
    table.push(RoamStep())
    if pregen in figures.threads:
        quests.start(table, figures.threads[pregen])
    narrator.play(table, figures.opening if first else figures.succession)


def restore(table: Table) -> bool:
    """The party is put back as it last stood in a town. The world goes on."""
    world, saga = table.world, facts.saga_of(table)
    if saga.checkpoint is None:
        return False
    party, place = deepcopy(saga.checkpoint.party), saga.atlas.places[saga.checkpoint.place]
    table.tell(Noted(f"{table.hero.name} falls. The story picks up again at {place.name}.", warning=True))
    world.actors, world.party = {actor.id: actor for actor in party}, [actor.id for actor in party]
    for actor in party:
        # What was dropped or sold since is still in the world, under its old id.
        ids = {item.id: world.new_id() for item in actor.items}
        actor.items = [replace(item, id=ids[item.id], host=ids.get(item.host or 0)) for item in actor.items]
    journey = road.journey_of(table)
    saga.cell, saga.dry_days, saga.heading = place.cell, 0, None
    journey.spoils, journey.trackers, journey.camp = [], [], None
    clock.pass_time(table, facts.figures_of(table).recovery_hours * clock.HOUR)
    return True


def succeed(table: Table, step: OverStep) -> None:
    """Someone new takes up the work in the same world. The story and the map carry over; debts do not."""
    world, saga = table.world, table.world.saga
    if saga is None or saga.ending:
        raise Refusal("This game is over.")
    hero, figures = table.hero, facts.figures_of(table)
    loose = [item for item in hero.items if item.host is None and not table.content.item[item.kind].implant]
    gear_left = [lifted for item in loose for lifted in gear.lift(hero.items, item)]
    saga.graves.append(Grave(hero.name, saga.cell, hero.credits, gear_left, hero.reloads))
    for task in quests.under_way(table):
        if task.kind == "contract" or task.origin in figures.threads.values():
            task.result = "failed"
    # What the last hero's flaws brought on is still to come for the next.
    events = table.content.event
    saga.dealt = {
        name: day
        for name, day in saga.dealt.items()
        if name in events and not any(c.disadvantage for c in events[name].when)
    }
    saga.standing, saga.people, saga.agenda = {}, {}, []
    saga.bank, saga.arrears, saga.dry_days, saga.heading = 0, 0, 0, None
    world.actors, world.party, world.journey = {}, [], None
    table.finish(step)
    table.push(CreationStep())
