"""The rules as a page of Markdown, for docs/rules.md."""

from itertools import groupby

from game.view.codex.book import Codex
from game.view.codex.page import CATEGORIES, Page

COMMAND = "python -m game.view.codex"
_OPENING = f"""# The rules

Generated from `content/core` by `{COMMAND}`. To change this page, edit the content and run that.

These are the rules of Waste World Lite as the game runs them. A **ruling** is what this project decided where
the tabletop rules are silent, unclear or made for a referee. The codex in the game has the same text, with
every modifier, item and creature, and with whatever mods add."""
_OPTIONS, _OTHERS = "Options", "Other rulings"


def _rule(page: Page) -> list[str]:
    return [f"### {page.name}", page.text, page.ruling and f"> **Ruling.** {page.ruling}"]


def _other_rulings(codex: Codex) -> list[str]:
    blocks = []
    for category in CATEGORIES:
        names: dict[str, list[str]] = {}
        for page in codex.by_kind[category.kind]:
            if page.ruling and category.kind not in ("rule", "option"):
                names.setdefault(page.ruling, []).append(page.name)
        if names:
            rows = (f"| {', '.join(on)} | {' '.join(ruling.split())} |" for ruling, on in names.items())
            table = "\n".join([f"| {category.singular} | Ruling |", "| --- | --- |", *rows])
            blocks += [f"### {category.title}", table]
    return blocks


def manual(codex: Codex) -> str:
    chapters = {
        section: [block for page in pages for block in _rule(page)]
        for section, pages in groupby(codex.by_kind["rule"], lambda page: page.facts.group)
    }
    chapters[_OPTIONS] = ["Each is off unless you choose it at the start of a game."]
    chapters[_OPTIONS] += [block for page in codex.by_kind["option"] for block in _rule(page)]
    chapters[_OTHERS] = ["Rulings on single skills, powers, items and creatures.", *_other_rulings(codex)]
    contents = " · ".join(f"[{title}](#{title.lower().replace(' ', '-')})" for title in chapters)
    blocks = [_OPENING, contents]
    for title, chapter in chapters.items():
        blocks += [f"## {title}", *chapter]
    return "\n\n".join(filter(None, blocks)) + "\n"
