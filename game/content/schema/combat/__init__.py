"""The schemas of a fight: terrain, substances, scenery, habits, objectives and end rules."""
