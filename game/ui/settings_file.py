"""Reads and writes settings.toml.

The player may edit the file too. A wrong line is reported and ignored, and writing changes only the settings
that the game changed, so the player's comments and edits are kept.
"""

import os
from copy import deepcopy
from itertools import count
from typing import Any

import msgspec
from msgspec import inspect

from game.base import files
from game.base.errors import GameError, suggestion
from game.base.folders import home
from game.content.problems import ContentError, Problem
from game.content.reading.files import TomlFile, parse_file
from game.ui.kit.input.bindings import COMMANDS, bindable
from game.ui.settings import Settings

FORMAT = 1
_FIELDS = {field.name: field.type for field in msgspec.structs.fields(Settings)}
_HEADER = f"""\
# Waste World's settings. The Settings screen changes them too, and keeps your comments.
# Delete a line to get its default back.
format = {FORMAT}
"""


def _metadata(name: str) -> inspect.Metadata:
    metadata = inspect.type_info(_FIELDS[name])
    assert isinstance(metadata, inspect.Metadata)
    return metadata


def description(name: str) -> str:
    return str((_metadata(name).extra_json_schema or {})["description"])


def choices(name: str) -> tuple[Any, ...]:
    """Returns every value of a setting that is a switch or a fixed choice, and () for any other."""
    kind = _metadata(name).type
    if isinstance(kind, inspect.LiteralType):
        return tuple(sorted(kind.values, key=str(_FIELDS[name]).index))
    return (False, True) if isinstance(kind, inspect.BoolType) else ()


def _valid_values(name: str) -> str:
    """Describes in words the values that a setting may have."""
    match _metadata(name).type:
        case inspect.IntType(ge=least, le=most):
            return f"a whole number from {least} to {most}"
        case inspect.ListType():
            return "a list of names in quotes"
        case inspect.DictType():
            return "a table of commands and their keys"
    return "one of " + ", ".join(msgspec.json.encode(value).decode() for value in choices(name))


def _parse_keys(file: TomlFile, table: dict[str, Any], problems: list[Problem]) -> dict[str, str]:
    """Returns the valid entries of the [keys] table, and adds the others to `problems`."""
    chosen: dict[str, str] = {}
    for name, written in table.items():
        key = str(written).lower().replace(" ", "")
        if name not in COMMANDS:
            fault = f"there is no command '{name}'.{suggestion(name, COMMANDS)}"
            if name in _FIELDS:
                fault = f"'{name}' belongs above the line [keys]"
        elif not isinstance(written, str) or not bindable(key):
            fault = f'{written!r} is not a key that a command can have; try "x", "shift+x", "f2" or ";"'
        elif owner := next((other for other in chosen if chosen[other] == key), None):
            fault = f"'{owner}' has the key {written!r} already"
        else:
            chosen[name] = key
            continue
        problems.append(file.problem(["keys", name], fault))
    return chosen


def _parse_settings(file: TomlFile, problems: list[Problem]) -> Settings:
    """Builds the settings from the file. A wrong line is added to `problems` and keeps its default."""
    settings = Settings()
    for name, value in file.tables.items():
        if name == "keys" and isinstance(value, dict):
            settings.keys = _parse_keys(file, value, problems)
        elif name in _FIELDS:
            try:
                setattr(settings, name, msgspec.convert(value, _FIELDS[name]))
            except msgspec.ValidationError:
                problems.append(file.problem([name], f"{name} must be {_valid_values(name)}, not {value!r}"))
        elif name != "format":
            problems.append(file.problem([name], f"there is no setting '{name}'.{suggestion(name, _FIELDS)}"))
    return settings


def _template() -> str:
    """Returns the text of a new settings file, with every default and a comment on each."""
    import tomlkit

    entries = (
        f"# {description(name)}\n# {_valid_values(name).capitalize()}.\n{tomlkit.dumps({name: value})}"
        for name, value in msgspec.structs.asdict(Settings()).items()
    )
    return "\n".join([_HEADER, *entries])


class SettingsFile:
    def __init__(self) -> None:
        self.path = home() / "settings.toml"
        self.read()

    def read(self) -> None:
        self.settings = Settings()
        self.problems: list[Problem] = []
        self.unreadable = False
        """Whether the file could not be read at all. The defaults are then used, and it is not written."""
        try:
            if file := self._parse_file():
                self.settings = _parse_settings(file, self.problems)
        except ContentError as error:
            self.problems, self.unreadable = error.problems, True
        self._saved = deepcopy(self.settings)

    def write(self) -> None:
        """Writes only the settings that changed, so that the player's own edits stay. Raises GameError."""
        if self.unreadable or self.settings == self._saved:
            return
        import tomlkit

        try:
            file = self._parse_file()
            document = tomlkit.parse(file.text if file else _template())
        except (ContentError, tomlkit.exceptions.TOMLKitError) as error:
            raise GameError(f"The settings were not saved. {error}") from None
        for name, value in msgspec.structs.asdict(self.settings).items():
            before = getattr(self._saved, name)
            if name == "keys" and isinstance(table := document.get(name), dict):
                for command in before.keys() - value.keys():
                    table.pop(command, None)
                table.update({command: key for command, key in value.items() if before.get(command) != key})
            elif value != before:
                document[name] = value
        self._write_text(tomlkit.dumps(document))
        self._saved = deepcopy(self.settings)

    def set_aside(self) -> str:
        """Renames a faulty file, and writes the current settings to a new one.

        Returns the old file's new name.
        """
        names = (self.path.with_name(f"settings-old-{number}.toml") for number in count(1))
        aside = next(path for path in names if not os.path.lexists(path))
        try:
            files.move(self.path, aside)
        except OSError as error:
            raise GameError(f"{self.path} could not be renamed: {error.strerror}.") from None
        self.problems, self.unreadable, self._saved = [], False, Settings()
        self._write_text(_template())
        self.write()
        return aside.name

    def _parse_file(self) -> TomlFile | None:
        try:
            file = parse_file(str(self.path), self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise ContentError([Problem(str(self.path), 1, f"cannot be read: {error.strerror}")]) from None
        if (found := file.tables.get("format", FORMAT)) != FORMAT:
            is_newer = isinstance(found, int) and found > FORMAT
            newer = " The file may be from a newer version." if is_newer else ""
            raise ContentError([file.problem(["format"], f"format must be {FORMAT}, not {found!r}.{newer}")])
        return file

    def _write_text(self, text: str) -> None:
        # Follow a symbolic link and do not replace it, because dotfiles are often links.
        target = self.path.resolve()
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            files.write_atomically(target, text.replace("\n", os.linesep).encode())
        except OSError as error:
            cause = error.strerror or error
            raise GameError(f"The settings could not be saved in {self.path}: {cause}.") from None
