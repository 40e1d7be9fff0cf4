"""How the quiet bot handles a fight: it talks, gets away or wins the objective, and drops few foes."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from game.base.geometry import neighbours, span
from game.bots.combat.fighting import walkable_tiles
from game.bots.combat.thinking import ThinkingTactics
from game.bots.quiet.choosing import is_the_job, may_retreat, wanted_alive
from game.bots.situation import Candidates, count_of, open_offers
from game.content.schema.effects import Action
from game.content.schema.verbs import Apply
from game.protocol import commands as do
from game.protocol.commands import Command
from game.view.records import Preview, Token

# The least chances for which it spends a phase on talk, on breaking off, and on stealing away unseen.
WORTH_TALKING, WORTH_BREAKING_OFF, WORTH_STEALING_AWAY = 0.25, 0.3, 0.5
# It gives up on getting away after this many tries in one fight, and on closing in after this many moves.
MOST_TRIES, MOST_MOVES = 4, 20
# It spares foes only while the share of a life that it risks in a round is below this.
SAFE_ENOUGH = 0.25
# The share of an attack's worth that is lost if it is sure to drop someone who need not fall.
NEEDLESS_FALL = 0.6
# It holds its fire for at most this many commands, and meanwhile takes only this chance of a fall.
PATIENCE, RISK_TO_CAPTIVE = 30, 0.2
# What taking the wanted foe alive is worth, in LF.
CAPTURE_WORTH = 30
# Someone who has one of these can be taken alive.
_HELPLESS = {"prone", "held", "inert"}


class SparingTactics(ThinkingTactics):
    def _first_things(self) -> Candidates:
        unseen = self.is_hero and not self.field.hunted and may_retreat(self.situation)
        if unseen and self._chance("break_off") >= WORTH_STEALING_AWAY:
            yield do.BreakOff()
        yield from super()._first_things()
        yield from self._break_contact()
        if self.engaged or self.field.moved or not self.foes or self.exposure.here >= SAFE_ENOUGH:
            return
        if self.is_hero and self.on_field.calls_for_a_move():
            yield from self.on_field.go_for_objective(0, self.advantage)
        yield from self._close_on_captive()

    def _flee(self) -> Candidates:
        """Talks or breaks off whenever that is likely to work, and not only when it is losing."""
        captive = self._captive()
        # Talk that only sends the wanted foe away gains nothing. Once they are hurt, they may give up.
        talk = (
            0
            if captive and is_the_job(self.situation) and 2 * captive.lf > captive.max_lf
            else self._chance("parley")
        )
        tries = count_of(self.situation.since(do.Choose), do.BreakOff)
        run = self._chance("break_off") if tries < MOST_TRIES and may_retreat(self.situation) else 0
        if talk >= max(WORTH_TALKING, run / 2):
            yield do.Parley()
        if run >= WORTH_BREAKING_OFF:
            yield do.BreakOff()
        yield from super()._flee()

    def _break_contact(self) -> Candidates:
        """On a level, gets out of sight of foes too slow to follow, and keeps still until they lose it."""
        situation = self.situation
        if self.engaged or not (self.field.hunted and situation.in_campaign and situation.campaign.level):
            return
        spent = count_of(situation.since(do.Choose), do.Move, do.EndPhase) / len(situation.view.party)
        if spent > situation.content.ruleset.stealth.lost_rounds + 3 or situation.committed:
            return
        if any(foe.alertness is None or 2 * foe.mr > self.me.mr for foe in self.foes):
            return
        in_line = situation.look.watched()
        if not in_line[self.me.tile]:
            yield do.EndPhase()
        elif not self.field.moved:
            hidden = [tile for tile in walkable_tiles(situation, self.field) if not in_line[tile]]
            yield from (do.Move(tile) for tile in sorted(hidden, key=lambda tile: span(tile, self.me.tile)))

    def _captive(self) -> Token | None:
        """The foe in sight whom the objective lets it take alive."""
        return self.on_field.quarry() if wanted_alive(self.situation) else None

    @cached_property
    def _holds_fire(self) -> bool:
        """Whether the wanted foe stands alone, and is so little danger that it need not risk their life."""
        if self.situation.since(do.Choose).total() > PATIENCE:
            return False
        return len(self.foes) == 1 and self._captive() is not None and self.exposure.here < SAFE_ENOUGH

    def _close_on_captive(self) -> Candidates:
        """Runs up to the wanted foe, where it can trip or hold them, if that is safe enough."""
        captive = self._captive()
        if captive is None or count_of(self.situation.since(do.Choose), do.Move) > MOST_MOVES:
            return
        if any(score >= CAPTURE_WORTH / 4 for score, _ in self._captures(captive)):
            return
        if 2 * captive.lf <= captive.max_lf or self._holds_fire:
            for tile in sorted(neighbours(captive.tile), key=lambda tile: span(tile, self.me.tile))[:3]:
                if self.field.ground.holds(tile) and self.exposure.at(tile) < SAFE_ENOUGH:
                    yield do.Move(tile)

    def _makes_helpless(self, action: Action) -> bool:
        verbs = [*action.do, *(action.attack.on_hit if action.attack else ())]
        given = (self.situation.content.status[verb.status] for verb in verbs if isinstance(verb, Apply))
        return any(not _HELPLESS.isdisjoint([*status.grants, *status.marks]) for status in given)

    def _captures(self, captive: Token) -> Iterator[tuple[float, Command]]:
        """Trips, holds and nets, each with its score."""
        for offer in open_offers(self.situation.look.offers(captive.id), "manoeuvre", "power", "gear"):
            action, use = self.situation.action(offer), offer.command
            if action and action.target == "foe" and isinstance(use, do.Use) and self._makes_helpless(action):
                command = replace(use, target=captive.id)
                preview = self.situation.look.preview(command)
                lands = next((each.hit for each in preview.forecasts), preview.chance or 0)
                yield (0 if preview.reason else CAPTURE_WORTH * lands), command

    def _attacks(self) -> Iterator[tuple[float, Command]]:
        yield from super()._attacks()
        if captive := self._captive():
            yield from self._captures(captive)

    def _manoeuvre(self) -> Candidates:
        """A companion is not left to fight for itself while the party holds its fire."""
        if self.is_hero or not self._holds_fire:
            yield from super()._manoeuvre()

    def _worth(self, preview: Preview) -> float:
        """Prefers wounds that leave a foe able to give up, unless that foe must fall to end the fight."""
        value = super()._worth(preview)
        if value <= 0 or self.exposure.here >= SAFE_ENOUGH:
            return value
        if self._holds_fire and any(each.down > RISK_TO_CAPTIVE for each in preview.forecasts):
            return 0
        quarry = self.on_field.quarry()
        must_fall = quarry.id if quarry and not (self._captive() and len(self.foes) <= 2) else None
        others = (each.down for each in preview.forecasts if each.target != must_fall)
        return value * (1 - NEEDLESS_FALL * max(others, default=0))
