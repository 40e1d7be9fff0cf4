import re
from pathlib import Path
from typing import get_args

import pytest
from pydantic import TypeAdapter

from game.base.formula import Formula
from game.content.library import KINDS
from game.content.loading import load_content
from game.content.schema import vocabulary as terms
from game.content.schema.combat.ground import Landform, Terrain
from game.content.schema.conditions import Condition
from game.content.schema.effects import Action, Compulsion, Modifier, Trigger
from game.content.schema.fields import EFFECT_NAMES
from game.content.schema.items import Slot
from game.content.schema.people import Faction, Profile
from game.content.schema.traits import Skill, Status
from game.content.schema.verbs import AttackSpec, Verb
from game.content.validation.references import references
from game.view.codex import items, people, places, traits
from game.view.codex.book import Codex
from game.view.codex.manual import COMMAND, manual
from game.view.codex.page import CATEGORY
from game.view.wording import actions, effects, formulas, vocabulary
from game.view.wording.conditions import condition_phrase
from game.view.wording.modifiers import modifier_lines, modifier_words
from game.view.wording.phrases import Voice, plain
from game.view.wording.verbs import outcome

ROOT = Path(__file__).parents[2]
MOD = """
[item.glaive]
name = "Glaive of Éowa"
text = "It hums."
ruling = "It never rusts."
cost = 1200
slot = "hand"
attack = { skill = "blade", damage = "2M-1", on_wound = [{ verb = "apply", status = "prone" }] }
modifiers = [{ query = "check", tags = ["moon_lit"], add = 2 }]
"""


@pytest.fixture(scope="module")
def codex(content):
    return Codex(content)


@pytest.fixture
def voice(content):
    return Voice(content)


def bare(words):
    return plain(words).replace("\N{NO-BREAK SPACE}", " ")


def rows(page):
    found = [*page.facts.stats, *page.facts.figures, *(row for part in page.sections for row in part.rows)]
    return {label: bare(words) for label, words in reversed(found)}


def choices(model, field):
    return model.model_fields[field].annotation


@pytest.mark.parametrize(
    ("words", "members"),
    [
        (vocabulary.CAPABILITIES, terms.Capability),
        (vocabulary.STATES, terms.State),
        (vocabulary.MOMENTS, terms.Moment),
        (vocabulary.QUERIES, terms.Query),
        (actions.TARGETS, choices(Action, "target")),
        (actions.COSTS, choices(Action, "cost")),
        (actions.USES, choices(Action, "use")),
        (actions.REACHES, choices(AttackSpec, "reach")),
        (actions.DEFENCES, choices(AttackSpec, "defence")),
        (actions.ROLES, choices(AttackSpec, "role")),
        (effects.COMPELLED, get_args(choices(Compulsion, "against"))[0]),
        (items.SLOTS, Slot),
        (people.FIRST_SIGHT, choices(Profile, "first_sight")),
        (people.PREY, choices(Profile, "prey")),
        (people.VICTORIES, choices(Faction, "victory")),
        (places.COVERS, choices(Terrain, "cover")),
        (places.LANDFORMS, choices(Landform, "shape")),
        (traits.UNSKILLED, choices(Skill, "unskilled")),
        (traits.LASTS, choices(Status, "lasts")),
    ],
)
def test_every_member_of_a_vocabulary_has_words(words, members):
    assert set(words) == set(get_args(members))


def test_every_name_in_a_formula_has_words():
    assert set(formulas.NAMES) == {name.removeprefix("other_") for name in (*EFFECT_NAMES, "ar")}


VERBS = [
    ({"verb": "swap"}, "You change places with the target."),
    ({"verb": "extra_phase", "to": "self"}, "You get another phase before anyone else acts."),
    ({"verb": "alarm"}, "Everyone hostile on the level comes to search."),
    ({"verb": "unlock", "radius": 8}, "Every lock and barrier within 8 m opens."),
    ({"verb": "shatter", "radius": 2, "force": 9}, "The terrain within 2 m takes 9 damage."),
    ({"verb": "energise"}, "The dead machine runs for good, and powers all that it feeds."),
    ({"verb": "sustain", "days": 7}, "The settlement goes dark 7 days later."),
    ({"verb": "identify", "fee": 50}, "You pay 50C and learn what it is."),
    (
        {"verb": "damage", "amount": "1d6+st", "armor": False},
        "The target takes 1d6 + ST damage, ignoring armor.",
    ),
    ({"verb": "heal", "amount": 3, "to": "self"}, "You regain 3 LF."),
    ({"verb": "apply", "status": "blinded", "rounds": "1d6"}, "The target is Blinded for 1d6 rounds."),
    ({"verb": "remove", "status": "prone"}, "The target is no longer Knocked down."),
    (
        {
            "verb": "check",
            "label": "x",
            "roll": {"skill": "driving", "add": -2},
            "failure": [{"verb": "dismount"}],
        },
        "The target rolls DX + Driving − 2. On a failure, it is thrown from the saddle.",
    ),
    (
        {"verb": "strike", "attack": {"damage": "1M"}},
        "You make a free attack on the target, rolling DX, for 1M damage.",
    ),
    ({"verb": "wear", "gear": "armor"}, "The target's armor takes 1 wear."),
    (
        {"verb": "table", "rows": [{"weight": 2}, {"weight": 2, "do": [{"verb": "disarm"}]}]},
        "1d4 is rolled: on 3 to 4, the target is disarmed.",
    ),
    ({"verb": "shove", "metres": -4}, "The target is pulled 4 m closer."),
    ({"verb": "disarm"}, "The target is disarmed."),
    ({"verb": "dismount", "to": "self"}, "You are thrown from the saddle."),
    ({"verb": "reveal", "radius": 30, "only": "living"}, "Everyone within 30 m who is living is revealed."),
    ({"verb": "study"}, "You learn the target's powers and gear."),
    ({"verb": "vanish", "to": "self"}, "Foes lose track of you."),
    (
        {"verb": "cloud", "status": "stink", "radius": 5, "rounds": 1},
        "Everything within 5 m lies in Stinking cloud for 1 round.",
    ),
    (
        {"verb": "blast", "radius": 6, "affects": "foes", "do": [{"verb": "disarm"}]},
        "Every foe within 6 m is disarmed.",
    ),
    (
        {"verb": "spill", "substance": "oil", "radius": 4, "rounds": 9},
        "Oil covers the ground within 4 m for 9 rounds.",
    ),
    ({"verb": "travel"}, "You move there."),
    ({"verb": "operate", "act": "cut"}, "The machine stops until it is mended."),
    ({"verb": "noise", "metres": 1500}, "The noise carries 1,500 m."),
    ({"verb": "summon", "creature": "king_rat", "count": "1d3"}, "You call up 1d3 × King rat."),
    (
        {"verb": "pursue", "creature": "demon"},
        "Demon takes up the party's trail, and falls on its next camp.",
    ),
    ({"verb": "call_caravan"}, "A caravan comes to the camp."),
    ({"verb": "spend", "item": "dagger"}, "You use up one Dagger."),
    ({"verb": "note", "text": "{self} howls.", "warning": True}, "The log warns: “Someone howls.”"),
]


@pytest.mark.parametrize(("verb", "words"), VERBS, ids=[verb["verb"] for verb, _ in VERBS])
def test_a_verb_reads_as_a_sentence(voice, verb, words):
    assert bare(outcome(voice, [TypeAdapter(Verb).validate_python(verb)], "other")) == words


def test_no_verb_is_left_without_a_sentence():
    every = {get_args(choices(model, "verb"))[0] for model in get_args(get_args(Verb)[0])}
    assert {verb["verb"] for verb, _ in VERBS} == every


@pytest.mark.parametrize(
    ("written", "unit", "read"),
    [
        ("20 * level", "m", "level × 20 m"),
        ("20 * max(1, level)", "m", "level × 20 m (at least 20 m)"),
        ("1d6+st", "", "1d6 + ST"),
        ("d6 - in", "", "1d6 − IN"),
        ("-level - other_pw", "", "−level − the target's PW"),
        ("10 - (st + dx)", "", "10 − (ST + DX)"),
        ("(st + 007) * 2", "", "(ST + 7) × 2"),
        ("floor(level / 2)", "", "half level (rounded down)"),
        ("if(lf > 3, 2, abs(st))", "", "2 if LF is above 3, otherwise (ST (ignoring its sign))"),
    ],
)
def test_a_formula_reads_as_a_player_would_write_it(voice, written, unit, read):
    assert bare(formulas.amount(voice, Formula.parse(written), unit)) == read


@pytest.mark.parametrize(
    ("modifier", "words"),
    [
        ({"query": "check", "tags": ["ranged", "ran"], "add": -4}, "−4 to ranged attacks after a run."),
        ({"query": "check", "tags": ["psi"], "add": "-level"}, "Subtract its level from rolls to use psi."),
        ({"query": "check", "tags": ["dodge"], "add": "-st + 2"}, "Add −ST + 2 to dodges."),
        ({"query": "check", "skills": ["trade"], "add": 2}, "+2 to Trade rolls."),
        ({"query": "armor", "layer": "natural", "add": 3}, "+3 natural AR."),
        (
            {"query": "mr", "times": 0.5, "when": [{"lacks": "flying"}]},
            "MR is halved while you are not flying.",
        ),
        ({"query": "armor", "tags": ["energy"], "add": 6}, "+6 AR against energy weapons."),
        ({"query": "life_sense", "at_least": 100}, "You sense the living within 100 m."),
        ({"query": "check", "ignores": ["off_hand"]}, "No penalty with the off hand."),
    ],
)
def test_a_modifier_reads_as_a_sentence(voice, modifier, words):
    assert bare(modifier_words(voice, Modifier.model_validate(modifier))) == words


def test_modifiers_that_do_not_add_are_told_together(voice):
    rivals = [Modifier.model_validate({"query": "initiative", "add": n, "group": "g"}) for n in (1, 2)]
    assert modifier_lines(voice, rivals) == [
        "Only the largest of these counts:\n+1 to initiative.\n+2 to initiative."
    ]


@pytest.mark.parametrize(
    ("conditions", "words"),
    [
        ([{"lacks": "handless"}], "if you have hands"),
        ([{"lacks": "rooted", "free_hands": 2}], "if you can move and have both hands free"),
        ([{"who": "other", "lacks": "phasing"}], "if the target does not pass through walls"),
        ([{"who": "other", "lacks": "huge", "is": "conscious"}], "if the target is conscious and not huge"),
        ([{"lacks": "toxin"}], "if you are not affected by toxins"),
        ([{"test": "3 * lf <= max_lf"}], "if your LF is at most a third of your full LF"),
    ],
)
def test_conditions_agree_with_their_subject(voice, conditions, words):
    assert bare(condition_phrase(voice, [Condition.model_validate(each) for each in conditions])) == words


def test_no_part_of_a_condition_goes_untold(voice):
    parts = {"has": "flying", "lacks": "flying", "test": "lf", "free_hands": 1, "carries": "dagger"}
    parts |= {
        "is": "armed",
        "applied_it": True,
        "disadvantage": "hunted",
        "template": "krok",
        "skill": "dodge",
    }
    parts |= {"flag": "x", "no_flag": "x", "standing": "janus", "disliked_by": "janus", "at": "town"}
    parts |= {"not_at": "town", "knows": "x", "on_quest": "x", "target": "dead"}
    assert {field.alias or name for name, field in Condition.model_fields.items()} == {
        *parts,
        "who",
        "at_least",
        "reason",
    }
    assert all(
        condition_phrase(voice, [Condition.model_validate({part: value})]) for part, value in parts.items()
    )


def test_a_creature_is_spoken_of_as_it(content):
    trigger = Trigger.model_validate({"on": "wounded", "do": [{"verb": "heal", "amount": 2}]})
    assert (
        effects.trigger_words(Voice(content, "it"), trigger)
        == "Whenever it is wounded in a fight, it regains 2 LF."
    )


def test_every_entry_that_a_player_can_meet_has_a_page(content, codex):
    assert set(KINDS) - set(CATEGORY) == {
        "profile",
        "past",
        "encounter",
        "end_rule",
        "prefab",
        "scenery",
        "reaction",
        "event",
        "quest",
        "contract",
        "ending",
        "lesson",
        "tip",
    }
    assert set(codex.pages) == {f"{kind}.{key}" for kind in CATEGORY for key in content.entries(kind)}


def test_no_page_shows_an_id_or_a_placeholder(codex):
    leaks = [
        (page.key, plain(words))
        for page in codex.pages.values()
        for words in page.passages()
        if re.search(r"[_{}\x02\x03\x1f]|\bmax\(|\*", plain(words))
    ]
    assert leaks == []


def test_every_reference_in_the_content_is_a_link_both_ways(content, codex):
    for page in codex.pages.values():
        named = {f"{ref.kind}.{ref.id}" for ref in references(content.entries(page.kind)[page.id])}
        for key in (named & set(codex.pages)) - {page.key}:
            assert codex.pages[key] in codex.see_also(page.key)
            assert page in codex.see_also(key)
        assert set(page.links()) <= set(codex.pages)


def test_a_weapon_shows_its_figures(codex):
    assert rows(codex.pages["item.assault_rifle"]).items() >= {
        ("Damage", "1M"),
        ("Close range", "30 m"),
        ("Range", "500 m"),
        ("Roll", "DX + Rifle"),
        ("Fire", "Fully automatic"),
        ("Cost", "600C"),
    }


def test_a_creature_shows_its_stat_line_and_how_to_meet_it(content, codex):
    shown, scorpion = rows(codex.pages["creature.devil_scorpion"]), content.creature["devil_scorpion"]
    assert [shown[label] for label in ("ST", "IN", "LF", "Natural AR")] == ["+5", "−1", "40", "9"]
    assert (shown["Warning"], shown["Counter"]) == (scorpion.warning, scorpion.counter)
    assert "Scorpion venom" in shown["On a wound"]


def test_an_action_at_a_place_works_on_its_user(codex):
    assert rows(codex.pages["power.clairvoyance"])["Success"].startswith("You ")


def test_hours_run_past_midnight(codex):
    assert rows(codex.pages["light.night"])["Hours"] == "20:00 to 05:00"


def test_search_puts_names_before_text(codex):
    found = codex.search("  RIFLE ")
    named = ["rifle" in page.name.lower() for page in found]
    assert found[0].key == "skill.rifle"
    assert named == sorted(named, reverse=True)
    assert not named[-1]
    assert codex.search("") == codex.search("rifle zzzz") == []


def test_a_mod_gets_pages_links_and_search(tmp_path):
    folder = tmp_path / "glaives"
    folder.mkdir()
    (folder / "mod.toml").write_text('id = "glaives"\nname = "Glaives"\n')
    (folder / "items.toml").write_text(MOD, encoding="utf-8")
    codex = Codex(load_content([str(folder)]))
    page = codex.pages["item.glaive"]
    assert codex.search("eowa") == codex.search("ÉOWA") == [page]
    assert page.ruling == "It never rusts."
    assert rows(page)["Damage"] == "2M−1 + ST"
    assert "+2 to rolls involving moon lit." in page.passages()
    assert page in codex.see_also("status.prone")


def test_the_manual_has_every_ruling(codex):
    text = " ".join(manual(codex).split())
    assert [page.key for page in codex.pages.values() if " ".join(page.ruling.split()) not in text] == []


def test_the_manual_is_up_to_date(codex):
    current = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8") == manual(codex)
    assert current, f"docs/rules.md is out of date. Run: {COMMAND}"
