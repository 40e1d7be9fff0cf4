"""Whether a command is allowed in camp. The flow and the view both ask here."""

import numpy as np

from game.base.errors import Refusal
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules.campaign import levels
from game.rules.characters import experience
from game.rules.checks import best_party_roll
from game.rules.combat import legality
from game.rules.companions import hiring
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.items import inventory_actions, market, workbench
from game.rules.people import prowlers
from game.state.modes.journey import Camp


def camp_of(ctx: GameContext) -> Camp:
    journey = ctx.world.journey
    assert journey is not None and journey.camp is not None
    return journey.camp


def hide_chance(ctx: GameContext) -> float | None:
    """The chance that the party will hide its camp when it rests; None if no such roll is due."""
    camp = camp_of(ctx)
    if not camp.hiding_due or not raid_percent(ctx):
        return None
    contest = best_party_roll(ctx, ctx.content.road.camping)
    return contest.chance(ctx) if contest else 0.0


def raid_percent(ctx: GameContext) -> int:
    """The percent chance of a raid in the next hour of rest, unless the camp is hidden first."""
    camp, journey = camp_of(ctx), ctx.world.journey
    if level := levels.current(ctx):
        walkable = np.array([ctx.content.terrain[name].move_cost > 0 for name in level.ground.palette])
        # While any ground is unexplored, the figure must not tell whether someone lives on it.
        unsure = bool((walkable[level.ground.terrain] & (level.seen == 0)).any())
        return ctx.content.campaign.halt_percent if unsure or prowlers.among(ctx, level.people) else 0
    if market.caravan(ctx) or (ctx.world.campaign and camp.hidden):
        return 0
    if ctx.world.campaign and not (journey and journey.trackers):
        return ctx.content.campaign.raid_percent
    if journey and journey.trackers:
        return 100
    return 0 if camp.hidden or camp.raided else ctx.content.road.raid_percent


def check(ctx: GameContext, command: Command) -> None:
    """Raises Refusal, with the reason, unless the command can be carried out now."""
    actor = market.member(ctx, getattr(command, "by", None))
    match command:
        case do.Travel():
            road = ctx.world.road
            if road is None or not 0 <= command.route < len(road.routes):
                raise Refusal("There is no such route.")
        case do.Rest():
            most = ctx.content.road.max_rest_hours
            if not 1 <= command.hours <= most:
                raise Refusal(f"A rest lasts from 1 to {most} hours.")
        case do.Use():
            actions.plan(ctx, actor, command)
        case do.Equip():
            inventory_actions.check_equip(ctx, actor, command, surgeon=market.offers_service(ctx, "surgeon"))
            market.fitting_fee(ctx, actor, command)
            if (job := workbench.job_for(ctx, actor, command)) and workbench.needs_bench(ctx, job):
                workbench.check(ctx, job)
        case do.Reload():
            inventory_actions.check_reload(ctx, actor, command.item)
        case do.Take():
            inventory_actions.check_take(ctx, actor, command.item)
        case do.Drop():
            inventory_actions.check_drop(ctx, actor, command.item)
        case do.Improve():
            experience.check_training(ctx, actor, command)
        case do.Buy():
            market.check_buy(ctx, actor, command.item)
        case do.BuyReload():
            market.check_reload_sale(ctx, actor, command.weapon)
        case do.TakeReload():
            inventory_actions.check_take_reload(ctx, actor, command)
        case do.Sell():
            market.check_sell(ctx, actor, command.item)
        case do.Repair():
            market.check_repair(ctx, actor)
        case do.Hire():
            hiring.check_hire(ctx, command)
        case do.Dismiss():
            hiring.check_dismiss(ctx, command)
        case do.Direct():
            legality.check_direct(ctx, command)
        case _:
            raise Refusal("That cannot be done in camp.")
