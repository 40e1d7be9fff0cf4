"""Contracts always resolve, and can be played to payment."""

from collections import Counter
from typing import get_args

import pytest

from game.base.geometry import span
from game.base.streams import Stream
from game.content.loading import load_content
from game.content.schema.campaign.story import Contract, Outcome
from game.flow.campaign import battles, narrator, residents
from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.protocol.rolls import Result
from game.rules.campaign.story import quests, scenes
from game.rules.checks import Contest
from game.session.game import Game

CONTENT = load_content()
# A bounty on a mark moves on by what happens on the map, and is tested in tests/flow/hunts.
CONTRACTS = {name: c for name, c in CONTENT.contract.items() if not (c.mark and c.mark.prisoner_profile)}
KINDS = get_args(Contract.model_fields["kind"].annotation)
FIRST_ACT = [
    name for name, contract in CONTRACTS.items() if all(c.test and "<" in c.test.text for c in contract.when)
]
FATES = ("at_large", "alive", "dead")
OVER = ("done", "failed")


def applies(verb, fate, act):
    """Only the target's fate and the act may decide where a contract goes."""
    return all(c.target == fate if c.target else c.test.given(act=act) for c in verb.when)


def after_outcome(outcome, state, act, sure):
    """Every (stage, fate) that can follow, however any fight ends."""
    stage, fate = state
    fights = []
    for verb in outcome.do:
        if verb.verb in ("advance", "finish", "fight") and applies(verb, fate, act):
            if verb.verb == "fight":
                fights.append(verb)
            elif stage not in OVER:
                stage = verb.stage if verb.verb == "advance" else verb.result
    states = {(stage, fate)}
    for fight in fights:
        # A fight that no scene follows is with a mark, whose defeat is the stage's `if_beaten`.
        fates = FATES if fight.target and fight.won and fate == "at_large" else [fate]
        states = {
            end
            for event in (fight.won, fight.otherwise)
            for new in fates
            for end in after_event(event, (stage, new), act, sure)
        }
    return {end for each in states for end in after_event(outcome.next, each, act, sure)}


def after_event(name, state, act, sure=False):
    """With `sure`, only by choices that are open to a penniless, unskilled hero with a prime directive."""
    if name is None or state[0] in OVER:
        return {state}
    event = CONTENT.event[name]
    opened = after_outcome(Outcome.model_construct(do=event.do, next=None), state, act, sure)
    picks = [pick for pick in event.choices if not sure or open_to_all(pick)]
    outcomes = [outcome for pick in picks for outcome in (pick.success, pick.failure) if outcome]
    return {end for each in opened for o in outcomes for end in after_outcome(o, each, act, sure)} or opened


def open_to_all(pick):
    if "positronic_brain" in pick.breaches:
        return False
    barred = pick.roll and pick.roll.skill and CONTENT.skill[pick.roll.skill].unskilled == "barred"
    return not (pick.when or pick.needs or barred) and pick.cost.text == "0"


def reachable(contract, start, act, sure=False):
    seen, waiting = {start}, [start]
    while waiting:
        state = waiting.pop()
        if state[0] not in OVER:
            stage = contract.stages[state[0]]
            new = after_event(stage.event, state, act, sure)
            # A mark's defeat or a ward's death moves a contract on with no scene.
            on_the_map = [stage.if_beaten] if sure else [stage.if_beaten, stage.if_dead]
            new = (new | {(name, state[1]) for name in on_the_map if name}) - seen
            seen |= new
            waiting += new
    return seen


def test_there_are_two_of_each_kind_in_the_first_act():
    counts = Counter(CONTRACTS[name].kind for name in FIRST_ACT)
    assert all(counts[kind] >= 2 for kind in KINDS), counts


@pytest.mark.parametrize("act", [1, 2, 3])
@pytest.mark.parametrize("name", CONTRACTS)
def test_payment_stays_within_reach_of_anyone(name, act):
    contract = CONTRACTS[name]
    states = reachable(contract, (next(iter(contract.stages)), "at_large"), act)
    assert {stage for stage, _ in states} - {*OVER} == {*contract.stages}
    for stage in contract.stages:
        for fate in FATES:
            ends = {end for end, _ in reachable(contract, (stage, fate), act, sure=True)}
            assert "done" in ends, (stage, fate)


@pytest.mark.parametrize("name", CONTRACTS)
def test_a_target_who_is_dead_or_taken_is_never_met_again(name):
    contract = CONTRACTS[name]
    for stage, fate in reachable(contract, (next(iter(contract.stages)), "at_large"), 1):
        if fate != "at_large" and stage not in OVER:
            event = CONTENT.event[contract.stages[stage].event]
            verbs = [verb for pick in event.choices for verb in pick.success.do]
            assert not any(verb.verb == "fight" and verb.target for verb in verbs), (stage, fate)


@pytest.mark.parametrize("name", CONTRACTS)
def test_nothing_can_be_gained_without_moving_on(name):
    for stage, details in CONTRACTS[name].stages.items():
        for pick in CONTENT.event[details.event].choices:
            for outcome in filter(None, (pick.success, pick.failure)):
                if any(verb.verb in ("credits", "give", "loot", "reloads", "xp") for verb in outcome.do):
                    ends = after_outcome(outcome, (stage, "at_large"), 1, sure=False)
                    assert all(end != stage for end, _ in ends), pick.label


def test_the_prime_directive_forbids_every_choice_that_throws_a_contract_away():
    for name, event in CONTENT.event.items():
        for pick in event.choices:
            if name.startswith("job_") and any(
                v.verb == "finish" and v.result != "done" for v in pick.success.do
            ):
                assert "positronic_brain" in pick.breaches, name


@pytest.fixture
def quiet(monkeypatch):
    """A world with no chance meetings, in which every roll of a scene succeeds."""
    deal = narrator.play_random_scene

    def features_only(ctx, on, *args, **named):
        return on in ("feature", "sprung") and deal(ctx, on, *args, **named)

    monkeypatch.setattr(narrator, "play_random_scene", features_only)
    monkeypatch.setattr(battles, "random_encounter", lambda *_, **__: None)
    bring_out = residents.bring_out

    def peaceful_only(ctx, level):
        level.placements = [placement for placement in level.placements if placement.peaceful]
        bring_out(ctx, level)

    monkeypatch.setattr(residents, "bring_out", peaceful_only)
    for kind in (Contest, scenes.ChoiceRoll):
        monkeypatch.setattr(kind, "roll", lambda *_, **__: (Result(11, (), 1), 1))


def read_on(game):
    """Takes the first choice that moves things on without a fight."""
    while isinstance(game.prompt, Choice):
        options = [o for o in game.prompt.options if not o.reason and not {"fight", "gives_up"} & {*o.stakes}]
        game.submit(do.Choose(max(options, key=lambda option: "progress" in option.stakes).id))


def at_the_board(seed):
    game = Game.new(seed, content=CONTENT, campaign=True)
    game.submit(do.PickCharacter("khia"))
    game.submit(do.Begin())
    read_on(game)
    if game.look.campaign().level is None:
        game.submit(do.Enter())
        read_on(game)
    board = next(f for f in game.look.campaign().level.fixtures if "contracts" in f.offers)
    game.submit(do.Interact(board.id))
    return game


def next_step(game, task):
    view = game.look.campaign()
    quest = next(quest for quest in view.quests if quest.id == task.id)
    if quest.cell != view.cell:
        return do.Leave() if view.level else do.Go(quest.cell)
    if not quest.inside:
        return do.Pursue(task.id)
    if view.level is None:
        return do.Enter()
    legal = game.legal()
    fixtures = view.level.fixtures
    for fixture in [*(f for f in fixtures if f.goal), *(f for f in fixtures if f.role == "barrier")]:
        if do.Interact(fixture.id) in legal:
            return do.Interact(fixture.id)
    return do.Explore()


@pytest.mark.parametrize("name", FIRST_ACT)
def test_a_first_act_contract_is_played_to_payment_without_a_fight(name, quiet):
    game = at_the_board(3)
    ctx = game._ctx
    task = quests.generate_quest(ctx, "contract", name, Stream(3, name))
    ctx.world.campaign.stalls[ctx.world.campaign.stall].contracts.append(task)
    credits, xp = ctx.hero.credits, ctx.hero.xp
    game.submit(do.Accept(task.id))
    game.submit(do.Leave())
    for _ in range(200):
        read_on(game)
        if task.result:
            break
        game.submit(next_step(game, task))
    assert task.result == "done"
    assert ctx.hero.credits >= credits + task.reward // 3
    assert ctx.hero.xp >= xp + 5


@pytest.mark.parametrize("seed", range(4))
def test_first_act_contracts_are_near_and_pay_a_fair_price(seed, quiet):
    ctx = at_the_board(seed)._ctx
    for name in FIRST_ACT:
        task = quests.generate_quest(ctx, "contract", name, Stream(seed, name))
        assert task.danger <= 2, name
        assert span(task.spots["home"].cell, task.spots["goal"].cell) <= 12, name
        assert 350 <= task.reward <= 900, name
        assert 5 <= task.xp <= 8, name
