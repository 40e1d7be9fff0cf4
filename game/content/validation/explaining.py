"""Turns pydantic's validation errors into a path in the table and a plain message with a suggestion."""

import json
import re
from collections.abc import Callable, Iterable, Iterator

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from game.base.errors import suggestion
from game.content.reading.files import KeyPath, RawTable
from game.content.validation.shapes import fields_of, shape_at, value_at

Suggest = Callable[[str, Iterable[str]], str]

# Keys that instruct the merge and are not fields. Edits change a field; the others apply to a whole entry.
EDITS = ("extend", "remove", "add", "multiply")
DIRECTIVES = ("patch", "replace", "copy_from", "renamed_from")
_MAX_LISTED_WORDS = 12
_WANTED = {
    "int_type": "a whole number",
    "float_type": "a number",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "list_type": "a list in [ ]",
    "dict_type": "a table in { }",
    "model_type": "a table in { }",
    "model_attributes_type": "a table in { }",
}


def format_toml_value(value: object) -> str:
    """Formats a value for a message, roughly as the TOML file has it, in at most 40 characters."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 40 else f"{text[:37]}..."


def _error_path(table: RawTable, error: ErrorDetails) -> KeyPath:
    """Returns an error's path in the table, without the names of union branches that pydantic adds."""
    path: list[str | int] = []
    branch = None
    for index, key in enumerate(error["loc"], 1):
        here = value_at(table, path)
        if isinstance(here, dict) and here.get("verb") == key and branch is not here:
            branch = here
        elif value_at(here, [key]) is not None or (error["type"] == "missing" and index == len(error["loc"])):
            path.append(key)
    return path


def _one_of(given: object, listing: str, suggest: Suggest) -> str:
    words = re.findall(r"'([^']*)'", listing)
    wanted = listing if len(words) <= _MAX_LISTED_WORDS else "one of the words that the reference lists"
    return f"should be {wanted}, not {format_toml_value(given)}.{suggest(str(given).lower(), words)}"


def _error_message(
    model: type[BaseModel], table: RawTable, path: KeyPath, error: ErrorDetails, suggest: Suggest
) -> str:
    given, context = error["input"], error.get("ctx", {})
    match error["type"]:
        case "missing":
            field = fields_of(shape_at(model, table, path[:-1])).get(str(path[-1])) if path else None
            return "this field is required" + (
                f". {field.description}" if field and field.description else ""
            )
        case "extra_forbidden":
            known = fields_of(shape_at(model, table, path[:-1]))
            words = [*known, *EDITS, *DIRECTIVES] if len(path) == 1 else known
            name = str(path[-1]) if path else ""
            if len(path) > 1 and name in (*EDITS, *DIRECTIVES):
                return f"'{name}' goes directly under the entry's heading, before any field's name"
            inner = [key for key in known if name in fields_of(shape_at(model, table, [*path[:-1], key]))]
            hint = f" Did you mean '{inner[0]}.{name}'?" if inner else suggest(name.lower(), words)
            return f"there is no such field.{hint}"
        case "value_error":
            return error["msg"].removeprefix("Value error, ")
        case "literal_error":
            return _one_of(given, context["expected"], suggest)
        case "union_tag_invalid":
            return f"its verb {_one_of(context['tag'], context['expected_tags'], suggest)}"
        case "union_tag_not_found":
            return 'needs a verb, such as verb = "damage"'
        case kind if kind in _WANTED:
            bare = isinstance(given, str) and kind[:3] in ("int", "flo", "boo")
            unquote = bare and re.fullmatch(r"-?[\d.]+|true|false", given)
            hint = ". Leave out the quotes" if unquote else ""
            return f"should be {_WANTED[kind]}, not {format_toml_value(given)}{hint}"
        case _:
            expected = re.sub("^(Input|String|List|Dictionary) ", "", error["msg"])
            return f"{expected}, not {format_toml_value(given)}"


def explain(
    model: type[BaseModel], table: RawTable, errors: list[ErrorDetails], suggest: Suggest = suggestion
) -> Iterator[tuple[KeyPath, str]]:
    """Yields a (path, message) for each place in the table that has an error."""
    reported: set[tuple[str | int, ...]] = set()
    for error in errors:
        # Each branch of a union complains of the same value.
        if (path := tuple(_error_path(table, error))) not in reported:
            reported.add(path)
            yield path, _error_message(model, table, path, error, suggest)
