"""Effects from content: where they come from, the modifiers that they give, and the verbs that they run."""
