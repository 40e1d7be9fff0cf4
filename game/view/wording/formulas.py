"""Words a formula for the player, such as "level × 20 m".

The formula's text is parsed as a Python expression, and `_Writer` walks the tree. Common shapes get a phrase
of their own, such as "half ST", and brackets are added by precedence.
"""

import ast
import re

from game.base.formula import Formula
from game.content.schema.conditions import Who
from game.view.wording.phrases import Voice, readable

# {whose} is dropped where the bearer's own figure is obviously meant.
NAMES = {
    "st": "{whose} ST",
    "dx": "{whose} DX",
    "in": "{whose} IN",
    "pw": "{whose} PW",
    "lf": "{whose} LF",
    "max_lf": "{whose} full LF",
    "ar": "AR",
    "load": "{whose} load in kg",
    "arm_st": "{whose} arm ST",
    "large": "(1 if {who} large)",
    "level": "{level}",
    "skill": "{skill}",
    "successes": "successes",
    "distance": "the distance in metres",
    "allies": "the number of allies beside the target",
    "targets": "the number of targets",
    "bound": "the number of others already covered",
    "day": "the day",
    "act": "the act of the campaign",
    "credits": "credits carried",
    "bank": "credits in the bank",
    "xp": "unspent XP",
    "companions": "the number of companions",
    "contracts": "the number of contracts done",
    "shortage": "the shortage in percent",
    "standing": "standing",
    "wounds": "the LF that the party has lost, machines aside",
    "markup": "the percent that the town adds at this service",
    "dry_days": "days since water",
    "watchers": "people watching",
    "fine": "the unpaid fine",
    "lull": "hours until the landmark has more to offer",
    "hours_away": "hours until the mark is home",
    "bribe": "what the mark offers",
    "paper_known": "1 if the dossier says whether the paper lied",
    "paper_lied": "1 if the mark is innocent",
    "bolting": "1 if the mark is making for the bolt-hole",
    "crew_left": "how many of the mark's crew are left",
    "raided": "1 if the mark's crew has been fought",
    "opens_in": "hours until the shop opens",
    "locked": "1 if the shop is locked",
    "shelf_worth": "the worth of what is on the shelf",
    "case_worth": "the worth of what is in the case",
    "till_worth": "credits in the till",
    "purse_worth": "credits in their purse",
    "water": "the land's water",
    "reward": "the reward",
    "danger": "the danger",
}
_SIGNS: dict[type, tuple[str, int]] = {
    ast.Add: ("+", 2),
    ast.Sub: ("−", 2),
    ast.Mult: ("×", 3),
    ast.Div: ("÷", 3),
}
_COMPARISONS: dict[type, str] = {
    ast.Lt: "is below",
    ast.LtE: "is at most",
    ast.Gt: "is above",
    ast.GtE: "is at least",
    ast.Eq: "is",
    ast.NotEq: "is not",
}
_SHARES = {2: "half", 3: "a third of", 4: "a quarter of"}


def _tree(formula: Formula) -> ast.expr:
    """Parses a formula as Python.

    It is upper-cased so that `if` and `in` are not keywords, and dice become names such as `_1D6`.
    """
    text = re.sub(r"\b(\d*)D(\d+)\b", lambda dice: f"_{dice[1] or 1}D{dice[2]}", formula.text.upper())
    return ast.parse(re.sub(r"(?<![\w.])0+(?=\d)", "", " ".join(text.split())), mode="eval").body


class _Writer:
    """Words a formula's tree. With `owned`, the bearer's figures get a possessive, as in "your ST"."""

    def __init__(self, voice: Voice, owned: bool = False) -> None:
        self.voice, self.owned = voice, owned

    def write(self, node: ast.expr, above: int = 0, unit: str = "") -> str:
        """Words a node, in brackets if its precedence is lower than `above`."""
        words, precedence = self._with_precedence(node, unit)
        return f"({words})" if precedence < above else words

    def _with_precedence(self, node: ast.expr, unit: str) -> tuple[str, int]:
        """Returns a node's words and their precedence, from 0 (a function call) to 5 (a number or name)."""
        write = self.write
        match node:
            case ast.Constant(value=int() | float() as number):
                return f"{number:,}{unit}", 5
            case ast.Name(id=name):
                return self._name(name.lower()) + unit, 5
            case ast.UnaryOp(op=op, operand=operand):
                return ("−" if isinstance(op, ast.USub) else "") + write(operand, 4, unit), 4
            case ast.BinOp(ast.Constant(int(times)), ast.Mult(), ast.Name("LARGE" | "OTHER_LARGE" as name)):
                return self._name(name.lower())[1:-1].replace("1", f"{times}{unit}", 1), 2
            case ast.BinOp(
                ast.Constant(int(times)) as factor,
                ast.Mult(),
                ast.Call(ast.Name("MAX"), [ast.Constant(int(least)), inner]),
            ):
                return f"{write(inner, 3)} × {write(factor, 0, unit)} (at least {times * least:,}{unit})", 2
            case ast.BinOp(ast.Constant() as factor, ast.Mult(), ast.Name() as name):
                return f"{write(name)} × {write(factor, 0, unit)}", 3
            case ast.BinOp(ast.Name() as name, ast.Div(), ast.Constant(int(parts))) if parts in _SHARES:
                return f"{_SHARES[parts]} {write(name)}{unit}", 3
            case ast.Call(
                ast.Name("FLOOR"), [ast.BinOp(ast.Name("DISTANCE"), ast.Div(), ast.Constant() as step)]
            ):
                return f"1{unit} for each full {write(step)} m of distance", 4
            case ast.BinOp(left, op, right):
                sign, precedence = _SIGNS[type(op)]
                tight = isinstance(op, ast.Sub | ast.Div)
                return (
                    f"{write(left, precedence)} {sign} {write(right, precedence + tight)}{unit}",
                    precedence,
                )
            case ast.Compare(ast.BinOp(ast.Constant(int(parts)), ast.Mult(), part), [test], [whole]) if (
                parts in _SHARES
            ):
                return f"{write(part)} {_COMPARISONS[type(test)]} {_SHARES[parts]} {write(whole, 4)}", 1
            case ast.Compare(left, tests, rights):
                rest = (f"{_COMPARISONS[type(t)]} {write(r, 2)}" for t, r in zip(tests, rights, strict=True))
                return " ".join([write(left, 2), *rest]), 1
            case ast.Call(ast.Name(function), arguments):
                return self._call(function, arguments, unit), 0
        raise AssertionError(f"a parsed formula holds {ast.dump(node)}")

    def _call(self, function: str, arguments: list[ast.expr], unit: str) -> str:
        if function in ("MIN", "MAX"):
            arguments = sorted(arguments, key=lambda node: isinstance(node, ast.Constant))
        parts = [self.write(node, 1, unit) for node in arguments]
        match function:
            case "MIN" | "MAX":
                return f"{parts[0]} (at {'most' if function == 'MIN' else 'least'} {parts[1]})"
            case "FLOOR":
                return f"{parts[0]} (rounded down)"
            case "ABS":
                return f"{parts[0]} (ignoring its sign)"
        return f"{parts[1]} if {self.write(arguments[0], 1)}, otherwise {parts[2]}"

    def _name(self, name: str) -> str:
        if name.startswith("_"):
            return name[1:]
        who: Who = "other" if name.startswith("other_") else "self"
        words = NAMES.get(name.removeprefix("other_"), "{level}" if name == "n" else readable(name))
        if name == "successes" and self.owned:
            return "the number of successes"
        voice = self.voice
        whose = voice.whose(who) if self.owned or who == "other" else ""
        return words.format(
            whose=whose, who=voice.clause(who, "are"), level=voice.level, skill=voice.skill
        ).strip()


def amount(voice: Voice, formula: Formula, unit: str = "") -> str:
    """Words a formula as a quantity, such as "1d6 + ST", or with a unit, "level × 20 m"."""
    return _Writer(voice).write(_tree(formula), unit=f"\N{NO-BREAK SPACE}{unit}" if unit else "")


def bonus(voice: Voice, formula: Formula, above: int = 0) -> str:
    """Words a formula with its sign, such as "+2" or "−level".

    With `above` 1, a worded function call is bracketed.
    """
    words = _Writer(voice).write(_tree(formula), above)
    return words if words.startswith("−") else f"+{words}"


def is_sum(formula: Formula) -> bool:
    tree = _tree(formula)
    return isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Add | ast.Sub)


def term(voice: Voice, formula: Formula) -> str:
    """Words a formula to follow another term, such as " + level" or " − 4"."""
    words = bonus(voice, formula, 1)
    return f" {words[0]} {words[1:]}"


def formula_clause(voice: Voice, formula: Formula) -> str:
    """A formula that is true or false, as a clause."""
    tree = _tree(formula)
    words = _Writer(voice, owned=True).write(tree)
    return words if isinstance(tree, ast.Compare) else f"{words} is not 0"
