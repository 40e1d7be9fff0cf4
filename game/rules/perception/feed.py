"""The feed: everything that happens, as it really happened, and what each side can know of it.

`GameContext.tell` records each event here with everyone in it named, and notes who was involved, where they
stood and which sides saw them. A reader then takes its own share. The player's events are what is `known_to`
the party. A witness can read the same happenings as another side, and a chronicle with no filter at all.

The feed is not saved, and is emptied when the next command arrives. A reader that changes the world must
therefore do so before the player is next asked.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from msgspec.structs import replace

from game.base.geometry import Tile
from game.protocol.events import UNSEEN, Event, Noticed, RoundBegan, Stopped, Who
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.world import World

# The fields that hold a `Who`, for each kind of event.
_WHO_FIELDS = {
    kind: tuple(name for name, holds in kind.__annotations__.items() if Who in (holds, *get_args(holds)))
    for kind in get_args(Event)
}
# These report the party's own thoughts, which nobody else can watch.
_PRIVATE = (Noticed, Stopped)


class Participant(NamedTuple):
    """Someone who was involved in a happening, as they were at that moment."""

    id: int
    side: int
    tile: Tile | None  # None if no map was open
    seen_by: tuple[int, ...]  # the sides that could see them, including their own


class Happening(NamedTuple):
    event: Event  # with everyone named, seen or not
    involved: tuple[Participant, ...]
    minutes: int  # the game clock
    reaches_party: bool  # the party saw someone in it, or it is news that the player is always given
    glimpse: Event | None  # the part that the party caught, if it did not simply see or miss each person


class Feed:
    def __init__(self, world: World) -> None:
        self._world = world
        self.happenings: list[Happening] = []

    def record(
        self, event: Event, involved: Iterable[Actor], reaches_party: bool, glimpse: Event | None = None
    ) -> Happening:
        """Adds an event. Anyone whom it names counts as involved too."""
        actors = {actor.id: actor for actor in involved}
        for who in _named_in(event):
            if who.id is not None and who.id in self._world.actors:
                actors[who.id] = self._world.actors[who.id]
        participants = tuple(map(self._participant, actors.values()))
        happening = Happening(event, participants, self._world.minutes, reaches_party, glimpse)
        self.happenings.append(happening)
        return happening

    def _participant(self, actor: Actor) -> Participant:
        local_map = self._world.map
        if local_map is None:
            return Participant(actor.id, actor.side, None, (PARTY,))
        seen_by = [actor.side]
        for number, side in enumerate(local_map.sides):
            sighting = side.sightings.get(actor.id)
            if sighting and sighting.seen and number != actor.side:
                seen_by.append(number)
        return Participant(actor.id, actor.side, actor.tile, tuple(seen_by))

    def read_by(self, side: int) -> Iterator[Event]:
        """Yields what one side could know of everything in the feed."""
        for happening in self.happenings:
            if (event := known_to(side, happening)) is not None:
                yield event


def known_to(side: int, happening: Happening) -> Event | None:
    """Returns the event with anyone whom the side could not see as `UNSEEN`, or None if it missed it all."""
    unseen = [each.id for each in happening.involved if side not in each.seen_by]
    if side == PARTY:
        if not happening.reaches_party:
            return None
        if happening.glimpse is not None:
            return happening.glimpse
    elif len(unseen) == len(happening.involved) or isinstance(happening.event, _PRIVATE):
        return None
    return _hiding(happening.event, unseen) if unseen else happening.event


def _named_in(event: Event) -> list[Who]:
    if isinstance(event, RoundBegan):
        return [turn.who for turn in event.order]
    return [who for name in _WHO_FIELDS[type(event)] if (who := getattr(event, name)) is not None]


def _hiding(event: Event, unseen: list[int]) -> Event:
    if isinstance(event, RoundBegan):
        hidden = set(unseen)
        return replace(event, order=tuple(turn for turn in event.order if turn.who.id not in hidden))
    names = [name for name in _WHO_FIELDS[type(event)] if (who := getattr(event, name)) and who.id in unseen]
    return replace(event, **dict.fromkeys(names, UNSEEN))
