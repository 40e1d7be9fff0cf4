"""Draws what lies on tiles or hangs over them: fire, smoke, gas, liquids, ice and current.

Start at `painter.SubstancePainter`. A layer of the view becomes a `coverage.Coverage`, and its `art` picks
its looks in assets/ground/substances.toml. `pools` are painted into the cached ground, so they cost nothing
in a frame. `vapour`, `flames` and `motes` move, and are drawn over it.
"""
