"""`python -m tests.frozen.record`: records this version's saves and interface. It overwrites nothing."""

import json
import os
import shutil
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from game import Game, __version__, commands, load_content, prompts
from game.base.folders import CONTENT
from game.bots.policies import move
from game.saves.archive import FORMAT
from game.saves.slot import Slot
from game.session.save_folder import SaveFolder
from tests.frozen import interface
from tests.frozen.summary import summary
from tests.session.script import on_the_road, play

FOLDER = Path(__file__).parent
MOST_COMMANDS = 1500


def write_json(path, value, depth):
    """One line for each member at this depth, which keeps the file short and its changes readable."""

    def text(part, level):
        if level == depth or not isinstance(part, dict):
            return json.dumps(part, ensure_ascii=False)
        lines = (
            f"{' ' * (level + 1)}{json.dumps(key)}: {text(inner, level + 1)}" for key, inner in part.items()
        )
        return "{\n" + ",\n".join(lines) + f"\n{' ' * level}}}"

    path.write_text(text(value, 0) + "\n", "utf-8", newline="\n")


def campaign_at(moment, mods=(), policy="careful", **more):
    """The first bot's run that comes to the moment. A hero who dies is followed by a successor."""
    content = load_content(mods)
    for seed in range(1, 60):
        game = Game.new(seed, campaign=True, content=content, **more)
        while len(game.journal) < MOST_COMMANDS and move(game, policy) is not None:
            if game.campaign() and not isinstance(game.prompt, prompts.Over) and moment(game):
                return game
    raise SystemExit("No run came to the moment.")


def asks(topic):
    return lambda game: isinstance(game.prompt, prompts.Choice) and game.prompt.topic == topic


def fighting(game):
    field = game.view().field
    return isinstance(game.prompt, prompts.Acting) and field.round > 1 and field.hunted


def in_story_battle(game):
    return fighting(game) and any(type(step).__name__ == "BattleStep" for step in game._ctx.world.stack)


def in_mid_journey(game):
    return asks("scene")(game) and game.campaign().heading and not game.campaign().here


def in_site(game):
    campaign = game.campaign()
    return campaign.level and campaign.here.kind == "site" and campaign.level.exploring


def creating():
    game = Game.new("frozen", campaign=True)
    game.submit(commands.PickCharacter("psycher"))
    return game


GAMES = {
    "creation": creating,
    "fight": lambda: campaign_at(lambda game: game.day > 1 and fighting(game)),
    "town": lambda: campaign_at(lambda game: game.day > 2 and game.campaign().counter, checkpoints=True),
    "late": lambda: campaign_at(lambda game: game.campaign().act == 3),
    "modded": lambda: campaign_at(lambda game: game.day > 4 and fighting(game), ["enclave", "frontier"]),
    "adventure": lambda: campaign_at(lambda game: game.day > 1, ["low_water"]),
    "road": lambda: play(on_the_road(load_content(), name="Zoë Ångström"), 1, 3),
    "defence": lambda: campaign_at(asks("defence"), policy="random", options=["ask_defence"]),
    "reroll": lambda: campaign_at(asks("reaction"), ["enclave"]),
    "contact": lambda: campaign_at(asks("contact")),
    "toll": lambda: campaign_at(asks("toll")),
    "aftermath": lambda: campaign_at(lambda game: asks("aftermath")(game) and game.view().record.felled),
    "story-battle": lambda: campaign_at(in_story_battle),
    "journey": lambda: campaign_at(in_mid_journey),
    "site": lambda: campaign_at(in_site),
    "cloud": lambda: campaign_at(lambda game: fighting(game) and game.view().field.clouds, policy="random"),
    "grave": lambda: campaign_at(lambda game: game.campaign().graves, policy="reckless"),
}


def record_crash(path):
    """The files that a kill leaves: a snapshot, and the commands given since."""
    game = campaign_at(lambda game: game.day > 1 and game.campaign().counter)
    with TemporaryDirectory() as scratch:
        game.autosave(Slot(Path(scratch, path.name)))
        for _ in range(4):
            move(game, "careful")
        game._autosave.settle()
        for name in (path.name, f"{path.name}.journal"):
            shutil.copy(Path(scratch, name), path.parent)
        game.close()


def record_hall(folder):
    content = load_content()
    runs = (play(on_the_road(content, seed), seed, 600) for seed in count())
    dead = next(run for run in runs if run.view().record.cause)
    dead.autosave(Slot(folder / "dead.wwsave"))
    SaveFolder(folder).obituary(dead)


def record_stored_files(folder):
    folder.mkdir(exist_ok=True)
    for name, make in GAMES.items():
        if not (folder / f"{name}.wwsave").exists():
            make().save(folder / f"{name}.wwsave")
    if not (folder / "crashed.wwsave").exists():
        record_crash(folder / "crashed.wwsave")
    if not (folder / "obituaries").exists():
        record_hall(folder)
    for lock in folder.glob("*.lock"):
        lock.unlink()
    if not (folder / "saves.json").exists():
        shown = {path.stem: summary(Game.load(path)) for path in sorted(folder.glob("*.wwsave"))}
        write_json(folder / "saves.json", shown, depth=2)


def record_interface(folder):
    folder.mkdir()
    write_json(folder / "interface.json", interface.describe(), depth=2)
    for page in ("command-line.md", "modding.md"):
        shutil.copy(FOLDER.parents[1] / "docs" / page, folder / f"{page}.txt")
    for mod in interface.bundled_mods():
        if mod != "core":
            with ZipFile(folder / f"{mod}.zip", "w", ZIP_DEFLATED) as archive:
                for path in sorted((CONTENT / mod).rglob("*.toml")):
                    archive.write(path, path.relative_to(CONTENT / mod))


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["WASTEWORLD_HOME"] = home
        record_stored_files(FOLDER / f"format-{FORMAT}")
        if not (release := FOLDER / f"release-{__version__}").exists():
            record_interface(release)
