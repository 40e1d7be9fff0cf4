"""`wasteworld schema`: JSON Schema, for editors."""

from argparse import Namespace

from game.cli.output import print_json
from game.content.json_schema import content_schema, manifest_schema


def run(args: Namespace) -> None:
    print_json(manifest_schema() if args.manifest else content_schema())
