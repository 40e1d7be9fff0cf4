"""`Situation`, which holds what a bot knows when it makes one decision, and helpers for reading the view."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from typing import Literal

from game.base.streams import Stream
from game.bots.playable import Playable
from game.content.schema.effects import Action, Effect
from game.content.schema.items import Item
from game.protocol import commands as do
from game.protocol.commands import Command
from game.view.campaign.records import CampaignView
from game.view.records import CaravanView, ItemView, Offer, Sheet, View

# Commands that a bot would like to give, best first. The game may refuse any of them.
Candidates = Iterator[Command]


@dataclass(frozen=True)
class Policy:
    """The switches that make one kind of bot play differently from another."""

    wary: bool  # takes cover, rests, avoids fights and gets out of bad ones
    shops: bool  # buys, sells and uses the services of towns
    quests: bool  # takes contracts and follows the story
    mashes: bool = False  # in a fight it only attacks, reloads and advances
    quiet: bool = False  # prefers stealth, talk, machinery and capture to killing
    hires: bool = True  # takes on companions
    legwork: Literal["chosen", "none", "all"] = "chosen"  # how much it finds out about a mark

    @property
    def thinks(self) -> bool:
        """Whether it commands its companions in a fight, and uses the ground, objects and manoeuvres."""
        return self.wary and not self.mashes


class Situation:
    """The game as a bot sees it for one decision. The command history stands in for the bot's memory."""

    def __init__(self, game: Playable, policy: Policy) -> None:
        self.game, self.policy = game, policy
        self.look, self.content = game.look, game.content

    @cached_property
    def view(self) -> View:
        return self.game.view()

    @cached_property
    def campaign(self) -> CampaignView:
        campaign = self.game.campaign()
        assert campaign is not None
        return campaign

    @property
    def in_campaign(self) -> bool:
        return self.view.mode == "campaign"

    @property
    def act(self) -> int:
        """The Long Road and the arena have no acts, and count as the first."""
        return self.campaign.act if self.in_campaign else 1

    @property
    def hero(self) -> Sheet:
        return self.view.party[0]

    @cached_property
    def rng(self) -> Stream:
        """The bot's own random stream. It is the same whenever this point in the game is reached."""
        return Stream(self.game.seed, f"bot {len(self.game.journal)}")

    def past_commands(self) -> Iterator[Command]:
        """The commands given so far, the latest first."""
        return (entry.command for entry in reversed(self.game.journal))

    def recent_commands(self, count: int) -> Counter[Command]:
        """Counts how often each command occurs among the last `count` commands."""
        return Counter(islice(self.past_commands(), count))

    def since(self, *kinds: type) -> Counter[Command]:
        """Counts the commands given since the latest command of any of these types."""
        return Counter(takewhile(lambda command: not isinstance(command, kinds), self.past_commands()))

    @cached_property
    def here(self) -> Counter[Command]:
        """Counts the commands given since the party last travelled."""
        return self.since(do.Go, do.Travel)

    @cached_property
    def journeys(self) -> list[do.Go | do.Enter | do.Pursue]:
        """The `Go`, `Enter` and `Pursue` commands among the last 600, the earliest first."""
        return [c for c in islice(self.past_commands(), 600) if isinstance(c, (do.Go, do.Enter, do.Pursue))][
            ::-1
        ]

    @cached_property
    def committed(self) -> bool:
        """Whether the story's next step is a scene here, so that fleeing only postpones a fight."""
        campaign = self.game.campaign()
        return campaign is not None and any(
            q.kind == "story" and q.ready and not q.inside and q.cell == campaign.cell
            for q in campaign.quests
        )

    def kind(self, item: ItemView) -> Item:
        """The content entry that defines this item."""
        return self.content.item[item.page.partition(".")[2]]

    def action(self, offer: Offer) -> Action | None:
        """The content's action behind an offer to `Use` something, or None for any other offer."""
        kind, _, name = offer.page.partition(".")
        if not (isinstance(offer.command, do.Use) and kind):
            return None
        entry = self.content.entries(kind).get(name)
        actions = entry.actions if isinstance(entry, Effect) else []
        # An action's key ends with its position among those of its source.
        return actions[int(offer.command.action.rpartition("#")[2])] if actions else None


def count_of(history: Counter[Command], *kinds: type) -> int:
    """The number of commands in the history that are of any of these types."""
    return sum(count for command, count in history.items() if isinstance(command, kinds))


def open_offers(offers: Iterable[Offer], *roles: str) -> list[Offer]:
    """The offers that the game would accept. If roles are given, only the offers with one of those roles."""
    return [offer for offer in offers if not offer.reason and (not roles or offer.role in roles)]


def has_service(counter: CaravanView, service: str) -> bool:
    """Whether the shop provides this service. A shop with no list of services provides them all."""
    return counter.offers is None or service in counter.offers


def health(member: Sheet) -> float:
    """The member's LF as a fraction of its maximum."""
    return member.lf / max(1, member.max_lf.value)
