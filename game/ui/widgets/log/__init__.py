"""The event log, which shows each roll in a form that can be checked against the rulebook.

`entries` words one event, with `sums` for its rolls, and `digest` merges repetitive events. `rows` lays out
and draws a row, and `panel.LogPanel` is the widget that screens use.
"""

from game.ui.widgets.log.panel import LogPanel

__all__ = ["LogPanel"]
