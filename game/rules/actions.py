"""Actions from content: which an actor has, whether one is allowed, and doing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.base.errors import Refusal
from game.base.geometry import DIRECTIONS, Tile, adjacent
from game.content.schema.effects import Action
from game.content.schema.fields import EFFECT_NAMES
from game.content.schema.verbs import Noise, Verb
from game.protocol.commands import Use
from game.protocol.events import Noted, Thrown, Used
from game.rules import charting, gear, noticing, placing, recall, senses, sides, throws, verbs, weapons
from game.rules.checks import Contest, barred, contest, roll_check
from game.rules.figures import throw_range
from game.rules.modifiers import Scope
from game.rules.moments import applier
from game.rules.sources import Source
from game.rules.table import Table
from game.rules.unseen import why_unseen
from game.rules.weapons import Weapon
from game.state.actor import Actor
from game.state.steps import AttackStep, Gait

AT_TILES = ("tile", "landing", "perch")


@dataclass(frozen=True, slots=True)
class Deed:
    """An action as someone has it."""

    key: str
    action: Action
    source: Source

    @property
    def weapon(self) -> Weapon | None:
        if self.action.attack is None:
            return None
        return next((w for w in weapons.occasional(self.source) if w.attack is self.action.attack), None)


def deeds(table: Table, actor: Actor) -> list[Deed]:
    barred_use = "camp" if table.world.fight else "fight"
    return table.derived(
        actor,
        ("deeds", barred_use),
        lambda: [
            Deed(f"{source.key}#{index}", action, source)
            for source in table.traits(actor).sources
            for index, action in enumerate(source.effect.actions)
            if action.use != barred_use
        ],
    )


def reach(table: Table, actor: Actor, deed: Deed) -> int:
    """Metres; 0 is the neighbouring tiles."""
    if deed.action.thrown:
        return throw_range(table, actor)

    def work() -> int:
        if weapon := deed.weapon:
            return weapons.max_range(table, actor, weapon)
        return Scope(table, actor, source=deed.source).value(deed.action.range)

    return table.derived(actor, ("reach", deed.key), work)


def check_user(table: Table, actor: Actor, deed: Deed) -> None:
    """Whatever bars the action whoever its target is."""
    action, source = deed.action, deed.source
    if source.kind == "power" and not (table.has(actor, "psyker") and actor.scores["pw"] > 0):
        raise Refusal("Psi powers need the Psyker ability and PW above 0.")
    if action.roll and action.roll.skill and barred(table, actor, action.roll):
        raise Refusal(f"{table.content.skill[action.roll.skill].name} cannot be tried unskilled.")
    if action.thrown and table.has(actor, "high"):
        raise Refusal("Nothing can be thrown from high flight.")
    if action.thrown and sides.engaged_with(table, actor):
        raise Refusal("Nothing can be thrown in close combat.")

    def first_unmet() -> str:
        own = [c for c in action.needs if c.who == "self" and not (c.test and c.test.names & _OF_A_TARGET)]
        unmet = Scope(table, actor, source=source).unmet(own)
        return (unmet.reason or f"{action.name} cannot be done now.") if unmet else ""

    if action.needs and (reason := table.derived(actor, ("needs", deed.key), first_unmet)):
        raise Refusal(reason)


_OF_A_TARGET = {"distance", "allies", *(name for name in EFFECT_NAMES if name.startswith("other_"))}


def _target(table: Table, actor: Actor, deed: Deed, command: Use) -> Actor:
    kind = deed.action.target
    target = table.world.actors.get(command.target or 0)
    if target is None or target.gone or table.has(target, "absent"):
        raise Refusal(f"{deed.action.name} needs a target.")
    if table.world.fight is None:
        if target.id not in table.world.party:
            raise Refusal(f"{target.name} is not with you.")
        return target
    foe = sides.hostile(actor, target)
    sighting = sides.sighting_of(table, actor, target)
    # The player may try a foe where it was last known, and learns only by trying whether it has gone.
    located = sighting and (actor.commanded or sighting.tile == target.tile)
    if foe and not (sighting and (sighting.seen or (located and not deed.action.sight))):
        raise Refusal("That target cannot be seen.")
    if (kind == "foe" and not foe) or (kind == "ally" and foe):
        raise Refusal(f"{deed.action.name} is for {'a foe' if kind == 'foe' else 'a friend'}.")
    if deed.action.sight and target is not actor and not senses.can_see(table, actor, target):
        raise Refusal(why_unseen(table, actor, target))
    if target is not actor and not reach(table, actor, deed) and not sides.within_reach(table, actor, target):
        raise Refusal(f"{target.name} is out of reach.")
    return target


def _tile(table: Table, actor: Actor, deed: Deed, tile: Tile | None) -> Tile:
    action, relief = deed.action, table.relief
    if tile is None or not table.fight.ground.holds(tile):
        raise Refusal(f"{action.name} needs a place on the map.")
    if action.target != "tile" and not charting.is_charted(table, actor, tile):
        raise Refusal("You have not seen that ground.")
    if action.target == "perch" and not relief.kind(tile).climbable:
        raise Refusal("There is nothing there to climb.")
    if action.target == "landing" and not (relief.walkable(tile) or relief.kind(tile).climbable):
        raise Refusal("There is no footing there.")
    there = sides.occupant(table, tile)
    sighting = sides.sighting_of(table, actor, there) if there else None
    if (
        action.target != "tile"
        and there
        and (not sides.hostile(actor, there) or (sighting and sighting.seen))
    ):
        raise Refusal("Someone is there already.")
    if action.sight and not table.has(actor, "high") and not relief.clear(actor.tile, tile):
        raise Refusal("There is no clear line to that place.")
    if action.sight and table.metres(actor.tile, tile) > senses.sight_limit(table, actor, tile):
        raise Refusal("That place cannot be seen.")
    return tile


def _known_place(table: Table, actor: Actor, other: Actor) -> Tile:
    sighting = sides.sighting_of(table, actor, other) if table.world.fight else None
    return sighting.tile if sighting and not sighting.seen else other.tile


def _check_unused(table: Table, actor: Actor, deed: Deed, command: Use) -> None:
    """A target or a tile that the action has no use for must still be a real one."""
    kind, fight = deed.action.target, table.world.fight
    if command.target is not None and (kind == "self" or kind in AT_TILES):
        other = table.world.actors.get(command.target)
        if other is None or (fight and not sides.knows_of(table, actor, other)):
            raise Refusal("There is no such target.")
    if command.tile is not None and kind not in AT_TILES and not (fight and fight.ground.holds(command.tile)):
        raise Refusal("That place is not on the map.")


def plan(table: Table, actor: Actor, command: Use) -> tuple[Deed, Scope]:
    deed = next((deed for deed in deeds(table, actor) if deed.key == command.action), None)
    if deed is None:
        raise Refusal(f"{actor.name} has no such action now.")
    check_user(table, actor, deed)
    action = deed.action
    scope = Scope(table, actor, source=deed.source)
    if action.target == "self":
        scope.other = applier(table, deed.source) or actor
    elif action.target in AT_TILES:
        if table.world.fight is None:
            raise Refusal(f"{action.name} needs a place on the map.")
        scope.tile = _tile(table, actor, deed, command.tile)
    else:
        scope.other = _target(table, actor, deed, command)
    there = scope.tile or (_known_place(table, actor, scope.other) if scope.other else actor.tile)
    if table.world.fight and action.target != "self":
        # A remote eye moves on from where it is.
        here = (deed.source.status and deed.source.status.tile) or actor.tile
        metres, limit = table.metres(here, there), reach(table, actor, deed)
        if metres > limit and not adjacent(here, there):
            limit = limit or table.rules.scale.tile
            raise Refusal(f"That is {metres} m away, and it reaches {limit} m.")
    # What an unidentified target is like must not show in a refusal. It is found out by trying.
    blind = scope.other is not None and recall.is_unidentified(table, actor, scope.other)
    if not blind and (unmet := scope.unmet(action.needs)):
        raise Refusal(unmet.reason or f"{action.name} cannot be done now.")
    _check_unused(table, actor, deed, command)
    return deed, scope


def contest_of(deed: Deed, scope: Scope) -> Contest | None:
    return contest(scope, deed.action.roll, deed.action.against) if deed.action.roll else None


def _aimed_in_vain(deed: Deed, scope: Scope) -> str:
    """Why an action fails on a foe that the player aimed at unseen, if it has moved off or is unfit."""
    table, actor, other, action = scope.table, scope.actor, scope.other, deed.action
    if action.target in ("self", *AT_TILES) or other is None or not actor.commanded or table.shown(other):
        return ""
    if table.metres(actor.tile, other.tile) > reach(table, actor, deed):
        return f"{action.name} finds nobody within reach."
    unmet = scope.unmet(action.needs)
    return (unmet.reason or f"{action.name} has no effect there.") if unmet else ""


def perform(deed: Deed, scope: Scope, gait: Gait = "still") -> int:
    """Does a planned action, and gives its successes."""
    table, actor, action, page = scope.table, scope.actor, deed.action, deed.source.page
    if reason := _aimed_in_vain(deed, scope):
        table.tell(Noted(reason, page))
        return 0
    margin = 1
    if action.thrown and scope.tile:
        scope = replace(scope, tile=_throw(deed, scope, scope.tile, gait))
    elif (weapon := deed.weapon) and scope.other:
        table.push(AttackStep(actor.id, weapon.key, [scope.other.id], gait=gait))
    elif test := contest_of(deed, scope):
        margin = test.resolve(table, action.name, page)
    else:
        target = scope.other if scope.other is not actor and action.target != "self" else None
        table.tell(
            Used(table.who(actor), action.name, page, table.who(target) if target else None),
            actor,
            target or actor,
        )
    scope = replace(scope, successes=max(0, margin))
    script = action.do if margin > 0 else action.failure
    if action.radius and scope.tile:
        _burst(script, scope, scope.tile, action.radius)
    else:
        verbs.run(script, scope, "self" if action.target in ("self", *AT_TILES) else "other")
    if action.consumes and deed.source.item and (item := actor.item(deed.source.item.id)):
        gear.take_one(table, actor.items, item)
    if table.world.fight:
        if deed.source.kind == "power":
            noticing.give_away(table, actor, "psi_sense", "psi")
        if action.target == "foe" and scope.other and not deed.weapon and action.intent in ("harm", "hinder"):
            senses.shot_at(table, scope.other, actor)
    return margin


def _burst(script: Sequence[Verb], scope: Scope, centre: Tile, radius: int) -> None:
    once = [verb for verb in script if isinstance(verb, verbs.AT_A_PLACE)]
    each = [verb for verb in script if not isinstance(verb, verbs.AT_A_PLACE)]
    verbs.run([verb for verb in once if not isinstance(verb, Noise)], scope, "self")
    for victim in placing.within(scope.table, centre, radius):
        verbs.run(each, replace(scope, other=victim), "other")
        senses.shot_at(scope.table, victim, scope.actor)
    # Last, or it would warn those whom it catches unaware.
    verbs.run([verb for verb in once if isinstance(verb, Noise)], scope, "self")


def _throw(deed: Deed, scope: Scope, aimed: Tile, gait: Gait) -> Tile:
    table, actor = scope.table, scope.actor
    result = roll_check(table, throws.throw_check(scope, aimed, gait))
    landed = aimed
    if not result.passed:
        landed = throws.landing(table, aimed, -result.successes, table.die(len(DIRECTIONS)) - 1)
    name, radius = deed.source.effect.name, deed.action.radius
    table.tell(Thrown(table.who(actor), name, deed.source.page, result, aimed, landed, radius))
    return landed
