"""The fight's panels: a crowd in the sidebar, a foe's ways, the ground's cards, and the spoils."""

from game.protocol import commands as do
from game.protocol.prompts import Camping
from game.rules.characters import wounds
from game.rules.map import changes
from game.session.game import Game
from game.ui.main import make_app
from game.ui.window import Window
from tests.scene import Scene, person, who
from tests.ui.driver import Driver

GUNMAN = who("skavenger_raider", kit=["assault_rifle", "scrap_plate"])


def show(content, s):
    app = make_app(Window(size=(1024, 640)), content=content)
    app.start(Game(s.ctx))
    ui = Driver(app.window)
    ui.wait(1)
    return app, ui


def won(content, **party):
    row = "".join(party) + "....B....C"
    row += "\n" + "." * len(row)
    s = Scene(content, row, B=GUNMAN, C=who("skavenger_raider", kit=["sword"]), road=True, **party)
    for foe in (s.B, s.C):
        wounds.wound(s.ctx, foe, foe.lf, "A test")
    s.play([])
    return show(content, s)


def carried(app, member=0):
    return {item.page.removeprefix("item."): item.place for item in app.game.view().party[member].items}


def test_one_key_takes_all_and_goes_on(content):
    app, ui = won(content, a=person(st=3, kit=["hide_armor"]))
    assert ui.shows("Scrap plate") and ui.shows("Better than your hide armor, but heavier")
    ui.press("a")
    assert app.game.prompt == Camping()
    assert set(carried(app)) == {"hide_armor", "assault_rifle", "scrap_plate", "sword"}


def test_what_the_hero_cannot_carry_goes_to_a_companion(content):
    app, ui = won(content, a=person(st=-3, kit=["scrap_plate"]), b=person(st=3))
    ui.press("a")
    assert "scrap_plate" in carried(app, 1) and not app.game.view().camp.spoils


def test_taking_and_using_swaps_armor(content):
    app, ui = won(content, a=person(st=3, kit=["hide_armor"]))
    ui.click("Scrap plate")
    assert ui.shows("Against your hide armor")
    ui.press("e")
    assert carried(app) == {"hide_armor": "pack", "scrap_plate": "body"}


def test_a_crowd_is_listed_beside_a_large_party(content):
    party = {letter: person(kit=["assault_rifle"]) for letter in "abcdefghijkl"}
    foes = dict.fromkeys("ABCD", "skavenger_raider") | {"A": "skavenger_boss"}
    rows = [f"{one}{other}......{foe}" for one, other, foe in zip("abcdef", "ghijkl", "AB.C.D", strict=True)]
    s = Scene(content, "\n".join(rows), **party, **foes)
    s.begin(s.a)
    app, ui = show(content, s)
    reading = app.game.look.reading(s.A.id)
    assert ui.shows("Foes: 4") and ui.texts().count("Skavenger raider") == 3
    assert ui.shows("3 more") and ui.shows("to drop you")
    assert ui.shows(f"Next: {reading.intent.label}") and ui.shows(reading.habits[0].name)


def test_the_cards_tell_of_an_object_and_what_it_would_do(content):
    s = Scene(content, "a.........B.\n............", a=person(kit=["assault_rifle"]), B="skavenger_raider")
    drum = s.B.tile[0], s.B.tile[1] + 1
    changes.change_tile(s.ctx, drum, "fuel_drum")
    s.begin(s.a)
    app, ui = show(content, s)
    controls = ui.screen.controls
    controls.examine()
    controls.aiming.put(drum)
    ui.window.redraw()
    ui.wait(0.1)
    matter = app.game.look.spot(drum).matter
    assert ui.shows("Made of") and ui.shows(f"strength {matter.left}/{matter.strength}")
    controls.take(next(o for o in app.game.look.offers() if isinstance(o.command, do.AttackTile) and o.aim))
    controls.aiming.put(drum)
    ui.window.redraw()
    ui.wait(0.1)
    assert ui.shows("Breaks: fuel drum") and ui.shows("Who is caught")
