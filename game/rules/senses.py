"""What each side perceives. Sides share what they know; nobody knows more than that."""

from msgspec.structs import replace

from game.base.geometry import Tile, adjacent, along, span
from game.content.schema.vocabulary import Query
from game.protocol.events import Checked, Noticed, Sense
from game.rules import sides, statuses
from game.rules.checks import Check, Contest, check, roll_check
from game.rules.d20 import net
from game.rules.figures import figure
from game.rules.modifiers import Scope
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY, Sighting


def sky_tags(table: Table, tile: Tile | None) -> set[str]:
    """What light and weather do to the sight of something on this tile, or on any that is unlit."""
    fight = table.fight
    tags = set(table.content.weather[fight.weather].tags)
    dark = table.content.light[fight.light].tags
    if dark and not (tile and table.relief.lit(tile, table.rules.scale.tile)):
        tags.update(dark)
    return tags


def sight_limit(table: Table, actor: Actor, tile: Tile | None) -> int:
    return figure(table, actor, "sight", table.rules.body.sight, frozenset(sky_tags(table, tile)))


def line_between(table: Table, a: Actor, b: Actor, origin: Tile | None = None) -> bool:
    if table.has(a, "high") or table.has(b, "high"):
        return True
    return table.relief.clear(origin or a.tile, b.tile)


def can_see(table: Table, observer: Actor, other: Actor, origin: Tile | None = None) -> bool:
    """Whether the other is in the observer's sight, noticed or not."""
    mine, theirs = table.traits(observer).words, table.traits(other).words
    if "absent" in theirs or "underground" in theirs or "underground" in mine:
        return False
    origin = origin or observer.tile
    if adjacent(origin, other.tile):
        return True
    if "invisible" in theirs and "sees_invisible" not in mine:
        return False
    if not line_between(table, observer, other, origin):
        return False
    return table.metres(origin, other.tile) <= sight_limit(table, observer, other.tile)


def _watchers(table: Table, side: int) -> list[Actor]:
    return [actor for actor in sides.members(table, side) if not table.has(actor, "asleep")]


def _eye_sees(table: Table, watchers: list[Actor], other: Actor) -> bool:
    eyes = [s.tile for a in watchers if table.has(a, "remote_eye") for s in a.statuses if s.tile]
    if not eyes or not table.traits(other).words.isdisjoint(("psi_barrier", "absent", "underground")):
        return False
    return any(table.relief.clear(eye, other.tile) for eye in eyes)


def place(table: Table, side: int, other: Actor, sense: Sense, notice: bool = False) -> None:
    """A side learns where a foe is, and with `notice` picks it out."""
    if sides.side_of(other) == side or not sides.on_map(table, other):
        return
    knowledge = table.fight.sides[side]
    old = knowledge.sightings.get(other.id)
    noticed = notice or bool(old and old.noticed)
    seen = noticed and _in_view(table, _watchers(table, side), other)
    knowledge.sightings[other.id] = Sighting(other.tile, table.fight.round, sense, noticed, seen)
    if side != PARTY:
        if not knowledge.alert:
            rouse(table, side)
        if other.side == PARTY and old is None and any(map(table.shown, sides.members(table, side))):
            table.tell(Noticed(table.who(other), sense, 0, by_foes=True))
    elif other.conscious and (old is None or (seen and not old.noticed)):
        nearest = min((table.metres(a.tile, other.tile) for a in table.party), default=0)
        table.tell(Noticed(table.who(other), sense, nearest))


def rouse(table: Table, side: int) -> None:
    """A side knows that it is in a fight, and wakes its sleepers."""
    knowledge = table.fight.sides[side]
    knowledge.alert = True
    knowledge.gained_round = table.fight.eventful_round = table.fight.round
    if _watchers(table, side):
        for actor in sides.members(table, side):
            statuses.remove_granting(table, actor, "asleep")


def _in_view(table: Table, watchers: list[Actor], other: Actor) -> bool:
    return any(can_see(table, watcher, other) for watcher in watchers) or _eye_sees(table, watchers, other)


def refresh(table: Table, moved: Actor | None = None) -> None:
    """Brings what is in sight up to date, after one actor or anyone has moved. Rolls nothing."""
    fight = table.fight
    for number, side in enumerate(fight.sides):
        watchers = _watchers(table, number)
        if number == PARTY and not watchers:
            continue  # the player keeps the last picture
        everyone = moved is None or sides.side_of(moved) == number
        for other in list(table.world.actors.values()) if everyone or moved is None else [moved]:
            if sides.side_of(other) != number:
                _update(table, number, watchers, other)
            elif other.side != number:
                side.sightings[other.id] = Sighting(other.tile, fight.round, noticed=True, seen=True)


def follow(table: Table, mover: Actor) -> None:
    """Keeps the player's picture of a mover true at each tile, so that only what was seen is shown."""
    if sides.side_of(mover) != PARTY and table.hero.commanded and (watchers := _watchers(table, PARTY)):
        _update(table, PARTY, watchers, mover)


def _update(table: Table, side: int, watchers: list[Actor], other: Actor) -> None:
    fight = table.fight
    sightings = fight.sides[side].sightings
    old = sightings.get(other.id)
    if other.gone == "fled" or table.has(other, "absent"):
        sightings.pop(other.id, None)
    elif old and old.noticed:
        if _in_view(table, watchers, other):
            sightings[other.id] = Sighting(other.tile, fight.round, noticed=True, seen=True)
        elif old.seen and other.conscious:
            sightings[other.id] = replace(old, seen=False)
    elif other.conscious and _plain(table, side, watchers, other):
        place(table, side, other, "sight", notice=True)


def _plain(table: Table, side: int, watchers: list[Actor], other: Actor) -> bool:
    """What needs no roll: a high flier, what a remote eye sees, and to the alert, a foe at arm's length."""
    wary = side == PARTY or table.fight.sides[side].alert
    return _eye_sees(table, watchers, other) or any(
        (table.has(other, "high") or (wary and adjacent(watcher.tile, other.tile)))
        and can_see(table, watcher, other)
        for watcher in watchers
    )


def perception(table: Table, observer: Actor, other: Actor, sense: Sense) -> Check:
    tags: set[str] = {sense}
    if sense == "sight":
        tags |= sky_tags(table, other.tile)
        if not table.has(other, "high"):
            tags.add(f"{table.relief.cover(observer.tile, other.tile)}_cover")
    else:
        tags.update(table.content.weather[table.fight.weather].tags)
    return check(Scope(table, observer, other), table.rules.checks.perception, tags)


def stealth(table: Table, actor: Actor, *tags: str) -> Check:
    return check(Scope(table, actor), table.rules.checks.stealth, tags)


def _best_chance(table: Table, side: int, other: Actor) -> tuple[Check, Sense] | None:
    chances: list[tuple[Check, Sense]] = []
    for observer in sides.members(table, side):
        metres = table.metres(observer.tile, other.tile)
        if table.has(observer, "asleep"):
            if table.has(observer, "light_sleeper") and metres <= table.rules.combat.run_noise:
                chances.append((perception(table, observer, other, "hearing"), "hearing"))
            continue
        if can_see(table, observer, other):
            chances.append((perception(table, observer, other, "sight"), "sight"))
        if metres <= figure(table, observer, "scent") and table.has(other, "living"):
            chances.append((perception(table, observer, other, "scent"), "scent"))
    return max(chances, key=lambda chance: chance[0].bonus, default=None)


def _try_to_notice(table: Table, side: int, other: Actor, looking: Check, sense: Sense) -> None:
    """Perception against Stealth. The player hears of it only if it works: a failure would tell too much."""
    mine = roll_check(table, looking)
    theirs = roll_check(table, stealth(table, other)) if mine.passed else None
    if theirs and net(mine.successes, theirs.successes) > 0:
        statuses.remove_granting(table, looking.actor, "asleep")
        place(table, side, other, sense, notice=sense == "sight" or can_see(table, looking.actor, other))
        if table.shown(looking.actor) and table.shown(other):
            who, whom = table.who(looking.actor), table.who(other)
            table.tell(Checked(who, f"Perception by {sense}", "", mine, True, whom, theirs))


def look_around(table: Table) -> None:
    """Each round: instruments report, foes long unseen are lost, and the watchful roll for the rest."""
    fight, rules = table.fight, table.rules.combat
    refresh(table)
    for number, side in enumerate(fight.sides):
        watchful = number == PARTY or side.alert or fight.round % rules.lookout_rounds == 0
        for other in sides.active(table):
            if sides.side_of(other) == number:
                continue
            old = side.sightings.get(other.id)
            if old and old.noticed and fight.round - old.round > rules.lost_rounds:
                old = side.sightings[other.id] = replace(old, noticed=False)
            if old and old.seen:
                continue
            if old and old.round < fight.round - 1 and _searched(table, number, old.tile):
                del side.sightings[other.id]
            _instruments(table, number, other)
            chance = _best_chance(table, number, other) if watchful else None
            if chance:
                _try_to_notice(table, number, other, *chance)


def _searched(table: Table, side: int, tile: Tile) -> bool:
    return any(adjacent(watcher.tile, tile) for watcher in _watchers(table, side))


def shot_at(table: Table, target: Actor, attacker: Actor) -> None:
    """Even a silent shot tells its target which way to look."""
    side = sides.side_of(target)
    if sides.hostile(target, attacker) and not sides.knows_of(table, target, attacker):
        reach = min(
            span(target.tile, attacker.tile), table.rules.combat.passing_distance / table.rules.scale.tile
        )
        guess = along(target.tile, attacker.tile, reach)
        table.fight.sides[side].sightings[attacker.id] = Sighting(guess, table.fight.round, "hearing")
        if side != PARTY and not table.fight.sides[side].alert:
            rouse(table, side)


def _senses_within(table: Table, side: int, other: Actor, query: Query) -> bool:
    return any(table.metres(a.tile, other.tile) <= figure(table, a, query) for a in _watchers(table, side))


def _instruments(table: Table, side: int, other: Actor) -> None:
    words = table.traits(other).words
    if "living" in words and _senses_within(table, side, other, "life_sense"):
        place(table, side, other, "life")
    for watcher in _watchers(table, side):
        telling = "psionic" in words or ("psi_barrier" in words and table.has(watcher, "sees_screens"))
        if telling and table.metres(watcher.tile, other.tile) <= figure(table, watcher, "psi_sense"):
            place(table, side, other, "psi")


def give_away(table: Table, actor: Actor, query: Query, sense: Sense) -> None:
    """The actor has used psi or shaken the ground: whoever can sense that knows where it is."""
    for side in range(len(table.fight.sides)):
        if _senses_within(table, side, actor, query):
            place(table, side, actor, sense, notice=sense == "psi")


def noise(table: Table, actor: Actor, metres: int, sure: bool = True) -> None:
    """A sure noise is heard by all in range, wakes them and shows its maker. A faint one takes a roll."""
    if not metres:
        return
    for side in range(len(table.fight.sides)):
        hearers = [a for a in sides.members(table, side) if table.metres(a.tile, actor.tile) <= metres]
        if not hearers or side == sides.side_of(actor):
            continue
        if sure:
            for hearer in hearers:
                statuses.remove_granting(table, hearer, "asleep")
            place(table, side, actor, "hearing", notice=True)
        elif sides.knows_of(table, hearers[0], actor):
            place(table, side, actor, "hearing")
        elif awake := [a for a in hearers if not table.has(a, "asleep") or table.has(a, "light_sleeper")]:
            best = max((perception(table, a, actor, "hearing") for a in awake), key=lambda made: made.bonus)
            _try_to_notice(table, side, actor, best, "hearing")


def sneaking(table: Table, side: int, past: int, *tags: str) -> Contest:
    """A group against a side's keenest eye. One failure gives a group away, so its clumsiest member rolls."""
    clumsiest = min(
        (stealth(table, actor, *tags) for actor in sides.members(table, side)), key=lambda made: made.bonus
    )
    looks = [perception(table, watcher, clumsiest.actor, "sight") for watcher in _watchers(table, past)]
    keenest = max(looks, key=lambda made: made.bonus, default=None)
    return Contest(clumsiest, keenest, contested=keenest is not None)
