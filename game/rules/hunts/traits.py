"""Which of a mark's traits are in play, and who of the crew is about."""

import math
from collections.abc import Iterable

from game.content.schema.campaign.hunts import MarkTrait, Wanted
from game.content.schema.items import Kit
from game.rules import wording
from game.rules.campaign.story import persons
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.items import gear
from game.rules.sentences import say
from game.state.campaign.hunt import LAIR, CrewMember, Hunt
from game.state.campaign.records import QuestState
from game.state.characters.actor import Actor


def wanted_of(ctx: GameContext, task: QuestState) -> Wanted:
    wanted = ctx.content.contract[task.origin].mark
    assert wanted is not None
    return wanted


def trail_goal(ctx: GameContext, task: QuestState) -> str:
    """What the journal says while the hunter has yet to find the lair. Otherwise it is empty."""
    return wanted_of(ctx, task).trail if task.hunt and LAIR not in task.hunt.known else ""


def in_play(ctx: GameContext, hunt: Hunt) -> dict[str, MarkTrait]:
    """The traits that work at this hour, given what the hunter knows and has arranged."""
    found = {}
    for name in hunt.traits:
        trait = ctx.content.mark_trait[name]
        idle = (
            "unless_known" if name in hunt.known else "if_known",
            "unless_arranged" if name in hunt.arranged else "if_arranged",
        )
        if trait.works not in idle and (not trait.hours or ctx.world.hour in trait.hours):
            found[name] = trait
    return found


def crew_about(ctx: GameContext, hunt: Hunt) -> list[tuple[CrewMember, Actor]]:
    """Those of the crew who are still with the mark."""
    working = in_play(ctx, hunt)
    deserters = sum(trait.deserters for trait in working.values())
    usual = [member for member in hunt.crew if member.trait is None]
    brought = [member for member in hunt.crew if member.trait in working]
    found = ((member, persons.find(ctx, member.person)) for member in [*usual[deserters:], *brought])
    return [(member, actor) for member, actor in found if actor and not member.beaten and not actor.gone]


def bolt_tiles(ctx: GameContext, task: QuestState, hunt: Hunt) -> int:
    """The steps from the mark's place to the bolt-hole: half as many if warned, and 0 if they never run."""
    own = [trait.bolt_tiles for trait in in_play(ctx, hunt).values() if trait.bolt_tiles is not None]
    steps = min(own, default=wanted_of(ctx, task).bolt_tiles)
    return math.ceil(steps / 2) if hunt.warned else steps


def equip(ctx: GameContext, actor: Actor, kit: Iterable[Kit]) -> None:
    """Gives gear that takes the place of whatever was in its slot."""
    kinds = ctx.content.item
    for entry in kit:
        slot = kinds[entry.item].slot
        for old in [item for item in actor.items if slot != "pack" and kinds[item.kind].slot == slot]:
            if old.place not in ("pack", "fitted"):
                gear.remove_with_fittings(actor, old)
        gear.issue(ctx, actor, entry)
        attack = kinds[entry.item].attack
        if attack and attack.fire:
            actor.reloads[entry.item] = actor.reloads.get(entry.item, 0) + 1


def note_beaten(ctx: GameContext, hunt: Hunt) -> None:
    """Strikes from the crew those on the map who are down or have given up."""
    for member in hunt.crew:
        actor = ctx.world.actors.get(member.person)
        if actor and actor.gone != "fled" and not sides.standing(ctx, actor):
            member.beaten = True


def is_wary(ctx: GameContext, hunt: Hunt) -> bool:
    return hunt.warned or hunt.raided or any(trait.wary for trait in in_play(ctx, hunt).values())


def routine_of(ctx: GameContext, task: QuestState, hunt: Hunt, actor: Actor) -> str | None:
    """The routine that someone keeps in the lair. A beast or a machine has None, and keeps its kind's."""
    wanted = wanted_of(ctx, task)
    if actor.id == task.roles["target"]:
        return next((trait.routine for trait in in_play(ctx, hunt).values() if trait.routine), wanted.routine)
    return wanted.crew_routine if ctx.has(actor, "human") else None


def undetected_double(ctx: GameContext, hunt: Hunt, beaten: bool = False) -> Actor | None:
    """The double who is on the map, if the party still takes them for the mark."""
    for member in hunt.crew:
        if member.double and member.trait not in hunt.known and member.beaten == beaten:
            return ctx.world.actors.get(member.person)
    return None


def bestow(ctx: GameContext, hunt: Hunt, mark: Actor) -> None:
    """Gives the traits that are in play to the mark and the crew on the map, and the double its face."""
    working = in_play(ctx, hunt)
    _bear(ctx, mark, [name for name, trait in working.items() if trait.borne_by != "crew"])
    for member in hunt.crew:
        actor = ctx.world.actors.get(member.person)
        if actor is None:
            continue
        _bear(ctx, actor, [name for name, trait in working.items() if trait.borne_by != "mark"])
        if member.double:
            called = say("double_of", mark.called) if member.trait in hunt.known else mark.called
            wording.rename(ctx.content, actor, called)
            actor.face = mark.face


def _bear(ctx: GameContext, actor: Actor, names: list[str]) -> None:
    # Assigning throws away the actor's cached traits, so it is done only for a change.
    if actor.id in ctx.world.actors and list(actor.mark_traits) != names:
        actor.mark_traits = names
