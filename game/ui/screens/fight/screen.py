"""The tactical screen: lays out the map, the cards, the action bar and the log."""

from functools import partial
from typing import TYPE_CHECKING

import msgspec
from pygame import Rect

from game.base.errors import GameError
from game.protocol.prompts import Choice
from game.ui import kit
from game.ui.screens.campaign.scenes import ScenePanel
from game.ui.screens.fight import actions, map_objects
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.map.backdrop import Backdrop
from game.ui.screens.fight.map.board import draw_board
from game.ui.screens.fight.panels import bar, bar_layout, hud, prompts
from game.ui.screens.fight.panels.downfall import Downfall
from game.ui.screens.fight.panels.examined import draw_examined
from game.ui.screens.fight.panels.party import draw_party
from game.ui.screens.fight.panels.target import draw_target
from game.ui.screens.teaching.coach import SKIP, Coach
from game.ui.widgets.log import LogPanel
from game.view.records import FieldView, Offer

if TYPE_CHECKING:
    from game.ui.context import AppContext

_SIDEBAR, _TOOLS, _GAP = 330, 24, 6
_CARDS, _MINIMAP, _TIP = 590, (104, 260), 380
# The height of the longest tip, and the room to leave between a tip and a figure.
_TIP_HEIGHT, _TIP_MARGIN = 160, 60


class FightScreen(kit.Screen):
    rebindable = clears_itself = True

    def __init__(self, app: "AppContext") -> None:
        self._app = app
        self._log = LogPanel(app)
        self._scroll, self._listing = kit.ScrollState(), kit.ScrollState()
        self._story = ScenePanel(app, lambda command: self.controls.submit(command))
        self._cards, self._log_still, self._bar = kit.CachedPanel(), kit.CachedPanel(), kit.CachedPanel()
        self._header, self._tools, self._question = (kit.CachedPanel(floating=True) for _ in range(3))
        self._considered: Offer | None = None
        self._slots: tuple[object, list[actions.BarSlot]] = None, []
        self._hero_card = Rect()
        lesson = app.game.look.tutorial()
        self.coach = Coach(app, lesson) if lesson else None
        self._open(self._field())

    @property
    def exploring(self) -> bool:
        return self.controls.scene.exploring

    def _field(self) -> FieldView:
        field = self._app.game.view().field
        if field is None:
            raise GameError("There is no fight to show.")
        return field

    def _open(self, field: FieldView) -> None:
        self.controls = Controls(self._app, field)
        # The view's ground grows as a site is explored.
        # The whole is painted once, and what is unexplored is veiled.
        self._scenery = self._app.game.look.scenery()
        self._backdrop = Backdrop(msgspec.structs.replace(field, ground=self._scenery), self._app.content)

    def update(self, seconds: float) -> bool:
        return self.controls.motion.advance(seconds)

    def _catch_up(self) -> None:
        field = self._field()
        if self._app.game.look.scenery() is not self._scenery:
            self._open(field)
        elif field is not self.controls.field:
            self.controls.renew(field)
            self._scroll, self._considered = kit.ScrollState(), None
        if self.coach:
            self.coach.follow(self.controls)

    def draw(self, canvas: kit.Canvas) -> None:
        self._catch_up()
        if fall := self.controls.downfall:
            self._draw_downfall(canvas, fall)
            return
        controls, coach, prompt = self.controls, self.coach, self.controls.scene.view.prompt
        judged = coach is not None and coach.verdict is not None
        # A lesson ends with the coach's verdict instead, once the last shots have been seen.
        asked = None if judged or (coach and controls.scene.field.outcome) else prompts.question(controls)
        # The result waits for the last shots, but its answers, on the bar, do not.
        withheld = asked is not None and asked.final and controls.motion.playback.undecided
        story = prompt if isinstance(prompt, Choice) and prompt.topic == "scene" else None

        board = canvas.rect
        side = kit.cut_right(board, _SIDEBAR, 0).inflate(-2 * _GAP, -2 * _GAP)
        log = kit.cut_bottom(board, max(126, board.h // 6), 0).inflate(-_GAP, -_GAP).move(3, -3)
        # The row is kept through a question, so that the map does not jump.
        row = kit.cut_bottom(board, bar.HEIGHT + _GAP, _GAP).move_to(x=log.x, w=log.w, h=bar.HEIGHT)
        clear = board.inflate(-2 * _GAP, -2 * _GAP)
        header = kit.cut_top(clear, hud.STRIP, _GAP)
        advice = kit.cut_top(clear, coach.height(canvas, clear.w), _GAP) if coach else Rect()
        tools = kit.cut_bottom(clear, _TOOLS, _GAP)
        # A fight's result is short and asks nothing of the map, so the camera does not make way for it.
        spare = clear.copy() if asked and asked.final else clear
        panel = kit.cut_left(spare, prompts.WIDTH, 0) if asked and not withheld else Rect()
        minimap = kit.cut_bottom(side, min(max(side.h - _CARDS - _GAP, _MINIMAP[0]), _MINIMAP[1]), _GAP)
        self._aim_camera(canvas, board, clear)
        if story or controls.menu:
            # A scene or a menu needs the map's corners, so a tip lies over the cards.
            self.tip_spot = Rect(0, 0, min(_TIP, side.w), 0).move_to(bottomright=side.bottomright)
        else:
            self.tip_spot = self._free_corner(canvas, spare)

        canvas.clear(but=canvas.pixels(board))
        if not controls.confirming:
            controls.bind(canvas)
        draw_board(canvas, board, controls, self._backdrop, [header, advice, tools, panel], self._considered)
        if judged:
            canvas.frame.block()
        # Colours and key labels come from the settings.
        shows = controls.scene, msgspec.msgpack.encode(self.window.settings)
        self._header.draw(canvas, header, shows, partial(hud.draw_header, canvas, scene=controls.scene))
        self._log_still.draw(canvas, log, (shows, self._log.shows), partial(self._log.draw, canvas))
        viewing = controls.menu, controls.show_cover, controls.show_threat, controls.camera.tile_px
        if not controls.confirming:
            draw_tools = partial(hud.draw_tools, canvas, controls=controls)
            self._tools.draw(canvas, tools, (shows, viewing), draw_tools)
        if coach:
            coach.draw(canvas, advice, bool(asked or controls.aiming or controls.menu))
        if not (asked or story or judged):
            self._draw_bar(canvas, row, shows)
        elif asked and asked.final:
            answers = [kit.Button(each.option.label, each.key, each.action) for each in asked.answers]
            kit.button_row(canvas, row, answers)
        elif isinstance(prompt, Choice) and len(prompt.options) > 1 and not judged:
            hint = "Pick an answer with its number, or click it."
            canvas.text(hint, row.move(6, 0).midleft, "body", "dim", anchor="midleft")
        self._draw_cards(canvas, side, shows)
        hud.draw_minimap(canvas, minimap, controls, self._backdrop)
        if coach and coach.step.panel and not judged:
            target = side.move_to(y=self._hero_card.bottom, h=side.bottom - self._hero_card.bottom)
            lit = {"hero": self._hero_card, "target": target, "log": log}[coach.step.panel]
            for grown in (0, 2):
                canvas.outline(lit.inflate(grown, grown), "teal")
        if asked:
            if controls.confirming:
                canvas.frame.block()
            if not withheld:
                self._draw_question(canvas, panel, asked, shows)
            prompts.bind_answers(canvas, asked)
        elif story:
            canvas.fill(board, "ground")  # or the map would show at its corners
            self._story.draw(canvas, board, story)
        hud.draw_view_menu(canvas, tools, controls)
        if controls.hurried:
            controls.hurried = False
            canvas.animate()

    def _free_corner(self, canvas: kit.Canvas, area: Rect) -> Rect:
        """Where a tip's lower edge goes: in the corner of the map where it hides the fewest figures."""
        camera, card = self.controls.camera, Rect(0, 0, min(_TIP, area.w), _TIP_HEIGHT)
        figures = [camera.point(token.tile) for token in self.controls.field.tokens]
        corners = [
            card.move_to(bottomright=area.bottomright),
            card.move_to(bottomleft=area.bottomleft),
            card.move_to(topright=area.topright),
            card.move_to(topleft=area.topleft),
        ]

        def hidden(corner: Rect) -> int:
            around = canvas.pixels(corner.inflate(_TIP_MARGIN, _TIP_MARGIN))
            return sum(around.collidepoint(figure) for figure in figures)

        best = min(corners, key=hidden)
        return Rect(best.x, best.bottom, best.w, 0)

    def _draw_downfall(self, canvas: kit.Canvas, fall: Downfall) -> None:
        """The log, the minimap and the target's card are left out, since they know how it ends."""
        controls, board = self.controls, canvas.rect
        side = kit.cut_right(board, prompts.WIDTH, 0).inflate(-2 * _GAP, -2 * _GAP)
        row = kit.cut_bottom(board, kit.BUTTON_HEIGHT + 2 * _GAP, 0).inflate(-2 * _GAP, -2 * _GAP)
        clear = board.inflate(-2 * _GAP, -2 * _GAP)
        header = kit.cut_top(clear, hud.STRIP, _GAP)
        controls.camera.place(canvas.pixels(board), canvas.scale)
        controls.camera.follow(controls.scene.here, fall.places, canvas.pixels(clear))
        self.tip_spot = self._free_corner(canvas, clear)
        canvas.clear(but=canvas.pixels(board))
        draw_board(canvas, board, controls, self._backdrop, [header], None)
        hud.draw_header(canvas, header, controls.scene)
        controls.hurried = False
        canvas.bind("escape", self._app.open_menu)
        # The blow is seen before it is told, and no key can pass it by.
        if fall.page.stage == "fall" and controls.motion.playback.undecided:
            return
        canvas.ask((fall, fall.number), unasked=fall.number == 0)
        draw_party(canvas, side, self._app, controls.scene)
        told = prompts.PanelQuestion(*fall.heading(controls.scene), [], rolls=fall.rows(), keeps_rolls=True)
        prompts.draw_question(canvas, side, controls, told, self._scroll)
        buttons = [kit.Button("Go on", "enter", partial(self._turn_page, False), primary=True)]
        if not fall.last:
            buttons.append(kit.Button("Skip to the end", SKIP, partial(self._turn_page, True)))
        kit.button_row(canvas, row, buttons)

    def _turn_page(self, to_the_end: bool) -> None:
        self._scroll = kit.ScrollState()
        self.controls.turn_page(to_the_end)

    def _draw_question(
        self, canvas: kit.Canvas, panel: Rect, asked: prompts.PanelQuestion, shows: object
    ) -> None:
        controls, scroll = self.controls, self._scroll
        draw = partial(prompts.draw_question, canvas, controls=controls, asked=asked, scroll=scroll)
        self._question.draw(
            canvas, panel, (shows, asked.title, asked.text, scroll.offset, scroll.limit), draw
        )

    def _draw_bar(self, canvas: kit.Canvas, row: Rect, shows: object) -> None:
        controls, aiming = self.controls, self.controls.aiming
        state = shows, controls.target, aiming, aiming and aiming.tile, controls.taught, controls.coming
        if self._slots[0] != state:
            self._slots = state, actions.slots(controls)

        def draw(_: Rect) -> None:
            placed = bar_layout.arrange(canvas, row, controls, self._slots[1])
            self._considered = bar.draw_bar(canvas, row, controls, placed)

        before = self._considered
        if controls.menu:
            self._bar = kit.CachedPanel()
            draw(row)
        else:
            self._bar.draw(canvas, row.inflate(6, 6), (state, controls.focus, controls.flag), draw)
        if self._considered != before:
            canvas.animate()

    def _draw_cards(self, canvas: kit.Canvas, side: Rect, shows: object) -> None:
        controls, aiming = self.controls, self.controls.aiming

        def draw(column: Rect) -> None:
            draw_party(canvas, column, self._app, controls.scene)
            self._hero_card = side.move_to(h=column.y - side.y)
            if aiming and not aiming.offer:
                draw_examined(canvas, column, controls, aiming.tile, self._listing)
            elif controls.scene.exploring and not aiming:
                map_objects.draw_place(canvas, column, controls, self._listing)
            else:
                draw_target(canvas, column, controls, self._considered)

        cursor = aiming and (aiming, aiming.tile, tuple(aiming.picked))
        chosen = (
            controls.target,
            controls.hovered,
            controls.menu,
            self._considered,
            controls.taught,
            controls.coming,
        )
        self._cards.draw(canvas, side, (shows, cursor, chosen, self._listing.offset, controls.hurried), draw)

    def _aim_camera(self, canvas: kit.Canvas, board: Rect, clear: Rect) -> None:
        controls, scene = self.controls, self.controls.scene
        subjects = [] if scene.exploring else [friend.tile for friend in scene.friends]
        subjects += [controls.flag] if controls.flag else []
        if target := scene.marks.get(controls.target or 0):
            subjects.append(target.tile)
            subjects += [foe.tile for foe in scene.foes if foe.metres <= max(30, target.metres * 1.3)]
        controls.camera.place(canvas.pixels(board), canvas.scale)
        controls.camera.follow(scene.here, subjects, canvas.pixels(clear))
