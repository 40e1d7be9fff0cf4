"""Works out what a scene's choice would gain and cost, so that the player can see it before choosing.

It is a dry run of the choice's verbs, in the order that they would really run. It rolls no dice: a rolled
amount becomes a range, and a verb whose condition depends on an unknown result is marked as uncertain.
Afterwards the world is as it was. `consequence_words.py` turns the results into text.
"""

from msgspec.structs import replace as changed

from game.content.schema.campaign import story_verbs
from game.content.schema.campaign.story import Outcome, SceneVerb
from game.protocol.prompts import Consequence
from game.rules.campaign.story.consequence_words import worded
from game.rules.campaign.story.forecast import of_effects, of_story
from game.rules.campaign.story.forecast.dry_run import DryRun, restoring
from game.rules.campaign.story.forecast.sums import Found, change_in, summed
from game.rules.campaign.story.scenes import OfferedChoice
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope


def of_choice(ctx: GameContext, option: OfferedChoice) -> tuple[Consequence, ...]:
    """Returns a choice's consequences: those of either result, then of success only, then of failure only."""
    pick = option.pick
    margins = range(1, 2)
    if option.test:
        margins = range(1, max(option.test.margins(ctx), default=1) + 1)
    success = _of_outcome(ctx, pick.success, option.cost, margins)
    failure = _of_outcome(ctx, pick.failure, option.cost, range(1)) if pick.failure else success
    found = change_in("price", -option.cost, -option.cost)
    found += [each for each in success if each in failure]
    found += [changed(each, after="success") for each in success if each not in failure]
    found += [changed(each, after="failure") for each in failure if each not in success]
    return tuple(worded(ctx, each) for each in found)


def _of_outcome(ctx: GameContext, outcome: Outcome, price: int, margins: range) -> Found:
    with restoring(ctx):
        ctx.hero.credits = max(0, ctx.hero.credits - price)
        dry_run = DryRun(ctx, margins, _of_verb)
        found = dry_run.script(outcome.do, Scope(ctx, ctx.hero, ctx.hero))
        if outcome.next and not dry_run.ended:
            found += dry_run.opening(outcome.next)
        found = summed(found)
        return summed(found + dry_run.lapses(found))


def _of_verb(run: DryRun, verb: SceneVerb, scope: Scope) -> Found:
    if isinstance(verb, story_verbs.StoryVerb):
        return of_story.of_verb(run, verb, scope)
    return of_effects.of_verb(run, verb, scope)
