"""The camp screen, where the party rests, trades and trains between fights.

Start at `screen.py`. It draws the picture with `scene.py`, the sidebar with `party.py`, and its tabs with
`routes.py` and `list_rows.py`. The campaign's shops and camps extend it, in `../campaign/shop.py`.
"""
