"""Counting the fights in which the party gained by something other than plain attacks.

A trick counts only if it worked: cover that a foe's attack missed through, an object that the party broke or
worked, a substance that hurt a foe, a manoeuvre that succeeded, or an objective that ended the fight with
foes still standing.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from game.bots.playable import Playable
from game.content.library import Content
from game.content.schema.effects import Effect
from game.protocol import commands as do
from game.protocol import events as told
from game.protocol.events import Event
from game.protocol.rolls import Term


class TrickCount:
    def __init__(self) -> None:
        self.fights = 0  # those in which anyone attacked
        self.with_a_trick = 0
        self.by_trick: Counter[str] = Counter()  # the number of fights in which each one worked
        self._fought = False
        self._used: set[str] = set()

    def watch(self, game: Playable, events: Sequence[Event], party: Collection[int]) -> None:
        """Takes in the events of the last command."""
        for event in events:
            self._fought = self._fought or isinstance(event, told.Attacked | told.Thrown)
            self._used.update(_tricks_in(game, event, party))
            if isinstance(event, told.FightEnded):
                if self._fought:
                    self.fights += 1
                    self.with_a_trick += bool(self._used - {"objective"})
                    self.by_trick.update(self._used)
                self._fought, self._used = False, set()


def _is_cover(content: Content, term: Term) -> bool:
    """Whether the term comes from the rule that gives cover its penalty."""
    rule = content.rule.get(term.source.removeprefix("rule."))
    return rule is not None and any("hard_cover" in modifier.tags for modifier in rule.modifiers)


def _tricks_in(game: Playable, event: Event, party: Collection[int]) -> Iterator[str]:
    match event:
        case told.Attacked(outcome="miss") if event.target.id in party:
            if any(_is_cover(game.content, term) for term in event.roll.terms):
                yield "cover"
        case told.TileChanged() if isinstance(game.journal[-1].command, do.AttackTile | do.Work):
            yield "object"
        case told.Harmed() if event.damage and not event.who.friend:
            if event.source in {f"status.{each.status}" for each in game.content.substance.values()}:
                yield "substance"
        case told.Used() | told.Checked(passed=True) if event.who.id in party and event.action is not None:
            kind, _, name = event.source.partition(".")
            entry = game.content.entries(kind).get(name)
            if isinstance(entry, Effect) and (manoeuvre := entry.actions[event.action].manoeuvre):
                yield manoeuvre
        case told.FightEnded(outcome="won") if field := game.view().field:
            standing = any(token.side and token.state == "active" for token in field.tokens)
            if standing and field.objective and field.objective.state == "done":
                yield "objective"
