"""The settings on disk. Whatever the player has written in the file stays there."""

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
from game.content.reading.files import File, parse_file
from game.ui.kit.input.bindings import COMMANDS, bindable
from game.ui.settings import Settings

FORMAT = 1
_FIELDS = {field.name: field.type for field in msgspec.structs.fields(Settings)}
_HEAD = f"""\
# Waste World's settings. The Settings screen changes them too, and keeps your comments.
# Delete a line to get its default back.
format = {FORMAT}
"""


def _about(name: str) -> inspect.Metadata:
    about = inspect.type_info(_FIELDS[name])
    assert isinstance(about, inspect.Metadata)
    return about


def description(name: str) -> str:
    return str((_about(name).extra_json_schema or {})["description"])


def choices(name: str) -> tuple[Any, ...]:
    """Every value of a setting that has few."""
    kind = _about(name).type
    if isinstance(kind, inspect.LiteralType):
        return tuple(sorted(kind.values, key=str(_FIELDS[name]).index))
    return (False, True) if isinstance(kind, inspect.BoolType) else ()


def _wanted(name: str) -> str:
    match _about(name).type:
        case inspect.IntType(ge=least, le=most):
            return f"a whole number from {least} to {most}"
        case inspect.ListType():
            return "a list of names in quotes"
        case inspect.DictType():
            return "a table of commands and their keys"
    return "one of " + ", ".join(msgspec.json.encode(value).decode() for value in choices(name))


def _keys(file: File, table: dict[str, Any], problems: list[Problem]) -> dict[str, str]:
    chosen: dict[str, str] = {}
    for name, written in table.items():
        key = str(written).lower().replace(" ", "")
        if name not in COMMANDS:
            fault = f"there is no command '{name}'.{suggestion(name, COMMANDS)}"
            if name in _FIELDS:
                fault = f"'{name}' belongs above the line [keys]"
        elif not isinstance(written, str) or not bindable(key):
            fault = f'{written!r} is not a key that a command can have; try "x", "shift+x", "f2" or ";"'
        elif rival := next((other for other in chosen if chosen[other] == key), None):
            fault = f"'{rival}' has the key {written!r} already"
        else:
            chosen[name] = key
            continue
        problems.append(file.problem(["keys", name], fault))
    return chosen


def _settings(file: File, problems: list[Problem]) -> Settings:
    """A line that is wrong costs only its own setting."""
    settings = Settings()
    for name, value in file.tables.items():
        if name == "keys" and isinstance(value, dict):
            settings.keys = _keys(file, value, problems)
        elif name in _FIELDS:
            try:
                setattr(settings, name, msgspec.convert(value, _FIELDS[name]))
            except msgspec.ValidationError:
                problems.append(file.problem([name], f"{name} must be {_wanted(name)}, not {value!r}"))
        elif name != "format":
            problems.append(file.problem([name], f"there is no setting '{name}'.{suggestion(name, _FIELDS)}"))
    return settings


def _template() -> str:
    import tomlkit

    entries = (
        f"# {description(name)}\n# {_wanted(name).capitalize()}.\n{tomlkit.dumps({name: value})}"
        for name, value in msgspec.structs.asdict(Settings()).items()
    )
    return "\n".join([_HEAD, *entries])


class SettingsFile:
    def __init__(self) -> None:
        self.path = home() / "settings.toml"
        self.read()

    def read(self) -> None:
        self.settings = Settings()
        self.problems: list[Problem] = []
        self.unreadable = False
        """Then the defaults are in use, and the file is not written to."""
        try:
            if file := self._parsed():
                self.settings = _settings(file, self.problems)
        except ContentError as error:
            self.problems, self.unreadable = error.problems, True
        self._kept = deepcopy(self.settings)

    def write(self) -> None:
        """Only what has changed, so that an edit made meanwhile stays. Raises GameError."""
        if self.unreadable or self.settings == self._kept:
            return
        import tomlkit

        try:
            file = self._parsed()
            document = tomlkit.parse(file.text if file else _template())
        except (ContentError, tomlkit.exceptions.TOMLKitError) as error:
            raise GameError(f"The settings were not saved. {error}") from None
        for name, value in msgspec.structs.asdict(self.settings).items():
            before = getattr(self._kept, name)
            if name == "keys" and isinstance(table := document.get(name), dict):
                for command in before.keys() - value.keys():
                    table.pop(command, None)
                table.update({command: key for command, key in value.items() if before.get(command) != key})
            elif value != before:
                document[name] = value
        self._replace(tomlkit.dumps(document))
        self._kept = deepcopy(self.settings)

    def set_aside(self) -> str:
        """Rename a file that has problems, and write the settings in use afresh. Returns its new name."""
        names = (self.path.with_name(f"settings-old-{number}.toml") for number in count(1))
        aside = next(path for path in names if not os.path.lexists(path))
        try:
            files.move(self.path, aside)
        except OSError as error:
            raise GameError(f"{self.path} could not be renamed: {error.strerror}.") from None
        self.problems, self.unreadable, self._kept = [], False, Settings()
        self._replace(_template())
        self.write()
        return aside.name

    def _parsed(self) -> File | None:
        try:
            file = parse_file(str(self.path), self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise ContentError([Problem(str(self.path), 1, f"cannot be read: {error.strerror}")]) from None
        if (found := file.tables.get("format", FORMAT)) != FORMAT:
            newer = " The file may be from a newer version." * (isinstance(found, int) and found > FORMAT)
            raise ContentError([file.problem(["format"], f"format must be {FORMAT}, not {found!r}.{newer}")])
        return file

    def _replace(self, text: str) -> None:
        # Through a link, as dotfiles often are.
        target = self.path.resolve()
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            files.write_atomically(target, text.replace("\n", os.linesep).encode())
        except OSError as error:
            cause = error.strerror or error
            raise GameError(f"The settings could not be saved in {self.path}: {cause}.") from None
