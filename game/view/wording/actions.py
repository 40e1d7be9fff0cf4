"""Describes actions and attacks as (label, text) rows."""

from dataclasses import replace
from typing import get_args

from game.content.schema.conditions import Who
from game.content.schema.effects import Action
from game.content.schema.fields import ZERO
from game.content.schema.verbs import AttackSpec
from game.content.schema.vocabulary import Layer
from game.view.wording.conditions import clauses, resistance, roll
from game.view.wording.formulas import amount
from game.view.wording.phrases import Voice, capital, listed, sentence
from game.view.wording.verbs import damage_words, outcome

Rows = list[tuple[str, str]]

TARGETS = {
    "self": "",
    "foe": "a foe",
    "ally": "a friend",
    "anyone": "anyone",
    "tile": "a place",
    "landing": "a free tile",
    "perch": "something climbable",
}
COSTS = {
    "phase": "a phase",
    "attack": "an attack, so it may follow a move",
    "power": "one psi use",
    "free": "no time",
}
USES = {"fight": "{cost}", "camp": "{minutes} in camp", "always": "{cost}, or {minutes} in camp"}
REACHES = {"close": "close combat", "ranged": "", "thrown": "thrown", "mind": ""}
DEFENCES = {"any": "", "dodge": "dodge only", "resist": "resisted with PW"}
ROLES = {"weapon": "", "unarmed": "in place of bare hands", "extra": "with every close attack"}
WEAPONS = {"gun": "a loaded gun", "close": "the best close weapon at hand"}
_HARM_TAGS = ("energy", "psionic")


def _filled_rows(rows: Rows) -> Rows:
    return [(label, capital(words)) for label, words in rows if words]


def _armor(voice: Voice, attack: AttackSpec) -> str:
    if set(attack.ignores_layers) == set(get_args(Layer)):
        return "ignored"
    layers = listed(attack.ignores_layers)
    counted = amount(voice, attack.armor) if attack.armor else ""
    return listed([layers and f"ignores {layers} armor", counted and f"counts as {counted}"])


def attack_rows(voice: Voice, attack: AttackSpec) -> Rows:
    voice = replace(voice, other="the target")
    damage = damage_words(voice, attack)
    times = {1: "", 2: "twice "}.get(attack.count, f"{attack.count} times ")
    rows = [
        ("Roll", roll(voice, attack, "DX")),
        ("Damage", damage and damage + (" + ST" if attack.reach == "close" else "")),
        ("Reach", REACHES[attack.reach]),
        ("Close range", f"{attack.close_range:,} m" if attack.close_range else ""),
        ("Range", amount(voice, attack.range, "m") if attack.range != ZERO else ""),
        ("Fire", voice.name("fire_type", attack.fire) if attack.fire else ""),
        ("Made", times + ROLES[attack.role] if attack.role == "extra" else ROLES[attack.role]),
        ("Defence", DEFENCES[attack.defence]),
        ("Armor", _armor(voice, attack)),
        ("Damage type", listed(tag for tag in attack.tags if tag in _HARM_TAGS)),
        (
            "Noise",
            "" if attack.noise is None else f"heard at {attack.noise:,} m" if attack.noise else "silent",
        ),
        ("On a hit", outcome(voice, attack.on_hit, "other")),
        ("On a wound", outcome(voice, attack.on_wound, "other")),
    ]
    return _filled_rows(rows)


def _target(voice: Voice, action: Action) -> str:
    words = TARGETS[action.target]
    if not words:
        return ""
    if action.thrown:
        words += " within throwing range"
    elif action.weapon == "gun":
        words += " within the gun's range"
    elif action.range != ZERO:
        words += f" within {amount(voice, action.range, 'm')}"
    elif not action.attack or action.attack.reach == "close":
        words += f" beside {voice.bearer}"
    if action.target == "ally" and not any(need.is_ == "another" for need in action.needs):
        words += f", or {'yourself' if voice.bearer == 'you' else 'itself'}"
    return words + ("" if action.sight else ", even out of sight")


def _time(voice: Voice, action: Action) -> str:
    minutes = "no time" if action.minutes == ZERO else amount(voice, action.minutes, "min")
    words = USES[action.use].format(cost=COSTS[action.cost], minutes=minutes)
    return words + ("; tried for free when a fight opens, unless ambushed" if action.at_contact else "")


def action_rows(voice: Voice, action: Action) -> Rows:
    if action.target != "self":
        voice = replace(voice, other="a victim" if action.radius else "the target")
    rolled = roll(voice, action.roll) if action.roll else "a throw; a miss scatters" if action.thrown else ""
    if action.roll and action.weapon:
        rolled = roll(voice, action.roll, "DX + weapon skill")
    against = resistance(voice, action.against) if action.against else ""
    default: Who = "other" if action.radius or action.target in ("foe", "ally", "anyone") else "self"
    rows = [
        ("Takes", _time(voice, action)),
        ("Target", _target(voice, action)),
        ("Area", f"{action.radius} m around it" if action.radius else ""),
        ("With", WEAPONS[action.weapon] if action.weapon else ""),
        ("Only if", voice.with_pronouns(" ".join(map(sentence, clauses(voice, action.needs))))),
        ("Roll", ", ".join(filter(None, [rolled, against]))),
        *(attack_rows(voice, action.attack) if action.attack else []),
        ("Success" if action.roll else "Effect", outcome(voice, action.do, default)),
        ("Failure", outcome(voice, action.failure, default)),
        ("Charges", "it uses one" if action.drains else "all are restored" if action.recharges else ""),
        ("Afterwards", "it is used up" if action.consumes else ""),
    ]
    return _filled_rows(rows)
