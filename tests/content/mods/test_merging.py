from pathlib import Path

import pytest

from game import Game, load_content
from game.content.library import KINDS, SINGLETONS
from game.content.loading import load
from game.content.merging.clashes import clashes
from game.content.validation.explaining import DIRECTIVES, EDITS
from game.protocol.commands import Begin, PickCharacter

SWORD = "[item.sword]\npatch = true\n"


def faults(*mods):
    return [(Path(p.file).parent.name, p.line, p.message) for p in load(mods).problems]


def test_no_field_has_a_name_that_merging_takes():
    for model in (KINDS | SINGLETONS).values():
        assert not model.model_fields.keys() & {*EDITS, *DIRECTIVES}


def test_every_edit(mod, content):
    text = """
        [item.gun]
        copy_from = "assault_rifle"
        multiply = { cost = 1.001, weight = 0.3, attack.range = 1.5 }
        add = { cost = -1, attack.damage = 2, tier = 1 }
        remove = { tags = ["gun"], attack.fire = true }
        extend = { tags = ["old"], marks = ["rusty"] }
        [creature.wastehound]
        patch = true
        attacks.1.damage = "2M"
        extend.attacks = [{ name = "Claw" }, { name = "Tail" }]
        [creature.pup]
        copy_from = "wastehound"
        remove.attacks = [{ name = "Claw" }]
        [ruleset]
        patch = true
        multiply.body.lf = 2
        [encounter.rat_foragers]
        remove = true
        [weather.mist]
        replace = true
        name = "Fog"
        weight = 1
    """
    made, rifle = load_content([mod(text)]), content.item["assault_rifle"]
    gun = made.item["gun"]
    assert (gun.name, gun.cost, gun.tier) == ("Gun", rifle.cost, rifle.tier + 1)
    assert gun.weight == pytest.approx(rifle.weight * 0.3)
    assert (gun.attack.range.value(), str(gun.attack.damage), gun.attack.fire) == (750, "1M+2", None)
    assert (gun.tags, gun.marks) == (["rifle", "old"], ["rusty"])
    assert [(a.name, str(a.damage)) for a in made.creature["pup"].attacks] == [
        ("Bite", "2M"),
        ("Tail", "None"),
    ]
    assert made.ruleset.body.lf.given(st=1) == 24
    assert "rat_foragers" not in made.encounter
    assert (made.weather["mist"].name, made.weather["mist"].tags) == ("Fog", [])
    after = load_content()
    assert all(after.entries(kind) == content.entries(kind) for kind in KINDS)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('extend.tagz = ["a"]', "Did you mean 'tags'"),
        ('extend.tags = "a"', "takes a list"),
        ("extend.tags = [1]", "extend.tags.1: should be text"),
        ('remove.tags = ["nothing"]', 'has no "nothing"'),
        ("remove.cost = true", "is required"),
        ("add.name = 1", "only a number"),
        ('add.cost = "ten"', "should be a number"),
        ("add.cost = -99999", "greater than or equal to 0"),
        ('damage = "2M"', "Did you mean 'attack.damage'"),
        ('attack.damag = "2M"', "Did you mean 'damage'"),
        ('triggers = [{ on = "wounded", do = [{ verb = "aply" }] }]', "Did you mean 'apply'"),
        ('attack.on_hit = [{ verb = "summon", creature = "demon", count = "40d6" }]', "the limit is 100"),
        ("reload_cost = 99999999999999999999", "too large"),
    ],
)
def test_a_bad_edit_is_placed_and_named(mod, line, said):
    ((_, at, message),) = faults(mod(SWORD + line))
    assert at == 3
    assert said in message


def test_a_list_has_no_member_past_its_end(mod):
    text = "[creature.wastehound]\npatch = true\nattacks.2.count = 2"
    ((_, line, message),) = faults(mod(text))
    assert (line, "this is a list of 1" in message) == (3, True)


def test_removing_what_is_in_use_names_the_user(mod):
    found = faults(mod("[item.medgel]\nremove = true"))
    assert {at[:2] for at in found} == {("one", 2)}
    assert any("still used by road.staples" in message for *_, message in found)


def test_two_mods_add_to_one_list_and_a_clash_names_the_winner(mod):
    one = mod(SWORD + 'extend.marks = ["a"]\nadd.tier = 1\ncost = 1\nweight = 2')
    text = SWORD + 'extend.marks = ["b"]\nadd.tier = 1\ncost = 2\nweight = 2'
    loading = load([one, mod(text, "two")])
    sword = loading.checked().item["sword"]
    assert (sword.marks, sword.cost) == (["a", "b"], 2)
    (clash,) = clashes(loading.merge)
    assert (clash.line, clash.message[-10:]) == (5, "'two' wins")
    assert not clashes(load([mod(text, "two", 'after = ["one"]'), one]).merge)


def test_requirements_are_fetched_and_go_first(mod, home):
    (home / "mods").mkdir(parents=True)
    for version in ("1.9", "1.10"):
        Path(mod(SWORD + "cost = 10", "base", f'version = "{version}"')).rename(home / "mods" / f"b{version}")
    made = load_content([mod(SWORD + "add.cost = 1", head='requires = ["base >= 1.10"]')])
    assert (list(made.mods), made.item["sword"].cost) == (["core", "base", "one"], 11)
    assert "its version is 1.10" in faults(mod(head='requires = ["base >= 2"]'))[0][2]
    assert "'nowhere', which is missing" in faults(mod(head='requires = ["nowhere"]'))[0][2]
    assert "circle" in faults(mod(head='requires = ["two"]'), mod("", "two", 'after = ["one"]'))[0][2]


def test_dropping_keeps_only_what_is_kept_patched_or_named(mod, content):
    head = 'drop = { event = true, contract = true }\nkeep.event = [{ on = "sprung" }, "waste_cairn_*"]'
    made = load_content([mod("[event.waste_cairn]\npatch = true", head=head)])
    traps = {name for name, event in content.event.items() if event.on == "sprung"}
    assert {*traps, "waste_cairn", "waste_cairn_keeper", made.campaign.opening} <= made.event.keys()
    assert not made.contract
    assert sum(event.on == "travel" for event in made.event.values()) < 5


def test_a_renamed_id_is_followed_by_a_save(mod, tmp_path):
    def issue(name, more=""):
        return mod(f"""
            [item.{name}]
            copy_from = "assault_rifle"
            {more}
            [ruleset]
            patch = true
            extend.generation.kit = ["{name}"]
        """)

    game = Game.new(1, mods=[issue("old_gun")])
    game.submit(PickCharacter("lara"))
    game.submit(Begin())
    game.save(tmp_path / "run.wwsave")
    game.close()
    issue("new_gun", 'renamed_from = ["old_gun"]')
    hero = Game.load(tmp_path / "run.wwsave")._ctx.hero
    held = {*(item.kind for item in hero.items), *hero.reloads}
    assert held & {"old_gun", "new_gun"} == {"new_gun"}
