"""The engine's sentences and phrases that the world may remember, by key.

A save holds only the key, so the wording can be changed freely, but a key must stay once it is released.
Anything that goes straight to the log or to a prompt is written where it is used, and not here.
"""

from game.protocol.rolls import Term
from game.state.words import Sentence, Words

SENTENCES = {
    "nothing": "",
    "numbered": "{} {}",
    # The labels of terms.
    "st": "Strength",
    "dx": "Dexterity",
    "in": "Intelligence",
    "pw": "Psychic power",
    "ease": "Ease",
    "difficulty": "Difficulty",
    "wear": "Wear",
    "haggling": "Haggling",
    "failed_haggling": "Failed haggling",
    "local_rates": "Local rates",
    "shortage": "Shortage",
    # Fights.
    "dodge": "Dodge",
    "resist": "Resist",
    "parry": "Parry ({})",
    "name_and_kind": "{} ({})",
    "blame": "{} ({})",
    "impression": "Something {} and {}",
    "huge": "huge",
    "large": "large",
    "small": "small",
    "man_sized": "man-sized",
    "weak": "weak",
    "middling": "middling",
    "strong": "strong",
    # The summary after a fight.
    "possessed": "{} is inside {}, and stays there.",
    "brought_round": "{} is brought round, with {} LF.",
    "dies": "{} fails the death roll, and dies.",
    "wakes": "{} passes the death roll, and wakes with {} LF.",
    "felled_by": "Felled by {}.",
    "captured": "They take you with them.",
    "tracked": "Something is following your trail.",
    "abandoned": "{} is left to them.",
    "left_behind": "You leave {} behind.",
    "robbed": "They take {}.",
    "not_robbed": "You have nothing that they want.",
    "buried": "{} is buried with their own kit.",
    "found": "You find {}.",
    "leg_xp": "The leg earns {} XP.",
    "salvage": "Salvage nearby is worth {}C.",
    "objective_earns": "That earns you {}.",
    "objective_costs": "That costs you {}.",
    "for_each_gun": "{} for each gun",
    "some_gear": "some gear",
    "one_hour": "{} hour",
    "hours": "{} hours",
    "the_item": "the {}",
    "worn": "{} (wear {})",
    "credits": "{}C",
    "one_reload": "{} reload",
    "reloads": "{} reloads",
    # The streets of towns.
    "robbed_keeper": "The keeper remembers you",
    "changed": "What you have become",
    "wanted": "You are wanted",
    "watched_by": "Watching you: {}.",
    "unwatched": "Nobody else is watching.",
    "opens_at": "{} opens at {}:00.",
    "fine_is": "The fine is {}C.",
    "witnesses_left": "Witnesses who have yet to tell: {}.",
    "quoted": "“{}”",
    "nothing_to_say": "They have nothing to say.",
    # The story.
    "double_of": "{}'s double",
    "caravan": "Caravan",
    "gave_in": "{} gets the better of you.",
    "spared": "{}. You spared them on day {}.",
    "got_away": "{}. They got away from you on day {}.",
}
# These keys take any number of parts, and put this between them.
JOINERS = {"commas": ", ", "and": " and ", "sentences": " ", "paragraphs": "\n\n"}
# This key lower-cases its one part for the middle of a sentence.
MID_SENTENCE = "mid_sentence"


def say(key: str, *parts: Words | int) -> Sentence:
    return Sentence(key, parts)


def term(key: str, value: int, source: str = "") -> Term:
    """A term whose label is one of the engine's own."""
    return Term(SENTENCES[key], value, source, key)
