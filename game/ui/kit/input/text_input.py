"""Switches the system's text input on for a text field, and off for commands.

While it is on, an input method such as Pinyin may swallow keys. Starting it opens the Steam Deck's keyboard.
While it is off, SDL does not say which symbol a key types with Shift or AltGr. So it stays on for layouts
such as German, French and Russian, whose symbols are not where a US keyboard has them. The input methods
for Chinese, Japanese and Korean normally sit on a layout like the US one.
"""

import pygame

from game.ui.kit.input.keys import has_us_symbols, is_typing, typed_by


class TextInput:
    def __init__(self) -> None:
        self.on = True  # SDL starts with it on.
        self._field: pygame.Rect | None = None

    def differs(self, field: pygame.Rect | None) -> bool:
        """Whether `switch` has anything to do."""
        return field != self._field or self.on != _should_be_on(field)

    def switch(self, field: pygame.Rect | None) -> None:
        """Turns text input on or off. `field` is the active text field's area in points, or None."""
        opened = field is not None and self._field is None
        was_on, self.on, self._field = self.on, _should_be_on(field), field
        if field is not None:
            pygame.key.set_text_input_rect(field)
        if opened or (self.on and not was_on):
            pygame.key.start_text_input()
        elif not self.on:
            pygame.key.stop_text_input()

    def with_text(self, events: list[pygame.Event]) -> list[pygame.Event]:
        """Returns the events, with a text event made for each typing key while text input is off.

        A field that is about to open then loses none of the typing.
        """
        if self.on:
            return events
        completed = []
        for event in events:
            if event.type != pygame.TEXTINPUT:
                completed.append(event)
            if event.type == pygame.KEYDOWN and is_typing(event) and (text := typed_by(event)):
                completed.append(pygame.Event(pygame.TEXTINPUT, text=text))
        return completed


def _should_be_on(field: pygame.Rect | None) -> bool:
    return field is not None or not has_us_symbols()
