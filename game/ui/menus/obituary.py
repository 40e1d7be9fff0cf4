"""The end of a run."""

from pygame import Rect

from game.ui import kit
from game.ui.app import App
from game.ui.character.figures import portrait
from game.ui.log.panel import LogPanel
from game.ui.menus.page import page


class ObituaryScreen(kit.Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        self.scroll = kit.ScrollState()
        self.log = LogPanel(app)
        self.text, path = app.shelf.obituary(app.game)
        written = kit.Run(f"Written to {path}", "dim")
        self.filed = written if path.is_file() else kit.Run(f"This could not be written to {path}", "red")

    def draw(self, canvas: kit.Canvas) -> None:
        app, view = self.app, self.app.game.view()
        hero, record = view.party[0], view.record
        left = [
            kit.Button("Title", "escape", app.to_title),
            kit.Button("Sheet", "c", lambda: app.open_sheet(hero.id)),
        ]
        again = kit.Button("New run", "enter", app.again, primary=True)
        room = page(
            canvas,
            "The road ends",
            f"Day {view.day}, {view.clock} · seed {view.seed}",
            left,
            [again],
            (1240, 760),
        )
        self.log.draw(canvas, kit.cut_bottom(room, 170, 12))
        stone, paper = kit.columns(room, 460, 0, gap=12)
        body = canvas.panel(stone, pad=20)
        portrait(canvas, kit.cut_top(body, 176, 12).move_to(width=176, centerx=stone.centerx), app, hero)
        style = "title" if canvas.text_width(hero.name, "title") <= body.w else "heading"
        canvas.text(hero.name, kit.cut_top(body, 36, 0).center, style, anchor="center", width=body.w)
        canvas.text(hero.title, kit.cut_top(body, 21, 10).center, colour="dim", anchor="center")
        cause = f"Killed by {record.cause}" if record.cause else "Lost in the waste"
        canvas.text(cause, kit.cut_top(body, 26, 18).center, "large", "red", anchor="center", width=body.w)
        felled = kit.Tip("Felled", rows=[(name, str(count)) for name, count in record.felled.items()])
        tallies = {"Km": record.km, "Legs": record.legs, "Fights": record.fights}
        tallies["Felled"] = sum(record.felled.values())
        cells = kit.columns(kit.cut_top(body, 60), *[0] * len(tallies))
        for cell, (label, count) in zip(cells, tallies.items(), strict=True):
            canvas.text(str(count), cell.midtop, "title", "amber", anchor="midtop")
            canvas.text(label, cell.midbottom, colour="dim", anchor="midbottom")
        canvas.hotspot(cells[-1], tip=felled if record.felled else None)
        self._draw_text(canvas, canvas.panel(paper, pad=20))

    def _draw_text(self, canvas: kit.Canvas, body: Rect) -> None:
        height = kit.paragraph_height(canvas, [self.filed], body.w, "small")
        kit.paragraph(canvas, kit.cut_bottom(body, height), [self.filed], "small")
        kit.text_area(canvas, body, self.scroll, self.text, "large")
