"""How the careful bot fights: it weighs every attack, trick and place against the risk, in one currency.

It keeps the plain rules of `fighting.py` for escaping, healing, rearming and closing in. `field_tactics.py`
values objects, manoeuvres and the objective, `footwork.py` places, and `exposure.py` the risk.
"""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from game.base.geometry import steps
from game.bots.combat import teamwork
from game.bots.combat.exposure import Exposure
from game.bots.combat.field_tactics import DEFENDED, FieldTactics
from game.bots.combat.fighting import FALL_WORTH, TARGETS, WEAK_ATTACK, Tactics
from game.bots.combat.footwork import Footwork, share_of_shot
from game.bots.party import body_changes, gear_scores, relics
from game.bots.situation import Candidates, Situation
from game.content.schema.items import Item
from game.content.schema.verbs import CloudVerb
from game.protocol import commands as do
from game.protocol.commands import Command
from game.view.records import Preview, Token

# It commands its companions, and chooses its ground, only with a foe within this many metres.
NEAR = 120
# It turns its back on close combat only if the risk from a blow is below this.
SAFE_TO_TURN = 0.15


class ThinkingTactics(Tactics):
    def __init__(self, situation: Situation) -> None:
        super().__init__(situation)
        self.is_hero = self.me.id == situation.hero.id
        self.in_contact = bool(self.foes) and self.foes[0].metres <= NEAR
        self._shots: dict[int, float] = {}  # what the best shot at each foe is worth from here

    @cached_property
    def on_field(self) -> FieldTactics:
        return FieldTactics(self.situation, self.field, self.foes, self.offers)

    @property
    def exposure(self) -> Exposure:
        return self.on_field.exposure

    def candidates(self) -> Candidates:
        if self.in_contact:
            yield from teamwork.take_command(self.situation)
        yield from self._first_things()
        yield from relics.in_fight(self)
        yield from body_changes.in_fight(self)
        on_field = self.on_field
        options = [*self._attacks(), *on_field.tricks(), *on_field.set_ups(), *on_field.pins()]
        footwork = self._footwork()
        yield from footwork.leave_hazard()
        options += [*self._smoke(footwork), *self._grenades_at_the_objective()]
        value, attack = max(options, key=lambda pair: pair[0], default=(0.0, None))
        if not self.engaged:
            yield from on_field.close_in()
            if self.is_hero and on_field.calls_for_a_move():
                yield from on_field.go_for_objective(value, self.advantage)
            if footwork.gun and self.in_contact and self.field.hunted and not self.field.moved:
                yield from footwork.better_place(value)
        yield from self._act(value, attack)

    def _gun(self) -> Item | None:
        """The actor's main weapon, if it is a gun that is in hand and loaded."""
        weapon = gear_scores.main_weapon(self.situation, self.sheet)
        if self.shoots and weapon and weapon.loaded and weapon.place != "pack":
            return self.situation.kind(weapon)
        return None

    def _typical_shot(self, foe: Token) -> float:
        """Roughly what a clear shot at the foe is worth, for when there are no odds to read."""
        if (gun := self._gun()) is None:
            return 0
        damage = DEFENDED * gear_scores.mean_damage(self.situation, self.sheet, gun, foe.ar.value)
        return DEFENDED * min(foe.lf, damage) * (1 + FALL_WORTH / foe.lf) * self.on_field.priorities[foe.id]

    def _footwork(self) -> Footwork:
        """Works back from the odds here to what a clear shot at each foe would be worth."""
        gun, shots = self._gun(), {}
        for foe in self._targets() if gun else ():
            assert gun is not None
            if foe.id in self._shots:
                shots[foe.id] = self._shots[foe.id] / share_of_shot(gun, foe.cover, foe.metres)
            elif foe.metres <= NEAR:
                shots[foe.id] = self._typical_shot(foe)
        return Footwork(self.on_field, gun, shots)

    def _smoke(self, footwork: Footwork) -> Iterator[tuple[float, Command]]:
        for offer, action in self._actions("guard") if self.foes else ():
            if isinstance(offer.command, do.Use) and action.thrown and CloudVerb in map(type, action.do):
                yield footwork.smoke_worth(), replace(offer.command, tile=self.me.tile)

    def _grenades_at_the_objective(self) -> Iterator[tuple[float, Command]]:
        marker = self.on_field.marker
        for offer, action in self._actions("harm", "hinder") if marker and marker.purpose == "wreck" else ():
            if marker and isinstance(offer.command, do.Use) and action.thrown:
                command = replace(offer.command, tile=marker.tile)
                if not (preview := self.situation.look.preview(command)).reason:
                    yield self.on_field.worth(preview) - WEAK_ATTACK, command

    def _step_back(self, value: float) -> Candidates:
        """Leaves close combat only if the free blow that it invites is not likely to be the last."""
        close = (foe for foe in self.foes if steps(foe.tile, self.me.tile) <= 1)
        if sum(self.exposure.from_foe(foe, self.me.tile) or 0 for foe in close) < SAFE_TO_TURN:
            yield from super()._step_back(value)

    def _targets(self) -> list[Token]:
        """The nearest foes, those that matter most, and the quarry."""
        chosen = [*self.foes[:TARGETS], *self.on_field.chief_foes, self.on_field.quarry()]
        return [foe for foe in self.foes if any(foe is each for each in chosen)]

    def _thrown_at(self) -> list[Token]:
        return self.on_field.chief_foes

    def _worth(self, preview: Preview) -> float:
        return self.on_field.worth(preview)

    def _with_caution(self, value: float, command: Command, foe: Token, preview: Preview) -> float:
        """Takes off a charge the risk that it adds, and notes what each shot is worth."""
        if not isinstance(command, do.Attack):
            return value
        if preview.path:
            end, fall = preview.path[-1], max((each.down for each in preview.forecasts), default=0)
            spared = fall * (self.exposure.from_foe(foe, end) or 0) * self.exposure.attention(foe)
            added = self.exposure.at(end) - spared - self.exposure.here
            # Close combat also silences a gun, for the next phase at least.
            forgone = max(0, self._typical_shot(foe) - value / 2) * (1 - fall)
            return max(value / 20, value - self.on_field.life_worth * max(0, added) - forgone)
        if not self.engaged:
            self._shots[foe.id] = max(value, self._shots.get(foe.id, 0))
        return value

    def _take_cover(self) -> Candidates:
        """`Footwork` has weighed cover already."""
        yield from ()

    def _is_shaken(self) -> bool:
        companions = self.situation.view.party[1:]
        return super()._is_shaken() or (bool(companions) and not any(each.lf for each in companions))

    def _flee(self) -> Candidates:
        if self.is_hero:
            yield from super()._flee()

    def _manoeuvre(self) -> Candidates:
        """A companion with nothing to do is left to close in by itself."""
        if self.is_hero:
            yield from super()._manoeuvre()
        else:
            yield do.Direct(self.me.id, False)
