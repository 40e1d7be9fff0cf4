"""Getting away from foes who are not after the party.

Every way out takes this one Stealth roll: slipping away at first sight, breaking off, leaving a site, and
using a stair, a gate or a counter. None of them is then a cheaper way to do what another does.
"""

from game.protocol.events import Noted, Sense
from game.rules.checks import Contest
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.perception import detection, recall, senses
from game.state.map.local_map import PARTY


def contest(ctx: GameContext) -> Contest:
    """The party's Stealth against the foes that it knows of, so that the odds can be shown as they are."""
    party, foes = sides.members(ctx, PARTY), recall.identified_foes(ctx)
    awake = ctx.lacking(foes, "asleep")
    with recall.where_last_known(ctx):
        tags = []
        if foes and not awake:
            tags.append("past_sleepers")
        elif not any(senses.can_see(ctx, foe, member) for foe in awake for member in party):
            tags.append("out_of_sight")
            places = [tile for _, tile in sides.known_foes(ctx, PARTY)]
            earshot = ctx.rules.combat.run_noise
            if all(ctx.metres(tile, member.tile) > earshot for tile in places for member in party):
                tags.append("out_of_earshot")
        return detection.sneaking_past(ctx, PARTY, awake, *tags)


def attempt(ctx: GameContext) -> bool:
    """Rolls it. A failure wakes the foes, and tells them where the party is."""
    if contest(ctx).resolve(ctx, "Stealth") > 0:
        return True
    ctx.tell(Noted("They know that you are here.", warning=True))
    for side in ctx.fight.foe_sides:
        if not (foes := sides.members(ctx, side)):
            continue
        for foe in foes:
            statuses.remove_granting(ctx, foe, "asleep")
        for member in sides.members(ctx, PARTY):
            sense: Sense = "sight" if senses.in_sight(ctx, side, member) else "hearing"
            senses.record_sighting(ctx, side, member, sense, notice=True)
    return False
