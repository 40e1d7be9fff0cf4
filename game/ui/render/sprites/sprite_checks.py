"""What `wasteworld check` says about sprites."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from game.base.errors import suggestion
from game.content.library import Content
from game.content.problems import Problem
from game.ui.render.sprites.face_recipes import matching
from game.ui.render.sprites.files import Key, SpriteFiles, read_sprite_files

_TWINS = ("", "back_", "small_")  # a part, and the parts that are drawn along with it
_BY_SLOT = {"hand": ["held"], "body": ["worn"], "ride": ["ride"]}


@dataclass(frozen=True)
class NeededSprite:
    """A sprite that an entry is shown with."""

    entry: Key
    kind: str
    named: str  # its `art` field

    @property
    def art(self) -> str:
        return self.named or self.entry[1]


def needs(content: Content) -> Iterator[NeededSprite]:
    """Yields every sprite that the content's entries are shown with."""
    for name, item in content.item.items():
        for kind in ["icon", *_BY_SLOT.get(item.slot, [])]:
            yield NeededSprite(("item", name), kind, item.art)
        if item.change:
            yield from (NeededSprite(("item", name), kind, item.art) for kind in ("sign", "bust_sign"))
    for subject in ("creature", "template", "pregen", "companion", "feature"):
        for name, entry in getattr(content, subject).items():
            yield NeededSprite((subject, name), "figure", entry.art)
    for name, feature in content.feature.items():
        if feature.premises:
            yield NeededSprite(("feature", name), "figure", feature.premises.art)
    for subject in ("power", "status", "mark_trait"):
        yield from (NeededSprite((subject, name), subject, "") for name in content.entries(subject))
    yield from (NeededSprite(("event", name), "figure", e.art) for name, e in content.event.items() if e.art)


def problems(content: Content) -> list[Problem]:
    """Broken sprite files, and every `art` that names nothing."""
    sheets, found = _sheets(content), []
    for need in _unmet(content):
        if _misnamed(need):
            hint = suggestion(need.art, sheets.names(need.kind)) or f" {_remedy(need)}"
            found.append(
                content.problem(need.entry, ["art"], f"no {need.kind} sprite is named '{need.art}'.{hint}")
            )
    return sheets.problems + found


def warnings(content: Content) -> list[Problem]:
    """Entries that are shown with a stand-in, and sprites that are never shown."""
    lacking = [
        content.problem(
            need.entry, [], f"it has no {need.kind} sprite, so a stand-in is shown. {_remedy(need)}"
        )
        for need in _unmet(content)
        if not _misnamed(need)
    ]
    return lacking + list(_unshown(content))


def _unshown(content: Content) -> Iterator[Problem]:
    """Yields a warning for each sprite added by a mod that nothing uses."""
    sheets, wanted = _sheets(content), {(need.kind, need.art) for need in needs(content)}
    parts = sheets.names("part")
    for recipe in sheets.faces.values():
        wanted.add(("figure", recipe.figure or ""))
        for pattern in chain(*recipe.men.values(), *recipe.women.values()):
            wanted |= {("part", twin + name) for name in matching(pattern, parts) for twin in _TWINS}
    for kind, name in sorted(sheets.definitions.keys() - sheets.own.keys() - sheets.copied - wanted):
        subject = "figure" if kind in ("portrait", "fallen") else kind
        variant_of = re.sub(r"_(\d+|dark)$", "", name) if kind == "figure" else name
        if wanted.isdisjoint({(subject, name), (subject, variant_of)}):
            hint = suggestion(name, [art for each, art in wanted if each == subject])
            yield sheets.places[kind, name](f"{kind}.{name}: no entry is shown with this sprite.{hint}")


@lru_cache(maxsize=1)
def _sheets(content: Content) -> SpriteFiles:
    return read_sprite_files(content.assets)


def _unmet(content: Content) -> Iterator[NeededSprite]:
    """Yields the needed sprites that do not exist, except those already reported as broken."""
    sheets = _sheets(content)
    for need in needs(content):
        kinds = ("figure", "ride") if need.kind == "figure" else (need.kind,)
        met = any(sheets.find(kind, need.art, content.parents) for kind in kinds)
        if not met and (need.kind, need.art) not in sheets.broken:
            yield need


def _misnamed(need: NeededSprite) -> bool:
    """Whether a missing sprite is an error: the entry's `art` names an icon or a figure that does not exist.

    Other kinds only get a warning, since a weapon may borrow an icon that has no held sprite.
    """
    return need.art != need.entry[1] and need.kind in ("icon", "figure")


def _remedy(need: NeededSprite) -> str:
    table = f"[{need.kind}.{need.art}]"
    return f"Draw {table} in a file in assets/sprites, or add assets/sprites/{need.kind}/{need.art}.png."
