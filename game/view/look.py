"""Every question that a screen or a bot can ask of a game. None changes it or draws a die."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.base.geometry import DIRECTIONS, Tile
from game.content.schema.teaching import Cue
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.prompts import Camping, Choice, Creating, Over
from game.rules import figures, senses, sides
from game.rules.lines import Cover
from game.rules.routes import Routes
from game.rules.table import Table
from game.rules.viewshed import add_disc, viewshed
from game.state.fight import PARTY
from game.view import camp, comparisons, cues, field, offers, perils, previews, sheets
from game.view.campaign import CampaignView, TrekView, campaign_view, trek_view
from game.view.records import ItemView, Line, Offer, Preview, Record, View

_SHELTER_TILES = 20
_WATCHERS = 8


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
        table, world = self._table, self._table.world
        journey = world.journey
        assert world.prompt is not None
        cause = table.hero.felled_by if world.party and table.hero.gone == "dead" else ""
        return View(
            prompt=world.prompt,
            seed=world.setup.seed,
            mode="arena" if world.setup.arena else "campaign" if world.setup.campaign else "road",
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
        return list(offers.fight_offers(self._table, phase, target)) if phase else []

    def item_offers(self, member: int, item: int) -> list[Offer]:
        actor = next((actor for actor in self._table.party if actor.id == member), None)
        owned = actor.item(item) if actor else None
        return list(offers.item_offers(self._table, actor, owned)) if actor and owned else []

    def training(self, member: int) -> list[Offer]:
        return [
            o
            for actor in self._table.party
            if actor.id == member
            for o in offers.training(self._table, actor)
        ]

    def preview(self, command: Command) -> Preview:
        return previews.preview(self._table, command)

    def threat(self, foe: int, tile: Tile | None = None) -> Preview:
        return previews.threat(self._table, foe, tile)

    def peril(self, command: Command) -> perils.Peril | None:
        """Why the command is likely to drop whoever gives it, if it is."""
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
        cost = self._table.relief.cost.take(across + routes.left, 0, mode="clip")
        blocked = cost.take(down + routes.top, 1, mode="clip") <= 0
        return Reach((routes.left, routes.top), routes.metres, blocked)

    def threat_reach(self, foe: int) -> tuple[int, int]:
        """Metres from which a foe in sight could strike a blow in one phase, and in two running."""
        table = self._table
        run = previews.dash(table, table.world.actors[foe]) if table.shown(table.world.actors[foe]) else 0
        return run + table.rules.scale.diagonal, 2 * run + table.rules.scale.diagonal

    def sight(self) -> NDArray[np.bool_]:
        """The ground that the party has a line to, indexed [x, y]."""
        table = self._table
        watchers = sides.members(table, PARTY) or [table.hero]
        seen = np.zeros(table.fight.ground.size, bool)
        scale = table.rules.scale.tile
        for actor in watchers:
            lines = True if table.has(actor, "high") else viewshed(table.relief, actor.tile)
            lit = add_disc(np.zeros_like(seen), actor.tile, senses.sight_limit(table, actor, None) / scale)
            if not lit.all():
                for lamp, glow in table.relief.lamps:
                    if table.metres(actor.tile, lamp) <= senses.sight_limit(table, actor, lamp):
                        add_disc(lit, lamp, glow / scale)
            seen |= lines & lit
            for status in actor.statuses:
                if status.tile:
                    seen |= viewshed(table.relief, status.tile)
        return seen

    def shelters(self, foe: int) -> dict[Tile, Cover]:
        """The tiles round about that give cover from where a known foe was last sensed."""
        table, (x, y) = self._table, field.viewer(self._table).tile
        if not (sighting := table.fight.sides[PARTY].sightings.get(foe)):
            return {}
        steps = range(-_SHELTER_TILES, _SHELTER_TILES + 1)
        tiles = filter(table.relief.walkable, ((x + dx, y + dy) for dx in steps for dy in steps))
        return {tile: cover for tile in tiles if (cover := table.relief.cover(sighting.tile, tile)) != "none"}

    def watched(self) -> NDArray[np.bool_]:
        """The ground that the nearest known foes could see from where they were last sensed."""
        table, here = self._table, field.viewer(self._table).tile
        seen = np.zeros(table.fight.ground.size, bool)
        known = sorted(sides.known_foes(table, PARTY), key=lambda pair: table.metres(here, pair[1]))
        for foe, tile in known[:_WATCHERS]:
            # What has become of a foe since it was lost to sight is not known.
            shown = table.shown(foe)
            if not (shown and table.has(foe, "asleep")):
                tiles = senses.sight_limit(table, foe if shown else table.hero, None) / table.rules.scale.tile
                lines = True if shown and table.has(foe, "high") else viewshed(table.relief, tile)
                seen |= lines & add_disc(np.zeros_like(seen), tile, tiles)
        return seen

    def spot(self, tile: Tile, foe: int | None = None) -> Spot | None:
        table = self._table
        if not table.fight.ground.holds(tile):
            return None
        relief, here = table.relief, field.viewer(table).tile
        sighting = table.fight.sides[PARTY].sightings.get(foe or 0)
        kind = relief.kind(tile)
        return Spot(
            Line(kind.name, f"terrain.{table.fight.ground.terrain_at(tile)}", text=kind.text),
            (relief.floor(tile) - relief.floor(here)) / 10,
            table.metres(here, tile),
            relief.cover(sighting.tile, tile) if sighting else "none",
        )

    def legal(self) -> list[Command]:
        """Commands that would be accepted now. Of moves it lists the single steps, and of aims the foes."""
        table, view = self._table, self.view()
        found: list[Offer] = []
        plain: list[Command] = []
        if isinstance(view.prompt, Choice):
            plain += [do.Choose(option.id) for option in view.prompt.options if not option.reason]
        elif isinstance(view.prompt, Creating):
            plain += [
                do.PickCharacter(name) for name in (None, *table.content.pregen, *table.content.template)
            ]
        if view.draft:
            plain += [do.AutoSpend(), do.Begin()]
            found += [step for score in view.draft.scores for step in (score.up, score.down)]
            found += [option for question in view.draft.questions for option in question.options]
        if view.camp:
            trader = view.camp.caravan
            found += [*(route.travel for route in view.camp.routes), *view.camp.rests, *view.camp.actions]
            found += [
                o for ware in (*view.camp.spoils, *(trader.stock if trader else ())) for o in ware.offers
            ]
            found += trader.services if trader else ()
            for member in view.party:
                found += self.training(member.id)
                found += [o for item in member.items for o in self.item_offers(member.id, item.id)]
        if view.field and field.own_phase(table):
            foes = [
                token.id for token in view.field.tokens if token.side != PARTY and token.state == "active"
            ]
            targets: list[int | None] = [*foes] or [None]
            every = [offer.command for foe in targets for offer in self.offers(foe) if not offer.reason]
            every += [do.Step(direction) for direction in range(len(DIRECTIONS))]
            plain += [command for command in dict.fromkeys(every) if not offers.refusal(table, command)]
        if saga := self.campaign():
            found += [*saga.offers, *(o for quest in (*saga.quests, *saga.board) for o in quest.offers)]
            found += [person.favour for person in saga.people if person.favour]
            aims: list[Command] = [do.Go(place.cell) for place in saga.places]
            aims += [do.Go(quest.cell) for quest in saga.quests if quest.cell]
            aims += [do.Interact(fixture.id) for fixture in saga.level.fixtures] if saga.level else []
            plain += [command for command in aims if not offers.refusal(table, command)]
            plain += [do.StartSuccessor()] if isinstance(view.prompt, Over) and not saga.ending else []
        return list(dict.fromkeys([*plain, *(offer.command for offer in found if not offer.reason)]))
