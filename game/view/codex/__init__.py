"""The codex: a page for each entry of the loaded content. `python -m game.view.codex` writes the manual."""
