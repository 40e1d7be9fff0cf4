"""Which action is best against a foe, judged by the exact odds that the player is shown.

An attack is worth the life force that it takes on average, and more for its chance to drop the foe. The
AI values its own attacks in the same way.
"""

from game.ai.actions import manoeuvres, threats
from game.ai.places import bad_ground
from game.base.geometry import adjacent
from game.rules.combat import sides
from game.rules.combat.odds import Odds
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.items import weapons
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep
from game.view import fight_offers, offers
from game.view.combat.field import own_phase
from game.view.combat.odds import aftereffects, previews
from game.view.records import Offer

# The share of a set-up's worth that is counted.
UNSPOILT = 0.8


def best_attack(ctx: GameContext, target_id: int | None) -> Offer | None:
    """The best allowed attack on the target.

    If there is none, returns the gun's offer, or in close combat the blade's, which carries the reason.
    """
    phase = own_phase(ctx)
    if phase is None:
        return None
    target = fight_offers.known_target(ctx, target_id)
    attacks = _attacks(ctx, phase, target)
    allowed = [attack for attack in attacks if not attack.reason]
    actor = ctx.world.actors[phase.actor]
    main = "strike" if sides.engaged_with(ctx, actor) else "fire"
    armed = sorted((each for each in attacks if each.role != "power"), key=lambda each: each.role != main)
    if target is None or not allowed:
        return next(iter(armed), None)
    if bad_ground.bursts_when_downed(ctx, target):
        # A blow that drops such a foe sets it off in the attacker's face.
        allowed = [attack for attack in allowed if attack.role != "strike"] or allowed
    if len(allowed) == 1:
        return allowed[0]
    return max(allowed, key=lambda attack: _merit(ctx, attack, target))


def best_action(ctx: GameContext, target_id: int | None) -> Offer | None:
    """The most valuable of the best attack, a manoeuvre, an escape from a harmful status, and a reload."""
    phase = own_phase(ctx)
    if phase is None:
        return None
    actor, target = ctx.world.actors[phase.actor], fight_offers.known_target(ctx, target_id)
    options = _escapes(ctx, actor, target) + _reloads(ctx, actor, target)
    attack = best_attack(ctx, target_id)
    if target and attack and not attack.reason:
        useful, worth, _ = _merit(ctx, attack, target)
        if useful:
            options.append((worth, attack))
    if target and ctx.shown(target):
        options += _set_ups(ctx, actor, target) + _shoves(ctx, phase, target)
    return max(options, key=lambda option: option[0])[1] if options else None


def _attacks(ctx: GameContext, phase: PhaseStep, target: Actor | None) -> list[Offer]:
    """The attack offers that need no further aiming, so that one key press makes them."""
    actor = ctx.world.actors[phase.actor]
    harmful = [
        owned
        for owned in actions.available_actions(ctx, actor)
        if owned.weapon and owned.weapon.attack.damage
    ]
    found = [*fight_offers.attack_offers(ctx, phase, target)]
    found += [offers.action_offer(ctx, actor, owned, target) for owned in harmful]
    return [attack for attack in found if not attack.aim]


def _merit(ctx: GameContext, attack: Offer, target: Actor) -> tuple[bool, float, float]:
    """An attack's sort key: whether it is of any use, its worth, and its chance to hit to break ties."""
    preview = previews.preview(ctx, attack.command)
    forecast = next((each for each in preview.forecasts if each.target == target.id), None)
    if forecast is None or preview.useless:
        return False, 0, 0
    return True, threats.attack_worth(Odds(forecast.hit, forecast.damage), target), forecast.hit


def _set_ups(ctx: GameContext, actor: Actor, target: Actor) -> list[tuple[float, Offer]]:
    """The manoeuvres that improve the next attack, each with its worth.

    One takes this phase and the attack takes the next, so it is worth half of that attack. A foe may spoil
    it meanwhile, so it is marked down further.
    """
    found = []
    for owned in actions.available_actions(ctx, actor):
        if owned.action.manoeuvre not in ("aim", "feint"):
            continue
        offer = offers.action_offer(ctx, actor, owned, target)
        if offer.reason:
            continue
        preview = aftereffects.preview(ctx, offer.command)
        chance = 1 if preview.chance is None else preview.chance
        for shift in preview.shifts:
            if not shift.theirs and shift.after.mean:
                before, after = (
                    threats.attack_worth(Odds(each.hit, each.damage), target)
                    for each in (shift.before, shift.after)
                )
                found.append((UNSPOILT * (chance * after + (1 - chance) * before) / 2, offer))
    return found


def _shoves(ctx: GameContext, phase: PhaseStep, target: Actor) -> list[tuple[float, Offer]]:
    """The shove, if it would put the target into harm, valued as the AI values its own."""
    actor = ctx.world.actors[phase.actor]
    if not adjacent(actor.tile, target.tile):
        return []
    worths = {each.command: each.worth for each in manoeuvres.options(ctx, phase, [target], None, False)}
    shoves = [owned for owned in actions.available_actions(ctx, actor) if owned.action.manoeuvre == "shove"]
    found = [offers.action_offer(ctx, actor, owned, target) for owned in shoves]
    return [(worths[offer.command], offer) for offer in found if offer.command in worths]


def _escapes(ctx: GameContext, actor: Actor, target: Actor | None) -> list[tuple[float, Offer]]:
    """The allowed actions that a harmful status offers as a way out, each with its expected worth."""
    found = []
    for owned in actions.available_actions(ctx, actor):
        if owned.source.kind == "status" and ctx.content.status[owned.source.id].harmful:
            escape = offers.action_offer(ctx, actor, owned, target)
            if not escape.reason:
                chance = previews.preview(ctx, escape.command).chance
                found.append((owned.action.worth * (1 if chance is None else chance), escape))
    return found


def _reloads(ctx: GameContext, actor: Actor, target: Actor | None) -> list[tuple[float, Offer]]:
    """The reload offer, if any, with its worth.

    Reloading takes this phase and the shot takes the next, so it is worth half of the shot.
    """
    reload = next((each for each in fight_offers.reload_offers(ctx, actor) if not each.reason), None)
    gun = next((weapon for weapon in weapons.ready(ctx, actor) if weapon.empty), None)
    if reload is None or gun is None:
        return []
    if target is None or not ctx.shown(target) or sides.engaged_with(ctx, actor):
        return [(0, reload)]
    return [(threats.loaded_worth(ctx, actor, gun, target) / 2, reload)]
