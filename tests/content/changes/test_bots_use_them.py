"""The careful bot uses the actions that changes and parts give it."""

import pytest

from game import commands
from game.bots import policies
from tests.ai.fields import field
from tests.bots.test_field_tactics import in_play
from tests.scene import person

JETS = {"item": "flak_coat", "fittings": ["jump_jets"]}
SPRAYER = {"item": "autopistol", "fittings": ["oil_sprayer"]}


@pytest.mark.parametrize(
    ("kit", "tiles", "action"),
    [
        (["assault_rifle", JETS], 1, "Jet"),
        ([SPRAYER], 6, "Spray oil"),
        (["assault_rifle", "dynamo_spine"], 1, "Discharge"),
        (["sword", "piston_legs"], 8, "Pile-drive"),
        (["assault_rifle", "poppy_heart"], 8, "Let it bloom"),
        (["assault_rifle", "bailiffs_eye"], 8, "Value them"),
        (["autopistol", "spinneret"], 6, "Cast silk"),
    ],
)
def test_the_careful_bot_uses_it(content, kit, tiles, action):
    hero, foe = person(kit=kit, lf=40), person(kit=["assault_rifle", "heavy_ceramic"], lf=40)
    game = in_play(field(content, {}, a=(hero, 15, 6), B=(foe, 15 + tiles, 6)))
    names = {offer.command.action: offer.label for offer in uses(game)}
    # The foe is too strong for it on purpose, so its first wish is to be somewhere else.
    ways_out = commands.Parley | commands.BreakOff | commands.Surrender
    command = next(each for each in policies.candidates(game, "careful") if not isinstance(each, ways_out))
    assert isinstance(command, commands.Use) and action in names[command.action]


def uses(game):
    offers = game.look.offers(game.view().field.tokens[1].id)
    return [offer for offer in offers if isinstance(offer.command, commands.Use)]
