"""The codex: the in-game encyclopedia, with a page generated for each entry of the loaded content.

`writing.py` builds one `Page` from the facts that `items.py`, `people.py`, `places.py` and `traits.py` give
for each kind of entry. `book.py` collects, links and searches the pages. `python -m game.view.codex` writes
the rules pages to docs/rules.md.
"""
