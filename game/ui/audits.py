"""A review of mods that takes in their sprites, ground and sounds. It needs no pygame."""

from collections.abc import Sequence

from game.content.review import Review, review
from game.ui.art import audit
from game.ui.atlas import looks as atlas
from game.ui.ground import looks as ground
from game.ui.sound import checking
from game.ui.vista import looks as vistas


def review_with_assets(mods: Sequence[str]) -> Review:
    errors = (audit.problems, ground.problems, atlas.problems, vistas.problems, checking.problems)
    return review(mods, errors, (audit.warnings,))
