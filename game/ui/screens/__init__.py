"""The game's screens, in a folder for each subject.

Each is a `kit.Screen` that draws the game's view and sends commands through `AppContext.submit`.
`ui/routing.py` picks the screen that fits the game's state. `ui/navigation.py` says how one opens another.
"""
