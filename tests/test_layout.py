"""Rules of the source's layout that no linter checks."""

import ast
import re
from collections import Counter
from pathlib import Path
from typing import get_args

from game import Command
from game.content.schema import verbs

PACKAGE = Path(__file__).parents[1] / "game"


def test_two_classes_share_a_name_only_where_a_command_and_a_verb_do():
    sources = (path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    names = Counter(name for source in sources for name in re.findall(r"^class (\w+)", source, re.MULTILINE))
    commands = {kind.__name__ for kind in get_args(Command)}
    allowed = commands & {kind.__name__ for kind in get_args(verbs.EffectVerb)}
    assert {name for name, count in names.items() if count > 1 + (name in allowed)} == set()


def test_every_package_says_what_it_is_for():
    silent = [
        path for path in PACKAGE.rglob("__init__.py") if not ast.get_docstring(ast.parse(path.read_bytes()))
    ]
    assert silent == []
