"""The tactical screen: lays out the map, the cards, the action bar and the log."""

from typing import TYPE_CHECKING

from pygame import Rect

from game.base.errors import GameError
from game.protocol.prompts import Choice
from game.ui import kit
from game.ui.campaign.scenes import ScenePanel
from game.ui.fight import actions, instruments, premises, prompts
from game.ui.fight.backdrop import Backdrop
from game.ui.fight.board import draw_board
from game.ui.fight.controls import Controls
from game.ui.fight.party import draw_party
from game.ui.fight.target import draw_target
from game.ui.log import LogPanel
from game.view.records import FieldView, Offer

if TYPE_CHECKING:
    from game.ui.app import App

_SIDEBAR, _BAR, _TOOLS, _GAP = 330, 65, 24, 6
_CARD, _MINIMAP = 400, (120, 260)


class FightScreen(kit.Screen):
    def __init__(self, app: "App") -> None:
        self._app = app
        self._log = LogPanel(app)
        self._scroll = kit.ScrollState()
        self._fixtures = kit.ScrollState()
        self._story = ScenePanel(app, lambda command: self.controls.submit(command))
        self._considered: Offer | None = None
        self._open(self._field())

    def _field(self) -> FieldView:
        field = self._app.game.view().field
        if field is None:
            raise GameError("There is no fight to show.")
        return field

    def _open(self, field: FieldView) -> None:
        self.controls = Controls(self._app, field)
        self._bar = 0
        self._backdrop = Backdrop(field, self._app.content.terrain)

    def update(self, seconds: float) -> bool:
        return self.controls.motion.advance(seconds)

    def draw(self, canvas: kit.Canvas) -> None:
        field = self._field()
        if field.ground is not self.controls.scene.field.ground:
            self._open(field)
        elif field is not self.controls.scene.field:
            self.controls.renew(field)
            self._scroll, self._considered = kit.ScrollState(), None
        controls = self.controls
        asked = prompts.question(controls)
        prompt, exploring = controls.scene.view.prompt, controls.scene.exploring
        story = prompt if isinstance(prompt, Choice) and prompt.topic == "scene" else None
        slots = [] if asked or story else actions.slots(controls)

        board = canvas.rect
        side = kit.cut_right(board, _SIDEBAR, 0).inflate(-2 * _GAP, -2 * _GAP)
        log = (
            kit.cut_bottom(board, max(126, board.h // 6), 0).inflate(-_GAP, -_GAP).move(_GAP // 2, -_GAP // 2)
        )
        # The bar never shrinks during a fight, so that the map does not jump as actions come and go.
        least = 0 if exploring and not controls.aiming else max(_BAR, self._bar)
        self._bar = max([least, *(place.bottom for place in actions.places(canvas, log.w, slots))])
        bar = kit.cut_bottom(board, 0 if asked or story else self._bar + _GAP, _GAP).move_to(x=log.x, w=log.w)
        clear = board.inflate(-2 * _GAP, -2 * _GAP)
        header = kit.cut_top(clear, instruments.STRIP, _GAP)
        tools = kit.cut_bottom(clear, _TOOLS, _GAP)
        panel = kit.cut_left(clear, prompts.WIDTH, 0) if asked else Rect()
        self._aim_camera(canvas, board, clear)

        if not controls.confirming:
            controls.bind(canvas)
        draw_board(canvas, board, controls, self._backdrop, [header, tools, panel], self._considered)
        instruments.draw_header(canvas, header, controls.scene)
        instruments.draw_tools(canvas, tools, controls)
        self._log.draw(canvas, log)
        considered = actions.draw_bar(canvas, bar, controls, slots)
        if considered != self._considered:
            self._considered = considered
            canvas.animate()
        draw_party(canvas, side, self._app, controls.scene)
        minimap = kit.cut_bottom(side, min(max(side.h - _CARD - _GAP, _MINIMAP[0]), _MINIMAP[1]), _GAP)
        if exploring and not (controls.aiming and controls.aiming.offer):
            premises.draw_place(canvas, side, controls, self._fixtures)
        else:
            draw_target(canvas, side, controls, considered)
        instruments.draw_minimap(canvas, minimap, controls, self._backdrop)
        if asked:
            if controls.confirming:
                canvas.frame.block()
            prompts.draw_question(canvas, panel, controls, asked, self._scroll)
        elif story:
            self._story.draw(canvas, board, story)

    def _aim_camera(self, canvas: kit.Canvas, board: Rect, clear: Rect) -> None:
        controls, scene = self.controls, self.controls.scene
        subjects = [] if scene.exploring else [friend.tile for friend in scene.friends]
        if target := scene.marks.get(controls.target or 0):
            subjects.append(target.tile)
            subjects += [foe.tile for foe in scene.foes if foe.metres <= max(30, target.metres * 1.3)]
        controls.camera.place(canvas.pixels(board), canvas.scale)
        controls.camera.follow(scene.here, subjects, canvas.pixels(clear))
