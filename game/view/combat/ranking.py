"""Which action is best against a foe, judged by the exact odds that the player is shown.

An attack is worth the life force that it takes on average, and more for its chance to drop the foe. The
AI values its own attacks in the same way.
"""

from game.ai import threats
from game.rules.combat import sides
from game.rules.combat.odds import Odds
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.items import weapons
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep
from game.view import offers
from game.view.combat import previews
from game.view.combat.field import own_phase
from game.view.records import Offer


def best_attack(ctx: GameContext, target_id: int | None) -> Offer | None:
    """If no attack can be made, it is the main weapon's, which carries the reason."""
    phase = own_phase(ctx)
    if phase is None:
        return None
    target = offers.known_target(ctx, target_id)
    attacks = _attacks(ctx, phase, target)
    allowed = [attack for attack in attacks if not attack.reason]
    if target is None or not allowed:
        return next((attack for attack in attacks if attack.role != "power"), None)
    return max(allowed, key=lambda attack: _merit(ctx, attack, target))


def best_action(ctx: GameContext, target_id: int | None) -> Offer | None:
    """Whichever is worth most of the best attack, a way out of a harmful status, and reloading."""
    phase = own_phase(ctx)
    if phase is None:
        return None
    actor, target = ctx.world.actors[phase.actor], offers.known_target(ctx, target_id)
    options = _escapes(ctx, actor, target) + _reloads(ctx, actor, target)
    attack = best_attack(ctx, target_id)
    if target and attack and not attack.reason:
        useful, worth, _ = _merit(ctx, attack, target)
        if useful:
            options.append((worth, attack))
    return max(options, key=lambda option: option[0])[1] if options else None


def _attacks(ctx: GameContext, phase: PhaseStep, target: Actor | None) -> list[Offer]:
    """Those that one key makes, with no cursor to place."""
    actor = ctx.world.actors[phase.actor]
    harmful = [deed for deed in actions.deeds(ctx, actor) if deed.weapon and deed.weapon.attack.damage]
    found = [*offers.attack_offers(ctx, phase, target)]
    found += [offers.deed_offer(ctx, actor, deed, target) for deed in harmful]
    return [attack for attack in found if not attack.aim]


def _merit(ctx: GameContext, attack: Offer, target: Actor) -> tuple[bool, float, float]:
    """Whether it is of any use, its worth, and to settle a tie, its chance to hit."""
    preview = previews.preview(ctx, attack.command)
    forecast = next((each for each in preview.forecasts if each.target == target.id), None)
    if forecast is None or preview.useless:
        return False, 0, 0
    return True, threats.worth(Odds(forecast.hit, forecast.damage), target), forecast.hit


def _escapes(ctx: GameContext, actor: Actor, target: Actor | None) -> list[tuple[float, Offer]]:
    found = []
    for deed in actions.deeds(ctx, actor):
        if deed.source.kind == "status" and ctx.content.status[deed.source.id].harmful:
            escape = offers.deed_offer(ctx, actor, deed, target)
            if not escape.reason:
                chance = previews.preview(ctx, escape.command).chance
                found.append((deed.action.worth * (1 if chance is None else chance), escape))
    return found


def _reloads(ctx: GameContext, actor: Actor, target: Actor | None) -> list[tuple[float, Offer]]:
    """Reloading takes this phase and the shot takes the next, so it is worth half of the shot."""
    reload = next((each for each in offers.reload_offers(ctx, actor) if not each.reason), None)
    gun = next((weapon for weapon in weapons.ready(ctx, actor) if weapon.empty), None)
    if reload is None or gun is None:
        return []
    if target is None or not ctx.shown(target) or sides.engaged_with(ctx, actor):
        return [(0, reload)]
    return [(threats.loaded_worth(ctx, actor, gun, target) / 2, reload)]
