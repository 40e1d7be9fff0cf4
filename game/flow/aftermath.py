"""After a fight: lingering harm, first aid, death rolls, the victors' conduct, spoils and XP."""

from game.base.errors import Refusal
from game.content.schema.items import HANDS
from game.content.schema.people import Faction
from game.flow import road
from game.protocol.commands import Use
from game.protocol.events import FightEnded, Noted, Outcome
from game.protocol.prompts import Choice, Option
from game.rules import actions, clock, gear, handling, market, nerve, sides, statuses, verbs, wounds
from game.rules.moments import happen
from game.rules.placing import supposing
from game.rules.table import Table
from game.state.actor import Actor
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
# Poison that is still working is played out for at most this long.
LINGERING_ROUNDS = 20


def advance(table: Table, step: AftermathStep) -> Choice | None:
    outcome, journey = table.fight.outcome, table.world.journey
    assert outcome is not None
    if step.summary is None:
        table.fight.standing = None
        table.tell(FightEnded(outcome))
        if journey is None:
            table.finish(step)
            table.push(OverStep())
            return None
        step.summary = " ".join(_settle_up(table, journey, outcome))
        return None
    dead = table.hero.gone == "dead"
    title = f"{table.hero.name} is dead" if dead else TITLES[outcome]
    return Choice(
        "aftermath", title, step.summary, (Option("go_on", "Read the obituary" if dead else "Make camp"),)
    )


def _settle_up(table: Table, journey: Journey, outcome: Outcome) -> list[str]:
    hero = table.hero
    beaten = outcome in ("defeated", "surrendered")
    victors = _victors(table) if beaten else None
    _linger(table)
    if victors and victors.victory == "kill":
        for actor in table.party:
            if actor.gone is None:
                wounds.kill(table, actor)
    if not beaten:
        _tend(table)
    for actor in table.party:
        if not actor.lf and not actor.gone:
            wounds.death_roll(table, actor)
    for foe in table.world.actors.values():
        if foe.side != PARTY and not foe.lf:
            journey.felled[foe.name] = journey.felled.get(foe.name, 0) + 1
        hunts = (
            foe.side != PARTY and sides.standing(table, foe) and table.content.profile[foe.profile].relentless
        )
        if hunts and outcome == "escaped" and foe.kind == "creature" and foe.origin not in journey.trackers:
            journey.trackers.append(foe.origin)
    journey.fights += outcome not in ("avoided", "parleyed")
    if hero.gone == "dead":
        eaten = victors is not None and victors.victory == "kill"
        return [
            f"Felled by {hero.felled_by}." if hero.felled_by else "",
            victors.victory_text if victors and eaten else "",
        ]
    lines = _suffer(table, victors) if victors else []
    if outcome in ("won", "parleyed", "avoided"):
        lines += _strip(table, journey)
    if journey.route:
        lines += _reward(table, journey, outcome)
    if journey.trackers:
        lines.append("Something is following your trail.")
    return lines


def _victors(table: Table) -> Faction | None:
    foe = nerve.nearest_foe(table, table.hero)
    if table.fight.outcome == "surrendered":
        return nerve.check_surrender(table, next(a for a in table.party if a.conscious))
    return nerve.faction(table, foe.side) if foe else None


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


def _suffer(table: Table, victors: Faction) -> list[str]:
    lines = [victors.victory_text]
    if victors.victory == "rob":
        hero = table.hero
        taken = [f"{hero.credits}C"] if hero.credits else []
        hero.credits = 0
        for actor in table.party:
            arms = [item for item in actor.items if item.place in (*HANDS, "ride")]
            if prize := max(arms, key=lambda item: market.worth(table, actor.items, item), default=None):
                gear.lift(actor.items, prize)
                taken.append(f"the {gear.named(table, prize).lower()}")
        lines.append(f"They take {' and '.join(taken)}." if taken else "You have nothing that they want.")
    return lines


def _strip(table: Table, journey: Journey) -> list[str]:
    """Dropped things go back to their owners; what the beaten had is left to pick over."""
    world, hero = table.world, table.hero
    for pile in table.fight.piles:
        owner = world.actors.get(pile.owner or 0)
        if owner and owner.id in world.party and not owner.gone:
            if pile.item.host is None:
                handling.receive(table, owner, [pile.item])
            else:
                owner.items.append(pile.item)
        else:
            gear.add(table, journey.spoils, pile.item)
    table.fight.piles = []
    credits = reloads = 0
    beaten = [
        a
        for a in world.actors.values()
        if not sides.standing(table, a) and a.gone != "fled" and a is not hero
    ]
    for body in [actor for actor in beaten if actor.side != PARTY or actor.gone]:
        credits, body.credits = credits + body.credits, 0
        for kind, count in body.reloads.items():
            keeper = next(
                (a for a in table.party if not a.gone and any(i.kind == kind for i in a.items)), hero
            )
            handling.resupply(table, keeper, kind, count)
            reloads += count
        _plunder(table, journey, body)
    hero.credits += credits
    found = [f"{credits}C"] * bool(credits) + [f"{reloads} {'reload' if reloads == 1 else 'reloads'}"] * bool(
        reloads
    )
    return [f"You find {' and '.join(found)}."] if found else []


def _plunder(table: Table, journey: Journey, body: Actor) -> None:
    for item in [item for item in body.items if item.host is None]:
        kind = table.content.item[item.kind]
        if kind.cost and not kind.implant:
            for lifted in gear.lift(body.items, item):
                gear.add(table, journey.spoils, lifted)


def _reward(table: Table, journey: Journey, outcome: Outcome) -> list[str]:
    """XP is for the leg, however it was crossed; a cache is for whoever holds the ground."""
    assert journey.route is not None
    rules, danger = table.content.road, table.content.encounter[journey.route.encounter].danger
    passed = outcome == "avoided" and not journey.detour
    xp = (
        rules.xp.given(danger=danger) if outcome in ("won", "parleyed") else rules.xp_avoided if passed else 0
    )
    for actor in table.party:
        actor.xp += xp
    lines = [f"The leg earns {xp} XP."] if xp else []
    if outcome == "won":
        picks = table.stream("caches")
        credits = rules.cache_credits.value(lambda _: danger, picks.die)
        table.hero.credits += credits
        for item in road.goods(table, picks, rules.cache_items.value(lambda _: danger, picks.die)):
            gear.add(table, journey.spoils, item)
        lines.append(f"Salvage nearby is worth {credits}C.")
    return lines


def leave(table: Table, step: AftermathStep) -> None:
    table.finish(step)
    world, journey, fight = table.world, road.journey_of(table), table.fight
    minutes = -(-fight.round * table.rules.scale.round_seconds // 60)
    if journey.route and not table.hero.gone:
        journey.leg, journey.km = journey.leg + 1, journey.km + journey.route.km
        detour = journey.detour or fight.outcome in ("escaped", "defeated", "surrendered", "drawn")
        minutes += table.content.road.detour_hours * clock.HOUR * detour
    journey.route, journey.detour = None, False
    table.tell(Noted(step.summary or TITLES[fight.outcome or "drawn"]))
    world.fight = None
    world.actors = {member: world.actors[member] for member in world.party}
    for actor in table.party:
        statuses.end_of_fight(table, actor)
        actor.gone = "dead" if actor.gone == "dead" else None
        actor.watching = actor.nerve_tested_at = None
    if not table.hero.gone:
        clock.pass_time(table, minutes)
