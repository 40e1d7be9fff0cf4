"""JSON Schema for content files, so that an editor can complete and check them."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from game.base.damage import Damage
from game.base.formula import Formula
from game.content.library import KINDS, SINGLETONS
from game.content.schema.items import Kit
from game.content.schema.manifest import Manifest

Schema = dict[str, Any]

MERGE_FIELDS: dict[str, Schema] = {
    "copy_from": {"type": "string", "description": "Start from the entry of the same kind with this id."},
    "patch": {"type": "boolean", "description": "Change the entry that already has this id."},
    "replace": {"type": "boolean", "description": "Define afresh the entry that already has this id."},
    "remove": {
        "type": ["boolean", "object"],
        "description": "true removes the entry, `remove.FIELD = true` a field, and a list its members.",
    },
    "extend": {"type": "object", "description": "`extend.FIELD = [...]` adds members to a list."},
    "add": {"type": "object", "description": "`add.FIELD = N` adds to a number, formula or damage rating."},
    "multiply": {"type": "object", "description": "`multiply.FIELD = N` scales one."},
    "renamed_from": {
        "type": "array",
        "items": {"type": "string"},
        "description": "Ids that it had before, so that saves can follow.",
    },
}


class _Generator(GenerateJsonSchema):
    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}

    def encode_default(self, dft: Any) -> Any:
        return str(dft) if isinstance(dft, Formula | Damage) else super().encode_default(dft)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: Any, parent_key: str | None = None) -> Any:
        """Fields stay in the order that they are declared in."""
        return value


def records() -> tuple[dict[str, str], dict[str, Schema]]:
    """Returns the model name for each kind, and the JSON Schema of each model by name.

    These schemas describe an entry after merging, so they have none of the MERGE_FIELDS.
    """
    kinds = KINDS | SINGLETONS
    tops, schema = models_json_schema(
        [(model, "validation") for model in kinds.values()], schema_generator=_Generator
    )
    names = {kind: tops[model, "validation"]["$ref"].rpartition("/")[2] for kind, model in kinds.items()}
    for record in schema["$defs"].values():
        for field in record["properties"].values():
            # pydantic leaves out a description that repeats the one of the record it points to.
            if "$ref" in field and "description" not in field:
                field["description"] = schema["$defs"][field["$ref"].rpartition("/")[2]].get(
                    "description", ""
                )
        if "verb" in record["properties"]:
            record["properties"]["verb"]["description"] = record.get("description", "")
    return names, schema["$defs"]


def _for_patches(value: Any) -> Any:
    """Loosens a schema for patches, which may omit any field but `verb` and edit lists by position."""
    if isinstance(value, list):
        return list(map(_for_patches, value))
    if not isinstance(value, dict):
        return value
    schema = {key: _for_patches(inner) for key, inner in value.items() if key != "discriminator"}
    if schema.get("default", "") is None:
        del schema["default"]
    if isinstance(schema.get("required"), list):
        schema["required"] = [name for name in schema["required"] if name == "verb"]
    if schema.get("type") == "array":
        schema |= {"type": ["array", "object"], "propertyNames": {"pattern": "^[1-9][0-9]*$"}}
    return schema


def content_schema() -> Schema:
    """Returns the schema of a content file. Only a new entry, not a patch or copy, has required fields."""
    names, strict = records()
    loose = _for_patches(strict)
    loose[Kit.__name__]["type"] = ["object", "string"]
    kinds = {}
    for kind, name in names.items():
        loose[name]["properties"] |= MERGE_FIELDS
        partial = [{"required": [word]} for word in ("patch", "copy_from", "remove")]
        entry = {"allOf": [{"$ref": f"#/$defs/{name}"}], "if": {"anyOf": partial}}
        entry["else"] = {"required": strict[name]["required"]}
        kinds[kind] = entry if kind in SINGLETONS else {"type": "object", "additionalProperties": entry}
        kinds[kind]["description"] = strict[name].get("description", "")
    return {
        "$schema": _Generator.schema_dialect,
        "title": "Waste World content",
        "type": "object",
        "properties": kinds,
        "additionalProperties": False,
        "$defs": loose,
    }


def manifest_schema() -> Schema:
    return {"$schema": _Generator.schema_dialect, **Manifest.model_json_schema(schema_generator=_Generator)}
