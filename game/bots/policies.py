"""The named bot policies, and the entry points that ask one for a command.

`candidates` looks at the game's prompt and asks the module that handles it: `choices` for a question,
`thinking`, `fighting` or `mashing` in a fight, `exploring` on a level, and `upkeep`, `shopping` and
`planning` in camp. The quiet policy asks `quiet/` first. Random legal commands come last, as a fallback.
`move` submits the first candidate that the game accepts.
"""

from itertools import pairwise

from game.base.errors import Refusal, UnknownId, suggestion
from game.bots import choices, exploring, planning, random_policy
from game.bots.combat import mashing, teamwork
from game.bots.combat.fighting import Tactics
from game.bots.combat.thinking import ThinkingTactics
from game.bots.party import body_changes, relics, shopping, upkeep, workbench
from game.bots.playable import Playable
from game.bots.quiet import choosing, timing
from game.bots.quiet.prowling import Prowl
from game.bots.quiet.sparing import SparingTactics
from game.bots.situation import Candidates, Policy, Situation
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.events import Event
from game.protocol.prompts import Acting, Choice, Creating
from game.view.records import CampView

RANDOM = Policy(wary=False, shops=False, quests=False)
POLICIES = {
    "careful": Policy(wary=True, shops=True, quests=True),
    "masher": Policy(wary=True, shops=True, quests=True, mashes=True),
    "quiet": Policy(wary=True, shops=True, quests=True, quiet=True),
    "loner": Policy(wary=True, shops=True, quests=True, hires=False),
    "hasty": Policy(wary=True, shops=True, quests=True, legwork="none"),
    "thorough": Policy(wary=True, shops=True, quests=True, legwork="all"),
    "reckless": Policy(wary=False, shops=False, quests=True),
    "farmer": Policy(wary=True, shops=True, quests=False),
    "random": RANDOM,
}
# How many commands back a bot looks for a repeat of the current game state, to avoid going in circles.
MEMORY = 60


def _camp_candidates(situation: Situation, camp: CampView) -> Candidates:
    yield from upkeep.in_camp(situation, camp)
    if situation.policy.shops:
        yield from relics.in_camp(situation)
        yield from workbench.candidates(situation)
    if camp.caravan and situation.policy.shops:
        yield from shopping.sell(situation, camp.caravan)
        yield from body_changes.in_shop(situation, camp.caravan)
        yield from shopping.buy(situation, camp.caravan)
    if not situation.in_campaign:
        routes = sorted(camp.routes, key=lambda route: route.danger, reverse=not situation.policy.wary)
        yield from (route.travel.command for route in routes)
        return
    if situation.policy.quests:
        yield from planning.accept_contracts(situation)
    if camp.caravan and not situation.here[do.Talk()] and situation.rng.chance(exploring.CURIOSITY // 2):
        yield do.Talk()
    if situation.campaign.level:
        yield do.Leave()
    yield from planning.travel(situation)


def _all_candidates(situation: Situation, character: str | None) -> Candidates:
    """All candidates for the current prompt, including repeats and commands that have proved futile."""
    prompt = situation.game.prompt
    if isinstance(prompt, Creating):
        draft = situation.view.draft
        yield do.PickCharacter(character) if draft is None else do.AutoSpend() if draft.left else do.Begin()
        yield do.Begin()
    elif situation.policy is RANDOM:
        pass
    elif isinstance(prompt, Choice):
        if prompt.topic == "aftermath" and situation.in_campaign and situation.campaign.level:
            yield from upkeep.search_the_fallen(situation)
        if situation.policy.quiet:
            yield from choosing.candidates(situation, prompt)
        yield from choices.candidates(situation, prompt, body_changes.preference)
    elif isinstance(prompt, Acting):
        # Building the campaign's view is slow, and with foes after the party there is no need to ask.
        field = situation.view.field
        calm = field is not None and not field.hunted
        level = situation.campaign.level if calm and situation.in_campaign else None
        if level and level.exploring:
            if situation.policy.quiet:
                yield from Prowl(situation, level).candidates()
            yield from teamwork.release(situation)
            yield from exploring.on_level(situation, level)
        elif situation.policy.quiet:
            yield from SparingTactics(situation).candidates()
        elif situation.policy.mashes:
            yield from mashing.candidates(situation)
        elif situation.policy.thinks:
            yield from ThinkingTactics(situation).candidates()
        else:
            yield from Tactics(situation).candidates()
    elif situation.view.camp:
        in_camp = _camp_candidates(situation, situation.view.camp)
        yield from timing.at_a_site(situation, in_camp) if situation.policy.quiet else in_camp
    yield from random_policy.candidates(situation)


def _futile(game: Playable) -> set[Command]:
    """Commands that were recently given in exactly this game state, and so only lead back to it."""
    recent = game.journal[-MEMORY:]
    pairs = pairwise(recent)
    return {after.command for before, after in pairs if before.state_hash == recent[-1].state_hash}


def candidates(game: Playable, policy: str, character: str | None = None) -> Candidates:
    """The commands that the bot would like to give, best first. The game may refuse some of them."""
    if policy not in POLICIES:
        raise UnknownId(f"There is no policy '{policy}'.{suggestion(str(policy), POLICIES)}")
    # If a question has only one answer, the bot must give it even if it changed nothing last time.
    forced = isinstance(game.prompt, Choice) and sum(not o.reason for o in game.prompt.options) == 1
    tried = set() if forced else _futile(game)
    for command in _all_candidates(Situation(game, POLICIES[policy]), character):
        if command not in tried:
            tried.add(command)
            yield command


def move(game: Playable, policy: str, character: str | None = None) -> list[Event] | None:
    """Submits the first candidate that the game accepts, and returns its events, or None if all fail."""
    for command in candidates(game, policy, character):
        try:
            return game.submit(command)
        except Refusal:
            continue
    return None
