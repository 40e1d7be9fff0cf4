"""Picks a bot's next errand on a bounty: a piece of legwork, or a place at which to lie in wait.

Everything is weighed in percent of the reward. `Policy.legwork` says whether the bot chooses, does only what
it takes to find the lair, or does all that there is.
"""

from game.bots.situation import Situation
from game.content.schema.legwork import FactKind
from game.view.campaign.dossier_records import DossierView, ErrandView

WORTH: dict[FactKind, float] = {"lair": 15, "round": 60, "bolt_hole": 20, "trait": 7, "crew": 1, "paper": 1}
WARNING = 12
HOUR = 1.0
# Hours that a bot would sooner wait in the open than go into a lair, where the whole crew is.
LAIR_HOURS = 40
# Hours that it keeps in hand before a rival strikes, to get from the legwork to the mark.
MARGIN = 30


def next_errand(situation: Situation) -> ErrandView | None:
    """The errand to go on, or None if there is no bounty or the bot should go into the lair."""
    files = [file for file in situation.look.dossiers() if file.at_large]
    if not (files and situation.policy.quests):
        return None
    file = min(files, key=_deadline)
    reward = next(quest.reward for quest in situation.campaign.quests if quest.id == file.quest)
    errands = [each for each in situation.look.errands(file.quest) if not each.offer.reason]
    legwork = [each for each in errands if each.facts and not each.rival]
    if situation.policy.legwork == "none":
        return _way_to_lair(file, legwork, reward)
    if situation.policy.legwork == "all" and legwork:
        return min(legwork, key=lambda each: each.arrives)
    ambush = _best_ambush(file, errands)
    in_time = [each for each in legwork if each.ends + 60 * MARGIN < _deadline(file)]
    best = max(in_time, key=lambda each: _profit(file, each, reward, ambush), default=None)
    if best and _profit(file, best, reward, ambush) > 0:
        return best
    if ambush is None:
        return _way_to_lair(file, legwork, reward)
    at_the_door = ambush.haunt == "lair" and ambush.ends == file.now
    return None if at_the_door else ambush


def _deadline(file: DossierView) -> float:
    return min((rival.strikes_at for rival in file.rivals if rival.strikes_at), default=float("inf"))


def _best_ambush(file: DossierView, errands: list[ErrandView]) -> ErrandView | None:
    """The bot starts no fights in bars."""

    def cost(errand: ErrandView) -> tuple[bool, int]:
        return errand.ends >= _deadline(file), errand.ends + (
            60 * LAIR_HOURS if errand.haunt == "lair" else 0
        )

    return min((each for each in errands if each.haunt not in (None, "bar")), key=cost, default=None)


def _price(file: DossierView, errand: ErrandView, reward: int) -> float:
    hours = (errand.ends - file.now) / 60
    return HOUR * hours + WARNING * errand.warning_chance + 100 * errand.offer.credits / max(1, reward)


def _profit(file: DossierView, errand: ErrandView, reward: int, ambush: ErrandView | None) -> float:
    worth = dict(WORTH)
    if ambush and ambush.haunt != "lair":
        worth["lair"] = worth["bolt_hole"] = 0
    elif not file.knows("lair"):
        worth["lair"] *= 2
    gain = sum(worth[kind] for kind in errand.gives[: errand.facts])
    return (1 if errand.chance is None else errand.chance) * gain - _price(file, errand, reward)


def _way_to_lair(file: DossierView, legwork: list[ErrandView], reward: int) -> ErrandView | None:
    """The cheapest legwork for its chance of finding the lair. None once the lair is known."""
    finding = [each for each in legwork if "lair" in each.gives[: each.facts]]
    return min(finding, key=lambda each: _price(file, each, reward) / (each.chance or 1), default=None)
