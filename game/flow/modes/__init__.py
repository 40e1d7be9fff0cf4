"""The modes other than the campaign: the Long Road and the tutorial.

The campaign reuses the Long Road's camp commands (`camp.py`) and its encounters (`long_road.py`).
"""
