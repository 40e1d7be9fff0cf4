"""Works out what a scene's choice would gain and cost, so that the player can see it before choosing.

It is a dry run of the choice's verbs, in the order that they would really run. It rolls no dice: a rolled
amount becomes a range, and a verb whose condition depends on an unknown result is marked as uncertain.
Afterwards the world is as it was. `consequence_words.py` turns the results into text.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import product

from msgspec.structs import replace as changed

from game.base.formula import Formula
from game.base.streams import Stream
from game.content.schema import story_verbs, verbs
from game.content.schema.story import Outcome, SceneVerb
from game.content.schema.verb_trees import branches
from game.content.schema.verbs import Condition
from game.protocol.prompts import Consequence, ConsequenceKind, Proviso
from game.protocol.rolls import total
from game.rules.campaign import calendar, company, facts, world_map
from game.rules.campaign.story import naming, quests
from game.rules.campaign.story.consequence_words import worded
from game.rules.campaign.story.scenes import OfferedChoice
from game.rules.campaign.story.verbs import confiscated, role_forgotten, set_flag, target_quest, trait_cost
from game.rules.characters import wounds
from game.rules.characters.stats import armor_terms
from game.rules.checks import contest
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.effects.modifiers import Scope, max_lf
from game.rules.items import wear
from game.state.campaign.records import QuestState, SceneCast

Found = list[Consequence]
MINUTES_A_DAY = 24 * 60


def of_choice(ctx: GameContext, option: OfferedChoice) -> tuple[Consequence, ...]:
    """Returns a choice's consequences: those of either result, then of success only, then of failure only."""
    pick = option.pick
    margins = range(1, 2)
    if option.test:
        margins = range(1, max(option.test.margins(ctx), default=1) + 1)
    success = _of_outcome(ctx, pick.success, option.cost, margins)
    failure = _of_outcome(ctx, pick.failure, option.cost, range(1)) if pick.failure else success
    found = _amount("price", -option.cost, -option.cost)
    found += [each for each in success if each in failure]
    found += [changed(each, after="success") for each in success if each not in failure]
    found += [changed(each, after="failure") for each in failure if each not in success]
    return tuple(worded(ctx, each) for each in found)


def _of_outcome(ctx: GameContext, outcome: Outcome, price: int, margins: range) -> Found:
    with _restoring(ctx):
        ctx.hero.credits = max(0, ctx.hero.credits - price)
        dry_run = _DryRun(ctx, margins)
        found = dry_run.script(outcome.do, Scope(ctx, ctx.hero, ctx.hero))
        if outcome.next and not dry_run.ended:
            found += dry_run.opening(outcome.next)
        found = _summed(found)
        return _summed(found + dry_run.lapses(found))


@contextmanager
def _restoring(ctx: GameContext) -> Iterator[None]:
    """Restores afterwards the few values that a dry run changes for later conditions to read."""
    campaign, hero = facts.campaign_state(ctx), ctx.hero
    before = campaign.flags, campaign.standing, campaign.bank, campaign.act, hero.credits, hero.xp
    campaign.flags, campaign.standing = dict(campaign.flags), dict(campaign.standing)
    try:
        yield
    finally:
        campaign.flags, campaign.standing, campaign.bank, campaign.act, hero.credits, hero.xp = before


def _amount(kind: ConsequenceKind, least: int, most: int, subject: str = "") -> Found:
    return [Consequence(kind, subject, least, most)] if least or most else []


def _uncertain(found: Found) -> Found:
    return [changed(each, certain=False) for each in found]


def _without_amount(each: Consequence) -> Consequence:
    return changed(each, least=0, most=0)


def _summed(found: Found) -> Found:
    """Adds up the amounts of one kind. A gain is kept apart from a loss, so that it cannot hide one.

    XP is the exception: a scene makes a gift of a trait by handing over the XP that it costs.
    """
    sums: dict[tuple[Consequence, bool], tuple[int, int]] = {}
    for each in found:
        key = _without_amount(each), each.least < 0 and each.kind != "xp"
        least, most = sums.get(key, (0, 0))
        sums[key] = least + each.least, most + each.most
    return [
        changed(each, least=least, most=most) for (each, _), (least, most) in sums.items() if least or most
    ]


def _one_of(alternatives: list[Found]) -> Found:
    """Merges alternatives of which exactly one will happen. Only what they all share stays certain."""
    groups: dict[Consequence, list[Found]] = {}
    for number, found in enumerate(alternatives):
        for each in found:
            key = changed(_without_amount(each), certain=True)
            groups.setdefault(key, [[] for _ in alternatives])[number].append(each)
    merged = []
    for key, parts in groups.items():
        certain = all(part and all(each.certain for each in part) for part in parts)
        least = min(sum(each.least for each in part) for part in parts if part)
        most = max(sum(each.most for each in part) for part in parts if part)
        merged.append(changed(key, least=least, most=most, certain=certain))
    return merged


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


class _DryRun:
    """Goes through one outcome's verbs, and collects the consequences that they would have."""

    def __init__(self, ctx: GameContext, margins: range) -> None:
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
                found += self._verb(verb, scope)
            else:
                with self._tentatively():
                    found += _uncertain(self._verb(verb, scope))
        return found

    @contextmanager
    def _tentatively(self) -> Iterator[None]:
        """Undoes what the block changes and marks it as unsettled, since it may not happen."""
        campaign, hero = self.campaign, self.ctx.hero
        flags, standing, fewest = campaign.flags, campaign.standing, self.fewest_credits
        finished, ended = list(self.finished), self.ended
        with _restoring(self.ctx):
            yield
            credits = hero.credits
            for before, after in ((flags, campaign.flags), (standing, campaign.standing)):
                altered = [name for name, value in after.items() if value != before.get(name, 0)]
                self.unsettled |= {name.partition("/")[0] for name in altered}
        self.finished, self.ended = finished, ended
        self._set_purse(min(fewest, self.fewest_credits), max(credits, hero.credits))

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
            found += _amount("sequel", 1, 1)
        return found

    def lapses(self, found: Found) -> Found:
        """Returns the consequences of contracts that would expire during the delays in `found`."""
        lost: Found = []
        world = self.ctx.world
        for hours in (each for each in found if each.kind == "hours" and not each.proviso):
            soonest, latest = (
                (world.minutes + 60 * h) // MINUTES_A_DAY + 1 for h in (hours.least, hours.most)
            )
            for task in quests.under_way(self.ctx):
                if task.due is not None and task.due < latest and task not in self.finished:
                    failed = self._finish(task, done=False)
                    lost += failed if hours.certain and task.due < soonest else _uncertain(failed)
        return lost

    def _range(self, formula: Formula, scope: Scope) -> tuple[int, int]:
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

    def _count(self, formula: Formula, scope: Scope) -> tuple[int, int]:
        least, most = self._range(formula, scope)
        return max(0, least), max(0, most)

    def _verb(self, verb: SceneVerb, scope: Scope) -> Found:
        if isinstance(verb, story_verbs.StoryVerb):
            return self._story_verb(verb, scope)
        return self._effect_verb(verb, scope)

    def _effect_verb(self, verb: verbs.EffectVerb, scope: Scope) -> Found:
        ctx, actor = self.ctx, scope.actor
        match verb:
            case verbs.Hurt():
                return self._hurt(verb, scope)
            case verbs.Heal():
                wounded = max_lf(ctx, actor) - actor.lf
                least, most = self._count(verb.amount, scope)
                return _amount("healing", min(least, wounded), min(most, wounded))
            case verbs.Apply():
                status = ctx.content.status[verb.status]
                if status.stacks and self._range(verb.level, scope)[1] <= 0:
                    return _amount("status", -1, -1, verb.status) if actor.status(verb.status) else []
                if statuses.resists(ctx, actor, verb.status):
                    return []
                self.unsettled |= {*status.tags, *status.grants}
                return _amount("status", 1, 1, verb.status)
            case verbs.Remove():
                borne = [(each.kind, ctx.content.status[each.kind]) for each in actor.statuses]
                gone = {
                    kind: status for kind, status in borne if kind == verb.status or verb.tag in status.tags
                }
                self.unsettled.update(
                    word for status in gone.values() for word in (*status.tags, *status.grants)
                )
                return [Consequence("status", kind, -1, -1) for kind in gone]
            case verbs.CheckVerb():
                margins, best = self.margins, max(contest(scope, verb.roll).margins(ctx), default=1)
                self.margins = range(1, best + 1)
                self.unsettled.add("successes")
                passed = self.script(verb.success, scope)
                self.margins = range(1)
                failed = self.script(verb.failure, scope)
                self.margins = margins
                return _one_of([passed, failed])
            case verbs.Lookup():
                return _one_of([self.script(row, scope) for row in branches(verb)])
            case verbs.Blast() if ctx.world.map:
                return self._blast(verb, scope)
            case verbs.Wear() if pieces := wear.pieces(verb, scope, actor):
                least, most = self._range(verb.amount, scope)
                mendable = sum(piece.wear for piece in pieces)
                return _amount("wear", max(least, -mendable), max(most, -mendable), verb.gear)
            case verbs.Spend():
                carried = sum(item.count for item in actor.items if item.kind == verb.item)
                if verb.item not in self.unsettled and carried <= self.spent.count(verb.item):
                    return []
                self.spent.append(verb.item)
                return _amount("item", -1, -1, verb.item)
            case verbs.Pursue():
                return _amount("pursuer", 1, 1, verb.creature)
            case verbs.CallCaravan():
                return _amount("caravan", 1, 1)
            case verbs.Note() | verbs.Wear():
                return []
        # The rest act on a map, where what comes of them depends on who is standing near.
        return _amount("surprise", 1, 1) if ctx.world.map else []

    def _hurt(self, verb: verbs.Hurt, scope: Scope) -> Found:
        ctx, victim = self.ctx, scope.actor
        if wounds.immune(ctx, victim, verb.tags):
            return []
        armor = total(armor_terms(ctx, victim, frozenset(verb.tags))) if verb.armor else 0
        least, most = (max(0, amount - armor) for amount in self._range(verb.amount, scope))
        self.unsettled |= {"lf", "max_lf", "wounds"}
        return _amount("lasting_harm" if verb.lasting else "harm", -most, 0 if verb.dodged else -least)

    def _blast(self, verb: verbs.Blast, scope: Scope) -> Found:
        """A blast spares the actor at its centre, and may or may not reach each companion."""
        found = self.script([each for each in verb.do if each.to == "self"], scope)
        for companion in self.ctx.party[1:] if verb.affects != "foes" else ():
            others = [each for each in verb.do if each.to != "self"]
            caught = self.script(others, Scope(self.ctx, companion, companion))
            found += [changed(each, whom=companion.name) for each in caught]
        return _uncertain(found) + _amount("surprise", 1, 1)

    def _story_verb(self, verb: story_verbs.StoryVerb, scope: Scope) -> Found:
        ctx, campaign = self.ctx, self.campaign
        match verb:
            case story_verbs.Everyone():
                return self._everyone(verb)
            case story_verbs.SetFlag():
                set_flag(ctx, verb)
            case story_verbs.Credits() if verb.account == "bank":
                least, most = (max(amount, -campaign.bank) for amount in self._range(verb.amount, scope))
                campaign.bank += most
                return _amount("bank", least, most)
            case story_verbs.Credits():
                return self._credits(*self._range(verb.amount, scope))
            case story_verbs.Experience():
                return self._experience(*self._range(verb.amount, scope))
            case story_verbs.Standing():
                return self._standing(verb.faction or facts.scene_faction(ctx), verb.amount)
            case story_verbs.Give():
                self.unsettled.add(verb.item)
                return _amount("item", *self._count(verb.count, scope), verb.item)
            case story_verbs.Loot():
                return _amount("loot", *self._count(verb.count, scope))
            case story_verbs.Reloads():
                carried = (ctx.content.item[item.kind] for actor in ctx.party for item in actor.items)
                if any(kind.reload_cost for kind in carried):
                    return _amount("reloads", *self._count(verb.count, scope))
            case story_verbs.Confiscate():
                taken = confiscated(ctx, verb.tag)
                self.unsettled.update(item.kind for item in taken)
                return [Consequence("item", item.kind, -item.count, -item.count) for item in taken]
            case story_verbs.Delay():
                return _amount("hours", *self._count(verb.hours, scope))
            case story_verbs.Water() if calendar.water_left(ctx) is not None:
                days = self._range(verb.days, scope) if verb.days else (campaign.dry_days, campaign.dry_days)
                return _amount("water", min(days[0], campaign.dry_days), min(days[1], campaign.dry_days))
            case story_verbs.ChartVerb():
                return _amount("chart", 1, 1, "place" if verb.place else "level")
            case story_verbs.Relocate():
                return self._journey(verb)
            case story_verbs.Start() if target_quest(ctx, verb.quest) is None:
                self.unsettled.add(verb.quest)
                return _amount("quest", 1, 1)
            case story_verbs.Advance() if task := target_quest(ctx, verb.quest):
                return self._fee_forgone(task, verb.stage)
            case story_verbs.Finish() if task := target_quest(ctx, verb.quest):
                return self._finish(task, verb.result == "done", verb.pay)
            case story_verbs.Battle():
                return self._battle(verb)
            case story_verbs.Later():
                # A later scene's gains stay hidden, but the losses that it opens with are shown.
                later = self._sequel(verb.event, "later")
                if ctx.content.event[verb.event].when:
                    later = _uncertain(later)
                costs = [each for each in later if worded(ctx, each).tone == "loss"]
                return _amount("sequel", 1, 1, "later") + costs
            case story_verbs.Remember():
                self.unsettled.add(verb.role)
                return _amount("contact", 1, 1) if verb.favour else []
            case story_verbs.Forget():
                role = role_forgotten(ctx, verb)
                self.unsettled.add(role.partition("/")[0])
                if role in campaign.people and campaign.people[role].favour:
                    return _amount("contact", -1, -1)
            case story_verbs.Recruit() if len(ctx.world.party) <= ctx.content.road.max_companions:
                self.unsettled.add("companions")
                burdens = company.template_burdens(ctx, verb.template)
                joins = _amount("companion", 1, 1, verb.template)
                return joins + [Consequence("burden", burden, 1, 1) for burden in burdens]
            case story_verbs.Trait():
                return self._trait(verb)
            case story_verbs.Act():
                campaign.act = verb.number
            case story_verbs.End():
                self.ended = True
                return _amount("ending", 1, 1)
        return []

    def _everyone(self, verb: story_verbs.Everyone) -> Found:
        party, unsettled, shares = self.ctx.party, self.unsettled, []
        for actor in party:
            # What happens to one member does not make the next member's conditions uncertain.
            self.unsettled = set(unsettled)
            shares.append(_summed(self.script(verb.do, Scope(self.ctx, actor, actor))))
        found = []
        for actor, share in zip(party, shares, strict=True):
            for each in share:
                if len(party) == 1 or not all(each in other for other in shares):
                    found.append(each if actor is self.ctx.hero else changed(each, whom=actor.name))
                elif actor is self.ctx.hero:
                    found.append(changed(each, whom="everyone"))
        return found

    def _journey(self, verb: story_verbs.Relocate) -> Found:
        """The place is named if the scene's quest leads there. Any other is a surprise."""
        ctx, task = self.ctx, facts.scene_quest(self.ctx)
        self.unsettled.add("place")
        # A copy of the stream, so that nothing is drawn from the real one.
        picks = Stream(ctx.world.setup.seed, "story", dict(ctx.world.streams))
        spot = world_map.find(ctx, verb.place, picks)
        expected = task is not None and spot in task.spots.values()
        return _amount("journey", 1, 1, naming.spot_name(ctx, spot) if expected else "")

    def _set_purse(self, fewest: int, most: int) -> None:
        self.fewest_credits, self.ctx.hero.credits = fewest, most
        if fewest != most:
            self.unsettled.add("credits")

    def _credits(self, least: int, most: int) -> Found:
        """Records a change in credits. A loss is capped at what the hero has."""
        least, most = max(least, -self.ctx.hero.credits), max(most, -self.fewest_credits)
        self._set_purse(max(0, self.fewest_credits + least), self.ctx.hero.credits + most)
        return _amount("credits", least, most)

    def _experience(self, least: int, most: int) -> Found:
        hero = self.ctx.hero
        least, most = max(least, -hero.xp), max(most, -hero.xp)
        hero.xp += least
        return _amount("xp", least, most)

    def _standing(self, faction: str | None, amount: int) -> Found:
        if faction is None:
            return []
        limit, before = facts.campaign_rules(self.ctx).max_standing, self.campaign.standing.get(faction, 0)
        self.campaign.standing[faction] = max(-limit, min(limit, before + amount))
        change = self.campaign.standing[faction] - before
        return _amount("standing", change, change, faction)

    def _finish(self, task: QuestState, done: bool, pay: int = 100) -> Found:
        if task.result is not None or task in self.finished:
            return []
        self.finished.append(task)
        self.unsettled.add(task.origin)
        if done:
            reward = task.reward * pay // 100
            found = self._credits(reward, reward) + self._experience(task.xp, task.xp)
        else:
            found = _amount("quest", -1, -1, quests.title(self.ctx, task))
        if task.kind == "contract":
            step = facts.campaign_rules(self.ctx).contract_standing
            found += self._standing(task.faction, step if done else -step)
        return found

    def _fee_forgone(self, task: QuestState, stage: str) -> Found:
        """The part of the reward that is given up by going to a stage whose scene always pays less."""
        stages = quests.quest_of(self.ctx, task).stages
        if stage not in stages:
            return []
        event = self.ctx.content.event[stages[stage].event]
        outcomes = [each for pick in event.choices for each in (pick.success, pick.failure) if each]
        percents = []
        for script in [[*event.do, *outcome.do] for outcome in outcomes] or [event.do]:
            endings = [verb for verb in script if isinstance(verb, story_verbs.Finish) and not verb.quest]
            if not endings:
                return []  # The quest can go on from there, and may yet pay in full.
            percents += [verb.pay for verb in endings if verb.result == "done"]
        if not percents or max(percents) >= 100:
            return []
        least, most = (
            task.reward * percent // 100 - task.reward for percent in (min(percents), max(percents))
        )
        return [changed(each, proviso="later") for each in _amount("credits", least, most)]

    def _battle(self, verb: story_verbs.Battle) -> Found:
        found = _amount("fight", 1, 1)
        if verb.won == verb.otherwise:
            return found + self._sequel(verb.won, "later")
        return found + self._sequel(verb.won, "won") + self._sequel(verb.otherwise, "not_won")

    def _sequel(self, name: str | None, proviso: Proviso) -> Found:
        """The opening of a scene that comes after a fight or on another day, when much may have changed."""
        if name is None:
            return []
        unsettled, purse = self.unsettled, (self.fewest_credits, self.ctx.hero.credits)
        self.unsettled = unsettled | {"target", "place", "lf", "wounds", "day", "companions"}
        with self._tentatively():
            found = self.opening(name)
        self.unsettled = unsettled
        self._set_purse(*purse)
        return [changed(each, proviso=each.proviso or proviso) for each in found if each.kind != "sequel"]

    def _trait(self, verb: story_verbs.Trait) -> Found:
        ctx, hero, found = self.ctx, self.ctx.hero, []
        self.unsettled.update(name for name in (verb.gain, verb.lose) if name)
        if verb.gain and verb.gain not in hero.disadvantages:
            found += _amount("disadvantage", 1, 1, verb.gain)
        if trait_cost(ctx, verb) > hero.xp:
            return found
        if (
            verb.lose
            and verb.lose in hero.disadvantages
            and not ctx.content.disadvantage[verb.lose].permanent
        ):
            points = ctx.content.disadvantage[verb.lose].points
            found += _amount("disadvantage", -1, -1, verb.lose) + self._experience(points, points)
        if verb.ability and verb.ability not in hero.abilities:
            points = ctx.content.ability[verb.ability].points.given(n=1)
            found += _amount("ability", 1, 1, verb.ability) + self._experience(-points, -points)
        return found
