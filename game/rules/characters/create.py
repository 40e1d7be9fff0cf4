"""Making characters and creatures."""

from game.base.errors import Refusal
from game.base.streams import Stream, derive_seed
from game.content.schema.fields import CHARACTERISTICS, Characteristic
from game.content.schema.items import Kit
from game.content.schema.people import Template
from game.rules import wording
from game.rules.context import GameContext
from game.rules.effects.modifiers import max_lf
from game.rules.items import finds, gear
from game.state.characters.actor import Actor
from game.state.modes.journey import CharacterDraft
from game.state.words import ContentText, Verbatim

CHARACTER_KINDS = ("pregen", "template")


def _outfit(ctx: GameContext, actor: Actor, kit: list[Kit]) -> None:
    for entry in kit:
        gear.issue(ctx, actor, entry)
    for item in actor.items:
        attack = ctx.content.item[item.kind].attack
        if attack and attack.fire:
            reloads = ctx.roll(ctx.rules.generation.reloads)[0]
            actor.reloads[item.kind] = actor.reloads.get(item.kind, 0) + reloads


def rearm(ctx: GameContext, actor: Actor, weapons: list[Kit]) -> None:
    """Gives a new character these in place of the hand weapons of their template."""
    actor.items = [item for item in actor.items if ctx.content.item[item.kind].slot != "hand"]
    actor.reloads = {}
    _outfit(ctx, actor, weapons)


def _add_to_world(ctx: GameContext, actor: Actor) -> Actor:
    ctx.world.add_actor(actor)
    actor.lf = max_lf(ctx, actor)
    return actor


def new_face(ctx: GameContext, key: int | str) -> int:
    """Returns a seed for `Actor.face`. It is never 0, which stands for the portrait as it was drawn."""
    return 1 + derive_seed(ctx.world.setup.seed, "face", key) % 2**31


def spawn(ctx: GameContext, name: str) -> Actor:
    """Rolls up a creature and adds it to the world."""
    creature, picks = ctx.content.creature[name], ctx.stream("making")
    scores = {score: creature.characteristics.get(score, 0) for score in CHARACTERISTICS}
    actor = Actor(
        ctx.world.new_id(),
        ContentText("creature", name),
        "creature",
        name,
        creature.art or name,
        creature.profile,
        scores,
    )
    actor.name, actor.faction = creature.name, creature.faction
    actor.face = new_face(ctx, actor.id)
    actor.printed_lf = max(1, ctx.roll(creature.lf)[0])
    actor.natural_ar = ctx.roll(creature.ar)[0]
    actor.credits = max(0, ctx.roll(creature.credits)[0])
    actor.skills, actor.powers = dict(creature.skills), dict(creature.powers)
    if rolled := creature.random_powers:
        count = max(0, ctx.roll(rolled.count)[0])
        for power in picks.shuffled(list(ctx.content.power))[:count]:
            actor.powers = {**actor.powers, power: ctx.roll(rolled.level)[0]}
    _outfit(ctx, actor, [*(picks.pick(creature.loadouts) if creature.loadouts else []), *creature.kit])
    finds.arm(ctx, actor)
    return _add_to_world(ctx, actor)


def _from_template(ctx: GameContext, name: str) -> Actor:
    template, rules = ctx.content.template[name], ctx.rules.generation
    scores = {score: template.start.get(score, 0) for score in CHARACTERISTICS}
    actor = Actor(
        ctx.world.new_id(),
        ContentText("template", name),
        "template",
        name,
        template.art or name,
        template.profile,
        scores,
    )
    actor.powers, actor.disadvantages = dict(template.powers), list(template.disadvantages)
    _outfit(ctx, actor, [*template.kit, *rules.kit])
    actor.credits = ctx.roll(rules.cash)[0]
    return actor


def pregenerated(ctx: GameContext, name: str) -> Actor:
    pregen = ctx.content.pregen[name]
    actor = _from_template(ctx, pregen.template)
    wording.rename(ctx.content, actor, ContentText("pregen", name))
    actor.art = pregen.art or name
    actor.scores = {score: pregen.characteristics.get(score, 0) for score in CHARACTERISTICS}
    actor.skills = dict(pregen.skills)
    actor.disadvantages = [*pregen.disadvantages, *actor.disadvantages]
    return _add_to_world(ctx, actor)


def roll_template(ctx: GameContext, name: str) -> tuple[Actor, CharacterDraft]:
    """Rolls up a character from a template. Points are left unspent, except on the template's minimums."""
    template, rules = ctx.content.template[name], ctx.rules.generation
    points, dice = ctx.roll(template.points)
    actor = _from_template(ctx, name)
    wording.rename(ctx.content, actor, Verbatim(ctx.stream("making").pick(template.names)))
    for group in template.skills:
        actor.skills = {**actor.skills, **dict.fromkeys(group, ctx.roll(rules.skill_levels)[0])}
    for score, least in template.minimum.items():
        actor.scores = {**actor.scores, score: max(least, actor.scores[score])}
    levels = [ctx.roll(rules.skill_levels)[0] for _ in template.choices]
    draft = CharacterDraft(name, False, dice, points, [0] * len(levels), levels)
    for index in range(len(levels)):
        pick_option(ctx, actor, draft, index, 0)
    return _add_to_world(ctx, actor), draft


def raise_cost(ctx: GameContext, level: int) -> int:
    """Points to reach a level from the one below."""
    return ctx.rules.generation.raise_cost.given(n=level)


def points_left(ctx: GameContext, actor: Actor, draft: CharacterDraft) -> int:
    start = ctx.content.template[actor.origin].start
    levels = [n for score in CHARACTERISTICS for n in range(start.get(score, 0) + 1, actor.scores[score] + 1)]
    return draft.points - sum(raise_cost(ctx, level) for level in levels)


def _min_score(template: Template, score: Characteristic) -> int:
    start = template.start.get(score, 0)
    return max(start, template.minimum.get(score, start))


def check_level(
    ctx: GameContext, actor: Actor, draft: CharacterDraft, score: Characteristic, level: int
) -> None:
    """Raises Refusal unless a new character's characteristic can be set to this level."""
    template = ctx.content.template[actor.origin]
    if draft.pregen:
        raise Refusal("A pregenerated character is used as printed.")
    if level < _min_score(template, score):
        raise Refusal(f"{score.upper()} cannot go below {_min_score(template, score):+d} for this template.")
    if level > template.maximum.get(score, level):
        raise Refusal(f"{score.upper()} cannot pass {template.maximum[score]:+d} for this template.")
    left, cost = points_left(ctx, actor, draft), 0
    for step in range(actor.scores[score] + 1, level + 1):
        cost += raise_cost(ctx, step)
        if cost > left:
            raise Refusal(f"{score.upper()} {step:+d} costs {cost}, and you have {left} left.")


def set_level(ctx: GameContext, actor: Actor, score: Characteristic, level: int) -> None:
    actor.scores = {**actor.scores, score: level}
    actor.lf = max_lf(ctx, actor)


def pick_option(ctx: GameContext, actor: Actor, draft: CharacterDraft, index: int, option: int) -> None:
    """Picks an option for one of the template's choices, undoing the previous pick."""
    options = ctx.content.template[actor.origin].choices[index].options
    old, new = options[draft.picks[index]], options[option]
    actor.skills = {name: level for name, level in actor.skills.items() if name != old.skill}
    actor.disadvantages = [name for name in actor.disadvantages if name != old.disadvantage]
    if new.skill:
        actor.skills = {**actor.skills, new.skill: draft.choice_levels[index]}
    if new.disadvantage:
        actor.disadvantages = [*actor.disadvantages, new.disadvantage]
    draft.picks[index] = option


def pick_options_at_random(ctx: GameContext, actor: Actor, draft: CharacterDraft, picks: Stream) -> None:
    for index, choice in enumerate(ctx.content.template[actor.origin].choices):
        pick_option(ctx, actor, draft, index, picks.below(len(choice.options)))


def spend_at_random(ctx: GameContext, actor: Actor, draft: CharacterDraft, picks: Stream) -> None:
    template = ctx.content.template[actor.origin]

    def affordable(score: Characteristic) -> bool:
        level = actor.scores[score] + 1
        within = level <= template.maximum.get(score, level)
        return within and 0 < raise_cost(ctx, level) <= points_left(ctx, actor, draft)

    while options := [s for s in template.favours if affordable(s)] or [
        s for s in CHARACTERISTICS if affordable(s)
    ]:
        score = picks.pick(options)
        set_level(ctx, actor, score, actor.scores[score] + 1)


def make(ctx: GameContext, typed: str) -> Actor:
    """Makes the pregenerated character, randomly rolled template or creature that `typed` names."""
    kind, name = ctx.content.find(typed, *CHARACTER_KINDS, "creature")
    if kind == "creature":
        return spawn(ctx, name)
    if kind == "pregen":
        return pregenerated(ctx, name)
    actor, draft = roll_template(ctx, name)
    picks = ctx.stream("making")
    pick_options_at_random(ctx, actor, draft, picks)
    spend_at_random(ctx, actor, draft, picks)
    return actor
