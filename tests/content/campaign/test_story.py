"""The arc and the personal threads, walked by teleporting to each stage with rolls and fights dictated."""

import random
from itertools import combinations

import pytest

from game.content.schema.campaign import story_verbs
from game.flow import runner
from game.flow.campaign import battles, narrator
from game.protocol import commands as do
from game.protocol.prompts import Choice, Over
from game.protocol.rolls import Result
from game.rules.campaign import facts
from game.rules.campaign.story import naming, quests, scenes
from game.rules.checks import Contest
from game.session.game import Game

CITIES = ("janus", "prometheus", "hydra", "shogunate", "ikarus")
PREGENS = ("dv_108", "magda_stern", "lara", "karina", "khia", "shantach")
OURS = ("arc_", "thread_", "opening", "succession")
ENDINGS = {
    **{f"arc_{city}": ("Call a city", f"Call {city.replace('shog', 'the shog')}") for city in CITIES},
    "arc_settlements": ("Call the settlements",),
    "arc_tribes": ("Give it to the Wastelanders",),
    "arc_concord": ("Call all five",),
    "arc_kept": ("Keep it",),
    "arc_burned": ("Pull the red handle",),
    "arc_sealed": ("Shut the door",),
}
MOST_TRIES = 25


class Walker:
    """Picks at random. `passes` and `wins` are the chances of each roll and fight."""

    def __init__(self, content, monkeypatch, pregen="lara", seed=1, passes=0.5, wins=0.5, fate=None):
        self.random, self.passes, self.wins, self.fate = random.Random(seed), passes, wins, fate
        self.seen = []
        monkeypatch.setattr(Contest, "roll", self._roll)
        monkeypatch.setattr(scenes.ChoiceRoll, "roll", self._roll)
        monkeypatch.setattr(battles, "advance", self._fight)
        self.ctx = Game.new(seed, content=content, campaign=True, checkpoints=False)._ctx
        self.create(pregen)

    @property
    def campaign(self):
        return self.ctx.world.campaign

    def _roll(self, *_):
        successes = int(self.random.random() < self.passes)
        return Result(10 + successes, (), successes), successes

    def _fight(self, ctx, step):
        ctx.finish(step)
        if step.target:
            fate = self.fate or self.random.choice(("alive", "dead", "at_large"))
            self.campaign.tasks[step.cast.task].fate = fate
        # The last fight has no way round.
        wins = step.cast.event == "arc_stand" or self.random.random() < self.wins
        if follows := step.won if wins else step.otherwise:
            narrator.play(ctx, follows, step.cast)

    def send(self, command):
        runner.answer(self.ctx, command)
        runner.run(self.ctx)

    def create(self, pregen):
        self.send(do.PickCharacter(pregen))
        self.send(do.Begin())
        self.settle()

    def open_options(self):
        return [option for option in self.ctx.prompt.options if not option.reason]

    def pick(self, words):
        found = [option for option in self.open_options() if option.label.lower().startswith(words.lower())]
        assert found, f"'{words}' is not open"
        self.send(do.Choose(found[0].id))

    def at_the_end(self):
        return getattr(self.ctx.world.stack[-1], "event", None) == "arc_reserve"

    def settle(self):
        """Answers scenes until there is none, or only the last one."""
        while isinstance(prompt := self.ctx.prompt, Choice) and not self.at_the_end():
            assert "{" not in prompt.text
            assert "somewhere" not in prompt.text
            self.seen.append(self.ctx.world.stack[-1].event)
            self.ctx.hero.lf, self.campaign.dry_days = 50, 0
            options = [option for option in self.open_options() if "gives_up" not in option.stakes]
            self.send(do.Choose(self.random.choice(options).id))

    def task(self, name):
        return next((task for task in quests.under_way(self.ctx) if task.origin == name), None)

    def step(self, task):
        """Goes to where the journal says, and plays what is there."""
        if spot := quests.spot_of(self.ctx, task):
            self.campaign.cell = facts.cell_of(self.ctx, spot)
        narrator.play_stage(self.ctx, task)
        runner.run(self.ctx)
        self.settle()

    def complete(self, name, after_each=lambda: None):
        assert any(task.origin == name for task in self.campaign.tasks.values()), f"{name} never started"
        for _ in range(MOST_TRIES):
            if self.at_the_end() or (task := self.task(name)) is None:
                return
            self.step(task)
            if not self.at_the_end():
                after_each()
        pytest.fail(f"{name} is stuck at {task.stage}")

    def to_the_vault(self, leads=CITIES[:3], after_each=lambda: None):
        names = ["arc_name", "arc_surveyor"]
        for city in leads:
            names += [f"arc_{city}"] if city == "janus" else [f"arc_to_{city}", f"arc_{city}"]
        for name in names:
            assert self.campaign.act < 3 or self.campaign.flags["arc_leads"] >= 3
            self.complete(name, after_each)
        assert self.campaign.act == 3
        self.complete("arc_vault", after_each)
        assert self.at_the_end()


def ours(entries):
    return {name: entry for name, entry in entries.items() if name.startswith(OURS)}


def outcomes(event):
    return [outcome for pick in event.choices for outcome in (pick.success, pick.failure) if outcome]


def verbs_of(event):
    return [*event.do, *(verb for outcome in outcomes(event) for verb in outcome.do)]


@pytest.mark.parametrize("leads", list(combinations(CITIES, 3)), ids="-".join)
def test_any_three_leads_reach_the_vault_and_leave_a_choice(content, monkeypatch, leads):
    walker = Walker(content, monkeypatch, seed=sum(map(len, leads)))
    walker.to_the_vault(leads)
    assert walker.campaign.flags["arc_leads"] >= 3
    assert sum("ending" in option.stakes for option in walker.open_options()) >= 2


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_ending_can_be_chosen(content, monkeypatch, ending):
    walker = Walker(content, monkeypatch, seed=len(ending))
    walker.to_the_vault(CITIES)
    walker.campaign.standing = dict.fromkeys(content.faction, 3)
    walker.campaign.flags["arc_mercy"] = 6
    runner.run(walker.ctx)
    for words in ENDINGS[ending]:
        walker.pick(words)
    assert isinstance(walker.ctx.prompt, Over)
    assert walker.campaign.ending == ending
    assert naming.told(walker.ctx, walker.campaign.epilogue).count("\n\n") >= 3


def test_no_ending_is_left_out(content):
    assert set(ours(content.ending)) == set(ENDINGS)


def test_the_best_endings_must_be_earned(content, monkeypatch):
    walker = Walker(content, monkeypatch)
    walker.to_the_vault()
    walker.campaign.standing, walker.campaign.flags = {}, {}
    runner.run(walker.ctx)
    assert len(walker.open_options()) == 4
    walker.pick("Call a city")
    assert [option.label for option in walker.open_options()] == ["Call Janus", "Put down the microphone"]


@pytest.mark.parametrize("fate", ["alive", "dead", "at_large"])
@pytest.mark.parametrize("wins", [0, 1])
def test_the_arc_survives_failing_every_roll(content, monkeypatch, fate, wins):
    walker = Walker(content, monkeypatch, "dv_108", seed=len(fate) + wins, passes=0, wins=wins, fate=fate)
    walker.to_the_vault(CITIES)
    assert walker.campaign.flags["arc_leads"] == len(CITIES)


@pytest.mark.parametrize("pregen", PREGENS)
@pytest.mark.parametrize("luck", [0, 0.5, 1])
def test_each_thread_runs_to_a_coda(content, monkeypatch, pregen, luck):
    walker = Walker(content, monkeypatch, pregen, passes=luck, wins=luck)
    thread = content.campaign.threads[pregen]
    walker.campaign.act = 2
    walker.complete(thread)
    assert [task.result for task in walker.campaign.tasks.values() if task.origin == thread] == ["done"]
    read = {condition.flag for coda in content.ending["arc_kept"].codas for condition in coda.when}
    assert any(flag.startswith(thread) for flag in read & set(walker.campaign.flags))


def test_a_successor_can_take_over_at_every_stage(content, monkeypatch):
    walker = Walker(content, monkeypatch)

    def die():
        walker.ctx.hero.gone = "dead"
        runner.run(walker.ctx)
        walker.send(do.StartSuccessor())
        walker.create("ronin")
        waiting = [task for task in quests.under_way(walker.ctx) if task.origin.startswith("arc_")]
        assert any(quests.spot_of(walker.ctx, task) for task in waiting)

    walker.to_the_vault(CITIES, after_each=die)
    assert walker.seen.count("succession") > len(CITIES)


def leads_on(content, verbs, follows=None):
    """Whether these always move the quest, given that any fight is won."""
    for verb in verbs:
        if isinstance(verb, story_verbs.Advance | story_verbs.Finish):
            return True
        if isinstance(verb, story_verbs.Battle) and verb.won:
            follows = verb.won
    return follows is not None and has_a_way_on(content, content.event[follows])


def has_a_way_on(content, event):
    free = [pick for pick in event.choices if not (pick.when or pick.needs or pick.cost.text != "0")]
    return leads_on(content, event.do) or any(
        all(leads_on(content, end.do, end.next) for end in (pick.success, pick.failure) if end)
        for pick in free
        if not (pick.roll and pick.roll.skill and content.skill[pick.roll.skill].unskilled == "barred")
    )


def test_every_stage_has_a_way_on_that_needs_no_money_skill_or_luck(content):
    for name, quest in ours(content.quest).items():
        for stage in quest.stages.values():
            assert has_a_way_on(content, content.event[stage.event]), f"{name}: {stage.event}"


def test_the_shortage_shows_more_as_days_pass(content, monkeypatch):
    walker = Walker(content, monkeypatch)
    urgent = [event for event in ours(content.event).values() if event.urgent]

    def showing(day):
        walker.ctx.world.minutes = day * 24 * 60
        tests = [[condition.test for condition in event.when if condition.test] for event in urgent]
        return sum(all(t.given(shortage=facts.shortage(walker.ctx)) for t in each) for each in tests)

    counts = [showing(day) for day in (0, 12, 30, 80)]
    assert counts == sorted(set(counts))
    assert counts[-1] == len(urgent)


@pytest.mark.parametrize("seed", range(3))
def test_the_receivers_give_notice_and_no_luck_avoids_their_last_fight(content, monkeypatch, seed):
    walker = Walker(content, monkeypatch, seed=seed, passes=1, wins=1)

    def days_pass():
        walker.ctx.world.minutes += 24 * 60

    walker.to_the_vault(after_each=days_pass)
    assert walker.seen.index("arc_notice") < walker.seen.index("arc_claim_denied")
