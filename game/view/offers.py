"""Builds the commands that screens show as buttons.

Each is an `Offer`. A command that is not allowed is usually still offered, with the reason, which comes from
the same legality checks that a submitted command goes through.
"""

from collections.abc import Iterator
from math import floor
from typing import Any

from game.ai import threats
from game.base.errors import Refusal
from game.base.geometry import adjacent, neighbours
from game.base.words import mid_sentence
from game.content.schema.fields import CHARACTERISTICS
from game.content.schema.items import HANDS, Place
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.prompts import Acting, Camping
from game.rules import camp_legality
from game.rules.campaign import legality as campaign_legality
from game.rules.characters import experience
from game.rules.combat import companion_orders, doubt, legality, sides
from game.rules.combat import turn_limits as phases
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.effects.actions import OwnedAction
from game.rules.items import fallen_gear, gear, inventory_actions, market, weapons
from game.rules.items.weapons import Weapon
from game.state.characters.actor import Actor, ItemInstance
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep
from game.view import fine_print
from game.view.combat import landmarks, objective_offer
from game.view.combat.field import own_phase
from game.view.combat.terrain_offers import terrain_offers
from game.view.records import Offer, Role
from game.view.skill_uses import learnable


def refusal(ctx: GameContext, command: Command) -> str:
    """Why the command would be refused now. Empty if it would be accepted."""
    try:
        if isinstance(command, campaign_legality.COMMANDS) and isinstance(ctx.prompt, Acting | Camping):
            campaign_legality.check(ctx, command)
        elif isinstance(command, fallen_gear.COMMANDS) and inventory_actions.searching(ctx):
            fallen_gear.check(ctx, command)
        elif phase := own_phase(ctx):
            legality.check(ctx, phase, command)
        elif isinstance(ctx.prompt, Camping):
            camp_legality.check(ctx, command)
        else:
            return "Not now."
    except Refusal as error:
        return str(error)
    return ""


def offer(ctx: GameContext, label: str, command: Command, role: Role, **more: Any) -> Offer:
    """Builds an `Offer`, and fills in its `reason` if the command would be refused."""
    return Offer(label, command, role, refusal(ctx, command), **more)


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


def _action_role(owned: OwnedAction) -> Role:
    if owned.source.kind == "status":
        return "escape"
    if owned.action.thrown:
        return "throw"
    return "power" if owned.source.kind == "power" else "gear" if owned.source.kind == "item" else "manoeuvre"


def action_offer(ctx: GameContext, actor: Actor, owned: OwnedAction, target: Actor | None) -> Offer:
    """The offer for one of the actor's actions, with a default target and any aiming that it still needs."""
    action, item, phase = owned.action, owned.source.item, own_phase(ctx)
    label = action.name + (f" ({item.count})" if item and action.consumes else "")
    details: dict[str, Any] = {"text": action.text or owned.source.effect.text, "page": owned.source.page}
    details["manoeuvre"] = action.manoeuvre
    by = None if phase else actor.id
    if action.target in ("self", "foe") or phase is None:
        # Taking aim needs no target, but names the one in sight so that its preview can give the odds.
        named = target and (action.target != "self" or (action.manoeuvre and ctx.shown(target)))
        command = do.Use(owned.key, target.id if target and named else None, by=by)
        return offer(ctx, label, command, _action_role(owned), **details)
    details["reach"] = actions.reach(ctx, actor, owned)
    if action.target in actions.AT_TILES:
        try:
            phases.check_cost(ctx, phase, owned)
            actions.check_user(ctx, actor, owned)
        except Refusal as error:
            details["reason"] = str(error)
        # A foe that is out of sight is aimed at where it was last known to be.
        sighting = sides.sighting_of(ctx, actor, target) if target and action.thrown else None
        tile = sighting.tile if sighting else None
        return Offer(label, do.Use(owned.key, tile=tile), _action_role(owned), aim="tile", **details)
    shown = [other for other in ctx.world.actors.values() if ctx.shown(other) and not other.gone]
    tries = [(refusal(ctx, do.Use(owned.key, other.id)), other) for other in shown]
    reason, chosen = min(tries, key=lambda pair: (bool(pair[0]), pair[1] is not actor))
    choices = sum(not why for why, _ in tries)
    details["aim"] = "" if choices <= 1 else "friend" if action.target == "ally" else "anyone"
    return Offer(label, do.Use(owned.key, chosen.id), _action_role(owned), reason, **details)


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
    yield offer(ctx, "End phase", do.EndPhase(), "end")


_ORDERS: dict[do.Instruction, tuple[str, str]] = {
    "attack": ("That one", "go for your target until it drops"),
    "cover": ("Cover me", "shoot at or pin whoever threatens you most"),
    "follow": ("Follow", "keep beside you, and fight from there"),
    "hold": ("Hold", "stay put, and fight from there"),
    "free": ("At will", "fight as seems best"),
}


def order_offers(ctx: GameContext, target: int | None) -> Iterator[Offer]:
    """The orders for all the companions who fight for themselves, then for each if there are several."""
    companions = [each for each in ctx.party[1:] if not each.commanded and sides.standing(ctx, each)]
    if not companions or ctx.map.fight is None:
        return
    groups = [companions, *([each] for each in companions if len(companions) > 1)]
    for group in groups:
        alone = group[0] if group is not companions else None
        orders = [companion_orders.order_of(ctx, each) for each in group]
        for kind, (label, deed) in _ORDERS.items():
            command = do.Instruct(kind, target if kind == "attack" else None, alone.id if alone else None)
            given = all(
                (order.kind, order.target) == (kind, command.target) if order else kind == "free"
                for order in orders
            )
            who = group[0].name if len(group) == 1 else "Your companions"
            yield offer(
                ctx,
                f"{alone.name}: {label.lower()}" if alone else label,
                command,
                "instruct",
                text=f"{who} will {deed}. An order takes no time.",
                cost="in force" if given else "",
            )


def control_offers(ctx: GameContext) -> Iterator[Offer]:
    """For each companion, the offer to switch between player control and AI control."""
    for companion in ctx.party[1:]:
        label = f"Let {companion.name} fight alone" if companion.commanded else f"Control {companion.name}"
        yield offer(ctx, label, do.Direct(companion.id, not companion.commanded), "direct")


_VERBS: dict[Place, str] = {
    "body": "Wear",
    "worn": "Wear",
    "shoulder": "Mount on a shoulder",
    "ride": "Ride",
    "eye": "Implant",
}


def item_offers(ctx: GameContext, actor: Actor, item: ItemInstance) -> Iterator[Offer]:
    """Everything that the actor can try with an item that it has, such as equipping or selling it."""
    by, kind = actor.id, ctx.content.item[item.kind]
    for place in gear.places(ctx, actor, item):
        if place != item.place:
            verb = "Hold in" if place in HANDS else "Implant as"
            label = _VERBS.get(place) or f"{verb} {place.replace('_', ' ')}"
            both = place in HANDS and len(gear.places(ctx, actor, item)) == 1
            yield offer(ctx, "Hold" if both else label, do.Equip(item.id, place, by=by), "draw")
    for host in gear.hosts(ctx, actor, item):
        yield offer(
            ctx,
            f"Fit to {gear.display_name(ctx, host).lower()}",
            do.Equip(item.id, "fitted", host.id, by),
            "draw",
            cost=fine_print.fitting_cost(ctx, actor, item, host),
        )
    if item.place not in ("pack", "ride"):
        yield offer(
            ctx, "Put away" if item.place in HANDS else "Remove", do.Equip(item.id, "pack", by=by), "draw"
        )
    if not item.loaded:
        yield offer(ctx, "Reload", do.Reload(item.id, by), "reload")
    if not (ctx.world.map or ctx.switched("uncounted_reloads")):
        for giver in ctx.party:
            if giver is not actor and (spare := giver.reloads.get(item.kind)):
                label = f"Take a reload from {giver.name} (has {spare})"
                yield offer(ctx, label, do.TakeReload(item.kind, giver.id, by), "gear")
    for owned in actions.available_actions(ctx, actor):
        if owned.source.item and owned.source.item.id == item.id and owned.action.target in ("self", "ally"):
            yield action_offer(ctx, actor, owned, actor)
    if market.offers_service(ctx, "buys") and not ctx.world.map:
        yield offer(
            ctx,
            "Sell",
            do.Sell(item.id, by),
            "sell",
            cost=f"{max(0, market.offer(ctx, actor.items, item))}C",
        )
    yield offer(ctx, "Dismount" if kind.slot == "ride" else "Drop", do.Drop(item.id, by), "drop")


def training(ctx: GameContext, actor: Actor) -> Iterator[Offer]:
    """What XP can buy. A skill that nothing in this game rolls is not sold."""
    content = ctx.content
    wanted = [do.Improve("characteristic", score, actor.id) for score in CHARACTERISTICS]
    wanted += [do.Improve("power", name, actor.id) for name in content.power if ctx.has(actor, "psyker")]
    skills = sorted(learnable(content), key=lambda name: (name not in actor.skills, content.skill[name].name))
    wanted += [do.Improve("skill", name, actor.id) for name in skills]
    had = {source.page for source in ctx.traits(actor).sources}
    wanted += [
        do.Improve("ability", n, actor.id)
        for n, a in content.ability.items()
        if a.taught and f"ability.{n}" not in had
    ]
    for command in wanted:
        bought = experience.training(ctx, actor, command)
        entry = None if command.kind == "characteristic" else content.entries(command.kind)[command.id]
        label = bought.name + {"ability": "", "characteristic": f" {bought.level:+d}"}.get(
            command.kind, f" {bought.level}"
        )
        cost = f"{bought.xp} XP" + (f" and {bought.credits}C" if bought.credits else "")
        page, text = (f"{command.kind}.{command.id}", entry.text or entry.ruling) if entry else ("", "")
        if command.kind == "power":
            text = fine_print.power_lesson(ctx, actor, content.power[command.id], bought.level)
        yield offer(
            ctx,
            label,
            command,
            "learn",
            cost=cost,
            credits=bought.credits,
            xp=bought.xp,
            page=page,
            text=text,
        )
