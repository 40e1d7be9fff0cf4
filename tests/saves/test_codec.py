import msgspec
import pytest

from game import Game, commands, prompts
from game.bots.policies import move
from game.flow.resume import resume
from game.rules.context import GameContext
from game.saves import snapshot
from game.saves.codec import WorldCodec, decode_world, state_hash
from game.state.characters.actor import Actor
from game.state.world import World


def test_a_grid_that_changes_in_place_changes_the_hash_and_not_an_earlier_copy(content, tmp_path):
    game = Game.new(1, campaign=True, content=content)
    game.submit(commands.PickCharacter("khia"))
    game.submit(commands.Begin())
    game.save(tmp_path / "save")
    world, codec = snapshot.read(tmp_path / "save").world, WorldCodec()
    before, earlier = state_hash(codec.encode(world)), codec.encode(world)
    world.campaign.atlas.seen[0, 0] ^= 1
    assert state_hash(codec.encode(world)) != before == game.state_hash
    assert state_hash(codec.encode(decode_world(*earlier))) == before


def test_equal_worlds_are_written_alike():
    """msgspec leaves a default out only if it is the very same object, and writes 1 unlike 1.0."""
    waiting, seen = [msgspec.inspect.type_info(World)], set()
    for kind in waiting:
        if isinstance(kind, msgspec.inspect.StructType) and kind.cls not in seen:
            seen.add(kind.cls)
            assert not kind.cls.__struct_config__.omit_defaults, kind.cls
            waiting += [field.type for field in kind.fields]
        waiting += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
        waiting += [getattr(kind, inner) for inner in ("item_type", "value_type") if hasattr(kind, inner)]
    assert Actor in seen
    assert not any(isinstance(kind, msgspec.inspect.FloatType) for kind in waiting)


@pytest.mark.parametrize(("seed", "length"), [(1, 25), pytest.param(2, 1500, marks=pytest.mark.soak)])
def test_a_campaign_that_is_read_back_and_resumed_has_the_same_hash(content, seed, length):
    game = Game.new(seed, campaign=True, content=content)
    while len(game.journal) < length and not isinstance(game.prompt, prompts.Over):
        move(game, "careful")
        world = decode_world(*WorldCodec().encode(game._ctx.world))
        resume(GameContext(world, content))
        assert state_hash(WorldCodec().encode(world)) == game.state_hash
    assert len(game.journal) >= 25
