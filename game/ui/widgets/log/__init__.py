"""The log: one row for each roll, in a form that can be checked against the book."""

from game.ui.widgets.log.panel import LogPanel

__all__ = ["LogPanel"]
