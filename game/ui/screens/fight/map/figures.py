"""Draws the characters, bodies, dropped items and blips (last known places of foes) on the map.

When the map is zoomed far out, a character would be too small to see, so it is pinned instead: drawn on a
badge, with a line to its tile. In a crowd only the party, the target and the nearest foes get badges.
"""

import math
from collections.abc import Mapping
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.ui import kit
from game.ui.map_scene import Scene
from game.ui.render.effects.lighting import Lighting
from game.ui.render.effects.poses import Pose
from game.ui.render.maps.pen import SHADE, Pen, scaled_image
from game.ui.render.sprites.library import Sprites
from game.ui.screens.fight.map import watch
from game.view.records import Blip, Token

_ART = 16  # art pixels to a tile
_PINNED = 12  # below this many units to a tile, figures are shown on badges
_BADGE, _SMALL_BADGE, _DOT = 19, 14, 5  # radii
_BADGED_FOES = 4
_LEGS = 4  # art pixels
_LIFT = {"ground": 0, "low": 7, "high": 16}


@lru_cache(maxsize=256)
def _blended(image: Surface, colour: tuple[int, int, int], blend: int) -> Surface:
    copy = image.copy()
    copy.fill(colour, special_flags=blend)
    return copy


@lru_cache(maxsize=128)
def _bent(image: Surface, lean: int, stride: int) -> Surface:
    """Returns a figure with its head `lean` pixels to the east, and one of its feet raised."""
    if not (lean or stride):
        return image
    (width, height), margin = image.size, abs(lean)
    bent, hips = Surface((width + 2 * margin, height), pygame.SRCALPHA), height - _LEGS
    for foot, left in ((-1, 0), (1, width // 2)):
        leg = Rect(left, hips, width - width // 2, _LEGS)
        bent.blit(image, leg.move(margin + foot * (foot == stride), -(foot == stride)), leg)
    for y in range(hips):
        bent.blit(image, (margin + round(lean * (hips - y) / hips), y), (0, y, width, 1))
    return bent


@lru_cache(maxsize=64)
def _shadow(width: int) -> Surface:
    shadow = Surface((width, max(3, width * 2 // 5)), pygame.SRCALPHA)
    pygame.draw.ellipse(shadow, (26, 12, 24, 105), shadow.get_rect())
    return shadow


class Figures:
    """Draws one frame's figures. `boxes` has the pixels that each covers."""

    def __init__(
        self, pen: Pen, sprites: Sprites, scene: Scene, lighting: Lighting, target: int | None = None
    ) -> None:
        self._target = target
        self._pen, self._sprites, self._scene, self._lighting = pen, sprites, scene, lighting
        self._pinned = pen.camera.tile_px < _PINNED * pen.canvas.scale
        self._sprite_scale = max(pen.camera.tile_px / _ART, round(pen.canvas.scale * 3) / 2)
        self._pins: list[tuple[Vector2, float]] = []  # the circles that a badge must keep off
        self._dots: set[int] = set()
        self.boxes: dict[int, Rect] = {}

    def draw(self, poses: Mapping[int | None, Pose]) -> None:
        field, camera = self._scene.field, self._pen.camera
        small = max(camera.tile_px / _ART, 0.75)
        standing = []
        for token in field.tokens:
            pose = poses.get(token.id, Pose())
            if token.state in ("active", "yielded") or pose.toppled is not None:
                standing.append((token, pose))
            else:
                body = self._lit(
                    self._sprites.fallen(
                        token.art,
                        armor=token.armor_art,
                        face=token.face,
                        hurt=not token.lf,
                        signs=token.signs,
                    ),
                    token,
                )
                self._draw_fallen(token, scaled_image(body, small))
        for pile in field.piles:
            image = self._sprites.figure(pile.item.art) if pile.ride else self._sprites.icon(pile.item.art)
            self._stand(scaled_image(image, small if pile.ride else small * 0.6), camera.point(pile.tile))
        if self._pinned:
            self._make_room([token for token, _ in standing])
        for token, pose in standing if self._pinned else sorted(standing, key=lambda each: each[0].tile[1]):
            self._token(token, pose)
        for blip in field.blips:
            self._blip(blip)
        for token, pose in standing:
            if token.id not in self._dots:
                self._draw_indicators(token, self.boxes[token.id], pose.pending_damage)
        if field.eye:
            centre = camera.point(field.eye)
            self._pen.badge(centre, self._pen.width(9), True, "ink", "violet")
            self._pen.badge(centre, self._pen.width(4), True, SHADE, "violet")
        for box in self.boxes.values():
            self._pen.keep_clear(box.inflate(4, 16))

    def mouse_boxes(self) -> dict[int, Rect]:
        """Returns `boxes`, with the viewer's cut down to its tile, so that the next can be clicked."""
        me, camera = self._scene.me, self._pen.camera
        if me is None or me.id not in self.boxes or self._pinned:
            return self.boxes
        return self.boxes | {me.id: Rect(camera.corner(me.tile), (camera.tile_px, camera.tile_px))}

    def _draw_fallen(self, token: Token, body: Surface) -> None:
        if token.hidden:
            body = body.copy()
            body.set_alpha(140)
        box = self._stand(body, self._pen.camera.point(token.tile))
        if token.state != "unconscious":
            return
        self.boxes[token.id] = box
        if token.lf:
            # A captive is unhurt, and what matters is what keeps them down.
            self._draw_statuses(token, box.centerx, box.y)
            return
        self._draw_stars(box)
        if token.id == self._target:
            self._draw_bubble("down", box)

    def _draw_statuses(self, token: Token, middle: int, bottom: int) -> None:
        pen = self._pen
        symbols = [self._sprites.symbol(status.page) for status in token.statuses[:4]]
        icons = [scaled_image(symbol, max(1, round(pen.canvas.scale))) for symbol in symbols if symbol]
        for n, icon in enumerate(icons):
            pen.surface.blit(icon, (middle + (n - len(icons) / 2) * icon.width, bottom - icon.height - 2))

    def _lit(self, image: Surface, token: Token) -> Surface:
        return _blended(image, self._lighting.tint(token.tile), pygame.BLEND_RGB_MULT)

    def _stand(self, image: Surface, point: Vector2, lift: float = 0) -> Rect:
        """Draws the image standing on the tile whose centre is `point`, and returns its box."""
        box = image.get_rect(midbottom=(point.x, point.y + self._pen.camera.tile_px * 0.36 - lift))
        self._pen.surface.blit(image, box)
        return box

    def _make_room(self, tokens: list[Token]) -> None:
        """Picks who goes without a badge, and keeps badges off everyone's tiles and off the walk area."""
        pen, field = self._pen, self._scene.field
        foes = sorted((token for token in tokens if token.side), key=lambda token: token.id != self._target)
        self._dots = {token.id for token in foes[_BADGED_FOES:]}
        for token in tokens:
            walk = field.walk * pen.metre if token.id == field.actor else 0
            self._pins.append((pen.camera.point(token.tile), max(walk, pen.width(_DOT))))

    def _pin(self, point: Vector2, radius: int, friend: bool, colour: kit.Colour) -> Vector2:
        """Draws a badge clear of the others, with a line to the point. Returns the badge's centre."""
        pen, room = self._pen, radius * 1.3
        near = [
            (centre, size + room) for centre, size in self._pins if point.distance_to(centre) < radius * 12
        ]
        turns = (0, -60, 60, -120, 120, 180, -30, 30, -90, 90, -150, 150)
        places = (point + Vector2(0, -radius * far).rotate(t) for far in (2, 3.2, 4.6, 6, 8) for t in turns)
        centre = next((p for p in places if all(p.distance_to(o) > gap for o, gap in near)), point)
        self._pins.append((centre, room))
        pen.line(point, centre, colour, 1)
        pen.badge(point, pen.width(3.5), friend, colour, SHADE)
        pen.badge(centre, radius, friend, "#6b6270", colour)
        return centre

    def _token(self, token: Token, pose: Pose) -> None:
        pen, friend = self._pen, token.side == 0
        point = pen.camera.point(
            pose.place.xy[:] if pose.place is not None and pose.destination == token.tile else token.tile
        )
        westward = token.facing > 4 if pose.westward is None else pose.westward
        colour = "teal" if friend else "dim" if token.peaceful else "red"
        if token.id in self._dots:
            pen.badge(point, pen.width(_DOT), friend, colour, SHADE)
            self.boxes[token.id] = Rect(0, 0, *[pen.width(2 * _DOT + 2)] * 2).move_to(center=point)
            return
        image = self._sprites.figure(
            token.art,
            weapon=token.weapon_art,
            armor=token.armor_art,
            ride=token.ride_art,
            flip=westward,
            face=token.face,
            signs=token.signs,
        )
        image = (
            _blended(image, (220, 220, 220), pygame.BLEND_RGB_ADD) if pose.flash else self._lit(image, token)
        )
        if self._pinned:
            chosen = token.id in (self._target, self._scene.field.actor)
            radius = pen.width(_BADGE if chosen else _SMALL_BADGE)
            centre, side = self._pin(point, radius, friend, colour), 2 * radius
            fit = min(side * 1.1 / image.height, side * 1.5 / image.width)
            image = scaled_image(image, math.floor(fit * 2) / 2 if fit >= 1 else fit)
            pen.surface.blit(image, image.get_rect(center=centre))
            self.boxes[token.id] = Rect(0, 0, side, side).move_to(center=centre)
            return
        feet, half = point + Vector2(0, pen.camera.tile_px * 0.3), self._sprite_scale * 8
        shadow = _shadow(round(half * 2))
        pen.surface.blit(shadow, shadow.get_rect(center=feet + Vector2(half / 4, 0)))
        if friend:
            base = Rect(0, 0, half * 2.1, half).move_to(center=feet)
            pygame.draw.ellipse(pen.surface, kit.rgb(SHADE), base.inflate(2, 2), pen.width(2) + 2)
            pygame.draw.ellipse(pen.surface, kit.rgb(colour), base, pen.width(2))
        elif not token.peaceful:
            corners = [
                feet + Vector2(x * 1.2, y * 0.55) * half for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))
            ]
            pygame.draw.polygon(pen.surface, kit.rgb(SHADE), corners, pen.width(4))
            pygame.draw.polygon(pen.surface, kit.rgb(colour), corners, pen.width(2))
        width = image.width * self._sprite_scale
        image = _bent(image, round(pose.lean), pose.stride)
        image, lift = scaled_image(image, self._sprite_scale), _LIFT[token.height] * self._sprite_scale
        if pose.toppled:
            back = 1 if westward else -1
            point = point + Vector2(back * half * pose.toppled * 0.5, 0)
            image, lift = pygame.transform.rotate(image, -85 * back * pose.toppled), lift * (1 - pose.toppled)
        box = self._stand(image, point + pose.nudge * self._sprite_scale, lift)
        self.boxes[token.id] = box.inflate(min(width, max(half * 2, box.h * 0.8)) - box.w, 0)

    def _blip(self, blip: Blip) -> None:
        pen, centre = self._pen, self._pen.camera.point(blip.tile)
        radius = pen.width(_SMALL_BADGE if self._pinned else 11)
        if self._pinned:
            centre = self._pin(centre, radius, False, "amber")
        else:
            pen.badge(centre, radius, False, "raised", "amber")
        pen.canvas.text("?", pen.canvas.logical((centre.x, centre.y)), "bold", "amber", anchor="center")
        self.boxes[blip.id] = Rect(0, 0, 2 * radius, 2 * radius).move_to(center=centre)

    def _draw_indicators(self, token: Token, box: Rect, pending_damage: int) -> None:
        """Draws the life bar, status icons and state bubble over a figure."""
        pen, lf = self._pen, token.lf + pending_damage
        width = min(pen.width(26), max(pen.width(16), box.w))
        bar = Rect(0, 0, width, pen.width(4)).move_to(midbottom=(box.centerx, box.y - pen.width(3)))
        # An unhurt bystander's bar says nothing, and in a crowd it would hide whoever stands behind.
        if lf < token.max_lf or token.id in (self._target, self._scene.field.actor):
            pen.surface.fill(kit.rgb(SHADE), bar.inflate(2, 2).clip(pen.camera.area))
            left = Rect(bar.topleft, (math.ceil(bar.w * min(1, lf / max(1, token.max_lf))), bar.h))
            pen.surface.fill(kit.rgb("red" if token.side else "teal"), left.clip(pen.camera.area))
        else:
            bar.y += bar.h
        if pending_damage:
            return  # or they would give away a blow that has yet to land
        self._draw_statuses(token, bar.centerx, bar.y)
        if token.state == "yielded":
            self._draw_bubble("held" if token.peaceful else "yields", box)
        elif token.asleep:
            self._draw_bubble("zZ", box)
        elif token.alertness not in (None, "unwary"):
            watch.draw_alertness(pen, token, box)
        elif token.unaware and not token.peaceful:
            self._draw_bubble("…", box)

    def _draw_stars(self, box: Rect) -> None:
        """Draws three stars over a body, which tell the unconscious from the dead."""
        dot = max(1, round(self._pen.camera.tile_px / _ART))
        for east, south in ((-4, 0), (0, -2), (4, 0)):
            middle = box.centerx + east * dot, box.y + (south - 1) * dot
            for colour, rim in ((SHADE, 2), ("ink", 0)):
                for size in ((3 * dot + rim, dot + rim), (dot + rim, 3 * dot + rim)):
                    pygame.draw.rect(
                        self._pen.surface, kit.rgb(colour), Rect((0, 0), size).move_to(center=middle)
                    )

    def _draw_bubble(self, text: str, box: Rect) -> None:
        canvas = self._pen.canvas
        bubble = Rect(canvas.logical(box.topright), (canvas.text_width(text, "small_bold") + 8, 15))
        bubble.x += 9  # clear of a target's brackets
        canvas.fill(bubble, "ink", 7)
        canvas.text(text, (bubble.centerx, bubble.centery - 1), "small_bold", "ground", anchor="center")
