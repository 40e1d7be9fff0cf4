"""Learning the name of someone who has been known only by their kind."""

from game.rules import wording
from game.rules.campaign.story import persons
from game.rules.context import GameContext
from game.rules.sentences import MID_SENTENCE, say
from game.state.characters.actor import Actor
from game.state.words import ContentText


def learn(ctx: GameContext, actor: Actor) -> None:
    """Names a human in a campaign. The kind stays in the name, since it says what they can do."""
    kind = ContentText(actor.kind, actor.origin)
    if ctx.world.campaign and actor.called == kind and ctx.has(actor, "human"):
        persons.introduce(ctx, actor)
        wording.rename(ctx.content, actor, say("name_and_kind", actor.called, say(MID_SENTENCE, kind)))
