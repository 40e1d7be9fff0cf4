"""Finding every id that an entry mentions."""

from functools import cache
from typing import Annotated, Any, ForwardRef, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from game.content.schema.fields import Ref


class Reference(NamedTuple):
    path: tuple[str | int, ...]
    kind: str
    id: str


Kinds = tuple[str | None, str | None]


def _kind(annotation: Any) -> str | None:
    """The kind that the strings in a type name, if any."""
    if isinstance(annotation, Ref):
        return annotation.kind
    if type(annotation) is type or get_origin(annotation) is Literal:
        return None
    inner = get_args(annotation)[1:] if get_origin(annotation) is Annotated else get_args(annotation)
    return next(filter(None, map(_kind, inner)), None)


def _kinds(field: FieldInfo) -> Kinds:
    """What a table's keys name, and what the field's values name."""
    if get_origin(field.annotation) is dict:
        keys, values = get_args(field.annotation)
        return _kind(keys), _kind(values)
    return None, next(filter(None, map(_kind, [*field.metadata, field.annotation])), None)


def _nests(annotation: Any) -> bool:
    """Whether a type can hold a record. One that is named before it is defined always is one."""
    if isinstance(annotation, type) and not get_args(annotation):
        return issubclass(annotation, BaseModel)
    if get_origin(annotation) is Literal:
        return False
    return isinstance(annotation, ForwardRef | str) or any(map(_nests, get_args(annotation)))


@cache
def _fields(model: type[BaseModel]) -> list[tuple[str, str, Kinds]]:
    """Only those that can lead to an id, since every load walks all content."""
    return [
        (name, field.alias or name, kinds)
        for name, field in model.model_fields.items()
        if any(kinds := _kinds(field)) or _nests(field.annotation)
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
        for name, key, named in _fields(shape):
            if name in given:
                _collect(value.__dict__[name], (*path, key), named, found)


def references(value: object) -> list[Reference]:
    found: list[Reference] = []
    _collect(value, (), (None, None), found)
    return found
