"""`Look`, through which screens and bots query a game. No query changes the game or rolls a die.

Most methods only delegate to another module of this package.
"""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.content.schema.items import Item
from game.content.schema.modes.teaching import Cue
from game.protocol.commands import Command
from game.protocol.prompts import Camping
from game.rules import wording
from game.rules.campaign import rooms
from game.rules.campaign.story import naming
from game.rules.characters import stats
from game.rules.context import GameContext
from game.rules.legwork import timing
from game.rules.map.line_of_sight import Cover
from game.rules.map.pathfinding import Routes
from game.rules.perception import charting
from game.state.map.ground import Ground
from game.state.map.local_map import PARTY
from game.view import camp, comparisons, cues, fight_offers, party_offers, sheets, spoils
from game.view.campaign import dossiers
from game.view.campaign.builders import campaign_view, trek_view
from game.view.campaign.dossier_records import DossierView, ErrandView
from game.view.campaign.records import CampaignView, TrekView
from game.view.combat import field, intents, overlays
from game.view.combat.odds import aftereffects, danger, previews, ranking
from game.view.combat.odds.terrain_previews import terrain_text
from game.view.combat.tile_matter import MatterView, matter_at
from game.view.legal import legal
from game.view.records import Intent, ItemView, Line, Offer, Preview, Reading, RunRecord, View
from game.view.stealth import earshot, watchers
from game.view.stealth.records import Earshot, Risk, Watch
from game.view.trade import arms, counters, trials
from game.view.trade.records import BenchView, JunkView, OddsChange


class Reach(Struct, frozen=True):
    """The cost in metres to reach each tile of a rectangle of the map; very large where there is no way."""

    corner: Tile
    metres: NDArray[np.int32]
    blocked: NDArray[np.bool_]  # over the same rectangle: ground that nobody can stand on


class TileInfo(Struct, frozen=True):
    terrain: Line
    height: float  # metres above the viewer's feet
    metres: int
    cover: Cover  # against the foe asked about
    matter: MatterView | None = None
    room: Line | None = None


class Look:
    def __init__(self, ctx: GameContext) -> None:
        self._ctx = ctx

    def turn_to(self, ctx: GameContext) -> None:
        """Answers from another copy of the same game, for callers that hold on to this object."""
        self._ctx = ctx

    def view(self) -> View:
        ctx, world = self._ctx, self._ctx.world
        journey, legs = world.journey, world.road.leg if world.road else 0
        assert ctx.prompt is not None
        cause = naming.told(ctx, ctx.hero.felled_by) if world.party and ctx.hero.gone == "dead" else ""
        felled: dict[str, int] = {}
        for called, count in journey.felled if journey else ():
            name = wording.text(ctx.content, called)
            felled[name] = felled.get(name, 0) + count
        return View(
            prompt=ctx.prompt,
            seed=world.setup.seed,
            mode=world.setup.mode,
            day=world.day,
            clock=f"{world.hour:02}:{world.minutes % 60:02}",
            party=tuple(sheets.sheet(ctx, actor) for actor in ctx.party),
            record=RunRecord(legs, journey.km, journey.fights, felled, cause)
            if journey
            else RunRecord(0, 0, 0, {}, cause),
            draft=camp.draft_view(ctx, world.draft) if world.draft else None,
            camp=camp.camp_view(ctx, journey) if journey and isinstance(ctx.prompt, Camping) else None,
            field=field.field_view(ctx) if world.map else None,
            minute=world.minutes % (24 * 60),
            encounter=journey.meeting if journey else None,
            successor=world.campaign is not None and journey is None,
        )

    def campaign(self) -> CampaignView | None:
        """The world map, the quests and the current place. None outside a campaign, or with no hero yet."""
        world = self._ctx.world
        return campaign_view(self._ctx) if world.campaign and world.journey else None

    def tutorial(self) -> str | None:
        """The id of the lesson that this fight stages, if it is one."""
        arena = self._ctx.world.setup.arena
        return self._ctx.content.find(arena.lesson, "lesson")[1] if arena and arena.lesson else None

    def trek(self, cell: Tile) -> TrekView | None:
        """The route that `Go` would take."""
        return trek_view(self._ctx, cell) if self._ctx.world.campaign else None

    def dossiers(self) -> tuple[DossierView, ...]:
        """What is known of each bounty in hand."""
        return dossiers.dossiers(self._ctx)

    def errands(self, quest: int) -> tuple[ErrandView, ...]:
        """The legwork and the ambushes that a bounty offers."""
        return dossiers.errands(self._ctx, quest) if self._ctx.world.campaign else ()

    def arrival(self, cell: Tile, by_night: bool = False) -> int:
        """The minute of the world's clock at which `Go` would get there, if nothing held it up."""
        return timing.arrival(self._ctx, cell, by_night)

    def offers(self, target: int | None = None) -> list[Offer]:
        """Everything that can be tried in this phase, with this foe as the target."""
        phase = field.own_phase(self._ctx)
        return list(fight_offers.fight_offers(self._ctx, phase, target)) if phase else []

    def best_attack(self, target: int | None) -> Offer | None:
        """The attack that does most to this foe. If none is allowed, an offer that carries the reason."""
        return ranking.best_attack(self._ctx, target)

    def best_action(self, target: int | None) -> Offer | None:
        """The best attack, unless getting free or reloading is worth more. None if nothing is of use."""
        return ranking.best_action(self._ctx, target)

    def item_offers(self, member: int, item: int) -> list[Offer]:
        actor = next((actor for actor in self._ctx.party if actor.id == member), None)
        owned = actor.item(item) if actor else None
        return list(party_offers.item_offers(self._ctx, actor, owned)) if actor and owned else []

    def training(self, member: int) -> list[Offer]:
        actor = next((actor for actor in self._ctx.party if actor.id == member), None)
        return list(party_offers.training(self._ctx, actor)) if actor else []

    def preview(self, command: Command) -> Preview:
        return aftereffects.preview(self._ctx, command)

    def threat(self, foe: int, tile: Tile | None = None) -> Preview:
        """The worst attack that a foe could make on the viewer, where it stands or on `tile`."""
        ctx = self._ctx
        if tile and ctx.map.ground.holds(tile) and not charting.is_explored(ctx, tile):
            return Preview("", "You have not seen that ground.")
        return previews.threat(self._ctx, foe, tile)

    def next_attack(self, foe: int) -> Preview | None:
        """The odds of the attack that a foe is about to make on the viewer, if that is its intent."""
        return intents.next_attack(self._ctx, foe)

    def intents(self) -> tuple[Intent, ...]:
        """What the nearest foes in sight are about to do. It takes a few ms, so ask once for each view."""
        return intents.intents(self._ctx)

    def reading(self, foe: int) -> Reading | None:
        """A foe's intent, habits and counter, for its card. None unless it is a foe in sight."""
        return intents.reading(self._ctx, foe)

    def peril(self, command: Command) -> danger.DangerWarning | None:
        """Why the command is likely to drop whoever gives it, if it is."""
        return danger.danger_of(self._ctx, command)

    def compare(self, member: int, item: ItemView) -> comparisons.Comparison | None:
        """The item beside whatever the member wears or holds in its place."""
        actor = next((actor for actor in self._ctx.party if actor.id == member), None)
        return comparisons.compare(self._ctx, actor, item.page.partition(".")[2], item.id) if actor else None

    def odds_if(self, command: Command) -> tuple[OddsChange, ...]:
        """What a purchase, a lesson or a part would change. It takes some ms, so keep the answer."""
        return trials.odds_if(self._ctx, command)

    def bench(self, member: int) -> BenchView | None:
        """The workbench at hand, with each part that the member could fit or strip. None on a map."""
        actor = next((actor for actor in self._ctx.party if actor.id == member), None)
        return counters.bench_view(self._ctx, actor) if actor else None

    def foes_met(self) -> list[tuple[arms.Specimen, int]]:
        """The figures of each kind of creature that the party has felled, with how many."""
        return arms.foes_met(self._ctx)

    def as_fitted(self, item: str, parts: list[str]) -> Item:
        """The figures that an item would have with these parts. All are content ids."""
        return arms.as_fitted(self._ctx.content, item, parts)

    def junk(self) -> JunkView:
        """What the trader here would buy as junk."""
        return counters.junk_view(self._ctx)

    def spoils(self) -> list[spoils.SpoilView]:
        """What can be taken from the field while a fight's summary is shown, the dearest first."""
        return spoils.spoils(self._ctx)

    def cues(self, view: View, campaign: CampaignView | None) -> set[Cue]:
        """The tutorial cues for the current situation. It takes the views so as not to build them again."""
        return cues.situation_cues(self._ctx, view, campaign)

    def opening(self, foe: int) -> Preview:
        """The viewer's best attack on this foe, even outside the viewer's phase."""
        return previews.best_attack_preview(self._ctx, foe)

    def reach(self) -> Reach:
        """The cost of moving to each tile near the viewer. Compare it with the view's `walk` and `run`."""
        actor = field.viewer(self._ctx)
        routes = Routes(self._ctx, actor, stats.run(self._ctx, actor))
        across, down = (np.arange(size) for size in routes.metres.shape)
        cost = charting.known_grid(self._ctx).cost.take(across + routes.left, 0, mode="clip")
        blocked = cost.take(down + routes.top, 1, mode="clip") <= 0
        return Reach((routes.left, routes.top), routes.metres, blocked)

    def threat_reach(self, foe: int) -> tuple[int, int]:
        """The distances in metres from which a foe in sight could strike within one phase, and within two."""
        ctx = self._ctx
        run = previews.run_distance(ctx, ctx.world.actors[foe]) if ctx.shown(ctx.world.actors[foe]) else 0
        return run + ctx.rules.scale.diagonal, 2 * run + ctx.rules.scale.diagonal

    def scenery(self) -> Ground:
        """The whole ground, unexplored parts included, for a screen to paint once and then mask.

        A bot must use the view's `ground` instead.
        """
        return self._ctx.map.ground

    def sight(self) -> NDArray[np.bool_]:
        """A mask of the explored tiles that the party can see."""
        return overlays.sight(self._ctx)

    def shelters(self, foe: int) -> dict[Tile, Cover]:
        """The explored tiles near the viewer that give cover from this foe."""
        return overlays.shelters(self._ctx, foe)

    def fire_line(self, foe: int, tile: Tile) -> overlays.FireLine | None:
        """Whether a tile has a line to a known foe, and the cover at each end. It is cheaper than odds."""
        return overlays.fire_line(self._ctx, foe, tile)

    def watched(self) -> NDArray[np.bool_]:
        """A mask of the explored tiles that known foes could see."""
        return overlays.watched(self._ctx)

    def watched_so_far(self, window: tuple[slice, slice]) -> tuple[NDArray[np.bool_], bool]:
        """A window of `watched`, and whether it is complete. If it is not, ask again in the next frame."""
        return overlays.watched_so_far(self._ctx, window)

    def watch(self) -> Watch:
        """Where a level's watchers in sight are looking, and the chance of being noticed on each tile."""
        return watchers.watch(self._ctx)

    def risk(self, tile: Tile) -> Risk | None:
        """The odds of being noticed on the way to a tile. None on open or unexplored ground."""
        return watchers.risk(self._ctx, tile)

    def earshot(self, command: Command) -> Earshot | None:
        """How far the command would be heard on a level. None if it is silent."""
        return earshot.of_command(self._ctx, command)

    def earshot_at(self, tile: Tile, metres: int) -> Earshot | None:
        """The same for a noise of that loudness on a tile, such as an option's."""
        return earshot.at(self._ctx, tile, metres)

    def spot(self, tile: Tile, foe: int | None = None) -> TileInfo | None:
        """Describes a tile, with its cover against `foe` if one is given. None if it is off the map."""
        ctx = self._ctx
        if not ctx.map.ground.holds(tile):
            return None
        grid, here = charting.known_grid(ctx), field.viewer(ctx).tile
        if not charting.is_explored(ctx, tile):
            return TileInfo(Line("Unexplored", ""), 0, ctx.metres(here, tile), "none")
        sighting = ctx.map.sides[PARTY].sightings.get(foe or 0)
        kind = grid.kind(tile)
        return TileInfo(
            Line(kind.name, f"terrain.{grid.ground.terrain_at(tile)}", text=terrain_text(ctx, tile)),
            (grid.floor(tile) - grid.floor(here)) / 10,
            ctx.metres(here, tile),
            grid.cover(sighting.tile, tile) if sighting else "none",
            matter_at(ctx, tile),
            self.room(tile),
        )

    def room(self, tile: Tile) -> Line | None:
        """The room that an explored tile is in."""
        room = rooms.at(self._ctx, tile)
        if room is None or not charting.is_explored(self._ctx, tile):
            return None
        entry = rooms.described(self._ctx.content, room)
        return Line(entry.name, f"room.{room.purpose}", text=entry.text)

    def legal(self) -> list[Command]:
        return legal(self._ctx, self.view(), self.campaign())
