"""Fights in a campaign: met by chance, or called for by a scene."""

from game.content.schema.modes.road import Encounter
from game.flow.campaign import dwellers, enter_leave, narrator
from game.flow.combat import encounters, fight_setup
from game.flow.hunts import showdown
from game.flow.modes import camp
from game.protocol.events import Noted
from game.rules import clock
from game.rules.campaign import facts, levels
from game.rules.campaign.story import persons, quests, wards
from game.rules.characters import create, wounds
from game.rules.combat import end_rules, sides
from game.rules.context import GameContext
from game.rules.effects import statuses, verbs
from game.rules.hunts import fates, traits
from game.rules.journey import journey_of
from game.rules.legwork import rivals
from game.rules.map.pathfinding import free_tile
from game.rules.people import prowlers
from game.rules.sentences import say
from game.rules.stealth import alertness
from game.state.campaign.records import Acquaintance, Fate
from game.state.characters.actor import Actor
from game.state.modes.journey import Meeting
from game.state.steps import BattleStep
from game.state.words import ContentText


def encounter_weights(ctx: GameContext, raid: bool = False) -> dict[str, int]:
    """Returns the weight of each encounter possible here. The party's strength never affects it."""
    campaign, content = facts.campaign_state(ctx), ctx.content
    land, danger = facts.land_at(ctx, campaign.cell), facts.danger_at(ctx, campaign.cell)

    def weight(encounter: Encounter) -> int:
        if (
            encounter.danger > danger
            or (raid and not encounter.raids)
            or (encounter.biomes and land.ground not in encounter.biomes)
        ):
            return 0
        drawn = encounter.drawn_by and any(ctx.has(actor, encounter.drawn_by) for actor in ctx.party)
        local = land.factions.get(content.creature[encounter.groups[0].creature].faction, 0)
        return (
            encounter.weight * local * encounter.danger**2 * (content.campaign.drawn_weight if drawn else 1)
        )

    return {
        name: total_weight
        for name, encounter in content.encounter.items()
        if (total_weight := weight(encounter))
    }


def random_encounter(ctx: GameContext, raid: bool = False) -> Meeting | None:
    """Picks a random encounter for this cell, avoiding the last one. None if none is possible."""
    campaign, content, stream = facts.campaign_state(ctx), ctx.content, ctx.stream("encounters")
    weights = encounter_weights(ctx, raid)
    if len(weights) > 1:
        weights.pop(campaign.last_met, None)
    if not weights:
        return None
    name = stream.weighted(list(weights), list(weights.values()))
    campaign.last_met = name
    counts = tuple(max(1, group.count.value(die=stream.die)) for group in content.encounter[name].groups)
    return Meeting(facts.land_at(ctx, campaign.cell).ground, name, counts, campaign.weather)


def advance(ctx: GameContext, step: BattleStep) -> None:
    """Starts the fight on its first run. On its second, after the fight, plays any scene that follows."""
    campaign = facts.campaign_state(ctx)
    if step.begun or ctx.hero.gone:
        ctx.finish(step)
        follows = step.won if campaign.outcome == "won" else step.otherwise
        task = campaign.tasks.get(step.cast.task or 0)
        # A quest can fail in the middle of its own fight, by the death of someone in the party's care.
        lost = task and task.result == "failed" and wards.has_died(ctx, task)
        if follows and not ctx.hero.gone and not lost:
            narrator.play(ctx, follows, step.cast)
        return
    # Nobody enters a fight unconscious: anyone whom a scene has dropped first wakes or dies.
    camp.resolve_deaths(ctx)
    if ctx.hero.gone:
        return
    step.begun = True
    on_level = levels.current(ctx) is not None
    if on_level:
        enter_leave.ensure_open(ctx)
    present = set(ctx.world.actors)
    # Someone on the level may have been knocked out or tied up already, and so cannot fight.
    foes = [foe for foe in _muster(ctx, step) if foe.id not in present or sides.standing(ctx, foe)]
    if not foes:
        campaign.outcome = "won"
        task, quarry = campaign.tasks.get(step.cast.task or 0), persons.find(ctx, step.quarry)
        if task and quarry and quests.stage_of(ctx, task).if_beaten:
            fates.put_out(ctx, task, quarry)
        return
    journey_of(ctx).meeting = None
    if on_level:
        # Those who are on the level already fight from where they stand.
        for foe in [foe for foe in foes if foe.id in present]:
            foe.peaceful = False
            alertness.provoke(ctx, foe, "noise")
        if newcomers := [foe for foe in foes if foe.id not in present]:
            dwellers.place_foes(ctx, newcomers, enter_leave.foe_spawn_tile(ctx))
    else:
        ground = facts.land_at(ctx, campaign.cell).ground
        fight_setup.set_up_fight(
            ctx, ground, clock.light_at(ctx), campaign.weather, [foes], close=step.close, staging=step.staging
        )
        if task := campaign.tasks.get(step.cast.task or 0):
            # A prisoner is behind the party, and anyone else's captive is behind their captors.
            ends = (ctx.hero, foes[0]) if task.hunt else (foes[0], ctx.hero)
            wards.hold_behind(ctx, task, *ends)
    for name in step.allies:
        tile = free_tile(ctx, ctx.hero.tile)
        create.spawn(ctx, name).tile = tile
    ctx.map.sides[foes[0].side].implacable = step.implacable
    ctx.fight.visitors += [foe.id for foe in foes]
    ctx.fight.end_rule = step.end_rule
    objective = None if showdown.review(ctx) else step.objective
    encounters.begin(ctx, None if step.first == "rolled" else step.first, objective, step.quarry)


def _muster(ctx: GameContext, step: BattleStep) -> list[Actor]:
    """Makes a scene's foes. The quest's target and the person in the picture come as they last were."""
    task = facts.campaign_state(ctx).tasks.get(step.cast.task or 0)
    kinds, known = list(step.foes), []
    quarry, shown = persons.quarry(ctx, task), persons.find(ctx, step.cast.shown)
    if step.target and task and quarry and task.fate == "at_large" and not quarry.gone:
        known.append(quarry)
        step.quarry = quarry.id
    if shown and shown is not quarry and shown.origin in kinds and shown.conscious:
        kinds.remove(shown.origin)
        known.append(shown)
    known += filter(None, (persons.find(ctx, number) for number in step.crew))
    for actor in known:
        # Those of a lair may be on the map already, and asleep.
        if actor.id in ctx.world.actors:
            statuses.remove_granting(ctx, actor, "asleep")
        else:
            persons.bring_on(ctx, actor)
    if task and task.hunt and quarry:
        traits.bestow(ctx, task.hunt, quarry)
    return [*known, *(create.spawn(ctx, name) for name in kinds)]


def raid_on_level(ctx: GameContext) -> None:
    """Brings a few of the level's people down on a party that is resting there."""
    # Nobody enters a fight unconscious.
    camp.resolve_deaths(ctx)
    if ctx.hero.gone:
        return
    enter_leave.ensure_open(ctx)
    journey_of(ctx).meeting = None
    raiders = prowlers.pick(ctx)
    fight_setup.place_group(ctx, raiders, enter_leave.foe_spawn_tile(ctx), ctx.hero.tile)
    for actor in raiders:
        alertness.provoke(ctx, actor, "noise")
    verbs.run_triggers(ctx)
    encounters.begin_unplanned(ctx)


def record_outcome(ctx: GameContext) -> None:
    """Records a fight's results: who holds the ground, the quest target's fate and who may return."""
    campaign, rules = facts.campaign_state(ctx), facts.campaign_rules(ctx)
    foes = end_rules.foes(ctx)
    campaign.outcome = ctx.fight.outcome
    campaign.routed = ctx.fight.outcome not in ("won", "parleyed") and any(
        sides.standing(ctx, foe) for foe in foes
    )
    narrator.update_pacing(ctx, bool(foes))
    rivals.after_fight(ctx, won=ctx.fight.outcome == "won")
    wards.settle(ctx)
    battle = next((step for step in ctx.world.stack if isinstance(step, BattleStep) and step.begun), None)
    task = campaign.tasks.get(battle.cast.task or 0) if battle else None
    if battle and (objective := ctx.fight.objective):
        # The map is closed before the next scene is picked, so the objective's part in that is settled here.
        if objective.result == "failed":
            battle.won = battle.failed or battle.won
        elif any(sides.standing(ctx, foe) for foe in foes):
            battle.won = battle.done or battle.won
    hunted = {number for each in campaign.tasks.values() if each.hunt for number in each.roles.values()}
    showdown.settle(ctx, task)
    for foe in [foe for foe in foes if foe.id not in hunted]:
        if task and battle and foe.id == battle.quarry:
            task.fate = _fate(ctx, foe, held=not campaign.routed and ctx.fight.outcome != "defeated")
        elif ctx.fight.outcome == "won" and ctx.has(foe, "human") and foe.conscious != (foe.gone == "fled"):
            spared = foe.conscious and not sides.standing(ctx, foe)
            role = rules.spared_role if spared else rules.escaped_role
            if role not in campaign.people:
                note = say(
                    "spared" if spared else "got_away", ContentText(foe.kind, foe.origin), ctx.world.day
                )
                persons.give_name(ctx, foe, ctx.stream("story"))
                persons.adopt(ctx, foe)
                campaign.people[role] = Acquaintance(foe.id, note)
    if level := levels.current(ctx):
        enter_leave.store_unowned_piles(ctx, level)


def _fate(ctx: GameContext, target: Actor, held: bool) -> Fate:
    """Decides a quest target's fate. A fallen one makes a death roll, since a live one is worth more."""
    if not target.lf and not target.gone:
        wounds.death_roll(ctx, target, wakes=not held)
        if held and not target.gone:
            ctx.tell(Noted(f"{target.name} survives, and is tied up on the spot."))
            return "alive"
    if target.gone == "dead":
        return "dead"
    return "alive" if held and target.conscious else "at_large"
