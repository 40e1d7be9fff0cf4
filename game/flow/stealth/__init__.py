"""The steps of sneaking about a level. The rules are in `rules/stealth/`."""
