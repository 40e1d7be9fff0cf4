"""Turns keyboard, mouse and gamepad events into presses."""
