"""The campaign's own screens: the overworld, scenes, counters, the journal and the ending."""
