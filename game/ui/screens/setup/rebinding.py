"""The dialog that waits for the player to press a command's new key."""

from game.ui import kit
from game.ui.kit.input.bindings import COMMANDS
from game.ui.window import Window


def command_key(window: Window, name: str) -> str:
    """Returns the label of the key that a command is bound to."""
    return kit.key_name_label(window.keymap.key_for(COMMANDS[name].key))


class RebindScreen(kit.Screen):
    overlay = True
    help_page = kit.HelpPage("changing a key", "If another command has the key that you press, the two swap.")

    def __init__(self, window: Window, name: str) -> None:
        self.window = window
        self.name = name

    def draw(self, canvas: kit.Canvas) -> None:
        body = kit.dialog(canvas, COMMANDS[self.name].label, (520, 190), on_close=self.close)
        now = kit.TextRun(command_key(self.window, self.name), "amber")
        kit.cut_top(body, kit.paragraph(canvas, body, ["Press the key to use in place of ", now], "large").h)
        fixed = "Enter, Esc, the arrows, the digits, the number pad, F1, F5, F6 and F11 keep their uses."
        kit.paragraph(canvas, body, fixed, "body", "dim")

    def on_key(self, key: str) -> bool:
        window = self.window
        if window.devices.by_pad:
            return False
        meant = window.keymap.meaning(key)
        window.settings.keys = window.keymap.rebound(self.name, key)
        self.close()
        window.save_settings()
        for name, command in COMMANDS.items():
            if command.key == meant and name != self.name:
                window.toast(f"“{command.label}” had that key. It is now on {command_key(window, name)}.")
        return True
