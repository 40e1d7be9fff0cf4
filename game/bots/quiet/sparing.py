"""How the quiet bot handles a fight: it talks, gets away or wins the objective, and drops as few as it can."""

from game.bots.quiet.choosing import may_retreat
from game.bots.situation import Candidates, count_of
from game.bots.thinking import ThinkingTactics
from game.protocol import commands as do
from game.view.records import Preview

# The least chances for which it spends a phase on talk, and on breaking off.
WORTH_TALKING, WORTH_BREAKING_OFF = 0.25, 0.3
# It gives up on getting away after this many tries in one fight.
MOST_TRIES = 4
# It spares foes only while the share of a life that it risks in a round is below this.
SAFE_ENOUGH = 0.25
# The share of an attack's worth that is lost if it is sure to drop someone who need not fall.
NEEDLESS_FALL = 0.6


class SparingTactics(ThinkingTactics):
    def _flee(self) -> Candidates:
        """Talks or breaks off whenever that is likely to work, and not only when it is losing."""
        talk = self._chance("parley")
        tries = count_of(self.situation.since(do.Choose), do.BreakOff)
        run = self._chance("break_off") if tries < MOST_TRIES and may_retreat(self.situation) else 0
        if talk >= max(WORTH_TALKING, run / 2):
            yield do.Parley()
        if run >= WORTH_BREAKING_OFF:
            yield do.BreakOff()
        yield from super()._flee()

    def _first_things(self) -> Candidates:
        if self.is_hero and not self.field.hunted and may_retreat(self.situation):
            if self._chance("break_off") >= 0.5:
                yield do.BreakOff()
        yield from super()._first_things()
        on_field = self.on_field
        if self.is_hero and not self.engaged and on_field.calls_for_a_move():
            if self.exposure.here < SAFE_ENOUGH:
                yield from on_field.go_for_objective(0, self.advantage)

    def _worth(self, preview: Preview) -> float:
        """Prefers the quarry, whose fall ends the fight, and wounds that leave a foe able to give up."""
        value, quarry = super()._worth(preview), self.on_field.quarry()
        if value <= 0 or self.exposure.here >= SAFE_ENOUGH:
            return value
        others = (each.down for each in preview.forecasts if quarry is None or each.target != quarry.id)
        return value * (1 - NEEDLESS_FALL * max(others, default=0))
