"""Fights in a campaign: met by chance, or called for by a scene."""

from game.content.schema.road import Encounter
from game.flow.campaign import enter_leave, narrator
from game.flow.combat import encounters, fight_setup
from game.flow.modes import camp, long_road
from game.protocol.events import Noted
from game.rules import clock
from game.rules.campaign import facts, levels
from game.rules.campaign.story import naming
from game.rules.characters import create, wounds
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.map.pathfinding import free_tile
from game.state.campaign.records import Fate, Person
from game.state.characters.actor import Actor
from game.state.combat.fight import PARTY
from game.state.modes.journey import Route
from game.state.steps import BattleStep


def abroad(ctx: GameContext, raid: bool = False) -> dict[str, int]:
    """Who may be met here, by weight. It depends on the land and the act, never on the party's strength."""
    campaign, content = facts.campaign_state(ctx), ctx.content
    land, danger = facts.land_at(ctx, campaign.cell), facts.danger_at(ctx, campaign.cell)

    def weight(meeting: Encounter) -> int:
        if (
            meeting.danger > danger
            or (raid and not meeting.raids)
            or (meeting.biomes and land.ground not in meeting.biomes)
        ):
            return 0
        drawn = meeting.drawn_by and any(ctx.has(actor, meeting.drawn_by) for actor in ctx.party)
        local = land.factions.get(content.creature[meeting.groups[0].creature].faction, 0)
        return meeting.weight * local * meeting.danger**2 * (content.campaign.drawn_weight if drawn else 1)

    return {name: heft for name, meeting in content.encounter.items() if (heft := weight(meeting))}


def chance_route(ctx: GameContext, raid: bool = False) -> Route | None:
    campaign, content, picks = facts.campaign_state(ctx), ctx.content, ctx.stream("encounters")
    weights = abroad(ctx, raid)
    if len(weights) > 1:
        weights.pop(campaign.last_met, None)
    if not weights:
        return None
    name = picks.weighted(list(weights), list(weights.values()))
    campaign.last_met = name
    counts = tuple(max(1, group.count.value(die=picks.die)) for group in content.encounter[name].groups)
    return Route(facts.land_at(ctx, campaign.cell).ground, name, counts, campaign.weather, 0, 0)


def advance(ctx: GameContext, step: BattleStep) -> None:
    campaign = facts.campaign_state(ctx)
    if step.begun or ctx.hero.gone:
        ctx.finish(step)
        follows = step.won if campaign.outcome == "won" else step.otherwise
        if follows and not ctx.hero.gone:
            narrator.play(ctx, follows, step.cast)
        return
    # Nobody is carried into a fight senseless: whoever a scene has dropped comes round first, or dies.
    camp.bury(ctx)
    if ctx.hero.gone:
        return
    step.begun = True
    task = campaign.tasks.get(step.cast.task or 0)
    on_level = levels.current(ctx) is not None
    if on_level:
        enter_leave.ensure_open(ctx, keep=step)
    foes = [create.spawn(ctx, name) for name in step.foes]
    if step.target and task and task.creature and task.fate == "at_large":
        foes.insert(0, create.spawn(ctx, task.creature))
        foes[0].name, step.quarry = task.target, foes[0].id
    if not foes:
        campaign.outcome = "won"
        return
    long_road.journey_of(ctx).meeting = None
    if on_level:
        enter_leave.admit(ctx, foes, enter_leave.lurking_place(ctx))
    else:
        ground = facts.land_at(ctx, campaign.cell).ground
        fight_setup.stage(ctx, ground, clock.light_at(ctx), campaign.weather, [foes], close=step.close)
    for name in step.allies:
        tile = free_tile(ctx, ctx.hero.tile)
        create.spawn(ctx, name).tile = tile
    ctx.fight.sides[fight_setup.FOES].implacable = step.implacable
    encounters.begin(ctx, None if step.first == "rolled" else step.first)


def take_stock(ctx: GameContext) -> None:
    """As a fight ends: what became of a named target, who will be back, and who holds the ground."""
    campaign, figures, fight = facts.campaign_state(ctx), facts.campaign_rules(ctx), ctx.fight
    foes = [actor for actor in ctx.world.actors.values() if actor.side != PARTY]
    campaign.outcome = fight.outcome
    campaign.routed = fight.outcome not in ("won", "parleyed") and any(
        sides.standing(ctx, foe) for foe in foes
    )
    narrator.pace(ctx, bool(foes))
    battle = next((step for step in ctx.world.stack if isinstance(step, BattleStep) and step.begun), None)
    task = campaign.tasks.get(battle.cast.task or 0) if battle else None
    for foe in foes:
        if task and battle and foe.id == battle.quarry:
            task.fate = _fate(ctx, foe, held=not campaign.routed and fight.outcome != "defeated")
        elif fight.outcome == "won" and ctx.has(foe, "human") and foe.conscious != (foe.gone == "fled"):
            spared = foe.conscious
            role = figures.spared_role if spared else figures.escaped_role
            how = "You spared them" if spared else "They got away from you"
            note = f"{foe.name}. {how} on day {ctx.world.day}."
            campaign.people.setdefault(role, Person(naming.stranger(ctx, ctx.stream("story")), note, foe.art))
    if levels.current(ctx):
        enter_leave.pack_up(ctx, dens=campaign.routed and battle is None)


def _fate(ctx: GameContext, target: Actor, held: bool) -> Fate:
    """A fallen target makes a death roll like anyone else: a live one is worth more."""
    if not target.lf and not target.gone:
        wounds.death_roll(ctx, target, wakes=not held)
        if held and not target.gone:
            ctx.tell(Noted(f"{target.name} survives, and is tied up on the spot."))
            return "alive"
    if target.gone == "dead":
        return "dead"
    return "alive" if held and target.conscious else "at_large"
