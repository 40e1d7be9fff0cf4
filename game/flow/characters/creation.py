"""Character creation: carries out the commands that pick, adjust and name the hero."""

import unicodedata

from game.base.errors import Refusal, UnknownId
from game.content.schema.items import HANDS
from game.flow.campaign import succession
from game.flow.modes import long_road
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.prompts import Creating
from game.rules import wording
from game.rules.characters import create
from game.rules.companions import pasts
from game.rules.context import GameContext
from game.rules.items import gear
from game.state.characters.actor import Actor
from game.state.modes.journey import CharacterDraft
from game.state.steps import CreationStep
from game.state.words import Verbatim

MAX_NAME = 32


def ask() -> Creating:
    return Creating()


def answer(ctx: GameContext, step: CreationStep, command: Command) -> None:
    if isinstance(command, do.PickCharacter):
        _pick_character(ctx, command.id)
        return
    draft = ctx.world.draft
    if draft is None:
        raise Refusal("Pick a character first.")
    hero = ctx.hero
    match command:
        case do.SetLevel():
            create.check_level(ctx, hero, draft, command.characteristic, command.level)
            create.set_level(ctx, hero, command.characteristic, command.level)
        case do.Settle():
            choices = [] if draft.pregen else ctx.content.template[hero.origin].choices
            if not (
                0 <= command.choice < len(choices)
                and 0 <= command.option < len(choices[command.choice].options)
            ):
                raise Refusal("There is no such choice to settle.")
            create.pick_option(ctx, hero, draft, command.choice, command.option)
            _give_past(ctx, hero)
        case do.AutoSpend():
            if not draft.pregen:
                create.spend_at_random(ctx, hero, draft, ctx.stream("making"))
        case do.Describe():
            _describe(ctx, hero, command)
        case do.Begin():
            ctx.world.draft = None
            ctx.finish(step)
            if ctx.world.setup.campaign:
                succession.begin(ctx, draft.source if draft.pregen else None)
            else:
                long_road.start(ctx)
        case _:
            raise Refusal("Finish making your character first.")


def _pick_character(ctx: GameContext, typed: str | None) -> None:
    world, picks = ctx.world, ctx.stream("making")
    try:
        found = ctx.content.find(typed, *create.CHARACTER_KINDS) if typed is not None else None
    except UnknownId as error:
        raise Refusal(str(error)) from None
    kind, name = found or ("template", picks.pick(list(ctx.content.template)))
    if kind == "pregen" and world.campaign and name in world.campaign.played:
        raise Refusal(f"{ctx.content.pregen[name].name} has died in this world. Pick someone else.")
    # The dice are rolled once for each hero: a second pick starts from the same place in their stream.
    dice_before = world.draft.dice_before if world.draft else world.streams.get("dice", 0)
    world.streams["dice"] = dice_before
    world.actors = {}
    if kind == "pregen":
        hero, world.draft = create.pregenerated(ctx, name), CharacterDraft(name, pregen=True)
    else:
        hero, world.draft = create.roll_template(ctx, name)
        create.pick_options_at_random(ctx, hero, world.draft, picks)
        hero.face = _face_for(ctx, hero, f"{name} {hero.name} {dice_before}")
        _give_past(ctx, hero)
    world.draft.dice_before = dice_before
    hero.commanded = True
    world.party = [hero.id]
    if typed is None:
        create.spend_at_random(ctx, hero, world.draft, picks)


def _face_for(ctx: GameContext, hero: Actor, key: str) -> int:
    """An odd seed is a woman's face. It is left to chance if the template does not sort its names."""
    face, template = create.new_face(ctx, key), ctx.content.template[hero.origin]
    womens = set(template.womens_names) & set(template.names)
    if womens and (face % 2 == 1) != (hero.name in womens):
        return face + 1
    return face


def _give_past(ctx: GameContext, hero: Actor) -> None:
    """Only a campaign has a world to put the people of a past in."""
    if ctx.world.setup.campaign:
        hero.past = pasts.compose(ctx, hero)


def _describe(ctx: GameContext, hero: Actor, command: do.Describe) -> None:
    if command.name is not None:
        name = " ".join(
            "".join(c for c in command.name if not unicodedata.category(c).startswith("C")).split()
        )
        if not 0 < len(name) <= MAX_NAME:
            raise Refusal(f"A name has 1 to {MAX_NAME} characters.")
        wording.rename(ctx.content, hero, Verbatim(name))
    if command.hand and command.hand != hero.hand:
        hero.hand = command.hand
        for item in [item for item in hero.items if item.place in HANDS]:
            gear.change(hero, item, place=HANDS[1] if item.place == HANDS[0] else HANDS[0])
