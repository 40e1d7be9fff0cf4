"""Waste World, the roguelike.

What is exported here is the public API, and nothing else is:

    from game import Game, prompts

    game = Game.new(seed=1, campaign=True)
    while not isinstance(game.prompt, prompts.Over):
        events = game.submit(my_choice(game.view(), game.legal()))

`game.campaign()` gives the chart and the quests, and `commands` holds the campaign's commands too.
Names are imported on first use, so that the window and `--help` do not wait for the engine.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from game.base.version import VERSION

if TYPE_CHECKING:
    from game.base.errors import GameError, Refusal, UnknownId
    from game.content.loading import load_content
    from game.content.problems import ContentError
    from game.protocol import commands, events, prompts
    from game.protocol.commands import Command
    from game.protocol.events import Event
    from game.protocol.prompts import Prompt
    from game.protocol.setup import Arena
    from game.saves.archive import SaveError
    from game.session.game import Game
    from game.view.campaign.records import CampaignView
    from game.view.records import Preview, View

__version__ = VERSION

__all__ = [
    "Arena",
    "CampaignView",
    "Command",
    "ContentError",
    "Event",
    "Game",
    "GameError",
    "Preview",
    "Prompt",
    "Refusal",
    "SaveError",
    "UnknownId",
    "View",
    "commands",
    "events",
    "load_content",
    "prompts",
]

_MODULES = ("commands", "events", "prompts")
_HOMES = {
    "Arena": "protocol.setup",
    "CampaignView": "view.campaign.records",
    "Command": "protocol.commands",
    "ContentError": "content.problems",
    "Event": "protocol.events",
    "Game": "session.game",
    "GameError": "base.errors",
    "Preview": "view.records",
    "Prompt": "protocol.prompts",
    "Refusal": "base.errors",
    "SaveError": "saves.archive",
    "UnknownId": "base.errors",
    "View": "view.records",
    "load_content": "content.loading",
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return import_module(f"game.protocol.{name}")
        if name in _HOMES:
            return getattr(import_module(f"game.{_HOMES[name]}"), name)
        raise AttributeError(f"module 'game' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
