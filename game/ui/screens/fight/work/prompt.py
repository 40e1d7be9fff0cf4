"""The small prompt beside a door, a crate or a machine: a row for each way, with its time, noise and odds.

What a way would gain and cost is spelt out at the foot, for the row that is selected or under the mouse.
"""

from collections.abc import Iterable
from functools import partial

from pygame import Rect

from game.base.geometry import Tile
from game.protocol.commands import Choose
from game.protocol.prompts import Choice, Option
from game.ui import kit
from game.ui.screens.campaign.choices import consequence_runs
from game.ui.screens.fight.controls import Controls
from game.ui.widgets.log.sums import percent, sum_tip

_NARROWEST, _WIDEST, _PAD, _ROW, _KEY = 430, 560, 10, 25, 22
_RISKY = 44  # the room kept for the word that marks a dangerous way
# The widths of the columns for time, noise and odds.
_TIME, _NOISE, _ODDS = 52, 62, 46
_HARMS = ("harm", "lasting_harm", "fight")


def _duration(seconds: int) -> str:
    return f"{seconds} s" if seconds < 120 else f"{round(seconds / 60)} min"


def _details(option: Option) -> list[kit.TextRun]:
    if option.reason:
        return [kit.TextRun(option.reason, "amber", "small")]
    runs = [kit.TextRun(option.text, "dim", "small")] if option.text else []
    if consequences := consequence_runs([each for each in option.consequences if each.kind != "price"]):
        runs += [kit.TextRun("  ·  ", "faint", "small")] if runs else []
        runs += consequences
    return runs


class WorkPrompt:
    """One prompt. It lasts until the question is answered."""

    def __init__(self, controls: Controls, asked: Choice) -> None:
        self.asked, self._controls = asked, controls
        self._selected = next((n for n, option in enumerate(asked.options) if not option.reason), 0)
        self.considered = asked.options[self._selected]
        """The way whose noise and effects are shown on the map."""
        self.box = Rect()

    def lay_out(self, canvas: kit.Canvas, room: Rect) -> None:
        """Puts the panel on the side of the thing where it hides least, and finds the row under the mouse."""
        asked, camera = self.asked, self._controls.camera
        longest = max(canvas.text_width(option.label) for option in asked.options)
        wanted = 2 * _PAD + _KEY + longest + _RISKY + _TIME + _NOISE + _ODDS
        width = min(max(_NARROWEST, wanted), _WIDEST, room.w)
        inner = width - 2 * _PAD
        assert asked.at is not None
        self._text = kit.paragraph_height(canvas, asked.text, inner, "small")
        self._foot = max(
            kit.paragraph_height(canvas, _details(each), inner, "small") for each in asked.options
        )
        height = 2 * _PAD + _ROW + self._text + 4 + _ROW * len(asked.options) + self._foot + 8
        tiles = [tile for option in asked.options for each in option.consequences for tile in each.tiles]

        def on_screen(tiles: Iterable[Tile]) -> list[tuple[int, int]]:
            return [canvas.logical((point.x, point.y)) for point in map(camera.point, tiles)]

        thing, hero = on_screen((asked.at, self._controls.scene.here))
        people, touched = on_screen(token.tile for token in self._controls.field.tokens), on_screen(tiles)
        gap, box = round(1.8 * camera.tile_px / canvas.scale), Rect(0, 0, width, height)
        places = [
            box.move_to(midleft=(thing[0] + gap, thing[1])).clamp(room),
            box.move_to(midright=(thing[0] - gap, thing[1])).clamp(room),
            box.move_to(midtop=(thing[0], thing[1] + gap)).clamp(room),
            box.move_to(midbottom=(thing[0], thing[1] - gap)).clamp(room),
        ]

        def hidden(place: Rect) -> list[int]:
            around = place.inflate(gap // 2, gap // 2)
            return [sum(map(around.collidepoint, points)) for points in ([thing, hero], people, touched)]

        self.box = min(places, key=hidden)
        hovered = (
            option for option, row in zip(asked.options, self._rows(), strict=True) if canvas.hovered(row)
        )
        self.considered = next(hovered, asked.options[self._selected])

    def _rows(self) -> list[Rect]:
        top = self.box.y + _PAD + _ROW + self._text + 4
        return [
            Rect(self.box.x + 4, top + n * _ROW, self.box.w - 8, _ROW) for n in range(len(self.asked.options))
        ]

    def draw(self, canvas: kit.Canvas) -> None:
        asked, rows = self.asked, self._rows()
        canvas.ask((asked.title, asked.at))
        room = canvas.panel(self.box, "amber", pad=_PAD)
        canvas.hotspot(self.box, focusable=False)
        heading = kit.cut_top(room, _ROW, 0)
        for label, width in (("odds", _ODDS), ("heard at", _NOISE), ("time", _TIME)):
            canvas.text(label, kit.cut_right(heading, width, 0).midright, "small", "faint", anchor="midright")
        canvas.text(asked.title, heading.midleft, "bold", "amber", anchor="midleft", width=heading.w)
        kit.paragraph(canvas, room, asked.text, "small", "dim")
        for number, (option, row) in enumerate(zip(asked.options, rows, strict=True)):
            self._draw_row(canvas, row, option, number)
        foot = rows[-1].bottom + 3
        canvas.line((room.x, foot), (room.right, foot))
        kit.paragraph(canvas, (room.x, foot + 5, room.w, 0), _details(self.considered), "small")
        for key, step in (("up", -1), ("kp8", -1), ("down", 1), ("kp2", 1)):
            canvas.bind(key, partial(self._move, step))

    def _move(self, step: int) -> None:
        self._selected = (self._selected + step) % len(self.asked.options)

    def _draw_row(self, canvas: kit.Canvas, row: Rect, option: Option, number: int) -> None:
        choose = partial(self._controls.submit, Choose(option.id))
        press = kit.Button("", "", choose, disabled=option.reason or None).press
        if option is self.considered or number == self._selected:
            canvas.fill(row, "chosen" if number == self._selected else "hover", 4)
        canvas.hotspot(row, press)
        keys = [str(number + 1), *(["enter"] if number == self._selected else [])]
        for key in [*keys, "escape"] if "leaves" in option.stakes else keys:
            canvas.bind(key, press)
        faint, cells = "faint" if option.reason else None, row.inflate(-12, 0)
        canvas.text(
            str(number + 1), kit.cut_left(cells, _KEY, 0).midleft, "bold", faint or "amber", anchor="midleft"
        )
        if "leaves" in option.stakes:
            canvas.text(kit.key_label("escape"), cells.midright, "small", "amber", anchor="midright")
        else:
            self._draw_figures(canvas, cells, option, press)
        if any(each.kind in _HARMS for each in option.consequences):
            mark = canvas.text("risky", cells.midright, "small", faint or "red", anchor="midright")
            cells.w -= mark.w + 4
        canvas.text(option.label, cells.midleft, "body", faint or "ink", anchor="midleft", width=cells.w)

    def _draw_figures(self, canvas: kit.Canvas, cells: Rect, option: Option, press: kit.Action) -> None:
        """Draws the odds, noise and time, and cuts their columns off `cells`."""
        faint = "faint" if option.reason else None
        odds, noise, time = (kit.cut_right(cells, width, 0) for width in (_ODDS, _NOISE, _TIME))
        if option.chance is not None:
            colour = "green" if option.chance >= 0.65 else "amber" if option.chance >= 0.35 else "red"
            canvas.text(percent(option.chance), odds.midright, "bold", faint or colour, anchor="midright")
            canvas.hotspot(
                odds, press, sum_tip(option.label, option.terms, "Added to a d20."), focusable=False
            )
        elif not option.reason:
            canvas.text("sure", odds.midright, "small", "dim", anchor="midright")
        # A storm or a running machine shortens a noise, and the roof of a site caps it.
        at = self.asked.at
        earshot = self._controls.scene.earshot_at(at, option.noise) if at and option.noise else None
        heard = f"{earshot.metres if earshot else option.noise:,} m" if option.noise else "silent"
        canvas.text(
            heard, noise.midright, "small", faint or ("amber" if option.noise else "dim"), anchor="midright"
        )
        if option.seconds:
            canvas.text(_duration(option.seconds), time.midright, "small", faint or "ink", anchor="midright")
