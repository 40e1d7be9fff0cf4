"""What each side sees, hears and remembers.

Each side keeps a `Sighting` of every foe that it knows of. `senses.py` updates those without dice, and
`detection.py` makes the rolls to notice a foe. `recall.py` and `charting.py` keep what the player is told to
what the party knows. `viewshed.py` finds which ground is in sight.
"""
