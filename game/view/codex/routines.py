"""The pages of routines, and of the plans that survivors follow."""

from game.base.words import counted
from game.content.schema.places.routines import Routine, SurvivorPlan
from game.view.codex.page import Facts, Section, nonempty_rows
from game.view.wording.phrases import Voice, listed


def routine_facts(voice: Voice, routine: Routine) -> Facts:
    apart = counted(24 // routine.watches, "hour")
    figures = nonempty_rows(
        ("Kept by", listed(voice.name("creature", name) for name in routine.creatures)),
        ("Watches", f"{routine.watches}, which run {apart} apart" if routine.watches > 1 else ""),
    )
    day = tuple((f"From {shift.hour:02}:00", shift.doing) for shift in routine.shifts)
    return Facts(figures=figures, sections=[Section("The day", rows=day)])


def plan_facts(plan: SurvivorPlan) -> Facts:
    losses = f"{plan.least_losses}% to {plan.most_losses}% of them are out of action"
    figures = nonempty_rows(
        ("Takes", f"{counted(plan.hours, 'hour')} from when you leave"),
        ("Chosen if", losses if (plan.least_losses, plan.most_losses) != (0, 100) else ""),
        ("Warning", plan.omen),
    )
    return Facts(figures=figures)
