"""Widgets that several screens share: the event log, an item list and parts of a character sheet.

They know about the game's view and events. General controls, such as buttons, are in `ui/kit`.
"""
