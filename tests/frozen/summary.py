"""What a save shows its player, through the public API alone.

Nothing here is derived by a rule, or is a sentence of the game's, since a later release may correct either.
"""

import json

from game import prompts


def _member(sheet):
    return {
        "name": sheet.name,
        "scores": sheet.scores,
        "lf": sheet.lf,
        "xp": sheet.xp,
        "credits": sheet.credits,
        "items": [
            f"{item.page} x{item.count} ({item.place}, {item.reloads} reloads)" for item in sheet.items
        ],
        "traits": [
            line.page for line in (*sheet.skills, *sheet.powers, *sheet.abilities, *sheet.disadvantages)
        ],
        "statuses": [line.page for line in sheet.statuses],
    }


def _field(field):
    return {
        "size": field.ground.terrain.shape,
        "round": field.round,
        "tokens": sorted(f"{token.page} at {token.tile}, LF {token.lf}" for token in field.tokens),
        "piles": sorted(f"{pile.item.page} at {pile.tile}" for pile in field.piles),
        "clouds": [f"{cloud.page} at {cloud.tile}" for cloud in field.clouds],
    }


def _campaign(campaign):
    return {
        "cell": campaign.cell,
        "heading": campaign.heading,
        "act": campaign.act,
        "bank": campaign.bank,
        "scene": campaign.scene,
        "charted": int(campaign.chart.seen.sum()),
        "places": [f"{place.name} at {place.cell}" for place in campaign.places if place.visited],
        "quests": [
            f"{quest.id}: {quest.kind} at {quest.cell} {quest.result}".strip() for quest in campaign.quests
        ],
        "people": [person.name for person in campaign.people],
        "graves": campaign.graves,
    }


def summary(game):
    view, campaign = game.view(), game.campaign()
    shown = {
        "seed": view.seed,
        "mode": view.mode,
        "time": f"day {view.day}, {view.clock}",
        "prompt": view.prompt.topic
        if isinstance(view.prompt, prompts.Choice)
        else type(view.prompt).__name__,
        "record": [view.record.legs, view.record.km, view.record.fights, view.record.felled],
        "party": [_member(sheet) for sheet in view.party],
        "field": view.field and _field(view.field),
        "campaign": campaign and _campaign(campaign),
    }
    return json.loads(json.dumps(shown))
