"""`wasteworld schema`: JSON Schema, for editors."""

from argparse import Namespace

from game.cli.output import print_json
from game.content.json_schema import content_schema, manifest_schema
from game.content.mods import find_mod


def run(args: Namespace) -> None:
    for name in args.mods:
        find_mod(name)  # Mods share one schema, but a name that is wrong is still refused.
    print_json(manifest_schema() if args.manifest else content_schema())
