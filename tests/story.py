"""Plays a story from scene to scene, without the walking or the fighting between."""

from dataclasses import replace

from game.content.schema.story import Event
from game.flow import runner
from game.flow.campaign import battles, narrator, visits
from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.rules.campaign import facts, quests
from game.session.game import Game
from tests.scene import scripted


def win_every_battle(monkeypatch):
    def win(table, step):
        table.finish(step)
        narrator.play(table, step.won, step.cast)

    monkeypatch.setattr(battles, "advance", win)


class Story:
    """It follows the first of the `followed` quests that is under way."""

    def __init__(self, content, hero, followed):
        self.table, self.followed = Game.new(1, content=content, campaign=True)._table, followed
        self.send(do.PickCharacter(hero))
        self.send(do.Begin())
        self.saga = self.table.world.saga

    @property
    def asked(self):
        return prompt if isinstance(prompt := self.table.world.prompt, Choice) else None

    def send(self, command):
        runner.answer(self.table, command)
        runner.run(self.table)

    def read(self):
        while self.asked and len(self.asked.options) == 1:
            assert "{" not in self.asked.text
            self.send(do.Choose(self.asked.options[0].id))

    def option(self, words):
        """The answer that starts with these words, in the scene in hand or else in the quest's next."""
        if not self.asked:
            task = next(task for task in quests.under_way(self.table) if task.origin in self.followed)
            visits.close(self.table)
            self.saga.cell = facts.cell_of(self.table, quests.spot_of(self.table, task))
            narrator.play_stage(self.table, task)
            runner.run(self.table)
            self.read()
        return next(option for option in self.asked.options if option.label.startswith(words))

    def say(self, *choices, dice=(19, ...)):
        for words in choices:
            option = self.option(words)
            with scripted(self.table, dice if option.chance else None):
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
    hero = story.table.hero
    hero.scores, hero.disadvantages = hero.scores | (scores or {}), list(disadvantages)
    narrator.play(story.table, "trial")
    runner.run(story.table)
    return story
