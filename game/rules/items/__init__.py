"""Items: owning, using, mending and pricing them.

`gear.py` has the basic operations on an inventory. `inventory_actions.py` and `market.py` build the player's
commands on those, and `weapons.py` lists the attacks that an actor's items and other effects give.
"""
