"""How the careful bot handles its companions: it commands them in a fight, and lets them be outside one."""

from game.bots.situation import Candidates, Situation
from game.protocol import commands as do


def take_command(situation: Situation) -> Candidates:
    party = situation.view.party
    yield from (do.Direct(member.id, True) for member in party[1:] if member.lf and not member.commanded)


def release(situation: Situation) -> Candidates:
    yield from (do.Direct(member.id, False) for member in situation.view.party[1:] if member.commanded)
