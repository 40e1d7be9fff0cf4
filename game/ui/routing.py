"""Picks the route to the main screen for the game's current state."""

from game.protocol.prompts import Creating, Over
from game.ui import navigation
from game.view.campaign.records import CampaignView
from game.view.records import View


def route_for(view: View, campaign: CampaignView | None) -> navigation.Route:
    over = isinstance(view.prompt, Over)
    if isinstance(view.prompt, Creating):
        return navigation.Roster()
    if campaign and over:
        return navigation.Ending() if campaign.ending else navigation.Obituary()
    if campaign and not view.field:
        at_rest = campaign.level and (campaign.counter or view.camp)
        return navigation.Counter() if at_rest else navigation.Overworld()
    if view.camp:
        return navigation.Camp()
    if over and view.mode == "road":
        return navigation.Obituary()
    return navigation.Fight()
