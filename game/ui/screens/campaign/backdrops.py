"""What there is to see where the party stands, or where it might go."""

from pygame import Surface

from game.ui.context import AppContext
from game.ui.render.vista.painter import VistaSubject
from game.view.campaign.records import PlaceView
from game.view.records import Line


def outlook_on(app: AppContext, land: Line | None, place: PlaceView | None) -> VistaSubject:
    """From outside, under the present sky. Without a land, the ground is that of no land in particular."""
    campaign = app.campaign
    biome = app.content.land[land.page.partition(".")[2]].ground if land else ""
    landmark = (place.kind, place.origin, place.dark) if place else ("", "", False)
    return VistaSubject(biome, campaign.brightness, campaign.weather_tags, *landmark)


def outlook_here(app: AppContext) -> VistaSubject:
    """A town's business is done inside it, so one with a roof shows no sky."""
    campaign, content = app.campaign, app.content
    if (place := campaign.here) and (campaign.level or place.kind != "site"):
        site = place.origin if place.kind == "site" else content.town[place.origin].district
        if content.biome[biome := content.site[site].biome].indoors:
            return VistaSubject(biome, campaign.brightness)
    return outlook_on(app, campaign.land, campaign.here)


def figure_here(app: AppContext, art: str, lot: int, *, flip: bool = False) -> Surface:
    """One of the art's faces, or its twin for a town that has gone dark."""
    sprites, place, twin = app.sprites, app.campaign.here, f"{art}_dark"
    deserted = place and place.dark and sprites.has("figure", twin)
    return sprites.figure(twin if deserted else sprites.one_of(art, lot), flip=flip)
