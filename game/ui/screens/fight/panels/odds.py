"""Draws the odds on the target card: the roll's terms, three headline numbers and a damage histogram."""

import math
from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.protocol.rolls import Terms, total
from game.ui import kit
from game.ui.widgets.log.sums import percent, sign_colour, signed_term, term_rows
from game.view.records import Forecast, Preview

LINE, SUMMARY_HEIGHT, HISTOGRAM = 19, 46, 50
_BINS = 5


def term_lines(
    canvas: kit.Canvas, room: Rect, terms: Terms, most: int, open_page: Callable[[str], object]
) -> None:
    """Lists the terms in at most `most` lines, summing the smallest into the last line if need be."""
    ranked = sorted(terms, key=lambda term: -abs(term.value))
    rest = tuple(ranked[max(0, most - 1) :]) if len(terms) > most else ()
    for term in terms:
        if term not in rest:
            row = kit.cut_top(room, LINE, 0)
            link = partial(open_page, term.source) if term.source else None
            kit.runs(
                canvas,
                [kit.TextRun(term.label, "ink", on_click=link)],
                row.topleft,
                "small",
                width=row.w - 34,
            )
            canvas.text(
                signed_term(term.value),
                row.topright,
                "small_bold",
                sign_colour(term.value),
                anchor="topright",
            )
    if rest:
        draw_labelled_value(
            canvas,
            room,
            f"{len(rest)} more terms",
            signed_term(total(rest)),
            kit.Tooltip(rows=term_rows(rest)),
        )


def draw_labelled_value(
    canvas: kit.Canvas,
    room: Rect,
    label: str,
    value: str,
    tip: kit.Tooltip | None,
    colour: kit.Colour = "dim",
) -> None:
    """Draws one line, with a label on the left and a value on the right."""
    row = kit.cut_top(room, LINE, 0)
    end = canvas.text(value, row.topright, "small_bold", colour, anchor="topright")
    canvas.text(label, row.topleft, "small", colour, width=end.x - row.x - 6)
    canvas.hotspot(row, tip=tip)


def hit_tip(preview: Preview, forecast: Forecast) -> kit.Tooltip:
    rows = [*term_rows(preview.terms), ("Attack roll", f"d20 {signed_term(total(preview.terms))}", "amber")]
    if forecast.defence:
        rows += term_rows(forecast.defence_terms)
        rows.append((forecast.defence, f"d20 {signed_term(total(forecast.defence_terms))}", "amber"))
    several = f" Counted over {len(preview.attacks)} attacks." if len(preview.attacks) > 1 else ""
    text = f"The attack must have more successes than the defence.{several}"
    if preview.radius:
        text = "The chance of being caught, over every place where the throw may land."
    return kit.Tooltip(f"{forecast.hit:.1%} to hit", text, rows)


def draw_summary(canvas: kit.Canvas, room: Rect, preview: Preview, forecast: Forecast, whom: str) -> None:
    """Draws the chance to hit, the mean damage and the chance to drop `whom`, side by side."""
    harm = [("Weapon", forecast.rating)] if forecast.rating else []
    harm += [(term.label, f"AR {term.value}") for term in forecast.armor]
    mean = kit.Tooltip(
        f"{forecast.mean:.2f} mean damage", "Misses count as 0. Armor comes off each hit.", harm
    )
    drop = kit.Tooltip(f"{forecast.down:.1%} to drop", f"The chance of {forecast.lf} damage or more.", harm)
    cells = (
        (percent(forecast.hit), "to hit", hit_tip(preview, forecast)),
        (f"{forecast.mean:.1f}", "mean damage", mean),
        (percent(forecast.down), f"to drop {whom}", drop),
    )
    strip = kit.cut_top(room, SUMMARY_HEIGHT, 2)
    for cell, (value, name, tip) in zip(kit.columns(strip, 0, 0, 0, gap=0), cells, strict=True):
        canvas.text(value, (cell.centerx, cell.y - 3), "title", anchor="midtop")
        canvas.text(name, cell.midbottom, "small", "dim", anchor="midbottom")
        canvas.hotspot(cell, tip=tip)


def damage_bins(forecast: Forecast) -> list[tuple[str, float]]:
    """Returns ranges of damage and their chances. The last range is any damage that drops the target."""
    lethal = max(1, forecast.lf)
    width = max(1, math.ceil((lethal - 1) / _BINS))
    bins = []
    for low in range(1, lethal, width):
        high = min(lethal - 1, low + width - 1)
        chance = sum(p for damage, p in forecast.damage.items() if low <= damage <= high)
        bins.append((str(low) if low == high else f"{low}-{high}", chance))
    return [*bins, (f"{lethal}+", forecast.down)]


def histogram(canvas: kit.Canvas, room: Rect, forecast: Forecast) -> None:
    bins = damage_bins(forecast)
    tallest = max(chance for _, chance in bins) or 1
    cells = kit.columns(kit.cut_top(room, HISTOGRAM, 0), *[0] * len(bins), gap=5)
    for cell, (label, chance) in zip(cells, bins, strict=True):
        height = max(1, round((cell.h - 20) * chance / tallest))
        colour = "line" if not chance else "amber" if cell is cells[-1] else "#7d7088"
        canvas.fill((cell.x, cell.bottom - 18 - height, cell.w, height), colour, 2)
        canvas.text(label, cell.midbottom, "small", "dim", anchor="midbottom")
        canvas.hotspot(cell, tip=f"{label} damage: {chance:.1%}", focusable=False)
