"""Every way in which an objective can fail is shown, with its count, before it happens."""

from game.flow.combat import objectives
from game.rules.map.pathfinding import free_tile
from game.rules.objectives import progress
from game.view.combat.objective import objective_view
from tests.flow.combat.test_objectives import arena, standing_foes


def risks(ctx):
    return objective_view(ctx, ctx.hero).risks


def test_the_rounds_that_foes_hold_the_pump_are_counted_until_it_fails(content):
    ctx = arena(content, "bike_gang")
    state = progress.standing(ctx).state
    ctx.hero.tile, standing_foes(ctx)[0].tile = free_tile(ctx, state.there), free_tile(ctx, state.zone)
    ctx.map.quiet = False
    for count in (0, 1):
        held, wrecked = risks(ctx)
        assert held.text.endswith(f"({count} of 2)") and held.near == bool(count)
        assert "pump is wrecked" in wrecked.text
        ctx.map.round += 1
        objectives.end_round(ctx)
    assert state.result == "failed" and risks(ctx) == ()


def test_each_thing_that_a_failing_case_tests_is_shown(content):
    for name, objective in content.objective.items():
        tested = {word for case in objective.cases if case.result == "failed" for word in case.test.names}
        if tested:
            ctx = arena(content, "pilgrim")
            objectives.set_out(ctx, name)
            assert len(risks(ctx)) == len(tested), name
