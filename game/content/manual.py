"""Writes docs/modding-reference.md from the schemas: `python -m game.content.manual`."""

import json
from collections.abc import Iterator
from pathlib import Path

from game.content.json_schema import MERGE_FIELDS, Schema, manifest_schema, records
from game.content.library import SINGLETONS
from game.content.schema import vocabulary
from game.content.schema.effects import Effect
from game.content.schema.fields import EFFECT_NAMES, Entry, Record
from game.content.schema.verbs import BaseVerb

PAGE = Path(__file__).parents[2] / "docs" / "modding-reference.md"

_INTRODUCTION = """\
# Modding reference

Every field of every kind of content. [Modding](modding.md) has the tutorial and the merge rules.
This page is written from the schemas by `python -m game.content.manual`.

A field in **bold** is required, unless the entry is a patch or a copy.
"""
_TYPES = {"integer": "whole number", "number": "number", "string": "text", "boolean": "true or false"}
_SHARED: dict[str, type[Record]] = {"entry": Entry, "effects": Effect, "verb": BaseVerb}
_MANY_WORDS = 20


def _link(title: str) -> str:
    return f"[{title}](#{title.lower().replace(' ', '-')})"


class _Manual:
    def __init__(self) -> None:
        self.kinds, self.records = records()
        self.titles = {name: f"{name} table" for name in self.records}
        self.titles |= {name: kind for kind, name in self.kinds.items()}
        self.verbs = [name for name, record in self.records.items() if "verb" in record["properties"]]
        for name in self.verbs:
            self.titles[name] = f"verb {self.records[name]['properties']['verb']['const']}"

    def kind_of(self, field: Schema) -> str:
        """Describes the type of a field, for the "takes" column."""
        if "x-takes" in field:
            return str(field["x-takes"])
        if "$ref" in field:
            return _link(self.titles[field["$ref"].rpartition("/")[2]])
        if "oneOf" in field:
            return "[verb](#verbs)"
        if "anyOf" in field:
            return " or ".join(self.kind_of(each) for each in field["anyOf"] if each.get("type") != "null")
        if "enum" in field:
            many = len(field["enum"]) >= _MANY_WORDS and field["enum"][0] in self._words()
            return "[word](#words)" if many else ", ".join(f"`{word}`" for word in field["enum"])
        if field["type"] == "array":
            return f"list of {self.kind_of(field['items'])}"
        if field["type"] == "object":
            inner = field.get("additionalProperties")
            return f"table of {self.kind_of(inner)}" if isinstance(inner, dict) else "table"
        low, high = field.get("minimum"), field.get("maximum")
        text = _TYPES[field["type"]]
        if low is not None:
            text += f" from {low}"
        if high is not None:
            text += f" to {high}"
        return text

    @staticmethod
    def _words() -> dict[str, tuple[str, str]]:
        """Reads the source of vocabulary.py, and maps each word to its list's name and its trailing comment.

        A word that is in two lists gets a trailing space the second time, to keep the keys distinct.
        """
        words, group = {}, ""
        for line in Path(vocabulary.__file__).read_text("utf-8").splitlines():
            code, _, meaning = line.partition("  # ")
            if code.endswith("= Literal["):
                group = code.split()[0]
            elif code.startswith('    "'):
                word = code.strip(' ",')
                words[word if word not in words else f"{word} "] = group, meaning
        return words

    def table(self, fields: dict[str, Schema], required: list[str]) -> Iterator[str]:
        yield from ("| field | takes | default | meaning |", "|---|---|---|---|") if fields else ()
        for name, field in fields.items():
            default = field.get("default")
            shown = (
                "" if default in (None, "", []) or isinstance(default, dict) else f"`{json.dumps(default)}`"
            )
            label = f"**`{name}`**" if name in required else f"`{name}`"
            yield f"| {label} | {self.kind_of(field)} | {shown} | {field['description']} |"
        yield ""

    def shared(self, word: str) -> dict[str, Schema]:
        """Returns the fields common to all entries, effects or verbs, which the page lists only once."""
        sample = self.records[self.verbs[0] if word == "verb" else self.kinds["power"]]["properties"]
        names = _SHARED[word].model_fields.keys() - (
            Entry.model_fields.keys() if word == "effects" else set()
        )
        return {name: field for name, field in sample.items() if name in names}

    def section(self, name: str) -> Iterator[str]:
        """Yields the lines that document one model, leaving out the shared fields."""
        record = self.records[name]
        fields, notes = dict(record["properties"]), [" ".join(record.get("description", "").split())]
        groups = ["entry", "effects"] if name in self.kinds.values() else []
        for word in ["verb"] if name in self.verbs else groups:
            if (shared := self.shared(word)).keys() <= record["properties"].keys():
                fields = {key: field for key, field in fields.items() if shared.get(key) != field}
                if word == "effects":
                    notes.append("It has [effects](#effects).")
        fields.pop("verb", None)
        if self.titles[name] in SINGLETONS:
            notes.append(f"There is one: `[{self.titles[name]}]`.")
        yield from (f"### {self.titles[name]}", "", " ".join(filter(None, notes)), "")
        yield from self.table(fields, record.get("required", []))

    def lines(self) -> Iterator[str]:
        yield from (_INTRODUCTION, f"Kinds: {', '.join(map(_link, self.kinds))}.", "", "## mod.toml", "")
        yield from self.table(manifest_schema()["properties"], ["id"])
        yield from ("## Every entry", "")
        yield from self.table(self.shared("entry"), ["name"])
        yield from ("| to merge | |", "|---|---|")
        yield from (f"| `{name}` | {field['description']} |" for name, field in MERGE_FIELDS.items())
        yield from ("", "## Effects", "")
        yield from self.table(self.shared("effects"), [])
        yield from ("## Kinds", "")
        for name in self.kinds.values():
            yield from self.section(name)
        yield from (
            "## Verbs",
            "",
            'A verb is a table such as `{ verb = "heal", amount = 3 }`. Each takes:',
            "",
        )
        yield from self.table(self.shared("verb"), [])
        for name in sorted(self.verbs, key=self.titles.__getitem__):
            yield from self.section(name)
        yield from ("## Tables inside entries", "")
        for name in sorted(
            self.records.keys() - {*self.kinds.values(), *self.verbs}, key=self.titles.__getitem__
        ):
            yield from self.section(name)
        yield from ("## Words", "", "| list | word | meaning |", "|---|---|---|")
        for word, (group, meaning) in self._words().items():
            yield f"| {group.lower()} | `{word.strip()}` | {meaning} |"
        yield from (
            "",
            "## Names in formulas",
            "",
            "An effect's formula may use these. `other_` reads the other party.",
        )
        yield from ("", ", ".join(f"`{name}`" for name in EFFECT_NAMES) + ".")


def manual() -> str:
    return "\n".join(_Manual().lines()).replace("\n\n\n", "\n\n") + "\n"


if __name__ == "__main__":
    PAGE.write_text(manual(), "utf-8", newline="\n")
