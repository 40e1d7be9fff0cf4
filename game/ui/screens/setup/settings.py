"""The settings screen."""

from functools import partial

from pygame import Rect

from game.ui import kit
from game.ui.kit.input.bindings import COMMANDS, GROUPS
from game.ui.screens.setup.rebinding import RebindScreen, command_key
from game.ui.settings_file import choices, description
from game.ui.window import Window

_PAGES = {
    "Display": {
        "text_size": "Text size",
        "fullscreen": "Full screen",
        "colour_blind": "Colour-blind palette",
        "animation": "Animation",
        "ambient_motion": "Ambient motion",
        "reduced_motion": "Reduced motion",
        "tints": "Tints",
    },
    "Sound": {
        "master_volume": "Everything",
        "effects_volume": "Effects",
        "ambience_volume": "Ambience",
        "music_volume": "Music",
    },
    "Play": {
        "tips": "Tips",
        "warn_of_death": "Warn of death",
        "march_by_night": "March by night",
        "movement": "Movement keys",
    },
}
_TABS = (*_PAGES, "Keys", "Gamepad")
_GAMEPAD_HELP = (
    ("D-pad, left stick", "Step, point, or choose from a list. The stick also steps diagonally."),
    ("A", "Confirm. With nothing to confirm, go to the buttons."),
    ("B, Start", "Cancel, or open the menu."),
    ("Back", "Go to the buttons, or leave them. Directions move among them and A presses one."),
    ("LB, RB", "The last or the next target, place or tab. Among the buttons, every tooltip in turn."),
    ("X", "Fire."),
    ("RT", "Attack the nearest foe."),
    ("Y", "End the phase."),
    ("LT", "Examine."),
    ("Right stick", "Pan the map."),
    ("Sticks, pressed", "The left centres the map. The right opens the help."),
)
_SWATCHES = (("Friend", "teal"), ("Foe", "red"), ("Good odds", "green"), ("Warning", "amber"))
_CONTROL_WIDTH, _VOLUME_STEP = 300, 10


class SettingsScreen(kit.Screen):
    overlay = True
    help_page = kit.HelpPage(
        "settings", "A change takes effect at once, and is kept. Every key can be changed here."
    )

    def __init__(self, window: Window) -> None:
        self.window = window
        self.tab = 0
        self.list = kit.ListState()

    def draw(self, canvas: kit.Canvas) -> None:
        body = kit.dialog(canvas, "Settings", (860, 620), on_close=self.close)
        kit.tabs(canvas, kit.cut_top(body, 34, 12), _TABS, self.tab, self._select_tab, ("shift+tab", "tab"))
        foot = kit.cut_bottom(body, kit.BUTTON_HEIGHT, 10)
        tab, settings, hint = _TABS[self.tab], self.window.settings, "↑ ↓ choose · ← → change"
        if tab in _PAGES:
            self._draw_page(canvas, body, _PAGES[tab])
        if tab == "Display":
            for label, colour in reversed(_SWATCHES):
                foot.w = kit.tag(canvas, label, foot.midright, colour, anchor="midright").x - foot.x - 6
        elif tab == "Play":
            disabled = None if settings.tips_seen else "No tip has been shown yet."
            self._draw_reset(
                canvas, foot, "Show the tips again", partial(self._set, "tips_seen", []), disabled
            )
        elif tab == "Keys":
            self._draw_keys(canvas, body)
            disabled = None if settings.keys else "No key has been changed."
            self._draw_reset(canvas, foot, "Reset all keys", partial(self._set, "keys", {}), disabled)
            hint = "Choose a command, then press its new key. If that key is taken, the two swap."
        elif tab == "Gamepad":
            for name, meaning in _GAMEPAD_HELP:
                line = kit.cut_top(body, 36, 0).inflate(-20, -8)
                canvas.text(name, kit.cut_left(line, 170).topleft, "bold", "amber")
                canvas.text(meaning, line.topleft, width=line.w)
            hint = "Plug one in at any time. Names and seeds are typed on a keyboard."
        if self.window.settings_file.unreadable:
            problem = self.window.settings_file.problems[0]
            warning = "The settings file cannot be read, so changes last only until you quit."
            canvas.text(warning, foot.midleft, "small", "red", anchor="midleft", tip=str(problem))
        else:
            canvas.text(hint, foot.midleft, "small", "dim", anchor="midleft", width=foot.w)

    def _draw_reset(
        self, canvas: kit.Canvas, foot: Rect, label: str, reset: kit.Action, reason: str | None
    ) -> None:
        item = kit.Button(label, "r", reset, disabled=reason)
        kit.button(canvas, kit.cut_right(foot, item.width(canvas)), item)

    def _draw_page(self, canvas: kit.Canvas, body: Rect, page: dict[str, str]) -> None:
        names = list(page)

        def draw_row(index: int, line: Rect) -> None:
            room = Rect(line.right - _CONTROL_WIDTH - 12, line.centery - 16, _CONTROL_WIDTH, 32)
            (self._draw_choices if choices(names[index]) else self._draw_volume)(canvas, room, names[index])

        rows = [kit.Row(page[name], note=description(name), inset=_CONTROL_WIDTH + 12) for name in names]
        index = kit.scroll_list(canvas, body, self.list, rows, row_height=60, draw_row=draw_row)
        name = names[index or 0]
        canvas.bind("left", partial(self._step, name, -1))
        canvas.bind("right", partial(self._step, name, 1))
        if choices(name):
            canvas.bind("enter", partial(self._step, name, 1, wrap=True))

    def _draw_choices(self, canvas: kit.Canvas, room: Rect, name: str) -> None:
        values, current = choices(name), getattr(self.window.settings, name)
        for value, box in zip(values, kit.columns(room, *[0] * len(values), gap=6), strict=True):
            label = {True: "On", False: "Off"}.get(value) or value.capitalize()
            item = kit.Button(label, "", partial(self._set, name, value), selected=value == current)
            kit.button(canvas, box, item, centred=True)

    def _draw_volume(self, canvas: kit.Canvas, room: Rect, name: str) -> None:
        current = getattr(self.window.settings, name)
        kit.stepper(canvas, kit.cut_right(room, 124, 14), f"{current}%", partial(self._step, name))
        for notch, box in enumerate(kit.columns(room, *[0] * (100 // _VOLUME_STEP), gap=0), 1):
            height = 6 + 2 * notch
            colour = "teal" if notch * _VOLUME_STEP < current + _VOLUME_STEP else "line"
            canvas.fill((box.x, box.bottom - 3 - height, box.w - 4, height), colour, 2)
            canvas.hotspot(box, partial(self._set, name, notch * _VOLUME_STEP), focusable=False)

    def _draw_keys(self, canvas: kit.Canvas, body: Rect) -> None:
        rows, names = [], []
        for title, group in GROUPS.items():
            rows.append(kit.Row(title, header=True))
            names += ["", *group]
            for name, command in group.items():
                key = command_key(self.window, name)
                changed = key != kit.key_name_label(command.key)
                rows.append(kit.Row(command.label, key, value_colour="teal" if changed else "amber"))

        def draw_row(index: int, line: Rect) -> None:
            note = COMMANDS[names[index]].note
            canvas.text(note, (line.x + 280, line.centery), "small", "dim", anchor="midleft")

        def rebind(index: int) -> None:
            self.window.push(RebindScreen(self.window, names[index]))

        kit.scroll_list(canvas, body, self.list, rows, on_activate=rebind, draw_row=draw_row)

    def _select_tab(self, tab: int) -> None:
        self.tab, self.list = tab, kit.ListState()

    def _step(self, name: str, step: int, wrap: bool = False) -> None:
        current = getattr(self.window.settings, name)
        if values := choices(name):
            index = values.index(current) + step
            self._set(name, values[index % len(values) if wrap else max(0, min(len(values) - 1, index))])
        else:
            self._set(name, max(0, min(100, current + step * _VOLUME_STEP)))

    def _set(self, name: str, value: object) -> None:
        setattr(self.window.settings, name, value)
        self.window.save_settings()
        if name in (page := list(_PAGES.get(_TABS[self.tab], ()))):
            self.list.index = page.index(name)
