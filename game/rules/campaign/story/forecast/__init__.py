"""The dry run behind `consequences.py`. A new verb needs a case in `of_effects.py` or `of_story.py`."""
