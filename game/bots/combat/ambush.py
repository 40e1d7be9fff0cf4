"""How the careful bot opens on someone who has not noticed it. A foe who survives raises the alarm."""

from game.bots.situation import Candidates, Situation, open_offers
from game.view.records import Token

# Another opening must add this much to the chance of dropping the foe.
CLEAR_GAIN = 0.12


def better_opening(situation: Situation, foe: Token, chance: float) -> Candidates:
    """Sets off an object, or takes aim, if that beats an attack that has this chance to drop the foe."""
    if not situation.policy.thinks:
        return
    for offer in open_offers(situation.look.offers(foe.id)):
        if offer.role == "object":
            forecasts = situation.look.preview(offer.command).forecasts
            party = {member.id for member in situation.view.party}
            spares_friends = not any(each.target in party for each in forecasts)
            if spares_friends and sum(each.down for each in forecasts) >= chance + CLEAR_GAIN:
                yield offer.command
        elif offer.manoeuvre == "aim" and foe.alertness == "unwary":
            shifts = situation.look.preview(offer.command).shifts
            if any(shift.after.down >= chance + CLEAR_GAIN for shift in shifts if not shift.theirs):
                yield offer.command
