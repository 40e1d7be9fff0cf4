"""What the player has chosen about the window, its sound and its controls."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from game.ui.kit.canvas import TextSize
from game.ui.kit.input.bindings import Movement

Volume = Annotated[int, Meta(ge=0, le=100)]
Pixels = Annotated[int, Meta(ge=1, le=16384)]
PACES = {"normal": 1.0, "fast": 0.45, "off": 0.0}
"""The multiplier on animation times for each value of the animation setting."""


class Settings(msgspec.Struct, kw_only=True):
    """The player's settings.

    Each description is a comment in the settings file, and a note on the settings screen.
    """

    text_size: Annotated[
        TextSize, Meta(description="The size of text and panels. All three grow with the window.")
    ] = "normal"
    fullscreen: Annotated[bool, Meta(description="Fill the screen. F11 switches it at any time.")] = False
    window_width: Annotated[Pixels, Meta(description="The window's width when it was last closed.")] = 1600
    window_height: Annotated[Pixels, Meta(description="The window's height when it was last closed.")] = 900
    colour_blind: Annotated[
        bool, Meta(description="Colours that stay apart with red-green colour blindness.")
    ] = False
    animation: Annotated[
        Literal["normal", "fast", "off"],
        Meta(description="How fast moves and shots play out. They never hold up a key."),
    ] = "normal"
    ambient_motion: Annotated[
        bool, Meta(description="Drifting weather and flickering lamps. Off saves battery.")
    ] = True
    reduced_motion: Annotated[
        bool, Meta(description="No shaking, flashing, gliding camera or ambient motion.")
    ] = False
    tints: Annotated[
        bool, Meta(description="Colour washes for the hour, haze and fumbles. Off, night is only darker.")
    ] = True
    master_volume: Annotated[Volume, Meta(description="The volume of everything.")] = 80
    effects_volume: Annotated[Volume, Meta(description="Weapons, creatures, dice and buttons.")] = 100
    ambience_volume: Annotated[Volume, Meta(description="Wind, weather and towns.")] = 70
    music_volume: Annotated[Volume, Meta(description="The music of wastes, towns and fights.")] = 60
    tips: Annotated[bool, Meta(description="Explain each rule once, when it first comes up.")] = True
    tips_seen: Annotated[list[str], Meta(description="The tips that have been shown.")] = msgspec.field(
        default_factory=list
    )
    warn_of_death: Annotated[bool, Meta(description="Ask before an action that is likely to kill you.")] = (
        True
    )
    march_by_night: Annotated[
        bool, Meta(description="March on through the dark, and not camp from dusk to dawn.")
    ] = False
    mods: Annotated[list[str], Meta(description="The mods that new games start with, in order.")] = (
        msgspec.field(default_factory=list)
    )
    movement: Annotated[
        Movement, Meta(description="With vi, H J K L step too, and their commands move to Ctrl.")
    ] = "arrows"
    keys: Annotated[
        dict[str, str], Meta(description='Commands that have another key, such as fire = "shift+x".')
    ] = msgspec.field(default_factory=dict)
