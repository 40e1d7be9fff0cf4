"""Writes docs/rules.md from the core content."""

import sys
from pathlib import Path

from game.base.errors import GameError
from game.content.loading import load_content
from game.view.codex.book import Codex
from game.view.codex.manual import manual


def main() -> None:
    path = Path(__file__).resolve().parents[3] / "docs" / "rules.md"
    try:
        path.write_text(manual(Codex(load_content())), encoding="utf-8", newline="\n")
    except (GameError, OSError) as error:
        sys.exit(f"The manual was not written: {error}")
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
