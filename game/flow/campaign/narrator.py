"""The Narrator: it deals scenes, paces them, and plays them out."""

from msgspec.structs import replace

from game.content.schema.story import Event, Outcome, Pick
from game.content.schema.story_verbs import StoryVerb
from game.flow import reacting
from game.protocol.events import Noted
from game.protocol.prompts import Choice, Option
from game.rules import reactions, verbs, wounds
from game.rules.campaign import consequences, facts, naming, quests, scenes
from game.rules.campaign import verbs as story_verbs
from game.rules.checks import Check
from game.rules.modifiers import Scope
from game.rules.table import Table
from game.state.campaign import Cast, Task
from game.state.steps import SceneStep, Setback

GO_ON = "go_on"
# What success in a scene is worth, in LF, against the price of rolling again.
SUCCESS_WORTH = 6


def play(table: Table, name: str, cast: Cast | None = None, lead_in: str = "") -> None:
    table.push(SceneStep(name, cast or Cast(), lead_in=lead_in))


def play_stage(table: Table, task: Task, fixture: int | None = None) -> None:
    task.prompted = True
    play(table, quests.stage_of(table, task).event, replace(quests.cast_of(task), fixture=fixture))


def pace(table: Table, tension: int) -> None:
    """After a scene or a fight: the mood shifts, and the road is quiet for a while."""
    saga, figures = facts.saga_of(table), facts.figures_of(table)
    saga.tension = max(-figures.max_tension, min(figures.max_tension, saga.tension + tension))
    saga.quiet = max(saga.quiet, figures.quiet_cells)


def _open_to(table: Table, name: str, event: Event) -> bool:
    saga = facts.saga_of(table)
    last = saga.dealt.get(name)
    if last is not None and (event.again is None or table.world.day - last < event.again):
        return False
    if event.person and event.person not in saga.people:
        return False
    return _fits(table, name, Cast())


def deal(
    table: Table, on: str, percent: int = 100, feature: str | None = None, fixture: int | None = None
) -> bool:
    """Deals a scene if one is urgent, or else by chance. It alternates tension and relief."""
    saga, picks = facts.saga_of(table), table.stream("narrator")
    lucky = picks.chance(percent)
    events = {
        name: event
        for name, event in table.content.event.items()
        if (event.on, event.feature) == (on, feature)
        and (lucky or event.urgent)
        and _open_to(table, name, event)
    }
    names = [name for name, event in events.items() if event.urgent] or list(events)
    if not names:
        return False
    wanted = "relief" if saga.tension > 0 else "tension"
    pacing = facts.figures_of(table).pacing_weight
    weights = [events[name].weight * (pacing if events[name].mood == wanted else 1) for name in names]
    play(table, picks.weighted(names, weights), Cast(fixture=fixture))
    return True


def what_is_due(table: Table, appointments: bool = True) -> bool:
    """Plays a quest's scene that the party has come to, or an appointment whose day has come."""
    saga = facts.saga_of(table)
    if task := next((task for task in quests.at_hand(table) if not task.prompted), None):
        play_stage(table, task)
        return True
    waiting = [a for a in saga.agenda if appointments and a.minute <= table.world.minutes]
    if due := next((a for a in waiting if _fits(table, a.event, a.cast)), None):
        saga.agenda.remove(due)
        play(table, due.event, due.cast)
        return True
    return False


def _fits(table: Table, name: str, cast: Cast) -> bool:
    event = table.content.event[name]
    with facts.about(table, replace(cast, faction=event.faction or cast.faction)):
        return Scope(table, table.hero).unmet(event.when) is None


def _open(table: Table, step: SceneStep, event: Event) -> None:
    saga, cast = facts.saga_of(table), step.cast
    known = saga.people.get(event.person or "")
    step.cast = saga.cast = replace(
        cast,
        event=step.event,
        person=known.name if known else cast.person or naming.stranger(table, table.stream("narrator")),
        role=event.person or cast.role,
        art=event.art or (known.art if known else "") or cast.art,
        faction=event.faction or cast.faction,
    )
    step.stage = "asking"
    saga.dealt[step.event] = table.world.day
    pace(table, {"tension": 1, "relief": -1, "neutral": 0}[event.mood])
    step.text = "\n\n".join(filter(None, (step.lead_in, naming.fill(table, event.text))))
    if not event.choices:
        step.stage = "told"
    _run(table, step, Outcome.model_construct(do=event.do))


def _run(table: Table, step: SceneStep, outcome: Outcome, successes: int = 0) -> None:
    """Fights and journeys that the verbs start wait until the player has read what led to them."""
    stack = table.world.stack
    depth = len(stack)
    for verb in outcome.do:
        scope = Scope(
            table,
            table.hero,
            table.hero,
            successes=successes,
            cause=naming.fill(table, table.content.event[step.event].name),
        )
        if not isinstance(verb, StoryVerb):
            verbs.run([verb], scope, "self")
        elif not scope.unmet(verb.when):
            story_verbs.do(verb, scope)
        step.then += stack[depth:]
        del stack[depth:]


def advance(table: Table, step: SceneStep) -> Choice | None:
    saga, event = facts.saga_of(table), table.content.event[step.event]
    if step.stage == "new":
        _open(table, step, event)
        return None
    saga.cast = step.cast
    if not table.hero.lf and not table.hero.gone and table.world.fight is None:
        wounds.death_roll(table, table.hero)
    title = naming.fill(table, event.name)
    if step.stage == "told" or not table.hero.conscious:
        return Choice("scene", title, step.text, (Option(GO_ON, "Go on"),), step.cast.art)
    if step.setback:
        roller, roll = table.world.actors[step.setback.roller], step.setback.roll
        pick = event.choices[step.setback.choice]
        tried = naming.fill(table, pick.label)
        text = f"{tried}: {roller.name} fails. {reacting.shortfall(roll)}"
        return Choice("scene", title, text, _again_or_not(table, pick, step.setback), step.cast.art)
    return _question(table, step, event, title)


def _question(table: Table, step: SceneStep, event: Event, title: str) -> Choice:
    """A choice that the hero's nature forbids outright is left out, and the text says why."""
    options = scenes.offered(table, event)
    scruples = {option.index: scenes.scruple(table, event, options, option) for option in options}
    forbidden = {index: each for index, each in scruples.items() if each and each.resist is None}
    # What one disadvantage may force on the hero stays on the list, even if another forbids it.
    forced = {each.instead.index for each in scruples.values() if each and each.resist}
    allowed = [option for option in options if option.index not in forbidden.keys() - forced]
    text = step.text
    if all(option.reason for option in allowed):
        # Two disadvantages can forbid everything between them, and the hero must still do something.
        allowed = options
    elif forbidden:
        flaw = table.content.disadvantage[next(iter(forbidden.values())).disadvantage]
        text += f"\n\n{flaw.name} allows you no other course."
    shown = tuple(_shown(table, option, scruples[option.index], allowed) for option in allowed)
    if all(option.reason for option in shown):
        # A mod can take away every choice, even from a scene that a saved game stands in.
        text += "\n\nThere is nothing that you can do here."
        shown = (*shown, Option(GO_ON, "Go on"))
    return Choice("scene", title, text, shown, step.cast.art)


def _shown(
    table: Table, option: scenes.Offered, scruple: scenes.Scruple | None, listed: list[scenes.Offered]
) -> Option:
    pick, test = option.pick, option.test
    parts = [f"{option.cost}C to pay"] if option.cost else []
    if test:
        parts.append(_roll_words(table, pick, test))
    if scruple and scruple.resist:
        flaw = table.content.disadvantage[scruple.disadvantage].name
        instead = 1 + [each.index for each in listed].index(scruple.instead.index)
        parts.append(f"{flaw}: {scruple.resist.chance(table):.0%} to resist, or you take choice {instead}")
    return Option(
        str(option.index),
        naming.fill(table, pick.label),
        " · ".join(parts),
        test.chance(table) if test else None,
        test.check.terms if test else (),
        option.reason,
        scenes.stakes(table, pick),
        () if option.reason else consequences.of_choice(table, option),
    )


def _roll_words(table: Table, pick: Pick, test: scenes.Attempt) -> str:
    """Such as "Pickpocket (Lara) against the guard (IN +1)"."""
    assert pick.roll is not None
    if pick.roll.skill:
        words = table.content.skill[pick.roll.skill].name
    elif pick.roll.characteristic:
        words = pick.roll.characteristic.upper()
    else:
        words = "Luck"
    if test.check.actor is not table.hero:
        words += f" ({test.check.actor.name})"
    if against := pick.against:
        words += f" against {against.name} ({against.characteristic.upper()} {against.score:+})"
    return words


def choose(table: Table, step: SceneStep, chosen: str) -> None:
    event = table.content.event[step.event]
    if chosen == GO_ON:
        _close(table, step)
        return
    if step.setback:
        _roll_again(table, step, step.setback, chosen)
        return
    options = scenes.offered(table, event)
    option = next(option for option in options if str(option.index) == chosen)
    told = ""
    scruple = scenes.scruple(table, event, options, option)
    if scruple and scruple.resist:
        flaw = table.content.disadvantage[scruple.disadvantage].name
        if scruple.resist.resolve(table, flaw, f"disadvantage.{scruple.disadvantage}") <= 0:
            option = scruple.instead
            told = f"{flaw} gets the better of you."
    if option.cost:
        table.hero.credits -= option.cost
        table.tell(Noted(f"You pay {option.cost}C."))
    successes = 1
    if test := option.test:
        result, successes = test.roll(table, naming.fill(table, option.pick.label))
        setback = Setback(
            option.index, test.check.actor.id, result, sorted({*test.check.tags, "scene"}), told
        )
        if not result.passed and not result.fumble and _second_chances(table, option.pick, setback):
            step.setback = setback
            return
    _follow(table, step, option.pick, successes, told)


def _second_chances(table: Table, pick: Pick, setback: Setback) -> list[reacting.Prospect]:
    roll = setback.roll
    scope = Scope(table, table.world.actors[setback.roller], successes=roll.successes)
    chance = scenes.Attempt(Check(scope.actor, roll.terms, frozenset()), pick.against).chance(table)
    return [
        reacting.Prospect(opening, SUCCESS_WORTH * chance, chance=chance, terms=roll.terms)
        for opening in reactions.openings(scope, "failed", setback.tags)
    ]


def _again_or_not(table: Table, pick: Pick, setback: Setback) -> tuple[Option, ...]:
    """The ways to roll again, and what is still at stake. Any price has been paid already."""
    roller = table.world.actors[setback.roller]
    attempt = scenes.Attempt(Check(roller, setback.roll.terms, frozenset()), pick.against)
    at_stake = consequences.of_choice(table, scenes.Offered(setback.choice, pick, 0, attempt, ""))
    failed = tuple(replace(each, after="always") for each in at_stake if each.after != "success")
    options = reacting.options(
        _second_chances(table, pick, setback), Option(reacting.DECLINE, "Let it stand")
    )
    return tuple(
        replace(option, consequences=failed if option.id == reacting.DECLINE else at_stake)
        for option in options
    )


def _roll_again(table: Table, step: SceneStep, setback: Setback, chosen: str) -> None:
    pick, successes = table.content.event[step.event].choices[setback.choice], 0
    step.setback = None
    if opening := reacting.picked(table, [p.opening for p in _second_chances(table, pick, setback)], chosen):
        reactions.take(opening)
        again = scenes.Attempt(Check(opening.scope.actor, setback.roll.terms, frozenset()), pick.against)
        _, successes = again.roll(table, naming.fill(table, pick.label))
    _follow(table, step, pick, successes, setback.told)


def _follow(table: Table, step: SceneStep, pick: Pick, successes: int, told: str) -> None:
    outcome = pick.success if successes > 0 or pick.failure is None else pick.failure
    step.text = " ".join(filter(None, [told, naming.fill(table, outcome.text)]))
    step.stage = "told"
    if step.event == facts.figures_of(table).opening and step.text and not (outcome.next or pick.roll):
        # A new player is one key from the map, so the reply goes to the log.
        table.tell(Noted(step.text))
        step.text = ""
    _run(table, step, outcome, max(0, successes))
    if outcome.next and table.hero.conscious and not facts.saga_of(table).ending:
        step.then.append(SceneStep(outcome.next, step.cast, lead_in="" if step.then else step.text))
        if len(step.then) == 1:
            _close(table, step)
    elif not step.text:
        _close(table, step)


def _close(table: Table, step: SceneStep) -> None:
    table.finish(step)
    facts.saga_of(table).cast = None
    if not table.hero.gone:
        table.push(*step.then)
