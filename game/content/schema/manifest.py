"""A mod's mod.toml."""

import operator
import re
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from game.content.schema.fields import Record

_VERSION = r"[0-9]{1,9}(?:\.[0-9]{1,9}){0,3}"
_REQUIREMENT = re.compile(rf"\s*([^\s<>=]+(?: +[^\s<>=]+)*)\s*(?:(>=|<=|==|<|>)\s*({_VERSION}))?\s*")
_COMPARISONS = {">=": operator.ge, "<=": operator.le, "==": operator.eq, "<": operator.lt, ">": operator.gt}


def version_key(version: str) -> tuple[int, ...]:
    """Returns a sort key for a version, so that 1.10 comes after 1.9 and 1.0 equals 1."""
    return (*map(int, version.partition("-")[0].split(".")), 0, 0, 0)[:4]


class Requirement(NamedTuple):
    """One item of a manifest's `requires`. `test` is a comparison such as ">=", or None for any version."""

    mod: str
    test: str | None
    version: str

    @classmethod
    def parse(cls, text: str) -> "Requirement":
        if not (match := _REQUIREMENT.fullmatch(text)):
            raise ValueError('should be a mod\'s id, with a version if it matters: "long_guns >= 1.2"')
        return cls(*match.groups())

    def met_by(self, version: str) -> bool:
        return self.test is None or bool(
            _COMPARISONS[self.test](version_key(version), version_key(self.version))
        )


def _check_requirement(text: str) -> str:
    Requirement.parse(text)
    return text


def _check_version(value: object) -> object:
    if not (isinstance(value, str) and re.fullmatch(rf"{_VERSION}(-[\w.]+)?", value)):
        raise ValueError('should be numbers with dots between, in quotes: "1.2"')
    return value


Selection = dict[str, bool | list[str | dict[str, Any]]]


class Manifest(Record):
    """Names a mod, and says what it builds on."""

    model_config = ConfigDict(extra="ignore")

    id: str = Field(
        min_length=1, max_length=80, description="Saves and other mods know it by this, so never change it."
    )
    name: str = Field(default="", max_length=80, description="What the mod screen calls it.")
    description: str = Field(default="", description="What the mod screen says of it.")
    version: Annotated[str, BeforeValidator(_check_version)] = Field(
        default="0", description='Numbers with dots between, such as "1.2".'
    )
    requires: list[Annotated[str, AfterValidator(_check_requirement)]] = Field(
        default=[], description='Mods that are loaded before it, such as "long_guns" or "long_guns >= 1.2".'
    )
    after: list[str] = Field(default=[], description="Mods that go before it if they are on.")
    drop: Selection = Field(
        default={},
        description="By kind, the entries of earlier mods to leave out: true for all, or a list of ids, "
        "patterns with `*`, and tables of fields to match. What other content still names stays.",
    )
    keep: Selection = Field(default={}, description="Exceptions to `drop`, written in the same way.")
