"""What answers a nest, a beacon, a set-up gun and a foe who is wanted alive, and what does not."""

import pytest

from game.protocol import commands as do
from game.protocol.prompts import Acting
from game.rules.characters import wounds
from game.rules.combat import turn_limits
from game.rules.effects import statuses, verbs
from game.rules.map import materials
from game.rules.map.pathfinding import free_tile
from game.rules.objectives import progress
from game.view.combat import objective_offer
from tests.flow.combat.test_objectives import arena, standing_foes, wait


@pytest.mark.parametrize("encounter", ["swarm_foragers", "harvest"])
def test_a_nest_or_a_beacon_is_blown_up_or_worked_and_not_shot(content, encounter):
    ctx = arena(content, encounter)
    wait(ctx, lambda: isinstance(ctx.prompt, Acting))
    thing = ctx.fight.objective.thing
    kind = ctx.grid.kind(thing)
    assert materials.toughness(content, kind, {"ranged"}) >= 40
    assert materials.toughness(content, kind, {"blast"}) == 0
    assert isinstance(objective_offer.next_step(ctx, turn_limits.current(ctx))[1], do.Move)
    ctx.hero.tile = free_tile(ctx, thing)
    assert objective_offer.next_step(ctx, turn_limits.current(ctx))[1] == do.Work(thing)


@pytest.mark.parametrize("readied", ["set_up", "primed", "aiming"])
def test_pinning_spoils_whatever_a_foe_has_made_ready(content, readied):
    ctx = arena(content, "repossession")
    foe = standing_foes(ctx)[0]
    statuses.apply(ctx, foe, readied)
    statuses.apply(ctx, foe, "pinned")
    verbs.run_triggers(ctx)
    assert foe.status("pinned") and not foe.status(readied)


@pytest.mark.parametrize(
    ("fate", "near", "result", "paid"),
    [("down", True, "done", True), ("prone", True, "done", True), ("down", False, "done", False),
     ("dead", True, "failed", None), ("prone", False, None, None)],
)  # fmt: skip
def test_a_mark_is_taken_by_reaching_one_who_is_tripped_or_out_cold(content, fate, near, result, paid):
    ctx = arena(content, "deserter")
    now = progress.standing(ctx)
    if near:
        ctx.hero.tile = free_tile(ctx, now.mark.tile)
    if fate == "prone":
        statuses.apply(ctx, now.mark, "prone")
        assert now("mark_prone")
    else:
        wounds.wound(ctx, now.mark, 99, None)
        now.mark.gone = "dead" if fate == "dead" else None
    case = now.case()
    assert (case.result if case else None) == result
    assert result != "done" or case.rewarded == paid
