"""Every choice in every scene, of the base game and the bundled mods, is a real one and has fair odds."""

import re
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from game.content.loading import load_content
from game.content.schema.verbs import CheckVerb

MODS = ("core", "enclave", "frontier", "low_water")
CODES = ("code_of_honor", "code_of_honor_samurai", "code_of_honor_wastelander")


@cache
def loaded(mod):
    return load_content([] if mod == "core" else [mod])


@pytest.fixture(params=MODS)
def mod(request):
    return loaded(request.param)


def choices(content):
    return [(name, pick) for name, event in content.event.items() for pick in event.choices]


def outcomes(pick):
    return [outcome for outcome in (pick.success, pick.failure) if outcome]


def nested(script):
    for verb in script:
        yield verb
        for part in ("do", "success", "failure"):
            yield from nested(getattr(verb, part, []))


def all_verbs(event):
    return nested([*event.do, *(verb for pick in event.choices for o in outcomes(pick) for verb in o.do)])


def rolls(content):
    for name, event in content.event.items():
        yield from ((name, pick.roll) for pick in event.choices if pick.roll)
        yield from ((name, verb.roll) for verb in all_verbs(event) if isinstance(verb, CheckVerb))


def effect(outcome):
    """What an outcome changes. Its words are left out."""
    return sorted(repr(verb) for verb in outcome.do if verb.verb != "note"), outcome.next


def test_every_bonus_and_penalty_names_its_cause(mod):
    assert [name for name, roll in rolls(mod) if bool(roll.add) != bool(roll.because)] == []


def test_some_rolls_are_easy_some_are_plain_and_some_are_hard():
    adds = [roll.add.value(lambda _: 0) if roll.add else 0 for _, roll in rolls(loaded("core"))]
    counts = Counter("easy" if add > 0 else "hard" if add < 0 else "plain" for add in adds)
    for kind in ("easy", "plain", "hard"):
        assert 0.15 < counts[kind] / len(adds) < 0.5, counts


def test_a_victim_resists_pickpocket_with_intelligence(mod):
    thefts = [(name, pick) for name, pick in choices(mod) if pick.roll and pick.roll.skill == "pickpocket"]
    assert [name for name, pick in thefts if not pick.against or pick.against.characteristic != "in"] == []


def test_awareness_is_never_unskilled(mod):
    assert [name for name, roll in rolls(mod) if roll.skill == "awareness" and not roll.trained] == []


def test_no_choice_calls_for_a_skill_that_cannot_be_learned(mod):
    """Lore, Ride and the like are learned by subject, so nobody has the bare skill."""
    for name, pick in choices(mod):
        asked = {part.skill for part in (pick.roll, *pick.when, *pick.needs) if part}
        assert not asked & mod.skill_families, name


def test_no_choice_is_forbidden_to_everyone_who_meets_it(mod):
    """A disadvantage that has no roll to resist it cannot be gone against."""
    for name, event in mod.event.items():
        owed = {condition.disadvantage for condition in event.when if condition.disadvantage}
        if any(condition.has == "machine_body" for condition in event.when):
            owed.add("positronic_brain")
        binding = {flaw for flaw in owed if mod.disadvantage[flaw].resist is None}
        for pick in event.choices:
            assert not binding & {pick.urged_by, *pick.breaches}, name


def test_every_flag_that_a_choice_asks_for_can_be_set(mod):
    raised = {v.name for event in mod.event.values() for v in all_verbs(event) if v.verb == "flag"}
    asked = {c.flag for _, pick in choices(mod) for c in (*pick.when, *pick.needs) if c.flag}
    assert asked <= raised


def test_every_roll_decides_something(mod):
    rolled = [(name, pick) for name, pick in choices(mod) if pick.roll]
    assert [name for name, pick in rolled if effect(pick.success) == effect(pick.failure)] == []


def test_no_choice_only_repeats_a_free_one(mod):
    """A price, a roll or a requirement must buy something that the scene does not give for nothing."""
    repeats = []
    for name, event in mod.event.items():
        for pair in combinations(event.choices, 2):
            free = [p for p in pair if not (p.roll or p.when or p.needs) and p.cost.text == "0"]
            # On the map, a way may also buy time or quiet.
            dearer = [p for p in pair if not free or p is not free[0]]
            if free and any(p.rounds < free[0].rounds or p.noise < free[0].noise for p in dearer):
                continue
            if free and effect(pair[0].success) == effect(pair[1].success):
                repeats.append((name, pair[0].label, pair[1].label))
    assert repeats == []


def test_a_label_does_not_repeat_the_time_that_is_shown_beside_it(mod):
    assert [pick.label for _, pick in choices(mod) if re.search(r"\(\d+ (hour|day|XP)", pick.label)] == []


@pytest.mark.parametrize("code", CODES)
def test_a_code_urges_a_choice_only_where_another_breaches_it(mod, code):
    for name, event in mod.event.items():
        if any(pick.urged_by == code for pick in event.choices):
            assert any(code in pick.breaches for pick in event.choices), name


@pytest.mark.parametrize("code", CODES)
def test_a_breach_of_a_code_counts_towards_a_bad_reputation(code):
    content = loaded("core")
    breaches = [(name, pick) for name, pick in choices(content) if code in pick.breaches]
    assert len({name for name, _ in breaches}) >= 4
    for name, pick in breaches:
        for outcome in outcomes(pick):
            marks = [verb for verb in outcome.do if verb.verb == "flag" and verb.name == "flaw_breach"]
            assert any({c.disadvantage for c in verb.when} & set(CODES) <= {code} for verb in marks), name
