"""The attacks that an actor has ready."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.content.schema.items import ARMS, HANDS, FireType, Item, Place
from game.content.schema.verbs import AttackSpec, Strike
from game.rules.characters.stats import throw_range
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope, hands_for
from game.rules.effects.sources import Source
from game.rules.items.gear import off_hand
from game.state.characters.actor import Actor, ItemInstance

UNARMED = "unarmed"
IMPROVISED = "improvised"


@dataclass(frozen=True, slots=True)
class Weapon:
    """One attack that an actor can make, from an item or any other source, such as claws or a power."""

    key: str
    name: str
    attack: AttackSpec
    source: Source

    @property
    def item(self) -> ItemInstance | None:
        return self.source.item

    @property
    def close(self) -> bool:
        return self.attack.reach == "close"

    @property
    def held(self) -> bool:
        return self.item is not None and self.item.place in HANDS

    @property
    def empty(self) -> bool:
        return self.attack.fire is not None and self.item is not None and not self.item.loaded


def _weapon(source: Source, part: str, attack: AttackSpec, name: str = "") -> Weapon:
    return Weapon(f"{source.key}:{part}", attack.name or name or source.effect.name, attack, source)


def _granted(source: Source) -> Iterator[Weapon]:
    if isinstance(source.effect, Item) and source.effect.attack:
        yield _weapon(source, "attack", source.effect.attack)
    for index, attack in enumerate(source.effect.attacks):
        yield _weapon(source, str(index), attack)


def ready(ctx: GameContext, actor: Actor) -> list[Weapon]:
    """Returns the actor's weapons: held ones (main hand first), then built-in ones, then bare hands."""
    return ctx.derived(actor, "weapons", lambda: _ready(ctx, actor))


def _ready(ctx: GameContext, actor: Actor) -> list[Weapon]:
    armed = [source for source in ctx.traits(actor).sources if source.kind == "item" or source.effect.attacks]
    every = [weapon for source in armed for weapon in _granted(source)]
    weapons = [weapon for weapon in every if weapon.attack.role != "unarmed"]
    weapons.sort(key=lambda w: (not w.held, w.item is not None and w.item.place == off_hand(actor)))
    if ctx.has(actor, "handless"):
        return weapons
    name = ctx.rules.roles.unarmed
    bare = [*_granted(Source("item", name, ctx.content.item[name]))]
    bare += [weapon for weapon in every if weapon.attack.role == "unarmed"]
    best = max(bare, key=lambda weapon: weapon.attack.damage.of(10) if weapon.attack.damage else 0)
    weapons.append(Weapon(UNARMED, best.name, best.attack, best.source))
    if club := next((weapon for weapon in weapons if weapon.held and not weapon.close), None):
        improvised = ctx.rules.combat.improvised
        weapons.append(Weapon(IMPROVISED, improvised.name, improvised, club.source))
    return weapons


def special_attacks(source: Source) -> Iterator[Weapon]:
    """Attacks that are made only through an action or a trigger."""
    for index, action in enumerate(source.effect.actions):
        if action.attack:
            yield _weapon(source, f"action{index}", action.attack, action.name)
    verbs = [verb for trigger in source.effect.triggers for verb in trigger.do]
    verbs += [verb for action in source.effect.actions for verb in action.do]
    verbs += [verb for reaction in source.effect.reactions for verb in reaction.do]
    for index, verb in enumerate(verbs):
        if isinstance(verb, Strike) and verb.attack:
            yield _weapon(source, f"strike{index}", verb.attack)


def find(ctx: GameContext, actor: Actor, key: str) -> Weapon | None:
    for weapon in ready(ctx, actor):
        if weapon.key == key:
            return weapon
    sources = (source for source in ctx.traits(actor).sources if key.startswith(f"{source.key}:"))
    return next(
        (weapon for source in sources for weapon in special_attacks(source) if weapon.key == key), None
    )


def fire_type(ctx: GameContext, weapon: Weapon) -> FireType | None:
    return ctx.content.fire_type[weapon.attack.fire] if weapon.attack.fire else None


def can_burst(ctx: GameContext, weapon: Weapon) -> bool:
    fire = fire_type(ctx, weapon)
    return fire is not None and bool(fire.hits)


def max_range(ctx: GameContext, actor: Actor, weapon: Weapon) -> int:
    if weapon.attack.reach == "thrown":
        return throw_range(ctx, actor)
    reach = weapon.attack.range
    if not reach.names:
        return reach.value()
    return ctx.derived(
        actor,
        ("range", weapon.key, reach.text),
        lambda: reach.value(Scope(ctx, actor, source=weapon.source)),
    )


def long_range(ctx: GameContext, actor: Actor, weapon: Weapon) -> int:
    """The distance beyond which a shot is at long range."""
    reach = max_range(ctx, actor, weapon)
    if not weapon.attack.close_range:
        return reach
    return reach // 2 if ctx.switched("long_range_by_half") else weapon.attack.close_range


def limbs(ctx: GameContext, actor: Actor, weapon: Weapon) -> tuple[Place, ...]:
    """Returns the arms that an attack uses. Teeth, tails and wings use none."""
    item = weapon.item
    if item and item.place == "fitted" and weapon.attack.role != "unarmed":
        item = actor.item(item.host)
    if item and item.place in ARMS:
        return (item.place,)
    if item and item.place in HANDS:
        return ARMS if hands_for(ctx, actor, item) > 1 else (ARMS[HANDS.index(item.place)],)
    if weapon.attack.role == "unarmed" or weapon.attack.reach == "thrown":
        return (ARMS[0] if actor.hand == "right" else ARMS[1],)
    return ()


def in_off_hand(ctx: GameContext, actor: Actor, weapon: Weapon) -> bool:
    return limbs(ctx, actor, weapon) == ((ARMS[1],) if actor.hand == "right" else (ARMS[0],))


def routine(ctx: GameContext, actor: Actor, main: Weapon) -> list[Weapon]:
    """Every attack made in one phase: the main one, a like weapon in the other hand, and extra attacks."""
    weapons = ready(ctx, actor)
    if not any(main is weapon or (main.key == weapon.key and main == weapon) for weapon in weapons):
        return [main]
    attacks = [main] * main.attack.count
    for other in weapons:
        if other is main or other.key == main.key or other.empty:
            continue
        paired = (
            main.held and other.held and other.item != main.item and IMPROVISED not in (main.key, other.key)
        )
        if (paired or other.attack.role == "extra") and other.attack.reach == main.attack.reach != "thrown":
            attacks += [other] * other.attack.count
    return attacks


def noise(ctx: GameContext, weapon: Weapon) -> int:
    """The metres at which an attack with the weapon is heard on open ground."""
    rules = ctx.rules.combat
    usual = {"close": rules.close_noise, "ranged": rules.gun_noise}.get(weapon.attack.reach, 0)
    return usual if weapon.attack.noise is None else weapon.attack.noise
