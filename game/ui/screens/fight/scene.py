"""One view of a fight, with the answers to the questions that the screen asks of it."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.protocol import commands as do
from game.protocol.prompts import Acting
from game.session.game import Game
from game.view.campaign.records import FixtureView
from game.view.look import Reach
from game.view.records import Blip, FieldView, Preview, Token, View


class Scene:
    """Good until the next command. Every answer is worked out once."""

    def __init__(self, game: Game, field: FieldView, past: View | None = None) -> None:
        """With `past`, it shows an earlier moment, in which nothing can be done."""
        self.view, self.field = past or game.view(), field
        self._look = game.look
        self.offers = cache(game.look.offers)
        self.odds = cache(game.look.preview)
        """As `preview`, but quick, and its `reason` holds only for moving and fighting."""
        self._tried = cache(game.preview)
        self.threat = cache(game.look.threat)
        self._opening = cache(game.look.opening)
        self.spot = cache(game.look.spot)
        self.threat_reach = cache(game.look.threat_reach)
        self.shelters = cache(game.look.shelters)
        self.watched = cache(game.look.watched)
        self.best_attack = cache(game.look.best_attack)
        self.best_action = cache(game.look.best_action)
        self.acting = past is None and isinstance(self.view.prompt, Acting)
        self.campaign = game.campaign()
        self.level = self.campaign.level if self.campaign else None
        self.exploring = past is None and self.level is not None and self.level.exploring
        self.fixtures = self.level.fixtures if self.level else ()
        self.tokens = {token.id: token for token in field.tokens}
        self.sheet = next((each for each in self.view.party if each.id == field.actor), self.view.party[0])
        self.me = self.tokens.get(field.actor)
        self.here = self.me.tile if self.me else (field.ground.size[0] // 2, field.ground.size[1] // 2)
        self.foes = [token for token in field.tokens if token.side and token.state == "active"]
        self.friends = [token for token in field.tokens if not token.side and token.state != "dead"]
        fallen = [token for token in field.tokens if token.side and token.state in ("unconscious", "yielded")]
        self.marks: dict[int, Token | Blip] = {each.id: each for each in self.foes}
        """Whatever can be the target, in the order that they are cycled through."""
        self.marks |= {each.id: each for each in field.blips} | {each.id: each for each in fallen}

    def preview(self, command: do.Command) -> Preview:
        """The game's own tries whatever the view refuses on a copy of the world, which is slow."""
        known = self.acting and isinstance(command, do.Attack | do.Use | do.Move)
        return self.odds(command) if known else self._tried(command)

    @cached_property
    def sight(self) -> NDArray[np.bool_]:
        sight = self._look.sight()
        return sight & (self.level.seen > 0) if self.level else sight

    def usable(self, tile: Tile) -> FixtureView | None:
        """What a click on the tile would use."""
        there = (fixture for fixture in self.fixtures if fixture.tile == tile)
        return next((f for f in there if self.exploring or (f.near and not self.field.hunted)), None)

    def charted(self, tile: Tile) -> bool:
        return self.level is None or bool(self.level.seen[tile])

    @cached_property
    def reach(self) -> Reach:
        return self._look.reach()

    def best_preview(self, target: int) -> Preview:
        offer = self.best_attack(target)
        return self.preview(offer.command) if offer else self._opening(target)
