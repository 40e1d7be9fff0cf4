"""What a hero gains by travelling with nobody.

It takes a few days to earn, so that paying everyone off just before a reward gains nothing.
"""

import math

from game.rules.campaign import facts
from game.rules.context import GameContext
from game.rules.effects import statuses

DAYS_ALONE = "days_alone"  # the flag that counts them


def count_day(ctx: GameContext) -> None:
    rules, flags = facts.campaign_rules(ctx).alone, facts.campaign_state(ctx).flags
    if rules is None or len(ctx.world.party) > 1:
        return
    flags[DAYS_ALONE] = flags.get(DAYS_ALONE, 0) + 1
    if flags[DAYS_ALONE] >= rules.days and not ctx.hero.status(rules.status):
        statuses.apply(ctx, ctx.hero, rules.status)


def end(ctx: GameContext) -> None:
    rules = facts.campaign_rules(ctx).alone
    if rules and ctx.world.campaign:
        ctx.world.campaign.flags.pop(DAYS_ALONE, None)
        if ctx.hero.status(rules.status):
            statuses.remove(ctx, ctx.hero, rules.status)


def xp_earned(ctx: GameContext, xp: int) -> int:
    """The hero's XP from work that is worth `xp`. A loss is no greater for being alone."""
    rules = facts.campaign_rules(ctx).alone
    if rules and xp > 0 and ctx.hero.status(rules.status):
        return math.ceil(xp * rules.xp_percent / 100)
    return xp
