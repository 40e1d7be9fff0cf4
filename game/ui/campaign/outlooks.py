"""What there is to see where the party stands, or where it might go."""

from pygame import Surface

from game.ui.app import App
from game.ui.vista.painter import Outlook
from game.view.campaign import PlaceView
from game.view.records import Line


def outlook_on(app: App, land: Line | None, place: PlaceView | None) -> Outlook:
    """From outside, under the present sky. Without a land, the ground is that of no land in particular."""
    saga = app.campaign
    biome = app.content.land[land.page.partition(".")[2]].ground if land else ""
    landmark = (place.kind, place.origin, place.dark) if place else ("", "", False)
    return Outlook(biome, saga.brightness, saga.weather_tags, *landmark)


def outlook_here(app: App) -> Outlook:
    """A town's business is done inside it, so one with a roof shows no sky."""
    saga, content = app.campaign, app.content
    if (place := saga.here) and (saga.level or place.kind != "site"):
        site = place.origin if place.kind == "site" else content.town[place.origin].district
        if content.biome[biome := content.site[site].biome].indoors:
            return Outlook(biome, saga.brightness)
    return outlook_on(app, saga.land, saga.here)


def figure_here(app: App, art: str, lot: int, *, flip: bool = False) -> Surface:
    """One of the art's faces, or its twin for a town that has gone dark."""
    sprites, place, twin = app.sprites, app.campaign.here, f"{art}_dark"
    deserted = place and place.dark and sprites.has("figure", twin)
    return sprites.figure(twin if deserted else sprites.one_of(art, lot), flip=flip)
