"""A campaign that has just taken a bounty from the board of its first town."""

from game.base.streams import Stream
from game.flow import runner
from game.flow.campaign import enter_leave
from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.rules.campaign.story import quests
from game.rules.legwork import rivals
from game.session.game import Game


def take_bounty(ctx, contract="hunt_robber"):
    """Makes the contract the party's only work, and returns it."""
    campaign = ctx.world.campaign
    for task in campaign.tasks.values():
        task.result = "dropped"
    campaign.agenda = []
    task = quests.generate_quest(ctx, "contract", contract, Stream(ctx.world.setup.seed, "bounty"))
    quests.take_on(ctx, task)
    rivals.join_race(ctx, task)
    return task


def on_a_bounty(content, seed=1, hero="magda_stern", contract="hunt_robber", credits=1000):
    """Returns the game, which stands at the town's gate, and its contract."""
    game = Game.new(seed, content=content, campaign=True)
    game.submit(do.PickCharacter(hero))
    game.submit(do.Begin())
    while isinstance(game.prompt, Choice):
        game.submit(do.Choose(next(option.id for option in game.prompt.options if not option.reason)))
    ctx = game._ctx
    enter_leave.close(ctx)
    ctx.hero.credits = credits
    task = take_bounty(ctx, contract)
    runner.run(ctx)
    return Game(ctx), task
