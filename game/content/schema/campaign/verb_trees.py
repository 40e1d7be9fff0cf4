"""Walking a list of verbs together with the verbs nested inside them."""

from collections.abc import Iterator, Sequence

from game.content.schema import verbs
from game.content.schema.campaign import story_verbs
from game.content.schema.campaign.story import SceneVerb


def branches(verb: SceneVerb) -> Sequence[Sequence[SceneVerb]]:
    """The lists of verbs that a verb holds, such as a check's success and its failure."""
    match verb:
        case verbs.CheckVerb():
            return [verb.success, verb.failure]
        case verbs.Lookup():
            return [row.do for row in verb.rows]
        case verbs.Blast() | story_verbs.Everyone():
            return [verb.do]
        case verbs.Strike() if verb.attack:
            return [verb.attack.on_hit, verb.attack.on_wound]
    return []


def walk(script: Sequence[SceneVerb]) -> Iterator[SceneVerb]:
    """Every verb in a script, however deep, whether or not it would be run."""
    for verb in script:
        yield verb
        for branch in branches(verb):
            yield from walk(branch)
