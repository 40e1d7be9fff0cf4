"""Starts the game as `wasteworld` does, presses one key, prints a line once that is drawn, and quits."""

import os
import runpy
import sys

if __name__ == "__main__":
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from game.bench.desk import press
    from game.ui.window import Window

    key = sys.argv.pop(1)

    def run(window: Window) -> None:
        window.step()
        if press(window, key):
            print("drawn", flush=True)
        window.quit()

    Window.run = run  # type: ignore[method-assign, assignment]
    runpy.run_module("game", run_name="__main__")
