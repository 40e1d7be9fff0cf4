"""Effects from content: where they come from, the modifiers that they give, and the verbs that they run.

Rules, skills, items, statuses and terrain are all effects. `sources.py` gathers those that apply to an actor
into its `Traits`, and `trait_cache.py` caches them. `modifiers.py` works out numbers from them. `actions.py`,
`reactions.py` and `triggers.py` decide when a list of verbs runs, and `verbs.py` runs it.
"""
