"""What an AI combatant could do from where it stands, each valued in LF.

Start at `options.py`, which lists them. `threats.py` values an attack, and `manoeuvres.py` what is done in
place of one.
"""
