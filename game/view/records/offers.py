"""A command that is on offer."""

from typing import Literal

from msgspec import Struct

from game.content.schema.effects import Manoeuvre
from game.protocol.commands import Command

# What kind of command an offer is.
Role = Literal[
    "fire", "single", "strike", "spread", "weapon", "throw", "power", "manoeuvre", "escape", "gear",
    "reload", "draw", "take", "drop", "advance", "hold", "withdraw", "overwatch", "wait", "parley",
    "break_off", "surrender", "take_back", "end", "direct", "buy", "sell", "learn", "rest", "travel", "pick",
    "quest", "enter", "explore", "halt", "leave", "talk", "instruct", "play_out", "object", "terrain",
    "objective", "approach", "creep", "sneak", "deed", "lure",
]  # fmt: skip


class Offer(Struct, frozen=True):
    """A command that the player could give now, or the reason that they cannot."""

    label: str
    command: Command
    role: Role
    reason: str = ""  # why it would be refused; empty if it is allowed
    text: str = ""
    page: str = ""
    # What the command still needs: its `tile`, its `target`, or more `targets`.
    aim: Literal["", "tile", "friend", "anyone", "targets"] = ""
    reach: int = 0  # metres, for something to be aimed
    cost: str = ""  # in words
    credits: int = 0  # the price, if it is bought
    xp: int = 0  # the XP that it takes, if it is learned
    manoeuvre: Manoeuvre | None = None  # which of the common manoeuvres it is
