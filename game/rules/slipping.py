"""Getting away from foes who are not after the party.

Every way out takes this one Stealth roll: slipping away at first sight, breaking off, leaving a site, and
using a stair, a gate or a counter. None of them is then a cheaper way to do what another does.
"""

from game.protocol.events import Noted, Sense
from game.rules import noticing, recall, senses, sides, statuses
from game.rules.checks import Contest
from game.rules.table import Table
from game.state.fight import PARTY


def contest(table: Table) -> Contest:
    """The party's Stealth against the foes that it knows of, so that the odds can be shown as they are."""
    party, foes = sides.members(table, PARTY), recall.identified_foes(table)
    awake = table.lacking(foes, "asleep")
    with recall.where_last_known(table):
        tags = []
        if foes and not awake:
            tags.append("past_sleepers")
        elif not any(senses.can_see(table, foe, member) for foe in awake for member in party):
            tags.append("out_of_sight")
            places = [tile for _, tile in sides.known_foes(table, PARTY)]
            earshot = table.rules.combat.run_noise
            if all(table.metres(tile, member.tile) > earshot for tile in places for member in party):
                tags.append("out_of_earshot")
        return noticing.sneaking_past(table, PARTY, awake, *tags)


def attempt(table: Table) -> bool:
    """Rolls it. A failure wakes the foes, and tells them where the party is."""
    if contest(table).resolve(table, "Stealth") > 0:
        return True
    table.tell(Noted("They know that you are here.", warning=True))
    for side in range(len(table.fight.sides)):
        if side == PARTY or not (foes := sides.members(table, side)):
            continue
        for foe in foes:
            statuses.remove_granting(table, foe, "asleep")
        for member in sides.members(table, PARTY):
            sense: Sense = "sight" if senses.in_sight(table, side, member) else "hearing"
            senses.place(table, side, member, sense, notice=True)
    return False
