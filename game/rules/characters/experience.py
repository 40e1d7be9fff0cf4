"""Spending XP."""

from dataclasses import dataclass

from game.base.errors import Refusal
from game.content.schema.fields import CHARACTERISTICS
from game.protocol.commands import Improve
from game.rules.characters.stats import modified_stat
from game.rules.checks import NAMES
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope, max_lf
from game.rules.items import market
from game.state.characters.actor import Actor


@dataclass(frozen=True, slots=True)
class Training:
    """One improvement that XP can buy, and its price."""

    name: str
    level: int  # the level after training
    xp: int
    credits: int = 0
    teacher: bool = False  # needs a teacher or a shop


def training(ctx: GameContext, actor: Actor, command: Improve) -> Training:
    """What the next level costs."""
    costs, name = ctx.rules.experience, command.id
    if command.kind == "characteristic":
        score = next((score for score in CHARACTERISTICS if score == name), None)
        if score is None:
            raise Refusal(f"There is no characteristic '{name}'.")
        level = actor.scores[score] + 1
        xp = costs.characteristic.given(n=level)
        if score in ("st", "dx") and ctx.has(actor, "machine_body"):
            return Training(
                NAMES[score], level, costs.machine_xp.given(xp=xp), costs.machine_credits.given(xp=xp), True
            )
        return Training(NAMES[score], level, xp)
    entry = ctx.content.entries(command.kind).get(name)
    if entry is None:
        raise Refusal(f"There is no {command.kind} '{name}'.")
    if command.kind == "ability":
        return Training(entry.name, 1, ctx.content.ability[name].points.given(n=1), teacher=True)
    used = f"{command.kind}.{name}" in actor.practised
    if command.kind == "skill":
        known, new, price = actor.skills, costs.new_skill, costs.skill_used if used else costs.skill_unused
    else:
        known, new, price = actor.powers, costs.new_power, costs.power_used if used else costs.power_unused
    if name not in known:
        return Training(entry.name, 0, new)
    return Training(entry.name, known[name] + 1, price.given(n=known[name] + 1))


def check_training(ctx: GameContext, actor: Actor, command: Improve) -> Training:
    """Returns the training that a command asks for, or raises Refusal if it cannot be bought."""
    bought = training(ctx, actor, command)
    if command.kind == "power":
        if not ctx.has(actor, "psyker") or actor.scores["pw"] <= 0:
            raise Refusal("Psi powers need the Psyker ability and PW above 0.")
        limit = Scope(ctx, actor).value(ctx.rules.body.powers_known)
        if command.id not in actor.powers and len(actor.powers) >= limit:
            raise Refusal(f"{actor.name} can know at most {limit} powers.")
    if command.kind == "skill":
        if command.id in ctx.content.skill_families:
            raise Refusal(f"{bought.name} is learned one kind at a time.")
        if bought.level > (limit := modified_stat(ctx, actor, "skill_limit", ctx.rules.body.skill_limit)):
            raise Refusal(f"{actor.name} can have no skill above {limit}.")
    if command.kind == "ability":
        if not ctx.content.ability[command.id].taught:
            raise Refusal(f"{bought.name} cannot be taught.")
        if any(source.page == f"ability.{command.id}" for source in ctx.traits(actor).sources):
            raise Refusal(f"{actor.name} has that already.")
    # On the road you teach yourself. In the campaign, all training needs a trainer.
    master = "robomancer" if bought.credits else "teacher"
    if (bought.teacher or ctx.world.campaign) and not market.offers_service(ctx, master):
        raise Refusal(f"That takes a {master}. {'Towns' if ctx.world.campaign else 'Caravans'} have one.")
    if bought.xp > actor.xp:
        raise Refusal(f"That costs {bought.xp} XP, and {actor.name} has {actor.xp}.")
    if bought.credits > ctx.hero.credits:
        raise Refusal(f"That costs {bought.credits}C, and you have {ctx.hero.credits}C.")
    return bought


def learn(ctx: GameContext, actor: Actor, command: Improve, bought: Training) -> None:
    actor.xp -= bought.xp
    ctx.hero.credits -= bought.credits
    before = max_lf(ctx, actor)
    if command.kind == "characteristic":
        score = next(score for score in CHARACTERISTICS if score == command.id)
        actor.scores = {**actor.scores, score: bought.level}
    elif command.kind == "skill":
        actor.skills = {**actor.skills, command.id: bought.level}
    elif command.kind == "power":
        actor.powers = {**actor.powers, command.id: bought.level}
    else:
        actor.abilities = {**actor.abilities, command.id: bought.level}
    actor.lf = max(1, actor.lf + max_lf(ctx, actor) - before)
