"""The story's people: making one, finding one, and moving them on and off the map.

A person is an `Actor`, and everything else in the story holds only their id. They are in `World.actors`,
which means with the party or on the open map, on a closed level, or in `CampaignState.offstage`. An offstage
actor is saved again only when that mapping is replaced, so call `keep` after changing one.
"""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from game.base.geometry import Tile
from game.base.streams import Stream, derive_seed
from game.protocol.rolls import total
from game.rules import timetable, wording
from game.rules.campaign import facts
from game.rules.characters import create
from game.rules.characters.stats import healing_terms
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.effects.modifiers import max_lf
from game.state.campaign.records import OffstageActor, QuestState
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import BattleStep, SceneStep, Step
from game.state.words import ContentText, Verbatim
from game.state.world import World


def make(
    ctx: GameContext, picks: Stream, origin: str | None = None, art: str = "", woman: bool | None = None
) -> Actor:
    """Makes a named person offstage, from a creature or a template. By default they are a plain stranger."""
    actor = roll_up(ctx, origin, unused_name(ctx, picks, woman), art)
    keep(ctx, actor)
    return actor


def roll_up(ctx: GameContext, origin: str | None, name: str, art: str = "") -> Actor:
    """Rolls up a person who is kept nowhere yet. Their dice are their own, so no other roll is shifted."""
    world = ctx.world
    setup = replace(world.setup, seed=str(derive_seed(world.setup.seed, "person", name)))
    apart = GameContext(World(setup, last_id=world.last_id), ctx.content)
    origin = origin or stranger(ctx)
    actor = create.spawn(apart, origin) if origin in ctx.content.creature else create.make(apart, origin)
    actor.report_to(None)
    world.last_id = apart.world.last_id
    actor.art = art or actor.art
    # A woman's face has an odd seed.
    woman = name.split(" ")[0] in facts.campaign_rules(ctx).womens_names
    actor.face = 2 * create.new_face(ctx, name) + (1 if woman else 0)
    wording.rename(ctx.content, actor, Verbatim(name))
    return actor


def stranger(ctx: GameContext) -> str:
    """The id of the creature that someone is when the story does not say."""
    return facts.campaign_rules(ctx).stranger or next(iter(ctx.content.creature))


def character(ctx: GameContext, key: str | None) -> Actor | None:
    """Returns one of the campaign's named characters, who is made when first asked for."""
    campaign, written = facts.campaign_state(ctx), facts.campaign_rules(ctx).characters.get(key or "")
    if key is None or written is None:
        return None
    if key not in campaign.characters:
        actor = roll_up(ctx, written.creature, key)
        wording.rename(ctx.content, actor, ContentText("campaign", "", ("characters", key, "name")))
        actor.face, campaign.characters[key] = written.face, actor.id
        keep(ctx, actor)
    return find(ctx, campaign.characters[key])


def give_name(ctx: GameContext, actor: Actor, picks: Stream) -> None:
    """Gives a name of their own to someone who is known only by their kind, such as a keeper or a guard."""
    by_place = isinstance(actor.called, ContentText) and actor.called.kind == "feature"
    if by_place or actor.called == ContentText(actor.kind, actor.origin):
        wording.rename(ctx.content, actor, Verbatim(unused_name(ctx, picks, woman=actor.face % 2 == 1)))


def introduce(ctx: GameContext, actor: Actor) -> None:
    """Like `give_name`, with dice of the person's own, so that meeting them shifts no other roll."""
    give_name(ctx, actor, Stream(ctx.world.setup.seed, f"name {actor.id}"))


def unused_name(ctx: GameContext, picks: Stream, woman: bool | None = None) -> str:
    """Returns a random name that nobody in the story or on the map has. Repeats one only if all are taken."""
    rules, offstage = facts.campaign_rules(ctx), facts.campaign_state(ctx).offstage
    taken = {kept.actor.name for kept in offstage.values()} | {a.name for a in ctx.world.actors.values()}
    fitting = [name for name in rules.names if woman in (None, name in rules.womens_names)] or rules.names
    first, second = picks.below(len(fitting)), picks.below(len(rules.bynames))
    pairs = product(fitting[first:] + fitting[:first], rules.bynames[second:] + rules.bynames[:second])
    drawn = f"{fitting[first]} {rules.bynames[second]}"
    return next((name for name in map(" ".join, pairs) if name not in taken), drawn)


def find(ctx: GameContext, person: int | None) -> Actor | None:
    """Returns the person with this id, alive or dead."""
    if person is None:
        return None
    kept = facts.campaign_state(ctx).offstage.get(person)
    if kept:
        return kept.actor
    return ctx.world.actors.get(person) or next((a for _, a in residents(ctx) if a.id == person), None)


def residents(ctx: GameContext) -> Iterator[tuple[str, Actor]]:
    """Yields everyone on a closed level, with the level's key. They are to be read, and not changed."""
    # This goes round the levels' own look-up, which would have each of them saved again.
    for key, level in dict.items(facts.campaign_state(ctx).levels):
        for actor in level.people:
            actor.name = actor.name or wording.text(ctx.content, actor.called)
            yield key, actor


def name_of(ctx: GameContext, person: int | None) -> str:
    actor = find(ctx, person)
    return actor.name if actor else "someone"


def in_role(ctx: GameContext, task: QuestState | None, role: str | None) -> Actor | None:
    """Returns whoever has this part in the task, such as its "patron" or its "target"."""
    return find(ctx, task.roles.get(role)) if task and role else None


def quarry(ctx: GameContext, task: QuestState | None) -> Actor | None:
    """Returns the task's target, if that is someone to be fought and not a plain stranger."""
    target = in_role(ctx, task, "target")
    return target if target and target.origin != stranger(ctx) else None


def on_foot(ctx: GameContext) -> list[Actor]:
    """The story's people who walk with the party on the open map."""
    campaign = ctx.world.campaign
    found = (ctx.world.actors.get(number) for number in (campaign.onstage if campaign else ()))
    return [actor for actor in found if actor and actor.side == PARTY and actor.conscious]


def keep(ctx: GameContext, actor: Actor) -> None:
    """Stores an actor offstage, or records a change to one who is there already."""
    campaign = facts.campaign_state(ctx)
    campaign.offstage = {**campaign.offstage, actor.id: OffstageActor(actor, ctx.world.minutes)}


def take_out(ctx: GameContext, actor: Actor) -> None:
    """Stops keeping an actor offstage or on a closed level, because they are wanted elsewhere."""
    campaign = facts.campaign_state(ctx)
    campaign.offstage = {number: kept for number, kept in campaign.offstage.items() if number != actor.id}
    campaign.onstage = [number for number in campaign.onstage if number != actor.id]
    for key in [key for key, resident in residents(ctx) if resident is actor]:
        campaign.levels[key].people.remove(actor)


def lf_now(ctx: GameContext, actor: Actor) -> int:
    """A person's LF, with what they have healed offstage at the usual rate."""
    kept = facts.campaign_state(ctx).offstage.get(actor.id)
    if kept is None or not actor.conscious:
        return actor.lf
    hours = ctx.world.minutes // 60 - kept.since // 60
    return min(max_lf(ctx, actor), actor.lf + hours * max(0, total(healing_terms(ctx, actor))))


def bring_on(ctx: GameContext, actor: Actor, tile: Tile = (0, 0), side: int = PARTY) -> None:
    """Puts a person on the map, be it a level or a field. They go offstage again when it closes."""
    actor.lf = lf_now(ctx, actor)
    take_out(ctx, actor)
    actor.tile, actor.side = tile, side
    ctx.world.add_actor(actor)
    adopt(ctx, actor)


def adopt(ctx: GameContext, actor: Actor) -> None:
    """Takes someone on the open map into the story, so that they are kept when it closes."""
    campaign = facts.campaign_state(ctx)
    if actor.id not in campaign.onstage:
        campaign.onstage.append(actor.id)


def send_off(ctx: GameContext, actor: Actor) -> None:
    """Takes a person off the map, with their wounds and whatever gear they still have."""
    statuses.end_of_fight(ctx, actor)
    actor.statuses = [s for s in actor.statuses if "yielded" not in ctx.content.status[s.kind].grants]
    ctx.world.remove_actor(actor.id)
    if ctx.world.map:
        ctx.map.queue = [number for number in ctx.map.queue if number != actor.id]
        for side in ctx.map.sides:
            side.sightings.pop(actor.id, None)
    take_out(ctx, actor)
    actor.watching = actor.nerve_tested_at = None
    # These hold tiles of the map that is being left.
    actor.schedule = actor.errand = actor.alert_tile = actor.vigil = None
    actor.alertness, actor.peaceful = "unwary", False
    if actor.gone == "fled":
        actor.gone = None
    elif not actor.lf:
        actor.gone = "dead"
    actor.tile = (0, 0)  # their figures may be asked for while a smaller map is open
    keep(ctx, actor)


def clear_stage(ctx: GameContext) -> None:
    """Takes the story's people off a map that is about to close. On a level, the dead stay where they lie."""
    campaign = ctx.world.campaign
    if campaign is None:
        return
    for number in campaign.onstage:
        actor = ctx.world.actors.get(number)
        if actor and not (actor.gone == "dead" and facts.level_inside(ctx)):
            send_off(ctx, actor)
    campaign.onstage = []
    note_deaths(ctx)


def note_deaths(ctx: GameContext) -> None:
    """Closes the journal's entry for each of the dead. It gives up its role, so no scene calls on them."""
    people = facts.campaign_state(ctx).people
    for role, known in list(people.items()):
        actor, closed = find(ctx, known.person), f"dead {known.person}"
        if actor and actor.gone == "dead" and role != closed:
            del people[role]
            people[closed] = replace(known, favour=None)


def leave_party(ctx: GameContext, actor: Actor) -> None:
    """Takes out of the party a companion who has died or quit. The story may still speak of them."""
    ctx.world.party.remove(actor.id)
    ctx.world.remove_actor(actor.id)
    if ctx.world.campaign:
        actor.commanded, actor.order, actor.tile = False, None, (0, 0)
        keep(ctx, actor)
        note_deaths(ctx)


def drop_forgotten(ctx: GameContext) -> None:
    """Drops those offstage to whom nothing refers, such as the patrons of work that nobody took."""
    campaign = facts.campaign_state(ctx)
    posted = [task for stall in campaign.stalls.values() for task in stall.contracts]
    wanted: set[int | None] = {known.person for known in campaign.people.values()}
    for task in (*campaign.tasks.values(), *posted):
        wanted.update(task.roles.values())
    wanted.update(due.cast.person for due in campaign.agenda)
    wanted.update(due.cast.person for due in timetable.scenes_to_come(ctx.world))
    wanted.update(campaign.characters.values())
    wanted.update(_waited_on(ctx.world.stack))
    campaign.offstage = {number: kept for number, kept in campaign.offstage.items() if number in wanted}


def _waited_on(steps: list[Step]) -> list[int | None]:
    """The people of the scenes and fights that are still to be finished."""
    found = []
    for step in steps:
        if isinstance(step, SceneStep | BattleStep):
            found.append(step.cast.person)
        if isinstance(step, SceneStep):
            found += _waited_on(step.then)
    return found
