"""The open tactical map: its ground and sky, the sides on it, what lies about, and the count of rounds."""

from typing import Literal

from game.base.geometry import Tile
from game.content.schema.fields import FactionId, LightId, WeatherId
from game.protocol.events import Sense
from game.state.characters.actor import ItemInstance
from game.state.combat.fight import Fight
from game.state.map.ground import Ground
from game.state.map.layers import Layers
from game.state.record import FrozenRecord, StateRecord
from game.state.words import Words

PARTY = 0  # the party's index in `LocalMap.sides`


class Sighting(FrozenRecord, frozen=True):
    """Where a side last knew a foe to be."""

    tile: Tile
    round: int
    sense: Sense = "sight"
    noticed: bool = False  # the foe has been spotted, so it is seen whenever the line of sight is clear
    seen: bool = False  # in sight now
    impression: Words | None = None  # how a sensor describes the foe


class Side(StateRecord):
    """One team on the map, and what it knows."""

    faction: FactionId | None = None
    alert: bool = False
    sightings: dict[int, Sighting] = {}  # by the foe's actor id
    studied: list[int] = []  # ids of the actors that it has studied
    met: list[int] = []  # ids of the party members whom its leader has had a good look at
    parleyed_at: int | None = None  # its total LF at the last parley
    nearest: int | None = None  # the closest that it has come to a foe, in metres
    gained_round: int = 0  # the last round in which it came closer or attacked
    implacable: bool = False  # it came for the party, and will not be bought or talked down


class Pile(StateRecord):
    """An item lying on the ground."""

    tile: Tile
    item: ItemInstance
    owner: int | None = None  # the actor who dropped or threw it


class OrderSnapshot(FrozenRecord, frozen=True):
    """The facts that a standing order compares between phases to decide whether to stop."""

    party_lf: int
    foe_lf: int
    known: tuple[int, ...]  # ids of the foes that the party knows of
    sees_target: bool
    band: int  # the range to the target, as an index in `standing_orders.BANDS`
    foe_band: int  # the nearest range band that any foe's gun has on the actor
    threatened: bool  # a foe could reach the actor by running for two phases
    hunted: bool  # the foes are aware of the party
    loaded: bool  # none of the actor's ready weapons is empty
    engaged: tuple[int, ...] = ()  # the foes in close combat with whoever has the order
    held: tuple[int, ...] = ()  # the items in its hands
    ailments: int = 0  # how many harmful statuses it has


class StandingOrder(StateRecord):
    """A player's order that repeats each round until something changes."""

    actor: int
    kind: Literal["advance", "hold", "withdraw", "travel", "play_out"]
    bearings: OrderSnapshot  # how things stood at the last check
    target: int | None = None
    tile: Tile | None = None
    phases: int = 0  # how many phases it has run for
    moved_in: int | None = None  # the last round in which it acted
    walking: bool = False  # travel at a walk, not a run
    met: tuple[int, ...] = ()  # ids of the foes that the party has known of since it was given


class Plan(StateRecord):
    """What an AI combatant has in mind, and how things stood when it made up its mind. See `ai/plans.py`."""

    round: int
    tile: Tile
    lf: int
    sightings: int  # how many its side had
    foes: dict[int, Tile]  # the few that it attends to, by id, and where each was thought to be
    # A shooter's choice of where to be, which it does not weigh again while it has the same aim.
    course: Literal["advance", "hold"] | None = None
    aim: tuple[int, bool] | None = None  # its target's id, and whether it had a shot
    throw: tuple[int, Tile] | None = None  # the id of the grenade that it has primed, and the spot it picked


class LocalMap(StateRecord, eq=False):
    """The open tactical map. Its people are `World.actors`. Its rounds run with or without a fight."""

    ground: Ground
    light: LightId
    weather: WeatherId
    sides: list[Side]
    fight: Fight | None = None
    round: int = 0  # rounds since the map was opened
    seconds: int = 0  # time spent outside fights that has not yet made a whole minute on the game clock
    walked: int = 0  # metres that the party has walked in this round, outside a fight
    stepped: list[int] = []  # ids of the party members who have taken a step in this round
    quiet: bool = False  # no foe is fighting, so this round has no initiative
    queue: list[int] = []  # ids of the actors still to act this round
    defended: dict[int, int] = {}  # defences made this round by each actor, if the rules limit them
    asked_round: int = 0  # the last round in which the player was asked to act
    piles: list[Pile] = []
    layers: Layers = ()  # fire, smoke, liquids and clouds; replaced, never edited
    seen_layers: Layers = ()  # on a level, the layers as the party last saw them
    standing_order: StandingOrder | None = None
    plans: dict[int, Plan] = {}  # by actor id

    @property
    def fight_round(self) -> int:
        """The round as the player counts it: from the start of the fight, if one is on."""
        return self.round - self.fight.start_round if self.fight else self.round

    def side_for(self, faction: str | None) -> int:
        """Returns the number of a faction's side, adding one to the map if it has none."""
        for number, side in enumerate(self.sides):
            if number != PARTY and side.faction == faction:
                return number
        self.sides.append(Side(faction))
        return len(self.sides) - 1

    def is_idle(self, side: int) -> bool:
        """Whether a side's people have nobody to fight this round, and so do nothing in their phases."""
        if side == PARTY:
            return False
        in_fight = self.fight is not None and side in self.fight.foe_sides
        return self.quiet or not in_fight or not self.sides[side].alert

    def note_progress(self) -> None:
        """Records that something has happened this round, so that the fight is not called a stalemate."""
        if self.fight:
            self.fight.eventful_round = self.round
