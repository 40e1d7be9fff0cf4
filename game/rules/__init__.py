"""The rules: checks, modifiers, combat, perception, effect verbs and odds."""
