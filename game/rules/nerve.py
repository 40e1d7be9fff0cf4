"""The will to go on: morale, parley, surrender and breaking off."""

import math

from game.base.errors import Refusal
from game.content.schema.effects import Compulsion
from game.content.schema.people import Faction
from game.protocol.events import Noted
from game.rules import recall, senses, sides, slipping, statuses
from game.rules.checks import Contest, barred, check
from game.rules.modifiers import Scope, max_lf
from game.rules.moments import happen
from game.rules.sources import Source
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY


def _share(table: Table, side: int) -> float:
    full = sum(max_lf(table, actor) for actor in table.world.actors.values() if actor.side == side)
    return sides.side_lf(table, side) / max(1, full)


def nearest_foe(table: Table, actor: Actor) -> Actor | None:
    foes = [other for other in sides.active(table) if sides.hostile(actor, other)]
    return min(foes, key=lambda foe: table.metres(actor.tile, foe.tile), default=None)


def check_morale(table: Table, actor: Actor) -> None:
    """Once for each new loss, when it or its side is badly hurt, or its leader is out of the fight."""
    profile = table.content.profile[actor.profile]
    if not profile.breaks_at or not table.traits(actor).words.isdisjoint(
        ("fearless", "routed", "controlled")
    ):
        return
    if actor.nerve_tested_at == sides.side_lf(table, actor.side):
        return
    comrades = [a for a in table.world.actors.values() if a.side == actor.side]
    leaders = [a for a in comrades if "leader" in table.traits(a).words]
    led = any(sides.standing(table, leader) and not table.has(leader, "routed") for leader in leaders)
    hurt = min(actor.lf / max_lf(table, actor), _share(table, actor.side)) <= profile.breaks_at
    if not (hurt or (leaders and not led)):
        return
    actor.nerve_tested_at = sides.side_lf(table, actor.side)
    made = check(Scope(table, actor), table.rules.checks.morale, ["led"] if led else [])
    if Contest(made).resolve(table, "Morale") <= 0:
        foe = nearest_foe(table, actor)
        near = foe and table.metres(actor.tile, foe.tile) <= table.rules.combat.surrender_distance
        roles = table.rules.roles
        statuses.apply(table, actor, roles.surrendered if profile.surrenders and near else roles.routed)


def _chief(table: Table, group: list[Actor]) -> Actor:
    return max(group, key=lambda a: (table.has(a, "leader"), not table.has(a, "speechless")))


def leader(table: Table, side: int) -> Actor:
    return _chief(table, sides.members(table, side))


def _made_out(table: Table, side: int) -> list[Actor]:
    return [foe for foe in recall.identified_foes(table) if sides.side_of(foe) == side]


def spokesman(table: Table, side: int) -> Actor:
    """Whoever speaks for a side, of those that the party has made out. A hidden leader stays hidden."""
    return _chief(table, _made_out(table, side) or sides.members(table, side))


def meet(table: Table) -> None:
    """Each of the party meets a side once, when its leader first sees them near enough to know a face."""
    for number, side in enumerate(table.fight.sides):
        if number == PARTY or not side.sightings or not sides.members(table, number):
            continue
        strangers = [actor for actor in table.party if actor.id not in side.met]
        chief = leader(table, number) if strangers else None
        if chief is None or table.has(chief, "asleep"):
            continue
        for actor in strangers:
            near = table.metres(chief.tile, actor.tile) <= table.rules.combat.face_distance
            if near and sides.knows_of(table, chief, actor) and senses.can_see(table, chief, actor):
                side.met.append(actor.id)
                happen(table, actor, "met", chief)


def faction(table: Table, side: int) -> Faction | None:
    name = table.fight.sides[side].faction
    return table.content.faction[name] if name else None


def opposition(table: Table, actor: Actor) -> int:
    """The side that the actor would be talking or giving up to."""
    sensed = sides.known_foes(table, sides.side_of(actor))
    made_out = recall.identified_foes(table, sides.side_of(actor))
    if sensed and not made_out:
        raise Refusal("Something unseen cannot be talked to.")
    known = [
        (foe, tile)
        for foe, tile in sensed
        if foe in made_out and foe.side != PARTY and not table.has(foe, "controlled")
    ]
    if not known:
        raise Refusal("You know of nobody to talk to.")
    talkers = [pair for pair in known if not table.has(pair[0], "speechless")]
    if not talkers or table.has(actor, "speechless"):
        raise Refusal(
            f"{known[0][0].name} cannot be talked to." if not talkers else f"{actor.name} cannot speak."
        )
    return min(talkers, key=lambda pair: table.metres(actor.tile, pair[1]))[0].side


def is_hurt(table: Table, side: int) -> bool:
    """Whether a side is badly hurt, going by those of it that the party has made out."""
    sightings = table.fight.sides[PARTY].sightings
    counted = [
        actor
        for actor in table.world.actors.values()
        if actor.side == side
        and (
            side == PARTY or actor.gone or (actor.id in sightings and recall.identifies(sightings[actor.id]))
        )
    ]
    left = sum(actor.lf for actor in sides.fighting(table, counted))
    return left / max(1, sum(max_lf(table, actor) for actor in counted)) <= table.rules.combat.hurt_share


def parley(table: Table, actor: Actor) -> tuple[int, Contest]:
    """The side spoken to, and the speaker's best roll with its leverage."""
    side = opposition(table, actor)
    if table.fight.sides[side].implacable:
        raise Refusal("They have come for you, and cannot be bought or talked down.")
    tried = table.fight.sides[side].parleyed_at
    if tried is not None and tried <= sides.side_lf(table, side):
        raise Refusal("They have heard you out. Hurt them, and they may listen again.")
    ours, theirs = len(sides.members(table, PARTY)), len(_made_out(table, side))
    leverage = {
        "outnumbering": ours > theirs,
        "outnumbered": theirs > ours,
        "foes_hurt": is_hurt(table, side),
        "party_hurt": is_hurt(table, PARTY),
        "has_the_drop": not table.fight.sides[side].alert,
    }
    tags = [tag for tag, holds in leverage.items() if holds]
    scope = Scope(table, actor, spokesman(table, side))
    rolls = [roll for roll in table.rules.checks.parley if not barred(table, actor, roll)]
    best = max((check(scope, roll, tags) for roll in rolls), key=lambda made: made.bonus)
    mood = faction(table, side)
    if mood and mood.temper:
        best = best.plus(mood.name, mood.temper, f"faction.{table.fight.sides[side].faction}")
    return side, Contest(best)


def check_surrender(table: Table, actor: Actor) -> Faction:
    victors = faction(table, opposition(table, actor))
    if victors is None or victors.victory == "kill":
        raise Refusal("They take no prisoners.")
    return victors


def _compulsions(table: Table, actor: Actor, act: str) -> list[tuple[Contest, Compulsion, Source]]:
    found = []
    for source in table.traits(actor).sources:
        scope = Scope(table, actor, source=source)
        for compulsion in source.effect.compulsions:
            if act in compulsion.against and not scope.unmet(compulsion.when):
                found.append((Contest(check(scope, compulsion.roll)), compulsion, source))
    return found


def willing_chance(table: Table, actor: Actor, act: str) -> float:
    return math.prod(contest.chance(table) for contest, _, _ in _compulsions(table, actor, act))


def willing(table: Table, actor: Actor, act: str) -> bool:
    """Rolls against whatever in its nature stands in the way."""
    for contest, compulsion, source in _compulsions(table, actor, act):
        if contest.resolve(table, source.effect.name, source.page) <= 0:
            table.tell(Noted(compulsion.text.replace("{self}", actor.name), source.page))
            return False
    return True


def break_off(table: Table, actor: Actor, *extra: str) -> Contest:
    """One roll takes the whole party away, so it is made by whoever is worst placed.

    From foes who are not after the party, it is the roll to slip away.
    """
    checks = []
    for member in sides.members(table, sides.side_of(actor)):
        if sides.engaged_with(table, member):
            raise Refusal(f"{member.name} is in close combat, and must break away first.")
        if table.has(member, "held"):
            raise Refusal(f"{member.name} cannot get away.")
        known = sides.known_foes(table, sides.side_of(actor))
        foe, there = min(known, key=lambda pair: table.metres(member.tile, pair[1]), default=(None, None))
        tags = {*extra, *senses.sky_tags(table, member.tile)}
        if (
            foe
            and foe in recall.identified_foes(table, sides.side_of(actor))
            and table.content.profile[foe.profile].relentless
        ):
            tags.add("relentless")
        checks.append(check(Scope(table, member, tile=there), table.rules.checks.break_off, tags))
    if sides.side_of(actor) == PARTY and not sides.hunted(table):
        return slipping.contest(table)
    return Contest(min(checks, key=lambda made: made.bonus))
