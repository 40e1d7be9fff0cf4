"""Looks up the schema's type (the "shape") for any part of a raw table, which need not be valid."""

import re
from collections.abc import Iterator
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from game.content.reading.files import KeyPath
from game.content.schema.fields import Ref
from game.content.validation.references import Reference


def fields_of(shape: Any) -> dict[str, FieldInfo]:
    """Returns a model's fields by their TOML names. It is empty if `shape` is not a model."""
    if not (isinstance(shape, type) and issubclass(shape, BaseModel)):
        return {}
    return _fields(shape)


@cache
def _fields(model: type[BaseModel]) -> dict[str, FieldInfo]:
    # Building a record is slow, and needed only if it names a type that is defined after it.
    if any(re.search(r"ForwardRef|list\['", repr(field.annotation)) for field in model.model_fields.values()):
        model.model_rebuild()
    return {field.alias or name: field for name, field in model.model_fields.items()}


def verbs_of(shape: Any) -> tuple[str, ...]:
    """Returns the values that a model's `verb` field allows, or nothing if it is not a verb."""
    verb = fields_of(shape).get("verb")
    return get_args(verb.annotation) if verb else ()


def _narrow(shape: Any, value: object) -> Any:
    """Picks the member of a union that a value is meant to be. For an id type, returns its Ref."""
    if get_origin(shape) is Annotated:
        inner, *notes = get_args(shape)
        return next((note for note in notes if isinstance(note, Ref)), None) or _narrow(inner, value)
    if get_origin(shape) in (Union, UnionType):
        verb = value.get("verb") if isinstance(value, dict) else None
        fitting = [each for each in get_args(shape) if verbs_of(each) in ((), (verb,))]
        return _narrow(fitting[0], value) if fitting else None
    return shape


def _child_shape(shape: Any, key: str | int, value: object) -> Any:
    if get_origin(shape) in (list, dict):
        return _narrow(get_args(shape)[-1], value)
    field = fields_of(shape).get(str(key))
    return _narrow(field.rebuild_annotation(), value) if field else None


def value_at(table: Any, path: KeyPath) -> Any:
    """Returns the value at a path, or None if there is none. TOML has no null, so None is unambiguous."""
    for key in path:
        if isinstance(table, list):
            table = table[key] if isinstance(key, int) and key < len(table) else None
        else:
            table = table.get(key) if isinstance(table, dict) else None
    return table


def shape_at(shape: Any, table: object, path: KeyPath) -> Any:
    """Returns the type that the schema expects at a path in the table, or None if it has none."""
    for key in path:
        table = value_at(table, [key])
        shape = _child_shape(shape, key, table)
    return shape


def raw_references(shape: Any, value: object, path: tuple[str | int, ...] = ()) -> Iterator[Reference]:
    """Yields the ids that a raw table mentions, so that they are checked even if the entry is invalid."""
    if isinstance(value, str):
        # A bare id can stand for a record whose first field it fills.
        first = next(iter(fields_of(shape)), None)
        if isinstance(mark := _child_shape(shape, first, value) if first else shape, Ref):
            yield Reference(path, mark.kind, value)
    elif isinstance(value, dict | list) and shape is not None:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if get_origin(shape) is dict:
                yield from raw_references(_narrow(get_args(shape)[0], key), key, (*path, key))
            yield from raw_references(_child_shape(shape, key, inner), inner, (*path, key))
