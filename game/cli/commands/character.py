"""`wasteworld character`: rolls a character as the game does, and prints the sheet."""

from argparse import Namespace
from collections.abc import Iterable

from game.cli.output import print_json, print_rows
from game.protocol.commands import AutoSpend, PickCharacter
from game.session.game import Game
from game.view.records import Line, Sheet


def run(args: Namespace) -> None:
    game = Game.new(args.seed, mods=args.mods)
    game.submit(PickCharacter(args.id))
    game.submit(AutoSpend())
    view = game.view()
    if args.json:
        print_json(_as_json(view.party[0]) | {"seed": view.seed})
    else:
        _print(view.party[0], view.seed)


def _id(page: str) -> str:
    """Returns the id part of a codex page's name, which has the form "kind.id"."""
    return page.partition(".")[2]


def _levels(lines: Iterable[Line]) -> dict[str, int]:
    return {_id(line.page): line.level if line.detail else 0 for line in lines}


def _as_json(sheet: Sheet) -> dict[str, object]:
    return {
        "name": sheet.name,
        "template": _id(sheet.page),
        **{str(name): level for name, level in sheet.scores.items()},
        "lf": sheet.max_lf.value,
        "mr": sheet.mr.value,
        "ride_mr": sheet.ride_mr.value if sheet.ride_mr else None,
        "ar": sheet.ar.value,
        "credits": sheet.credits,
        "skills": _levels(sheet.skills),
        "powers": _levels(sheet.powers),
        "abilities": _levels(sheet.abilities),
        "disadvantages": [_id(line.page) for line in sheet.disadvantages],
        "hand": sheet.hand,
        "load": sheet.load,
        "carry": sheet.carry.value,
        "items": [
            {"id": _id(item.page), "name": item.name, "count": item.count, "place": item.place}
            | ({} if item.reloads is None else {"reloads": item.reloads})
            for item in sheet.items
        ],
    }


def _comma_list(lines: Iterable[Line]) -> str:
    return ", ".join(f"{line.name} {line.detail}".strip() for line in lines)


def _print(sheet: Sheet, seed: str) -> None:
    print(f"{sheet.name}, {sheet.title}\n")
    print("   ".join(f"{name.upper()} {level:+d}" for name, level in sheet.scores.items()))
    riding = f" (riding: {sheet.ride_mr.value})" if sheet.ride_mr else ""
    print(f"LF {sheet.max_lf.value}   MR {sheet.mr.value}{riding}   AR {sheet.ar.value}\n")
    gear = [
        item.name
        + (f" x{item.count}" if item.count > 1 else "")
        + (f" (reloads: {item.reloads})" if item.reloads is not None else "")
        for item in sheet.items
    ]
    print_rows(
        [
            ("Skills", _comma_list(sheet.skills)),
            ("Powers", _comma_list(sheet.powers)),
            ("Abilities", _comma_list(sheet.abilities)),
            ("Disadvantages", _comma_list(sheet.disadvantages)),
            ("Attacks", "; ".join(f"{line.name} {line.detail}".strip() for line in sheet.attacks)),
            ("Gear", ", ".join(gear)),
            ("Load", f"{sheet.load:g} of {sheet.carry.value} kg"),
            ("Credits", sheet.credits),
            ("Seed", seed),
        ]
    )
