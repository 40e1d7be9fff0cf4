"""Running the verbs that change a campaign."""

from typing import assert_never

import numpy as np
from msgspec.structs import replace

from game.base.words import common, counted
from game.content.schema import story_verbs as verbs
from game.content.schema.items import HANDS
from game.content.schema.story_verbs import StoryVerb
from game.protocol.events import Noted
from game.rules import gear, handling, making, market
from game.rules.campaign import calendar, charts, company, facts, levels, naming, quests
from game.rules.modifiers import Scope
from game.rules.table import Table
from game.rules.verbs import run
from game.state.actor import Possession
from game.state.campaign import Appointment, Cast, Person, Spot, Task
from game.state.fight import Pile
from game.state.steps import BattleStep, DelayStep, RelocateStep


def do(verb: StoryVerb, scope: Scope) -> None:
    table, saga = scope.table, scope.table.world.saga
    if saga is None:
        return
    cast, hero = saga.cast or Cast(), table.hero
    match verb:
        case verbs.Everyone():
            for actor in table.party:
                run(verb.do, Scope(table, actor, actor, successes=scope.successes, cause=scope.cause), "self")
        case verbs.SetFlag():
            saga.flags[verb.name] = saga.flags.get(verb.name, 0) + verb.add if verb.set is None else verb.set
        case verbs.Credits():
            _credits(table, scope.value(verb.amount), verb.account)
        case verbs.Experience():
            quests.award(table, scope.value(verb.amount))
        case verbs.Standing():
            if faction := verb.faction or facts.faction_in_hand(table):
                quests.change_standing(table, faction, verb.amount)
        case verbs.Give():
            for _ in range(min(99, scope.value(verb.count))):
                _give(table, Possession(table.world.new_id(), verb.item, level=verb.level))
        case verbs.Loot():
            tier = facts.danger_at(table, saga.cell) + scope.value(verb.tier)
            for item in market.goods(table, table.stream("loot"), scope.value(verb.count), tier):
                _give(table, item)
        case verbs.Reloads():
            _reloads(table, scope.value(verb.count))
        case verbs.Confiscate():
            _confiscate(table, verb.tag)
        case verbs.Delay():
            table.push(DelayStep(60 * max(0, min(scope.value(verb.hours), 24 * 30))))
        case verbs.Water():
            saga.dry_days = max(0, saga.dry_days - scope.value(verb.days)) if verb.days else 0
            if (left := calendar.water_left(table)) is not None:
                table.tell(Noted(f"You have water for {counted(max(0, left), 'day')}."))
        case verbs.Chart():
            _chart(table, verb)
        case verbs.Relocate():
            table.push(RelocateStep(charts.find(table, verb.place, table.stream("story"))))
        case verbs.Start():
            quests.start(table, verb.quest)
        case verbs.Advance():
            if task := task_meant(table, verb.quest):
                quests.advance(table, task, verb.stage)
        case verbs.Finish():
            if task := task_meant(table, verb.quest):
                quests.finish(table, task, verb.result, verb.pay)
        case verbs.Battle():
            foes, allies = (_muster(scope, bands) for bands in (verb.foes, verb.allies))
            table.push(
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
                )
            )
        case verbs.Later():
            due = table.world.minutes + 24 * 60 * scope.value(verb.days)
            saga.agenda.append(Appointment(verb.event, due, replace(cast, fixture=None)))
        case verbs.Remember():
            name = cast.person or naming.stranger(table, table.stream("story"))
            saga.people[verb.role] = Person(name, naming.fill(table, verb.note), cast.art, verb.favour)
            table.tell(
                Noted(
                    f"{name} {'is now a contact: see the journal' if verb.favour else 'will remember this'}."
                )
            )
        case verbs.Forget():
            saga.people.pop(verb.role or cast.role or "", None)
        case verbs.Recruit():
            _recruit(table, verb.template, cast.person)
        case verbs.Trait():
            _trait(table, verb)
        case verbs.Clear():
            levels.clear(table, cast.fixture)
        case verbs.Act():
            saga.act, saga.tracked = verb.number, None
        case verbs.End():
            ending = table.content.ending[verb.ending]
            codas = [coda.text for coda in ending.codas if not Scope(table, hero).unmet(coda.when)]
            saga.ending, saga.epilogue = verb.ending, naming.fill(table, "\n\n".join([ending.text, *codas]))
        case _:
            assert_never(verb)


def task_meant(table: Table, name: str | None) -> Task | None:
    """The quest that a verb names, or else the one that the scene is part of."""
    if name is None:
        return facts.task_in_hand(table)
    return next(
        (task for task in quests.under_way(table) if (task.kind, task.origin) == ("quest", name)), None
    )


def _muster(scope: Scope, bands: list[verbs.Squad]) -> list[str]:
    come = [band for band in bands if not scope.unmet(band.when)]
    return [band.creature for band in come for _ in range(min(40, scope.table.roll(band.count)[0]))]


def _credits(table: Table, amount: int, account: str) -> None:
    saga, hero = facts.saga_of(table), table.hero
    if account == "bank":
        saga.bank = max(0, saga.bank + amount)
    elif change := max(amount, -hero.credits):
        hero.credits += change
        table.tell(
            Noted(f"You gain {change}C." if change > 0 else f"You part with {-change}C.", loss=change < 0)
        )


def _give(table: Table, item: Possession) -> None:
    """What the hero cannot carry is left at their feet."""
    hero = table.hero
    if handling.has_room(table, hero, [item]):
        handling.receive(table, hero, [item])
        handling.report(table, hero, "takes", item)
        return
    if table.world.fight:
        table.fight.piles.append(Pile(hero.tile, item))
    elif table.world.journey:
        gear.add(table, table.world.journey.spoils, item)
    table.tell(
        Noted(
            f"You cannot carry the {common(gear.named(table, item))}. It lies here.",
            f"item.{item.kind}",
            loss=True,
        )
    )


def _reloads(table: Table, count: int) -> None:
    guns = [
        (actor, name) for actor in table.party for name in dict.fromkeys(item.kind for item in actor.items)
    ]
    guns = [(actor, name) for actor, name in guns if table.content.item[name].reload_cost]
    for actor, name in guns if count > 0 else ():
        handling.resupply(table, actor, name, count)
    if guns and count > 0:
        table.tell(Noted(f"You gain {counted(count, 'reload')} for each gun."))


def confiscated(table: Table, tag: str | None) -> list[Possession]:
    """What a `confiscate` verb would take from the hero."""
    hero, kinds = table.hero, table.content.item
    if tag:
        return [item for item in hero.items if tag in kinds[item.kind].tags and not kinds[item.kind].implant]
    held = [item for item in hero.items if item.place in HANDS]
    return sorted(held, key=lambda item: -market.worth(table, hero.items, item))[:1]


def _confiscate(table: Table, tag: str | None) -> None:
    hero = table.hero
    for item in confiscated(table, tag):
        gear.lift(hero.items, item)
        table.tell(Noted(f"You lose the {common(gear.named(table, item))}.", f"item.{item.kind}", loss=True))
    gear.rehang(table, hero)


def _chart(table: Table, verb: verbs.Chart) -> None:
    saga = facts.saga_of(table)
    if verb.place:
        known = tuple(Spot(p.cell, p.id) for p in saga.atlas.places.values() if p.known)
        charts.mark(table, charts.find(table, verb.place, table.stream("story"), known), tell=True)
    elif level := levels.current(table):
        level.seen = np.ones_like(level.seen)
        for fixture in level.fixtures:
            fixture.hidden = False


def _recruit(table: Table, template: str, name: str) -> None:
    if len(table.world.party) > table.content.road.max_companions:
        table.tell(Noted("You already lead as many as you can.", loss=True))
        return
    recruit = making.make(table, template)
    recruit.name, recruit.tile = name or recruit.name, table.hero.tile
    burdens = company.burdens(table, recruit)
    company.enlist(table, recruit)
    table.tell(Noted(" ".join([f"{recruit.name} joins you.", *burdens])))


def trait_cost(table: Table, verb: verbs.Trait) -> int:
    lost = -table.content.disadvantage[verb.lose].points if verb.lose else 0
    return lost + (table.content.ability[verb.ability].points.given(n=1) if verb.ability else 0)


def _trait(table: Table, verb: verbs.Trait) -> None:
    hero, content = table.hero, table.content
    if verb.gain and verb.gain not in hero.disadvantages:
        hero.disadvantages = [*hero.disadvantages, verb.gain]
        table.tell(
            Noted(f"You now have {content.disadvantage[verb.gain].name}.", f"disadvantage.{verb.gain}", True)
        )
    if (cost := trait_cost(table, verb)) > hero.xp:
        table.tell(Noted(f"That takes {cost} XP, and you have {hero.xp}.", loss=True))
        return
    if verb.lose in hero.disadvantages and not content.disadvantage[verb.lose].permanent:
        hero.xp += content.disadvantage[verb.lose].points
        hero.disadvantages = [name for name in hero.disadvantages if name != verb.lose]
        table.tell(Noted(f"You are rid of {content.disadvantage[verb.lose].name}."))
    if verb.ability and verb.ability not in hero.abilities:
        hero.xp -= content.ability[verb.ability].points.given(n=1)
        hero.abilities[verb.ability] = 1
        table.tell(Noted(f"You gain {content.ability[verb.ability].name}.", f"ability.{verb.ability}"))
