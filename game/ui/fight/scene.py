"""One view of a fight, with the answers to the questions that the screen asks of it."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.protocol import commands as do
from game.protocol.prompts import Acting
from game.session.game import Game
from game.view.campaign import FixtureView
from game.view.look import Reach
from game.view.records import Blip, FieldView, Offer, Preview, Token

_ATTACKS = ("fire", "single", "strike", "weapon", "power")


class Scene:
    """Good until the next command. Every answer is worked out once."""

    def __init__(self, game: Game, field: FieldView) -> None:
        self.view, self.field = game.view(), field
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
        self._best: dict[int | None, Offer | None] = {}
        self.acting = isinstance(self.view.prompt, Acting)
        self.campaign = game.campaign()
        self.level = self.campaign.level if self.campaign else None
        self.exploring = self.level is not None and self.level.exploring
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

    def best_attack(self, target: int | None) -> Offer | None:
        if target not in self._best:
            self._best[target] = self._best_attack(target)
        return self._best[target]

    def _best_attack(self, target: int | None) -> Offer | None:
        """The attack that does most, with the main weapons if they can hurt. Failing all, a refused one.

        A gun in hand that can be fired comes before a charge, unless the fighter leads with a close weapon.
        """
        offers = [offer for offer in self.offers(target) if offer.role in _ATTACKS and not offer.aim]
        lead = self.sheet.attacks[0].page if self.sheet.attacks else ""

        def rank(offer: Offer, mean: float) -> tuple[bool, bool]:
            gun = offer.role in ("fire", "single") and offer.page == lead
            return mean > 0 and offer.role != "weapon", gun or offer.role == "power" or not self.preview(
                offer.command
            ).path

        scored = [
            (rank(offer, forecast.mean), forecast.mean, -place, offer)
            for place, offer in enumerate(offers)
            if not offer.reason
            for forecast in self.preview(offer.command).forecasts
            if forecast.target == target
        ]
        if scored:
            return max(scored, key=lambda each: each[:3])[3]
        return next((offer for offer in offers if offer.role != "power"), None)

    def best_preview(self, target: int) -> Preview:
        offer = self.best_attack(target)
        return self.preview(offer.command) if offer else self._opening(target)
