"""`wasteworld` with no subcommand: opens the game's window."""

from argparse import Namespace

from game.ui.main import play


def run(args: Namespace) -> None:
    play(seed=args.seed, quick=args.quick, character=args.character, mods=args.mods)
