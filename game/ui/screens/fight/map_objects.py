"""Doors, shops, containers and other map objects of a town or site: on the map, in a list and as offers."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, repeat

from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game.base.geometry import Tile, span
from game.protocol.commands import Explore, Handle, Interact, Work
from game.ui import kit
from game.ui.map_scene import Scene
from game.ui.render.maps import markings
from game.ui.render.maps.pen import Pen, scaled_image
from game.ui.screens.campaign import chart
from game.ui.screens.campaign.backdrops import figure_here
from game.ui.screens.campaign.goals import draw_goal_card
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.keys import KEYS
from game.ui.widgets.character_parts import section_heading
from game.view.campaign.records import FixtureView
from game.view.records import Offer

_KEYS = {
    "creep": KEYS["advance"],
    "explore": "o",
    "halt": "h",
    "leave": "k",
    "sneak": KEYS["sneak"],
    "lure": KEYS["lure"],
}
_IN_SHOP = 4  # tiles from its shelves
_FIXTURE_KEYS = "123456789asfvwm"
_USE_KEYS = "e", "shift+e"
_MACHINE_STATES = {"off": "off · ", "cut": "cut · ", "dry": "out of fuel · ", "dead": "no power · "}
_ROW = 26
_REACH = 16  # tiles across which the largest figure, a landmark, may reach into view


def _figure(controls: Controls, fixture: FixtureView) -> Surface:
    return figure_here(controls.app, fixture.art, fixture.id)


def use_offer(fixture: FixtureView) -> Offer:
    """Makes an offer to use the map object."""
    return Offer(fixture.name, Interact(fixture.id), "enter", text=fixture.text)


def _within_reach(scene: Scene) -> Iterator[Offer]:
    """Yields an offer to use each person, feature or piece of terrain beside the active character."""
    yield from (o for o in (scene.campaign.offers if scene.campaign else ()) if o.role == "approach")
    for fixture in scene.fixtures if scene.sheet.id == scene.view.party[0].id else ():
        if fixture.near and fixture.role != "exit" and (fixture.worked or not scene.field.hunted):
            yield replace(use_offer(fixture), label=f"{fixture.name}…")
    for tile in dict.fromkeys(o.command.tile for o in scene.any_offers() if isinstance(o.command, Work)):
        terrain = scene.game.content.terrain[scene.field.ground.terrain_at(tile)]
        if tile != scene.here:
            yield Offer(f"{terrain.name}…", Handle(tile), "enter", text=terrain.text)


def _shop_shelves(scene: Scene) -> Offer | None:
    """The offer to look at the shelves of the shop that the hero is in. It works from across the room."""
    fixtures = scene.level.fixtures if scene.level and scene.exploring else ()
    shelf = next((each for each in fixtures if each.in_shop and each.role == "thing"), None)
    if shelf and scene.sight[shelf.tile] and span(scene.here, shelf.tile) < _IN_SHOP:
        return use_offer(shelf)
    return None


def level_offers(scene: Scene) -> Iterator[tuple[Offer, str]]:
    """Yields what the town or site offers, each with its key.

    With foes about, only the way out and the objects within reach are offered.
    """
    if not (scene.campaign and scene.level and scene.acting):
        return
    # A deed is picked in its prompt, and a person is reached by the use key.
    offers = [offer for offer in scene.campaign.offers if offer.role not in ("deed", "approach")]
    # The first key is also the one for getting free, which matters more.
    held = any(offer.role == "escape" for offer in scene.any_offers())
    # An objective's thing gets the first key, whatever else stands beside it.
    marked = [Handle(each.tile) for each in scene.field.objective.markers] if scene.field.objective else []
    near = sorted(_within_reach(scene), key=lambda offer: offer.command not in marked)
    use_keys = list(_USE_KEYS[1:] if held else _USE_KEYS)
    if shelves := _shop_shelves(scene):
        near = [offer for offer in near if offer.command != shelves.command]
        yield shelves, use_keys.pop()
    yield from zip(near, use_keys, strict=False)
    if scene.exploring:
        if goal := next((fixture for fixture in scene.level.fixtures if fixture.goal), None):
            yield Offer(f"To the goal: {goal.name.lower()}", Interact(goal.id), "quest", text=goal.text), "g"
        keys = iter(("t", "shift+t"))
        for offer in offers:
            # Taking a risk has a key of its own, so that one press too many of Explore never takes it.
            yield offer, "shift+t" if offer.command == Explore() else _KEYS.get(offer.role) or next(keys, "")
    elif not scene.field.hunted:
        yield from ((offer, "shift+k") for offer in offers if offer.role == "leave" and not offer.reason)


def mark_tile(canvas: kit.Canvas, area: Rect, controls: Controls, tile: Tile) -> None:
    """Puts brackets round a tile, to show where the thing chosen in a list lies."""
    with canvas.clip(area):
        pen = Pen(canvas, controls.camera, controls.scene.field.tile_metres)
        size = max(controls.camera.tile_px, pen.width(20)) + pen.width(8)
        markings.brackets(pen, Rect(0, 0, size, size).move_to(center=controls.camera.point(tile)), "amber")


def draw_fixtures(pen: Pen, controls: Controls) -> None:
    camera, scene = pen.camera, controls.scene
    controls.fixture_boxes = {}
    for fixture in sorted(scene.fixtures, key=lambda each: each.tile[1]):
        point = camera.point(fixture.tile)
        if not camera.area.inflate(_REACH * camera.tile_px, _REACH * camera.tile_px).collidepoint(point):
            continue
        in_view = scene.sight[fixture.tile] or fixture.role == "service" or fixture.landmark
        faint, sprites = fixture.emptied or not in_view, controls.app.sprites
        figure: Surface | None = _figure(controls, fixture)
        if fixture.person and fixture.role != "service":
            # The object's figure has a person in it, so it gives way to its empty form, if it has one.
            empty = f"{fixture.art}_dark"
            figure = sprites.figure(empty) if sprites.has("figure", empty) else None
        box = Rect(0, 0, camera.tile_px, camera.tile_px).move_to(center=point)
        if fixture.person and fixture.person_at:
            _stand(
                pen, sprites.figure(fixture.person.art, face=fixture.person.face), fixture.person_at, faint
            )
        controls.fixture_boxes[fixture.id] = _stand(pen, figure, fixture.tile, faint) if figure else box


def _stand(pen: Pen, figure: Surface, tile: Tile, faint: bool) -> Rect:
    """Draws a figure standing on a tile, and returns where."""
    camera = pen.camera
    image, point = scaled_image(figure, max(camera.tile_px / 16, 0.75)), camera.point(tile)
    if faint:
        image = image.copy()
        image.set_alpha(150)
    box = image.get_rect(midbottom=(point.x, point.y + camera.tile_px * 0.45))
    pen.surface.blit(image, box)
    return box


def label_fixtures(pen: Pen, controls: Controls) -> None:
    scene, keys = controls.scene, dict(_listed(controls.scene)) if _has_keys(controls) else {}
    for fixture in scene.fixtures:
        box = controls.fixture_boxes.get(fixture.id)
        if fixture.goal and box:
            chart.draw_flag(pen, Vector2(box.midtop), "amber")
        elif fixture.role == "service" and box and scene.exploring:
            text = f"{kit.key_label(keys.get(fixture, ''))}  {fixture.name}".strip()
            # A keeper stands behind the counter, so a shop's name goes above the back wall.
            lift = pen.width(13) + (2 * pen.camera.tile_px if fixture.in_shop else 0)
            pen.label(text, Vector2(box.midtop) - Vector2(0, lift), "#ffe2a8", needed=False)
        if fixture.goal and scene.exploring:
            chart.draw_pointer(pen, fixture.tile, fixture.name)
    for tile in scene.level.law.in_sight if scene.level and scene.level.law else ():
        pen.label("Witness", pen.camera.point(tile) - Vector2(0, 1.4 * pen.camera.tile_px), "red")


def _has_keys(controls: Controls) -> bool:
    """Whether the map objects' keys work. Under a question, a menu or a cursor they mean something else."""
    return controls.scene.acting and not (controls.menu or controls.aiming)


def _listed(scene: Scene) -> list[tuple[FixtureView, str]]:
    """Returns the map objects to list, each with its key.

    A town's services are sorted so that they keep their keys wherever the party stands. Elsewhere, the
    nearest objects come first.
    """
    services = sorted(
        (f for f in scene.fixtures if f.role == "service"),
        key=lambda f: ("contracts" not in f.offers, f.name),
    )
    things = [f for f in scene.fixtures if f.role not in ("service", "exit") and not f.in_shop]
    if services:
        # In a town, objects of one name share a row, which leads to the nearest of them.
        nearest = {(thing.name, thing.goal): thing for thing in reversed(things)}
        things = [nearest[kind] for kind in sorted(nearest)]
    # With a foe in sight, the letters are needed for attacking it.
    keys = filter(str.isdigit, _FIXTURE_KEYS) if scene.foes else _FIXTURE_KEYS
    return list(zip([*services, *things], chain(keys, repeat("")), strict=False))


def draw_place(canvas: kit.Canvas, rect: Rect, controls: Controls, scroll: kit.ScrollState) -> None:
    """Draws the sidebar for exploring: the goal card and the list of map objects."""
    scene = controls.scene
    if not (scene.campaign and (place := scene.campaign.here)):
        return
    if not scene.game.look.tutorial():
        draw_goal_card(canvas, rect, controls.app, scene.campaign)
    room, listed = canvas.panel(rect, pad=10), _listed(scene)
    town = place.kind != "site"
    heading = "Gone dark: nobody trades" if place.dark else "Services" if town else "In this place"
    section_heading(canvas, room, heading, f"{scene.view.party[0].credits} credits")
    if scene.level and (law := scene.level.law):
        notes = [f"Wanted: the fine is {law.fine}C."] if law.fine else []
        if law.witnesses:
            notes.append(f"Witnesses looking for a guard: {law.witnesses}.")
        canvas.text(
            " ".join(notes), kit.cut_top(room, 18, 2).midleft, "small", "red", anchor="midleft", width=room.w
        )
    if not listed:
        kit.paragraph(canvas, room, f"{place.text}\n\nNothing to use has come into sight.", "small", "dim")
    columns = 2 if town else 1
    keys_active = _has_keys(controls)
    with kit.scroll_area(canvas, room, scroll, -(-len(listed) // columns) * _ROW, keys=False) as rows:
        for index, (fixture, key) in enumerate(listed):
            width = rows.w // columns
            row = Rect(rows.x + index % columns * width, rows.y + index // columns * _ROW, width, _ROW)
            press = partial(controls.take, use_offer(fixture))
            if keys_active:
                canvas.bind(key, press)
                canvas.hotspot(row, press, kit.Tooltip(fixture.name, fixture.text))
            if canvas.hovered(row):
                canvas.fill(row, "hover", 4)
            label = kit.key_label(key) if keys_active else ""
            canvas.text(label, kit.cut_left(row, 18, 0).center, "bold", "amber", anchor="center")
            canvas.sprite(
                figure_here(controls.app, fixture.sign or fixture.art, fixture.id), kit.cut_left(row, _ROW, 4)
            )
            metres = round(span(scene.here, fixture.tile) * scene.field.tile_metres)
            state = ("goal · " if fixture.goal else "") + ("emptied · " if fixture.emptied else "")
            state += _MACHINE_STATES.get(fixture.machine, "")
            note = "" if town else f"{state}{metres} m"
            end = canvas.text(note, row.midright, "small", "dim", anchor="midright")
            usual = "red" if fixture.role == "trap" else "ink"
            colour = "amber" if fixture.goal else "faint" if fixture.emptied else usual
            canvas.text(fixture.name, row.midleft, "body", colour, anchor="midleft", width=end.x - row.x)
