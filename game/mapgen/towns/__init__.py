"""What is added to a district's bare streets: a landmark, shops, homes and people. Start at `building.py`."""
