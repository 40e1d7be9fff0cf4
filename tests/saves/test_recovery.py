"""A game is killed, and is opened again after the rules, a mod or the game itself have changed."""

import json
import shutil
from pathlib import Path

import pytest

from game import Game, commands, load_content
from game.cli.main import main
from game.flow import runner
from game.saves.sections import with_sections
from game.saves.slot import Slot, backup_of, tail_of
from game.session import autosave, progress
from game.session.save_folder import SaveFolder
from game.state.words import Verbatim
from tests.saves.crafting import rewrite, settled
from tests.session.script import on_the_road, play, write_mod

OLD = Path(__file__).parents[1] / "frozen" / "format-1"


@pytest.fixture
def crashed(home):
    """A save and its tail, as version 0.1.0 left them. Three of the tail's commands are not in the save."""
    home.mkdir()
    for name in ("crashed.wwsave", "crashed.wwsave.journal"):
        shutil.copy(OLD / name, home)
    return home / "crashed.wwsave"


def killed(game, folder):
    """A copy of the game's files as they are now."""
    path = settled(game).save_path
    folder.mkdir()
    for file in (path, tail_of(path)):
        shutil.copy(file, folder)
    game.close()
    return folder / path.name


def make_deadly(patch):
    """Every command kills the hero."""
    answer = runner.answer

    def deadly(ctx, command):
        answer(ctx, command)
        ctx.hero.lf, ctx.hero.gone, ctx.hero.felled_by = 0, "dead", Verbatim("a new rule")

    patch.setattr(runner, "answer", deadly)


def edit_tail(path, index, **changes):
    lines = [json.loads(line) for line in tail_of(path).read_bytes().splitlines()]
    lines[index] |= changes
    tail_of(path).write_text("".join(json.dumps(line) + "\n" for line in lines))


def test_recovery_runs_no_rule(content, tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "stretch", lambda _: None)
    game = on_the_road(content, name="Zoë 荒野")
    game.autosave(Slot(tmp_path / "save"))
    game.submit(commands.Travel(0))
    path = killed(play(game, 1, 12), tmp_path / "after")
    monkeypatch.setattr(runner, "answer", lambda *_: 1 / 0)
    loaded = Game.load(path, content=content)
    assert (loaded.state_hash, loaded.journal, loaded.log) == (game.state_hash, game.journal, game.log)
    assert loaded.notices == []


def test_no_command_is_lost_when_a_mod_changes(tmp_path):
    mod = write_mod(tmp_path / "mod", "")
    game = on_the_road(load_content([mod]))
    game.autosave(Slot(tmp_path / "save"))
    game.submit(commands.Rest(2))
    path = killed(game, tmp_path / "after")
    write_mod(tmp_path / "mod", "[road]\npatch = true\nmax_rest_hours = 1")
    loaded = Game.load(path)
    assert loaded.preview(commands.Rest(2)).reason
    assert (loaded.journal, loaded.view().clock) == (game.journal, game.view().clock)


def test_a_line_is_a_small_part_of_a_late_world(content, tmp_path):
    game = Game.load(OLD / "late.wwsave", content=content)
    game.autosave(Slot(tmp_path / "save"))
    game.submit(game.legal()[0])
    assert tail_of(tmp_path / "save").stat().st_size < len(with_sections(*game._settled)) / 8
    game.close()


def test_a_tail_does_not_grow_without_end(content, tmp_path, monkeypatch):
    monkeypatch.setattr(autosave, "LARGEST_TAIL", 3000)
    game, path = on_the_road(content), tmp_path / "save"
    game.autosave(Slot(path))
    item = next(item for item in game.view().party[0].items if item.place in ("pack", "worn"))
    for command in (commands.Drop(item.id), commands.Take(item.id)) * 6:
        game.submit(command)
        assert not tail_of(path).exists() or tail_of(path).stat().st_size <= 3000
    assert len(game.journal) > 10
    assert Game.load(settled(game).save_path, content=content).journal == game.journal
    game.close()


def test_a_retired_command_or_event_is_no_damage_and_the_journal_is_kept(content, tmp_path):
    game, path = on_the_road(content, name="Ann"), tmp_path / "save"
    game.submit(commands.Rest(1))
    game.save(path)
    rewrite(path, "journal.json", lambda text: text.replace(b'"describe"', b'"christen"'))
    rewrite(path, "log.json", lambda text: json.dumps([{"retired": 1}, *json.loads(text)]))
    loaded = Game.load(path, content=content)
    assert (loaded.state_hash, loaded.log, loaded.notices) == (game.state_hash, game.log, [])
    loaded.autosave(Slot(path))
    loaded.submit(commands.Rest(1))
    again = Game.load(killed(loaded, tmp_path / "after"), content=content)
    assert (again.state_hash, again.commands_given, again.notices) == (loaded.state_hash, 5, [])
    assert again._unread == loaded._unread and b"christen" in bytes(again._unread[-1])


def test_an_old_tail_is_given_again_and_kept_with_its_save(crashed, content):
    before = crashed.read_bytes(), tail_of(crashed).read_bytes()
    shelf = SaveFolder()
    game = shelf.resume(shelf.saves()[0], content)
    game.close()
    assert len(game.journal) == 61
    assert "last 3 moves" in game.notices[0] and "crashed.wwsave.kept-1" in game.notices[1]
    kept = crashed.with_name("crashed.wwsave.kept-1")
    assert (kept.read_bytes(), tail_of(kept).read_bytes()) == before
    assert Game.load(crashed, content=content).notices == []
    shelf.obituary(shelf.resume(shelf.saves()[0], content))
    assert (kept.read_bytes(), tail_of(kept).read_bytes()) == before


@pytest.mark.parametrize("command", [{"do": "retired"}, {"do": "end_phase", "x": 1}, {"do": "begin"}])
def test_an_old_tail_stops_at_a_command_that_cannot_be_given_and_says_so(crashed, content, command):
    edit_tail(crashed, 2, command=command)
    written = tail_of(crashed).read_bytes()
    game = Game.load(crashed, content=content)
    assert len(game.journal) == 59
    assert "before your last 2 moves" in " ".join(game.notices)
    game.save(crashed)
    assert crashed.with_name("crashed.wwsave.kept-1.journal").read_bytes() == written


def test_an_old_tail_never_kills_a_hero_who_may_have_lived(crashed, content, monkeypatch):
    make_deadly(monkeypatch)
    game = Game.load(crashed, content=content)
    assert (len(game.journal), game._ctx.hero.gone) == (58, None)
    assert "before your last 3 moves" in game.notices[0]


def test_a_run_from_another_version_has_no_replay(crashed, content, capsys):
    for _ in range(2):
        assert main(["replay", str(crashed), "--verify"]) == 1
        assert "began with Waste World 0.1.0" in capsys.readouterr().err
        Game.load(crashed, content=content).save(crashed)


@pytest.mark.parametrize("ending", ["killed", "closed", "saved by a program"])
def test_death_reaches_the_backup(content, tmp_path, monkeypatch, ending):
    game, path = on_the_road(content), tmp_path / "save"
    game.save(path)
    if ending != "saved by a program":
        game.autosave(Slot(path))
    game.submit(commands.Rest(1))
    with monkeypatch.context() as patch:
        make_deadly(patch)
        game.submit(commands.Rest(1))
    if ending == "closed":
        game.close()
    elif ending == "saved by a program":
        game.save(path)
    else:
        settled(game)
    path.write_bytes(b"")
    tail_of(path).unlink(missing_ok=True)
    assert Game.load(backup_of(path), content=content).view().record.cause
    game.close()
