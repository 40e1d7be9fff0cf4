"""Phrases for tags and marks.

Mods may invent their own, so one that is not here is shown as it is written.
"""

from collections.abc import Sequence

from game.view.wording.phrases import listed, readable

# Tags that say what kind of roll it is.
ROLLS = {
    "attack": "attacks",
    "ranged": "ranged attacks",
    "close": "rolls in close combat",
    "action": "actions",
    "defence": "defences",
    "dodge": "dodges",
    "parry": "parries",
    "grab": "grabs",
    "grapple": "grapples",
    "trip": "trips",
    "takedown": "takedowns",
    "sight": "sight rolls",
    "hearing": "hearing rolls",
    "scent": "scent rolls",
    "perception": "rolls to notice",
    "stealth": "rolls to go unnoticed",
    "psi": "rolls to use psi",
    "resist_psi": "rolls to resist psi",
    "domination": "rolls to resist domination",
    "possession": "rolls to resist possession",
    "poison": "rolls to resist poison",
    "death_roll": "death rolls",
    "first_aid": "first aid",
    "repair": "repairs",
    "morale": "morale",
    "parley": "parley",
    "reaction": "reaction rolls",
    "threat": "threats",
    "haggle": "haggling",
    "navigation": "navigation",
    "break_off": "rolls to break off",
    "interrupt": "rolls to cut in",
    "balance": "rolls to stay upright",
    "exert": "feats of strength",
    "dx": "DX skills",
    "in": "IN skills",
}
_BOTH = {frozenset({"attack", "close"}): "close attacks", frozenset({"attack", "ranged"}): "ranged attacks"}

# Tags that describe the circumstances of a roll.
CIRCUMSTANCES = {
    "still": "when standing still",
    "close": "in close combat",
    "walked": "after a walk",
    "ran": "after a run",
    "charged": "after a charge",
    "at_terrain": "at terrain",
    "long_range": "at long range",
    "beyond_close_range": "beyond close range",
    "at_distance": "at a distance",
    "soft_cover": "through soft cover",
    "hard_cover": "through hard cover",
    "dim": "in twilight",
    "night": "at night",
    "dark": "in total dark",
    "mist": "in mist",
    "storm": "in a storm",
    "off_hand": "with the off hand",
    "bare_hands": "with bare hands",
    "bare_against_weapon": "when bare hands parry a weapon",
    "pistol": "with a pistol",
    "unskilled": "without the skill",
    "from_behind": "from behind",
    "surprise": "by surprise",
    "above": "from higher ground",
    "below": "from lower ground",
    "foe_down": "against a foe who is down",
    "break_away": "against a foe who breaks away",
    "overwatch": "from overwatch",
    "cornered": "when cornered",
    "lying_low": "when lying low",
    "past_sleepers": "when every foe is asleep",
    "close_by": "against someone close by",
    "far_off": "against someone far off",
    "wary": "for a wary watcher",
    "creeping": "when creeping about a site or a town",
    "on_the_unwary": "against the unwary",
    "at_their_back": "at someone's back",
    "on_a_sleeper": "against a sleeper",
    "followed": "with companions following",
    "led": "while a leader stands",
    "relentless": "from a relentless foe",
    "out_of_sight": "when no known foe could see it",
    "out_of_earshot": "when no known foe could see or hear it",
    "outnumbering": "when the foe is outnumbered",
    "outnumbered": "when outnumbered",
    "foes_hurt": "when the foe is hurt",
    "party_hurt": "when the party is hurt",
    "has_the_drop": "with the drop on the foe",
    "scene": "in a scene",
    "wheels": "on ground that suits wheels",
}

# The kind of roll that a circumstance affects, for a modifier that has no tag for the kind.
_IMPLIED = {
    **dict.fromkeys(("long_range", "beyond_close_range"), "ranged attacks"),
    **dict.fromkeys(("from_behind", "surprise", "above", "below", "foe_down", "break_away"), "close attacks"),
    **dict.fromkeys(("dim", "night", "dark", "mist"), "rolls that need sight"),
    **dict.fromkeys(("outnumbering", "outnumbered", "foes_hurt", "party_hurt", "has_the_drop"), "parley"),
    "storm": "rolls that need the senses",
    "led": "morale",
    **dict.fromkeys(("close_by", "far_off", "wary"), ROLLS["perception"]),
    **dict.fromkeys(("on_the_unwary", "at_their_back", "on_a_sleeper"), "quiet deeds"),
    "followed": ROLLS["stealth"],
    **dict.fromkeys(("lying_low", "past_sleepers", "out_of_sight", "out_of_earshot"), ROLLS["stealth"]),
}

# Tags of harm and of statuses, and of the items that take fittings.
THINGS = {
    "hold": "holds",
    "web": "webs",
    "drug": "drugs",
    "hex": "hexes",
    "jolt": "electric jolts",
    "toxin": "toxins",
    "mind": "effects on the mind",
    "psionic": "psi",
    "dispellable": "lasting psi",
    "energy": "energy weapons",
    "blast": "blasts",
    "laser": "lasers",
    "ground": "hazards underfoot",
    "quicksand": "sucking sand",
    "gun": "guns",
    "rifle": "rifles",
    "melee": "hand weapons",
    "ride": "rides",
    "motor": "motor vehicles",
    "carapace": "carapace armor",
    "battlesuit": "battlesuits",
    "eye": "bionic eyes",
    "arm": "bionic arms",
    "leg": "bionic legs",
}

# Marks, and tags of statuses, as predicates to follow "you".
MARKS = {
    "sealed": "are sealed against gas and venom",
    "sustained": "are protected from the heat and thirst of the wastes",
    "filters_air": "breathe filtered air",
    "swarm": "are of the Swarm",
    "comm": "have a radio",
    "powered_suit": "wear a powered suit",
    "heat_sight": "see heat",
    "inert_mind": "cannot be reached by powers of the mind",
    "shuns_light": "are hurt by bright light",
    "medical_tools": "have medical tools",
    "repair_tools": "have repair tools",
    "psionic": "are psionic",
    "dispellable": "are under lasting psi",
    "possession": "are possessed",
    "web": "are webbed",
    "hold": "are in a hold",
    "poison": "are poisoned",
    "fear": "are afraid",
    "treated": "are already treated",
    "circuitry": "have circuitry",
    "cannon_ready": "have the cannon charged",
    "painted": "are marked by a targeting beam",
}


def tag_nouns(tags: Sequence[str], last: str = "and") -> str:
    """Lists tags as nouns, such as "lasers and blasts"."""
    return listed((THINGS.get(tag, readable(tag)) for tag in tags), last)


def circumstance(tag: str) -> str:
    """Words one tag as a qualifier, such as "at long range"."""
    return CIRCUMSTANCES.get(tag) or (f"on {ROLLS[tag]}" if tag in ROLLS else f"involving {readable(tag)}")


def harm(tags: Sequence[str]) -> str:
    """What armor is worn against, such as "ranged attacks with energy weapons"."""
    kinds = tag_nouns([tag for tag in tags if tag not in ROLLS and tag not in CIRCUMSTANCES])
    rest = [tag for tag in tags if tag in ROLLS or tag in CIRCUMSTANCES]
    return " with ".join(
        filter(
            None,
            [situation([*rest, "attack"] if "close" in rest else rest, "attacks") if rest else "", kinds],
        )
    )


def situation(tags: Sequence[str], otherwise: str) -> str:
    """Words a roll's tags, such as "ranged attacks after a walk".

    `otherwise` is the noun if no tag gives one.
    """
    kinds = [tag for tag in tags if tag in ROLLS]
    if both := _BOTH.get(frozenset(kinds)):
        head, named = both, kinds
    elif kinds:
        head, named = ROLLS[kinds[0]], kinds[:1]
    else:
        head, named = next((_IMPLIED[tag] for tag in tags if tag in _IMPLIED), otherwise), []
    return " ".join([head, *(circumstance(tag) for tag in tags if tag not in named)])
