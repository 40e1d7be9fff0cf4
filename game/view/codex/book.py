"""All the pages together: their order, the links between them, and searching."""

import unicodedata
from collections import defaultdict
from functools import cached_property, lru_cache

from game.content.library import Content
from game.view.codex.page import CATEGORIES, Page
from game.view.codex.writing import write_page
from game.view.wording.phrases import plain

# These groups of pages come first, in the order that a newcomer needs. Others follow in content order.
_FIRST_GROUPS = {
    "rule": ("Rolls", "Characters", "Combat", "Shooting", "Close combat", "Wounds", "Psionics"),
    "item": ("Guns", "Hand weapons", "Grenades", "Armor", "Fittings", "Cybernetics", "Gear"),
}
_KEPT_IN_ORDER = ("rule", "option", "fire_type", "light", "weather")
_PLAIN_FORMS = str.maketrans({"−": "-", "’": "'"})


def search_form(text: str) -> str:
    """Normalises text for searching and sorting: lower case, with no accents or extra spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_FORMS))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def _in_order(kind: str, pages: list[Page]) -> list[Page]:
    groups = list(dict.fromkeys([*_FIRST_GROUPS.get(kind, ()), *(page.facts.group for page in pages)]))
    if kind not in _KEPT_IN_ORDER:
        pages = sorted(pages, key=lambda page: search_form(page.name))
    return sorted(pages, key=lambda page: groups.index(page.facts.group))


class Codex:
    def __init__(self, content: Content) -> None:
        self.by_kind = {
            kind: _in_order(kind, [write_page(content, kind, key) for key in content.entries(kind)])
            for kind in (category.kind for category in CATEGORIES)
        }
        self.categories = [category for category in CATEGORIES if self.by_kind[category.kind]]
        self.pages = {page.key: page for pages in self.by_kind.values() for page in pages}
        self._neighbours: dict[str, set[str]] = defaultdict(set)
        for page in self.pages.values():
            for key in {*page.links(), *page.facts.related} - {page.key}:
                self._neighbours[page.key].add(key)
                self._neighbours[key].add(page.key)

    def see_also(self, key: str) -> list[Page]:
        """The pages that this one leads to, and those that lead to it."""
        return [page for page in self.pages.values() if page.key in self._neighbours[key]]

    def search(self, typed: str) -> list[Page]:
        """The pages that contain every word typed. Matches in the name come first."""
        phrase = search_form(typed)
        words = phrase.split()
        ranked = []
        for key, (name, summary, body) in self._index.items():
            if words and all(word in name or word in body for word in words):
                tests = (
                    name == phrase,
                    name.startswith(phrase),
                    f" {phrase}" in name,
                    all(word in name for word in words),
                    phrase in summary,
                    phrase in body,
                    True,
                )
                ranked.append((tests.index(True), self.pages[key]))
        return [page for _, page in sorted(ranked, key=lambda pair: pair[0])]

    @cached_property
    def _index(self) -> dict[str, tuple[str, str, str]]:
        """Each page's name, summary and full text, normalised for searching."""
        return {
            key: (
                search_form(page.name),
                search_form(page.text),
                search_form(plain(" ".join(page.passages()))),
            )
            for key, page in self.pages.items()
        }


@lru_cache(maxsize=2)
def codex_of(content: Content) -> Codex:
    return Codex(content)
