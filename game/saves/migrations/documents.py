"""What a migration works on."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from game.content.library import Content

# The world, the journal and the log of a save, parsed and keyed by their file names.
Documents = dict[str, Any]


@dataclass
class OldSave:
    """A save in an older format. A migration changes its documents and grids in place."""

    documents: Documents
    grids: "dict[str, NDArray[Any]]"
    """The read-only grids, by the names that the world holds. A new grid may take any unused name."""
    content: "Content"
    """Today's content, with the save's mods. An id in the save may have been renamed or removed since."""

    @property
    def world(self) -> Any:
        return self.documents["world.json"]
