"""Loads every sound recipe, and the rules that choose among them: the game's own first, then the mods'."""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from typing import Any

import msgspec

from game.base.errors import GameError, suggestion
from game.content.assets import Asset, assets_in
from game.content.problems import ContentError, Problem
from game.content.reading.files import KeyPath, TomlFile, parse_file
from game.ui.audio.recipes import LOOP_SECONDS, Ambience, Music, Part, Sound, SoundLayer

FOLDER = "sounds"
# An occasion is a kind of thing that makes a sound. Each has its own rules, and plays one kind of recipe.
OCCASIONS = {
    **dict.fromkeys(
        ("attack", "impact", "blast", "action", "harm", "cry", "death", "step", "moment"), "sound"
    ),
    **dict.fromkeys(("break", "outburst", "reaction"), "sound"),
    "ambience": "ambience",
    "music": "music",
}
LONGEST_FILE = {"sound": LOOP_SECONDS, "ambience": 120, "music": 120}  # in seconds
_RECORDS = {"sound": Sound, "ambience": Ambience, "music": Music}
_NESTED_RECORDS = {"layers": SoundLayer, "parts": Part}

Recipe = Sound | Ambience | Music


class Bank:
    """All recipes, rules and recordings. An invalid entry is skipped, so the one it overrides still plays."""

    def __init__(self, modded: Sequence[Asset] = ()) -> None:
        self.sounds: dict[str, Sound] = {}
        self.ambiences: dict[str, Ambience] = {}
        self.music: dict[str, Music] = {}
        self.recipes: dict[str, dict[str, Any]] = {
            "sound": self.sounds,
            "ambience": self.ambiences,
            "music": self.music,
        }
        self.rules: dict[str, dict[frozenset[str], str]] = {occasion: {} for occasion in OCCASIONS}
        self.files: dict[str, Asset] = {}
        self.written: dict[tuple[str, ...], TomlFile] = {}
        """The file that last set each recipe and rule, by its key path."""
        self._faults: list[Callable[[], Sequence[Problem]]] = []
        for asset in assets_in(FOLDER, modded):
            if asset.name.lower().endswith(".toml"):
                self._read(asset)
            else:
                self.files[asset.name.removeprefix(f"{FOLDER}/")] = asset

    def choose(self, occasion: str, traits: Set[str]) -> str:
        """The recipe named by the last rule whose words are all among the traits, or "" for silence."""
        rules = reversed(self.rules[occasion].items())
        name = next((name for words, name in rules if words <= traits), "")
        return name if name in self.recipes[OCCASIONS[occasion]] else ""

    def faults(self) -> Iterator[Problem]:
        """The problems met while loading. They are built on request, because finding line numbers is slow."""
        for fault in self._faults:
            yield from fault()

    def _fault(self, file: TomlFile, path: KeyPath, message: str) -> None:
        self._faults.append(lambda: [file.problem(path, message)])

    def _read(self, asset: Asset) -> None:
        try:
            file = parse_file(asset.source, asset.read())
        except (GameError, OSError) as error:
            unread = [Problem(asset.source, 1, f"cannot be read: {error}")]
            found = error.problems if isinstance(error, ContentError) else unread
            self._faults.append(lambda: found)
            return
        for kind, entries in file.tables.items():
            if kind not in (kinds := (*_RECORDS, "when")):
                self._fault(file, [kind], f"there is no [{kind}] among sounds.{suggestion(kind, kinds)}")
                continue
            for name, table in entries.items() if isinstance(entries, dict) else [("", None)]:
                if not isinstance(table, dict):
                    self._fault(file, [kind, name], f"should be a table, headed [{kind}.NAME]")
                elif kind == "when":
                    self._add_rules(file, name, table)
                else:
                    self._add_recipe(file, kind, name, table)

    def _add_recipe(self, file: TomlFile, kind: str, name: str, table: dict[str, Any]) -> None:
        try:
            self.recipes[kind][name] = msgspec.convert(table, _RECORDS[kind])
            self.written[kind, name] = file
        except msgspec.ValidationError as error:
            message, _, place = str(error).partition(" - at `$")
            keys = [int(key) if key.isdigit() else key for key in re.findall(r"\w+", place)]
            if unknown := re.search("unknown field `(.*)`", message):
                record = _NESTED_RECORDS.get(str(keys[0]), SoundLayer) if keys else _RECORDS[kind]
                message = (
                    f"there is no field '{unknown[1]}'.{suggestion(unknown[1], record.__struct_fields__)}"
                )
                keys.append(unknown[1])
            where = ".".join([kind, name, *(key for key in keys if isinstance(key, str))])
            self._fault(file, [kind, name, *keys], f"{where}: {message[0].lower()}{message[1:]}")

    def _add_rules(self, file: TomlFile, occasion: str, table: dict[str, Any]) -> None:
        if occasion not in OCCASIONS:
            message = f"there is no occasion '{occasion}'.{suggestion(occasion, OCCASIONS)}"
            self._fault(file, ["when", occasion], message)
            return
        for words, name in table.items():
            if isinstance(name, str):
                self.rules[occasion][frozenset(words.split()) - {"any"}] = name
                self.written["when", occasion, words] = file
            else:
                message = 'a rule has quotes on both sides, as in "item.shotgun" = "rifle"'
                self._fault(file, ["when", occasion, words], message)
