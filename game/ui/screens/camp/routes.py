"""Draws the Long Road's choice of routes out of a camp, one card for each."""

from functools import partial

from pygame import Rect

from game.base.words import mid_sentence
from game.ui import kit
from game.ui.context import AppContext
from game.ui.render.vista.frame import draw_vista
from game.ui.render.vista.painter import VistaSubject
from game.view.records import RouteView

_MOST_DANGER = 5
_FACTS_HEIGHT = 250
_NO_AIM = "Nothing else is at stake here. Fight, talk or slip past."


def draw_routes(canvas: kit.Canvas, room: Rect, app: AppContext, routes: tuple[RouteView, ...]) -> None:
    cards = kit.columns(room, *[0] * len(routes), gap=10)
    for number, (card, route) in enumerate(zip(cards, routes, strict=True), 1):
        offer = route.travel
        go = kit.Button(
            offer.label,
            str(number),
            partial(app.submit, offer.command),
            primary=True,
            disabled=offer.reason or None,
        )
        edge = "amber" if canvas.hovered(card) else "teal" if route.set_piece else "line"
        body = canvas.panel(card, edge, "raised", pad=10)
        kit.button(canvas, kit.cut_bottom(body, kit.BUTTON_HEIGHT), go, centred=True)
        _draw_vista(canvas, kit.cut_top(body, max(30, body.h - _FACTS_HEIGHT)), app, route)
        _draw_facts(canvas, body, app, route)


def _draw_vista(canvas: kit.Canvas, box: Rect, app: AppContext, route: RouteView) -> None:
    content = app.content
    brightness = content.light[route.light_id].brightness
    tags = content.weather[route.weather_id].tags
    foes = [(app.sprites.figure(route.art, flip=True), 0.85)] if route.art else []
    draw_vista(canvas, box, content, VistaSubject(route.biome, brightness, tuple(tags)), foes)
    title = route.set_piece.name if route.set_piece else route.name
    plate = Rect(box.topleft, (min(box.w, canvas.text_width(title, "heading") + 20), 30))
    canvas.fill(plate, "veil")
    canvas.text(
        title, plate.center, "heading", "teal" if route.set_piece else "ink", anchor="center", width=plate.w
    )
    canvas.hotspot(box, partial(app.open_codex, f"biome.{route.biome}"), kit.Tooltip(route.name, route.text))


def _draw_fact(canvas: kit.Canvas, body: Rect, name: str, value: str, tip: str, colour: str = "ink") -> None:
    """Draws one labelled row, and cuts its space from the top of `body`."""
    line = kit.cut_top(body, 21, 0)
    left = canvas.text(name, line.topleft, colour="dim", tip=tip)
    canvas.text(value, line.topright, colour=colour, anchor="topright", width=line.w - left.w - 8, tip=tip)


def _draw_facts(canvas: kit.Canvas, body: Rect, app: AppContext, route: RouteView) -> None:
    line = kit.cut_top(body, 24, 2)
    tip = kit.Tooltip(
        f"Danger {route.danger} of {_MOST_DANGER}", "Worse foes give more XP and richer spoils."
    )
    label = canvas.text(f"Danger {route.danger}", line.midleft, "bold", anchor="midleft", tip=tip)
    colour = "green" if route.danger < 2 else "amber" if route.danger < 4 else "red"
    for pip in range(_MOST_DANGER):
        box = Rect(label.right + 10 + 15 * pip, line.centery - 5, 11, 11)
        canvas.fill(box, colour if pip < route.danger else "line", 2)
    avoided = f"For fighting or talking your way through. Slipping past gives {app.content.road.xp_avoided}."
    canvas.text(f"{route.xp} XP", line.midright, "bold", "teal", anchor="midright", tip=avoided)
    skies = [app.content.light[route.light_id], app.content.weather[route.weather_id]]
    effects = "\n".join(f"{sky.name}: {sky.text}" for sky in skies)
    aim, cache, place = route.objective, route.cache, route.crossing or route.set_piece
    apart = "The figure is how far apart the sides start."
    _draw_fact(canvas, body, "Aim", aim.name if aim else "Get by them", aim.text if aim else _NO_AIM, "amber")
    if cache:
        _draw_fact(canvas, body, "Reward", cache.detail, f"{cache.name}, if you win: {cache.detail}.", "teal")
    _draw_fact(
        canvas,
        body,
        f"Meet {mid_sentence(route.crossing.name)}" if route.crossing else "Meet at",
        route.range,
        f"{place.text} {apart}" if place else apart,
    )
    _draw_fact(
        canvas, body, "Journey", f"{route.km} km, {route.hours} h", "A failed Navigator roll adds hours."
    )
    _draw_fact(canvas, body, "On arrival", f"{route.light}, {route.weather.lower()}", effects)
    kit.cut_top(body, 6, 6)
    canvas.line((body.x, body.y - 6), (body.right, body.y - 6))
    unread = kit.TextRun("You cannot read the tracks.", "dim", tip="Reading them takes a Tracking roll.")
    tracks = (
        [kit.TextRun("Tracks: ", "dim"), kit.TextRun(route.tracks, "red", "bold")]
        if route.tracks
        else [unread]
    )
    # A set piece's problem matters more than the signs of who is there, and there is room for only one.
    piece = route.set_piece
    hint = kit.TextRun(piece.text, "teal") if piece else kit.TextRun(route.warning, style="italic")
    with canvas.clip(body):
        kit.paragraph(canvas, body, [*tracks, "\n", hint])
