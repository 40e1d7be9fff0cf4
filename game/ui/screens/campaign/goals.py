"""Describes quests: short phrases for lists, the card of the current goal, and a quest's full page."""

from functools import partial

from pygame import Rect

from game.base.geometry import COMPASS, bearing
from game.base.words import counted
from game.ui import kit, navigation
from game.ui.context import AppContext
from game.ui.screens.campaign.chart import draw_inset
from game.ui.screens.dossier import words
from game.ui.widgets import faces
from game.view.campaign.records import CampaignView, QuestView

_ROOM_FOR_FACES = 340  # a shorter page shows them small
DANGERS = ("none", "low", "moderate", "high", "severe", "deadly")


def danger_words(danger: int) -> kit.TextRun:
    colour = "green" if danger <= 1 else "amber" if danger <= 3 else "red"
    return kit.TextRun(f"{DANGERS[min(danger, len(DANGERS) - 1)]}\xa0({danger})", colour)


def whereabouts(campaign: CampaignView, quest: QuestView) -> str:
    if quest.cell is None:
        return ""
    if quest.cell == campaign.cell:
        return f"Here, at the heart of {quest.where}" if quest.inside else f"Here: {quest.where}"
    way = f"{quest.km}\xa0km {COMPASS[bearing(campaign.cell, quest.cell)]}"
    named = any(place.cell == quest.cell for place in campaign.places)
    return f"{quest.where}, {way}" if named else f"{way} of here"


def deadline(quest: QuestView) -> str:
    if quest.days_left is None or quest.result:
        return ""
    left = f"{counted(quest.days_left, 'day')} left" if quest.days_left > 0 else "Due today"
    return left.replace(" ", "\xa0")


def draw_goal_card(canvas: kit.Canvas, column: Rect, app: AppContext, campaign: CampaignView) -> None:
    """Draws the tracked quest's card, and cuts the space used from the top of `column`."""
    quest = campaign.goal
    prose = [kit.TextRun(quest.goal if quest else "No work in hand. A town's bounty board has contracts.")]
    if quest and (facts := " · ".join(filter(None, (whereabouts(campaign, quest), deadline(quest))))):
        prose.append(kit.TextRun(f"\n{facts}", "teal"))
    file = next((file for file in app.game.dossiers() if quest and file.quest == quest.id), None)
    if file and (race := words.race(file)):
        prose.append(kit.TextRun(f"\n{race}", "red"))
    card = kit.cut_top(column, 44 + kit.paragraph_height(canvas, prose, column.w - 20), 6)
    room = canvas.panel(card, "#7a5c2c", "hover" if canvas.hovered(card) else "panel", pad=10)
    route = navigation.DossierRoute(file.quest) if file else navigation.JournalRoute()
    tip = "Open the dossier" if file else "Open the journal"
    canvas.hotspot(card, partial(app.open, route), tip, focusable=False)
    head = kit.cut_top(room, 21, 3)
    end = canvas.text("GOAL", head.midright, "small_bold", "dim", anchor="midright")
    canvas.text(
        quest.title if quest else "Find work", head.topleft, "bold", "amber", width=end.x - head.x - 6
    )
    kit.paragraph(canvas, room, prose)


def draw_quest(
    canvas: kit.Canvas, body: Rect, app: AppContext, quest: QuestView, scroll: kit.ScrollState
) -> None:
    """Draws the quest in full, above a small map of where it leads."""
    canvas.text(quest.title, kit.cut_top(body, 26, 4).topleft, "heading", "amber", width=body.w)
    if quest.people:
        height = faces.CARD_HEIGHT if body.h > _ROOM_FOR_FACES else faces.WARD_HEIGHT
        faces.draw_named(canvas, kit.cut_top(body, height, 6), app, quest.people)
    prose: list[kit.TextRun | str] = []
    if quest.kind != "story":
        prose += [
            kit.TextRun(f"{quest.reward}C and {quest.xp} XP", style="bold"),
            " · danger ",
            danger_words(quest.danger),
        ]
        prose += [f" · {deadline(quest).lower()}" if deadline(quest) else "", "\n\n"]
    if not quest.result:
        where = whereabouts(app.campaign, quest)
        prose += [
            kit.TextRun(quest.goal, style="bold"),
            kit.TextRun(f"\n{where}" if where else "", "teal"),
            "\n\n",
        ]
    prose.append(kit.TextRun(quest.text, "dim"))
    if quest.cell:
        spare = body.h - kit.paragraph_height(canvas, prose, body.w - 14) - 10
        draw_inset(canvas, kit.cut_bottom(body, max(90, spare)), app, quest.cell)
    kit.text_area(canvas, body, scroll, prose, keys=False)
