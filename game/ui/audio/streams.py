"""Ambience or music: one recipe at a time, each fading into the next."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future

import pygame

from game.ui.audio.generator import FULL, Stereo

_FADE_SECONDS = 2.0


class _Stream:
    """Keeps one piece playing and one queued, so a long track is never in memory."""

    def __init__(self, name: str, pieces: Iterator[Stereo], channel: pygame.mixer.Channel) -> None:
        self.name, self.channel, self.level = name, channel, 0.0
        self.held: deque[tuple[pygame.mixer.Sound, float]] = deque(maxlen=2)
        self._pieces = pieces
        self._coming: Future[Stereo | None] | None = None

    def feed(self, worker: Executor, volume: float) -> None:
        if self._coming is None:
            self._coming = worker.submit(lambda: next(self._pieces, None))
        if (
            self._coming.done()
            and not self.channel.get_queue()
            and (piece := self._coming.result()) is not None
        ):
            sound = pygame.mixer.Sound(buffer=piece.data)
            sound.set_volume(self.level * volume)
            self.channel.queue(sound)
            self.held.append((sound, max(int(piece.max()), -int(piece.min())) / FULL))
            self._coming = None
        for sound, _ in self.held:
            sound.set_volume(self.level * volume)

    def stop(self) -> None:
        # The first stop only starts the queued piece.
        self.channel.stop()
        self.channel.stop()


class Bed:
    def __init__(
        self, pieces_of: Callable[[str], Iterator[Stereo]], channels: Sequence[int], worker: Executor
    ) -> None:
        self.wanted = ""
        self.peak = 0.0
        """The most that it can add to the mix just now."""
        self._pieces_of, self._worker = pieces_of, worker
        self._free = [pygame.mixer.Channel(number) for number in channels]
        self._streams: list[_Stream] = []

    def update(self, seconds: float, volume: float) -> None:
        wanted = self.wanted if volume else ""
        if wanted and self._free and all(stream.name != wanted for stream in self._streams):
            self._streams.append(_Stream(wanted, self._pieces_of(wanted), self._free.pop()))
        self.peak = 0
        for stream in self._streams[:]:
            change = seconds / _FADE_SECONDS
            if stream.name != wanted:
                stream.level -= change
            elif stream.held:
                stream.level = min(1, stream.level + change)
            if stream.name != wanted and stream.level <= 0:
                self._drop(stream)
            else:
                stream.feed(self._worker, volume)
                self.peak += stream.level * volume * max((peak for _, peak in stream.held), default=0)

    def stop(self) -> None:
        for stream in self._streams[:]:
            self._drop(stream)

    def _drop(self, stream: _Stream) -> None:
        stream.stop()
        self._streams.remove(stream)
        self._free.append(stream.channel)
