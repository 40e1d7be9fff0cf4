"""The schemas of the story: scenes and their verbs, quests, companions, hunts and legwork."""
