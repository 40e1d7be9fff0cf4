"""Reading a foe: what it is about to do, and its habits."""

from msgspec.structs import replace

from game.ai import forecast, squads
from game.ai.actions import manoeuvres
from game.ai.outlook import Purpose
from game.base.geometry import Tile
from game.base.words import mid_sentence
from game.content.schema import verbs
from game.content.schema.campaign.verb_trees import walk
from game.protocol import commands as do
from game.rules.combat import sides, targeting, turn_limits
from game.rules.context import GameContext
from game.rules.effects import actions, statuses
from game.rules.effects.actions import OwnedAction
from game.rules.effects.modifiers import Scope
from game.rules.map.positioning import as_if_at
from game.rules.perception import charting
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep
from game.view.campaign import dossiers
from game.view.combat import field
from game.view.combat.odds import previews
from game.view.records import Intent, IntentKind, Line, Preview, Reading

# The party can keep an eye on this many foes at once, the nearest first.
WATCHED = 8

_MOVES: dict[Purpose | None, tuple[IntentKind, str]] = {
    None: ("advance", "Advance"),
    "cover": ("cover", "Take cover"),
    "flank": ("flank", "Flank"),
    "back_off": ("flee", "Back off"),
    "flee": ("flee", "Flee"),
    "shy": ("flee", "Shy away"),
    "goal": ("advance", "Make for its goal"),
    "lured": ("advance", "Follow the lure"),
    "regroup": ("advance", "Rejoin its own"),
}
_ROLES: dict[squads.Role | None, str] = {
    None: "",
    "pin": "Pins you down for its squad",
    "flank": "Works round your cover",
    "throw": "Throws for its squad",
}
_USES_OF_OBJECTS: dict[type, tuple[IntentKind, str]] = {
    do.AttackTile: ("shoot", "Set off"),
    do.Work: ("trick", "Work"),
    do.Hurl: ("throw", "Throw"),
}
_MANOEUVRES: dict[str | None, tuple[IntentKind, str]] = {
    "pin": ("pin", "Pin"),
    "shove": ("shove", "Shove"),
    "feint": ("trick", "Feint at"),
}


def intents(ctx: GameContext) -> tuple[Intent, ...]:
    """What the nearest foes in sight are about to do."""
    if ctx.world.map is None or ctx.map.fight is None or ctx.fight.outcome:
        return ()
    nearest = sides.nearest_known_foes(ctx, PARTY, field.viewer(ctx).tile, WATCHED, seen=True)
    return tuple(intent for foe, _ in nearest if (intent := intent_of(ctx, foe)))


def reading(ctx: GameContext, foe_id: int) -> Reading | None:
    """Everything that a foe's card says of its ways. None unless it is a foe in sight."""
    foe = ctx.world.actors.get(foe_id)
    if foe is None or ctx.world.map is None or not sides.sees_foe(ctx, PARTY, foe):
        return None
    role = _ROLES[squads.role_of(ctx, foe)]
    if foe.kind != "creature":
        return Reading(intent_of(ctx, foe), (), "", role)
    creature = ctx.content.creature[foe.origin]
    kept = {name: ctx.content.habit[name] for name in creature.habits}
    lines = tuple(
        Line(habit.name, f"habit.{name}", habit.counter, habit.text)
        for name, habit in kept.items()
        if not Scope(ctx, foe).unmet([each for each in habit.when if each.carries])
    )
    lines = (*dossiers.known_traits(ctx, foe.id), *lines)
    return Reading(intent_of(ctx, foe), lines, creature.counter, role)


def intent_of(ctx: GameContext, foe: Actor) -> Intent | None:
    """None for a foe that is not fighting."""
    if not _is_fighting(ctx, foe):
        return None
    if ctx.has(foe, "inert"):
        return _winding_up(ctx, foe) or Intent(foe.id, "wait", "Loses its phase")
    way, purpose, deed = forecast.next_phase(ctx, foe)
    path = tuple(way.tiles)
    kind, label = _MOVES[purpose] if path else ("wait", "Wait")
    intent = Intent(foe.id, kind, label)
    match deed:
        case targeting.AttackPlan():
            path += tuple(deed.path)
            intent = _attack(ctx, foe, deed)
        case do.Use():
            intent = _use(ctx, foe, deed)
        case do.AttackTile() | do.Work() | do.Hurl():
            intent = _use_of_object(ctx, foe, deed)
        case do.Overwatch():
            intent = Intent(foe.id, "watch", "Overwatch", tile=deed.tile)
        case do.Reload():
            intent = Intent(foe.id, "reload", "Reload")
        case do.Equip() | do.Take():
            intent = Intent(foe.id, "reload", "Change weapons")
        case do.BreakOff():
            intent = Intent(foe.id, "flee", "Give up the chase")
    if purpose == "flank" and intent.kind != "flank":
        intent = replace(intent, kind="flank", label=f"Flank, {intent.label[:1].lower()}{intent.label[1:]}")
    return replace(intent, path=_known_part(ctx, path))


def next_attack(ctx: GameContext, foe_id: int) -> Preview | None:
    """The odds of what a foe in sight is about to do to the viewer. None if it means no attack on them."""
    foe, victim = ctx.world.actors.get(foe_id), field.viewer(ctx)
    if foe is None or not sides.sees_foe(ctx, PARTY, foe) or not _is_fighting(ctx, foe):
        return None
    if ctx.has(foe, "inert"):
        return None
    way, _, deed = forecast.next_phase(ctx, foe)
    path = (*way.tiles, *(deed.path if isinstance(deed, targeting.AttackPlan) else ()))
    # The odds from unexplored ground would tell of its height and cover.
    if _known_part(ctx, path) != path:
        return None
    with as_if_at([foe], way.tiles[-1] if way.tiles else foe.tile):
        if isinstance(deed, targeting.AttackPlan):
            found = previews.attack_preview(ctx, deed)
        elif isinstance(deed, do.Use) and not _is_secret(ctx, foe, _action_of(ctx, foe, deed)):
            moved = PhaseStep(foe.id, "acting", foe.tile, moved=way.metres)
            gait = turn_limits.use_gait(ctx, moved, _action_of(ctx, foe, deed))
            found = previews.use_preview(ctx, foe, deed, gait)
        else:
            return None
    own = tuple(each for each in found.forecasts if each.target == victim.id and each.hit)
    return replace(found, forecasts=own) if own else None


def _is_fighting(ctx: GameContext, foe: Actor) -> bool:
    idle = foe.bystander or ctx.map.is_idle(sides.side_of(foe))
    return not (foe.commanded or idle or ctx.has(foe, "asleep"))


def _action_of(ctx: GameContext, foe: Actor, command: do.Use) -> OwnedAction:
    return next(deed for deed in actions.available_actions(ctx, foe) if deed.key == command.action)


def _is_secret(ctx: GameContext, foe: Actor, deed: OwnedAction) -> bool:
    return deed.source.kind == "power" and foe.id not in ctx.map.sides[PARTY].studied


def _known_part(ctx: GameContext, path: tuple[Tile, ...]) -> tuple[Tile, ...]:
    """A way is shown only as far as the party knows the ground."""
    unknown = (index for index, tile in enumerate(path) if not charting.is_explored(ctx, tile))
    return path[: next(unknown, len(path))]


def _at(ctx: GameContext, intent: Intent, target: Actor, link: str = " ") -> Intent:
    """Adds the target to an intent, unless the party cannot see it."""
    if not ctx.shown(target):
        return intent
    name = "you" if target is field.viewer(ctx) else target.name
    return replace(intent, label=f"{intent.label}{link}{name}", target=target.id, tile=target.tile)


def _attack(ctx: GameContext, foe: Actor, plan: targeting.AttackPlan) -> Intent:
    weapon = plan.routine[0][0]
    if not weapon.close:
        aimed = manoeuvres.is_under(ctx, foe, "aim")
        intent = Intent(foe.id, "shoot", "Aimed shot at" if aimed else "Shoot")
    elif plan.path:
        intent = Intent(foe.id, "charge", "Charge")
    else:
        intent = Intent(foe.id, "strike", "Strike")
    return _at(ctx, intent, plan.targets[0])


def _use(ctx: GameContext, foe: Actor, command: do.Use) -> Intent:
    deed = _action_of(ctx, foe, command)
    action, page = deed.action, deed.source.page
    if action.manoeuvre in _MANOEUVRES and command.target is not None:
        intent = Intent(foe.id, *_MANOEUVRES[action.manoeuvre], page=page)
        return _at(ctx, intent, ctx.world.actors[command.target])
    if action.manoeuvre == "aim" or deed.source.kind == "habit":
        intent = Intent(foe.id, "set_up", action.name, page=page)
    elif _is_secret(ctx, foe, deed):
        intent = Intent(foe.id, "trick", "Use psi")
    elif action.thrown:
        label = f"Throw {mid_sentence(deed.source.effect.name)}"
        intent = Intent(foe.id, "throw", label, radius=action.radius, page=page)
    else:
        intent = Intent(foe.id, "trick", action.name, radius=action.radius, page=page)
    if command.target is not None and command.target != foe.id:
        return _at(ctx, intent, ctx.world.actors[command.target], ": ")
    return replace(intent, tile=command.tile)


def _use_of_object(ctx: GameContext, foe: Actor, command: do.AttackTile | do.Work | do.Hurl) -> Intent:
    source = command.source if isinstance(command, do.Hurl) else command.tile
    if not charting.is_explored(ctx, source):
        return Intent(foe.id, "trick", "Use an object")
    thing, page = ctx.grid.kind(source), f"terrain.{ctx.map.ground.terrain_at(source)}"
    outburst = thing.worked if isinstance(command, do.Work) else thing.broken
    kind, verb = _USES_OF_OBJECTS[type(command)]
    label = f"{verb} the {mid_sentence(thing.name)}"
    return Intent(
        foe.id, kind, label, tile=command.tile, radius=outburst.radius if outburst else 0, page=page
    )


def _winding_up(ctx: GameContext, foe: Actor) -> Intent | None:
    """The status that does something when it runs out, such as a lit fuse."""
    for status in foe.statuses:
        kind = ctx.content.status[status.kind]
        script = [verb for trigger in kind.triggers if trigger.on == "expired" for verb in trigger.do]
        if status.rounds and script and not kind.harmful and statuses.is_visible(ctx, foe, status.kind):
            radius = max((verb.radius for verb in walk(script) if isinstance(verb, verbs.Blast)), default=0)
            page = f"status.{status.kind}"
            return Intent(foe.id, "wind_up", kind.name, None, foe.tile, (), radius, status.rounds, page)
    return None
