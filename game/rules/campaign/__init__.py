"""The rules of the campaign: places, quests, scenes, travel and trade.

`facts.py` answers basic questions about the campaign, and nearly everything else here uses it. `world_map.py`
and `travel_routes.py` cover the overworld, and `levels.py` covers the inside of a site or town. Scenes and
quests are in `story`. The steps that drive all of this are in `game/flow/campaign`.
"""
