"""The armor, drugs, sensors and implants that the book does not have."""

import pytest

from game.protocol.rolls import total
from game.rules import clock
from game.rules.characters import stats, wounds
from game.rules.checks import check
from game.rules.effects import statuses, verbs
from game.rules.effects.modifiers import Scope, max_lf
from tests.scene import Scene, duel, person, who

SPURS = {"item": "bionic_leg", "fittings": ["ground_spurs"]}


def wearing(content, *kit, **changes):
    return duel(content, person(kit=list(kit), **changes), person(), 20)


def roll(s, *tags):
    """What the hero adds to a plain roll with these tags."""
    return check(Scope(s.ctx, s.a), s.content.ruleset.checks.interrupt, tags).bonus


def roll_against(s, *tags):
    return check(Scope(s.ctx, s.B, s.a), s.content.ruleset.checks.interrupt, tags).bonus


@pytest.mark.parametrize(
    ("item", "tags", "usual", "special"),
    [
        ("riot_shield", {"ranged"}, 0, 3),
        ("mirror_shield", {"ranged", "energy"}, 0, 6),
        ("flak_coat", {"blast"}, 2, 7),
        ("ablative_vest", {"energy"}, 3, 10),
        ("lamellar", {"close"}, 3, 7),
        ("scrap_plate", {"close"}, 5, 5),
        ("blast_helmet", {"close"}, 1, 1),
        ("subdermal_mesh", {"close"}, 2, 2),
        ("shadow_weave", {"close"}, 2, 2),
        ("furnace_suit", {"close"}, 3, 3),
    ],
)
def test_armor_in_general_and_against_what_it_is_made_for(content, item, tags, usual, special):
    s = wearing(content, item)
    assert total(stats.armor_terms(s.ctx, s.a)) == usual
    assert total(stats.armor_terms(s.ctx, s.a, frozenset(tags))) == special


@pytest.mark.parametrize(
    ("item", "tags", "bonus"),
    [
        ("buckler", ["defence", "close"], 2),
        ("buckler", ["defence", "ranged"], 0),
        ("scrap_plate", ["dodge"], -2),
        ("scrap_plate", ["stealth"], -4),
        ("shadow_weave", ["stealth"], 3),
        ("shadow_weave", ["dodge"], 1),
        ("furnace_suit", ["perception"], -2),
        ("blast_helmet", ["perception"], -2),
        ("deflector_belt", ["attack", "ranged"], -1),
        ("owl_goggles", ["sight"], -2),
        ("owl_goggles", ["sight", "night"], 0),
        ("flash_visor", ["sight"], -1),
        ("reflex_wiring", ["dodge"], 1),
        (SPURS, ["stealth"], -2),
    ],
)
def test_what_gear_adds_to_its_wearers_rolls(content, item, tags, bonus):
    assert roll(wearing(content, item), *tags) == bonus


@pytest.mark.parametrize(
    ("item", "tags", "bonus"),
    [
        ("deflector_belt", ["attack", "ranged"], -3),
        ("mirror_shield", ["sight"], 2),
        ({"item": "autopistol", "fittings": ["spot_beam"]}, ["sight"], 2),
    ],
)
def test_what_gear_adds_to_rolls_against_its_wearer(content, item, tags, bonus):
    assert roll_against(wearing(content, item), *tags) == bonus


@pytest.mark.parametrize(
    ("item", "query", "change"),
    [
        ("riot_shield", "mr", -1),
        ("scrap_plate", "mr", -1),
        ("reflex_wiring", "initiative", 4),
        ("reflex_wiring", "max_lf", -2),
        ("backup_heart", "max_lf", -2),
        ("geophone", "tremor_sense", 200),
        ("deflector_belt", "din", 100),
    ],
)
def test_figures_that_gear_changes(content, item, query, change):
    s = wearing(content, item)
    assert stats.modified_stat(s.ctx, s.a, query) == change


@pytest.mark.parametrize(
    ("item", "status"),
    [
        ("furnace_suit", "burning"),
        ("furnace_suit", "corroded"),
        ("filter_lungs", "retching"),
        ("flash_visor", "blinded"),
        (SPURS, "prone"),
    ],
)
def test_what_gear_keeps_off(content, item, status):
    assert wearing(content, statuses=[status]).a.status(status)
    assert not wearing(content, item, statuses=[status]).a.status(status)


def test_magnoculars_cancel_distance(content):
    s = duel(content, person(kit=["magnoculars"]), person(), 400)
    looking = content.ruleset.checks.perception
    assert check(Scope(s.ctx, s.a, s.B), looking, ["sight"]).bonus == -1
    assert check(Scope(s.ctx, s.B, s.a), looking, ["sight"]).bonus == -4


def test_an_echo_sounder_finds_a_machine_behind_a_wall(content):
    s = Scene(content, "a..#..B", a=person(kit=["echo_sounder"]), B="sentry_gun")
    s.map.sides[0].sightings.clear()
    s.use(s.a, "Ping")
    assert s.map.sides[0].sightings[s.B.id].tile == s.B.tile


def test_medgel_heals_and_stops_bleeding_once_a_day(content):
    s = wearing(content, {"item": "medgel", "count": 2}, lf=4, statuses=["bleeding"])
    s.use(s.a, "Apply medgel", s.a, [3])
    assert s.a.lf == 4 - 2 + 5 and not s.a.status("bleeding")
    assert "midnight" in s.refused(s.a, s.deed(s.a, "Apply medgel", s.a))


def test_weld_foam_mends_only_machines(content):
    s = duel(content, who("dv_108", extra=["weld_foam"], lf=1), person(kit=["weld_foam"], lf=1), 20)
    s.use(s.a, "Spray weld foam", s.a, [3])
    assert s.a.lf == 6
    assert s.refused(s.B, s.deed(s.B, "Spray weld foam", s.B)) == "That is not a machine."


def test_antivenom_ends_poison_and_keeps_it_out(content):
    s = wearing(content, "antivenom", statuses=["drowsy"])
    s.use(s.a, "Inject antivenom", s.a)
    statuses.apply(s.ctx, s.a, "scorpion_venom")
    assert [status.kind for status in s.a.statuses] == ["inoculated"] and s.acting(s.a)


@pytest.mark.parametrize(
    ("drug", "tags", "bonus"),
    [
        ("fury", ["attack", "close"], 2),
        ("quicksilver", ["dodge"], 2),
        ("deadeye", ["attack", "ranged"], 2),
        ("black_lotus", ["psi"], 3),
    ],
)
def test_a_drug_helps_for_five_rounds_and_then_comes_the_crash(content, drug, tags, bonus):
    s = wearing(content, {"item": drug, "count": 2}, abilities={"psyker": 1})
    name = content.item[drug].actions[0].name
    s.use(s.a, name)
    assert s.refused(s.a, s.deed(s.a, name)) == "One drug at a time."
    for _ in range(6):
        assert roll(s, *tags) == bonus
        s.end(s.a)
    assert roll(s, "attack") == roll(s, "defence") == -2


def test_knitbone_speeds_rest(content):
    s = wearing(content, "knitbone", "rebreather", lf=1)
    action = content.item["knitbone"].actions[0]
    verbs.run(action.do, Scope(s.ctx, s.a), "self")
    clock.pass_time(s.ctx, 120)
    assert s.a.lf == 1 + 2 * 3


def test_knitbone_dulls_the_senses_and_like_medgel_wears_off_at_midnight(content):
    s = wearing(content, "rebreather", "survival_suit", statuses=["knitting", "gelled"])
    s.world.minutes = 22 * 60
    clock.pass_time(s.ctx, 60)
    assert (roll(s, "perception"), len(s.a.statuses)) == (-2, 2)
    clock.pass_time(s.ctx, 60)
    assert not s.a.statuses


@pytest.mark.parametrize(("st", "healed"), [(3, 2), (0, 1)])
def test_skin_over_a_mesh_heals_at_half_the_rate_but_still_heals(content, st, healed):
    s = wearing(content, "subdermal_mesh", "rebreather", st=st, lf=1)
    clock.pass_time(s.ctx, 60)
    assert s.a.lf == 1 + healed


def hurt(s, damage):
    wounds.wound(s.ctx, s.a, damage, "")
    verbs.run_triggers(s.ctx)


def test_an_adrenal_pump_fires_at_half_lf(content):
    s = wearing(content, "adrenal_pump")
    hurt(s, 4)
    assert stats.walk(s.ctx, s.a) == 4
    hurt(s, 1)
    assert stats.walk(s.ctx, s.a) == 7


def test_a_backup_heart_works_once(content):
    s = wearing(content, "backup_heart")
    hurt(s, max_lf(s.ctx, s.a))
    assert s.a.lf == 4
    hurt(s, 4)
    assert s.a.lf == 0


def test_a_wrist_gun_fires_with_empty_hands(content):
    s = wearing(content, {"item": "bionic_arm", "fittings": ["wrist_gun"]}, skills={"handgun": 4})
    s.attack(s.a, s.B, weapon="Wrist gun", dice=[15, 2])
    assert s.B.lf == 4
