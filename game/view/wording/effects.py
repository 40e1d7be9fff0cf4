"""Sentences for an effect's modifiers, grants, triggers, reactions and compulsions."""

from dataclasses import replace

from game.base.words import counted
from game.content.schema.effects import Compulsion, Effect, Reaction, Trigger
from game.content.schema.fields import CHARACTERISTICS
from game.view.wording.conditions import condition_phrase, roll, trait_predicate
from game.view.wording.modifiers import modifier_lines
from game.view.wording.phrases import Voice, listed, sentence
from game.view.wording.tags import MARKS, circumstance, tag_nouns
from game.view.wording.verbs import chain
from game.view.wording.vocabulary import CAPABILITIES, MOMENTS, OCCASIONS

COMPELLED = {"break_off": "break off a fight", "surrender": "surrender"}


def trigger_words(voice: Voice, trigger: Trigger) -> str:
    lead, predicate, other = MOMENTS[trigger.on]
    voice = replace(voice, other=other or voice.other)
    moment = f"{lead} {voice.clause('self', predicate)}" if predicate else lead
    parts = [moment, condition_phrase(voice, trigger.when), chain(voice, trigger.do, "self")]
    parts.append("which uses a charge" if trigger.drains else "")
    return sentence(voice.with_pronouns(", ".join(filter(None, parts))))


def reaction_words(voice: Voice, reaction: Reaction) -> str:
    lead, other = OCCASIONS[reaction.on]
    voice, again = replace(voice, other=other), reaction.on == "failed"
    kinds = [f"of {tag.upper()}" if tag in CHARACTERISTICS else circumstance(tag) for tag in reaction.tags]
    choice = "roll again" if again else f"spend {counted(reaction.cost, 'success', 'successes')}"
    offer = [
        " ".join([lead, *kinds]),
        condition_phrase(voice, reaction.needs),
        voice.clause("self", f"may {choice}"),
    ]
    effect = chain(voice, reaction.do, "self" if again else "other")
    words = f"{reaction.name}: {', '.join(filter(None, offer))}"
    return sentence(voice.with_pronouns(f"{words}. Then {effect}" if effect else words))


def compulsion_words(voice: Voice, compulsion: Compulsion) -> str:
    acts = listed((COMPELLED[deed] for deed in compulsion.against), "or")
    words = voice.clause("self", f"must succeed at a roll of {roll(voice, compulsion.roll)} to {acts}")
    return sentence(f"{words} {condition_phrase(voice, compulsion.when)}".strip())


def ability_name(voice: Voice, ability: str, level: int) -> str:
    return voice.name("ability", ability) + (f" {level}" if voice.content.ability[ability].levelled else "")


def effect_lines(voice: Voice, effect: Effect) -> list[str]:
    """Sentences for everything in an effect except its actions and attacks, which `actions.py` words."""
    lines = modifier_lines(voice, effect.modifiers)
    lines += [
        voice.clause("self", *CAPABILITIES.get(word, [trait_predicate(voice, word)]))
        for word in effect.grants
    ]
    # A mark with no words of its own is only there for conditions to test.
    lines += [voice.clause("self", MARKS[mark]) for mark in effect.marks if mark in MARKS]
    if effect.abilities:
        brought = listed(ability_name(voice, *pair) for pair in effect.abilities.items())
        lines.append(voice.clause("self", f"have {brought}"))
    if effect.immune:
        lines.append(f"immune to {tag_nouns(effect.immune)}")
    if effect.harmed_only_by:
        lines.append(f"harmed only by {tag_nouns(effect.harmed_only_by)}")
    lines += [trigger_words(voice, trigger) for trigger in effect.triggers if trigger.do]
    lines += [reaction_words(voice, reaction) for reaction in effect.reactions]
    lines += [compulsion_words(voice, compulsion) for compulsion in effect.compulsions]
    return list(dict.fromkeys(sentence(line) for line in lines if line))
