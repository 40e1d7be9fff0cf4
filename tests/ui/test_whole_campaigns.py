"""Every state that a bot reaches in a campaign can be drawn and pointed at.

Random input seldom gets far into a game, so the bots take the window to the places that it does not.
"""

from random import Random

import pytest

from game.protocol.prompts import Over
from game.ui.screens.fight import actions
from game.ui.screens.fight.screen import FightScreen
from tests.ui.driver import launch

WHOLE = 3000  # more commands than a campaign takes


@pytest.mark.parametrize(
    ("policy", "seed", "commands"),
    [
        ("careful", 1, 90),
        *(
            pytest.param(policy, seed, WHOLE, marks=pytest.mark.soak)
            for seed, policy in enumerate(("careful", "quiet", "loner", "masher", "thorough", "reckless"), 2)
        ),
    ],
)
def test_the_window_draws_whatever_a_bot_gets_into(content, policy, seed, commands):
    app, ui = launch(content, str(seed), (1024, 640), taught=True)
    app.quick_campaign()
    dice, screens = Random(seed), set()
    for _ in range(commands):
        if isinstance(app.game.prompt, Over):
            break
        app.submit(app.game.suggest(policy))
        ui.hover((dice.randrange(1024), dice.randrange(640)))
        screens.add(type(ui.screen))
        if isinstance(ui.screen, FightScreen) and ui.screen.controls.scene.exploring:
            keys = [slot.item.button.key for slot in actions.slots(ui.screen.controls)]
            assert [key for key in keys if key and keys.count(key) > 1] == []
    assert len(screens) >= 3
