"""Steps: the records of unfinished work that make up `World.stack`.

Steps hold only plain data, such as ids and dice already rolled, so a game can be saved at any prompt.
`game/flow/runner.py` maps each kind of step to the function that runs it.
"""

from typing import Annotated, Literal

from game.base.geometry import Tile
from game.content.schema.combat.objectives import ObjectiveId
from game.content.schema.combat.scenery import SceneryId
from game.content.schema.fields import CreatureId, EndRuleId, StatusId
from game.state.campaign.records import SceneCast, SceneId, Spot
from game.state.record import MAY_BE_GONE, FrozenRecord, StateRecord
from game.state.words import StoredRoll, Words

Gait = Literal["still", "walked", "ran", "charged"]


class _Step(StateRecord, eq=False, tag_field="step"):
    pass


class CreationStep(_Step, tag="creation"):
    """The player is making the hero."""


class CampStep(_Step, tag="camp"):
    """The Long Road's camp, to which the game returns after each encounter."""


class ContactStep(_Step, tag="contact"):
    """The player's choice at the start of an encounter."""

    first: Literal["party", "foes", "both"]  # who saw the other side first
    stumbled: bool = False  # every perception roll failed, and they have met by coming too near to miss
    closed_to: int = 0  # metres, if the two sides came nearer than the rolled range before anyone noticed


class RoundsStep(_Step, tag="rounds"):
    """The loop of rounds, which runs until the fight is decided."""


class MoveUndo(FrozenRecord, frozen=True):
    """The state of a phase before a move, kept so that the move can be taken back."""

    tile: Tile
    facing: int
    moved: int
    rough: bool


class PhaseStep(_Step, tag="phase"):
    """One actor's turn in a round, which the rulebook calls a phase."""

    actor: int
    stage: Literal["new", "opening", "acting", "done"] = "new"
    start: Tile = (0, 0)
    engaged: list[int] = []  # foes that get a free attack if the actor breaks away
    began_engaged: bool = False
    ageing: list[Annotated[StatusId, MAY_BE_GONE]] = []  # statuses that lose a round when the phase ends
    moved: int = 0  # metres moved so far
    rough: bool = False  # the actor has crossed rough ground
    powers: int = 0  # how many powers it has used
    drew: bool = False  # it has made a quick draw
    commands: int = 0  # how many commands it has carried out
    waited: bool = False  # this phase was put off from earlier in the round
    trail: list[MoveUndo] = []  # the moves that can still be taken back


class InterruptStep(_Step, tag="interrupt"):
    """A waiting actor's chance to cut in before a foe acts."""

    waiter: int
    foe: int


class MoveStep(_Step, tag="move"):
    actor: int
    path: list[Tile]
    halts: bool = False  # stops when a foe comes into sight


class AttackStep(_Step, tag="attack"):
    actor: int
    weapon: str
    targets: list[int]
    burst: bool = False
    gait: Gait = "still"
    tags: tuple[str, ...] = ()
    spares: bool = False  # skip a target that has dropped, so that a flurry does not go on to kill it
    tile: Tile | None = None  # the terrain that it is aimed at, in place of any targets


class DefenceStep(_Step, tag="defence"):
    """An attack has been rolled, and one of its targets may defend."""

    attack: AttackStep
    target: int
    roll: StoredRoll
    burst: tuple[int, ...]  # the dice rolled for a burst's hits
    penalty: int  # taken off the successes, for a harder target of a shared roll
    hits: int
    emptied: bool  # the attack emptied the gun
    aware: bool  # the target could defend as the attack began; a burst's first hit warns nobody


class RerollStep(_Step, tag="reroll"):
    """An attack has failed, and the attacker may pay to roll again."""

    attack: AttackStep
    targets: list[int]  # the targets that can still be attacked
    roll: StoredRoll


class StuntStep(_Step, tag="stunt"):
    """Attack and defence have both been rolled, and the winner may spend successes on a stunt."""

    defence: DefenceStep
    label: Words | None  # the name of the defence, if one was made
    roll: StoredRoll | None  # the defence roll
    tags: list[str]  # the tags of the winner's roll


class ReleaseStep(_Step, tag="release"):
    """What happens to a weapon after its attack: it may be thrown, emptied or fumbled."""

    attack: AttackStep
    fumbled: bool
    emptied: bool


class TollStep(_Step, tag="toll"):
    """A side of foes has named its price for letting the party pass."""

    side: int
    credits: int


class AftermathStep(_Step, tag="aftermath"):
    """The fight is decided. `summary` is None until its results have been applied."""

    summary: list[Words] | None = None


class OverStep(_Step, tag="over"):
    """The game has ended."""


class RoamStep(_Step, tag="roam"):
    """The campaign's bottom step: the party stands on the overworld, waiting for a command."""


class TrekStep(_Step, tag="trek"):
    """A journey across the overworld."""

    goal: Spot
    by_night: bool
    cells: int = 0  # how many cells it has covered


class DelayStep(_Step, tag="delay"):
    """Time that a scene has made pass."""

    minutes: int


class RelocateStep(_Step, tag="relocate"):
    """A scene moves the party straight to another spot."""

    spot: Spot


class FailedRoll(FrozenRecord, frozen=True):
    """A failed roll for a scene's choice, kept while the player decides whether to reroll."""

    choice: str  # its id
    roller: int
    roll: StoredRoll
    tags: list[str]
    told: Words | None  # text to show before the outcome's own


class SceneStep(_Step, tag="scene"):
    """A story scene. `event` is its id in the content."""

    event: SceneId
    cast: SceneCast
    lead_in: Words | None = None  # text carried over from the scene before
    stage: Literal["new", "asking", "told"] = "new"
    text: Words | None = None
    then: list["Step"] = []  # steps to push once the player has read the scene
    setback: FailedRoll | None = None
    at: Tile | None = None  # what it is about, if it is worked on the map
    note: Words | None = None  # a line under its text, such as who is watching


class BattleStep(_Step, tag="battle"):
    """A campaign fight that a scene has called for."""

    cast: SceneCast
    foes: list[CreatureId]
    allies: list[CreatureId]
    target: bool  # the quest's named target joins the foes
    first: Literal["rolled", "party", "foes", "both"]
    close: bool  # the fight starts at close quarters
    won: SceneId | None  # the scene to play after a win
    otherwise: SceneId | None  # the scene to play after any other outcome
    implacable: bool = False
    end_rule: EndRuleId | None = None
    begun: bool = False
    quarry: int | None = None  # the actor id of the quest's target
    objective: ObjectiveId | None = None
    staging: SceneryId | None = None
    done: SceneId | None = None  # replaces `won` if the objective wins the fight with foes still standing
    failed: SceneId | None = None  # replaces `won` if the objective has failed
    crew: list[int] = []  # the ids of those of a mark's crew who join the foes


class VisitStep(_Step, tag="visit"):
    """The party is inside a town or site."""

    arriving: bool = False


class WalkStep(_Step, tag="walk"):
    """The hero is walking across a level with no foes about."""

    goal: Tile | None  # None means explore automatically
    fixture: int | None = None  # the MapObject to use on arrival
    unseen: bool = False  # it keeps off all ground that is known to be watched


class HandleStep(_Step, tag="handle"):
    """Whoever's phase it is has turned to an object that is terrain, and must say what to do with it."""

    tile: Tile


class DeedStep(_Step, tag="deed"):
    """The hero must pick a quiet deed to do to someone, or with nobody, to do on the spot."""

    person: int | None = None


class CounterStep(_Step, tag="counter"):
    """The party is at a town's shop, or has made camp inside a place."""


Step = (
    CreationStep | CampStep | ContactStep | RoundsStep | PhaseStep | InterruptStep | MoveStep | AttackStep
    | RerollStep | DefenceStep | StuntStep | ReleaseStep | TollStep | AftermathStep | OverStep
    | RoamStep | TrekStep | DelayStep | RelocateStep | SceneStep | BattleStep
    | VisitStep | WalkStep | HandleStep | DeedStep | CounterStep
)  # fmt: skip
