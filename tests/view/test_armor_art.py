import pytest

from game.view.combat.field import field_view
from game.view.sheets import sheet
from tests.scene import Scene, person, who


@pytest.mark.parametrize(
    ("wearer", "shown"),
    [
        (person(), None),
        (person(kit=["lamellar"]), "lamellar"),
        (person(kit=[{"item": "lamellar", "place": "pack"}]), None),
        (who("skavenger_raider"), None),
        (who("skavenger_raider", kit=["flak_coat"]), "flak_coat"),
    ],
)
def test_worn_armor_is_shown_unless_the_figure_is_drawn_in_it(content, wearer, shown):
    s = Scene(content, "a..B", a=person(), B=wearer)
    token = next(token for token in field_view(s.ctx).tokens if token.id == s.B.id)
    assert token.armor_art == sheet(s.ctx, s.B).armor_art == shown
