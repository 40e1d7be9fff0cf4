"""What any travelling party has, in a campaign or on the Long Road, and the hero being made."""

from typing import Annotated

from game.content.schema.fields import BiomeId, CreatureId, EncounterId, WeatherId
from game.state.characters.actor import Actor, ItemInstance
from game.state.record import FrozenRecord, RefBy, StateRecord
from game.state.words import Sentence, StoredTerm, Words


class Meeting(FrozenRecord, frozen=True):
    """An encounter that has been rolled and not yet staged."""

    biome: BiomeId
    encounter: EncounterId
    counts: tuple[int, ...]  # how many creatures are in each of the encounter's groups
    weather: WeatherId


class Caravan(StateRecord):
    """A trader's stock and prices. A town's shops use this record too."""

    stock: list[ItemInstance]
    discount: int  # percent
    recruit: Actor | None = None  # someone for hire, who joins `World.actors` only when hired
    fee: int = 0
    name: Words = Sentence("caravan")
    offers: list[str] | None = None  # the services of a town's shop; None, for a caravan, means all of them
    price_terms: tuple[StoredTerm, ...] = ()  # the reasons for the discount, each a percent of the list price


class Camp(StateRecord):
    hidden: bool
    raided: bool = False
    called: bool = False  # a caravan has been sent for
    caravan: Caravan | None = None  # a passing trader; a town's shop is in its `Stall`
    hiding_due: bool = False  # the roll to hide the camp will be made when the party first rests


class Journey(StateRecord):
    """One hero's travels: the camp, the spoils, whatever follows the party, and the run's record."""

    biome: BiomeId
    km: int = 0
    fights: int = 0
    felled: list[tuple[Words, int]] = []  # how many foes the party has felled, by name
    spoils: list[ItemInstance] = []  # loot that the party can pick up until it moves on
    camp: Camp | None = None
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
