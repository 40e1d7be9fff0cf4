"""The screen for choosing a ready-made character, or a template to roll one from."""

from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.base.words import signed
from game.protocol.commands import Begin, PickCharacter
from game.session.game import Game
from game.ui import kit
from game.ui.context import AppContext
from game.ui.screens.character.draft import DraftScreen
from game.ui.screens.character.sheet import SheetPage
from game.ui.screens.menus.page import page
from game.ui.screens.setup.options import OptionsScreen, options_label
from game.ui.widgets import help_rows
from game.ui.widgets.character_parts import link, portrait, section_heading, stat_strip
from game.view.records import Line, Sheet

_CARDS_PER_ROW, _HEADING = 3, 26


class RosterScreen(kit.Screen):
    help_page = kit.HelpPage(
        "picking a character",
        "A named character is ready to play, and is the best start. A template is rolled, and you spend its "
        "points. DX hits and dodges, ST gives life force and speed, IN notices and talks, and PW drives psi.",
        help_rows.LIST,
    )

    def __init__(self, app: AppContext) -> None:
        self.app = app
        content = app.content
        self.names = [*content.pregen, *content.template]
        chosen = content.find(app.character, "pregen", "template")[1] if app.character else self.names[0]
        self.index = self.names.index(chosen)
        self.page = SheetPage(app)
        self.scroll = kit.ScrollState()
        self._scroll_to_selected = True
        self._samples: dict[str, Sheet] = {}

    def draw(self, canvas: kit.Canvas) -> None:
        app, name = self.app, self.names[self.index]
        ready = name in app.content.pregen
        view = app.game.view()
        campaign = view.mode == "campaign"
        left = [kit.Button("Back", "escape", app.to_title)]
        if not view.successor:
            options = partial(OptionsScreen, app, app.restart, campaign=campaign)
            left.append(
                kit.Button(options_label(app, campaign), "o", lambda: self.app.window.push(options()))
            )
        right = [kit.Button("Random character", "r", partial(self._open_draft, None))]
        if ready:
            right.append(kit.Button("Rename", "n", partial(self._open_draft, name)))
        right.append(
            kit.Button("Set out" if ready else "Roll the dice", "enter", self._confirm, primary=True)
        )
        title = "Who takes up the work?" if view.successor else "Who walks the road?"
        room = page(canvas, title, "Arrow keys or a click to choose.", left, right)
        cards, detail = kit.columns(room, room.w * 53 // 100, 0, gap=12)
        self._draw_detail(canvas, canvas.panel(detail, pad=16), name, ready)
        self._draw_cards(canvas, canvas.panel(cards))
        for key, step in (("left", -1), ("right", 1), ("up", -_CARDS_PER_ROW), ("down", _CARDS_PER_ROW)):
            canvas.bind(key, partial(self._select, (self.index + step) % len(self.names)))

    def _draw_cards(self, canvas: kit.Canvas, body: Rect) -> None:
        content = self.app.content
        groups = {"Ready to play": list(content.pregen), "Roll your own": list(content.template)}
        rows = sum(-(-len(names) // _CARDS_PER_ROW) for names in groups.values())
        height = max(104, (body.h - 2 * _HEADING) // rows)
        with kit.scroll_area(canvas, body, self.scroll, rows * height + 2 * _HEADING, keys=False) as room:
            for title, names in groups.items():
                section_heading(canvas, room, title)
                for start in range(0, len(names), _CARDS_PER_ROW):
                    cells = kit.columns(kit.cut_top(room, height - 6, 6), *[0] * _CARDS_PER_ROW, gap=6)
                    for cell, name in zip(cells, names[start:], strict=False):
                        self._draw_card(canvas, cell, name)
                        if self._scroll_to_selected and name == self.names[self.index]:
                            self._scroll_to_selected = False
                            self.scroll.scroll(
                                min(0, cell.y - _HEADING - body.y) or max(0, cell.bottom - body.bottom)
                            )
                            canvas.animate()

    def _draw_card(self, canvas: kit.Canvas, cell: Rect, name: str) -> None:
        content, index = self.app.content, self.names.index(name)
        chosen, pregen = index == self.index, content.pregen.get(name)
        entry = pregen or content.template[name]
        note = (
            content.template[pregen.template].name
            if pregen
            else f"{content.template[name].points.text} points"
        )
        canvas.fill(cell, "chosen" if chosen else "hover" if canvas.hovered(cell) else "raised", 5)
        canvas.outline(cell, "amber" if chosen else "line")
        canvas.hotspot(cell, self._confirm if chosen else partial(self._select, index), focusable=False)
        room = cell.inflate(-10, -10)
        portrait(canvas, kit.cut_left(room, min(room.h, cell.w * 42 // 100), 8), self.app, entry.art or name)
        height = kit.paragraph_height(canvas, entry.name, room.w, "bold")
        room.y = cell.centery - height // 2 - 9
        below = kit.paragraph(canvas, room, entry.name, "bold", "amber" if chosen else "ink").bottomleft
        canvas.text(note, below, "small", "dim", width=room.w)

    def _draw_detail(self, canvas: kit.Canvas, body: Rect, name: str, ready: bool) -> None:
        app, sheet = self.app, self._sample_sheet(name)
        entry = app.content.pregen[name] if ready else app.content.template[name]
        head = kit.cut_top(body, 112, 10)
        stage = kit.cut_right(head, 124, 14)
        canvas.fill(stage, "die", 5)
        figure = app.sprites.figure(
            sheet.art, weapon=sheet.weapon_art, armor=sheet.armor_art, flip=True, face=sheet.face
        )
        canvas.sprite(figure.subsurface(figure.get_bounding_rect()), stage.inflate(-8, -8))
        width = head.w * 2 // 3 if ready else head.w
        title = canvas.text(entry.name, kit.cut_top(head, 36, 2).topleft, "title", width=width)
        if ready:
            origin, x = link(app, sheet.title, sheet.page, colour="dim"), title.right + 14
            kit.runs(canvas, [origin], (x, title.y + 11), width=head.right - x)
        kit.paragraph(canvas, head, entry.text)
        notes = {}
        if ready:
            stat_strip(canvas, kit.cut_top(body, 52, 12), sheet)
        else:
            template, dice = app.content.template[name], app.content.ruleset.generation
            limits = [f"{s.upper()} starts at {signed(n)}" for s, n in template.start.items()]
            limits += [f"{s.upper()} is at least {signed(n)}" for s, n in template.minimum.items()]
            limits += [f"{s.upper()} is at most {signed(n)}" for s, n in template.maximum.items()]
            text = ". ".join([f"{template.points.text} points to spend on characteristics", *limits]) + "."
            kit.cut_top(body, kit.paragraph(canvas, body, text, "bold", "teal").h, 12)
            notes = {
                "Skills": f"{dice.skill_levels.text} levels each",
                "Kit": f"{dice.reloads.text} reloads a gun",
            }
        self.page.draw(canvas, body, sheet, notes)

    def _sample_sheet(self, name: str) -> Sheet:
        """Returns a sheet to preview, without a template's rolled details.

        It is made in a separate game, so that browsing rolls none of this game's dice.
        """
        if name not in self._samples:
            game = Game.new(0, options=self.app.options, content=self.app.content)
            game.submit(PickCharacter(name))
            view = game.view()
            sheet = view.party[0]
            if view.draft and not view.draft.pregen:
                choices = {
                    question.options[question.chosen].page: question for question in view.draft.questions
                }

                def unrolled(line: Line) -> Line:
                    if question := choices.get(line.page):
                        options = ", ".join(option.label for option in question.options)
                        return Line("Your choice", "", text=f"{question.prompt}: {options}.")
                    return replace(line, detail="")

                sheet = replace(
                    sheet,
                    skills=tuple(map(unrolled, sheet.skills)),
                    disadvantages=tuple(map(unrolled, sheet.disadvantages)),
                )
            uncounted = tuple(replace(item, reloads=None) for item in sheet.items)
            self._samples[name] = replace(sheet, attacks=(), items=uncounted)
        return self._samples[name]

    def _select(self, index: int) -> None:
        self.index, self._scroll_to_selected, self.page.scroll.offset = index, True, 0
        self.app.character = self.names[index]

    def _confirm(self) -> None:
        name = self.names[self.index]
        if name in self.app.content.pregen:
            self.app.submit(PickCharacter(name))
            self.app.submit(Begin())
        else:
            self._open_draft(name)

    def _open_draft(self, name: str | None) -> None:
        self.app.submit(PickCharacter(name))
        self.app.window.push(DraftScreen(self.app, at_random=name is None))
