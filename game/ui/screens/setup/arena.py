"""The screen for setting up one arena fight."""

from collections.abc import Mapping
from functools import partial
from typing import Generic, TypeVar

from pygame import Rect

from game.base.errors import UnknownId
from game.content.schema.fields import Entry
from game.protocol.setup import Arena
from game.ui import kit
from game.ui.context import AppContext
from game.ui.render.vista.painter import VistaSubject
from game.ui.screens.menus.page import page
from game.ui.screens.setup.lineup import Lineup
from game.ui.screens.setup.options import OptionsScreen, options_label
from game.ui.screens.setup.reloading import reload_arena

T = TypeVar("T")
_RANGES = (4, 10, 20, 40, 70, 100, 200, 400, 700, 1200)
_FIRST_RANGE = 40  # the dice can make it a kilometre, which is a dull first fight


class ArenaSetting(Generic[T]):
    """An arena option that cycles through its values. `values` maps each to a label and a description."""

    def __init__(self, name: str, key: str, values: Mapping[T, tuple[str, str]], chosen: T) -> None:
        self.name, self.key, self.values = name, key, values
        self.value = chosen if chosen in values else next(iter(values))

    def step(self, change: int) -> None:
        cycle = list(self.values)
        self.value = cycle[(cycle.index(self.value) + change) % len(cycle)]

    def draw(self, canvas: kit.Canvas, room: Rect) -> None:
        label, text = self.values[self.value]
        heading: kit.Prose = [kit.TextRun(f"{kit.key_label(self.key)}  ", "amber"), self.name]
        kit.runs(canvas, heading, kit.cut_top(room, 21, 4).topleft, "bold")
        kit.stepper(
            canvas,
            kit.cut_top(room, 32, 4),
            label,
            self.step,
            keys=(f"shift+{self.key}", self.key),
            signs="←→",
        )
        kit.paragraph(canvas, room, text, "small", "dim")


def _described(entries: Mapping[str, Entry]) -> dict[str | None, tuple[str, str]]:
    return {name: (entry.name, entry.text) for name, entry in entries.items()}


class ArenaScreen(kit.Screen):
    help_page = kit.HelpPage(
        "the arena", "Pick both sides or an encounter, the ground, the light and the range. Nothing is saved."
    )

    def __init__(self, app: AppContext) -> None:
        self.app = app
        content = app.content
        easiest = min(content.encounter.values(), key=lambda encounter: encounter.danger)
        hero = app.character or next(iter({**content.pregen, **content.template}))
        usual = Arena((hero,), (easiest.groups[0].creature,) * 2, metres=_FIRST_RANGE)
        last = app.arena or usual
        self.sides = (
            Lineup(app, "Your side", last.party, foes=False),
            Lineup(app, "Foes", last.foes or usual.foes, foes=True),
        )
        self.side = 1
        anywhere: dict[str | None, tuple[str, str]] = {None: ("Any", "One is picked at random.")}
        ranges: dict[int | None, tuple[str, str]] = {None: ("Rolled", "The ground's range dice decide.")}
        for metres in sorted({*_RANGES, last.metres or _RANGES[0]}):
            ranges[metres] = (f"{metres} m", "Between the sides at the start.")
        self.ground = ArenaSetting("Ground", "g", anywhere | _described(content.biome), last.biome)
        self.light = ArenaSetting("Light", "l", _described(content.light), last.light)
        self.weather = ArenaSetting("Weather", "w", _described(content.weather), last.weather)
        chosen: dict[str | None, tuple[str, str]] = {None: ("None", "Fight the foes that you list.")}
        for name, encounter in sorted(content.encounter.items(), key=lambda pair: pair[1].danger):
            aim = f" {content.objective[encounter.objective].name}." if encounter.objective else ""
            chosen[name] = (encounter.name, f"Danger {encounter.danger}.{aim}")
        self.encounter = ArenaSetting("Encounter", "e", chosen, last.encounter)
        self.encounters = kit.ListState()
        self.range = ArenaSetting("Range", "r", ranges, last.metres)
        control = {
            False: ("You", "You command your whole side."),
            True: ("Nobody", "Both sides fight alone."),
        }
        self.control = ArenaSetting("In command", "c", control, last.automatic)

    def draw(self, canvas: kit.Canvas) -> None:
        listed = self.sides[:1] if self.encounter.value else self.sides
        empty = None if all(side.names() for side in listed) else "Each side needs a fighter."
        left = [
            kit.Button("Back", "escape", self._back),
            kit.Button(options_label(self.app), "o", lambda: self.app.window.push(OptionsScreen(self.app))),
            kit.Button("Other side", "tab", partial(self._select_side, 1 - self.side)),
        ]
        left.append(kit.Button("Reload mods", "f5", self._reload, tip="Read the content from disk again."))
        fight = kit.Button("Fight", "enter", self._fight, primary=True, disabled=empty)
        room = page(canvas, "Arena", "↑ ↓ pick a fighter, ← → set how many. Nothing is saved.", left, [fight])
        *panels, settings = kit.columns(room, 0, 0, 270, gap=12)
        body = canvas.panel(settings, pad=14)
        cycle = (self.encounter, self.ground, self.light, self.weather, self.range, self.control)
        spare = min(140, (body.h - 24) // len(cycle))
        for setting in cycle:
            setting.draw(canvas, kit.cut_top(body, spare + (24 if setting is self.ground else 0), 0))
        for index, (side, panel) in enumerate(zip(listed, panels, strict=False)):
            chosen = index == self.side or len(listed) == 1
            side.draw(canvas, panel, chosen, partial(self._select_side, index), self._backdrop())
        if self.encounter.value:
            self._draw_encounters(canvas, panels[1], self.encounter.value)

    def _draw_encounters(self, canvas: kit.Canvas, panel: Rect, chosen: str) -> None:
        """Lists the encounters and describes the chosen one, in place of the list of foes."""
        content, body = self.app.content, canvas.panel(panel, pad=14)
        encounter, names = content.encounter[chosen], [name for name in self.encounter.values if name]
        groups = (*encounter.groups, *encounter.rivals)
        foes = ", ".join(f"{content.creature[group.creature].name} ({group.count.text})" for group in groups)
        about = content.objective[encounter.objective].text if encounter.objective else ""
        kit.paragraph(canvas, kit.cut_bottom(body, 150, 8), f"{encounter.text} {foes}. {about}")

        def pick(index: int) -> None:
            self.encounter.value = names[index]

        self.encounters.index = names.index(chosen)
        rows = [kit.Row(*self.encounter.values[name]) for name in names]
        kit.scroll_list(canvas, body, self.encounters, rows, on_select=pick, keys=False)

    def _backdrop(self) -> VistaSubject:
        content = self.app.content
        light, weather = content.light[self.light.value or ""], content.weather[self.weather.value or ""]
        return VistaSubject(self.ground.value or "", light.brightness, tuple(weather.tags))

    def _select_side(self, side: int) -> None:
        self.side = side

    def _arena(self) -> Arena:
        party, foes = (side.names() for side in self.sides)
        return Arena(
            party,
            () if self.encounter.value else foes,
            self.ground.value,
            self.light.value,
            self.weather.value,
            self.range.value,
            self.control.value,
            contact=True,
            encounter=self.encounter.value,
        )

    def _reload(self) -> None:
        app, chosen = self.app, self._arena()
        if reload_arena(app):
            app.arena = chosen
            try:
                screen = ArenaScreen(app)
            except UnknownId:
                app.arena = None  # something that was chosen is gone
                screen = ArenaScreen(app)
            self.app.window.replace(screen)

    def _fight(self) -> None:
        self.app.new_arena(self._arena())

    def _back(self) -> None:
        self.app.arena = self._arena()
        self.close()
