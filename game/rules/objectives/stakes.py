"""An objective's reward and its price: putting them into words, and paying them."""

from game.base.formula import Formula
from game.base.words import counted
from game.content.schema.combat.objectives import Stakes
from game.rules.context import GameContext
from game.rules.items import gear, inventory_actions, market
from game.rules.objectives.progress import ObjectiveProgress
from game.rules.sentences import say
from game.state.modes.journey import Journey
from game.state.words import Words


def _amount(now: ObjectiveProgress, formula: Formula) -> int:
    return max(0, now.value(formula))


def describe(now: ObjectiveProgress, stakes: Stakes) -> str:
    """Lists what is at stake. An arena has nothing to gain or lose after the fight."""
    parts = [stakes.text] if stakes.text else []
    if now.ctx.world.journey:
        if credits := _amount(now, stakes.credits):
            parts.append(f"{credits}C")
        if reloads := _amount(now, stakes.reloads):
            parts.append(f"{counted(reloads, 'reload')} for each gun")
        if stakes is now.objective.reward and (goods := _amount(now, stakes.goods)):
            parts.append(f"{counted(goods, 'piece')} of gear")
        if stakes is now.objective.price and (hours := _amount(now, stakes.hours)):
            parts.append(counted(hours, "hour"))
    words = " and ".join(parts)
    if words and stakes is now.objective.reward and now.objective.pays_for_more_than_force:
        return f"{words} (not for just beating them)"
    return words


def _change_reloads(ctx: GameContext, change: int) -> bool:
    """Gives or takes reloads for each gun that the party carries. Returns whether any changed hands."""
    changed = False
    for actor in ctx.party:
        for kind in dict.fromkeys(item.kind for item in actor.items):
            if change > 0 and ctx.content.item[kind].reload_cost and not actor.gone:
                inventory_actions.resupply(ctx, actor, kind, change)
                changed = True
            elif change < 0 and actor.reloads.get(kind):
                actor.reloads = {**actor.reloads, kind: max(0, actor.reloads[kind] + change)}
                changed = True
    return changed


def reward(now: ObjectiveProgress, journey: Journey) -> list[Words]:
    """Gives the reward. Returns the sentences for the fight's summary."""
    ctx, stakes = now.ctx, now.objective.reward
    gained: list[Words] = []
    if credits := _amount(now, stakes.credits):
        ctx.hero.credits += credits
        gained.append(say("credits", credits))
    if _change_reloads(ctx, reloads := _amount(now, stakes.reloads)):
        gained.append(say("for_each_gun", say("one_reload" if reloads == 1 else "reloads", reloads)))
    if count := _amount(now, stakes.goods):
        for item in market.random_goods(ctx, ctx.stream("loot"), count, now.state.danger):
            gear.add(ctx, journey.spoils, item)
        gained.append(say("some_gear"))
    return [say("objective_earns", say("and", *gained))] if gained else []


def hours_lost(now: ObjectiveProgress) -> int:
    return _amount(now, now.objective.price.hours) if now.state.result == "failed" else 0


def charge(now: ObjectiveProgress) -> list[Words]:
    """Takes the price, except for the hours, which pass once the map is closed. Returns the sentences."""
    ctx, stakes = now.ctx, now.objective.price
    lost: list[Words] = []
    if credits := min(ctx.hero.credits, _amount(now, stakes.credits)):
        ctx.hero.credits -= credits
        lost.append(say("credits", credits))
    if _change_reloads(ctx, -(reloads := _amount(now, stakes.reloads))):
        lost.append(say("for_each_gun", say("one_reload" if reloads == 1 else "reloads", reloads)))
    if hours := hours_lost(now):
        lost.append(say("one_hour" if hours == 1 else "hours", hours))
    return [say("objective_costs", say("and", *lost))] if lost else []
