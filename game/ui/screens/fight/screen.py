"""The tactical screen: lays out the map, the cards, the action bar and the log.

Each frame takes in any new view of the game, cuts the window into rectangles and hands them to the modules of
`map/` and `panels/`. Most panels are `kit.CachedPanel`s, which are redrawn only when their key changes, so a
key must hold everything that its panel reads. Input is handled in `controls.py`.
"""

from functools import partial

import msgspec
from pygame import Rect

from game.base.errors import GameError
from game.protocol.prompts import Choice
from game.ui import kit, navigation
from game.ui.context import AppContext
from game.ui.screens.campaign.scenes import ScenePanel
from game.ui.screens.fight import actions, help_pages, map_objects
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.map.backdrop import Backdrop, same_map
from game.ui.screens.fight.map.board import draw_board
from game.ui.screens.fight.panels import bar, bar_layout, foe_list, hud, objective, prompts
from game.ui.screens.fight.panels.downfall import Downfall
from game.ui.screens.fight.panels.examined import draw_examined
from game.ui.screens.fight.panels.party import draw_party
from game.ui.screens.fight.panels.spoils import SpoilsPanel
from game.ui.screens.fight.panels.target import draw_target
from game.ui.screens.fight.work import marks
from game.ui.screens.fight.work.prompt import WorkPrompt
from game.ui.screens.teaching.coach import SKIP, Coach
from game.ui.widgets.log import LogPanel
from game.view.records import FieldView, Offer

_SIDEBAR, _TOOLS, _GAP = 330, 24, 6
_CARDS, _MINIMAP, _TIP = 590, (104, 260), 380
# The height kept for the list of foes in a tall window, and for the target's card before that list grows.
_FOES, _TARGET = 200, 370
# The height of the longest tip, and the room to leave between a tip and a figure.
_TIP_HEIGHT, _TIP_MARGIN = 160, 60


class FightScreen(kit.Screen):
    rebindable = clears_itself = True
    help_page = help_pages.FIGHT

    def __init__(self, app: AppContext) -> None:
        self._app = app
        self._log = LogPanel(app)
        self._scroll, self._list_scroll = kit.ScrollState(), kit.ScrollState()
        self._story = ScenePanel(app, lambda command: self.controls.submit(command))
        self._cards, self._log_panel, self._bar = kit.CachedPanel(), kit.CachedPanel(), kit.CachedPanel()
        self._objective = kit.CachedPanel()
        self._header, self._tools, self._question = (kit.CachedPanel(floating=True) for _ in range(3))
        self._considered: Offer | None = None
        self._slots: tuple[object, list[actions.BarSlot]] = None, []
        self._hero_card = Rect()
        self._work: WorkPrompt | None = None
        self._spoils = SpoilsPanel(app)
        lesson = app.game.look.tutorial()
        self.coach = Coach(app, lesson) if lesson else None
        self._open(self._field())

    def _field(self) -> FieldView:
        field = self._app.game.view().field
        if field is None:
            raise GameError("There is no fight to show.")
        return field

    def _open(self, field: FieldView) -> None:
        """Starts afresh on a new map."""
        self.controls = Controls(self._app, field)
        # The view's ground grows as a site is explored. To avoid repainting it, the whole map is
        # painted once, and the unexplored part is covered up.
        self._scenery = self._app.game.look.scenery()
        self._backdrop = Backdrop(msgspec.structs.replace(field, ground=self._scenery), self._app.content)

    def update(self, seconds: float) -> bool:
        return self.controls.motion.advance(seconds)

    def _catch_up(self) -> None:
        """Takes in whatever has changed in the game since the last frame."""
        if self._app.window.busy:
            # The game is answering from a copy, whose scenery would look like a new map.
            return
        field = self._field()
        before, self._scenery = self._scenery, self._app.game.look.scenery()
        if not same_map(before, self._scenery):
            self._open(field)
        elif field is not self.controls.field:
            self.controls.refresh_view(field)
            self._scroll, self._considered = kit.ScrollState(), None
        self._spoils.refresh()
        if field.outcome == "won":
            self.controls.target = None  # or the map would go on aiming at the fallen
        if self.coach:
            self.coach.follow(self.controls)

    def draw(self, canvas: kit.Canvas) -> None:
        self._catch_up()
        self.help_page = help_pages.EXPLORING if self.controls.scene.exploring else help_pages.FIGHT
        if self._spoils.spoils:
            self.help_page = help_pages.SPOILS
        if fall := self.controls.downfall:
            self._draw_downfall(canvas, fall)
            return
        controls, coach, prompt = self.controls, self.coach, self.controls.scene.view.prompt
        lesson_over = coach is not None and coach.verdict is not None
        # In a lesson, the coach's verdict replaces the fight's result, once the last shots have played.
        question = (
            None if lesson_over or (coach and controls.scene.field.outcome) else prompts.question(controls)
        )
        # The result panel waits for the last shots to play, but its buttons on the bar appear at once.
        result_delayed = question is not None and question.final and controls.motion.playback.undecided
        spoils = self._spoils if question and question.final and self._spoils.spoils else None
        searching = spoils is not None and not result_delayed
        story = prompt if isinstance(prompt, Choice) and prompt.topic == "scene" else None
        if not (story and story.at):
            self._work = None
        elif self._work is None or self._work.asked != story:
            self._work = WorkPrompt(controls, story)

        board = canvas.rect
        side = kit.cut_right(board, _SIDEBAR, 0).inflate(-2 * _GAP, -2 * _GAP)
        log = kit.cut_bottom(board, max(126, board.h // 6), 0).inflate(-_GAP, -_GAP).move(3, -3)
        # The action bar's row stays reserved during a question, so that the map does not jump.
        row = kit.cut_bottom(board, bar.HEIGHT + _GAP, _GAP).move_to(x=log.x, w=log.w, h=bar.HEIGHT)
        uncovered = board.inflate(-2 * _GAP, -2 * _GAP)
        header = kit.cut_top(uncovered, hud.HEADER_HEIGHT, _GAP)
        coach_box = kit.cut_top(uncovered, coach.height(canvas, uncovered.w), _GAP) if coach else Rect()
        aim = controls.scene.field.objective
        aim_box = kit.cut_top(uncovered, objective.height(canvas, aim, uncovered.w), _GAP) if aim else Rect()
        self.toast_top = uncovered.top
        tools = kit.cut_bottom(uncovered, _TOOLS, _GAP)
        panel = kit.cut_left(uncovered, prompts.WIDTH, 0) if question and not result_delayed else Rect()
        if controls.scene.exploring or side.h >= _CARDS + _FOES + _MINIMAP[0]:
            cards = _CARDS if controls.scene.exploring else _CARDS + _FOES
            minimap = kit.cut_bottom(side, min(max(side.h - cards - _GAP, _MINIMAP[0]), _MINIMAP[1]), _GAP)
        else:
            # A fight's cards need the whole of a short sidebar.
            minimap = kit.cut_right(log, log.h, _GAP)
        self._aim_camera(canvas, board, uncovered)
        if story or controls.menu:
            # A scene or a menu needs the map's corners, so a tip lies over the cards.
            self.tip_spot = Rect(0, 0, min(_TIP, side.w), 0).move_to(bottomright=side.bottomright)
        else:
            self.tip_spot = self._free_corner(canvas, uncovered)

        canvas.clear(but=canvas.pixels(board))
        if not controls.confirming:
            controls.bind(canvas)
        draw_board(
            canvas,
            board,
            controls,
            self._backdrop,
            [header, aim_box, coach_box, tools, panel, controls.app.window.toast_box(canvas, self.toast_top)],
            self._considered,
        )
        if self._work:
            self._work.lay_out(canvas, uncovered)
        marks.draw(
            canvas,
            board,
            [header, aim_box, coach_box, tools, panel, controls.app.window.toast_box(canvas, self.toast_top)],
            controls,
            self._work,
        )
        if searching:
            map_objects.mark_tile(canvas, uncovered, controls, self._spoils.chosen.tile)
        if lesson_over:
            canvas.frame.block()
        # Colours and key labels come from the settings.
        cache_key = controls.scene, msgspec.msgpack.encode(self._app.window.settings)
        self._header.draw(canvas, header, cache_key, partial(hud.draw_header, canvas, scene=controls.scene))
        if aim:
            draw_aim = partial(
                objective.draw_objective, canvas, objective=aim, open_page=self._app.open_codex
            )
            self._objective.draw(canvas, aim_box, cache_key, draw_aim)
        self._log_panel.draw(canvas, log, (cache_key, self._log.shows), partial(self._log.draw, canvas))
        viewing = controls.menu, controls.show_cover, controls.show_threat, controls.camera.tile_px
        if not controls.confirming:
            draw_tools = partial(hud.draw_tools, canvas, controls=controls)
            self._tools.draw(canvas, tools, (cache_key, viewing), draw_tools)
        if coach:
            coach.draw(canvas, coach_box, bool(question or controls.aiming or controls.menu))
        if not (question or story or lesson_over):
            self._draw_bar(canvas, row, cache_key)
        elif question and spoils:
            go_on = question.answers[0]
            kit.button_row(canvas, row, spoils.buttons(go_on.action, go_on.option.label))
        elif question and question.final:
            answers = [kit.Button(each.option.label, each.key, each.action) for each in question.answers]
            kit.button_row(canvas, row, answers)
        elif isinstance(prompt, Choice) and len(prompt.options) > 1 and not lesson_over:
            hint = "Pick an answer with its number, or click it."
            canvas.text(hint, row.move(6, 0).midleft, "body", "dim", anchor="midleft")
        if searching:
            draw_party(canvas, side, self._app, controls.scene)
            self._spoils.draw_details(canvas, side)
        else:
            self._draw_cards(canvas, side, cache_key)
        hud.draw_minimap(canvas, minimap, controls, self._backdrop)
        if coach and coach.step.panel and not lesson_over:
            target = side.move_to(y=self._hero_card.bottom, h=side.bottom - self._hero_card.bottom)
            highlighted = {"hero": self._hero_card, "target": target, "log": log}[coach.step.panel]
            for grown in (0, 2):
                canvas.outline(highlighted.inflate(grown, grown), "teal")
        if question:
            if controls.confirming:
                canvas.frame.block()
            if searching:
                self._spoils.draw_list(canvas, panel, question)
            elif not result_delayed:
                self._draw_question(canvas, panel, question, cache_key)
            prompts.bind_answers(canvas, question)
        elif self._work:
            self._work.draw(canvas)
        elif story:
            canvas.fill(board, "ground")  # or the map would show at its corners
            self._story.draw(canvas, board, story)
        hud.draw_view_menu(canvas, tools, controls)
        if controls.hurried:
            controls.hurried = False
            canvas.animate()

    def _free_corner(self, canvas: kit.Canvas, area: Rect) -> Rect:
        """Returns the bottom edge for a tip, in the corner of the map where it hides the fewest figures."""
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
        """Draws one page of the hero's fall.

        The log, the minimap and the target card are left out, because they would give away how it ends.
        """
        controls, board = self.controls, canvas.rect
        side = kit.cut_right(board, prompts.WIDTH, 0).inflate(-2 * _GAP, -2 * _GAP)
        row = kit.cut_bottom(board, kit.BUTTON_HEIGHT + 2 * _GAP, 0).inflate(-2 * _GAP, -2 * _GAP)
        uncovered = board.inflate(-2 * _GAP, -2 * _GAP)
        header = kit.cut_top(uncovered, hud.HEADER_HEIGHT, _GAP)
        controls.camera.place(canvas.pixels(board), canvas.scale)
        controls.camera.follow(controls.scene.here, fall.places, canvas.pixels(uncovered))
        self.tip_spot = self._free_corner(canvas, uncovered)
        canvas.clear(but=canvas.pixels(board))
        draw_board(canvas, board, controls, self._backdrop, [header], None)
        hud.draw_header(canvas, header, controls.scene)
        controls.hurried = False
        canvas.bind("escape", partial(self._app.open, navigation.PauseRoute()))
        # The text and its buttons wait until the blow has been animated, so that no key can skip it.
        if fall.page.stage == "fall" and controls.motion.playback.undecided:
            return
        canvas.ask((fall, fall.number), unasked=fall.number == 0)
        draw_party(canvas, side, self._app, controls.scene)
        report = prompts.PanelQuestion(*fall.heading(controls.scene), [], rolls=fall.rows(), keeps_rolls=True)
        prompts.draw_question(canvas, side, controls, report, self._scroll)
        buttons = [kit.Button("Go on", "enter", partial(self._turn_page, False), primary=True)]
        if not fall.last:
            buttons.append(kit.Button("Skip to the end", SKIP, partial(self._turn_page, True)))
        kit.button_row(canvas, row, buttons)

    def _turn_page(self, to_the_end: bool) -> None:
        self._scroll = kit.ScrollState()
        self.controls.turn_page(to_the_end)

    def _draw_question(
        self, canvas: kit.Canvas, panel: Rect, asked: prompts.PanelQuestion, cache_key: object
    ) -> None:
        controls, scroll = self.controls, self._scroll
        draw = partial(prompts.draw_question, canvas, controls=controls, asked=asked, scroll=scroll)
        self._question.draw(
            canvas, panel, (cache_key, asked.title, asked.text, scroll.offset, scroll.limit), draw
        )

    def _draw_bar(self, canvas: kit.Canvas, row: Rect, cache_key: object) -> None:
        controls, aiming = self.controls, self.controls.aiming
        state = (
            cache_key,
            controls.target,
            aiming,
            aiming and aiming.tile,
            controls.taught_keys,
            controls.upcoming_keys,
        )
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

    def _draw_cards(self, canvas: kit.Canvas, side: Rect, cache_key: object) -> None:
        controls, aiming = self.controls, self.controls.aiming

        def draw(column: Rect) -> None:
            draw_party(canvas, column, self._app, controls.scene)
            self._hero_card = side.move_to(h=column.y - side.y)
            if aiming and not aiming.offer:
                draw_examined(canvas, column, controls, aiming.tile, self._list_scroll)
            elif controls.scene.exploring and not (aiming or controls.sizing_up):
                map_objects.draw_place(canvas, column, controls, self._list_scroll)
            else:
                if listed := foe_list.height(controls, column.h - _TARGET):
                    foe_list.draw_foe_list(canvas, kit.cut_bottom(column, listed, _GAP), controls)
                draw_target(canvas, column, controls, self._considered)

        cursor = aiming and (aiming, aiming.tile, tuple(aiming.picked))
        chosen = (
            controls.target,
            controls.hovered,
            controls.sizing_up,
            controls.menu,
            self._considered,
            controls.taught_keys,
            controls.upcoming_keys,
        )
        self._cards.draw(
            canvas, side, (cache_key, cursor, chosen, self._list_scroll.offset, controls.hurried), draw
        )

    def _aim_camera(self, canvas: kit.Canvas, board: Rect, uncovered: Rect) -> None:
        """Frames the active character and the tutorial's flag, and in a fight the party and nearby foes."""
        controls, scene = self.controls, self.controls.scene
        subjects = [] if scene.exploring else [friend.tile for friend in scene.friends]
        subjects += [controls.flag] if controls.flag else []
        if scene.field.outcome == "won":
            fallen = [token.tile for token in scene.field.tokens if token.fell_in_this_fight]
            subjects += [*fallen, *self._spoils.tiles]
        elif not scene.exploring and (target := scene.targetable.get(controls.target or 0)):
            subjects.append(target.tile)
            subjects += [foe.tile for foe in scene.foes if foe.metres <= max(30, target.metres * 1.3)]
        if not controls.menu:
            controls.menu_place = None
        elif (menu := controls.menu_place) and menu.in_the_way:
            above = uncovered.move_to(h=max(0, menu.box.top - uncovered.top))
            beside = uncovered.move_to(x=menu.box.right, w=max(0, uncovered.right - menu.box.right))
            uncovered = max(above, beside, key=lambda part: min(part.size))
        controls.camera.place(canvas.pixels(board), canvas.scale)
        controls.camera.follow(scene.here, subjects, canvas.pixels(uncovered))
