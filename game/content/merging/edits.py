"""Applies one layer (a definition or a patch) to an entry's raw table.

Plain fields overwrite, and `remove`, `extend`, `multiply` and `add` edit the existing value. Tables are
shared with parents and with cached files, so every function returns a copy and changes nothing in place.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from game.base.damage import Damage
from game.base.formula import Formula
from game.content.reading import limits
from game.content.reading.files import KeyPath, RawTable
from game.content.validation.explaining import DIRECTIVES, EDITS, Suggest, format_toml_value
from game.content.validation.shapes import fields_of, shape_at, value_at


def leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yields (path, value) for everything in nested tables but the tables. An empty table is a leaf too."""
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from leaves(inner, (*path, key))
    else:
        yield path, value


def matches(pattern: Any, value: Any) -> bool:
    """Whether a value fits a pattern given to `remove`, `drop` or `keep`.

    A table pattern fits any table that has its keys with matching values. A bare id also fits a table whose
    first value is that id, as in a kit.
    """
    if isinstance(pattern, dict) and isinstance(value, dict):
        return all(key in value and matches(inner, value[key]) for key, inner in pattern.items())
    if isinstance(pattern, str) and isinstance(value, dict):
        return pattern == next(iter(value.values()), None)
    return bool(pattern == value)


def _list_index(members: list[Any], key: str | int) -> int:
    """Converts a list position as mods write it, from 1, to an index. Raises ValueError if it is invalid."""
    if not (re.fullmatch("[0-9]{1,9}", str(key)) and 1 <= int(key) <= len(members)):
        raise ValueError(f"this is a list of {len(members)}: give a new list, or a member's number from 1")
    return int(key) - 1


def _with_change(base: Any, path: KeyPath, change: Callable[[Any], Any]) -> Any:
    """Returns a copy with `change` applied at `path`. None means absent, so returning None deletes."""
    if not path:
        return change(base)
    if isinstance(base, list):
        at = _list_index(base, path[0])
        new = _with_change(base[at], path[1:], change)
        return [*base[:at], *([] if new is None else [new]), *base[at + 1 :]]
    table = dict(base) if isinstance(base, dict) else {}
    table[path[0]] = _with_change(table.get(path[0]), path[1:], change)
    if table[path[0]] is None:
        del table[path[0]]
    return table


def _add_or_multiply(edit: str, old: Any, amount: Any, is_damage: bool) -> Any:
    """Applies `add` or `multiply` to a number, or to the text of a formula or damage rating."""
    if (
        isinstance(amount, bool)
        or not isinstance(amount, int | float)
        or (isinstance(amount, float) and math.isnan(amount))
    ):
        raise ValueError(f"should be a number, not {format_toml_value(amount)}")
    if abs(amount) > limits.NUMBER:
        raise ValueError(f"is too large: the limit is {limits.NUMBER:,}")
    if isinstance(old, str) and is_damage:
        damage = Damage.parse(old)
        if edit == "add":
            return str(Damage(damage.multiplier, damage.bonus + math.ceil(amount)))
        return str(Damage(round(damage.multiplier * amount, 3), math.ceil(damage.bonus * amount)))
    if isinstance(old, str):
        number = f"{abs(amount):f}".rstrip("0").rstrip(".")
        sign = "-" if amount < 0 else "+" if edit == "add" else ""
        start = old if edit == "add" and not re.search("[<>=]", old) else f"({old})"
        return f"{start} {sign} {number}" if edit == "add" else f"{start} * {sign}{number}"
    if isinstance(old, bool) or not isinstance(old, int | float):
        raise ValueError("only a number, a formula or a damage rating can be changed in this way")
    if not abs(old) <= limits.NUMBER:
        raise ValueError(f"the figure that this changes is too large: the limit is {limits.NUMBER:,}")
    return round(old + amount if edit == "add" else old * amount, 9)


@dataclass
class PatchApplier:
    """Applies layers to entries of one schema. A bad edit is passed to `complain` and skipped."""

    model: type[BaseModel]
    suggest: Suggest
    complain: Callable[[KeyPath, str], None]

    def apply(self, under: RawTable, layer: RawTable) -> RawTable:
        """Returns `under` with the layer applied: plain fields, then remove, extend, multiply and add."""
        fields = {key: value for key, value in layer.items() if key not in EDITS and key not in DIRECTIVES}
        table: RawTable = self._overlay(under, fields, ())
        for edit in ("remove", "extend", "multiply", "add"):
            if not isinstance(changes := layer.get(edit, {}), dict):
                self.complain([edit], f"name the field to change, as in {edit}.its_name = ...")
                continue
            steps = list(leaves(changes)) if changes else []
            if edit == "remove":
                # Remove from the end of a list first, so that the other positions do not shift.
                steps.sort(key=lambda step: [(len(key), key) for key in step[0]], reverse=True)
            for path, value in steps:
                try:
                    table = self._edit(table, edit, path, value)
                except ValueError as error:
                    self.complain([edit, *path], str(error))
        return table

    def _overlay(self, base: Any, patch: Any, path: tuple[str, ...]) -> Any:
        """Merges plain fields recursively. A table with numbered keys changes single members of a list."""
        if not isinstance(patch, dict) or not isinstance(base, dict | list):
            return patch
        merged: Any = base.copy()
        for key, value in patch.items():
            try:
                at = _list_index(base, key) if isinstance(base, list) else key
                merged[at] = self._overlay(value_at(base, [at]), value, (*path, key))
            except ValueError as error:
                self.complain([*path, key], str(error))
        return merged

    def _edit(self, table: RawTable, edit: str, path: tuple[str, ...], value: Any) -> RawTable:
        """Applies one edit to one field. An optional field that is not set starts from its default."""
        place: list[str | int] = []
        for key in path:
            here = value_at(table, place)
            place.append(_list_index(here, key) if isinstance(here, list) else key)
        fields = fields_of(shape_at(self.model, table, place[:-1]))
        shape, old = shape_at(self.model, table, place), value_at(table, place)
        if old is None and path[-1] in fields and not fields[path[-1]].is_required():
            old = fields[path[-1]].get_default(call_default_factory=True)
            old = str(old) if isinstance(old, Formula) else old
        elif old is None:
            others = value_at(table, place[:-1])
            if others is None and not fields and len(path) > 1:
                raise ValueError(f"there is no such field to change, since `{path[-2]}` is not set here")
            known: Iterable[str] = fields or (others if isinstance(others, dict) else ())
            raise ValueError(f"there is no such field to change.{self.suggest(path[-1], known)}")
        if edit in ("add", "multiply"):
            new = self._arithmetic_edit(edit, old, value, shape)
        elif edit == "remove" and value is True:
            new = None
        elif not (isinstance(old, list) and isinstance(value, list)):
            other = ", or true to remove a whole field" if edit == "remove" else ""
            raise ValueError(f"takes a list in [ ], for a field that is a list{other}")
        elif edit == "extend":
            new = [*old, *value]
        else:
            new = self._without(old, value)
        return dict(_with_change(table, path, lambda _: new))

    def _arithmetic_edit(self, edit: str, old: Any, amount: Any, shape: Any) -> Any:
        """Applies `add` or `multiply`, and rounds a fraction up unless the field is a float."""
        if isinstance(old, str) and shape not in (Formula, Damage):
            raise ValueError("only a number, a formula or a damage rating can be changed in this way")
        with suppress(ValueError):
            old = int(old) if isinstance(old, str) else old
        new = _add_or_multiply(edit, old, amount, shape is Damage)
        return math.ceil(new) if isinstance(new, float) and shape is not float else new

    def _without(self, members: list[Any], unwanted: list[Any]) -> list[Any]:
        for pattern in unwanted:
            if not any(matches(pattern, member) for member in members):
                hint = self.suggest(str(pattern), [each for each in members if isinstance(each, str)])
                raise ValueError(f"the list has no {format_toml_value(pattern)} to remove.{hint}")
        return [member for member in members if not any(matches(pattern, member) for pattern in unwanted)]
