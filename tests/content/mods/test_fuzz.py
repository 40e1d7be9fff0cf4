"""Whatever is fed to the loader, the merge and the parsers, the result is content or a placed error."""

import json
import math
import random
from contextlib import suppress

import pytest

from game.base.damage import Damage
from game.base.folders import CONTENT
from game.base.formula import Formula
from game.content.loading import load
from game.content.merging.clashes import clashes
from game.content.reading.files import parse_file, parse_leniently
from game.content.reading.positions import key_lines
from game.content.review import review
from game.content.validation.explaining import DIRECTIVES, EDITS
from game.content.validation.shapes import raw_references

SAMPLES = [path.read_bytes() for path in sorted((CONTENT / "frontier").glob("*.toml"))]
SCRAPS = [
    *"[]{}\"'=,.#\n\\ 0-“\0é",
    '"""',
    "'''",
    "[[",
    "]]",
    "2d6",
    "\ufeff",
    "1979-05-27",
    "nan",
    "\\u001b",
]
TERMS = [
    *"+-*/(),<×",
    "d",
    "D6",
    "2d6",
    "40d100",
    "0",
    "1.5",
    "999999999",
    "st",
    "if(",
    "min(",
    "m",
    " ",
    "²",
    "٣",
]
VALUES = [
    True,
    False,
    0,
    -1,
    2,
    1.5,
    10**30,
    "",
    "2d6",
    "1M",
    "sword",
    "é",
    [],
    [1],
    ["a"],
    [[]],
    [{}],
    {},
    {"1": 2},
]


def rounds(quick, long):
    return pytest.mark.parametrize("count", [quick, pytest.param(long, marks=pytest.mark.soak)])


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths(inner, (*path, key))


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(inner)}" for key, inner in value.items()) + "}"
    return "[" + ", ".join(map(toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


@rounds(600, 100_000)
def test_formulas_and_ratings(count):
    luck, parsed = random.Random(1), 0
    for _ in range(count):
        text = "".join(luck.choices(TERMS, k=luck.randint(0, 7)))
        with suppress(ValueError):
            assert Damage.parse(text) == Damage.parse(str(Damage.parse(text)))
        try:
            formula = Formula.parse(text)
        except ValueError as error:
            assert "is not a formula" in str(error)
            continue
        parsed += 1
        spread = formula.spread(lambda _: 10**9)
        assert formula.value(lambda _: 10**9, lambda sides: luck.randint(1, sides)) in spread
        assert math.isclose(sum(spread.values()), 1)
    assert parsed > count / 50


@rounds(500, 50_000)
def test_mangled_files(count):
    luck, whole = random.Random(2), 0
    for _ in range(count):
        data = luck.choice(SAMPLES)
        for _ in range(luck.randint(1, 3)):
            at = luck.randrange(len(data))
            scrap = luck.choice(SCRAPS).encode() if luck.random() < 0.9 else luck.randbytes(2)
            data = data[:at] + scrap + data[at + luck.choice((0, 0, 1, 9)) :]
        problems = []
        file = parse_leniently("a", data, problems)
        assert all(1 <= problem.line <= file.text.count("\n") + 1 for problem in problems)
        if not problems and "\ufffd" not in str(file.tables):
            whole += 1
            assert {*key_lines(file.text), ()} == set(paths(file.tables))
    assert whole > count / 10


def scribble(luck, content, keys, number):
    """A patch or a copy of a real entry, with random values at real paths."""
    key = luck.choice(keys)
    table = content.written[key].table
    copied = len(key) == 2 and luck.random() < 0.5
    fields = {("copy_from",): key[1]} if copied else {("patch",): True}
    for _ in range(luck.randint(1, 2)):
        path = luck.choice([*paths(table), *((word,) for word in DIRECTIVES)])
        steps = [str(step + 1) if isinstance(step, int) else step for step in path]
        start = luck.choice([[], [], *([edit] for edit in EDITS)])
        if (start or steps) and all((start + steps)[0] != other[0] for other in fields):
            fields[(*start, *steps)] = luck.choice(VALUES)
    lines = [f"{'.'.join(map(json.dumps, path))} = {toml(value)}" for path, value in fields.items()]
    return "\n".join([f"[{key[0]}.copy_{number}]" if copied else f"[{'.'.join(key)}]", *lines])


@rounds(1, 60)
def test_random_edits(count, content, mod):
    luck, keys = random.Random(3), list(content.written)
    by_kind = [[key for key in keys if key[0] == kind] for kind in dict.fromkeys(key[0] for key in keys)]
    for _ in range(count):
        mods = []
        for name in ("one", "two"):
            files = {
                f"{n}.toml": scribble(luck, content, luck.choice(by_kind), f"{name}{n}") for n in range(60)
            }
            mods.append(mod(name=name, files=files))
        found = review(mods)
        assert found.errors
        assert all(problem.line >= 1 and "TOML" not in problem.message for problem in found.errors)
        assert clashes(load(mods).merge) == clashes(found.loading.merge)


@pytest.mark.soak
def test_a_broken_entry_is_searched_for_the_same_ids_as_a_sound_one():
    loading = load()
    for key, entry in loading.entries.items():
        found = raw_references(type(entry), loading.merge.drafts[key].table)
        assert sorted(each[1:] for each in found) == sorted(each[1:] for each in loading.named[key]), key


@pytest.mark.soak
def test_every_key_of_the_base_game_is_found_on_its_line():
    for path in (CONTENT / "core").rglob("*.toml"):
        file = parse_file(path.name, path.read_bytes())
        lines = file.text.split("\n")
        for keys in paths(file.tables):
            if keys and isinstance(keys[-1], str) and "\\" not in keys[-1]:
                assert keys[-1] in lines[file.line_of(keys) - 1]
