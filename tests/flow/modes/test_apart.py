"""The campaign and the Long Road share a journey, and nothing in it is held twice."""

from pathlib import Path

import pytest

import game
from game import Game, commands
from game.rules.items import market

OLD = Path(__file__).parents[2] / "frozen" / "format-1"


def test_the_campaign_imports_nothing_from_the_long_road():
    files = list(Path(game.__file__).parent.glob("*/campaign/**/*.py"))
    assert len(files) > 20
    assert [file.name for file in files if "long_road" in file.read_text("utf-8")] == []


def test_an_open_shop_is_held_by_its_stall_alone(content):
    ctx = Game.load(OLD / "town.wwsave", content=content)._ctx
    campaign = ctx.world.campaign
    assert market.caravan(ctx) is campaign.stalls[campaign.stall].counter
    assert (ctx.world.journey.camp.caravan, ctx.world.road) == (None, None)


@pytest.mark.parametrize("reloaded", [False, True])
def test_a_recruit_enters_the_world_when_hired(content, tmp_path, reloaded):
    run = Game.new(1, content=content)
    run.submit(commands.PickCharacter("lara"))
    run.submit(commands.Begin())
    run._ctx.world.journey.camp.called, run._ctx.world.journey.camp.hidden = True, True
    run._ctx.hero.credits = 10_000
    run.submit(commands.Rest(1))
    if reloaded:
        run.save(tmp_path / "save")
        run = Game.load(tmp_path / "save", content=content)
    world, recruit = run._ctx.world, market.caravan(run._ctx).recruit
    assert recruit.id not in world.actors
    run.submit(commands.Hire())
    assert (world.actors[world.party[-1]], market.caravan(run._ctx).recruit) == (recruit, None)
