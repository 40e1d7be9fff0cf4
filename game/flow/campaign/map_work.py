"""What sets a scene that is worked on the map apart from one that fills the screen.

It is the same `SceneStep`, with `at` set to a tile. Its prompt is small, its choices take rounds and make
noise, and what comes of them goes to the log and a caption. The narrator calls here for each.
"""

from msgspec.structs import replace

from game.base.geometry import Tile
from game.content.schema.campaign.story import GO_ON, Event, Pick
from game.content.schema.verbs import Operate
from game.flow.stealth import level_fights
from game.protocol.events import Alertness, Noted, Stopped
from game.protocol.prompts import Choice, Consequence, Option
from game.rules import map_time
from game.rules.campaign import facts, levels
from game.rules.campaign.story import naming
from game.rules.characters import stats
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.deeds import disguise
from game.rules.machines import power
from game.rules.perception import detection
from game.rules.stealth import traces, watching
from game.state.characters.actor import Actor
from game.state.map.level import MapObject
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep, SceneStep, WalkStep

# The last option of every prompt on the map.
LEAVE_IT = Option(GO_ON, "Leave it", stakes=("leaves",))


def place_of(ctx: GameContext, step: SceneStep, event: Event) -> Tile | None:
    """The tile that the scene's prompt stands beside, or None if the scene fills the screen."""
    if event.shown == "full_screen" or ctx.world.map is None:
        return None
    if step.at:
        return step.at
    fixture = facts.fixture_by_id(ctx, step.cast.fixture)
    if event.shown == "on_map":
        return fixture.tile if fixture else ctx.hero.tile
    if fixture is None or event.feature is None or not levels.is_worked(ctx, fixture):
        return None
    return fixture.tile


def dealt_in_place(ctx: GameContext, but: MapObject) -> set[str]:
    """The scenes that the other features of this site have had, on any of its levels."""
    campaign, site = facts.campaign_state(ctx), facts.site_inside(ctx)
    keys = [facts.level_key(campaign.inside or 0, depth) for depth in range(site.levels if site else 0)]
    fixtures = (
        fixture for key in keys if key in campaign.levels for fixture in campaign.levels[key].fixtures
    )
    return {fixture.event for fixture in fixtures if fixture is not but}


def open_on_map(ctx: GameContext, step: SceneStep, event: Event) -> None:
    """Ties a thing to its scene, and drops a text that the site has had. With no choices, it is a caption."""
    fixture = power.scene_fixture(ctx)
    if fixture and event.on == "feature" and not facts.in_town(ctx):
        fixture.event = step.event
        if step.event in dealt_in_place(ctx, fixture):
            step.text = None
    if event.choices:
        # Exploring goes on after a look into a box only if there was nothing to decide.
        ctx.world.stack = [each for each in ctx.world.stack if not isinstance(each, WalkStep)]
    else:
        _caption(ctx, step, naming.told(ctx, step.text) or f"{naming.fill(ctx, event.name)}.", failed=False)


def report(ctx: GameContext, step: SceneStep, pick: Pick, choice: str, failed: bool) -> None:
    """Tells what came of a way in the log and a caption, so that there is nothing to dismiss."""
    fixture = power.scene_fixture(ctx)
    if fixture and failed and pick.once:
        fixture.tried = [*fixture.tried, choice]
    if fixture and pick.noise and not failed and levels.feature_of(ctx, fixture).role == "barrier":
        traces.leave(ctx, fixture.tile, "damage")  # a door that is opened noisily shows it afterwards
    if step.text:
        _caption(ctx, step, naming.told(ctx, step.text), failed)


def _caption(ctx: GameContext, step: SceneStep, text: str, failed: bool) -> None:
    fixture, step.text = power.scene_fixture(ctx), None
    page = f"feature.{fixture.kind}" if fixture else ""
    ctx.tell(Noted(text, page, tile=step.at, deed="botched" if failed else "worked"))


def leaves(pick: Pick) -> bool:
    """Whether a choice is only to walk away."""
    outcome = pick.success
    return not (pick.roll or pick.rounds or outcome.do or outcome.next or outcome.text)


def fitted(ctx: GameContext, step: SceneStep, event: Event, asked: Choice) -> Choice:
    """Gives a prompt its place, and each way its time and noise. Ways that would do nothing are left out."""
    fixture, picks, options = power.scene_fixture(ctx), event.choices_by_id, []
    for option in asked.options:
        pick = None if step.setback else picks.get(option.id)
        if pick is None:
            options.append(option)
        elif not _is_idle(pick, option) and not (fixture and option.id in fixture.tried):
            options.append(_timed(ctx, event, pick, option, fixture))
    if all(option.reason for option in options):
        options.append(LEAVE_IT)
    text = "\n".join(filter(None, (asked.text.strip(), naming.told(ctx, step.note))))
    return replace(asked, text=text, options=tuple(options), at=step.at)


def _is_idle(pick: Pick, option: Option) -> bool:
    """Whether it commands a machine that has nothing to act on, such as a desk with no doors."""
    commands = any(isinstance(verb, Operate) for verb in pick.success.do)
    return commands and not option.reason and not any(each.kind == "machine" for each in option.consequences)


def _timed(ctx: GameContext, event: Event, pick: Pick, option: Option, fixture: MapObject | None) -> Option:
    if leaves(pick):
        return replace(option, stakes=(*option.stakes, "leaves"))
    rounds, reason = _rounds_left(pick, option.id, fixture), option.reason
    if ctx.map.fight and event.on != "sprung" and pick.rounds != 1:
        reason = reason or "That takes too long in a fight."
    text = f"{option.text}, one try" if pick.once and pick.roll else option.text
    seconds = rounds * ctx.rules.scale.round_seconds
    if (pick.roll or pick.noise) and disguise.worn(ctx, ctx.hero):
        seen_by = tuple(
            Consequence("witnesses", tone="loss", text=f"{each.name} will see it", tiles=(each.tile,))
            for each in watching.hostile_witnesses(ctx, ctx.hero.tile)
            if ctx.shown(each)
        )
        option = replace(option, consequences=option.consequences + seen_by)
    return replace(option, text=text, reason=reason, seconds=seconds, noise=pick.noise)


def _rounds_left(pick: Pick, choice: str, fixture: MapObject | None) -> int:
    return max(0, pick.rounds - (fixture.toil.get(choice, 0) if fixture else 0))


def toil(ctx: GameContext, at: Tile, pick: Pick, choice: str) -> bool:
    """Makes a way's noise and lets its time go by. False if it is broken off; what is done is kept."""
    detection.noise(ctx, ctx.hero, pick.noise, at=at)
    fixture = power.scene_fixture(ctx)
    if ctx.map.fight:
        if pick.rounds:
            _use_up_phase(ctx)
        return True
    rounds = _rounds_left(pick, choice, fixture)
    if (pick.roll or pick.noise) and disguise.worn(ctx, ctx.hero):
        watching.catch_at_work(ctx, watching.hostile_witnesses(ctx, ctx.hero.tile))
    # Those who were in sight when the work began are a risk that the player has accepted.
    accepted = {(foe, foe.alertness) for foe in sides.seen_foes(ctx, PARTY)}
    for done in range(1, rounds + 1):
        if (reason := work_a_round(ctx, accepted)) and done < rounds:
            if fixture:
                fixture.toil = fixture.toil | {choice: pick.rounds - rounds + done}
            ctx.tell(Stopped(reason))
            return False
    if fixture:
        fixture.toil = {name: spent for name, spent in fixture.toil.items() if name != choice}
    return True


def _use_up_phase(ctx: GameContext) -> None:
    for step in ctx.world.stack:
        if isinstance(step, PhaseStep) and step.actor == ctx.hero.id:
            step.stage = "done"


def work_a_round(ctx: GameContext, accepted: set[tuple[Actor, Alertness]]) -> str:
    """Lets one round go by. Returns why the work must stop, if it must."""
    before = sum(actor.lf for actor in ctx.party)
    map_time.walk_on(ctx, max(1, stats.walk(ctx, ctx.hero)))
    if level_fights.is_due(ctx):
        return "You have been found."
    if sum(actor.lf for actor in ctx.party) < before:
        return "You stop work, because someone is losing LF."
    for foe in sides.seen_foes(ctx, PARTY):
        if (foe, foe.alertness) not in accepted and not ctx.has(foe, "asleep"):
            known = any(foe is each for each, _ in accepted)
            return f"{foe.name} {'is stirring' if known else 'comes into sight'}, so you stop work."
    return ""
