"""Every change and pact is played through the real flow, and both its gift and its drawback must happen."""

import pytest

from game.content.schema.rolls import Roll
from game.protocol import commands as do
from game.protocol.events import Attacked, Checked, Used
from game.protocol.rolls import total
from game.rules.characters import stats, wounds
from game.rules.checks import check
from game.rules.combat import sides
from game.rules.effects.modifiers import Scope, max_lf
from tests.content.relics.test_gifts_and_catches import covered, gunman, hurt, midnight, wearer
from tests.scene import Scene, duel, every, person, scripted, terms, who

WIN, LOSE = [19, 2, ...], [2, 19, ...]
PLAYED = {}


def change(play):
    PLAYED[play.__name__] = play
    return play


def own(s, name, *tags, skill=None):
    """What a change adds to its bearer's roll."""
    return terms(check(Scope(s.ctx, s.a), Roll(skill=skill), tags)).get(s.content.item[name].name, 0)


def armor(s, actor):
    return total(stats.armor_terms(s.ctx, actor))


def figure(s, actor, query, base=0):
    return stats.modified_stat(s.ctx, actor, query, base)


def has(actor, name):
    return any(item.kind == name for item in actor.items)


@change
def dynamo_spine(content, name):
    s = Scene(content, "caB...D", a=wearer(name), c=person(), B=person(), D=person())
    s.use(s.a, "Discharge")
    assert [bool(each.status("jolted")) for each in (s.c, s.B, s.D)] == [True, True, False]
    assert s.B.lf < s.D.lf and wounds.immune(s.ctx, s.a, ["electricity"])
    assert figure(s, s.a, "din") == 12
    assert "recharging" in s.refused(s.a, s.deed(s.a, "Discharge"))


@change
def breaching_ram(content, name):
    s = Scene(content, "#aB.....", a=wearer(name), B=person())
    s.use(s.a, "Breach", (0, 0))
    assert s.ctx.grid.walkable((0, 0))
    s.a.statuses = []
    s.use(s.a, "Ram", s.B, WIN)
    assert s.B.tile == (5, 0) and s.ctx.has(s.B, "prone")
    assert own(s, name, "attack", "ranged") == -2


@change
def command_jack(content, name):
    machine = next(key for key, each in content.creature.items() if "machine_body" in each.grants)
    s = Scene(content, "a....B.C", a=wearer(name), B=machine, C=person())
    s.use(s.a, "Jack in", s.B, WIN)
    assert sides.side_of(s.B) == 0
    s = duel(content, wearer(name), who(machine), 10)
    s.use(s.a, "Jack in", s.B, LOSE)
    assert s.ctx.has(s.a, "inert") and sides.side_of(s.B) == 1
    assert (own(s, name, skill="security_systems"), own(s, name, "resist_psi")) == (4, -4)


@change
def sonar_crown(content, name):
    s = Scene(content, "a.#..B", a=wearer(name), B=person(), aware=False, light="night")
    s.map.sides[0].sightings.clear()
    dark = total(check(Scope(s.ctx, s.a), Roll(), ("attack", "ranged", "soft_cover")).terms)
    s.use(s.a, "Ping")
    assert s.map.sides[0].sightings[s.B.id].tile == s.B.tile and s.acting(s.a)
    assert total(check(Scope(s.ctx, s.a), Roll(), ("attack", "ranged", "soft_cover")).terms) > dark
    assert own(s, name, "hearing") == -4


@change
def piston_legs(content, name):
    s = duel(content, wearer(name), person(), 20)
    x, y = s.B.tile
    s.use(s.a, "Pile-drive", (x - 1, y))
    assert s.a.tile == (x - 1, y) and s.ctx.has(s.B, "prone")
    assert own(s, name, "stealth") == -4


@change
def plated_hide(content, name):
    s = duel(content, wearer(name), person(), 20)
    assert (armor(s, s.a), stats.walk(s.ctx, s.a)) == (3, stats.walk(s.ctx, s.B) - 1)
    s.use(s.a, "Clamp the plates")
    s.begin(s.B)
    assert armor(s, s.a) == 9


@change
def grafted_fangs(content, name):
    s = duel(content, wearer(name), person())
    assert s.weapon(s.a, "Fangs").attack.role == "extra"
    s.a.lf = 10
    hurt(s, s.B, s.B.lf, s.a)
    assert s.a.lf > 10 and own(s, name, skill="trade") == -4


@change
def grafted_tail(content, name):
    s = Scene(content, "caB", a=wearer(name), c=person(), B=person())
    assert s.weapon(s.a, "Tail").attack.role == "extra"
    s.use(s.a, "Sweep the tail", dice=[2])
    assert s.ctx.has(s.B, "prone") and not s.ctx.has(s.c, "prone")
    assert own(s, name, "stealth") == -3


@change
def spinneret(content, name):
    s = duel(content, wearer(name), person(), 16)
    s.use(s.a, "Cast silk", s.B, WIN)
    assert s.B.status("netted") and figure(s, s.a, "endurance", 8) == 4


@change
def acid_gland(content, name):
    s = duel(content, wearer(name, "flak_coat"), person(), 14)
    s.use(s.a, "Spit acid", s.B.tile)
    assert covered(s, content.substance["acid"].status, s.B.tile) and wounds.immune(s.ctx, s.a, ["acid"])
    midnight(s, s.a, [3])
    assert s.item(s.a, "flak_coat").wear == 1


@change
def cuttle_skin(content, name):
    s = duel(content, wearer(name, "light_ceramic"), person(kit=["light_ceramic"]), 20)
    assert armor(s, s.a) == armor(s, s.B) - 2
    s.use(s.a, "Blend in")
    assert s.ctx.has(s.a, "invisible") and not s.sees(s.B, s.a)
    s.move(s.a, 1)
    assert not s.ctx.has(s.a, "invisible")


@change
def answering_cut(content, name):
    s = duel(content, wearer(name, "sword"), person(lf=60))
    s.use(s.a, "Wait for the blow")
    s.a.commanded = False
    assert [each.who.id for each in every(s.attack(s.B, s.a), Attacked)] == [s.B.id, s.a.id]
    assert figure(s, s.a, "initiative") == figure(s, s.B, "initiative") - 6


@change
def reed_in_the_rain(content, name):
    s = duel(content, wearer(name), gunman(), 20)
    s.use(s.a, "Sway")
    assert terms(s.aim(s.B, s.a).check)["Swaying"] == -6 and own(s, name, "parry") == -2


@change
def temple_shout(content, name):
    s = duel(content, wearer(name), gunman(), 8)
    s.use(s.a, "Shout", dice=[2, ...])
    assert [pile.item.kind for pile in s.map.piles] == ["assault_rifle"]
    assert own(s, name, "parley") == -3


@change
def moth_step(content, name):
    s = duel(content, wearer(name), person())
    there = s.B.tile
    s.use(s.a, "Slip behind", s.B, WIN)
    assert s.a.tile == there and not sides.aware(s.ctx, s.B, s.a) and s.acting(s.a)
    assert own(s, name, "takedown") == 3
    assert total(stats.carry_terms(s.ctx, s.a)) < total(stats.carry_terms(s.ctx, s.B))


@change
def sleeping_hand(content, name):
    s = duel(content, wearer(name), who("levy_trooper"))
    s.use(s.a, "Touch the nerve", s.B, WIN)
    assert s.ctx.has(s.B, "asleep") and s.B.lf == max_lf(s.ctx, s.B)
    assert stats.modified_stat(s.ctx, s.a, "damage", tags=frozenset({"close"})) == -1


@change
def hummingbird_drip(content, name):
    s = duel(content, wearer(name), person(), 20)
    s.map.queue = [s.B.id]
    s.use(s.a, "Open the tap")
    assert s.acting(s.a) and s.map.queue == [s.a.id, s.B.id] and s.a.lf == 28


@change
def poppy_heart(content, name):
    s = duel(content, wearer(name), person(), 20)
    s.use(s.a, "Let it bloom")
    assert armor(s, s.a) == 6
    for _ in range(4):
        s.end(s.a)
    assert armor(s, s.a) == 0 and 24 <= s.a.lf < 30


@change
def pinions(content, name):
    s = Scene(content, "a=.......B", a=wearer(name), B=person(lf=30))
    s.use(s.a, "Spread the pinions")
    s.move(s.a, 2)
    assert s.a.tile == (2, 0) and s.ctx.has(s.a, "flying")
    assert max_lf(s.ctx, s.a) == max_lf(s.ctx, s.B) - 2


@change
def courtiers_musk(content, name):
    s = Scene(content, "a..B...C", a=wearer(name), B="levy_trooper", C=person())
    s.use(s.a, "Breathe on them", s.B, WIN)
    assert sides.side_of(s.B) == 0 and own(s, name, "stealth") == -4


@change
def dazzle_mantle(content, name):
    s = duel(content, wearer(name), gunman(), 12)
    assert terms(s.aim(s.B, s.a).check)["Dazzle mantle"] == 1
    s.use(s.a, "Flash the mantle", dice=[2])
    assert s.B.status("blinded")


@change
def palm_cannon(content, name):
    s = Scene(content, "..a...B....", a=wearer(name), B=person(lf=90))
    s.use(s.a, "Fire the palm", s.B, [19, 2, ...])
    assert (s.a.tile, s.B.tile) == ((1, 0), (8, 0)) and s.B.lf < 90


@change
def shoulder_sentry(content, name):
    s = Scene(content, "a..c....B", a=wearer(name), c=person(lf=60), B=person())
    hurt(s, s.a, 1, s.c)
    shots = every(s.play(ai=False), Attacked)
    assert [(each.who.id, each.target.id) for each in shots] == [(s.a.id, s.c.id)]
    assert own(s, name, "dodge") == -1


@change
def bailiffs_eye(content, name):
    s = duel(content, wearer(name), person(kit=["medium_ceramic"]), 40)
    whole = armor(s, s.B)
    s.use(s.a, "Value them", s.B)
    assert armor(s, s.B) == whole // 2 and s.B.id in s.map.sides[0].studied
    assert own(s, name, "reaction") == -2


@change
def xenogen_lodger(content, name):
    s = duel(content, wearer(name), person(), 12)
    s.use(s.a, "Let it breathe", s.B.tile)
    assert covered(s, content.substance["gas"].status, s.B.tile) and wounds.immune(s.ctx, s.a, ["poison"])
    assert figure(s, s.a, "healing", 8) < figure(s, s.B, "healing", 8)


@change
def gravity_seed(content, name):
    s = duel(content, wearer(name), person(statuses=["flying"]), 30)
    pace = stats.walk(s.ctx, s.B)
    assert stats.walk(s.ctx, s.a) == pace - 1
    s.use(s.a, "Weigh them down", s.B)
    assert stats.walk(s.ctx, s.B) < pace / 2 and not s.ctx.has(s.B, "flying")


@change
def pact_of_teeth(content, name):
    s = Scene(content, "a.B.C", a=wearer(name), B=person(), C=person())
    whole, s.a.lf = max_lf(s.ctx, s.a), 10
    for _ in range(4):
        midnight(s, s.a)
    hurt(s, s.B, s.B.lf, s.a)
    for _ in range(4):
        midnight(s, s.a)
    assert s.a.lf == 13 and has(s.a, name) and figure(s, s.a, "damage") == 3
    midnight(s, s.a)
    assert not has(s.a, name) and max_lf(s.ctx, s.a) == whole - 3


@change
def pact_of_ash(content, name):
    """Its term needs a town, so it is broken in `test_prices_and_reactions`."""
    s = duel(content, wearer(name), person(), 30)
    s.use(s.a, "Call the fire", s.B.tile)
    assert covered(s, content.substance["fire"].status, s.B.tile) and wounds.immune(s.ctx, s.a, ["fire"])


@change
def pact_of_doors(content, name):
    s = Scene(content, "a.#.................B", a=wearer(name), B=person())
    s.use(s.a, "Take the door", (4, 0))
    assert s.a.tile == (4, 0) and s.acting(s.a)
    s.move(s.a, 5)
    s.end(s.a)
    assert not has(s.a, name) and stats.walk(s.ctx, s.a) == stats.walk(s.ctx, s.B) - 1


@change
def pact_of_the_empty_chair(content, name):
    s = duel(content, wearer(name), person(), 20)
    with scripted(s.ctx, [2]):
        hurt(s, s.B, 1, s.a)
    assert s.ctx.has(s.B, "routed")


@change
def pact_of_the_bowl(content, name):
    s = duel(content, wearer(name, "assault_rifle"), person(lf=90), 20)
    s.attack(s.a, s.B, dice=[3, ...])
    again = next(option for option in s.prompt.options if "Beg again" in option.label)
    s.submit(do.Choose(again.id), [19, 2, ...])
    assert s.B.lf < 90 and s.a.status("unheard")


@pytest.mark.parametrize("name", PLAYED)
def test_it_does_what_its_text_says(content, name):
    PLAYED[name](content, name)


def test_every_change_is_played_here(content):
    assert set(PLAYED) == {name for name, item in content.item.items() if item.change}


def used(s, phases=3):
    """The actions that the foe takes over some phases, against a hero who only stands there."""
    names = set()
    for _ in range(phases):
        s.a.statuses = []
        events = s.ai(s.B)
        names |= {each.source for each in every(events, Used | Checked)}
        names |= {each.source for each in every(events, Attacked)}
    return names


def test_the_foes_of_each_city_carry_all_of_its_changes(content):
    kits = [kit for creature in content.creature.values() for kit in (creature.kit, *creature.loadouts)]
    carried = {each.item for kit in kits for each in kit}
    assert [
        name for name, item in content.item.items() if item.change and item.cost and name not in carried
    ] == []


@pytest.mark.parametrize(
    ("foe", "metres", "name"),
    [
        ("wired_sekutor", 2, "dynamo_spine"),
        ("wired_sekutor", 20, "sonar_crown"),
        ("levy_breacher", 20, "piston_legs"),
        ("levy_breacher", 2, "breaching_ram"),
        ("house_mauler", 2, "grafted_tail"),
        ("silk_warden", 12, "spinneret"),
        ("silk_warden", 12, "acid_gland"),
        ("school_swordsman", 20, "reed_in_the_rain"),
        ("school_swordsman", 6, "temple_shout"),
        ("moth_adept", 2, "answering_cut"),
        ("moth_adept", 2, "moth_step"),
        ("moth_adept", 2, "sleeping_hand"),
        ("gilded_duellist", 10, "hummingbird_drip"),
        ("gilded_duellist", 10, "dazzle_mantle"),
        ("gilded_duellist", 30, "pinions"),
        ("poppy_courtier", 20, "poppy_heart"),
        ("poppy_courtier", 6, "courtiers_musk"),
        ("bonded_gun", 16, "palm_cannon"),
        ("bank_assessor", 20, "bailiffs_eye"),
        ("bank_assessor", 20, "gravity_seed"),
        ("bank_assessor", 10, "xenogen_lodger"),
    ],
)
def test_foes_use_their_changes(content, foe, metres, name):
    plain = [each.item for each in content.creature[foe].kit if not content.item[each.item].change]
    s = duel(content, who("sekutor", lf=200), who(foe, kit=[*plain, name]), metres)
    assert f"item.{name}" in used(s)


def test_a_gunman_jets_out_of_close_combat_and_a_swordsman_jets_in(content):
    jets = {"item": "flak_coat", "fittings": ["jump_jets"]}
    s = Scene(content, "aB" + "." * 14, a=person(), B=person(kit=["assault_rifle", jets]))
    assert every(s.ai(s.B), Used, source="item.jump_jets") and s.B.tile[0] > 6
    s = Scene(content, "a.==.....B", a=person(), B=person(kit=["sword", jets]))
    assert every(s.ai(s.B), Used, source="item.jump_jets") and sides.engaged_with(s.ctx, s.B)


def test_a_foe_who_cannot_hurt_you_sprays_oil_but_only_once(content):
    sprayer = {"item": "autopistol", "fittings": ["oil_sprayer"]}
    s = duel(content, person(kit=["heavy_ceramic"], lf=90), person(kit=[sprayer]), 12)
    assert len(every([*s.ai(s.B), *s.ai(s.B)], Used, source="item.oil_sprayer")) == 1
