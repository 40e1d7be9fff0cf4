"""What each story verb, such as `credits` or `finish`, would do if a scene ran it."""

from typing import assert_never

from msgspec.structs import replace as changed

from game.base.streams import Stream
from game.content.schema.campaign import story_verbs
from game.content.schema.places.town_verbs import Offence, Steal, Street
from game.protocol.prompts import Consequence, Proviso
from game.rules.campaign import calendar, company, facts, world_map
from game.rules.campaign.story import naming, quests
from game.rules.campaign.story.consequence_words import worded
from game.rules.campaign.story.forecast.dry_run import DryRun
from game.rules.campaign.story.forecast.sums import Found, change_in, summed, uncertain
from game.rules.campaign.story.verbs import confiscated, role_forgotten, set_flag, target_quest, trait_cost
from game.rules.effects.modifiers import Scope
from game.rules.towns import street_verbs
from game.state.campaign.records import QuestState


def of_verb(run: DryRun, verb: story_verbs.StoryVerb, scope: Scope) -> Found:
    ctx, campaign = run.ctx, run.campaign
    match verb:
        case story_verbs.Everyone():
            return _everyone(run, verb)
        case Steal() | Offence() | Street():
            return street_verbs.consequences(ctx, verb)
        case story_verbs.SetFlag():
            set_flag(ctx, verb)
        case story_verbs.Credits() if verb.account == "bank":
            least, most = (max(amount, -campaign.bank) for amount in run.range_of(verb.amount, scope))
            campaign.bank += most
            return change_in("bank", least, most)
        case story_verbs.Credits():
            return run.credits(*run.range_of(verb.amount, scope))
        case story_verbs.Experience():
            return run.experience(*run.range_of(verb.amount, scope))
        case story_verbs.Standing():
            return run.standing(verb.faction or facts.scene_faction(ctx), verb.amount)
        case story_verbs.Give():
            run.unsettled.add(verb.item)
            return change_in("item", *run.count(verb.count, scope), verb.item)
        case story_verbs.Loot():
            return change_in("loot", *run.count(verb.count, scope))
        case story_verbs.Reloads():
            carried = (ctx.content.item[item.kind] for actor in ctx.party for item in actor.items)
            if any(kind.reload_cost for kind in carried):
                return change_in("reloads", *run.count(verb.count, scope))
        case story_verbs.Confiscate():
            taken = confiscated(ctx, verb.tag)
            run.unsettled.update(item.kind for item in taken)
            return [Consequence("item", item.kind, -item.count, -item.count) for item in taken]
        case story_verbs.Delay():
            return change_in("hours", *run.count(verb.hours, scope))
        case story_verbs.Water() if calendar.water_left(ctx) is not None:
            days = run.range_of(verb.days, scope) if verb.days else (campaign.dry_days, campaign.dry_days)
            return change_in("water", min(days[0], campaign.dry_days), min(days[1], campaign.dry_days))
        case story_verbs.ChartVerb():
            return change_in("chart", 1, 1, "place" if verb.place else "level")
        case story_verbs.Relocate():
            return _journey(run, verb)
        case story_verbs.Start() if target_quest(ctx, verb.quest) is None:
            run.unsettled.add(verb.quest)
            return change_in("quest", 1, 1)
        case story_verbs.Advance() if task := target_quest(ctx, verb.quest):
            return _fee_forgone(run, task, verb.stage)
        case story_verbs.Finish() if task := target_quest(ctx, verb.quest):
            return run.finish(task, verb.result == "done", verb.pay)
        case story_verbs.Release() if task := facts.scene_quest(ctx):
            return run.finish(task, False, 0)
        case story_verbs.Battle():
            return _battle(run, verb)
        case story_verbs.Later():
            # A later scene's gains stay hidden, but the losses that it opens with are shown.
            later = _sequel(run, verb.event, "later")
            if ctx.content.event[verb.event].when:
                later = uncertain(later)
            costs = [each for each in later if worded(ctx, each).tone == "loss"]
            return change_in("sequel", 1, 1, "later") + costs
        case story_verbs.Remember():
            run.unsettled.add(verb.role)
            return change_in("contact", 1, 1) if verb.favour else []
        case story_verbs.Forget():
            role = role_forgotten(ctx, verb)
            run.unsettled.add(role.partition("/")[0])
            if role in campaign.people and campaign.people[role].favour:
                return change_in("contact", -1, -1)
        case story_verbs.Recruit() if len(ctx.world.party) <= ctx.content.road.max_companions:
            run.unsettled.add("companions")
            burdens = company.template_burdens(ctx, verb.template)
            joins = change_in("companion", 1, 1, verb.template)
            return joins + [Consequence("burden", burden, 1, 1) for burden in burdens]
        case story_verbs.Trait():
            return _trait(run, verb)
        case story_verbs.Act():
            campaign.act = verb.number
        case story_verbs.End():
            run.ended = True
            return change_in("ending", 1, 1)
        case (
            story_verbs.Water()
            | story_verbs.Start()
            | story_verbs.Advance()
            | story_verbs.Finish()
            | story_verbs.Release()
            | story_verbs.Recruit()
        ):
            pass  # Their cases above did not apply, so they would do nothing.
        case story_verbs.Clear() | story_verbs.Reopen():
            pass
        case _:
            assert_never(verb)
    return []


def _everyone(run: DryRun, verb: story_verbs.Everyone) -> Found:
    party, unsettled, shares = run.ctx.party, run.unsettled, []
    for actor in party:
        # What happens to one member does not make the next member's conditions uncertain.
        run.unsettled = set(unsettled)
        shares.append(summed(run.script(verb.do, Scope(run.ctx, actor, actor))))
    found = []
    for actor, share in zip(party, shares, strict=True):
        for each in share:
            if len(party) == 1 or not all(each in other for other in shares):
                found.append(each if actor is run.ctx.hero else changed(each, whom=actor.name))
            elif actor is run.ctx.hero:
                found.append(changed(each, whom="everyone"))
    return found


def _journey(run: DryRun, verb: story_verbs.Relocate) -> Found:
    """The place is named if the scene's quest leads there. Any other is a surprise."""
    ctx, task = run.ctx, facts.scene_quest(run.ctx)
    run.unsettled.add("place")
    # A copy of the stream, so that nothing is drawn from the real one.
    picks = Stream(ctx.world.setup.seed, "story", dict(ctx.world.streams))
    spot = world_map.find(ctx, verb.place, picks)
    expected = task is not None and spot in task.spots.values()
    return change_in("journey", 1, 1, naming.spot_name(ctx, spot) if expected else "")


def _fee_forgone(run: DryRun, task: QuestState, stage: str) -> Found:
    """The part of the reward that is given up by going to a stage whose scene always pays less."""
    stages = quests.quest_of(run.ctx, task).stages
    if stage not in stages:
        return []
    event = run.ctx.content.event[stages[stage].event]
    outcomes = [each for pick in event.choices for each in (pick.success, pick.failure) if each]
    percents = []
    for script in [[*event.do, *outcome.do] for outcome in outcomes] or [event.do]:
        endings = [verb for verb in script if isinstance(verb, story_verbs.Finish) and not verb.quest]
        if not endings:
            return []  # The quest can go on from there, and may yet pay in full.
        percents += [verb.pay for verb in endings if verb.result == "done"]
    if not percents or max(percents) >= 100:
        return []
    least, most = (task.reward * percent // 100 - task.reward for percent in (min(percents), max(percents)))
    return [changed(each, proviso="later") for each in change_in("credits", least, most)]


def _battle(run: DryRun, verb: story_verbs.Battle) -> Found:
    found = change_in("fight", 1, 1)
    if verb.won == verb.otherwise:
        return found + _sequel(run, verb.won, "later")
    return found + _sequel(run, verb.won, "won") + _sequel(run, verb.otherwise, "not_won")


def _sequel(run: DryRun, name: str | None, proviso: Proviso) -> Found:
    """The opening of a scene that comes after a fight or on another day, when much may have changed."""
    if name is None:
        return []
    unsettled, purse = run.unsettled, (run.fewest_credits, run.ctx.hero.credits)
    run.unsettled = unsettled | {"target", "place", "lf", "wounds", "day", "companions"}
    with run.tentatively():
        found = run.opening(name)
    run.unsettled = unsettled
    run.set_purse(*purse)
    return [changed(each, proviso=each.proviso or proviso) for each in found if each.kind != "sequel"]


def _trait(run: DryRun, verb: story_verbs.Trait) -> Found:
    ctx, hero, found = run.ctx, run.ctx.hero, []
    run.unsettled.update(name for name in (verb.gain, verb.lose) if name)
    if verb.gain and verb.gain not in hero.disadvantages:
        found += change_in("disadvantage", 1, 1, verb.gain)
    if trait_cost(ctx, verb) > hero.xp:
        return found
    if verb.lose and verb.lose in hero.disadvantages and not ctx.content.disadvantage[verb.lose].permanent:
        points = ctx.content.disadvantage[verb.lose].points
        found += change_in("disadvantage", -1, -1, verb.lose) + run.experience(points, points)
    if verb.ability and verb.ability not in hero.abilities:
        points = ctx.content.ability[verb.ability].points.given(n=1)
        found += change_in("ability", 1, 1, verb.ability) + run.experience(-points, -points)
    return found
