"""Buttons, lists and the other controls.

Each control is a function that draws on a `Canvas` and registers its clicks and keys for that frame. A
control that must remember something takes a state object, such as `ListState`, which the screen keeps.
"""
