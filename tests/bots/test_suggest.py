import pytest

from game import Arena, Game, Refusal, UnknownId, commands, events, prompts
from game.bots.policies import POLICIES, move
from game.bots.results import runs
from game.bots.results.damage import DamageCount
from game.content.story_scenes import story_scenes

MODES = {
    "campaign": {"campaign": True},
    "road": {},
    "arena": {"arena": Arena(("magda_stern", "lara"), ("wastehound", "wastehound"), metres=60)},
}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("policy", POLICIES)
def test_a_suggestion_changes_nothing_and_is_what_the_bot_then_does(content, policy, mode):
    asked, played = (Game.new(3, content=content, **MODES[mode]) for _ in range(2))
    while len(asked.journal) < 30 and not isinstance(asked.prompt, prompts.Over):
        before = asked.state_hash, len(asked.journal), len(asked.log)
        command = asked.suggest(policy)
        assert (asked.state_hash, len(asked.journal), len(asked.log)) == before
        asked.submit(command)
        move(played, policy)
        assert asked.journal[-1] == played.journal[-1]


def test_suggestions_alone_walk_the_long_road(content):
    game = Game.new(2, content=content)
    game.submit(commands.PickCharacter("magda_stern"))
    for _ in range(200):
        game.submit(game.suggest())
        if game.view().record.legs == 2:
            break
    assert game.view().record.legs == 2


def test_an_unknown_policy_and_a_finished_game_are_refused_in_words(content):
    game = Game.new(1, content=content, arena=Arena(("lara",), ("wastehound",), metres=4, automatic=True))
    with pytest.raises(UnknownId, match="Did you mean 'masher'"):
        game.suggest("mashr")
    with pytest.raises(Refusal, match="over"):
        game.suggest()


@pytest.mark.parametrize("seed", range(4))
def test_the_masher_makes_the_plain_attack_with_the_best_mean_or_reloads_or_advances(content, seed):
    arena = Arena(("magda_stern",), ("wastehound",) * 2, metres=90, contact=False)
    game = Game.new(seed, content=content, arena=arena)
    attacks = 0
    while not isinstance(game.prompt, prompts.Over):
        command = game.suggest("masher")
        if isinstance(command, commands.Attack):
            plain = [c for c in game.legal() if isinstance(c, commands.Attack) and len(c.targets) == 1]
            means = [game.preview(attack).forecasts[0].mean for attack in plain]
            assert game.preview(command).forecasts[0].mean == max(means)
            attacks += 1
        elif isinstance(game.prompt, prompts.Acting):
            assert isinstance(command, commands.Reload | commands.Order), command
        game.submit(command)
    assert attacks


def test_a_run_reports_its_scenes_its_damage_and_its_kills(content):
    game = Game.new(4, campaign=True, content=content)
    run = runs.play(game, "reckless", "magda_stern", stop_after=150)
    assert run.scenes[0] == run.story_scenes[0] == content.campaign.opening
    assert set(run.story_scenes) < set(run.scenes) <= set(content.event)
    assert run.kills == sum(game.view().record.felled.values()) > 0
    assert all(source.startswith(("item.", "rule.", "skill.")) for source in run.damage) and run.damage


def test_no_contract_or_service_counts_as_a_story_scene(content):
    story = story_scenes(content)
    threads = [content.quest[name] for name in content.campaign.threads.values()]
    assert {stage.event for quest in threads for stage in quest.stages.values()} <= story
    assert story.isdisjoint(
        stage.event for work in content.contract.values() for stage in work.stages.values()
    )


def test_a_blast_and_its_burn_count_for_whoever_threw_it():
    hero, foe, other = events.Who(1, "Hero", True), events.Who(2, "Foe"), events.Who(3, "Other")

    def harm(who, source, damage):
        return events.Harmed(who, "", source, (), damage, None, (), damage)

    count = DamageCount()
    count.watch(
        [
            events.Used(hero, "Throw", "item.bomb"),
            harm(foe, "item.bomb", 7),
            harm(hero, "item.bomb", 100),
            events.StatusChanged(foe, "Burning", "status.burning", True),
            events.Used(foe, "Throw", "item.bomb"),
            harm(other, "item.bomb", 100),
            events.StatusChanged(other, "Burning", "status.burning", True),
        ],
        {1},
    )
    count.watch([harm(foe, "status.burning", 2), harm(other, "status.burning", 100)], {1})
    assert count.by_source == {"item.bomb": 9}
