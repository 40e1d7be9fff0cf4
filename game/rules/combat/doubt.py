"""Whether a fight is still in doubt, and so whether it may be played out with one key.

It is a race, run on the exact damage odds of each attack. The party takes the foes one at a time, nearest
first. Every foe still standing makes its worst attack each round, at point-blank range, before the party acts
and always on the same member. So the chance that it gives errs on the side of doubt.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import floor

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import adjacent, along
from game.content.schema.campaign.verb_trees import walk
from game.content.schema.verbs import Hurt
from game.rules.characters import stats
from game.rules.combat import bursts, sides, targeting
from game.rules.combat.odds import NOTHING, Odds
from game.rules.combat.targeting import AttackPlan
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.items import weapons
from game.rules.items.weapons import Weapon
from game.rules.objectives import progress
from game.rules.substances import hazards
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY

# A larger fight is always in doubt, which keeps the question quick to answer.
MOST_FOES = 6
MOST_LF = 120
# Chances are rounded to this many places, since the last digits of a matrix product differ between machines.
PLACES = 6

Matrix = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Prognosis:
    """`chance` is that of beating every foe with nobody dropped. `doubt` is empty if the fight is decided."""

    chance: float
    doubt: str


def judge(ctx: GameContext, actor: Actor) -> Prognosis:
    """Weighs the fight as the party knows it, in the phase of one of its members."""
    known = sorted(sides.known_foes(ctx, PARTY), key=lambda pair: ctx.metres(actor.tile, pair[1]))
    foes = [foe for foe, _ in known if not ctx.has(foe, "routed")]
    if ctx.map.fight is None or not known:
        return Prognosis(0, "You know of no foe.")
    party = sides.fighting(ctx, sides.members(ctx, PARTY))
    rounds, objective = _rounds_allowed(ctx)
    if unknown := objective or next(_unknowns(ctx, party, foes), ""):
        return Prognosis(0, unknown)
    if not foes:
        return Prognosis(1, "")
    least, hurts = ctx.rules.combat.decided, []
    for member in sorted(party, key=lambda each: each.lf):
        matrices = _hurts(ctx, member, foes)
        if matrices is None:
            return Prognosis(0, f"Still in doubt: {member.name} could well drop first.")
        hurts.append((member, matrices))
    hits, chance = [_hits(ctx, party, foe) for foe in foes], 1.0
    for member, matrices in hurts:
        won, dropped = _race(hits, matrices, rounds, moves_first=len(party) == 1)
        chance = min(chance, won)
        if won < least and dropped >= 1 - won - dropped:
            return Prognosis(won, f"Still in doubt: {member.name} could drop, {dropped:.0%} at the worst.")
        if won < least:
            return Prognosis(won, f"Still in doubt: {floor(won * 100)}% to beat them within {rounds} rounds.")
    return Prognosis(chance, "")


def _rounds_allowed(ctx: GameContext) -> tuple[int, str]:
    """The rounds that the party has before anything else happens, and any doubt that the objective raises."""
    rounds, now = ctx.rules.combat.decided_rounds, progress.standing(ctx)
    if now is None:
        return rounds, ""
    objective, state = now.objective, now.state
    if state.result is None:
        if objective.mark or objective.thing or objective.prize or objective.duties:
            return 0, f"Still in doubt: the objective is open. {now.worded(objective.order)}"
        if objective.limit:
            rounds = min(rounds, now.value(objective.limit) - state.rounds)
    for arrival, _ in now.arrivals():
        due = [when - state.rounds for when in now.comings(arrival) if when > state.rounds]
        if due and arrival.side != "party":
            rounds = min(rounds, *due)
    return max(1, rounds), ""


def _unknowns(ctx: GameContext, party: list[Actor], foes: list[Actor]) -> Iterator[str]:
    """Yields whatever keeps the fight in doubt and cannot be put as odds."""
    if len(foes) > MOST_FOES or any(each.lf > MOST_LF for each in (*foes, *party)):
        yield "Still in doubt: there is too much fight left in them."
    for foe in foes:
        if not ctx.shown(foe):
            yield "Still in doubt: a foe is out of sight."
        elif _has_a_trick(ctx, foe):
            yield f"Still in doubt: {foe.name} has more than weapons to hurt you with."
    for member in party:
        if ctx.grid.hazard[member.tile] or hazards.danger_at(ctx, member, member.tile):
            yield f"Still in doubt: {member.name} is on dangerous ground."
        for status in member.statuses:
            kind = ctx.content.status[status.kind]
            if kind.harmful and (kind.grants or any(t.on == "phase_start" for t in kind.triggers)):
                yield f"Still in doubt: see to {member.name} first ({kind.name.lower()})."


def _has_a_trick(ctx: GameContext, foe: Actor) -> bool:
    """Whether the foe can do harm other than by a plain attack, as with a grenade, a power or a fuse."""
    if foe.kind == "creature" and ctx.content.creature[foe.origin].random_powers:
        return True
    own = [source for source in ctx.traits(foe).sources if source.kind not in ("rule", "terrain")]
    verbs = [verb for source in own for trigger in source.effect.triggers for verb in trigger.do]
    if any(isinstance(verb, Hurt) and verb.to != "self" and verb not in verbs for verb in walk(verbs)):
        return True
    return any(
        deed.source.kind != "rule" and deed.action.intent == "harm" and not deed.weapon
        for deed in actions.available_actions(ctx, foe)
    )


def _plan(ctx: GameContext, attacker: Actor, weapon: Weapon, target: Actor, close_up: bool) -> AttackPlan:
    routine = [(each, weapons.can_burst(ctx, each)) for each in weapons.routine(ctx, attacker, weapon)]
    steps_up = close_up and not adjacent(attacker.tile, target.tile)
    return AttackPlan(
        attacker, [along(target.tile, attacker.tile, 1)] if steps_up else [], "still", [target], routine
    )


def _foe_attack(ctx: GameContext, foe: Actor, victim: Actor) -> Odds:
    """The foe's worst attack. A wound that brings more harm after it, such as venom, counts as a drop."""
    arms = [*weapons.ready(ctx, foe), *(d.weapon for d in actions.available_actions(ctx, foe) if d.weapon)]
    worst = NOTHING
    for weapon in arms:
        plan = _plan(ctx, foe, weapon, victim, close_up=True)
        odds = plan.odds(ctx)[0]
        if any(each.attack.on_wound for each, _ in plan.routine):
            odds = Odds(odds.hit, {0: 1 - odds.at_least(1), victim.lf: odds.at_least(1)})
        worst = max(worst, odds, key=lambda each: each.taken(victim.lf))
    return worst


def _party_attack(ctx: GameContext, member: Actor, foe: Actor) -> tuple[Odds, int]:
    """The member's best attack on the foe, and the rounds before it can first be made."""
    options = [(NOTHING, 0)]
    for weapon in weapons.ready(ctx, member):
        if weapon.close and sides.within_reach(ctx, member, foe) and (run := stats.run(ctx, member)):
            delay = max(0, ctx.metres(member.tile, foe.tile) - ctx.rules.scale.diagonal - 1) // run
            options.append((_plan(ctx, member, weapon, foe, close_up=True).odds(ctx)[0], delay))
        elif weapon.attack.reach == "ranged" and targeting.can_shoot(ctx, member, weapon, foe):
            odds = _plan(ctx, member, weapon, foe, close_up=False).odds(ctx)[0]
            options.append((_less_reloading(ctx, weapon, odds), 0))
    return max(options, key=lambda option: option[0].taken(foe.lf) / (1 + option[1]))


def _less_reloading(ctx: GameContext, gun: Weapon, odds: Odds) -> Odds:
    """Counts the share of phases that go on reloading as misses."""
    fire, d20 = weapons.fire_type(ctx, gun), ctx.rules.d20
    dry = bursts.dry_chance(fire, weapons.can_burst(ctx, gun), d20.fumble / d20.sides) if fire else 0
    damage = {amount: chance * (1 - dry) for amount, chance in odds.damage.items()}
    return Odds(odds.hit * (1 - dry), damage | {0: damage.get(0, 0) + dry})


def _wounding(odds: Odds, lf: int) -> Matrix:
    """The chance of going from each count of LF lost to each other, leaving out those that drop."""
    chances = np.array([odds.damage.get(amount, 0.0) for amount in range(lf)])
    more = np.arange(lf)[None, :] - np.arange(lf)[:, None]
    return np.where(more >= 0, chances[more], 0.0)


def _hurts(ctx: GameContext, member: Actor, foes: list[Actor]) -> list[Matrix] | None:
    """For each foe, what it and those after it do to the member in a round.

    Returns None as soon as the member is in too much danger even if the party drops a foe every round, which
    spares most fights the rest of the work.
    """
    hurts, together, at_best = [], np.eye(member.lf), np.eye(member.lf)
    for index in reversed(range(len(foes))):
        wounding = _wounding(_foe_attack(ctx, foes[index], member), member.lf)
        together, at_best = wounding @ together, at_best @ np.linalg.matrix_power(wounding, index)
        if round(float(at_best[0].sum()), PLACES) < ctx.rules.combat.decided:
            return None
        hurts.append(together)
    return hurts[::-1]


def _hits(ctx: GameContext, party: list[Actor], foe: Actor) -> list[tuple[Matrix, int]]:
    """What each of the party does to the foe in a round, with the rounds before it can start."""
    attacks = (_party_attack(ctx, member, foe) for member in party)
    return [(_wounding(odds, foe.lf).T, delay) for odds, delay in attacks]


def _race(
    hits: list[list[tuple[Matrix, int]]], hurts: list[Matrix], rounds: int, moves_first: bool
) -> tuple[float, float]:
    """Returns the chance that every foe drops before a member does, and the chance that the member drops.

    `stages` holds, for each foe as the target, the chance of each pair of its wounds and the member's.
    """
    lf = len(hurts[0])
    stages = [np.zeros((len(attacks[0][0]), lf)) for attacks in hits]
    stages[0][0, 0], won = 1, 0.0
    for number in range(rounds):
        felled = np.zeros(lf)
        for index, attacks in enumerate(hits):
            before = stages[index] if moves_first and not number else stages[index] @ hurts[index]
            after = before.copy()
            for matrix, delay in attacks:
                if delay <= number:
                    after = matrix @ after
            newly_felled = before.sum(axis=0) - after.sum(axis=0)
            after[0] += felled
            stages[index], felled = after, newly_felled
        won += float(felled.sum())
    undecided = sum(float(stage.sum()) for stage in stages)
    return round(won, PLACES), round(max(0.0, 1 - won - undecided), PLACES)
