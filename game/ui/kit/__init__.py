"""A small immediate-mode toolkit.

There are no widget objects. A screen's `draw` calls functions that both paint a control and record its
click area and key for that frame. State that must last, such as a list's selection, is kept by the screen.

    class Shop(kit.Screen):
        def __init__(self) -> None:
            self.stock = kit.ListState()

        def draw(self, canvas: kit.Canvas) -> None:
            left, right = kit.columns(canvas.rect.inflate(-24, -24), 360, 0)
            kit.scroll_list(canvas, canvas.panel(left), self.stock, ["Rifle", "Rope"])
            body = canvas.panel(right)
            canvas.text("Price 300", body.topleft, "heading", "amber", tip="List price")
            kit.button_row(canvas, kit.cut_bottom(body, kit.BUTTON_HEIGHT), [
                kit.Button("Buy", "b", self.buy, primary=True),
                kit.Button("Haggle", "h", self.haggle, disabled="You have tried already."),
                kit.Button("Leave", "escape", self.close),
            ])

Positions are logical units; the canvas is at least 1280 x 760 of them. Colours and text styles are
names from `assets/theme.toml`. Where two controls claim a key or an area, the one drawn later wins.
F6, and Tab where a screen leaves it free, walks through everything that can be pressed or has a tooltip.
Name a key by its default, and show it only through `key_label`, which knows what the player has rebound.

Start with `screen.py` and `canvas.py`. The controls are in `controls`, and event handling is in `input`.
"""

from game.ui.kit.cached_panel import CachedPanel
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls.buttons import (
    BUTTON_HEIGHT,
    Button,
    button,
    button_row,
    button_row_height,
    stepper,
    tabs,
)
from game.ui.kit.controls.gauges import bar, d6, d20, tag
from game.ui.kit.controls.lists import ListState, Row, scroll_list
from game.ui.kit.controls.menus import MenuState, menu
from game.ui.kit.controls.scrolling import ScrollState, scroll_area
from game.ui.kit.controls.text_fields import FieldState, text_field
from game.ui.kit.controls.tools import Tool, tool_strip
from game.ui.kit.hotspots import Action, Mouse, Tooltip
from game.ui.kit.input.keys import key_label, key_name_label
from game.ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.kit.overlays import dialog
from game.ui.kit.prose import Prose, TextRun, paragraph, paragraph_height, runs, text_area
from game.ui.kit.screen import HelpPage, HelpRows, Screen
from game.ui.kit.theme import Colour, rgb

__all__ = [
    "BUTTON_HEIGHT",
    "Action",
    "Button",
    "CachedPanel",
    "Canvas",
    "Colour",
    "FieldState",
    "HelpPage",
    "HelpRows",
    "ListState",
    "MenuState",
    "Mouse",
    "Prose",
    "Row",
    "Screen",
    "ScrollState",
    "TextRun",
    "Tool",
    "Tooltip",
    "bar",
    "button",
    "button_row",
    "button_row_height",
    "columns",
    "cut_bottom",
    "cut_left",
    "cut_right",
    "cut_top",
    "d6",
    "d20",
    "dialog",
    "key_label",
    "key_name_label",
    "menu",
    "paragraph",
    "paragraph_height",
    "rgb",
    "runs",
    "scroll_area",
    "scroll_list",
    "stepper",
    "tabs",
    "tag",
    "text_area",
    "text_field",
    "tool_strip",
]  # fmt: skip
