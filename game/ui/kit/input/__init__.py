"""Turns keyboard, mouse and gamepad events into actions on the last drawn frame.

Start with `devices.py`, which queues the events and passes each to `keyboard.py`, `pointer.py` or
`gamepad.py`. `keys.py` names key presses, `bindings.py` applies the player's rebindings, and `guard.py`
ignores presses that come too soon after a question appears.
"""
