"""What a bot has to go on for one decision."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile

from game.base.streams import Stream
from game.bots.playable import Playable
from game.content.schema.effects import Action, Effect
from game.content.schema.items import Item
from game.protocol import commands as do
from game.protocol.commands import Command
from game.view.campaign.records import CampaignView
from game.view.records import CaravanView, ItemView, Offer, Sheet, View

Wishes = Iterator[Command]


@dataclass(frozen=True)
class Policy:
    wary: bool  # takes cover, rests, avoids fights and gets out of bad ones
    shops: bool
    quests: bool
    mashes: bool = False  # in a fight it only attacks, reloads and advances


class Situation:
    def __init__(self, game: Playable, style: Policy) -> None:
        self.game, self.style = game, style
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
    def dice(self) -> Stream:
        return Stream(self.game.seed, f"bot {len(self.game.journal)}")

    def past(self) -> Wishes:
        """The commands given so far, the latest first."""
        return (entry.command for entry in reversed(self.game.journal))

    def lately(self, commands: int) -> Counter[Command]:
        return Counter(islice(self.past(), commands))

    def since(self, *kinds: type) -> Counter[Command]:
        return Counter(takewhile(lambda command: not isinstance(command, kinds), self.past()))

    @cached_property
    def here(self) -> Counter[Command]:
        """What has been done since the last journey."""
        return self.since(do.Go, do.Travel)

    @cached_property
    def journeys(self) -> list[do.Go | do.Enter | do.Pursue]:
        """Where it has lately gone, and what it has tried there, the earliest first."""
        return [c for c in islice(self.past(), 600) if isinstance(c, (do.Go, do.Enter, do.Pursue))][::-1]

    @cached_property
    def committed(self) -> bool:
        """Whether the story's next step is a scene here, so that a fight fled must be fought again."""
        campaign = self.game.campaign()
        return campaign is not None and any(
            q.kind == "story" and q.ready and not q.inside and q.cell == campaign.cell
            for q in campaign.quests
        )

    def kind(self, item: ItemView) -> Item:
        return self.content.item[item.page.partition(".")[2]]

    def action(self, offer: Offer) -> Action | None:
        """The action in the content that an offer to `Use` something stands for."""
        kind, _, name = offer.page.partition(".")
        if not (isinstance(offer.command, do.Use) and kind):
            return None
        entry = self.content.entries(kind).get(name)
        actions = entry.actions if isinstance(entry, Effect) else []
        return next((action for action in actions if offer.label.startswith(action.name)), None)


def times(done: Counter[Command], *kinds: type) -> int:
    return sum(count for command, count in done.items() if isinstance(command, kinds))


def open_offers(offers: Iterable[Offer], *roles: str) -> list[Offer]:
    return [offer for offer in offers if not offer.reason and (not roles or offer.role in roles)]


def does(counter: CaravanView, service: str) -> bool:
    return counter.offers is None or service in counter.offers


def health(member: Sheet) -> float:
    return member.lf / max(1, member.max_lf.value)


def price(offer: Offer) -> int:
    """The first figure of an offer's cost, in credits or in XP."""
    return int("".join(takewhile(str.isdigit, offer.cost)) or 0)
