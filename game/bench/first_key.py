"""Starts the game as `wasteworld` does, presses one key, prints a line once that is drawn, and quits."""

import os
import sys

if __name__ == "__main__":
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from game.bench.desk import press
    from game.cli.main import main
    from game.ui.window import Window

    def run(window: Window) -> None:
        window.step()
        if press(window, sys.argv[1]):
            print("drawn", flush=True)
        window.quit()

    Window.run = run  # type: ignore[method-assign, assignment]
    raise SystemExit(main(sys.argv[2:]))
