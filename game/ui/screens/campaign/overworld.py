"""The overworld screen: the map, the party's state, the goal, and what can be done where the party stands.

This module lays out the frame and builds the buttons. `route_picker.py` handles the map's cursor and travel,
and `cards.py` draws the cards.
"""

from functools import partial

import msgspec
from pygame import Rect

from game.base.geometry import COMPASS, bearing, span
from game.base.words import counted
from game.protocol import events as ev
from game.protocol.commands import Enter, Use
from game.protocol.prompts import Choice
from game.ui import kit, navigation
from game.ui.context import AppContext
from game.ui.screens.camp.party import REST_KEYS
from game.ui.screens.campaign import cards
from game.ui.screens.campaign.chart import icon_of, painter_future
from game.ui.screens.campaign.goals import draw_goal_card
from game.ui.screens.campaign.route_picker import RoutePicker
from game.ui.screens.campaign.scenes import ScenePanel
from game.ui.screens.campaign.shop import CounterScreen
from game.ui.widgets import dossier_links
from game.ui.widgets.character_parts import section_heading
from game.ui.widgets.item_list import offer_button
from game.ui.widgets.log.panel import LogPanel
from game.view.campaign.records import CampaignView
from game.view.records import CampView, Offer

_SIDEBAR, _GAP = 330, 6
_LANDMARK = 70, 70  # the room that a place and its name take on the chart


class OverworldScreen(kit.Screen):
    rebindable = True
    help_page = kit.HelpPage(
        "the overworld",
        "The goal card says what comes next and where. Travel takes days and water, and stops when anything "
        "happens. A town that is still lit refills your water.",
        (
            ("Point, then click", "See a route's time and danger, then take it."),
            ("Arrows or {tab}, then {enter}", "The same by keyboard."),
            ("{goal}", "Head for your goal, or carry on a broken journey."),
            ("{e} {camp} {r}", "Enter the place that you are at; make camp; rest an hour."),
            ("{n}", "March by night instead of camping."),
            ("{dossier}", "The file on your mark, and the legwork that fills it."),
            ("{journal}", "Quests, people and standing."),
        ),
    )

    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.way = RoutePicker(app)
        self._log = LogPanel(app)
        self._scene = ScenePanel(app, self.way.submit)
        self._places = kit.ScrollState()
        self._log_panel, self._side_panel = kit.CachedPanel(), kit.CachedPanel()
        self._bar_height = kit.BUTTON_HEIGHT
        self._card = Rect()  # where the route's card was last drawn, which the chart's names keep clear of
        if warnings := [event.text for event in app.told if isinstance(event, ev.Noted) and event.warning]:
            app.window.toast(warnings[-1])

    def update(self, seconds: float) -> bool:
        return self.way.advance(seconds)

    def draw(self, canvas: kit.Canvas) -> None:
        app, picker = self.app, self.way
        view, campaign = app.game.view(), app.campaign
        board = canvas.rect
        side = kit.cut_right(board, _SIDEBAR, 0).inflate(-2 * _GAP, -2 * _GAP)
        log = (
            kit.cut_bottom(board, max(112, board.h // 7), 0).inflate(-_GAP, -_GAP).move(_GAP // 2, -_GAP // 2)
        )
        buttons = self._buttons(campaign, view.camp, roomy=True) if view.camp else []
        if view.camp and kit.button_row_height(canvas, log.w, buttons) > self._bar_height:
            buttons = self._buttons(campaign, view.camp, roomy=False)
        self._bar_height = max(self._bar_height, kit.button_row_height(canvas, log.w, buttons))
        bar = kit.cut_bottom(board, self._bar_height + _GAP if buttons else 0, _GAP).move_to(x=log.x, w=log.w)
        uncovered = board.inflate(-2 * _GAP, -2 * _GAP)
        tools = kit.cut_bottom(uncovered, 24, _GAP)
        route_end = (picker.cursor or picker.default_destination or campaign.cell) if view.camp else None
        self.tip_spot = side
        scene = view.prompt if isinstance(view.prompt, Choice) else None
        if picker.marching or not scene:
            picker.draw(canvas, board, [tools, self._card], route_end)
        if route_end and view.camp:
            picker.bind(canvas)
            shown_cell = picker.shown_cell
            points = (
                canvas.logical((point.x, point.y))
                for point in map(picker.camera.point, (campaign.cell, shown_cell))
            )
            ends = [Rect(point, (0, 0)).inflate(_LANDMARK) for point in points]
            card = cards.draw_route_card(
                canvas, uncovered, app, view.camp, shown_cell, picker.trek(shown_cell), ends
            )
            if card != self._card:
                self._card = card
                canvas.animate()
        kit.button_row(canvas, bar, buttons)
        # Colours and key labels come from the settings.
        cache_key = campaign, msgspec.msgpack.encode(self.app.window.settings)
        self._log_panel.draw(canvas, log, (cache_key, self._log.shows), partial(self._log.draw, canvas))
        listed = cache_key, picker.cursor, self._places.offset
        self._side_panel.draw(canvas, side, listed, partial(self._draw_side, canvas))
        if scene:
            self._scene.draw(canvas, uncovered, scene, pictured=not picker.marching)
            painter_future(app)
        kit.tool_strip(canvas, tools, self._tools(view.party[0].id, bool(view.camp)))
        if picker.cursor and not canvas.hovered(board):
            canvas.bind("escape", partial(picker.point_at, None))

    def _draw_side(self, canvas: kit.Canvas, side: Rect) -> None:
        app, view, campaign = self.app, self.app.game.view(), self.app.campaign
        cards.draw_party_card(canvas, side, app, view)
        cards.draw_conditions(canvas, side, view, campaign)
        draw_goal_card(canvas, side, app, campaign)
        self._draw_places(canvas, canvas.panel(side, pad=10), campaign, bool(view.camp))

    def _tools(self, hero: int, can_travel: bool) -> list[kit.Tool]:
        """Returns the tool strip. The map's own tools appear only if `can_travel`."""
        app, picker = self.app, self.way
        chart = [
            kit.Tool(
                "tab",
                "Places",
                partial(picker.cycle, 1),
                "Point at the next place. Arrow keys point anywhere.",
            ),
            kit.Tool("z", "Centre", picker.centre, "Centre the chart on the party. Drag it to pan."),
            kit.Tool("+", "", partial(picker.zoom, 1), "Zoom in"),
            kit.Tool("-", "", partial(picker.zoom, -1), "Zoom out"),
        ]
        return [
            *(chart if can_travel else []),
            *dossier_links.tools(app),
            kit.Tool(
                "j", "Journal", partial(app.open, navigation.JournalRoute()), "Quests, people and standing"
            ),
            kit.Tool("c", "Sheet", partial(app.open, navigation.SheetRoute(hero)), "The character sheet"),
            kit.Tool("i", "Pack", partial(app.open, navigation.InventoryRoute(hero)), "The inventory"),
            kit.Tool("x", "Codex", app.open_codex, "The rules, and everything in the world"),
            kit.Tool("escape", "Menu", partial(app.open, navigation.PauseRoute()), "The game menu"),
        ]

    def _take_offer(self, offer: Offer) -> None:
        self.way.submit(offer.command)

    def _buttons(self, campaign: CampaignView, camp: CampView, roomy: bool) -> list[kit.Button]:
        """Returns the buttons under the map. Unless `roomy`, the ways into a place get short labels."""
        picker, settings, quest = self.way, self.app.window.settings, campaign.goal
        buttons = []
        if usual := picker.default_destination:
            name = cards.destination_name(campaign, usual, picker.trek(usual))
            resuming = usual == campaign.heading
            label = f"On to {name}" if resuming else f"Head for {quest.where if quest else name}"
            buttons.append(kit.Button(label, "g", partial(picker.go, usual), primary=not picker.arrived))
            if quest and quest.cell and quest.cell not in (usual, campaign.cell):
                buttons.append(kit.Button("Head for the goal", "shift+g", partial(picker.go, quest.cell)))
        if any(file.at_large and not file.knows("lair") for file in self.app.game.dossiers()):
            opening = partial(self.app.open, navigation.DossierRoute())
            buttons.append(kit.Button("Legwork", "shift+i", opening, primary=not usual))
        keys = iter(("q", "shift+q"))
        for offer in campaign.offers:
            if isinstance(door := offer.command, Enter):
                press, key = partial(self._take_offer, offer), "shift+e" if door.way else "e"
                label = offer.label if roomy else "Other way in" if door.way else "Go in"
                highlighted = not door.way and (picker.arrived or not usual)
                buttons.append(kit.Button(label, key, press, highlighted, disabled=offer.reason or None))
            elif offer.role == "quest":
                buttons.append(offer_button(offer, next(keys, ""), self._take_offer))
        buttons += [
            offer_button(rest, key, self._take_offer)
            for rest, key in zip(camp.rests, REST_KEYS, strict=False)
        ]
        waiting = ["a trader"] if camp.caravan else []
        if camp.spoils:
            waiting.append(counted(len(camp.spoils), "thing") + " to take")
        if any(isinstance(action.command, Use) for action in camp.actions):
            waiting.append("treatment")
        label = f"Camp ({', '.join(waiting)})" if waiting else "Camp"
        tip = "Spoils, first aid and trade. Moving on leaves spoils and traders behind."
        buttons.append(
            kit.Button(
                label,
                "k",
                lambda: self.app.window.push(CounterScreen(self.app)),
                bool(camp.spoils or camp.caravan),
                tip=tip,
            )
        )
        tip = "March on through the dark. Otherwise the party camps from dusk to dawn."
        buttons.append(
            kit.Button("March by night", "n", self._toggle_night, selected=settings.march_by_night, tip=tip)
        )
        return buttons

    def on_key(self, key: str) -> bool:
        """Enter goes to the place on the card or, if the party is there, goes in."""
        if key != "enter" or not self.app.game.view().camp:
            return False
        if self.way.shown_cell != self.app.campaign.cell:
            self.way.go(self.way.shown_cell)
        else:
            self.way.submit(Enter())
        return True

    def _toggle_night(self) -> None:
        self.app.window.settings.march_by_night = not self.app.window.settings.march_by_night
        self.app.window.save_settings()

    def _draw_places(self, canvas: kit.Canvas, room: Rect, campaign: CampaignView, can_travel: bool) -> None:
        picker, places = self.way, self.way.places
        section_heading(canvas, room, "Known places", "Enter or a second click goes" if picker.cursor else "")
        with kit.scroll_area(canvas, room, self._places, 28 * len(places), keys=False) as rows:
            for place in places:
                row, chosen = kit.cut_top(rows, 28, 0), place.cell == picker.cursor
                if chosen or canvas.hovered(row):
                    canvas.fill(row, "chosen" if chosen else "hover", 4)
                if can_travel:
                    canvas.hotspot(
                        row, partial(picker.go if chosen else picker.point_at, place.cell), focusable=False
                    )
                canvas.sprite(icon_of(self.app, place), kit.cut_left(row, 28, 6))
                km = round(span(campaign.cell, place.cell) * campaign.cell_km)
                point = "".join(
                    word[0] for word in COMPASS[bearing(campaign.cell, place.cell)].split("-")
                ).upper()
                end = canvas.text(
                    f"{km} km {point}" if km else "here",
                    (row.right - 4, row.centery),
                    "small",
                    "dim",
                    anchor="midright",
                )
                wanted = any(quest.cell == place.cell for quest in campaign.quests)
                colour = "amber" if wanted else "faint" if place.dark else "ink"
                canvas.text(
                    place.name, row.midleft, "body", colour, anchor="midleft", width=end.x - row.x - 6
                )
