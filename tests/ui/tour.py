"""A walk through every screen, which stops wherever there is something new to read."""

from dataclasses import replace

from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.protocol.setup import Arena
from game.rules.legwork import clues, errands
from game.session.replay import Replay
from game.state.campaign.dossier import Inquiry
from game.state.characters.actor import ItemInstance
from game.state.map.local_map import Pile
from game.state.words import Verbatim
from game.ui.screens.character.party_member import RecruitScreen
from game.ui.screens.menus.error import show_fault
from game.ui.screens.menus.splash import Splash
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.setup.reloading import ReloadFailed
from game.ui.screens.teaching.warning import WarningScreen
from game.view.combat.odds.danger import DangerWarning
from tests.bounty import take_bounty
from tests.ui.driver import die, rig

LONG_NAME = "Wwmmw Maximiliana Wamwemwa-Mwomw"
_NAMED = (
    "item", "creature", "template", "pregen", "power", "skill", "ability", "disadvantage", "status",
    "faction", "feature", "land", "biome", "town", "site", "contract", "quest", "event", "ending", "option",
)  # fmt: skip


def with_long_names(content):
    """As a wordy mod would have it."""

    def longer(entry):
        return entry.model_copy(update={"name": f"{entry.name} of the Wide Western Wastes"})

    kinds = {kind: {name: longer(entry) for name, entry in getattr(content, kind).items()} for kind in _NAMED}
    return replace(content, **kinds)


def _visit(ui, place, *keys):
    """Yields at the screen that the keys open, and then closes it."""
    ui.press(*keys)
    yield place
    ui.press("escape")


def _settle(app, ui):
    while isinstance(prompt := app.game.prompt, Choice):
        yield f"the scene {prompt.title}"
        live = [(len(option.stakes), -n) for n, option in enumerate(prompt.options, 1) if not option.reason]
        ui.press(str(-min(live)[1]))


def _create(app, ui, key):
    ui.press(key)
    yield "the roster"
    yield from _visit(ui, "seed and rules", "o")
    ui.press("r")
    app.submit(do.Describe(name=LONG_NAME))
    ui.press("a")
    yield "the draft"
    ui.press("enter")


def menus(app, ui):
    ui.window.push(Splash())
    yield "the splash"
    app.to_title()
    yield "the title"
    for key, place in (("t", "the tutorial"), ("x", "the codex"), ("a", "the arena"), ("f1", "the help")):
        yield from _visit(ui, place, key)
    yield from _visit(ui, "the mods", "m")
    ui.press("o")
    for tab in range(5):
        yield f"tab {tab} of the settings"
        ui.press("tab")
    yield from _visit(ui, "rebinding", "shift+tab", "shift+tab", "enter")
    show_fault(app, ValueError(LONG_NAME * 9))
    yield "a fault"


def road(app, ui):
    yield from _create(app, ui, "r")
    for key in "wseb":
        ui.press(key)
        yield f"tab {key} of the camp"
    for key, place in (("c", "the sheet"), ("i", "the pack"), ("l", "the log"), ("escape", "the pause menu")):
        yield from _visit(ui, place, key)
    ui.window.push(RecruitScreen(app, app.game.view().party[0]))
    yield from _visit(ui, "a recruit")
    app.to_title()
    ui.window.step()
    yield "the title with a save"
    yield from _visit(ui, "the saves", "s")
    ui.press("c")
    rig(app, ui, die)
    yield "the obituary"
    ui.press("escape")
    yield from _visit(ui, "the hall", "h")


def litter(ctx):
    for actor in ctx.party:
        for kind in ("railgun", "heavy_ceramic"):
            ctx.map.piles.append(Pile(actor.tile, ItemInstance(ctx.world.new_id(), kind)))


def fight(app, ui):
    party, foes = tuple(app.content.pregen)[:3], tuple(app.content.creature)[:4]
    app.new_arena(Arena(party, foes, metres=60, contact=True))
    yield from _settle(app, ui)
    yield "a fight"
    for key in "0dmx":
        yield from _visit(ui, f"{key} in a fight", key)
    ui.window.push(WarningScreen(DangerWarning("fire", 0.5, LONG_NAME * 4), print))
    yield from _visit(ui, "a warning")
    rig(app, ui, litter)
    yield from _visit(ui, "things to pick up", ",")
    ui.press("f")
    yield "a fight after a shot"
    ui.window.push(ReloadFailed(app, LONG_NAME * 40))
    yield from _visit(ui, "mods that did not reload")
    ReplayScreen(app, Replay(app.game.recording(), "fight", app.content)).begin()
    yield "a replay"


def fill_dossier(ctx):
    (task,) = clues.bounties(ctx)
    ctx.hero.credits, task.hunt.dossier.errand = 5000, Inquiry("pay_informer")
    errands.run_here(ctx)
    for fact in clues.unknown(ctx, task, ["round", "crew", "trait", "bolt_hole"]):
        clues.learn(ctx, task, fact)


def campaign(app, ui):
    yield from _create(app, ui, "n")
    yield from _settle(app, ui)
    if not app.campaign.level:
        ui.press("e")
        yield from _settle(app, ui)
    yield "a town"
    for key in "123456":
        ui.press(key)
        yield from _settle(app, ui)
        if app.campaign.counter:
            yield f"counter {key}"
            ui.press("enter" if app.campaign.board else "right")
            yield from _visit(ui, f"counter {key}, again")
            yield from _settle(app, ui)
    ui.press("k")
    yield from _settle(app, ui)
    yield "the chart"
    for key, place in (("j", "the journal"), ("k", "a camp"), ("tab", "a route")):
        yield from _visit(ui, place, key)

    rig(app, ui, take_bounty)
    yield from _settle(app, ui)
    yield from _visit(ui, "a blank dossier", "shift+i")
    rig(app, ui, fill_dossier)
    yield "a round on the chart"
    ui.press("shift+i")
    yield "a full dossier"
    yield from _visit(ui, "dealings with a rival", "right")

    def win(ctx):
        ctx.world.campaign.ending, ctx.world.campaign.epilogue = (
            next(iter(app.content.ending)),
            Verbatim("The lamps stay lit."),
        )

    rig(app, ui, win)
    yield "an ending"


LEGS = (menus, road, fight, campaign)
