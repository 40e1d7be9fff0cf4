"""The camp: where the party rests, trades, trains and picks its way on."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.base.errors import Refusal
from game.protocol.commands import Take
from game.ui import kit, navigation
from game.ui.context import AppContext
from game.ui.render.vista.painter import VistaSubject
from game.ui.screens.camp import list_rows, trade_rows
from game.ui.screens.camp.party import draw_camp_actions, draw_party
from game.ui.screens.camp.routes import draw_routes
from game.ui.screens.camp.scene import draw_camp
from game.ui.widgets import help_rows
from game.ui.widgets.item_list import ItemList, ItemRow
from game.ui.widgets.log.panel import LogPanel
from game.view.records import CampView, Offer, Sheet, View


@dataclass(frozen=True)
class Tab:
    """One tab of the camp: a list of `item_rows`, unless it has its own `draw`.

    `count` is shown after the name, and `empty` in place of an empty list. `button` and `note` appear at the
    end of the tab strip while the tab is open.
    """

    name: str
    key: str
    count: str = ""
    item_rows: Sequence[ItemRow] = ()
    empty: str = ""
    draw: Callable[[kit.Canvas, Rect], object] | None = None
    button: kit.Button | None = None
    note: str = ""


def draw_caption(canvas: kit.Canvas, box: Rect, lines: Sequence[tuple[str, str, str]]) -> None:
    """Draws a caption in the top left corner of a picture. Each line is (text, style, colour)."""
    width = min(box.w - 40, max(canvas.text_width(text, style) for text, style, _ in lines) + 2)
    heights = [kit.paragraph_height(canvas, text, width, style) for text, style, _ in lines]
    plate = Rect(box.x + 8, box.y + 8, width + 24, sum(heights) + 15)
    canvas.fill(plate, "#0e0c10d0", 5)
    room = plate.inflate(-24, -14)
    for (text, style, colour), height in zip(lines, heights, strict=True):
        kit.paragraph(canvas, kit.cut_top(room, height, 0), text, style, colour)


class CampScreen(kit.Screen):
    """The Long Road's camp. The campaign's counters replace its banner, its tabs and its buttons."""

    rebindable = True
    help_page = kit.HelpPage(
        "camp",
        "Rest, take the spoils and spend experience, then pick a route. Each has one encounter on it, and "
        "every third camp has a caravan.",
        help_rows.TRADE,
    )

    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.tab = ""
        self.member = 0
        self.log = LogPanel(app)
        self.item_lists: dict[str, ItemList] = defaultdict(lambda: ItemList(app, self.give))
        self.actions_scroll = kit.ScrollState()
        self._cached_tabs: tuple[View, int, list[Tab]] | None = None

    def chosen(self, view: View) -> Sheet:
        return next((sheet for sheet in view.party if sheet.id == self.member), view.party[0])

    def draw(self, canvas: kit.Canvas) -> None:
        app, view = self.app, self.app.game.view()
        if (camp := view.camp) is None:
            return
        member = self.chosen(view)
        main, side = kit.columns(canvas.rect.inflate(-16, -16), 0, 350)
        self.log.draw(canvas, kit.cut_bottom(main, 128 + (main.h - 744) // 4))
        self.draw_banner(canvas, main, view, camp)
        foot = kit.cut_bottom(side, kit.BUTTON_HEIGHT)
        kit.button_row(canvas, foot, self.exits(), right=True)
        purse, tip = f"{view.party[0].credits} credits", "The party's purse."
        canvas.text(purse, (foot.x + 8, foot.centery), "bold", "amber", anchor="midleft", tip=tip)
        draw_party(canvas, side, app, view.party, member, self.pick)
        self.draw_notice(canvas, side)
        self.tip_spot = side.copy()
        draw_camp_actions(canvas, canvas.panel(side), app, camp, member, self.actions_scroll, self.give)
        if not (self._cached_tabs and self._cached_tabs[0] is view and self._cached_tabs[1] == member.id):
            self._cached_tabs = (view, member.id, list(self.tabs(view, camp, member)))
        tabs = self._cached_tabs[2]
        tab = next((each for each in tabs if each.name == self.tab), tabs[0] if tabs else None)
        self._draw_strip(canvas, main, tabs, tab)
        if tab is None:
            self.draw_without_tabs(canvas, main)
        elif tab.draw:
            tab.draw(canvas, main)
        else:
            self.item_lists[tab.name].draw(canvas, canvas.panel(main), tab.item_rows, tab.empty)

    def exits(self) -> list[kit.Button]:
        return [
            kit.Button("Codex", "x", self.app.open_codex),
            kit.Button("Menu", "escape", partial(self.app.open, navigation.PauseRoute())),
        ]

    def extra_buttons(self) -> list[kit.Button]:
        """Returns any buttons to show after the tabs, on the same strip."""
        return []

    def draw_notice(self, canvas: kit.Canvas, side: Rect) -> None:
        """Lets a subclass draw a card under the party, cutting its space from `side`."""

    def draw_without_tabs(self, canvas: kit.Canvas, body: Rect) -> None:
        """Fills the main area when there are no tabs."""
        canvas.panel(body)

    def draw_banner(self, canvas: kit.Canvas, main: Rect, view: View, camp: CampView) -> None:
        """Draws the camp's picture and caption, and cuts the space used from the top of `main`."""
        box, record = kit.cut_top(main, 196 + (canvas.rect.h - 760) // 2), view.record
        draw_camp(canvas, box, self.app, camp, VistaSubject(camp.biome, camp.brightness))
        lines = (
            (f"Camp in the {camp.place.lower()}", "heading", "amber"),
            (f"Day {view.day}, {view.clock} · {camp.light.lower()} · {record.km} km walked", "body", "ink"),
            (f"{self.app.content.road.text} Pick a route for leg {record.legs + 1}.", "small", "ink"),
        )
        draw_caption(canvas, box, lines)

    def tabs(self, view: View, camp: CampView, member: Sheet) -> Iterator[Tab]:
        """Yields the tabs. They are cached until the game or the chosen member changes."""
        app, trader = self.app, camp.caravan
        left = " and ".join((["the spoils"] if camp.spoils else []) + (["the caravan"] if trader else []))
        yield Tab(
            "Routes",
            "w",
            draw=lambda canvas, box: draw_routes(canvas, box, app, camp.routes),
            note=f"Moving on leaves {left} behind." if left else "",
        )
        yield self.spoils(camp, member, "s")
        yield self.training(member)
        yield Tab(
            "Caravan",
            "b",
            str(len(trader.stock) or "") if trader else "",
            list(list_rows.caravan_rows(app, trader, view.party, member)) if trader else [],
            f"No caravan is here. One calls every {app.content.road.caravan_every} legs.",
        )
        yield from self.workbench(member)

    def workbench(self, member: Sheet) -> Iterator[Tab]:
        """Yields the workbench's tab, if the member has a part to fit or to strip."""
        bench = self.app.game.look.bench(member.id)
        if bench and bench.jobs:
            loose = {job.part.id for job in bench.jobs if not job.strips}
            yield Tab(bench.name, "f", str(len(loose) or ""), list(trade_rows.bench_rows(self.app, bench)))

    def spoils(self, camp: CampView, member: Sheet, key: str) -> Tab:
        return Tab(
            "Spoils",
            key,
            str(len(camp.spoils) or ""),
            list_rows.spoil_rows(self.app, camp.spoils, member),
            "Nothing lies here. What foes leave, and what you drop, stays until you move on.",
            button=kit.Button("Take all", "a", self._take_all) if camp.spoils else None,
        )

    def training(self, member: Sheet) -> Tab:
        lessons = self.app.game.look.training(member.id)
        count = f"{member.xp} XP" if any(not offer.reason for offer in lessons) else ""
        return Tab(
            "Training",
            "e",
            count,
            list(list_rows.training_rows(lessons, member)),
            "There is nothing left to learn.",
        )

    def _draw_strip(self, canvas: kit.Canvas, main: Rect, tabs: list[Tab], tab: Tab | None) -> None:
        buttons = [
            kit.Button(
                f"{each.name} ({each.count})" if each.count else each.name,
                each.key,
                partial(self._turn_to, each),
                primary=bool(each.count),
                selected=each is tab,
            )
            for each in tabs
        ]
        buttons += [*self.extra_buttons(), *([tab.button] if tab and tab.button else [])]
        strip = kit.cut_top(main, kit.button_row_height(canvas, main.w, buttons))
        kit.button_row(canvas, strip, buttons)
        if tab:
            canvas.text(tab.note, strip.midright, "italic", "amber", anchor="midright")
            for key, step in (("left", -1), ("right", 1)):
                canvas.bind(key, partial(self._turn_to, tabs[(tabs.index(tab) + step) % len(tabs)]))

    def _take_all(self) -> None:
        view = self.app.game.view()
        refusals = []
        for ware in view.camp.spoils if view.camp else ():
            try:
                self.app.submit(Take(ware.item.id, self.chosen(view).id))
            except Refusal as refusal:
                refusals.append(refusal)
        if refusals:
            raise refusals[0]

    def give(self, offer: Offer) -> None:
        self.app.submit(offer.command)

    def pick(self, member: int) -> None:
        self.member = member

    def _turn_to(self, tab: Tab) -> None:
        self.tab = tab.name
