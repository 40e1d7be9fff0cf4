"""Adds up the damage that the party does, by the weapon, power or item that did it.

An attack event names the attacker, but a blast or a poison names only its source. So the count remembers
whether the party or a foe last used each source, and which of the party's actions gave each foe its statuses.
"""

from collections import Counter
from collections.abc import Collection, Sequence

from game.protocol import events as told
from game.protocol.events import Event


class DamageCount:
    def __init__(self) -> None:
        self.by_source: Counter[str] = Counter()
        self._used_by_party: set[str] = set()
        # Maps a foe's id and a status to the source with which the party inflicted that status.
        self._inflicted: dict[tuple[int | None, str], str] = {}

    def watch(self, events: Sequence[Event], party: Collection[int]) -> None:
        """Counts the damage in the events of one command."""
        acting = ""  # The source of the action under way, if it is the party's.
        for event in events:
            if isinstance(event, told.Attacked | told.Thrown | told.Used | told.Checked):
                if event.who.id in party:
                    acting = event.source
                    self._used_by_party.add(event.source)
                elif not isinstance(event, told.Checked) or event.source != acting:
                    self._used_by_party.discard(event.source)
                    # A foe's roll to resist is part of the party's action, but its attack is a new one.
                    acting = acting if isinstance(event, told.Checked) else ""
            match event:
                case told.Attacked() if event.who.id in party and not event.target.friend:
                    self._add(event.source, event.damage)
                case told.StatusChanged(gained=True) if not event.who.friend:
                    self._inflicted[event.who.id, event.source] = acting
                case told.Harmed() if not event.who.friend:
                    if event.source in self._used_by_party:
                        self._add(event.source, event.damage)
                    elif source := self._inflicted.get((event.who.id, event.source)):
                        self._add(source, event.damage)
                case told.RoundBegan():
                    acting = ""

    def _add(self, source: str, damage: int) -> None:
        if damage:
            self.by_source[source] += damage
