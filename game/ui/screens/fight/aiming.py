"""A cursor on the map: examining the ground, or completing a command that needs a tile or a target."""

from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from game.base.geometry import DIRECTIONS, Tile, span
from game.content.schema.combat.ground import Terrain
from game.protocol import commands as do
from game.protocol.commands import Command
from game.ui.map_scene import Scene
from game.view.records import Offer, Token

_HINTS = {
    "": "Move the cursor with the step keys or the mouse. Shift makes it stride.",
    "tile": "Pick a place with the step keys or the mouse.",
    "friend": "Pick a friend.",
    "anyone": "Pick anyone in reach.",
    "targets": "Add each target, then attack.",
}

_MOST_OBJECTS = 10


def objects_in_sight(scene: Scene, terrains: Mapping[str, Terrain], near: Tile) -> list[Tile]:
    """The tiles in sight whose terrain does something when it is broken, the nearest to `near` first."""
    ground = scene.field.ground
    codes = [code for code, name in enumerate(ground.palette) if terrains[name].broken]
    tiles = [(x, y) for x, y in np.argwhere(np.isin(ground.terrain, codes) & scene.sight).tolist()]
    return sorted(tiles, key=lambda tile: span(tile, near))[:_MOST_OBJECTS]


class Aiming:
    """The cursor. With an offer it picks that offer's tile or targets; without one it examines the map."""

    def __init__(self, scene: Scene, offer: Offer | None, target: int | None) -> None:
        self._scene, self.offer = scene, offer
        self.kind = offer.aim if offer else ""
        self.title, self.hint = offer.label if offer else "Examine", _HINTS[self.kind]
        self.picked: list[int] = []
        self.objects: list[Tile] = []  # the cursor's first stops, when it is aimed at terrain
        self.tile = scene.here
        match offer.command if offer else None:
            case do.Attack(targets=targets):
                self.picked = list(targets)
                self.tile = scene.targetable[target].tile if target else self.tile
            case do.Use(tile=(x, y)) | do.Overwatch(tile=(x, y)) | do.AttackTile(tile=(x, y)):
                self.tile = x, y
            case do.Use(target=int(chosen)) if chosen in scene.tokens:
                self.tile = scene.tokens[chosen].tile

    @property
    def token(self) -> Token | None:
        return next((token for token in self._scene.field.tokens if token.tile == self.tile), None)

    @property
    def command(self) -> Command:
        """The offer's command, completed with the cursor's choice. When examining, a move to the cursor."""
        match self.offer.command if self.offer else None:
            case do.Attack() as attack:
                return replace(attack, targets=tuple(self.picked))
            case do.Use() as use if self.kind != "tile":
                return replace(use, target=self.token.id if self.token else None)
            case do.Use() | do.Overwatch() | do.AttackTile() | do.Hurl() | do.Sneak() as placed:
                return replace(placed, tile=self.tile)
        return do.Move(self.tile)

    def stop_at_objects(self, terrains: Mapping[str, Terrain]) -> None:
        """Makes the objects in sight the cursor's first stops. It starts on one, and not on a foe."""
        self.objects = objects_in_sight(self._scene, terrains, self.tile)
        self.hint = "Pick what to hit. Next goes from one object to another."
        if self.objects and self.token:
            self.tile = self.objects[0]

    def put(self, tile: Tile) -> None:
        width, height = self._scene.field.ground.size
        self.tile = min(max(tile[0], 0), width - 1), min(max(tile[1], 0), height - 1)

    def nudge(self, direction: int, tiles: int) -> None:
        dx, dy = DIRECTIONS[direction]
        self.put((self.tile[0] + dx * tiles, self.tile[1] + dy * tiles))

    def cycle(self, step: int) -> None:
        """Jumps to the next or previous tile of interest for this kind of aim."""
        scene = self._scene
        friends, foes = [each.tile for each in scene.friends], [each.tile for each in scene.foes]
        marks = [each.tile for each in scene.targetable.values()]
        things = [each.tile for each in scene.field.tokens] + [each.tile for each in scene.field.piles]
        things += [each.tile for each in scene.fixtures]
        things = [*(tile for tile in things if tile != scene.here), scene.here]
        kinds = {"friend": friends, "targets": foes, "tile": self.objects + marks, "": marks + things}
        stops = kinds.get(self.kind, marks + friends)
        if stops := list(dict.fromkeys(stops)):
            now = stops.index(self.tile) if self.tile in stops else min(0, -step)
            self.tile = stops[(now + step) % len(stops)]

    def toggle(self) -> None:
        """Adds the foe under the cursor to the picked targets, or removes it."""
        if token := self.token:
            if token.id in self.picked:
                self.picked.remove(token.id)
            elif token.side:
                self.picked.append(token.id)
