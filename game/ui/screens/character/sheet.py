"""A character's skills, traits, attacks and kit, in a scrolling page."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from game.ui import kit
from game.ui.context import AppContext
from game.ui.widgets.character_parts import item_name, item_note, link, section_heading
from game.ui.widgets.item_list import item_icon
from game.view.records import ItemView, Line, Sheet

_ROW, _KIT_ROW, _NARROW, _WIDE = 24, 46, 195, 265
_RATING = kit.Tooltip(
    "Damage · fire type · close and longest range", "M is multiplied by the attack's successes."
)


class SheetPage:
    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.scroll = kit.ScrollState()
        self._height = 0

    def draw(
        self,
        canvas: kit.Canvas,
        rect: Rect,
        sheet: Sheet,
        notes: Mapping[str, str] = {},
        *,
        keys: bool = False,
    ) -> None:
        """Draws the page. `notes` maps a section's title to a note that is shown beside it."""
        steps = {"pageup": -rect.h // 2, "pagedown": rect.h // 2}
        canvas.frame.keys.update({key: partial(self.scroll.scroll, step) for key, step in steps.items()})
        with kit.scroll_area(canvas, rect, self.scroll, self._height, keys=keys) as content:
            room = content.copy()
            for passage in sheet.story:
                section_heading(canvas, room, passage.name, passage.detail)
                kit.cut_top(room, kit.paragraph(canvas, room, passage.text, "small").h, 10)
            sections = {
                "Now": sheet.statuses,
                "Attacks": sheet.attacks,
                "Skills": sheet.skills,
                "Psi powers": sheet.powers,
                "Abilities": sheet.abilities,
                "Disadvantages": sheet.disadvantages,
            }
            for title, lines in sections.items():
                if lines:
                    section_heading(canvas, room, title, notes.get(title, ""))
                    self._draw_lines(canvas, room, lines)
            kinds = self.app.content.item
            changes = [item for item in sheet.items if kinds[item.page.partition(".")[2]].change]
            carried = [item for item in sheet.items if item not in changes]
            for title, items in (("Changes and pacts", changes), ("Kit", carried)):
                if items:
                    section_heading(canvas, room, title, notes.get(title, ""))
                    self._draw_kit(canvas, room, items)
        # The height is known only once the page is laid out, so a change takes one more frame.
        if self._height != room.y - content.y - 10:
            self._height = room.y - content.y - 10
            canvas.animate()

    def _cells(self, room: Rect, count: int, width: int, height: int) -> list[Rect]:
        """Cuts a grid from the top of `room`, with as many columns of about `width` as fit.

        Returns its cells.
        """
        across = max(1, (room.w + 14) // width)
        block = kit.cut_top(room, -(-count // across) * height, 10)
        columns = kit.columns(block, *[0] * across, gap=22)
        return [
            columns[n % across].move_to(y=block.y + n // across * height, height=height) for n in range(count)
        ]

    def _draw_lines(self, canvas: kit.Canvas, room: Rect, lines: Sequence[Line]) -> None:
        attacks = any(line.reach for line in lines)
        width, tip = (_WIDE, _RATING) if attacks else (_NARROW, None)
        symbols = [None if attacks else self.app.sprites.symbol(line.page) for line in lines]
        side = max((2 * symbol.height for symbol in symbols if symbol), default=0)
        longest = max(canvas.text_width(f"{line.name} {line.detail}", "bold") for line in lines)
        cells = self._cells(room, len(lines), max(width, longest + side + 30), max(_ROW, side + 4))
        for cell, line, symbol in zip(cells, lines, symbols, strict=True):
            if symbol:
                canvas.sprite(symbol, kit.cut_left(cell, cell.h, 4))
            cell.y += (cell.h - _ROW) // 2 + bool(symbol)
            value = canvas.text_width(line.detail, "bold")
            name = link(self.app, line.name, line.page, line.text, "red" if line.harmful else "ink")
            x = kit.runs(canvas, [name], cell.topleft, width=cell.w - value - 8).right + 8
            canvas.text(line.detail, (x, cell.y), "bold", "teal", tip=tip if line.detail else None)

    def _draw_kit(self, canvas: kit.Canvas, room: Rect, items: Sequence[ItemView]) -> None:
        loose = [item for item in items if item.host is None]
        for cell, item in zip(self._cells(room, len(loose), _WIDE, _KIT_ROW), loose, strict=True):
            canvas.sprite(item_icon(self.app, item), kit.cut_left(cell, _KIT_ROW, 6))
            fitted = ", ".join(other.name for other in items if other.host == item.id)
            note = " · ".join(filter(None, (item_note(item), fitted)))
            name = link(self.app, item_name(item), item.page, item.text)
            kit.runs(canvas, [name], (cell.x, cell.y + (0 if note else 9)), width=cell.w)
            canvas.text(note, (cell.x, cell.y + 20), "small", "dim", width=cell.w)
