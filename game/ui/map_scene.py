"""One view of the tactical map, with cached answers to the questions that the screen asks about it."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.protocol import commands as do
from game.protocol.prompts import Acting
from game.session.game import Game
from game.view.campaign.records import FixtureView
from game.view.look import Reach
from game.view.records import Blip, FieldView, Intent, Offer, Preview, Token, View
from game.view.stealth.records import Watch


class Scene:
    """Valid until the next command. Each query is computed once and then cached."""

    def __init__(self, game: Game, field: FieldView, past: View | None = None) -> None:
        """With `past`, the scene shows that earlier view, and the player cannot act."""
        self.view, self.field = past or game.view(), field
        self.game, self._look = game, game.look
        self.scenery = game.look.scenery()
        """The whole ground. It is painted once, and whatever is unexplored is covered up."""
        self._offers: dict[int | None, list[Offer]] = {}
        self.odds = cache(game.look.preview)
        """A quick form of `preview`. Its `reason` is reliable only for moving and fighting."""
        self._full_preview = cache(game.preview)
        self.threat = cache(game.look.threat)
        self._next_attack = cache(game.look.next_attack)
        self.reading = cache(game.look.reading)
        self._opening = cache(game.look.opening)
        self.spot = cache(game.look.spot)
        self.risk = cache(game.look.risk)
        self.earshot = cache(game.look.earshot)
        self.earshot_at = cache(game.look.earshot_at)
        self.threat_reach = cache(game.look.threat_reach)
        self.shelters = cache(game.look.shelters)
        self.watched_so_far = game.look.watched_so_far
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
        self.foes = [t for t in field.tokens if t.side and t.state == "active" and not t.peaceful]
        self.friends = [token for token in field.tokens if not token.side and token.state != "dead"]
        fallen = [token for token in field.tokens if token.side and token.state in ("unconscious", "yielded")]
        self.targetable: dict[int, Token | Blip] = {each.id: each for each in self.foes}
        """Everyone who can be targeted, by id, in the order that Tab cycles through them."""
        self.targetable |= {each.id: each for each in field.blips} | {each.id: each for each in fallen}

    def offers(self, target: int | None) -> list[Offer]:
        if target not in self._offers:
            self._offers[target] = self._look.offers(target)
        return self._offers[target]

    def any_offers(self) -> list[Offer]:
        """The offers for whichever target has been asked about, to read those that need no target."""
        return self.offers(next(iter(self._offers), None))

    def preview(self, command: do.Command) -> Preview:
        """Returns the command's odds, or the reason why it would be refused.

        `Game.preview` tries a refused command on a copy of the world, which is slow, so attacks, uses and
        moves take the quick `odds` when the player is acting.
        """
        known = self.acting and isinstance(command, do.Attack | do.Use | do.Move | do.AttackTile | do.Hurl)
        return self.odds(command) if known else self._full_preview(command)

    @cached_property
    def sight(self) -> NDArray[np.bool_]:
        sight = self._look.sight()
        return sight & (self.level.seen > 0) if self.level else sight

    def usable(self, tile: Tile) -> FixtureView | None:
        """Returns the map object that a click on the tile would use, if any."""
        there = (fixture for fixture in self.fixtures if fixture.tile == tile)
        usable = (f for f in there if self.exploring or (f.near and (f.worked or not self.field.hunted)))
        return next(usable, None)

    def is_explored(self, tile: Tile) -> bool:
        """Whether the tile has been explored. Outside a town or site, every tile counts as explored."""
        return self.level is None or bool(self.level.seen[tile])

    @cached_property
    def intents(self) -> tuple[Intent, ...]:
        """What the nearest foes in sight are about to do. There are none unless the player is acting."""
        return self._look.intents() if self.acting else ()

    @cached_property
    def watch(self) -> Watch:
        return self._look.watch() if self.level and self.field.outcome is None else Watch((), {})

    @cached_property
    def reach(self) -> Reach:
        return self._look.reach()

    def coming_attack(self, intent: Intent | None) -> Preview | None:
        """The odds of what the intent would do to the active character, if it is an attack on them."""
        aimed = self.acting and intent and (intent.target or intent.radius)
        return self._next_attack(intent.foe) if intent and aimed else None

    def best_preview(self, target: int) -> Preview:
        """Previews the best attack on the target: the one on offer or, failing that, the best possible."""
        offer = self.best_attack(target)
        return self.preview(offer.command) if offer else self._opening(target)
