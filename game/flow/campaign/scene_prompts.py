"""Builds the question that a scene asks: its choices with their odds, or the offer to roll again."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from game.content.schema.campaign.story import GO_ON, Event, Pick
from game.content.schema.campaign.story_verbs import SetFlag
from game.flow.campaign import map_work
from game.flow.combat import reaction_prompts
from game.flow.stealth import deeds
from game.protocol.prompts import Choice, Consequence, Option
from game.rules import wording
from game.rules.campaign.story import consequences, naming, scenes
from game.rules.checks import Check, roll_name
from game.rules.companions import limits, roster
from game.rules.context import GameContext
from game.rules.deeds.plans import DeedPlan
from game.rules.effects import reactions
from game.rules.effects.modifiers import Scope
from game.state.steps import FailedRoll, SceneStep

# What success in a scene is worth, in LF, against the price of rolling again.
SUCCESS_WORTH = 6


def question(ctx: GameContext, step: SceneStep) -> Choice:
    event = ctx.content.event[step.event]
    asked = _question(ctx, step, event)
    if step.at is None:
        return asked
    asked = map_work.fitted(ctx, step, event, asked)
    spying = [replace(option, stakes=("spies",)) for option in deeds.options(ctx, door_deeds(ctx, step))]
    ways = sorted((*asked.options, *spying), key=lambda option: "leaves" in option.stakes)
    return replace(asked, options=tuple(ways)) if spying else asked


def door_deeds(ctx: GameContext, step: SceneStep) -> dict[str, DeedPlan]:
    """The ways to learn what is behind a barrier, which its prompt lists too, by the id of their option."""
    if step.at is None or step.stage == "told" or step.setback:
        return {}
    found = deeds.at_door(ctx, step.at)
    return {f"deed.{name}": plan for name, plan in found.items() if not plan.deed.noise}


def _question(ctx: GameContext, step: SceneStep, event: Event) -> Choice:
    title = naming.fill(ctx, event.name)
    if step.stage == "told" or not ctx.hero.conscious:
        # The text is empty only if the choice that was taken has since been removed.
        text = naming.told(ctx, step.text) or "There is nothing more to do here."
        return Choice("scene", title, text, (Option(GO_ON, "Go on"),), step.cast.art)
    if step.setback:
        roller, roll = ctx.world.actors[step.setback.roller], step.setback.roll
        pick = event.choices_by_id[step.setback.choice]
        tried = naming.fill(ctx, pick.label)
        text = f"{tried}: {roller.name} fails. {reaction_prompts.shortfall(roll)}"
        return Choice("scene", title, text, _reroll_options(ctx, pick, step.setback), step.cast.art)
    return _choices_question(ctx, step, event, title)


def _choices_question(ctx: GameContext, step: SceneStep, event: Event, title: str) -> Choice:
    """Builds the scene's prompt. A choice that a disadvantage forbids is left out, with a note why."""
    options = scenes.offered(ctx, event, helped=step.at is None)
    scruples = {option.id: scenes.scruple(ctx, event, options, option) for option in options}
    forbidden = {name: each for name, each in scruples.items() if each and each.resist is None}
    # A choice that one disadvantage may force on the hero stays listed, even if another forbids it.
    forced = {each.instead.id for each in scruples.values() if each and each.resist}
    allowed = [option for option in options if option.id not in forbidden.keys() - forced]
    text = naming.told(ctx, step.text)
    if all(option.reason for option in allowed):
        # Two disadvantages can forbid everything between them, and the hero must still do something.
        allowed = options
    elif forbidden:
        flaw = ctx.content.disadvantage[next(iter(forbidden.values())).disadvantage]
        text += f"\n\n{flaw.name} allows you no other course."
    objectors = {option.id: scenes.objectors(ctx, options, option) for option in allowed if not option.reason}
    shown = tuple(
        _with_objections(
            ctx, _describe_option(ctx, option, scruples[option.id], allowed), objectors.get(option.id, [])
        )
        for option in allowed
    )
    if step.at is None:
        text += _remarks(ctx, allowed, {name for names in objectors.values() for name in names})
    if all(option.reason for option in shown):
        # A mod can take away every choice, even from a scene that a saved game stands in.
        text += "\n\nThere is nothing that you can do here."
        shown = (*shown, Option(GO_ON, "Go on"))
    return Choice("scene", title, text, shown, step.cast.art)


def _with_objections(ctx: GameContext, option: Option, objectors: list[str]) -> Option:
    if not objectors:
        return option
    warnings = [
        Consequence("burden", name, 1, 1, tone="loss", text=limits.warning(ctx, name)) for name in objectors
    ]
    return replace(option, stakes=(*option.stakes, "offends"), consequences=(*warnings, *option.consequences))


def _goodwill(ctx: GameContext, pick: Pick) -> Iterator[Consequence]:
    """What a choice would win from the companions. It is done with flags, which no forecast shows."""
    flags = {verb.name for verb in pick.success.do if isinstance(verb, SetFlag)}
    after: Literal["success", "always"] = "success" if pick.roll else "always"
    for name in roster.in_party(ctx):
        entry = ctx.content.companion[name]
        for flag, words in ((entry.content_flag, "asks no more wages"), (entry.trust_flag, "will trust you")):
            if flag in flags:
                yield Consequence("burden", name, -1, -1, after, tone="gain", text=f"{entry.name} {words}")


def _remarks(ctx: GameContext, options: list[scenes.OfferedChoice], objectors: set[str]) -> str:
    """What the companions say of the choices, as paragraphs to follow the scene's text."""
    said, helpers = "", {option.helper for option in options}
    for name, entry in ctx.content.companion.items():
        if name in objectors:
            said += f'\n\n{entry.name}: "{entry.line.objects}"'
        elif name in helpers and entry.knack:
            said += f'\n\n{entry.name}: "{entry.knack.offers}"'
    return said


def _describe_option(
    ctx: GameContext,
    option: scenes.OfferedChoice,
    scruple: scenes.Scruple | None,
    listed: list[scenes.OfferedChoice],
) -> Option:
    pick, test = option.pick, option.test
    parts = [f"{option.cost}C to pay"] if option.cost else []
    if test:
        parts.append(_roll_words(ctx, pick, test))
    if option.helper and (knack := ctx.content.companion[option.helper].knack):
        parts.append(f"No roll, and not again for {knack.days} days")
    if scruple and scruple.resist:
        flaw = ctx.content.disadvantage[scruple.disadvantage].name
        instead = 1 + [each.id for each in listed].index(scruple.instead.id)
        parts.append(f"{flaw}: {scruple.resist.chance(ctx):.0%} to resist, or you take choice {instead}")
    return Option(
        option.id,
        naming.fill(ctx, pick.label),
        " · ".join(parts),
        test.chance(ctx) if test else None,
        test.check.terms if test else (),
        option.reason,
        scenes.stakes(ctx, pick),
        () if option.reason else (*consequences.of_choice(ctx, option), *_goodwill(ctx, pick)),
    )


def _roll_words(ctx: GameContext, pick: Pick, test: scenes.ChoiceRoll) -> str:
    """Describes a choice's roll, such as "Pickpocket (Lara) against the guard (IN +1)"."""
    assert pick.roll is not None
    words = roll_name(ctx, pick.roll, test.check.actor)
    if against := pick.against:
        words += f" against {against.name} ({against.characteristic.upper()} {against.score:+})"
    return words


def reroll_choices(
    ctx: GameContext, pick: Pick, failed_roll: FailedRoll
) -> list[reaction_prompts.ReactionChoice]:
    """Returns the reactions that would let a failed roll be made again."""
    roll = wording.result(ctx.content, failed_roll.roll)
    scope = Scope(ctx, ctx.world.actors[failed_roll.roller], successes=roll.successes)
    chance = scenes.ChoiceRoll(Check(scope.actor, roll.terms, frozenset()), pick.against).chance(ctx)
    return [
        reaction_prompts.ReactionChoice(opening, SUCCESS_WORTH * chance, chance=chance, terms=roll.terms)
        for opening in reactions.open_reactions(scope, "failed", failed_roll.tags)
    ]


def _reroll_options(ctx: GameContext, pick: Pick, failed_roll: FailedRoll) -> tuple[Option, ...]:
    """Returns the options to reroll or accept a failure. The choice's price is already paid."""
    roller = ctx.world.actors[failed_roll.roller]
    attempt = scenes.ChoiceRoll(
        Check(roller, wording.terms(ctx.content, failed_roll.roll.terms), frozenset()), pick.against
    )
    at_stake = consequences.of_choice(ctx, scenes.OfferedChoice(failed_roll.choice, pick, 0, attempt, ""))
    failed = tuple(replace(each, after="always") for each in at_stake if each.after != "success")
    options = reaction_prompts.options(
        reroll_choices(ctx, pick, failed_roll), Option(reaction_prompts.DECLINE, "Let it stand")
    )
    return tuple(
        replace(option, consequences=failed if option.id == reaction_prompts.DECLINE else at_stake)
        for option in options
    )
