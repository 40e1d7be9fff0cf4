"""The commands on offer, each with the reason if it would be refused."""

from collections.abc import Iterator
from typing import Any

from game.ai import threats
from game.base.errors import Refusal
from game.base.geometry import adjacent, neighbours
from game.base.words import common
from game.content.schema.fields import CHARACTERISTICS
from game.content.schema.items import HANDS, Place
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.prompts import Acting, Camping
from game.rules import actions, camping, experience, gear, handling, legality, market, sides, weapons
from game.rules import phase as phases
from game.rules.actions import Deed
from game.rules.campaign import legality as campaign_legality
from game.rules.table import Table
from game.rules.weapons import Weapon
from game.state.actor import Actor, Possession
from game.state.fight import PARTY
from game.state.steps import PhaseStep
from game.view import fine_print
from game.view.field import own_phase
from game.view.records import Offer, Role
from game.view.uses import learnable


def refusal(table: Table, command: Command) -> str:
    try:
        if isinstance(command, campaign_legality.COMMANDS) and isinstance(
            table.world.prompt, Acting | Camping
        ):
            campaign_legality.check(table, command)
        elif phase := own_phase(table):
            legality.check(table, phase, command)
        elif isinstance(table.world.prompt, Camping):
            camping.check(table, command)
        else:
            return "Not now."
    except Refusal as error:
        return str(error)
    return ""


def offer(table: Table, label: str, command: Command, role: Role, **more: Any) -> Offer:
    return Offer(label, command, role, refusal(table, command), **more)


def _weapon_offers(
    table: Table, phase: PhaseStep, weapon: Weapon, target: Actor | None, lead: bool
) -> Iterator[Offer]:
    """The leading gun and the leading close weapon have roles, and so keys, of their own."""
    actor, targets = table.world.actors[phase.actor], (target.id,) if target else ()
    name, fire = weapon.name.lower(), weapons.fire_type(table, weapon)
    about = {"page": weapon.source.page, "text": weapon.name}
    if weapon.close:
        at_hand = target and table.shown(target) and adjacent(actor.tile, target.tile)
        verb = "Strike" if at_hand or phase.began_engaged else "Charge"
        yield offer(
            table,
            verb if lead else f"{verb}: {name}",
            do.Attack(targets, weapon.key),
            "strike" if lead else "weapon",
            **about,
        )
    elif fire and fire.hits:
        yield offer(
            table,
            "Fire burst" if lead else f"Burst: {name}",
            do.Attack(targets, weapon.key, True),
            "fire" if lead else "weapon",
            **about,
        )
    if not weapon.close and (fire is None or fire.single):
        second = bool(fire and fire.hits)
        verb = "Throw" if weapon.attack.reach == "thrown" else "Single shot" if second else "Fire"
        role: Role = "weapon" if not lead else "single" if second else "fire"
        yield offer(table, verb if lead else f"{verb}: {name}", do.Attack(targets, weapon.key), role, **about)
    sweeps = weapon.close and actor.skills.get(weapon.attack.skill or "", 0) >= table.rules.combat.sweep_skill
    others = sides.engaged_with(table, actor) if sweeps else sides.seen_foes(table, PARTY)
    if lead and len(others) > 1 and (sweeps or weapons.can_burst(table, weapon)):
        command = do.Attack(targets, weapon.key, not sweeps)
        yield offer(table, "Sweep" if sweeps else "Spread burst", command, "spread", aim="targets", **about)


def _deed_role(deed: Deed) -> Role:
    if deed.source.kind == "status":
        return "escape"
    if deed.action.thrown:
        return "throw"
    return "power" if deed.source.kind == "power" else "gear" if deed.source.kind == "item" else "manoeuvre"


def deed_offer(table: Table, actor: Actor, deed: Deed, target: Actor | None) -> Offer:
    action, item, phase = deed.action, deed.source.item, own_phase(table)
    label = action.name + (f" ({item.count})" if item and action.consumes else "")
    about: dict[str, Any] = {"text": action.text or deed.source.effect.text, "page": deed.source.page}
    by = None if phase else actor.id
    if action.target in ("self", "foe") or phase is None:
        command = do.Use(deed.key, target.id if target and action.target != "self" else None, by=by)
        return offer(table, label, command, _deed_role(deed), **about)
    about["reach"] = actions.reach(table, actor, deed)
    if action.target in actions.AT_TILES:
        try:
            phases.check_cost(table, phase, deed)
            actions.check_user(table, actor, deed)
        except Refusal as error:
            about["reason"] = str(error)
        # A foe that is out of sight is aimed at where it was last known to be.
        sighting = sides.sighting_of(table, actor, target) if target and action.thrown else None
        tile = sighting.tile if sighting else None
        return Offer(label, do.Use(deed.key, tile=tile), _deed_role(deed), aim="tile", **about)
    shown = [other for other in table.world.actors.values() if table.shown(other) and not other.gone]
    tries = [(refusal(table, do.Use(deed.key, other.id)), other) for other in shown]
    reason, chosen = min(tries, key=lambda pair: (bool(pair[0]), pair[1] is not actor))
    choices = sum(not why for why, _ in tries)
    about["aim"] = "" if choices <= 1 else "friend" if action.target == "ally" else "anyone"
    return Offer(label, do.Use(deed.key, chosen.id), _deed_role(deed), reason, **about)


def known_target(table: Table, target_id: int | None) -> Actor | None:
    target = table.world.actors.get(target_id or 0)
    known = target and (
        table.shown(target) or any(foe is target for foe, _ in sides.known_foes(table, PARTY))
    )
    return target if known else None


def attack_offers(table: Table, phase: PhaseStep, target: Actor | None) -> Iterator[Offer]:
    """Every way to attack with a weapon that is ready."""
    actor = table.world.actors[phase.actor]
    ready, gun = weapons.ready(table, actor), threats.gun(table, actor)
    blades = [w for w in ready if w.close and (w.attack.role != "extra" or table.has(actor, "handless"))]
    blade = max(blades, key=lambda w: legality.edge(table, actor, w), default=None)
    for weapon in ready:
        if weapon is gun or weapon is blade or weapon.attack.role != "extra":
            yield from _weapon_offers(table, phase, weapon, target, weapon is gun or weapon is blade)


def reload_offers(table: Table, actor: Actor) -> Iterator[Offer]:
    gun = threats.gun(table, actor)
    for weapon in weapons.ready(table, actor):
        if weapon.empty and weapon.item:
            yield offer(
                table,
                "Reload" if weapon is gun else f"Reload {weapon.name.lower()}",
                do.Reload(weapon.item.id),
                "reload",
                text=f"The {common(weapon.name)} is empty. Reloading takes your phase.",
            )


def fight_offers(table: Table, phase: PhaseStep, target_id: int | None) -> Iterator[Offer]:
    actor, target = table.world.actors[phase.actor], known_target(table, target_id)
    known = {foe.id: tile for foe, tile in sides.known_foes(table, PARTY)}
    gun = threats.gun(table, actor)
    yield from attack_offers(table, phase, target)
    yield from reload_offers(table, actor)
    for deed in actions.deeds(table, actor):
        yield deed_offer(table, actor, deed, target)
    for item in actor.items:
        if table.content.item[item.kind].slot == "hand" and item.place == "pack":
            label = f"Draw {gear.named(table, item).lower()}"
            yield offer(
                table, label, do.Equip(item.id, gear.main_hand(actor)), "draw", page=f"item.{item.kind}"
            )
        elif item.place == "ride":
            yield offer(table, "Dismount", do.Drop(item.id), "gear", page=f"item.{item.kind}")
    for item in handling.at_hand(table, actor):
        if item.host is None:
            verb = "Mount" if table.content.item[item.kind].slot == "ride" else "Pick up"
            yield offer(
                table,
                f"{verb} {gear.named(table, item).lower()}",
                do.Take(item.id),
                "take",
                page=f"item.{item.kind}",
            )
    quarry = target.id if target and target.id in known else None
    yield offer(
        table,
        "Advance",
        do.Order("advance", quarry),
        "advance",
        text="Run at the target until something changes.",
    )
    label, text = (
        "Hold and fire" if gun else "Hold",
        "Stay here, firing when you can, until something changes.",
    )
    if sides.engaged_with(table, actor):
        label, text = (
            "Fight on",
            "Attack with your best weapon until you are hurt, a foe drops or something changes.",
        )
    yield offer(table, label, do.Order("hold", quarry), "hold", text=text)
    yield offer(
        table,
        "Withdraw",
        do.Order("withdraw", quarry),
        "withdraw",
        text="Run from your foes until something changes.",
    )
    if gun:
        ahead = known.get(quarry or 0) or next(
            t for t in neighbours(actor.tile) if table.fight.ground.holds(t)
        )
        yield offer(
            table,
            "Overwatch",
            do.Overwatch(ahead),
            "overwatch",
            aim="tile",
            text="Cover an arc, and fire at the first foe to move or shoot in it.",
        )
    yield offer(
        table,
        "Wait",
        do.Wait(),
        "wait",
        text=table.content.status[table.rules.roles.waiting].text,
    )
    yield offer(table, "Parley", do.Parley(), "parley", text="Talk them down.")
    yield offer(
        table,
        "Break off",
        do.BreakOff(),
        "break_off",
        text="Try to leave the fight. Distance and concealment help.",
    )
    yield offer(
        table, "Surrender", do.Surrender(), "surrender", text="Take what they deal out to the beaten."
    )
    yield from direct_offers(table)
    yield offer(table, "Take back", do.TakeBack(), "take_back", text="Undo the last move.")
    yield offer(table, "End phase", do.EndPhase(), "end")


def direct_offers(table: Table) -> Iterator[Offer]:
    for companion in table.party[1:]:
        label = f"Let {companion.name} fight alone" if companion.commanded else f"Control {companion.name}"
        yield offer(table, label, do.Direct(companion.id, not companion.commanded), "direct")


_VERBS: dict[Place, str] = {
    "body": "Wear",
    "worn": "Wear",
    "shoulder": "Mount on a shoulder",
    "ride": "Ride",
    "eye": "Implant",
}


def item_offers(table: Table, actor: Actor, item: Possession) -> Iterator[Offer]:
    by, kind = actor.id, table.content.item[item.kind]
    for place in gear.places(table, actor, item):
        if place != item.place:
            verb = "Hold in" if place in HANDS else "Implant as"
            label = _VERBS.get(place) or f"{verb} {place.replace('_', ' ')}"
            both = place in HANDS and len(gear.places(table, actor, item)) == 1
            yield offer(table, "Hold" if both else label, do.Equip(item.id, place, by=by), "draw")
    for host in gear.hosts(table, actor, item):
        yield offer(
            table,
            f"Fit to {gear.named(table, host).lower()}",
            do.Equip(item.id, "fitted", host.id, by),
            "draw",
            cost=fine_print.fitting_cost(table, actor, item, host),
        )
    if item.place not in ("pack", "ride"):
        yield offer(
            table, "Put away" if item.place in HANDS else "Remove", do.Equip(item.id, "pack", by=by), "draw"
        )
    if not item.loaded:
        yield offer(table, "Reload", do.Reload(item.id, by), "reload")
    if not (table.world.fight or table.switched("uncounted_reloads")):
        for giver in table.party:
            if giver is not actor and (spare := giver.reloads.get(item.kind)):
                label = f"Take a reload from {giver.name} (has {spare})"
                yield offer(table, label, do.TakeReload(item.kind, giver.id, by), "gear")
    for deed in actions.deeds(table, actor):
        if deed.source.item and deed.source.item.id == item.id and deed.action.target in ("self", "ally"):
            yield deed_offer(table, actor, deed, actor)
    if market.does(table, "buys") and not table.world.fight:
        yield offer(
            table,
            "Sell",
            do.Sell(item.id, by),
            "sell",
            cost=f"{max(0, market.offer(table, actor.items, item))}C",
        )
    yield offer(table, "Dismount" if kind.slot == "ride" else "Drop", do.Drop(item.id, by), "drop")


def training(table: Table, actor: Actor) -> Iterator[Offer]:
    """What XP can buy. A skill that nothing in this game rolls is not sold."""
    content = table.content
    wanted = [do.Improve("characteristic", score, actor.id) for score in CHARACTERISTICS]
    wanted += [do.Improve("power", name, actor.id) for name in content.power if table.has(actor, "psyker")]
    skills = sorted(learnable(content), key=lambda name: (name not in actor.skills, content.skill[name].name))
    wanted += [do.Improve("skill", name, actor.id) for name in skills]
    had = {source.page for source in table.traits(actor).sources}
    wanted += [
        do.Improve("ability", n, actor.id)
        for n, a in content.ability.items()
        if a.taught and f"ability.{n}" not in had
    ]
    for command in wanted:
        bought = experience.training(table, actor, command)
        entry = None if command.kind == "characteristic" else content.entries(command.kind)[command.id]
        label = bought.name + {"ability": "", "characteristic": f" {bought.level:+d}"}.get(
            command.kind, f" {bought.level}"
        )
        cost = f"{bought.xp} XP" + (f" and {bought.credits}C" if bought.credits else "")
        page, text = (f"{command.kind}.{command.id}", entry.text or entry.ruling) if entry else ("", "")
        if command.kind == "power":
            text = fine_print.power_lesson(table, actor, content.power[command.id], bought.level)
        yield offer(table, label, command, "learn", cost=cost, page=page, text=text)
