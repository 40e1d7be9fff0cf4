"""Files of one mod that are copies of each other.

File managers and sync tools leave such copies beside the original. Both would be read, and a patch that
adds, multiplies or extends would then count twice.
"""

from collections.abc import Iterator
from pathlib import PurePath

from game.content.merging.drafts import EntryLayer
from game.content.merging.edits import leaves
from game.content.problems import Problem
from game.content.reading.files import TomlFile


def without_copies(files: list[TomlFile], warnings: list[Problem]) -> list[TomlFile]:
    """Leaves out files with the same content as another. The shortest path is taken for the original."""
    originals: dict[str, TomlFile] = {}
    copies: set[TomlFile] = set()
    for file in sorted(files, key=lambda file: len(file.source)):
        if file.tables and (original := originals.setdefault(repr(file.tables), file)) is not file:
            copies.add(file)
            message = f"this file is not read, as it says the same as {original.source}"
            warnings.append(Problem(file.source, 1, message))
    return [file for file in files if file not in copies]


def _named_as_a_copy(file: TomlFile, original: TomlFile) -> bool:
    """Whether the name is like "guns - Copy", "guns (1)", "guns.old" or "Copy of guns", in any language."""
    name, stem = PurePath(file.source).stem, PurePath(original.source).stem
    return name.startswith((f"{stem} ", f"{stem}(", f"{stem}.")) or name.endswith(f" {stem}")


def _cumulative_edits(layer: EntryLayer) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yields (path, member) for each edit that would count twice if repeated. Only lists have a member."""
    for edit in ("add", "multiply", "extend"):
        for path, value in leaves(layer.table[edit], (edit,)) if edit in layer.table else ():
            if isinstance(value, list):
                yield from ((path, repr(member)) for member in value)
            else:
                yield path, ""


def report_repeats(layers: list[EntryLayer], errors: list[Problem], warnings: list[Problem]) -> None:
    """Finds the edits that two files of one mod both make, as an original and its edited copy would.

    If one file is named as a copy of the other, nobody can tell which is current, so that is an error.
    """
    firsts: dict[object, EntryLayer] = {}
    for layer in sorted(layers, key=lambda layer: len(layer.file.source)):
        for path, member in _cumulative_edits(layer):
            first = firsts.setdefault((layer.key, path, member), layer)
            if first is layer:
                continue
            message = f"{first.file.source}:{first.file.line_of((*first.key, *path))} changes this too"
            if _named_as_a_copy(layer.file, first.file):
                cause = f"{message}, and this file is named as a copy of that one"
                errors.append(
                    layer.problem(path, f"{cause}. Delete one, or rename this if both should count")
                )
            else:
                warnings.append(layer.problem(path, f"{message}, and both changes count"))
