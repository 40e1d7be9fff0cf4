"""First sight: who sees whom, and the choice that comes before any shot."""

from collections.abc import Callable
from typing import Literal

from game.ai import positions, threats
from game.base.errors import Refusal
from game.base.geometry import Tile, along
from game.flow import parley
from game.flow.staging import FOES, gather, prepare, reveal
from game.protocol.events import FIRST_SIGHT, Checked, Noted, Who
from game.protocol.prompts import Choice, Option
from game.rules import figures, nerve, noticing, placing, senses, sides, slipping, statuses, weapons
from game.rules.campaign import levels
from game.rules.checks import Contest, roll_check
from game.rules.routes import Routes, free_tile
from game.rules.table import Table
from game.state.actor import Actor
from game.state.fight import PARTY
from game.state.steps import ContactStep, RoundsStep


def _within_sight(table: Table, observer: Actor, target: Actor) -> bool:
    """Whether a perception roll could find the target. What feels footsteps needs no eyes for it."""
    if table.has(target, "invisible") and not table.has(observer, "sees_invisible"):
        return False
    reach = max(
        senses.sight_limit(table, observer, target.tile), figures.figure(table, observer, "tremor_sense")
    )
    return table.has(observer, "asleep") or table.metres(observer.tile, target.tile) <= reach


def _look(table: Table, side: int, other: int) -> Checked | None:
    """A side's keenest perception roll, not yet reported, or None if it cannot make one."""
    visible = [a for a in sides.members(table, other) if not table.has(a, "underground")]
    looks = [
        noticing.perception(table, observer, target, "hearing" if table.has(observer, "asleep") else "sight")
        for observer in sides.members(table, side)
        if table.has(observer, "light_sleeper") or not table.has(observer, "asleep")
        for target in visible
        if _within_sight(table, observer, target)
    ]
    if not looks:
        return None
    best = max(looks, key=lambda look: look.bonus)
    result = roll_check(table, best)
    hidden = table.has(best.actor, "invisible") or table.has(best.actor, "underground")
    # A foe that is about to be shown can be named already.
    who = table.who(best.actor) if side == PARTY or hidden else Who(None, best.actor.name)
    return Checked(who, FIRST_SIGHT, "", result, result.passed)


def _keep_looking(table: Table, tries: int) -> tuple[Checked | None, Checked | None]:
    """The party's roll and the foes'. They roll until one succeeds, and only the last pair is reported."""
    ours = theirs = None
    for _ in range(tries):
        ours = _look(table, PARTY, FOES)
        if ours is None and _felt(table):
            break
        theirs = _look(table, FOES, PARTY)
        if (ours and ours.passed) or (theirs and theirs.passed):
            break
    for look in (ours, theirs):
        if look:
            table.tell(look)
    return ours, theirs


def _felt(table: Table) -> bool:
    """Whether a foe feels the party's steps through the ground, which takes no roll."""
    return any(
        table.metres(foe.tile, table.hero.tile) <= figures.figure(table, foe, "tremor_sense")
        for foe in senses.watchers(table, FOES)
        if table.has(foe, "underground")
    )


def _first_sight(table: Table) -> ContactStep:
    """Decides who sees whom. Only a success notices.

    The book sets the range, so both sides get many tries there. The gap closes only when neither can make the
    other out, as in a storm, and in the end it is too small to miss.
    """
    gap, closed_to = table.fight.range_metres, 0
    while True:
        can_close = gap > table.rules.combat.passing_distance and not levels.current(table)
        ours, theirs = _keep_looking(table, table.rules.combat.contact_looks if can_close else 1)
        if ours is None and _felt(table):
            return ContactStep("foes")
        we_see, they_see = (look is not None and look.passed for look in (ours, theirs))
        stumbled = not (we_see or they_see)
        if stumbled and can_close:
            gap = closed_to = max(gap // 2, table.rules.combat.passing_distance)
            _close_in(table, gap)
            continue
        if stumbled:
            we_see, they_see = ours is not None or theirs is None, theirs is not None
        if we_see:
            return ContactStep("both" if they_see else "party", stumbled, closed_to)
        return ContactStep("foes", stumbled, closed_to)


def _close_in(table: Table, metres: int) -> None:
    """Each side of foes comes to that distance from the party."""
    table.tell(Noted(f"Nobody notices anything, and the gap closes to {metres} m."))
    table.fight.range_metres = metres
    for side in range(FOES, len(table.fight.sides)):
        if foes := sides.members(table, side):
            gather(table, foes, _approach_point(table, metres, side), table.hero.tile)


def begin(table: Table, first: Literal["party", "foes", "both"] | None = None) -> None:
    """Opens an encounter. Perception decides who sees whom, unless a scene has said who is `first`."""
    fight = table.fight
    contact = ContactStep(first) if first else _first_sight(table)
    we_see, they_see = contact.first != "foes", contact.first != "party"
    # Whoever saw first, the party is awake for its decision.
    _wake(table)
    for number in range(FOES, len(fight.sides)):
        reveal(table, PARTY, number)
        for rival in range(FOES, len(fight.sides)):
            if rival != number:
                reveal(table, number, rival)
    if they_see:
        for actor in sides.members(table, FOES):
            statuses.remove_granting(table, actor, "asleep")
        reveal(table, FOES, PARTY)
        prepare(table, FOES)
    senses.refresh(table)
    nerve.meet(table)
    table.push(RoundsStep())
    chief = nerve.leader(table, FOES)
    manner = table.content.profile[chief.profile].first_sight if first is None else "attack"
    alone = len(fight.sides) == FOES + 1
    if we_see:
        table.push(contact)
    elif manner == "avoid" and alone:
        how = "They stumble on you" if contact.stumbled else "They saw you first"
        table.tell(Noted(f"{how}, and are already leaving."))
        fight.outcome = "avoided"
        for actor in sides.members(table, FOES):
            actor.gone = "fled"
    elif manner == "hail" and alone and not (table.has(chief, "speechless") or fight.sides[FOES].implacable):
        parley.demand(table, FOES)
    else:
        table.push(contact)


def _wake(table: Table) -> None:
    for actor in table.party:
        statuses.remove_granting(table, actor, "asleep")
    senses.refresh(table)


def _approach_point(table: Table, metres: int, side: int = FOES) -> Tile:
    """Where foes walking towards the party would be at that distance."""
    here, there = table.hero.tile, nerve.leader(table, side).tile
    if table.metres(here, there) <= metres:
        return there
    return free_tile(table, along(here, there, metres / table.rules.scale.tile), seen_from=here)


def _ambush_range(table: Table) -> int:
    """Close range for the hero's gun, or an easy charge."""
    gun = threats.gun(table, table.hero)
    metres = weapons.long_range(table, table.hero, gun) if gun else figures.run(table, table.hero) * 2 // 3
    return max(metres - 3 * table.rules.scale.tile, 4 * table.rules.scale.tile)


def _lying_low(table: Table, metres: int) -> Contest:
    foes = sides.members(table, FOES)
    if levels.current(table) or all(
        table.has(foe, "asleep") or table.content.profile[foe.profile].stands for foe in foes
    ):
        raise Refusal("They are not going anywhere.")
    if table.fight.sides[FOES].alert:
        raise Refusal("They are busy with a fight of their own.")
    with placing.supposing(foes, _approach_point(table, metres)):
        return noticing.sneaking(table, PARTY, FOES, "lying_low")


def _surrender(table: Table) -> None:
    nerve.check_surrender(table, table.hero)


def _rolls(table: Table) -> dict[str, Callable[[], Contest | None]]:
    return {
        "slip_away": lambda: slipping.contest(table),
        "hide": lambda: _lying_low(table, table.rules.combat.passing_distance),
        "ambush": lambda: _lying_low(table, _ambush_range(table)),
        "hail": lambda: nerve.parley(table, table.hero)[1],
        "run": lambda: nerve.break_off(table, table.hero),
        "give_up": lambda: _surrender(table),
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
_ACTS = {"run": "break_off", "give_up": "surrender"}
_TITLES = {"party": "You see them first", "both": "You see each other", "foes": "They saw you first"}
_STUMBLES = {
    "party": "You stumble on them",
    "both": "You stumble on each other",
    "foes": "They stumble on you",
}


def _heading(table: Table, step: ContactStep) -> tuple[str, str]:
    """The title and text of the choice, which must agree with the perception rolls shown beside them."""
    journey = table.world.journey
    meeting = table.content.encounter.get(journey.meeting or "") if journey else None
    lines = [meeting.text] if meeting else []
    if step.stumbled:
        lines.append("Nobody noticed anything until you were too near to miss each other.")
    elif step.closed_to:
        lines.append(f"Nobody noticed anything until {step.closed_to}\xa0m.")
    return (_STUMBLES if step.stumbled else _TITLES)[step.first], " ".join(lines)


def ask(table: Table, step: ContactStep) -> Choice:
    rolls = _rolls(table)
    options = []
    for name, label, text in _MENUS[step.first]:
        try:
            contest = rolls[name]() if name in rolls else None
        except Refusal as refusal:
            options.append(Option(name, label, text, reason=str(refusal)))
        else:
            chance, terms = (contest.chance(table), contest.check.terms) if contest else (None, ())
            if name in _ACTS:
                chance = (1.0 if chance is None else chance) * nerve.willing_chance(
                    table, table.hero, _ACTS[name]
                )
            options.append(Option(name, label, text, chance, terms))
    title, text = _heading(table, step)
    return Choice("ambushed" if step.first == "foes" else "contact", title, text, tuple(options))


def choose(table: Table, step: ContactStep, option: str) -> None:
    table.finish(step)
    hero = table.hero
    if step.first != "foes" and option in ("open_fire", "ambush", "fight"):
        prepare(table, PARTY)
    match option:
        case "open_fire":
            _free_phase(table, PARTY)
        case "hail":
            parley.hail(table, hero)
        case "give_up":
            parley.give_up(table, hero)
        case "dive":
            _dive(table)
            if table.content.profile[nerve.leader(table, FOES).profile].first_sight == "ambush":
                _free_phase(table, FOES)
        case "run":
            if not parley.break_off(table, hero) and step.first == "foes":
                for actor in table.party:
                    statuses.apply(table, actor, table.rules.roles.surprised)
                _free_phase(table, FOES)
        case "slip_away" | "hide" | "ambush":
            _sneak(table, option)


def _sneak(table: Table, option: str) -> None:
    fight = table.fight
    contest = _rolls(table)[option]()
    assert contest is not None
    unseen = contest.resolve(table, "Stealth") > 0
    metres = {"hide": table.rules.combat.passing_distance, "ambush": _ambush_range(table)}.get(option)
    if unseen and option != "ambush":
        fight.outcome = "avoided"
        if journey := table.world.journey:
            journey.detour = option == "slip_away"
        return
    if metres is not None:
        if option == "ambush" and not unseen:
            metres = (metres + fight.range_metres) // 2
        _dive(table)
        gather(table, sides.members(table, FOES), _approach_point(table, metres), table.hero.tile)
        reveal(table, PARTY, FOES)
    if unseen:
        table.tell(Noted("They walk right up to you."))
        for foe in sides.members(table, FOES):
            statuses.apply(table, foe, table.rules.roles.surprised)
        _free_phase(table, PARTY)
    else:
        table.tell(Noted("They have spotted you."))
        for foe in sides.members(table, FOES):
            statuses.remove_granting(table, foe, "asleep")
        reveal(table, FOES, PARTY)


def _free_phase(table: Table, side: int) -> None:
    table.fight.queue = [actor.id for actor in sides.members(table, side)]
    table.fight.quiet = side == PARTY


def _dive(table: Table) -> None:
    threat = nerve.leader(table, FOES).tile
    for actor in sides.members(table, PARTY):
        metres = figures.walk(table, actor) * table.rules.combat.dive
        if table.relief.cover(threat, actor.tile) != "hard":
            for tile in positions.sheltered(
                table, Routes(table, actor, metres), threat, metres, actor.tile, 1
            ):
                placing.leap(table, actor, tile)
