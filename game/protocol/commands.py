"""Everything a player can ask for. Tags are permanent: they are stored in journals."""

from typing import Literal

from msgspec import Struct

from game.base.geometry import Tile
from game.content.schema.fields import Characteristic
from game.content.schema.items import Place


class _Command(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="do"):
    pass


class Choose(_Command, frozen=True, tag="choose"):
    """Answers a Choice prompt."""

    option: str


# Making a character.


class PickCharacter(_Command, frozen=True, tag="pick_character"):
    """Rolls a template or takes a pregenerated character. Without an id, rolls a whole one at random.

    The dice are rolled once for each hero, so picking a character again gives the same rolls.
    """

    id: str | None = None


class AutoSpend(_Command, frozen=True, tag="auto_spend"):
    """Spends the points that are left, at random."""


class SetLevel(_Command, frozen=True, tag="set_level"):
    characteristic: Characteristic
    level: int


class Settle(_Command, frozen=True, tag="settle"):
    """Picks an option for one of the template's open choices. Both are given by position."""

    choice: int
    option: int


class Describe(_Command, frozen=True, tag="describe"):
    name: str | None = None
    hand: Literal["right", "left"] | None = None


class Begin(_Command, frozen=True, tag="begin"):
    """Finishes making the character and starts play."""


# A phase in a fight.


class Step(_Command, frozen=True, tag="step"):
    """Moves one tile in a direction (0 is north, then clockwise). Stepping into a foe attacks it."""

    direction: int


class Move(_Command, frozen=True, tag="move"):
    """Moves to a tile. If it is out of reach this phase, the move goes on until something changes."""

    to: Tile


class TakeBack(_Command, frozen=True, tag="take_back"):
    """Undoes the last move of this phase."""


class Attack(_Command, frozen=True, tag="attack"):
    """Attacks, running up first if the weapon is a close one. Several targets make a spread or sweep."""

    targets: tuple[int, ...]
    weapon: str
    burst: bool = False


class AttackTile(_Command, frozen=True, tag="attack_tile"):
    """Shoots at an object or a piece of terrain, or strikes one that is beside the attacker."""

    tile: Tile
    weapon: str
    burst: bool = False


class Work(_Command, frozen=True, tag="work"):
    """Works an object beside oneself, such as a valve."""

    tile: Tile
    way: int = 0  # which of the things that can be done with it, in the order of its content


class Hurl(_Command, frozen=True, tag="hurl"):
    """Lifts the object on `source`, beside oneself, and throws it at a tile."""

    source: Tile
    tile: Tile


class Wait(_Command, frozen=True, tag="wait"):
    """Puts the phase off until the end of the round, with a chance to cut in before a foe acts."""


class Overwatch(_Command, frozen=True, tag="overwatch"):
    """Covers an arc centred on a tile, to fire at the first foe that moves or shoots in it."""

    tile: Tile


class EndPhase(_Command, frozen=True, tag="end_phase"):
    pass


class Order(_Command, frozen=True, tag="order"):
    """Gives a standing order, which repeats each round until something changes.

    `play_out` fights on to the end, for as long as the fight is not in doubt.
    """

    kind: Literal["advance", "hold", "withdraw", "play_out"]
    target: int | None = None


class BreakOff(_Command, frozen=True, tag="break_off"):
    """Tries to get away from the fight."""


class Parley(_Command, frozen=True, tag="parley"):
    pass


class Surrender(_Command, frozen=True, tag="surrender"):
    pass


# In a fight or in camp. `by` names a companion in camp; by default it is whoever has the phase, or the hero.


class Use(_Command, frozen=True, tag="use"):
    """Performs an action defined in the content, such as a grenade, a power, a manoeuvre or first aid."""

    action: str
    target: int | None = None
    tile: Tile | None = None
    by: int | None = None


class Equip(_Command, frozen=True, tag="equip"):
    """Draws, wears, mounts, fits to a host or (to `pack`) puts away."""

    item: int
    place: Place
    host: int | None = None
    by: int | None = None


class Reload(_Command, frozen=True, tag="reload"):
    item: int
    by: int | None = None


class Take(_Command, frozen=True, tag="take"):
    item: int
    by: int | None = None


class Drop(_Command, frozen=True, tag="drop"):
    item: int
    by: int | None = None


class Direct(_Command, frozen=True, tag="direct"):
    """Takes direct control of a companion, or leaves it to fight for itself."""

    companion: int
    on: bool


Instruction = Literal["hold", "follow", "cover", "attack", "free"]


class Instruct(_Command, frozen=True, tag="instruct"):
    """Gives an order to one companion, or to all who fight for themselves. It takes no time.

    They `hold` where they stand, `follow` the hero, `cover` the hero, or `attack` the target. `free` ends it.
    """

    kind: Instruction
    target: int | None = None
    companion: int | None = None


# In camp.


class Rest(_Command, frozen=True, tag="rest"):
    hours: int


class Improve(_Command, frozen=True, tag="improve"):
    """Spends XP."""

    kind: Literal["characteristic", "skill", "power", "ability"]
    id: str
    by: int | None = None


class Buy(_Command, frozen=True, tag="buy"):
    item: int
    by: int | None = None


class BuyReload(_Command, frozen=True, tag="buy_reload"):
    weapon: str
    by: int | None = None


class TakeReload(_Command, frozen=True, tag="take_reload"):
    """Takes one reload for a gun from another member of the party, the `giver`."""

    weapon: str
    giver: int
    by: int | None = None


class Sell(_Command, frozen=True, tag="sell"):
    item: int
    by: int | None = None


class Repair(_Command, frozen=True, tag="repair"):
    by: int | None = None


class Hire(_Command, frozen=True, tag="hire"):
    """Hires one of a bar's companions, by their id in the content, or else the trader's own recruit."""

    who: str | None = None


class Dismiss(_Command, frozen=True, tag="dismiss"):
    """Pays a companion off, in a bar."""

    companion: int


class Travel(_Command, frozen=True, tag="travel"):
    """Sets out on one of the Long Road's routes, given by its position in the list."""

    route: int


# In the campaign.


class Go(_Command, frozen=True, tag="go"):
    """Travels across the overworld until something happens. The party camps at night unless `by_night`."""

    cell: Tile
    by_night: bool = False


class Enter(_Command, frozen=True, tag="enter"):
    """Enters the town or site here. `way` picks the entrance."""

    way: int = 0


class Leave(_Command, frozen=True, tag="leave"):
    """Closes a shop or breaks camp inside a place. On a level's map, it leaves the whole place."""


class Interact(_Command, frozen=True, tag="interact"):
    """Walks to an object on the map and uses it."""

    fixture: int


class Handle(_Command, frozen=True, tag="handle"):
    """Walks to an object that is terrain, such as a door or a valve, and asks what to do with it."""

    tile: Tile


class Approach(_Command, frozen=True, tag="approach"):
    """Walks up to a foe, a captive or a body, and asks what to do. With nobody, asks what to do here."""

    person: int | None = None


class Sneak(_Command, frozen=True, tag="sneak"):
    """Does a quiet deed at once: to a `person` beside the hero, at a `tile`, or where the hero stands."""

    deed: str
    person: int | None = None
    tile: Tile | None = None


class Explore(_Command, frozen=True, tag="explore"):
    """Walks on into unseen ground.

    With `unseen` it takes care: it keeps off watched ground and known traps, and looks into unlocked boxes.
    """

    unseen: bool = False


class Halt(_Command, frozen=True, tag="halt"):
    """Makes camp inside a place."""


class Talk(_Command, frozen=True, tag="talk"):
    """Asks for a scene at the open shop, if it has one to offer. With `person`, speaks to a townsperson."""

    person: int | None = None


class Pursue(_Command, frozen=True, tag="pursue"):
    """Plays a quest's current scene again. The party must be where that scene is set."""

    quest: int


class Accept(_Command, frozen=True, tag="accept"):
    contract: int


class Abandon(_Command, frozen=True, tag="abandon"):
    contract: int


class Track(_Command, frozen=True, tag="track"):
    """Makes a quest the goal that the screen points to."""

    quest: int


class Investigate(_Command, frozen=True, tag="investigate"):
    """Goes to where a piece of a bounty's legwork is done, and does it. `rival` is whom it deals with."""

    quest: int
    legwork: str
    rival: int | None = None


class LieInWait(_Command, frozen=True, tag="lie_in_wait"):
    """Goes to a place of a mark's round, and waits there until the mark is due."""

    quest: int
    haunt: Literal["lair", "bar", "well", "road"]


class CallFavour(_Command, frozen=True, tag="call_favour"):
    """Calls in the favour that a contact owes."""

    role: str


class StartSuccessor(_Command, frozen=True, tag="start_successor"):
    """After a death, makes a new character in the same world."""


Command = (
    Choose | PickCharacter | AutoSpend | SetLevel | Settle | Describe | Begin
    | Step | Move | TakeBack | Attack | AttackTile | Work | Hurl
    | Wait | Overwatch | EndPhase | Order | BreakOff | Parley | Surrender
    | Use | Equip | Reload | Take | Drop | Direct | Instruct
    | Rest | Improve | Buy | BuyReload | TakeReload | Sell | Repair | Hire | Dismiss | Travel
    | Go | Enter | Leave | Interact | Handle | Explore | Halt | Talk | Pursue | Accept | Abandon | Track
    | Approach | Sneak | Investigate | LieInWait | CallFavour | StartSuccessor
)  # fmt: skip
