"""The policies, what each would like to do now, and one move by any of them."""

from itertools import pairwise

from game.base.errors import Refusal, UnknownId, suggestion
from game.bots import choices, exploring, mashing, planning, random_policy, shopping, upkeep
from game.bots.fighting import Tactics
from game.bots.playable import Playable
from game.bots.situation import Policy, Situation, Wishes
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.events import Event
from game.protocol.prompts import Acting, Choice, Creating
from game.view.records import CampView

RANDOM = Policy(wary=False, shops=False, quests=False)
POLICIES = {
    "careful": Policy(wary=True, shops=True, quests=True),
    "masher": Policy(wary=True, shops=True, quests=True, mashes=True),
    "reckless": Policy(wary=False, shops=False, quests=True),
    "farmer": Policy(wary=True, shops=True, quests=False),
    "random": RANDOM,
}
# How far back it looks for a state that it has been in before.
MEMORY = 60


def _camping(now: Situation, camp: CampView) -> Wishes:
    yield from upkeep.in_camp(now, camp)
    if camp.caravan and now.style.shops:
        yield from shopping.sell(now, camp.caravan)
        yield from shopping.buy(now, camp.caravan)
    if not now.in_campaign:
        routes = sorted(camp.routes, key=lambda route: route.danger, reverse=not now.style.wary)
        yield from (route.travel.command for route in routes)
        return
    if now.style.quests:
        yield from planning.take_work(now)
    if camp.caravan and not now.here[do.Talk()] and now.dice.chance(exploring.CURIOSITY // 2):
        yield do.Talk()
    if now.campaign.level:
        yield do.Leave()
    yield from planning.travel(now)


def _wishes(now: Situation, character: str | None) -> Wishes:
    prompt = now.game.prompt
    if isinstance(prompt, Creating):
        draft = now.view.draft
        yield do.PickCharacter(character) if draft is None else do.AutoSpend() if draft.left else do.Begin()
        yield do.Begin()
    elif now.style is RANDOM:
        pass
    elif isinstance(prompt, Choice):
        yield from choices.wishes(now, prompt)
    elif isinstance(prompt, Acting):
        # Building the campaign's view is slow, and with a foe in sight there is no need to ask.
        field = now.view.field
        alone = field is not None and not field.blips and not any(token.side for token in field.tokens)
        level = now.campaign.level if alone and now.in_campaign else None
        if level and level.exploring:
            yield from exploring.on_level(now, level)
        elif now.style.mashes:
            yield from mashing.wishes(now)
        else:
            yield from Tactics(now).wishes()
    elif now.view.camp:
        yield from _camping(now, now.view.camp)
    yield from random_policy.wishes(now)


def _futile(game: Playable) -> set[Command]:
    """Commands that were given in this very state, and so lead back to it."""
    recent = game.journal[-MEMORY:]
    pairs = pairwise(recent)
    return {after.command for before, after in pairs if before.state_hash == recent[-1].state_hash}


def wishes(game: Playable, policy: str, character: str | None = None) -> Wishes:
    """The commands that the bot would like to give, best first. The game may refuse some of them."""
    if policy not in POLICIES:
        raise UnknownId(f"There is no policy '{policy}'.{suggestion(str(policy), POLICIES)}")
    # A question with one answer must be answered, however little that did last time.
    forced = isinstance(game.prompt, Choice) and sum(not o.reason for o in game.prompt.options) == 1
    tried = set() if forced else _futile(game)
    for command in _wishes(Situation(game, POLICIES[policy]), character):
        if command not in tried:
            tried.add(command)
            yield command


def move(game: Playable, policy: str, character: str | None = None) -> list[Event] | None:
    """Gives the game one command, and returns what came of it; None if there is nothing left to try."""
    for command in wishes(game, policy, character):
        try:
            return game.submit(command)
        except Refusal:
            continue
    return None
