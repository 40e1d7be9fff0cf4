"""A campaign with one hunt in hand, and short ways to get to the mark and to settle a fight."""

from game.base.streams import Stream
from game.flow import runner
from game.flow.campaign import enter_leave, overworld
from game.protocol import commands as do
from game.rules.campaign import facts, levels
from game.rules.campaign.story import persons, quests
from game.rules.characters import wounds
from game.rules.combat import end_rules
from game.rules.hunts import drawing, rounds, traits
from game.rules.map import positioning
from game.rules.map.pathfinding import free_tile
from game.rules.stealth import alertness
from game.state.campaign.hunt import RoundStop
from game.state.characters.actor import ActiveStatus
from game.state.steps import VisitStep
from tests.story import Story


class Hunter(Story):
    """The mark has only the given traits, and is always at `haunt` unless a trait brings a round."""

    def __init__(self, content, *names, known=(), haunt="lair", contract="hunt_robber"):
        super().__init__(content, "magda_stern", ())
        while self.asked:
            self.send(do.Choose(self.asked.options[0].id))
        for task in self.campaign.tasks.values():
            task.result = "dropped"
        self.campaign.agenda, self.campaign.quiet = [], 999
        ctx = self.ctx
        ctx.hero.disadvantages, ctx.hero.credits = [], 1000
        self.task = quests.generate_quest(ctx, "contract", contract, Stream(1, "hunt"))
        self.mark = persons.roll_up(ctx, "skavenger_raider", "Una Voss")
        self.task.roles["target"] = self.mark.id
        persons.keep(ctx, self.mark)
        drawn = drawing._draw_traits
        drawing._draw_traits = lambda *_: list(names)
        try:
            drawing.cast(ctx, self.task, traits.wanted_of(ctx, self.task), Stream(1, "cast"))
        finally:
            drawing._draw_traits = drawn
        self.hunt = self.task.hunt
        self.hunt.arranged = [*known]
        self.hunt.known, self.hunt.paper_lied = [*known], False
        if not any(content.mark_trait[name].round for name in names):
            self.hunt.round = [RoundStop(0, haunt)]
        self.task.stage = "hunt"
        quests.take_on(ctx, self.task)

    def stand_at(self, spot, hour=12):
        """Puts the party on the overworld at a spot, at that hour of the next day."""
        ctx = self.ctx
        enter_leave.close(ctx)
        ctx.world.minutes = (ctx.world.day * 24 + hour) * 60
        ctx.world.stack = [step for step in ctx.world.stack if not isinstance(step, VisitStep)]
        self.campaign.cell, self.campaign.inside = facts.cell_of(ctx, spot), None

    def go_to(self, haunt, hour=12):
        """Takes the party to a haunt. A lair is entered, and has nobody in it but the mark and the crew."""
        ctx = self.ctx
        self.stand_at(rounds.spot_of(self.task, haunt), hour)
        if haunt in ("lair", "bar"):
            overworld.enter(ctx, 0)
            ctx.world.stack[-1].arriving = False
        if haunt == "lair":
            self.level.placements = []
        runner.run(ctx)
        return self

    @property
    def level(self):
        return levels.current(self.ctx)

    def crew(self, part):
        return next(persons.find(self.ctx, each.person) for each in self.hunt.crew if each.part == part)

    def is_here(self, actor):
        return actor.id in self.ctx.world.actors

    def step_up_to(self, actor):
        positioning.set_down(self.ctx, self.ctx.hero, free_tile(self.ctx, actor.tile))

    def pick_fight(self, *actors):
        for actor in actors:
            alertness.provoke(self.ctx, actor, "attack")

    def kill_foes(self, spare=()):
        for foe in end_rules.foes(self.ctx):
            if foe not in spare and not foe.gone:
                wounds.kill(self.ctx, foe)

    def play_on(self):
        """Passes phases and takes first options until no fight is on and nothing is asked."""
        self.ctx.hero.natural_ar = 99
        for _ in range(60):
            self.send(do.Choose(self.asked.options[0].id) if self.asked else do.EndPhase())
            if not self.asked and not (self.ctx.world.map and self.ctx.map.fight):
                return
        raise AssertionError("the fight did not end")

    def take_alive(self):
        """Has the mark give up beside the hero, unseen by the crew."""
        self.go_to("lair", hour=2)
        self.step_up_to(self.mark)
        self.mark.statuses = [ActiveStatus("surrendered")]
        self.play_on()
        return self

    def hand_in(self):
        self.stand_at(self.task.spots["home"])
        runner.run(self.ctx)
        return self.asked.text
