"""What the player has selected on the tactical screen, and what each key and click does.

`Controls` lasts as long as the map does. It holds the target, the cursor, the open menu and the camera, and
replaces its `Scene` after each command. The panels and the map read it to draw themselves, and call its
methods when they are pressed. Commands reach the game through `Controls.submit`.
"""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface, Vector2

from game.base.errors import Refusal
from game.base.geometry import DIRECTIONS, Tile, adjacent, shifted
from game.protocol import commands as do
from game.protocol import events as ev
from game.protocol.commands import Command
from game.ui import kit
from game.ui.context import AppContext
from game.ui.map_scene import Scene
from game.ui.render.maps.camera import Camera
from game.ui.screens.fight.aiming import Aiming
from game.ui.screens.fight.keys import ATTACK_KEYS, own_key
from game.ui.screens.fight.map.motion import Motion
from game.ui.screens.fight.panels.downfall import Downfall
from game.ui.screens.teaching.warning import DeathWarning
from game.view.combat import downfall
from game.view.records import FieldView, Offer, View

_STEP_KEYS = (
    ("up", "kp8"), ("u", "kp9", "pageup"), ("right", "kp6"), ("n", "kp3", "pagedown"),
    ("down", "kp2"), ("b", "kp1", "end"), ("left", "kp4"), ("y", "kp7", "home"),
)  # fmt: skip
_PAN = 160


def _interrupts_input(event: ev.Event) -> bool:
    """Whether the event should discard queued key presses, so that the player can react to it."""
    match event:
        case ev.Attacked():
            return event.target.friend
        case ev.Harmed() | ev.Fell():
            return event.who.friend
        case ev.Thrown():
            return not event.who.friend
        case ev.Noted():
            return event.warning
    return isinstance(event, (ev.Noticed, ev.Stirred, ev.Stopped, ev.FightEnded))


class MenuPlace(NamedTuple):
    """Where the open menu was asked to be, where it is, and whether the fight must be framed round it."""

    wanted: Rect
    box: Rect
    in_the_way: bool


class Controls:
    def __init__(self, app: AppContext, field: FieldView) -> None:
        self.app = app
        self.scene = Scene(app.game, field)
        self.camera = Camera(field.ground.size)
        self.motion = Motion(app, self.camera)
        self.target = next(iter(self.scene.targetable), None)
        self.aiming: Aiming | None = None
        self.menu = ""  # the key of the open menu, if any
        self.menu_place: MenuPlace | None = None
        self.row = 0  # the selected row of the open menu
        self.focus: int | None = None  # the index of the bar's action whose odds are shown
        self.confirming: Offer | None = None  # a surrender that awaits the player's yes
        self.show_threat = self.show_cover = False
        self.threat_overlay: tuple[object, Surface] | None = None  # the threat overlay's cache key and image
        self.flag: Tile | None = None  # where the tutorial wants the player to go
        self.taught_keys: tuple[str, ...] = ()  # the keys that the tutorial's current step teaches
        self.upcoming_keys: tuple[str, ...] = ()  # the keys that its later steps teach
        self.chances: dict[int, list[str]] = {}  # by foe: the last odds shown to hit it and be hit
        # True for the first frame after a command. To keep that frame quick, the lighting and the odds
        # for foes other than the target wait for the next one.
        self.hurried = False
        self._caution = DeathWarning(app)
        self.pointer: tuple[int, int] | None = None
        self.boxes: Mapping[int, Rect] = {}  # the pixels that each figure covers, by id
        self.fixture_boxes: dict[int, Rect] = {}
        # A target that the player picked is kept even when a nearer foe appears.
        self._target_chosen = False
        self.field = field  # always current, whereas `scene` may show a page of the hero's fall
        self.downfall: Downfall | None = None
        self._view = self.scene.view
        self._begin_downfall(None)

    def _begin_downfall(self, before: View | None) -> None:
        """Starts showing the hero's fall page by page, if the last command brought the hero down."""
        app = self.app
        found = [] if app.watching else downfall.pages(app.told, self.scene.view.party[0].id)
        self.downfall = Downfall(app, found, before) if found else None
        if self.downfall:
            self._show_page(self.downfall)

    def _show_page(self, fall: Downfall) -> None:
        self.scene, self.target = fall.scene(), None
        self.motion.play(fall.page.events)
        self.app.window.discard_presses()

    def turn_page(self, to_the_end: bool = False) -> None:
        """Shows the next page of the hero's fall. After the last, returns to the game's present state."""
        if self.downfall and not (to_the_end or self.downfall.last):
            self.downfall.number += 1
            self._show_page(self.downfall)
            self.app.play_event_sounds(self.downfall.page.events)
        else:
            self.downfall = None
            self.motion.play(())
            self._replace_scene(self.field)
            self.app.window.discard_presses()

    def refresh_view(self, field: FieldView) -> None:
        """Takes in the new view after a command."""
        before, self._view, self.field = self._view, self.app.game.view(), field
        self._replace_scene(field)
        self._begin_downfall(before)

    def _replace_scene(self, field: FieldView) -> None:
        """Replaces the scene. A target that the player chose is kept while it is still worth attacking."""
        before, self.scene = self.scene, Scene(self.app.game, field)
        self.cancel()
        self.hurried = True
        standing = {foe.id for foe in self.scene.foes}
        felled = any(foe.id == self.target for foe in before.foes) and self.target not in standing
        if (
            not self._target_chosen
            or self.target not in self.scene.targetable
            or (felled and standing)
            or self._blocked_by_adjacent_foe()
        ):
            self.target, self._target_chosen = next(iter(self.scene.targetable), None), False
        if self.camera.mode == "free" and self.scene.here != before.here:
            self.camera.reveal(self.scene.here)

    def _blocked_by_adjacent_foe(self) -> bool:
        """Whether a foe is adjacent and the active character cannot attack the current target."""
        scene = self.scene
        if not (scene.acting and scene.foes and adjacent(scene.here, scene.foes[0].tile)):
            return False
        attack = scene.best_attack(self.target)
        return attack is None or bool(attack.reason)

    def submit(self, command: Command) -> None:
        """Sends the command to the game, after a warning if the command calls for one."""
        self._caution.before(command, partial(self._submit_now, command))

    def _submit_now(self, command: Command) -> None:
        events = self.app.submit(command)
        self.cancel()
        self.app.window.drop_stale_toast()
        if any(map(_interrupts_input, events)) or self.app.game.prompt != self.scene.view.prompt:
            self.app.window.discard_presses()
        stops = [event.reason for event in events if isinstance(event, ev.Stopped)]
        if stops and not downfall.pages(events, self.scene.view.party[0].id):
            self.app.window.toast(stops[-1])

    def take(self, offer: Offer) -> None:
        """Acts on an offer: starts aiming it, asks to confirm a surrender, or submits its command."""
        if offer.reason:
            raise Refusal(offer.reason)
        self.cancel()
        if offer.aim:
            self.aiming = Aiming(self.scene, offer, self.target)
            if isinstance(offer.command, do.AttackTile):
                self.aiming.stop_at_objects(self.app.content.terrain)
        elif offer.role == "surrender":
            self.confirming = offer
        else:
            # Attacking the target counts as choosing it.
            self._target_chosen |= isinstance(offer.command, do.Attack)
            self.submit(offer.command)

    def cancel(self) -> None:
        self.aiming, self.menu, self.confirming, self.focus = None, "", None, None

    def move_focus(self, step: int) -> None:
        """Moves the keyboard focus along the action bar."""
        self.focus = min(step, 0) if self.focus is None else self.focus + step

    def open_menu(self, name: str, row: int) -> None:
        """Opens the named menu at that row, or closes it if it is already open."""
        self.menu, self.row = "" if name == self.menu else name, row

    def examine(self) -> None:
        self.cancel()
        self.aiming = Aiming(self.scene, None, self.target)

    def confirm(self) -> None:
        """Acts at the cursor: targets the examined foe, or else submits the cursor's command."""
        if aiming := self.aiming:
            if not aiming.offer and aiming.token and aiming.token.id in self.scene.targetable:
                self.choose(aiming.token.id)
                self.cancel()
            else:
                self.submit(aiming.command)

    def choose(self, target: int) -> None:
        self.target, self._target_chosen = target, True

    def cycle(self, step: int) -> None:
        """Moves the cursor to its next stop or, with no cursor, selects the next target."""
        if self.aiming:
            self.aiming.cycle(step)
            self.camera.reveal(self.aiming.tile)
        elif marks := list(self.scene.targetable):
            self.choose(marks[(marks.index(self.target or marks[0]) + step) % len(marks)])
        else:
            raise Refusal("No foe is known.")

    def suggested_action(self, target: int | None) -> Offer | None:
        """The action to highlight on the bar and the card: the one that a lesson asks for, or the best."""
        scene = self.scene
        for key in (*self.taught_keys, *(key for key in self.upcoming_keys if key in ATTACK_KEYS)):
            for offer in scene.offers(target):
                if own_key(offer) == key and not offer.reason:
                    odds = scene.odds(offer.command)
                    if offer.role == "reload" or offer.manoeuvre or odds.forecasts or odds.chance is not None:
                        return offer
        return scene.best_action(target)

    def attack_on(self, target: int | None) -> Offer | None:
        """The attack that a lesson asks for, or else the best."""
        suggested = self.suggested_action(target) if self.taught_keys or self.upcoming_keys else None
        return (
            suggested
            if suggested and self.scene.odds(suggested.command).forecasts
            else self.scene.best_attack(target)
        )

    def attack(self) -> None:
        offer = self.attack_on(self.target)
        if offer and (useless := self.scene.odds(offer.command).useless):
            raise Refusal(useless)
        if offer:
            self.take(offer)

    def attack_nearest(self) -> None:
        if not self.scene.foes:
            raise Refusal("No foe is in sight.")
        self.choose(self.scene.foes[0].id)
        self.attack()

    def toggle_threat(self) -> None:
        self.show_threat = not self.show_threat

    def toggle_cover(self) -> None:
        if not (self.target or self.show_cover):
            raise Refusal("Cover is shown against the target, and no foe is known.")
        self.show_cover = not self.show_cover

    def zoom(self, steps: int) -> None:
        point = self.camera.point(self.aiming.tile if self.aiming else self.scene.here)
        self.camera.zoom(
            steps, point.xy[:] if self.camera.area.collidepoint(point) else self.camera.area.center
        )

    @property
    def sizing_up(self) -> bool:
        """Whether a player who is exploring has picked out or pointed at someone, and wants their card."""
        picked = self.target if self._target_chosen else None
        return any(foe.id in (picked, self.hovered) for foe in self.scene.foes)

    @property
    def hovered(self) -> int | None:
        """The id of the character or blip under the mouse."""
        if not self.pointer:
            return None
        pointer, tile = Vector2(self.pointer), self.camera.tile_at(self.pointer)
        under = [who for who, box in self.boxes.items() if box.collidepoint(pointer)]
        standing = [who for who in under if who in self.scene.tokens and self.scene.tokens[who].tile == tile]
        return min(
            standing or under, key=lambda who: pointer.distance_to(self.boxes[who].center), default=None
        )

    @property
    def hovered_tile(self) -> Tile | None:
        """The tile under the mouse. Over a figure or a map object, it is the tile that it stands on."""
        who = self.hovered or 0
        if mark := self.scene.tokens.get(who) or self.scene.targetable.get(who):
            return mark.tile
        for fixture in self.scene.fixtures if self.pointer and not self.aiming else ():
            if self.fixture_boxes.get(fixture.id, Rect()).collidepoint(self.pointer or (0, 0)):
                return fixture.tile
        tile = self.camera.tile_at(self.pointer) if self.pointer else None
        return tile if tile and self.scene.field.ground.holds(tile) else None

    def bind(self, canvas: kit.Canvas) -> None:
        for direction, keys in enumerate(_STEP_KEYS):
            for key in keys if self.scene.acting else ():
                canvas.bind(key, partial(self._step, direction, 1))
            canvas.bind(f"shift+{keys[0]}", partial(self._stride, direction))
        for key, step in (("tab", 1), ("shift+tab", -1)):
            canvas.bind(key, partial(self.cycle, step))
        canvas.bind("[", partial(self.move_focus, -1))
        canvas.bind("=", partial(self.zoom, 1))

    def on_mouse(self, mouse: kit.Mouse) -> None:
        pixel = mouse.pos[0] + self.camera.area.x, mouse.pos[1] + self.camera.area.y
        self.pointer = None if mouse.kind in ("leave", "drag") else pixel
        if mouse.kind == "drag":
            self.camera.pan(-mouse.moved[0], -mouse.moved[1])
        elif mouse.kind == "wheel":
            self.camera.zoom(mouse.wheel, pixel)
        elif (
            mouse.kind == "click"
            and mouse.button == 3
            and not (self.aiming or self.menu)
            and self.hovered_tile
        ):
            self.aiming = Aiming(self.scene, None, self.target)
            self.aiming.put(self.hovered_tile or self.scene.here)
        elif mouse.kind == "click" and (mouse.button != 1 or self.menu):
            self.cancel()
        elif mouse.kind != "leave" and (tile := self.hovered_tile):
            if self.aiming:
                self.aiming.put(tile)
            if mouse.kind == "click":
                self._click(tile)

    def _click(self, tile: Tile) -> None:
        who = self.hovered
        if self.aiming and self.aiming.kind == "targets":
            self.aiming.toggle()
        elif self.aiming:
            self.confirm()
        elif who is not None and self._is_at_mercy(who):
            self.submit(do.Approach(who))
        elif who is not None and who in self.scene.targetable:
            if who == self.target and self._target_chosen and self.scene.acting and who in self.scene.tokens:
                self.attack()
            else:
                self.choose(who)
        elif self.scene.acting and (fixture := self.scene.usable(tile)):
            self.submit(do.Interact(fixture.id))
        elif self.scene.acting and tile != self.scene.here:
            self.submit(do.Move(tile))

    def _step(self, direction: int, strides: int) -> None:
        self.pointer = None
        if self.aiming:
            self.aiming.nudge(direction, strides * max(1, round(8 / self.camera.tile_px)))
            self.camera.reveal(self.aiming.tile)
        elif not self.menu:
            ahead = shifted(self.scene.here, direction)
            foe = next(
                (foe for foe in self.scene.foes if foe.tile == ahead and self._is_at_mercy(foe.id)), None
            )
            self.submit(do.Approach(foe.id) if foe else do.Step(direction))

    def _is_at_mercy(self, who: int) -> bool:
        """Whether a click on someone, or a step into them, should open their prompt and not attack."""
        scene, token = self.scene, self.scene.tokens.get(who)
        if not (token and token.side and scene.acting and scene.exploring and scene.campaign):
            return False
        beside = any(offer.command == do.Approach(who) for offer in scene.campaign.offers)
        return beside or token.state in ("unconscious", "yielded")

    def _stride(self, direction: int) -> None:
        """Handles Shift with a direction: moves the cursor five steps, or with no cursor pans the map."""
        if self.aiming:
            self._step(direction, 5)
        else:
            self.camera.pan(DIRECTIONS[direction][0] * _PAN, DIRECTIONS[direction][1] * _PAN)
