"""Random play that starts in the thick of a campaign, where the random bot seldom gets by itself.

A twin of each game is reloaded at every prompt, so it has no caches, and plays on reworded content.
"""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from game import Game, load_content, prompts
from game import commands as do
from game.base.geometry import neighbours
from game.base.streams import Stream
from game.flow import runner
from game.flow.campaign import enter_leave, overworld
from game.rules.companions import hiring
from game.rules.items import gear, inventory_actions
from game.rules.map import changes
from game.rules.towns import townsfolk
from game.state.characters.actor import ItemInstance
from tests.bots.soundness import Checked
from tests.flow.company.test_companions import at_the_bar
from tests.flow.test_no_prose import reworded
from tests.hunt import Hunter
from tests.session.test_command_fields import accepted
from tests.town import move_to_town

WEIGHTS = {
    do.Sneak: 60, do.Approach: 60, do.Interact: 60, do.Attack: 60, do.Talk: 40, do.Handle: 40, do.Explore: 40,
    do.Hire: 60, do.Enter: 60, do.Use: 30, do.Investigate: 10, do.Leave: 4, do.Go: 3, do.Surrender: 1,
    do.Abandon: 1, do.BreakOff: 3,
}  # fmt: skip
NEW = (do.Sneak, do.Approach, do.Handle, do.Talk, do.Hire, do.Dismiss, do.Investigate, do.LieInWait, do.Equip)
PLACES = ("town", "site", "lair", "road")


def started(content, place, seed):
    """A hunter with a bounty, two companions, relics and parts, in a place of that kind."""
    picks = Stream(str(seed), f"wandering {place}")
    hunter = Hunter(content, *picks.shuffled(list(content.mark_trait))[:2])
    hunter.hunt.known = ["lair", "round"]
    ctx, hour = hunter.ctx, picks.below(24)
    enter_leave.close(ctx)
    for name in picks.shuffled(list(content.companion))[:2]:
        hiring.take_on(ctx, name)
    for wanted in ("relic", "part", "look"):
        kinds = [name for name, kind in content.item.items() if getattr(kind, wanted)]
        for name in picks.shuffled(kinds)[:2]:
            inventory_actions.give(ctx, ItemInstance(ctx.world.new_id(), name))
    gear.add(ctx, ctx.hero, ItemInstance(ctx.world.new_id(), "drakonium_cell"))
    ctx.hero.credits, ctx.hero.natural_ar = 5000, 6
    places = list(hunter.campaign.atlas.places.values())
    if place == "town":
        move_to_town(ctx, picks.pick([each.origin for each in places if each.origin in content.town]), hour)
    elif place == "site":
        hunter.stand_at(hunter.task.spots["home"], hour)
        hunter.campaign.cell = picks.pick([each.cell for each in places if each.origin in content.site])
        overworld.enter(ctx, 0)
    elif place == "lair":
        hunter.go_to("lair", hour)
    else:
        hunter.stand_at(hunter.task.spots["home"], hour)
    runner.run(ctx)
    return Checked(ctx)


def pick(game, picks):
    kinds = {}
    for command in game.legal():
        kinds.setdefault(type(command), []).append(command)
    return picks.pick(kinds[picks.weighted(list(kinds), [WEIGHTS.get(kind, 10) for kind in kinds])])


def wander(content, place, seed, length, path):
    """Returns the types of the commands that were given."""
    game, picks, given = started(content, place, seed), Stream(str(seed), "moves"), set()
    twin = game
    for _ in range(length):
        if isinstance(game.prompt, prompts.Over) and not game.legal():
            break
        twin.save(path)
        twin = Game.load(path, content=reworded(content))
        assert twin.state_hash == game.state_hash
        assert twin.legal() == game.legal()
        command = pick(game, picks)
        game.preview(command)
        if isinstance(command, NEW) and type(command) not in given:
            assert accepted(game, command) is None
        given.add(type(command))
        game.submit(command)
        twin.submit(command)
        assert twin.state_hash == game.state_hash, command
    return given


@pytest.mark.parametrize(
    ("place", "seed", "length"),
    [
        *((place, 0, 8) for place in PLACES),
        *(pytest.param(place, n, 150, marks=pytest.mark.soak) for n in range(1, 11) for place in PLACES),
    ],
)
def test_random_play_is_sound_and_owes_nothing_to_caches_or_wording(content, tmp_path, place, seed, length):
    assert wander(content, place, seed, length, tmp_path / "save")


def ends():
    """The state hash after random play from each kind of place."""
    content, found = load_content(), []
    for place in PLACES:
        game, picks = started(content, place, 21), Stream("21", "moves")
        for _ in range(70):
            if game.legal():
                game.submit(pick(game, picks))
        found.append(game.state_hash)
    return found


@pytest.mark.soak
def test_random_play_is_the_same_under_any_hash_seed():
    words = [sys.executable, "-c", "from tests.bots.test_wandering import ends; print(ends())"]
    root = Path(__file__).parents[2]
    printed = {
        subprocess.check_output(words, cwd=root, env=os.environ | {"PYTHONHASHSEED": value})
        for value in ("1", "4242")
    }
    assert len(printed) == 1


def test_legal_lists_the_commands_of_bars_streets_and_hunts(content):
    visit = at_the_bar(content)
    visit.send(next(each for each in Game(visit.ctx).legal() if isinstance(each, do.Hire)))
    listed = set(map(type, Game(visit.ctx).legal()))
    visit.send(do.Leave())
    visit.go_up_to(townsfolk.guards(visit.ctx)[0])
    listed |= {type(each) for each in Game(visit.ctx).legal() if getattr(each, "person", None)}
    hunter = Hunter(content, known=["lair", "round"]).go_to("lair", hour=2)
    hunter.step_up_to(hunter.mark)
    beside = next(t for t in neighbours(hunter.ctx.hero.tile) if not hunter.ctx.index.at(t))
    changes.change_tile(hunter.ctx, beside, "door")
    hunter.level.seen = np.ones_like(hunter.level.seen)
    listed |= set(map(type, Game(hunter.ctx).legal()))
    assert listed >= {do.Dismiss, do.Talk, do.Approach, do.Sneak, do.Handle, do.Investigate, do.LieInWait}
