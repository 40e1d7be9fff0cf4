"""The mod screen: which mods new games start with, in what order, and what is wrong with them."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pygame import Rect

from game.base.errors import UnknownId
from game.base.words import counted
from game.content.library import as_id
from game.content.mods import BASE_MOD, Mod, find_mod, installed_mods, open_mod, user_mods_folder
from game.content.problems import ContentError, Problem, printable
from game.ui import kit
from game.ui.asset_checks import review_with_assets
from game.ui.context import AppContext
from game.ui.screens.menus.page import page
from game.ui.widgets import help_rows

MOST_SHOWN = 50


@dataclass(frozen=True)
class ModListing:
    """One mod in the list. `place` is None if it was not found, and `mod` is None if it did not open."""

    source: str
    """The name or path that the settings keep."""
    place: Path | None
    mod: Mod | None = None
    problems: tuple[Problem, ...] = ()
    """Why it cannot be opened."""

    @property
    def name(self) -> str:
        return (self.mod.manifest.name or self.mod.id) if self.mod else printable(Path(self.source).name)

    def contains(self, problem: Problem) -> bool:
        """Returns whether the problem is in one of this mod's files."""
        return self.place is not None and Path(problem.file).is_relative_to(self.place)


def _listing(name: str) -> ModListing:
    try:
        place = find_mod(name)
    except UnknownId:
        return ModListing(name, None)
    try:
        mod = open_mod(place)
    except ContentError as error:
        return ModListing(
            as_id(name) if as_id(name) in installed_mods() else name, place, None, tuple(error.problems)
        )
    return ModListing(mod.source, place, mod)


class ModsScreen(kit.Screen):
    help_page = kit.HelpPage(
        "mods", "Mods that are on apply to new games. A saved game keeps its own.", help_rows.LIST
    )

    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.list, self.scroll = kit.ListState(), kit.ScrollState()
        self.chosen = list(app.mods)
        self._reload()

    def _reload(self) -> None:
        """Loads and checks the chosen mods, rebuilds the list, and makes them the mods for new games."""
        chosen = {each.source: each for each in map(_listing, self.chosen) if each.source != BASE_MOD}
        self.chosen = list(chosen)
        self.review = review_with_assets([name for name, each in chosen.items() if each.place])
        loaded = {mod.source: ModListing(mod.source, mod.place, mod) for mod in self.review.loading.mods}
        self.on = list(
            (loaded | {name: each for name, each in chosen.items() if name not in loaded}).values()
        )
        off = [_listing(name) for name in installed_mods() if name not in loaded and name not in chosen]
        self.listings = [*self.on, *off]
        self.broken = bool(self.review.loading.problems) or not all(each.place for each in self.on)
        self.app.use_mods(self.chosen, None if self.broken else self.review.loading.content)

    def _choose(self, chosen: list[str], selected: ModListing) -> None:
        self.chosen = chosen
        self._reload()
        sources = [each.source for each in self.listings]
        self.list.index = sources.index(selected.source) if selected.source in sources else 0
        self.app.window.settings.mods = list(self.chosen)
        self.app.window.save_settings()

    def _why_locked_on(self, listing: ModListing) -> str | None:
        """Returns the reason why a mod cannot be turned off, or None if it can."""
        if listing.source == BASE_MOD:
            return "The base game is always on, and always first."
        if listing in self.on and listing.source not in self.chosen:
            return "Another mod that is on requires it."
        return None

    def _toggle(self, index: int) -> None:
        listing = self.listings[index]
        if reason := self._why_locked_on(listing):
            self.app.window.toast(reason)
        elif listing.source in self.chosen:
            self._choose([name for name in self.chosen if name != listing.source], listing)
        else:
            self._choose([*self.chosen, listing.source], listing)

    def _move_button(self, listing: ModListing, step: int, label: str, key: str) -> kit.Button:
        order = [each for each in self.on if each.source in self.chosen]
        if listing not in order:
            return kit.Button(label, key, self._reload, disabled=self._why_locked_on(listing) or "It is off.")
        at = order.index(listing)
        if not 0 <= at + step < len(order):
            return kit.Button(label, key, self._reload, disabled="It can go no further.")
        first, second = order[min(at, at + step)], order[max(at, at + step)]
        depends = first.mod and second.mod and first.mod.id in second.mod.follows
        order[at], order[at + step] = order[at + step], listing
        move = partial(self._choose, [each.source for each in order], listing)
        return kit.Button(
            label, key, move, disabled=f"{second.name} builds on {first.name}." if depends else None
        )

    def _findings(self, listing: ModListing) -> list[tuple[str, str, kit.Colour, list[Problem]]]:
        """Returns a mod's problems by severity, each group as (singular, plural, colour, problems)."""
        review, place = self.review, str(listing.place)
        errors = [*listing.problems, *filter(listing.contains, review.errors)]
        clashes = [each for each in review.clashes if listing.contains(each) or f"({place}" in each.message]
        found: list[tuple[str, str, kit.Colour, list[Problem]]] = [
            ("error", "errors", "red", list(dict.fromkeys(errors))),
            ("clash", "clashes", "amber", clashes),
            ("warning", "warnings", "amber", list(filter(listing.contains, review.warnings))),
        ]
        return [each for each in found if each[3]]

    def _row(self, listing: ModListing) -> kit.Row:
        on, findings = listing in self.on, self._findings(listing)
        note = ", ".join(counted(len(problems), one, many) for one, many, _, problems in findings)
        note = note or (listing.mod.manifest.description if listing.mod else "Missing")
        failing = not listing.place or any(colour == "red" for _, _, colour, _ in findings)
        label = f"{self.on.index(listing) + 1}. {listing.name}" if on else listing.name
        state = ("On" if on else "Off") + (", broken" if failing else "")
        colour: kit.Colour = "red" if failing else "teal" if on else "dim"
        return kit.Row(label, state, " ".join(note.split()), "ink" if on else "dim", colour)

    def draw(self, canvas: kit.Canvas) -> None:
        lead = "New games start with these, in this order. A saved game keeps its own."
        lead = (
            "No new game can start until the broken mods are mended or turned off." if self.broken else lead
        )
        left = [kit.Button("Back", "escape", self.app.to_title)]
        again = kit.Button("Read the files again", "f5", self._reload)
        room = page(canvas, "Mods", lead, left, [again], (1240, 720))
        where = f"Put a mod's folder or zip in {user_mods_folder()}"
        canvas.text(where, kit.cut_bottom(room, 20).topleft, "small", width=room.w)
        names, details = kit.columns(room, 460, 0, gap=12)
        rows = [self._row(each) for each in self.listings]
        index = kit.scroll_list(canvas, canvas.panel(names), self.list, rows, on_activate=self._toggle)
        body = canvas.panel(details, pad=18)
        if index is not None:
            self._draw_details(canvas, body, index)

    def _draw_details(self, canvas: kit.Canvas, body: Rect, index: int) -> None:
        listing = self.listings[index]
        label = "Turn off" if listing in self.on else "Turn on"
        buttons = [
            kit.Button(
                label,
                "enter",
                partial(self._toggle, index),
                primary=True,
                disabled=self._why_locked_on(listing),
            ),
            self._move_button(listing, -1, "Load earlier", "e"),
            self._move_button(listing, 1, "Load later", "l"),
        ]
        kit.button_row(canvas, kit.cut_bottom(body, kit.BUTTON_HEIGHT), buttons)
        canvas.text(listing.name, kit.cut_top(body, 28).topleft, "heading", "amber", width=body.w)
        kit.text_area(canvas, body, self.scroll, self._details_text(listing), keys=False)

    def _details_text(self, listing: ModListing) -> list[kit.TextRun]:
        if not listing.place:
            return [kit.TextRun(f"There is no mod at '{printable(listing.source)}' any more.", "red")]
        runs = []
        if mod := listing.mod:
            facts = [mod.id, *([f"version {mod.manifest.version}"] if "version" in mod.head.tables else [])]
            facts += [f"requires {', '.join(mod.manifest.requires)}"] if mod.manifest.requires else []
            runs += [kit.TextRun(f"{mod.manifest.description[:2000]}\n\n".lstrip())]
            runs += [kit.TextRun(" · ".join(facts) + "\n", "dim", "small")]
        runs.append(kit.TextRun(printable(f"{listing.place}\n"), "dim", "small"))
        findings = self._findings(listing)
        for one, many, colour, problems in findings:
            runs.append(kit.TextRun(f"\n{counted(len(problems), one, many)}\n", colour, "heading"))
            for problem in problems[:MOST_SHOWN]:
                where = f"{Path(problem.file).name}, line {problem.line}: "
                runs += [
                    kit.TextRun(printable(where), colour),
                    kit.TextRun(printable(problem.message) + "\n"),
                ]
            if len(problems) > MOST_SHOWN:
                runs.append(kit.TextRun("`wasteworld check` lists the rest.\n", "dim"))
        if not findings and listing in self.on:
            runs.append(kit.TextRun("\nNo problems found.", "teal"))
        return runs
