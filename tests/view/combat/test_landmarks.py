"""Landmarks are offered by name, and one command goes to one."""

from game import Game
from game.protocol.setup import Arena


def test_one_command_runs_to_a_named_landmark(content):
    arena = Arena(("lara",), ("crawler_mine",), metres=400, biome="salt_flats", contact=False)
    game = Game.new(1, arena=arena, content=content)

    def places():
        return {offer.label: offer for offer in game.look.offers(None) if offer.role == "travel"}

    name = next(name for name in places() if name.endswith("near end"))
    assert any(other.endswith("far end") for other in places())
    assert "out of sight" in places()[name].cost
    tile = places()[name].command.to
    game.submit(places()[name].command)
    assert game.view().field.tokens[0].tile == tile
    assert name not in places()
