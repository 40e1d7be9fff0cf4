"""A file that was copied inside a mod never doubles its patches unnoticed."""

import pytest

from game import ContentError, load_content
from game.content.review import review

PATCH = '[item.assault_rifle]\npatch = true\nmultiply.cost = 2\nextend.tags = ["dear"]\n'
GUN = '[item.gun]\ncopy_from = "assault_rifle"\nadd.cost = 1\n'


@pytest.mark.parametrize("name", ["a - Copy.toml", "a (1).toml", "old/a.toml", "unrelated.toml"])
def test_a_copied_file_counts_once(mod, name):
    copy = f"# saved again\n{PATCH}{GUN}".replace("\n", "\r\n").encode("utf-16")
    found = review([mod(PATCH + GUN, files={name: copy})])
    items = found.loading.checked().item
    assert (items["assault_rifle"].cost, items["gun"].cost) == (1200, 1201)
    assert items["assault_rifle"].tags.count("dear") == 1
    (warning,) = found.warnings
    assert warning.file.replace("\\", "/").endswith(name)
    assert "says the same as" in warning.message


@pytest.mark.parametrize("name", ["a - Kopie.toml", "Copy of a.toml", "a.sync-conflict-1.toml"])
def test_an_edited_copy_is_an_error_that_names_both_files(mod, name):
    with pytest.raises(ContentError, match=rf"{name}:3: .*a\.toml:3 changes this too.*Delete one"):
        load_content([mod(PATCH, files={name: PATCH.replace("2", "3")})])


def test_two_different_files_can_change_one_figure_with_a_warning(mod):
    other = '[item.assault_rifle]\npatch = true\nmultiply.cost = 3\nextend.tags = ["rare"]\n'
    found = review([mod(PATCH, files={"b.toml": other})])
    assert found.loading.checked().item["assault_rifle"].cost == 3600
    assert [(each.line, "both changes count" in each.message) for each in found.warnings] == [(3, True)]


def test_two_mods_can_make_the_same_change(mod):
    assert load_content([mod(PATCH), mod(PATCH, name="two")]).item["assault_rifle"].cost == 2400
