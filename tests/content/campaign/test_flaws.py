"""The Narrator's town and disadvantage events, played through real commands."""

import pytest

from game.base.errors import Refusal
from game.content.loading import load_content
from game.flow import runner
from game.flow.campaign import narrator
from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.rules.campaign.story import persons, quests
from game.rules.effects.modifiers import Scope
from game.session.game import Game

CONTENT = load_content()
EVENTS = {name: event for name, event in CONTENT.event.items() if name.startswith(("town_", "flaw_"))}
URGES = [
    (name, pick.urged_by, pick.id)
    for name, event in EVENTS.items()
    for pick in event.choices
    if pick.urged_by and CONTENT.disadvantage[pick.urged_by].resist
]


def in_scene(game):
    return isinstance(game.prompt, Choice) and game.prompt.topic == "scene"


def read_on(game):
    while in_scene(game) and game.prompt.options[0].id == narrator.GO_ON:
        game.submit(do.Choose(narrator.GO_ON))


def begin(character="magda_stern", seed=1, flaws=None):
    """In Janus, with the opening scenes and whatever they set going out of the way."""
    game = Game.new(seed, content=CONTENT, campaign=True)
    game.submit(do.PickCharacter(character))
    game.submit(do.Begin())
    while in_scene(game):
        calm = [
            o for o in game.prompt.options if not o.reason and o.chance is None and "fight" not in o.stakes
        ]
        game.submit(do.Choose(calm[-1].id))
    campaign_state(game).agenda.clear()
    campaign_state(game).tasks.clear()
    game._ctx.hero.credits = 1000
    if flaws is not None:
        game._ctx.hero.disadvantages = flaws
    return game


def campaign_state(game):
    return game._ctx.world.campaign


def force(game, name):
    narrator.play(game._ctx, name)
    runner.run(game._ctx)


def choose(game, choice):
    return game.submit(do.Choose(choice))


def enter(game, origin, dark=False):
    """Leaves town, and walks in at the gate of another."""
    if game.look.campaign().level:
        game.submit(do.Leave())
    place = next(place for place in campaign_state(game).atlas.places.values() if place.origin == origin)
    campaign_state(game).cell, place.dark = place.cell, dark
    game.submit(do.Enter())


def wait(game, days):
    game._ctx.world.minutes += days * 24 * 60
    game.submit(do.Leave() if game.look.campaign().level else do.Rest(1))


def loaded(game, face):
    """Every d20 shows this face from now on, and every other die a 1."""
    game._ctx.die = lambda sides: face if sides == 20 else 1


@pytest.mark.parametrize(("face", "overridden"), [(2, True), (19, False)])
@pytest.mark.parametrize(("name", "flaw", "urged"), URGES)
def test_an_urge_takes_the_choice_away_only_on_a_failed_roll(name, flaw, urged, face, overridden):
    game, picks = begin(flaws=[flaw]), EVENTS[name].choices_by_id
    force(game, name)
    others = [o for o in game.prompt.options if o.id != urged and not o.reason]
    breaches = [o for o in others if flaw in picks[o.id].breaches]
    other = (breaches or others)[-1]
    loaded(game, face)
    game.submit(do.Choose(other.id))
    taken = picks[urged if overridden else other.id]
    outcomes = [outcome.text for outcome in (taken.success, taken.failure) if outcome]
    assert ("gets the better of you" in game.prompt.text) == overridden
    assert any(text.split("{")[0] in game.prompt.text for text in outcomes)


def test_every_disadvantage_with_a_roll_to_resist_is_urged_somewhere():
    assert {flaw for _, flaw, _ in URGES} == {
        name for name, flaw in CONTENT.disadvantage.items() if flaw.resist
    }


@pytest.mark.parametrize("flaw", CONTENT.disadvantage)
def test_every_disadvantage_bites_within_ten_days_and_keeps_coming(flaw):
    game = begin(flaws=[flaw])
    game._ctx.world.minutes += 8 * 24 * 60
    own = [e for e in EVENTS.values() if e.on != "called" and any(c.disadvantage == flaw for c in e.when)]
    assert len(own) >= 2
    assert any(e.urgent and not Scope(game._ctx, game._ctx.hero).unmet(e.when) for e in own)
    assert any(e.again is not None for e in own)


def open_labels(game):
    return [option.label for option in game.prompt.options if not option.reason]


def dealt_for(game, flaw):
    """The scenes of a disadvantage that the Narrator could deal now."""
    return {
        name
        for name, event in EVENTS.items()
        if any(c.disadvantage == flaw for c in event.when) and narrator._open_to(game._ctx, name, event)
    }


@pytest.mark.parametrize(
    ("character", "scene", "choice", "overridden"),
    [
        ("khia", "town_shogun_bow", "apologise_high_style", False),
        ("khia", "town_shogun_bow", "get_down", False),
        ("lara", "town_shogun_bow", "get_down", True),
        ("lara", "flaw_honor_watch", "hide_them", False),
        ("khia", "flaw_samurai_play", "buy_play", False),
        ("khia", "flaw_samurai_play", "watch_end", True),
        ("lara", "town_janus_rival", "let_work_answer", False),
        ("khia", "town_janus_rival", "let_work_answer", True),
        ("shantach", "waste_wager", "make_show", False),
        ("shantach", "waste_wager", "sit_under_rock", True),
    ],
)
def test_a_flaw_overrides_only_the_choices_that_breach_it(character, scene, choice, overridden):
    game = begin(character)
    force(game, scene)
    loaded(game, 2)
    choose(game, choice)
    assert ("gets the better of you" in game.prompt.text) == overridden


@pytest.mark.parametrize("code", ["code_of_honor_samurai", "code_of_honor_wastelander"])
def test_a_code_meets_its_own_scenes_and_can_be_laid_down(code):
    game = begin(flaws=[code])
    game._ctx.world.minutes += 8 * 24 * 60
    assert dealt_for(game, code)
    assert not dealt_for(game, "code_of_honor")
    game._ctx.hero.xp = 15
    force(game, "svc_mentor")
    choose(game, f"lay_down_{code.removeprefix('code_of_honor_')}s")
    assert (game._ctx.hero.disadvantages, game._ctx.hero.xp) == ([], 0)


def test_only_dave_has_to_obey_strangers():
    game = begin(flaws=["positronic_brain"])
    game._ctx.world.minutes += 8 * 24 * 60
    assert dealt_for(game, "positronic_brain") == {"flaw_directive_well"}
    quests.start(game._ctx, "thread_dave")
    assert {"flaw_obey_dig", "flaw_obey_officer"} <= dealt_for(game, "positronic_brain")


@pytest.mark.parametrize(
    "scene", ["flaw_obey_dig", "flaw_obey_officer", "flaw_obey_crowd", "waste_old_officer"]
)
def test_every_answer_to_an_order_is_open_to_dave(scene):
    game = begin("dv_108")
    force(game, scene)
    assert len(open_labels(game)) == len(CONTENT.event[scene].choices)


def test_an_order_can_be_read_cleverly():
    game = begin("dv_108")
    force(game, "flaw_obey_officer")
    choose(game, "obey")
    loaded(game, 19)
    choose(game, "observe_load_going")
    assert "Both clauses are satisfied" in game.prompt.text
    assert game._ctx.hero.credits == 1000


@pytest.mark.parametrize(("character", "free"), [("dv_108", False), ("magda_stern", True)])
def test_the_directive_allows_no_betraying_or_abandoning_a_contract(character, free):
    game = begin(character)
    task = quests.generate_quest(
        game._ctx, "contract", next(iter(CONTENT.contract)), game._ctx.stream("story")
    )
    quests.take_on(game._ctx, task)
    assert (do.Abandon(task.id) in game.legal()) == free
    narrator.play(game._ctx, "job_witness_road", quests.cast_of(task))
    runner.run(game._ctx)
    assert ("Take a walk" in open_labels(game)) == free


def test_the_shogunate_stops_a_robot_every_time_until_it_has_a_pass():
    game, gate = begin("dv_108"), EVENTS["town_shogun_robot"].name
    enter(game, "shogunate")
    city = campaign_state(game).cell
    assert game.prompt.title == gate
    choose(game, "turn_back")
    read_on(game)
    assert campaign_state(game).cell != city
    assert game.look.campaign().level is None

    enter(game, "shogunate")
    assert game.prompt.title == gate
    choose(game, "be_entered_somebodys")
    read_on(game)
    assert game.look.campaign().level is not None
    assert game._ctx.hero.credits == 850
    assert not narrator._open_to(game._ctx, "town_shogun_robot", EVENTS["town_shogun_robot"])

    wait(game, 5)
    read_on(game)
    enter(game, "shogunate")
    assert game.prompt.title == gate


def test_the_shogunate_lets_flesh_in():
    game = begin("khia")
    enter(game, "shogunate")
    assert "town_shogun_robot" not in campaign_state(game).dealt


def test_a_dark_secret_leaks_is_paid_for_comes_out_and_is_confessed():
    game = begin("lara")
    hero, standing = game._ctx.hero, campaign_state(game).standing.get("hydra", 0)
    force(game, "flaw_secret_hint")
    witness = persons.name_of(game._ctx, campaign_state(game).cast.person)
    choose(game, "keep_walking")
    read_on(game)

    wait(game, 3)
    assert game.prompt.text.startswith(witness)
    choose(game, "pay")
    read_on(game)
    assert hero.credits == 850

    wait(game, 12)
    choose(game, "say_go_ahead")
    read_on(game)
    assert "bad_reputation" not in hero.disadvantages
    wait(game, 2)
    read_on(game)
    assert "bad_reputation" in hero.disadvantages
    assert campaign_state(game).standing["hydra"] == standing - 3

    task = next(task for task in campaign_state(game).tasks.values() if task.origin == "flaw_confession")
    campaign_state(game).cell, hero.xp = task.spots["goal"].cell, 9
    game.submit(do.Pursue(task.id))
    with pytest.raises(Refusal, match="10 XP"):
        choose(game, "cut_into_rock")
    choose(game, "not_yet")
    read_on(game)
    game._ctx.hero.xp = 10
    game.submit(do.Pursue(task.id))
    choose(game, "cut_into_rock")
    assert game._ctx.hero.disadvantages == ["prejudiced_against", "code_of_honor", "bad_reputation"]
    assert campaign_state(game).tasks[task.id].result == "done"


def test_three_breaches_of_a_code_earn_a_bad_reputation():
    game = begin(flaws=["code_of_honor"])
    loaded(game, 19)
    for _ in range(3):
        assert not narrator._open_to(game._ctx, "flaw_honor_lost", EVENTS["flaw_honor_lost"])
        force(game, "flaw_honor_watch")
        choose(game, "send_them_on")
        read_on(game)
    assert narrator.play_random_scene(game._ctx, "travel", percent=0)
    runner.run(game._ctx)
    assert "bad_reputation" in game._ctx.hero.disadvantages


@pytest.mark.parametrize("origin", ["shanty", "outpost", "oasis"])
def test_a_dark_settlement_has_no_scenes_of_town_life(origin):
    game = begin()
    enter(game, origin, dark=True)
    suits = {
        n
        for n, e in EVENTS.items()
        if e.on == "arrive" and not Scope(game._ctx, game._ctx.hero).unmet(e.when)
    }
    assert suits == {"town_dark_holdout", "town_dark_looters"}


def test_every_favour_can_be_used_up():
    outcomes = {
        name: [event, *(o for pick in event.choices for o in (pick.success, pick.failure) if o)]
        for name, event in EVENTS.items()
    }
    verbs = {name: [verb for outcome in found for verb in outcome.do] for name, found in outcomes.items()}
    every = [verb for found in verbs.values() for verb in found]
    for kept in (verb for verb in every if verb.verb == "remember"):
        assert EVENTS[kept.favour].person == kept.role
        assert any(verb.verb == "forget" for verb in verbs[kept.favour])
