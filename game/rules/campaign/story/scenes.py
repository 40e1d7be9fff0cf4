"""A scene's choices as they stand: which are open, their odds, and what is at stake."""

from dataclasses import dataclass, replace
from math import fsum

from game.content.schema import verbs
from game.content.schema.campaign import story_verbs
from game.content.schema.campaign.story import Event, Opponent, Outcome, Pick
from game.content.schema.campaign.verb_trees import walk
from game.content.schema.places.town_verbs import Offence, Steal, Street
from game.protocol.events import Checked, Who
from game.protocol.rolls import Result, Term
from game.rules import d20
from game.rules.campaign import facts
from game.rules.campaign.story.verbs import trait_cost
from game.rules.checks import NAMES, Check, Contest, best_party_roll, check, roll_check
from game.rules.companions import knacks, limits
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.perception import detection

MOST_CHOICES = 9  # one for each number key


@dataclass(frozen=True, slots=True)
class ChoiceRoll:
    """A choice's roll. Its opponent exists only in the scene's text, so there is no actor to roll for."""

    check: Check
    against: Opponent | None

    def margins(self, ctx: GameContext) -> d20.Spread:
        resistance = self.against.score if self.against else None
        return d20.net_spread(d20.d20(ctx), self.check.bonus, resistance)

    def chance(self, ctx: GameContext) -> float:
        return fsum(self.margins(ctx).values())

    def roll(self, ctx: GameContext, label: str) -> tuple[Result, int]:
        """Rolls and reports it. Returns the party's result and the margin (0 or less on a failure)."""
        mine = roll_check(ctx, self.check)
        margin, opponent, theirs = mine.successes, None, None
        if self.against:
            opponent = Who(None, self.against.name)
            theirs = d20.roll(ctx, (Term(NAMES[self.against.characteristic], self.against.score),))
            margin = d20.net(margin, theirs.successes)
        roller = self.check.actor
        ctx.tell(Checked(ctx.who(roller), label, "", mine, margin > 0, opponent, theirs), roller)
        if "psi" in self.check.tags and ctx.world.map:
            detection.give_away(ctx, roller, "psi_sense", "psi")
        return mine, margin


@dataclass(frozen=True, slots=True)
class OfferedChoice:
    """A choice that a scene shows. `reason` says why it cannot be taken, and is empty if it can."""

    id: str
    pick: Pick
    cost: int
    test: ChoiceRoll | None
    reason: str
    helper: str | None = None  # the id of the companion who would pass its roll
    stands_for: "OfferedChoice | None" = None  # the choice that they would do that for


@dataclass(frozen=True, slots=True)
class Scruple:
    """A disadvantage that the hero must overcome in order to take a choice."""

    disadvantage: str
    resist: Contest | None  # without a roll, the hero cannot go against it
    instead: OfferedChoice  # what the hero does on failing the roll


def offered(ctx: GameContext, event: Event, helped: bool = False) -> list[OfferedChoice]:
    """The scene's choices. If `helped`, they are followed by those that companions open."""
    scope, hero, found = Scope(ctx, ctx.hero), ctx.hero, []
    had = {source.page for source in ctx.traits(hero).sources}
    for name, pick in event.choices_by_id.items():
        if scope.unmet(pick.when):
            continue
        cost, unmet = max(0, pick.cost.value(scope)), scope.unmet(pick.needs)
        best = best_party_roll(ctx, pick.roll) if pick.roll else None
        test = ChoiceRoll(best.check, pick.against) if best else None
        xp = sum(trait_cost(ctx, verb) for verb in pick.success.do if isinstance(verb, story_verbs.Trait))
        reason = ""
        if unmet:
            reason = unmet.reason or "You cannot do that now."
        elif pick.roll and pick.roll.power and test is None:
            reason = f"That takes {ctx.content.power[pick.roll.power].name} at level {pick.roll.power_level}."
        elif pick.roll and pick.roll.skill and test is None:
            reason = f"{ctx.content.skill[pick.roll.skill].name} cannot be tried unskilled."
        elif cost > hero.credits:
            reason = f"You have only {hero.credits}C."
        elif any(
            f"ability.{verb.ability}" in had
            for verb in pick.success.do
            if isinstance(verb, story_verbs.Trait)
        ):
            reason = "You have that already."
        elif xp > hero.xp:
            reason = f"That takes {xp} XP, and you have {hero.xp}."
        found.append(OfferedChoice(name, pick, cost, test, reason))
    return [*found, *_opened_by_companions(ctx, found)][:MOST_CHOICES] if helped else found


def _opened_by_companions(ctx: GameContext, options: list[OfferedChoice]) -> list[OfferedChoice]:
    """For each companion with a knack for one of the scene's rolls, that choice again with no roll."""
    found = []
    for name, skills in knacks.willing(ctx).items():
        for option in options:
            roll = option.pick.roll
            if roll and roll.skill in skills and not option.reason and name not in _offended(ctx, option):
                label = f"{ctx.content.companion[name].name}: {option.pick.label}"
                sure = option.pick.model_copy(update={"label": label, "roll": None, "failure": None})
                found.append(
                    replace(
                        option, id=f"{option.id}:{name}", pick=sure, test=None, helper=name, stands_for=option
                    )
                )
                break
    return found


def _offended(ctx: GameContext, option: OfferedChoice) -> list[str]:
    if len(ctx.world.party) == 1:
        return []
    pick = (option.stands_for or option).pick
    return limits.against_choice(ctx, pick, stakes(ctx, pick))


def objectors(ctx: GameContext, options: list[OfferedChoice], chosen: OfferedChoice) -> list[str]:
    """The companions whose line a choice crosses. None blames the hero if every open choice would."""
    return [
        name
        for name in _offended(ctx, chosen)
        if any(not other.reason and name not in _offended(ctx, other) for other in options)
    ]


def answer_to_companions(ctx: GameContext, options: list[OfferedChoice], chosen: OfferedChoice) -> None:
    """Spends the knack that a choice uses, and counts it against any line that it crosses."""
    if chosen.helper:
        knacks.use(ctx, chosen.helper)
    limits.cross(ctx, objectors(ctx, options, chosen))


def scruple(
    ctx: GameContext, event: Event, options: list[OfferedChoice], chosen: OfferedChoice
) -> Scruple | None:
    """The disadvantage, if any, that the hero must overcome to take a choice."""
    hero = ctx.hero
    available = [option for option in options if not option.reason]
    urged = [
        (own, option)
        for option in available
        if option.pick.urged_by and (own := facts.find_disadvantage(ctx, hero, option.pick.urged_by))
    ]
    for own in chosen.pick.breaches:
        if own in hero.disadvantages:
            proper = [option for option in available if own not in option.pick.breaches]
            preferred = [option for name, option in urged if name == own and option in proper]
            # If every open choice breaches the disadvantage, the hero may take any of them.
            if proper:
                return _scruple(ctx, own, (preferred or proper)[0])
    # If a disadvantage urges one choice and no choice lists it as breached, all the others breach it.
    listed = {name for pick in event.choices for name in pick.breaches}
    for own, option in urged:
        if own not in listed and option.pick.urged_by not in listed:
            return None if option is chosen else _scruple(ctx, own, option)
    return None


def _scruple(ctx: GameContext, disadvantage: str, instead: OfferedChoice) -> Scruple:
    roll = ctx.content.disadvantage[disadvantage].resist
    return Scruple(disadvantage, Contest(check(Scope(ctx, ctx.hero), roll)) if roll else None, instead)


def _stakes(ctx: GameContext, outcome: Outcome, seen: set[str]) -> set[str]:
    found: set[str] = set()
    follows = [outcome.next]
    for verb in walk(outcome.do):
        match verb:
            case story_verbs.Battle():
                found.add("fight")
                follows.append(verb.won)
            case Steal() | Offence() | Street(does="brawl"):
                found.add("crime")
            case Street(does="serve" | "settle"):
                found.add("progress")
            case verbs.Hurt():
                found.add("harm")
            case story_verbs.Advance() | story_verbs.Start() | story_verbs.Act() | story_verbs.Clear():
                found.add("progress")
            case story_verbs.Finish():
                found.add("progress" if verb.result == "done" else "gives_up")
            case story_verbs.Release():
                found.add("gives_up")
            case story_verbs.End():
                found |= {"progress", "ending"}
    for name in filter(None, follows):
        if name not in seen:
            seen.add(name)
            event = ctx.content.event[name]
            found |= _stakes(ctx, Outcome.model_construct(do=event.do, next=None), seen) - {"gives_up"}
            for pick in event.choices:
                found |= _stakes(ctx, pick.success, seen) & {"progress"}
    return found


def stakes(ctx: GameContext, pick: Pick) -> tuple[str, ...]:
    """Sums a choice up in a few fixed words, for bots. `consequences.py` works out the amounts."""
    cast = facts.campaign_state(ctx).cast
    seen = {cast.event} if cast else set()
    sure = _stakes(ctx, pick.success, set(seen))
    risked = _stakes(ctx, pick.failure, set(seen)) - sure if pick.failure else set()
    return (
        *sorted(sure),
        *(f"risks_{stake}" for stake in sorted(risked & {"fight", "harm", "gives_up", "crime"})),
    )
