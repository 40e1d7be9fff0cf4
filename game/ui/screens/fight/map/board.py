"""Draws the tactical map, layer by layer: ground, markings, figures, labels and off-screen markers.

`draw_board` gives the order. Labels avoid whatever the `Pen` has been told is taken, so the more important
ones are placed first.
"""

from functools import partial

import pygame
from pygame import Rect, Vector2

from game.base.geometry import Tile, bearing
from game.base.words import plural
from game.protocol import commands as do
from game.ui import kit
from game.ui.render.effects.vortex import draw_vortex
from game.ui.render.maps import markings
from game.ui.render.maps.pen import SHADE, Pen
from game.ui.screens.dossier import marks as dossier_marks
from game.ui.screens.fight import map_objects
from game.ui.screens.fight.aiming import Aiming
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.map import consequences, intents, landmarks, objective, overlays, watch
from game.ui.screens.fight.map.backdrop import Backdrop
from game.ui.screens.fight.map.figures import Figures
from game.ui.screens.fight.map.reach import draw_reach, retrace_walk
from game.ui.screens.fight.panels.target import COVER, STATES
from game.ui.widgets.log.sums import percent
from game.view.records import Blip, Offer, Preview, Token
from game.view.stealth.records import Earshot

_COMPASS_POINTS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_MAX_MARKERS = 6
_LIKELY = 0.25


def draw_board(
    canvas: kit.Canvas,
    rect: Rect,
    controls: Controls,
    backdrop: Backdrop,
    covered: list[Rect],
    offer: Offer | None,
) -> None:
    """`covered` is where panels lie over the map, and `offer` is the action being considered."""
    scene, camera, field = controls.scene, controls.camera, controls.scene.field
    playback = controls.motion.playback
    with canvas.clip(rect):
        canvas.region(rect, controls.on_mouse)
        pen = Pen(canvas, camera, field.tile_metres)
        pen.cover(covered)
        _draw_scenery(pen, controls, backdrop)
        for token in field.tokens:
            if token.watching:
                markings.arc(
                    pen, token.tile, token.watching, field.overwatch_arc, "red" if token.side else "teal"
                )
        overlays.draw_overlays(pen, controls)
        watch.draw_cones(pen, scene)
        aiming = controls.aiming
        show_reach = scene.acting and not (scene.exploring or playback.bursting or (aiming and aiming.offer))
        labels = draw_reach(pen, scene) if show_reach else []
        target = scene.targetable.get(controls.target or 0)
        # Someone who is only passing by is not shown a line of fire.
        weighing = not scene.exploring or controls.sizing_up or offer is not None
        firing = target if isinstance(target, Token) and weighing and not aiming else None
        if firing and not playback.undecided:
            start, end = camera.point(scene.here), camera.point(firing.tile)
            gap = camera.tile_px * 0.6
            if start.distance_to(end) > 3 * gap:
                pen.dashes(start.move_towards(end, gap), end.move_towards(start, gap), "ink")
        if offer and not offer.reason and offer.role in ("strike", "weapon"):
            markings.path(pen, scene.here, scene.preview(offer.command).path, "red")
        elif offer and not offer.reason and offer.role == "advance":
            markings.path(pen, scene.here, scene.preview(offer.command).path, "#ffe2a8")
        # What may happen next is held back until what has just happened has been shown.
        looks, settled = backdrop.looks, not (controls.hurried or playback.undecided)
        coming = scene.intents if settled else ()
        preview = _considered(controls, offer) if (settled and weighing) or aiming else None
        earshot = _earshot(controls, offer) if settled or aiming else None
        # Once a fight is on, noise is drawn only for an action that the player has asked about.
        if earshot and (scene.exploring or offer or aiming):
            watch.draw_earshot(pen, earshot)
        if field.objective:
            objective.draw_on_ground(pen, field.objective)
        if settled:
            consequences.draw_spread(pen, field.threatened, looks)
        intents.draw_on_ground(pen, scene, coming, controls.hovered or controls.target)
        if preview:
            consequences.draw_on_ground(pen, preview, looks)
        map_objects.draw_fixtures(pen, controls)
        figures = Figures(pen, controls.app.sprites, scene, backdrop.lighting, controls.target)
        figures.draw(playback.poses())
        if show_reach:
            retrace_walk(pen, scene)
        controls.boxes = figures.mouse_boxes()
        for who in aiming.picked if aiming else [controls.target or 0]:
            if who in figures.boxes and (weighing or aiming):
                markings.brackets(pen, figures.boxes[who].inflate(pen.width(14), pen.width(8)), "#ffffff")
        # The odds of those who would be caught go where their intents are.
        if not (preview and (preview.blast or preview.radius)):
            intents.draw_over_figures(pen, scene, coming, figures.boxes, controls.hovered, looks)
        _edge_markers(pen, controls)
        if field.objective:
            objective.draw_over_figures(
                pen, field.objective, figures.boxes, {each.foe for each in coming}, looks
            )
        map_objects.label_fixtures(pen, controls)
        if scene.acting and not playback.undecided:
            watch.draw_step_odds(pen, scene)
        if aiming and aiming.offer:
            _draw_aim(pen, controls, aiming, aiming.offer)
        elif tile := aiming.tile if aiming else controls.hovered_tile:
            _draw_tile_info(pen, controls, tile)
        if preview:
            consequences.draw_over_figures(pen, scene, preview, figures.boxes, looks)
        if earshot:
            watch.label_earshot(pen, scene, earshot, figures.boxes)
        if firing and not playback.undecided:
            _range_label(pen, controls, firing)
        for text, point, colour in labels:
            pen.label(text, point, colour, needed=False)
        dossier_marks.draw_on_map(pen, controls.app)
        landmarks.label_landmarks(pen, controls, offer)
        playback.draw(pen, figures.boxes)


def _considered(controls: Controls, offer: Offer | None) -> Preview | None:
    """Previews what the player is weighing: the aim, the action pointed at, or else the best attack."""
    scene, aiming = controls.scene, controls.aiming
    if not scene.acting or (aiming and not aiming.offer):
        return None
    if aiming:
        preview = scene.preview(aiming.command)
    elif offer:
        if offer.reason or not isinstance(
            offer.command, do.Attack | do.Use | do.AttackTile | do.Work | do.Hurl
        ):
            return None
        preview = scene.preview(offer.command)
    elif (lit := controls.suggested_action(controls.target)) and (lit.manoeuvre or lit.role == "object"):
        preview = scene.preview(lit.command)
    elif controls.target in scene.targetable and (best := scene.best_attack(controls.target)):
        preview = scene.preview(best.command)
        # Unasked, the map shows only what is likely. The card has the chance of a stray shot.
        if preview.breaks and preview.break_chance < _LIKELY:
            return None
    else:
        return None
    return None if preview.reason else preview


def _earshot(controls: Controls, offer: Offer | None) -> Earshot | None:
    """How far what the player is weighing would carry: the aim, the action pointed at, a run or a shot."""
    scene, aiming = controls.scene, controls.aiming
    if not (scene.level and scene.acting):
        return None
    if aiming:
        return scene.earshot(aiming.command) if aiming.offer else None
    if offer:
        return None if offer.reason or offer.aim else scene.earshot(offer.command)
    if controls.hovered_tile and controls.hovered is None and not controls.sizing_up:
        return scene.earshot(do.Move(controls.hovered_tile))
    best = scene.best_attack(controls.target) if controls.sizing_up else None
    return scene.earshot(best.command) if best and not best.reason else None


def _draw_scenery(pen: Pen, controls: Controls, backdrop: Backdrop) -> None:
    """Draws the ground, flashes and clouds, and tells `Motion` whether any of it is animated."""
    scene, motion, looks = controls.scene, controls.motion, backdrop.looks
    backdrop.relight(
        scene, motion.layers(scene.field.layers), controls.hurried, controls.app.window.settings.tints
    )
    backdrop.follow_ground(motion.playback.unchanged_tiles())
    for scar in motion.take_new_scars():
        backdrop.scars.add(scar)
    backdrop.draw(pen, scene, controls.app.sprites, motion.ambient_time)
    for flash in motion.playback.flashes():
        backdrop.illuminate(pen, flash)
    for cloud in scene.field.clouds:
        if (look := looks.cloud.get(cloud.art)) and look.form == "vortex":
            draw_vortex(pen, cloud, look, motion.ambient_time)
    motion.idle_task = backdrop.prepare
    motion.has_ambient_motion = backdrop.has_ambient_motion or bool(scene.field.clouds)


def _range_label(pen: Pen, controls: Controls, target: Token) -> None:
    """Labels the line to the target with its range, if the line is long enough on screen."""
    scene = controls.scene
    shown = pen.camera.area.clipline(pen.camera.point(scene.here), pen.camera.point(target.tile))
    if shown and Vector2(shown[0]).distance_to(shown[1]) > pen.width(170):
        gun = next((offer for offer in scene.offers(target.id) if offer.role == "fire"), None)
        preview = scene.preview(gun.command) if gun else None
        band = f" · {preview.note or 'close range'}" if preview and not preview.reason else ""
        pen.label(f"{target.metres} m{band}", Vector2(shown[0]).lerp(shown[1], 0.5), needed=False)


def _below_tile(pen: Pen, tile: Tile) -> Vector2:
    """Returns the point just below a tile, where its label goes."""
    return pen.camera.point(tile) + Vector2(0, pen.camera.tile_px / 2 + pen.width(20))


def _draw_tile_info(pen: Pen, controls: Controls, tile: Tile) -> None:
    """Labels the tile under the cursor or mouse: what is on it, the way there, and how exposed it is."""
    scene, field = controls.scene, controls.scene.field
    known: list[Token | Blip] = [*field.tokens, *field.blips]
    here = [each for each in known if each.tile == tile]
    names = [
        each.name + (f" ({STATES[each.state]})" if isinstance(each, Token) and each.state != "active" else "")
        for each in here
    ]
    names += [pile.item.name for pile in field.piles if pile.tile == tile][:3]
    names += [layer.name for layer in field.layers if layer.rounds_at(tile)]
    spot, below = scene.spot(tile, controls.target), _below_tile(pen, tile)
    markings.cursor(pen, tile, "amber" if controls.aiming else "ink")
    if spot is None:
        return
    if not (here or scene.is_explored(tile)):
        pen.label("Unexplored", below, "dim")
        return
    outburst = controls.app.content.terrain[field.ground.terrain_at(tile)].broken
    if outburst and outburst.radius:
        pen.ring(
            pen.camera.point(tile),
            (outburst.radius + field.tile_metres / 2) * pen.metre,
            "amber",
            dashed=True,
        )
    if fixture := scene.usable(tile):
        pen.label(f"{fixture.name} · click to use" if controls.pointer else fixture.name, below, "amber")
        return
    names += [each.name for each in scene.fixtures if each.tile == tile]
    occupied = any(isinstance(each, Blip) or each.state == "active" for each in here)
    if occupied or not scene.acting:
        pen.label(
            " · ".join([*names, spot.terrain.name, *([f"{spot.metres} m"] if spot.metres else [])]), below
        )
        return
    move = scene.preview(do.Move(tile))
    if scene.exploring:
        if (way := scene.risk(tile)) and not move.reason:
            markings.path(pen, scene.here, way.path, "teal")
        label = pen.label(" · ".join([*names, spot.terrain.name, move.reason or f"{spot.metres} m"]), below)
        if label and not move.reason:
            watch.label_risk(pen, scene, tile, label)
        return
    markings.path(pen, scene.here, move.path, "teal" if move.walks else "#ffe2a8")
    rise = (
        [f"{abs(spot.height):.0f} m {'up' if spot.height > 0 else 'down'}"] if abs(spot.height) >= 1 else []
    )
    going = move.reason or ", ".join(filter(None, (f"{move.title} {move.metres} m", move.note)))
    label = pen.label(
        " · ".join([going, spot.terrain.name, *rise, *names]), below, "dim" if move.reason else "ink"
    )
    if scene.foes and label and not move.reason:
        risks = [each for foe in scene.foes for each in scene.threat(foe.id, tile).forecasts]
        worst = max(risks, key=lambda each: (each.down, each.hit), default=None)
        risk = (
            f"worst attack: {percent(worst.hit)} to hit, {percent(worst.down)} to drop you" if worst else ""
        )
        under = Vector2(pen.canvas.pixels(label.move(0, 24)).center)
        cover = COVER.get(spot.cover, spot.cover).capitalize()
        pen.label(f"{cover} · {risk or 'no foe in sight can attack here'}", under, "red" if worst else "teal")
        watch.label_risk(pen, scene, tile, label.move(0, 24))


def _draw_aim(pen: Pen, controls: Controls, aiming: Aiming, offer: Offer) -> None:
    """Draws the action being aimed: its reach, its line or arc, its blast and its odds."""
    scene, preview = controls.scene, controls.scene.preview(aiming.command)
    start, centre = pen.camera.point(scene.here), pen.camera.point(aiming.tile)
    colour = "red" if preview.reason else "amber"
    if 0 < offer.reach * pen.metre < 3 * pen.camera.area.w:
        pen.ring(start, offer.reach * pen.metre, "ink", dashed=True)
    if offer.role == "overwatch":
        markings.arc(pen, scene.here, aiming.tile, scene.field.overwatch_arc, "teal")
    else:
        pen.dashes(start, centre, colour)
    if preview.radius:
        pen.disc(centre, preview.radius * pen.metre, "#ff5030", 70)
        pen.ring(centre, preview.radius * pen.metre, "amber")
    markings.cursor(pen, aiming.tile, colour)
    spot = scene.spot(aiming.tile, None)
    chance = f" · {percent(preview.chance)}" if preview.chance is not None else ""
    text = preview.reason or f"{offer.label} · {spot.metres if spot else 0} m{chance}"
    pen.label(text, _below_tile(pen, aiming.tile), "red" if preview.reason else "ink")


def _clear_of_figures(pen: Pen, controls: Controls, tip: Vector2, edge: Rect) -> Vector2:
    """Returns the point nearest to `tip`, along that edge of the map, where an arrow hides nobody."""
    along = Vector2(0, 1) if edge.top < tip.y < edge.bottom - 1 else Vector2(1, 0)
    margin, step = pen.width(26), pen.width(12)
    figures = [box.inflate(margin, margin) for box in controls.boxes.values()]
    places = (tip + along * step * ((n + 1) // 2) * (-1) ** n for n in range(24))
    free = (p for p in places if edge.collidepoint(p) and not any(box.collidepoint(p) for box in figures))
    return next(free, tip)


def _edge_markers(pen: Pen, controls: Controls) -> None:
    """Draws arrows at the map's edge towards characters out of view, grouped by name and direction."""
    scene, camera = controls.scene, controls.camera
    groups: dict[tuple[str, int], list[Token | Blip]] = {}
    known: list[Token | Blip] = [*scene.friends, *scene.foes, *scene.field.blips]
    for mark in known:
        if not markings.in_view(pen, camera.point(mark.tile)):
            name = f"{mark.name}?" if isinstance(mark, Blip) else mark.name
            # The party keeps together, so it shares one arrow for each way that it lies from the view.
            friend = mark in scene.friends
            origin = camera.tile_at(camera.area.center) if friend else scene.here
            groups.setdefault(("" if friend else name, bearing(origin, mark.tile)), []).append(mark)
    inner = pen.rim
    for (name, _), marks in list(groups.items())[:_MAX_MARKERS]:
        first = next((mark for mark in marks if mark.id == controls.target), marks[0])
        if not (ends := inner.clipline(inner.center, camera.point(first.tile))):
            continue
        tip = _clear_of_figures(pen, controls, Vector2(ends[1]), inner)
        heading = (camera.point(first.tile) - inner.center).normalize()
        colour = "teal" if first in scene.friends else "red" if isinstance(first, Token) else "amber"
        arrow = [tip + heading.rotate(turn) * pen.width(11) for turn in (0, 135, -135)]
        pygame.draw.polygon(pen.surface, kit.rgb(colour), arrow)
        pygame.draw.polygon(pen.surface, kit.rgb(SHADE), arrow, pen.width(1))
        pen.keep_clear(Rect(0, 0, pen.width(18), pen.width(18)).move_to(center=tip))
        if not name:
            text = first.name if len(marks) == 1 else f"{first.name} and {len(marks) - 1} more"
        else:
            many = f"{len(marks)} {plural(first.name.lower())}{'?' if isinstance(first, Blip) else ''}"
            text = name if len(marks) == 1 else many
        if first.metres:
            text += f" · {first.metres} m {_COMPASS_POINTS[bearing(scene.here, first.tile)]}"
        half = pen.width(pen.canvas.text_width(text, "small") / 2 + 22)
        near = inner.inflate(-2 * half, -pen.width(48)).clamp(inner)
        spot = Vector2(min(max(tip.x, near.left), near.right), min(max(tip.y, near.top), near.bottom))
        if box := pen.label(text, spot, colour):
            if first.id == controls.target:
                pen.canvas.outline(box, "ink", 6)
            pen.canvas.hotspot(
                box, partial(_pick, controls, first), "Click to target, and again to look there."
            )


def _pick(controls: Controls, mark: Token | Blip) -> None:
    """Handles a click on an edge marker: targets that foe, or else moves the camera there."""
    if mark.id in controls.scene.targetable and mark.id != controls.target:
        controls.choose(mark.id)
    else:
        controls.camera.look_at(Vector2(mark.tile))
