"""Lessons of the tutorial, and the tips that are shown once."""

import re
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, model_validator

from game.base.errors import suggestion
from game.content.schema.fields import BiomeId, CreatureId, Entry, ProfileId, Record, Ref, TerrainId
from game.content.schema.items import Issued

# Something that the tutorial can notice, to show a tip or to complete a lesson's step.
Cue = Literal[
    # Where the player is, and what is being asked.
    "fight", "camp", "overworld", "town", "site", "trade", "board", "trainer",
    "contact", "ambushed", "defence", "reaction", "interrupt", "toll", "aftermath", "scene",
    # How things stand.
    "in_hard_cover", "close_range", "long_range", "engaged", "gun_empty", "badly_hurt", "foe_unaware",
    "foe_lost", "psyker", "companion", "low_water", "shortage", "legwork", "rival",
    "aiming", "feinting", "pinned", "foe_pinned", "wrong_footed", "aim_pays", "feint_pays", "shove_pays",
    "object_pays", "fire_near", "objective", "decided",
    "at_a_door", "peeking", "foe_in_reach", "captive_loose", "captive_bound", "disguised", "foe_posted",
    # What the party has just done.
    "walked", "ran", "took_back", "new_round", "shot", "burst", "spread", "struck", "drew", "reloaded",
    "missed", "foe_defended", "foe_armor_held", "foe_wounded", "foe_down", "fumble", "megasuccess",
    "failed_to_break_off", "shoved", "broke_terrain",
    # What has just been done to it.
    "foe_missed", "armor_held", "wounded", "afflicted",
    # What the player has on the screen.
    "foe_examined", "cover_shown", "threat_shown",
]  # fmt: skip
# The controls that a text can name in a placeholder such as {fire}, which shows as the player's key.
Control = Literal[
    "fire", "single_shot", "spread", "strike", "reload", "throw", "powers", "manoeuvres", "weapons", "gear",
    "next_target", "end_phase", "wait", "take_back", "advance", "hold", "withdraw", "overwatch", "parley",
    "break_off", "examine", "cover", "threat", "view", "sheet", "pack", "journal", "log", "help", "goal",
    "explore", "halt", "camp", "more", "confirm", "cancel", "pin", "take_aim", "feint", "shove",
    "orders", "play_out", "object", "terrain", "dossier", "escape", "sneak", "lure",
]  # fmt: skip
BLANK = re.compile(r"\{(\w*)\}")
MARKS = "123456789"
_MAX_SIDE = 400


def _check_key_names(text: str) -> str:
    for blank in BLANK.findall(text):
        if blank not in get_args(Control):
            raise ValueError(f"there is no key called {{{blank}}}.{suggestion(blank, get_args(Control))}")
    return text


Keyed = Annotated[str, Field(min_length=1, max_length=400), AfterValidator(_check_key_names)]
_KEYS = " A blank such as {fire} becomes the key that the player has for it."


class Tip(Entry):
    """Advice that is shown once, the first time that it applies."""

    text: Keyed = Field(description="The advice." + _KEYS)
    on: list[Cue] = Field(default=[], description="It is shown when all of these hold at once.")
    rule: Annotated[str, Ref("rule")] | None = Field(
        default=None,
        description="The rule that it links to. Without `on`, it is shown when that rule alters a roll.",
    )

    @model_validator(mode="after")
    def _can_come_up(self) -> "Tip":
        if not (self.on or self.rule):
            raise ValueError("a tip needs `on` or `rule`, or it would never be shown")
        return self


class LessonFighter(Record):
    """Someone in a lesson."""

    name: str = Field(default="", max_length=80, description="In place of its own name.")
    kit: list[Issued] | None = Field(
        default=None, description="In place of its usual gear, but for implants."
    )


class Pupil(LessonFighter):
    pregen: Annotated[str, Ref("pregen")] = Field(description="The character that is played.")


class LessonFoe(LessonFighter):
    creature: CreatureId = Field(description="What it is.")
    profile: ProfileId | None = Field(default=None, description="In place of its own way of fighting.")
    facing: int | None = Field(
        default=None, ge=0, le=7, description="0 is north, then clockwise. By default it faces the hero."
    )


class LessonStep(Record):
    """One instruction. With neither `until` nor `mark`, it waits to be read; the last waits for the fight."""

    text: Keyed = Field(description="What the coach says." + _KEYS)
    until: list[Cue] = Field(default=[], description="Any one of these completes it.")
    mark: int | None = Field(
        default=None,
        ge=1,
        le=9,
        description="A digit of the map, which is flagged. Reaching it completes it.",
    )
    panel: Literal["hero", "target", "log"] | None = Field(default=None, description="A panel to light up.")


class Lesson(Entry):
    """A staged fight or level of the tutorial."""

    text: Keyed = Field(description="What the coach says once it is passed." + _KEYS)
    order: int = Field(description="Lessons are played from the lowest to the highest.")
    further: bool = Field(default=False, description="A newcomer is told that they can set out without it.")
    goal: str = Field(min_length=1, max_length=80, description="What passes it, in a few words.")
    biome: BiomeId = Field(description="Gives the ground its floor and its look.")
    site: Annotated[str, Ref("site")] | None = Field(
        default=None, description="Makes it a level of such a site, whose foes are unwary, and not a fight."
    )
    map: str = Field(
        description="Rows of marks, a tile each: `.` the floor, `@` the hero, a digit for a step's `mark`, "
        "and the keys of `legend` and `foes`."
    )
    legend: dict[str, TerrainId] = Field(
        default={}, description="The terrain that each other mark stands for."
    )
    hero: Pupil = Field(description="Stands on `@`.")
    foes: dict[str, LessonFoe] = Field(min_length=1, description="One stands wherever its mark is drawn.")
    steps: list[LessonStep] = Field(min_length=1, description="The coaching, in order.")
    remarks: dict[Cue, Keyed] = Field(
        default={}, description="Said while a cue holds, at any step. Of several, the first listed." + _KEYS
    )
    passes: list[Literal["won", "escaped", "parleyed"]] = Field(
        default=["won"], description="Ends of the fight that pass it. With none, its last step passes it."
    )
    fails: list[Cue] = Field(default=[], description="Any one of these ends it, not passed.")
    tips: list[Annotated[str, Ref("tip")]] = Field(default=[], description="Not shown once it is passed.")

    @property
    def rows(self) -> list[str]:
        return self.map.split()

    def tiles(self, mark: str) -> list[tuple[int, int]]:
        return [(x, y) for y, row in enumerate(self.rows) for x, drawn in enumerate(row) if drawn == mark]

    @model_validator(mode="after")
    def _map_is_whole(self) -> "Lesson":
        rows = self.rows
        if len({len(row) for row in rows}) != 1 or max(len(rows), len(rows[0])) > _MAX_SIDE:
            raise ValueError(
                f"the map needs rows that are all the same length, and at most {_MAX_SIDE} a side"
            )
        marks = [".", "@", *MARKS, *self.legend, *self.foes]
        if twice := [mark for mark in marks if marks.count(mark) > 1]:
            raise ValueError(f"the mark '{twice[0]}' has two meanings")
        if unknown := sorted(set("".join(rows)) - set(marks)):
            raise ValueError(f"the map uses '{unknown[0]}', which is in neither `legend` nor `foes`")
        for mark in ("@", *(str(step.mark) for step in self.steps if step.mark)):
            if len(self.tiles(mark)) != 1:
                raise ValueError(f"the map needs exactly one '{mark}'")
        if absent := [mark for mark in self.foes if not self.tiles(mark)]:
            raise ValueError(f"the foe '{absent[0]}' is not on the map")
        return self
