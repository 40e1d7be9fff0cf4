"""Between encounters: rest, gear, trade, training and the choice of a way on."""

from dataclasses import replace

from game.base.words import common, counted
from game.flow import road
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.events import Noted
from game.protocol.prompts import Camping
from game.rules import actions, camping, clock, experience, gear, handling, market, wounds
from game.rules.campaign import company
from game.rules.table import Table
from game.state.journey import Camp, Journey
from game.state.steps import CampStep, OverStep


def set_out(table: Table) -> None:
    rules = table.content.road
    table.world.minutes = rules.start_hour * clock.HOUR
    table.world.journey = Journey(rules.biomes[0])
    table.push(CampStep())


def bury(table: Table) -> None:
    """Whoever has dropped outside a fight makes a death roll, and dead companions leave the party."""
    for actor in table.party:
        if not actor.lf and not actor.gone:
            wounds.death_roll(table, actor)
    for companion in [actor for actor in table.party[1:] if actor.gone]:
        table.world.party.remove(companion.id)
        del table.world.actors[companion.id]


def advance(table: Table, step: CampStep) -> Camping | None:
    journey = road.journey_of(table)
    bury(table)
    if table.hero.gone:
        table.finish(step)
        table.push(OverStep())
        return None
    if journey.camp is None:
        due = journey.leg > 0 and journey.leg % table.content.road.caravan_every == 0
        journey.camp = Camp(road.routes(table), hidden=False, called=due, hiding_due=True)
    if journey.camp.called and journey.camp.caravan is None:
        journey.camp.caravan = road.caravan(table)
    return Camping()


def answer(table: Table, command: Command) -> None:
    camping.check(table, command)
    actor, hero = market.member(table, getattr(command, "by", None)), table.hero
    caravan = market.caravan(table)
    match command:
        case do.Travel():
            _travel(table, command.route)
        case do.Rest():
            _rest(table, command.hours)
        case do.Use():
            deed, scope = actions.plan(table, actor, command)
            successes = actions.perform(deed, scope)
            clock.pass_time(table, replace(scope, successes=max(0, successes)).value(deed.action.minutes))
        case do.Equip():
            hero.credits -= market.fitting_fee(table, actor, command)
            handling.equip(table, actor, handling.owned(table, actor, command.item), command)
        case do.Reload():
            handling.reload(table, actor, handling.owned(table, actor, command.item))
        case do.Take():
            handling.take(table, actor, handling.check_take(table, actor, command.item))
        case do.Drop():
            handling.drop(table, actor, handling.owned(table, actor, command.item))
        case do.Improve():
            bought = experience.check_training(table, actor, command)
            experience.learn(table, actor, command, bought)
            level = "" if command.kind == "ability" else f" at level {bought.level}"
            table.tell(Noted(f"{actor.name} learns {bought.name}{level} for {bought.xp} XP."))
        case do.Buy() if caravan:
            item, cost = market.check_buy(table, actor, command.item)
            hero.credits -= cost
            goods = gear.take_one(table, caravan.stock, item)
            handling.receive(table, actor, goods)
            handling.report(table, actor, "buys", goods[0], cost)
        case do.BuyReload():
            cost = market.check_reload_sale(table, actor, command.weapon)
            hero.credits -= cost
            handling.resupply(table, actor, command.weapon, 1)
            gun = common(table.content.item[command.weapon].name)
            table.tell(Noted(f"{actor.name} buys a reload for the {gun}: {cost}C."))
        case do.TakeReload():
            giver = handling.check_take_reload(table, actor, command)
            giver.reloads[command.weapon] -= 1
            handling.resupply(table, actor, command.weapon, 1)
            gun = common(table.content.item[command.weapon].name)
            table.tell(Noted(f"{giver.name} gives {actor.name} a reload for the {gun}."))
        case do.Sell() if caravan:
            items, item, paid = market.check_sell(table, actor, command.item)
            hero.credits += paid
            goods = gear.take_one(table, items, item)
            for sold in goods:
                gear.add(table, caravan.stock, sold)
            gear.rehang(table, actor)
            handling.report(table, actor, "sells", goods[0], paid)
        case do.Repair():
            points, cost = market.check_repair(table, actor)
            hero.credits -= cost
            table.tell(Noted(f"You pay {cost}C for repairs."))
            wounds.heal(table, actor, points)
            clock.pass_time(table, points * table.content.road.repair_minutes)
        case do.Hire() if caravan:
            recruit, fee = market.check_hire(table)
            hero.credits -= fee
            caravan.recruit = None
            company.enlist(table, recruit)
            table.tell(Noted(f"{recruit.name} joins you for {fee}C."))
        case do.Direct():
            table.world.actors[command.companion].commanded = command.on


def hide(table: Table) -> None:
    """Makes the roll to hide the camp, if one is due. It waits until the party rests."""
    if camping.hide_chance(table) is not None:
        camp = camping.camp_of(table)
        camp.hidden = road.best_of_party(table, table.content.road.camping, "Hiding the camp") > 0
        camp.hiding_due = False


def _rest(table: Table, hours: int) -> None:
    hide(table)
    before, rested = table.hero.lf, 0
    raided = False
    while rested < hours and not raided and not table.hero.gone:
        raided = table.stream("raids").chance(camping.raid_percent(table))
        clock.pass_time(table, clock.HOUR)
        rested += 1
    gained = f", and regain {table.hero.lf - before} LF" if table.hero.lf > before else ""
    table.tell(Noted(f"You rest for {counted(rested, 'hour')}{gained}."))
    if raided and not table.hero.gone:
        table.tell(Noted("Something has found the camp.", warning=True))
        camping.camp_of(table).raided = True
        road.raid(table, road.raiders(table))


def load_up(table: Table) -> None:
    for actor in table.party:
        for item in actor.items:
            if not item.loaded and handling.can_resupply(table, actor, item):
                handling.reload(table, actor, item)


def _travel(table: Table, index: int) -> None:
    world, journey = table.world, road.journey_of(table)
    route = camping.camp_of(table).routes[index]
    journey.camp, journey.spoils, journey.route, journey.biome = None, [], route, route.biome
    world.keep_only_party()
    for actor in table.party:
        actor.practised = []
    load_up(table)
    clock.pass_time(table, route.hours * clock.HOUR)
    if not table.hero.gone:
        road.meet(table, route)
