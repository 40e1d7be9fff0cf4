"""The target card: who the target is, what an action would do to it, and what it could do in return.

`draw_target` draws the sections from top to bottom, and each cuts its height from the same rectangle. The
later sections appear only if room is left. `odds.py` draws the numbers.
"""

from functools import partial

from pygame import Rect

from game.base.geometry import COMPASS, bearing
from game.base.words import counted
from game.protocol.rolls import total
from game.ui import kit
from game.ui.screens.fight.controls import Controls
from game.ui.screens.fight.panels import aftereffects, odds
from game.ui.screens.fight.panels.party import draw_statuses
from game.ui.widgets.log.entries import SENSES
from game.ui.widgets.log.sums import lowered, percent, sign_colour, signed_term, sum_tip
from game.view.records import Blip, Offer, Preview, Token

COVER = {"none": "in the open", "soft": "soft cover", "hard": "hard cover"}
STATES = {"unconscious": "down", "dead": "dead", "yielded": "given up"}  # words that suit a machine too
_THREAT, _NO_THREAT = 96, 66  # the threat section's height, with odds and without
_LEAST_TERMS = 3  # the damage histogram is dropped if it would leave fewer lines of terms than this


def _divider(canvas: kit.Canvas, room: Rect) -> None:
    strip = kit.cut_top(room, 7, 0)
    canvas.line(strip.midleft, strip.midright)


def _note(canvas: kit.Canvas, room: Rect, prose: kit.Prose, colour: kit.Colour = "dim") -> None:
    kit.cut_top(room, kit.paragraph(canvas, room, prose, "small", colour).h, 2)


def _draw_token(
    canvas: kit.Canvas, room: Rect, controls: Controls, token: Token, preview: Preview | None
) -> None:
    """Draws a visible character's summary. The AR is what the previewed attack would meet, if any."""
    app, head = controls.app, kit.cut_top(room, 24, 0)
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
        facts.append("unaware")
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
    if consequences := _substance_words(controls, preview):
        friend = any(not controls.scene.tokens[each].side for each in preview.caught)
        _note(canvas, room, consequences, "red" if friend else "amber")
    forecasts = preview.forecasts
    single = forecasts[0] if len(forecasts) == 1 and not preview.radius else None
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
        canvas.text(meaning, (figure.right + 8, figure.centery + 3), "small", "dim", anchor="midleft")
    if forecasts:
        odds.draw_labelled_value(
            canvas, room, "Who is caught" if preview.radius else "Targets", "hit · damage · drop", None
        )
    for each in forecasts:
        friend = each.target in controls.scene.tokens and not controls.scene.tokens[each.target].side
        name = f"{each.name} (friend!)" if friend else each.name
        value = f"{percent(each.hit)} · {each.mean:.1f} · {percent(each.down)}"
        odds.draw_labelled_value(
            canvas, room, name, value, odds.hit_tip(preview, each), "red" if friend else "ink"
        )
    aftereffects.draw_aftereffects(canvas, room, preview)
    if offer and offer.text and not (forecasts or preview.shifts or preview.pushes):
        _note(canvas, room, offer.text)


def _substance_words(controls: Controls, preview: Preview) -> str:
    """What the action sets off if it is on target, and who is caught in that."""
    sentences = [f"{name}." for name in preview.reactions]
    if preview.caught:
        sentences.append(f"Caught: {', '.join(controls.scene.tokens[each].name for each in preview.caught)}.")
    return " ".join(sentences)


def _draw_threat(canvas: kit.Canvas, room: Rect, threat: Preview) -> None:
    """Draws the odds of the target's attack on the active character."""
    _divider(canvas, room)
    head = kit.cut_top(room, 21, 0)
    if threat.useless or not threat.forecasts:
        canvas.text("Its threat to you", head.topleft, "bold", "red")
        _note(canvas, room, f"None. {threat.useless}" if threat.useless else threat.reason)
        return
    forecast = threat.forecasts[0]
    roll = f"d20 {signed_term(total(threat.terms))}"
    end = canvas.text(roll, head.topright, "bold", anchor="topright", tip=odds.hit_tip(threat, forecast))
    canvas.text(f"At you: {lowered(threat.title)}", head.topleft, "bold", "red", width=end.x - head.x - 6)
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


def _to_hit(preview: Preview) -> str:
    if preview.useless:
        return "no use"
    return percent(preview.forecasts[0].hit) if preview.forecasts else "-"


def _own_attack(controls: Controls, foe: int) -> Preview:
    offer = controls.attack_on(foe)
    return controls.scene.preview(offer.command) if offer else controls.scene.best_preview(foe)


def _draw_foe_list(canvas: kit.Canvas, room: Rect, controls: Controls) -> None:
    """Lists as many known foes as fit, each with the chance to hit it and to be hit by it."""
    scene = controls.scene

    def cells(row: Rect, texts: tuple[str, ...], colours: tuple[kit.Colour, ...]) -> None:
        name, *rest = kit.columns(row, 0, 52, 54, 50, gap=2)
        canvas.text(texts[0], name.topleft, "small", colours[0], width=name.w)
        for cell, text, colour in zip(rest, texts[1:], colours[1:], strict=True):
            canvas.text(text, cell.topright, "small", colour, anchor="topright")

    _divider(canvas, room)
    cells(kit.cut_top(room, odds.LINE, 0), ("Foes", "range", "you hit", "it hits"), ("dim",) * 4)
    known: list[Token | Blip] = [*scene.foes, *scene.field.blips]
    for mark in known[: room.h // odds.LINE]:
        row, seen = kit.cut_top(room, odds.LINE, 0), isinstance(mark, Token)
        pending = seen and controls.hurried and mark.id != controls.target
        if not pending:
            both = (_own_attack(controls, mark.id), scene.threat(mark.id)) if seen else (Preview(""),) * 2
            controls.chances[mark.id] = [_to_hit(preview) for preview in both]
        chances = controls.chances.get(mark.id, ["", ""])
        if mark.id == controls.target or canvas.hovered(row):
            canvas.fill(row.inflate(8, 0), "hover", 3)
        texts = (mark.name if seen else f"{mark.name}, unseen", f"{mark.metres} m", *chances)
        cells(
            row,
            texts,
            ("ink" if seen else "dim", "dim", *(("faint", "faint") if pending else ("teal", "red"))),
        )
        canvas.hotspot(row, partial(controls.choose, mark.id), focusable=False)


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
    mark = scene.tokens.get(who or 0) or scene.targetable.get(who or 0)
    room = canvas.panel(rect, "#6b3a36" if mark else "line", pad=10)
    hostile = mark in scene.foes and not scene.field.outcome
    with canvas.clip(rect.inflate(-4, -4)):
        if isinstance(mark, Token):
            _draw_token(canvas, room, controls, mark, _previewed(controls, mark, considered))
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
            kept = _THREAT if mark and scene.threat(mark.id).forecasts else _NO_THREAT
            _draw_action(canvas, room, controls, offer, preview, kept if hostile else 0)
        if mark and hostile and room.h >= _NO_THREAT - 8:
            _draw_threat(canvas, room, scene.threat(mark.id))
        if (
            room.h >= 3 * odds.LINE
            and len(scene.foes) + len(scene.field.blips) > 1
            and not scene.field.outcome
        ):
            _draw_foe_list(canvas, room, controls)
        if isinstance(mark, Token):
            _draw_description(canvas, room, controls, mark)
