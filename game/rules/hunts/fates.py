"""What becomes of a mark: taken, killed, let go, or away and coming back prepared."""

from msgspec.structs import replace

from game.content.schema.campaign.story_verbs import Release, Reopen
from game.content.schema.items import HANDS
from game.protocol.events import Noted
from game.rules import timetable
from game.rules.campaign import facts
from game.rules.campaign.story import naming, persons, quests, wards
from game.rules.characters import wounds
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.hunts import rounds, traits
from game.rules.items import gear
from game.state.campaign.hunt import Hunt
from game.state.campaign.records import QuestState
from game.state.characters.actor import Actor, Grudge
from game.state.map.local_map import Pile
from game.state.timetable import Deadline

# A mark prepares for this many of the things that were done to them.
PREPARATIONS = 2
# An attack from this many metres or more is remembered as `from_afar`.
FAR_METRES = 20


def under_way(ctx: GameContext) -> list[tuple[QuestState, Hunt, Actor]]:
    """Each hunt that the party holds, with its mark. One who is no prisoner counts until dealt with."""
    if ctx.world.campaign is None:
        return []
    found = ((task, persons.in_role(ctx, task, "target")) for task in quests.under_way(ctx) if task.hunt)
    return [(task, task.hunt, mark) for task, mark in found if task.hunt and mark and is_open(ctx, task)]


def is_open(ctx: GameContext, task: QuestState) -> bool:
    return bool(traits.wanted_of(ctx, task).prisoner_profile or quests.stage_of(ctx, task).if_beaten)


def warn(ctx: GameContext, task: QuestState) -> None:
    """Lets the mark hear that someone is asking. From then on, the whole crew keeps a better watch."""
    if task.hunt and rounds.is_on(task) and not task.hunt.warned:
        task.hunt.warned = True
        name = persons.name_of(ctx, task.roles["target"])
        ctx.tell(Noted(f"Word of your questions has reached {name}. They will be ready to run.", loss=True))


def note_attack(ctx: GameContext, attacker: Actor, target: Actor, tags: frozenset[str]) -> None:
    """Has a mark remember how the party attacks them or their crew."""
    campaign = ctx.world.campaign
    if campaign is None or target.id not in campaign.onstage or attacker.id not in ctx.world.party:
        return
    used = set(tags)
    if ctx.metres(attacker.tile, target.tile) >= FAR_METRES:
        used.add("from_afar")
    if not used.isdisjoint(("surprise", "night", "dark")):
        used.add("crept_up")
    used &= {tag for trait in ctx.content.mark_trait.values() for tag in trait.answers}
    for task, hunt, _ in under_way(ctx):
        if target.id in task.roles.values():
            hunt.methods = [*(tag for tag in hunt.methods if tag not in used), *sorted(used)]


def yield_for_beloved(ctx: GameContext, hunt: Hunt, mark: Actor) -> None:
    """Makes the mark give up once someone whom they love is down or taken, and still alive."""
    if mark.id not in ctx.world.actors or mark.bystander or not sides.standing(ctx, mark):
        return
    for member in hunt.crew:
        actor = ctx.world.actors.get(member.person)
        known = member.beloved and member.trait in hunt.known
        if known and actor and not actor.gone and not sides.standing(ctx, actor):
            ctx.tell(Noted(f"You call out that you have {actor.name}. {mark.name} gives up."))
            statuses.apply(ctx, mark, ctx.rules.roles.surrendered)


def secure(ctx: GameContext, task: QuestState, mark: Actor) -> None:
    """Takes a mark who is dead, down or has given up. One who is down makes the death roll."""
    profile = traits.wanted_of(ctx, task).prisoner_profile
    if profile is None:
        put_out(ctx, task, mark)
        return
    if not mark.lf and not mark.gone:
        wounds.death_roll(ctx, mark)
    if mark.gone == "dead":
        task.fate = "dead"
    else:
        task.fate = "alive"
        mark.profile, mark.mark_traits = profile, []
        if not ctx.has(mark, "yielded"):
            statuses.apply(ctx, mark, ctx.rules.roles.surrendered)
        _disarm(ctx, mark)
        # Only those who can travel, and have not deserted, may come for the prisoner.
        able = _travelling_crew(ctx, task)
        for member in task.hunt.crew if task.hunt else ():
            member.beaten = member.person not in able
        ctx.tell(Noted(f"{mark.name} is your prisoner. You tie the knots twice."))
    quests.advance(ctx, task, task.fate)


def put_out(ctx: GameContext, task: QuestState, mark: Actor) -> None:
    """Moves the contract on, because a mark whom nobody wants brought in is beaten or driven off."""
    if mark.gone == "dead":
        task.fate = "dead"
    quests.advance(ctx, task, quests.stage_of(ctx, task).if_beaten or task.stage)
    wards.line_up(ctx)


def _disarm(ctx: GameContext, mark: Actor) -> None:
    weapons = [item for item in mark.items if item.place in HANDS or ctx.content.item[item.kind].attack]
    for item in [each for each in weapons if not ctx.content.item[each.kind].implant]:
        # After a fight, whatever has a price is left for the spoils to take.
        spoil = ctx.map.fight and gear.price(ctx.content.item[item.kind], item.level)
        if mark.item(item.id) and not spoil:
            gear.remove_with_fittings(mark, item)
            ctx.map.piles.append(Pile(mark.tile, replace(item, place="pack")))


def get_away(ctx: GameContext, task: QuestState, mark: Actor) -> None:
    """Ends the contract on a mark who has escaped the party. After a first escape, they will be back."""
    hunt, wanted = task.hunt, traits.wanted_of(ctx, task)
    assert hunt is not None
    hunt.bolting = False
    hunt.escapes, task.fate = hunt.escapes + 1, "at_large"
    mark.grudge = Grudge("assault", ctx.world.day)
    if wanted.returns and hunt.escapes == 1:
        ctx.tell(Noted(f"{mark.name} has got away, and will remember how you fight.", warning=True))
        days = ctx.roll(wanted.return_days)[0]
        timetable.schedule_scene(ctx.world, days, wanted.returns, quests.cast_of(task))
    else:
        ctx.tell(Noted(f"{mark.name} has got away, and this time for good.", warning=True))
    _record(ctx, mark)
    quests.finish(ctx, task, "failed")


def _record(ctx: GameContext, mark: Actor) -> None:
    """Has a change to a mark who is offstage saved."""
    if mark.id in facts.campaign_state(ctx).offstage:
        mark.lf = persons.lf_now(ctx, mark)
        persons.keep(ctx, mark)


def scene_crew(ctx: GameContext) -> list[int]:
    """The ids of those left of the crew that the current scene is about, who are able to travel."""
    return _travelling_crew(ctx, facts.scene_quest(ctx))


def _travelling_crew(ctx: GameContext, task: QuestState | None) -> list[int]:
    about = traits.crew_about(ctx, task.hunt) if task and task.hunt else []
    return [actor.id for _, actor in about if not ctx.content.profile[actor.profile].stands]


def do(ctx: GameContext, verb: Release | Reopen) -> None:
    """Runs a scene's verb. It does nothing unless the scene is about a hunt."""
    task = facts.scene_quest(ctx)
    mark = persons.in_role(ctx, task, "target")
    if task is None or task.hunt is None or mark is None or mark.gone == "dead":
        return
    if isinstance(verb, Reopen):
        _reopen(ctx, task, task.hunt, mark, verb.stage)
    elif task.result is None:
        if mark.id in ctx.world.actors:
            persons.send_off(ctx, mark)
        if verb.grudge:
            get_away(ctx, task, mark)
        else:
            task.fate = "at_large"
            quests.finish(ctx, task, "dropped")


def _reopen(ctx: GameContext, task: QuestState, hunt: Hunt, mark: Actor, stage: str) -> None:
    creature = ctx.content.creature[mark.origin]
    mark.profile, hunt.told = creature.profile, []
    if not any(item.place in HANDS for item in mark.items):
        issued = [*(creature.loadouts[0] if creature.loadouts else []), *creature.kit]
        kept = {item.kind for item in mark.items}
        traits.equip(ctx, mark, [entry for entry in issued if entry.item not in kept])
    for name in preparations(ctx, hunt):
        trait = ctx.content.mark_trait[name]
        hunt.traits.append(name)
        hunt.known.append(name)
        traits.equip(ctx, mark, trait.kit)
        ctx.tell(Noted(naming.fill(ctx, trait.fact, task), f"mark_trait.{name}", warning=True))
    _record(ctx, mark)
    task.result, task.due = None, ctx.world.day + ctx.content.contract[task.origin].days
    timetable.schedule(ctx.world, timetable.end_of_day(task.due), Deadline(task.id))
    quests.advance(ctx, task, stage)


def preparations(ctx: GameContext, hunt: Hunt) -> list[str]:
    """The ids of the traits that answer what the party has used, in the content's order."""
    fitting = [
        name
        for name, trait in ctx.content.mark_trait.items()
        if name not in hunt.traits and any(tag in hunt.methods for tag in trait.answers)
    ]
    return fitting[:PREPARATIONS]
