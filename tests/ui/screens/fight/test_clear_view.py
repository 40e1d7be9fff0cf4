"""Menus leave the fighters in view, a foe's card says which attack it shows, and walls stop firelight."""

from pygame import Rect

from game.ui.render.effects.lighting import Lighting
from game.ui.render.ground.looks import load_looks
from game.ui.render.substances.coverage import Coverage
from tests.rules.substances.ground import field, pave, spill
from tests.scene import Scene, person
from tests.ui.screens.fight.test_panels import GUNMAN, show


def shown(content, s):
    s.begin(s.a)
    _, ui = show(content, s)
    return ui, ui.screen.controls


def test_an_open_menu_covers_no_fighter(content):
    rows = ["C" + "." * 22 + "D", *["." * 24] * 9, "a" + "." * 10 + "B" + "." * 11 + "E"]
    s = Scene(content, "\n".join(rows), a=GUNMAN, **dict.fromkeys("BCDE", GUNMAN))
    ui, controls = shown(content, s)
    ui.press("m")
    ui.wait(1)
    menu = controls.menu_place
    assert menu.in_the_way and len(controls.boxes) == 5
    pixels = Rect([round(side * controls.camera.scale) for side in menu.box])
    assert pixels.collidelist(list(controls.boxes.values())) == -1


def test_the_card_tells_an_intended_attack_from_the_worst(content):
    ui, _ = shown(content, Scene(content, "aB\n..", a=person(), B=person(kit=["sword"])))
    assert ui.shows("Next, at you: sword")
    ui, _ = shown(
        content, Scene(content, "a.....bB\n........", a=person(), b=person(), B=person(kit=["sword"]))
    )
    assert ui.shows("At worst: sword") and not ui.shows("Next, at you")


def test_the_glow_of_a_fire_stops_at_a_wall(content):
    s = field(content, light="night")
    pave(s, "wall", [(9, y) for y in range(9)])
    spill(s, "fire", (8, 4))
    scene = shown(content, s)[1].scene
    fires = [Coverage(layer) for layer in scene.field.layers]
    dark, lit = (Lighting(scene, content, load_looks(), True, each).light for each in ((), fires))
    assert lit.get_at((7, 5)) != dark.get_at((7, 5))
    assert lit.get_at((11, 5)) == dark.get_at((11, 5))
