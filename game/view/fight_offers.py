"""Builds the offers of a phase on a map: attacks, actions, standing orders and ways to end the fight."""

from collections.abc import Iterator
from math import floor

from game.ai.actions import threats
from game.base.geometry import adjacent, neighbours
from game.base.words import mid_sentence
from game.protocol import commands as do
from game.rules.combat import doubt, legality, sides
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.items import gear, inventory_actions, weapons
from game.rules.items.weapons import Weapon
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep
from game.view.combat import landmarks, objective_offer
from game.view.combat.terrain_offers import terrain_offers
from game.view.offers import action_offer, offer
from game.view.party_offers import control_offers, order_offers
from game.view.records import Offer, Role


def _weapon_offers(
    ctx: GameContext, phase: PhaseStep, weapon: Weapon, target: Actor | None, primary: bool
) -> Iterator[Offer]:
    """The attacks with one weapon.

    `primary` marks the main gun or the main close weapon, whose offers get roles, and so hotkeys, of their
    own.
    """
    actor, targets = ctx.world.actors[phase.actor], (target.id,) if target else ()
    name, fire = weapon.name.lower(), weapons.fire_type(ctx, weapon)
    details = {"page": weapon.source.page, "text": weapon.name}
    if weapon.close:
        in_reach = target and ctx.shown(target) and adjacent(actor.tile, target.tile)
        verb = "Strike" if in_reach or phase.began_engaged else "Charge"
        yield offer(
            ctx,
            verb if primary else f"{verb}: {name}",
            do.Attack(targets, weapon.key),
            "strike" if primary else "weapon",
            **details,
        )
    elif fire and fire.hits:
        yield offer(
            ctx,
            "Fire burst" if primary else f"Burst: {name}",
            do.Attack(targets, weapon.key, True),
            "fire" if primary else "weapon",
            **details,
        )
    if not weapon.close and (fire is None or fire.single):
        second = bool(fire and fire.hits)
        verb = "Throw" if weapon.attack.reach == "thrown" else "Single shot" if second else "Fire"
        role: Role = "weapon" if not primary else "single" if second else "fire"
        yield offer(
            ctx, verb if primary else f"{verb}: {name}", do.Attack(targets, weapon.key), role, **details
        )
    sweeps = weapon.close and actor.skills.get(weapon.attack.skill or "", 0) >= ctx.rules.combat.sweep_skill
    others = sides.engaged_with(ctx, actor) if sweeps else sides.seen_foes(ctx, PARTY)
    if primary and len(others) > 1 and (sweeps or weapons.can_burst(ctx, weapon)):
        command = do.Attack(targets, weapon.key, not sweeps)
        yield offer(ctx, "Sweep" if sweeps else "Spread burst", command, "spread", aim="targets", **details)


def known_target(ctx: GameContext, target_id: int | None) -> Actor | None:
    """The actor with this id, if the party sees it or knows of it."""
    target = ctx.world.actors.get(target_id or 0)
    known = target and (ctx.shown(target) or any(foe is target for foe, _ in sides.known_foes(ctx, PARTY)))
    return target if known else None


def attack_offers(ctx: GameContext, phase: PhaseStep, target: Actor | None) -> Iterator[Offer]:
    """Every way to attack with a weapon that is ready."""
    actor = ctx.world.actors[phase.actor]
    ready, gun = weapons.ready(ctx, actor), threats.gun(ctx, actor)
    blades = [w for w in ready if w.close and (w.attack.role != "extra" or ctx.has(actor, "handless"))]
    blade = max(blades, key=lambda w: legality.melee_rank(ctx, actor, w), default=None)
    for weapon in ready:
        if weapon is gun or weapon is blade or weapon.attack.role != "extra":
            yield from _weapon_offers(ctx, phase, weapon, target, weapon is gun or weapon is blade)


def reload_offers(ctx: GameContext, actor: Actor) -> Iterator[Offer]:
    gun = threats.gun(ctx, actor)
    for weapon in weapons.ready(ctx, actor):
        if weapon.empty and weapon.item:
            yield offer(
                ctx,
                "Reload" if weapon is gun else f"Reload {weapon.name.lower()}",
                do.Reload(weapon.item.id),
                "reload",
                text=f"The {mid_sentence(weapon.name)} is empty. Reloading takes your phase.",
            )


def _play_out_offer(ctx: GameContext, actor: Actor) -> Offer:
    verdict, command = doubt.judge(ctx, actor), do.Order("play_out")
    if verdict.doubt:
        return Offer("Play it out", command, "play_out", verdict.doubt)
    # Rounding down never promises more than the odds give.
    sure = f"{floor(verdict.chance * 100)}%"
    text = (
        f"The fight is no longer in doubt: at least {sure} to win with nobody dropped. This fights on with"
        " the weapons in hand, and stops if the odds turn."
    )
    return offer(ctx, f"Play it out {sure}", command, "play_out", text=text)


def fight_offers(ctx: GameContext, phase: PhaseStep, target_id: int | None) -> Iterator[Offer]:
    """Everything that can be tried in this phase, with the given foe as the target."""
    actor, target = ctx.world.actors[phase.actor], known_target(ctx, target_id)
    known = {foe.id: tile for foe, tile in sides.known_foes(ctx, PARTY)}
    gun = threats.gun(ctx, actor)
    yield from attack_offers(ctx, phase, target)
    yield from reload_offers(ctx, actor)
    for owned in actions.available_actions(ctx, actor):
        yield action_offer(ctx, actor, owned, target)
    yield from terrain_offers(ctx, phase, target)
    for item in actor.items:
        if ctx.content.item[item.kind].slot == "hand" and item.place == "pack":
            label = f"Draw {gear.display_name(ctx, item).lower()}"
            yield offer(
                ctx, label, do.Equip(item.id, gear.main_hand(actor)), "draw", page=f"item.{item.kind}"
            )
        elif item.place == "ride":
            yield offer(ctx, "Dismount", do.Drop(item.id), "gear", page=f"item.{item.kind}")
    for item in inventory_actions.at_hand(ctx, actor):
        if item.host is None:
            verb = "Mount" if ctx.content.item[item.kind].slot == "ride" else "Pick up"
            yield offer(
                ctx,
                f"{verb} {gear.display_name(ctx, item).lower()}",
                do.Take(item.id),
                "take",
                page=f"item.{item.kind}",
            )
    if step := objective_offer.next_step(ctx, phase):
        yield offer(ctx, *step, "objective", text="The next step of the objective.")
    known_id = target.id if target and target.id in known else None
    yield offer(
        ctx,
        "Advance",
        do.Order("advance", known_id),
        "advance",
        text="Run at the target, by cover and dead ground where that costs little, until something matters.",
    )
    label, text = (
        "Hold and fire" if gun else "Hold",
        "Stay here, firing when you can, until something changes.",
    )
    if sides.engaged_with(ctx, actor):
        label, text = (
            "Fight on",
            "Attack with your best weapon until you are hurt, a foe drops or something changes.",
        )
    yield offer(ctx, label, do.Order("hold", known_id), "hold", text=text)
    yield _play_out_offer(ctx, actor)
    yield offer(
        ctx,
        "Withdraw",
        do.Order("withdraw", known_id),
        "withdraw",
        text="Run from your foes until something changes.",
    )
    for place in landmarks.destinations(ctx, actor):
        yield offer(ctx, place.name, do.Move(place.tile), "travel", cost=place.summary, text=place.text)
    if gun:
        ahead = known.get(known_id or 0) or next(t for t in neighbours(actor.tile) if ctx.map.ground.holds(t))
        yield offer(
            ctx,
            "Overwatch",
            do.Overwatch(ahead),
            "overwatch",
            aim="tile",
            text="Cover an arc, and fire at the first foe to move or shoot in it.",
        )
    yield offer(
        ctx,
        "Wait",
        do.Wait(),
        "wait",
        text=ctx.content.status[ctx.rules.roles.waiting].text,
    )
    yield offer(ctx, "Parley", do.Parley(), "parley", text="Talk them down.")
    yield offer(
        ctx,
        "Break off",
        do.BreakOff(),
        "break_off",
        text="Try to leave the fight. Distance and concealment help.",
    )
    yield offer(ctx, "Surrender", do.Surrender(), "surrender", text="Take what they deal out to the beaten.")
    yield from order_offers(ctx, known_id)
    yield from control_offers(ctx)
    yield offer(ctx, "Take back", do.TakeBack(), "take_back", text="Undo the last move.")
    yield offer(ctx, "End phase" if ctx.map.fight else "Wait a round", do.EndPhase(), "end")
