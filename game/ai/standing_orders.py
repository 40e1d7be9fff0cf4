"""The player's standing orders: what they do each phase, and what makes them stop.

An order keeps an OrderSnapshot. At the start of each phase, `stop_reason` compares it with a new one. The
helpers return dicts from a message to whether it applies, and the first message that applies stops the order.
If none does, `next_command` gives the phase's command.
"""

from msgspec.structs import replace

from game.ai.actions import options, threats
from game.base.geometry import Tile
from game.base.words import mid_sentence
from game.content.schema.items import HANDS
from game.content.schema.traits import Status
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules.characters import stats
from game.rules.combat import doubt, legality, sides, turn_limits
from game.rules.context import GameContext
from game.rules.items import weapons
from game.rules.map.pathfinding import LOOKAHEAD, Routes
from game.rules.map.sheltered_ways import sheltered
from game.rules.map.straight_paths import Walker
from game.rules.perception import senses
from game.rules.substances import detours
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY, OrderSnapshot, StandingOrder
from game.state.steps import PhaseStep

# No order runs longer than this without asking again.
MAX_PHASES = 120
MAX_HOLD_PHASES = 20
GUNS_AVOIDED = 3
BANDS = ("at close range", "in range", "out of range")
NOTHING_HURTS = "Nothing that you have ready can hurt them."


def _find_target(ctx: GameContext, actor: Actor, target: int | None) -> tuple[Actor, Tile] | None:
    """Returns the order's target and its last known tile, or else the nearest known foe."""
    known = threats.known_foes(ctx, actor)
    return next((pair for pair in known if pair[0].id == target), known[0] if known else None)


def _range_band(ctx: GameContext, shooter: Actor, metres: int) -> int:
    """Returns the index in BANDS of that distance, for the shooter's gun."""
    weapon = threats.gun(ctx, shooter)
    if weapon is None:
        return len(BANDS) - 1
    return (metres > weapons.long_range(ctx, shooter, weapon)) + (
        metres > weapons.max_range(ctx, shooter, weapon)
    )


def _safety_margin(ctx: GameContext, actor: Actor) -> int:
    """How many metres the actor is beyond the distance that any foe could charge in two phases."""
    chargers = [(f, tile) for f, tile in threats.known_foes(ctx, actor) if not ctx.has(f, "routed")]
    return min(
        (ctx.metres(actor.tile, tile) - threats.charge_reach(ctx, foe, 2) for foe, tile in chargers),
        default=ctx.rules.body.sight,
    )


def _harmful_statuses(ctx: GameContext, actor: Actor) -> list[Status]:
    """Returns the actor's harmful statuses, the newest last."""
    return [kind for status in actor.statuses if (kind := ctx.content.status[status.kind]).harmful]


def take_snapshot(ctx: GameContext, actor: Actor, target: int | None) -> OrderSnapshot:
    """Records the facts that a standing order watches."""
    quarry = _find_target(ctx, actor, target)
    metres = ctx.metres(actor.tile, quarry[1]) if quarry else 0
    seen = sides.seen_foes(ctx, PARTY)
    known = threats.known_foes(ctx, actor)
    # The party knows a foe's weapons only once it has identified that foe.
    identified = [(foe, tile) for foe, tile in known if sides.knows_of(ctx, actor, foe)]
    return OrderSnapshot(
        party_lf=sides.side_lf(ctx, PARTY),
        foe_lf=sum(foe.lf for foe, _ in known),
        known=tuple(foe.id for foe, _ in known),
        sees_target=bool(quarry and quarry[0] in seen and senses.can_see(ctx, actor, quarry[0])),
        band=_range_band(ctx, actor, metres),
        foe_band=min(
            (_range_band(ctx, foe, ctx.metres(actor.tile, tile)) for foe, tile in identified),
            default=len(BANDS) - 1,
        ),
        threatened=_safety_margin(ctx, actor) <= ctx.rules.scale.diagonal,
        hunted=sides.party_detected(ctx),
        loaded=not any(weapon.empty for weapon in weapons.ready(ctx, actor)),
        engaged=tuple(foe.id for foe in sides.engaged_with(ctx, actor)),
        held=tuple(item.id for item in actor.items if item.place in HANDS),
        ailments=len(_harmful_statuses(ctx, actor)),
    )


def stop_reason(ctx: GameContext, actor: Actor, order: StandingOrder) -> str:
    """Updates the order's snapshot. Returns the reason to stop, or an empty string to go on."""
    old, new = order.bearings, take_snapshot(ctx, actor, order.target)
    if not new.sees_target:
        # The range to an unseen foe is a guess, so a change is reported only once the foe is seen.
        new = replace(new, band=old.band)
    order.bearings, order.met = new, tuple(dict.fromkeys((*order.met, *old.known)))
    reasons = _urgent_changes(ctx, order, old, new)
    if order.kind != "travel" and threats.foes_are_harmless(ctx):
        # Harmless foes call for no decisions, so the order goes on for as long as it is useful.
        arrived = order.kind == "advance" and new.band < old.band
        reasons["You are in close combat."] = order.kind != "hold" and bool(new.engaged)
        reasons[f"The target is now {BANDS[new.band]}."] = arrived
        reasons["Nothing has changed for some time."] = order.phases >= MAX_PHASES
    elif order.kind == "hold" and old.engaged:
        reasons |= _close_combat_changes(ctx, old, new)
        reasons["Nothing has changed for some time."] = order.phases >= MAX_HOLD_PHASES
    else:
        reasons |= _field_changes(ctx, order, old, new)
    return next((reason for reason, holds in reasons.items() if holds), "")


def _urgent_changes(
    ctx: GameContext, order: StandingOrder, old: OrderSnapshot, new: OrderSnapshot
) -> dict[str, bool]:
    """The reasons that stop an order even when the foes are harmless."""
    hurt = "You have been hit." if len(ctx.party) == 1 else "Your party has been hit."
    ailments = _harmful_statuses(ctx, ctx.world.actors[order.actor])
    newest = mid_sentence(ailments[-1].name) if ailments else ""
    return {
        hurt: new.party_lf < old.party_lf,
        "There is a new foe.": not set(new.known) <= set(order.met),
        "Your gun is empty.": old.loaded and not new.loaded,
        "You have lost hold of what was in your hand.": not set(old.held) <= set(new.held),
        f"You have a new status: {newest}.": new.ailments > old.ailments and order.kind == "hold",
    }


def _foe_gone(ctx: GameContext, old: OrderSnapshot, new: OrderSnapshot) -> dict[str, bool]:
    """The reasons to stop when a foe is no longer known: it was seen to be beaten, or it was lost."""
    gone = [ctx.world.actors.get(foe) for foe in old.known if foe not in new.known]
    beaten = any(foe and ctx.shown(foe) and not sides.standing(ctx, foe) for foe in gone)
    return {"A foe is out of the fight.": beaten, "You have lost track of a foe.": bool(gone)}


def _close_combat_changes(ctx: GameContext, old: OrderSnapshot, new: OrderSnapshot) -> dict[str, bool]:
    """The reasons to stop holding in close combat. Wounding a foe is the aim, so it is not one."""
    return {
        **_foe_gone(ctx, old, new),
        "Another foe has closed with you.": not set(new.engaged) <= set(old.engaged),
        "A foe has broken away from you.": not set(old.engaged) <= set(new.engaged),
    }


def _field_changes(
    ctx: GameContext, order: StandingOrder, old: OrderSnapshot, new: OrderSnapshot
) -> dict[str, bool]:
    """The reasons to stop in the ordinary case: dangerous foes, and not holding in close combat."""
    near, travelling = new.threatened or new.band == 0, order.kind == "travel"
    watching = order.kind == "hold" or near
    # From far off, what happens to the other foes is no reason to stop a run.
    crossing = travelling or not (watching or order.target not in (None, *new.known))
    # Walking out of range is no news on the way in.
    new_band = new.band < old.band if order.kind == "advance" else new.band != old.band
    their_range = ("in close range", "in range", "out of range")[new.foe_band]
    return {
        **({} if crossing else _foe_gone(ctx, old, new)),
        "A foe has been hit.": new.foe_lf < old.foe_lf and not crossing,
        "They have seen you.": new.hunted and not old.hunted,
        "You are in close combat.": bool(new.engaged),
        "A foe could reach you with two phases running.": new.threatened and not old.threatened,
        f"The target is now {BANDS[new.band]}.": new_band and not travelling,
        f"You are now {their_range} of their guns.": new.foe_band < old.foe_band,
        # On the move, every dune hides a far foe for a moment: that is no reason to stop.
        "The target is out of sight.": old.sees_target and not new.sees_target and watching,
        "The target is in sight.": new.sees_target and not old.sees_target and watching,
        "They have lost you.": old.hunted and not new.hunted and not crossing,
        "They are too near to go on blindly.": new.threatened and new.hunted and not travelling,
        "Nothing has changed for some time.": order.phases
        >= (MAX_HOLD_PHASES if order.kind == "hold" else MAX_PHASES),
    }


def hold_order_attack(ctx: GameContext, phase: PhaseStep, target: int | None) -> Command | None:
    """Returns the best attack for a hold order to make this phase, or None if none can do harm.

    It never throws a weapon, and it charges only foes that are harmless.
    """
    actor = ctx.world.actors[phase.actor]
    quarry, engaged = _find_target(ctx, actor, target), sides.engaged_with(ctx, actor)
    seen = [quarry[0]] if quarry and quarry[0] in sides.seen_foes(ctx, PARTY) else []
    if engaged:
        # Attack the chosen target if it is among the foes in close combat, or else any of those.
        seen = [foe for foe in seen if foe in engaged] or engaged
    reaches = ("ranged", "close") if engaged or threats.foes_are_harmless(ctx) else ("ranged",)
    keys = {weapon.key for weapon in weapons.ready(ctx, actor) if weapon.attack.reach in reaches}
    attacks = [
        option
        for option in options.attack_options(ctx, phase, seen, None)
        if isinstance(option.command, do.Attack) and option.command.weapon in keys
    ]
    return max(attacks, key=lambda option: option.worth).command if attacks else None


def play_out_command(ctx: GameContext, phase: PhaseStep) -> Command | str:
    """This phase's command in a fight that is being played out, or the reason to stop.

    It uses the weapons in hand and their reloads, and never a grenade, a drug or a power.
    """
    actor, order = ctx.world.actors[phase.actor], ctx.map.standing_order
    assert order is not None
    if not phase.moved:
        if reason := doubt.judge(ctx, actor).doubt:
            return reason.replace("Still in doubt", "In doubt again")
        order.phases += 1
    if order.phases > MAX_PHASES:
        return "Nothing has changed for some time."
    # Those who have lost their nerve are left to run.
    foes = [foe for foe in sides.seen_foes(ctx, PARTY) if not ctx.has(foe, "routed")]
    foes.sort(key=lambda foe: ctx.metres(actor.tile, foe.tile))
    ready = [weapon for weapon in weapons.ready(ctx, actor) if weapon.attack.reach != "thrown"]
    choices: list[Command] = []
    if foes:
        empty = [weapon.item.id for weapon in ready if weapon.empty and weapon.item]
        choices += [] if sides.engaged_with(ctx, actor) else map(do.Reload, empty)
        targets = sides.engaged_with(ctx, actor) or foes[:1]
        keys = {weapon.key for weapon in ready}
        attacks = sorted(options.attack_options(ctx, phase, targets, None), key=lambda each: -each.worth)
        choices += [
            e.command for e in attacks if isinstance(e.command, do.Attack) and e.command.weapon in keys
        ]
        if not phase.moved and not sides.engaged_with(ctx, actor):
            left = turn_limits.metres_left(ctx, phase)
            way = Walker(ctx, actor, left, detours.kept_off(ctx, actor, left)).towards(foes[0].tile)
            choices += [do.Move(tile) for tile in way.tiles[-1:]]
    return next((choice for choice in choices if legality.allowed(ctx, phase, choice)), do.EndPhase())


def _guns_to_avoid(ctx: GameContext, actor: Actor, metres: int) -> list[Tile]:
    """Where the nearest foes are whose guns are known to reach the end of a run of that many metres."""
    return [
        tile
        for foe, tile in threats.known_foes(ctx, actor)[:GUNS_AVOIDED]
        if sides.knows_of(ctx, actor, foe)
        and _range_band(ctx, foe, ctx.metres(actor.tile, tile) - metres) < len(BANDS) - 1
    ]


def travel_path(ctx: GameContext, phase: PhaseStep, routes: Routes, goal: Tile) -> list[Tile]:
    """This phase's part of a run to a far tile."""
    actor, left = ctx.world.actors[phase.actor], turn_limits.metres_left(ctx, phase)
    return sheltered(ctx, routes, routes.towards(goal, left), goal, left, _guns_to_avoid(ctx, actor, left))


def advance_path(ctx: GameContext, phase: PhaseStep, target: int | None) -> list[Tile]:
    """This phase's part of an advance. It stops short of a charge, and keeps to shelter while far off."""
    actor, left = ctx.world.actors[phase.actor], turn_limits.metres_left(ctx, phase)
    quarry = _find_target(ctx, actor, target)
    if quarry is None:
        return []
    goal, margin = quarry[1], _safety_margin(ctx, actor)
    walker = Walker(ctx, actor, left, detours.kept_off(ctx, actor, left))
    way = walker.towards(goal)
    if margin <= ctx.rules.scale.diagonal:
        return way.tiles
    path = walker.clipped(way, margin, goal).tiles or [t for t in way.tiles if t not in walker.taken][:1]
    # The last leg must end where the advance was meant to, with the foe in sight.
    if not path or margin <= left or _range_band(ctx, actor, ctx.metres(path[-1], goal)) == 0:
        return path
    return sheltered(ctx, walker.routes, path, goal, left, _guns_to_avoid(ctx, actor, left))


def going_along(ctx: GameContext, phase: PhaseStep) -> Command | None:
    """The command for another of the player's characters, while one of them is crossing the field.

    It keeps up without being asked. None means that it has something to decide.
    """
    actor, order = ctx.world.actors[phase.actor], ctx.map.standing_order
    if order is None or order.kind not in ("advance", "travel") or ctx.map.fight is None:
        return None
    if phase.commands:
        return do.EndPhase()
    now = take_snapshot(ctx, actor, order.target)
    new_foe = not set(now.known) <= {*order.met, *order.bearings.known}
    if new_foe or now.threatened or now.band == 0 or now.party_lf < order.bearings.party_lf:
        return None
    command = next_command(ctx, phase, order)
    return None if isinstance(command, str) else command


def next_command(ctx: GameContext, phase: PhaseStep, order: StandingOrder) -> Command | str:
    """This phase's command, or the reason that the order is over."""
    actor = ctx.world.actors[phase.actor]
    quarry = _find_target(ctx, actor, order.target)
    if order.kind == "hold":
        if attack := hold_order_attack(ctx, phase, order.target):
            return attack
        if order.phases and order.bearings.engaged and not threats.foes_are_harmless(ctx):
            return NOTHING_HURTS
        return do.EndPhase()
    left = turn_limits.metres_left(ctx, phase)
    routes = Routes(ctx, actor, left, LOOKAHEAD, detours.kept_off(ctx, actor, left, order.tile))
    if order.tile is not None:
        if actor.tile == order.tile:
            return ""
        path = (
            routes.towards(order.tile, left) if order.walking else travel_path(ctx, phase, routes, order.tile)
        )
        if order.walking:
            walk = stats.walk(ctx, actor) - phase.moved
            strolled = [tile for tile in path if routes.to(tile) <= walk]
            path = routes.clipped(strolled[-1], left) if strolled else []
            if not path and not phase.moved:
                path = [t for t in routes.towards(order.tile, left) if t not in routes.taken][:1]
    elif quarry is None:
        return "You have lost track of them."
    elif order.kind == "withdraw":
        path = routes.away([tile for _, tile in threats.known_foes(ctx, actor)[:3]], left)
    else:
        path = advance_path(ctx, phase, order.target)
    if path and legality.allowed(ctx, phase, do.Move(path[-1])):
        return do.Move(path[-1])
    if phase.moved:
        return do.EndPhase()
    return (
        "This is the edge of the field: break off to leave it."
        if order.kind == "withdraw"
        else "You can get no nearer."
    )
