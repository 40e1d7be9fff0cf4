"""A bar's Hire tab: those for hire side by side, and under them the case for hiring nobody."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.base.words import signed
from game.ui import kit
from game.ui.context import AppContext
from game.ui.screens.character.party_member import RecruitScreen
from game.ui.widgets import faces
from game.ui.widgets.character_parts import link
from game.view.records import HireView, HiringView, Offer

_BUST, _CARDS = 64, 3


class HiringPanel:
    def __init__(self, app: AppContext, give: Callable[[Offer], object]) -> None:
        self.app, self.give = app, give
        self.row = kit.MenuState()
        self._scrolls: dict[int, kit.ScrollState] = {}
        self._heights: dict[int, int] = {}

    def draw(self, canvas: kit.Canvas, rect: Rect, hiring: HiringView) -> None:
        room = canvas.panel(rect)
        self.row.index = max(0, min(self.row.index, len(hiring.hires) - 1))
        chosen = hiring.hires[self.row.index] if hiring.hires else None
        self._draw_buttons(canvas, kit.cut_bottom(room, kit.BUTTON_HEIGHT), hiring, chosen)
        if alone := hiring.alone:
            words: list[kit.TextRun | str] = [
                link(self.app, f"{alone.name}. ", alone.page, colour="amber"),
                alone.text,
            ]
            height = kit.paragraph_height(canvas, words, room.w, "small")
            kit.paragraph(canvas, kit.cut_bottom(room, height), words, "small", "dim")
        if chosen is None:
            canvas.text("Nobody else here is looking for work.", room.topleft, "italic", "dim")
            return
        canvas.bind("left", partial(self.row.step, len(hiring.hires), -1))
        canvas.bind("right", partial(self.row.step, len(hiring.hires), 1))
        boxes = kit.columns(room, *[0] * max(_CARDS, len(hiring.hires)))
        for index, (box, hire) in enumerate(zip(boxes, hiring.hires, strict=False)):
            canvas.hotspot(box, partial(self._pick, index))
            canvas.fill(box, "chosen" if hire is chosen else "ground", 5)
            if hire is chosen:
                canvas.fill((box.x, box.y + 3, 3, box.h - 6), "amber")
            self._draw_card(canvas, box.inflate(-20, -16), hire)

    def _pick(self, index: int) -> None:
        self.row.index = index

    def _draw_buttons(
        self, canvas: kit.Canvas, row: Rect, hiring: HiringView, chosen: HireView | None
    ) -> None:
        buttons = []
        if chosen:
            offer, sheet = chosen.offer, RecruitScreen(self.app, chosen.sheet)
            hire = partial(self.give, offer)
            buttons += [
                kit.Button(offer.label, "enter", hire, True, disabled=offer.reason or None, tip=offer.text),
                kit.Button("Full sheet", "v", partial(self.app.window.push, sheet)),
            ]
        for index, offer in enumerate(hiring.dismissals):
            key = ("shift+x", "shift+z")[index] if index < 2 else ""
            pay_off = partial(self.give, offer)
            buttons.append(
                kit.Button(offer.label, key, pay_off, disabled=offer.reason or None, tip=offer.text)
            )
        kit.button_row(canvas, row, buttons)

    def _draw_card(self, canvas: kit.Canvas, room: Rect, hire: HireView) -> None:
        sheet = hire.sheet
        head = kit.cut_top(room, _BUST, 6)
        faces.draw_bust(canvas, kit.cut_left(head, _BUST, 8), self.app, sheet.art, sheet.face)
        figures = f"LF {sheet.max_lf.value} · AR {sheet.ar.value} · DX {signed(sheet.scores['dx'])}"
        kit.runs(canvas, [link(self.app, sheet.name, hire.offer.page)], head.topleft, "bold", width=head.w)
        canvas.text(figures, (head.x, head.y + 23), "small", "teal", width=head.w)
        canvas.text(hire.offer.cost, (head.x, head.y + 43), "small", "amber", width=head.w)
        passages: list[list[kit.TextRun | str]] = [
            [kit.TextRun(f"{line.name}. ", "red" if line.harmful else "amber"), line.text]
            for line in sheet.story
        ]
        arms = ", ".join(attack.name for attack in sheet.attacks[:2])
        passages.insert(0, [kit.TextRun(f"{sheet.title}: {arms}", "dim")])
        if hire.pitch:
            passages.append([kit.TextRun(f'"{hire.pitch}"', "teal")])
        passages.append([kit.TextRun(hire.offer.text, "dim")])
        scroll, height = self._scrolls.setdefault(sheet.id, kit.ScrollState()), self._heights.get(sheet.id, 0)
        with kit.scroll_area(canvas, room, scroll, height) as content:
            rest = content.copy()
            for words in passages:
                kit.cut_top(rest, kit.paragraph(canvas, rest, words, "small").h, 5)
        # The height is known only once the card is laid out, so a change takes one more frame.
        if height != rest.y - content.y:
            self._heights[sheet.id] = rest.y - content.y
            canvas.animate()
