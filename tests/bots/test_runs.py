import pytest

from game import Arena, Game, commands, prompts
from game.bots import policies
from game.bots.combat.fighting import Tactics
from game.bots.results import runs
from game.bots.situation import Situation
from game.cli import arguments
from game.protocol import commands as do
from game.session.save_folder import SaveFolder


def campaign(content, seed, **more):
    return Game.new(seed, campaign=True, content=content, **more)


def sturdiest(content):
    def bulk(name):
        game = campaign(content, 1)
        game.submit(commands.PickCharacter(name))
        return game.view().party[0].lf + game.view().party[0].ar.value

    return max(content.pregen, key=bulk)


@pytest.mark.soak
def test_the_careful_bot_reaches_an_ending_and_the_hall_records_it(content):
    hero = sturdiest(content)
    for seed in range(1, 9):
        game = campaign(content, seed)
        run = runs.play(game, "careful", hero)
        assert run.outcome in ("won", "dead"), run
        if run.outcome == "won":
            break
    assert run.outcome == "won"
    shown = game.look.campaign()
    assert not shown.checkpoints
    assert run.cause in [ending.name for ending in content.ending.values()]
    assert run.fights and run.contracts

    text, _ = SaveFolder().obituary(game)
    (entry,) = SaveFolder().hall()
    assert (entry.won, entry.fate, entry.day) == (True, run.cause, run.days)
    assert shown.epilogue and shown.epilogue in text


@pytest.mark.parametrize("policy", arguments.POLICIES)
def test_each_policy_gets_on(content, policy):
    for seed in (1, 2, 3, 4):
        run = runs.play(campaign(content, seed), policy, stop_after=80)
        assert run.outcome in ("stopped", "dead"), run
        if run.days > 1:
            break
    assert run.days > 1


@pytest.mark.soak
def test_a_campaign_reloaded_at_every_prompt_ends_in_the_same_state(content, tmp_path):
    hero, count = sturdiest(content), 120
    straight = runs.play(campaign(content, 1), "careful", hero, count)
    game = campaign(content, 1)
    for _ in range(straight.commands):
        game.save(tmp_path / "save")
        game = Game.load(tmp_path / "save", content=content)
        policies.move(game, "careful", hero)
    assert straight.fights
    assert game.state_hash == straight.state_hash


def test_a_fault_is_an_outcome(content, monkeypatch):
    game = campaign(content, 1)
    monkeypatch.setattr(game, "submit", lambda command: 1 / 0)
    run = runs.play(game, "careful")
    assert run.outcome == "error"
    assert run.cause.startswith("ZeroDivisionError")


def test_going_round_in_circles_is_stuck(content, monkeypatch):
    def dither(situation, character):
        yield commands.PickCharacter(character) if situation.view.draft is None else commands.Describe("A")
        yield commands.Describe("B")

    monkeypatch.setattr(policies, "_all_candidates", dither)
    run = runs.play(campaign(content, 1), "careful", "khia")
    assert run.outcome == "stuck"
    assert run.commands < 10


@pytest.mark.soak
@pytest.mark.parametrize("policy", arguments.POLICIES)
@pytest.mark.parametrize("seed", range(10))
def test_whole_campaigns_meet_no_fault_or_dead_end(content, policy, seed):
    run = runs.play(campaign(content, seed), policy, stop_after=4000)
    assert run.outcome not in ("error", "stuck"), run


def test_a_question_with_one_answer_is_answered_however_often_it_comes(content, monkeypatch):
    game = campaign(content, 1)
    while do.Choose("go_on") not in game.legal():
        policies.move(game, "careful", "lara")
    monkeypatch.setattr(policies, "_futile", lambda game: {do.Choose("go_on")})
    policies.move(game, "random")
    assert game.journal[-1].command == do.Choose("go_on")


def test_a_gunman_with_no_close_skill_steps_back_to_shoot(content):
    def first_wishes(policy):
        arena = Arena(("skavenger",), ("skavenger_raider",), "bunker", metres=2, contact=False)
        for seed in range(12):
            game = Game.new(seed, arena=arena, content=content)
            if isinstance(game.prompt, prompts.Acting):
                phase = Tactics(Situation(game, policies.POLICIES[policy]))
                if phase.engaged:
                    yield next(w for w in phase.candidates() if isinstance(w, do.Move | do.Attack))

    assert any(isinstance(wish, do.Move) for wish in first_wishes("careful"))
    assert {type(wish) for wish in first_wishes("reckless")} == {do.Attack}
