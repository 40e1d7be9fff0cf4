"""Every subcommand and option. This imports nothing heavy, so `--help` is quick."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from typing import NoReturn

from game.base.errors import Refusal, suggestion
from game.base.version import VERSION

POLICIES = ("careful", "masher", "quiet", "loner", "hasty", "thorough", "reckless", "farmer", "random")
FIGHTER = "a pregenerated character, a creature, or a template to roll"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{self.prog}: {message}\nSee '{self.prog} --help'.")


def _number(least: int, most: int) -> Callable[[str], int]:
    """Returns an argparse type that accepts a whole number from `least` to `most`."""

    def read(text: str) -> int:
        try:
            if least <= int(text) <= most:
                return int(text)
        except ValueError:
            pass
        raise ArgumentTypeError(f"should be a whole number from {least} to {most}, not '{text[:40]}'")

    return read


def _word(parser: ArgumentParser, flag: str, *words: str, help: str) -> None:
    """Adds an option that takes one of `words` in any case, and suggests the nearest after a typo."""

    def read(text: str) -> str:
        if text.strip().lower() not in words:
            hint = suggestion(text.lower(), words)
            raise ArgumentTypeError(f"should be one of {', '.join(words)}, not '{text[:40]}'.{hint}")
        return text.strip().lower()

    parser.add_argument(flag, type=read, metavar="|".join(words), help=help)


def _add_seed(parser: ArgumentParser, dest: str = "seed") -> None:
    parser.add_argument("--seed", dest=dest, metavar="S", help="any integer or word")


def _add_mods(parser: ArgumentParser, dest: str = "mods") -> None:
    text = "load a mod, by name, folder or zip (repeatable)"
    parser.add_argument("--mod", dest=dest, action="append", default=[], metavar="MOD", help=text)


def _add_fight_options(parser: ArgumentParser) -> None:
    parser.add_argument("--light", metavar="ID", help="dim or night, for example (default: daylight)")
    parser.add_argument("--weather", metavar="ID", help="see 'show weather' (default: the commonest)")
    text = "turn on an optional rule; see 'show option' (repeatable)"
    parser.add_argument("--option", dest="options", action="append", default=[], metavar="ID", help=text)
    _add_seed(parser)


def _odds(parser: ArgumentParser) -> None:
    parser.add_argument("attacker", help=FIGHTER)
    parser.add_argument("defender", help=FIGHTER)
    text = "an item, a power, a natural attack or 'unarmed' (default: the attacker's main weapon)"
    parser.add_argument("--weapon", metavar="ID", help=text)
    text = "metres (default: adjacent for a close weapon, within close range for any other)"
    parser.add_argument("--range", type=_number(0, 10_000), metavar="M", help=text)
    parser.add_argument("--burst", action="store_true", help="fire a burst")
    _word(parser, "--cover", "none", "soft", "hard", help="the defender's cover")
    _word(parser, "--moved", "walk", "run", help="how the attacker moved first")
    parser.add_argument("--charge", action="store_true", help="charge with a close weapon")
    _word(parser, "--defence", "best", "dodge", "parry", "none", help="the defence made (default: best)")
    text = "count N attacks made with real dice instead"
    parser.add_argument("--simulate", type=_number(1, 10**8), metavar="N", help=text)
    _add_fight_options(parser)


def _character(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="TEMPLATE_OR_PREGEN", help="see 'show template' and 'show pregen'")
    _add_seed(parser)


def _show(parser: ArgumentParser) -> None:
    parser.add_argument("kind", help="item, creature, skill, power, template, biome, event, quest, site, ...")
    parser.add_argument("id", nargs="?", help="without it, every entry of the kind")
    text = "tell which mod, file and line set each field (text output does so whenever a mod is on)"
    parser.add_argument("--sources", action="store_true", help=text)


def _map(parser: ArgumentParser) -> None:
    parser.add_argument("kind", help="'world', a site or a biome (biome:ID if a site has the same id)")
    text = "which level of a site, from 1 (default: 1)"
    parser.add_argument("--level", type=_number(1, 99), metavar="N", help=text)
    parser.add_argument("--png", metavar="FILE", help="draw the map to this file")
    _add_seed(parser)


def _arena(parser: ArgumentParser) -> None:
    parser.add_argument("side", help="ids with commas between; wastehound:3 is three of them")
    foes = parser.add_mutually_exclusive_group(required=True)
    foes.add_argument("--vs", metavar="SIDE", help="the other side")
    text = "meet this, with its ground and objective; see 'show encounter'"
    foes.add_argument("--encounter", metavar="ID", help=text)
    _word(parser, "--policy", *POLICIES, help="a bot that plays the first side (default: the foes' own AI)")
    text = "how many fights (default: %(default)s)"
    parser.add_argument("--runs", type=_number(1, 10**6), default=20, metavar="N", help=text)
    parser.add_argument("--range", type=_number(1, 10_000), metavar="M", help="metres (default: rolled)")
    parser.add_argument("--biome", metavar="ID", help="see 'show biome' (default: one at random)")
    _add_fight_options(parser)


def _simulate(parser: ArgumentParser) -> None:
    text = "how many campaigns (default: 1)"
    parser.add_argument("--runs", type=_number(1, 10**5), default=1, metavar="N", help=text)
    text = "a pregenerated character, or a template to roll (default: one at random for each run)"
    parser.add_argument("--character", dest="hero", metavar="ID", help=text)
    _word(parser, "--policy", *POLICIES, help="how the bot plays (default: careful)")
    text = "play this many at once (default: 1)"
    parser.add_argument("--jobs", type=_number(1, 61), default=1, metavar="J", help=text)
    text = "play --runs campaigns with each template, on the same seeds"
    parser.add_argument("--each-template", action="store_true", help=text)
    parser.add_argument("--days", type=_number(1, 10**6), metavar="N", help="stop when day N is over")
    parser.add_argument("--checkpoints", action="store_true", help="a death goes back to the last town")
    parser.add_argument("--save", metavar="FILE", help="autosave one run, as the window does")
    parser.add_argument("--resume", metavar="FILE", help="carry on a saved campaign")
    parser.add_argument("--stop-after", type=_number(0, 10**9), metavar="N", help="stop after N commands")
    _add_seed(parser)


def _inspect(parser: ArgumentParser) -> None:
    parser.add_argument("save", help="the path of a save, or its name in the saves folder")


def _check(parser: ArgumentParser) -> None:
    parser.add_argument("checked", nargs="*", metavar="MOD", help="without any, the base game alone")
    parser.add_argument("--watch", action="store_true", help="check again whenever a file changes")


def _replay(parser: ArgumentParser) -> None:
    parser.add_argument("save", help="a save, its name in the saves folder, or an error report")
    text = "without a window, compare every state with the record"
    parser.add_argument("--verify", action="store_true", help=text)


def _new_mod(parser: ArgumentParser) -> None:
    parser.add_argument("folder", help="a new or empty folder; its name becomes the mod's id")


def _schema(parser: ArgumentParser) -> None:
    parser.add_argument("--manifest", action="store_true", help="the schema of mod.toml instead")


def _bench(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help="only these: launch, window, frames, fights, maps, people, campaign",
    )


SUBCOMMANDS: dict[str, tuple[Callable[[ArgumentParser], None], str]] = {
    "odds": (_odds, "give the exact odds of one attack"),
    "character": (_character, "roll a character and print the sheet"),
    "show": (_show, "print content, with mods merged in"),
    "map": (_map, "generate a map, and draw it to a file"),
    "arena": (_arena, "let the AI or a bot fight out whole fights"),
    "simulate": (_simulate, "let bots play whole campaigns"),
    "inspect": (_inspect, "open a save in full and check it"),
    "replay": (_replay, "watch a saved game from its first command"),
    "check": (_check, "find the problems in mods"),
    "new-mod": (_new_mod, "write a small working mod to start from"),
    "schema": (_schema, "print the schema of content files, for editors"),
    "bench": (_bench, "measure speed and memory"),
}


def _parser() -> ArgumentParser:
    about = "Waste World, a tactical roguelike. Without a command, opens the game."
    parser = _Parser(prog="wasteworld", description=about, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    # --seed and --mod may also come before the subcommand. They are stored under other names here,
    # because the subcommand's defaults would overwrite them. `parse` merges the two.
    _add_seed(parser, "first_seed")
    _add_mods(parser, "first_mods")
    parser.add_argument("--quick", action="store_true", help="skip the menus and start a new game")
    parser.add_argument("--character", metavar="ID", help="a pregenerated character, or a template to roll")
    parser.set_defaults(seed=None, mods=[])
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name, (add_arguments, text) in SUBCOMMANDS.items():
        command = commands.add_parser(
            name, help=text, description=f"{text.capitalize()}.", allow_abbrev=False
        )
        add_arguments(command)
        _add_mods(command)
        command.add_argument("--json", action="store_true", help="print one JSON document")
    return parser


def parse(argv: Sequence[str]) -> Namespace:
    """Parses the command line, without the program's name. Raises Refusal for wrong usage."""
    words = list(argv)
    # argparse would take a seed such as -x1 for an option.
    for index in reversed(range(len(words) - 1)):
        if words[index] == "--seed" and not words[index + 1].startswith("--"):
            words[index : index + 2] = [f"--seed={words[index + 1]}"]
    if words and not words[0].startswith("-") and words[0] not in SUBCOMMANDS:
        hint = suggestion(words[0].lower(), SUBCOMMANDS)
        raise Refusal(f"There is no command '{words[0]}'.{hint}\nSee 'wasteworld --help'.")
    parser = _parser()
    args = parser.parse_args(words)
    if args.command == "simulate":
        args.hero, args.character = args.hero if args.character is None else args.character, None
    if args.command and (args.quick or args.character):
        parser.error(f"--quick and --character open the game, so they do not go with '{args.command}'")
    args.seed = args.first_seed if args.seed is None else args.seed
    args.mods = [*args.first_mods, *args.mods]
    return args
