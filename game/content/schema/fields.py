"""The building blocks of every schema: strict base models, id types and formula types.

A type such as `ItemId` is a string marked with `Ref`, which makes loading check that the id exists. A formula
type such as `Amount` parses text into a `Formula`, and limits the names that it may use.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, GetPydanticSchema
from pydantic_core import PydanticUndefined, core_schema

from game.base.damage import Damage
from game.base.errors import suggestion
from game.base.formula import Formula

# Not `list` and `dict` themselves, whose signatures pydantic would work out slowly for every field.
_EMPTY: dict[type, Callable[[], object]] = {list: lambda: [], dict: lambda: {}}  # noqa: PIE807


class Record(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        """Swaps empty list and dict defaults for factories. Deep-copying them costs a quarter of a load."""
        for field in cls.__pydantic_fields__.values():
            if isinstance(field.default, list | dict) and not field.default:
                field.default_factory, field.default = _EMPTY[type(field.default)], PydanticUndefined


class Entry(Record):
    """Anything with an id of its own, and so a page in the codex."""

    name: str = Field(min_length=1, max_length=80, description="What the player sees it called.")
    text: str = Field(default="", description="What the codex says of it.")
    ruling: str = Field(default="", description="What this project decided where the book is silent.")


@dataclass(frozen=True)
class Ref:
    """Marks a string as the id of an entry of some kind, so that loading can check it."""

    kind: str

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return handler(schema) | {"x-takes": f"{self.kind} id"}


AbilityId = Annotated[str, Ref("ability")]
BiomeId = Annotated[str, Ref("biome")]
CreatureId = Annotated[str, Ref("creature")]
DisadvantageId = Annotated[str, Ref("disadvantage")]
EncounterId = Annotated[str, Ref("encounter")]
EndRuleId = Annotated[str, Ref("end_rule")]
EndingId = Annotated[str, Ref("ending")]
EventId = Annotated[str, Ref("event")]
QuestId = Annotated[str, Ref("quest")]
FactionId = Annotated[str, Ref("faction")]
FireTypeId = Annotated[str, Ref("fire_type")]
HabitId = Annotated[str, Ref("habit")]
ItemId = Annotated[str, Ref("item")]
LightId = Annotated[str, Ref("light")]
PowerId = Annotated[str, Ref("power")]
PregenId = Annotated[str, Ref("pregen")]
ProfileId = Annotated[str, Ref("profile")]
SkillId = Annotated[str, Ref("skill")]
StatusId = Annotated[str, Ref("status")]
SubstanceId = Annotated[str, Ref("substance")]
TemplateId = Annotated[str, Ref("template")]
TerrainId = Annotated[str, Ref("terrain")]
WeatherId = Annotated[str, Ref("weather")]

Characteristic = Literal["st", "dx", "in", "pw"]
CHARACTERISTICS: tuple[Characteristic, ...] = ("st", "dx", "in", "pw")

_ACTOR_NAMES = (*CHARACTERISTICS, "lf", "max_lf", "load", "arm_st", "large")
TOWN_NAMES = (
    "watchers",
    "fine",
    "lull",
    "opens_in",
    "locked",
    "shelf_worth",
    "case_worth",
    "till_worth",
    "purse_worth",
)
HUNT_NAMES = ("hours_away", "bribe", "paper_lied", "paper_known", "crew_left", "raided", "bolting")
STORY_NAMES = (
    *("day", "act", "credits", "bank", "xp", "companions", "contracts"),
    *("shortage", "standing", "dry_days", "water", "reward", "danger", "wounds", "markup"),
    *TOWN_NAMES,
    *HUNT_NAMES,
)
# What an effect's formulas may name. `other_` reads the target, attacker or source instead of oneself.
EFFECT_NAMES = (
    *_ACTOR_NAMES,
    *STORY_NAMES,
    *(f"other_{name}" for name in _ACTOR_NAMES),
    *("level", "skill", "successes", "distance", "allies", "targets", "bound"),
)


def _parsed_from_text(parse: Any, type_name: str) -> GetPydanticSchema:
    """Makes the annotation for a field that `parse` reads. The modding reference shows `type_name`."""
    schema = core_schema.no_info_plain_validator_function(
        parse,
        serialization=core_schema.to_string_ser_schema(),
        json_schema_input_schema=core_schema.union_schema(
            [core_schema.str_schema(), core_schema.int_schema()]
        ),
        metadata={"pydantic_js_updates": {"x-takes": type_name}},
    )
    return GetPydanticSchema(lambda *_: schema)


def formula(*names: str, dice: bool = False) -> GetPydanticSchema:
    """Annotates a Formula field with the names that it may use, and whether it may roll."""

    def parse(source: object) -> Formula:
        if type(source) is not str and type(source) is not int:
            raise ValueError('should be a whole number or a formula in quotes, such as "2d6+2"')
        return checked(source)

    @lru_cache(maxsize=1024)
    def checked(source: str | int) -> Formula:
        parsed = Formula.parse(source)
        if unknown := sorted(parsed.names - set(names)):
            raise ValueError(f"a formula here cannot use '{unknown[0]}'.{suggestion(unknown[0], names)}")
        if parsed.rolls and not dice:
            raise ValueError("a formula here cannot roll dice")
        return parsed

    of = f" of {', '.join(names)}" if 0 < len(names) < len(EFFECT_NAMES) else ""
    with_dice = " with dice" if dice else ""
    return _parsed_from_text(parse, f"formula{of}{with_dice}" if names else "dice")


def _damage(source: object) -> Damage:
    return Damage.parse(str(source))


_PLACEHOLDER = re.compile(r"\{(\w*)\}")
_PLACEHOLDER_NAMES = (
    *("hero", "place", "person", "patron", "target", "reward"),
    *("home", "lead", "goal", "other", "credits", "bank", "contracts"),
)


def _check_placeholders(text: str) -> str:
    for blank in _PLACEHOLDER.findall(text):
        if blank not in _PLACEHOLDER_NAMES:
            raise ValueError(f"there is no {{{blank}}} to fill in.{suggestion(blank, _PLACEHOLDER_NAMES)}")
    return text


StoryText = Annotated[
    str, AfterValidator(_check_placeholders)
]  # story text, with placeholders such as {hero}
Amount = Annotated[Formula, formula(*EFFECT_NAMES)]  # a formula with names but no dice
Rolled = Annotated[Formula, formula(*EFFECT_NAMES, dice=True)]  # a formula with names and dice
Dice = Annotated[Formula, formula(dice=True)]  # a formula with dice but no names
Rating = Annotated[Damage, _parsed_from_text(_damage, "damage rating")]  # such as "1M+2"

ZERO = Formula.parse(0)
ONE = Formula.parse(1)
