"""The steps of the campaign: the overworld, scenes, levels and counters."""
