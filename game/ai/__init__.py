"""The combat AI, which chooses commands using only what the actor's side has perceived.

Start at `tactics.decide`. Choices are compared by their worth in LF (Life Force, or hit points):
`actions/threats.py` values an attack, `actions/options.py` lists what an actor could do, and
`places/positions.py` scores places to stand. `plans.py` keeps what an actor has in mind between decisions,
and `standing_orders.py` runs the player's repeating orders.

`habits.py` and `urges.py` make a creature keep to its ways, `squads.py` shares out roles, `duties.py` reads
orders and objectives, `actions/manoeuvres.py` values what is done in place of an attack, and
`places/bad_ground.py` says where not to go. `forecast.py` works out the next phase, which the player is
shown.
"""
