"""Plays whole bot runs and reports on them.

`runs.py` plays one run, `tally.py` and `damage.py` count what happens during it, and `summary.py` combines
many runs for the `simulate` command.
"""
