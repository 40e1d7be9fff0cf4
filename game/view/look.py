"""Every question that a screen or a bot can ask of a game. None changes it or draws a die."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.content.schema.teaching import Cue
from game.protocol.commands import Command
from game.protocol.prompts import Camping
from game.rules import charting, figures
from game.rules.lines import Cover
from game.rules.routes import Routes
from game.rules.table import Table
from game.state.fight import PARTY
from game.state.ground import Ground
from game.view import camp, comparisons, cues, field, offers, overlays, perils, previews, ranking, sheets
from game.view.campaign import CampaignView, TrekView
from game.view.chronicle import campaign_view, trek_view
from game.view.legal import legal
from game.view.records import ItemView, Line, Offer, Preview, Record, View


class Reach(Struct, frozen=True):
    """Metres to each tile of a window of the map; very large where there is no way."""

    corner: Tile
    metres: NDArray[np.int32]
    blocked: NDArray[np.bool_]  # over the same window: ground that nobody can stand on


class Spot(Struct, frozen=True):
    terrain: Line
    height: float  # metres above the viewer's feet
    metres: int
    cover: Cover  # against the foe asked about


class Look:
    def __init__(self, table: Table) -> None:
        self._table = table

    def view(self) -> View:
        with self._table.still():
            return self._view()

    def _view(self) -> View:
        table, world = self._table, self._table.world
        journey = world.journey
        assert world.prompt is not None
        cause = table.hero.felled_by if world.party and table.hero.gone == "dead" else ""
        return View(
            prompt=world.prompt,
            seed=world.setup.seed,
            mode=world.setup.mode,
            day=world.day,
            clock=f"{world.hour:02}:{world.minutes % 60:02}",
            party=tuple(sheets.sheet(table, actor) for actor in table.party),
            record=Record(journey.leg, journey.km, journey.fights, dict(journey.felled), cause)
            if journey
            else Record(0, 0, 0, {}, cause),
            draft=camp.draft_view(table, world.draft) if world.draft else None,
            camp=camp.camp_view(table, journey) if journey and isinstance(world.prompt, Camping) else None,
            field=field.field_view(table) if world.fight else None,
            successor=world.saga is not None and journey is None,
        )

    def campaign(self) -> CampaignView | None:
        """The chart, the journal and the place; None outside a campaign, or with no hero yet."""
        world = self._table.world
        return campaign_view(self._table) if world.saga and world.journey else None

    def tutorial(self) -> str | None:
        """The id of the lesson that this fight stages, if it is one."""
        arena = self._table.world.setup.arena
        return self._table.content.find(arena.lesson, "lesson")[1] if arena and arena.lesson else None

    def trek(self, cell: Tile) -> TrekView | None:
        """The route that `Go` would take."""
        return trek_view(self._table, cell) if self._table.world.saga else None

    def offers(self, target: int | None = None) -> list[Offer]:
        """Everything that can be tried in this phase, with this foe as the target."""
        phase = field.own_phase(self._table)
        with self._table.still():
            return list(offers.fight_offers(self._table, phase, target)) if phase else []

    def best_attack(self, target: int | None) -> Offer | None:
        """The attack that does most to this foe. If none would do anything, one that can say why."""
        with self._table.still():
            return ranking.best_attack(self._table, target)

    def best_action(self, target: int | None) -> Offer | None:
        """The best attack, unless getting free or reloading is worth more. None if nothing is of use."""
        with self._table.still():
            return ranking.best_action(self._table, target)

    def item_offers(self, member: int, item: int) -> list[Offer]:
        actor = next((actor for actor in self._table.party if actor.id == member), None)
        owned = actor.item(item) if actor else None
        return list(offers.item_offers(self._table, actor, owned)) if actor and owned else []

    def training(self, member: int) -> list[Offer]:
        actor = next((actor for actor in self._table.party if actor.id == member), None)
        with self._table.still():
            return list(offers.training(self._table, actor)) if actor else []

    def preview(self, command: Command) -> Preview:
        with self._table.still():
            return previews.preview(self._table, command)

    def threat(self, foe: int, tile: Tile | None = None) -> Preview:
        table = self._table
        if tile and table.fight.ground.holds(tile) and not charting.is_explored(table, tile):
            return Preview("", "You have not seen that ground.")
        with self._table.still():
            return previews.threat(self._table, foe, tile)

    def peril(self, command: Command) -> perils.Peril | None:
        """Why the command is likely to drop whoever gives it, if it is."""
        with self._table.still():
            return perils.peril(self._table, command)

    def compare(self, member: int, item: ItemView) -> comparisons.Comparison | None:
        """The item beside whatever the member wears or holds in its place."""
        actor = next((actor for actor in self._table.party if actor.id == member), None)
        return (
            comparisons.compare(self._table, actor, item.page.partition(".")[2], item.id) if actor else None
        )

    def cues(self, view: View, saga: CampaignView | None) -> set[Cue]:
        """How things stand, for lessons and tips. It is given the views so as not to build them again."""
        return cues.standing(self._table, view, saga)

    def opening(self, foe: int) -> Preview:
        return previews.opening(self._table, foe)

    def reach(self) -> Reach:
        """Compare its metres with the view's `walk` and `run`."""
        actor = field.viewer(self._table)
        routes = Routes(self._table, actor, figures.run(self._table, actor))
        across, down = (np.arange(size) for size in routes.metres.shape)
        cost = charting.known_relief(self._table).cost.take(across + routes.left, 0, mode="clip")
        blocked = cost.take(down + routes.top, 1, mode="clip") <= 0
        return Reach((routes.left, routes.top), routes.metres, blocked)

    def threat_reach(self, foe: int) -> tuple[int, int]:
        """Metres from which a foe in sight could strike a blow in one phase, and in two running."""
        table = self._table
        run = previews.dash(table, table.world.actors[foe]) if table.shown(table.world.actors[foe]) else 0
        return run + table.rules.scale.diagonal, 2 * run + table.rules.scale.diagonal

    def scenery(self) -> Ground:
        """The whole ground, for a screen to paint once and then veil. A bot must use the view's `ground`."""
        return self._table.fight.ground

    def sight(self) -> NDArray[np.bool_]:
        return overlays.sight(self._table)

    def shelters(self, foe: int) -> dict[Tile, Cover]:
        return overlays.shelters(self._table, foe)

    def watched(self) -> NDArray[np.bool_]:
        return overlays.watched(self._table)

    def spot(self, tile: Tile, foe: int | None = None) -> Spot | None:
        table = self._table
        if not table.fight.ground.holds(tile):
            return None
        relief, here = charting.known_relief(table), field.viewer(table).tile
        if not charting.is_explored(table, tile):
            return Spot(Line("Unexplored", ""), 0, table.metres(here, tile), "none")
        sighting = table.fight.sides[PARTY].sightings.get(foe or 0)
        kind = relief.kind(tile)
        return Spot(
            Line(kind.name, f"terrain.{relief.ground.terrain_at(tile)}", text=kind.text),
            (relief.floor(tile) - relief.floor(here)) / 10,
            table.metres(here, tile),
            relief.cover(sighting.tile, tile) if sighting else "none",
        )

    def legal(self) -> list[Command]:
        return legal(self._table, self.view(), self.campaign())
