"""Collects all errors, clashes and warnings for a set of mods, as `wasteworld check` lists them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from game.base.errors import suggestion
from game.base.memory import gc_paused
from game.content.checks import crimes, set_pieces, stray_words, substances, terrain, worlds
from game.content.checks.reach import unreachable, unset_flags
from game.content.library import KINDS, SINGLETONS, Content
from game.content.loading import LoadResult, load
from game.content.merging.clashes import clashes
from game.content.mods import Mod
from game.content.problems import Problem
from game.content.schema.manifest import Manifest

Audit = Callable[[Content], Iterable[Problem]]


@dataclass(frozen=True)
class Review:
    loading: LoadResult
    errors: list[Problem]
    """Only those that are also in `loading.problems` stop a game from starting."""
    clashes: list[Problem]
    warnings: list[Problem]


def _likely_mistakes(mod: Mod, loading: LoadResult) -> Iterator[Problem]:
    """Yields warnings about things that load, but are probably not what the mod's author meant."""
    for key in mod.head.tables:
        if key not in (*Manifest.model_fields, *KINDS, *SINGLETONS):
            yield mod.head.problem([key], f"'{key}' is not read.{suggestion(key, Manifest.model_fields)}")
    for member in mod.members:
        if member.name.lower().endswith((".toml.txt", ".toml.rtf", ".tml")):
            yield Problem(member.source, 1, "this file is not read, as its name does not end in .toml")
    faulty = {problem.file for problem in loading.problems}
    for file in loading.files[mod]:
        if not file.tables and file.source not in faulty:
            yield Problem(file.source, 1, "this file defines nothing")
    has_toml = any(member.is_toml and member.source != mod.head.source for member in mod.members)
    if not (has_toml or mod.assets or mod.manifest.requires or mod.manifest.drop):
        yield Problem(mod.head.source, 1, "this mod has no other .toml file, so it adds nothing")


def _sorted_unique(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line))


def review(names: Sequence[str], strict: Sequence[Audit] = (), lenient: Sequence[Audit] = ()) -> Review:
    """Loads and checks the mods. Raises UnknownId for a mod that is not found.

    `strict` holds extra checks whose findings are errors, and `lenient` those whose findings are warnings.
    """
    with gc_paused():
        return _review(load(names), strict, lenient)


def _review(loading: LoadResult, strict: Sequence[Audit], lenient: Sequence[Audit]) -> Review:
    errors = list(loading.problems)
    warnings = [warning for mod in loading.mods for warning in _likely_mistakes(mod, loading)]
    warnings += loading.merge.warnings
    if content := loading.content:
        errors += [
            problem
            for audit in (
                worlds.problems,
                set_pieces.problems,
                terrain.problems,
                substances.problems,
                crimes.problems,
                *strict,
            )
            for problem in audit(content)
        ]
        warnings += [problem for audit in lenient for problem in audit(content)]
    if not loading.problems:
        # With mods on, skip base game entries that no mod changed: a mod that removes much of the base
        # game need not tidy up what that leaves unused.
        idle = (*substances.idle_reactions(content), *stray_words.warnings(content)) if content else ()
        for key, problem in (*unreachable(loading), *unset_flags(loading), *idle):
            if len(loading.mods) == 1 or loading.merge.drafts[key].layers[-1].mod is not loading.mods[0]:
                warnings.append(problem)
    return Review(
        loading, _sorted_unique(errors), _sorted_unique(clashes(loading.merge)), _sorted_unique(warnings)
    )
