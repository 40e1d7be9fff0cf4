"""Shows the hero's fall one page at a time, each under a title that says how the hero is doing.

Once the hero drops, a single command can play out the rest of the fight. `view/combat/downfall.py` splits
those events into pages, so that the player can follow what happened.
"""

from game.base.geometry import Tile
from game.protocol import events as ev
from game.ui.context import AppContext
from game.ui.map_scene import Scene
from game.ui.widgets.log.digest import digest
from game.ui.widgets.log.entries import LogEntry
from game.view.combat import downfall
from game.view.records import View

# The first page shows only its last few rows, around the blow. The log has whatever came before.
_FIRST_ROWS = 6


class Downfall:
    """The player's place in the pages. The game has already played them all; this only paces the telling."""

    def __init__(self, app: AppContext, pages: list[downfall.DownfallPage], before: View | None) -> None:
        self._app, self._pages = app, pages
        self._before, self._events = before, app.told
        self.number = 0

    @property
    def page(self) -> downfall.DownfallPage:
        return self._pages[self.number]

    @property
    def last(self) -> bool:
        return self.number == len(self._pages) - 1

    @property
    def places(self) -> list[Tile]:
        """Where this page's attacks come from and land, for the camera."""
        attacks = [event for event in self.page.events if isinstance(event, ev.Attacked)]
        shown = attacks[-1:] if self.page.stage == "fall" else attacks
        return [tile for attack in shown for tile in (attack.who.tile, attack.target.tile) if tile]

    def scene(self) -> Scene:
        """The map and the party as they stood at the end of this page."""
        game, told = self._app.game, sum(len(page.events) for page in self._pages[: self.number + 1])
        view = downfall.view_after(self._before, game.view(), self._events, told)
        assert view.field is not None
        return Scene(game, view.field, view)

    def rows(self) -> list[LogEntry]:
        rows = digest(self.page.events, self._app.content.ruleset.d20.threshold)
        return rows[-_FIRST_ROWS:] if self.page.stage == "fall" else rows

    def heading(self, scene: Scene) -> tuple[str, str]:
        """A title and a line of explanation."""
        hero = scene.view.party[0]
        state = scene.tokens[hero.id].state if hero.id in scene.tokens else "unconscious"
        if state == "dead":
            return f"{hero.name} is dead", ""
        if state != "unconscious":
            mine = (e for e in self.page.events if isinstance(e, ev.Fell) and e.who.id == hero.id)
            woke = any(event.how == "woke" for event in mine)
            return f"{hero.name} {'comes round' if woke else 'is conscious'}", f"You have {hero.lf} LF."
        title = f"{hero.name} is down"
        if self.page.stage == "fall":
            return title, "At 0 LF you are unconscious, and can do nothing."
        if self.page.stage == "afterwards":
            return title, "The fight is over, and you have not come round."
        return title, "The fight goes on without you."
