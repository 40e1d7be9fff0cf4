"""Running the verbs of a town's streets, and foretelling what they would do."""

from game.content.schema.town_verbs import Offence, Steal, Street, TownVerb
from game.protocol.prompts import Consequence
from game.rules.context import GameContext
from game.rules.towns import brawls, law, theft, townsfolk
from game.state.campaign.ledger import Ledger


def do(ctx: GameContext, verb: TownVerb) -> None:
    book = townsfolk.ledger(ctx)
    if book is None:
        return
    if isinstance(verb, Steal):
        theft.steal(ctx, book, verb.what)
    elif isinstance(verb, Offence):
        law.offend(ctx, book, [verb.crime], law.who_would_know(ctx, book))
    else:
        _deal(ctx, book, verb)


def _deal(ctx: GameContext, book: Ledger, verb: Street) -> None:
    person, until = ctx.world.actors.get(book.person or 0), ctx.world.minutes + 60 * verb.hours
    match verb.does:
        case "serve":
            book.served = True
        case "hush" if person:
            law.hush(ctx, book, person)
        case "settle":
            law.settle(ctx, book)
        case "outrun":
            book.lost_until = until
            law.stand_down(ctx)
        case "brawl" if person:
            brawls.start(ctx, person)
        case "lull":
            book.lull_until = until


def consequences(ctx: GameContext, verb: TownVerb) -> list[Consequence]:
    book = townsfolk.ledger(ctx)
    if book is None:
        return []
    match verb:
        case Steal() if item := theft.goods(ctx, book, verb.what):
            return [Consequence("item", item.kind, 1, 1)]
        case Steal() if credits := theft.worth(ctx, book, verb.what):
            return [Consequence("credits", "", credits, credits)]
        case Offence() if count := len(law.who_would_know(ctx, book)):
            return [Consequence("witnesses", "", count, count)]
        case Street(does="settle"):
            lost = [Consequence("item", item.kind, -item.count, -item.count) for item in theft.hot_goods(ctx)]
            cash = min(book.to_return, ctx.hero.credits)
            return [*lost, Consequence("credits", "", -cash, -cash)] if cash else lost
        case Street(does="brawl"):
            fine = law.fine_for(ctx, townsfolk.town_rules(ctx).assault, 0)
            return [Consequence("fight", "", 1, 1), Consequence("fine", "", fine, fine)]
    return []
