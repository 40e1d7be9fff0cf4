"""The steps of a fight, from first sight to the spoils."""
