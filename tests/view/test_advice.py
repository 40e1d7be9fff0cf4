"""Warnings, comparisons and overlays: what the view works out to help the player choose."""

from dataclasses import replace

import pytest

from game import Game
from game.protocol import commands as do
from game.rules.campaign import calendar
from game.view.look import Look
from tests.scene import Scene, duel, person, who

GUNNER = who("skavenger_raider", kit=["assault_rifle"], dx=3)


@pytest.fixture
def covered(content):
    """The hero stands behind a wall, and a friend has three gunmen in sight."""
    picture = "......B ..b...C ......D ....... #####.. a......"
    s = Scene(content, picture, a=person(), b=person(), B=GUNNER, C=GUNNER, D=GUNNER)
    s.begin(s.a)
    return s, Look(s.ctx)


def test_a_step_into_three_guns_is_questioned_with_their_combined_odds(covered):
    s, look = covered
    assert look.peril(do.Move((1, 5))) is None
    peril = look.peril(do.Move((6, 5)))
    alone = look.threat(s.B.id, (6, 5)).forecasts[0].down
    assert peril.kind == "fire" and 1 - (1 - alone) ** 3 <= peril.chance < 1


def test_a_step_that_is_no_worse_than_staying_is_not(content):
    s = Scene(content, "......B a.....C ......D", a=person(), B=GUNNER, C=GUNNER, D=GUNNER)
    s.begin(s.a)
    assert Look(s.ctx).threat(s.B.id).forecasts[0].down > 0.3
    assert Look(s.ctx).peril(do.Move((1, 1))) is None


def test_a_grenade_at_ones_feet_is_questioned_and_a_far_one_is_not(content):
    s = duel(content, person(kit=["hea_grenade"], lf=6), "king_rat", metres=28)
    s.begin(s.a)
    look = Look(s.ctx)
    throw = next(offer.command for offer in look.offers(s.B.id) if offer.role == "throw")
    near = do.Use(throw.action, tile=(s.a.tile[0] + 1, s.a.tile[1]))
    own = next(each for each in look.preview(near).forecasts if each.target == s.a.id)
    assert look.peril(near).chance == own.down and look.peril(throw) is None


@pytest.mark.parametrize(("lf", "warned"), [(1, True), (2, False)])
def test_a_power_that_costs_the_last_lf_is_questioned(content, lf, warned):
    power = content.power["heal"]
    unguarded = power.model_copy(update={"actions": [power.actions[0].model_copy(update={"needs": []})]})
    content = replace(content, power=content.power | {"heal": unguarded})
    healer = who("psycher", powers={"heal": 3}, lf=lf)
    s = Scene(content, "ab.....B", a=healer, b=person(lf=2), B="king_rat")
    s.begin(s.a)
    heal = next(offer.command for offer in Look(s.ctx).offers() if offer.page == "power.heal")
    assert bool(Look(s.ctx).peril(do.Use(heal.action, s.b.id))) is warned


def test_a_dry_march_past_midnight_is_questioned(content):
    game = Game.new(1, campaign=True, content=content)
    for command in (do.PickCharacter("khia"), do.AutoSpend(), do.Begin()):
        game.submit(command)
    ctx, campaign = game._ctx, game.look.campaign()
    far = do.Go(
        max((place.cell for place in campaign.places), key=lambda cell: game.look.trek(cell).km), True
    )
    ctx.hero.lf, ctx.world.minutes = 2, 23 * 60
    assert game.look.peril(far) is None
    ctx.world.campaign.dry_days = calendar.endurance(ctx, ctx.hero)
    peril = game.look.peril(far)
    assert peril.kind == "thirst" and 0.2 < peril.chance < 1


def test_a_gun_is_compared_with_the_one_in_hand_and_armor_with_what_is_worn(content):
    s = duel(content, person(kit=["assault_rifle", "railgun", "hide_armor", "heavy_ceramic"]), "king_rat")
    s.begin(s.a)
    look = Look(s.ctx)
    items = {item.page.partition(".")[2]: item for item in look.view().party[0].items}
    gun = look.compare(s.a.id, items["railgun"])
    rows = {row.label: (row.new, row.old, row.better) for row in gun.rows}
    assert gun.rival == "Assault rifle" and rows["Damage"] == ("2M", "1M", 1)
    assert rows["Burst"] == ("none", "1 to 6 hits", -1)
    plate = {row.label: row.better for row in look.compare(s.a.id, items["heavy_ceramic"]).rows}
    assert plate == {"Armor": 1, "Weight": -1}
    assert look.compare(s.a.id, items["assault_rifle"]) is None


def test_a_blade_that_cuts_armor_is_not_called_worse_for_its_rating(content):
    s = duel(content, person(kit=["forceblade", "halberd"]), "king_rat")
    s.begin(s.a)
    look = Look(s.ctx)
    rows = look.compare(s.a.id, look.view().party[0].items[1]).rows
    assert [row.better for row in rows[:2]] == [1, -1]


def test_cover_is_marked_on_the_far_side_from_the_foe(content):
    s = Scene(content, "........ a.=....B ........ ..+.....", a=person(), B=GUNNER)
    s.begin(s.a)
    shelters = Look(s.ctx).shelters(s.B.id)
    assert shelters[1, 1] == "hard" and shelters[1, 3] == "soft" and (3, 1) not in shelters


def test_only_known_foes_are_shown_watching(content):
    s = Scene(content, "a.#..B ..#... ..#...", a=person(), B=GUNNER)
    s.begin(s.a)
    look = Look(s.ctx)
    assert look.watched()[4, 1] and not look.watched()[0, 1]
    s.map.sides[0].sightings.clear()
    assert not look.watched().any() and look.shelters(s.B.id) == {}
