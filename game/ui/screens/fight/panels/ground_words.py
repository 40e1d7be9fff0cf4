"""Words for the ground: what a tile is made of, and what an action would break, cover or set off."""

from collections import Counter
from collections.abc import Iterable

from game.base.words import counted, mid_sentence
from game.ui import kit
from game.ui.screens.fight.controls import Controls
from game.ui.widgets.log.sums import percent
from game.view.combat.tile_matter import MatterView
from game.view.records import Preview


def _tags(tags: Iterable[str]) -> str:
    return ", ".join(tag.replace("_", " ") for tag in tags)


def matter_facts(matter: MatterView) -> str:
    """A material's figures, such as "strength 5/8 · toughness 2 · flammable"."""
    if matter.toughness is None:
        return " · ".join(filter(None, ("cannot be broken", _tags(matter.tags))))
    facts = [f"strength {matter.left}/{matter.strength}", f"toughness {matter.toughness}", _tags(matter.tags)]
    if matter.weak_to:
        facts.append(f"weak to {_tags(matter.weak_to)}")
    return " · ".join(filter(None, facts))


def _tallied(names: Iterable[str]) -> str:
    return ", ".join(name if count == 1 else f"{name}\xa0×{count}" for name, count in Counter(names).items())


def consequences(controls: Controls, preview: Preview) -> list[kit.TextRun]:
    """What the action breaks, sets off and covers if it is on target, and who is caught in that."""
    scene, terrain = controls.scene, controls.app.content.terrain
    runs = [kit.TextRun(f"The way leads through {preview.crosses}. ", "red")] if preview.crosses else []
    if preview.breaks:
        broken = _tallied(
            mid_sentence(terrain[scene.field.ground.terrain_at(t)].name) for t in preview.breaks
        )
        # The card gives the action's own chance in large figures, so it is not repeated.
        plain = preview.break_chance in (1, preview.chance)
        chance = "Breaks" if plain else f"{percent(preview.break_chance)} to break"
        runs.append(kit.TextRun(f"{chance}: {broken}. ", "amber"))
    runs += [kit.TextRun(f"{name}. ", "amber") for name in preview.reactions]
    runs += [
        kit.TextRun(f"{layer.name} on {counted(len(layer.xs), 'tile')}. ", "amber")
        for layer in preview.covers
    ]
    # Those who have odds of their own are listed with them.
    caught = set(preview.caught) - {each.target for each in preview.forecasts}
    tokens = [token for token in scene.field.tokens if token.id in caught]
    if foes := _tallied(token.name for token in tokens if token.side):
        runs.append(kit.TextRun(f"Caught: {foes}. ", "amber"))
    if friends := _tallied(token.name for token in tokens if not token.side):
        runs.append(kit.TextRun(f"Friends caught: {friends}!", "red"))
    return runs
