"""Building a check's terms. Previews, the AI and the dice all take them from here."""

from collections.abc import Iterable
from math import fsum

from msgspec import Struct
from msgspec.structs import replace

from game.content.schema.fields import CHARACTERISTICS
from game.content.schema.rolls import Resistance, Roll
from game.protocol.events import Checked
from game.protocol.rolls import Result, Term, Terms, total
from game.rules import d20, wording
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.effects.modifiers import Scope, applicable, apply_modifiers, strength_terms
from game.rules.sentences import SENTENCES, term
from game.state.characters.actor import Actor, ItemInstance

NAMES = {score: SENTENCES[score] for score in CHARACTERISTICS}


class Check(Struct, frozen=True):
    """A roll that is ready to be made: who makes it, the terms of its bonus, and its situation tags."""

    actor: Actor
    terms: Terms
    tags: frozenset[str]
    practises: tuple[str, ...] = ()  # skills and powers that rolling it marks as used, for XP costs

    @property
    def bonus(self) -> int:
        return total(self.terms)

    def plus(self, label: str, value: int, source: str) -> "Check":
        return replace(self, terms=(*self.terms, Term(label, value, source)))


def roll_name(ctx: GameContext, roll: Roll, roller: Actor) -> str:
    """What a party member's roll is made with, and by whom unless it is the hero: "Pickpocket (Lara)"."""
    if roll.skill:
        name = ctx.content.skill[roll.skill].name
    elif roll.power:
        name = ctx.content.power[roll.power].name
    elif roll.characteristic:
        name = roll.characteristic.upper()
    else:
        name = "Luck"
    return name if roller is ctx.hero else f"{name} ({roller.name})"


def barred(ctx: GameContext, actor: Actor, roll: Roll) -> bool:
    """Whether the roll needs a power that the actor cannot use, or a skill that cannot be tried unskilled."""
    if roll.power:
        able = ctx.has(actor, "psyker") and actor.scores["pw"] > 0
        if not able or actor.powers.get(roll.power, -1) < roll.power_level:
            return True
    return bool(
        roll.skill and roll.skill not in actor.skills and ctx.content.skill[roll.skill].unskilled == "barred"
    )


def opponent_key(ctx: GameContext, other: Actor) -> int | None:
    """Returns a cache key for how `other` modifies checks against them, or None if they do not."""
    traits = ctx.traits(other)
    return traits.serial if "check_against" in traits.queries else None


def check(scope: Scope, roll: Roll, tags: Iterable[str] = (), item: ItemInstance | None = None) -> Check:
    """Builds the check for `scope.actor` to make a roll, with every modifier that applies. Rolls nothing."""
    ctx, actor, other, source = scope.ctx, scope.actor, scope.other, scope.source
    situation = frozenset((*roll.tags, *tags))
    key = (
        (roll.skill, roll.power, roll.characteristic, roll.trained, situation, item),
        roll.add and (roll.add.text, roll.because),
        source and (source.kind, source.id, source.level),
        None if other is None or other is actor else opponent_key(ctx, other),
    )
    return ctx.derived(actor, key, lambda: _check(scope, roll, set(situation), item))


def _check(scope: Scope, roll: Roll, situation: set[str], item: ItemInstance | None) -> Check:
    ctx, actor, source = scope.ctx, scope.actor, scope.source
    skill = ctx.content.skill[roll.skill] if roll.skill else None
    characteristic = roll.characteristic or (skill.characteristic if skill else None)
    terms: list[Term] = []
    practises = [source.page] if source and source.kind == "power" else []
    if characteristic:
        situation.add(characteristic)
        if characteristic == "st" and "exert" in situation:
            terms += strength_terms(ctx, actor, ("right_arm", "left_arm"))
        else:
            terms.append(term(characteristic, actor.scores[characteristic]))
    if skill and roll.skill and roll.skill in actor.skills:
        page = f"skill.{roll.skill}"
        practises.append(page)
        level = Term(skill.name, actor.skills[roll.skill], page)
        terms += apply_modifiers([level], applicable(scope, "skill", frozenset(situation), roll.skill))
    elif skill and skill.unskilled != "free" and not roll.trained:
        situation.add("unskilled")
    if roll.power and roll.power in actor.powers:
        practises.append(f"power.{roll.power}")
        terms.append(Term(ctx.content.power[roll.power].name, actor.powers[roll.power], practises[-1]))
    if roll.add:
        value = roll.add.value(scope)
        page = source.page if source else ""
        if roll.because:
            terms.append(Term(roll.because, value, page, wording.BECAUSE))
        elif source:
            terms.append(Term(source.effect.name, value, page))
        else:
            terms.append(term("ease" if value > 0 else "difficulty", value))
    if item and item.wear:
        terms.append(term("wear", -item.wear, f"item.{item.kind}"))
    known = frozenset(situation)
    applied = applicable(scope, "check", known, roll.skill, item)
    if scope.other is not None and scope.other is not actor:
        applied += applicable(Scope(ctx, scope.other, actor), "check_against", known, roll.skill)
    return Check(actor, apply_modifiers(terms, applied), known, tuple(practises))


def roll_check(ctx: GameContext, made: Check) -> Result:
    """Rolls a check, marks its skills as practised, and uses up any status that such a roll spends."""
    actor = made.actor
    if actor.kind == "template":
        actor.practised += [page for page in made.practises if page not in actor.practised]
    result = d20.roll(ctx, made.terms)
    statuses.spend(ctx, actor, made.tags)
    return result


class Contest(Struct, frozen=True):
    """A check, and optionally an opponent's check against it.

    Normally the opponent rolls only if the first check passes. If `contested`, both always roll, and the
    opponent's failures add to the margin.
    """

    check: Check
    against: Check | None = None
    contested: bool = False
    aimed_at: Actor | None = None  # whom it is made at, if they do not roll against it

    def margins(self, ctx: GameContext) -> d20.Spread:
        against = self.against.bonus if self.against else None
        return d20.net_spread(d20.d20(ctx), self.check.bonus, against, 0, self.contested)

    def chance(self, ctx: GameContext) -> float:
        return fsum(self.margins(ctx).values())

    def resolve(self, ctx: GameContext, label: str, source: str = "", action: int | None = None) -> int:
        """Rolls and reports the contest. Returns the winning margin, which is 0 or less on a failure."""
        return self.roll(ctx, label, source, action)[1]

    def roll(
        self, ctx: GameContext, label: str, source: str = "", action: int | None = None
    ) -> tuple[Result, int]:
        """Like `resolve`, but returns the first check's result as well as the margin."""
        mine = roll_check(ctx, self.check)
        theirs, margin, involved = None, mine.successes, [self.check.actor]
        if self.against and (mine.passed or self.contested):
            theirs = roll_check(ctx, self.against)
            margin = margin - theirs.successes if self.contested else d20.net(margin, theirs.successes)
        opponent = self.against.actor if self.against else self.aimed_at
        if opponent:
            involved.append(opponent)
        other = ctx.who(opponent) if opponent else None
        ctx.tell(
            Checked(ctx.who(self.check.actor), label, source, mine, margin > 0, other, theirs, action=action),
            *involved,
        )
        return mine, margin


def contest(scope: Scope, roll: Roll, against: Resistance | None = None, tags: Iterable[str] = ()) -> Contest:
    """Builds the contest for a roll. It is unopposed if there is nobody who is able to resist."""
    mine = check(scope, roll, tags)
    ctx, other = scope.ctx, scope.other
    if against is None or other is None:
        return Contest(mine)
    if against.by:
        given = (s.source for s in other.statuses if against.by in ctx.content.status[s.kind].tags)
        other = ctx.world.actors.get(next(given, None) or 0, other)
    if other is scope.actor or not other.conscious:
        return Contest(mine)
    if against.if_aware and not sides.aware(ctx, other, scope.actor):
        return Contest(mine)
    return Contest(mine, check(Scope(ctx, other, scope.actor), against), against.contested)


def best_party_roll(ctx: GameContext, roll: Roll) -> Contest | None:
    """Returns the roll as the party member with the best bonus would make it, or None if nobody can try."""
    able = [actor for actor in ctx.party if actor.conscious and not barred(ctx, actor, roll)]
    checks = [check(Scope(ctx, actor), roll) for actor in able]
    return Contest(max(checks, key=lambda made: made.bonus)) if checks else None
