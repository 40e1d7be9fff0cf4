"""When the quiet bot goes into a site, and how often it tries again."""

from game.bots import planning
from game.bots.quiet.choosing import RETREATS
from game.bots.situation import Candidates, Situation, count_of, health
from game.protocol import commands as do

# Most people are in bed from the first of these hours until the second.
BEDTIME, RISING = 23, 4
# It waits no longer than this for the night, and not at all for a contract with fewer days left than this.
LONGEST_WAIT, DAYS_TO_SPARE = 12, 3


def at_a_site(situation: Situation, careful: Candidates) -> Candidates:
    """Passes on the careful bot's candidates in camp, but waits for night before it enters a site.

    It keeps command of its companions, who would otherwise shoot before it could talk.
    """
    for command in careful:
        if isinstance(command, do.Enter | do.Abandon | do.Go) and situation.campaign.level is None:
            yield from _wait_and_enter(situation)
        if not (isinstance(command, do.Direct) and not command.on):
            yield command


def _wait_and_enter(situation: Situation) -> Candidates:
    campaign, entered = situation.campaign, count_of(situation.here, do.Enter)
    quests = [
        q for q in planning.active_quests(situation) if q.cell == campaign.cell and q.inside and q.ready
    ]
    if not quests or entered > RETREATS or (entered and planning.urgent_service(situation)):
        return
    hour = situation.view.minute // 60
    wait = 0 if hour < RISING else BEDTIME - hour
    pressed = any(q.days_left is not None and q.days_left < DAYS_TO_SPARE for q in quests)
    thirsty = campaign.water is not None and campaign.water <= 1
    if 0 < wait <= LONGEST_WAIT and not (pressed or thirsty):
        yield do.Rest(min(wait, situation.content.road.max_rest_hours))
    if health(situation.hero) >= 0.4:
        yield do.Enter(entered % 2)
