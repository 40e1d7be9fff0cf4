"""Making the hero."""

import unicodedata

from game.base.errors import Refusal, UnknownId
from game.content.schema.items import HANDS
from game.flow import camp
from game.flow.campaign import succession
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.prompts import Creating
from game.rules import gear, making
from game.rules.table import Table
from game.state.actor import Actor
from game.state.journey import Draft
from game.state.steps import CreationStep

MAX_NAME = 32


def ask() -> Creating:
    return Creating()


def answer(table: Table, step: CreationStep, command: Command) -> None:
    if isinstance(command, do.PickCharacter):
        _pick(table, command.id)
        return
    draft = table.world.draft
    if draft is None:
        raise Refusal("Pick a character first.")
    hero = table.hero
    match command:
        case do.SetLevel():
            making.check_level(table, hero, draft, command.characteristic, command.level)
            making.set_level(table, hero, command.characteristic, command.level)
        case do.Settle():
            choices = [] if draft.pregen else table.content.template[hero.origin].choices
            if not (
                0 <= command.choice < len(choices)
                and 0 <= command.option < len(choices[command.choice].options)
            ):
                raise Refusal("There is no such choice to settle.")
            making.settle(table, hero, draft, command.choice, command.option)
        case do.AutoSpend():
            if not draft.pregen:
                making.spend_at_random(table, hero, draft, table.stream("making"))
        case do.Describe():
            _describe(hero, command)
        case do.Begin():
            table.world.draft = None
            table.finish(step)
            if table.world.setup.campaign:
                succession.begin(table, draft.source if draft.pregen else None)
            else:
                camp.set_out(table)
        case _:
            raise Refusal("Finish making your character first.")


def _pick(table: Table, typed: str | None) -> None:
    world, picks = table.world, table.stream("making")
    try:
        found = table.content.find(typed, *making.CHARACTER_KINDS) if typed is not None else None
    except UnknownId as error:
        raise Refusal(str(error)) from None
    kind, name = found or ("template", picks.pick(list(table.content.template)))
    if kind == "pregen" and world.saga and name in world.saga.played:
        raise Refusal(f"{table.content.pregen[name].name} has died in this world. Pick someone else.")
    # The dice are rolled once for each hero: a second pick starts from the same place in their stream.
    dice_before = world.draft.dice_before if world.draft else world.streams.get("dice", 0)
    world.streams["dice"] = dice_before
    world.actors.clear()
    if kind == "pregen":
        hero, world.draft = making.pregenerated(table, name), Draft(name, pregen=True)
    else:
        hero, world.draft = making.roll_template(table, name)
        making.settle_at_random(table, hero, world.draft, picks)
    world.draft.dice_before = dice_before
    hero.commanded = True
    world.party = [hero.id]
    if typed is None:
        making.spend_at_random(table, hero, world.draft, picks)


def _describe(hero: Actor, command: do.Describe) -> None:
    if command.name is not None:
        name = " ".join(
            "".join(c for c in command.name if not unicodedata.category(c).startswith("C")).split()
        )
        if not 0 < len(name) <= MAX_NAME:
            raise Refusal(f"A name has 1 to {MAX_NAME} characters.")
        hero.name = name
    if command.hand and command.hand != hero.hand:
        hero.hand = command.hand
        for item in [item for item in hero.items if item.place in HANDS]:
            gear.change(hero, item, place=HANDS[item.place == HANDS[0]])
