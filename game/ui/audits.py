"""A review of mods that takes in their sprites, ground and sounds. It needs no pygame."""

from collections.abc import Sequence

from game.content.review import Review, review
from game.ui.art import audit
from game.ui.ground import looks
from game.ui.sound import checking


def review_with_assets(mods: Sequence[str]) -> Review:
    return review(mods, (audit.problems, looks.problems, checking.problems), (audit.warnings,))
