"""A fight: something that happens on a map, from first contact until its summary has been read.

The ground, the people and the count of rounds belong to the `LocalMap`. It has a `Fight` while one is on.
"""

from game.base.geometry import Tile
from game.content.schema.fields import EndRuleId
from game.content.schema.vocabulary import Occasion
from game.protocol.events import Alarm, Outcome
from game.state.combat.objective import ObjectiveState
from game.state.record import StateRecord


class Fight(StateRecord, eq=False):
    foe_sides: list[int]  # the sides that take part besides the party, in the order that they were met
    range_dice: tuple[int, ...] = ()
    range_metres: int = 0
    end_rule: EndRuleId | None = None  # replaces the ruleset's
    rounds_finished: int = 0
    start_round: int = 0  # the map's round when the fight began
    eventful_round: int = 0  # the last round in which the fight made progress, to detect a stalemate
    initiative: dict[int, int] = {}
    initiative_dice: dict[int, int] = {}  # kept only if initiative is rolled once a fight
    lost_to_rivals: list[int] = []  # ids of the foes whom other foes dropped
    visitors: list[int] = []  # ids of the foes whom a scene brought, and who leave when the fight is over
    unasked: list[Occasion] = []  # kinds of reaction that the player has turned off for this fight
    outcome: Outcome | None = None
    captors: int | None = None  # the side that the party gave up to
    hero_fell: bool = False  # the hero was down when the fight ended
    alarms: list[Alarm] = []  # the ways in which the foes have spread word of it
    slipped: bool = False  # it ended because the foes lost the party, who are still on the level
    objective: ObjectiveState | None = None
    spoil_tiles: dict[int, Tile] = {}  # where each of the journey's spoils fell, by the item's id

    @property
    def met_side(self) -> int:
        """The side whose meeting with the party began the fight."""
        return self.foe_sides[0]
