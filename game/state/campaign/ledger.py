"""What a town knows, or is about to learn, of the party's crimes."""

from game.content.schema.places.sites import FeatureId
from game.state.record import StateRecord


class Misdeed(StateRecord, eq=False):
    """A crime that has been seen, and that nobody has told a guard of yet."""

    crimes: list[str]  # keys in the campaign's `towns.crimes`
    minute: int
    witnesses: list[int]  # actor ids
    worth: int = 0  # of what was taken
    cash: int = 0  # how much of that was credits


class Losses(StateRecord, eq=False):
    """What has been stolen from one shop since it was last made good."""

    since: int  # the day of the first theft
    goods: int = 0
    case: bool = False
    till: bool = False


class Ledger(StateRecord, eq=False):
    deeds: list[Misdeed] = []
    fine: int = 0  # what the guards will ask for. The party is wanted while it is more than 0
    to_return: int = 0  # stolen credits that the guards know of, and will take back
    lost_until: int = 0  # the minute until which the guards have lost the party's trail
    lull_until: int = 0  # the minute at which the landmark has something to offer again
    losses: dict[FeatureId, Losses] = {}
    blamed: dict[FeatureId, int] = {}  # the day on which a shop's keeper learnt who had robbed it
    broken_doors: list[int] = []  # the ids of the shops' doors that are known to be down
    mourning_until: int = 0  # the day from which the dead are replaced

    # The moment in hand. It is fixed when a prompt opens, so that the odds shown are the odds rolled.
    watchers: list[int] = []
    person: int | None = None  # who is being spoken to
    shop: FeatureId | None = None  # whose door or shelves the hero is at
    figures: dict[str, int] = {}  # the values of the formula names for it, such as `opens_in`
    taken: int = 0  # the worth of what has just been stolen
    taken_cash: int = 0  # how much of that was credits
    served: bool = False  # that shop's keeper has come to the door, and is about to trade
