"""The card that describes everything under the examine cursor."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from pygame import Rect, Surface

from game.base.geometry import Tile
from game.base.words import counted, mid_sentence
from game.ui import kit
from game.ui.screens.campaign.backdrops import figure_here
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.panels.foe_ways import intent_words
from game.ui.screens.fight.panels.ground_words import matter_facts
from game.ui.screens.fight.panels.target import COVER, STATES
from game.ui.widgets.log.entries import SENSES
from game.view.records import Token

_PICTURE = 48


@dataclass(frozen=True)
class ExaminedEntry:
    """One entry on the card. `page` is its codex page, and `facts` is the short line under its name."""

    name: str
    page: str = ""
    facts: str = ""
    text: str = ""
    picture: Surface | None = None
    colour: kit.Colour = "ink"


def _entry_text(controls: Controls, page: str, field: str = "text") -> str:
    kind, _, name = page.partition(".")
    return str(getattr(controls.app.content.entries(kind).get(name), field, ""))


def _character(controls: Controls, token: Token) -> Iterator[ExaminedEntry]:
    sprites, active = controls.app.sprites, token.state == "active"
    facts = (
        f"LF {token.lf}/{token.max_lf} · AR {token.ar.value} · MR {token.mr}"
        if active
        else STATES[token.state]
    )
    lines = [
        _entry_text(controls, token.page),
        _entry_text(controls, token.page, "counter") if active else "",
    ]
    picture = (
        sprites.portrait(token.art, token.face, token.signs)
        if active and sprites.has_bust(token.art, token.face)
        else sprites.figure(token.art, armor=token.armor_art, signs=token.signs)
        if active
        else sprites.fallen(token.art, armor=token.armor_art, face=token.face)
    )
    text = "\n\n".join(filter(None, lines))
    yield ExaminedEntry(token.name, token.page, facts, text, picture, "red" if token.side else "teal")
    if token.doing:
        yield ExaminedEntry(token.doing, colour="amber")
    if active and (reading := controls.app.game.look.reading(token.id)):
        if reading.intent and controls.scene.acting:
            plan = f"Next: {intent_words(reading.intent)}"
            yield ExaminedEntry(plan, reading.intent.page, reading.role, colour="amber")
        for habit in reading.habits:
            yield ExaminedEntry(habit.name, habit.page, habit.text, habit.detail)
    for line in (*token.statuses, *token.attacks, *token.powers) if active else ():
        about = line.text if line not in token.attacks else ""
        yield ExaminedEntry(line.name, line.page, line.detail, about, sprites.symbol(line.page))


def _ground(controls: Controls, tile: Tile) -> Iterator[ExaminedEntry]:
    if spot := controls.scene.spot(tile, controls.target):
        kind = controls.app.content.terrain[spot.terrain.page.partition(".")[2]]
        movement = {0: "can be climbed" if kind.climbable else "bars the way", 1: ""}.get(
            kind.move_cost, f"a step costs ×{kind.move_cost}"
        )
        rise = (
            f"{abs(spot.height):.0f} m {'up' if spot.height > 0 else 'down'}" if abs(spot.height) >= 1 else ""
        )
        facts = [
            f"{spot.metres} m away",
            rise,
            movement,
            f"gives {kind.cover} cover" if kind.cover != "none" else "",
        ]
        shelter = f"Against the target: {COVER[spot.cover]}." if controls.target and kind.move_cost else ""
        text = "\n\n".join(filter(None, (spot.terrain.text, shelter)))
        yield ExaminedEntry(spot.terrain.name, spot.terrain.page, " · ".join(filter(None, facts)), text)
        if matter := spot.matter:
            yield ExaminedEntry(f"Made of {mid_sentence(matter.name)}", matter.page, matter_facts(matter))
        if room := spot.room:
            yield ExaminedEntry(room.name, room.page, "the room", room.text)


def entries_at(controls: Controls, tile: Tile) -> Iterator[ExaminedEntry]:
    scene, field, sprites = controls.scene, controls.scene.field, controls.app.sprites
    for token in sorted((t for t in field.tokens if t.tile == tile), key=lambda t: t.state != "active"):
        yield from _character(controls, token)
    for blip in (blip for blip in field.blips if blip.tile == tile):
        when = f"{counted(blip.rounds_ago, 'round')} ago" if blip.rounds_ago else "this round"
        yield ExaminedEntry(
            blip.name, "", f"{SENSES[blip.sense]} {when}", "It may have moved since.", None, "amber"
        )
    if not scene.is_explored(tile):
        yield ExaminedEntry("Unexplored", text="You have not seen this ground.")
        return
    for fixture in (each for each in scene.fixtures if each.tile == tile):
        state = "emptied" if fixture.emptied else "your goal" if fixture.goal else ""
        figure = figure_here(controls.app, fixture.art, fixture.id)
        yield ExaminedEntry(fixture.name, "", state, fixture.text, figure, "amber")
    for item in (pile.item for pile in field.piles if pile.tile == tile):
        facts = " · ".join(filter(None, (item.summary, f"{item.weight:g} kg", f"{item.price}C")))
        yield ExaminedEntry(item.name, item.page, facts, item.text, sprites.icon(item.art))
    for layer in (*field.layers, *field.threatened):
        if rounds := layer.rounds_at(tile):
            here = layer in field.layers
            facts = f"{counted(rounds, 'round')} left" if here else "may be here next round"
            text, colour = _entry_text(controls, layer.page), "red" if layer.danger else "ink"
            yield ExaminedEntry(layer.name, layer.page, facts, text, sprites.symbol(layer.page), colour)
    yield from _ground(controls, tile)


def _height(canvas: kit.Canvas, finding: ExaminedEntry, width: int) -> tuple[int, int]:
    """Returns the heights of the entry's header and of its text."""
    facts = kit.paragraph_height(
        canvas, finding.facts, width - (_PICTURE + 8 if finding.picture else 0), "small"
    )
    text = kit.paragraph_height(canvas, finding.text, width, "small")
    return max(22 + facts, _PICTURE if finding.picture else 0) + 3, text


def draw_examined(
    canvas: kit.Canvas, rect: Rect, controls: Controls, tile: Tile, scroll: kit.ScrollState
) -> None:
    found, room = list(entries_at(controls, tile)), canvas.panel(rect, "amber", pad=10)
    if page := next((finding.page for finding in found if finding.page), ""):
        look_up = kit.Button("Look it up in the codex", "x", partial(controls.app.open_codex, page))
        kit.button(canvas, kit.cut_bottom(room, 30), look_up)
    width = room.w - 14
    heights = [_height(canvas, finding, width) for finding in found]
    with kit.scroll_area(canvas, room, scroll, sum(map(sum, heights)) + 10 * len(found), keys=False) as body:
        body.w = width
        for finding, (head_height, text_height) in zip(found, heights, strict=True):
            head = kit.cut_top(body, head_height, 0)
            if finding.picture:
                canvas.sprite(finding.picture, kit.cut_left(head, _PICTURE).move_to(h=_PICTURE))
            link = partial(controls.app.open_codex, finding.page) if finding.page else None
            name = kit.TextRun(finding.name, finding.colour, "bold", link)
            kit.runs(canvas, [name], kit.cut_top(head, 22, 0).topleft, width=head.w)
            kit.paragraph(canvas, head, finding.facts, "small")
            kit.paragraph(canvas, kit.cut_top(body, text_height, 10), finding.text, "small", "dim")
