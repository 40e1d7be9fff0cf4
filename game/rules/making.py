"""Making characters and creatures."""

from game.base.errors import Refusal
from game.base.streams import Stream
from game.content.schema.fields import CHARACTERISTICS, Characteristic
from game.content.schema.items import Kit
from game.content.schema.people import Template
from game.rules import gear
from game.rules.modifiers import max_lf
from game.rules.table import Table
from game.state.actor import Actor
from game.state.journey import Draft

CHARACTER_KINDS = ("pregen", "template")


def _outfit(table: Table, actor: Actor, kit: list[Kit]) -> None:
    for entry in kit:
        gear.issue(table, actor, entry)
    for item in actor.items:
        attack = table.content.item[item.kind].attack
        if attack and attack.fire:
            reloads = table.roll(table.rules.generation.reloads)[0]
            actor.reloads[item.kind] = actor.reloads.get(item.kind, 0) + reloads


def _enter(table: Table, actor: Actor) -> Actor:
    table.world.actors[actor.id] = actor
    actor.lf = max_lf(table, actor)
    return actor


def spawn(table: Table, name: str) -> Actor:
    creature, picks = table.content.creature[name], table.stream("making")
    scores = {score: creature.characteristics.get(score, 0) for score in CHARACTERISTICS}
    actor = Actor(
        table.world.new_id(), creature.name, "creature", name, creature.art or name, creature.profile, scores
    )
    actor.printed_lf = max(1, table.roll(creature.lf)[0])
    actor.natural_ar = table.roll(creature.ar)[0]
    actor.credits = max(0, table.roll(creature.credits)[0])
    actor.skills, actor.powers = dict(creature.skills), dict(creature.powers)
    if rolled := creature.random_powers:
        count = max(0, table.roll(rolled.count)[0])
        for power in picks.shuffled(list(table.content.power))[:count]:
            actor.powers[power] = table.roll(rolled.level)[0]
    _outfit(table, actor, [*(picks.pick(creature.loadouts) if creature.loadouts else []), *creature.kit])
    return _enter(table, actor)


def _from_template(table: Table, name: str) -> Actor:
    template, rules = table.content.template[name], table.rules.generation
    scores = {score: template.start.get(score, 0) for score in CHARACTERISTICS}
    actor = Actor(
        table.world.new_id(), template.name, "template", name, template.art or name, template.profile, scores
    )
    actor.powers, actor.disadvantages = dict(template.powers), list(template.disadvantages)
    _outfit(table, actor, [*template.kit, *rules.kit])
    actor.credits = table.roll(rules.cash)[0]
    return actor


def pregenerated(table: Table, name: str) -> Actor:
    pregen = table.content.pregen[name]
    actor = _from_template(table, pregen.template)
    actor.name, actor.art = pregen.name, pregen.art or name
    actor.scores = {score: pregen.characteristics.get(score, 0) for score in CHARACTERISTICS}
    actor.skills = dict(pregen.skills)
    actor.disadvantages = [*pregen.disadvantages, *actor.disadvantages]
    return _enter(table, actor)


def roll_template(table: Table, name: str) -> tuple[Actor, Draft]:
    """Everything that the dice decide. Points are unspent, but for the template's minimums."""
    template, rules = table.content.template[name], table.rules.generation
    points, dice = table.roll(template.points)
    actor = _from_template(table, name)
    actor.name = table.stream("making").pick(template.names)
    for group in template.skills:
        actor.skills |= dict.fromkeys(group, table.roll(rules.skill_levels)[0])
    for score, least in template.minimum.items():
        actor.scores[score] = max(least, actor.scores[score])
    levels = [table.roll(rules.skill_levels)[0] for _ in template.choices]
    draft = Draft(name, False, dice, points, [0] * len(levels), levels)
    for index in range(len(levels)):
        settle(table, actor, draft, index, 0)
    return _enter(table, actor), draft


def raise_cost(table: Table, level: int) -> int:
    """Points to reach a level from the one below."""
    return table.rules.generation.raise_cost.given(n=level)


def points_left(table: Table, actor: Actor, draft: Draft) -> int:
    start = table.content.template[actor.origin].start
    levels = [n for score in CHARACTERISTICS for n in range(start.get(score, 0) + 1, actor.scores[score] + 1)]
    return draft.points - sum(raise_cost(table, level) for level in levels)


def _floor(template: Template, score: Characteristic) -> int:
    start = template.start.get(score, 0)
    return max(start, template.minimum.get(score, start))


def check_level(table: Table, actor: Actor, draft: Draft, score: Characteristic, level: int) -> None:
    template = table.content.template[actor.origin]
    if draft.pregen:
        raise Refusal("A pregenerated character is used as printed.")
    if level < _floor(template, score):
        raise Refusal(f"{score.upper()} cannot go below {_floor(template, score):+d} for this template.")
    if level > template.maximum.get(score, level):
        raise Refusal(f"{score.upper()} cannot pass {template.maximum[score]:+d} for this template.")
    left, cost = points_left(table, actor, draft), 0
    for step in range(actor.scores[score] + 1, level + 1):
        cost += raise_cost(table, step)
        if cost > left:
            raise Refusal(f"{score.upper()} {step:+d} costs {cost}, and you have {left} left.")


def set_level(table: Table, actor: Actor, score: Characteristic, level: int) -> None:
    actor.scores[score] = level
    actor.lf = max_lf(table, actor)


def settle(table: Table, actor: Actor, draft: Draft, index: int, option: int) -> None:
    options = table.content.template[actor.origin].choices[index].options
    old, new = options[draft.picks[index]], options[option]
    actor.skills.pop(old.skill or "", None)
    actor.disadvantages = [name for name in actor.disadvantages if name != old.disadvantage]
    if new.skill:
        actor.skills[new.skill] = draft.choice_levels[index]
    if new.disadvantage:
        actor.disadvantages.append(new.disadvantage)
    draft.picks[index] = option


def settle_at_random(table: Table, actor: Actor, draft: Draft, picks: Stream) -> None:
    for index, choice in enumerate(table.content.template[actor.origin].choices):
        settle(table, actor, draft, index, picks.below(len(choice.options)))


def spend_at_random(table: Table, actor: Actor, draft: Draft, picks: Stream) -> None:
    template = table.content.template[actor.origin]

    def affordable(score: Characteristic) -> bool:
        level = actor.scores[score] + 1
        within = level <= template.maximum.get(score, level)
        return within and 0 < raise_cost(table, level) <= points_left(table, actor, draft)

    while options := [s for s in template.favours if affordable(s)] or [
        s for s in CHARACTERISTICS if affordable(s)
    ]:
        score = picks.pick(options)
        set_level(table, actor, score, actor.scores[score] + 1)


def make(table: Table, typed: str) -> Actor:
    """A pregenerated character, a template rolled at random, or a creature."""
    kind, name = table.content.find(typed, *CHARACTER_KINDS, "creature")
    if kind == "creature":
        return spawn(table, name)
    if kind == "pregen":
        return pregenerated(table, name)
    actor, draft = roll_template(table, name)
    picks = table.stream("making")
    settle_at_random(table, actor, draft, picks)
    spend_at_random(table, actor, draft, picks)
    return actor
