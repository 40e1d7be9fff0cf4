"""Decides whom a scene is about, and whom its picture shows."""

from msgspec.structs import replace

from game.base.streams import derive_seed
from game.content.schema.campaign.story import Event
from game.rules.campaign import facts
from game.rules.campaign.story import persons, quests
from game.rules.context import GameContext
from game.rules.people import attendants
from game.state.campaign.records import SceneCast
from game.state.characters.actor import Actor


def cast_for(ctx: GameContext, name: str, inherited: SceneCast) -> SceneCast:
    """Fills in the cast of a scene that is opening. A stranger is made if it needs one.

    The places that the scene names go on the chart.
    """
    campaign, event = facts.campaign_state(ctx), ctx.content.event[name]
    cast = replace(inherited, event=name, faction=event.faction or inherited.faction)
    task = campaign.tasks.get(cast.task or 0)
    if task:
        quests.chart_places_named(ctx, task, event.name, event.text)
    if event.person:
        with facts.using_cast(ctx, cast):
            role = facts.own_name(ctx, event.person)
        known = campaign.people.get(role)
        part = task.roles.get(event.person) if task else None
        cast = replace(cast, role=role, person=part or (known.person if known else cast.person))
    if cast.person is None and (attendant := attendants.person_of(ctx, cast.fixture)):
        persons.introduce(ctx, attendant)
        cast = replace(cast, person=attendant.id)
    art = event.art or cast.art
    named = persons.character(ctx, event.character)
    # At a counter, whoever is pictured but not named is its keeper.
    pictures_someone = _origin_of(ctx, art) and not named and not campaign.stall
    if cast.person is None and ("person" in event.placeholders or pictures_someone):
        cast = replace(cast, person=new_stranger(ctx, art, event.woman).id)
    shown = named or _shown(ctx, event, cast)
    return replace(cast, art=shown.art if shown else art, shown=shown.id if shown else None)


def needs_the_dead(ctx: GameContext, name: str, cast: SceneCast) -> bool:
    """Whether a scene that has been waiting would bring on someone who has died meanwhile.

    It may still speak of the dead, so long as it neither asks for them by role nor pictures them.
    """
    event, person = ctx.content.event[name], persons.find(ctx, cast.person)
    named = persons.find(ctx, facts.campaign_state(ctx).characters.get(event.character or ""))
    if named and named.gone == "dead":
        return True
    if person is None or person.gone != "dead":
        return False
    if event.person:
        task = facts.campaign_state(ctx).tasks.get(cast.task or 0)
        return task is None or event.person not in task.roles or task.roles[event.person] == person.id
    return "person" in event.placeholders and _looks_like(ctx, person, event.art or cast.art)


def new_stranger(ctx: GameContext, art: str, woman: bool | None = None) -> Actor:
    """Makes someone who looks like `art`, or a plain stranger if that is the picture of a thing."""
    origin = _origin_of(ctx, art)
    return persons.make(ctx, ctx.stream("narrator"), origin, art if origin else "", woman)


def _origin_of(ctx: GameContext, art: str) -> str | None:
    """The creature or template that is drawn with this figure, if any."""
    if art in facts.campaign_rules(ctx).stranger_art:
        return persons.stranger(ctx)
    for entries in (ctx.content.creature, ctx.content.template):
        if art in entries:
            return art
    return None


def _shown(ctx: GameContext, event: Event, cast: SceneCast) -> Actor | None:
    """The person whom the picture shows. It is None for a thing, or for someone outside the cast."""
    person = persons.find(ctx, cast.person)
    if person and person is attendants.person_of(ctx, cast.fixture) and event.feature:
        return person
    if event.person and person and (not event.art or _origin_of(ctx, event.art)):
        return person
    task = facts.campaign_state(ctx).tasks.get(cast.task or 0)
    if task is None:
        return person if person and (event.art or cast.art) == person.art else None
    quarry = persons.quarry(ctx, task)
    if quarry and event.art in ("", quarry.art):
        return quarry
    if not event.art:
        return persons.in_role(ctx, task, "target") if "target" in event.placeholders else None
    # Of a quest's other people, the picture shows one whom the scene names, if they look the part.
    for role in task.roles:
        actor = persons.in_role(ctx, task, role)
        if actor and role in event.placeholders and _looks_like(ctx, actor, event.art):
            return actor
    return (
        person if person and "person" in event.placeholders and _looks_like(ctx, person, event.art) else None
    )


def _looks_like(ctx: GameContext, actor: Actor, art: str) -> bool:
    return art == actor.art or _origin_of(ctx, art) == actor.origin


def face_of_extra(ctx: GameContext, cast: SceneCast) -> int:
    """The face of someone pictured who is not in the cast, such as a clerk. It is the same in every game."""
    event = ctx.content.event.get(cast.event)
    seed = 1 + derive_seed(cast.event, cast.art) % 2**31
    if event is None or event.woman is None:
        return seed
    return 2 * seed + (1 if event.woman else 0)
