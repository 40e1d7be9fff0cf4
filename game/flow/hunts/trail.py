"""Hunts on the overworld: meeting a mark in the open, losing one, and the scenes of a prisoner's road."""

from game.flow.campaign import narrator
from game.protocol.events import Noted, Stopped
from game.rules.campaign import facts
from game.rules.campaign.story import quests
from game.rules.context import GameContext
from game.rules.hunts import fates, rounds, traits
from game.state.campaign.hunt import ROUND, Hunt
from game.state.campaign.records import QuestState
from game.state.steps import BattleStep


def take_stock(ctx: GameContext) -> None:
    """Settles a hunt whose mark has died meanwhile, or whose lair the party has raided and left."""
    for task, hunt, mark in fates.under_way(ctx):
        if mark.gone == "dead" and task.fate == "at_large":
            fates.secure(ctx, task, mark)
        elif mark.gone == "dead":
            task.fate = "dead"
        elif rounds.is_on(task) and hunt.raided and traits.wanted_of(ctx, task).skittish:
            if mark.grudge:
                fates.get_away(ctx, task, mark)
            else:
                ctx.tell(Noted(f"{mark.name} hears of your raid, and leaves the district.", warning=True))
                quests.finish(ctx, task, "failed")


def meet(ctx: GameContext) -> bool:
    """Opens an encounter with a mark whose round has them in the party's cell. Returns whether it did.

    Only a hunter who knows the round is hidden in time. Any other is seen from afar.
    """
    campaign, minute = facts.campaign_state(ctx), ctx.world.minutes
    for task, hunt, mark in fates.under_way(ctx) if campaign.inside is None else ():
        haunt = rounds.whereabouts(task, minute)
        if haunt not in ("well", "road") or minute < hunt.passed_until:
            continue
        if facts.cell_of(ctx, rounds.spot_of(task, haunt)) != campaign.cell:
            continue
        hunt.passed_until = rounds.stay_ends(hunt, minute)
        if ROUND not in hunt.known:
            ctx.tell(Stopped(f"A rider on the skyline sees you and turns back. That was {mark.name}."))
            fates.warn(ctx, task)
            continue
        doing = "has come for water" if haunt == "well" else "is coming up the track"
        ctx.tell(Stopped(f"{mark.name} {doing}."))
        step = BattleStep(
            quests.cast_of(task),
            foes=[],
            allies=[],
            target=True,
            first="party",
            close=True,
            won=None,
            otherwise=None,
            crew=[actor.id for member, actor in traits.crew_about(ctx, hunt) if member.escorts],
        )
        ctx.push(step)
        return True
    return False


def with_prisoner(ctx: GameContext, camped: bool = False) -> bool:
    """Plays the next scene of a prisoner's road, after a cell or a night. Returns whether there was one."""
    for task, hunt, _ in fates.under_way(ctx) if not facts.in_town(ctx) else ():
        if task.fate == "alive" and quests.stage_of(ctx, task).follows:
            wanted = traits.wanted_of(ctx, task)
            scenes = [wanted.at_night] if camped else wanted.on_the_way
            if any(_play_once(ctx, task, hunt, name) for name in scenes if name):
                return True
    return False


def _play_once(ctx: GameContext, task: QuestState, hunt: Hunt, name: str) -> bool:
    if name in hunt.told or not narrator.conditions_met(ctx, name, quests.cast_of(task)):
        return False
    hunt.told.append(name)
    narrator.play(ctx, name, quests.cast_of(task))
    return True
