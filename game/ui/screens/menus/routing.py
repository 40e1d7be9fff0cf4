"""Picks the main screen for the game's current state."""

from collections.abc import Callable

from game.protocol.prompts import Creating, Over
from game.ui.context import AppContext
from game.ui.kit import Screen


def _campaign_screen(app: AppContext) -> Callable[[AppContext], Screen]:
    from game.ui.screens.campaign.overworld import OverworldScreen
    from game.ui.screens.campaign.shop import CounterScreen
    from game.ui.screens.menus.obituary import EndingScreen, ObituaryScreen

    if isinstance(app.game.prompt, Over):
        return EndingScreen if app.campaign.ending else ObituaryScreen
    at_rest = app.campaign.level and (app.campaign.counter or app.game.view().camp)
    return CounterScreen if at_rest else OverworldScreen


def screen_for(app: AppContext) -> Callable[[AppContext], Screen]:
    """Returns the class of the screen to show. Each is imported only when it is needed."""
    view = app.game.view()
    if isinstance(view.prompt, Creating):
        from game.ui.screens.character.roster import RosterScreen

        return RosterScreen
    if view.mode == "campaign" and (isinstance(view.prompt, Over) or not view.field):
        return _campaign_screen(app)
    if view.camp:
        from game.ui.screens.camp.screen import CampScreen

        return CampScreen
    if isinstance(view.prompt, Over) and view.mode == "road":
        from game.ui.screens.menus.obituary import ObituaryScreen

        return ObituaryScreen
    from game.ui.screens.fight.screen import FightScreen

    return FightScreen
