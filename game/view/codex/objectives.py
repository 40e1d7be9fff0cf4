"""The codex facts of objectives. The figures depend on the fight, and are shown in it."""

from game.content.schema.combat.objectives import Arrival, Objective, Stakes
from game.view.codex.page import Facts, nonempty_rows
from game.view.wording.phrases import Voice, capital, listed


def _stakes(stakes: Stakes) -> str:
    amounts = {
        "credits": stakes.credits,
        "reloads": stakes.reloads,
        "gear": stakes.goods,
        "time": stakes.hours,
    }
    parts = [word for word, formula in amounts.items() if formula.names or formula.value() > 0]
    return capital(listed([stakes.text, *parts] if stakes.text else parts))


def _arrival(voice: Voice, arrival: Arrival) -> str:
    words = arrival.name
    if arrival.creature:
        words += f" ({voice.name('creature', arrival.creature)})"
    if arrival.every:
        words += ", again and again"
    return f"{words}, if you fail" if arrival.after_failure else words


def objective_facts(voice: Voice, objective: Objective) -> Facts:
    figures = nonempty_rows(
        ("On its way", "; ".join(_arrival(voice, arrival) for arrival in objective.coming)),
        ("Reward", _stakes(objective.reward)),
        ("Beating every foe", "Ends it, with no reward" if objective.pays_for_more_than_force else ""),
        ("Price of failure", _stakes(objective.price)),
    )
    return Facts(figures=figures)
