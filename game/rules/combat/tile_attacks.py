"""Attacks on terrain: shots and blows that are aimed at a tile, and shots that a target's cover stops.

A tile makes no defence, and its material's toughness counts as its armor. Nothing here rolls dice: the
preview, the AI and `flow/combat/terrain_actions.py` all use the same plan.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import fsum

from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent, steps
from game.base.words import mid_sentence
from game.content.schema.verbs import Verb
from game.protocol.commands import AttackTile
from game.protocol.rolls import Term, total
from game.rules import d20
from game.rules.checks import Check, check
from game.rules.combat import bursts, sides, turn_limits
from game.rules.combat.attacks import Aim, Blow
from game.rules.context import GameContext
from game.rules.effects import verbs
from game.rules.effects.modifiers import Scope, applicable, apply_modifiers, strength_terms
from game.rules.items import weapons
from game.rules.items.weapons import Weapon
from game.rules.map import materials
from game.rules.perception import charting, senses
from game.state.characters.actor import Actor
from game.state.steps import Gait, PhaseStep


@dataclass(frozen=True, slots=True)
class TileAttack:
    """A legal attack on a tile."""

    actor: Actor
    tile: Tile
    weapon: Weapon
    burst: bool
    check: Check
    blow: Blow

    def _nets(self, ctx: GameContext) -> d20.Spread:
        return d20.net_spread(d20.d20(ctx), self.check.bonus, None)

    def hit_chance(self, ctx: GameContext) -> float:
        return fsum(self._nets(ctx).values()) * (1 - _hits(ctx, self.weapon, self.burst).get(0, 0))

    def can_damage(self, ctx: GameContext) -> bool:
        return any(map(self.blow.damage, self._nets(ctx)))

    def break_chance(self, ctx: GameContext) -> float:
        """The chance that this one attack breaks the tile."""
        return _break_chance(ctx, self.tile, self.weapon, self.burst, self.blow, self._nets(ctx))


def _hits(ctx: GameContext, weapon: Weapon, burst: bool) -> Mapping[int, float]:
    fire = weapons.fire_type(ctx, weapon)
    return bursts.hit_spread(fire) if burst and fire else {1: 1.0}


def _break_chance(
    ctx: GameContext, tile: Tile, weapon: Weapon, burst: bool, blow: Blow, nets: d20.Spread
) -> float:
    left, counts = materials.strength_left(ctx, tile), _hits(ctx, weapon, burst)
    if left is None:
        return 0.0
    damages = [(blow.damage(net), chance) for net, chance in nets.items()]
    return fsum(
        chance * share for each, chance in damages for hits, share in counts.items() if each * hits >= left
    )


def ground_effects(weapon: Weapon) -> list[Verb]:
    """What a hit with the weapon does to the place that it strikes, such as setting it alight."""
    return [verb for verb in weapon.attack.on_hit if isinstance(verb, verbs.AT_A_PLACE)]


def blow_on(ctx: GameContext, actor: Actor, weapon: Weapon, tile: Tile, tags: frozenset[str]) -> Blow:
    """The damage that a hit would do to a tile. What ignores worn armor ignores toughness too."""
    attack, kind, scope = weapon.attack, ctx.grid.kind(tile), Scope(ctx, actor, source=weapon.source)
    bonus = list(strength_terms(ctx, actor, weapons.limbs(ctx, actor, weapon)) if weapon.close else ())
    if attack.bonus:
        bonus.append(Term(weapon.name, attack.bonus.value(scope), weapon.source.page))
    terms = apply_modifiers(bonus, applicable(scope, "damage", tags, attack.skill, weapon.item))
    toughness = materials.toughness(ctx.content, kind, tags)
    armor = 0 if toughness is None or "worn" in attack.ignores_layers else toughness
    if attack.armor:
        armor = max(0, attack.armor.given(ar=armor))
    page = f"material.{materials.material_id(ctx.content, kind)}"
    armor_terms = (Term(materials.material_of(ctx.content, kind).name, armor, page),) if armor else ()
    return Blow(attack.damage, tuple(term for term in terms if term.value), armor_terms, toughness is None)


def check_in_sight(ctx: GameContext, actor: Actor, tile: Tile) -> None:
    if not ctx.map.ground.holds(tile):
        raise Refusal("That place is not on the map.")
    if not charting.is_charted(ctx, actor, tile):
        raise Refusal("You have not seen that ground.")
    if ctx.has(actor, "underground"):
        raise Refusal("Not from underground.")
    if not ctx.has(actor, "high") and not ctx.grid.clear_to_foot(actor.tile, tile):
        raise Refusal("There is no clear line to that place.")
    if not adjacent(actor.tile, tile) and ctx.metres(actor.tile, tile) > senses.sight_limit(ctx, actor, tile):
        raise Refusal("That place cannot be seen.")


def check_beside(ctx: GameContext, actor: Actor, tile: Tile) -> None:
    check_in_sight(ctx, actor, tile)
    if steps(actor.tile, tile) > 1 or ctx.has(actor, "high"):
        raise Refusal("You must stand beside it.")


def _check_gun(ctx: GameContext, actor: Actor, weapon: Weapon, command: AttackTile) -> None:
    name, fire = mid_sentence(weapon.name), weapons.fire_type(ctx, weapon)
    if weapon.attack.reach != "ranged":
        raise Refusal(f"The {name} cannot be aimed at the ground.")
    if weapon.empty:
        raise Refusal(f"The {name} is empty.")
    if fire and not fire.single and not command.burst:
        raise Refusal(f"The {name} fires only bursts.")
    if sides.engaged_with(ctx, actor):
        raise Refusal("In close combat you can fire only at a foe that you are fighting.")
    check_in_sight(ctx, actor, command.tile)
    metres, limit = ctx.metres(actor.tile, command.tile), weapons.max_range(ctx, actor, weapon)
    if metres > limit:
        raise Refusal(f"That is {metres} m away, and the {name} reaches {limit} m.")


def _roll(ctx: GameContext, actor: Actor, weapon: Weapon, tile: Tile, gait: Gait) -> Check:
    attack, sky, metres = weapon.attack, senses.sky_tags(ctx, tile), ctx.metres(actor.tile, tile)
    tags = {"attack", "at_terrain"}
    if weapon.close:
        tags |= {"close", "still", *(sky & {"dark"})}
    else:
        tags |= {"ranged", gait, *sky}
        if metres > weapons.long_range(ctx, actor, weapon):
            tags.add("long_range")
        if 0 < attack.close_range < metres:
            tags.add("beyond_close_range")
    if weapons.in_off_hand(ctx, actor, weapon):
        tags.add("off_hand")
    if not attack.skill and not attack.characteristic:
        attack = attack.model_copy(update={"characteristic": "dx"})
    return check(Scope(ctx, actor, source=weapon.source, tile=tile), attack, tags, weapon.item)


def plan(ctx: GameContext, phase: PhaseStep, command: AttackTile) -> TileAttack:
    """Returns the attack that a command asks for, or raises Refusal."""
    return plan_for(ctx, turn_limits.check_free(ctx, phase), command, turn_limits.gait(ctx, phase))


def plan_for(ctx: GameContext, actor: Actor, command: AttackTile, gait: Gait) -> TileAttack:
    """Does `plan` for an actor who has already committed its phase to the attack."""
    tile = command.tile
    weapon = next((each for each in weapons.ready(ctx, actor) if each.key == command.weapon), None)
    if weapon is None:
        raise Refusal("That weapon is not ready.")
    if command.burst and not weapons.can_burst(ctx, weapon):
        raise Refusal(f"The {mid_sentence(weapon.name)} cannot fire a burst.")
    if weapon.close:
        check_beside(ctx, actor, tile)
    else:
        _check_gun(ctx, actor, weapon, command)
    roll = _roll(ctx, actor, weapon, tile, gait)
    blow, kind = blow_on(ctx, actor, weapon, tile, roll.tags), ctx.grid.kind(tile)
    if (blow.harmless or not blow.rating) and not ground_effects(weapon):
        if materials.strength(ctx.content, kind) is None:
            raise Refusal(f"Nothing breaks that: {mid_sentence(kind.name)}.")
        raise Refusal(f"The {mid_sentence(weapon.name)} cannot harm that: {mid_sentence(kind.name)}.")
    return TileAttack(actor, tile, weapon, command.burst, roll, blow)


@dataclass(frozen=True, slots=True)
class StrayShot:
    """The breakable cover in front of a shot's target, and what a shot that it stops would do to it."""

    tile: Tile
    penalty: int  # what the cover takes off the roll
    blow: Blow

    def net(self, successes: int) -> int:
        """The successes that a roll has against the cover. None, unless the cover alone made it miss."""
        return max(0, successes + self.penalty) if successes <= 0 else 0

    def break_chance(self, ctx: GameContext, aim: Aim, burst: bool) -> float:
        rule = d20.d20(ctx)
        faces = (die for die in range(rule.fumble + 1, rule.sides + 1) if not rule.is_mega(die))
        nets = (self.net(rule.score(aim.check.bonus, die, None)) for die in faces)
        spread = {net: 1 / rule.sides for net in nets if net}
        return _break_chance(ctx, self.tile, aim.weapon, burst, self.blow, spread)


def stray_shot(ctx: GameContext, aim: Aim) -> StrayShot | None:
    """Returns what stands to be chewed by a shot at one target, if anything does."""
    actor, weapon, target, tags = aim.check.actor, aim.weapon, aim.target, aim.check.tags
    covered = tags & {"soft_cover", "hard_cover"}
    tile = ctx.grid.sheltering_tile(actor.tile, target.tile) if covered and "ranged" in tags else None
    # A crest may be what gives the cover, and then the shot never reaches the tile.
    if tile is None or f"{ctx.grid.kind(tile).cover}_cover" not in covered:
        return None
    blow = blow_on(ctx, actor, weapon, tile, tags)
    scope = Scope(ctx, actor, target, weapon.source)
    shelter, open_ground = (check(scope, weapon.attack, each, weapon.item) for each in (tags, tags - covered))
    penalty = total(open_ground.terms) - total(shelter.terms)
    return StrayShot(tile, penalty, blow) if penalty > 0 and blow.rating and not blow.harmless else None
