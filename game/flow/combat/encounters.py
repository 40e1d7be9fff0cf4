"""The start of an encounter, and the player's choice before any shot.

`begin` has `first_sight.py` roll perception, and usually pushes a ContactStep. `ask` offers the menu in
`_MENUS` for whoever saw first, and `choose` carries the answer out.
"""

from collections.abc import Callable
from typing import Literal

from game.ai.actions import threats
from game.ai.places import positions
from game.base.errors import Refusal
from game.content.schema.modes.road import Encounter
from game.flow.combat import first_sight, objectives, parley
from game.flow.combat.fight_setup import place_group, reveal, use_contact_actions
from game.protocol.events import Noted
from game.protocol.prompts import Choice, Option
from game.rules.campaign import levels
from game.rules.characters import stats
from game.rules.checks import Contest
from game.rules.combat import morale, sides, slipping_away
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.items import weapons
from game.rules.map import positioning
from game.rules.map.straight_paths import Walker
from game.rules.perception import detection, senses
from game.rules.stealth.contact import is_a_scenes_fight
from game.state.map.local_map import PARTY
from game.state.steps import ContactStep, RoundsStep


def begin(
    ctx: GameContext,
    first: Literal["party", "foes", "both"] | None = None,
    objective: str | None = None,
    quarry: int | None = None,
) -> None:
    """Opens an encounter. Perception decides who sees whom, unless a scene has said who is `first`.

    `quarry` is the id of a quest's target, whom the objective may mark.
    """
    local_map = ctx.map
    if encounter := _encounter(ctx):
        ctx.fight.end_rule = encounter.end_rule
    contact = ContactStep(first) if first else first_sight.roll(ctx)
    if objective:
        objectives.set_out(ctx, objective, encounter.danger if encounter else None, quarry)
    we_see, they_see = contact.first != "foes", contact.first != "party"
    # Whoever saw first, the party is awake for its decision.
    _wake(ctx)
    for number in ctx.fight.foe_sides:
        reveal(ctx, PARTY, number)
        # Rivals met in the open are already fighting. Those who share a level have yet to notice each other.
        for rival in ctx.fight.foe_sides:
            if rival != number and not levels.current(ctx):
                reveal(ctx, number, rival)
    if they_see:
        for actor in sides.members(ctx, ctx.fight.met_side):
            statuses.remove_granting(ctx, actor, "asleep")
        reveal(ctx, ctx.fight.met_side, PARTY)
        use_contact_actions(ctx, ctx.fight.met_side)
    senses.refresh(ctx)
    morale.check_meetings(ctx)
    ctx.push(RoundsStep())
    chief = morale.leader(ctx, ctx.fight.met_side)
    manner = ctx.content.profile[chief.profile].first_sight if first is None else "attack"
    alone = len(ctx.fight.foe_sides) == 1
    if we_see:
        ctx.push(contact)
    elif manner == "avoid" and alone:
        how = "They stumble on you" if contact.stumbled else "They saw you first"
        ctx.tell(Noted(f"{how}, and are already leaving."))
        ctx.fight.outcome = "avoided"
        for actor in sides.members(ctx, ctx.fight.met_side):
            actor.gone = "fled"
    elif (
        manner == "hail"
        and alone
        and not (ctx.has(chief, "speechless") or local_map.sides[ctx.fight.met_side].implacable)
    ):
        parley.demand_toll(ctx, ctx.fight.met_side)
    else:
        ctx.push(contact)


def begin_unplanned(ctx: GameContext) -> None:
    """Opens a fight that no encounter or scene has set up, with an objective that suits its foes."""
    begin(ctx, objective=objectives.draw_unplanned(ctx))


def _encounter(ctx: GameContext) -> Encounter | None:
    """The encounter that this fight came from. A raid, a scene's fight and a site's dwellers have none."""
    journey = ctx.world.journey
    return ctx.content.encounter.get(journey.meeting or "") if journey else None


def _wake(ctx: GameContext) -> None:
    for actor in ctx.party:
        statuses.remove_granting(ctx, actor, "asleep")
    senses.refresh(ctx)


def _ambush_range(ctx: GameContext) -> int:
    """The range of an ambush in metres: short range for the hero's gun, or else an easy charge."""
    gun = threats.gun(ctx, ctx.hero)
    metres = weapons.long_range(ctx, ctx.hero, gun) if gun else stats.run(ctx, ctx.hero) * 2 // 3
    return max(metres - 3 * ctx.rules.scale.tile, 4 * ctx.rules.scale.tile)


def _hiding_contest(ctx: GameContext, metres: int) -> Contest:
    """Returns the roll to stay hidden as the foes come that near. Raises Refusal if they will not."""
    foes = sides.members(ctx, ctx.fight.met_side)
    if levels.current(ctx) or all(
        ctx.has(foe, "asleep") or ctx.content.profile[foe.profile].stands for foe in foes
    ):
        raise Refusal("They are not going anywhere.")
    if ctx.map.sides[ctx.fight.met_side].alert:
        raise Refusal("They are busy with a fight of their own.")
    with positioning.as_if_at(foes, first_sight.approach_point(ctx, metres, ctx.fight.met_side)):
        return detection.sneaking(ctx, PARTY, ctx.fight.met_side, "lying_low")


def _surrender(ctx: GameContext) -> None:
    morale.check_surrender(ctx, ctx.hero)


def _option_contests(ctx: GameContext) -> dict[str, Callable[[], Contest | None]]:
    """Maps options to functions that return their roll, if any, or raise Refusal if barred."""
    return {
        "slip_away": lambda: slipping_away.contest(ctx),
        "hide": lambda: _hiding_contest(ctx, ctx.rules.combat.passing_distance),
        "ambush": lambda: _hiding_contest(ctx, _ambush_range(ctx)),
        "hail": lambda: morale.parley(ctx, ctx.hero)[1],
        "run": lambda: morale.break_off(ctx, ctx.hero),
        "give_up": lambda: _surrender(ctx),
    }


_HAIL = ("hail", "Hail them", "Talk. A success buys passage; a good one, passage for nothing.")
_MENUS = {
    "party": (
        (
            "open_fire",
            "Open fire",
            "They cannot defend against your first attack. You may creep closer first.",
        ),
        (
            "ambush",
            "Set an ambush",
            "Let them walk into close range. If they spot you, it is half way there.",
        ),
        (
            "hide",
            "Hide and let them pass",
            "They come near. If it works you lose no time.",
        ),
        ("slip_away", "Slip away", "Leave unseen, by the long way round. It costs hours."),
        _HAIL,
    ),
    "both": (
        ("fight", "Stand and fight", "Roll initiative."),
        ("run", "Break off", "Get away before it starts."),
        _HAIL,
    ),
    "foes": (
        ("dive", "Dive for cover", "Get behind the nearest cover, ready to defend yourself."),
        ("run", "Run for it", "If you fail, their first attacks catch you with no defence."),
        ("give_up", "Give up", "Take what they deal out to the beaten."),
    ),
}
_MORALE_ACTS = {"run": "break_off", "give_up": "surrender"}
_TITLES = {"party": "You see them first", "both": "You see each other", "foes": "They saw you first"}
_STUMBLE_TITLES = {
    "party": "You stumble on them",
    "both": "You stumble on each other",
    "foes": "They stumble on you",
}


def _heading(ctx: GameContext, step: ContactStep) -> tuple[str, str]:
    """The title and text of the choice, which must agree with the perception rolls shown beside them."""
    encounter = _encounter(ctx)
    lines = [encounter.text] if encounter else []
    if levels.current(ctx) and not is_a_scenes_fight(ctx):
        rounds = ctx.rules.stealth.lost_rounds
        lines.append(
            f"Stay out of sight and hearing for {rounds} rounds, and they lose you. "
            "Breaking off takes you out of this place."
        )
    if step.stumbled:
        lines.append("Nobody noticed anything until you were too near to miss each other.")
    elif step.closed_to:
        lines.append(f"Nobody noticed anything until {step.closed_to}\xa0m.")
    return (_STUMBLE_TITLES if step.stumbled else _TITLES)[step.first], " ".join(lines)


def ask(ctx: GameContext, step: ContactStep) -> Choice:
    rolls = _option_contests(ctx)
    options = []
    for name, label, text in _MENUS[step.first]:
        try:
            contest = rolls[name]() if name in rolls else None
        except Refusal as refusal:
            options.append(Option(name, label, text, reason=str(refusal)))
        else:
            chance, terms = (contest.chance(ctx), contest.check.terms) if contest else (None, ())
            if name in _MORALE_ACTS:
                chance = (1.0 if chance is None else chance) * morale.willing_chance(
                    ctx, ctx.hero, _MORALE_ACTS[name]
                )
            options.append(Option(name, label, text, chance, terms))
    title, text = _heading(ctx, step)
    return Choice("ambushed" if step.first == "foes" else "contact", title, text, tuple(options))


def choose(ctx: GameContext, step: ContactStep, option: str) -> None:
    ctx.finish(step)
    hero = ctx.hero
    if step.first != "foes" and option in ("open_fire", "ambush", "fight"):
        use_contact_actions(ctx, PARTY)
    match option:
        case "open_fire":
            _free_phase(ctx, PARTY)
        case "hail":
            parley.hail(ctx, hero)
        case "give_up":
            parley.give_up(ctx, hero)
        case "dive":
            _dive(ctx)
            if ctx.content.profile[morale.leader(ctx, ctx.fight.met_side).profile].first_sight == "ambush":
                _free_phase(ctx, ctx.fight.met_side)
        case "run":
            if not parley.break_off(ctx, hero) and step.first == "foes":
                for actor in ctx.party:
                    statuses.apply(ctx, actor, ctx.rules.roles.surprised)
                _free_phase(ctx, ctx.fight.met_side)
        case "slip_away" | "hide" | "ambush":
            _sneak(ctx, option)


def _sneak(ctx: GameContext, option: str) -> None:
    """Rolls stealth to slip away, hide or set an ambush, and applies the result."""
    contest = _option_contests(ctx)[option]()
    assert contest is not None
    unseen = contest.resolve(ctx, "Stealth") > 0
    metres = {"hide": ctx.rules.combat.passing_distance, "ambush": _ambush_range(ctx)}.get(option)
    if unseen and option != "ambush":
        ctx.fight.outcome = "avoided"
        if journey := ctx.world.journey:
            journey.detour = option == "slip_away"
        return
    if metres is not None:
        if option == "ambush" and not unseen:
            metres = (metres + ctx.fight.range_metres) // 2
        _dive(ctx)
        place_group(
            ctx,
            sides.members(ctx, ctx.fight.met_side),
            first_sight.approach_point(ctx, metres, ctx.fight.met_side),
            ctx.hero.tile,
        )
        reveal(ctx, PARTY, ctx.fight.met_side)
    if unseen:
        ctx.tell(Noted("They walk right up to you."))
        for foe in sides.members(ctx, ctx.fight.met_side):
            statuses.apply(ctx, foe, ctx.rules.roles.surprised)
        _free_phase(ctx, PARTY)
    else:
        ctx.tell(Noted("They have spotted you."))
        for foe in sides.members(ctx, ctx.fight.met_side):
            statuses.remove_granting(ctx, foe, "asleep")
        reveal(ctx, ctx.fight.met_side, PARTY)


def _free_phase(ctx: GameContext, side: int) -> None:
    """Gives each member of a side one phase before the first round."""
    ctx.map.queue = [actor.id for actor in sides.members(ctx, side)]
    ctx.map.quiet = side == PARTY


def _dive(ctx: GameContext) -> None:
    """Moves each party member who lacks hard cover to nearby cover, if there is any."""
    threat = morale.leader(ctx, ctx.fight.met_side).tile
    for actor in sides.members(ctx, PARTY):
        metres = stats.walk(ctx, actor) * ctx.rules.combat.dive
        if ctx.grid.cover(threat, actor.tile) != "hard":
            walker = Walker(ctx, actor, metres)
            covered = positions.tiles_with_cover(ctx, walker, threat, actor.tile)
            if tile := next((tile for tile in covered if walker.to(tile, metres)), None):
                positioning.leap(ctx, actor, tile)
