"""What a party can do in any camp or shop: gear, trade and training. Rest and travel belong to each mode."""

from dataclasses import replace

from game.base.words import mid_sentence
from game.content.schema.rolls import Roll
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.events import Noted
from game.rules import camp_legality, clock
from game.rules.campaign.story import persons
from game.rules.characters import experience, wounds
from game.rules.checks import best_party_roll
from game.rules.companions import hiring
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.items import gear, inventory_actions, market, workbench


def resolve_deaths(ctx: GameContext) -> None:
    """Makes the death roll for anyone who dropped outside a fight, and removes dead companions."""
    for actor in ctx.party:
        if not actor.lf and not actor.gone:
            wounds.death_roll(ctx, actor)
    for companion in [actor for actor in ctx.party[1:] if actor.gone]:
        persons.leave_party(ctx, companion)


def answer(ctx: GameContext, command: Command) -> None:
    """Carries out a command that has been checked."""
    actor, hero = market.member(ctx, getattr(command, "by", None)), ctx.hero
    caravan = market.caravan(ctx)
    match command:
        case do.Use():
            deed, scope = actions.plan(ctx, actor, command)
            successes = actions.perform(deed, scope)
            clock.pass_time(ctx, replace(scope, successes=max(0, successes)).value(deed.action.minutes))
        case do.Equip() if (job := workbench.job_for(ctx, actor, command)) and workbench.needs_bench(
            ctx, job
        ):
            workbench.work(ctx, actor, job)
        case do.Equip():
            hero.credits -= market.fitting_fee(ctx, actor, command)
            inventory_actions.equip(ctx, actor, inventory_actions.owned(ctx, actor, command.item), command)
        case do.Reload():
            inventory_actions.reload(ctx, actor, inventory_actions.owned(ctx, actor, command.item))
        case do.Take():
            inventory_actions.take(ctx, actor, inventory_actions.check_take(ctx, actor, command.item))
        case do.Drop():
            inventory_actions.drop(ctx, actor, inventory_actions.owned(ctx, actor, command.item))
        case do.Improve():
            bought = experience.check_training(ctx, actor, command)
            experience.learn(ctx, actor, command, bought)
            level = "" if command.kind == "ability" else f" at level {bought.level}"
            ctx.tell(Noted(f"{actor.name} learns {bought.name}{level} for {bought.xp} XP."))
        case do.Buy() if caravan:
            item, cost = market.check_buy(ctx, actor, command.item)
            hero.credits -= cost
            goods = gear.take_one(ctx, caravan.stock, item)
            inventory_actions.receive(ctx, actor, goods)
            inventory_actions.report(ctx, actor, "buys", goods[0], cost)
        case do.BuyReload():
            cost = market.check_reload_sale(ctx, actor, command.weapon)
            hero.credits -= cost
            inventory_actions.resupply(ctx, actor, command.weapon, 1)
            gun = mid_sentence(ctx.content.item[command.weapon].name)
            ctx.tell(Noted(f"{actor.name} buys a reload for the {gun}: {cost}C."))
        case do.TakeReload():
            giver = inventory_actions.check_take_reload(ctx, actor, command)
            giver.reloads[command.weapon] -= 1
            inventory_actions.resupply(ctx, actor, command.weapon, 1)
            gun = mid_sentence(ctx.content.item[command.weapon].name)
            ctx.tell(Noted(f"{giver.name} gives {actor.name} a reload for the {gun}."))
        case do.Sell() if caravan:
            items, item, paid = market.check_sell(ctx, actor, command.item)
            hero.credits += paid
            goods = gear.take_one(ctx, items, item)
            for sold in goods:
                gear.add(ctx, caravan.stock, sold)
            gear.stow_unsupported(ctx, actor)
            inventory_actions.report(ctx, actor, "sells", goods[0], paid)
        case do.Repair():
            points, cost = market.check_repair(ctx, actor)
            hero.credits -= cost
            ctx.tell(Noted(f"You pay {cost}C for repairs."))
            wounds.heal(ctx, actor, points)
            clock.pass_time(ctx, points * ctx.content.road.repair_minutes)
        case do.Hire():
            hiring.hire(ctx, command)
        case do.Dismiss():
            hiring.dismiss(ctx, command)
        case do.Direct():
            ctx.world.actors[command.companion].commanded = command.on


def best_of_party(ctx: GameContext, roll: Roll, label: str) -> int:
    """Has the ablest party member make a roll. Returns the successes, or 0 if nobody can try."""
    contest = best_party_roll(ctx, roll)
    return contest.resolve(ctx, label) if contest else 0


def hide(ctx: GameContext) -> None:
    """Makes the roll to hide the camp, if one is due. It is called when the party rests."""
    if camp_legality.hide_chance(ctx) is not None:
        camp = camp_legality.camp_of(ctx)
        camp.hidden = best_of_party(ctx, ctx.content.road.camping, "Hiding the camp") > 0
        camp.hiding_due = False


def reload_all(ctx: GameContext) -> None:
    """Reloads each of the party's empty guns for which there is a reload."""
    for actor in ctx.party:
        for item in actor.items:
            if not item.loaded and inventory_actions.can_resupply(ctx, actor, item):
                inventory_actions.reload(ctx, actor, item)
