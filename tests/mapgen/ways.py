"""Finds the ways to a level's goal by searching the finished level with each kind of means.

It reads terrain, wiring and the choices that each barrier offers, and no label of the generator's.
"""

import numpy as np

from game.base.masks import grown, regions
from game.rules.map import materials

SKILLS = {
    "stealth": ("stealth", "survival"),
    "talk": ("fast_talk", "intimidate", "lore_ancients"),
    "height": ("climbing",),
}


def walkable(content, level):
    ground = level.ground
    return np.array([content.terrain[name].move_cost > 0 for name in ground.palette])[ground.terrain]


def tiles_of(content, level, *roles):
    return [fixture.tile for fixture in level.fixtures if content.feature[fixture.kind].role in roles]


def reached(clear, starts):
    labels = regions(clear)
    return clear & np.isin(labels, [labels[start] for start in starts])


def choices(content, fixture):
    """The barrier's choices that open it when they succeed."""
    events = [event for event in content.event.values() if event.feature == fixture.kind]
    picks = [pick for event in events for pick in event.choices]
    return [pick for pick in picks if any(verb.verb == "clear" for verb in pick.success.do)]


def without_the_guards(content, level):
    """What can be walked without entering the room whose post watches the last door before the goal."""
    clear, starts = walkable(content, level), tiles_of(content, level, "exit", "up")
    [goal] = tiles_of(content, level, "down", "heart")
    assert reached(clear, starts)[goal], "the guarded door is always a way"
    for room in level.rooms:
        for post in room.spots_for("post"):
            shut = clear.copy()
            shut[post.faces] = False
            if not reached(shut, starts)[goal]:
                assert any(person.tile in room.tiles for person in level.placements), "nobody guards it"
                shut[tuple(np.array(room.tiles).T)] = False
                return shut
    raise AssertionError("the goal can be walked to without passing a guard")


def _can_be_unplugged(content, level, fixture, near):
    machine = content.feature[fixture.kind].machine
    feeders = [each for each in level.fixtures if fixture.tile in each.feeds]
    return bool(machine and machine.opens_when_dead and feeders) and all(near[each.tile] for each in feeders)


def kinds_that_open(content, level, fixture, near):
    picks = choices(content, fixture)
    skills = {pick.roll.skill for pick in picks if pick.roll and not pick.when[1:]}
    kinds = {kind for kind, own in SKILLS.items() if skills.intersection(own)}
    if any(condition.has == "psyker" for pick in picks for condition in pick.when):
        kinds.add("psi")
    if _can_be_unplugged(content, level, fixture, near):
        kinds.add("machinery")
    toughness = materials.material_of(
        content, content.terrain[level.ground.terrain_at(fixture.tile)]
    ).toughness
    if toughness is not None and toughness <= 2:
        kinds.add("force")
    return kinds


def barriers_to_the_goal(content, level):
    """Each barrier that alone leads round the guards to the goal, with the kinds of means that open it."""
    clear, starts = without_the_guards(content, level), tiles_of(content, level, "exit", "up")
    [goal] = tiles_of(content, level, "down", "heart")
    near, found = grown(reached(clear, starts)), []
    for fixture in level.fixtures:
        if content.feature[fixture.kind].role == "barrier":
            opened = clear.copy()
            opened[fixture.tile] = True
            if reached(opened, starts)[goal]:
                found.append((fixture, kinds_that_open(content, level, fixture, near)))
    return found


def kinds_of_way(content, level):
    """Force is always one, by the guarded door. Each other kind needs a barrier to itself."""
    kinds = {"force"}
    for _, means in sorted(barriers_to_the_goal(content, level), key=lambda pair: len(pair[1])):
        kinds.update(sorted(means - kinds)[:1])
    return kinds
