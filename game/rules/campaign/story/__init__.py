"""Scenes, quests and the verbs that change a campaign.

A scene is a text with choices. `scenes.py` works out which choices are open, `consequences.py` previews what
each would do, and `verbs.py` carries out the one that is taken. `quests.py` tracks quests and contracts, and
`naming.py` fills names into their text.
"""
