"""How the quiet bot goes through a site while no fight is on.

It follows the careful bot's plan for as long as that is unwatched. Where a watcher is in the way it tries,
in order: another way, waiting, a takedown, darkness and a thrown stone. Only then does it risk the crossing.
"""

from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from game.base.geometry import Tile, adjacent, span
from game.bots import exploring
from game.bots.combat import teamwork
from game.bots.quiet.ways import Ways
from game.bots.situation import Candidates, Situation, count_of, health, open_offers
from game.content.schema.places.deeds import Deed
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.events import Stopped
from game.view.campaign.records import FixtureView, LevelView
from game.view.records import Offer, Token

# The greatest chance of being noticed that it takes without looking for something better.
SAFE = 0.12
# The least chance at which it tries a takedown on someone who is only in the way.
GOOD_TAKEDOWN = 0.55
# The rounds that it waits for a watcher to move, and for a search to end.
PATIENCE, LYING_LOW = 8, 30
# After this many commands in one visit it stops taking care, and after this many it is the careful bot.
CAREFUL_FOR, QUIET_FOR = 350, 450
# How many steps it goes to hide, and to get at a watcher, a lamp or a machine.
HIDING_STEPS, DETOUR_STEPS = 8, 20
# It keeps out of the way of someone who is stirred, and within this many metres.
TOO_NEAR = 24
# How many times it sets out for the goal on each level. A new face in sight stops a walk, and costs a try.
GOAL_TRIES = 25
# A halt in a site may be found, so it makes one only if someone is down to this share of their LF.
WORTH_A_HALT = 0.6
_VIOLENCE = (do.Attack, do.AttackTile, do.Use, do.Work)


class Prowl:
    def __init__(self, situation: Situation, level: LevelView) -> None:
        assert situation.view.field is not None
        self.situation, self.level, self.field = situation, level, situation.view.field
        self.here = next(token.tile for token in self.field.tokens if token.id == self.field.actor)
        self.foes = [t for t in self.field.tokens if t.side and t.state == "active" and not t.peaceful]
        self.done = situation.since(do.Go, do.Enter)
        # What it has tried since it last got on with its business.
        self.lately = situation.since(do.Enter, do.Interact, do.Explore)
        # Each member of the party ends a phase in every round of waiting.
        self.waited = self.lately[do.EndPhase()] // sum(member.lf > 0 for member in situation.view.party)

    @cached_property
    def ways(self) -> Ways:
        return Ways(self.situation, self.field, self.level, self.here)

    def candidates(self) -> Candidates:
        careful = exploring.on_level(self.situation, self.level)
        place = self.situation.campaign.here
        if place is None or place.kind != "site" or self.done.total() > QUIET_FOR:
            return
        # Companions who fight for themselves would shoot before it could talk.
        yield from teamwork.take_command(self.situation)
        if self.field.actor != self.situation.hero.id:
            yield do.EndPhase()
        yield from self._deal_with_captives()
        yield from self._pounce()
        yield from self._in_the_way()
        patient = self.done.total() < CAREFUL_FOR
        if patient:
            yield from self._lie_low()
        goals = [fixture for fixture in self.level.fixtures if fixture.goal]
        for command in careful:
            if isinstance(command, do.Explore | do.Leave) and self._has_business():
                for goal in goals:
                    if self.done[do.Interact(goal.id)] < GOAL_TRIES * (self.level.depth + 1):
                        yield from self._unseen(do.Interact(goal.id)) if patient else [do.Interact(goal.id)]
            if isinstance(command, do.Halt) and min(map(health, self.situation.view.party)) > WORTH_A_HALT:
                continue
            if isinstance(command, do.Interact | do.Explore) and patient:
                yield from self._unseen(command)
            elif not isinstance(command, _VIOLENCE):
                yield command

    def _has_business(self) -> bool:
        return health(self.situation.hero) >= 0.4

    def _deeds(self, *does: str) -> list[tuple[Offer, Deed]]:
        """The deeds on offer that do one of these things."""
        offers = open_offers(self.situation.campaign.offers, "deed", "lure")
        deeds = ((offer, self.situation.content.deed[offer.page.partition(".")[2]]) for offer in offers)
        return [(offer, deed) for offer, deed in deeds if deed.does in does]

    def _chance(self, command: Command) -> float:
        preview = self.situation.look.preview(command)
        return 0.0 if preview.reason else 1.0 if preview.chance is None else preview.chance

    def _deal_with_captives(self) -> Candidates:
        """Binds a captive, takes their colours, and asks them the way."""
        for offer, deed in self._deeds("subdue", "dress", "chart"):
            if deed.on != "foe" and self.done[offer.command] < 3 and self._chance(offer.command) >= 0.6:
                yield offer.command

    def _takedown(self, foe: Token) -> tuple[float, Command | None]:
        """The likeliest way to subdue someone who is in reach."""
        commands = [
            offer.command
            for offer, deed in self._deeds("subdue")
            if deed.on == "foe" and isinstance(offer.command, do.Sneak) and offer.command.person == foe.id
        ]
        return max(((self._chance(each), each) for each in commands), key=lambda p: p[0], default=(0.0, None))

    def _pounce(self) -> Candidates:
        """Subdues whoever is in reach if the odds are good, or if they are about to find the hero anyway."""
        for foe in self.foes:
            if adjacent(foe.tile, self.here) and not foe.asleep:
                chance, takedown = self._takedown(foe)
                if takedown and chance >= (GOOD_TAKEDOWN if foe.alertness == "unwary" else 0.25):
                    yield takedown

    def _lie_low(self) -> Candidates:
        """Gets out of every cone, and keeps away from those who are stirred until they calm down."""
        seekers = [foe.tile for foe in self.foes if foe.alertness != "unwary" and foe.metres <= TOO_NEAR]
        if self.waited + count_of(self.lately, do.Move) >= LYING_LOW:
            return
        if seekers and (hiding := self.ways.hiding_place(seekers, HIDING_STEPS)):
            yield do.Move(hiding)
        if self.ways.chances.get(self.here, 0) > SAFE / 2:
            # Each tile is fled to once or twice, so that it does not step in and out of one cone for ever.
            if (out := self.ways.way_out_of_sight()) and self.done[do.Move(out)] < 2:
                yield do.Move(out)
        elif seekers:
            yield do.EndPhase()

    def _in_the_way(self) -> Candidates:
        """Deals with someone in reach after walks that got nowhere, such as a sleeper in a passage."""
        recent = islice(reversed(self.situation.game.log), 2)
        near = [foe for foe in self.foes if adjacent(foe.tile, self.here)]
        if not near or not all(isinstance(event, Stopped) for event in recent):
            return
        _, takedown = self._takedown(near[0])
        if takedown:
            yield takedown
        if self.waited < PATIENCE and not near[0].asleep:
            yield do.EndPhase()
        if (attack := self.situation.look.best_attack(near[0].id)) and not attack.reason:
            yield attack.command

    def _unseen(self, command: do.Interact | do.Explore) -> Candidates:
        """The command if it can be done unseen. If not, and it is needed, what might clear the way first."""
        if isinstance(command, do.Interact) and self._is_greedy(command):
            return
        if self.waited < PATIENCE and self._hears_someone_near():
            yield do.EndPhase()
        if not self.ways.chances:
            yield command
        elif isinstance(command, do.Explore):
            yield from self._other_ways()
            yield from self._clear_the_way(self.ways.chances)
            yield command
        else:
            fixture = next(each for each in self.level.fixtures if each.id == command.fixture)
            risk = None if fixture.near else self.situation.look.risk(fixture.tile)
            if risk is None or risk.chance <= SAFE:
                yield command
            elif fixture.goal or fixture.role == "barrier":
                yield from self._other_ways()
                yield from self._clear_the_way({tile: self.ways.chances.get(tile, 0) for tile in risk.path})
                yield command

    def _hears_someone_near(self) -> bool:
        """Whether there are footsteps close by, out of sight, which are worth letting pass."""
        heard = (blip for blip in self.field.blips if blip.sense == "hearing" and not blip.rounds_ago)
        return not self.ways.chances.get(self.here) and any(blip.metres <= TOO_NEAR / 2 for blip in heard)

    def _is_greedy(self, command: do.Interact) -> bool:
        """Whether it would go for mere loot near someone who is awake, seen or heard."""
        fixture = next(each for each in self.level.fixtures if each.id == command.fixture)
        if fixture.goal or fixture.machine or fixture.role == "barrier":
            return False
        awake = [*(foe.tile for foe in self.foes if not foe.asleep), *(b.tile for b in self.field.blips)]
        return any(span(tile, fixture.tile) * self.field.tile_metres <= TOO_NEAR / 2 for tile in awake)

    def _in_reach(self, fixture: FixtureView, steps: int) -> bool:
        beside = self.ways.beside(fixture.tile)
        return beside is not None and self.ways.steps_to(beside) <= steps

    def _other_ways(self) -> Candidates:
        """Ducts, doors and unexplored ground that no watcher covers."""
        for fixture in self.level.fixtures:
            visit = do.Interact(fixture.id)
            if (
                fixture.role == "barrier"
                and self.done[visit] < 2
                and self._in_reach(fixture, 3 * DETOUR_STEPS)
            ):
                yield visit
        edges = [do.Move(tile) for tile in self.ways.edges() if not self.done[do.Move(tile)]]
        yield from (move for move in edges[:3] if self.ways.risk(move.to) <= SAFE)

    def _clear_the_way(self, watched: dict[Tile, float]) -> Candidates:
        """Waits for the watchers of these tiles to move, or else subdues, blinds or lures them."""
        if self.ways.chances.get(self.here):
            return
        cones = self.situation.look.watch().cones
        guards = {cone.watcher for cone in cones if any(watched.get(tile) for tile in cone.tiles)}
        watchers = [foe for foe in self.foes if foe.id in guards]
        if not watchers:
            return
        if self.waited < PATIENCE:
            yield do.EndPhase()
        yield from self._stalk(watchers)
        yield from self._darken(watchers[0])
        yield from self._lure(watchers[0], watched)

    def _stalk(self, watchers: list[Token]) -> Candidates:
        """Creeps up on a watcher from outside every cone. `_pounce` does the rest."""
        for foe in watchers:
            behind = self.ways.beside(foe.tile)
            near = behind is not None and self.ways.steps_to(behind) <= DETOUR_STEPS
            if behind and near and self._is_human(foe) and not self.done[do.Move(behind)]:
                yield do.Move(behind)

    def _is_human(self, foe: Token) -> bool:
        creature = self.situation.content.creature.get(foe.page.partition(".")[2])
        return creature is None or "human" in creature.marks

    def _darken(self, watcher: Token) -> Candidates:
        """Goes to a machine that feeds the lamps round the watcher. `choosing.py` switches it off."""
        reach = {tile: metres / self.field.tile_metres for tile, metres in self.field.lamps}
        lamps = {tile for tile in reach if span(tile, watcher.tile) <= 2 * reach[tile]}
        for fixture in self.level.fixtures:
            feeds = fixture.machine == "on" and any(cable.end in lamps for cable in fixture.cables)
            if feeds and self.done[do.Interact(fixture.id)] < 2 and self._in_reach(fixture, DETOUR_STEPS):
                yield do.Interact(fixture.id)

    def _lure(self, watcher: Token, watched: dict[Tile, float]) -> Candidates:
        """Throws a stone past the watcher, so that they turn their back on the way."""
        if count_of(self.done, do.Sneak) > 40 or count_of(self.lately, do.Sneak):
            return
        for offer, deed in self._deeds("lure"):
            if deed.on != "ground" or not isinstance(offer.command, do.Sneak):
                continue
            x, y = watcher.tile
            spots = [(x + dx, y + dy) for dx in range(-4, 5, 2) for dy in range(-4, 5, 2) if dx or dy]
            way = [self.here, *(tile for tile in watched if watched[tile])]
            spots.sort(key=lambda spot: -min(span(spot, tile) for tile in way))
            for spot in spots:
                throw = replace(offer.command, tile=spot)
                heard = self._chance(throw) and self.situation.look.earshot_at(spot, deed.noise)
                if heard and watcher.id in heard.hearers:
                    yield throw
