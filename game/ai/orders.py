"""The player's repeating orders: what they do each phase, and what makes them stop."""

from game.ai import options, threats
from game.base.geometry import Tile
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules import figures, legality, senses, sides, weapons
from game.rules import phase as phases
from game.rules.lanes import routes_for
from game.rules.routes import LOOKAHEAD, Routes
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY, Bearings, StandingOrder
from game.state.steps import PhaseStep

# No order runs longer than this without asking again.
MAX_PHASES = 120
MAX_HOLD_PHASES = 20
BANDS = ("at close range", "in range", "out of range")


def _quarry(table: Table, actor: Actor, target: int | None) -> tuple[Actor, Tile] | None:
    known = threats.known(table, actor)
    return next((pair for pair in known if pair[0].id == target), known[0] if known else None)


def _band(table: Table, shooter: Actor, metres: int) -> int:
    weapon = threats.gun(table, shooter)
    if weapon is None:
        return len(BANDS) - 1
    return (metres > weapons.long_range(table, shooter, weapon)) + (
        metres > weapons.max_range(table, shooter, weapon)
    )


def _margin(table: Table, actor: Actor) -> int:
    """Metres to spare before some foe could reach it with two phases running."""
    chargers = [(f, tile) for f, tile in threats.known(table, actor) if not table.has(f, "routed")]
    return min(
        (table.metres(actor.tile, tile) - threats.charge_reach(table, foe, 2) for foe, tile in chargers),
        default=table.rules.body.sight,
    )


def bearings(table: Table, actor: Actor, target: int | None) -> Bearings:
    quarry = _quarry(table, actor, target)
    metres = table.metres(actor.tile, quarry[1]) if quarry else 0
    seen = sides.seen_foes(table, PARTY)
    known = threats.known(table, actor)
    return Bearings(
        party_lf=sides.side_lf(table, PARTY),
        foe_lf=sum(foe.lf for foe, _ in known),
        known=tuple(foe.id for foe, _ in known),
        sees_target=bool(quarry and quarry[0] in seen and senses.can_see(table, actor, quarry[0])),
        band=_band(table, actor, metres),
        foe_band=min((_band(table, foe, table.metres(actor.tile, tile)) for foe, tile in known), default=0),
        threatened=_margin(table, actor) <= table.rules.scale.diagonal,
        hunted=sides.hunted(table),
        loaded=not any(weapon.empty for weapon in weapons.ready(table, actor)),
    )


def change(table: Table, actor: Actor, order: StandingOrder) -> str:
    """Why the order should stop now, or nothing."""
    old, new = order.bearings, bearings(table, actor, order.target)
    near = new.threatened or new.band == 0
    reasons = {
        "You have been hit.": new.party_lf < old.party_lf,
        "There is a new foe.": not set(new.known) <= set(old.known),
        "A foe has been hit.": new.foe_lf < old.foe_lf and order.kind != "travel",
        "They have seen you.": new.hunted and not old.hunted,
        "Your gun is empty.": old.loaded and not new.loaded,
        "You are in close combat.": bool(sides.engaged_with(table, actor)),
        "A foe could reach you with two phases running.": new.threatened and not old.threatened,
        f"The target is now {BANDS[new.band]}.": new.band != old.band and order.kind != "travel",
        f"You are now {BANDS[new.foe_band]} of their guns.".replace("at close", "in close"): new.foe_band
        < old.foe_band,
        # On the move, every dune hides a far foe for a moment: that is no reason to stop.
        "The target is out of sight.": old.sees_target
        and not new.sees_target
        and (order.kind == "hold" or near),
        "The target is in sight.": new.sees_target and not old.sees_target and (order.kind == "hold" or near),
        "They have lost you.": old.hunted and not new.hunted,
        "They are too near to go on blindly.": new.threatened and new.hunted and order.kind != "travel",
        "Nothing has changed for some time.": order.phases
        >= (MAX_HOLD_PHASES if order.kind == "hold" else MAX_PHASES),
    }
    order.bearings = new
    return next((reason for reason, holds in reasons.items() if holds), "")


def next_command(table: Table, phase: PhaseStep, order: StandingOrder) -> Command | str:
    """This phase's command, or the reason that the order is over."""
    actor = table.world.actors[phase.actor]
    quarry = _quarry(table, actor, order.target)
    if order.kind == "hold":
        seen = [quarry[0]] if quarry and quarry[0] in sides.seen_foes(table, PARTY) else []
        guns = {weapon.key for weapon in weapons.ready(table, actor) if weapon.attack.reach == "ranged"}
        shots = [o for o in options.attacks(table, phase, seen, None) if getattr(o[1], "weapon", "") in guns]
        return max(shots, key=lambda option: option[0])[1] if shots else do.EndPhase()
    left = phases.metres_left(table, phase)
    routes = Routes(table, actor, left, LOOKAHEAD)
    if order.tile is not None:
        if actor.tile == order.tile:
            return ""
        path = routes.towards(order.tile, left)
        if order.walking:
            walk = figures.walk(table, actor) - phase.moved
            strolled = [tile for tile in path if routes.to(tile) <= walk]
            path = routes.clipped(strolled[-1], left) if strolled else []
            if not path and not phase.moved:
                path = [t for t in routes.towards(order.tile, left) if t not in routes.taken][:1]
    elif quarry is None:
        return "You have lost track of them."
    elif order.kind == "withdraw":
        path = routes.away([tile for _, tile in threats.known(table, actor)[:3]], left)
    else:
        margin = _margin(table, actor)
        routes = routes_for(table, actor, quarry[1], left)
        path = routes.towards(quarry[1], min(left, margin) if margin > table.rules.scale.diagonal else left)
        path = path or [tile for tile in routes.towards(quarry[1], left) if tile not in routes.taken][:1]
    if path and legality.allowed(table, phase, do.Move(path[-1])):
        return do.Move(path[-1])
    if phase.moved:
        return do.EndPhase()
    return (
        "This is the edge of the field: break off to leave it."
        if order.kind == "withdraw"
        else "You can get no nearer."
    )
