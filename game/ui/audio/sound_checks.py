"""Finds mistakes in the sounds of the game and its mods. It needs no sound device."""

from collections.abc import Iterator
from typing import get_args

from game.base.errors import GameError, suggestion
from game.content.library import KINDS, Content
from game.content.problems import Problem
from game.protocol.events import Handling, Landing, Outcome, Pace
from game.ui.audio import traits
from game.ui.audio.bank import LONGEST_FILE, OCCASIONS, Bank
from game.ui.audio.recordings import SUFFIXES, read_recording

# The words that come from the game itself rather than from content.
_WORDS = {
    *(word for words in (Handling, Landing, Outcome, Pace) for word in get_args(words)),
    *("any", "close", "ranged", "thrown", "mind", "heavy", "silent", "friend", "riding"),
    *("press", "refuse", "open", "roll", "fumble", "megasuccess", "emptied", "throw", "fall", "healed"),
    *("noticed", "warning", "credits", "xp", "doorway"),
    *("worked", "botched", "power_lost", "power_restored"),
    *("broken", "worked", "violent"),
    *("title", "ending", "obituary", "abroad", "fight", "indoors", "night", "town", "site"),
}


def _vocabulary(content: Content) -> set[str]:
    """Every trait that a rule could match."""
    words = set(_WORDS)
    for kind in KINDS:
        for name, entry in content.entries(kind).items():
            words |= traits.of_page(content, f"{kind}.{name}") | traits.of_action(content, entry)
    return words | {status.art for status in content.status.values()}


def _missing(bank: Bank, kind: str, name: str) -> Iterator[str]:
    if name and name not in bank.recipes[kind]:
        yield f"there is no {kind} '{name}'.{suggestion(name, bank.recipes[kind])}"


def _recipe_problems(bank: Bank, kind: str, name: str) -> Iterator[str]:
    recipe = bank.recipes[kind][name]
    if recipe.file in bank.files:
        try:
            read_recording(bank.files[recipe.file], LONGEST_FILE[kind])
        except GameError as error:
            yield f"{recipe.file} {error}"
    elif recipe.file:
        yield f"there is no file '{recipe.file}' in assets/sounds.{suggestion(recipe.file, bank.files)}"
    if kind == "sound" and recipe.like:
        yield from _missing(bank, kind, recipe.like)
        if (base := bank.sounds.get(recipe.like)) and base.like:
            yield f"'{recipe.like}' is itself like another. Name a sound that has layers or a file"
    for part in recipe.parts if kind == "music" else ():
        yield from _missing(bank, "sound", part.sound)


def problems(content: Content) -> list[Problem]:
    bank = Bank(content.assets)
    found = list(bank.faults())
    modded = {asset.source for asset in content.assets}
    # A mod may remove content that the game's own rules name; those rules then never match.
    written = {path: file for path, file in bank.written.items() if file.source in modded}
    vocabulary = _vocabulary(content) if any(path[0] == "when" for path in written) else set()
    for path, file in written.items():
        if path[0] == "when":
            _, occasion, words = path
            messages = list(_missing(bank, OCCASIONS[occasion], file.tables["when"][occasion][words]))
            unknown = [word for word in words.split() if word not in vocabulary]
            messages += [
                f"nothing is described as '{word}'.{suggestion(word, vocabulary)}" for word in unknown
            ]
        else:
            messages = list(_recipe_problems(bank, *path))
        found += [file.problem(path, f"{'.'.join(path[:2])}: {message}") for message in messages]
    used = {recipe.file for recipes in bank.recipes.values() for recipe in recipes.values()}
    for name, asset in bank.files.items():
        if name.lower().endswith(SUFFIXES) and name not in used:
            found.append(
                Problem(asset.source, 1, f'nothing plays it. Give a recipe the line file = "{name}"')
            )
    return found
