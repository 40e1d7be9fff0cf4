"""The party's travels, camps and traders, and the hero being made. The campaign uses these too."""

from typing import Annotated, Literal

from game.content.schema.fields import BiomeId, CreatureId, EncounterId, WeatherId
from game.protocol.rolls import Terms
from game.state.characters.actor import ItemInstance
from game.state.record import FrozenRecord, RefBy, StateRecord


class Route(FrozenRecord, frozen=True):
    """One leg that the party can travel, and the encounter that waits on it."""

    biome: BiomeId
    encounter: EncounterId
    counts: tuple[int, ...]  # how many creatures are in each of the encounter's groups
    weather: WeatherId
    hours: int
    km: int
    read: Literal["nothing", "kind", "numbers"] = "nothing"  # how much the party learned from the tracks


class Caravan(StateRecord):
    """A trader's stock and prices. A town's shops use this record too."""

    stock: list[ItemInstance]
    discount: int  # percent
    recruit: int | None = None
    fee: int = 0
    name: str = "Caravan"
    offers: list[str] | None = None  # the services of a town's shop; None, for a caravan, means all of them
    price_terms: Terms = ()  # the reasons for the discount, each as a percent added to the list price


class Camp(StateRecord):
    routes: list[Route]
    hidden: bool
    raided: bool = False
    called: bool = False  # a caravan has been sent for
    caravan: Caravan | None = None
    hiding_due: bool = False  # the roll to hide the camp will be made when the party first rests


class Journey(StateRecord):
    biome: BiomeId
    leg: int = 0
    km: int = 0
    fights: int = 0
    felled: dict[str, int] = {}  # how many foes the party has felled, by name
    spoils: list[ItemInstance] = []  # loot that the party can pick up until it moves on
    camp: Camp | None = None
    route: Route | None = None  # the leg being travelled; none while a camp is raided
    meeting: EncounterId | None = None  # the id of the current encounter
    detour: bool = False  # the party went round the encounter, which costs time
    trackers: list[CreatureId] = []  # creatures that are following the party


class CharacterDraft(StateRecord):
    """A character being made."""

    # The id of the template or pregenerated character.
    source: Annotated[str, RefBy(lambda draft: "pregen" if draft.pregen else "template")]
    pregen: bool
    dice: tuple[int, ...] = ()
    points: int = 0
    picks: list[int] = []  # the option picked for each of the template's open choices
    choice_levels: list[int] = []
    dice_before: int = 0  # how many dice the game had rolled before this character's
