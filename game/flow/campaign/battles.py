"""Fights in a campaign: met by chance, or called for by a scene."""

from game.content.schema.road import Meeting
from game.flow import camp, contact, road, staging
from game.flow.campaign import narrator, visits
from game.protocol.events import Noted
from game.rules import clock, making, sides, wounds
from game.rules.campaign import facts, levels, naming
from game.rules.routes import free_tile
from game.rules.table import Table
from game.state.actor import Actor
from game.state.campaign import Fate, Person
from game.state.fight import PARTY
from game.state.journey import Route
from game.state.steps import BattleStep


def abroad(table: Table, raid: bool = False) -> dict[str, int]:
    """Who may be met here, by weight. It depends on the land and the act, never on the party's strength."""
    saga, content = facts.saga_of(table), table.content
    land, danger = facts.land_at(table, saga.cell), facts.danger_at(table, saga.cell)

    def weight(meeting: Meeting) -> int:
        if (
            meeting.danger > danger
            or (raid and not meeting.raids)
            or (meeting.biomes and land.ground not in meeting.biomes)
        ):
            return 0
        drawn = meeting.drawn_by and any(table.has(actor, meeting.drawn_by) for actor in table.party)
        local = land.factions.get(content.creature[meeting.groups[0].creature].faction, 0)
        return meeting.weight * local * meeting.danger**2 * (content.campaign.drawn_weight if drawn else 1)

    return {name: heft for name, meeting in content.encounter.items() if (heft := weight(meeting))}


def chance_route(table: Table, raid: bool = False) -> Route | None:
    saga, content, picks = facts.saga_of(table), table.content, table.stream("encounters")
    weights = abroad(table, raid)
    if len(weights) > 1:
        weights.pop(saga.last_met, None)
    if not weights:
        return None
    name = picks.weighted(list(weights), list(weights.values()))
    saga.last_met = name
    counts = tuple(max(1, group.count.value(die=picks.die)) for group in content.encounter[name].groups)
    return Route(facts.land_at(table, saga.cell).ground, name, counts, saga.weather, 0, 0)


def advance(table: Table, step: BattleStep) -> None:
    saga = facts.saga_of(table)
    if step.begun or table.hero.gone:
        table.finish(step)
        follows = step.won if saga.outcome == "won" else step.otherwise
        if follows and not table.hero.gone:
            narrator.play(table, follows, step.cast)
        return
    # Nobody is carried into a fight senseless: whoever a scene has dropped comes round first, or dies.
    camp.bury(table)
    if table.hero.gone:
        return
    step.begun = True
    task = saga.tasks.get(step.cast.task or 0)
    on_level = levels.current(table) is not None
    if on_level:
        visits.ensure_open(table, keep=step)
    foes = [making.spawn(table, name) for name in step.foes]
    if step.target and task and task.creature and task.fate == "at_large":
        foes.insert(0, making.spawn(table, task.creature))
        foes[0].name, step.quarry = task.target, foes[0].id
    if not foes:
        saga.outcome = "won"
        return
    road.journey_of(table).meeting = None
    if on_level:
        visits.admit(table, foes, visits.lurking_place(table))
    else:
        ground = facts.land_at(table, saga.cell).ground
        staging.stage(table, ground, clock.light_at(table), saga.weather, [foes], close=step.close)
    for name in step.allies:
        tile = free_tile(table, table.hero.tile)
        making.spawn(table, name).tile = tile
    table.fight.sides[staging.FOES].implacable = step.implacable
    contact.begin(table, None if step.first == "rolled" else step.first)


def take_stock(table: Table) -> None:
    """As a fight ends: what became of a named target, who will be back, and who holds the ground."""
    saga, figures, fight = facts.saga_of(table), facts.figures_of(table), table.fight
    foes = [actor for actor in table.world.actors.values() if actor.side != PARTY]
    saga.outcome = fight.outcome
    saga.routed = fight.outcome not in ("won", "parleyed") and any(sides.standing(table, foe) for foe in foes)
    narrator.pace(table, bool(foes))
    battle = next((step for step in table.world.stack if isinstance(step, BattleStep) and step.begun), None)
    task = saga.tasks.get(battle.cast.task or 0) if battle else None
    for foe in foes:
        if task and battle and foe.id == battle.quarry:
            task.fate = _fate(table, foe, held=not saga.routed and fight.outcome != "defeated")
        elif fight.outcome == "won" and table.has(foe, "human") and foe.conscious != (foe.gone == "fled"):
            spared = foe.conscious
            role = figures.spared_role if spared else figures.escaped_role
            how = "You spared them" if spared else "They got away from you"
            note = f"{foe.name}. {how} on day {table.world.day}."
            saga.people.setdefault(role, Person(naming.stranger(table, table.stream("story")), note, foe.art))
    if levels.current(table):
        visits.pack_up(table, dens=saga.routed and battle is None)


def _fate(table: Table, target: Actor, held: bool) -> Fate:
    """A fallen target makes a death roll like anyone else: a live one is worth more."""
    if not target.lf and not target.gone:
        wounds.death_roll(table, target, wakes=not held)
        if held and not target.gone:
            table.tell(Noted(f"{target.name} survives, and is tied up on the spot."))
            return "alive"
    if target.gone == "dead":
        return "dead"
    return "alive" if held and target.conscious else "at_large"
