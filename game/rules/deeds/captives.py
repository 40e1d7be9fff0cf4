"""Those whom the hero has subdued or is dragging, and what a level's people put right.

A status with the mark `subdued` holds someone out of action until it runs out, until the hero stops covering
them, or until a friend who is searching gets to them.
"""

from msgspec.structs import replace

from game.base.geometry import Tile, adjacent
from game.protocol.events import Noted
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.map import changes, positioning
from game.rules.people import hostility
from game.rules.perception import senses
from game.rules.stealth import alertness
from game.state.characters.actor import ActiveStatus, Actor

# Someone who is subdued for a time is seen to stir this many rounds before the end.
_WARNING_ROUNDS = 5


def marked(ctx: GameContext, actor: Actor, mark: str) -> ActiveStatus | None:
    """The actor's status that has a mark, if any."""
    return next((each for each in actor.statuses if mark in ctx.content.status[each.kind].marks), None)


def drop_marked(ctx: GameContext, actor: Actor, mark: str) -> None:
    if status := marked(ctx, actor, mark):
        statuses.remove(ctx, actor, status.kind)


def subdue(ctx: GameContext, actor: Actor, kind: str, rounds: int | None, within: int) -> None:
    """Puts someone out of action. With `within`, it holds only while the hero is that near, and in sight."""
    actor.statuses = [s for s in actor.statuses if "yielded" not in ctx.content.status[s.kind].grants]
    statuses.apply(ctx, actor, kind, rounds, level=within)
    actor.alertness, actor.alert_tile, actor.errand = "unwary", None, None
    alertness.remember(actor, running_for=None, sighted=None, startled=False)
    hostility.hold_grudge(ctx, actor, "assault")


def dragged(ctx: GameContext) -> Actor | None:
    status = marked(ctx, ctx.hero, "dragging")
    return ctx.world.actors.get(status.source or 0) if status else None


def follow_step(ctx: GameContext, left: Tile) -> None:
    """After the hero's step, ends any peeking and pulls whoever is dragged onto the tile that was left."""
    drop_marked(ctx, ctx.hero, "peeking")
    if body := dragged(ctx):
        positioning.set_down(ctx, body, left)
        alertness.remember(body, hidden=False, found=False)
        senses.refresh(ctx, body)


def is_concealed(finder: Actor, body: Actor) -> bool:
    """Whether a hidden body escapes the finder. Only someone who is stirred, and beside it, looks there."""
    if not (body.vigil and body.vigil.hidden):
        return False
    return finder.alertness == "unwary" or not adjacent(finder.tile, body.tile)


def pass_round(ctx: GameContext) -> None:
    """Lets the subdued come round, bolt or be freed."""
    for actor in list(ctx.index.group("subdued")):
        status = marked(ctx, actor, "subdued")
        if status is None:
            continue
        if friend := _rescuer(ctx, actor):
            _set_free(ctx, actor, status, f"{ctx.seen_name(friend)} gets {actor.name} back on their feet.")
        elif status.level and not _is_covered(ctx, actor, status.level):
            _set_free(ctx, actor, status, f"{actor.name} is no longer covered, and comes after you.")
        elif status.rounds == 1:
            _set_free(ctx, actor, status, f"{actor.name} comes round.")
        elif status.rounds:
            older = replace(status, rounds=status.rounds - 1)
            actor.statuses = [older if each is status else each for each in actor.statuses]
            if older.rounds == _WARNING_ROUNDS:
                ctx.tell(Noted(f"{actor.name} is starting to stir.", warning=True), actor)


def catch_up(ctx: GameContext, actor: Actor, rounds: int) -> None:
    """As a level opens after that many rounds, frees someone whom only time or the hero was holding."""
    status = marked(ctx, actor, "subdued")
    if status and rounds and (status.level or (status.rounds and status.rounds <= rounds)):
        actor.statuses = [each for each in actor.statuses if each is not status]
    if actor.vigil and (actor.vigil.hidden or actor.vigil.found) and sides.standing(ctx, actor):
        alertness.remember(actor, hidden=False, found=False)


def _is_covered(ctx: GameContext, actor: Actor, metres: int) -> bool:
    hero = ctx.hero
    return (
        hero.conscious
        and ctx.metres(hero.tile, actor.tile) <= metres
        and ctx.grid.clear(hero.tile, actor.tile)
    )


def _rescuer(ctx: GameContext, captive: Actor) -> Actor | None:
    if not (captive.vigil and captive.vigil.found):
        return None
    beside = alertness.bystanders_near(ctx, captive.tile, ctx.rules.scale.tile)
    friends = ctx.lacking(beside, "handless", "asleep")
    return next((each for each in friends if each.side == captive.side and each.alertness != "unwary"), None)


def _set_free(ctx: GameContext, actor: Actor, status: ActiveStatus, news: str) -> None:
    ctx.tell(Noted(news, f"status.{status.kind}", warning=True), actor)
    statuses.remove(ctx, actor, status.kind)
    if dragged(ctx) is actor:
        drop_marked(ctx, ctx.hero, "dragging")
    alertness.remember(actor, hidden=False, found=False, wary=True)
    alertness.stir(ctx, actor, ctx.hero.tile if status.level else actor.tile, "attack", "searching")


def relight(ctx: GameContext, actor: Actor, tile: Tile) -> None:
    """Has someone who came to look at a tile light the lamp there, if it was only put out."""
    working = ctx.grid.kind(tile).worked
    if (
        working
        and working.becomes
        and ctx.content.terrain[working.becomes].glow
        and not ctx.has(actor, "handless")
    ):
        changes.change_tile(ctx, tile, working.becomes)
        ctx.tell(Noted(f"{actor.name} lights it again.", tile=tile), actor)
