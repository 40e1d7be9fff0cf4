"""Which of the people for hire a bot takes on."""

from game.bots.party import gear_scores
from game.bots.situation import Candidates, Situation, open_offers
from game.protocol import commands as do
from game.view.records import CaravanView, Sheet


def _appeal(situation: Situation, sheet: Sheet) -> float:
    """A rough score for staying on their feet and hitting back."""
    gun = gear_scores.best(situation, sheet, "gun")
    harm = gear_scores.item_score(situation, sheet, gun) if gun else 0
    return sheet.max_lf.value + 2 * sheet.ar.value + 3 * harm


def candidates(situation: Situation, shop: CaravanView) -> Candidates:
    if shop.hiring:
        hires = sorted(shop.hiring.hires, key=lambda hire: -_appeal(situation, hire.sheet))
        yield from (hire.offer.command for hire in hires if not hire.offer.reason)
    elif any(offer.command == do.Hire() for offer in open_offers(shop.services)):
        yield do.Hire()
