"""`wasteworld arena`: whole fights, with the AI on both sides or a bot on the first."""

from argparse import Namespace
from collections import Counter

from game.base.errors import Refusal
from game.bots.policies import move
from game.cli.output import print_json, print_rows, progress_range
from game.content.library import Content
from game.content.loading import load_content
from game.flow.new_game import MAX_RANGE, MAX_SIDE
from game.protocol.prompts import Over
from game.protocol.setup import Arena
from game.session.game import Game, seed_string

# The outcomes that count as a loss for the first side. Running away is a loss for either side.
LOSSES = ("defeated", "surrendered", "escaped")
MAX_COMMANDS = 5000  # from a bot, in one fight


def run(args: Namespace) -> None:
    content, seed = load_content(args.mods), seed_string(args.seed)
    if args.range is not None and args.range > MAX_RANGE:
        raise Refusal(f"An arena fight starts at most {MAX_RANGE} m apart.")
    encounter = content.find(args.encounter, "encounter")[1] if args.encounter is not None else None
    arena = Arena(
        _parse_side(content, args.side),
        () if encounter else _parse_side(content, args.vs),
        args.biome,
        args.light,
        args.weather,
        args.range,
        automatic=args.policy is None,
        contact=False,
        encounter=encounter,
    )
    outcomes, objectives, rounds, casualties = Counter[str](), Counter[str](), 0, 0
    for number in progress_range(args.runs, "Fighting"):
        game = Game.new(f"{seed}/{number}", options=args.options, arena=arena, content=content)
        if args.policy:
            _play_out(game, args.policy)
        view = game.view()
        assert view.field is not None
        outcomes[view.field.outcome or "drawn"] += 1
        rounds += view.field.round
        casualties += sum(not member.lf for member in view.party)
        if view.field.objective:
            objectives[view.field.objective.state] += 1
    wins, losses = outcomes["won"], sum(outcomes[outcome] for outcome in LOSSES)
    tally = {"wins": wins, "losses": losses, "draws": args.runs - wins - losses}
    if args.json:
        figures = {"mean_rounds": rounds / args.runs, "casualties": casualties}
        results = {"objectives_done": objectives["done"], "objectives_failed": objectives["failed"]}
        print_json({"runs": args.runs, **tally, **figures, **results, "seed": seed})
        return
    print(f"{args.side} against {content.encounter[encounter].name if encounter else args.vs}\n")
    done = [("Objective", f"{objectives['done']} done, {objectives['failed']} failed")] if objectives else []
    print_rows(
        [
            ("Fights", args.runs),
            *((name.capitalize(), f"{count} ({count / args.runs:.0%})") for name, count in tally.items()),
            *done,
            ("Mean rounds", f"{rounds / args.runs:.1f}"),
            ("Casualties", f"{casualties} on the first side"),
            ("Seed", seed),
        ]
    )


def _play_out(game: Game, policy: str) -> None:
    """Lets a bot play until the fight ends. One that cannot finish it is stopped, and scores a draw."""
    for _ in range(MAX_COMMANDS):
        if isinstance(game.prompt, Over) or move(game, policy) is None:
            return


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
