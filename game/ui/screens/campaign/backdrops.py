"""Chooses the landscape and figures to picture for the party's location, or for a destination."""

from pygame import Surface

from game.ui.context import AppContext
from game.ui.render.vista.painter import VistaSubject
from game.view.campaign.records import PlaceView
from game.view.records import Line


def vista_of(app: AppContext, land: Line | None, place: PlaceView | None) -> VistaSubject:
    """Describes a place seen from outside, under the present sky. With no `land`, the ground is generic."""
    campaign = app.campaign
    biome = app.content.land[land.page.partition(".")[2]].ground if land else ""
    landmark = (place.kind, place.origin, place.dark) if place else ("", "", False)
    return VistaSubject(biome, campaign.brightness, campaign.weather_tags, *landmark)


def vista_here(app: AppContext) -> VistaSubject:
    """Describes the party's surroundings.

    In a town, the party counts as inside, so a roofed town shows no sky.
    """
    campaign, content = app.campaign, app.content
    if (place := campaign.here) and (campaign.level or place.kind != "site"):
        site = place.origin if place.kind == "site" else content.town[place.origin].district
        if content.biome[biome := content.site[site].biome].indoors:
            return VistaSubject(biome, campaign.brightness)
    if campaign.indoors:
        return VistaSubject("", campaign.brightness, room=True)
    return vista_of(app, campaign.land, campaign.here)


def figure_here(app: AppContext, art: str, variant: int, *, flip: bool = False) -> Surface:
    """Returns the art's variant for that number, or its `_dark` version in a town that has gone dark."""
    sprites, place, dark_art = app.sprites, app.campaign.here, f"{art}_dark"
    deserted = place and place.dark and sprites.has("figure", dark_art)
    return sprites.figure(dark_art if deserted else sprites.one_of(art, variant), flip=flip)
