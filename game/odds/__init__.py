"""The odds calculator: one attack, staged outside any game and judged by the real rules."""
