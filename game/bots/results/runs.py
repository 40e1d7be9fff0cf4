"""Plays a bot's whole campaign, and records how it ended."""

import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from game.bots.party import gear_scores
from game.bots.playable import Playable
from game.bots.policies import POLICIES, move
from game.bots.results.tally import Tally, net_worth
from game.bots.situation import Situation
from game.content.story_scenes import story_scenes
from game.protocol.prompts import Over

Outcome = Literal["won", "dead", "timeout", "stopped", "stuck", "error"]

MAX_DAYS = 365
MAX_COMMANDS = 20_000
# A run that gives this many commands in one game day is stuck.
MAX_COMMANDS_A_DAY = 3000


@dataclass(frozen=True)
class Run:
    seed: str
    character: str
    template: str
    outcome: Outcome
    commands: int
    days: int
    fights: int
    act: int
    contracts: int
    cause: str  # the killer, the ending, or what went wrong
    state_hash: str
    scenes: list[str]
    story_scenes: list[str]
    damage: dict[str, int]  # done by the party, by source, the most first
    kills: int
    found: list[str]  # the parts and relics that the party came to carry, in that order
    main_weapon: str = ""  # the id of the weapon that the hero would fight with at the end, if any


def _play(
    game: Playable,
    policy: str,
    character: str | None,
    stop_after: int | None,
    last_day: int | None,
    tally: Tally,
) -> tuple[Outcome, str]:
    start = day_start = len(game.journal)
    day = game.day
    while not isinstance(game.prompt, Over):
        given = len(game.journal)
        if game.day != day:
            day, day_start = game.day, given
        if (stop_after is not None and given - start >= stop_after) or (last_day and day > last_day):
            return "stopped", ""
        if day > MAX_DAYS or given >= MAX_COMMANDS:
            return "timeout", ""
        if given - day_start >= MAX_COMMANDS_A_DAY:
            return "stuck", f"{MAX_COMMANDS_A_DAY} commands in one day"
        prompt = game.prompt
        if (events := move(game, policy, character)) is None:
            return "stuck", "no command leads anywhere new"
        tally.watch(game, prompt, events)
    campaign = game.campaign()
    if not (campaign and campaign.ending):
        return "dead", game.view().record.cause
    if tally.worth is None:
        tally.worth = net_worth(game)
    return "won", campaign.ending


def _main_weapon(game: Playable) -> str:
    situation = Situation(game, POLICIES["careful"])
    weapon = gear_scores.main_weapon(situation, situation.hero) if situation.view.party else None
    return weapon.page.partition(".")[2] if weapon else ""


def play(
    game: Playable,
    policy: str,
    character: str | None = None,
    stop_after: int | None = None,
    *,
    last_day: int | None = None,
    tally: Tally | None = None,
) -> Run:
    """Plays to the end, for `stop_after` more commands, or through `last_day`.

    An exception is not raised, but is reported as the outcome "error".
    """
    outcome: Outcome
    tally = tally or Tally()
    try:
        outcome, cause = _play(game, policy, character, stop_after, last_day, tally)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        outcome = "error"
        cause = f"{type(error).__name__}: {error} ({Path(frame.filename).name}:{frame.lineno})"
    view, campaign = game.view(), game.campaign()
    story = story_scenes(game.content)
    return Run(
        seed=view.seed,
        character=view.party[0].name if view.party else "",
        template=view.party[0].page.partition(".")[2] if view.party else "",
        outcome=outcome,
        commands=len(game.journal),
        days=view.day,
        fights=view.record.fights,
        act=campaign.act if campaign else 0,
        contracts=sum(q.kind != "story" and q.result == "done" for q in campaign.quests) if campaign else 0,
        cause=cause,
        state_hash=game.state_hash,
        scenes=tally.scenes,
        story_scenes=[scene for scene in tally.scenes if scene in story],
        damage=dict(tally.damage.by_source.most_common()),
        kills=sum(view.record.felled.values()),
        found=list(tally.found),
        main_weapon=_main_weapon(game),
    )
