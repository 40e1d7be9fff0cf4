"""The numbered choices under a scene's text, each with its odds and what it would gain and cost."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.protocol.commands import Choose, Command
from game.protocol.prompts import Consequence, Option
from game.ui import kit
from game.ui.kit.controls.scrolling import GUTTER
from game.ui.widgets.log.sums import percent, sum_tip

_TONES: dict[str, kit.Colour] = {"gain": "green", "loss": "red", "neutral": "violet", "unknown": "amber"}
_HEADINGS = {"always": "", "success": "If it works: ", "failure": "If it fails: "}
_INDENT, _ODDS, _MARGIN = 34, 62, 10  # the room for a choice's number, for its odds, and where it has none


def _joined(groups: Sequence[Sequence[kit.TextRun]], between: str) -> list[kit.TextRun]:
    runs: list[kit.TextRun] = []
    for group in groups:
        if runs and group:
            runs.append(kit.TextRun(between, "faint", "small"))
        runs += group
    return runs


def _listed(heading: str, consequences: Sequence[Consequence]) -> list[kit.TextRun]:
    """Returns the consequences as one coloured line under the heading.

    Losses come first, so that they are not missed at the end of a long line. A burden is the exception: it
    stays after the companion who brings it.
    """
    ordered = sorted(consequences, key=lambda each: each.tone != "loss" or each.kind == "burden")
    runs = _joined([[kit.TextRun(each.text, _TONES[each.tone], "small")] for each in ordered], ", ")
    return [kit.TextRun(heading, "dim", "small_bold"), *runs] if heading and runs else runs


def consequence_runs(consequences: Sequence[Consequence]) -> list[kit.TextRun]:
    """Words what a choice brings whatever happens, then if it works, then if it fails."""
    groups = [
        _listed(heading, [each for each in consequences if each.after == after])
        for after, heading in _HEADINGS.items()
    ]
    return _joined(groups, "  ·  ")


class ChoiceList:
    """Draws a scene's choices and takes the player's pick.

    Where a method is given `tight`, a choice's notes follow its label on the same line, to save height.
    """

    def __init__(self, options: Sequence[Option], submit: Callable[[Command], object]) -> None:
        self._options, self._submit = options, submit
        self._selected = 0 if len(options) == 1 else None
        self._scroll = kit.ScrollState()
        self._scrolled_to = self._selected
        available = [option for option in options if not option.reason]
        # What every answer would bring is said once, above them all.
        self._shared: list[Consequence] = []
        if len(available) > 1:
            for each in available[0].consequences:
                plain = each.after == "always" and each.kind != "price"
                if plain and all(each in option.consequences for option in available):
                    self._shared.append(each)
        # Progress is worth a mention only where some other answer would make none.
        self._all_progress = all("progress" in option.stakes for option in available)

    def _notes(self, option: Option) -> list[kit.TextRun]:
        groups = [[kit.TextRun(text, "dim", "small")] for text in (option.text, option.reason) if text]
        # The option's own text gives its price.
        own = [each for each in option.consequences if each not in self._shared and each.kind != "price"]
        if "progress" in option.stakes and not (self._all_progress or option.reason):
            groups.append([kit.TextRun("moves things on", "green", "small")])
        return _joined([*groups, consequence_runs(own)], "  ·  ")

    def _words(self, option: Option, tight: bool) -> list[kit.TextRun]:
        label = kit.TextRun(option.label, "faint" if option.reason else "ink", "bold")
        return _joined([[label], self._notes(option)], "    " if tight else "\n")

    def _heading(self) -> list[kit.TextRun]:
        return _listed("Whatever you choose: ", self._shared)

    def _heights(self, canvas: kit.Canvas, width: int, tight: bool) -> list[int]:
        """Returns the height of the heading and then of each choice, including the gap after it."""
        heading = kit.paragraph_height(canvas, self._heading(), width, "small")
        heights = [heading + 4 if heading else 0]
        for option in self._options:
            words = kit.paragraph_height(canvas, self._words(option, tight), _text_width(option, width))
            heights.append(words + 2 * _padding(tight) + _gap(tight))
        return heights

    def height(self, canvas: kit.Canvas, width: int, tight: bool) -> int:
        return sum(self._heights(canvas, width, tight))

    def draw(self, canvas: kit.Canvas, box: Rect, tight: bool) -> None:
        """A list that is too long for the box scrolls, and follows the selected choice."""
        heights = self._heights(canvas, box.w, tight)
        if sum(heights) > box.h:
            heights = self._heights(canvas, box.w - GUTTER, tight)
        if self._selected is not None and self._selected != self._scrolled_to:
            self._scroll.offset, self._scrolled_to = (
                sum(heights[: self._selected + 2]) - box.h,
                self._selected,
            )
        with kit.scroll_area(canvas, box, self._scroll, sum(heights), keys=False) as body:
            kit.paragraph(canvas, kit.cut_top(body, heights[0], 0), self._heading(), "small")
            for index, height in enumerate(heights[1:]):
                self._draw_option(canvas, kit.cut_top(body, height - _gap(tight), _gap(tight)), index, tight)
        if len(self._options) > 1:
            canvas.bind("up", partial(self._move_selection, -1))
            canvas.bind("down", partial(self._move_selection, 1))

    def _move_selection(self, step: int) -> None:
        self._selected = (min(step, 0) if self._selected is None else self._selected + step) % len(
            self._options
        )

    def _draw_option(self, canvas: kit.Canvas, box: Rect, index: int, tight: bool) -> None:
        option, selected = self._options[index], index == self._selected
        tip = sum_tip(option.label, option.terms, "Added to a d20.") if option.terms else None
        choose = partial(self._submit, Choose(option.id))
        item = kit.Button("", "", choose, selected, disabled=option.reason or None, tip=tip)
        kit.button(canvas, box, item)
        for key in (str(index + 1), f"kp{index + 1}", *(("enter", "space") if selected else ())):
            canvas.bind(key, item.press)
        faint, top = "faint" if option.reason else None, box.y + _padding(tight)
        canvas.text(str(index + 1), (box.x + 13, top), "bold", faint or "amber")
        room = Rect(box.x + _INDENT, top, _text_width(option, box.w), 0)
        kit.paragraph(canvas, room, self._words(option, tight))
        if option.chance is not None:
            colour = "green" if option.chance >= 0.65 else "amber" if option.chance >= 0.35 else "red"
            end = (box.right - _MARGIN, box.centery)
            canvas.text(percent(option.chance), end, "heading", faint or colour, anchor="midright")


def _text_width(option: Option, width: int) -> int:
    return width - _INDENT - (_MARGIN if option.chance is None else _ODDS)


def _padding(tight: bool) -> int:
    return 2 if tight else 6


def _gap(tight: bool) -> int:
    return 3 if tight else 5
