"""Drawing tools shared by the tactical map and the overworld map.

`camera` converts between tiles and screen pixels, and `pen` draws lines and labels. `markings` builds paths
and cursors from those, and `haze` draws drifting weather.
"""
