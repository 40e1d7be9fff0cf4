"""Rebuilds the prompt from the step at the top of the stack.

The prompt is full of sentences, so it is never saved or hashed. A loaded or copied game gets it back from
here, in the words of today's content. Nothing in this file may change the world or roll a die.
"""

from game.flow.campaign import handling, scene_prompts
from game.flow.combat import aftermath, attack_steps, defence_steps, encounters, parley, rounds
from game.flow.stealth import deeds
from game.protocol.prompts import Acting, Camping, Creating, Over, Prompt
from game.rules.context import GameContext
from game.state import steps


def current(ctx: GameContext) -> Prompt | None:
    """Returns what a waiting game asks, or None if its top step has nothing to ask and should be run."""
    match step := ctx.world.stack[-1]:
        case steps.PhaseStep():
            return Acting(step.actor)
        case steps.CampStep() | steps.RoamStep() | steps.CounterStep():
            return Camping()
        case steps.CreationStep():
            return Creating()
        case steps.OverStep():
            return Over()
        case steps.ContactStep():
            return encounters.ask(ctx, step)
        case steps.TollStep():
            return parley.ask_toll(ctx, step)
        case steps.InterruptStep():
            return rounds.interrupt_question(ctx, step)
        case steps.DefenceStep():
            return defence_steps.defence_question(ctx, step)
        case steps.RerollStep():
            return attack_steps.reroll_question(ctx, step)
        case steps.StuntStep():
            return defence_steps.stunt_question(ctx, step)
        case steps.AftermathStep() if step.summary is not None:
            return aftermath.question(ctx, step)
        case steps.SceneStep() if step.stage != "new":
            return scene_prompts.question(ctx, step)
        case steps.DeedStep():
            return deeds.question(ctx, step)
        case steps.HandleStep():
            return handling.question(ctx, step)
    return None
