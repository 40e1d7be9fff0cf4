"""Where a mark is at a given time. Nothing is moved or stored: it all follows from the round."""

from game.content.schema.campaign.hunts import ROUND_HOURS, Haunt, Whereabouts
from game.state.campaign.hunt import Hunt
from game.state.campaign.records import QuestState, Spot

# The key of each haunt in `QuestState.spots`.
SPOTS: dict[Haunt, str] = {"lair": "goal", "bar": "lead", "well": "other", "road": "road"}


def haunt_at(hunt: Hunt, minute: int) -> Whereabouts:
    """Where the round has the mark at a minute of the world's clock."""
    hour = minute // 60 % ROUND_HOURS
    begun = [stop for stop in hunt.round if stop.hour <= hour]
    return (begun or hunt.round)[-1].at


def spot_of(task: QuestState, haunt: Haunt) -> Spot:
    return task.spots[SPOTS[haunt]]


def hours_until(hunt: Hunt, haunt: Haunt, minute: int) -> int | None:
    """The hours until the mark is next at a haunt: 0 if they are there, and None if they never go."""
    return next((n for n in range(ROUND_HOURS) if haunt_at(hunt, minute + 60 * n) == haunt), None)


def stay_ends(hunt: Hunt, minute: int) -> int:
    """The minute at which the mark leaves the haunt that they are at."""
    here, on_the_hour = haunt_at(hunt, minute), minute - minute % 60
    later = (on_the_hour + 60 * n for n in range(1, ROUND_HOURS))
    return next((then for then in later if haunt_at(hunt, then) != here), on_the_hour + 60 * ROUND_HOURS)


def is_on(task: QuestState) -> bool:
    """Whether the task is a hunt whose mark is free, and keeps to the round."""
    hunt = task.hunt
    return hunt is not None and task.result is None and task.fate == "at_large" and not hunt.escapes


def whereabouts(task: QuestState, minute: int) -> Haunt | None:
    """Where the mark can be met, or None if they are riding, have been taken or have left the round."""
    if task.hunt is None or not is_on(task):
        return None
    haunt = haunt_at(task.hunt, minute)
    if haunt == "riding" or (haunt == "lair" and task.hunt.scared_off):
        return None
    return haunt
