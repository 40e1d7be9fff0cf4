"""Actions that are done with whatever weapon is at hand, such as pinning fire and a feint."""

from msgspec.structs import replace

from game.base.errors import Refusal
from game.base.words import mid_sentence
from game.content.schema.effects import Action
from game.content.schema.rolls import Roll
from game.protocol.events import Noted
from game.rules.checks import Contest, check, contest
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.items import gear, weapons
from game.rules.items.weapons import Weapon
from game.rules.perception import detection, senses
from game.state.characters.actor import Actor


def weapon_for(ctx: GameContext, actor: Actor, action: Action) -> Weapon | None:
    """Returns the first gun, loaded if any is, or the close weapon that the actor handles best."""
    ready = weapons.ready(ctx, actor) if action.weapon else []
    if action.weapon == "gun":
        guns = [weapon for weapon in ready if weapon.attack.reach == "ranged" and weapon.attack.fire]
        return min(guns, key=lambda gun: gun.empty, default=None)
    return max(
        (weapon for weapon in ready if weapon.close),
        key=lambda weapon: check(Scope(ctx, actor, source=weapon.source), weapon.attack).bonus,
        default=None,
    )


def check_ready(ctx: GameContext, actor: Actor, action: Action) -> None:
    """Raises Refusal if the action needs a weapon that the actor does not have ready."""
    if action.weapon is None:
        return
    weapon = weapon_for(ctx, actor, action)
    if weapon is None:
        raise Refusal("That takes a gun." if action.weapon == "gun" else "You have nothing to strike with.")
    if weapon.empty:
        raise Refusal(f"The {mid_sentence(weapon.name)} is empty.")


def action_contest(scope: Scope, action: Action, roll: Roll) -> Contest:
    """Builds an action's roll. With a weapon, it takes that weapon's skill, and suffers from long range."""
    ctx, actor = scope.ctx, scope.actor
    weapon = weapon_for(ctx, actor, action)
    if weapon is None:
        return contest(scope, roll, action.against)
    attack = weapon.attack
    skilled = {"skill": attack.skill, "characteristic": "dx", "trained": attack.trained}
    far = not weapon.close and scope("distance") > weapons.long_range(ctx, actor, weapon)
    made = contest(scope, roll.model_copy(update=skilled), action.against, ["long_range"] if far else [])
    return replace(made, aimed_at=scope.other)


def _fired_gun(ctx: GameContext, actor: Actor, action: Action) -> Weapon | None:
    return weapon_for(ctx, actor, action) if action.weapon == "gun" and action.roll else None


def dry_chance(ctx: GameContext, actor: Actor, action: Action) -> float:
    """The chance that the action leaves a gun empty."""
    gun = _fired_gun(ctx, actor, action)
    return 1 / ctx.rules.combat.dry_die if gun and gun.item else 0


def noise(ctx: GameContext, actor: Actor, action: Action) -> int:
    """The metres at which the gun that the action fires is heard, or 0 if it fires none."""
    gun = _fired_gun(ctx, actor, action)
    return weapons.noise(ctx, gun) if gun else 0


def fire(scope: Scope, action: Action) -> None:
    """Fires the gun, if the action does that: it is heard, it shows the shooter, and it may run dry."""
    ctx, actor = scope.ctx, scope.actor
    gun = _fired_gun(ctx, actor, action)
    if gun is None or ctx.world.map is None:
        return
    detection.noise(ctx, actor, weapons.noise(ctx, gun))
    if scope.other:
        senses.shot_at(ctx, scope.other, actor)
    if gun.item and ctx.die(ctx.rules.combat.dry_die) == 1:
        gear.change(actor, gun.item, loaded=False)
        if ctx.shown(actor):
            ctx.tell(Noted(f"{actor.name}'s {mid_sentence(gun.name)} runs dry.", gun.source.page), actor)
