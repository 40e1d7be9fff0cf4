"""`wasteworld new-mod`: writes a small working mod for a modder to start from."""

import json
import os
import re
import shlex
from argparse import Namespace
from pathlib import Path

from game.base.errors import Refusal
from game.base.folders import CONTENT
from game.cli.output import print_json
from game.content.json_schema import content_schema, manifest_schema
from game.content.library import as_id
from game.content.mods import find_mod, user_mods_folder
from game.content.problems import printable
from game.content.reading.packs import MANIFEST

_MANIFEST = """\
#:schema ./.schema/mod.json
id = "{id}"
name = "{name}"
version = "1.0"
description = "A rifle, and a hound to use it on."
"""
_CONTENT = """\
#:schema ./.schema/content.json
# Keep the line above at the top of each file: an editor with TOML support then completes and checks it.

# A new gun. It turns up in shops and caches like the one that it copies.
[item.{stem}_rifle]
copy_from = "assault_rifle"
name = "Marksman's rifle"
text = "A longer barrel, and a price to match."
cost = 900
add.attack.range = 200

# A new creature...
[creature.{stem}_hound]
copy_from = "wastehound"
name = "Ash hound"
text = "Grey, quick, and never far from a fire."
add.mr = 2

# ...and a way to meet it.
[encounter.{stem}_hounds]
name = "Ash hounds"
text = "Grey shapes are circling an old campfire."
groups = [{{ creature = "{stem}_hound", count = "1d2" }}]
danger = 2
"""


def run(args: Namespace) -> None:
    for name in args.mods:
        find_mod(name)  # This command ignores --mod, but still refuses an unknown mod.
    folder = Path(args.folder).expanduser()
    mod_id = re.sub(r"\W+", "_", as_id(folder.resolve().name)).strip("_")[:60]
    if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
        raise Refusal(f"{folder} is in use already. Name a new folder, or an empty one.")
    if not mod_id or (CONTENT / mod_id).is_dir():
        raise Refusal(
            f"'{mod_id}' cannot be the mod's id: it is empty, or a bundled mod's. Use another name."
        )
    stem = mod_id if re.fullmatch("[a-z][a-z0-9_]*", mod_id) else "my"
    # The prefix keeps a mod called "assault" from colliding with the base game's rifle.
    words = {"id": mod_id, "name": mod_id.replace("_", " ").capitalize(), "stem": f"{stem}_ash"}
    files = {
        MANIFEST: _MANIFEST.format(**words),
        "content.toml": _CONTENT.format(**words),
        ".schema/mod.json": json.dumps(manifest_schema(), indent=1),
        ".schema/content.json": json.dumps(content_schema(), indent=1),
    }
    for name in files:
        if os.path.lexists(folder / name):
            raise Refusal(f"{folder / name} exists already. Name a new folder, or an empty one.")
    (folder / ".schema").mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    if args.json:
        print_json({"id": mod_id, "folder": str(folder), "files": list(files)})
        return
    where = printable(shlex.quote(str(folder))).replace("'", '"')
    print(f"Wrote the mod '{mod_id}'. Edit content.toml in {where}, then:")
    print(f"  wasteworld check {where} --watch\n  wasteworld --mod {where}")
    print(f"To have it on the game's Mods screen, keep it in {user_mods_folder()}.")
