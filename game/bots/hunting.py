"""Picks a bot's next errand on a bounty: a piece of legwork, or a place at which to lie in wait.

Everything is weighed in percent of the reward. `Policy.legwork` says whether the bot chooses, does only what
it takes to find the lair, or does all that there is.
"""

from game.base.geometry import Tile
from game.bots.situation import Situation
from game.content.schema.campaign.legwork import FactKind
from game.view.campaign.dossier_records import DossierView, ErrandView

WORTH: dict[FactKind, float] = {"lair": 15, "round": 60, "bolt_hole": 20, "trait": 7, "crew": 1, "paper": 1}
# What it is worth to foil a trait or turn it to account, for one who must go into the lair.
ARRANGING = 20
WARNING = 12
HOUR = 1.0
# Hours that a bot would sooner wait in the open than go into a lair, where the whole crew is.
LAIR_HOURS = 40
# Hours that it will wait for a time of day at which the mark is weak.
WEAK_HOURS = 12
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
    legwork = [each for each in errands if (each.facts or each.arranges) and not each.rival]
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


def race_goal(situation: Situation) -> Tile | None:
    """The lair that a rival will reach soonest. It comes before all other work."""
    files = [file for file in situation.look.dossiers() if file.at_large and file.knows("lair")]
    raced = min(files, key=_deadline, default=None)
    if raced is None or _deadline(raced) == float("inf"):
        return None
    return next(quest.cell for quest in situation.campaign.quests if quest.id == raced.quest)


def should_bide(situation: Situation) -> bool:
    """Whether to wait outside a lair, because the mark will soon be at home at a known weak hour."""
    for file in situation.look.dossiers() if situation.policy.legwork != "none" else ():
        if any(haunt.haunt == "lair" and haunt.cell == situation.campaign.cell for haunt in file.haunts):
            soon = (file.now + 60 * hours for hours in range(WEAK_HOURS))
            weak = next((then for then in soon if file.haunt_at(then) == "lair" and _is_weak(file, then)), 0)
            if file.now < weak < _deadline(file) - 60:
                return True
    return False


def _is_weak(file: DossierView, minute: int) -> bool:
    return any(minute // 60 % 24 in fact.weak_hours for fact in file.facts)


def _deadline(file: DossierView) -> float:
    return min((rival.strikes_at for rival in file.rivals if rival.strikes_at), default=float("inf"))


def _best_ambush(file: DossierView, errands: list[ErrandView]) -> ErrandView | None:
    """The bot starts no fights in bars."""

    def cost(errand: ErrandView) -> tuple[bool, int]:
        hours = LAIR_HOURS if errand.haunt == "lair" else 0
        if _is_weak(file, errand.ends):
            hours -= WEAK_HOURS
        return errand.ends >= _deadline(file), errand.ends + 60 * hours

    return min((each for each in errands if each.haunt not in (None, "bar")), key=cost, default=None)


def _price(file: DossierView, errand: ErrandView, reward: int) -> float:
    hours = (errand.ends - file.now) / 60
    return (
        HOUR * hours
        + WARNING * errand.warning_chance
        + 100 * (errand.offer.credits + errand.share) / max(1, reward)
    )


def _profit(file: DossierView, errand: ErrandView, reward: int, ambush: ErrandView | None) -> float:
    worth, arranging = dict(WORTH), ARRANGING if errand.arranges else 0
    if ambush and ambush.haunt != "lair":
        worth["lair"] = worth["bolt_hole"] = 0
        arranging //= 2
    elif not file.knows("lair"):
        worth["lair"] *= 2
    gain = arranging + sum(worth[kind] for kind in errand.gives[: errand.facts])
    return (1 if errand.chance is None else errand.chance) * gain - _price(file, errand, reward)


def _way_to_lair(file: DossierView, legwork: list[ErrandView], reward: int) -> ErrandView | None:
    """The cheapest legwork for its chance of finding the lair. None once the lair is known."""
    finding = [each for each in legwork if "lair" in each.gives[: each.facts]]
    return min(finding, key=lambda each: _price(file, each, reward) / (each.chance or 1), default=None)
