"""`wasteworld arena`: whole fights, with the AI on both sides."""

from argparse import Namespace
from collections import Counter

from game.base.errors import Refusal
from game.cli.output import print_json, print_rows, progress_range
from game.content.library import Content
from game.content.loading import load_content
from game.flow.new_game import MAX_RANGE, MAX_SIDE
from game.protocol.setup import Arena
from game.session.game import Game, seed_string

# The outcomes that count as a loss for the first side. Running away is a loss for either side.
LOSSES = ("defeated", "surrendered", "escaped")


def run(args: Namespace) -> None:
    content, seed = load_content(args.mods), seed_string(args.seed)
    if args.range is not None and args.range > MAX_RANGE:
        raise Refusal(f"An arena fight starts at most {MAX_RANGE} m apart.")
    sides = _parse_side(content, args.side), _parse_side(content, args.vs)
    arena = Arena(*sides, args.biome, args.light, args.weather, args.range, automatic=True)
    outcomes, rounds = Counter[str](), 0
    for number in progress_range(args.runs, "Fighting"):
        field = Game.new(f"{seed}/{number}", options=args.options, arena=arena, content=content).view().field
        assert field is not None and field.outcome is not None
        outcomes[field.outcome] += 1
        rounds += field.round
    wins, losses = outcomes["won"], sum(outcomes[outcome] for outcome in LOSSES)
    tally = {"wins": wins, "losses": losses, "draws": args.runs - wins - losses}
    if args.json:
        print_json({"runs": args.runs, **tally, "mean_rounds": rounds / args.runs, "seed": seed})
        return
    print(f"{args.side} against {args.vs}\n")
    print_rows(
        [
            ("Fights", args.runs),
            *((name.capitalize(), f"{count} ({count / args.runs:.0%})") for name, count in tally.items()),
            ("Mean rounds", f"{rounds / args.runs:.1f}"),
            ("Seed", seed),
        ]
    )


def _parse_side(content: Content, typed: str) -> tuple[str, ...]:
    """Turns text such as "wastehound:3" into one id for each fighter. Commas separate the ids."""
    fighters: list[str] = []
    for part in filter(str.strip, typed.split(",")):
        name, colon, count = part.partition(":")
        count = count.strip() if colon else "1"
        if not (count.isdecimal() and len(count) < 9 and 1 <= int(count) <= MAX_SIDE):
            raise Refusal(f"In '{part}', the count after the colon should be from 1 to {MAX_SIDE}.")
        fighters += [content.find(name, "pregen", "template", "creature")[1]] * int(count)
    if not 1 <= len(fighters) <= MAX_SIDE:
        raise Refusal(f"Each side needs from 1 to {MAX_SIDE} fighters, not {len(fighters)}.")
    return tuple(fighters)
