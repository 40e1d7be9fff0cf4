"""The screen for the codex, the in-game reference to rules, items and creatures.

The pages are written by `game/view/codex`; this package only shows them. `screen.py` handles browsing and
search, and `page.py` draws one page.
"""
