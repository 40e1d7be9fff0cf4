"""Unfinished work. Steps hold only ids and dice already rolled, so a game can be saved at any prompt."""

from typing import Literal

from msgspec import Struct

from game.base.geometry import Tile
from game.protocol.rolls import Result
from game.state.campaign.records import SceneCast, Spot

Gait = Literal["still", "walked", "ran", "charged"]


class _Step(Struct, eq=False, tag_field="step"):
    pass


class CreationStep(_Step, tag="creation"):
    pass


class CampStep(_Step, tag="camp"):
    pass


class ContactStep(_Step, tag="contact"):
    first: Literal["party", "foes", "both"]
    stumbled: bool = False  # every perception roll failed, and they have met by coming too near to miss
    closed_to: int = 0  # metres, if the two sides came nearer than the rolled range before anyone noticed


class RoundsStep(_Step, tag="rounds"):
    pass


class MoveUndo(Struct, frozen=True):
    """Where a phase stood before a move that can be taken back."""

    tile: Tile
    facing: int
    moved: int
    rough: bool


class PhaseStep(_Step, tag="phase"):
    actor: int
    stage: Literal["new", "opening", "acting", "done"] = "new"
    start: Tile = (0, 0)
    engaged: list[int] = []  # foes that get a free attack if it breaks away
    began_engaged: bool = False
    ageing: list[str] = []  # statuses that lose a round when it ends
    moved: int = 0
    rough: bool = False
    powers: int = 0
    drew: bool = False
    commands: int = 0
    waited: bool = False
    trail: list[MoveUndo] = []


class InterruptStep(_Step, tag="interrupt"):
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
    spares: bool = False  # part of one flurry, so it does not go on to kill a target that has dropped


class DefenceStep(_Step, tag="defence"):
    attack: AttackStep
    target: int
    roll: Result
    burst: tuple[int, ...]
    penalty: int
    hits: int
    emptied: bool
    aware: bool  # as the attack was made: the first hit of a burst warns nobody in time


class RerollStep(_Step, tag="reroll"):
    """An attack has failed, and its maker may pay to roll again."""

    attack: AttackStep
    targets: list[int]  # those still open to it
    roll: Result


class StuntStep(_Step, tag="stunt"):
    """An attack has met its defence, and the winner may spend successes."""

    defence: DefenceStep
    label: str
    roll: Result | None
    tags: list[str]  # of the winner's roll


class ReleaseStep(_Step, tag="release"):
    """What becomes of a weapon once its attack is over: it is thrown, used up or fumbled."""

    attack: AttackStep
    fumbled: bool
    emptied: bool


class TollStep(_Step, tag="toll"):
    side: int
    credits: int


class AftermathStep(_Step, tag="aftermath"):
    summary: str | None = None


class OverStep(_Step, tag="over"):
    pass


class RoamStep(_Step, tag="roam"):
    pass


class TrekStep(_Step, tag="trek"):
    goal: Spot
    by_night: bool
    cells: int = 0


class DelayStep(_Step, tag="delay"):
    minutes: int


class RelocateStep(_Step, tag="relocate"):
    spot: Spot


class FailedRoll(Struct, frozen=True):
    """A scene's choice whose roll has failed, and may be made again."""

    choice: int
    roller: int
    roll: Result
    tags: list[str]
    told: str


class SceneStep(_Step, tag="scene"):
    event: str
    cast: SceneCast
    lead_in: str = ""
    stage: Literal["new", "asking", "told"] = "new"
    text: str = ""
    then: list["Step"] = []  # what follows once it has been read
    setback: FailedRoll | None = None


class BattleStep(_Step, tag="battle"):
    cast: SceneCast
    foes: list[str]
    allies: list[str]
    target: bool
    first: Literal["rolled", "party", "foes", "both"]
    close: bool
    won: str | None
    otherwise: str | None
    implacable: bool = False
    begun: bool = False
    quarry: int | None = None


class VisitStep(_Step, tag="visit"):
    arriving: bool = False


class WalkStep(_Step, tag="walk"):
    goal: Tile | None  # None explores
    fixture: int | None = None


class CounterStep(_Step, tag="counter"):
    pass


Step = (
    CreationStep | CampStep | ContactStep | RoundsStep | PhaseStep | InterruptStep | MoveStep | AttackStep
    | RerollStep | DefenceStep | StuntStep | ReleaseStep | TollStep | AftermathStep | OverStep
    | RoamStep | TrekStep | DelayStep | RelocateStep | SceneStep | BattleStep
    | VisitStep | WalkStep | CounterStep
)  # fmt: skip
