"""The front page: a card for each category."""

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import Rect

from game.ui import kit
from game.view.codex.book import Codex

_CARD, _SMALL_CARD, _GAP = (255, 66), (170, 52), 8
# A card that is lower than this has no room for its blurb, so small cards are drawn, with it as a tooltip.
_LEAST_HEIGHT = 48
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
    area, count = Rect(room.x, y, room.w, room.bottom - y), len(codex.categories)
    cards = _cards(area, count, _CARD)
    roomy = cards[0].h >= _LEAST_HEIGHT
    for category, card in zip(
        codex.categories, cards if roomy else _cards(area, count, _SMALL_CARD), strict=True
    ):
        canvas.fill(card, "hover" if canvas.hovered(card) else "raised", 5)
        canvas.outline(card)
        pages = str(len(codex.by_kind[category.kind]))
        if roomy:
            inside = card.inflate(-28, 46 - card.h)
            canvas.text(category.title, inside.topleft, "heading")
            canvas.text(pages, inside.topright, "bold", "dim", anchor="topright")
            canvas.text(
                category.blurb, inside.bottomleft, "small", "dim", anchor="bottomleft", width=inside.w
            )
        else:
            inside = card.inflate(-20, 0)
            taken = canvas.text(pages, inside.midright, "small", "dim", anchor="midright").w + 6
            canvas.text(category.title, inside.midleft, "bold", anchor="midleft", width=inside.w - taken)
        canvas.hotspot(card, partial(browse, category.kind), None if roomy else category.blurb)


def _cards(area: Rect, count: int, size: tuple[int, int]) -> list[Rect]:
    """Fills the area's width with rows of cards, which are made lower than `size` if they would not fit."""
    across = max(1, area.w // size[0])
    width = (area.w + _GAP) // across - _GAP
    height = min(size[1], (area.h + _GAP) // ceil(count / across) - _GAP)
    places = (divmod(index, across) for index in range(count))
    return [
        Rect(area.x + column * (width + _GAP), area.y + row * (height + _GAP), width, height)
        for row, column in places
    ]
