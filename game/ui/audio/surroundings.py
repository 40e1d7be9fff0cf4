"""Describes the player's surroundings as traits, from which the ambience and the music are chosen."""

from collections.abc import Iterator

from game.content.library import Content
from game.protocol.prompts import Creating, Over
from game.ui.audio.traits import Traits
from game.view.campaign.records import CampaignView
from game.view.records import FieldView, View

_DARK = 0.5  # the brightness below which it counts as night


def _fighting(field: FieldView) -> bool:
    """Whether to play fight music. Undetected foes do not count, or the music would give them away."""
    seen = any(token.side and token.state == "active" and not token.asleep for token in field.tokens)
    return field.outcome is None and (seen or bool(field.blips))


def _indoor_biome(content: Content, campaign: CampaignView) -> str | None:
    """The biome of the roofed site or town in which the party has halted, if it has."""
    if not (campaign.level and (place := campaign.here)):
        return None
    biome = content.site[place.origin if place.kind == "site" else content.town[place.origin].district].biome
    return biome if content.biome[biome].indoors else None


def surroundings(content: Content, view: View, campaign: CampaignView | None) -> Traits:
    if isinstance(view.prompt, Creating):
        return frozenset({"title"})
    if isinstance(view.prompt, Over) and view.mode != "arena":
        return frozenset({"ending" if campaign and campaign.ending else "obituary"})
    words = {"abroad"}
    if view.field:
        biome, brightness = view.field.ground.biome, view.field.brightness
        words.update(view.field.weather_tags, ["fight"] if _fighting(view.field) else [])
        words.update(layer.page for layer in view.field.layers if len(layer.xs))
    elif campaign and (inside := _indoor_biome(content, campaign)):
        biome, brightness = inside, campaign.brightness
    elif place := campaign or view.camp:
        biome, brightness = place.biome, place.brightness
        words.update(campaign.weather_tags if campaign else ())
    else:
        return frozenset(words)
    words.add(f"biome.{biome}")
    if content.biome[biome].indoors:
        words.add("indoors")
    elif brightness < _DARK:
        words.add("night")
    if campaign and campaign.here and campaign.level:
        kind = "site" if campaign.here.kind == "site" else "town"
        words.add(f"{kind}.{campaign.here.origin}")
        words.update(getattr(content, kind)[campaign.here.origin].tags)
        words.add("site" if campaign.here.dark else kind)
    return frozenset(words)


def changes(before: View, after: View) -> Iterator[str]:
    """The words of the "moment" cues for what has changed between two views of one game."""
    if before.draft or after.draft or not (before.party and after.party):
        return
    if before.party[0].credits != after.party[0].credits:
        yield "credits"
    if before.party[0].xp < after.party[0].xp:
        yield "xp"
    if before.field and after.field and before.field.ground.seed != after.field.ground.seed:
        yield "doorway"
