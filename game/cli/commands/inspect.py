"""`wasteworld inspect`: opens a save in full, as the game would, and changes nothing."""

import os
from argparse import Namespace
from pathlib import Path

from game.base.folders import home
from game.cli.output import print_json, print_rows
from game.content.loading import load_content
from game.saves.archive import SaveError, read_header
from game.saves.slot import SUFFIX, backup_of
from game.session.game import Game


def find_save(name: str) -> Path:
    """Looks for a save by path, then by name in the saves folder. Falls back on the path as given."""
    places = (Path(name), home() / name, home() / f"{name}{SUFFIX}")
    return next((place for place in places if os.path.isfile(place)), places[0])  # noqa: PTH113 - never raises


def run(args: Namespace) -> None:
    path = find_save(args.save)
    try:
        header = read_header(path)
    except SaveError as error:
        if backup_of(path).is_file():
            raise SaveError(f"{error} The save before it is {backup_of(path)}.") from None
        raise
    game = Game.load(path, content=load_content(args.mods) if args.mods else None)
    view = game.view()
    facts: dict[str, object] = {
        "format": header.format,
        "version": header.version,
        "character": view.party[0].name if view.party else "",
        "place": header.place,
        "day": view.day,
        "seed": view.seed,
        "mods": list(header.mods),
        "commands": game.commands_given,
        "state_hash": game.state_hash,
        "notices": game.notices,
    }
    if args.json:
        print_json(facts)
        return
    print_rows(
        (name.replace("_", " ").capitalize(), ", ".join(fact) if isinstance(fact, list) else fact)
        for name, fact in facts.items()
    )
