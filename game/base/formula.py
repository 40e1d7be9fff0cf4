"""Formulas in content, such as '2d6+2': arithmetic, comparisons, dice and named variables.

`Formula.parse` builds a small tree by precedence climbing, and never uses eval. `Formula.value` evaluates the
tree, and `Formula.spread` gives the exact chance of each result.
"""

import math
import operator
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, product, starmap

from game.base.words import counted

Names = Callable[[str], float]  # looks up a variable's value
Die = Callable[[int], int]  # rolls one die with that many sides

MAX_LENGTH = 200
MAX_DICE = 40
MAX_SIDES = 100
MAX_OUTCOMES = 1_000_000  # for all of a formula's dice together, since exact odds visit every outcome
_HUGE = 1e15
_TYPOGRAPHY = str.maketrans("×−–", "*--")

_TOKEN = re.compile(r"\s*(\d*d\d+\b|\d+\.\d+|\d+|[a-z_]+|[<>=!]=|[-+*/(),<>])")
_OPERATORS: dict[str, tuple[int, Callable[..., float]]] = {
    "<": (1, operator.lt),
    "<=": (1, operator.le),
    ">": (1, operator.gt),
    ">=": (1, operator.ge),
    "==": (1, operator.eq),
    "!=": (1, operator.ne),
    "+": (2, operator.add),
    "-": (2, operator.sub),
    "*": (3, lambda a, b: _bounded(a * b)),
    "/": (3, lambda a, b: _bounded(a / b) if b else 0),
}
_FUNCTIONS: dict[str, tuple[int, Callable[..., float]]] = {
    "min": (2, min),
    "max": (2, max),
    "abs": (1, abs),
    "floor": (1, math.floor),
    "if": (3, lambda test, yes, no: yes if test else no),
}


def _bounded(value: float) -> float:
    return value if -_HUGE <= value <= _HUGE else math.copysign(_HUGE, value)


@dataclass(frozen=True)
class _Dice:
    count: int
    sides: int


@dataclass(frozen=True)
class _Call:
    function: Callable[..., float]
    arguments: tuple["_Node", ...]


_Node = float | str | _Dice | _Call


class _FormulaParser:
    def __init__(self, text: str) -> None:
        self.names: set[str] = set()
        self.rolls = False
        self.outcomes = 1
        self.tokens: list[str] = []
        at = 0
        while at < len(text):
            match = _TOKEN.match(text, at)
            if not match:
                raise ValueError(f"cannot read '{text[at:].strip()}'")
            self.tokens.insert(0, match[1])
            at = match.end()

    def take(self, wanted: str | None = None) -> str:
        if not self.tokens or wanted not in (None, self.tokens[-1]):
            raise ValueError(f"'{wanted}' is missing" if wanted else "it ends too soon")
        return self.tokens.pop()

    def next_is(self, token: str) -> bool:
        return self.tokens[-1:] == [token]

    def expression(self, above: int = 0) -> _Node:
        """Parses operators whose precedence is higher than `above`."""
        left = self.atom()
        while self.tokens and self.tokens[-1] in _OPERATORS and _OPERATORS[self.tokens[-1]][0] > above:
            rank, function = _OPERATORS[self.take()]
            left = _Call(function, (left, self.expression(rank)))
        return left

    def atom(self) -> _Node:
        token = self.take()
        if token in ("-", "+"):
            return _Call(operator.neg if token == "-" else operator.pos, (self.atom(),))
        if token == "(":
            inner = self.expression()
            self.take(")")
            return inner
        if dice := re.fullmatch(r"(\d*)d(\d+)", token):
            count, sides = int(dice[1] or 1), int(dice[2])
            if not (1 <= count <= MAX_DICE and 1 <= sides <= MAX_SIDES):
                raise ValueError(f"dice run from 1d1 to {MAX_DICE}d{MAX_SIDES}")
            self.rolls = True
            self.outcomes *= count * (sides - 1) + 1
            if self.outcomes > MAX_OUTCOMES:
                raise ValueError(f"its dice can fall in more than {MAX_OUTCOMES:,} ways")
            return _Dice(count, sides)
        if token[0].isdigit():
            if float(token) > 1e9:
                raise ValueError("a number is too large")
            return float(token)
        if token in _FUNCTIONS:
            count, function = _FUNCTIONS[token]
            arguments: list[_Node] = []
            while not arguments or self.next_is(","):
                self.take("," if arguments else "(")
                arguments.append(self.expression())
            self.take(")")
            if len(arguments) != count:
                raise ValueError(f"{token} takes {counted(count, 'value')}, not {len(arguments)}")
            return _Call(function, tuple(arguments))
        if not token[0].isalpha():
            raise ValueError(f"'{token}' is out of place")
        if self.next_is("("):
            raise ValueError(f"'{token}' is not one of the functions, which are {', '.join(_FUNCTIONS)}")
        self.names.add(token)
        return token


def _no_names(name: str) -> float:
    return 0


def _no_dice(sides: int) -> int:
    raise AssertionError("a formula with dice was evaluated without a stream")


def _value(node: _Node, names: Names, die: Die) -> float:
    if isinstance(node, float):
        return node
    if isinstance(node, str):
        return names(node)
    if isinstance(node, _Dice):
        return sum(die(node.sides) for _ in range(node.count))
    if len(node.arguments) == 2:
        # Nearly every call has two arguments, and this is twice as quick as making a list of them.
        left, right = node.arguments
        return node.function(_value(left, names, die), _value(right, names, die))
    return node.function(*[_value(argument, names, die) for argument in node.arguments])


def _distribution(node: _Node, names: Names) -> dict[float, float]:
    """Returns the chance of each value that a node can take, before rounding."""
    if isinstance(node, float | str):
        return {_value(node, names, _no_dice): 1.0}
    if isinstance(node, _Dice):
        ways = [1]
        for _ in range(node.count):
            sums = [0] * node.sides + list(accumulate(ways + [0] * (node.sides - 1)))
            ways = [sums[at + node.sides] - sums[at] for at in range(len(sums) - node.sides)]
        return {node.count + above: count / node.sides**node.count for above, count in enumerate(ways)}
    result: dict[float, float] = defaultdict(float)
    spreads = [_distribution(argument, names) for argument in node.arguments]
    values = starmap(node.function, product(*spreads))
    chances = map(math.prod, product(*[spread.values() for spread in spreads]))
    for value, chance in zip(values, chances, strict=True):
        result[value] += chance
    return result


@dataclass(frozen=True)
class Formula:
    """A parsed formula. A result that is not whole rounds up, as in the rulebook."""

    text: str
    names: frozenset[str] = field(compare=False)
    rolls: bool = field(compare=False)  # whether it contains dice
    outcomes: int = field(compare=False, repr=False)  # in how many ways its dice can fall
    _root: _Node = field(compare=False, repr=False)

    @classmethod
    def parse(cls, source: str | int) -> "Formula":
        return cls._parse(str(source).strip().lower().translate(_TYPOGRAPHY))

    @classmethod
    @lru_cache(maxsize=4096)
    def _parse(cls, text: str) -> "Formula":
        try:
            if len(text) > MAX_LENGTH:
                raise ValueError(f"it is longer than {MAX_LENGTH} characters")
            if re.search(r"\d,\d", text) and "(" not in text:
                raise ValueError("a decimal is written with a point, not a comma")
            parser = _FormulaParser(text)
            root = parser.expression()
            if parser.tokens:
                raise ValueError(f"'{parser.tokens[-1]}' is out of place")
        except ValueError as error:
            raise ValueError(f"'{text[:60]}' is not a formula such as '2d6+2': {error}") from None
        return cls(text, frozenset(parser.names), parser.rolls, parser.outcomes, root)

    def value(self, names: Names = _no_names, die: Die = _no_dice) -> int:
        root = self._root
        result = root if isinstance(root, float) else _value(root, names, die)
        # Rounding is slow, and most results are whole already.
        return math.ceil(round(result, 9)) if result % 1 else int(result)

    def given(self, **names: float) -> int:
        """Evaluates a formula that has no dice with these variables, and caches the result."""
        return _given(self.text, *names.items())

    def spread(self, names: Names = _no_names) -> dict[int, float]:
        """The exact chance of each result."""
        result: dict[int, float] = defaultdict(float)
        for value, chance in _distribution(self._root, names).items():
            result[math.ceil(round(value, 9))] += chance
        return dict(result)

    def __str__(self) -> str:
        return self.text


@lru_cache(maxsize=1024)
def _given(text: str, *names: tuple[str, float]) -> int:
    return Formula.parse(text).value(dict(names).__getitem__)
