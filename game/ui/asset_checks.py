"""Checks mods, including their sprites, map art and sounds. It does not need pygame."""

from collections.abc import Sequence

from game.content.review import Review, review
from game.ui.audio import sound_checks
from game.ui.render.atlas import looks as atlas
from game.ui.render.ground import looks as ground
from game.ui.render.sprites import sprite_checks
from game.ui.render.vista import looks as vistas


def review_with_assets(mods: Sequence[str]) -> Review:
    errors = (sprite_checks.problems, ground.problems, atlas.problems, vistas.problems, sound_checks.problems)
    return review(mods, errors, (sprite_checks.warnings,))
