"""How the careful bot uses the field: its objective, its objects, its hazards and the manoeuvres.

`fighting.Tactics` asks this at fixed points of its list of priorities. Everything is valued in LF, like an
attack, so that it is chosen only when it beats the best plain attack. The masher asks none of it.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from game.base.geometry import Tile, span
from game.bots.situation import Candidates, Situation, count_of, open_offers
from game.protocol import commands as do
from game.protocol.commands import Command
from game.view.objective_records import ObjectiveMarker
from game.view.records import FieldView, Forecast, Offer, Token

# What ending the fight by its objective is worth, in LF.
OBJECTIVE_WORTH = 14
# What throwing a foe against a wall, off a ledge or into a hazard is worth, in LF.
HARMFUL_SHOVE_WORTH = 6
# Ground that costs at least this many LF a phase is worth a walk to leave.
HARMFUL_GROUND = 0.5
# The most times that it sets out for one marker before it gives that up and fights.
MOST_TRIES = 12


def forecast_score(forecast: Forecast) -> float:
    """The expected damage, capped at the target's LF, plus a bonus for the chance of dropping the target."""
    dealt = sum(min(amount, forecast.lf) * chance for amount, chance in forecast.damage.items())
    return dealt + 8 * forecast.down


def walkable_tiles(situation: Situation, field: FieldView) -> list[Tile]:
    """The tiles that can be reached at a walk."""
    reach = situation.look.reach()
    within = np.argwhere((reach.metres > 0) & (reach.metres <= field.walk))
    return [(reach.corner[0] + int(x), reach.corner[1] + int(y)) for x, y in within]


class FieldTactics:
    def __init__(
        self, situation: Situation, field: FieldView, foes: Sequence[Token], offers: Sequence[Offer]
    ) -> None:
        self.situation, self.field, self.foes, self.offers = situation, field, foes, offers
        self.me = next(token for token in field.tokens if token.id == field.actor)
        objective = field.objective
        self.objective = objective if objective and objective.state == "open" else None
        self.marker: ObjectiveMarker | None = (
            next(iter(self.objective.markers), None) if self.objective else None
        )

    def quarry(self) -> Token | None:
        """The foe in sight whose fall or capture would win the fight."""
        if self.marker and self.marker.purpose in ("drop", "capture", "take", "deny"):
            return next((foe for foe in self.foes if foe.id == self.marker.actor), None)
        return None

    def is_harmful(self, tile: Tile) -> bool:
        """Whether the tile hurts whoever stands on it, or may do by the next round."""
        layers = (*self.field.layers, *self.field.threatened)
        return any(layer.danger >= HARMFUL_GROUND and layer.rounds_at(tile) for layer in layers)

    def leave_hazard(self) -> Candidates:
        if not self.field.moved and self.is_harmful(self.me.tile):
            safe = [tile for tile in walkable_tiles(self.situation, self.field) if not self.is_harmful(tile)]
            yield from (do.Move(tile) for tile in sorted(safe, key=lambda tile: span(tile, self.me.tile))[:3])

    def direct_companions(self) -> Candidates:
        """Sets the companions on a foe who must be dropped. It costs no time."""
        quarry = self.quarry()
        if quarry and self.marker and self.marker.purpose != "capture" and len(self.situation.view.party) > 1:
            order = do.Instruct("attack", quarry.id)
            if not self.situation.since(do.Choose)[order]:
                yield order

    def tricks(self) -> Iterator[tuple[float, Command]]:
        """Attacks on objects, work on them and shoves, each with its score."""
        hostile = {foe.id for foe in self.foes}
        commands = [offer.command for offer in open_offers(self.offers) if _is_trick(offer)]
        wreck = self.marker.tile if self.marker and self.marker.purpose == "wreck" else None
        if wreck:
            weapons = {o.command for o in self.offers if isinstance(o.command, do.Attack)}
            commands += sorted((do.AttackTile(wreck, each.weapon, each.burst) for each in weapons), key=repr)
        for command in commands:
            preview = self.situation.look.preview(command)
            if preview.reason:
                continue
            value = sum(forecast_score(f) * (1 if f.target in hostile else -3) for f in preview.forecasts)
            chance = 1.0 if preview.chance is None else preview.chance
            value += sum(
                HARMFUL_SHOVE_WORTH * chance
                for push in preview.pushes
                if push.harmful and push.target in hostile
            )
            danger = max((layer.danger for layer in preview.covers), default=0)
            caught = sum(1 if each in hostile else -3 for each in preview.caught)
            value += danger * caught * (preview.break_chance or chance)
            if wreck in preview.breaks:
                value += OBJECTIVE_WORTH * preview.break_chance
            yield value, command

    def prepare(self) -> Candidates:
        """Aims or feints, where the exact odds say that doing so beats attacking twice."""
        target = self.quarry() or next(iter(self.foes), None)
        offered = any(offer.manoeuvre in ("aim", "feint") for offer in open_offers(self.offers))
        if target and offered and self.situation.recent_commands(2).keys().isdisjoint(self._manoeuvres()):
            best = self.situation.look.best_action(target.id)
            if best and best.manoeuvre in ("aim", "feint"):
                yield best.command

    def _manoeuvres(self) -> list[Command]:
        return [offer.command for offer in self.offers if offer.manoeuvre]

    def go_for_objective(self, attack_value: float, advantage: float) -> Candidates:
        """Heads for the marker, unless it is far off or the foes can be beaten sooner."""
        marker, objective = self.marker, self.objective
        if marker is None or objective is None or self.field.moved or self.me.id != self.situation.hero.id:
            return
        if marker.purpose == "take" and marker.item is not None and marker.actor is None:
            yield do.Take(marker.item)
        if count_of(self.situation.since(do.Choose), do.Move) > MOST_TRIES or not self._calls_for_a_move(
            marker
        ):
            return
        rounds = marker.metres / max(1, self.field.run)
        pressed = objective.rounds_left is not None or any(not each.friendly for each in objective.coming)
        # The objective's worth is spread over the rounds that it takes to get there.
        worth = OBJECTIVE_WORTH / (1 + rounds) * (1.5 if pressed else 1) / max(1, advantage) ** 0.5
        if worth > attack_value:
            yield from (do.Move(tile) for tile in self._tiles_at(marker))

    def _calls_for_a_move(self, marker: ObjectiveMarker) -> bool:
        quarry = self.quarry()
        match marker.purpose:
            case "reach" | "hold":
                return marker.metres > 0
            case "take":
                return marker.actor is None
            case "capture":
                return quarry is not None and 2 * quarry.lf <= quarry.max_lf
        return False

    def _tiles_at(self, marker: ObjectiveMarker) -> list[Tile]:
        """The marker's tile, then its neighbours, since the tile itself may be taken or blocked."""
        x, y = marker.tile
        around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        return [marker.tile, *sorted(around, key=lambda tile: span(tile, self.me.tile))]


def _is_trick(offer: Offer) -> bool:
    if offer.aim:
        return False
    return offer.manoeuvre == "shove" or isinstance(offer.command, do.AttackTile | do.Work)
