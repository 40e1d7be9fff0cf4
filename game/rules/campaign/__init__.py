"""The rules of the campaign: places, quests, scenes, travel and trade."""
