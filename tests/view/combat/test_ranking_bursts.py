"""The action that is lit for the player is not a blow at a foe who bursts."""

from game.rules.effects import statuses
from game.view.combat.odds import ranking
from tests.scene import duel


def test_a_shot_is_preferred_to_a_charge_at_a_swollen_foe(content):
    s = duel(content, "magda_stern", "mutant_bloater", metres=8)
    s.begin(s.a)
    statuses.remove(s.ctx, s.B, "swollen")
    assert ranking.best_attack(s.ctx, s.B.id).role == "strike"
    statuses.apply(s.ctx, s.B, "swollen")
    assert ranking.best_attack(s.ctx, s.B.id).role == "fire"
