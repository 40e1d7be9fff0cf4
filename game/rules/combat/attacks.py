"""Builds the numbers for one attack on one target: its roll, the defences and the damage. Rolls nothing.

Start with `aim`. The preview, the AI and the real roll all use it, so the odds shown are the odds rolled.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from game.base.damage import Damage
from game.base.geometry import DIRECTIONS, Tile, adjacent, bearing
from game.base.words import mid_sentence
from game.content.schema.verbs import AttackSpec
from game.protocol.rolls import Term, Terms, total
from game.rules.characters.stats import armor_terms, defences_left
from game.rules.characters.wounds import immune
from game.rules.checks import Check, check, opponent_key
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope, applicable, apply_modifiers, strength_terms
from game.rules.items import weapons
from game.rules.items.weapons import Weapon
from game.rules.perception import senses
from game.state.characters.actor import Actor
from game.state.steps import Gait


@dataclass(frozen=True, slots=True)
class Defence:
    kind: str  # dodge, parry or resist
    label: str
    check: Check
    guard: Weapon | None = None  # what a parry is made with


@dataclass(frozen=True, slots=True)
class Blow:
    """The damage that a hit would do. `harmless` means that the target is immune."""

    rating: Damage | None
    bonus: Terms
    armor: Terms
    harmless: bool

    def terms(self, net: int) -> Terms:
        return (Term(str(self.rating), self.rating.of(net)), *self.bonus) if self.rating else ()

    def damage(self, net: int) -> int:
        return hit_damage(None if self.harmless else self.rating, total(self.bonus) - total(self.armor), net)


def hit_damage(rating: Damage | None, offset: int, net: int) -> int:
    """Returns the damage for `net` successes. `offset` is the damage bonus less the armor."""
    return max(0, rating.of(net) + offset) if rating else 0


@dataclass(frozen=True, slots=True)
class Aim:
    """Everything needed to roll one attack on one target, or to work out its odds."""

    weapon: Weapon
    target: Actor
    check: Check
    defences: tuple[Defence, ...]  # the best first
    blow: Blow


def _ranged_tags(ctx: GameContext, attacker: Actor, weapon: Weapon, target: Actor) -> set[str]:
    tags = senses.sky_tags(ctx, target.tile)
    metres = ctx.metres(attacker.tile, target.tile)
    if metres > weapons.long_range(ctx, attacker, weapon):
        tags.add("long_range")
    if 0 < weapon.attack.close_range < metres:
        tags.add("beyond_close_range")
    if not ctx.has(target, "high") and not ctx.has(attacker, "high"):
        tags.add(f"{ctx.grid.cover(attacker.tile, target.tile)}_cover")
    return tags


def pinned(ctx: GameContext, target: Actor, attacker: Actor) -> bool:
    """Whether the target cannot turn to meet this attacker."""
    if not sides.aware(ctx, target, attacker) or ctx.has(target, "held"):
        return True
    return any(other is not attacker for other in sides.engaged_with(ctx, target))


def behind(target: Actor, tile: Tile) -> bool:
    """Whether the tile is in one of the three directions at the target's back."""
    return 3 <= (bearing(target.tile, tile) - target.facing) % len(DIRECTIONS) <= 5


def _close_tags(ctx: GameContext, attacker: Actor, target: Actor) -> set[str]:
    tags = set()
    if target.conscious and not sides.aware(ctx, target, attacker) and not ctx.has(target, "held"):
        tags.add("surprise")
    if behind(target, attacker.tile) and target.conscious and pinned(ctx, target, attacker):
        tags.add("from_behind")
    rise = (ctx.grid.floor(attacker.tile) - ctx.grid.floor(target.tile)) / 10
    if abs(rise) >= ctx.rules.scale.height_step and not (
        ctx.has(attacker, "flying") or ctx.has(target, "flying")
    ):
        tags.add("above" if rise > 0 else "below")
    if not target.conscious or ctx.has(target, "prone"):
        tags.add("foe_down")
    if cornered(ctx, attacker):
        tags.add("cornered")
    return tags


def cornered(ctx: GameContext, actor: Actor) -> bool:
    """Whether the actor is in close combat, with fewer than two nearby tiles out of its foes' reach."""
    foes = sides.engaged_with(ctx, actor)
    if not foes:
        return False
    x, y = actor.tile
    around: list[Tile] = [(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
    for foe in foes:
        around = [tile for tile in around if not adjacent(tile, foe.tile)]
    return sum(map(ctx.grid.walkable, around)) < 2


def defences(ctx: GameContext, attacker: Actor, weapon: Weapon, target: Actor) -> tuple[Defence, ...]:
    scope, rolls = Scope(ctx, target, attacker), ctx.rules.checks
    if weapon.attack.defence == "resist":
        return (Defence("resist", "Resist", check(scope, rolls.resist)),) if target.conscious else ()
    if not sides.aware(ctx, target, attacker) or defences_left(ctx, target) == 0:
        return ()
    attack = weapon.attack
    key = ("defences", opponent_key(ctx, attacker), attack.reach, attack.defence, *attack.tags)
    return ctx.derived(target, key, lambda: _dodge_and_parry(scope, weapon))


def _parry_roll(attack: AttackSpec) -> AttackSpec:
    return attack.model_copy(update={"tags": [], "add": None, "characteristic": "dx"})


def _dodge_and_parry(scope: Scope, weapon: Weapon) -> tuple[Defence, ...]:
    """Returns the target's dodge and its best parry, if it has one, the better of them first."""
    ctx, target, rolls = scope.ctx, scope.actor, scope.ctx.rules.checks
    reach = "close" if weapon.close else "ranged"
    found = [Defence("dodge", "Dodge", check(scope, rolls.dodge, ("defence", reach)))]
    if weapon.close and weapon.attack.defence == "any":
        for guard in weapons.ready(ctx, target):
            if guard.close and guard.attack.role != "extra":
                tags = {"defence", "parry", reach}
                if "bare_hands" in guard.attack.tags and "bare_hands" not in weapon.attack.tags:
                    tags.add("bare_against_weapon")
                if weapons.in_off_hand(ctx, target, guard):
                    tags.add("off_hand")
                made = check(scope, ctx.of_content(guard.attack, _parry_roll), tags, guard.item)
                found.append(Defence("parry", f"Parry ({mid_sentence(guard.name)})", made, guard))
    found.sort(key=lambda defence: -defence.check.bonus)
    return tuple(
        {defence.kind: defence for defence in reversed(found)}[kind]
        for kind in dict.fromkeys(d.kind for d in found)
    )


def blow(ctx: GameContext, attacker: Actor, weapon: Weapon, target: Actor, tags: frozenset[str]) -> Blow:
    key = ("blow", weapon.key, id(weapon.attack), ctx.traits(target).serial, target.natural_ar, tags)
    return ctx.derived(attacker, key, lambda: _blow(ctx, attacker, weapon, target, tags))


def _blow(ctx: GameContext, attacker: Actor, weapon: Weapon, target: Actor, tags: frozenset[str]) -> Blow:
    attack = weapon.attack
    scope = Scope(ctx, attacker, target, weapon.source)
    bonus: list[Term] = []
    if weapon.close:
        bonus += strength_terms(ctx, attacker, weapons.limbs(ctx, attacker, weapon))
    if attack.bonus:
        bonus.append(Term(weapon.name, attack.bonus.value(scope), weapon.source.page))
    terms = apply_modifiers(bonus, applicable(scope, "damage", tags, attack.skill, weapon.item))
    armor = armor_terms(ctx, target, tags, attack.ignores_layers)
    if attack.armor and (change := max(0, attack.armor.given(ar=total(armor))) - total(armor)):
        armor += (Term(weapon.name, change, weapon.source.page),)
    return Blow(attack.damage, tuple(t for t in terms if t.value), armor, immune(ctx, target, attack.tags))


def _rolled_on_dx(attack: AttackSpec) -> AttackSpec:
    return attack.model_copy(update={"characteristic": "dx"})


def aim(
    ctx: GameContext,
    attacker: Actor,
    weapon: Weapon,
    target: Actor,
    gait: Gait = "still",
    tags: Iterable[str] = (),
    targets: int = 1,
) -> Aim:
    attack = weapon.attack
    situation = {"attack", gait, *tags}
    if attack.reach == "close":
        situation |= {"close", *_close_tags(ctx, attacker, target)}
        if "dark" in senses.sky_tags(ctx, target.tile):
            situation.add("dark")
    elif attack.reach == "mind":
        situation.add("mind")
    else:
        situation |= {"ranged", attack.reach, *_ranged_tags(ctx, attacker, weapon, target)}
    if weapons.in_off_hand(ctx, attacker, weapon):
        situation.add("off_hand")
    if not attack.skill and not attack.characteristic:
        attack = ctx.of_content(attack, _rolled_on_dx)
    made = check(Scope(ctx, attacker, target, weapon.source, targets=targets), attack, situation, weapon.item)
    return Aim(
        weapon,
        target,
        made,
        defences(ctx, attacker, weapon, target),
        blow(ctx, attacker, weapon, target, made.tags),
    )
