"""How likely the careful bot is to fall on a tile, judged from the odds and the intents that a player sees.

One hit often drops a character, so danger is counted as a share of a life, not in LF.
"""

from collections.abc import Sequence
from functools import cached_property

from game.base.geometry import DIRECTIONS, Tile, span, steps
from game.bots.situation import Situation
from game.view.records import FieldView, Forecast, Intent, Token

# How many of the nearest foes are reckoned with.
FOES_WEIGHED = 8
# The share of a foe's menace that counts on a tile that it cannot attack yet, since it may move first.
OUT_OF_LINE = 0.3
# Tiles with the same cover share their odds if they lie in one band, this many metres wide, round a foe.
BAND = 12
# The risk of standing where a foe's blast is going to land, and of standing by an object that bursts.
IN_A_BLAST, BY_A_DRUM = 0.25, 0.05


def risk_of(forecast: Forecast) -> float:
    """The share of its target's life that an attack takes. A wound counts for half as much as a fall."""
    lost = sum(min(amount, forecast.lf) * chance for amount, chance in forecast.damage.items())
    return (lost / max(1, forecast.lf) + forecast.down) / 2


def harm_of_ground(field: FieldView, tile: Tile) -> float:
    """The LF that a phase on the tile costs, or may cost by the next round."""
    layers = (*field.layers, *field.threatened)
    return max((layer.danger for layer in layers if layer.danger and layer.rounds_at(tile)), default=0)


class Exposure:
    def __init__(self, situation: Situation, field: FieldView, me: Token, foes: Sequence[Token]) -> None:
        self.situation, self.field, self.me = situation, field, me
        self.foes = [foe for foe in foes if not foe.unaware][:FOES_WEIGHED]
        self.friends = [t for t in field.tokens if not t.side and t.state == "active" and t.id != me.id]
        self._risks: dict[tuple[object, ...], float | None] = {}
        self._charges = {foe.id: situation.look.threat_reach(foe.id)[0] for foe in self.foes}

    @cached_property
    def intents(self) -> dict[int, Intent]:
        """What each foe will do. They are slow to read, so it reads them only when a foe has made ready."""
        ready = any(not status.harmful for foe in self.foes for status in foe.statuses)
        return {intent.foe: intent for intent in self.situation.look.intents()} if ready else {}

    @cached_property
    def here(self) -> float:
        return self.at(self.me.tile)

    def metres(self, foe: Token, tile: Tile) -> float:
        return span(foe.tile, tile) * self.field.tile_metres

    def from_foe(self, foe: Token, tile: Tile) -> float | None:
        """The risk from the foe's worst attack on the tile, or None if it could make none."""
        line, metres = self.situation.look.fire_line(foe.id, tile), self.metres(foe, tile)
        can_charge = metres <= self._charges.get(foe.id, 0)
        if line is None or not (line.clear or can_charge or foe.height == "high"):
            return None
        case = foe.id, line.clear, line.cover, can_charge, metres // BAND, steps(foe.tile, tile) <= 1
        if case not in self._risks:
            forecasts = self.situation.look.threat(foe.id, tile).forecasts
            self._risks[case] = risk_of(forecasts[0]) if forecasts else None
        return self._risks[case]

    def menace(self, foe: Token) -> float:
        """The risk from the foe in the rounds to come, when it may have come closer or got round cover."""
        return self._menaces.get(foe.id, 0)

    @cached_property
    def _menaces(self) -> dict[int, float]:
        found = {}
        for foe in self.foes:
            around = ((foe.tile[0] + 4 * dx, foe.tile[1] + 4 * dy) for dx, dy in DIRECTIONS[::2])
            near = next((risk for tile in around if (risk := self.from_foe(foe, tile))), 0)
            found[foe.id] = (near + (self.from_foe(foe, self.me.tile) or 0)) / 2
        return found

    def attention(self, foe: Token) -> float:
        """The share of the foe's attacks that are expected to come at the actor."""
        intent = self.intents.get(foe.id)
        if intent and intent.target == self.me.id:
            return 1
        return 1.5 / (1.5 + len(self.friends))

    def at(self, tile: Tile) -> float:
        """The risk of ending this phase on the tile."""
        total = self.from_ground(tile)
        for foe in self.foes:
            risk = self.from_foe(foe, tile)
            total += (OUT_OF_LINE * self.menace(foe) if risk is None else risk) * self.attention(foe)
        return total

    def from_ground(self, tile: Tile) -> float:
        """The risk from substances, coming blasts and objects that burst."""
        harm = harm_of_ground(self.field, tile)
        blasts = sum(
            span(tile, intent.tile) * self.field.tile_metres <= intent.radius
            for intent in self.intents.values()
            if intent.tile and intent.radius and intent.kind != "pin"
        )
        by_a_drum = any(span(tile, drum) * self.field.tile_metres <= radius for drum, radius in self._drums)
        return harm / max(1, self.me.lf) / 2 + IN_A_BLAST * blasts + (BY_A_DRUM if by_a_drum else 0)

    @cached_property
    def _drums(self) -> list[tuple[Tile, int]]:
        """The objects nearby that a foe could set off, each with its radius in metres."""
        if not self.foes:
            return []
        ground, (x, y) = self.field.ground, self.me.tile
        run = self.field.run // self.field.tile_metres + 2
        around = ((x + dx, y + dy) for dx in range(-run, run + 1) for dy in range(-run, run + 1))
        kinds = self.situation.content.terrain
        found = ((tile, kinds.get(ground.terrain_at(tile))) for tile in around if ground.holds(tile))
        return [(tile, kind.broken.radius) for tile, kind in found if kind and kind.broken and kind.broken.do]
