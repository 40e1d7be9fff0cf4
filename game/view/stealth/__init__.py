"""What the player can know of a level's watchers: where they look, and what they would notice.

Only the people whom the party has in sight count, and only ground that it has explored.
"""
