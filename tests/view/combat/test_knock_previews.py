"""Previews count knocks, falls and reactions as the dice do, and a foe's card gives the attack that comes."""

from dataclasses import replace

import pytest
from msgspec import structs

from game.content.schema.verbs import Spill
from game.protocol import commands as do
from game.protocol.events import Attacked, Harmed
from game.rules.combat.odds import Odds, combine_odds
from game.rules.effects import actions
from game.rules.items import weapons
from game.rules.map import changes
from game.view.combat.odds import previews
from game.view.look import Look
from tests.rules.map.drawing import FOE, yard
from tests.rules.substances.ground import spill
from tests.scene import Scene, duel, every, only, person, terms, who

D6 = Odds(1, dict.fromkeys(range(1, 7), 1 / 6))


def forecast(s, command, victim):
    return next(each for each in previews.preview(s.ctx, command).forecasts if each.target == victim.id)


def grenade_scene(content, backed):
    rows = ["." * 12] * 4 + ["a....B" + backed + "....."] + ["." * 12] * 4
    cast = {"C": person(lf=30)} if backed == "C" else {}
    s = Scene(content, "\n".join(rows), a=person(kit=["hea_grenade"]), B=person(lf=12), **cast)
    s.begin(s.a)
    throw = next(each for each in actions.available_actions(s.ctx, s.a) if each.action.thrown)
    return s, do.Use(throw.key, tile=(4, 4))


def test_a_grenade_is_likelier_to_drop_someone_with_a_wall_at_their_back(content):
    (free, command), (walled, _) = grenade_scene(content, "."), grenade_scene(content, "#")
    assert forecast(walled, command, walled.B).down > 3 * forecast(free, command, free.B).down
    shown = forecast(walled, command, walled.B)
    harms = every(walled.do(walled.a, command, [19, 4, 5, 2, 6, ...]), Harmed)
    total = sum(each.damage for each in harms if each.who.id == walled.B.id)
    assert total == 17 and shown.damage[17] > 0


def test_whoever_a_blasted_body_would_hit_is_in_the_preview(content):
    s, command = grenade_scene(content, "C")
    shown = previews.preview(s.ctx, command)
    assert forecast(s, command, s.C).hit >= shown.chance
    assert only(s.do(s.a, command, [19, 1, 1, 2, ...]), Harmed, who=s.ctx.who(s.C)).damage in range(1, 7)


def test_breaking_the_wall_under_a_foe_shows_its_fall(content):
    s = yard(content, {FOE: "wall"}, kit=["railgun"])
    command = do.AttackTile(FOE, weapons.ready(s.ctx, s.a)[0].key)
    shown, fall = previews.preview(s.ctx, command), combine_odds([D6, D6])
    assert shown.chance > 0
    assert forecast(s, command, s.B).damage[7] == pytest.approx(shown.chance * fall.damage[7])
    s.ctx.events = []
    changes.damage_tiles(s.ctx, [FOE], 500, ())
    assert only(s.begin(s.a, [3, 4]), Harmed).damage == 7


def test_a_burst_that_lights_gas_shows_the_blast_for_every_target(content):
    rifle = content.item["assault_rifle"]
    tracer = rifle.attack.model_copy(update={"on_hit": [Spill(verb="spill", substance="fire", rounds=1)]})
    content = replace(
        content, item={**content.item, "assault_rifle": rifle.model_copy(update={"attack": tracer})}
    )
    foes = {letter: person(lf=60) for letter in "BCD"}
    s = Scene(content, "..........D.\na........BC.\n............", a=person(kit=["assault_rifle"]), **foes)
    s.begin(s.a)
    command = do.Attack((s.B.id, s.C.id), weapons.ready(s.ctx, s.a)[0].key, True)
    plain = previews.preview(s.ctx, command).forecasts
    spill(s, "gas", s.C.tile, 4)
    first, second, other = previews.preview(s.ctx, command).forecasts
    assert other.target == s.D.id and other.mean > 0
    # A hit on either target sets the whole cloud off, once.
    assert max(each.hit for each in plain) <= other.hit + 1e-9 < sum(each.hit for each in plain)
    for before, after in zip(plain, (first, second), strict=True):
        assert after.mean == pytest.approx(before.mean + other.mean)
        assert sum(after.damage.values()) == pytest.approx(1)


def test_a_foes_next_attack_has_the_odds_that_it_then_rolls(content):
    rows = ["." * 24, "a" + "." * 19 + "B...", "." * 18 + "=....."]
    gunman = who("skavenger_raider", kit=["assault_rifle"])
    s = Scene(content, "\n".join(rows), a=person(kit=["assault_rifle"], skills={"rifle": 3}), B=gunman)
    s.begin(s.a)
    look = Look(s.ctx)
    assert look.reading(s.B.id).intent.path
    coming, worst = look.next_attack(s.B.id), look.threat(s.B.id)
    assert terms(coming) != terms(worst)
    assert terms(only(s.ai(s.B), Attacked).roll) == terms(coming)


def test_a_foe_that_is_after_someone_else_has_no_next_attack_on_you(content):
    s = Scene(content, "a.....bB", a=person(), b=person(), B=person(kit=["sword"]))
    s.begin(s.a)
    assert Look(s.ctx).reading(s.B.id).intent.target == s.b.id
    assert Look(s.ctx).next_attack(s.B.id) is None


def test_the_best_attack_with_an_empty_gun_says_that_it_is_empty(content):
    for kit in (["assault_rifle"], ["sword", {"item": "autopistol", "place": "left_hand"}]):
        s = duel(content, person(kit=kit), person(), metres=60)
        s.a.items = [structs.replace(item, loaded=False) for item in s.a.items]
        s.begin(s.a)
        assert "is empty" in Look(s.ctx).best_attack(s.B.id).reason
