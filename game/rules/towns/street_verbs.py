"""Running the verbs of a town's streets, and foretelling what they would do."""

from game.content.schema.places.town_verbs import Offence, Steal, Street, TownVerb
from game.protocol.prompts import Consequence
from game.rules.context import GameContext
from game.rules.towns import brawls, law, theft, townsfolk
from game.state.campaign.ledger import Ledger


def do(ctx: GameContext, verb: TownVerb) -> None:
    ledger = townsfolk.town_ledger(ctx)
    if ledger is None:
        return
    if isinstance(verb, Steal):
        theft.steal(ctx, ledger, verb.what)
    elif isinstance(verb, Offence):
        law.offend(ctx, ledger, [verb.crime], law.who_would_know(ctx, ledger))
    else:
        _deal(ctx, ledger, verb)


def _deal(ctx: GameContext, ledger: Ledger, verb: Street) -> None:
    person, until = ctx.world.actors.get(ledger.person or 0), ctx.world.minutes + 60 * verb.hours
    match verb.does:
        case "serve":
            ledger.served = True
        case "hush" if person:
            law.hush(ctx, ledger, person)
        case "settle":
            law.settle(ctx, ledger)
        case "outrun":
            ledger.lost_until = until
            law.stand_down(ctx)
        case "brawl" if person:
            brawls.start(ctx, person)
        case "lull":
            ledger.lull_until = until


def consequences(ctx: GameContext, verb: TownVerb) -> list[Consequence]:
    ledger = townsfolk.town_ledger(ctx)
    if ledger is None:
        return []
    match verb:
        case Steal() if item := theft.goods(ctx, ledger, verb.what):
            return [Consequence("item", item.kind, 1, 1)]
        case Steal() if credits := theft.worth(ctx, ledger, verb.what):
            return [Consequence("credits", "", credits, credits)]
        case Offence() if count := len(law.who_would_know(ctx, ledger)):
            return [Consequence("witnesses", "", count, count)]
        case Street(does="settle"):
            lost = [Consequence("item", item.kind, -item.count, -item.count) for item in theft.hot_goods(ctx)]
            cash = min(ledger.to_return, ctx.hero.credits)
            return [*lost, Consequence("credits", "", -cash, -cash)] if cash else lost
        case Street(does="brawl"):
            fine = law.fine_for(ctx, townsfolk.town_rules(ctx).assault, 0)
            return [Consequence("fight", "", 1, 1), Consequence("fine", "", fine, fine)]
    return []
