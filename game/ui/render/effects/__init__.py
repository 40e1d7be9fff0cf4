"""Visual effects on the tactical map: light, weather, shots, dice and the marks that a fight leaves.

The rules finish a command before any of it is shown. `timing` then gives each event a time, and
`playback.Playback` animates the events over the final view, using `poses`, `shots` and `captions`. `lighting`
works out the light on each tile, and `ground_cache` keeps the lit ground between frames.
"""
