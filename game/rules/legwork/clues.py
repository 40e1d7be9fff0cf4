"""The facts about a mark: which there are, which the hunter knows, and each in words.

A fact is named by its kind, or for a trait by the trait's id. What knowing one does is in `rules/hunts`.
"""

from collections.abc import Iterable

from game.base.streams import Stream
from game.base.words import counted
from game.content.schema.campaign.hunts import Haunt
from game.content.schema.campaign.legwork import FactKind
from game.protocol.events import Noted
from game.rules.campaign import world_map
from game.rules.campaign.story import naming, persons, quests
from game.rules.context import GameContext
from game.rules.hunts import rounds, traits
from game.state.campaign.hunt import BOLT_HOLE, CREW, LAIR, PAPER, ROUND, CrewMember, Hunt
from game.state.campaign.records import QuestState

_KINDS: dict[str, FactKind] = {
    LAIR: "lair",
    ROUND: "round",
    CREW: "crew",
    BOLT_HOLE: "bolt_hole",
    PAPER: "paper",
}


def hunt_of(task: QuestState) -> Hunt:
    assert task.hunt is not None
    return task.hunt


def has_dossier(ctx: GameContext, task: QuestState) -> bool:
    return task.hunt is not None and ctx.content.contract[task.origin].kind == "hunt"


def bounties(ctx: GameContext) -> list[QuestState]:
    """The contracts in hand that have a dossier."""
    return [task for task in quests.under_way(ctx) if has_dossier(ctx, task)]


def kind_of(fact: str) -> FactKind:
    return _KINDS.get(fact, "trait")


def haunts(hunt: Hunt) -> list[Haunt]:
    """The places of the round, each once."""
    return list(dict.fromkeys(stop.at for stop in hunt.round if stop.at != "riding"))


def every_fact(ctx: GameContext, task: QuestState) -> list[str]:
    """All that there is to know. Its length follows from the contract, so the blanks give nothing away."""
    wanted = traits.wanted_of(ctx, task)
    facts = [LAIR, ROUND] if wanted.rounds else [LAIR]
    if any(wanted.crew):
        facts.append(CREW)
    facts += hunt_of(task).traits
    if wanted.bolt_tiles:
        facts.append(BOLT_HOLE)
    if wanted.lie_percent:
        facts.append(PAPER)
    return facts


def knows(ctx: GameContext, task: QuestState, fact: str) -> bool:
    if fact == LAIR:
        return not traits.trail_goal(ctx, task)
    return fact in hunt_of(task).known


def unknown(ctx: GameContext, task: QuestState, kinds: Iterable[FactKind], source: str = "") -> list[str]:
    """The facts of these kinds that are still to be learned, in the order of the kinds.

    Each source comes to the traits in an order of its own, so that none is always the last to be learned.
    """
    facts = Stream(ctx.world.setup.seed, f"facts {task.id} {source}").shuffled(every_fact(ctx, task))
    blanks = [fact for fact in facts if not knows(ctx, task, fact)]
    return [fact for kind in dict.fromkeys(kinds) for fact in blanks if kind_of(fact) == kind]


def knows_haunt(ctx: GameContext, task: QuestState, haunt: Haunt) -> bool:
    """Whether the hunter can find a place of the round. The round alone does not show the way to the lair."""
    return knows(ctx, task, LAIR if haunt == "lair" else ROUND)


def learn(ctx: GameContext, task: QuestState, fact: str) -> None:
    """Adds a fact to the dossier, logs it and charts the places that it names."""
    hunt = hunt_of(task)
    hunt.known.append(fact)
    page = f"mark_trait.{fact}" if kind_of(fact) == "trait" else ""
    ctx.tell(Noted(f"For the dossier: {in_words(ctx, task, fact)}", page))
    if fact == ROUND:
        for haunt in haunts(hunt):
            if haunt != "lair":
                world_map.mark(ctx, rounds.spot_of(task, haunt))
    elif fact == LAIR and rounds.is_on(task):
        quests.advance(ctx, task, task.stage)


def stumble_on_lair(ctx: GameContext, place: int) -> None:
    """A party that walks into a lair by chance can tell whose it is."""
    for task in bounties(ctx):
        if task.spots["goal"].place == place and not knows(ctx, task, LAIR):
            learn(ctx, task, LAIR)


def known_crew(hunt: Hunt) -> list[CrewMember]:
    """Those of the crew whom the hunter has heard of. One whom a trait brings is known with that trait."""
    return [member for member in hunt.crew if (member.trait or CREW) in hunt.known]


def in_words(ctx: GameContext, task: QuestState, fact: str) -> str:
    hunt, mark = hunt_of(task), persons.name_of(ctx, task.roles["target"])
    match kind_of(fact):
        case "lair":
            return f"{mark} lairs in {naming.spot_name(ctx, task.spots['goal'])}."
        case "round":
            return f"{mark} keeps the same round every two days."
        case "crew":
            usual = [member for member in hunt.crew if member.trait is None]
            if not usual:
                return f"{mark} pays no regular crew."
            leader = persons.name_of(ctx, usual[0].person)
            hands = f", and leaves {counted(len(usual) - 1, 'hand')} at home" if len(usual) > 1 else ""
            return f"{mark} goes nowhere without {leader}{hands}."
        case "trait":
            return naming.fill(ctx, ctx.content.mark_trait[fact].fact, task)
        case "bolt_hole":
            return "The lair has a back way out, and you know where it comes up."
        case "paper":
            patron = persons.name_of(ctx, task.roles["patron"])
            if hunt.paper_lied:
                return f"The paper lies. {mark} did not do it, and {patron} knows as much."
            return f"The paper is true. {mark} did it, whatever you may be told."
