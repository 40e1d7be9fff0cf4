"""Rolls in scenes: those that someone opposes, and those that a hero's disadvantage forces."""

import pytest
from pydantic import ValidationError

from game.content.loading import load_content
from game.content.schema.campaign.story import Pick
from game.protocol import commands as do
from game.protocol.events import Checked
from tests.scene import scripted
from tests.story import staged

GUARD = {"name": "the guard", "characteristic": "in", "score": 2}
THEFT = {
    "id": "lift",
    "label": "Lift the key",
    "roll": {"characteristic": "dx"},
    "against": GUARD,
    "success": {"text": "Yours."},
    "failure": {"text": "Caught.", "do": [{"verb": "time", "hours": 2}]},
}


def plain(label, **fields):
    return {
        "id": label.lower().replace(" ", "_"),
        "label": label,
        "success": {"text": f"{label}: done."},
        **fields,
    }


def pick(story, option, dice):
    story.ctx.events.clear()
    with scripted(story.ctx, dice):
        story.send(do.Choose(option.id))
    return [event for event in story.ctx.events if isinstance(event, Checked)]


def thief(content):
    story = staged(content, [THEFT], scores={"dx": 0})
    assert story.option("lift").terms[0].value == 0
    return story


def opposed_chance():
    """A thief at +0 against a guard at +2, counted face by face from the book's rule."""

    def scores(bonus):
        for extra in range(1, 21):
            yield 0
            yield from (max(0, die + bonus - 10) for die in range(2, 20))
            yield 10 + bonus + max(0, extra - 10)

    return sum(mine > theirs for mine in scores(0) for theirs in scores(2)) / 400**2


def test_an_opposed_choice_shows_its_opponent_and_its_exact_odds(content):
    option = thief(content).option("lift")
    assert option.text == "DX against the guard (IN +2)"
    assert option.chance == pytest.approx(opposed_chance())


@pytest.mark.parametrize(("theirs", "text"), [(12, "Yours."), (13, "Caught.")])
def test_the_opponents_successes_come_off_and_both_dice_are_logged(content, theirs, text):
    story = thief(content)
    (roll,) = pick(story, story.option("lift"), [15, theirs])
    assert (roll.roll.die, roll.other.name, roll.other_roll.die) == (15, "the guard", theirs)
    assert story.asked.text == text


def test_a_second_chance_is_opposed_too():
    story = thief(load_content(["enclave"]))
    pick(story, story.option("lift"), [9, 5])
    again = story.option("rule.pushing#1")
    assert again.chance == pytest.approx(opposed_chance())
    for option, after in ((again, "failure"), (story.option("decline"), "always")):
        assert [(each.after, each.text) for each in option.consequences] == [(after, "takes 2 hours")]
    (roll,) = pick(story, again, [1, 15, 19])
    assert (roll.other_roll.die, story.asked.text) == (19, "Caught.")


def test_an_opponent_needs_a_roll_to_oppose():
    with pytest.raises(ValidationError, match="opposes a roll"):
        Pick.model_validate(plain("Wait", against=GUARD))


INSULT = [
    plain("Apologise"),
    plain("Duel", urged_by="code_of_honor"),
    plain("Sneak off", breaches=["code_of_honor"]),
]


def bound(story):
    return [option.label for option in story.asked.options if "to resist" in option.text]


def test_a_code_forces_its_roll_only_on_what_breaches_it(content):
    story = staged(content, INSULT, disadvantages=["code_of_honor"])
    assert bound(story) == ["Sneak off"]
    assert pick(story, story.option("apologise"), []) == []
    assert story.asked.text == "Apologise: done."


def test_one_code_is_not_bound_by_the_breaches_of_another(content):
    assert bound(staged(content, INSULT, disadvantages=["code_of_honor_samurai"])) == []


@pytest.mark.parametrize(
    ("choices", "die", "taken"),
    [(INSULT, 2, "Duel"), (INSULT, 19, "Sneak off"), (INSULT[::2], 2, "Apologise")],
)
def test_a_hero_who_fails_to_resist_does_what_the_code_asks(content, choices, die, taken):
    story = staged(content, choices, disadvantages=["code_of_honor"])
    pick(story, story.option("sneak_off"), [die])
    assert story.asked.text.endswith(f"{taken}: done.")


def test_an_urge_with_no_breaches_listed_binds_every_other_choice(content):
    story = staged(content, [*INSULT[:2], plain("Sneak off")], disadvantages=["code_of_honor"])
    assert bound(story) == ["Apologise", "Sneak off"]


def test_a_choice_that_can_never_be_picked_is_not_shown(content):
    choices = [plain("Obey", urged_by="positronic_brain"), plain("Refuse")]
    story = staged(content, choices, disadvantages=["positronic_brain"])
    assert [option.label for option in story.asked.options] == ["Obey"]
    assert story.asked.text.endswith("allows you no other course.")
