"""The screens that end a run: the obituary after a death, and the ending of a won campaign."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from game.base.folders import display_path
from game.base.words import counted
from game.protocol.commands import StartSuccessor
from game.session.obituary import obituary
from game.ui import kit, navigation
from game.ui.context import AppContext
from game.ui.render.vista.frame import draw_vista, party_figures
from game.ui.render.vista.painter import VistaSubject
from game.ui.screens.camp.screen import draw_caption
from game.ui.screens.menus.page import page
from game.ui.widgets.character_parts import portrait
from game.ui.widgets.log.panel import LogPanel

_PORTRAIT_PANEL_HEIGHT = 364


class ObituaryScreen(kit.Screen):
    help_page = kit.HelpPage(
        "death", "Death is final. In a campaign, a successor can take up the story and find the body."
    )

    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.scroll = kit.ScrollState()
        self.log = LogPanel(app)
        self.campaign = app.game.view().mode == "campaign"
        self.open_ended = self.campaign and not app.campaign.ending
        """Whether a successor may still take over, in which case the save is kept."""
        self._write_obituary()

    def _write_obituary(self) -> None:
        """Writes the obituary to disk, and retires the save unless a successor may follow.

        A replay only makes the text.
        """
        game = self.app.game
        if self.app.watching:
            self.text, self.file_note = obituary(game.view(), game.campaign()), kit.TextRun("")
            return
        self.text, path = self.app.save_folder.obituary(game, retire=not self.open_ended)
        self.file_note = kit.TextRun(f"Written to {display_path(path)}", "dim")
        if not path.is_file():
            self.file_note = kit.TextRun(f"This could not be written to {display_path(path)}", "red")

    def draw(self, canvas: kit.Canvas) -> None:
        app, view = self.app, self.app.game.view()
        hero, record = view.party[0], view.record
        left = [
            kit.Button("Title", "escape", app.to_title),
            kit.Button("Sheet", "c", lambda: app.open(navigation.SheetRoute(hero.id))),
        ]
        if self.campaign:
            left.append(kit.Button("Journal", "j", partial(app.open, navigation.JournalRoute())))
        right = [kit.Button("New run", "enter", app.again, primary=True)]
        lead = f"Day {view.day}, {view.clock} · seed {view.seed}"
        if self.open_ended:
            lead = "Someone else can take up the story, in the same world. Your gear lies where you fell."
            right = [
                kit.Button("Let it end here", "e", self._retire, tip="Deletes the save. The obituary stays."),
                kit.Button("A successor", "enter", lambda: app.submit(StartSuccessor()), primary=True),
            ]
        room = page(canvas, "The road ends", lead, left, right, (1240, 900))
        self.log.draw(canvas, kit.cut_bottom(room, 140, 12))
        if (spare := room.h - _PORTRAIT_PANEL_HEIGHT - 12) >= 100:
            sky = kit.cut_top(room, spare, 12)
            draw_vista(canvas, sky, app.content, VistaSubject(self._ground(), 0, kind="grave"))
            canvas.outline(sky, radius=0)
        portrait_panel, text_panel = kit.columns(room, 460, 0, gap=12)
        body = canvas.panel(portrait_panel, pad=20)
        portrait(
            canvas, kit.cut_top(body, 140, 12).move_to(width=140, centerx=portrait_panel.centerx), app, hero
        )
        style = "title" if canvas.text_width(hero.name, "title") <= body.w else "heading"
        canvas.text(hero.name, kit.cut_top(body, 36, 0).center, style, anchor="center", width=body.w)
        canvas.text(hero.title, kit.cut_top(body, 21, 10).center, colour="dim", anchor="center")
        cause = f"Killed by {record.cause}" if record.cause else "Lost in the waste"
        canvas.text(cause, kit.cut_top(body, 26, 18).center, "large", "red", anchor="center", width=body.w)
        felled = kit.Tooltip("Felled", rows=[(name, str(count)) for name, count in record.felled.items()])
        tallies = {"Km": record.km, "Legs": record.legs, "Fights": record.fights}
        if self.campaign:
            tallies = {"Km": record.km, "Act": app.campaign.act, "Fights": record.fights}
        tallies["Felled"] = sum(record.felled.values())
        cells = kit.columns(kit.cut_top(body, 60), *[0] * len(tallies))
        for cell, (label, count) in zip(cells, tallies.items(), strict=True):
            canvas.text(str(count), cell.midtop, "title", "amber", anchor="midtop")
            canvas.text(label, cell.midbottom, colour="dim", anchor="midbottom")
        canvas.hotspot(cells[-1], tip=felled if record.felled else None)
        self._draw_text(canvas, canvas.panel(text_panel, pad=20))

    def _ground(self) -> str:
        """The biome in which the hero is buried."""
        view = self.app.game.view()
        return self.app.campaign.biome if self.campaign else view.field.ground.biome if view.field else ""

    def _retire(self) -> None:
        self.open_ended = False
        self._write_obituary()

    def _draw_text(self, canvas: kit.Canvas, body: Rect) -> None:
        height = kit.paragraph_height(canvas, [self.file_note], body.w, "small")
        kit.paragraph(canvas, kit.cut_bottom(body, height), [self.file_note], "small")
        kit.text_area(canvas, body, self.scroll, self.text, "large")


class EndingScreen(ObituaryScreen):
    """A campaign that has been won."""

    help_page = kit.HelpPage("the end", "The story is over, and the run goes into the hall.")

    def draw(self, canvas: kit.Canvas) -> None:
        app, view, campaign = self.app, self.app.game.view(), self.app.campaign
        hero, record = view.party[0], view.record
        left = [
            kit.Button("Title", "escape", app.to_title),
            kit.Button("Sheet", "c", lambda: app.open(navigation.SheetRoute(hero.id))),
            kit.Button("Journal", "j", partial(app.open, navigation.JournalRoute())),
        ]
        right = [kit.Button("New campaign", "n", app.again, primary=True)]
        room = page(canvas, "The end", f"Seed {view.seed}", left, right, (1180, 860))
        epilogue_height = kit.paragraph_height(canvas, campaign.epilogue, room.w - 62, "large")
        sky = kit.cut_top(room, max(190, room.h - epilogue_height - 110))
        subject = VistaSubject(
            campaign.biome, campaign.brightness, kind="ending", landmark=campaign.ending_id
        )
        draw_vista(canvas, sky, app.content, subject, party_figures(app.sprites, view.party))
        canvas.outline(sky, radius=0)
        done = sum(quest.result == "done" for quest in campaign.quests)
        totals = f"{counted(record.fights, 'fight')} · {counted(done, 'quest')} done"
        tally = f"Day {view.day} · {record.km} km · {totals}"
        draw_caption(
            canvas,
            sky,
            [(campaign.ending, "title", "amber"), (hero.name, "bold", "ink"), (tally, "body", "ink")],
        )
        body = canvas.panel(room, pad=24)
        kit.text_area(
            canvas,
            body,
            self.scroll,
            [campaign.epilogue, "\n\n", replace(self.file_note, style="small")],
            "large",
        )
