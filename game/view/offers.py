"""Builds the commands that screens show as buttons.

Each is an `Offer`. A command that is not allowed is usually still offered, with the reason, which comes from
the same legality checks that a submitted command goes through. The offers of a phase are in
`fight_offers.py`, and those for gear, training and companions in `party_offers.py`.
"""

from typing import Any

from game.base.errors import Refusal
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.prompts import Acting, Camping
from game.rules import camp_legality
from game.rules.campaign import legality as campaign_legality
from game.rules.combat import legality, sides
from game.rules.combat import turn_limits as phases
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.effects.actions import OwnedAction
from game.rules.items import fallen_gear, inventory_actions, relics
from game.state.characters.actor import Actor
from game.view.combat.field import own_phase
from game.view.records import Offer, Role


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
    if action.drains:
        label += f" ({relics.charges_left(ctx, actor, item)})"
    about = ctx.content.item[item.kind].full_text if item else owned.source.effect.text
    details: dict[str, Any] = {"text": action.text or about, "page": owned.source.page}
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
    # The margin leaves the exact range to the rules. An action of a remote eye reaches from the eye.
    origin = (owned.source.status and owned.source.status.tile) or actor.tile
    near = sides.within(ctx, origin, details["reach"] + 2 * ctx.rules.scale.tile)
    shown = [other for other in dict.fromkeys((actor, *near)) if ctx.shown(other) and not other.gone]
    tries = [(refusal(ctx, do.Use(owned.key, other.id)), other) for other in shown]
    reason, chosen = min(tries, key=lambda pair: (bool(pair[0]), pair[1] is not actor))
    choices = sum(not why for why, _ in tries)
    details["aim"] = "" if choices <= 1 else "friend" if action.target == "ally" else "anyone"
    return Offer(label, do.Use(owned.key, chosen.id), _action_role(owned), reason, **details)
