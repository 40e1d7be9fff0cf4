"""How the careful bot uses the field: its objective, its objects and the manoeuvres.

`thinking.py` asks this at fixed points of its list of priorities. Everything is valued in LF, like an
attack, so that it is chosen only when it beats the best plain attack. The masher asks none of it.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from game.base.geometry import Tile, span, steps
from game.bots.combat.exposure import Exposure, risk_of
from game.bots.combat.fighting import FALL_WORTH, forecast_score
from game.bots.party import gear_scores
from game.bots.situation import Candidates, Situation, count_of, open_offers
from game.protocol import commands as do
from game.protocol.commands import Command
from game.view.objective_records import ObjectiveMarker
from game.view.records import FieldView, Forecast, Offer, Preview, Token

# What ending the fight by its objective is worth, in LF.
OBJECTIVE_WORTH = 14
# What throwing a foe against a wall, off a ledge or into a hazard is worth, in LF.
HARMFUL_SHOVE_WORTH = 6
# What the fall of the foe whom the objective is about is worth, in falls of an ordinary foe.
QUARRY_BONUS = 2.0
# For how many phases a foe is expected to suffer from a substance that catches it.
PHASES_CAUGHT = 1.5
# The share of a set-up's worth that is counted, since a foe may spoil it or leave.
UNSPOILT = 0.8
# The share of a set-up's worth that is counted while no foe has noticed the party, and time costs little.
UNNOTICED = 0.8
# The least and the most that a life is worth, in LF of damage to foes.
LEAST_LIFE_WORTH, MOST_LIFE_WORTH = 15, 120
# What dropping a friend or oneself costs, on top of the wound.
FRIENDS_FALL = 60
# The share of that worth that is left while more foes are on their way, since delay then costs lives too.
IN_A_HURRY = 0.7
# The hero's life counts for this many times a companion's, since the game ends with it.
HEROS_SHARE = 2
# The share of a weapon's mean damage that is left once foes dodge and take cover.
DEFENDED = 0.6
# The most rounds after this one that it plans for.
HORIZON = 1.0
# For how many phases pinning fire is expected to hold.
PHASES_PINNED = 1.5
# Below this risk, it can afford to take care over a foe who is wanted alive.
SAFE_TO_SPARE = 0.1
# The least risk from one foe that makes it worth pinning.
WORTH_PINNING = 0.05
# The most times that it sets out for one marker before it gives that up and fights.
MOST_TRIES = 12


class FieldTactics:
    def __init__(
        self, situation: Situation, field: FieldView, foes: Sequence[Token], offers: Sequence[Offer]
    ) -> None:
        self.situation, self.field, self.foes, self.offers = situation, field, foes, offers
        self.me = next(token for token in field.tokens if token.id == field.actor)
        self.exposure = Exposure(situation, field, self.me, foes)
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

    @cached_property
    def priorities(self) -> dict[int, float]:
        """What harm to each foe is worth. It is 1 on average, and more for the deadly and the quarry."""
        menace = {foe.id: self.exposure.menace(foe) + 0.01 for foe in self.exposure.foes}
        mean = sum(menace.values()) / max(1, len(menace))
        worth = {foe.id: 0.4 + 0.6 * menace[foe.id] / mean if foe.id in menace else 1 for foe in self.foes}
        if quarry := self.quarry():
            worth[quarry.id] = max(1, worth[quarry.id]) * min(QUARRY_BONUS, len(self.foes))
        return worth

    @cached_property
    def chief_foes(self) -> list[Token]:
        """The nearest foe and the two that matter most. Only these are tried for grenades and set-ups."""
        others = sorted(self.foes[1:], key=lambda foe: -self.priorities[foe.id])
        return [*self.foes[:1], *others[:2]]

    @cached_property
    def _pace(self) -> float:
        """Roughly what the attacks of the whole party are worth in a round."""
        party = [member for member in self.situation.view.party if member.lf]
        foe = max(self.foes, key=lambda each: self.priorities[each.id])
        each = [min(foe.lf, gear_scores.offence(self.situation, member, foe.ar.value)) for member in party]
        mean = sum(each) / max(1, len(each))
        return max(1, DEFENDED * mean * (1 + FALL_WORTH / foe.lf) * (1 + len(self.exposure.friends)))

    @cached_property
    def _rounds_needed(self) -> float:
        return sum(foe.lf + FALL_WORTH for foe in self.foes) / self._pace

    @cached_property
    def rounds_ahead(self) -> float:
        """For how many rounds after this one a place is expected to matter."""
        return min(HORIZON, self._rounds_needed / 2)

    @cached_property
    def life_worth(self) -> float:
        """What sparing the actor's whole life is worth, in LF of damage to foes.

        Damage shortens the fight, and so spares the party some of what the foes do in a round. The rate of
        exchange is therefore the party's pace over the foes' menace.
        """
        menace = sum(self.exposure.menace(foe) for foe in self.exposure.foes)
        worth = min(MOST_LIFE_WORTH, max(LEAST_LIFE_WORTH, self._pace / max(0.01, menace)))
        if self.exposure.friends and self.me.id == self.situation.hero.id:
            worth *= HEROS_SHARE
        if self.objective and any(not each.friendly for each in self.objective.coming):
            worth *= IN_A_HURRY
        # Foes who fall in this round do not shoot back.
        return worth * self._rounds_needed / (self._rounds_needed + 0.5)

    @cached_property
    def _readied(self) -> dict[int, float]:
        """What spoiling its next attack is worth, for each foe who has spent a phase making ready."""
        statuses = self.situation.content.status
        pages = {f"status.{name}" for name, status in statuses.items() if "readied" in status.tags}
        return {
            foe.id: self.life_worth * (self.exposure.from_foe(foe, self.me.tile) or 0)
            for foe in self.exposure.foes
            if any(line.page in pages for line in foe.statuses)
        }

    def _captive(self) -> Token | None:
        """The foe in sight who is wanted alive."""
        return self.quarry() if self.marker and self.marker.purpose == "capture" else None

    def _harm_worth(self, forecast: Forecast, within_reach: bool = False) -> float:
        """What one target's share of an attack is worth. Harm to a friend counts three times against it."""
        if forecast.target not in self.priorities:
            return -3 * forecast_score(forecast) - FRIENDS_FALL * forecast.down
        captive, score = self._captive(), forecast_score(forecast)
        if captive and captive.id == forecast.target and self.exposure.here < SAFE_TO_SPARE:
            # A wound that leaves it standing wins the reward, which dropping it from afar throws away.
            enough = captive.lf - captive.max_lf // 2
            subdued = sum(p for amount, p in forecast.damage.items() if 0 < enough <= amount < captive.lf)
            score += OBJECTIVE_WORTH * subdued - (0 if within_reach else captive.lf) * forecast.down
        score *= self.priorities[forecast.target]
        wounds = sum(chance for amount, chance in forecast.damage.items() if 0 < amount < forecast.lf)
        score += wounds * self._readied.get(forecast.target, 0)
        if (quarry := self.quarry()) and quarry.id == forecast.target and not captive:
            # Its fall ends the fight, which is as good as dropping all the rest.
            score += forecast.down * sum(foe.lf + FALL_WORTH for foe in self.foes if foe is not quarry)
        return score

    def worth(self, preview: Preview) -> float:
        """What a command is worth, with whatever it breaks, spills or throws a foe into."""
        chance = 1.0 if preview.chance is None else preview.chance
        within_reach = bool(preview.path) or preview.metres <= self.field.walk
        value = sum(self._harm_worth(forecast, within_reach) for forecast in preview.forecasts)
        pushed = sum(self.priorities.get(push.target, -3) for push in preview.pushes if push.harmful)
        danger = max((layer.danger for layer in preview.covers), default=0)
        caught = sum(self.priorities.get(each, -3) for each in preview.caught)
        value += HARMFUL_SHOVE_WORTH * pushed * chance
        value += PHASES_CAUGHT * danger * caught * (preview.break_chance or chance)
        if self.marker and self.marker.purpose == "wreck" and self.marker.tile in preview.breaks:
            value += OBJECTIVE_WORTH * preview.break_chance
        return value

    def tricks(self) -> Iterator[tuple[float, Command]]:
        """Attacks on objects, work on them and shoves, each with its score."""
        commands = [offer.command for offer in open_offers(self.offers) if _is_trick(offer)]
        if self.marker and self.marker.purpose == "wreck":
            weapons = dict.fromkeys(o.command for o in self.offers if isinstance(o.command, do.Attack))
            commands += [do.AttackTile(self.marker.tile, each.weapon, each.burst) for each in weapons]
        for command in commands:
            if not (preview := self.situation.look.preview(command)).reason:
                yield self.worth(preview), command

    def _manoeuvres(self, foes: Sequence[Token], *kinds: str) -> Iterator[tuple[do.Use, Preview]]:
        """Each allowed manoeuvre of these kinds against each of the foes."""
        for offer in self.offers:
            if offer.manoeuvre in kinds and isinstance(offer.command, do.Use):
                for foe in foes:
                    command = replace(offer.command, target=foe.id)
                    if not (preview := self.situation.look.preview(command)).reason:
                        yield command, preview

    def set_ups(self) -> Iterator[tuple[float, Command]]:
        """Aims and feints. Each takes a phase, so it is worth half of the attack that follows."""
        for command, preview in self._manoeuvres(self.chief_foes, "aim", "feint"):
            chance = 1.0 if preview.chance is None else preview.chance
            for shift in preview.shifts:
                if not shift.theirs:
                    before, after = self._harm_worth(shift.before), self._harm_worth(shift.after)
                    share = UNSPOILT / 2 if self.field.hunted else UNNOTICED
                    yield share * (before + chance * (after - before)), command

    def pins(self) -> Iterator[tuple[float, Command]]:
        """Pinning fire, for the risk that it lifts. It only buys time, so it needs a friend to use it."""
        foes = [
            foe
            for foe in self.exposure.foes
            if (self.exposure.from_foe(foe, self.me.tile) or 0) > WORTH_PINNING
        ]
        for command, preview in self._manoeuvres(foes if self.exposure.friends else [], "pin"):
            lifted = sum(risk_of(each.before) - risk_of(each.after) for each in preview.shifts if each.theirs)
            worth = max(PHASES_PINNED * self.life_worth * lifted, self._readied.get(command.target or 0, 0))
            yield worth * (preview.chance or 0), command

    def close_in(self) -> Candidates:
        """Holds its fire and runs up to a foe who is wanted alive, once that foe is hurt enough to yield."""
        captive = self._captive()
        if captive is None or self.marker is None or self.field.moved or 2 * captive.lf > captive.max_lf:
            return
        if count_of(self.situation.since(do.Choose), do.Move) <= MOST_TRIES:
            yield from (do.Move(tile) for tile in self._tiles_at(self.marker))

    def go_for_objective(self, attack_value: float, advantage: float) -> Candidates:
        """Heads for the marker, unless it is far off or the foes can be beaten sooner."""
        marker, objective = self.marker, self.objective
        assert marker is not None and objective is not None
        if marker.purpose == "take" and marker.item is not None:
            yield do.Take(marker.item)
        if count_of(self.situation.since(do.Choose), do.Move) > MOST_TRIES:
            return
        # A thing that must be worked takes one more phase once it is reached.
        rounds = marker.metres / max(1, self.field.run) + (1 if marker.purpose == "wreck" else 0)
        pressed = objective.rounds_left is not None or any(not each.friendly for each in objective.coming)
        # The objective's worth is spread over the rounds that it takes to get there.
        worth = OBJECTIVE_WORTH / (1 + rounds) * (1.5 if pressed else 1) / max(1, advantage) ** 0.5
        if worth > attack_value:
            yield from (do.Move(tile) for tile in self._tiles_at(marker))

    def calls_for_a_move(self) -> bool:
        """Whether the objective needs the actor somewhere else, and the phase is still free for that."""
        marker = self.marker
        if marker is None or self.field.moved:
            return False
        match marker.purpose:
            case "reach" | "hold":
                return marker.metres > 0
            case "take":
                return marker.actor is None
            case "wreck":
                return steps(self.me.tile, marker.tile) > 1
            case "capture":
                return any(t.id == marker.actor and t.state == "unconscious" for t in self.field.tokens)
        return False

    def _tiles_at(self, marker: ObjectiveMarker) -> list[Tile]:
        """The marker's tile if it can be stood on, then its neighbours, since it may be taken."""
        x, y = marker.tile
        around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        around.sort(key=lambda tile: span(tile, self.me.tile))
        return around if marker.purpose in ("wreck", "capture") else [marker.tile, *around]


def _is_trick(offer: Offer) -> bool:
    if offer.aim:
        return False
    return offer.manoeuvre == "shove" or isinstance(offer.command, do.AttackTile | do.Work)
