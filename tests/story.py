"""Plays a story from scene to scene, without the walking or the fighting between."""

from dataclasses import replace

from game.content.schema.campaign.story import Event
from game.flow import runner
from game.flow.campaign import battles, enter_leave, narrator
from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.rules.campaign import facts
from game.rules.campaign.story import quests
from game.session.game import Game
from tests.scene import scripted


def win_every_battle(monkeypatch):
    def win(ctx, step):
        ctx.finish(step)
        narrator.play(ctx, step.won, step.cast)

    monkeypatch.setattr(battles, "advance", win)


class Story:
    """It follows the first of the `followed` quests that is under way."""

    def __init__(self, content, hero, followed):
        self.game = Game.new(1, content=content, campaign=True)
        self.ctx, self.followed = self.game._ctx, followed
        self.send(do.PickCharacter(hero))
        self.send(do.Begin())
        self.campaign = self.ctx.world.campaign

    @property
    def asked(self):
        return prompt if isinstance(prompt := self.ctx.prompt, Choice) else None

    def send(self, command):
        runner.answer(self.ctx, command)
        runner.run(self.ctx)

    def read(self):
        while self.asked and len(self.asked.options) == 1:
            assert "{" not in self.asked.text
            self.send(do.Choose(self.asked.options[0].id))

    def option(self, choice):
        """The answer with this id, in the scene in hand or else in the quest's next."""
        if not self.asked:
            task = next(task for task in quests.under_way(self.ctx) if task.origin in self.followed)
            enter_leave.close(self.ctx)
            self.campaign.cell = facts.cell_of(self.ctx, quests.spot_of(self.ctx, task))
            narrator.play_stage(self.ctx, task)
            runner.run(self.ctx)
            self.read()
        return {option.id: option for option in self.asked.options}[choice]

    def say(self, *choices, dice=(19, ...)):
        for choice in choices:
            option = self.option(choice)
            with scripted(self.ctx, dice if option.chance else None):
                self.send(do.Choose(option.id))
            self.read()


def with_scenes(content, **written):
    """The content with more scenes, each given as a mod would write it."""
    events = {
        name: Event.model_validate({"name": name, "text": "A scene.", **fields})
        for name, fields in written.items()
    }
    return replace(content, event=content.event | events)


def staged(content, choices, scenes=None, scores=None, disadvantages=()):
    """A story that has come to a scene with these choices. `scenes` are others that it may lead to."""
    story = Story(with_scenes(content, trial={"choices": choices}, **(scenes or {})), "magda_stern", ())
    while story.asked:
        story.send(do.Choose(story.asked.options[0].id))
    hero = story.ctx.hero
    hero.scores, hero.disadvantages = hero.scores | (scores or {}), list(disadvantages)
    narrator.play(story.ctx, "trial")
    runner.run(story.ctx)
    return story
