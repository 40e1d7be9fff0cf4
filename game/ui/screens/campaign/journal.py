"""The journal: quests, people and standing."""

from functools import partial

from pygame import Rect

from game.ui import kit, navigation
from game.ui.context import AppContext
from game.ui.screens.campaign import goals
from game.ui.widgets import help_rows
from game.ui.widgets.item_list import ItemList, ItemRow
from game.view.campaign.records import CampaignView, QuestView
from game.view.records import Offer

_TABS = ("Quests", "People", "Standing")


class JournalScreen(kit.Screen):
    overlay = rebindable = True
    help_page = kit.HelpPage(
        "the journal", "Your quests, the people who remember you, and your standing.", help_rows.LIST
    )

    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.tab = 0
        self._list, self._scroll = kit.ListState(), kit.ScrollState()
        self._people, self._standing = (
            ItemList(app, self._call_in_favour),
            ItemList(app, self._call_in_favour),
        )
        self._abandoning: QuestView | None = None  # the quest that awaits confirmation

    def draw(self, canvas: kit.Canvas) -> None:
        campaign = self.app.campaign
        body = kit.dialog(canvas, "Journal", (1140, 720), on_close=self.close)
        kit.tabs(canvas, kit.cut_top(body, 32, 12), _TABS, self.tab, self._turn_to)
        if self.tab == 0:
            self._draw_quests(canvas, body, campaign)
        elif self.tab == 1:
            self._people.draw(
                canvas, body, self._person_rows(campaign), "You have met nobody worth remembering."
            )
        else:
            rows = [
                ItemRow(
                    kit.Row(line.name, line.detail, value_colour="red" if line.harmful else "teal"),
                    line.page,
                    line.text,
                )
                for line in campaign.standing
            ]
            self._standing.draw(canvas, body, rows, "No faction has an opinion of you yet.")
        canvas.bind("j", self.close)
        if quest := self._abandoning:
            buttons = [
                kit.Button("Keep it", "escape", partial(self._ask_to_abandon, None), primary=True),
                kit.Button("Abandon it", "y", partial(self._abandon, quest.offers[0])),
            ]
            room = kit.dialog(canvas, "Abandon this contract?", (540, 220), buttons=buttons)
            kit.paragraph(canvas, room, f"{quest.title} will be given up for good. {quest.offers[0].text}")

    def _person_rows(self, campaign: CampaignView) -> list[ItemRow]:
        rows = []
        for person in campaign.people:
            icon = self.app.sprites.portrait(person.art, person.face)
            row = kit.Row(
                person.name, "owes a favour" if person.favour else "", value_colour="teal", icon=icon
            )
            rows.append(ItemRow(row, text=person.note, offers=[person.favour] if person.favour else []))
        return rows

    def _draw_quests(self, canvas: kit.Canvas, body: Rect, campaign: CampaignView) -> None:
        goal = campaign.goal
        listed: list[tuple[kit.Row, QuestView | None]] = []
        for title, over in (("Under way", False), ("Finished", True)):
            quests = [quest for quest in campaign.quests if bool(quest.result) == over]
            if quests:
                listed.append((kit.Row(title, header=True), None))
            for each in quests:
                value = each.result or ("tracked" if each is goal else goals.deadline(each))
                note = goals.whereabouts(campaign, each) or each.kind.capitalize()
                colour = "amber" if each is goal else "red" if each.result in ("failed", "dropped") else "dim"
                listed.append((kit.Row(each.title, value, note, "dim" if over else "ink", colour), each))
        left, right = kit.columns(body, 400, 0, gap=14)
        index = kit.scroll_list(canvas, left, self._list, [row for row, _ in listed], empty="No quests yet.")
        if index is None or (quest := listed[index][1]) is None:
            return
        room = canvas.panel(right, fill="ground", pad=14)
        if track := quest.track:
            label, give = "Tracked" if quest is goal else track.label, partial(self.app.submit, track.command)
            buttons = [
                kit.Button(label, "enter", give, selected=quest is goal, disabled=track.reason or None)
            ]
            if any(file.quest == quest.id for file in self.app.game.dossiers()):
                buttons.append(kit.Button("Dossier", "shift+i", partial(self._open_dossier, quest.id)))
            for offer in quest.offers:
                buttons.append(
                    kit.Button(
                        offer.label, "a", partial(self._ask_to_abandon, quest), disabled=offer.reason or None
                    )
                )
            kit.button_row(canvas, kit.cut_bottom(room, kit.BUTTON_HEIGHT, 12), buttons)
        goals.draw_quest(canvas, room, self.app, quest, self._scroll)

    def _open_dossier(self, quest: int) -> None:
        self.close()
        self.app.open(navigation.DossierRoute(quest))

    def _turn_to(self, tab: int) -> None:
        self.tab = tab

    def _ask_to_abandon(self, quest: QuestView | None) -> None:
        self._abandoning = quest

    def _abandon(self, offer: Offer) -> None:
        self._abandoning = None
        self.app.submit(offer.command)

    def _call_in_favour(self, offer: Offer) -> None:
        self.app.submit(offer.command)
        self.close()
