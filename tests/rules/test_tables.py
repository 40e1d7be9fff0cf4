"""Every figure that the book prints."""

import pytest

from game.protocol.commands import Improve
from game.protocol.rolls import total
from game.rules.characters import create, experience, stats
from game.rules.items import gear
from tests.scene import duel, person


def rows(ctx):
    """A table with cells split by bars. Whole numbers are read as such."""
    cells = [[cell.strip() for cell in line.split("|")] for line in ctx.strip().splitlines()]
    return [
        pytest.param(*[int(c) if c.lstrip("-").isdigit() else c for c in row], id=row[0]) for row in cells
    ]


def sheet(s, actor):
    ctx = s.ctx
    return (
        *actor.scores.values(),
        actor.lf,
        stats.walk(ctx, actor),
        total(stats.armor_terms(ctx, actor)),
    )


PREGENS = {
    "dv_108": ("panzer", (4, 0, -1, 0, 18, 8, 10), "awareness 3 blade 3 rifle 1 robomancy 2"),
    "magda_stern": (
        "cyborg",
        (0, 2, 0, 0, 10, 6, 3),
        "dodge 1 handgun 1 rifle 1 shadowing 3 streetwise 2 survival 3 tracking 3 unarmed_combat 1",
    ),
    "lara": (
        "hydran",
        (1, 2, 0, 0, 12, 5, 6),
        "awareness 2 climbing 1 dodge 1 leadership 1 rifle 2 stealth 2 survival 3 unarmed_combat 3",
    ),
    "karina": (
        "ikarean",
        (1, 3, 0, 0, 12, 5, 6),
        "aerobatics 2 battlesuit_ikarean 3 courtier 3 lore_ancients 1 lore_demons 2 lore_poison 3 "
        "appraise_value 1 gamble 2 fast_talk 1 navigator 3 thrown_weapons 1",
    ),
    "khia": (
        "ronin",
        (1, 2, 0, 0, 12, 5, 6),
        "blade 2 forceblade 2 unarmed_combat 1 martial_arts 1 quick_draw_forceblade 1 driving 2 handgun 2 "
        "courtier 3 survival 1",
    ),
    "shantach": ("krok", (2, 2, -2, 0, 14, 6, 5), "unarmed_combat 1 dodge 2 heavy_weapon 1 survival 1"),
}


@pytest.mark.parametrize("name", PREGENS)
def test_pregenerated_characters(content, name):
    s = duel(content, name, person())
    skills = " ".join(f"{skill} {level}" for skill, level in s.a.skills.items())
    assert (s.a.origin, sheet(s, s.a), skills) == PREGENS[name]


# Points, abilities, skills, gear beyond a rebreather and clothing, and disadvantages.
TEMPLATES = {
    "cyborg": (
        "1d6",
        "hardy",
        "dodge handgun rifle shadowing streetwise survival tracking unarmed_combat",
        "assault_rifle blaster_pistol light_ceramic bionic_arm@3 bionic_arm@3 retractable_claws bionic_leg@2 "
        "bionic_leg@2 super_leap bionic_eye iris targeting_eye survival_suit",
        "hunted bad_reputation",
    ),
    "hydran": (
        "1d6+1",
        "dark_sight fast_healing hardy lightsleep claws",
        "awareness climbing dodge leadership rifle stealth survival unarmed_combat",
        "heavy_carapace symbsuit carapace_claws assault_rifle survival_suit",
        "dark_secret prejudiced_against code_of_honor",
    ),
    "ikarean": (
        "1d6+2",
        "beautiful",
        "aerobatics battlesuit_ikarean courtier lore_ancients lore_demons lore_poison appraise_value gamble "
        "fast_talk navigator thrown_weapons",
        "ikarean_battlesuit hea_grenade*5 web_grenade*5 plasma_grenade*5 drakonium_cell survival_suit",
        "prejudiced_against obsession",
    ),
    "krok": (
        "2d6",
        "armor bloodhound_scent claws fangs fast_healing hardy spiked_tail",
        "unarmed_combat dodge heavy_weapon survival",
        "heavy_machine_gun hea_grenade*10",
        "hideous overconfident",
    ),
    "panzer": (
        "2d6",
        "armor",
        "awareness blade rifle robomancy",
        "bionic_eye energy_scan iris scanner targeting_eye telescopic_eye chainsword railgun medium_ceramic "
        "repair_tools spare_parts*4",
        "positronic_brain robotic_body",
    ),
    "psycher": (
        "1d6",
        "psyker",
        "lore_ancients lore_demons handgun",
        "autopistol dagger light_ceramic psiscreen@3 survival_suit",
        "prejudiced_against paranoia",
    ),
    "ronin": (
        "2d6",
        "ambidextrous",
        "blade forceblade unarmed_combat martial_arts quick_draw_forceblade "
        "driving handgun courtier survival",
        "forceblade blaster_pistol medium_ceramic survival_suit",
        "bad_reputation dark_secret code_of_honor_samurai",
    ),
    "skavenger": (
        "2d6",
        "hardy",
        "driving rifle handgun quick_draw_autopistol stealth thrown_weapons awareness mek navigator survival",
        "wheeled_bike assault_rifle autopistol hea_grenade*5 hide_armor survival_suit",
        "prejudiced_against obligation paranoia",
    ),
    "wastelander": (
        "1d6+2",
        "dark_sight sense_of_direction",
        "awareness climbing healing rifle survival navigator lore_desert stealth",
        "medium_carapace symbsuit camocloak desert_senses assault_rifle survival_suit",
        "code_of_honor_wastelander obligation",
    ),
}


@pytest.mark.parametrize("name", TEMPLATES)
def test_templates(content, name):
    points, abilities, skills, kit, flaws = TEMPLATES[name]
    ctx = duel(content, person(), person()).ctx
    actor, _ = create.roll_template(ctx, name)
    items = [i.kind + f"@{i.level}" * bool(i.level) + f"*{i.count}" * (i.count > 1) for i in actor.items]
    assert content.template[name].points.text.replace(" ", "") == points
    assert {s.id for s in ctx.traits(actor).sources if s.kind == "ability"} == set(abilities.split())
    assert set(actor.skills) == set(skills.split())
    assert sorted(items) == sorted([*kit.split(), "rebreather", "clothing"])
    assert set(actor.disadvantages) == set(flaws.split())
    assert ctx.has(actor, "human") == (name not in ("krok", "panzer"))


@pytest.mark.parametrize(
    ("name", "skill", "close", "reach", "damage", "letter", "cost", "kind"),
    rows("""
        assault_rifle     | rifle        |  30 |  500 | 1M   | F |  600 | slug
        autopistol        | handgun      |  15 |  100 | 1M   | X |  150 | slug
        blaster           | rifle        |  30 | 1000 | 1M+2 | F | 2000 | energy
        blaster_pistol    | handgun      |  20 |  200 | 1M+2 | X | 1000 | energy
        laser_pistol      | handgun      |  30 | 1000 | 1M   | S |  700 | energy
        laser_rifle       | rifle        |  50 | 5000 | 1M   | F | 1400 | energy
        heavy_machine_gun | heavy_weapon | 100 | 1000 | 1M+2 | O | 1000 | slug
        railgun           | rifle        |  50 | 1000 | 2M   | S | 1200 | slug
        shotgun           | rifle        |  30 |   60 | 1M+2 | X |  300 | slug
    """),
)
def test_guns(content, name, skill, close, reach, damage, letter, cost, kind):
    item = content.item[name]
    gun = item.attack
    assert (gun.skill, gun.close_range, gun.range.value(), str(gun.damage)) == (skill, close, reach, damage)
    assert (content.fire_type[gun.fire].letter, item.cost) == (letter, cost)
    assert ("energy" in gun.tags, "pistol" in gun.tags) == (kind == "energy", skill == "handgun")


@pytest.mark.parametrize(
    ("name", "skill", "damage", "cost", "hands"),
    rows("""
        chainsword     | blade          | 1M+4 |  600 | 1
        dagger         | blade          | 1M   |   10 | 1
        forceblade     | forceblade     | 1M   | 1000 | 1
        power_gauntlet | unarmed_combat | 2M+2 | 1500 | 1
        sword          | blade          | 1M   |   60 | 1
        axe            | bludgeon       | 1M   |   60 | 1
        club           | bludgeon       | 1M   |   60 | 1
        greatsword     | blade          | 1M+1 |  100 | 2
        greataxe       | bludgeon       | 1M+1 |  100 | 2
        halberd        | bludgeon       | 1M+1 |  100 | 2
        unarmed        | unarmed_combat | 0.5M |    0 | 1
    """),
)
def test_close_weapons(content, name, skill, damage, cost, hands):
    item = content.item[name]
    assert (item.attack.skill, str(item.attack.damage), item.cost, item.hands) == (skill, damage, cost, hands)


@pytest.mark.parametrize(
    ("name", "ar", "cost"),
    rows("""
        hide_armor            |  1 |   100
        light_carapace        |  2 |   500
        medium_carapace       |  4 |  1000
        heavy_carapace        |  6 |  2000
        light_ceramic         |  3 |   400
        medium_ceramic        |  6 |   800
        heavy_ceramic         |  9 |  1500
        promethean_battlesuit | 10 | 10000
        ikarean_battlesuit    |  6 |  2000
    """),
)
def test_armor(content, name, ar, cost):
    s = duel(content, person(kit=[name]), person())
    assert (sheet(s, s.a)[-1], content.item[name].cost) == (ar, cost)


PRICES = {
    10: "hea_grenade plasma_grenade flash_grenade web_grenade",
    100: "stink_bomb rebreather survival_suit",
    150: "emergency_beacon",
    200: "biosensor psi_detector",
    300: "telescopic_eye",
    500: "energy_scan iris scanner targeting_eye bionic_arm bionic_leg super_leap grapnel_gun guncam",
    1000: "symbsuit spikes bionic_eye retractable_claws camocloak",
    1500: "concealed_bionic_eye",
}


@pytest.mark.parametrize(
    ("name", "level", "cost"),
    [
        *((name, 0, cost) for cost, names in PRICES.items() for name in names.split()),
        *(("bionic_arm", 2, 1100), ("bionic_leg", 3, 1700)),
        *(("psiscreen", 3, 300), ("psiscreen", 4, 600), ("psiscreen", 9, 4200)),
    ],
)
def test_prices(content, name, level, cost):
    assert gear.price(content.item[name], level) == cost


def test_points_of_abilities_and_disadvantages(content):
    printed = {
        5: "dark_sight hardy sense_of_direction keen_eyes keen_ears lightsleep",
        10: "ambidextrous beautiful bloodhound_scent claws fangs fast_healing",
        15: "spiked_tail",
        20: "psyker",
        -5: "overconfident paranoia",
        -10: "bad_reputation dark_secret obligation prejudiced_against",
        -15: "code_of_honor hideous hunted obsession positronic_brain",
        -20: "robotic_body",
    }
    for points, names in printed.items():
        for name in names.split():
            cost = (
                content.ability[name].points.given(n=1) if points > 0 else content.disadvantage[name].points
            )
            assert cost == points, name
    assert [content.ability["armor"].points.given(n=n) for n in (1, 2, 3)] == [2, 6 - 2, 12 - 6]


@pytest.mark.parametrize(
    ("name", "printed", "attacks"),
    [
        ("devil_scorpion", (5, 0, -1, 1, 40, 6, 9), "Claw 1M+1, Claw 1M+1, Sting 1M"),
        ("demon_kat", (6, 3, 0, 3, 50, 10, 7), "Bite 2M, Claw 1M, Claw 1M"),
        ("demon", (5, 2, 3, 5, 10, 10, 10), ""),
        ("king_rat", (0, 0, 0, 0, 5, 6, 0), "Bite 1M"),
        ("skavenger_kondor", (5, 1, 1, 2, 30, 4, 3), "Bite 1M+1"),
        ("wastehound", (3, 1, 1, 1, 15, 6, 4), "Bite 1M"),
        ("waste_worm", (20, 0, 0, 3, 500, 0, 9), "Bite 5M"),
        ("skavenger_raider", (0, 0, 0, 0, 10, 4, 1), ""),
    ],
)
def test_bestiary(content, name, printed, attacks):
    """As made with every die a 4: on foot, and so for the worm, surfaced."""
    s = duel(content, person(), person())
    s.ctx.die = lambda sides: 4
    beast = create.spawn(s.ctx, name)
    assert sheet(s, beast) == printed
    made = [f"{a.name} {a.damage}" for a in content.creature[name].attacks for _ in range(a.count)]
    assert ", ".join(made) == attacks
    assert list(beast.powers.values()) == [3, 3, 3] * (name == "demon")


@pytest.mark.parametrize(
    ("kind", "name", "has", "xp", "credits"),
    [
        ("skill", "rifle", {}, 2, 0),
        ("skill", "rifle", {"skills": {"rifle": 2}, "practised": ["skill.rifle"]}, 3, 0),
        ("skill", "rifle", {"skills": {"rifle": 2}}, 5, 0),
        ("power", "heal", {}, 6, 0),
        ("power", "heal", {"powers": {"heal": 2}, "practised": ["power.heal"]}, 9, 0),
        ("power", "heal", {"powers": {"heal": 2}}, 14, 0),
        ("characteristic", "dx", {"dx": 2}, 30, 0),
        ("characteristic", "in", {"in_": -2}, 20, 0),
        ("characteristic", "in", {"in_": -1}, 10, 0),
        ("characteristic", "st", {"st": 1, "disadvantages": ["robotic_body"]}, 10, 2000),
        ("characteristic", "in", {"in_": 1, "disadvantages": ["robotic_body"]}, 20, 0),
        ("ability", "hardy", {}, 5, 0),
    ],
)
def test_experience(content, kind, name, has, xp, credits):
    s = duel(content, person(**has), person())
    lesson = experience.training(s.ctx, s.a, Improve(kind, name))
    assert (lesson.xp, lesson.credits) == (xp, credits)
