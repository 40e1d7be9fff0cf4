"""Checks that substances can be told apart, and that reactions can happen and bar no way."""

from collections.abc import Iterator

from game.base.errors import suggestion
from game.content.library import Content
from game.content.merging.drafts import Key
from game.content.problems import Problem


def problems(content: Content) -> Iterator[Problem]:
    owners: dict[str, str] = {}
    for name, substance in content.substance.items():
        if (owner := owners.setdefault(substance.status, name)) != name:
            message = f"the substance '{owner}' has this status already, and each needs its own."
            yield content.problem(("substance", name), ["status"], message)
    for name, reaction in content.reaction.items():
        if reaction.leaves and not content.terrain[reaction.leaves].move_cost:
            message = f"'{reaction.leaves}' cannot be walked on, so it could cut a goal off."
            yield content.problem(("reaction", name), ["leaves"], message)


def idle_reactions(content: Content) -> Iterator[tuple[Key, Problem]]:
    """Yields a warning for each reaction whose `meets` is a tag that nothing has."""
    tags = {tag for substance in content.substance.values() for tag in substance.tags}
    tags |= {tag for material in content.material.values() for tag in material.tags}
    for name, reaction in content.reaction.items():
        if reaction.meets is not None and reaction.meets not in tags:
            message = f"no substance or material has the tag '{reaction.meets}'."
            key = ("reaction", name)
            yield key, content.problem(key, ["meets"], message + suggestion(reaction.meets, sorted(tags)))
