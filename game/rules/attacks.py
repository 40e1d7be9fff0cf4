"""Sizing up one attack on one target: its roll, the defences to it and its damage. Rolls nothing."""

from collections.abc import Iterable
from dataclasses import dataclass

from game.base.damage import Damage
from game.base.geometry import DIRECTIONS, Tile, adjacent, bearing
from game.base.words import common
from game.protocol.rolls import Term, Terms, total
from game.rules import senses, sides, weapons
from game.rules.checks import Check, check, opposing
from game.rules.figures import armor_terms, defences_left
from game.rules.modifiers import Scope, applicable, fold, strength_terms
from game.rules.table import Table
from game.rules.weapons import Weapon
from game.rules.wounds import immune
from game.state.actor import Actor
from game.state.steps import Gait


@dataclass(frozen=True, slots=True)
class Defence:
    kind: str  # dodge, parry or resist
    label: str
    check: Check


@dataclass(frozen=True, slots=True)
class Blow:
    """What a hit does."""

    rating: Damage | None
    bonus: Terms
    armor: Terms
    harmless: bool

    def terms(self, net: int) -> Terms:
        return (Term(str(self.rating), self.rating.of(net)), *self.bonus) if self.rating else ()

    def damage(self, net: int) -> int:
        return hit_damage(None if self.harmless else self.rating, total(self.bonus) - total(self.armor), net)


def hit_damage(rating: Damage | None, offset: int, net: int) -> int:
    return max(0, rating.of(net) + offset) if rating else 0


@dataclass(frozen=True, slots=True)
class Aim:
    weapon: Weapon
    target: Actor
    check: Check
    defences: tuple[Defence, ...]  # the best first
    blow: Blow


def _ranged_tags(table: Table, attacker: Actor, weapon: Weapon, target: Actor) -> set[str]:
    tags = senses.sky_tags(table, target.tile)
    metres = table.metres(attacker.tile, target.tile)
    if metres > weapons.long_range(table, attacker, weapon):
        tags.add("long_range")
    if 0 < weapon.attack.close_range < metres:
        tags.add("beyond_close_range")
    if not table.has(target, "high") and not table.has(attacker, "high"):
        tags.add(f"{table.relief.cover(attacker.tile, target.tile)}_cover")
    return tags


def pinned(table: Table, target: Actor, attacker: Actor) -> bool:
    """Whether the target cannot turn to meet this attacker."""
    if not sides.aware(table, target, attacker) or table.has(target, "held"):
        return True
    return any(other is not attacker for other in sides.engaged_with(table, target))


def behind(target: Actor, tile: Tile) -> bool:
    return 3 <= (bearing(target.tile, tile) - target.facing) % len(DIRECTIONS) <= 5


def _close_tags(table: Table, attacker: Actor, target: Actor) -> set[str]:
    tags = set()
    if target.conscious and not sides.aware(table, target, attacker) and not table.has(target, "held"):
        tags.add("surprise")
    if behind(target, attacker.tile) and target.conscious and pinned(table, target, attacker):
        tags.add("from_behind")
    rise = (table.relief.floor(attacker.tile) - table.relief.floor(target.tile)) / 10
    if abs(rise) >= table.rules.scale.height_step and not (
        table.has(attacker, "flying") or table.has(target, "flying")
    ):
        tags.add("above" if rise > 0 else "below")
    if not target.conscious or table.has(target, "prone"):
        tags.add("foe_down")
    if cornered(table, attacker):
        tags.add("cornered")
    return tags


def cornered(table: Table, actor: Actor) -> bool:
    """Engaged, with hardly a free tile that is out of every foe's reach."""
    foes = sides.engaged_with(table, actor)
    if not foes:
        return False
    x, y = actor.tile
    around: list[Tile] = [(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
    ways = [t for t in around if table.relief.walkable(t) and not any(adjacent(t, foe.tile) for foe in foes)]
    return len(ways) < 2


def defences(table: Table, attacker: Actor, weapon: Weapon, target: Actor) -> tuple[Defence, ...]:
    scope, rolls = Scope(table, target, attacker), table.rules.checks
    if weapon.attack.defence == "resist":
        return (Defence("resist", "Resist", check(scope, rolls.resist)),) if target.conscious else ()
    if not sides.aware(table, target, attacker) or defences_left(table, target) == 0:
        return ()
    attack = weapon.attack
    key = ("defences", opposing(table, attacker), attack.reach, attack.defence, *attack.tags)
    return table.derived(target, key, lambda: _guards(scope, weapon))


def _guards(scope: Scope, weapon: Weapon) -> tuple[Defence, ...]:
    table, target, rolls = scope.table, scope.actor, scope.table.rules.checks
    reach = "close" if weapon.close else "ranged"
    found = [Defence("dodge", "Dodge", check(scope, rolls.dodge, ("defence", reach)))]
    if weapon.close and weapon.attack.defence == "any":
        for guard in weapons.ready(table, target):
            if guard.close and guard.attack.role != "extra":
                tags = {"defence", "parry", reach}
                if "bare_hands" in guard.attack.tags and "bare_hands" not in weapon.attack.tags:
                    tags.add("bare_against_weapon")
                if weapons.in_off_hand(table, target, guard):
                    tags.add("off_hand")
                roll = guard.attack.model_copy(update={"tags": [], "add": None, "characteristic": "dx"})
                made = check(scope, roll, tags, guard.item)
                found.append(Defence("parry", f"Parry ({common(guard.name)})", made))
    found.sort(key=lambda defence: -defence.check.bonus)
    return tuple(
        {defence.kind: defence for defence in reversed(found)}[kind]
        for kind in dict.fromkeys(d.kind for d in found)
    )


def blow(table: Table, attacker: Actor, weapon: Weapon, target: Actor, tags: frozenset[str]) -> Blow:
    key = ("blow", weapon.key, id(weapon.attack), table.traits(target).serial, target.natural_ar, tags)
    return table.derived(attacker, key, lambda: _blow(table, attacker, weapon, target, tags))


def _blow(table: Table, attacker: Actor, weapon: Weapon, target: Actor, tags: frozenset[str]) -> Blow:
    attack = weapon.attack
    scope = Scope(table, attacker, target, weapon.source)
    bonus: list[Term] = []
    if weapon.close:
        bonus += strength_terms(table, attacker, weapons.limbs(table, attacker, weapon))
    if attack.bonus:
        bonus.append(Term(weapon.name, attack.bonus.value(scope), weapon.source.page))
    terms = fold(bonus, applicable(scope, "damage", tags, attack.skill, weapon.item))
    armor = armor_terms(table, target, tags, attack.ignores_layers)
    if attack.armor and (change := max(0, attack.armor.given(ar=total(armor))) - total(armor)):
        armor += (Term(weapon.name, change, weapon.source.page),)
    return Blow(attack.damage, tuple(t for t in terms if t.value), armor, immune(table, target, attack.tags))


def aim(
    table: Table,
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
        situation |= {"close", *_close_tags(table, attacker, target)}
        if "dark" in senses.sky_tags(table, target.tile):
            situation.add("dark")
    elif attack.reach == "mind":
        situation.add("mind")
    else:
        situation |= {"ranged", attack.reach, *_ranged_tags(table, attacker, weapon, target)}
    if weapons.in_off_hand(table, attacker, weapon):
        situation.add("off_hand")
    if not attack.skill and not attack.characteristic:
        attack = attack.model_copy(update={"characteristic": "dx"})
    made = check(
        Scope(table, attacker, target, weapon.source, targets=targets), attack, situation, weapon.item
    )
    return Aim(
        weapon,
        target,
        made,
        defences(table, attacker, weapon, target),
        blow(table, attacker, weapon, target, made.tags),
    )
