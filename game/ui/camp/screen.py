"""The camp: where the party rests, trades, trains and picks its way on."""

from functools import partial

from pygame import Rect

from game.base.errors import Refusal
from game.protocol.commands import Take
from game.ui import kit
from game.ui.app import App
from game.ui.camp import lots
from game.ui.camp.party import draw_fireside, draw_party
from game.ui.camp.routes import draw_routes
from game.ui.camp.scene import draw_camp
from game.ui.character.counter import Counter, Lot
from game.ui.log.panel import LogPanel
from game.view.records import CampView, Offer, Sheet, View

_TABS = (("Routes", "w"), ("Spoils", "s"), ("Training", "e"), ("Caravan", "b"))
_ROUTES, _SPOILS, _TRAINING, _CARAVAN = range(len(_TABS))


class CampScreen(kit.Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        self.tab = _ROUTES
        self.member = 0
        self.log = LogPanel(app)
        self.counters = [Counter(app, self._give) for _ in _TABS]
        self.fireside = kit.ScrollState()
        self._listed: tuple[View, int, dict[int, list[Lot]]] | None = None

    def draw(self, canvas: kit.Canvas) -> None:
        app, view = self.app, self.app.game.view()
        if (camp := view.camp) is None:
            return
        member = next((sheet for sheet in view.party if sheet.id == self.member), view.party[0])
        main, side = kit.columns(canvas.rect.inflate(-16, -16), 0, 350)
        spare = main.h - 744
        self.log.draw(canvas, kit.cut_bottom(main, 128 + spare // 4))
        self._draw_scene(canvas, kit.cut_top(main, 196 + spare // 2), view, camp)
        menu = [kit.Button("Codex", "x", app.open_codex), kit.Button("Menu", "escape", app.open_menu)]
        foot = kit.cut_bottom(side, kit.BUTTON_HEIGHT)
        kit.button_row(canvas, foot, menu, right=True)
        tip = "The party's purse. Caravans take credits."
        canvas.text(
            f"{view.party[0].credits} credits",
            (foot.x + 8, foot.centery),
            "bold",
            "amber",
            anchor="midleft",
            tip=tip,
        )
        draw_party(canvas, side, app, view.party, member, self._pick)
        draw_fireside(canvas, canvas.panel(side), app, camp, member, self.fireside, self._give)
        listed = self._lots(view, camp, member)
        self._draw_tabs(canvas, kit.cut_top(main, kit.BUTTON_HEIGHT), camp, member, listed)
        if self.tab == _ROUTES:
            draw_routes(canvas, main, app, camp.routes)
            return
        every = app.content.road.caravan_every
        empty = {
            _SPOILS: "Nothing lies here. What foes leave, and what you drop, stays until you move on.",
            _TRAINING: "There is nothing left to learn.",
            _CARAVAN: f"No caravan is here. One calls every {every} legs.",
        }
        self.counters[self.tab].draw(canvas, canvas.panel(main), listed[self.tab], empty[self.tab])

    def _draw_scene(self, canvas: kit.Canvas, box: Rect, view: View, camp: CampView) -> None:
        draw_camp(canvas, box, self.app, camp, view.party)
        record = view.record
        lines = (
            (f"Camp in the {camp.place.lower()}", "heading", "amber"),
            (f"Day {view.day}, {view.clock} · {camp.light.lower()} · {record.km} km walked", "body", "ink"),
            (f"{self.app.content.road.text} Pick a route for leg {record.legs + 1}.", "small", "ink"),
        )
        width = max(canvas.text_width(text, style) for text, style, _ in lines)
        plate = Rect(box.x + 8, box.y + 8, min(box.w - 16, width + 24), 80)
        canvas.fill(plate, "veil", 5)
        room = plate.inflate(-24, -14)
        for text, style, colour in lines:
            canvas.text(
                text, kit.cut_top(room, canvas.line_height(style), 0).topleft, style, colour, width=room.w
            )

    def _draw_tabs(
        self, canvas: kit.Canvas, strip: Rect, camp: CampView, member: Sheet, listed: dict[int, list[Lot]]
    ) -> None:
        teachable = any(not offer.reason for lot in listed[_TRAINING] for offer in lot.offers)
        stock = len(camp.caravan.stock) if camp.caravan else 0
        counts = (0, len(camp.spoils), teachable and f"{member.xp} XP", stock)
        buttons = [
            kit.Button(
                f"{name} ({count})" if count else name,
                key,
                partial(self._turn_to, tab),
                primary=bool(count),
                selected=tab == self.tab,
            )
            for tab, ((name, key), count) in enumerate(zip(_TABS, counts, strict=True))
        ]
        kit.button_row(canvas, strip, buttons)
        canvas.bind("left", lambda: self._turn_to(self.tab - 1))
        canvas.bind("right", lambda: self._turn_to(self.tab + 1))
        if self.tab == _SPOILS and camp.spoils:
            kit.button_row(canvas, strip, [kit.Button("Take all", "a", self._take_all)], right=True)
        elif self.tab == _ROUTES and (camp.spoils or camp.caravan):
            left = " and ".join(["the spoils"] * bool(camp.spoils) + ["the caravan"] * bool(camp.caravan))
            canvas.text(
                f"Moving on leaves {left} behind.", strip.midright, "italic", "amber", anchor="midright"
            )

    def _lots(self, view: View, camp: CampView, member: Sheet) -> dict[int, list[Lot]]:
        """Asked for again only when the game or the chosen member has changed."""
        app = self.app
        if not (self._listed and self._listed[0] is view and self._listed[1] == member.id):
            listed = {
                _SPOILS: lots.spoil_lots(app, camp.spoils, member),
                _TRAINING: list(lots.lesson_lots(app.game.look.lessons(member.id), member)),
                _CARAVAN: list(lots.caravan_lots(app, camp.caravan, view.party, member))
                if camp.caravan
                else [],
            }
            self._listed = (view, member.id, listed)
        return self._listed[2]

    def _take_all(self) -> None:
        view = self.app.game.view()
        taker = next((sheet.id for sheet in view.party if sheet.id == self.member), None)
        refusals = []
        for ware in view.camp.spoils if view.camp else ():
            try:
                self.app.submit(Take(ware.item.id, taker))
            except Refusal as refusal:
                refusals.append(refusal)
        if refusals:
            raise refusals[0]

    def _give(self, offer: Offer) -> None:
        self.app.submit(offer.command)

    def _pick(self, member: int) -> None:
        self.member = member

    def _turn_to(self, tab: int) -> None:
        self.tab = tab % len(_TABS)
