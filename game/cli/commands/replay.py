"""`wasteworld replay`: a recorded game, shown in the window or checked without one."""

from argparse import Namespace

from game.base.errors import Refusal
from game.cli.commands.inspect import find_save
from game.cli.output import print_json, progress_range
from game.content.loading import load_content
from game.saves.recording import read_recording
from game.session.replay import Replay


def run(args: Namespace) -> int:
    if args.json and not args.verify:
        raise Refusal("--json goes with --verify; without it, a replay opens the window.")
    path = find_save(args.save)
    replay = Replay(read_recording(path), path.name, load_content(args.mods) if args.mods else None)
    if not args.verify:
        from game.ui.main import play_replay

        play_replay(replay)
        return 0
    for _ in progress_range(replay.length, "Replaying"):
        replay.step()
        if replay.difference:
            break
    if args.json:
        matches = not replay.difference
        print_json({"commands": replay.length, "matches": matches, "difference": replay.difference})
    else:
        print(replay.difference or f"All {replay.length} commands lead to the states on record.")
    return int(bool(replay.difference))
