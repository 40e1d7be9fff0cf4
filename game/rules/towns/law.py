"""From a crime to an arrest: witnesses walk to a guard, and the guards then come for the hero.

Nothing counts against the party until it has been told. Everyone walks by `Actor.errand`.
"""

from game.base.geometry import span
from game.base.words import mid_sentence
from game.protocol.events import Noted
from game.rules.campaign import facts
from game.rules.campaign.story import quests
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.items import body_changes, gear
from game.rules.towns import theft, townsfolk
from game.state.campaign.ledger import Ledger, Misdeed
from game.state.characters.actor import Actor


def who_would_know(ctx: GameContext, ledger: Ledger) -> list[Actor]:
    """Who would know of a bungled crime: the watchers, the victim, and a keeper whom it would wake."""
    keeper = townsfolk.keeper_of(ctx, ledger.shop) if ledger.shop else None
    known = [*ledger.watchers, ledger.person]
    if keeper and span(keeper.tile, ctx.hero.tile) <= townsfolk.town_rules(ctx).talk_tiles + 1:
        known.append(keeper.id)
    return [actor for actor in townsfolk.everyone(ctx) if actor.id in known and actor.conscious]


def offend(ctx: GameContext, ledger: Ledger, crimes: list[str], seen_by: list[Actor]) -> None:
    """Makes witnesses to one deed, which is a crime for each of its victims."""
    if not seen_by:
        ctx.tell(Noted("Nobody saw."))
        return
    for actor in seen_by:
        statuses.remove_granting(ctx, actor, "asleep")
    ledger.deeds.append(
        Misdeed(crimes, ctx.world.minutes, [actor.id for actor in seen_by], ledger.taken, ledger.taken_cash)
    )
    if ledger.shop and townsfolk.keeper_of(ctx, ledger.shop) in seen_by:
        ledger.blamed[ledger.shop] = ctx.world.day
    names = ", ".join(actor.name for actor in seen_by)
    ctx.tell(Noted(f"Seen by: {names}. It counts once a guard has been told.", warning=True))


def hush(ctx: GameContext, ledger: Ledger, person: Actor) -> None:
    for deed in ledger.deeds:
        deed.witnesses = [witness for witness in deed.witnesses if witness != person.id]
    person.errand = None
    ctx.tell(Noted(f"{person.name} will say nothing."))


def fine_for(ctx: GameContext, crime: str, worth: int) -> int:
    rules = townsfolk.town_rules(ctx)
    known = rules.crimes.get(crime)
    return (known.fine if known else 0) + worth * rules.fine_percent // 100


def charge(ctx: GameContext, ledger: Ledger, crime: str, worth: int = 0) -> None:
    """Puts a crime on the guards' books."""
    known, town = townsfolk.town_rules(ctx).crimes.get(crime), facts.town_of(ctx, facts.here(ctx))
    if known is None or town is None:
        return
    ledger.fine += fine_for(ctx, crime, worth)
    ledger.lost_until = 0
    ctx.tell(Noted(f"You are wanted for {known.name}. The fine stands at {ledger.fine}C.", warning=True))
    quests.change_standing(ctx, town.faction, known.standing)


def settle(ctx: GameContext, ledger: Ledger) -> None:
    if cash := min(ledger.to_return, ctx.hero.credits):
        ctx.hero.credits -= cash
        ctx.tell(Noted(f"They take back {cash}C.", loss=True))
    ledger.fine, ledger.to_return, ledger.deeds = 0, 0, []
    for item in theft.hot_goods(ctx):
        gear.remove_with_fittings(ctx.hero, item)
        ctx.tell(Noted(f"They take back the {mid_sentence(gear.display_name(ctx, item))}.", loss=True))
    gear.stow_unsupported(ctx, ctx.hero)
    stand_down(ctx)


def stand_down(ctx: GameContext) -> None:
    for actor in townsfolk.everyone(ctx):
        actor.errand = None


def carry_tales(ctx: GameContext, ledger: Ledger) -> None:
    """Sends each witness on towards the nearest guard, and charges the crimes that have been told."""
    if not ledger.deeds:
        return
    rules, on_duty = townsfolk.town_rules(ctx), townsfolk.guards(ctx)
    for deed in list(ledger.deeds):
        alive = [
            actor for actor in townsfolk.everyone(ctx) if actor.id in deed.witnesses and actor.gone != "dead"
        ]
        able = [actor for actor in alive if actor.conscious]
        told = bool(alive) and ctx.world.minutes - deed.minute >= rules.telling_minutes
        for witness in able if on_duty else ():
            guard = min(on_duty, key=lambda guard: span(guard.tile, witness.tile))
            told |= span(guard.tile, witness.tile) <= rules.challenge_tiles
            witness.errand = guard.tile
        if told or not alive:
            ledger.deeds.remove(deed)
            for witness in alive:
                witness.errand = None
        if told:
            ctx.tell(Noted(f"{alive[0].name} has told the guards."))
            ledger.to_return += deed.cash
            for crime in deed.crimes:
                charge(ctx, ledger, crime, deed.worth)
        elif not alive:
            ctx.tell(Noted("Nobody is left who will tell."))


def hunt(ctx: GameContext, ledger: Ledger) -> Actor | None:
    """Sends the guards after a wanted hero. Returns one who is near enough to make the arrest."""
    if not ledger.fine or ctx.world.minutes < ledger.lost_until:
        return None
    here, reach = ctx.hero.tile, townsfolk.town_rules(ctx).challenge_tiles
    on_duty = townsfolk.guards(ctx)
    for guard in on_duty:
        guard.errand = here
    return next((g for g in on_duty if span(g.tile, here) <= reach and ctx.grid.clear(g.tile, here)), None)


def markups(ctx: GameContext, ledger: Ledger, shop_id: str) -> dict[str, int]:
    """The percents that a shop adds for crimes and for changes, by the key of each one's label."""
    rules, blamed = townsfolk.town_rules(ctx), ledger.blamed.get(shop_id)
    remembered = blamed is not None and ctx.world.day - blamed < rules.robbed_days
    return {
        "robbed_keeper": rules.robbed_percent if remembered else 0,
        "wanted": rules.wanted_percent if ledger.fine else 0,
        "changed": body_changes.markup(ctx),
    }
