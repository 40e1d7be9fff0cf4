"""The dossier: a bounty's paper and facts on the left, and its errands on the right."""

from functools import partial

from pygame import Rect

from game.protocol.events import Noted
from game.ui import kit, navigation
from game.ui.context import AppContext
from game.ui.screens.dossier import pages, words
from game.ui.widgets.character_parts import section_heading
from game.ui.widgets.dossier_links import submit_and_report
from game.ui.widgets.log.sums import percent
from game.view.campaign.dossier_records import DossierView, ErrandView
from game.view.campaign.records import CampaignView

_PARTICULARS = 106


class DossierScreen(kit.Screen):
    overlay = rebindable = True
    help_page = kit.HelpPage(
        "the dossier",
        "All that you know of a mark, and the legwork that could tell you more. Each piece can be tried "
        "once, and takes hours that the rivals also have. You need not fill every blank.",
        (
            ("Up, down", "Read an errand's terms. The white marks on the round show when it would end."),
            ("{enter}, or a second click", "Go there and do it. A broken journey goes on with {goal}."),
            ("1 to 9", "Do that errand at once."),
            ("[ and ], or click the face", "Turn back through what your sources said."),
            ("Left, right", "Turn between the legwork and your dealings with rivals."),
            ("{n}", "The next bounty, if you hold more than one."),
            (
                "Warns",
                "The mark hears of it, keeps a better watch, and sits nearer the bolt-hole.",
            ),
        ),
    )

    def __init__(self, app: AppContext, quest: int | None) -> None:
        self.app = app
        self._turn_to(quest or (app.campaign.goal.id if app.campaign.goal else 0))

    def _turn_to(self, quest: int) -> None:
        self.quest = quest
        self._list, self._facts, self._note = kit.ListState(), kit.ScrollState(), kit.ScrollState()
        self._notes_back = self._tab = 0
        self._errands: tuple[CampaignView, list[ErrandView]] | None = None

    def errands(self, file: DossierView) -> list[ErrandView]:
        """The errands on offer: ambushes first, then the nearest. Cached until the game changes."""
        if not self._errands or self._errands[0] is not self.app.campaign:
            offered = self.app.game.look.errands(file.quest)
            ordered = sorted(offered, key=lambda each: (not each.haunt, each.cell is None, each.arrives))
            self._errands = self.app.campaign, ordered
        return self._errands[1]

    def draw(self, canvas: kit.Canvas) -> None:
        app, files = self.app, self.app.game.dossiers()
        file = next((each for each in files if each.quest == self.quest), files[0] if files else None)
        if file is None:
            room = kit.dialog(canvas, "Dossier", (520, 160), on_close=self.close)
            kit.paragraph(canvas, room, "You hold no bounty. A town's board has them.")
            return
        self.quest, view = file.quest, app.game.view()
        title = f"Dossier · day {view.day}, {view.clock} · {view.party[0].credits}C in hand"
        quest = next(quest for quest in app.campaign.quests if quest.id == file.quest)
        # A paper that hides nothing gets a small file, with no room for blanks.
        plain = len(file.facts) == 1 and file.facts[0].known and not file.rivals
        body = kit.dialog(canvas, title, (800, 400) if plain else (1420, 800), on_close=self.close)
        canvas.bind("shift+i", self.close)
        # The list moves up after each piece of legwork, so a doubled key must not buy the next one.
        canvas.ask(("dossier", len(file.notes)))
        left = kit.cut_left(body, 290, 18)
        if len(files) > 1:
            following = files[(files.index(file) + 1) % len(files)]
            turn = kit.Button(following.mark.name, "n", partial(self._turn_to, following.quest))
            kit.button(canvas, kit.cut_bottom(left, kit.BUTTON_HEIGHT), turn)
        pages.draw_paper(canvas, left, app, file, quest)
        if plain:
            pages.draw_briefing(canvas, body, quest.goal)
            return
        middle, right = kit.columns(body, 0, 420, gap=18)
        pages.draw_rivals(canvas, left, app, file)
        pages.draw_crew(canvas, left, app, file)
        chosen = self._draw_errands(canvas, right, file, quest.goal)
        pages.draw_round(canvas, middle, file, chosen.ends if chosen and chosen.cell else None)
        if file.notes:
            self._draw_notes(canvas, middle, file)
        pages.draw_facts(canvas, middle, app, file, self._facts)

    def _draw_notes(self, canvas: kit.Canvas, column: Rect, file: DossierView) -> None:
        count = len(file.notes)
        index = (count - 1 - self._notes_back) % count
        note = file.notes[index]
        section_heading(canvas, column, note.title, f"note {index + 1} of {count}")
        card = kit.cut_top(column, pages.NOTE_HEIGHT)
        pages.draw_note(canvas, card, self.app, note, self._note)
        if count > 1:
            canvas.hotspot(card.move_to(w=100), partial(self._turn_note, 1), "The note before")
            canvas.bind("[", partial(self._turn_note, 1))
            canvas.bind("]", partial(self._turn_note, -1))

    def _turn_tab(self, tab: int) -> None:
        self._tab, self._list = tab, kit.ListState()

    def _turn_note(self, back: int) -> None:
        self._notes_back, self._note = self._notes_back + back, kit.ScrollState()

    def _draw_errands(
        self, canvas: kit.Canvas, column: Rect, file: DossierView, goal: str
    ) -> ErrandView | None:
        """Draws the list, and the terms of the selected errand, which it returns."""
        dealings = [each for each in self.errands(file) if each.with_rival]
        errands = [each for each in self.errands(file) if not each.with_rival]
        if dealings:
            kit.tabs(canvas, kit.cut_top(column, 32), ("Legwork", "Rivals"), self._tab, self._turn_tab)
            errands = dealings if self._tab else errands
        else:
            section_heading(canvas, column, "Legwork")
        if not errands:
            kit.paragraph(canvas, column, f"There is no more to find out. {goal}", colour="dim")
            return None
        buttons, terms = kit.cut_bottom(column, kit.BUTTON_HEIGHT), kit.cut_bottom(column, _PARTICULARS)
        rows = [self._row(number, errand, file) for number, errand in enumerate(errands, 1)]
        index = kit.scroll_list(canvas, column, self._list, rows, on_activate=lambda n: self._go(errands[n]))
        for number, errand in enumerate(errands[:9], 1):
            canvas.bind(str(number), partial(self._go, errand))
        chosen = errands[index or 0]
        kit.paragraph(
            canvas, canvas.panel(terms, fill="ground", pad=8), words.particulars(chosen, file), "small"
        )
        label = "Do it" if chosen.arrives == file.now else "Go and do it"
        go = kit.Button(label, "enter", partial(self._go, chosen), True, disabled=chosen.offer.reason or None)
        codex = kit.Button("Codex", "x", partial(self.app.open, navigation.CodexRoute(chosen.offer.page)))
        kit.button_row(canvas, buttons, [go, codex])
        return chosen

    def _row(self, number: int, errand: ErrandView, file: DossierView) -> kit.Row:
        label = f"{number}  {errand.offer.label}" if number <= 9 else errand.offer.label
        odds = "" if errand.haunt or errand.rival == "fought" else "sure"
        if errand.chance is not None:
            odds = percent(errand.chance)
        colour = "dim" if errand.offer.reason else "amber" if errand.haunt else "ink"
        return kit.Row(label, odds, words.summary(errand, file.now), colour, "teal")

    def _go(self, errand: ErrandView) -> None:
        """Closes the file and sets out. It opens again with the result, if there is one."""
        if errand.offer.reason:
            self.app.window.toast(errand.offer.reason, "red")
            return
        self.close()
        events = submit_and_report(self.app, errand.offer.command)
        if all(file.quest != self.quest for file in self.app.game.dossiers()):
            warnings = [event.text for event in events if isinstance(event, Noted) and event.warning]
            self.app.window.toast(warnings[-1] if warnings else "The bounty is gone.", "red")
