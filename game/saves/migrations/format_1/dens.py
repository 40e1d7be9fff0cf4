"""Format 1 kept a site's dwellers as dens until they were seen, and an actor had no faction of its own."""

from game.saves.migrations.documents import OldSave


def migrate(save: OldSave) -> None:
    """Each creature of a den becomes a placement, and so a person as soon as its level is open."""
    content, campaign = save.content, save.world["campaign"]
    for level in campaign["levels"].values() if campaign else ():
        level["placements"] = [
            {"creature": creature, "tile": den["tile"], "asleep": den["asleep"]}
            for den in level.pop("dens")
            for creature in den["creatures"]
        ]
    for actor in save.world["actors"].values():
        origin = content.renamed.get(("creature", actor["origin"]), actor["origin"])
        if actor["kind"] == "creature" and origin in content.creature:
            actor["faction"] = content.creature[origin].faction
