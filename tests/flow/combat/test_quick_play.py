"""What saves the player key presses: companions' orders, playing out a fight, and crossing open ground."""

import pytest

from game import Game
from game.protocol import commands as do
from game.protocol.events import Attacked, Moved
from game.protocol.prompts import Choice
from game.protocol.setup import Arena
from game.rules.combat import companion_orders, doubt
from game.rules.substances import spilling
from game.state.combat.objective import ObjectiveState
from game.view import fight_offers
from game.view.combat.field import own_phase
from game.view.combat.odds import aftereffects
from tests.scene import Scene, duel, every, person, who

PLAY_OUT = do.Order("play_out")


def gunman(**changes):
    return person(**{"kit": ["assault_rifle"], "skills": {"rifle": 2}, "dx": 2, **changes})


def test_an_order_is_free_and_is_obeyed(content):
    s = Scene(content, "a.....C\nb........D", a=gunman(), b=gunman(profile="turret"), C=person(), D=person())
    s.do(s.a, do.Instruct("attack", s.D.id))
    assert s.acting(s.a)
    assert {blow.target.id for blow in every(s.ai(s.b), Attacked)} == {s.D.id}
    s.D.gone = "fled"
    assert companion_orders.order_of(s.ctx, s.b) is None


def test_one_companion_can_be_told_to_hold_and_then_set_free(content):
    row = "abc" + "." * 20 + "D"
    s = Scene(content, row, a=person(), b=who("khia", kit=["sword"]), c="lara", D="skavenger_raider")
    s.do(s.a, do.Instruct("hold", companion=s.b.id))
    assert s.c.order is None and not every(s.ai(s.b), Moved)
    s.do(s.a, do.Instruct("free"))
    assert every(s.ai(s.b), Moved)


def test_a_bad_order_is_refused_with_its_reason(content):
    s = Scene(content, "ab....C", a=person(), b=person(), C=person())
    assert s.refused(s.a, do.Instruct("attack")) == "Pick a foe first."
    assert s.refused(s.a, do.Instruct("hold", target=999)) == "Pick a foe first."
    assert "not one of your companions" in s.refused(s.a, do.Instruct("hold", companion=s.C.id))
    s.b.commanded = True
    assert "No companion" in s.refused(s.a, do.Instruct("follow"))


def rout(content, seed=1, **hero):
    rat = who("king_rat", profile="berserker")
    hero = {"kit": ["sword", "hea_grenade"], "skills": {"blade": 3}, "dx": 2, "natural_ar": 9, **hero}
    return Scene(content, "......B\na......\n......C", a=person(**hero), B=rat, C=rat, seed=seed)


def test_one_key_finishes_a_decided_fight_and_spends_nothing(content):
    s = rout(content)
    s.begin(s.a)
    offer = next(o for o in fight_offers.fight_offers(s.ctx, own_phase(s.ctx), None) if o.role == "play_out")
    assert not offer.reason and "no longer in doubt" in offer.text
    s.do(s.a, offer.command)
    s.play()
    assert s.fight.outcome == "won" and s.item(s.a, "hea_grenade")


def test_the_chance_that_it_gives_is_no_boast(content):
    chance = doubt.judge((s := rout(content, natural_ar=6)).ctx, s.a).chance
    assert 0.95 <= chance < 1
    falls = 0
    for seed in range(40):
        s = rout(content, seed, natural_ar=6)
        s.do(s.a, PLAY_OUT)
        s.play()
        falls += not s.a.conscious
    assert falls <= 2


def test_a_fight_in_doubt_is_refused_with_the_odds(content):
    s = duel(content, gunman(), gunman(), 20)
    assert "could drop" in s.refused(s.a, PLAY_OUT)
    s = duel(content, person(natural_ar=40), who("king_rat", natural_ar=40))
    assert "0% to beat them" in s.refused(s.a, PLAY_OUT)


def test_what_the_odds_leave_out_keeps_a_fight_in_doubt(content):
    s = duel(content, gunman(natural_ar=40), "crawler_mine", 20)
    assert "more than weapons" in s.refused(s.a, PLAY_OUT)
    s = rout(content)
    spilling.spill(s.ctx, "fire", s.a.tile, 0, 5)
    assert "dangerous ground" in doubt.judge(s.ctx, s.a).doubt


def test_an_open_objective_keeps_a_fight_in_doubt(content):
    s = rout(content)
    kind = next(name for name, each in content.objective.items() if each.mark and not each.coming)
    s.fight.objective = ObjectiveState(kind, s.a.tile, s.B.tile, 1, 2, 1, mark=s.B.id)
    assert "the objective is open" in doubt.judge(s.ctx, s.a).doubt
    s.fight.objective.result = "done"
    assert not doubt.judge(s.ctx, s.a).doubt


def test_it_stops_when_the_odds_turn(content):
    s = rout(content)
    s.do(s.a, PLAY_OUT)
    s.a.lf, s.a.natural_ar = 1, 0
    s.begin(s.a)
    assert s.map.standing_order is None and s.acting(s.a)


def field(content, wall):
    """A rifleman 200 m off, and something to hide behind just off the straight way, a run from the hero."""
    rows = [list("." * 104) for _ in range(9)]
    rows[4][0], rows[4][100], rows[5][12] = "a", "B", wall
    return Scene(content, "\n".join(map("".join, rows)), a=person(), B=gunman(profile="turret"))


@pytest.mark.parametrize("command", [do.Order("advance"), do.Move((80, 4))])
def test_a_long_run_ends_its_phase_in_the_shelter_that_was_shown(content, command):
    s = field(content, "=")
    s.begin(s.a)
    shown = aftereffects.preview(s.ctx, command).path
    s.do(s.a, command)
    assert s.a.tile == shown[-1] and s.a.tile[0] >= 9
    assert s.ctx.grid.cover(s.B.tile, s.a.tile) == "hard"
    bare = field(content, ".")
    bare.do(bare.a, command)
    assert bare.a.tile == (12, 4)


@pytest.mark.parametrize("party", [("magda_stern",), ("khia", "lara")])
def test_crossing_600_metres_takes_a_few_decisions(content, party):
    arena = Arena(party, ("skavenger_raider",) * 2, biome="scrubland", metres=600)
    game, decisions = Game.new(3, arena=arena, content=content), 0
    while isinstance(game.prompt, Choice):
        game.submit(do.Choose(game.prompt.options[0].id))
    while min((t.metres for t in game.view().field.tokens if t.side), default=600) > 60:
        game.submit(do.Order("advance"))
        decisions += 1
        assert decisions <= 5
