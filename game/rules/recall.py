"""Foes as the party remembers them.

Whatever the player is told about a foe that is out of sight must come from the last sighting, and a foe that
has only been heard or sensed must not give away what it is.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from game.rules import placing, sides
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY, Sighting


def identifies(sighting: Sighting) -> bool:
    """Whether the sighting tells what the foe is."""
    return sighting.noticed or sighting.sense == "sight"


def identified_foes(table: Table, side: int = PARTY) -> list[Actor]:
    """The foes that a side knows of and has made out, whether or not they are in sight now."""
    sightings = table.fight.sides[side].sightings
    return [foe for foe, _ in sides.known_foes(table, side) if identifies(sightings[foe.id])]


@contextmanager
def where_last_known(table: Table) -> Iterator[None]:
    """Asks the rules as if each foe still stood where the party last knew it to be."""
    with ExitStack() as supposed:
        for foe, tile in sides.known_foes(table, PARTY):
            supposed.enter_context(placing.supposing([foe], tile))
        yield
