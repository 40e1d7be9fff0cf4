"""Which action is best against a foe, judged by the exact odds that the player is shown.

An attack is worth the life force that it takes on average, and more for its chance to drop the foe. The
AI values its own attacks in the same way.
"""

from game.ai import threats
from game.rules import actions, sides, weapons
from game.rules.odds import Odds
from game.rules.table import Table
from game.state.actor import Actor
from game.state.steps import PhaseStep
from game.view import offers, previews
from game.view.field import own_phase
from game.view.records import Offer


def best_attack(table: Table, target_id: int | None) -> Offer | None:
    """If no attack can be made, it is the main weapon's, which carries the reason."""
    phase = own_phase(table)
    if phase is None:
        return None
    target = offers.known_target(table, target_id)
    attacks = _attacks(table, phase, target)
    allowed = [attack for attack in attacks if not attack.reason]
    if target is None or not allowed:
        return next((attack for attack in attacks if attack.role != "power"), None)
    return max(allowed, key=lambda attack: _merit(table, attack, target))


def best_action(table: Table, target_id: int | None) -> Offer | None:
    """Whichever is worth most of the best attack, a way out of a harmful status, and reloading."""
    phase = own_phase(table)
    if phase is None:
        return None
    actor, target = table.world.actors[phase.actor], offers.known_target(table, target_id)
    options = _escapes(table, actor, target) + _reloads(table, actor, target)
    attack = best_attack(table, target_id)
    if target and attack and not attack.reason:
        useful, worth, _ = _merit(table, attack, target)
        if useful:
            options.append((worth, attack))
    return max(options, key=lambda option: option[0])[1] if options else None


def _attacks(table: Table, phase: PhaseStep, target: Actor | None) -> list[Offer]:
    """Those that one key makes, with no cursor to place."""
    actor = table.world.actors[phase.actor]
    harmful = [deed for deed in actions.deeds(table, actor) if deed.weapon and deed.weapon.attack.damage]
    found = [*offers.attack_offers(table, phase, target)]
    found += [offers.deed_offer(table, actor, deed, target) for deed in harmful]
    return [attack for attack in found if not attack.aim]


def _merit(table: Table, attack: Offer, target: Actor) -> tuple[bool, float, float]:
    """Whether it is of any use, its worth, and to settle a tie, its chance to hit."""
    preview = previews.preview(table, attack.command)
    forecast = next((each for each in preview.forecasts if each.target == target.id), None)
    if forecast is None or preview.useless:
        return False, 0, 0
    return True, threats.worth(Odds(forecast.hit, forecast.damage), target), forecast.hit


def _escapes(table: Table, actor: Actor, target: Actor | None) -> list[tuple[float, Offer]]:
    found = []
    for deed in actions.deeds(table, actor):
        if deed.source.kind == "status" and table.content.status[deed.source.id].harmful:
            escape = offers.deed_offer(table, actor, deed, target)
            if not escape.reason:
                chance = previews.preview(table, escape.command).chance
                found.append((deed.action.worth * (1 if chance is None else chance), escape))
    return found


def _reloads(table: Table, actor: Actor, target: Actor | None) -> list[tuple[float, Offer]]:
    """Reloading takes this phase and the shot takes the next, so it is worth half of the shot."""
    reload = next((each for each in offers.reload_offers(table, actor) if not each.reason), None)
    gun = next((weapon for weapon in weapons.ready(table, actor) if weapon.empty), None)
    if reload is None or gun is None:
        return []
    if target is None or not table.shown(target) or sides.engaged_with(table, actor):
        return [(0, reload)]
    return [(threats.loaded_worth(table, actor, gun, target) / 2, reload)]
