"""The target card: who the target is, what an action would do to it, and what it could do in return.

`draw_target` draws the sections from top to bottom, and each cuts its height from the same rectangle. The
later sections appear only if room is left. `odds.py` draws the numbers.
"""

from functools import partial

from pygame import Rect

from game.base.geometry import COMPASS, Tile, bearing
from game.base.words import counted
from game.protocol import commands as do
from game.protocol.rolls import total
from game.ui import kit
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.panels import aftereffects, foe_ways, ground_words, odds
from game.ui.screens.fight.panels.party import draw_statuses
from game.ui.widgets.log.entries import SENSES
from game.ui.widgets.log.sums import lowered, percent, sign_colour, signed_term, sum_tip
from game.view.records import Blip, Offer, Preview, Token

COVER = {"none": "in the open", "soft": "soft cover", "hard": "hard cover"}
STATES = {"unconscious": "down", "dead": "dead", "yielded": "given up"}  # words that suit a machine too
_THREAT, _NO_THREAT = 96, 66  # the threat section's height, with odds and without
_SHORT_THREAT = 48  # its height with the odds on one line
_ACTION = 178  # the height that the odds of an attack need, with a few terms
_LEAST_TERMS = 3  # the damage histogram is dropped if it would leave fewer lines of terms than this

_WAYS = 120  # the most that a foe's intent and habits take
_AT_GROUND = (do.AttackTile, do.Work, do.Hurl)


def _divider(canvas: kit.Canvas, room: Rect) -> None:
    strip = kit.cut_top(room, 7, 0)
    canvas.line(strip.midleft, strip.midright)


def _note(canvas: kit.Canvas, room: Rect, prose: kit.Prose, colour: kit.Colour = "dim") -> None:
    kit.cut_top(room, kit.paragraph(canvas, room, prose, "small", colour).h, 2)


def _draw_token(
    canvas: kit.Canvas, room: Rect, controls: Controls, token: Token, preview: Preview | None
) -> None:
    """Draws a visible character's summary. The AR is what the previewed attack would meet, if any."""
    app = controls.app
    has_face = app.sprites.has_bust(token.art, token.face)
    head = kit.cut_top(room, 32 if has_face else 24, 0)
    if has_face:
        canvas.sprite(
            app.sprites.portrait(token.art, token.face, token.signs),
            kit.cut_left(head, 34, 4).inflate(0, 4).move(0, -3),
        )
    life = f"LF {token.lf}/{token.max_lf}"
    end = canvas.text(life, head.midright, "bold", anchor="midright", tip="Life force. At 0 it drops.")
    colour = "red" if token.side else "teal"
    name = canvas.text(
        token.name.upper(), head.midleft, "heading", colour, anchor="midleft", width=end.x - head.x - 6
    )
    canvas.hotspot(name, partial(app.open_codex, token.page), f"Look up {token.name} in the codex")
    facts = [f"{token.metres} m", COVER.get(token.cover, token.cover)]
    if token.state != "active":
        facts.append(STATES[token.state])
    elif token.unaware:
        facts.append(token.alertness if token.alertness not in (None, "fighting") else "unaware")
    if token.height == "high":
        facts.append("out of reach")
    if token.watching:
        facts.append("on overwatch")
    hits = [each for each in preview.forecasts if each.target == token.id and each.rating] if preview else []
    armor = hits[0].armor if hits else token.ar.terms
    runs = [kit.TextRun(f"AR\xa0{total(armor)}", tip=sum_tip("Armor rating", armor)), kit.TextRun(" · ")]
    for line in (*token.attacks[:1], *token.powers):
        link = partial(app.open_codex, line.page)
        runs += [
            kit.TextRun(lowered(line.name), "dim", None, link, f"{line.detail} {line.text}"),
            kit.TextRun(" · "),
        ]
    _note(canvas, room, [*runs, " · ".join(facts)])
    draw_statuses(canvas, room, app, token.statuses)


def _draw_blip(canvas: kit.Canvas, room: Rect, controls: Controls, blip: Blip) -> None:
    """Draws the summary of a foe that is out of sight."""
    canvas.text(blip.name.upper(), kit.cut_top(room, 26, 0).topleft, "heading", "amber", width=room.w)
    when = f"{counted(blip.rounds_ago, 'round')} ago" if blip.rounds_ago else "this round"
    where = f"{blip.metres} m {COMPASS[bearing(controls.scene.here, blip.tile)]}"
    _note(canvas, room, f"Out of sight. Last {SENSES[blip.sense]} {when}, {where}. Advance to look for it.")


def _draw_terrain(canvas: kit.Canvas, room: Rect, controls: Controls, tile: Tile) -> None:
    """Draws the summary of the terrain or object that an action is aimed at."""
    if spot := controls.scene.spot(tile):
        head = kit.cut_top(room, 24, 0)
        end = canvas.text(f"{spot.metres} m", head.midright, "bold", anchor="midright")
        name, width = spot.terrain.name.upper(), end.x - head.x - 6
        canvas.text(name, head.midleft, "heading", "amber", anchor="midleft", width=width)
        if spot.matter:
            _note(canvas, room, f"{spot.matter.name} · {ground_words.matter_facts(spot.matter)}")
        if room.h > 2 * _ACTION:
            _note(canvas, room, spot.terrain.text)


def _aimed_tile(controls: Controls, considered: Offer | None) -> Tile | None:
    """The tile of the terrain or object that is about to be shot, worked or thrown, if one is."""
    aiming = controls.aiming
    command = aiming.command if aiming and aiming.offer else considered.command if considered else None
    if isinstance(command, do.Hurl):
        return command.source
    return command.tile if isinstance(command, do.AttackTile | do.Work) else None


def _draw_action(
    canvas: kit.Canvas, room: Rect, controls: Controls, offer: Offer | None, preview: Preview, reserved: int
) -> None:
    """Draws the odds of the player's action, leaving `reserved` height for the sections below."""
    _divider(canvas, room)
    head = kit.cut_top(room, 21, 0)
    roll = f"d20 {signed_term(total(preview.terms))}" if preview.terms and not preview.useless else ""
    end = canvas.text(roll, head.topright, "bold", anchor="topright", tip=sum_tip("Your roll", preview.terms))
    several = f" ×{len(preview.attacks)}" if len(preview.attacks) > 1 else ""
    canvas.text(
        (preview.title or (offer.label if offer else "Your attack")) + several,
        head.topleft,
        "bold",
        "amber",
        width=end.x - head.x - 6,
    )
    if preview.reason:
        unplaced = offer and offer.aim == "tile" and not offer.reason and not controls.aiming
        _note(
            canvas, room, (offer.text or "Pick it, then a place.") if offer and unplaced else preview.reason
        )
        return
    if preview.useless:
        _note(canvas, room, f"No use. {preview.useless}", "red")
        return
    if preview.objection:
        _note(canvas, room, preview.objection, "red")
    if consequences := ground_words.consequences(controls, preview):
        _note(canvas, room, consequences)
    forecasts = preview.forecasts
    at_ground = offer is not None and isinstance(offer.command, _AT_GROUND)
    single = forecasts[0] if len(forecasts) == 1 and not (preview.radius or at_ground) else None
    below = odds.LINE * (1 if single else 2 + min(4, len(forecasts))) + odds.SUMMARY_HEIGHT + 10
    below += odds.LINE if preview.dry else 0
    below += aftereffects.height(preview)
    histogram = single and single.mean and single.lf > 1  # one bar would say nothing
    if histogram and room.h - reserved - below - odds.HISTOGRAM >= _LEAST_TERMS * odds.LINE:
        below += odds.HISTOGRAM
    lines = max(1, (room.h - reserved - below) // odds.LINE)
    odds.term_lines(canvas, room, preview.terms, lines, controls.app.open_codex)
    if preview.dry:
        dry = kit.Tooltip("Running dry", "The chance that this attack leaves a gun empty, hit or miss.")
        odds.draw_labelled_value(canvas, room, "Gun runs dry", percent(preview.dry), dry)
    if single:
        defence = f"d20 {signed_term(total(single.defence_terms))}" if single.defence else "none"
        tip = sum_tip(single.defence, single.defence_terms) if single.defence else None
        odds.draw_labelled_value(canvas, room, f"Its {lowered(single.defence) or 'defence'}", defence, tip)
        kit.cut_top(room, 3, 0)
        odds.draw_summary(canvas, room, preview, single, "it")
        if histogram and room.h - reserved >= odds.HISTOGRAM:
            odds.histogram(canvas, room, single)
        aftereffects.draw_aftereffects(canvas, room, preview)
        return
    if preview.against is not None:
        against = sum_tip("Their roll", preview.against)
        odds.draw_labelled_value(
            canvas, room, "Against", f"d20 {signed_term(total(preview.against))}", against
        )
    if preview.chance is not None:
        strip = kit.cut_top(room, 36, 0)
        figure = canvas.text(
            percent(preview.chance), strip.topleft, "title", tip=sum_tip("Your roll", preview.terms)
        )
        meaning = f"on target · radius {preview.radius} m" if preview.radius else "to succeed"
        if at_ground and offer:
            meaning = (
                "to break it" if preview.note and isinstance(offer.command, do.AttackTile) else "on target"
            )
        canvas.text(meaning, (figure.right + 8, figure.centery + 3), "small", "dim", anchor="midleft")
    if forecasts:
        title = "Who is caught" if preview.radius or at_ground else "Targets"
        odds.draw_labelled_value(canvas, room, title, "hit · damage · drop", None)
    # Friends come first, so that a long list never hides one.
    friends = {token.id for token in controls.scene.friends}
    listed = sorted(forecasts, key=lambda each: each.target not in friends)
    fitting = max(2, (room.h - reserved) // odds.LINE)
    if len(listed) > fitting:
        listed = listed[: fitting - 1]
    for each in listed:
        friend = each.target in friends
        name = f"{each.name} (friend!)" if friend else each.name
        value = f"{percent(each.hit)} · {each.mean:.1f} · {percent(each.down)}"
        odds.draw_labelled_value(
            canvas, room, name, value, odds.hit_tip(preview, each), "red" if friend else "ink"
        )
    if len(listed) < len(forecasts):
        odds.draw_labelled_value(canvas, room, f"and {len(forecasts) - len(listed)} more", "", None)
    aftereffects.draw_aftereffects(canvas, room, preview)
    if offer and offer.text and not (consequences or forecasts or preview.shifts or preview.pushes):
        _note(canvas, room, offer.text)


def _draw_threat(canvas: kit.Canvas, room: Rect, threat: Preview, intended: bool) -> None:
    """Draws the odds of the attack that the target means to make on the active character, or of its worst."""
    _divider(canvas, room)
    head = kit.cut_top(room, 21, 0)
    if threat.useless or not threat.forecasts:
        canvas.text("Its threat to you", head.topleft, "bold", "red")
        why = f"None. {threat.useless}" if threat.useless else threat.reason
        if kit.paragraph_height(canvas, why, room.w, "small") <= room.h + 6:
            _note(canvas, room, why)
        else:
            canvas.text(why, kit.cut_top(room, odds.LINE, 0).topleft, "small", "dim", width=room.w, tip=why)
        return
    forecast = threat.forecasts[0]
    roll = f"d20 {signed_term(total(threat.terms))}"
    end = canvas.text(roll, head.topright, "bold", anchor="topright", tip=odds.hit_tip(threat, forecast))
    title = f"{'Next, at you' if intended else 'At worst'}: {lowered(threat.title)}"
    tip = None if intended else "The most that it could do to you in a phase, if it chose to."
    canvas.text(
        title, head.topleft, "bold", "red" if intended else "amber", width=end.x - head.x - 6, tip=tip
    )
    if room.h < _THREAT - _SHORT_THREAT + odds.LINE:
        hit, down = percent(forecast.hit), percent(forecast.down)
        line = f"{hit} to hit · {forecast.mean:.1f} damage · {down} to drop you"
        row = kit.cut_top(room, odds.LINE, 0)
        canvas.text(line, row.topleft, "small_bold", width=row.w, tip=odds.hit_tip(threat, forecast))
        return
    largest = sorted((term for term in threat.terms if term.value), key=lambda term: -abs(term.value))
    runs = [
        kit.TextRun(f"{signed_term(term.value)} {lowered(term.label)}  ", sign_colour(-term.value))
        for term in largest
    ]
    row = kit.cut_top(room, 18, 1)
    kit.runs(canvas, runs, row.topleft, "small", width=row.w)
    canvas.hotspot(row, tip=odds.hit_tip(threat, forecast), focusable=False)
    odds.draw_summary(canvas, room, threat, forecast, "you")


def _draw_description(canvas: kit.Canvas, room: Rect, controls: Controls, token: Token) -> None:
    """Draws the character's movement rate, attacks and description, if there is room left."""
    facts = [("Movement rate", f"{token.mr} m"), *((line.name, line.detail) for line in token.attacks)]
    if room.h < odds.LINE * len(facts) + 7:
        return
    _divider(canvas, room)
    for name, detail in facts:
        odds.draw_labelled_value(canvas, room, name, detail, None)
    kind, _, name = token.page.partition(".")
    text = getattr(controls.app.content.entries(kind).get(name), "text", "")
    if kit.paragraph_height(canvas, text, room.w, "small") + 6 <= room.h:
        kit.paragraph(canvas, room.move(0, 6), text, "small", "dim")


def _previewed(controls: Controls, token: Token, considered: Offer | None) -> Preview | None:
    """Returns the preview of the action whose odds are shown for this character."""
    scene, aiming = controls.scene, controls.aiming
    if aiming and aiming.offer:
        return scene.preview(aiming.command)
    if considered:
        return scene.preview(considered.command)
    return scene.best_preview(token.id) if token.side and not scene.field.outcome else None


def draw_target(canvas: kit.Canvas, rect: Rect, controls: Controls, considered: Offer | None) -> None:
    """Draws the card for whoever is under the cursor or the mouse, or else for the target.

    `considered` is the offer that the player is pointing at on the action bar.
    """
    scene, aiming = controls.scene, controls.aiming
    who = (aiming.token.id if aiming.token else None) if aiming else controls.hovered
    if who not in scene.targetable and (who not in scene.tokens or who == scene.field.actor):
        who = controls.target
    tile = _aimed_tile(controls, considered)
    mark = None if tile else scene.tokens.get(who or 0) or scene.targetable.get(who or 0)
    room = canvas.panel(rect, "#6b3a36" if mark else "line", pad=10)
    hostile = mark in scene.foes and not scene.field.outcome
    reading = scene.reading(mark.id) if mark and hostile else None
    coming = scene.coming_attack(reading.intent) if reading else None
    with canvas.clip(rect.inflate(-4, -4)):
        if tile:
            _draw_terrain(canvas, room, controls, tile)
        elif isinstance(mark, Token):
            _draw_token(canvas, room, controls, mark, _previewed(controls, mark, considered))
            if reading:
                # The odds of a manoeuvre or a throw are long, and come before the foe's habits.
                needed = _ACTION + (_THREAT if considered or aiming else _SHORT_THREAT)
                foe_ways.draw_ways(canvas, room, controls.app, scene, reading, min(_WAYS, room.h - needed))
        elif mark:
            _draw_blip(canvas, room, controls, mark)
        else:
            canvas.text("NO FOE IN SIGHT", kit.cut_top(room, 26, 0).topleft, "heading", "dim")
            _note(canvas, room, "Search the ground, wait for them, or break off." if scene.acting else "")
        if aiming and aiming.offer:
            _draw_action(canvas, room, controls, aiming.offer, scene.preview(aiming.command), 0)
        elif considered or (isinstance(mark, Token) and mark.side and not scene.field.outcome):
            offer = considered or controls.suggested_action(who) or scene.best_attack(who)
            preview = scene.preview(offer.command) if offer else scene.best_preview(who or 0)
            kept = _NO_THREAT
            if mark and (coming or scene.threat(mark.id)).forecasts:
                kept = _THREAT if room.h >= _ACTION + _THREAT else _SHORT_THREAT
            _draw_action(canvas, room, controls, offer, preview, kept if hostile else 0)
        if mark and hostile and room.h >= _SHORT_THREAT - 2:
            _draw_threat(canvas, room, coming or scene.threat(mark.id), coming is not None)
        if isinstance(mark, Token):
            _draw_description(canvas, room, controls, mark)
