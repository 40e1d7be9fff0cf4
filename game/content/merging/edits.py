"""What one table of a mod does to the entry under it. Nothing here changes a table in place."""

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
from game.content.reading.files import KeyPath, Raw
from game.content.validation.explaining import DIRECTIONS, EDITS, Suggest, written
from game.content.validation.shapes import fields_of, shape_at, value_at


def leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from leaves(inner, (*path, key))
    else:
        yield path, value


def matches(pattern: Any, value: Any) -> bool:
    """A table matches any that has its keys. A bare id matches a table that starts with it, as in a kit."""
    if isinstance(pattern, dict) and isinstance(value, dict):
        return all(key in value and matches(inner, value[key]) for key, inner in pattern.items())
    if isinstance(pattern, str) and isinstance(value, dict):
        return pattern == next(iter(value.values()), None)
    return bool(pattern == value)


def _position(members: list[Any], key: str | int) -> int:
    if not (re.fullmatch("[0-9]{1,9}", str(key)) and 1 <= int(key) <= len(members)):
        raise ValueError(f"this is a list of {len(members)}: give a new list, or a member's number from 1")
    return int(key) - 1


def _changed(under: Any, path: KeyPath, change: Callable[[Any], Any]) -> Any:
    """A copy with the value at a path changed. None stands for a value that is not there."""
    if not path:
        return change(under)
    if isinstance(under, list):
        at = _position(under, path[0])
        new = _changed(under[at], path[1:], change)
        return [*under[:at], *([] if new is None else [new]), *under[at + 1 :]]
    table = dict(under) if isinstance(under, dict) else {}
    table[path[0]] = _changed(table.get(path[0]), path[1:], change)
    if table[path[0]] is None:
        del table[path[0]]
    return table


def _figure(edit: str, old: Any, by: Any, rating: bool) -> Any:
    if isinstance(by, bool) or not isinstance(by, int | float) or (isinstance(by, float) and math.isnan(by)):
        raise ValueError(f"should be a number, not {written(by)}")
    if abs(by) > limits.NUMBER:
        raise ValueError(f"is too large: the limit is {limits.NUMBER:,}")
    if isinstance(old, str) and rating:
        was = Damage.parse(old)
        if edit == "add":
            return str(Damage(was.multiplier, was.bonus + math.ceil(by)))
        return str(Damage(round(was.multiplier * by, 3), math.ceil(was.bonus * by)))
    if isinstance(old, str):
        number = f"{abs(by):f}".rstrip("0").rstrip(".")
        sign = "-" if by < 0 else "+" if edit == "add" else ""
        start = old if edit == "add" and not re.search("[<>=]", old) else f"({old})"
        return f"{start} {sign} {number}" if edit == "add" else f"{start} * {sign}{number}"
    if isinstance(old, bool) or not isinstance(old, int | float):
        raise ValueError("only a number, a formula or a damage rating can be changed in this way")
    if not abs(old) <= limits.NUMBER:
        raise ValueError(f"the figure that this changes is too large: the limit is {limits.NUMBER:,}")
    return round(old + by if edit == "add" else old * by, 9)


@dataclass
class Editor:
    model: type[BaseModel]
    suggest: Suggest
    complain: Callable[[KeyPath, str], None]

    def apply(self, under: Raw, layer: Raw) -> Raw:
        """Plain fields first, then remove, extend, multiply and add."""
        fields = {key: value for key, value in layer.items() if key not in EDITS and key not in DIRECTIONS}
        table: Raw = self._overlay(under, fields, ())
        for edit in ("remove", "extend", "multiply", "add"):
            if not isinstance(changes := layer.get(edit, {}), dict):
                self.complain([edit], f"name the field to change, as in {edit}.its_name = ...")
                continue
            steps = list(leaves(changes)) if changes else []
            if edit == "remove":
                # From the end of a list, so that each number means what it did before.
                steps.sort(key=lambda step: [(len(key), key) for key in step[0]], reverse=True)
            for path, value in steps:
                try:
                    table = self._edit(table, edit, path, value)
                except ValueError as error:
                    self.complain([edit, *path], str(error))
        return table

    def _overlay(self, under: Any, over: Any, path: tuple[str, ...]) -> Any:
        if not isinstance(over, dict) or not isinstance(under, dict | list):
            return over
        merged: Any = under.copy()
        for key, value in over.items():
            try:
                at = _position(under, key) if isinstance(under, list) else key
                merged[at] = self._overlay(value_at(under, [at]), value, (*path, key))
            except ValueError as error:
                self.complain([*path, key], str(error))
        return merged

    def _edit(self, table: Raw, edit: str, path: tuple[str, ...], value: Any) -> Raw:
        place: list[str | int] = []
        for key in path:
            here = value_at(table, place)
            place.append(_position(here, key) if isinstance(here, list) else key)
        fields = fields_of(shape_at(self.model, table, place[:-1]))
        shape, old = shape_at(self.model, table, place), value_at(table, place)
        if old is None and path[-1] in fields and not fields[path[-1]].is_required():
            old = fields[path[-1]].get_default(call_default_factory=True)
            old = str(old) if isinstance(old, Formula) else old
        elif old is None:
            others = value_at(table, place[:-1])
            known: Iterable[str] = fields or (others if isinstance(others, dict) else ())
            raise ValueError(f"there is no such field to change.{self.suggest(path[-1], known)}")
        if edit in ("add", "multiply"):
            new = self._relative(edit, old, value, shape)
        elif edit == "remove" and value is True:
            new = None
        elif not (isinstance(old, list) and isinstance(value, list)):
            other = ", or true to remove a whole field" if edit == "remove" else ""
            raise ValueError(f"takes a list in [ ], for a field that is a list{other}")
        elif edit == "extend":
            new = [*old, *value]
        else:
            new = self._without(old, value)
        return dict(_changed(table, path, lambda _: new))

    def _relative(self, edit: str, old: Any, by: Any, shape: Any) -> Any:
        if isinstance(old, str) and shape not in (Formula, Damage):
            raise ValueError("only a number, a formula or a damage rating can be changed in this way")
        with suppress(ValueError):
            old = int(old) if isinstance(old, str) else old
        new = _figure(edit, old, by, shape is Damage)
        return math.ceil(new) if isinstance(new, float) and shape is not float else new

    def _without(self, members: list[Any], unwanted: list[Any]) -> list[Any]:
        for pattern in unwanted:
            if not any(matches(pattern, member) for member in members):
                hint = self.suggest(str(pattern), [each for each in members if isinstance(each, str)])
                raise ValueError(f"the list has no {written(pattern)} to remove.{hint}")
        return [member for member in members if not any(matches(pattern, member) for pattern in unwanted)]
