"""Gives key presses names that are the same on every keyboard layout.

Letters are "f", "shift+f" and "ctrl+f". Digits and symbols are themselves: "7", "?", "+". The number pad
is "kp0" to "kp9". The rest are "enter", "escape", "space", "tab", "shift+tab", "up", "pageup", "f1"...
Ctrl, Alt and Cmd are always part of the name, so a shortcut of the desktop's never gives a plain command.
"""

from string import ascii_lowercase

import pygame

from game.ui.kit.input import gamepad
from game.ui.kit.input.bindings import Keymap

_NAMED = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "escape",
    pygame.K_SPACE: "space",
    pygame.K_TAB: "tab",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
} | {getattr(pygame, f"K_F{n}"): f"f{n}" for n in range(1, 13)}
_NUMPAD = {getattr(pygame, f"K_KP{n}"): n for n in range(10)}
_NUMPAD_MOVES = {1: "end", 2: "down", 3: "pagedown", 4: "left", 6: "right", 7: "home", 8: "up", 9: "pageup"}
_LETTER_KEYS = dict(enumerate(ascii_lowercase, pygame.KSCAN_A))
_DIGIT_KEYS = dict(enumerate("1234567890", pygame.KSCAN_1))
_SYMBOL_KEYS = {
    pygame.KSCAN_COMMA: ",<",
    pygame.KSCAN_PERIOD: ".>",
    pygame.KSCAN_SLASH: "/?",
    pygame.KSCAN_SEMICOLON: ";:",
    pygame.KSCAN_APOSTROPHE: "'\"",
    pygame.KSCAN_LEFTBRACKET: "[{",
    pygame.KSCAN_RIGHTBRACKET: "]}",
    pygame.KSCAN_GRAVE: "`~",
}
# These keys only change the view, so on any layout they may also mean what they do on a US keyboard.
_VIEW_KEYS = {pygame.KSCAN_MINUS: "-", pygame.KSCAN_EQUALS: "=", pygame.KSCAN_APOSTROPHE: "'"}
_US_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))
# Indexed by a character, this says whether the current layout has it on the US keyboard's slash key.
_ON_SLASH_KEY = pygame.key.ScancodeWrapper([place == pygame.KSCAN_SLASH for place in range(512)])
_ALT_GR = pygame.KMOD_RALT | pygame.KMOD_MODE
_LABELS = {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "delete": "Del",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "-": "−",
} | {f"kp{n}": f"Pad {n}" for n in range(10)}


class _Labelling:
    """How the keys of the screen that is being drawn are shown. The window sets it."""

    keymap = Keymap()
    by_pad = False


def set_key_labelling(keymap: Keymap, by_pad: bool) -> None:
    """Sets the keymap and the device that `key_label` uses for the screen about to be drawn."""
    _Labelling.keymap, _Labelling.by_pad = keymap, by_pad


def key_label(key: str) -> str:
    """Returns the label to show for a default key: the player's own key, or their gamepad's button."""
    if _Labelling.by_pad and key in gamepad.LABELS:
        return gamepad.LABELS[key]
    return key_name_label(_Labelling.keymap.key_for(key))


def key_name_label(key: str) -> str:
    """A key's name as it is printed on the key."""
    modifier, plus, rest = key.partition("+")
    if modifier and plus:
        return f"{modifier.capitalize()}+{key_name_label(rest)}"
    return _LABELS.get(key, key.capitalize())


def has_us_symbols() -> bool:
    """Whether the keyboard's layout has its symbols where a US keyboard does, going by the slash."""
    return _ON_SLASH_KEY[pygame.K_SLASH]


def typed_by(event: pygame.Event) -> str:
    """The character that a press types, if any."""
    typed: str = event.unicode if event.unicode.isprintable() else ""
    # While text input is off, pygame reports Shift+/ as "/".
    if (
        event.mod & pygame.KMOD_SHIFT
        and typed in _US_SHIFTED
        and ord(typed) == event.key
        and has_us_symbols()
    ):
        return _US_SHIFTED[typed]
    return typed


def _modifier_prefix(mod: int) -> str:
    """Returns the held modifiers other than Shift as the start of a key name, such as "ctrl+alt+"."""
    prefix = "cmd+" if mod & pygame.KMOD_GUI else ""
    # Windows reports AltGr as Ctrl with the right Alt.
    if mod & pygame.KMOD_CTRL and not mod & _ALT_GR:
        prefix += "ctrl+"
    if mod & (pygame.KMOD_LALT | _ALT_GR):
        prefix += "alt+"
    return prefix


def key_names(event: pygame.Event) -> list[str]:
    """Returns the names that a press may have, best first. Only the first that a screen uses is acted on."""
    typed, held, shift = typed_by(event), _modifier_prefix(event.mod), bool(event.mod & pygame.KMOD_SHIFT)
    prefix = f"{held}shift+" if shift else held
    if event.key in _NAMED:
        return [prefix + _NAMED[event.key]]
    if event.key in _NUMPAD:
        digit = _NUMPAD[event.key]
        return [f"{prefix}kp{digit}", prefix + (typed or _NUMPAD_MOVES.get(digit, str(digit)))]
    if typed.isascii() and typed.isalpha():
        return [prefix + typed.lower()]
    symbol = typed if typed.isascii() else ""
    if held == "alt+" and symbol and ord(event.unicode) != event.key:
        return [symbol]  # AltGr or Option has made the key type another symbol.
    if not symbol:
        if pygame.K_a <= event.key <= pygame.K_z:
            return [prefix + chr(event.key)]
        if event.scancode in _LETTER_KEYS:
            return [prefix + _LETTER_KEYS[event.scancode]]
        if event.scancode in _SYMBOL_KEYS:
            symbol = _SYMBOL_KEYS[event.scancode][shift]
    names = [symbol]
    if not shift:
        # On AZERTY the digits need Shift, but a numbered choice comes before the key's own symbol.
        names = [_DIGIT_KEYS.get(event.scancode, ""), symbol, _VIEW_KEYS.get(event.scancode, "")]
    return [held + name for name in dict.fromkeys(names) if name]


def is_typing(event: pygame.Event) -> bool:
    """Whether the press belongs to a text field, when there is one."""
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_RALT:
        return False
    if event.unicode:
        return bool(event.unicode.isprintable())
    return event.key not in _NAMED and event.key not in _NUMPAD
