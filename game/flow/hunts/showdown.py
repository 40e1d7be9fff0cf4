"""A fight with a mark: making it about them once they join it, and what comes of it for any contract."""

from game.base.geometry import Tile
from game.flow.hunts import lairs
from game.protocol.events import Noted
from game.rules.campaign import facts, levels
from game.rules.campaign.story import quests
from game.rules.combat import end_rules, sides
from game.rules.context import GameContext
from game.rules.effects.modifiers import max_lf
from game.rules.hunts import fates, rounds, traits, verdicts
from game.rules.objectives.progress import ObjectiveProgress
from game.rules.stealth import alertness
from game.state.campaign.hunt import BOLT_HOLE, Hunt
from game.state.campaign.records import QuestState
from game.state.characters.actor import Actor
from game.state.combat.objective import ObjectiveState
from game.state.map.local_map import PARTY


def review(ctx: GameContext) -> bool:
    """Makes the fight about a mark who has joined it. Returns whether it is about one."""
    fight = ctx.map.fight
    if fight is None or fight.outcome:
        return False
    for task, hunt, mark in fates.under_way(ctx):
        if task.fate != "at_large":
            continue
        marked = fight.objective.mark if fight.objective else None
        # While the double is in the fight, the party cannot tell which is which.
        faces = [actor for actor in (traits.undetected_double(ctx, hunt), mark) if actor]
        fighting = [actor for actor in faces if _is_fighting(ctx, actor)]
        if not fighting:
            continue
        if marked not in [actor.id for actor in faces]:
            _set_objective(ctx, task, hunt, fighting[0])
        fates.yield_for_beloved(ctx, hunt, mark)
        return True
    return False


def _is_fighting(ctx: GameContext, actor: Actor) -> bool:
    return actor.id in ctx.world.actors and not actor.bystander and actor.side in ctx.fight.foe_sides


def _bolt_hole_here(ctx: GameContext, task: QuestState, hunt: Hunt) -> Tile | None:
    campaign, lair = facts.campaign_state(ctx), hunt.lair
    at_lair = rounds.is_on(task) and campaign.inside == rounds.spot_of(task, "lair").place
    return lair.bolt_hole if at_lair and lair and lair.depth == campaign.depth else None


def _is_stopped_up(ctx: GameContext, hunt: Hunt) -> bool:
    level = levels.current(ctx)
    return BOLT_HOLE in hunt.known or bool(level and hunt.lair and lairs.is_wedged(level, hunt.lair))


def _take_fright(ctx: GameContext, task: QuestState, hunt: Hunt, mark: Actor) -> None:
    """Sends to the bolt-hole a mark who is at home and has heard a fight that they had no part in."""
    way_out = _bolt_hole_here(ctx, task, hunt)
    if way_out is None or _is_stopped_up(ctx, hunt) or hunt.bolting or not sides.standing(ctx, mark):
        return
    if not ctx.has(mark, "asleep") and (mark.alertness != "unwary" or ctx.fight.alarms):
        alertness.calm(ctx, mark)
        alertness.remember(mark, wary=True)
        hunt.raided = hunt.bolting = True
        mark.errand, mark.schedule = way_out, None
        ctx.tell(Noted(f"{mark.name} has heard you, and is making for a bolt-hole. Hurry.", warning=True))


def _set_objective(ctx: GameContext, task: QuestState, hunt: Hunt, marked: Actor) -> None:
    campaign, wanted = facts.campaign_state(ctx), traits.wanted_of(ctx, task)
    way_out = _bolt_hole_here(ctx, task, hunt)
    if way_out and _is_stopped_up(ctx, hunt):
        ctx.tell(Noted(f"You have stopped up the bolt-hole. {marked.name} has nowhere to run."))
        way_out = None
    name = wanted.bolt if way_out and wanted.bolt else wanted.stand
    foes, danger = len(sides.members(ctx, marked.side)), facts.danger_at(ctx, campaign.cell)
    state = ObjectiveState(name, ctx.hero.tile, marked.tile, 1, foes, danger, zone=way_out, mark=marked.id)
    state.counted_round, state.distance = ctx.map.round, ctx.metres(ctx.hero.tile, marked.tile)
    ctx.fight.objective, ctx.map.standing_order = state, None
    objective = ctx.content.objective[name]
    order = ObjectiveProgress(ctx, state).worded(objective.order)
    ctx.tell(Noted(f"{objective.name}: {order}", f"objective.{name}", warning=True))


def settle(ctx: GameContext, fought_for: QuestState | None) -> None:
    """Records a finished fight in the contracts that it bears on, and decides the fate of a mark in it."""
    campaign, foes = facts.campaign_state(ctx), end_rules.foes(ctx)
    if ctx.fight.outcome == "avoided":
        return
    ids = {foe.id for foe in foes}
    for task in quests.under_way(ctx):
        spot = quests.spot_of(ctx, task)
        here = spot is not None and facts.cell_of(ctx, spot) == campaign.cell
        if task.kind == "contract" and (
            here or task is fought_for or not ids.isdisjoint(task.roles.values())
        ):
            _note_conduct(ctx, task, foes)
    for task, hunt, mark in fates.under_way(ctx):
        traits.note_beaten(ctx, hunt)
        if task.fate == "alive" and mark.gone == "dead":
            task.fate = "dead"
        if task.fate == "at_large" and not ids.isdisjoint(task.roles.values()):
            _decide(ctx, task, hunt, mark, fought=mark.id in ids)
        if mark.id in ctx.world.actors and mark.id not in ids:
            _take_fright(ctx, task, hunt, mark)


def _note_conduct(ctx: GameContext, task: QuestState, foes: list[Actor]) -> None:
    conduct = verdicts.conduct_of(task)
    conduct.fights += 1
    # Those who fell in an earlier fight here are still on the map, and still on their side.
    fallen = [foe.id for foe in foes if not foe.lf and ctx.has(foe, "human")]
    conduct.felled = list(dict.fromkeys([*conduct.felled, *fallen]))
    others = [a for a in ctx.world.actors.values() if a.id not in task.roles.values()]
    hurt = [a.id for a in others if a.peaceful and a.vigil and a.lf < max_lf(ctx, a)]
    conduct.bystanders = list(dict.fromkeys([*conduct.bystanders, *hurt]))


def _decide(ctx: GameContext, task: QuestState, hunt: Hunt, mark: Actor, fought: bool) -> None:
    fight, skittish = ctx.fight, traits.wanted_of(ctx, task).skittish
    held = not facts.campaign_state(ctx).routed and fight.outcome != "defeated"
    hunt.raided = True
    double = traits.undetected_double(ctx, hunt, beaten=True)
    if double and held:
        hunt.known += [member.trait for member in hunt.crew if member.double and member.trait]
        ctx.tell(Noted(f"The scar comes off on your thumb. This is not {mark.name}.", warning=True))
        traits.bestow(ctx, hunt, mark)
    if mark.id not in ctx.world.actors:
        hunt.scared_off = skittish
    elif not fought:
        if mark.bystander and sides.standing(ctx, mark):
            alertness.remember(mark, wary=True)
    elif mark.gone == "dead" or (held and mark.gone is None and not sides.standing(ctx, mark)):
        fates.secure(ctx, task, mark)
    elif mark.lf and mark.side != PARTY:
        # After a fight that the party has won, a mark who is still on their feet has been driven off.
        gone = mark.gone == "fled" or fight.outcome == "won"
        if gone and quests.stage_of(ctx, task).if_beaten:
            fates.put_out(ctx, task, mark)
        elif hunt.escapes or (gone and skittish):
            fates.get_away(ctx, task, mark)
        elif gone:
            hunt.passed_until = ctx.world.minutes + 60
            ctx.tell(Noted(f"{mark.name} has run, but has nowhere else to go and will be back."))
