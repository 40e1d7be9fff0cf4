"""The front page: a card for each category."""

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import Rect

from game.ui import kit
from game.view.codex.book import Codex

_CARD_WIDTH, _CARD_HEIGHT, _GAP = 290, 66, 8
_WELCOME = (
    "Every rule, weapon and beast in the game, as the game runs it. "
    "Pick a subject, or start typing to search."
)


def front_page(canvas: kit.Canvas, room: Rect, codex: Codex, browse: Callable[[str], object]) -> None:
    y = canvas.text("Know the wastes", room.topleft, "title", "amber").bottom + 4
    y = kit.paragraph(canvas, (room.x, y, room.w, 0), _WELCOME, "large").bottom + 4
    note: kit.Prose = [
        "Where the tabletop rules are silent, the game's own answer is marked as a ",
        kit.TextRun("ruling", "violet", "bold"),
        ".",
    ]
    y = kit.paragraph(canvas, (room.x, y, room.w, 0), note, "body", "dim").bottom + 18
    across = max(1, room.w // _CARD_WIDTH)
    width = (room.w + _GAP) // across - _GAP
    height = min(_CARD_HEIGHT, (room.bottom - y + _GAP) // ceil(len(codex.categories) / across) - _GAP)
    for index, category in enumerate(codex.categories):
        row, column = divmod(index, across)
        card = Rect(room.x + column * (width + _GAP), y + row * (height + _GAP), width, height)
        canvas.fill(card, "hover" if canvas.hovered(card) else "raised", 5)
        canvas.outline(card)
        inside = card.inflate(-28, 46 - height)
        canvas.text(category.title, inside.topleft, "heading")
        canvas.text(str(len(codex.by_kind[category.kind])), inside.topright, "bold", "dim", anchor="topright")
        canvas.text(category.blurb, inside.bottomleft, "small", "dim", anchor="bottomleft", width=inside.w)
        canvas.hotspot(card, partial(browse, category.kind))
