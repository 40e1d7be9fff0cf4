"""Turns a command's events into sound cues.

Sound must not reveal what the player cannot see. So a cue has a position only if its event shows one, and
only a character that the event identifies has a voice.
"""

from collections.abc import Iterable, Iterator, Set
from math import hypot

from game.base.geometry import Tile
from game.content.library import Content
from game.protocol import events as ev
from game.protocol.rolls import Result
from game.ui.audio import traits
from game.ui.audio.cues import SoundCue, moment
from game.view.records import FieldView

# The seconds between the shots of a burst, and the fewest and most shots that are played.
_BURST_GAP, _SHORTEST_BURST, _LONGEST_BURST = 0.075, 3, 7
_STEP_GAP, _MOST_STEPS = 0.2, 2
# The furthest that a sound pans, and the distance to one side at which it pans half that far.
_MAX_PAN, _HALF_PAN_METRES = 0.8, 6


class EventCues:
    """Makes cues as heard from the tile of the character whose phase it is."""

    def __init__(self, content: Content, field: FieldView | None) -> None:
        self._content, self._field = content, field
        tokens = field.tokens if field else ()
        self._tile = next((token.tile for token in tokens if field and token.id == field.actor), None)
        self._rides = {token.id for token in tokens if token.ride_art}
        self._last_shot: tuple[ev.Who, Result] | None = None
        self._blasts: set[str] = set()
        self._broken: set[tuple[str, float]] = set()

    def hear(self, timed: Iterable[tuple[float, float, ev.Event]]) -> list[SoundCue]:
        """The cues for these events. Each event comes with the seconds until it starts and until it lands."""
        return [cue for start, landing, event in timed for cue in self._cues(event, start, landing)]

    def _cue_at(self, tile: Tile | None, occasion: str, words: Set[str], delay: float) -> SoundCue:
        if not (tile and self._tile and self._field):
            return SoundCue(occasion, words, delay)
        east, south = ((tile[axis] - self._tile[axis]) * self._field.tile_metres for axis in (0, 1))
        metres = hypot(east, south)
        return SoundCue(occasion, words, delay, _MAX_PAN * east / (metres + _HALF_PAN_METRES), metres)

    def _traits_of(self, who: ev.Who) -> traits.Traits:
        return traits.of_page(self._content, who.source) | ({"friend"} if who.friend else set())

    def _cue_from(self, who: ev.Who, occasion: str, words: Set[str], delay: float) -> Iterator[SoundCue]:
        """A cue at the character's tile, with its traits. Yields nothing if it is not identified."""
        if who.id is not None:
            yield self._cue_at(who.tile, occasion, self._traits_of(who) | words, delay)

    def _cues(self, event: ev.Event, start: float, landing: float) -> Iterator[SoundCue]:
        match event:
            case ev.Attacked():
                yield from self._shots(event, start)
                yield from self._cue_from(event.target, "impact", {event.outcome, event.reach}, landing)
                if event.damage:
                    yield from self._cue_from(event.target, "cry", set(), landing + 0.06)
            case ev.Thrown():
                self._blasts.add(event.source)
                yield from self._cue_from(event.who, "moment", {"throw"}, start)
                yield from _roll_cues(event.who, event.roll, start)
                entry = traits.entry_at(self._content, event.source)
                thrown = next((action for action in traits.actions_of(entry) if action.thrown), None)
                words = traits.of_page(self._content, event.source) | traits.of_action(self._content, thrown)
                yield self._cue_at(event.landed, "blast", words, landing)
            case ev.Used():
                yield from self._action(event.who, event.source, event.action, start)
            case ev.Checked():
                yield from self._action(event.who, event.source, event.action, start)
                yield from _roll_cues(event.who, event.roll, start)
                if event.who.friend and not self._field:
                    yield moment("roll", start)
            case ev.Harmed() if event.who.id is not None:
                if event.source not in self._blasts:
                    self._blasts.add(event.source)
                    cause = traits.of_action(self._content, traits.entry_at(self._content, event.source))
                    cause |= traits.of_page(self._content, event.source)
                    yield self._cue_at(event.who.tile, "harm", cause, start)
                if event.damage:
                    yield from self._cue_from(event.who, "cry", set(), start + 0.06)
            case ev.TileChanged(how="broken" | "worked"):
                yield from self._breaking(event, landing)
            case ev.Reacted() if event.tiles:
                words = frozenset([event.source, event.art, *(["violent"] if event.violent else [])])
                yield self._cue_at(event.tiles[0], "reaction", words, landing)
            case ev.Moved():
                yield from self._steps(event, start)
            case ev.Fell(how="dead" | "unconscious"):
                yield from self._cue_from(event.who, "death", set(), landing)
                yield from self._cue_from(event.who, "moment", {"fall"}, landing + 0.2)
            case ev.Healed():
                yield from self._cue_from(event.who, "moment", {"healed"}, start)
            case ev.Handled():
                yield from self._cue_from(event.who, "moment", {event.deed}, start)
            case ev.Noticed(by_foes=False):
                yield moment("noticed", start)
                if event.sense in ("sight", "hearing"):
                    yield from self._cue_from(event.who, "cry", {"noticed"}, start + 0.15)
            case ev.Stirred() if event.alertness != "unwary":
                yield from self._cue_from(event.who, "cry", {"noticed"}, start)
            case ev.Noted() if event.deed:
                yield self._cue_at(event.tile, "moment", {event.deed}, start)
            case ev.Noted(warning=True) | ev.Alarmed():
                yield moment("warning", start)
            case ev.FightEnded():
                yield moment(event.outcome, landing + 0.5)

    def _breaking(self, event: ev.TileChanged, delay: float) -> Iterator[SoundCue]:
        # A fire can break hundreds of tiles at once, and one sound does for all of a kind.
        if (event.was, delay) in self._broken:
            return
        page = f"terrain.{event.was}"
        self._broken.add((event.was, delay))
        yield self._cue_at(event.tile, "break", {page, event.how, *event.tags}, delay)
        if outburst := getattr(traits.entry_at(self._content, page), event.how, None):
            self._blasts.add(page)
            yield self._cue_at(
                event.tile, "outburst", traits.of_action(self._content, outburst) | {page}, delay
            )

    def _shots(self, event: ev.Attacked, start: float) -> Iterator[SoundCue]:
        # One roll against several targets is one pull of the trigger.
        shot, before = (event.who, event.roll), self._last_shot
        self._last_shot = shot
        if shot == before:
            return
        attacks = traits.attacks_of(traits.entry_at(self._content, event.source))
        used = next((attack for name, attack in attacks if name == event.weapon), None)
        words = traits.of_page(self._content, event.source) | {event.reach, *event.tags}
        words |= traits.of_attack(used) if used else set()
        if event.who.id is None and "silent" in words:
            return
        count = min(_LONGEST_BURST, max(_SHORTEST_BURST, event.hits)) if event.burst else 1
        for n in range(count):
            yield self._cue_at(event.who.tile, "attack", words, start + n * _BURST_GAP)
        yield from _roll_cues(event.who, event.roll, start)
        if event.emptied and event.who.friend:
            yield moment("emptied", start + count * _BURST_GAP + 0.15)

    def _action(self, who: ev.Who, page: str, position: int | None, start: float) -> Iterator[SoundCue]:
        for index, action in enumerate(traits.actions_of(traits.entry_at(self._content, page))):
            if index == position and who.id is not None:
                words = traits.of_page(self._content, page) | traits.of_action(self._content, action)
                yield self._cue_at(who.tile, "action", words, start)

    def _steps(self, event: ev.Moved, start: float) -> Iterator[SoundCue]:
        if not self._field:
            return
        ground = self._field.ground
        words = (
            self._traits_of(event.who) | {event.gait} | ({"riding"} if event.who.id in self._rides else set())
        )
        tiles = [tile for tile in event.path[1:] if ground.holds(tile)]
        # Play the first few steps, and the first step on each kind of terrain, so that a door is heard.
        firsts = {ground.terrain_at(tile): tile for tile in reversed(tiles)}
        heard = [tile for tile in tiles if tile in firsts.values() or tile in tiles[:_MOST_STEPS]]
        for n, tile in enumerate(heard):
            terrain = f"terrain.{ground.terrain_at(tile)}"
            yield self._cue_at(tile, "step", words | {terrain}, start + min(n, _MOST_STEPS) * _STEP_GAP)


def _roll_cues(who: ev.Who, roll: Result, start: float) -> Iterator[SoundCue]:
    """A cue for a friend's fumble or megasuccess."""
    if who.friend and (roll.fumble or roll.extra_die is not None):
        yield moment("fumble" if roll.fumble else "megasuccess", start + 0.1)
