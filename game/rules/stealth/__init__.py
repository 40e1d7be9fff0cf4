"""How the people of a site or a town come to know that the party is there.

Each is unwary, suspicious, searching or fighting (`alertness.py`). Only those who are fighting take part in
a fight, and the rest are bystanders. `watching.py` has what bystanders see, `noise.py` what they hear,
`traces.py` the signs that they find, and `alarms.py` what they tell each other. `searching.py` moves them.
"""
