"""After a fight: lingering harm, first aid, death rolls, and the way back to camp."""

from game.base.errors import Refusal
from game.content.schema.people import Faction
from game.flow.campaign import battles, enter_leave
from game.flow.combat import objectives, spoils
from game.flow.modes import long_road
from game.flow.stealth import lying_low
from game.protocol.commands import Use
from game.protocol.events import FightEnded, Noted, Outcome
from game.protocol.prompts import Choice, Option
from game.rules import clock
from game.rules.campaign import facts
from game.rules.campaign.story import naming
from game.rules.characters import wounds
from game.rules.combat import end_rules, morale, sides
from game.rules.context import GameContext
from game.rules.effects import actions, statuses, verbs
from game.rules.effects.triggers import queue_triggers
from game.rules.journey import journey_of
from game.rules.map.positioning import as_if_at
from game.rules.objectives import progress, stakes
from game.rules.sentences import say
from game.state.campaign.records import SceneCast, ScheduledScene
from game.state.modes.journey import Journey
from game.state.steps import AftermathStep, OverStep
from game.state.words import Words

TITLES: dict[Outcome, str] = {
    "won": "The field is yours",
    "defeated": "You are beaten",
    "surrendered": "You give up",
    "escaped": "You get away",
    "avoided": "No fight today",
    "parleyed": "You part in peace",
    "drawn": "Neither side can finish it",
}
# The titles for a hero who was down when the fight ended.
HERO_FELL_TITLES: dict[Outcome, str] = {
    "won": "{hero} fell, but the party won",
    "escaped": "{hero} is carried away",
    "parleyed": "{hero} fell, and the party made peace",
}
# Poison that is still working is played out for at most this long.
LINGERING_ROUNDS = 20


def advance(ctx: GameContext, step: AftermathStep) -> Choice | None:
    """Applies the fight's results on its first run, and shows their summary on the next."""
    outcome, journey = ctx.fight.outcome, ctx.world.journey
    assert outcome is not None
    if step.summary is None:
        ctx.map.standing_order = None
        ctx.fight.hero_fell = not ctx.hero.lf
        objectives.close(ctx, outcome)
        ctx.tell(FightEnded(outcome))
        if journey is None:
            ctx.finish(step)
            ctx.push(OverStep())
            return None
        if ctx.world.campaign:
            battles.record_outcome(ctx)
        step.summary = _apply_results(ctx, journey, outcome)
        return None
    return question(ctx, step)


def question(ctx: GameContext, step: AftermathStep) -> Choice:
    outcome = ctx.fight.outcome
    assert outcome is not None
    dead = ctx.hero.gone == "dead"
    title = _title(ctx, outcome)
    label = "Go on" if ctx.world.campaign else "Read the obituary" if dead else "Make camp"
    text = f"{'' if dead else objectives.summary(ctx)} {_summary(ctx, step)}".strip()
    if lying_low.refuge(ctx):
        return Choice(
            "aftermath", title, text, (Option("go_on", "Get clear of the place"), lying_low.LIE_LOW)
        )
    return Choice("aftermath", title, text, (Option("go_on", label),))


def _summary(ctx: GameContext, step: AftermathStep) -> str:
    return naming.told(ctx, say("sentences", *step.summary or ()))


def _title(ctx: GameContext, outcome: Outcome) -> str:
    """Returns the summary's title, which does not credit a fallen hero with what the companions did."""
    hero = ctx.hero
    if hero.gone == "dead":
        return f"{hero.name} is dead"
    if foe := sides.intruder(ctx, hero):
        return f"{foe.name} has taken {hero.name}"
    if ctx.fight.hero_fell and outcome in HERO_FELL_TITLES:
        return HERO_FELL_TITLES[outcome].format(hero=hero.name)
    if ctx.fight.slipped:
        return "You give them the slip"
    if outcome == "won" and not objectives.leaves_time_to_search(ctx):
        return TITLES["escaped"]
    return TITLES[outcome]


def _apply_results(ctx: GameContext, journey: Journey, outcome: Outcome) -> list[Words]:
    """Settles wounds, deaths, loot and XP. Returns the sentences of the summary."""
    hero = ctx.hero
    beaten = outcome in ("defeated", "surrendered")
    victors = _victors(ctx) if beaten else None
    slayers = victors if victors and victors.victory == "kill" else None
    lines = _abandon_stranded(ctx) if outcome == "escaped" else []
    lines += [
        say("possessed", foe.called, actor.called)
        for actor in ctx.party
        if (foe := sides.intruder(ctx, actor)) and not sides.standing(ctx, foe)
    ]
    _run_lingering_statuses(ctx)
    fallen = [actor for actor in ctx.party if not actor.lf and not actor.gone]
    for actor in ctx.party:
        statuses.end_of_fight(ctx, actor)
        if slayers and actor.gone is None:
            wounds.kill(ctx, actor)
        if actor.gone == "fled":
            actor.gone = None
    if not beaten:
        _give_first_aid(ctx)
    lines += [say("brought_round", actor.called, actor.lf) for actor in fallen if actor.lf]
    for actor in ctx.party:
        if not actor.lf and not actor.gone:
            wounds.death_roll(ctx, actor)
            lines.append(say("dies", actor.called) if actor.gone else say("wakes", actor.called, actor.lf))
    _record_foes(ctx, journey, outcome)
    if hero.gone:
        ending: list[Words] = [say("felled_by", hero.felled_by)] if hero.felled_by else []
        return [*ending, spoils.victory_text(ctx, slayers)] if slayers else ending
    if outcome in ("escaped", "drawn"):
        lines += spoils.left_behind(ctx)
    else:
        spoils.recover_dropped(ctx, journey, everything=not beaten and objectives.leaves_time_to_search(ctx))
    if victors and victors.captures and (campaign := ctx.world.campaign):
        campaign.agenda.insert(0, ScheduledScene(victors.captures, ctx.world.minutes, SceneCast()))
        lines.append(say("captured"))
    elif victors:
        lines += spoils.rob_party(ctx, victors)
    if outcome in ("won", "parleyed", "avoided") and objectives.leaves_time_to_search(ctx):
        lines += spoils.loot_bodies(ctx, journey)
    lines += objectives.settle(ctx, journey)
    if ctx.world.road and ctx.world.road.route:
        lines += long_road.reward(ctx, outcome)
    if journey.trackers:
        lines.append(say("tracked"))
    return lines


def _victors(ctx: GameContext) -> Faction | None:
    """Returns the faction that beat the party: its captors, or else that of the nearest standing foe."""
    if ctx.fight.captors is not None:
        return morale.faction(ctx, ctx.fight.captors)
    foes = [foe for foe in end_rules.foes(ctx) if sides.standing(ctx, foe)]
    foe = min(foes, key=lambda foe: ctx.metres(ctx.hero.tile, foe.tile), default=None)
    return morale.faction(ctx, foe.side) if foe else None


def _abandon_stranded(ctx: GameContext) -> list[Words]:
    lost = sides.stranded(ctx)
    for actor in lost:
        actor.lf, actor.gone = 0, "dead"
    return [say("abandoned", actor.called) for actor in lost]


def _record_foes(ctx: GameContext, journey: Journey, outcome: Outcome) -> None:
    """Counts the fight and the fallen foes, and sets relentless survivors on the party's trail."""
    journey.fights += outcome not in ("avoided", "parleyed")
    for foe in end_rules.foes(ctx):
        if not foe.lf and foe.id not in ctx.fight.lost_to_rivals:
            felled = dict(journey.felled)
            felled[foe.called] = felled.get(foe.called, 0) + 1
            journey.felled = list(felled.items())
        hunts = sides.standing(ctx, foe) and ctx.content.profile[foe.profile].relentless
        follows = hunts and foe.kind == "creature" and outcome in ("escaped", "drawn")
        if follows and foe.origin not in journey.trackers:
            journey.trackers.append(foe.origin)


def _run_lingering_statuses(ctx: GameContext) -> None:
    """Plays out the remaining rounds of statuses such as poison."""
    for actor in ctx.party:
        for _ in range(LINGERING_ROUNDS):
            working = [
                s
                for s in ctx.traits(actor).sources
                if s.status and s.status.rounds and "lingers" in getattr(s.effect, "tags", ())
            ]
            if not working or not actor.conscious:
                break
            queue_triggers(ctx, actor, "phase_start", sources=working)
            verbs.run_triggers(ctx)
            statuses.age(ctx, actor, [source.id for source in working])


def _give_first_aid(ctx: GameContext) -> None:
    """Makes the party's best attempt to revive each fallen member, to spare them the death roll."""
    for patient in [actor for actor in ctx.party if not actor.lf and not actor.gone]:
        tries = []
        for medic in [actor for actor in ctx.party if actor.conscious]:
            with as_if_at([medic], patient.tile):
                for deed in actions.available_actions(ctx, medic):
                    if deed.action.intent == "mend" and not deed.action.consumes:
                        try:
                            tries.append(actions.plan(ctx, medic, Use(deed.key, patient.id)))
                        except Refusal:
                            continue
        chances = [test.chance(ctx) if (test := actions.contest_of(*pair)) else 1.0 for pair in tries]
        if tries:
            actions.perform(*tries[chances.index(max(chances))])


def leave(ctx: GameContext, step: AftermathStep, chosen: str) -> None:
    """Closes the fight once its summary has been read, and advances the clock and the journey."""
    ctx.finish(step)
    world, journey = ctx.world, journey_of(ctx)
    refuge = lying_low.refuge(ctx) if chosen == lying_low.LIE_LOW.id else None
    pursuers = lying_low.pursuers(ctx) if refuge else []
    minutes = -(-ctx.map.fight_round * ctx.rules.scale.round_seconds // 60)
    if long_road.finish_leg(ctx) or world.campaign:
        detour = journey.detour or ctx.fight.outcome in ("escaped", "defeated", "surrendered", "drawn")
        if detour and refuge is None:
            minutes += ctx.content.road.detour_hours * clock.HOUR
    if now := progress.standing(ctx):
        minutes += stakes.hours_lost(now) * clock.HOUR
    journey.detour = False
    if summary := _summary(ctx, step):
        ctx.tell(Noted(summary))
    if refuge:
        facts.campaign_state(ctx).routed = False
    enter_leave.end_fight(ctx)
    if refuge and world.map:
        lying_low.fall_back(ctx, refuge, pursuers)
    if not ctx.hero.gone:
        clock.pass_time(ctx, minutes)
