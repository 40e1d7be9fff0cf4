"""Effects, ambience and music, made from the recipes in assets/sounds."""
