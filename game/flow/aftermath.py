"""After a fight: lingering harm, first aid, death rolls, and the way back to camp."""

from game.base.errors import Refusal
from game.content.schema.people import Faction
from game.flow import road, spoils
from game.flow.campaign import battles
from game.protocol.commands import Use
from game.protocol.events import FightEnded, Noted, Outcome
from game.protocol.prompts import Choice, Option
from game.rules import actions, clock, nerve, sides, statuses, verbs, wounds
from game.rules.moments import happen
from game.rules.placing import supposing
from game.rules.table import Table
from game.state.campaign import Appointment, Cast
from game.state.fight import PARTY
from game.state.journey import Journey
from game.state.steps import AftermathStep, OverStep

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
CARRIED: dict[Outcome, str] = {
    "won": "{hero} fell, but the party won",
    "escaped": "{hero} is carried away",
    "parleyed": "{hero} fell, and the party made peace",
}
# Poison that is still working is played out for at most this long.
LINGERING_ROUNDS = 20


def advance(table: Table, step: AftermathStep) -> Choice | None:
    outcome, journey = table.fight.outcome, table.world.journey
    assert outcome is not None
    if step.summary is None:
        table.fight.standing_order = None
        table.fight.hero_fell = not table.hero.lf
        table.tell(FightEnded(outcome))
        if journey is None:
            table.finish(step)
            table.push(OverStep())
            return None
        if table.world.saga:
            battles.take_stock(table)
        step.summary = " ".join(_settle_up(table, journey, outcome))
        return None
    dead = table.hero.gone == "dead"
    title = _title(table, outcome)
    label = "Go on" if table.world.saga else "Read the obituary" if dead else "Make camp"
    return Choice("aftermath", title, step.summary, (Option("go_on", label),))


def _title(table: Table, outcome: Outcome) -> str:
    """It does not credit the hero with what the companions did after the hero fell."""
    hero = table.hero
    if hero.gone == "dead":
        return f"{hero.name} is dead"
    if foe := sides.intruder(table, hero):
        return f"{foe.name} has taken {hero.name}"
    if table.fight.hero_fell and outcome in CARRIED:
        return CARRIED[outcome].format(hero=hero.name)
    return TITLES[outcome]


def _settle_up(table: Table, journey: Journey, outcome: Outcome) -> list[str]:
    hero = table.hero
    beaten = outcome in ("defeated", "surrendered")
    victors = _victors(table) if beaten else None
    slayers = victors if victors and victors.victory == "kill" else None
    lines = _abandon(table) if outcome == "escaped" else []
    lines += [
        f"{foe.name} is inside {actor.name}, and stays there."
        for actor in table.party
        if (foe := sides.intruder(table, actor)) and not sides.standing(table, foe)
    ]
    _linger(table)
    fallen = [actor for actor in table.party if not actor.lf and not actor.gone]
    for actor in table.party:
        statuses.end_of_fight(table, actor)
        if slayers and actor.gone is None:
            wounds.kill(table, actor)
        if actor.gone == "fled":
            actor.gone = None
    if not beaten:
        _tend(table)
    lines += [f"{actor.name} is brought round, with {actor.lf} LF." for actor in fallen if actor.lf]
    for actor in table.party:
        if not actor.lf and not actor.gone:
            wounds.death_roll(table, actor)
            fate = (
                "fails the death roll, and dies"
                if actor.gone
                else f"passes the death roll, and wakes with {actor.lf} LF"
            )
            lines.append(f"{actor.name} {fate}.")
    _tally(table, journey, outcome)
    if hero.gone:
        ending = [f"Felled by {hero.felled_by}."] if hero.felled_by else []
        return [*ending, slayers.victory_text] if slayers else ending
    if outcome in ("escaped", "drawn"):
        lines += spoils.left_behind(table)
    else:
        spoils.recover(table, journey, everything=not beaten)
    if victors and victors.captures and (saga := table.world.saga):
        saga.agenda.insert(0, Appointment(victors.captures, table.world.minutes, Cast()))
        lines.append("They take you with them.")
    elif victors:
        lines += spoils.forfeit(table, victors)
    if outcome in ("won", "parleyed", "avoided"):
        lines += spoils.strip(table, journey)
    if journey.route:
        lines += spoils.reward(table, journey, outcome)
    if journey.trackers:
        lines.append("Something is following your trail.")
    return lines


def _victors(table: Table) -> Faction | None:
    if table.fight.captors is not None:
        return nerve.faction(table, table.fight.captors)
    foes = [a for a in table.world.actors.values() if a.side != PARTY and sides.standing(table, a)]
    foe = min(foes, key=lambda foe: table.metres(table.hero.tile, foe.tile), default=None)
    return nerve.faction(table, foe.side) if foe else None


def _abandon(table: Table) -> list[str]:
    lost = sides.stranded(table)
    for actor in lost:
        actor.lf, actor.gone = 0, "dead"
    return [f"{actor.name} is left to them." for actor in lost]


def _tally(table: Table, journey: Journey, outcome: Outcome) -> None:
    """Counts the fallen, and puts the relentless on the party's trail."""
    journey.fights += outcome not in ("avoided", "parleyed")
    for foe in [actor for actor in table.world.actors.values() if actor.side != PARTY]:
        if not foe.lf:
            journey.felled[foe.name] = journey.felled.get(foe.name, 0) + 1
        hunts = sides.standing(table, foe) and table.content.profile[foe.profile].relentless
        follows = hunts and foe.kind == "creature" and outcome in ("escaped", "drawn")
        if follows and foe.origin not in journey.trackers:
            journey.trackers.append(foe.origin)


def _linger(table: Table) -> None:
    for actor in table.party:
        for _ in range(LINGERING_ROUNDS):
            working = [
                s
                for s in table.traits(actor).sources
                if s.status and s.status.rounds and "lingers" in getattr(s.effect, "tags", ())
            ]
            if not working or not actor.conscious:
                break
            happen(table, actor, "phase_start", sources=working)
            verbs.settle(table)
            statuses.age(table, actor, [source.id for source in working])


def _tend(table: Table) -> None:
    """Whoever is standing tries to bring the fallen round, which spares them the death roll."""
    for patient in [actor for actor in table.party if not actor.lf and not actor.gone]:
        tries = []
        for medic in [actor for actor in table.party if actor.conscious]:
            with supposing([medic], patient.tile):
                for deed in actions.deeds(table, medic):
                    if deed.action.intent == "mend" and not deed.action.consumes:
                        try:
                            tries.append(actions.plan(table, medic, Use(deed.key, patient.id)))
                        except Refusal:
                            continue
        chances = [test.chance(table) if (test := actions.contest_of(*pair)) else 1.0 for pair in tries]
        if tries:
            actions.perform(*tries[chances.index(max(chances))])


def leave(table: Table, step: AftermathStep) -> None:
    table.finish(step)
    world, journey, fight = table.world, road.journey_of(table), table.fight
    minutes = -(-fight.round * table.rules.scale.round_seconds // 60)
    if journey.route:
        journey.leg, journey.km = journey.leg + (not table.hero.gone), journey.km + journey.route.km
    if journey.route or world.saga:
        detour = journey.detour or fight.outcome in ("escaped", "defeated", "surrendered", "drawn")
        minutes += table.content.road.detour_hours * clock.HOUR * detour
    journey.route, journey.detour = None, False
    if step.summary:
        table.tell(Noted(step.summary))
    world.fight = None
    world.keep_only_party()
    for actor in table.party:
        statuses.end_of_fight(table, actor)
        actor.watching = actor.nerve_tested_at = None
    if not table.hero.gone:
        clock.pass_time(table, minutes)
