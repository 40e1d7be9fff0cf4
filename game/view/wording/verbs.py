"""Words the verbs of an effect: the steps, such as Hurt or Apply, that its actions and triggers run."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from game.base.formula import Formula
from game.base.words import counted
from game.content.schema import verbs
from game.content.schema.conditions import Who
from game.content.schema.fields import ONE, ZERO
from game.content.schema.verbs import AttackSpec, Verb
from game.view.wording.conditions import condition_phrase, resistance, roll, trait_predicate
from game.view.wording.formulas import amount, term
from game.view.wording.phrases import Voice, capital, listed, readable, sentence
from game.view.wording.tags import tag_nouns

_CAUGHT = {"all": "everyone else", "foes": "every foe", "allies": "every ally"}
_OPERATIONS = {
    "switch_off": "the machine is switched off",
    "switch_on": "the machine is switched on",
    "cut": "the machine stops until it is mended",
    "overload": "the machine burns out, and its lamps burst",
    "open_doors": "every door that has power opens",
    "command_guns": "every fixed gun that has power takes the order",
    "fill": "the machine fills the room that it serves",
    "empty": "the machine clears the room that it serves",
}
_LONGEST_IN_ROUNDS = 100
# Matches a status name that reads as an adjective, such as "Knocked down".
_ADJECTIVE_NAME = re.compile(r"(In|On) |\w+(ed|ven|zen|ken|ing)( (down|off|out|up))?$")


def outcome(voice: Voice, script: Sequence[Verb], default: Who) -> str:
    """Words a list of verbs as whole sentences. `default` is the target of a verb that names none."""
    return voice.with_pronouns(" ".join(sentence(words) for words in _clauses(voice, script, default)))


def _clauses(voice: Voice, script: Sequence[Verb], default: Who) -> list[str]:
    found = []
    # A line for the log does nothing, so it is only worth telling when it is all that happens.
    for verb in [verb for verb in script if not isinstance(verb, verbs.Note)] or script:
        words, condition = verb_words(voice, verb, verb.to or default), condition_phrase(voice, verb.when)
        found.append(f"{condition}, {words}" if condition else words)
    return found


def chain(voice: Voice, script: Sequence[Verb], default: Who) -> str:
    """Like `outcome`, but as one run of clauses, to follow opening words such as "on a hit,"."""
    found = _clauses(voice, script, default)
    if any("," in words for words in found[:-1]):
        return "; ".join(found)
    subject = f"{voice.who(default)} "
    if all(words.startswith(subject) for words in found):
        return subject + listed(words.removeprefix(subject) for words in found)
    return listed(found)


def damage_words(voice: Voice, attack: AttackSpec) -> str:
    if not attack.damage:
        return ""
    return str(attack.damage).replace("-", "−") + (term(voice, attack.bonus) if attack.bonus else "")


def _duration(voice: Voice, rounds: Formula | None) -> str:
    if rounds is None:
        return ""
    if not rounds.names and not rounds.rolls and rounds.value() > _LONGEST_IN_ROUNDS:
        minutes = round(rounds.value() * voice.content.ruleset.scale.round_seconds / 60)
        return f" for {counted(minutes, 'minute')}"
    return f" for {counted(amount(voice, rounds), 'round')}"


def _status(voice: Voice, status: str, being: str, owning: str) -> str:
    """Names a status after the verb that suits it: one is "Knocked down", but gains "Scorpion venom"."""
    verb = being if _ADJECTIVE_NAME.match(voice.content.status[status].name) else owning
    return f"{verb} {voice.name('status', status)}"


def _hurt(voice: Voice, verb: verbs.Hurt, to: Who) -> str:
    kind = [listed(map(readable, verb.tags))] if verb.tags else []
    dealt = amount(voice, verb.amount)
    parts = [dealt, *kind, "damage"] if dealt[0].isdigit() else [*kind, "damage equal to", dealt]
    words = voice.clause(to, " ".join(["take", *parts]))
    notes = [
        "less a dodge's successes" if verb.dodged else "",
        "" if verb.armor else "ignoring armor",
        "which never heals" if verb.lasting else "",
    ]
    return ", ".join([words, *filter(None, notes)])


def _results(voice: Voice, to: Who, **scripts: Sequence[Verb]) -> str:
    """One sentence for each outcome that has verbs. The keyword names it: "On a success, ..."."""
    return "".join(f". On a {name}, {chain(voice, script, to)}" for name, script in scripts.items() if script)


def _check(voice: Voice, verb: verbs.CheckVerb, to: Who) -> str:
    words = voice.clause(to, f"roll {roll(voice, verb.roll)}")
    if verb.against:
        words += f", {resistance(voice, verb.against, 'other' if to == 'self' else 'self')}"
    return words + _results(voice, to, success=verb.success, failure=verb.failure)


def _wear(voice: Voice, verb: verbs.Wear, to: Who) -> str:
    points, gear = amount(voice, verb.amount), f"{voice.whose(to)} {verb.gear.replace('any', 'gear')}"
    return f"{gear} loses wear equal to {points[1:]}" if points[0] == "−" else f"{gear} takes {points} wear"


def _lookup(voice: Voice, verb: verbs.Lookup, to: Who) -> str:
    rows, face = [], 0
    for row in verb.rows:
        faces = f"{face + 1} to {face + row.weight}" if row.weight > 1 else face + 1
        rows += [f"on {faces}, {chain(voice, row.do, to)}"] if row.do else []
        face += row.weight
    return f"1d{face} is rolled: {'; '.join(rows)}"


def _stacked(voice: Voice, verb: verbs.Apply, to: Who) -> str:
    levels, name = amount(voice, verb.level), voice.name("status", verb.status)
    words = f"shed {levels[1:]} {name}" if levels[0] == "−" else f"gain {levels} {name}"
    return voice.clause(to, words) + _duration(voice, verb.rounds)


def _strike(voice: Voice, attack: AttackSpec | None) -> str:
    if attack is None:
        return voice.clause("self", "make a free close attack on {other}")
    damage = damage_words(voice, attack)
    words = voice.clause("self", "make a free attack on {other}") + f", rolling {roll(voice, attack, 'DX')}"
    words += f", for {damage} damage" if damage else ""
    return words + _results(voice, "other", hit=attack.on_hit, wound=attack.on_wound)


def _shove(voice: Voice, verb: verbs.Shove, to: Who) -> str:
    metres = amount(voice, verb.metres, "m")
    return voice.clause(
        to, f"are pulled {metres[1:]} closer" if metres[0] == "−" else f"are thrown back {metres}"
    )


def _spill(voice: Voice, verb: verbs.Spill) -> str:
    name = voice.name("substance", verb.substance)
    ground = f"the ground within {verb.radius} m" if verb.radius else "the ground there"
    if verb.rounds == ZERO:
        return f"{name} touches {ground}, and sets off whatever reacts with it"
    return f"{name} covers {ground}{_duration(voice, verb.rounds)}"


def _blast(voice: Voice, verb: verbs.Blast) -> str:
    caught = f"{_CAUGHT[verb.affects]} within {verb.radius} m"
    each = chain(replace(voice, other="each"), verb.do, "other")
    if len(verb.do) == 1:
        each = re.sub(r"^if each (.+?), each ", r"each who \1 ", each)
    return caught + each.removeprefix("each") if each.startswith("each ") else f"for {caught}: {each}"


def _reveal(voice: Voice, verb: verbs.Reveal) -> str:
    only = (
        f" who {voice.clause('other', trait_predicate(voice, verb.only)).removeprefix(voice.other)[1:]}"
        if verb.only
        else ""
    )
    if verb.radius:
        return f"everyone within {amount(voice, verb.radius, 'm')}{only} is revealed"
    return f"everyone on {voice.whose('other')} side{only} is revealed"


def verb_words(voice: Voice, verb: Verb, to: Who) -> str:
    """One clause, without the verb's conditions."""
    says, name = voice.clause, voice.name
    match verb:
        case verbs.Hurt():
            return _hurt(voice, verb, to)
        case verbs.Heal():
            healed = amount(voice, verb.amount)
            return says(to, f"regain LF equal to {healed}" if verb.amount.names else f"regain {healed} LF")
        case verbs.Apply() if voice.content.status[verb.status].stacks:
            return _stacked(voice, verb, to)
        case verbs.Apply():
            same = verb.level == ZERO or verb.level.names == {"level"}
            level = "" if same else f" at level {amount(voice, verb.level)}"
            return (
                says(to, _status(voice, verb.status, "are", "gain the status"))
                + level
                + _duration(voice, verb.rounds)
            )
        case verbs.Remove():
            ended = [_status(voice, verb.status, "are no longer", "lose the status")] if verb.status else []
            return says(to, *ended, *([f"are freed of {tag_nouns([verb.tag])}"] if verb.tag else []))
        case verbs.CheckVerb():
            return _check(voice, verb, to)
        case verbs.Strike():
            return _strike(voice, verb.attack)
        case verbs.Wear():
            return _wear(voice, verb, to)
        case verbs.Lookup():
            return _lookup(voice, verb, to)
        case verbs.Shove():
            return _shove(voice, verb, to)
        case verbs.Disarm():
            flies = f", and the weapon flies up to {amount(voice, verb.metres, 'm')} towards {voice.bearer}"
            return says(to, "are disarmed") + (flies if verb.metres != ZERO else "")
        case verbs.Dismount():
            return says(to, "are thrown from the saddle")
        case verbs.Reveal():
            return _reveal(voice, verb)
        case verbs.Study():
            return says("self", "learn") + f" {voice.whose(to)} powers and gear"
        case verbs.Vanish():
            return f"foes lose track of {voice.who(to)}"
        case verbs.CloudVerb():
            spread = f"everything within {verb.radius} m lies in {name('status', verb.status)}"
            return spread + _duration(voice, verb.rounds)
        case verbs.Spill():
            return _spill(voice, verb)
        case verbs.Blast():
            return _blast(voice, verb)
        case verbs.Travel() if verb.back:
            return says("self", "return to where it was gained")
        case verbs.Travel() if verb.through:
            return says("self", f"come out on the far side, if there is room within {verb.through} m")
        case verbs.Swap():
            return says("self", "change places with {other}")
        case verbs.ExtraPhase():
            return says(to, "get another phase before anyone else acts")
        case verbs.Alarm():
            return "everyone hostile on the level comes to search"
        case verbs.Unlock():
            return f"every lock and barrier within {verb.radius} m opens"
        case verbs.Shatter():
            return f"the terrain within {verb.radius} m takes {verb.force} damage"
        case verbs.Energise():
            return "the dead machine runs for good, and powers all that it feeds"
        case verbs.Sustain():
            return f"the settlement goes dark {counted(verb.days, 'day')} later"
        case verbs.Identify():
            paid = [f"pay {verb.fee}C"] if verb.fee else []
            return says("self", *paid, "learn what it is", *(["put it on"] if verb.wears else []))
        case verbs.Travel():
            return f"{voice.whose('self')} remote eye moves there" if verb.eye else says("self", "move there")
        case verbs.Noise():
            return f"the noise carries {verb.metres:,} m"
        case verbs.Operate():
            return _OPERATIONS[verb.act]
        case verbs.Summon():
            count = "" if verb.count == ONE else f"{amount(voice, verb.count)} × "
            return says("self", "call up ") + count + name("creature", verb.creature)
        case verbs.Pursue():
            return f"{name('creature', verb.creature)} takes up the party's trail, and falls on its next camp"
        case verbs.CallCaravan():
            return "a caravan comes to the camp"
        case verbs.Spend():
            return says("self", "use up one ") + name("item", verb.item)
        case verbs.Note():
            told = capital(verb.text.replace("{self}", "someone").replace("{other}", "another"))
            return f"the log {'warns' if verb.warning else 'says'}: “{told}”"
        case _:
            assert_never(verb)
