"""Finding every id that an entry mentions."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin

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
    inner = get_args(annotation)[1:] if get_origin(annotation) is Annotated else get_args(annotation)
    return next(filter(None, map(_kind, inner)), None)


def _kinds(field: FieldInfo) -> Kinds:
    """What a table's keys name, and what the field's values name."""
    if get_origin(field.annotation) is dict:
        keys, values = get_args(field.annotation)
        return _kind(keys), _kind(values)
    return None, next(filter(None, map(_kind, [*field.metadata, field.annotation])), None)


@cache
def _fields(model: type[BaseModel]) -> dict[str, tuple[str, Kinds]]:
    return {name: (field.alias or name, _kinds(field)) for name, field in model.model_fields.items()}


def references(
    value: object, path: tuple[str | int, ...] = (), kinds: Kinds = (None, None)
) -> Iterator[Reference]:
    if isinstance(value, str):
        if kinds[1]:
            yield Reference(path, kinds[1], value)
    elif isinstance(value, BaseModel):
        for name, (key, named) in _fields(type(value)).items():
            if name in value.model_fields_set:
                yield from references(getattr(value, name), (*path, key), named)
    elif isinstance(value, list):
        for index, element in enumerate(value):
            yield from references(element, (*path, index), kinds)
    elif isinstance(value, dict):
        for key, element in value.items():
            yield from references(key, (*path, key), (None, kinds[0]))
            yield from references(element, (*path, key), (None, kinds[1]))
