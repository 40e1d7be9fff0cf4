"""A process that autosaves is killed at random moments, and another takes over each time."""

import multiprocessing
import time

import pytest

from game import Game
from game.base.streams import Stream
from game.bots.results.runs import play
from game.saves.slot import Slot

pytestmark = [
    pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork, for speed"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]


def carry_on(path, content, journal, finished, started):
    game = Game.load(path, content=content)
    started.send(True)
    game.autosave(Slot(path))
    for entry in journal[len(game.journal) :]:
        game.submit(entry.command)
        finished.value = len(game.journal)
    game.close()


@pytest.mark.parametrize(("kills", "length"), [(6, 50), pytest.param(500, 500, marks=pytest.mark.soak)])
def test_every_kill_leaves_a_save_that_has_every_finished_command(content, tmp_path, kills, length):
    straight = Game.new("kills", campaign=True, content=content)
    play(straight, "careful", stop_after=length)
    journal, path, picks = straight.journal, tmp_path / "save", Stream("1", "kills")
    context, reached = multiprocessing.get_context("fork"), len(journal)
    while kills:
        if reached == len(journal):
            Game.new("kills", campaign=True, content=content).save(path)
            reached = 0
        finished, (waiting, started) = context.RawValue("i", reached), context.Pipe(False)
        child = context.Process(target=carry_on, args=(path, content, journal, finished, started))
        child.start()
        assert waiting.poll(120)
        time.sleep(picks.below(250) / 1000)
        child.kill()
        child.join()
        assert child.exitcode <= 0
        kills -= child.exitcode < 0
        game = Game.load(path, content=content)
        reached = len(game.journal)
        assert reached >= finished.value
        assert game.journal == journal[:reached]
        assert not reached or game.state_hash == journal[reached - 1].state_hash
