"""Finding foes: perception against Stealth, noise, scent and instruments."""

from msgspec.structs import replace

from game.base.geometry import Tile, adjacent
from game.content.schema.vocabulary import Query
from game.protocol.events import Checked, Sense
from game.rules import roofs, senses, sides, statuses
from game.rules.checks import Check, Contest, check, roll_check
from game.rules.d20 import net
from game.rules.figures import figure
from game.rules.modifiers import Scope
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY


def perception(table: Table, observer: Actor, other: Actor, sense: Sense) -> Check:
    tags: set[str] = {sense}
    if sense == "sight":
        tags |= senses.sky_tags(table, other.tile)
        if not table.has(other, "high"):
            tags.add(f"{table.relief.cover(observer.tile, other.tile)}_cover")
    else:
        tags.update(roofs.weather_tags(table, observer.tile))
    return check(Scope(table, observer, other), table.rules.checks.perception, tags)


def stealth(table: Table, actor: Actor, *tags: str) -> Check:
    return check(Scope(table, actor), table.rules.checks.stealth, tags)


def _best_chance(
    table: Table, observers: list[Actor], other: Actor, in_sight: bool
) -> tuple[Check, Sense] | None:
    chances: list[tuple[Check, Sense]] = []
    for observer in observers:
        metres = table.metres(observer.tile, other.tile)
        if table.has(observer, "asleep"):
            if table.has(observer, "light_sleeper") and metres <= table.rules.combat.run_noise:
                chances.append((perception(table, observer, other, "hearing"), "hearing"))
            continue
        if in_sight and senses.can_see(table, observer, other):
            chances.append((perception(table, observer, other, "sight"), "sight"))
        if max(1, metres) <= figure(table, observer, "scent") and table.has(other, "living"):
            chances.append((perception(table, observer, other, "scent"), "scent"))
    return max(chances, key=lambda chance: chance[0].bonus, default=None)


def _try_to_notice(table: Table, side: int, other: Actor, looking: Check, sense: Sense) -> None:
    """Perception against Stealth. The player hears of it only if it works: a failure would tell too much."""
    mine = roll_check(table, looking)
    theirs = roll_check(table, stealth(table, other)) if mine.passed else None
    if theirs and net(mine.successes, theirs.successes) > 0:
        statuses.remove_granting(table, looking.actor, "asleep")
        senses.place(
            table, side, other, sense, notice=sense == "sight" or senses.can_see(table, looking.actor, other)
        )
        if table.shown(looking.actor) and table.shown(other):
            who, whom = table.who(looking.actor), table.who(other)
            table.tell(Checked(who, f"Perception by {sense}", "", mine, True, whom, theirs))


def look_around(table: Table) -> None:
    """Each round: instruments report, foes long unseen are lost, and the watchful roll for the rest."""
    fight, rules = table.fight, table.rules.combat
    senses.refresh(table)
    for number, side in enumerate(fight.sides):
        watchful = number == PARTY or side.alert or fight.round % rules.lookout_rounds == 0
        members = sides.members(table, number)
        keen = {actor for actor in members if _keen(table, actor)}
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
            sensing = [actor for actor in members if actor in keen or actor.tile == other.tile]
            _instruments(table, number, table.lacking(sensing, "asleep"), other)
            if watchful:
                in_sight = senses.in_sight(table, number, other)
                if chance := _best_chance(table, members if in_sight else sensing, other, in_sight):
                    _try_to_notice(table, number, other, *chance)


def _keen(table: Table, actor: Actor) -> bool:
    """Whether it has any way to find a foe that is out of sight."""
    traits = table.traits(actor)
    return "light_sleeper" in traits.words or not traits.queries.isdisjoint(
        ("scent", "life_sense", "psi_sense")
    )


def _searched(table: Table, side: int, tile: Tile) -> bool:
    return any(adjacent(watcher.tile, tile) for watcher in senses.watchers(table, side))


def _senses(table: Table, watcher: Actor, other: Actor, query: Query) -> bool:
    reach = figure(table, watcher, query)
    return table.metres(watcher.tile, other.tile) <= reach if reach else watcher.tile == other.tile


def _instruments(table: Table, side: int, watchers: list[Actor], other: Actor) -> None:
    words = table.traits(other).words
    if "living" in words and any(_senses(table, watcher, other, "life_sense") for watcher in watchers):
        senses.place(table, side, other, "life")
    for watcher in watchers:
        telling = "psionic" in words or ("psi_barrier" in words and table.has(watcher, "sees_screens"))
        if telling and _senses(table, watcher, other, "psi_sense"):
            senses.place(table, side, other, "psi")


def give_away(table: Table, actor: Actor, query: Query, sense: Sense) -> None:
    """The actor has used psi or shaken the ground: whoever can sense that knows where it is."""
    for side in range(len(table.fight.sides)):
        watchers = senses.watchers(table, side) if side != sides.side_of(actor) else []
        if any(_senses(table, watcher, actor, query) for watcher in watchers):
            senses.place(table, side, actor, sense, notice=sense == "psi")


def noise(table: Table, actor: Actor, metres: int, sure: bool = True) -> None:
    """A sure noise is heard by all in range, wakes them and shows its maker. A faint one takes a roll."""
    if not metres:
        return
    for side in range(len(table.fight.sides)):
        if side == sides.side_of(actor):
            continue
        hearers = [a for a in sides.members(table, side) if table.metres(a.tile, actor.tile) <= metres]
        if not hearers:
            continue
        if sure:
            for hearer in hearers:
                statuses.remove_granting(table, hearer, "asleep")
            senses.place(table, side, actor, "hearing", notice=True)
        elif sides.knows_of(table, hearers[0], actor):
            senses.place(table, side, actor, "hearing")
        elif awake := [a for a in hearers if not table.has(a, "asleep") or table.has(a, "light_sleeper")]:
            best = max((perception(table, a, actor, "hearing") for a in awake), key=lambda made: made.bonus)
            _try_to_notice(table, side, actor, best, "hearing")


def sneaking(table: Table, side: int, past: int, *tags: str) -> Contest:
    """A group against the whole of another side."""
    watchers = senses.watchers(table, past)
    if not watchers:
        tags = (*tags, "past_sleepers")
    return sneaking_past(table, side, watchers, *tags)


def sneaking_past(table: Table, side: int, watchers: list[Actor], *tags: str) -> Contest:
    """A group against the keenest eye. One failure gives a group away, so its clumsiest member rolls."""
    clumsiest = min(
        (stealth(table, actor, *tags) for actor in sides.members(table, side)), key=lambda made: made.bonus
    )
    looks = [perception(table, watcher, clumsiest.actor, "sight") for watcher in watchers]
    keenest = max(looks, key=lambda made: made.bonus, default=None)
    return Contest(clumsiest, keenest, contested=keenest is not None)
