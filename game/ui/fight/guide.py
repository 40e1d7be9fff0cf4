"""A page of the keys that are not on a button, and of what the marks on the map mean."""

from game.ui import kit

_KEYS = (
    ("Arrows, number pad", "Step. Into a foe, attack."),
    ("Y  U  B  N", "Step north-west, north-east, south-west, south-east. Home, PgUp, End and PgDn do too."),
    ("Click", "Go there. On a foe, target it; again, attack."),
    ("Tab, Shift+Tab", "The next or the last target."),
    ("[  ]", "Go along the actions, showing the odds of each. Enter takes it."),
    ("A  H  W", "Advance, hold or withdraw, round after round, until something changes."),
    ("Shift+arrows, drag", "Pan the map. Z frames the fight again."),
    ("+  −, wheel", "Zoom."),
    ("Esc, right click", "Put away a cursor or a menu."),
    ("J", "The journal, in a campaign."),
    ("Click on a fixture", "In a town or a site, walk up to it and use it. So does its key in the list."),
    ("L", "Open out the log."),
    ("F6", "Walk through every button and number, with its tooltip."),
)
_MARKS = (
    ("Filled area", "Your reach at a walk."),
    ("Broken line", "Your reach at a run."),
    ("Ring, diamond", "A friend, a foe. White corners mark your target."),
    ("?   …   zZ", "Where a foe was last sensed; one that is unaware of you; one asleep."),
    ("Shade", "Ground that you cannot see. Black is unexplored."),
)


class GuideScreen(kit.Screen):
    overlay = True

    def draw(self, canvas: kit.Canvas) -> None:
        room = kit.dialog(canvas, "Keys and marks", (860, 630), on_close=self.close)
        canvas.bind("?", self.close)
        for rows in (_KEYS, _MARKS):
            for name, meaning in rows:
                canvas.text(name, room.topleft, "bold", "amber")
                text = kit.paragraph(canvas, (room.x + 170, room.y, room.w - 170, 0), meaning)
                kit.cut_top(room, text.h, 6)
            kit.cut_top(room, 16, 0)
