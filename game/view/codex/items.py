"""The codex facts of items and fire types."""

from collections.abc import Sequence
from itertools import accumulate

from game.base.words import counted, signed
from game.content.library import Content
from game.content.schema.items import BodyChange, FireType, Item, Kit, PartSpec, Slot
from game.content.schema.traits import Regard, Rule
from game.view.codex.page import Facts, nonempty_rows
from game.view.wording.actions import attack_rows
from game.view.wording.phrases import Voice, capital, listed
from game.view.wording.tags import tag_nouns
from game.view.wording.verbs import outcome

SLOTS: dict[Slot, tuple[str, str]] = {
    "hand": ("Hand weapons", "In one hand"),
    "body": ("Armor", "Worn as armor"),
    "worn": ("Gear", "Worn"),
    "pack": ("Gear", "Carried"),
    "fitting": ("Parts", "Fitted to another item"),
    "arm": ("Cybernetics", "In place of an arm"),
    "leg": ("Cybernetics", "In place of a leg"),
    "eye": ("Cybernetics", "In place of an eye"),
    "ride": ("Vehicles and mounts", "Ridden"),
}
_STYLES = {"gun": "gunfights", "close": "close combat", "stealth": "sneaking", "machines": "machines"}
_HEADLINES = ("Damage", "Close range", "Range")


def _group(item: Item) -> str:
    if item.relic or item.look:
        return "Relics" if item.relic else "Unknown relics"
    if item.change:
        return "Changes and pacts"
    if item.implant:
        return "Cybernetics"
    if any(action.thrown for action in item.actions):
        return "Grenades"
    if item.slot == "hand" and item.attack and item.attack.reach in ("ranged", "mind"):
        return "Guns"
    return "Gear" if item.slot == "hand" and not item.attack else SLOTS[item.slot][0]


def _marks_tested(rule: Rule) -> set[str | None]:
    """The marks that a rule tests."""
    conditions = [need for action in rule.actions for need in action.needs]
    conditions += [when for modifier in rule.modifiers for when in modifier.when]
    conditions += [when for trigger in rule.triggers for when in trigger.when]
    return {word for condition in conditions for word in (condition.has, condition.lacks)}


def _part_rows(voice: Voice, part: PartSpec) -> list[tuple[str, object]]:
    heard = f"{'At most' if part.muffles else 'At least'} {part.noise or 0:,} m"
    return [
        ("Socket", capital(part.socket)),
        (
            "To fit or strip",
            "No bench or roll" if part.clips_on else part.difficulty and signed(-part.difficulty),
        ),
        ("Attack heard at", part.noise is not None and heard),
        ("Ranges", part.range_percent != 100 and f"{part.range_percent}%"),
        ("Fire type", part.fire and voice.name("fire_type", part.fire)),
        ("On a hit", outcome(voice, part.on_hit, "other")),
        ("On a wound", outcome(voice, part.on_wound, "other")),
    ]


def duration(hours: int) -> str:
    return counted(hours, "hour") if hours % 24 else counted(hours // 24, "day")


def regard_words(content: Content, regards: Sequence[Regard]) -> str:
    """Words how factions react, such as "Hydra: prices +20%."."""

    def one(regard: Regard) -> str:
        who = content.faction[regard.faction].name if regard.faction else "Every town"
        return f"{who}: prices {signed(regard.markup)}%. {regard.text}".strip()

    return " ".join(map(one, regards))


def _change_rows(voice: Voice, change: BodyChange) -> list[tuple[str, object]]:
    way = voice.content.ability[change.way]
    return [
        ("The catch", change.drawback),
        ("XP", change.xp),
        ("Takes", change.hours and duration(change.hours)),
        ("The price", way.price),
        ("Seat", change.seat and f"The {change.seat}, which takes one change only"),
        ("Suits", capital(listed(_STYLES[style] for style in change.suits)) if change.suits else ""),
        ("Makes you", voice.name("ability", change.way)),
        ("Reactions", regard_words(voice.content, way.regard)),
    ]


def item_facts(voice: Voice, item: Item) -> Facts:
    attack = attack_rows(voice, item.attack) if item.attack else []
    armor = [m.add for m in item.modifiers if m.query == "armor" and m.add and not (m.when or m.tags)]
    prices = (f"{item.cost + extra:,}C at {n}" for n, extra in enumerate(accumulate(item.level_costs), 1))
    stats = nonempty_rows(
        *(row for row in attack if row[0] in _HEADLINES),
        ("AR", sum(added.value() for added in armor if not added.names)),
        ("Cost", item.cost and f"{item.cost:,}C"),
        ("Weight", item.weight and f"{item.weight:g} kg"),
    )
    figures = nonempty_rows(
        ("Good for", capital(item.good_for)),
        *(row for row in attack if row[0] not in _HEADLINES),
        ("The catch", item.relic and item.relic.catch),
        ("Charges", item.charges),
        ("Reload", item.reload_cost and f"{item.reload_cost:,}C"),
        ("Quick draw", item.quick_draw and voice.name("skill", item.quick_draw)),
        ("Skill", item.skill and voice.name("skill", item.skill)),
        ("Used", "In both hands" if item.slot == "hand" and item.hands == 2 else SLOTS[item.slot][1]),
        ("Fits", capital(tag_nouns(item.fits))),
        *(_part_rows(voice, item.part) if item.part else ()),
        *(_change_rows(voice, item.change) if item.change else ()),
        ("Implant", item.implant and not item.change and "A surgeon must fit it, and it is never looted"),
        ("Cost by level", ", ".join(price.replace(" ", "\N{NO-BREAK SPACE}") for price in prices)),
    )
    content = voice.content
    related = [f"item.{key}" for key, host in content.item.items() if item.goes_on(host)]
    related += [f"rule.{key}" for key, rule in content.rule.items() if _marks_tested(rule) & set(item.marks)]
    return Facts(_group(item), stats, figures, art=item.art, related=related)


def fire_type_facts(fire: FireType) -> Facts:
    faces = fire.hits and f"{', '.join(map(str, fire.hits))}, for a die of 1 to {len(fire.hits)}"
    dry = f"On a {fire.dry_face} on the burst die" + (", with a fumble" if fire.dry_needs_fumble else "")
    figures = nonempty_rows(
        ("Single shots", "Yes" if fire.single else "No"),
        ("Hits in a burst", faces or "It fires no bursts"),
        ("Top face", fire.open_ended and "Rolls again and adds"),
        ("A burst runs dry", fire.dry_face and dry),
    )
    return Facts(stats=nonempty_rows(("Letter", fire.letter)), figures=figures)


def kit_words(voice: Voice, kit: Sequence[Kit]) -> str:
    """Lists a kit's items with their fittings, and counts the repeats."""

    def one(issued: Kit) -> str:
        words = voice.name("item", issued.item) + (f" {issued.level}" if issued.level else "")
        words += f" (with {listed(map(one, issued.fittings))})" if issued.fittings else ""
        return words

    counts: dict[str, int] = {}
    for issued in kit:
        counts[one(issued)] = counts.get(one(issued), 0) + issued.count
    return ", ".join(words if count == 1 else f"{count} × {words}" for words, count in counts.items())
