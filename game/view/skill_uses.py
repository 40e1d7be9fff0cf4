"""Which skills the loaded content ever calls for."""

from functools import lru_cache

from game.content.library import KINDS, Content
from game.content.validation.references import references

# Entries of these kinds name a skill only to grant it, which does not count as a use.
_GIVERS = ("template", "pregen", "creature", "skill")


@lru_cache(maxsize=4)
def learnable(content: Content) -> list[str]:
    """The ids of the skills worth learning: those that some entry uses, or that have effects of their own."""
    entries = [content.ruleset, content.road]
    users = [*entries, *(e for kind in KINDS if kind not in _GIVERS for e in content.entries(kind).values())]
    rolled = {
        ref.id
        for entry in users
        for ref in references(entry)
        if ref.kind == "skill" and "skills" not in ref.path
    }
    active = {
        name for name, skill in content.skill.items() if skill.modifiers or skill.actions or skill.attacks
    }
    useful = (rolled | active) - content.skill_families
    return [name for name in content.skill if name in useful]
