"""What is out of play is not encoded at each command, and yet no change to it is missed."""

import copy
from pathlib import Path

import pytest

from game import Game
from game.bots.policies import move
from game.flow import runner
from game.saves import codec
from game.saves.archive import SaveError
from game.saves.codec import WorldCodec, state_hash
from game.saves.slot import Slot
from tests.saves.crafting import parts_of, rewrite, settled

LATE = Path(__file__).parents[1] / "frozen" / "format-1" / "late.wwsave"


@pytest.fixture
def game(content):
    return Game.load(LATE, content=content)


def hash_from_scratch(world):
    """Copying the records looks each of them up, so nothing of an earlier encoding is used."""
    return state_hash(WorldCodec().encode(copy.deepcopy(world)))


def test_each_command_hashes_and_recovers_as_if_everything_were_encoded(content, tmp_path):
    game = Game.new(1, campaign=True, content=content)
    game.autosave(Slot(tmp_path / "save"))
    campaign = None
    while not (campaign and len(campaign.levels) > 2 and len(campaign.stalls) > 2):
        move(game, "careful")
        assert game.journal[-1].state_hash == hash_from_scratch(game._ctx.world)
        campaign = game._ctx.world.campaign
    assert Game.load(settled(game).save_path, content=content).state_hash == game.state_hash
    game.close()


def test_a_command_encodes_no_level_or_shop_that_it_left_alone(game, monkeypatch):
    move(game, "careful")
    command, section, encoded = game.suggest(), codec._section, []
    monkeypatch.setattr(codec, "_section", lambda *args: encoded.append(args[0]) or section(*args))
    game.submit(command)
    campaign = game._ctx.world.campaign
    assert len(campaign.levels) > 10
    assert encoded == [campaign.atlas.places]


@pytest.mark.parametrize(
    "find",
    [
        lambda stalls, key: stalls[key],
        lambda stalls, key: stalls.get(key),
        lambda stalls, key: stalls.setdefault(key),
        lambda stalls, _: next(iter(stalls.values())),
        lambda stalls, _: next(iter(stalls.items()))[1],
        lambda stalls, key: {**stalls}[key],
        lambda stalls, key: stalls.copy()[key],
        lambda stalls, key: (stalls | {})[key],
        lambda stalls, key: stalls.pop(key),
    ],
)
def test_a_change_to_a_closed_shop_is_saved_however_it_was_found(game, find):
    before, stalls = game.state_hash, game._ctx.world.campaign.stalls
    find(stalls, next(iter(stalls))).day += 1
    assert before != game.state_hash == hash_from_scratch(game._ctx.world)


def test_a_command_that_fails_undoes_its_changes_to_what_is_out_of_play(game, monkeypatch):
    def vandal(ctx):
        for level in ctx.world.campaign.levels.values():
            level.fixtures.clear()
            level.seen[:] = 0
        next(iter(ctx.world.campaign.atlas.places.values())).danger += 1
        raise RuntimeError

    move(game, "careful")
    before, command = game.state_hash, game.suggest()
    monkeypatch.setattr(runner, "run", vandal)
    with pytest.raises(RuntimeError):
        game.submit(command)
    assert hash_from_scratch(game._ctx.world) == before


def test_a_save_with_a_damaged_section_is_refused(game, content, tmp_path):
    game.save(path := tmp_path / "save")
    section = next(name for name in parts_of(path.read_bytes()) if name.startswith("sections/"))
    rewrite(path, section, lambda text: text[:-1])
    with pytest.raises(SaveError, match="damaged"):
        Game.load(path, content=content)
