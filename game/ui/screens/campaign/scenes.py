"""The panel of a story scene: a picture, the text, the results of the last choice, and the next choices.

The overworld, shop and tactical screens each embed a `ScenePanel`. `choices.py` draws the choices, and
`scene_die.py` animates the roll of a check.
"""

from collections.abc import Callable
from itertools import takewhile

from pygame import Rect, Surface

from game.base.streams import derive_seed
from game.protocol import events as ev
from game.protocol.commands import Command
from game.protocol.prompts import Choice
from game.ui import kit
from game.ui.context import AppContext
from game.ui.render.vista.frame import draw_vista, party_figures
from game.ui.screens.campaign.backdrops import figure_here, vista_here
from game.ui.screens.campaign.choices import ChoiceList
from game.ui.screens.campaign.scene_die import SETTLED, draw_scene_die
from game.ui.settings import PACES
from game.ui.widgets import faces
from game.ui.widgets.log.digest import digest
from game.ui.widgets.log.entries import LogEntry
from game.ui.widgets.log.rows import linked
from game.view.campaign.records import Likeness

_OUTCOMES = (ev.Noted, ev.Harmed, ev.Healed, ev.Handled, ev.StatusChanged, ev.Fell)
_WIDTH, _PAD, _DIE = 860, 14, 54
_BUST = 68
_LEAST_STORY = 63  # three lines, which are kept for the story however long the choices are
_FRAME = 1 / 60  # seconds
_PICTURE, _LEAST_PICTURE = 0.6, 64  # the picture's largest share of the height, and its least height


class ScenePanel:
    def __init__(self, app: AppContext, submit: Callable[[Command], object]) -> None:
        self._app, self._submit = app, submit
        self._prompt: Choice | None = None
        self._scroll = kit.ScrollState()
        self._choices = ChoiceList((), submit)
        self._results: list[LogEntry] = []
        self._check: ev.Checked | None = None
        self._die_seconds = 0.0

    def _open(self, prompt: Choice) -> None:
        """Starts a new prompt, and picks which of the last command's events to report in it.

        After a choice in a scene, it reports them all. Otherwise, as after a journey, it reports only the
        effects at the very end, and only if the prompt has a single option.
        """
        self._prompt, self._scroll = prompt, kit.ScrollState()
        self._choices = ChoiceList(prompt.options, self._submit)
        asked, events = self._app.answered, self._app.told
        if not (isinstance(asked, Choice) and asked.topic == "scene"):
            last = takewhile(lambda event: isinstance(event, _OUTCOMES), reversed(events))
            events = list(last)[::-1] if len(prompt.options) == 1 else []
        self._results = digest(events, self._app.content.ruleset.d20.threshold)
        self._check = next((e for e in reversed(events) if isinstance(e, ev.Checked) and e.who.friend), None)
        self._die_seconds = 0

    def draw(self, canvas: kit.Canvas, over: Rect, prompt: Choice, *, pictured: bool = True) -> None:
        """Fills `over` with a picture and the text below it. Unless `pictured`, the picture is left out."""
        if prompt is not self._prompt:
            self._open(prompt)
        width = min(_WIDTH, over.w - 24) - 2 * _PAD
        results = [self._result_height(canvas, result, width - 14) for result in self._results]
        # The words are set tighter, and the story smaller, only if they would not fit otherwise.
        for tight, style in ((False, "large"), (False, "body"), (True, "body")):
            text = kit.paragraph_height(canvas, prompt.text, width - 14, style)
            story = text + sum(results) + (12 if results else 0)
            choices = self._choices.height(canvas, width, tight)
            fixed = choices + 2 * _PAD + 10
            if story + fixed <= over.h - _LEAST_PICTURE:
                break
        words = over.copy()
        tall = max(_LEAST_PICTURE, min(int(over.h * _PICTURE), (over.h - story - fixed) // 20 * 20))
        picture = kit.cut_top(words, tall, 0)
        if pictured:
            canvas.panel(picture)
            self._draw_picture(canvas, picture, prompt)
        room = canvas.panel(words, "#7a5c2c", pad=_PAD).move_to(w=width, centerx=words.centerx)
        room.h = min(room.h, story + fixed - 2 * _PAD + 4)
        foot = kit.cut_bottom(room, min(choices, room.h - 10 - min(story, _LEAST_STORY)), 10)
        with kit.scroll_area(canvas, room, self._scroll, story) as body:
            rolled = [pair for pair in zip(self._results, results, strict=True) if pair[0].roll]
            for result, height in rolled:
                self._draw_result(canvas, kit.cut_top(body, height, 0), result)
            kit.paragraph(canvas, kit.cut_top(body, text, 10), prompt.text, style)
            for result, height in zip(self._results, results, strict=True):
                if not result.roll:
                    self._draw_result(canvas, kit.cut_top(body, height, 0), result)
        self._choices.draw(canvas, foot, tight)

    def _draw_picture(self, canvas: kit.Canvas, box: Rect, prompt: Choice) -> None:
        app, who = self._app, self._app.campaign.pictured
        sprites, figures = app.sprites, []
        if box.h > 2 * _LEAST_PICTURE:
            party = [
                m for m in app.game.view().party if not (who and (m.name, m.face) == (who.name, who.face))
            ]
            in_care = [ward.who for ward in app.campaign.wards if ward.who.face != (who.face if who else 0)]
            figures = party_figures(sprites, party, [sprites.figure(w.art, face=w.face) for w in in_care])
        if who:
            figures.append((self._figure(prompt, who), 0.87))
        draw_vista(canvas, box, app.content, vista_here(app), figures)
        if who and sprites.has_bust(who.art, who.face) and box.h >= _BUST + 20:
            self._draw_speaker(canvas, box, who)
        if check := self._check:
            pace = 0 if app.window.settings.reduced_motion else PACES[app.window.settings.animation]
            self._die_seconds = min(SETTLED, self._die_seconds + _FRAME / pace) if pace else SETTLED
            draw_scene_die(
                canvas, box, check.roll, check.passed, self._die_seconds, app.window.settings.tints
            )
        room = box.w - 80
        style = "title" if canvas.text_width(prompt.title, "title") <= room // 2 else "heading"
        plate = Rect(box.x + 10, box.y + 10, min(room, canvas.text_width(prompt.title, style) + 28), 44)
        canvas.fill(plate, "#0e0c10e0", 5)
        canvas.text(prompt.title, plate.center, style, "amber", anchor="center", width=plate.w - 16)

    def _figure(self, prompt: Choice, who: Likeness) -> Surface:
        app = self._app
        if app.sprites.has_bust(who.art, who.face):
            return app.sprites.figure(who.art, face=who.face, flip=True)
        return figure_here(app, who.art, derive_seed(prompt.title), flip=True)

    def _draw_speaker(self, canvas: kit.Canvas, box: Rect, who: Likeness) -> None:
        """Draws the face of the person in the picture, beside their figure, with their name under it."""
        side = 2 * _BUST if box.h >= 3 * _BUST else _BUST
        frame = Rect(0, 0, side, side).move_to(topright=(box.x + box.w * 78 // 100, box.y + 10))
        canvas.fill(frame.inflate(6, 6), "#0e0c10e0", 6)
        faces.draw_bust(canvas, frame, self._app, who.art, who.face)
        if who.name and box.h >= side + 44:
            width = canvas.text_width(who.name, "bold") + 16
            plate = Rect(0, 0, width, 24).move_to(midtop=(frame.centerx, frame.bottom + 4))
            canvas.fill(plate, "#0e0c10e0", 5)
            canvas.text(who.name, plate.center, "bold", anchor="center")

    def _result_text(self, result: LogEntry) -> list[kit.TextRun]:
        if result.roll:
            return linked(result.working, self._app.open_codex)
        colour = "teal" if result.colour == "ink" and not result.result else result.colour
        working = linked(result.working, self._app.open_codex, colour)
        end = kit.TextRun(f": {result.result}" if result.result else "", result.result_colour)
        return [kit.TextRun("›  ", "faint"), kit.TextRun(f"{result.headline} ", colour), *working, end]

    def _result_height(self, canvas: kit.Canvas, result: LogEntry, width: int) -> int:
        if result.roll:
            return 38 + kit.paragraph_height(canvas, self._result_text(result), width - _DIE - 8)
        return 2 + kit.paragraph_height(canvas, self._result_text(result), width)

    def _draw_result(self, canvas: kit.Canvas, box: Rect, result: LogEntry) -> None:
        canvas.hotspot(box, tip=result.tip)
        if roll := result.roll:
            box.h -= 8
            canvas.fill(box, "raised", 5)
            colour = "red" if result.result_colour == "dim" else "green"
            kit.d20(canvas, roll.die, kit.cut_left(box, _DIE, 0).center, 42)
            head = kit.cut_top(box, 25, 0)
            end = canvas.text(
                result.result.capitalize(), (head.right - 10, head.y + 4), "bold", colour, anchor="topright"
            )
            canvas.text(result.headline, (head.x, head.y + 4), "bold", width=end.x - head.x - 8)
            box.w -= 8
        kit.paragraph(canvas, box, self._result_text(result))
