"""The tutorial panel, which follows the player through a lesson's steps and says what to do next.

A step ends when one of its cues occurs or the player reaches its flagged tile. A cue (see
`game/view/cues.py`) names something that the player has just done, or something that is true of the fight. A
step with neither waits until the player has read it.
"""

from functools import partial

from pygame import Rect

from game.content.schema.modes.teaching import Cue, LessonStep
from game.ui import kit
from game.ui.context import AppContext
from game.ui.screens.fight.controls import Controls
from game.ui.screens.teaching.course import lesson_order
from game.ui.screens.teaching.wording import keys_in, with_key_caps
from game.view import cues

SKIP = "shift+n"
_PAD, _HEAD = 12, 28
_FALLEN = "You are down. That can happen to a good plan too: the dice are real. Try again, with new ones."
_CUT_SHORT = "The fight is over, but this lesson's goal was to {goal}."
_SPOILT = "In a campaign you would carry on from here, but this lesson's goal was to {goal}."
_LAST = "That is all you need to set out. Tips will explain the rest as it comes up."


class Coach:
    def __init__(self, app: AppContext, name: str) -> None:
        self._app, self._name, self.lesson = app, name, app.content.lesson[name]
        self._order = lesson_order(app)
        self.step_index, self.remark = 0, ""
        self.verdict: bool | None = None
        """Whether the lesson was passed, or None while it is still running."""
        self._commands_seen = len(app.game.journal)
        self._state_cues: set[Cue] = app.game.look.cues(app.game.view(), None)

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.step_index]

    @property
    def _ends_the_basics(self) -> bool:
        """Whether this is the last of the lessons that a newcomer needs."""
        lessons = self._app.content.lesson
        return [name for name in self._order if not lessons[name].further][-1:] == [self._name]

    @property
    def waits_for_reader(self) -> bool:
        """Whether the current step has nothing to do but be read."""
        last = self.step_index == len(self.lesson.steps) - 1
        return not (self.step.until or self.step.mark or (last and self.lesson.passes))

    def follow(self, controls: Controls) -> None:
        """Advances the lesson by what has happened since the last frame.

        It also tells `controls` which tile and keys to point out.
        """
        game, scene = self._app.game, controls.scene
        if controls.downfall or (scene.field.outcome and controls.motion.playback.undecided):
            return
        command_cues: set[Cue] = set()
        if self._commands_seen != len(game.journal) and self.verdict is None:
            self._commands_seen, self._state_cues = len(game.journal), game.look.cues(scene.view, None)
            command_cues = cues.command_cues(game.journal[-1].command, self._app.told)
            now = command_cues | self._state_cues
            self.remark = next((text for cue, text in self.lesson.remarks.items() if cue in now), "")
            # If the player acts instead of pressing "Go on", skip the steps that only wait to be read.
            while self.waits_for_reader and self.step_index < len(self.lesson.steps) - 1:
                self.step_index += 1
        cursor = controls.aiming
        shown: dict[Cue, bool] = {
            "foe_examined": bool(cursor and not cursor.offer and cursor.token and cursor.token.side),
            "cover_shown": controls.show_cover,
            "threat_shown": controls.show_threat,
        }
        active_cues = self._state_cues | {cue for cue, on in shown.items() if on}
        while self.verdict is None and (
            (command_cues | active_cues).intersection(self.step.until) or scene.here == self._flag
        ):
            command_cues = set()
            self.go_on()
        if scene.field.outcome and self.verdict is None:
            self._finish(scene.field.outcome in self.lesson.passes)
        if self.verdict is None and active_cues.intersection(self.lesson.fails):
            self._finish(False)
        live = self.verdict is None
        controls.flag = self._flag if live else None
        # A key named in a remark, such as reload for an empty gun, takes priority over the step's keys.
        taught = keys_in(self.remark) or keys_in(self.step.text)
        controls.taught_keys = tuple(taught) if live and not controls.aiming else ()
        controls.upcoming_keys = tuple(
            key for step in self.lesson.steps[self.step_index :] for key in keys_in(step.text)
        )

    @property
    def _flag(self) -> tuple[int, int] | None:
        return self.lesson.tiles(str(self.step.mark))[0] if self.step.mark else None

    def go_on(self) -> None:
        if self.step_index < len(self.lesson.steps) - 1:
            self.step_index += 1
        else:
            self._finish(True)

    def _finish(self, passed: bool) -> None:
        """Ends the lesson. Passing it marks the tips that it covers as seen."""
        self.verdict, window = passed, self._app.window
        if passed and (taught := [tip for tip in self.lesson.tips if tip not in window.settings.tips_seen]):
            window.settings.tips_seen += taught
            window.save_settings()

    def _buttons(self) -> list[kit.Button]:
        app, later = self._app, self._order[self._order.index(self._name) + 1 :]
        onward = partial(app.start_lesson, later[0]) if later else app.new_campaign
        if self.verdict is None:
            read = kit.Button("Go on", "enter", self.go_on, primary=True)
            skip = kit.Button("Skip lesson", SKIP, onward)
            return [read, skip] if self.waits_for_reader else [skip]
        again = partial(app.start_lesson, self._name)
        if not self.verdict:
            return [
                kit.Button("Try again", "enter", again, primary=True),
                kit.Button("Skip lesson", SKIP, onward),
            ]
        if later and self._ends_the_basics:
            return [
                kit.Button("Begin a campaign", "enter", app.new_campaign, primary=True),
                kit.Button("Further lessons", SKIP, onward),
                kit.Button("Title", "t", app.to_title),
            ]
        return [
            kit.Button("Next lesson" if later else "Begin a campaign", "enter", onward, primary=True),
            kit.Button("Play it again", "r", again),
            kit.Button("Title", "t", app.to_title),
        ]

    def _press(self, key: str) -> None:
        if action := self._app.window.frame.keys.get(key):
            action()

    def _prose(self) -> list[kit.TextRun]:
        if self.verdict is None:
            said = with_key_caps(self.step.text, self._press)
        elif self.verdict:
            closing = f"\n\n{_LAST}" if self._ends_the_basics else ""
            said = with_key_caps(self.lesson.text + closing)
        else:
            field = self._app.game.view().field
            if self._state_cues.intersection(self.lesson.fails):
                return [kit.TextRun(_SPOILT.format(goal=self.lesson.goal))]
            fallen = field and field.outcome == "defeated"
            return [kit.TextRun(_FALLEN if fallen else _CUT_SHORT.format(goal=self.lesson.goal))]
        remark = [
            kit.TextRun(run.text, run.colour or "teal", run.style) for run in with_key_caps(self.remark)
        ]
        return [*remark, kit.TextRun("\n"), *said] if remark else said

    def height(self, canvas: kit.Canvas, width: int) -> int:
        """Returns the panel's height.

        It allows at least three lines, so that the map does not jump from step to step.
        """
        text = kit.paragraph_height(canvas, self._prose(), width - 2 * _PAD)
        return max(text, 3 * canvas.line_height()) + _HEAD + 2 * _PAD

    def draw(self, canvas: kit.Canvas, rect: Rect, busy: bool) -> None:
        """Draws the panel.

        While the player is `busy` with a cursor, a menu or a question, the Enter button is left out.
        """
        edge = {None: "teal", True: "amber", False: "red"}[self.verdict]
        if self.verdict is not None:
            canvas.ask(self._name, unasked=True)
        room = canvas.panel(rect, edge, pad=_PAD)
        head = kit.cut_top(room, _HEAD, 4).move(0, -4)
        for button in reversed([each for each in self._buttons() if not (busy and each.key == "enter")]):
            kit.button(canvas, kit.cut_right(head, button.width(canvas), 6), button)
        # The basic lessons are counted on their own, so that a newcomer sees how few they are.
        lessons = self._app.content.lesson
        counted = [name for name in self._order if self.lesson.further or not lessons[name].further]
        number = f"{counted.index(self._name) + 1}/{len(counted)}"
        title = f"{number}  {self.lesson.name.upper()}"
        end = (
            canvas.text(title, head.midleft, "heading", edge, anchor="midleft", width=head.w // 2).right + 14
        )
        state = {None: f"Goal: {self.lesson.goal}", True: "Passed", False: "Not passed"}[self.verdict]
        canvas.text(state, (end, head.centery), "body", "dim", anchor="midleft", width=head.right - end)
        kit.paragraph(canvas, room, self._prose())
