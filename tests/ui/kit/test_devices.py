"""A whole contract, from the title to its payment, with one device and real input events."""

import pygame
import pytest

from game.protocol.prompts import Choice, Over
from game.ui.screens.campaign.overworld import OverworldScreen
from game.ui.screens.campaign.shop import CounterScreen
from game.ui.screens.fight.actions import KEYS
from game.ui.screens.teaching.warning import WarningScreen
from tests.ui.driver import launch, rig

SEED = "1"


def button(ui, label):
    """Where the label is. In a fight the same words may be a link on a card, so the leftmost is taken."""
    exact = [area for text, area in ui.window.frame.texts if text.strip() == label]
    return min(exact, key=lambda area: area.x).center if exact else ui.find(label)


def by_mouse(ui, label, key):
    if not ui.shows(label):
        ui.click("More")
    ui.click_at(button(ui, label))


def by_keyboard(ui, label, key):
    ui.press(key)


def by_pad(ui, label, key):
    """Back goes to the buttons, and LB through them from the last."""
    if not ui.shows(label):
        by_pad(ui, "More", "")
    window = ui.window
    if window.focused:
        ui.pad("back")
    place = button(ui, label)
    ui.pad("back")
    for _ in window.frame.focusable_hotspots():
        if window.focused.on_click and window.focused.area.collidepoint(place):
            ui.pad("a")
            return
        ui.pad("leftshoulder")
    pytest.fail(f"A pad cannot reach {label!r}.")


def in_a_scene(prompt):
    def merit(pair):
        stakes = pair[1].stakes
        return "gives_up" not in stakes, "progress" in stakes, "fight" in stakes

    number, option = max(((n, o) for n, o in enumerate(prompt.options, 1) if not o.reason), key=merit)
    return " ".join(option.label.split()[:5]), str(number)


def in_a_fight(controls):
    offers = {offer.role: offer for offer in controls.scene.offers(controls.target) if not offer.reason}
    best = controls.scene.best_attack(controls.target)
    if not best or best.reason or best.role not in ("fire", "single", "strike"):
        best = next(offers[role] for role in ("reload", "advance", "end") if role in offers)
    return best.label, KEYS[best.role]


def next_press(app, screen, job):
    """The label and the key of what a player who wants only to finish the job would press."""
    campaign = app.campaign
    if isinstance(screen, WarningScreen):
        return "Do it anyway", "y"
    if isinstance(app.game.prompt, Choice):
        return in_a_scene(app.game.prompt)
    if isinstance(screen, CounterScreen):
        return ("Back", "escape") if job else ("Accept", "enter")
    pursued = [offer.label for offer in campaign.offers if offer.role == "quest"]
    there = job is None or job.cell == campaign.cell
    if isinstance(screen, OverworldScreen):
        if job and job.title in pursued:
            return job.title, ("q", "shift+q")[pursued.index(job.title)]
        if there:
            return f"Enter {campaign.here.name}", "e"
        return "On to" if campaign.heading and campaign.heading != campaign.cell else "Head for", "g"
    if not screen.controls.scene.exploring:
        return in_a_fight(screen.controls)
    if job is None:
        return next(f.name for f in campaign.level.fixtures if "contracts" in f.offers), "1"
    if job.title in pursued:
        return job.title, ("t", "shift+t")[pursued.index(job.title)]
    if not (there and job.inside):
        return f"Leave {campaign.here.name}", "k"
    return ("To the goal", "g") if any(f.goal for f in campaign.level.fixtures) else ("Explore", "o")


def hardy(ctx):
    """It is the controls that are on trial, so the hero is kept alive and the dice fall as they may."""
    ctx.hero.lf = 500


@pytest.mark.parametrize(
    ("press", "events"),
    [
        pytest.param(
            by_mouse,
            {pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP},
            marks=pytest.mark.soak,
        ),
        (by_keyboard, {pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT}),
        pytest.param(
            by_pad, {pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP}, marks=pytest.mark.soak
        ),
    ],
    ids=["mouse", "keyboard", "pad"],
)
def test_a_contract_is_finished_with_one_device(content, monkeypatch, press, events):
    app, ui = launch(content, SEED, (1024, 640), taught=True)
    posted, post = set(), pygame.event.post
    monkeypatch.setattr(pygame.event, "post", lambda event: (posted.add(event.type), post(event)))
    press(ui, "Campaign", "n")
    press(ui, "Set out", "enter")
    for _ in range(400):
        assert not isinstance(app.game.prompt, Over)
        job = next((quest for quest in app.campaign.quests if quest.kind != "story"), None)
        if job and job.result:
            break
        if app.game.view().party[0].lf < 400:
            rig(app, ui, hardy)
        press(ui, *next_press(app, ui.screen, job))
    assert job.result == "done"
    assert posted == events
