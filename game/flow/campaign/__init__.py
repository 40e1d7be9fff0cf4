"""The steps of the campaign.

`overworld.py` moves the party between places. Inside a town or site, `enter_leave.py` opens the level,
`residents.py` puts its people on it, `exploration.py` walks it and `shops.py` runs its shops. `narrator.py`
plays story scenes, `battles.py` starts fights, and `succession.py` handles the start and the hero's death.
The campaign's commands arrive in `command_handlers.py`.
"""
