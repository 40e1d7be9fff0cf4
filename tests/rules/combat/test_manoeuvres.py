"""Pinning fire, a steadied aim, a feint and a shove: what each does, and when each is worth making."""

import pytest

from game.protocol import commands as do
from game.protocol.events import Attacked, Harmed, TileChanged
from game.rules.map import changes
from game.rules.substances import spilling
from game.view.combat.odds import aftereffects, previews, ranking
from tests.scene import Scene, duel, every, only, person, terms, who


def rifleman(**changes):
    return person(kit=["assault_rifle"], skills={"rifle": 1}, dx=2, **changes)


def swordsman(**changes):
    return person(kit=["sword"], skills={"blade": 2}, dx=2, st=1, **changes)


def preview(s, name, at=None):
    s.begin(s.a)
    return aftereffects.preview(s.ctx, s.deed(s.a, name, at or s.B))


def kinds(actor):
    return {status.kind for status in actor.statuses}


def two_phases(s, name):
    """The mean damage of two plain attacks, and of the manoeuvre followed by one."""
    shown = preview(s, name)
    plain = previews.preview(s.ctx, s.strike(s.a, s.B, burst=name == "Take aim")).forecasts[0].mean
    after = next(shift.after.mean for shift in shown.shifts if not shift.theirs)
    chance = 1 if shown.chance is None else shown.chance
    return 2 * plain, chance * after + (1 - chance) * plain


@pytest.mark.parametrize("foe", ["siege_walker", "dv_108", "samurai"])
@pytest.mark.parametrize("metres", [50, 100])
def test_an_aimed_burst_beats_two_hasty_ones_against_heavy_armor(content, foe, metres):
    twice, aimed = two_phases(duel(content, rifleman(), foe, metres), "Take aim")
    assert aimed > 1.2 * twice


@pytest.mark.parametrize("foe", ["siege_walker", "dv_108", "samurai"])
def test_a_feint_and_a_blow_beat_two_blows_against_heavy_armor_or_a_high_parry(content, foe):
    twice, feinted = two_phases(duel(content, swordsman(), foe), "Feint")
    assert feinted > 1.1 * twice


def test_a_feint_beats_two_blows_against_a_master_with_no_armor(content):
    twice, feinted = two_phases(
        duel(content, swordsman(), person(kit=["sword"], skills={"blade": 8})), "Feint"
    )
    assert feinted > twice


def test_no_manoeuvre_is_always_right(content):
    twice, aimed = two_phases(duel(content, rifleman(), "skavenger_raider", 20), "Take aim")
    assert aimed < twice
    twice, feinted = two_phases(duel(content, swordsman(), "skavenger_raider"), "Feint")
    assert feinted < twice
    assert not preview(duel(content, swordsman(), "skavenger_raider"), "Shove").pushes[0].harmful
    assert not preview(duel(content, rifleman(), "wastehound", 20), "Pinning fire").shifts


def test_the_suggested_action_follows_the_situation(content):
    def best(s):
        s.begin(s.a)
        return ranking.best_action(s.ctx, s.B.id).manoeuvre

    assert best(duel(content, rifleman(), "siege_walker", 70)) == "aim"
    assert best(duel(content, rifleman(), "skavenger_raider", 20)) is None
    assert best(duel(content, swordsman(), "dv_108")) == "feint"
    assert best(Scene(content, "aB#", a=swordsman(), B=person(natural_ar=20))) == "shove"


@pytest.mark.parametrize(
    ("hero", "metres", "name", "dice"),
    [
        (rifleman(), 60, "Take aim", []),
        (swordsman(), 2, "Feint", [19, 2]),
        (rifleman(), 60, "Pinning fire", [19, 2]),
    ],
)
def test_the_odds_promised_for_the_next_attack_are_the_odds_that_it_then_has(
    content, hero, metres, name, dice
):
    s = duel(content, hero, rifleman(natural_ar=3), metres)
    shifts = preview(s, name).shifts
    assert shifts and not s.a.statuses and not s.B.statuses
    s.use(s.a, name, s.B, dice)
    s.begin(s.a)
    for shift in shifts:
        now = previews.threat(s.ctx, s.B.id) if shift.theirs else previews.best_attack_preview(s.ctx, s.B.id)
        assert now.forecasts[0] == shift.after != shift.before


def test_pinning_ignores_cover_and_catches_only_the_fearful_foes_nearby(content):
    foe = rifleman()
    s = Scene(
        content, "a.......=BC..E\n.........Df...", a=rifleman(), f=foe, B=foe, C=foe, D="samurai", E=foe
    )
    assert "Hard cover" not in terms(preview(s, "Pinning fire"))
    s.use(s.a, "Pinning fire", s.B, [10, 2])
    assert ["pinned" in kinds(each) for each in (s.B, s.C, s.D, s.E, s.f)] == [
        True,
        True,
        False,
        False,
        False,
    ]


def test_pinning_spoils_an_aim_and_overwatch_and_can_empty_the_gun(content):
    s = Scene(content, "a........BC", a=rifleman(), B=rifleman(), C=rifleman())
    s.use(s.B, "Take aim")
    s.do(s.C, do.Overwatch(s.a.tile))
    assert preview(s, "Pinning fire").dry == 1 / 6
    s.use(s.a, "Pinning fire", s.B, [10, 1])
    assert kinds(s.B) == kinds(s.C) == {"pinned"} and s.C.watching is None
    assert "empty" in s.refused(s.a, s.deed(s.a, "Pinning fire", s.B))
    assert "pinned" in s.refused(s.B, s.deed(s.B, "Take aim"))


def test_an_aim_is_no_help_after_a_move(content):
    s = duel(content, rifleman(), person(), 20)
    s.use(s.a, "Take aim")
    assert terms(s.aim(s.a, s.B).check)["Aiming"] == 4
    assert "Aiming" not in terms(s.aim(s.a, s.B, gait="walked").check)


def test_a_feint_opens_one_phase_and_stills_a_samurais_riposte(content):
    s = duel(content, swordsman(), "samurai")
    s.use(s.a, "Feint", s.B, [19, 2])
    blow = only(s.attack(s.a, s.B, dice=[2]), Attacked)
    assert blow.defence_roll is None and not blow.damage
    assert "wrong_footed" not in kinds(s.B)


def test_wounding_the_feinter_closes_the_opening(content):
    s = duel(content, swordsman(lf=40), swordsman())
    s.use(s.a, "Feint", s.B, [19, 2])
    s.attack(s.B, s.a, dice=[19, 2])
    assert not s.a.statuses and not s.B.statuses


def shove(s, *dice):
    """Previews a shove, wins it, and checks that the body ends where it was shown."""
    push = preview(s, "Shove").pushes[0]
    told = s.use(s.a, "Shove", s.B, [19, 2, *dice])
    assert s.B.tile == push.end
    return push, told


def test_a_shove_into_a_wall_ignores_armor_and_knocks_down(content):
    s = Scene(content, "aB.#", a=person(), B=person(natural_ar=20))
    push, told = shove(s, 5)
    assert push.text.endswith("goes into the wall: 1d6 past armor, knocked down.") and push.struck == (3, 0)
    assert only(told, Harmed).damage == 5 and kinds(s.B) == {"prone"}


def test_a_shove_into_someone_fells_both(content):
    s = Scene(content, "aBC.", a=person(), B=person(), C=person())
    shove(s, 2, 3)
    assert (s.B.lf, s.C.lf) == (8, 7) and kinds(s.B) == kinds(s.C) == {"prone"}


def test_a_shove_over_a_ledge_is_a_fall_and_a_bank_is_a_wall(content):
    s = Scene(content, "aB....", a=person(), B=person())
    s.map.ground.elevation[:2] = 30
    push, _ = shove(s, 3, 4)
    assert push.result == "off the ledge" and s.B.lf == 3 and s.B.tile == (2, 0)
    s = Scene(content, "aB....", a=person(), B=person())
    s.map.ground.elevation[3:] = 30
    assert shove(s, 1)[0].result == "into the bank"


def test_a_shove_into_fire_burns(content):
    s = Scene(content, "aB....", a=person(), B=person())
    spilling.spill(s.ctx, "fire", (3, 0), 0, 5)
    push, told = shove(s, ...)
    assert push.harmful and every(told, Harmed)


def test_a_shove_sets_off_the_drum_that_the_preview_showed(content):
    s = Scene(content, "aB.....", a=person(lf=50), B=person(lf=50))
    changes.change_tile(s.ctx, (3, 0), "fuel_drum")
    assert preview(s, "Shove").breaks == ((3, 0),)
    push, told = shove(s, ...)
    assert "goes off" in push.text and every(told, TileChanged, was="fuel_drum")


def test_a_grenade_throws_people_outwards_as_shown(content):
    s = Scene(content, "a.......B.C#..", a=person(kit=["hea_grenade"]), B=person(lf=50), C=person(lf=50))
    pushes = {push.target: push for push in preview(s, "Throw HEA grenade", (9, 0)).pushes}
    s.use(s.a, "Throw HEA grenade", (9, 0), [19, ...])
    assert s.B.tile == pushes[s.B.id].end == (7, 0)
    assert pushes[s.C.id].harmful and "prone" in kinds(s.C)


def test_telekinesis_flings_a_foe_into_the_wall_that_was_shown(content):
    s = Scene(content, "a..B....#", a=who("psycher", pw=3, powers={"telekinesis": 2}), B=person())
    assert preview(s, "Throw foe").pushes[0].result == "into the wall"
    s.use(s.a, "Throw foe", s.B, [19, 2, 4])
    assert s.B.tile == (7, 0) and s.B.lf == 6
