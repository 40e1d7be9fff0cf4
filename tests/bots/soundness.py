"""What must hold of the world at every prompt, and a `Game` that checks it after each command."""

from collections import Counter

from game import Game, prompts
from game.rules import timetable
from game.rules.combat import sides
from game.rules.effects.modifiers import max_lf
from game.saves import invariants


def levels_of(world):
    """Reads the levels without marking them as changed."""
    return list(dict.values(world.campaign.levels)) if world.campaign else []


def everyone(world):
    """Every actor: on the map or in the party, on a closed level, and offstage."""
    offstage = [kept.actor for kept in world.campaign.offstage.values()] if world.campaign else []
    return [*world.actors.values(), *(a for level in levels_of(world) for a in level.people), *offstage]


def every_item(world):
    # The open level's piles are those of the map.
    piles = {id(pile): pile for holder in (world.map, *levels_of(world)) if holder for pile in holder.piles}
    items = [item for actor in everyone(world) for item in actor.items]
    items += [pile.item for pile in piles.values()]
    items += world.journey.spoils if world.journey else []
    items += [item for grave in world.campaign.graves for item in grave.items] if world.campaign else []
    return items


def people_named(world):
    """Yields each actor id that the story holds, with what holds it."""
    campaign = world.campaign
    posted = [task for stall in dict.values(campaign.stalls) for task in stall.contracts]
    for task in (*campaign.tasks.values(), *posted):
        yield from ((person, f"{task.origin}'s {role}") for role, person in task.roles.items())
        if task.hunt and task.result is None:
            yield from ((member.person, "a crew") for member in task.hunt.crew if not member.beaten)
            yield from ((rival.person, "a rival") for rival in task.hunt.dossier.rivals)
            yield from ((note.source, "a dossier's note") for note in task.hunt.dossier.notes)
    yield from ((known.person, f"the journal's {role}") for role, known in campaign.people.items())
    yield from ((person, f"the character {key}") for key, person in campaign.characters.items())
    for due in (*campaign.agenda, *timetable.scenes_to_come(world)):
        if due.cast.person is not None:
            yield due.cast.person, f"the scene {due.event}"


def repeated(numbers):
    return [number for number, count in Counter(numbers).items() if count > 1]


def broken(ctx):
    world = ctx.world
    yield from invariants.flaws(world)
    if ctx.pending:
        yield "a trigger was left waiting at a prompt"
    if isinstance(ctx.prompt, prompts.Choice) and all(option.reason for option in ctx.prompt.options):
        yield "a question has no answer"
    actors, items = everyone(world), every_item(world)
    if twice := repeated(actor.id for actor in actors):
        yield f"someone is in two places: {[actor.origin for actor in actors if actor.id in twice]}"
    if twice := repeated(item.id for item in items):
        yield f"an item is in two places: {[item.kind for item in items if item.id in twice]}"
    if any(item.count < 1 for item in items) or any(each.id > world.last_id for each in (*items, *actors)):
        yield "an item has no count, or an id is not yet given out"
    for actor in actors:
        if any(item.host is not None and actor.item(item.host) is None for item in actor.items):
            yield f"{actor.origin} has a fitting on a lost item"
    for actor in world.actors.values():
        if not 0 <= actor.lf <= max(0, max_lf(ctx, actor)):
            yield f"{actor.name} has LF {actor.lf} of {max_lf(ctx, actor)}"
        if min(actor.credits, actor.xp, *actor.reloads.values()) < 0:
            yield f"{actor.name} owns less than nothing"
    if world.campaign:
        there = {actor.id for actor in actors}
        yield from (f"{holder} is nobody" for person, holder in people_named(world) if person not in there)
        if not world.map and set(world.actors) != set(world.party):
            yield "someone outside the party is on no map"
    if world.map and isinstance(ctx.prompt, prompts.Acting):
        afoot = [actor for actor in sides.active(ctx) if sides.on_ground_level(ctx, actor)]
        if len({actor.tile for actor in afoot}) < len(afoot):
            yield "two stand on one tile"


class Checked(Game):
    def submit(self, command):
        minutes = self._ctx.world.minutes
        events = super().submit(command)
        assert self._ctx.world.minutes >= minutes, "time ran backwards"
        assert not (faults := list(broken(self._ctx))), faults
        return events
