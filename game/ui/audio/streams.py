"""Streams ambience or music, one recipe at a time, and crossfades from each to the next."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future

import pygame

from game.ui.audio.generator import FULL_SCALE, Stereo

_FADE_SECONDS = 2.0


class _Stream:
    """Keeps one chunk playing and one queued, so that a long track is never all in memory."""

    def __init__(self, name: str, chunks: Iterator[Stereo], channel: pygame.mixer.Channel) -> None:
        self.name, self.channel, self.level = name, channel, 0.0
        self.held: deque[tuple[pygame.mixer.Sound, float]] = deque(maxlen=2)
        self._chunks = chunks
        self._next_chunk: Future[Stereo | None] | None = None

    def feed(self, worker: Executor, volume: float) -> None:
        if self._next_chunk is None:
            self._next_chunk = worker.submit(lambda: next(self._chunks, None))
        if (
            self._next_chunk.done()
            and not self.channel.get_queue()
            and (chunk := self._next_chunk.result()) is not None
        ):
            sound = pygame.mixer.Sound(buffer=chunk.data)
            sound.set_volume(self.level * volume)
            self.channel.queue(sound)
            self.held.append((sound, max(int(chunk.max()), -int(chunk.min())) / FULL_SCALE))
            self._next_chunk = None
        for sound, _ in self.held:
            sound.set_volume(self.level * volume)

    def stop(self) -> None:
        # The first stop only starts the queued chunk.
        self.channel.stop()
        self.channel.stop()


class Crossfader:
    """Fades in the recipe that `wanted` names, and fades out any other. An empty name means silence."""

    def __init__(
        self, chunks_of: Callable[[str], Iterator[Stereo]], channels: Sequence[int], worker: Executor
    ) -> None:
        self.wanted = ""
        self.peak = 0.0
        """The highest level that it can add to the mix at present, as a share of full scale."""
        self._chunks_of, self._worker = chunks_of, worker
        self._free = [pygame.mixer.Channel(number) for number in channels]
        self._streams: list[_Stream] = []

    def update(self, seconds: float, volume: float) -> None:
        wanted = self.wanted if volume else ""
        if wanted and self._free and all(stream.name != wanted for stream in self._streams):
            self._streams.append(_Stream(wanted, self._chunks_of(wanted), self._free.pop()))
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
