"""The ways into the dossier from other screens."""

from functools import partial

from game.protocol import events as ev
from game.protocol.commands import Command
from game.ui import kit, navigation
from game.ui.context import AppContext


def tools(app: AppContext) -> list[kit.Tool]:
    """The tool that opens the dossier, if the party holds a bounty."""
    opening = partial(app.open, navigation.DossierRoute())
    return [kit.Tool("shift+i", "Dossier", opening, "The file on your mark")] if app.game.dossiers() else []


def submit_and_report(app: AppContext, command: Command) -> list[ev.Event]:
    """Sends a command. If it ends in a piece of legwork, the dossier opens on the result."""
    before = {file.quest: len(file.notes) for file in app.game.dossiers()}
    events = app.submit(command)
    for file in app.game.dossiers():
        if len(file.notes) > before.get(file.quest, 0):
            app.open(navigation.DossierRoute(file.quest))
            break
    return events
