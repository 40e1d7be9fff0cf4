"""Whether a command is allowed in camp. The flow and the view both ask here."""

from game.base.errors import Refusal
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules import actions, experience, handling, legality, market
from game.rules.campaign import levels
from game.rules.checks import ablest
from game.rules.table import Table
from game.state.journey import Camp


def camp_of(table: Table) -> Camp:
    journey = table.world.journey
    assert journey is not None and journey.camp is not None
    return journey.camp


def hide_chance(table: Table) -> float | None:
    """The chance that the party will hide its camp when it rests; None if no such roll is due."""
    camp = camp_of(table)
    if not camp.hiding_due or not raid_percent(table):
        return None
    contest = ablest(table, table.content.road.camping)
    return contest.chance(table) if contest else 0.0


def raid_percent(table: Table) -> int:
    """The chance that the next hour of rest is broken, unless the camp is hidden first."""
    camp, journey = camp_of(table), table.world.journey
    if level := levels.current(table):
        return table.content.campaign.halt_percent if level.dens else 0
    if camp.caravan or (table.world.saga and camp.hidden):
        return 0
    if table.world.saga and not (journey and journey.trackers):
        return table.content.campaign.raid_percent
    if journey and journey.trackers:
        return 100
    return 0 if camp.hidden or camp.raided else table.content.road.raid_percent


def check(table: Table, command: Command) -> None:
    """Raises Refusal, with the reason, unless the command can be carried out now."""
    actor = market.member(table, getattr(command, "by", None))
    match command:
        case do.Travel():
            if not 0 <= command.route < len(camp_of(table).routes):
                raise Refusal("There is no such route.")
        case do.Rest():
            most = table.content.road.max_rest_hours
            if not 1 <= command.hours <= most:
                raise Refusal(f"A rest lasts from 1 to {most} hours.")
        case do.Use():
            actions.plan(table, actor, command)
        case do.Equip():
            handling.check_equip(table, actor, command, surgeon=market.does(table, "surgeon"))
            market.fitting_fee(table, actor, command)
        case do.Reload():
            handling.check_reload(table, actor, command.item)
        case do.Take():
            handling.check_take(table, actor, command.item)
        case do.Drop():
            handling.check_drop(table, actor, command.item)
        case do.Improve():
            experience.check_training(table, actor, command)
        case do.Buy():
            market.check_buy(table, actor, command.item)
        case do.BuyReload():
            market.check_reload_sale(table, actor, command.weapon)
        case do.TakeReload():
            handling.check_take_reload(table, actor, command)
        case do.Sell():
            market.check_sell(table, actor, command.item)
        case do.Repair():
            market.check_repair(table, actor)
        case do.Hire():
            market.check_hire(table)
        case do.Direct():
            legality.check_direct(table, command)
        case _:
            raise Refusal("That cannot be done in camp.")
