from game import Game, commands
from game.saves import snapshot
from game.saves.codec import WorldCodec, decode_world, state_hash


def test_a_grid_that_changes_in_place_changes_the_hash_and_not_an_earlier_copy(content, tmp_path):
    game = Game.new(1, campaign=True, content=content)
    game.submit(commands.PickCharacter("khia"))
    game.submit(commands.Begin())
    game.save(tmp_path / "save")
    world, codec = snapshot.read(tmp_path / "save").world, WorldCodec()
    before, earlier = state_hash(codec.encode(world)), codec.encode(world)
    world.saga.atlas.seen[0, 0] ^= 1
    assert state_hash(codec.encode(world)) != before == game.state_hash
    assert state_hash(codec.encode(decode_world(*earlier))) == before
