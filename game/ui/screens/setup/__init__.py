"""The screens that set a game up: settings, mods, rules and the arena."""
