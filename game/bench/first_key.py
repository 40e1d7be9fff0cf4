"""Starts the game as `wasteworld` does, presses one key and quits. Prints a line after each frame."""

import os
import runpy
import sys

if __name__ == "__main__":
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from game.bench.input_driver import press
    from game.ui.window import Window

    key = sys.argv.pop(1)

    def run(window: Window) -> None:
        window.step()
        print("ready", flush=True)
        window.devices.guard.update(1)  # The time that a player takes to notice a question is not measured.
        if press(window, key):
            print("answered", flush=True)
        window.quit()

    Window.run = run  # type: ignore[method-assign, assignment]
    runpy.run_module("game", run_name="__main__")
