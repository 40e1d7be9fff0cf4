"""Keeps time for the map: the last command's animation, the camera, and ambient motion such as weather.

The view already holds each command's result, so input never waits for an animation.
"""

import math
from collections.abc import Callable, Sequence

from game.protocol import events as ev
from game.ui.context import AppContext
from game.ui.render.effects.playback import Playback
from game.ui.render.effects.scars import Scar
from game.ui.render.maps.camera import Camera
from game.ui.render.substances.coverage import held_back
from game.ui.settings import PACES
from game.view.records import LayerView

# Ambient frames a second, and the map's area in pixels above which that rate is lowered.
_AMBIENT_RATE, _AMBIENT_PIXELS = 10, 1_000_000


class Motion:
    def __init__(self, app: AppContext, camera: Camera) -> None:
        self._app, self._camera = app, camera
        self._told = app.told
        # The events that opened this map happened elsewhere, so they are played only if a fight began.
        fighting = any(isinstance(event, ev.RoundBegan) for event in app.told)
        self._playback = Playback(app.told if fighting else (), app.content, app.window.settings)
        self._scars: list[Scar] = []
        self._shown: Sequence[LayerView] = ()
        self._shown_for: object = None
        self._waited = 0.0
        self.ambient_time = 0.0
        self.has_ambient_motion = False
        """Set by whoever draws the map: something in view would move if `ambient_time` did."""
        self.idle_task: Callable[[], object] = lambda: None
        """Called when the map is at rest."""

    @property
    def playback(self) -> Playback:
        """The animation of the last command. A new command cuts the previous animation short."""
        if self._app.told is not self._told:
            self._told = self._app.told
            self._playback = self._cut_short(self._told)
        return self._playback

    def _cut_short(self, events: Sequence[ev.Event]) -> Playback:
        """Ends the current animation, keeping the scars that it leaves, and returns one for `events`."""
        self._playback.time = math.inf
        self._scars += self._playback.take_new_scars()
        playback, camera = Playback(events, self._app.content, self._app.window.settings), self._camera
        # An object that the party shoots can be out of view, and its blast is not to be missed.
        bursts, shown = playback.own_bursts()[:1], camera.area.scale_by(0.85)
        camera.also = [
            tile for tile in bursts if camera.tile_px and not shown.collidepoint(camera.point(tile))
        ]
        return playback

    def play(self, events: Sequence[ev.Event]) -> None:
        """Shows this part of the last command's events, in place of all of them."""
        self._told = self._app.told
        self._playback = self._cut_short(events)

    def layers(self, latest: Sequence[LayerView]) -> Sequence[LayerView]:
        """Returns the substances to show. What a shot or a grenade spills appears only when it lands."""
        pending = self.playback.pending_spills()
        if self._shown_for is None or (pending is not None and (latest, pending) != self._shown_for):
            self._shown, self._shown_for = held_back(latest, self._shown, pending or ()), (latest, pending)
        return self._shown

    def take_new_scars(self) -> list[Scar]:
        playback = self.playback
        made, self._scars = self._scars + playback.take_new_scars(), []
        return made

    def advance(self, seconds: float) -> bool:
        """Advances time, and returns whether the map needs drawing again."""
        settings, camera, playback = self._app.window.settings, self._camera, self.playback
        playing = playback.playing
        playback.time += seconds
        camera.jolt, held = playback.jolt(), camera.held
        camera.held = playback.party_attacking and not camera.also
        camera.pace = 0 if settings.reduced_motion else PACES[settings.animation]
        moving = camera.glide(seconds) or playing or held
        if not moving:
            self.idle_task()
        if not (self.has_ambient_motion and settings.ambient_motion) or settings.reduced_motion:
            return moving
        self._waited += seconds
        if moving or self._waited * _AMBIENT_RATE >= max(1, camera.area.w * camera.area.h / _AMBIENT_PIXELS):
            self.ambient_time, self._waited = self.ambient_time + self._waited, 0
            return True
        return False
