"""Small helpers for laying substances in a `Scene`, and reading back what lies there."""

from game.rules.effects import verbs
from game.rules.map import changes
from game.rules.substances import spilling
from game.state.map.layers import tiles_of
from tests.scene import Scene, person


def field(content, width=15, height=9, **setting):
    """Open sand, with the hero in one corner and a foe in the opposite one."""
    rows = ["a" + "." * (width - 1), *["." * width] * (height - 2), "." * (width - 1) + "B"]
    return Scene(content, "\n".join(rows), **{"a": person(), "B": person(), **setting})


def pave(s, terrain, tiles):
    changes.change_tiles(s.ctx, dict.fromkeys(tiles, terrain))


def spill(s, substance, tile, metres=0, rounds=5):
    spilling.spill(s.ctx, substance, tile, metres, rounds)
    verbs.run_triggers(s.ctx)


def wait(s, rounds=1):
    """Lets rounds go by for the substances, with nobody acting."""
    for _ in range(rounds):
        s.ctx.chain = 0
        spilling.pass_round(s.ctx)
        verbs.run_triggers(s.ctx)
        s.map.round += 1


def covered(s, substance=None):
    """The tiles of one substance, or of any."""
    status = substance and s.content.substance[substance].status
    return {tile for layer in s.map.layers if status in (None, layer.status) for tile in tiles_of(layer.keys)}
