"""Counting the fights in which the party gained by something other than plain attacks.

A trick counts only if it worked: cover or a cloud through which a foe's attack did no harm, an object that
the party broke, worked or threw, a substance that hurt a foe, a foe whom the party knocked into something, a
blow that landed from higher ground, or a manoeuvre that succeeded. An objective that ended the fight with
foes still standing is listed too, but does not make it a fight with a trick.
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
        self._ours = False  # whether the party made the latest attack or throw
        self._used: set[str] = set()

    def watch(self, game: Playable, events: Sequence[Event], party: Collection[int]) -> None:
        """Takes in the events of the last command."""
        for event in events:
            if isinstance(event, told.Attacked | told.Thrown):
                self._fought, self._ours = True, event.who.id in party
            self._used.update(_tricks_in(game, event, party))
            if self._ours and isinstance(event, told.Harmed) and event.damage and not event.who.friend:
                self._used.update(_knock_on_harm(game.content, event))
            if isinstance(event, told.FightEnded):
                if self._fought:
                    self.fights += 1
                    self.with_a_trick += bool(self._used - {"objective"})
                    self.by_trick.update(self._used)
                self._fought, self._ours, self._used = False, False, set()


def _is_cover(content: Content, term: Term) -> bool:
    """Whether the term comes from the rule that gives cover its penalty."""
    rule = content.rule.get(term.source.removeprefix("rule."))
    return rule is not None and any("hard_cover" in modifier.tags for modifier in rule.modifiers)


def _is_height(content: Content, term: Term) -> bool:
    """Whether the term is the bonus for higher ground, which shares its rule with other bonuses."""
    rule = content.rule.get(term.source.removeprefix("rule."))
    return rule is not None and any(
        "above" in each.tags and each.label == term.label for each in rule.modifiers
    )


def _is_substance(content: Content, page: str) -> bool:
    return any(page == f"status.{each.status}" for each in content.substance.values())


def _knock_on_harm(content: Content, event: told.Harmed) -> Iterator[str]:
    """The trick, if any, in harm that followed an attack: a burst object, a collision or a fall."""
    kind, _, name = event.source.partition(".")
    if kind == "terrain":
        yield "object"
    elif kind == "rule" and any(each.on in ("slammed", "fell") for each in content.rule[name].triggers):
        yield "ground"


def _tricks_in(game: Playable, event: Event, party: Collection[int]) -> Iterator[str]:
    match event:
        case told.Attacked(outcome="miss" | "defended" | "stopped") if event.target.id in party:
            if any(_is_cover(game.content, term) for term in event.roll.terms):
                yield "cover"
            if any(term.value < 0 and _is_substance(game.content, term.source) for term in event.roll.terms):
                yield "substance"
        case told.Attacked(outcome="wound") if event.who.id in party:
            if any(_is_height(game.content, term) for term in event.roll.terms):
                yield "ground"
        case told.TileChanged() if isinstance(game.journal[-1].command, do.AttackTile | do.Work | do.Hurl):
            yield "object"
        case told.Harmed() if event.damage and not event.who.friend:
            if _is_substance(game.content, event.source):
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
