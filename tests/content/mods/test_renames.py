"""A mod that was written for an entry's old id follows `renamed_from`."""

import pytest

from game import load_content
from game.content.loading import load

RENAMED = """
    [item.new_gun]
    copy_from = "assault_rifle"
    renamed_from = ["old_gun"]
    [skill.new_lore]
    copy_from = "survival"
    renamed_from = ["old_lore"]
    [template.krok]
    patch = true
    extend.kit = ["new_gun"]
    [creature.sage]
    copy_from = "devil_scorpion"
    skills.new_lore = 1
"""


@pytest.fixture
def addon(mod):
    return lambda text, head="": [mod(RENAMED), mod(text, "two", head)]


def kit(entry):
    return [each.item for each in entry.kit]


def test_a_patch_and_a_copy_reach_the_renamed_entry(addon):
    content = load_content(
        addon('[item.old_gun]\npatch = true\ncost = 7\n[item.mine]\ncopy_from = "old_gun"')
    )
    assert (content.item["new_gun"].cost, content.item["mine"].cost) == (7, 7)
    assert "old_gun" not in content.item


def test_references_follow_in_lists_keys_and_edits(addon):
    text = """
        [template.cyborg]
        patch = true
        extend.kit = ["old_gun", { item = "old_gun" }]
        [template.krok]
        patch = true
        remove.kit = ["old_gun"]
        [creature.sage]
        patch = true
        add.skills.old_lore = 2
    """
    content = load_content(addon(text))
    assert kit(content.template["cyborg"])[-2:] == ["new_gun", "new_gun"]
    assert "new_gun" not in kit(content.template["krok"])
    assert content.creature["sage"].skills["new_lore"] == 3


def test_a_fault_in_such_a_patch_is_reported_where_it_was_written(addon):
    (problem,) = load(addon('[item.old_gun]\npatch = true\ncost = "dear"')).problems
    assert (problem.line, problem.message.split(":")[0]) == (3, "item.old_gun.cost")


def test_a_manifest_drops_an_entry_by_its_old_id(mod):
    renamer = mod('[item.new_gun]\ncopy_from = "assault_rifle"\nrenamed_from = ["old_gun"]')
    assert "new_gun" not in load_content([renamer, mod("", "two", 'drop.item = ["old_gun"]')]).item


def test_an_entry_that_takes_the_old_id_keeps_it(addon):
    text = """
        [item.old_gun]
        copy_from = "sword"
        [template.cyborg]
        patch = true
        extend.kit = ["old_gun"]
    """
    assert kit(load_content(addon(text)).template["cyborg"])[-1] == "old_gun"


def test_a_second_rename_by_another_mod_carries_the_first_along(addon):
    text = """
        [item.newest_gun]
        copy_from = "new_gun"
        renamed_from = ["new_gun"]
        [item.new_gun]
        remove = true
    """
    content = load_content(addon(text))
    assert kit(content.template["krok"])[-1] == "newest_gun"
    assert content.renamed["item", "old_gun"] == content.renamed["item", "new_gun"] == "newest_gun"


def test_two_entries_cannot_claim_one_old_id(addon):
    (problem,) = load(addon('[item.rival]\ncopy_from = "sword"\nrenamed_from = ["old_gun"]')).problems
    assert "'old_gun' has been renamed to 'new_gun' already" in problem.message
