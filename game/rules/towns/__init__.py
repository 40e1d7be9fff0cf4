"""Living towns: who keeps which shop and when, theft, witnesses and the guards.

Start at `townsfolk.py`. The scenes that use these rules are opened by `flow/campaign/streets.py`.
"""
