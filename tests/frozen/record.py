"""`python -m tests.frozen.record`: adds new public names, and freezes a new format. It overwrites nothing."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from game import Game, commands, prompts
from game.bots.policies import move
from game.saves.archive import FORMAT
from game.saves.slot import Slot
from game.session.shelf import Shelf
from tests.frozen.surface import FOLDER, NAMES, lines_of, public_names, stored_schema, summary
from tests.session.script import on_the_road, play


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8", newline="\n")


def campaign_at(moment, mods=(), **more):
    """The first careful run that comes to the moment."""
    for seed in range(1, 30):
        game = Game.new(seed, campaign=True, mods=mods, **more)
        while not isinstance(game.prompt, prompts.Over) and move(game, "careful") is not None:
            if not isinstance(game.prompt, prompts.Over) and moment(game):
                return game
    raise SystemExit("No run came to the moment.")


def fighting(game):
    field = game.view().field
    return isinstance(game.prompt, prompts.Acting) and field.round > 1 and not game._table.fight.quiet


def games():
    creating = Game.new("frozen", campaign=True)
    creating.submit(commands.PickCharacter("psycher"))
    yield "creation", creating
    yield "fight", campaign_at(lambda game: game.day > 1 and fighting(game))
    yield "town", campaign_at(lambda game: game.day > 2 and game.campaign().counter, checkpoints=True)
    yield "late", campaign_at(lambda game: game._table.world.saga and game.campaign().act == 3)
    yield "modded", campaign_at(lambda game: game.day > 4 and fighting(game), ["enclave", "frontier"])
    yield "adventure", campaign_at(lambda game: game.day > 1, ["low_water"])
    yield "road", play(on_the_road(creating.content, name="Zoë Ångström"), 1, 3)


def freeze(folder):
    folder.mkdir()
    write_lines(folder / "schema.txt", stored_schema())
    summaries = {}
    for name, game in games():
        game.save(folder / f"{name}.wwsave")
        summaries[name] = summary(game)
    (folder / "saves.json").write_text(json.dumps(summaries, indent=1) + "\n", "utf-8", newline="\n")
    runs = (play(on_the_road(game.content, seed), seed, 600) for seed in range(30))
    dead = next(run for run in runs if run.view().record.cause)
    dead.autosave(Slot(folder / "dead.wwsave"))
    Shelf(folder).obituary(dead)
    for lock in folder.glob("*.lock"):
        lock.unlink()


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["WASTEWORLD_HOME"] = home
        write_lines(NAMES, public_names() | (lines_of(NAMES) if NAMES.exists() else set()))
        if not (new := Path(FOLDER, f"format-{FORMAT}")).exists():
            freeze(new)
