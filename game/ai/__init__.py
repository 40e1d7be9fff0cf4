"""How other characters choose, from what they perceive."""
