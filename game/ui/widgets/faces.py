"""Draws the story's people: a bust in a frame, a row of named ones, and the line of someone in your care."""

from collections.abc import Sequence

from pygame import Rect

from game.ui import kit
from game.ui.context import AppContext
from game.view.campaign.records import Likeness, WardView

CARD_HEIGHT = 72
WARD_HEIGHT = 36
_CARD_WIDTH = 250


def draw_bust(
    canvas: kit.Canvas, box: Rect, app: AppContext, art: str, face: int, signs: tuple[str, ...] = ()
) -> None:
    canvas.fill(box, "die", 5)
    # Losing the outline at the edges is better than dropping to the next smaller whole scale.
    with canvas.clip(box):
        canvas.sprite(app.sprites.portrait(art, face, signs), box.inflate(box.w // 10, box.h // 10))


def draw_named(canvas: kit.Canvas, row: Rect, app: AppContext, people: Sequence[Likeness]) -> None:
    """Draws each person's bust, with their name and their part in a quest beside it."""
    width = min(_CARD_WIDTH, row.w // len(people))
    for person in people:
        card = kit.cut_left(row, width, 0)
        draw_bust(canvas, kit.cut_left(card, card.h, 8), app, person.art, person.face)
        canvas.text(person.name, card.midleft, "bold", anchor="bottomleft", width=card.w - 6)
        canvas.text(person.part.capitalize(), card.midleft, "small", "dim", width=card.w - 6)


def draw_ward(canvas: kit.Canvas, row: Rect, app: AppContext, ward: WardView) -> None:
    who = ward.who
    part = "your prisoner" if ward.prisoner else "in your care"
    tip = f"{part.capitalize()}. Follows you, and can be hurt in a fight."
    canvas.hotspot(row, tip=kit.Tooltip(who.name, tip))
    canvas.sprite(app.sprites.portrait(who.art, who.face), kit.cut_left(row, WARD_HEIGHT, 6))
    colour = "dim" if ward.lf == ward.max_lf else "red"
    life = canvas.text(f"LF {ward.lf}/{ward.max_lf}", row.midright, "small_bold", colour, anchor="midright")
    width = life.x - row.x - 6
    canvas.text(who.name, (row.x, row.centery + 2), "body", anchor="bottomleft", width=width)
    canvas.text(part, (row.x, row.centery), "small", "dim", width=width)
