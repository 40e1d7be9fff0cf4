"""Format 1 stored an open map as a fight, whether or not anyone was fighting on it."""

from game.saves.migrations.documents import Documents

_FIGHT_FIELDS = (
    "range_dice", "range_metres", "eventful_round", "initiative", "initiative_dice", "unasked", "outcome",
    "captors", "hero_fell",
)  # fmt: skip


def migrate(documents: Documents) -> None:
    world = documents["world.json"]
    local_map = world["map"] = world.pop("fight")
    if local_map is None:
        return
    fight = {name: local_map.pop(name) for name in _FIGHT_FIELDS if name in local_map}
    fight["foe_sides"] = list(range(1, len(local_map["sides"])))
    fight["rounds_finished"] = max(0, local_map["round"] - 1)
    # A scene's foes never stayed on a level. Dwellers who had joined them cannot be told apart from them.
    if any(step["step"] == "battle" and step["begun"] for step in world["stack"]):
        fight["visitors"] = [actor["id"] for actor in world["actors"].values() if actor["side"] != 0]
    # A level was being explored if the party had it to itself.
    has_foes = any(actor["side"] != 0 for actor in world["actors"].values())
    local_map["fight"] = fight if has_foes or fight["outcome"] else None
