"""Who is for hire in a bar, taking someone on, and letting them go.

A named companion is one actor for the whole campaign, made when a bar first deals them. They drift from town
to town, so one who is passed over or paid off can be met again.
"""

from msgspec.structs import replace

from game.base.errors import Refusal
from game.base.streams import Stream
from game.content.schema.fields import CHARACTERISTICS
from game.protocol import commands as do
from game.protocol.events import Noted
from game.rules import timetable, wording
from game.rules.campaign import company, facts
from game.rules.campaign.story import persons, quests
from game.rules.characters import create
from game.rules.companions import limits, roster
from game.rules.context import GameContext
from game.rules.effects.modifiers import max_lf
from game.rules.items import gear, market
from game.rules.journey import journey_of
from game.state.campaign.records import QuestState
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.words import ContentText

# One of them may be in the party already, which still leaves a choice.
SEATS = 3


def _role(name: str) -> str:
    """A companion's key among the campaign's characters."""
    return f"companion.{name}"


def find(ctx: GameContext, name: str) -> Actor | None:
    return persons.find(ctx, facts.campaign_state(ctx).characters.get(_role(name)))


def meet(ctx: GameContext, name: str) -> Actor:
    """Returns a companion who is still in the world, and makes them if they have not been met."""
    if actor := find(ctx, name):
        return actor
    entry = ctx.content.companion[name]
    actor = persons.roll_up(ctx, entry.template, _role(name), entry.art or name)
    wording.rename(ctx.content, actor, ContentText("companion", name))
    actor.scores = {score: entry.characteristics.get(score, 0) for score in CHARACTERISTICS}
    actor.skills, actor.abilities = dict(entry.skills), {entry.trick: 1}
    actor.disadvantages = [*ctx.content.template[entry.template].disadvantages, *entry.disadvantages]
    if entry.weapons:
        create.rearm(ctx, actor, entry.weapons)
    actor.items = [replace(item, belongs_to=actor.id) for item in actor.items]
    actor.face, actor.credits, actor.lf = entry.face, 0, max_lf(ctx, actor)
    facts.campaign_state(ctx).characters[_role(name)] = actor.id
    persons.keep(ctx, actor)
    return actor


def _out_of_the_story(ctx: GameContext, name: str) -> bool:
    if _role(name) not in facts.campaign_state(ctx).characters:
        return False
    actor = find(ctx, name)
    return actor is None or not actor.conscious or bool(actor.grudge) or limits.has_had_enough(ctx, name)


def dealt(ctx: GameContext) -> list[str]:
    """The ids of the companions who drink in this town at present, by the seed."""
    place, content = facts.here(ctx), ctx.content
    if place is None or not facts.in_town(ctx):
        return []
    period = ctx.world.day // facts.campaign_rules(ctx).restock_days
    order = Stream(ctx.world.setup.seed, f"bar {place.id} {period}").shuffled(list(content.companion))
    hirable = [name for name in order if content.companion[name].template in content.road.companions]
    seated = [name for name in hirable if not _out_of_the_story(ctx, name)][:SEATS]
    return [name for name in seated if name not in roster.in_party(ctx)]


def in_a_bar(ctx: GameContext) -> bool:
    trader = market.caravan(ctx)
    return trader is not None and "hires" in (trader.offers or ())


def for_hire(ctx: GameContext) -> list[tuple[Actor, int]]:
    """Those whom the party could hire here, each with their fee. A trader's own recruit comes first."""
    trader = market.caravan(ctx)
    found = [(trader.recruit, trader.fee)] if trader and trader.recruit else []
    for name in dealt(ctx) if in_a_bar(ctx) else ():
        if actor := find(ctx, name):
            dice, act = Stream(ctx.world.setup.seed, f"fee {name}"), facts.campaign_state(ctx).act
            found.append(
                (actor, facts.campaign_rules(ctx).hire_cost.value({"act": act}.__getitem__, dice.die))
            )
    return found


def check_hire(ctx: GameContext, command: do.Hire) -> tuple[Actor, int]:
    wanted = [each for each in for_hire(ctx) if command.who in (None, roster.id_of(ctx, each[0]))]
    if not wanted:
        raise Refusal("Nobody here is for hire." if command.who is None else "They are not for hire here.")
    if len(ctx.world.party) > ctx.content.road.max_companions:
        raise Refusal(f"You can lead at most {ctx.content.road.max_companions} companions.")
    recruit, fee = wanted[0]
    return recruit, market.check_afford(ctx, fee)


def hire(ctx: GameContext, command: do.Hire) -> None:
    recruit, fee = check_hire(ctx, command)
    ctx.hero.credits -= fee
    ctx.tell(Noted(f"{recruit.name} joins you for {fee}C."))
    if name := roster.id_of(ctx, recruit):
        take_on(ctx, name)
    elif trader := market.caravan(ctx):
        trader.recruit = None
        company.enlist(ctx, recruit)


def take_on(ctx: GameContext, name: str) -> None:
    """Puts a named companion in the party, and begins their story."""
    actor, entry = meet(ctx, name), ctx.content.companion[name]
    actor.lf = persons.lf_now(ctx, actor)
    persons.take_out(ctx, actor)
    actor.side, actor.faction, actor.tile = PARTY, None, ctx.hero.tile
    company.enlist(ctx, actor)
    earlier = quest_of(ctx, name)
    if earlier and earlier.result == "done":
        return
    task = quests.generate_quest(ctx, "quest", entry.quest, Stream(ctx.world.setup.seed, f"want {name}"))
    task.roles["patron"] = actor.id
    if entry.confides in facts.campaign_state(ctx).dealt:
        # Someone who is hired again does not tell their story twice.
        stages = ctx.content.quest[entry.quest].stages
        task.stage = next((key for key, stage in stages.items() if stage.event != entry.confides), task.stage)
    else:
        timetable.schedule_scene(ctx.world, 1, entry.confides, quests.cast_of(task))
    quests.take_on(ctx, task)


def quest_of(ctx: GameContext, name: str) -> QuestState | None:
    """The latest copy of the quest for a companion's want."""
    origin, tasks = ctx.content.companion[name].quest, facts.campaign_state(ctx).tasks.values()
    return next((task for task in reversed(tasks) if (task.kind, task.origin) == ("quest", origin)), None)


def check_dismiss(ctx: GameContext, command: do.Dismiss) -> Actor:
    if command.companion not in ctx.world.party[1:]:
        raise Refusal("That is not one of your companions.")
    if not in_a_bar(ctx):
        raise Refusal("A companion can be paid off only in a bar.")
    if owed := facts.campaign_state(ctx).arrears:
        raise Refusal(f"You owe {owed}C in wages, which are settled at midnight or at the gate.")
    return ctx.world.actors[command.companion]


def dismiss(ctx: GameContext, command: do.Dismiss) -> None:
    actor = check_dismiss(ctx, command)
    ctx.tell(Noted(f"You pay {actor.name} off."))
    let_go(ctx, actor)


def let_go(ctx: GameContext, actor: Actor) -> None:
    """Takes someone out of the party while no map is open. They put down whatever was not their own."""
    lent = [
        item
        for item in actor.items
        if item.belongs_to is None and item.host is None and not ctx.content.item[item.kind].implant
    ]
    for item in lent:
        journey_of(ctx).spoils += gear.remove_with_fittings(actor, item)
    if lent:
        gear.stow_unsupported(ctx, actor)
        ctx.tell(Noted(f"{actor.name} leaves what you lent them on the ground."))
    persons.leave_party(ctx, actor)
