"""The state of one dry run: what its verbs have changed so far, and what they have put in doubt."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import product

from msgspec.structs import replace as changed

from game.base.formula import Formula
from game.content.schema.campaign.story import SceneVerb
from game.content.schema.conditions import Condition
from game.rules.campaign import facts
from game.rules.campaign.story import quests
from game.rules.campaign.story.forecast.sums import Found, change_in, uncertain
from game.rules.companions import alone
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.hunts import verdicts
from game.rules.timetable import DAY
from game.state.campaign.records import QuestState, SceneCast


@contextmanager
def restoring(ctx: GameContext) -> Iterator[None]:
    """Restores afterwards the few values that a dry run changes for later conditions to read."""
    campaign, hero = facts.campaign_state(ctx), ctx.hero
    before = campaign.flags, campaign.standing, campaign.bank, campaign.act, hero.credits, hero.xp
    campaign.flags, campaign.standing = dict(campaign.flags), dict(campaign.standing)
    try:
        yield
    finally:
        campaign.flags, campaign.standing, campaign.bank, campaign.act, hero.credits, hero.xp = before


def _names_read(condition: Condition) -> set[str | None]:
    """Returns the flags, tags, ids and formula names that a condition depends on."""
    words = {condition.has, condition.lacks, condition.carries, condition.disadvantage, condition.knows}
    words |= {
        condition.flag,
        condition.no_flag,
        condition.standing,
        condition.disliked_by,
        condition.on_quest,
    }
    if condition.test:
        words |= condition.test.names
    if condition.target:
        words.add("target")
    if condition.at or condition.not_at:
        words.add("place")
    return words - {None}


class DryRun:
    """Goes through one outcome's verbs, and collects the consequences that they would have."""

    def __init__(
        self, ctx: GameContext, margins: range, of_verb: "Callable[[DryRun, SceneVerb, Scope], Found]"
    ) -> None:
        self.of_verb = of_verb  # what one verb would do
        self.ctx, self.campaign = ctx, facts.campaign_state(ctx)
        self.margins = margins  # what `successes` may be
        # The hero's credits are a range: `hero.credits` holds its top, and this holds its bottom.
        self.fewest_credits = ctx.hero.credits
        # What earlier verbs have put in doubt: flags, tags, ids and the names in formulas.
        self.unsettled: set[str] = {"successes"} if len(margins) > 1 else set()
        self.finished: list[QuestState] = []
        self.opened: list[str] = []  # scenes already followed, so that a loop of scenes ends
        self.spent: list[str] = []  # an item id for each item that would be used up
        self.ended = False

    def script(self, script: Sequence[SceneVerb], scope: Scope) -> Found:
        found: Found = []
        scope = replace(scope, successes=self.margins[0])
        for verb in script:
            settled = [condition for condition in verb.when if not _names_read(condition) & self.unsettled]
            if scope.unmet(settled):
                continue
            if len(settled) == len(verb.when):
                found += self.of_verb(self, verb, scope)
            else:
                with self.tentatively():
                    found += uncertain(self.of_verb(self, verb, scope))
        return found

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        """Undoes what the block changes and marks it as unsettled, since it may not happen."""
        campaign, hero = self.campaign, self.ctx.hero
        flags, standing, fewest = campaign.flags, campaign.standing, self.fewest_credits
        finished, ended = list(self.finished), self.ended
        with restoring(self.ctx):
            yield
            credits = hero.credits
            for before, after in ((flags, campaign.flags), (standing, campaign.standing)):
                altered = [name for name, value in after.items() if value != before.get(name, 0)]
                self.unsettled |= {name.partition("/")[0] for name in altered}
        self.finished, self.ended = finished, ended
        self.set_purse(min(fewest, self.fewest_credits), max(credits, hero.credits))

    def opening(self, name: str) -> Found:
        """What a scene does as it opens. Its own choices will show their own consequences."""
        if name in self.opened:
            return []
        event, cast = self.ctx.content.event[name], self.campaign.cast or SceneCast()
        margins, self.margins = self.margins, range(1)
        self.opened.append(name)
        with facts.using_cast(self.ctx, changed(cast, event=name, faction=event.faction or cast.faction)):
            found = self.script(event.do, Scope(self.ctx, self.ctx.hero, self.ctx.hero))
        self.margins = margins
        if event.choices and name != cast.event:
            found += change_in("sequel", 1, 1)
        return found

    def lapses(self, found: Found) -> Found:
        """Returns the consequences of contracts that would expire during the delays in `found`."""
        lost: Found = []
        world = self.ctx.world
        for hours in (each for each in found if each.kind == "hours" and not each.proviso):
            soonest, latest = ((world.minutes + 60 * h) // DAY + 1 for h in (hours.least, hours.most))
            for task in quests.under_way(self.ctx):
                if task.due is not None and task.due < latest and task not in self.finished:
                    failed = self.finish(task, done=False)
                    lost += failed if hours.certain and task.due < soonest else uncertain(failed)
        return lost

    def range_of(self, formula: Formula, scope: Scope) -> tuple[int, int]:
        """Returns the least and the most that a formula could come to."""
        most_credits = self.ctx.hero.credits
        margins = self.margins if "successes" in formula.names else self.margins[:1]
        purses = {self.fewest_credits, most_credits} if "credits" in formula.names else {most_credits}
        values: list[int] = []
        for margin, purse in product(margins, purses):
            self.ctx.hero.credits = purse
            values += formula.spread(replace(scope, successes=margin))
        self.ctx.hero.credits = most_credits
        return min(values), max(values)

    def count(self, formula: Formula, scope: Scope) -> tuple[int, int]:
        least, most = self.range_of(formula, scope)
        return max(0, least), max(0, most)

    def set_purse(self, fewest: int, most: int) -> None:
        self.fewest_credits, self.ctx.hero.credits = fewest, most
        if fewest != most:
            self.unsettled.add("credits")

    def credits(self, least: int, most: int) -> Found:
        """Records a change in credits. A loss is capped at what the hero has."""
        least, most = max(least, -self.ctx.hero.credits), max(most, -self.fewest_credits)
        self.set_purse(max(0, self.fewest_credits + least), self.ctx.hero.credits + most)
        return change_in("credits", least, most)

    def experience(self, least: int, most: int) -> Found:
        hero = self.ctx.hero
        least, most = (max(alone.xp_earned(self.ctx, xp), -hero.xp) for xp in (least, most))
        hero.xp += least
        return change_in("xp", least, most)

    def standing(self, faction: str | None, amount: int) -> Found:
        if faction is None:
            return []
        limit, before = facts.campaign_rules(self.ctx).max_standing, self.campaign.standing.get(faction, 0)
        self.campaign.standing[faction] = max(-limit, min(limit, before + amount))
        change = self.campaign.standing[faction] - before
        return change_in("standing", change, change, faction)

    def finish(self, task: QuestState, done: bool, pay: int = 100) -> Found:
        if task.result is not None or task in self.finished:
            return []
        self.finished.append(task)
        self.unsettled.add(task.origin)
        if done:
            reward = verdicts.pay(self.ctx, task, pay)
            found = self.credits(reward, reward) + self.experience(task.xp, task.xp)
        else:
            found = change_in("quest", -1, -1, quests.title(self.ctx, task))
        if task.kind == "contract":
            found += self.standing(task.faction, verdicts.standing(self.ctx, task, done))
        return found
