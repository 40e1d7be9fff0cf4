"""Lines of sight, paths and positions on the tactical map.

`line_of_sight.py` holds `TerrainGrid`, which answers questions about sight and cover. `pathfinding.py` finds
routes, and `straight_paths.py` is a faster version for a single goal. `positioning.py` moves actors who are
not walking.
"""
