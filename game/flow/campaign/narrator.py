"""The narrator, which picks story scenes (the content's events) and plays them.

`play_random_scene` picks a scene and `play` pushes its SceneStep. The step goes from "new" to "asking", when
the player picks a choice and may reroll a failure, and then to "told", when the player reads the outcome.
Steps that the outcome starts, such as a fight, wait in `step.then` until the scene closes. The rules for
choices are in `game/rules/campaign/story`, and those for a scene on the map are in `map_work.py`.
"""

from msgspec.structs import replace

from game.base.geometry import Tile
from game.content.schema.campaign.story import GO_ON, Event, Outcome
from game.content.schema.campaign.story_verbs import Finish, StoryVerb
from game.flow.campaign import map_work, scene_prompts
from game.flow.combat import reaction_prompts
from game.flow.stealth import deeds
from game.protocol.events import Noted
from game.protocol.prompts import Choice
from game.rules import wording
from game.rules.campaign import facts
from game.rules.campaign.story import casting, naming, quests, scenes
from game.rules.campaign.story import verbs as story_verbs
from game.rules.characters import wounds
from game.rules.checks import Check
from game.rules.context import GameContext
from game.rules.effects import reactions, verbs
from game.rules.effects.modifiers import Scope
from game.rules.hunts import verdicts
from game.rules.sentences import say
from game.state.campaign.records import QuestState, SceneCast
from game.state.steps import FailedRoll, SceneStep
from game.state.words import ContentText, Words


def play(ctx: GameContext, name: str, cast: SceneCast | None = None) -> None:
    ctx.push(SceneStep(name, cast or SceneCast()))


def play_at(
    ctx: GameContext, name: str, tile: Tile, cast: SceneCast | None = None, note: Words | None = None
) -> None:
    """Plays a scene in a small prompt beside a tile. `note` is a line to go under its text."""
    ctx.push(SceneStep(name, cast or SceneCast(), at=tile, note=note))


def play_stage(ctx: GameContext, task: QuestState, fixture: int | None = None) -> None:
    """Plays the scene of a quest's current stage."""
    task.prompted = True
    play(ctx, quests.stage_of(ctx, task).event, replace(quests.cast_of(task), fixture=fixture))


def update_pacing(ctx: GameContext, tension: int) -> None:
    """Shifts the tension after a scene or a fight, and holds off chance events for a few cells."""
    campaign, rules = facts.campaign_state(ctx), facts.campaign_rules(ctx)
    campaign.tension = max(-rules.max_tension, min(rules.max_tension, campaign.tension + tension))
    campaign.quiet = max(campaign.quiet, rules.quiet_cells)


def _open_to(ctx: GameContext, name: str, event: Event, fixture: int | None = None) -> bool:
    """Whether a scene can be picked: it is not too recent, its person is known and its conditions hold."""
    campaign = facts.campaign_state(ctx)
    last = campaign.dealt.get(name)
    if last is not None and (event.again is None or ctx.world.day - last < event.again):
        return False
    if event.person and event.person not in campaign.people:
        return False
    return conditions_met(ctx, name, SceneCast(fixture=fixture))


def play_random_scene(
    ctx: GameContext, on: str, percent: int = 100, feature: str | None = None, fixture: int | None = None
) -> bool:
    """Plays a random scene for the occasion `on`, and returns whether it found one.

    An urgent scene always plays, and any other with a chance of `percent`. The weights favour relief after
    tension, and tension otherwise.
    """
    campaign, stream = facts.campaign_state(ctx), ctx.stream("narrator")
    thing = facts.fixture_by_id(ctx, fixture) if on == "feature" else None
    kept = ctx.content.event.get(thing.event) if thing else None
    if (
        thing
        and kept
        and kept.feature == feature
        and conditions_met(ctx, thing.event, SceneCast(fixture=fixture))
    ):
        # A thing keeps its scene, so that walking away and coming back cannot deal a better one.
        play(ctx, thing.event, SceneCast(fixture=fixture))
        return True
    lucky = stream.chance(percent)
    events = {
        name: event
        for name, event in ctx.content.event.items()
        if (event.on, event.feature) == (on, feature)
        and (lucky or event.urgent)
        and _open_to(ctx, name, event, fixture)
    }
    names = [name for name, event in events.items() if event.urgent] or list(events)
    if not names:
        return False
    if thing and not facts.in_town(ctx):
        dealt = map_work.dealt_in_place(ctx, thing)
        names = [name for name in names if name not in dealt] or names
    wanted = "relief" if campaign.tension > 0 else "tension"
    pacing = facts.campaign_rules(ctx).pacing_weight
    weights = [events[name].weight * (pacing if events[name].mood == wanted else 1) for name in names]
    play(ctx, stream.weighted(names, weights), SceneCast(fixture=fixture))
    return True


def play_due_scene(ctx: GameContext, appointments: bool = True) -> bool:
    """Plays a quest scene set here, or else a scheduled scene that is due. Returns whether it did."""
    campaign = facts.campaign_state(ctx)
    if task := next((task for task in quests.playable_here(ctx) if not task.prompted), None):
        play_stage(ctx, task)
        return True
    campaign.agenda = [a for a in campaign.agenda if not casting.needs_the_dead(ctx, a.event, a.cast)]
    waiting = [a for a in campaign.agenda if appointments and a.minute <= ctx.world.minutes]
    if due := next((a for a in waiting if conditions_met(ctx, a.event, a.cast)), None):
        campaign.agenda.remove(due)
        play(ctx, due.event, due.cast)
        return True
    return False


def conditions_met(ctx: GameContext, name: str, cast: SceneCast) -> bool:
    event = ctx.content.event[name]
    with facts.using_cast(ctx, replace(cast, faction=event.faction or cast.faction)):
        return Scope(ctx, ctx.hero).unmet(event.when) is None


def _open(ctx: GameContext, step: SceneStep, event: Event) -> None:
    """Starts a scene: fills in its cast and text, and runs its opening verbs."""
    campaign = facts.campaign_state(ctx)
    step.cast = campaign.cast = casting.cast_for(ctx, step.event, step.cast)
    step.stage, step.at = "asking", map_work.place_of(ctx, step, event)
    campaign.dealt[step.event] = ctx.world.day
    update_pacing(ctx, {"tension": 1, "relief": -1, "neutral": 0}[event.mood])
    step.text = say("paragraphs", *filter(None, [step.lead_in]), _scene_text(ctx, step, "text"))
    task = facts.scene_quest(ctx)
    if task and _is_hand_in(event) and (remarks := verdicts.remarks(ctx, task)):
        step.text = say("paragraphs", step.text, remarks)
    if step.at:
        map_work.open_on_map(ctx, step, event)
    if not event.choices:
        step.stage = "told"
    _run_verbs(ctx, step, Outcome.model_construct(do=event.do))


def _is_hand_in(event: Event) -> bool:
    """Whether the scene can pay its quest's reward."""
    script = [*event.do, *(verb for choice in event.choices for verb in choice.success.do)]
    return any(isinstance(verb, Finish) and verb.result == "done" and not verb.quest for verb in script)


def _scene_text(ctx: GameContext, step: SceneStep, *path: str) -> ContentText:
    """Points to one of the scene's texts. Its placeholders keep the values that they have now."""
    return ContentText("event", step.event, path, naming.blanks(ctx))


def _run_verbs(ctx: GameContext, step: SceneStep, outcome: Outcome, successes: int = 0) -> None:
    """Runs an outcome's verbs. Steps that they push move to `step.then`, so the text is read first."""
    stack = ctx.world.stack
    depth = len(stack)
    for verb in outcome.do:
        scope = Scope(
            ctx,
            ctx.hero,
            ctx.hero,
            tile=step.at,
            successes=successes,
            cause=_scene_text(ctx, step, "name"),
        )
        if not isinstance(verb, StoryVerb):
            verbs.run([verb], scope, "self")
        elif not scope.unmet(verb.when):
            story_verbs.do(verb, scope)
        step.then += stack[depth:]
        del stack[depth:]


def advance(ctx: GameContext, step: SceneStep) -> Choice | None:
    campaign, event = facts.campaign_state(ctx), ctx.content.event[step.event]
    if step.stage == "new":
        _open(ctx, step, event)
        return None
    campaign.cast = step.cast
    if not ctx.hero.lf and not ctx.hero.gone and ctx.world.map is None:
        wounds.death_roll(ctx, ctx.hero)
    if step.at and (step.stage == "told" or not ctx.hero.conscious):
        close(ctx, step)
        return None
    return scene_prompts.question(ctx, step)


def choose(ctx: GameContext, step: SceneStep, chosen: str) -> None:
    """Carries out the player's choice: resists any disadvantage, pays, rolls and applies the outcome."""
    event = ctx.content.event[step.event]
    if chosen == GO_ON:
        close(ctx, step)
        return
    if plan := scene_prompts.door_deeds(ctx, step).get(chosen):
        close(ctx, step)
        deeds.do(ctx, plan)
        return
    if step.setback:
        _roll_again(ctx, step, step.setback, chosen)
        return
    options = scenes.offered(ctx, event, helped=step.at is None)
    option = next(option for option in options if option.id == chosen)
    told = None
    scruple = scenes.scruple(ctx, event, options, option)
    if scruple and scruple.resist:
        flaw = ctx.content.disadvantage[scruple.disadvantage].name
        if scruple.resist.resolve(ctx, flaw, f"disadvantage.{scruple.disadvantage}") <= 0:
            option = scruple.instead
            told = say("gave_in", ContentText("disadvantage", scruple.disadvantage))
    if step.at and not map_work.toil(ctx, step.at, option.pick, option.id):
        close(ctx, step)
        return
    scenes.answer_to_companions(ctx, options, option)
    if option.cost:
        ctx.hero.credits -= option.cost
        ctx.tell(Noted(f"You pay {option.cost}C."))
    successes = 1
    if test := option.test:
        result, successes = test.roll(ctx, naming.fill(ctx, option.pick.label))
        because = ContentText("event", step.event, ("choices", option.id, "roll", "because"))
        stored = wording.store_roll(result, wording.store_terms(result.terms, because))
        failed_roll = FailedRoll(
            option.id, test.check.actor.id, stored, sorted({*test.check.tags, "scene"}), told
        )
        if (
            not result.passed
            and not result.fumble
            and scene_prompts.reroll_choices(ctx, option.pick, failed_roll)
        ):
            step.setback = failed_roll
            return
    _apply_outcome(ctx, step, (option.stands_for or option).id, successes, told)


def _roll_again(ctx: GameContext, step: SceneStep, failed_roll: FailedRoll, chosen: str) -> None:
    pick, successes = ctx.content.event[step.event].choices_by_id[failed_roll.choice], 0
    step.setback = None
    if opening := reaction_prompts.picked(
        ctx, [p.opening for p in scene_prompts.reroll_choices(ctx, pick, failed_roll)], chosen
    ):
        reactions.take(opening)
        again = scenes.ChoiceRoll(
            Check(opening.scope.actor, wording.terms(ctx.content, failed_roll.roll.terms), frozenset()),
            pick.against,
        )
        _, successes = again.roll(ctx, naming.fill(ctx, pick.label))
    _apply_outcome(ctx, step, failed_roll.choice, successes, failed_roll.told)


def _apply_outcome(
    ctx: GameContext, step: SceneStep, choice: str, successes: int, told: Words | None
) -> None:
    """Applies a choice's success or failure, and queues any scene that follows from it."""
    pick = ctx.content.event[step.event].choices_by_id[choice]
    outcome, branch = pick.success, "success"
    if successes <= 0 and pick.failure:
        outcome, branch = pick.failure, "failure"
    parts = [told] if told else []
    if outcome.text:
        parts.append(_scene_text(ctx, step, "choices", choice, branch, "text"))
    step.text = say("sentences", *parts) if parts else None
    step.stage = "told"
    if step.at:
        map_work.report(ctx, step, pick, choice, failed=branch == "failure")
    elif step.event == facts.campaign_rules(ctx).opening and step.text and not (outcome.next or pick.roll):
        # The opening scene's reply goes to the log, so that a new player reaches the map with one key.
        ctx.tell(Noted(naming.told(ctx, step.text)))
        step.text = None
    _run_verbs(ctx, step, outcome, max(0, successes))
    if outcome.next and ctx.hero.conscious and not facts.campaign_state(ctx).ending:
        lead_in = None if step.then else step.text
        step.then.append(SceneStep(outcome.next, step.cast, lead_in, at=step.at, note=step.note))
        if len(step.then) == 1:
            close(ctx, step)
    elif not step.text:
        close(ctx, step)


def close(ctx: GameContext, step: SceneStep) -> None:
    ctx.finish(step)
    facts.campaign_state(ctx).cast = None
    if not ctx.hero.gone:
        ctx.push(*step.then)
