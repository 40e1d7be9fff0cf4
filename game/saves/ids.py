"""Finds every field in a world that holds a content id, so that loading can check and rename the ids.

Nothing is listed here. A stored record gives such a field an id type, such as `ItemId`, and this module reads
the annotations. See `game/state/record.py` for the marks.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import force_setattr

from game.content.schema.fields import Ref
from game.state.record import MAY_BE_GONE, RefBy
from game.state.steps import SceneStep
from game.state.world import World


class IdField(NamedTuple):
    """A record's field that holds content ids: one id, a list of ids, a dict keyed by ids, or None."""

    kind: str
    record: Any
    field: str
    needed: bool = True
    """Whether the content must still exist. False for history, which may name content that is gone."""

    @property
    def ids(self) -> list[str]:
        value = getattr(self.record, self.field)
        return [value] if value and isinstance(value, str) else list(value or ())

    def rename(self, new: dict[str, str]) -> None:
        value = getattr(self.record, self.field)
        if isinstance(value, str):
            value = new.get(value, value)
        elif isinstance(value, dict):
            value = {new.get(name, name): inner for name, inner in value.items()}
        else:
            value = type(value)(new.get(name, name) for name in value)
        force_setattr(self.record, self.field, value)


def _marks(annotation: Any) -> Iterator[object]:
    """Yields the marks on a field's type, or on the type of its members or keys."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from inner[1:]
    elif origin is not Literal:
        if origin in (dict, Mapping) and any(isinstance(mark, Ref | RefBy) for mark in _marks(inner[1])):
            raise TypeError("a stored dict may have content ids as its keys, but not as its values")
        for each in inner:
            yield from _marks(each)


@cache
def declared_ids(record_type: type[Struct]) -> dict[str, tuple[Ref | RefBy, bool]]:
    """Maps each of a record's id fields to its mark, and to whether the content must still exist."""
    declared = {}
    for name, annotation in get_type_hints(record_type, include_extras=True).items():
        marks = list(_marks(annotation))
        for mark in marks:
            if isinstance(mark, Ref | RefBy):
                declared[name] = mark, MAY_BE_GONE not in marks
    return declared


def _can_hold_record(annotation: Any) -> bool:
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        return True
    return any(map(_can_hold_record, get_args(annotation)))


@cache
def _fields_with_records(record_type: type[Struct]) -> list[str]:
    hints = get_type_hints(record_type)
    return [name for name in record_type.__struct_fields__ if _can_hold_record(hints[name])]


def records_in(value: object) -> Iterator[Struct]:
    """Yields every record in a value, at any depth."""
    if isinstance(value, Struct):
        yield value
        for name in _fields_with_records(type(value)):
            yield from records_in(getattr(value, name))
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from records_in(inner)


def id_fields(world: World) -> Iterator[IdField]:
    """Yields every field in the world that holds content ids."""
    # The setup belongs to the protocol layer, which cannot import the id types.
    yield IdField("option", world.setup, "options")
    if world.setup.arena:
        yield IdField("lesson", world.setup.arena, "lesson")
    for record in records_in(world):
        for name, (mark, needed) in declared_ids(type(record)).items():
            # The open scene's event may be missing: loading then closes the scene.
            is_open_scene = isinstance(record, SceneStep) and record is world.stack[-1] and name == "event"
            kind = mark.kind if isinstance(mark, Ref) else mark.kind_in(record)
            yield IdField(kind, record, name, needed and not is_open_scene)
