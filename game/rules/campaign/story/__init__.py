"""Scenes, quests and the verbs that change a campaign."""
