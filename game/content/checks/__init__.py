"""Checks that a schema cannot express, mostly because they involve several entries.

`loading.py` runs `bounds`, `stages` and `worlds.missing_essentials` on every load. The rest are run by
`review.py`.
"""
