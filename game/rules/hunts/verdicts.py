"""The hand-in: what a patron makes of how a contract was done, in pay, standing and words."""

from game.base.words import signed
from game.content.schema.campaign.hunts import Verdict
from game.protocol.events import Noted
from game.rules.campaign import facts
from game.rules.campaign.story import naming
from game.rules.context import GameContext
from game.rules.sentences import say
from game.state.campaign.hunt import Conduct
from game.state.campaign.records import QuestState
from game.state.words import ContentText, Words


def conduct_of(task: QuestState) -> Conduct:
    if task.conduct is None:
        task.conduct = Conduct()
    return task.conduct


def earned(ctx: GameContext, task: QuestState) -> dict[str, Verdict]:
    """The verdicts that hold if the contract is handed in today."""
    if task.kind != "contract" or task.due is None or not ctx.content.contract[task.origin].judged:
        return {}
    contract, conduct = ctx.content.contract[task.origin], task.conduct or Conduct()
    figures = {
        "alive": int(task.fate == "alive"),
        "dead": int(task.fate == "dead"),
        "fights": conduct.fights,
        "felled": len(conduct.felled),
        "bystanders": len(conduct.bystanders),
        "trespassed": int(conduct.trespassed),
        "days_taken": contract.days - (task.due - ctx.world.day),
        "days_allowed": contract.days,
    }
    return {
        name: verdict
        for name, verdict in ctx.content.verdict.items()
        if contract.kind in (verdict.kinds or [contract.kind]) and verdict.test.value(figures.__getitem__)
    }


def pay(ctx: GameContext, task: QuestState, percent: int) -> int:
    """The credits for finishing a task, where the scene pays that percent of its reward."""
    if percent:
        percent = max(0, percent + sum(verdict.pay for verdict in earned(ctx, task).values()))
    return task.reward * percent // 100


def standing(ctx: GameContext, task: QuestState, done: bool) -> int:
    """The change in standing with the task's faction when it ends."""
    if task.kind != "contract":
        return 0
    usual = facts.campaign_rules(ctx).contract_standing
    return usual + sum(verdict.standing for verdict in earned(ctx, task).values()) if done else -usual


def remarks(ctx: GameContext, task: QuestState) -> Words | None:
    """What is said of the job, for the scene in which it is handed in."""
    blanks = naming.blanks(ctx, task)
    said = [ContentText("verdict", name, ("says",), blanks) for name in earned(ctx, task)]
    return say("sentences", *said) if said else None


def tell(ctx: GameContext, task: QuestState) -> None:
    """Logs what each verdict is worth."""
    for name, verdict in earned(ctx, task).items():
        terms = []
        if verdict.pay:
            terms.append(f"{signed(verdict.pay)}% pay")
        if verdict.standing:
            terms.append(f"{signed(verdict.standing)} standing")
        if terms:
            loss = verdict.pay < 0 or verdict.standing < 0
            ctx.tell(Noted(f"{verdict.name}: {', '.join(terms)}.", f"verdict.{name}", loss=loss))
