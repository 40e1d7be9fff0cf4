"""The overworld's cards: the party, the time and supplies, and the route to a destination."""

from functools import partial

from pygame import Rect

from game.base.geometry import Tile
from game.base.words import counted
from game.ui import kit, navigation
from game.ui.context import AppContext
from game.ui.render.vista.frame import draw_vista
from game.ui.screens.campaign.backdrops import vista_of
from game.ui.screens.campaign.goals import danger_words
from game.ui.screens.dossier import marks
from game.ui.widgets import faces
from game.ui.widgets.character_parts import health, links, portrait
from game.ui.widgets.log.sums import percent
from game.view.campaign.records import CampaignView, TrekView
from game.view.records import CampView, View

_ROUTE_WIDTH, _PICTURE = 350, 112


def draw_party_card(canvas: kit.Canvas, column: Rect, app: AppContext, view: View) -> None:
    """Draws the party's card, and cuts the space used from the top of `column`."""
    hero, *others = view.party
    wards = app.campaign.wards
    statuses = links(app, hero.statuses, "teal")
    height = kit.paragraph_height(canvas, statuses, column.w - 20, "small")
    room = canvas.panel(
        kit.cut_top(column, 104 + height + 24 * len(others) + faces.WARD_HEIGHT * len(wards), 6), pad=10
    )
    head = kit.cut_top(room, 84, 2)
    canvas.hotspot(head, partial(app.open, navigation.SheetRoute(hero.id)), focusable=False)
    portrait(canvas, kit.cut_left(head, 84, 10), app, hero)
    canvas.text(hero.name, (head.x, head.y + 2), "heading", width=head.w - 8)
    canvas.text(f"{hero.title} · {hero.xp} XP", (head.x, head.y + 30), "small", "dim", width=head.w)
    health(canvas, kit.cut_bottom(head, 20), hero)
    kit.paragraph(canvas, kit.cut_top(room, height, 0), statuses, "small")
    for member in others:
        row = kit.cut_top(room, 24, 0)
        name = kit.cut_left(row, 120)
        canvas.text(member.name, name.midleft, "body", "teal", anchor="midleft", width=name.w)
        canvas.hotspot(name, partial(app.open, navigation.SheetRoute(member.id)))
        health(canvas, row, member)
    for ward in wards:
        faces.draw_ward(canvas, kit.cut_top(room, faces.WARD_HEIGHT, 0), app, ward)


def draw_conditions(canvas: kit.Canvas, column: Rect, view: View, campaign: CampaignView) -> None:
    """Draws the card of time, weather, water and credits, and cuts its space from the top of `column`."""
    room = canvas.panel(kit.cut_top(column, 88, 6), pad=10)
    head = kit.cut_top(room, 24, 4)
    day = canvas.text(f"Day {view.day}, {view.clock}", head.midleft, "heading", anchor="midleft")
    sky = f"{campaign.light} · {campaign.weather.lower()}"
    canvas.text(sky, head.midright, "body", "dim", anchor="midright", width=head.w - day.w - 8)
    dry = campaign.water is not None and campaign.water <= 1
    water = (
        "no need"
        if campaign.water is None
        else counted(campaign.water, "day")
        if campaign.water > 0
        else "none"
    )
    lasting = "How long the party can go without finding any. A town fills it."
    purse = f"In hand. The bank holds {campaign.bank}C." if campaign.bank else "In hand."
    cells = [
        ("Water", water, "red" if dry else "ink", lasting),
        ("Credits", str(view.party[0].credits), "amber", purse),
    ]
    if campaign.act > 1:
        cells.append(("Act", str(campaign.act), "ink", "How far the story has come."))
    if campaign.shortage:
        cells.append(("Shortage", f"+{campaign.shortage}%", "red", "Added to every price."))
    columns = kit.columns(room, *[0] * len(cells), gap=4)
    for cell, (label, value, colour, about) in zip(columns, cells, strict=True):
        canvas.text(label, cell.midtop, "small", "dim", anchor="midtop")
        canvas.text(value, cell.midbottom, "bold", colour, anchor="midbottom")
        canvas.hotspot(cell, tip=kit.Tooltip(label, about))


def destination_name(campaign: CampaignView, cell: Tile, trek: TrekView | None) -> str:
    names = [place.name for place in campaign.places if place.cell == cell]
    names += [f"The grave of {name}" for name, where in campaign.graves if where == cell]
    land = trek.land if trek else campaign.land
    return names[0] if names else land.name if land else "Uncharted country"


def draw_route_card(
    canvas: kit.Canvas,
    chart: Rect,
    app: AppContext,
    camp: CampView,
    cell: Tile,
    trek: TrekView | None,
    ends: list[Rect],
) -> Rect:
    """Draws the card of what is at a cell and what the journey would take, and returns its rectangle.

    It goes in a corner clear of `ends`, the two ends of the route. The mouse passes through it, so that it
    never hides a cell from the pointer.
    """
    campaign = app.campaign
    place = next((place for place in campaign.places if place.cell == cell), None)
    land = trek.land if trek else campaign.land
    about: list[kit.TextRun | str] = [
        kit.TextRun(f"{q.title}\n", "amber") for q in campaign.quests if q.cell == cell
    ]
    if place:
        state = " · gone dark" if place.dark else " · visited" if place.visited else ""
        kind = place.kind.capitalize() if place.title == place.name else place.title
        about += [kit.TextRun(f"{kind}{state}", "ink")]
        about += [" · danger inside ", danger_words(place.danger)] if place.kind == "site" else []
        about += ["\n", ", ".join(place.services) or place.text]
    else:
        about.append(land.text if land else "You have not seen this ground, so the figures are a guess.")
    journey: list[kit.TextRun | str] = ["You are here."]
    if trek:
        journey = [kit.TextRun(f"{trek.km} km · {trek.hours} h on the move", style="bold"), "\nDanger "]
        journey += [danger_words(trek.danger), f" · {percent(trek.encounter_chance)} chance of an encounter"]
        journey += marks.on_arrival(app, cell)
        if left := " and ".join(
            (["the spoils"] if camp.spoils else []) + (["the trader"] if camp.caravan else [])
        ):
            journey.append(kit.TextRun(f"\nGoing leaves {left} behind.", "amber"))
    width = _ROUTE_WIDTH - 20
    heights = (
        kit.paragraph_height(canvas, journey, width),
        kit.paragraph_height(canvas, about, width, "small"),
    )
    pictured = (place or land) is not None and chart.h >= 3 * _PICTURE + sum(heights)
    box = Rect(chart.topleft, (_ROUTE_WIDTH, 48 + sum(heights) + (_PICTURE if pictured else 0)))
    corners = box, box.move_to(bottom=chart.bottom), box.move_to(bottomright=chart.bottomright)
    box = next((corner for corner in corners if corner.collidelist(ends) < 0), box)
    whole = box.copy()
    canvas.fill(box, "#17141af4", 5)
    canvas.outline(box)
    if pictured:
        picture = kit.cut_top(box, _PICTURE, 0).inflate(-6, -3).move(0, 2)
        draw_vista(canvas, picture, app.content, vista_of(app, land, place))
    room = box.inflate(-20, -16)
    title = destination_name(campaign, cell, trek)
    canvas.text(title, kit.cut_top(room, 26, 0).topleft, "heading", "amber", width=room.w)
    kit.paragraph(canvas, kit.cut_top(room, heights[0], 4), journey)
    kit.paragraph(canvas, room, about, "small", "dim")
    return whole
