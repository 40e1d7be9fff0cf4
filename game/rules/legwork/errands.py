"""Carries out what the party went somewhere for: a piece of legwork, or lying in wait for a mark."""

from msgspec.structs import replace

from game.base.errors import Refusal
from game.base.geometry import Tile
from game.base.streams import Stream
from game.base.words import counted
from game.content.schema.campaign.hunts import Haunt
from game.content.schema.campaign.legwork import Informant
from game.protocol.events import Noted
from game.rules import clock, wording
from game.rules.campaign import facts
from game.rules.campaign.story import naming, persons, quests
from game.rules.context import GameContext
from game.rules.hunts import fates, rounds
from game.rules.legwork import clues, inquiries, rivals
from game.rules.legwork.inquiries import Prospect
from game.rules.sentences import say
from game.state.campaign.dossier import FileNote, Inquiry, RivalHunter
from game.state.campaign.hunt import ROUND
from game.state.campaign.records import QuestState, SceneCast
from game.state.characters.actor import Actor
from game.state.steps import BattleStep
from game.state.words import ContentText, Words


def forget(ctx: GameContext) -> None:
    """Drops any errand that the party was on."""
    for task in clues.bounties(ctx):
        clues.hunt_of(task).dossier.errand = None


def keep_if_bound_for(ctx: GameContext, cell: Tile) -> None:
    """An errand outlasts a broken journey that is taken up again, but not a change of course."""
    heading = facts.campaign_state(ctx).heading
    if heading is None or facts.cell_of(ctx, heading) != cell:
        forget(ctx)


def run_here(ctx: GameContext) -> bool:
    """Does the errand that has brought the party to this cell. Returns whether it has started a fight."""
    depth = len(ctx.world.stack)
    for task in clues.bounties(ctx):
        dossier = clues.hunt_of(task).dossier
        errand, dossier.errand = dossier.errand, None
        try:
            if isinstance(errand, Inquiry):
                _inquire_here(ctx, task, errand)
            elif errand:
                _lie_in_wait(ctx, task, errand)
        except Refusal as refusal:
            ctx.tell(Noted(f"You have come for nothing. {refusal}", loss=True))
    return len(ctx.world.stack) > depth


def _lie_in_wait(ctx: GameContext, task: QuestState, haunt: Haunt) -> None:
    inquiries.check_ambush(ctx, task.id, haunt)
    if hours := rounds.hours_until(clues.hunt_of(task), haunt, ctx.world.minutes):
        ctx.tell(Noted(f"You settle down to wait, for about {counted(hours, 'hour')}."))
        clock.pass_time(ctx, hours * clock.HOUR - ctx.world.minutes % clock.HOUR)


def _inquire_here(ctx: GameContext, task: QuestState, inquiry: Inquiry) -> None:
    prospect, cell = inquiries.check_inquiry(ctx, task.id, inquiry), facts.campaign_state(ctx).cell
    if prospect.spot is None or facts.cell_of(ctx, prospect.spot) != cell:
        raise Refusal("Whoever you wanted has moved on.")
    haunt = rounds.whereabouts(task, ctx.world.minutes)
    here = haunt in ("well", "road") and facts.cell_of(ctx, rounds.spot_of(task, haunt)) == cell
    # A mark who was expected here is met instead, and the legwork can wait.
    if not (here and clues.knows(ctx, task, ROUND)):
        _inquire(ctx, task, prospect)


def _inquire(ctx: GameContext, task: QuestState, prospect: Prospect) -> None:
    """Pays, rolls and files the result. The hours pass last, so that the odds are those that were shown."""
    work, hunt, name = prospect.work, clues.hunt_of(task), prospect.inquiry.legwork
    if prospect.cost:
        ctx.hero.credits -= prospect.cost
        ctx.tell(Noted(f"You pay {prospect.cost}C."))
    successes = prospect.test.resolve(ctx, work.name, f"legwork.{name}") if prospect.test else 1
    passed = successes > 0
    count = work.facts + (1 if work.more_at and successes >= work.more_at else 0)
    learned = prospect.facts[:count] if passed and work.rival != "fought" else []
    picks = Stream(ctx.world.setup.seed, f"source {task.id} {name}")
    source = _source(ctx, task, prospect, picks)
    text = _report(ctx, task, prospect, source, passed, learned, picks)
    ctx.tell(Noted(naming.told(ctx, text), f"legwork.{name}", loss=not passed))
    for fact in learned:
        clues.learn(ctx, task, fact)
    warns = not hunt.warned and (work.warns == "always" or (work.warns == "on_failure" and not passed))
    if warns:
        fates.warn(ctx, task)
    note = FileNote(prospect.inquiry, ctx.world.minutes, source.id, text, passed, tuple(learned), warns)
    hunt.dossier.notes.append(note)
    if passed:
        _settle_terms(ctx, task, prospect)
    clock.pass_time(ctx, work.hours * clock.HOUR)


def _source(ctx: GameContext, task: QuestState, prospect: Prospect, picks: Stream) -> Actor:
    """Whoever tells the result. An informant is made here, and is kept with the task's people."""
    source = prospect.work.source
    if isinstance(source, Informant):
        person = persons.make(ctx, picks, source.creature, woman=source.woman)
        if not ctx.has(person, "human"):
            wording.rename(ctx.content, person, ContentText("creature", person.origin))
            persons.keep(ctx, person)
        task.roles[f"source {person.id}"] = person.id
        return person
    named = prospect.inquiry.rival or (task.roles["patron"] if source == "patron" else None)
    return persons.find(ctx, named) or (prospect.test.check.actor if prospect.test else ctx.hero)


def _report(
    ctx: GameContext,
    task: QuestState,
    prospect: Prospect,
    source: Actor,
    passed: bool,
    learned: list[str],
    picks: Stream,
) -> Words:
    work = prospect.work
    lines = work.found if passed else work.nothing
    paths: list[wording.Path] = [("found" if passed else "nothing", picks.below(len(lines)))]
    if learned and clues.kind_of(learned[0]) in work.says:
        paths.append(("says", clues.kind_of(learned[0])))
    blanks = replace(naming.blanks(ctx, task), person=source.called)
    return say(
        "sentences", *(ContentText("legwork", prospect.inquiry.legwork, path, blanks) for path in paths)
    )


def _settle_terms(ctx: GameContext, task: QuestState, prospect: Prospect) -> None:
    """Applies what a success costs in reward and standing, and what it does to a trait or a rival."""
    work = prospect.work
    if work.arranges:
        clues.hunt_of(task).arranged.append(work.arranges)
    if work.share:
        task.reward -= task.reward * work.share // 100
        ctx.tell(Noted(f"Your share of the bounty comes to {task.reward}C.", loss=True))
    if work.standing and task.faction:
        quests.change_standing(ctx, task.faction, work.standing)
    rival = rivals.find(task, prospect.inquiry.rival)
    if rival and work.rival == "quits":
        rival.out = True
    elif rival and work.rival == "delayed":
        rivals.delay(ctx, task, rival, work.delay_hours)
    elif rival and work.rival == "fought":
        _call_out(ctx, rival)


def _call_out(ctx: GameContext, rival: RivalHunter) -> None:
    """Starts a fight with a rival, who comes to it as the person whom its cast shows."""
    kind = ctx.content.rival[rival.kind]
    cast = SceneCast(person=rival.person, shown=rival.person)
    ctx.push(BattleStep(cast, [kind.creature, *kind.band], [], False, "both", True, None, None))
