"""Chooses what a party member does in its phase of a fight, by plain rules. `thinking.py` builds on them.

`Tactics.candidates` lists the priorities in order. Attacks are scored in expected LF of damage, from the same
previews that a player sees. `advantage` estimates who would win, and decides when to avoid or flee a fight.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import numpy as np
from msgspec.structs import replace

from game.base.geometry import DIRECTIONS, Tile, along, span, steps
from game.bots.combat.exposure import harm_of_ground
from game.bots.party import gear_scores
from game.bots.situation import Candidates, Situation, count_of, health, open_offers
from game.content.schema.effects import Action
from game.content.schema.verbs import Apply, Heal
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.events import Stopped
from game.view.records import FieldView, Forecast, Offer, Preview, Token

TARGETS = 3  # how many of the nearest foes are considered as targets
# Attack scores, in LF. An attack below the first wastes a phase. One that reaches the second is made without
# first healing, changing weapons or taking cover.
WEAK_ATTACK, STRONG_ATTACK = 0.6, 9.0
# Ground that costs at least this many LF a phase is no place to take cover.
HARMFUL_GROUND = 0.5
# What dropping a foe is worth, on top of the LF that it loses.
FALL_WORTH = 8
# A bot thinks that it is losing when its `advantage` is below this.
LOSING = 0.9
# A shot must be worth this many melee attacks for each adjacent foe to justify leaving close combat.
DISENGAGE_RATIO = 2.5
# A burrowing foe within this many metres may surface under the actor.
BURROWER_METRES = 6


def foes_of(situation: Situation) -> list[Token]:
    """The visible foes that are still fighting. On a level, those who know of no fight are left alone."""
    tokens = situation.view.field.tokens if situation.view.field else ()
    active = [token for token in tokens if token.side and token.state == "active"]
    return [token for token in active if token.alertness in (None, "fighting") or token.running_for]


def forecast_score(forecast: Forecast) -> float:
    """The expected damage, capped at the target's LF, plus a bonus for the chance of dropping the target."""
    dealt = sum(min(amount, forecast.lf) * chance for amount, chance in forecast.damage.items())
    return dealt + FALL_WORTH * forecast.down


def walkable_tiles(situation: Situation, field: FieldView) -> list[Tile]:
    """The tiles that can be reached at a walk."""
    reach = situation.look.reach()
    within = np.argwhere((reach.metres > 0) & (reach.metres <= field.walk))
    return [(reach.corner[0] + int(x), reach.corner[1] + int(y)) for x, y in within]


def advantage(situation: Situation) -> float:
    """Estimates who would win at close quarters. Above 1 the party is favoured.

    The value is the rounds that the party would last, divided by the rounds that its foes would last. Foes
    that are sensed but not seen lower it.
    """
    field, foes = situation.view.field, foes_of(situation)
    if field is None or not foes:
        return 1.0
    actor = next(token for token in field.tokens if token.id == field.actor)
    standing = [member for member in situation.view.party if member.lf]
    harm: dict[str, float] = {}
    for foe in foes:
        if foe.page not in harm:
            tiles = (along(foe.tile, actor.tile, apart) for apart in (1, 3))
            harm[foe.page] = max(
                [0.3, *(f.mean for t in tiles for f in situation.look.threat(foe.id, t).forecasts)]
            )
    allies = sum(not token.side and token.state == "active" for token in field.tokens) - len(standing)
    rounds = sum(
        max(
            1,
            foe.lf
            / (max(0, allies) + sum(gear_scores.offence(situation, m, foe.ar.value) for m in standing)),
        )
        for foe in foes
    )
    # Foes fall one by one, so on average only about half of them are still fighting.
    taken = sum(harm[foe.page] for foe in foes) * (len(foes) + 1) / (2 * len(foes))
    life = situation.hero.lf * (1 + 0.7 * (len(standing) - 1 + max(0, allies)))
    return life / taken / rounds * len(foes) / (len(foes) + len(field.blips) / 2) ** 2 * len(foes)


class Tactics:
    """Candidate commands for the character whose phase it is."""

    def __init__(self, situation: Situation) -> None:
        assert situation.view.field is not None
        self.situation, self.field, self.foes = situation, situation.view.field, foes_of(situation)
        self.me = next(token for token in self.field.tokens if token.id == self.field.actor)
        self.sheet = next((m for m in situation.view.party if m.id == self.me.id), situation.hero)
        self.engaged = bool(self.foes) and self.foes[0].metres <= 1.5 * self.field.tile_metres
        self.recent = situation.recent_commands(8)
        weapon = gear_scores.main_weapon(situation, self.sheet)
        self.shoots = weapon is not None and gear_scores.is_gun(situation.kind(weapon))

    @cached_property
    def offers(self) -> list[Offer]:
        return self.situation.look.offers(self.foes[0].id if self.foes else None)

    @cached_property
    def advantage(self) -> float:
        return advantage(self.situation)

    @cached_property
    def threats(self) -> dict[int, Forecast]:
        """What each of the nearest foes could do to the actor in its next phase."""
        asked = (
            (foe, self.situation.look.threat(foe.id)) for foe in self.foes[: 2 * TARGETS] if not foe.unaware
        )
        return {foe.id: preview.forecasts[0] for foe, preview in asked if preview.forecasts}

    def offered(self, *roles: str) -> list[Command]:
        """The commands with these roles that the game would accept."""
        return [offer.command for offer in open_offers(self.offers, *roles)]

    def candidates(self) -> Candidates:
        """In order: escape, buff, heal, reposition or rearm, attack, move, and last of all end the phase."""
        yield from self._first_things()
        value, attack = max(self._attacks(), key=lambda pair: pair[0], default=(0.0, None))
        yield from self._act(value, attack)

    def _first_things(self) -> Candidates:
        wary = self.situation.policy.wary
        yield from (o.command for o, _ in self._actions("escape") if self.recent[o.command] < 4)
        if wary and not self.foes:
            yield from self._avoid_burrowers()
        if wary and self.field.hunted and self.foes:
            yield from self._flee()
        yield from self._buff()
        yield from self._practise()

    def _act(self, value: float, attack: Command | None) -> Candidates:
        """Makes the best attack, which scores `value`, unless something else is more pressing."""
        wary = self.situation.policy.wary
        if value < STRONG_ATTACK:
            yield from self._heal()
            if wary:
                yield from self._step_back(value)
            yield from self._rearm(value)
            if wary and value >= WEAK_ATTACK:
                yield from self._take_cover()
        if attack and (value >= WEAK_ATTACK or (value > 0 and (self.engaged or self.field.moved))):
            yield attack
        if not self.field.moved:
            yield from self._manoeuvre()
        if attack and value > 0:
            yield attack
        if self.recent[do.EndPhase()] >= 4:
            yield from self.offered("parley", "break_off", "withdraw", "surrender")
        yield do.EndPhase()

    def _chance(self, role: str) -> float:
        """The best chance of success among the offers with this role, or 0 if there are none."""
        previews = (self.situation.look.preview(command) for command in self.offered(role))
        return max((1.0 if p.chance is None else p.chance for p in previews), default=0.0)

    def _avoid_burrowers(self) -> Candidates:
        """Moves away from a foe sensed only by its tremors, if in the open and not yet fighting."""
        below = next((blip for blip in self.field.blips if blip.sense == "tremor"), None)
        on_level = self.situation.in_campaign and self.situation.campaign.level
        if below is None or on_level or count_of(self.situation.here, do.Attack):
            return
        if not self.field.moved and (self.field.clouds or below.metres <= BURROWER_METRES):
            x, y = self.me.tile
            run = self.field.run // self.field.tile_metres
            tiles = [(x + dx * k, y + dy * k) for k in (run, run // 2) for dx, dy in DIRECTIONS[::2]]
            yield from (do.Move(tile) for tile in sorted(tiles, key=lambda tile: -span(tile, below.tile)))
        yield from self.offered("break_off")

    def _is_shaken(self) -> bool:
        """Whether things have gone badly enough to give up a fight that the story needs."""
        return health(self.sheet) < 0.6

    def _flee(self) -> Candidates:
        """Parleys, breaks off or surrenders, if the fight is being lost and the chance is good enough."""
        hurt = self._is_shaken()
        if self.situation.committed and not hurt:
            return
        if self.advantage >= (LOSING if hurt and not self.situation.committed else LOSING / 2):
            return
        talk, run = self._chance("parley"), self._chance("break_off")
        if max(talk, run) >= 0.4:
            yield do.Parley() if talk > run else do.BreakOff()
        knockout_chance = 1 - float(np.prod([1 - threat.down for threat in self.threats.values()]))
        if knockout_chance > 0.3 and self._chance("surrender") >= 0.5:
            yield do.Surrender()
        if max(talk, run) >= 0.2 and self.advantage < LOSING / 3:
            yield do.Parley() if talk > run else do.BreakOff()

    def _actions(self, *intents: str) -> Iterator[tuple[Offer, Action]]:
        """The usable actions that have one of these intents, each with its offer."""
        for offer in open_offers(self.offers, "throw", "power", "gear", "manoeuvre", "escape"):
            if (action := self.situation.action(offer)) and action.intent in intents:
                yield offer, action

    def _adds_status(self, action: Action, target: Token) -> bool:
        """Whether the action applies statuses, and the target has none of them yet."""
        given = {f"status.{verb.status}" for verb in action.do if isinstance(verb, Apply)}
        return bool(given) and given.isdisjoint(line.page for line in target.statuses)

    def _in_danger(self) -> bool:
        """Whether the foes' next attacks are expected to take at least half of the actor's LF."""
        return sum(threat.mean for threat in self.threats.values()) >= self.me.lf / 2

    def _buff(self) -> Candidates:
        """Uses shields, wings and drugs that cost no attack. Flies high if no foe could reach it there."""
        for offer, action in self._actions("guard", "retreat", "approach"):
            cheap = action.cost == "free" or (action.cost == "power" and not self.engaged)
            due = self.foes and action.target == "self" and not self.recent[offer.command]
            if (
                cheap
                and due
                and self._adds_status(action, self.me)
                and (not action.consumes or self._in_danger())
            ):
                yield offer.command
        grounded = all(
            f.height == "ground" and not any(a.reach == "ranged" for a in f.attacks) for f in self.foes
        )
        armed = self.shoots or any(self._actions("harm"))
        for offer, action in self._actions("none") if self.threats and grounded and armed else ():
            gives = (
                self.situation.content.status[verb.status] for verb in action.do if isinstance(verb, Apply)
            )
            flies = self.situation.policy.wary and any("high" in status.grants for status in gives)
            if flies and not self.recent[offer.command]:
                yield offer.command

    def _practise(self) -> Candidates:
        """Uses each untried utility power when it is safe, because a used power is cheaper to improve."""
        uses = [command for command in self.offered("power") if isinstance(command, do.Use)]
        if uses and self.foes and self.situation.policy.wary and not self.engaged and not self._in_danger():
            tried = {
                command.action for command in self.situation.past_commands() if isinstance(command, do.Use)
            }
            for offer, action in self._actions("none"):
                if (use := offer.command) in uses and isinstance(use, do.Use) and use.action not in tried:
                    yield replace(use, tile=self.me.tile) if action.target == "tile" else use

    def _heal(self) -> Candidates:
        if self.situation.policy.wary and health(self.sheet) <= 0.4 and not self.engaged:
            for offer, action in self._actions("mend"):
                worthwhile = Heal in map(type, action.do) if action.consumes else not self.threats
                if worthwhile and self.recent[offer.command] <= 1:
                    yield offer.command

    def _targets(self) -> list[Token]:
        return self.foes[:TARGETS]

    def _thrown_at(self) -> list[Token]:
        return self.foes[:1]

    def _attacks(self) -> Iterator[tuple[float, Command]]:
        """Every attack and hostile action against the nearest foes, each with its score."""
        weapon_attacks = self.plain_attacks()
        actions = list(self._actions("harm", "hinder"))
        for foe in self._targets():
            for attack in weapon_attacks:
                yield self._score_attack(replace(attack, targets=(foe.id,)), foe, None)
            for offer, action in actions:
                if isinstance(use := offer.command, do.Use) and action.target in ("foe", "tile"):
                    if action.target == "tile" and foe.metres <= offer.reach and foe in self._thrown_at():
                        yield self._score_attack(replace(use, tile=foe.tile), foe, action)
                    elif action.target == "foe" and offer.role != "manoeuvre":
                        yield self._score_attack(replace(use, target=foe.id), foe, action)

    def plain_attacks(self) -> list[do.Attack]:
        """The weapon attacks, even refused ones: one that cannot reach the nearest foe may reach another."""
        commands = (o.command for o in self.offers if o.role in ("fire", "single", "strike", "weapon"))
        return list(dict.fromkeys(command for command in commands if isinstance(command, do.Attack)))

    def advance_is_stuck(self) -> bool:
        """Whether the last two events are both `Stopped`, which means that advancing gets nowhere."""
        return all(isinstance(event, Stopped) for event in islice(reversed(self.situation.game.log), 2))

    def _score_attack(self, command: Command, foe: Token, action: Action | None) -> tuple[float, Command]:
        """Scores a command in LF. Harm to friends counts three times against it. A refused one scores 0."""
        preview = self.situation.look.preview(command)
        if preview.reason:
            return 0, command
        hostile = {token.id for token in self.foes}
        value = self._worth(preview)
        if action and action.intent == "hinder" and self._adds_status(action, foe):
            caught = any(f.target not in hostile and f.hit > 0.1 for f in preview.forecasts)
            value += 0 if caught else action.worth * (preview.chance or 0) / (1 + self.recent[command])
        if self.situation.policy.wary:
            value = self._with_caution(value, command, foe, preview)
        if action and action.consumes:
            value -= WEAK_ATTACK
        return value, command

    def _worth(self, preview: Preview) -> float:
        hostile = {token.id for token in self.foes}
        return sum(forecast_score(f) * (1 if f.target in hostile else -3) for f in preview.forecasts)

    def _with_caution(self, value: float, command: Command, foe: Token, preview: Preview) -> float:
        """An attack's score, once the danger from the foes is counted."""
        if self.shoots and isinstance(command, do.Attack) and preview.path:
            value /= len(self.foes)  # a charge ends among the target's friends
        if threat := self.threats.get(foe.id):
            value *= 1 + min(1, threat.mean / max(1, self.me.lf))
        return value

    def _rearm(self, value: float) -> Candidates:
        """Draws a better weapon from the pack, or reloads. `value` is the score of the best attack."""
        situation, sheet = self.situation, self.sheet
        wanted = (
            gear_scores.best(situation, sheet, "blade")
            if self.engaged
            else gear_scores.main_weapon(situation, sheet)
        )
        armor = self.foes[0].ar.value if self.foes else 0
        better = wanted and (
            not self.engaged
            or gear_scores.mean_damage(situation, sheet, situation.kind(wanted), armor) > 2 * value
        )
        if wanted and better and wanted.place == "pack" and count_of(self.recent, do.Equip) < 2:
            yield from (c for c in self.offered("draw") if isinstance(c, do.Equip) and c.item == wanted.id)
        if not self.engaged or value < WEAK_ATTACK:
            yield from self.offered("reload")

    def _step_back(self, value: float) -> Candidates:
        """Leaves close combat, at the cost of a free attack, if shooting would be much better than melee."""
        gun = gear_scores.main_weapon(self.situation, self.sheet)
        if (
            not (self.engaged and self.shoots and gun and gun.loaded and gun.place != "pack")
            or self.field.moved
        ):
            return
        close = [foe for foe in self.foes if foe.metres <= 1.5 * self.field.tile_metres]
        shot = gear_scores.mean_damage(
            self.situation, self.sheet, self.situation.kind(gun), close[0].ar.value
        )
        if shot > DISENGAGE_RATIO * len(close) * max(value, WEAK_ATTACK):
            clear = [
                tile
                for tile in walkable_tiles(self.situation, self.field)
                if all(steps(tile, foe.tile) > 1 for foe in self.foes)
            ]
            yield from (do.Move(tile) for tile in sorted(clear, key=lambda tile: span(tile, self.me.tile)))

    def _take_cover(self) -> Candidates:
        """Walks to cover if that would clearly reduce the damage from the most dangerous foe."""
        look, threats = self.situation.look, self.threats
        if self.field.moved or self.engaged or not threats:
            return
        worst = max(threats, key=lambda foe: threats[foe].mean)
        here = look.spot(self.me.tile, worst)
        if threats[worst].mean < 1 or (here and here.cover != "none"):
            return
        for tile in [
            t
            for t in walkable_tiles(self.situation, self.field)
            if (spot := look.spot(t, worst))
            and spot.cover != "none"
            and harm_of_ground(self.field, t) < HARMFUL_GROUND
        ][:4]:
            # With no forecast the foe has no line to the tile, and there is no shot from it either.
            if any(f.mean < 0.7 * threats[worst].mean for f in look.threat(worst, tile).forecasts):
                yield do.Move(tile)

    def _manoeuvre(self) -> Candidates:
        """With no good attack from this tile, waits for the foes, advances on them or breaks off."""
        done = self.situation.since(do.Attack, do.Use, do.Choose)
        waited = sum(n for c, n in done.items() if isinstance(c, do.Order) and c.kind == "hold")
        if count_of(done, do.Order, do.Move) > 40:
            yield from self.offered("break_off")
        if not (self.foes or self.field.blips):
            yield from self.offered("hold") if waited < 3 else self.offered("break_off")
            return
        if self.me.height == "high":
            yield from (o.command for o, action in self._actions("guard") if action.cost == "free")
        if (
            self.situation.policy.wary
            and self.shoots
            and self.field.hunted
            and not self.threats
            and waited < 3
        ):
            yield from self.offered("hold")
        if not self.advance_is_stuck():
            yield from self.offered("advance")
        if not self.engaged and not self.recent[move := do.Move((self.foes or self.field.blips)[0].tile)]:
            yield move
        yield from self.offered("hold") if waited < 4 else self.offered("break_off")
