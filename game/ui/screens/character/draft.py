"""The screen for finishing a new character: points, open choices, dominant hand and name."""

from functools import partial

from pygame import Rect

from game.base.words import signed
from game.protocol.commands import AutoSpend, Begin, Describe, PickCharacter
from game.ui import kit
from game.ui.context import AppContext
from game.ui.screens.character.sheet import SheetPage
from game.ui.screens.menus.page import page
from game.ui.widgets.character_parts import SCORES, link, portrait, section_heading, stat_strip
from game.view.records import DraftQuestion, DraftView, Offer, Score, Sheet

_NAME_LENGTH = 32
_ROW_HEIGHT = 42


class DraftScreen(kit.Screen):
    help_page = kit.HelpPage(
        "spending points",
        "Level n of a characteristic costs n points, and unspent points are lost. Each point of ST is 2 life "
        "force; each point of DX is +1 to hit, to dodge and to initiative.",
    )

    def __init__(self, app: AppContext, *, at_random: bool) -> None:
        self.app, self.at_random = app, at_random
        self.page = SheetPage(app)
        self.row = kit.MenuState()
        self.name: kit.FieldState | None = None
        """The name field while it is being edited, and otherwise None."""
        self.named = False
        """Whether the player has typed a name, which is then kept when another template is picked."""
        self.warned = False
        """Whether the player has been warned about unspent points."""

    def draw(self, canvas: kit.Canvas) -> None:
        app, view = self.app, self.app.game.view()
        draft, hero = view.draft, view.party[0]
        if draft is None:
            return
        spendable = any(not score.up.reason for score in draft.scores)
        right = [kit.Button("Set out", "enter", partial(self._begin, spendable), primary=True)]
        if not draft.pregen:
            spent = None if spendable else "No point is left that can be spent."
            right.insert(
                0, kit.Button("Spend the rest for me", "a", partial(app.submit, AutoSpend()), disabled=spent)
            )
        if self.at_random:
            tip = "Picks a template at random. The dice are not rolled again."
            right.insert(0, kit.Button("Someone else", "r", self._pick_again, tip=tip))
        lead = (
            "Used as printed, but for name and hand." if draft.pregen else "↑ ↓ pick a line, ← → change it."
        )
        room = page(canvas, hero.title, lead, [kit.Button("Back", "escape", self.close)], right, (1300, 760))
        editor, preview = (canvas.panel(box, pad=16) for box in kit.columns(room, 540, 0, gap=12))
        stat_strip(canvas, kit.cut_top(preview, 56, 12), hero)
        dice = app.content.ruleset.generation
        cash = f"{hero.credits}C in cash"
        rolled = {
            "Skills": f"{dice.skill_levels.text} rolled for each",
            "Kit": f"{dice.reloads.text} reloads a gun · {cash}, from {dice.cash.text.replace('*', '×')}",
        }
        self.page.draw(canvas, preview, hero, {"Kit": cash} if draft.pregen else rolled)
        head = kit.cut_top(editor, 140, 14)
        if not draft.pregen:
            self._draw_dice(canvas, editor, draft)
            self._draw_lines(canvas, editor, draft)
            self._draw_help(canvas, editor, draft)
        else:
            kit.paragraph(canvas, editor, app.content.pregen[draft.source].text, "large")
        self._draw_person(canvas, head, hero)

    def _draw_person(self, canvas: kit.Canvas, head: Rect, hero: Sheet) -> None:
        portrait(canvas, kit.cut_left(head, head.h, 14), self.app, hero)
        kit.runs(canvas, [kit.TextRun("N  ", "amber"), "Name"], kit.cut_top(head, 21, 4).topleft, "bold")
        box = kit.cut_top(head, 36, 18)
        kit.runs(
            canvas, [kit.TextRun("H  ", "amber"), "Dominant hand"], kit.cut_top(head, 21, 4).topleft, "bold"
        )
        right, left = (partial(self.app.submit, Describe(hand=hand)) for hand in ("right", "left"))
        hands = [
            kit.Button("Left", "", left, selected=hero.hand == "left"),
            kit.Button("Right", "", right, selected=hero.hand == "right"),
        ]
        kit.button_row(canvas, head, hands)
        canvas.bind("h", right if hero.hand == "left" else left)
        canvas.bind("n", self._edit_name)
        if self.name is None:
            kit.text_field(canvas, box, kit.FieldState(hero.name), active=False, on_click=self._edit_name)
        else:
            kit.text_field(canvas, box, self.name, f"{hero.name} (type a new one)", on_change=self._rename)
            canvas.bind("enter", self._end_edit)
            canvas.bind("escape", self._end_edit)

    def _draw_dice(self, canvas: kit.Canvas, room: Rect, draft: DraftView) -> None:
        section_heading(canvas, room, "Characteristics", "Rolled once. Points left unspent are lost")
        strip = kit.cut_top(room, 48, 6)
        left = f"{draft.left} left"
        canvas.text(left, strip.midright, "title", "amber" if draft.left else "dim", anchor="midright")
        for face in draft.dice:
            kit.d6(canvas, face, kit.cut_left(strip, 36).center, 36)
        text = f"{draft.formula} gives {draft.points} point{'' if draft.points == 1 else 's'}"
        canvas.text(text, (strip.x + 6, strip.centery), "large", anchor="midleft")

    def _draw_lines(self, canvas: kit.Canvas, room: Rect, draft: DraftView) -> None:
        lines: list[Score | DraftQuestion] = [*draft.scores, *draft.questions]
        self.row.index = min(self.row.index, len(lines) - 1)
        canvas.bind("up", partial(self.row.step, len(lines), -1))
        canvas.bind("down", partial(self.row.step, len(lines), 1))
        for index, line in enumerate(lines):
            if index == len(draft.scores):
                kit.cut_top(room, 6, 0)
                section_heading(canvas, room, "Open choices")
            box, selected = kit.cut_top(room, _ROW_HEIGHT, 2), index == self.row.index
            if selected:
                canvas.fill(box, "chosen", 4)
                canvas.fill((box.x, box.y + 3, 3, box.h - 6), "amber")
            box.inflate_ip(-20, -10)
            keys = ("left", "right") if selected else None
            if isinstance(line, Score):
                canvas.text(line.name, box.midleft, "bold", anchor="midleft", tip=SCORES[line.id])
                change = partial(self._change, index, line.down, line.up)
                less, more = line.down.reason or None, line.up.reason or None
                control = kit.cut_right(box, 130, 14)
                kit.stepper(
                    canvas, control, signed(line.level), change, keys=keys, no_less=less, no_more=more
                )
                cost = f"{signed(line.level + 1)} costs {line.cost}"
                canvas.text(cost, box.midright, "body", "faint" if more else "teal", anchor="midright")
                continue
            options, picked = line.options, line.options[line.chosen]
            change = partial(
                self._change, index, options[line.chosen - 1], options[(line.chosen + 1) % len(options)]
            )
            control = kit.cut_right(box, 260)
            kit.stepper(
                canvas,
                control,
                picked.label,
                change,
                keys=keys,
                tip=kit.Tooltip(picked.label, picked.text),
                signs="←→",
            )
            kit.runs(
                canvas, [link(self.app, line.prompt, picked.page)], (box.x, box.y + 5), "bold", width=box.w
            )

    def _draw_help(self, canvas: kit.Canvas, room: Rect, draft: DraftView) -> None:
        tips = [SCORES[score.id] for score in draft.scores]
        tips += [kit.Tooltip(q.options[q.chosen].label, q.options[q.chosen].text) for q in draft.questions]
        tip = tips[self.row.index]
        kit.cut_top(room, 12, 0)
        with canvas.clip(room):
            kit.paragraph(
                canvas, room, [kit.TextRun(f"{tip.title}. ", "ink", "bold"), tip.text], colour="dim"
            )

    def _change(self, row: int, down: Offer, up: Offer, step: int) -> None:
        self.row.index = row
        self.app.submit((up if step > 0 else down).command)

    def _edit_name(self) -> None:
        self.name = kit.FieldState(limit=_NAME_LENGTH)

    def _rename(self, text: str) -> None:
        if text.strip():
            self.app.submit(Describe(name=text))
            self.named = True

    def _end_edit(self) -> None:
        self.name = None

    def _pick_again(self) -> None:
        hero = self.app.game.view().party[0]
        self.app.submit(PickCharacter())
        self.app.submit(
            Describe(hero.name if self.named else None, "left" if hero.hand == "left" else "right")
        )
        self.warned = False

    def _begin(self, spendable: bool) -> None:
        if spendable and not self.warned:
            self.warned = True
            self.app.window.toast("You have points left to spend. Set out again to go without them.")
        else:
            self.app.submit(Begin())
