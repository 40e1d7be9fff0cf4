"""Finds entries that load, but name something that can never match, so that part of them does nothing."""

from collections.abc import Iterator

from game.base.errors import suggestion
from game.content.library import Content
from game.content.problems import Problem

Finding = tuple[tuple[str, ...], Problem]  # the entry's key, and what is wrong with it


def warnings(content: Content) -> Iterator[Finding]:
    yield from _in_routines(content)
    yield from _in_circuits(content)
    yield from _in_templates(content)


def _in_routines(content: Content) -> Iterator[Finding]:
    known = {word for name, room in content.room.items() for word in (name, *room.tags)}
    for name, routine in content.routine.items():
        key = ("routine", name)
        for number, shift in enumerate(routine.shifts):
            for word in (word for word in shift.rooms if word not in known):
                message = f"no room has the id or tag '{word}'.{suggestion(word, known)}"
                yield key, content.problem(key, ["shifts", number, "rooms"], message)


def _in_circuits(content: Content) -> Iterator[Finding]:
    for name, site in content.site.items():
        key = ("site", name)
        for number, circuit in enumerate(site.interior.circuits if site.interior else ()):
            for feature in (circuit.machine, *circuit.feeds):
                if content.feature[feature].machine is None:
                    message = f"'{feature}' has no `machine`, so it carries no power."
                    yield key, content.problem(key, ["interior", "circuits", number], message)


def _in_templates(content: Content) -> Iterator[Finding]:
    for name, template in content.template.items():
        key = ("template", name)
        # A copy with names of its own inherits a list that has nothing to do with them, which is harmless.
        if not set(template.womens_names).isdisjoint(template.names):
            for stray in (each for each in template.womens_names if each not in template.names):
                message = f"'{stray}' is not among its `names`.{suggestion(stray, template.names)}"
                yield key, content.problem(key, ["womens_names"], message)
