"""Which screen a view calls for."""

from collections.abc import Callable

from game.protocol.prompts import Creating, Over
from game.ui.app import App
from game.ui.kit import Screen
from game.view.records import View


def screen_for(view: View) -> Callable[[App], Screen]:
    if isinstance(view.prompt, Creating):
        from game.ui.character.roster import RosterScreen

        return RosterScreen
    if view.camp:
        from game.ui.camp.screen import CampScreen

        return CampScreen
    if isinstance(view.prompt, Over) and view.mode == "road":
        from game.ui.menus.obituary import ObituaryScreen

        return ObituaryScreen
    from game.ui.fight.screen import FightScreen

    return FightScreen
