"""Counts the skills, powers, scenes and encounters of one run, from what a player would see."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from game.bots.playable import Playable
from game.bots.results.damage import DamageCount
from game.bots.results.tricks import TrickCount
from game.protocol import events as told
from game.protocol.events import Event
from game.protocol.prompts import Acting, Choice, Prompt
from game.protocol.rolls import Result

# The day on which policies are compared by what they own.
NET_WORTH_DAY = 30
# The topics of the prompts that open an encounter.
_OPENINGS = ("contact", "ambushed", "toll")
_HOSTILITIES = (told.RangeRolled, told.RoundBegan, told.Attacked, told.Thrown)


@dataclass
class Tally:
    pages: Counter[str] = field(default_factory=Counter)  # of skills, powers and events, as "kind.id"
    damage: DamageCount = field(default_factory=DamageCount)
    tricks: TrickCount = field(default_factory=TrickCount)
    party: set[int] = field(default_factory=set)  # the ids of all who have been in it
    found: dict[str, int] = field(default_factory=dict)  # the day on which each find was first carried
    encounters: int = 0
    undecided_drops: int = 0  # party members knocked out before the player answered an encounter's opening
    worth: int | None = None  # the party's net worth on NET_WORTH_DAY, or at an earlier win
    _decided: bool = False
    _scene: str = ""

    @property
    def scenes(self) -> list[str]:
        """The id of each scene that was met, in the order first met."""
        return [page.removeprefix("event.") for page in self.pages if page.startswith("event.")]

    def watch(self, game: Playable, answered: Prompt, events: Sequence[Event]) -> None:
        """Counts one command, given the prompt that it answered and the events that it caused."""
        if isinstance(answered, Choice) and answered.topic in _OPENINGS:
            self.encounters += not self._decided
            self._decided = True
        self.party.update(member.id for member in game.view().party)
        for name in (
            item.page.removeprefix("item.") for member in game.view().party for item in member.items
        ):
            if game.content.item[name].find:
                self.found.setdefault(name, game.day)
        self.damage.watch(events, self.party)
        self.tricks.watch(game, events, self.party)
        hostile = False
        for event in events:
            self.pages.update(_pages(event))
            if not self._decided and isinstance(answered, Acting) and _strikes_first(event):
                self.encounters, self._decided = self.encounters + 1, True
            hostile = hostile or isinstance(event, _HOSTILITIES)
            if isinstance(event, told.FightEnded):
                self._decided = hostile = False
            elif isinstance(event, told.Fell) and event.who.friend and event.how == "unconscious":
                self.undecided_drops += hostile and not self._decided
        in_scene = isinstance(game.prompt, Choice) and game.prompt.topic == "scene"
        campaign = game.campaign() if in_scene else None
        if campaign and campaign.scene != self._scene:
            self.pages[f"event.{campaign.scene}"] += 1
        self._scene = campaign.scene if campaign else ""
        if self.worth is None and game.day >= NET_WORTH_DAY:
            self.worth = net_worth(game)


def _strikes_first(event: Event) -> bool:
    """Whether the party is starting a fight on a level, which is a decision that no prompt asks for."""
    if isinstance(event, told.Attacked | told.Thrown):
        return event.who.friend
    return isinstance(event, told.Stirred) and event.cause == "attack"


def net_worth(game: Playable) -> int:
    """Credits carried and banked, and the list price of all that the party owns."""
    party, campaign = game.view().party, game.campaign()
    goods = sum(item.price * item.count for member in party for item in member.items)
    return goods + sum(member.credits for member in party) + (campaign.bank if campaign else 0)


def _rolls(event: Event) -> Iterator[Result | None]:
    match event:
        case told.Attacked():
            yield from (event.roll, event.defence_roll)
        case told.Checked():
            yield from (event.roll, event.other_roll)
        case told.Thrown():
            yield event.roll
        case told.Harmed():
            yield event.dodge


def _pages(event: Event) -> set[str]:
    """The skills and powers that played a part in the event, as "kind.id"."""
    pages = {term.source for roll in _rolls(event) if roll for term in roll.terms}
    if isinstance(event, told.Attacked | told.Checked | told.Thrown | told.Used):
        pages.add(event.source)
    return {page for page in pages if page.startswith(("skill.", "power."))}
