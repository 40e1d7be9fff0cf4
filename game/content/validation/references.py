"""Finds every id that a validated entry mentions, by looking for fields whose type is marked with `Ref`."""

from functools import cache
from typing import Annotated, Any, ForwardRef, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from game.content.schema.fields import Ref


class Reference(NamedTuple):
    """One mention of an id: where it is in the entry, and the kind and id that it refers to."""

    path: tuple[str | int, ...]
    kind: str
    id: str


Kinds = tuple[str | None, str | None]


def _kind(annotation: Any) -> str | None:
    """Returns the kind of entry that the strings in this type refer to, or None if they are not ids."""
    if isinstance(annotation, Ref):
        return annotation.kind
    if type(annotation) is type or get_origin(annotation) is Literal:
        return None
    inner = get_args(annotation)[1:] if get_origin(annotation) is Annotated else get_args(annotation)
    return next(filter(None, map(_kind, inner)), None)


def _kinds(field: FieldInfo) -> Kinds:
    """Returns the kinds that a field's keys and its values refer to. Only a dict has keys."""
    if get_origin(field.annotation) is dict:
        keys, values = get_args(field.annotation)
        return _kind(keys), _kind(values)
    return None, next(filter(None, map(_kind, [*field.metadata, field.annotation])), None)


def _can_hold_record(annotation: Any) -> bool:
    """Whether a type can contain a model. A forward reference is always taken to be one."""
    if isinstance(annotation, type) and not get_args(annotation):
        return issubclass(annotation, BaseModel)
    if get_origin(annotation) is Literal:
        return False
    return isinstance(annotation, ForwardRef | str) or any(map(_can_hold_record, get_args(annotation)))


@cache
def _fields_to_search(model: type[BaseModel]) -> list[tuple[str, str, Kinds]]:
    """Returns (attribute, TOML key, kinds) for each field that can lead to an id.

    Skipping the other fields saves time, since every load walks all content.
    """
    return [
        (name, field.alias or name, kinds)
        for name, field in model.model_fields.items()
        if any(kinds := _kinds(field)) or _can_hold_record(field.annotation)
    ]


def _collect(value: Any, path: tuple[str | int, ...], kinds: Kinds, found: list[Reference]) -> None:
    shape: Any = type(value)
    if shape is str:
        if kinds[1]:
            found.append(Reference(path, kinds[1], value))
    elif shape is list:
        for index, element in enumerate(value):
            _collect(element, (*path, index), kinds, found)
    elif shape is dict:
        for key, element in value.items():
            _collect(key, (*path, key), (None, kinds[0]), found)
            _collect(element, (*path, key), (None, kinds[1]), found)
    elif given := getattr(value, "__pydantic_fields_set__", None):
        for name, key, named in _fields_to_search(shape):
            if name in given:
                _collect(value.__dict__[name], (*path, key), named, found)


def references(value: object) -> list[Reference]:
    found: list[Reference] = []
    _collect(value, (), (None, None), found)
    return found
