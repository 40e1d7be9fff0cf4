"""Character sheets and items, as the player sees them."""

from collections.abc import Sequence

from game.content.schema.effects import Effect
from game.content.schema.items import Item
from game.content.schema.verbs import AttackSpec
from game.protocol.rolls import Terms, total
from game.rules.characters import stats
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.effects.modifiers import load, max_lf_terms
from game.rules.effects.sources import origin
from game.rules.items import figures, gear, weapons
from game.state.characters.actor import Actor, ItemInstance
from game.view import companions
from game.view.records import Figure, ItemView, Line, Sheet


def figure(terms: Terms) -> Figure:
    return Figure(total(terms), terms)


def _rating(ctx: GameContext, attack: AttackSpec) -> str:
    """An attack's main figures on one line: damage, fire type and ranges."""
    parts = [str(attack.damage)] if attack.damage else []
    if attack.count > 1:
        parts[0:1] = [f"{attack.count} × {''.join(parts)}"]
    if attack.fire:
        parts.append(ctx.content.fire_type[attack.fire].letter)
    if attack.reach == "ranged":
        parts.append(f"{attack.close_range}/{attack.range} m")
    return " · ".join([*parts, *(["thrown"] if attack.reach == "thrown" else [])])


def _summary(ctx: GameContext, kind: Item) -> str:
    if kind.attack:
        return _rating(ctx, kind.attack)
    plain = [m for m in kind.modifiers if not m.when and not m.tags]
    armor = [f"AR {m.add}" for m in plain if m.query == "armor" and m.add and not m.add.names]
    return " · ".join([*armor, *(f"MR {m.set}" for m in plain if m.query == "mr" and m.set)])


def _charges(kind: Item, item: ItemInstance) -> str:
    return f"{max(0, kind.charges - item.drained)} of {kind.charges} charges" if kind.charges else ""


def item_view(
    ctx: GameContext, item: ItemInstance, owner: Actor | None = None, among: Sequence[ItemInstance] = ()
) -> ItemView:
    """`among` holds a loose item's fittings. An owner's have their own views, weights and prices."""
    among = owner.items if owner else among
    kind = figures.of(ctx.content, item, among)
    listed = figures.of(ctx.content, item) if owner else kind
    counted = owner and kind.attack and kind.attack.fire and not ctx.switched("uncounted_reloads")
    return ItemView(
        id=item.id,
        name=gear.display_name(ctx, item, among),
        page=f"item.{item.kind}",
        art=kind.art or item.kind,
        text=kind.full_text,
        summary=" · ".join(filter(None, [_summary(ctx, kind), _charges(kind, item)])),
        place=item.place,
        host=item.host,
        count=item.count,
        weight=listed.weight * item.count,
        price=listed.cost,
        loaded=item.loaded,
        reloads=owner.reloads.get(item.kind, 0) if owner and counted else None,
        fittings=len(figures.fitted_to(among, item)),
        charges=max(0, kind.charges - item.drained) if kind.charges else None,
        personal=item.belongs_to is not None,
    )


def weapon_and_ride_art(ctx: GameContext, actor: Actor) -> tuple[str | None, str | None]:
    """The art ids of what the actor holds and of what it rides."""

    def art(*places: str) -> str | None:
        items = [item for place in places for item in actor.items if item.place == place]
        return ctx.content.item[items[0].kind].art or items[0].kind if items else None

    return art(gear.main_hand(actor), gear.off_hand(actor), "shoulder"), art("ride")


def armor_art(ctx: GameContext, actor: Actor) -> str | None:
    """The art id of the actor's armor. None for its starting armor, which its own picture already shows."""
    issued = {kit.item for kit in getattr(origin(ctx.content, actor), "kit", ())}
    worn = (item.kind for item in actor.items if item.place == "body" and item.kind not in issued)
    return next((ctx.content.item[kind].art or kind for kind in worn), None)


def _line(effect: Effect, page: str, detail: str = "", level: int = 0) -> Line:
    harmful = getattr(effect, "harmful", False)
    return Line(effect.name, page, detail, effect.text or effect.ruling, harmful, level)


def attack_lines(ctx: GameContext, actor: Actor) -> tuple[Line, ...]:
    return ctx.derived(
        actor,
        "attack lines",
        lambda: tuple(
            Line(
                w.name,
                w.source.page,
                _rating(ctx, w.attack),
                "empty" if w.empty else "",
                w.empty,
                reach=w.attack.reach,
            )
            for w in weapons.ready(ctx, actor)
            if w.key != weapons.IMPROVISED
        ),
    )


def status_lines(ctx: GameContext, actor: Actor) -> tuple[Line, ...]:
    lines, is_foe = [], actor.id not in ctx.world.party
    for source in ctx.traits(actor).sources:
        if source.kind == "status" and statuses.is_visible(ctx, actor, source.id):
            rounds = source.status.rounds if source.status else None
            shown = source.level if ctx.content.status[source.id].stacks else rounds
            lines.append(_line(source.effect, source.page, str(shown) if shown and shown < 100 else ""))
        elif is_foe and source.item and isinstance(source.effect, Item) and source.effect.relic:
            # A foe's relic is on show, so that it can be seen coming.
            lines.append(Line(source.effect.name, source.page, text=source.effect.full_text))
    return tuple(lines)


def source_lines(ctx: GameContext, actor: Actor, kind: str) -> tuple[Line, ...]:
    """The actor's skills, powers, abilities or disadvantages, as `kind` says, sorted by name."""

    def detail(effect: Effect, level: int) -> str:
        return str(level) if kind in ("skill", "power") or getattr(effect, "levelled", False) else ""

    def lines() -> tuple[Line, ...]:
        found = [source for source in ctx.traits(actor).sources if source.kind == kind]
        each = (_line(s.effect, s.page, detail(s.effect, s.level), s.level) for s in found)
        return tuple(sorted(each, key=lambda line: line.name))

    return ctx.derived(actor, ("lines", kind), lines)


def sheet(ctx: GameContext, actor: Actor) -> Sheet:
    weapon_art, ride_art = weapon_and_ride_art(ctx, actor)
    return Sheet(
        id=actor.id,
        name=actor.name,
        title=origin(ctx.content, actor).name,
        page=f"{actor.kind}.{actor.origin}",
        art=actor.art,
        face=actor.face,
        story=companions.story(ctx, actor),
        weapon_art=weapon_art,
        ride_art=ride_art,
        hand=actor.hand,
        commanded=actor.commanded,
        scores=dict(actor.scores),
        lf=actor.lf,
        max_lf=figure(max_lf_terms(ctx, actor)),
        mr=figure(stats.on_foot_terms(ctx, actor)),
        ar=figure(stats.armor_terms(ctx, actor)),
        carry=figure(stats.carry_terms(ctx, actor)),
        healing=figure(stats.healing_terms(ctx, actor)),
        load=load(ctx, actor),
        xp=actor.xp,
        credits=actor.credits,
        skills=source_lines(ctx, actor, "skill"),
        powers=source_lines(ctx, actor, "power"),
        abilities=source_lines(ctx, actor, "ability"),
        disadvantages=source_lines(ctx, actor, "disadvantage"),
        statuses=status_lines(ctx, actor),
        attacks=attack_lines(ctx, actor),
        items=ctx.derived(
            actor,
            ("item views", *actor.reloads.items()),
            lambda: tuple(item_view(ctx, item, actor) for item in actor.items),
        ),
        armor_art=armor_art(ctx, actor),
        ride_mr=figure(stats.mr_terms(ctx, actor)) if ride_art else None,
    )
