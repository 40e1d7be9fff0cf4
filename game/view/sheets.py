"""Character sheets and items, as the player sees them."""

from game.content.schema.effects import Effect
from game.content.schema.items import Item
from game.content.schema.verbs import Attack
from game.protocol.rolls import Terms, total
from game.rules import figures, gear, statuses, weapons
from game.rules.modifiers import load, max_lf_terms
from game.rules.sources import origin
from game.rules.table import Table
from game.state.actor import Actor, Possession
from game.view.records import Figure, ItemView, Line, Sheet


def figure(terms: Terms) -> Figure:
    return Figure(total(terms), terms)


def _rating(table: Table, attack: Attack) -> str:
    parts = [str(attack.damage)] if attack.damage else []
    if attack.count > 1:
        parts[0:1] = [f"{attack.count} × {''.join(parts)}"]
    if attack.fire:
        parts.append(table.content.fire_type[attack.fire].letter)
    if attack.reach == "ranged":
        parts.append(f"{attack.close_range}/{attack.range} m")
    return " · ".join([*parts, *(["thrown"] if attack.reach == "thrown" else [])])


def _summary(table: Table, kind: Item) -> str:
    if kind.attack:
        return _rating(table, kind.attack)
    plain = [m for m in kind.modifiers if not m.when and not m.tags]
    armor = [f"AR {m.add}" for m in plain if m.query == "armor" and m.add and not m.add.names]
    return " · ".join([*armor, *(f"MR {m.set}" for m in plain if m.query == "mr" and m.set)])


def item_view(table: Table, item: Possession, owner: Actor | None = None) -> ItemView:
    kind = table.content.item[item.kind]
    counted = owner and kind.attack and kind.attack.fire and not table.switched("uncounted_reloads")
    return ItemView(
        id=item.id,
        name=gear.named(table, item),
        page=f"item.{item.kind}",
        art=kind.art or item.kind,
        text=kind.text,
        summary=_summary(table, kind),
        place=item.place,
        host=item.host,
        count=item.count,
        weight=kind.weight * item.count,
        price=gear.price(kind, item.level),
        loaded=item.loaded,
        reloads=owner.reloads.get(item.kind, 0) if owner and counted else None,
        personal=item.belongs_to is not None,
    )


def arts(table: Table, actor: Actor) -> tuple[str | None, str | None]:
    """What it holds, and what it rides."""

    def art(*places: str) -> str | None:
        items = [item for place in places for item in actor.items if item.place == place]
        return table.content.item[items[0].kind].art or items[0].kind if items else None

    return art(gear.main_hand(actor), gear.off_hand(actor), "shoulder"), art("ride")


def armor_art(table: Table, actor: Actor) -> str | None:
    """What it wears, unless it was issued with that: a figure is drawn in its own kit already."""
    issued = {kit.item for kit in getattr(origin(table.content, actor), "kit", ())}
    worn = (item.kind for item in actor.items if item.place == "body" and item.kind not in issued)
    return next((table.content.item[kind].art or kind for kind in worn), None)


def _line(effect: Effect, page: str, detail: str = "") -> Line:
    return Line(effect.name, page, detail, effect.text or effect.ruling, getattr(effect, "harmful", False))


def attack_lines(table: Table, actor: Actor) -> tuple[Line, ...]:
    return table.derived(
        actor,
        "attack lines",
        lambda: tuple(
            Line(w.name, w.source.page, _rating(table, w.attack), "empty" if w.empty else "", w.empty)
            for w in weapons.ready(table, actor)
            if w.key != weapons.IMPROVISED
        ),
    )


def status_lines(table: Table, actor: Actor) -> tuple[Line, ...]:
    lines = []
    for source in table.traits(actor).sources:
        if source.kind == "status" and statuses.evident(table, actor, source.id):
            rounds = source.status.rounds if source.status else None
            shown = source.level if table.content.status[source.id].stacks else rounds
            lines.append(_line(source.effect, source.page, str(shown) if shown and shown < 100 else ""))
    return tuple(lines)


def source_lines(table: Table, actor: Actor, kind: str) -> tuple[Line, ...]:
    def detail(effect: Effect, level: int) -> str:
        return str(level) if kind in ("skill", "power") or getattr(effect, "levelled", False) else ""

    def lines() -> tuple[Line, ...]:
        found = [source for source in table.traits(actor).sources if source.kind == kind]
        each = (_line(s.effect, s.page, detail(s.effect, s.level)) for s in found)
        return tuple(sorted(each, key=lambda line: line.name))

    return table.derived(actor, ("lines", kind), lines)


def sheet(table: Table, actor: Actor) -> Sheet:
    weapon_art, ride_art = arts(table, actor)
    return Sheet(
        id=actor.id,
        name=actor.name,
        title=origin(table.content, actor).name,
        page=f"{actor.kind}.{actor.origin}",
        art=actor.art,
        weapon_art=weapon_art,
        ride_art=ride_art,
        hand=actor.hand,
        commanded=actor.commanded,
        scores=dict(actor.scores),
        lf=actor.lf,
        max_lf=figure(max_lf_terms(table, actor)),
        mr=figure(figures.on_foot_terms(table, actor)),
        ar=figure(figures.armor_terms(table, actor)),
        carry=figure(figures.carry_terms(table, actor)),
        healing=figure(figures.healing_terms(table, actor)),
        load=load(table, actor),
        xp=actor.xp,
        credits=actor.credits,
        skills=source_lines(table, actor, "skill"),
        powers=source_lines(table, actor, "power"),
        abilities=source_lines(table, actor, "ability"),
        disadvantages=source_lines(table, actor, "disadvantage"),
        statuses=status_lines(table, actor),
        attacks=attack_lines(table, actor),
        items=table.derived(
            actor,
            ("item views", *actor.reloads.items()),
            lambda: tuple(item_view(table, item, actor) for item in actor.items),
        ),
        armor_art=armor_art(table, actor),
        ride_mr=figure(figures.mr_terms(table, actor)) if ride_art else None,
    )
