"""Picks the route to the main screen for the game's current state."""

from game.protocol.prompts import Creating, Over
from game.ui import navigation
from game.view.campaign.records import CampaignView
from game.view.records import View


def route_for(view: View, campaign: CampaignView | None) -> navigation.ScreenRoute:
    over = isinstance(view.prompt, Over)
    if isinstance(view.prompt, Creating):
        return navigation.RosterRoute()
    if campaign and over:
        return navigation.EndingRoute() if campaign.ending else navigation.ObituaryRoute()
    if campaign and not view.field:
        at_rest = campaign.level and (campaign.counter or view.camp)
        return navigation.CounterRoute() if at_rest else navigation.OverworldRoute()
    if view.camp:
        return navigation.CampRoute()
    if over and view.mode == "road":
        return navigation.ObituaryRoute()
    return navigation.FightRoute()
