"""The campaign's form of the camp screen: a town's shop counter, a halt inside a place, or an open camp.

It overrides the banner, tabs and buttons of `CampScreen`. The tabs depend on what the trader, if any, offers.
"""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from game.protocol.commands import Hire, Leave
from game.protocol.prompts import Choice
from game.ui import kit, navigation
from game.ui.context import AppContext
from game.ui.render.vista.frame import draw_vista
from game.ui.screens.camp import list_rows, trade_rows
from game.ui.screens.camp.party import draw_party
from game.ui.screens.camp.scene import draw_camp
from game.ui.screens.camp.screen import CampScreen, Tab, draw_caption
from game.ui.screens.campaign import goals
from game.ui.screens.campaign.backdrops import vista_here
from game.ui.screens.campaign.hiring import HiringPanel
from game.ui.screens.campaign.scenes import ScenePanel
from game.ui.widgets import faces, help_rows
from game.ui.widgets.item_list import ItemRow, heading, offer_button, row_for_item
from game.view.campaign.records import QuestView
from game.view.records import CampView, Sheet, View


class CounterScreen(CampScreen):
    help_page = kit.HelpPage(
        "trade and rest",
        "Each tab is one thing that can be done here. A weapon or armor is shown beside what the chosen "
        "member has of its kind. Damage is also given for a hit of five net successes on light armor.",
        help_rows.TRADE,
    )

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self._scene = ScenePanel(app, app.submit)
        self._hiring = HiringPanel(app, self.give)
        self._contract_list, self._contract_scroll = kit.ListState(), kit.ScrollState()

    def draw(self, canvas: kit.Canvas) -> None:
        app, view = self.app, self.app.game.view()
        if not isinstance(view.prompt, Choice):
            super().draw(canvas)
            if app.game.dossiers():
                canvas.bind("shift+i", partial(app.open, navigation.DossierRoute()))
            return
        main, side = kit.columns(canvas.rect.inflate(-16, -16), 0, 350)
        self.log.draw(canvas, kit.cut_bottom(main, 128))
        kit.button_row(
            canvas,
            kit.cut_bottom(side, kit.BUTTON_HEIGHT),
            [self._journal(), kit.Button("Menu", "escape", partial(app.open, navigation.PauseRoute()))],
            right=True,
        )
        draw_party(canvas, side, app, view.party, self.chosen(view), self.pick)
        self.draw_notice(canvas, side)
        self._scene.draw(canvas, main, view.prompt)

    def _journal(self) -> kit.Button:
        return kit.Button("Journal", "j", partial(self.app.open, navigation.JournalRoute()))

    def exits(self) -> list[kit.Button]:
        back = partial(self.app.submit, Leave()) if self.app.campaign.level else self.close
        return [self._journal(), kit.Button("Back", "escape", back, primary=True)]

    def draw_banner(self, canvas: kit.Canvas, main: Rect, view: View, camp: CampView) -> None:
        app, campaign = self.app, self.app.campaign
        box = kit.cut_top(main, (164 if campaign.counter else 210) + (canvas.rect.h - 760) // 3)
        if not (campaign.counter or camp.spoils or camp.caravan):
            box.h += kit.cut_top(main, max(0, main.h - 130), 0).h  # there is nothing to list
        where = campaign.here.name if campaign.here else campaign.land.name
        lines = [(f"{where} · day {view.day}, {view.clock}", "body", "ink")]
        if counter := campaign.counter:
            art, face = (counter.keeper.art, counter.keeper.face) if counter.keeper else (counter.art, 0)
            keeper = app.sprites.figure(art, face=face, flip=True)
            draw_vista(canvas, box, app.content, vista_here(app), [(keeper, 0.9)])
            if app.sprites.has_bust(art, face):
                frame = Rect(0, 0, 102, 102).move_to(topright=(box.x + box.w * 82 // 100, box.y + 10))
                faces.draw_bust(canvas, frame, app, art, face)
            kept_by = f" Kept by {counter.keeper.name}." if counter.keeper else ""
            lines.append((counter.text + kept_by, "small", "ink"))
        else:
            draw_camp(canvas, box, app, camp, vista_here(app))
        if camp.caravan and camp.caravan.stock:
            colour = "amber" if camp.caravan.discount < 0 else "teal"
            lines.append((list_rows.price_note(camp.caravan), "small", colour))
        title = counter.name if counter else "A halt" if campaign.level else "Camp"
        draw_caption(
            canvas, box.move_to(w=max(460, box.w * 42 // 100)), [(title, "heading", "amber"), *lines]
        )

    def draw_notice(self, canvas: kit.Canvas, side: Rect) -> None:
        goals.draw_goal_card(canvas, side, self.app, self.app.campaign)

    def extra_buttons(self) -> list[kit.Button]:
        keys = iter(("q", "shift+q"))
        return [
            offer_button(offer, "k" if offer.role == "talk" else next(keys, ""), self.give)
            for offer in self.app.campaign.offers
            if offer.role in ("talk", "quest")
        ]

    def tabs(self, view: View, camp: CampView, member: Sheet) -> Iterator[Tab]:
        app, campaign, trader = self.app, self.app.campaign, camp.caravan
        trades = () if trader is None else ("buys", "teacher") if trader.offers is None else trader.offers
        if "contracts" in trades:
            yield Tab("Contracts", "w", str(len(campaign.board)), draw=self._draw_contracts)
        if trader and trader.stock:
            yield Tab("Buy", "b", item_rows=list(list_rows.stock_rows(app, trader, member)))
        if "buys" in trades:
            yield Tab(
                "Sell",
                "s",
                item_rows=list(trade_rows.sale_rows(app, view.party)),
                empty="You have nothing to sell.",
            )
        services = trader.services if trader else ()
        if upkeep := [
            list_rows.offer_row(offer) for offer in services if not isinstance(offer.command, Hire)
        ]:
            yield Tab("Reloads and repairs", "d", item_rows=upkeep)
        if trader and trader.hiring:
            yield Tab("Hire", "h", draw=partial(self._hiring.draw, hiring=trader.hiring))
        elif trader and trader.recruit:
            hires = [
                list_rows.recruit_row(app, o, trader.recruit)
                for o in services
                if isinstance(o.command, Hire) and trader.recruit
            ]
            yield Tab("Hire", "h", item_rows=hires)
        if "surgeon" in trades:
            empty = "Buy an implant or bring one, and the surgeon will fit it."
            yield Tab("Surgery", "u", item_rows=list(self._implants(view)), empty=empty)
        if "teacher" in trades or "robomancer" in trades:
            yield self.training(member)
        if camp.spoils or not campaign.counter:
            yield self.spoils(camp, member, "o")
        yield from self.workbench(member)

    def _implants(self, view: View) -> Iterator[ItemRow]:
        app = self.app
        for member in view.party:
            implants = [i for i in member.items if app.content.item[i.page.partition(".")[2]].implant]
            if implants:
                yield heading(member.name)
            for item in sorted(implants, key=lambda each: each.place != "pack"):
                offers = [o for o in app.game.look.item_offers(member.id, item.id) if o.role == "draw"]
                yield row_for_item(app, item, offers, "not fitted" if item.place == "pack" else "fitted")

    def draw_without_tabs(self, canvas: kit.Canvas, body: Rect) -> None:
        words = "Nothing is sold here."
        if self.extra_buttons():
            words += " Look around to see what else it offers."
        canvas.text(words, canvas.panel(body, pad=20).topleft, "italic", "dim")

    def _draw_contracts(self, canvas: kit.Canvas, rect: Rect) -> None:
        campaign = self.app.campaign
        left, right = kit.columns(canvas.panel(rect), 0, rect.w * 54 // 100, gap=14)
        rows = [
            kit.Row(
                q.title,
                f"{q.reward}C",
                f"{q.kind.capitalize()} · danger {q.danger} · {q.whole_km} km in all · {q.xp} XP",
                value_colour="amber",
            )
            for q in campaign.board
        ]
        index = kit.scroll_list(
            canvas, left, self._contract_list, rows, empty="The board is bare. Try again in a few days."
        )
        if index is None:
            return
        quest, room = campaign.board[index], canvas.panel(right, fill="ground")
        accept = kit.Button(
            "Accept", "enter", partial(self._accept, quest), True, disabled=quest.offers[0].reason or None
        )
        head = room.copy()
        kit.button_row(canvas, kit.cut_bottom(head, kit.BUTTON_HEIGHT), [accept])
        goals.draw_quest(canvas, head, self.app, quest, self._contract_scroll)

    def _accept(self, quest: QuestView) -> None:
        self.give(quest.offers[0])
        self.app.window.toast(f"{quest.title} is now your goal. The journal can track another.")
