"""Running the verbs that change a campaign."""

from typing import assert_never

import numpy as np
from msgspec.structs import replace

from game.base.words import counted, mid_sentence
from game.content.schema.campaign import story_verbs as verbs
from game.content.schema.campaign.story_verbs import StoryVerb
from game.content.schema.items import HANDS
from game.content.schema.places.town_verbs import Offence, Steal, Street
from game.protocol.events import Noted
from game.rules import timetable, wording
from game.rules.campaign import calendar, company, facts, levels, world_map
from game.rules.campaign.story import casting, naming, persons, quests, wards
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.effects.verbs import run
from game.rules.hunts import fates
from game.rules.items import finds, gear, inventory_actions, market
from game.rules.people import attendants
from game.rules.sentences import say
from game.rules.towns import street_verbs
from game.state.campaign.records import Acquaintance, QuestState, SceneCast, Spot
from game.state.characters.actor import Actor, ItemInstance
from game.state.steps import BattleStep, DelayStep, RelocateStep
from game.state.words import ContentText, Words


def do(verb: StoryVerb, scope: Scope) -> None:
    ctx, campaign = scope.ctx, scope.ctx.world.campaign
    if campaign is None:
        return
    cast = campaign.cast or SceneCast()
    match verb:
        case verbs.Everyone():
            for actor in ctx.party:
                run(verb.do, Scope(ctx, actor, actor, successes=scope.successes, cause=scope.cause), "self")
        case verbs.SetFlag():
            set_flag(ctx, verb)
        case verbs.Credits():
            _credits(ctx, scope.value(verb.amount), verb.account)
        case verbs.Experience():
            quests.award(ctx, scope.value(verb.amount))
        case verbs.Standing():
            if faction := verb.faction or facts.scene_faction(ctx):
                quests.change_standing(ctx, faction, verb.amount)
        case verbs.Give():
            for _ in range(min(99, scope.value(verb.count))):
                inventory_actions.give(ctx, ItemInstance(ctx.world.new_id(), verb.item, level=verb.level))
        case verbs.Loot():
            tier = facts.danger_at(ctx, campaign.cell) + scope.value(verb.tier)
            goods = market.random_goods(ctx, ctx.stream("loot"), scope.value(verb.count), tier)
            for item in (*finds.prizes(ctx, "loot"), *goods):
                inventory_actions.give(ctx, item)
        case verbs.Reloads():
            _reloads(ctx, scope.value(verb.count))
        case verbs.Confiscate():
            _confiscate(ctx, verb.tag)
        case verbs.Delay():
            ctx.push(DelayStep(60 * max(0, min(scope.value(verb.hours), 24 * 30))))
        case verbs.Water():
            campaign.dry_days = max(0, campaign.dry_days - scope.value(verb.days)) if verb.days else 0
            if (left := calendar.water_left(ctx)) is not None:
                ctx.tell(Noted(f"You have water for {counted(max(0, left), 'day')}."))
        case verbs.ChartVerb():
            _chart(ctx, verb)
        case verbs.Relocate():
            ctx.push(RelocateStep(world_map.find(ctx, verb.place, ctx.stream("story"))))
        case verbs.Start():
            quests.start(ctx, verb.quest)
        case verbs.Advance():
            if task := target_quest(ctx, verb.quest):
                quests.advance(ctx, task, verb.stage)
                wards.line_up(ctx)
        case verbs.Finish():
            if task := target_quest(ctx, verb.quest):
                quests.finish(ctx, task, verb.result, verb.pay)
                wards.line_up(ctx)
        case verbs.Battle():
            foes, allies = (_roll_squads(scope, bands) for bands in (verb.foes, verb.allies))
            ctx.push(
                BattleStep(
                    cast,
                    foes,
                    allies,
                    verb.target,
                    verb.first,
                    verb.close,
                    verb.won,
                    verb.otherwise,
                    verb.implacable,
                    verb.end_rule,
                    objective=verb.objective,
                    staging=verb.staging,
                    done=verb.done,
                    failed=verb.failed,
                    crew=fates.scene_crew(ctx) if verb.crew else [],
                )
            )
        case verbs.Release() | verbs.Reopen():
            fates.do(ctx, verb)
        case verbs.Later():
            timetable.schedule_scene(
                ctx.world, scope.value(verb.days), verb.event, replace(cast, fixture=None)
            )
        case verbs.Remember():
            _remember(ctx, verb, cast)
        case verbs.Forget():
            campaign.people.pop(role_forgotten(ctx, verb), None)
        case verbs.Recruit():
            _recruit(ctx, verb.template, persons.find(ctx, cast.person))
        case verbs.Trait():
            _trait(ctx, verb)
        case verbs.Clear():
            attendants.dismiss(ctx, cast.fixture)
            levels.use_up_object(ctx, cast.fixture)
        case verbs.Act():
            campaign.act, campaign.tracked = verb.number, None
        case verbs.End():
            campaign.ending, campaign.epilogue = verb.ending, _epilogue(ctx, verb.ending)
        case Steal() | Offence() | Street():
            street_verbs.do(ctx, verb)
        case _:
            assert_never(verb)


def set_flag(ctx: GameContext, verb: verbs.SetFlag) -> None:
    flags, name = facts.campaign_state(ctx).flags, facts.own_name(ctx, verb.name)
    flags[name] = flags.get(name, 0) + verb.add if verb.set is None else verb.set


def role_forgotten(ctx: GameContext, verb: verbs.Forget) -> str:
    """The key in the journal of the person whom a `forget` verb takes out."""
    cast = facts.campaign_state(ctx).cast or SceneCast()
    return facts.own_name(ctx, verb.role) if verb.role else cast.role or ""


def _remember(ctx: GameContext, verb: verbs.Remember, cast: SceneCast) -> None:
    person = persons.find(ctx, cast.person) or casting.new_stranger(ctx, cast.art)
    note = wording.field_of(ctx.content, "event", cast.event, verb, "note")
    known = Acquaintance(person.id, replace(note, blanks=naming.blanks(ctx)), verb.favour, cast.task)
    facts.campaign_state(ctx).people[facts.own_name(ctx, verb.role)] = known
    news = "is now a contact: see the journal" if verb.favour else "will remember this"
    ctx.tell(Noted(f"{person.name} {news}."))


def _epilogue(ctx: GameContext, name: str) -> Words:
    """The ending's text, and then each coda whose conditions hold."""
    paths: list[wording.Path] = [("text",)]
    for index, coda in enumerate(ctx.content.ending[name].codas):
        if not Scope(ctx, ctx.hero).unmet(coda.when):
            paths.append(("codas", index, "text"))
    return say("paragraphs", *(ContentText("ending", name, path, naming.blanks(ctx)) for path in paths))


def target_quest(ctx: GameContext, name: str | None) -> QuestState | None:
    """The quest that a verb names, or else the one that the scene is part of."""
    if name is None:
        return facts.scene_quest(ctx)
    return next((task for task in quests.under_way(ctx) if (task.kind, task.origin) == ("quest", name)), None)


def _roll_squads(scope: Scope, bands: list[verbs.Squad]) -> list[str]:
    come = [band for band in bands if not scope.unmet(band.when)]
    return [band.creature for band in come for _ in range(min(40, scope.ctx.roll(band.count)[0]))]


def _credits(ctx: GameContext, amount: int, account: str) -> None:
    campaign, hero = facts.campaign_state(ctx), ctx.hero
    if account == "bank":
        campaign.bank = max(0, campaign.bank + amount)
    elif change := max(amount, -hero.credits):
        hero.credits += change
        ctx.tell(
            Noted(f"You gain {change}C." if change > 0 else f"You part with {-change}C.", loss=change < 0)
        )


def _reloads(ctx: GameContext, count: int) -> None:
    guns = [(actor, name) for actor in ctx.party for name in dict.fromkeys(item.kind for item in actor.items)]
    guns = [(actor, name) for actor, name in guns if ctx.content.item[name].reload_cost]
    for actor, name in guns if count > 0 else ():
        inventory_actions.resupply(ctx, actor, name, count)
    if guns and count > 0:
        ctx.tell(Noted(f"You gain {counted(count, 'reload')} for each gun."))


def confiscated(ctx: GameContext, tag: str | None) -> list[ItemInstance]:
    """What a `confiscate` verb would take from the hero."""
    hero, kinds = ctx.hero, ctx.content.item
    if tag:
        return [item for item in hero.items if tag in kinds[item.kind].tags and not kinds[item.kind].implant]
    held = [item for item in hero.items if item.place in HANDS]
    return sorted(held, key=lambda item: -market.worth(ctx, hero.items, item))[:1]


def _confiscate(ctx: GameContext, tag: str | None) -> None:
    hero = ctx.hero
    for item in confiscated(ctx, tag):
        gear.remove_with_fittings(hero, item)
        ctx.tell(
            Noted(
                f"You lose the {mid_sentence(gear.display_name(ctx, item))}.", f"item.{item.kind}", loss=True
            )
        )
    gear.stow_unsupported(ctx, hero)


def _chart(ctx: GameContext, verb: verbs.ChartVerb) -> None:
    campaign = facts.campaign_state(ctx)
    if verb.place:
        known = tuple(Spot(p.cell, p.id) for p in campaign.atlas.places.values() if p.known)
        world_map.mark(ctx, world_map.find(ctx, verb.place, ctx.stream("story"), known), tell=True)
    elif level := levels.current(ctx):
        level.seen = np.ones_like(level.seen)
        for fixture in level.fixtures:
            fixture.hidden = False


def _recruit(ctx: GameContext, template: str, person: Actor | None) -> None:
    """The scene's person keeps their id, name and face, and gets the template's figures and kit."""
    if len(ctx.world.party) > ctx.content.road.max_companions:
        ctx.tell(Noted("You already lead as many as you can.", loss=True))
        return
    recruit = company.make_recruit(ctx, template)
    recruit.tile = ctx.hero.tile
    if person and person.id not in ctx.world.party:
        if person.id in ctx.world.actors:
            persons.send_off(ctx, person)
        persons.take_out(ctx, person)
        recruit.id, recruit.face = person.id, person.face
        wording.rename(ctx.content, recruit, person.called)
    burdens = company.burdens(ctx, recruit)
    company.enlist(ctx, recruit)
    ctx.tell(Noted(" ".join([f"{recruit.name} joins you.", *burdens])))


def trait_cost(ctx: GameContext, verb: verbs.Trait) -> int:
    """The XP that a `trait` verb costs, for buying off a disadvantage and for gaining an ability."""
    lost = -ctx.content.disadvantage[verb.lose].points if verb.lose else 0
    return lost + (ctx.content.ability[verb.ability].points.given(n=1) if verb.ability else 0)


def _trait(ctx: GameContext, verb: verbs.Trait) -> None:
    hero, content = ctx.hero, ctx.content
    if verb.gain and verb.gain not in hero.disadvantages:
        hero.disadvantages = [*hero.disadvantages, verb.gain]
        ctx.tell(
            Noted(
                f"You now have {content.disadvantage[verb.gain].name}.",
                f"disadvantage.{verb.gain}",
                warning=True,
            )
        )
    if (cost := trait_cost(ctx, verb)) > hero.xp:
        ctx.tell(Noted(f"That takes {cost} XP, and you have {hero.xp}.", loss=True))
        return
    if verb.lose and verb.lose in hero.disadvantages and not content.disadvantage[verb.lose].permanent:
        hero.xp += content.disadvantage[verb.lose].points
        hero.disadvantages = [name for name in hero.disadvantages if name != verb.lose]
        ctx.tell(Noted(f"You are rid of {content.disadvantage[verb.lose].name}."))
    if verb.ability and verb.ability not in hero.abilities:
        hero.xp -= content.ability[verb.ability].points.given(n=1)
        hero.abilities = {**hero.abilities, verb.ability: 1}
        ctx.tell(Noted(f"You gain {content.ability[verb.ability].name}.", f"ability.{verb.ability}"))
