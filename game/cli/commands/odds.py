"""`wasteworld odds`: one attack, exactly or by simulation."""

from argparse import Namespace

from game.cli.output import print_json, print_rows, progress_range, terms_json, terms_text
from game.content.loading import load_content
from game.odds import calculator
from game.odds.calculator import OddsBreakdown
from game.odds.duel import Duel, DuelSetup
from game.protocol.rolls import Terms, total
from game.rules.combat.odds import Odds
from game.session.game import seed_string
from game.state.steps import Gait

GAITS: dict[str | None, Gait] = {None: "still", "walk": "walked", "run": "ran"}
BAR = 40  # characters in the histogram's bar for a 100% chance


def run(args: Namespace) -> None:
    question = DuelSetup(
        attacker=args.attacker,
        defender=args.defender,
        weapon=args.weapon,
        metres=args.range,
        burst=args.burst,
        cover=args.cover or "none",
        gait="charged" if args.charge else GAITS[args.moved],
        defence=args.defence or "best",
        light=args.light,
        weather=args.weather,
        options=tuple(args.options),
        # The same question should get the same answer, so there is no fresh seed here.
        seed=DuelSetup.seed if args.seed is None else seed_string(args.seed),
    )
    duel = Duel(load_content(args.mods), question)
    breakdown = calculator.odds_breakdown(duel)
    odds = (
        calculator.simulated(duel, progress_range(args.simulate, "Attacking"))
        if args.simulate
        else calculator.exact(duel)
    )
    if args.json:
        print_json(_as_json(duel, breakdown, odds) | {"simulated": args.simulate})
    else:
        _print(duel, breakdown, odds, args.simulate)


def _as_json(duel: Duel, breakdown: OddsBreakdown, odds: Odds) -> dict[str, object]:
    return {
        "attacker": duel.attacker.name,
        "defender": duel.defender.name,
        "weapon": duel.chosen_attack.name,
        "range": duel.metres,
        "burst": duel.burst,
        "lf": duel.defender.lf,
        "hit": odds.hit,
        "mean_damage": odds.mean,
        "down": odds.at_least(duel.defender.lf),
        "damage": {str(amount): chance for amount, chance in odds.damage.items() if chance},
        "modifiers": terms_json(breakdown.modifiers),
        "defence": breakdown.defence or None,
        "defence_modifiers": terms_json(breakdown.defence_modifiers),
        "armor": terms_json(breakdown.armor),
        "seed": duel.setup.seed,
    }


def _roll_text(terms: Terms) -> str:
    return f"d20{total(terms):+d}" + (f" ({terms_text(terms)})" if terms else "")


def _percent(chance: float) -> str:
    return "<0.1%" if 0 < chance < 0.0005 else f"{chance:.1%}"


def _print(duel: Duel, breakdown: OddsBreakdown, odds: Odds, simulated: int | None) -> None:
    lf, how = duel.defender.lf, " burst" if duel.burst else ""
    where = "in close combat" if duel.close else f"at {duel.metres} m"
    print(
        f"{duel.attacker.name} attacks {duel.defender.name}: {duel.chosen_attack.name.lower()}{how}, {where}."
    )
    if duel.close and duel.setup.cover != "none":
        print("Cover does not count in close combat.")
    print(f"Counted from {simulated:,} attacks.\n" if simulated else "Exact odds.\n")
    print_rows(
        [
            ("Attack", _roll_text(breakdown.modifiers)),
            (
                "Defence",
                f"{breakdown.defence}, {_roll_text(breakdown.defence_modifiers)}"
                if breakdown.defence
                else "none",
            ),
            ("Each hit", ", ".join(filter(None, (breakdown.rating, terms_text(breakdown.bonus))))),
            ("Armor", f"{total(breakdown.armor)} ({terms_text(breakdown.armor)})" if breakdown.armor else ""),
            ("Beats the defence" if duel.chosen_attack.weapon else "Caught in the blast", _percent(odds.hit)),
            ("Mean damage", f"{odds.mean:.2f}"),
            (f"Drops it (LF {lf})", _percent(odds.at_least(lf))),
        ]
    )
    chances = {str(amount): chance for amount, chance in odds.damage.items() if amount < lf}
    chances[f"{lf}+"] = odds.at_least(lf)
    print("\nDamage  Chance")
    for amount, chance in chances.items():
        if chance:
            print(f"{amount:>6}  {_percent(chance):>6}  {'#' * round(chance * BAR)}".rstrip())
