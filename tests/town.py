"""A campaign that stands in a living town, with short ways to move about it and answer its prompts."""

from game.base.geometry import neighbours
from game.flow import runner
from game.flow.campaign import enter_leave, overworld
from game.protocol import commands as do
from game.rules.campaign import facts, levels
from game.rules.map import positioning
from game.rules.towns import townsfolk
from game.state.steps import VisitStep
from tests.scene import scripted
from tests.story import Story

PASS, FAIL = 19, 2


def move_to_town(ctx, town, hour):
    """Takes the party straight into a town on the next day, with no scene at the gate."""
    campaign = ctx.world.campaign
    enter_leave.close(ctx)
    ctx.world.minutes = (ctx.world.day * 24 + hour) * 60
    place = next(place for place in campaign.atlas.places.values() if place.origin == town)
    ctx.world.stack = [step for step in ctx.world.stack if not isinstance(step, VisitStep)]
    campaign.cell, campaign.inside = place.cell, None
    overworld.enter(ctx, 0)
    ctx.world.stack[-1].arriving = False


class Visit(Story):
    def __init__(self, content, town="janus", hour=10, hero="magda_stern"):
        super().__init__(content, hero, ())
        while self.asked:
            self.send(do.Choose(self.asked.options[0].id))
        for task in self.campaign.tasks.values():
            task.result = "dropped"
        self.campaign.agenda = []
        self.ctx.hero.disadvantages, self.ctx.hero.credits = [], 1000
        self.arrive(town, hour)

    def arrive(self, town, hour):
        move_to_town(self.ctx, town, hour)
        runner.run(self.ctx)

    @property
    def level(self):
        return levels.current(self.ctx)

    @property
    def book(self):
        return self.level.ledger

    @property
    def standing(self):
        return self.campaign.standing.get(facts.town_of(self.ctx, facts.here(self.ctx)).faction, 0)

    def fixture(self, kind, shop=None):
        """The first object of a kind, or the one that belongs to a shop."""
        found = [each for each in self.level.fixtures if each.kind == kind]
        return next(f for f in found if not shop or townsfolk.counter_for(self.level, f).kind == shop)

    def use(self, kind, shop=None):
        self.send(do.Interact(self.fixture(kind, shop).id))

    def choose(self, choice, die=PASS):
        option = {option.id: option for option in self.asked.options}[choice]
        with scripted(self.ctx, (die, ...) if option.chance else None):
            self.send(do.Choose(choice))
        self.read()

    def wait(self, rounds):
        """Stands still until somebody asks a question."""
        for _ in range(rounds):
            if self.asked:
                return
            self.send(do.EndPhase())

    def go_up_to(self, person):
        free = (t for t in neighbours(person.tile) if self.ctx.grid.walkable(t) and not self.ctx.index.at(t))
        positioning.set_down(self.ctx, self.ctx.hero, next(free))

    def person(self, creature):
        return next(actor for actor in townsfolk.everyone(self.ctx) if actor.origin == creature)
