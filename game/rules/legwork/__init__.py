"""Finding out about a mark: the facts (`clues.py`), the ways to learn them, and the rivals on the same paper.

`inquiries.py` says what can be tried, where and at what odds, and `errands.py` carries it out.
"""
