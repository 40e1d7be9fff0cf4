"""Dealing with a town's people on its map: shut shops, theft, talk, witnesses and arrests.

Each of these is a scene of the content, shown as a prompt on the map. This file decides which scene, notes
who is watching, and says so in the prompt. The rules are in `game/rules/towns`.
"""

from game.base.geometry import Tile
from game.base.streams import Stream
from game.content.schema.places.town_verbs import Booty
from game.flow.campaign import enter_leave, narrator, shops
from game.rules.campaign import facts, levels
from game.rules.campaign.story import persons
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.sentences import say
from game.rules.stealth import watching
from game.rules.towns import brawls, doors, law, theft, townsfolk
from game.state.campaign.ledger import Ledger
from game.state.campaign.records import SceneCast
from game.state.characters.actor import Actor
from game.state.map.level import MapObject
from game.state.words import ContentText, Words

_BOOTY: tuple[Booty, ...] = "shelf", "case", "till", "purse"


def keep_order(ctx: GameContext) -> Actor | None:
    """Brings doors, witnesses and guards up to date. Returns a guard who has caught up with the hero."""
    ledger, level = townsfolk.town_ledger(ctx), levels.current(ctx)
    if ledger is None or level is None or not levels.exploring(ctx):
        return None
    brawls.reckon(ctx, ledger)
    doors.keep_hours(ctx, level)
    law.carry_tales(ctx, ledger)
    return law.hunt(ctx, ledger)


def interrupt(ctx: GameContext) -> bool:
    """Lets a guard stop the hero, or a keeper who has been fetched trade. Returns whether either did."""
    guard, ledger, place = keep_order(ctx), townsfolk.town_ledger(ctx), facts.here(ctx)
    if ledger is None or place is None:
        return False
    if ledger.served and ledger.shop:
        ledger.served = False
        if ctx.content.feature[ledger.shop].counter is None:
            # Such a service, a bank for one, does its business in a scene.
            return narrator.play_random_scene(ctx, "feature", feature=ledger.shop)
        enter_leave.close(ctx)
        shops.open_shop(ctx, place, ledger.shop)
        return True
    if guard:
        _note_moment(ctx, ledger, person=guard)
        _play(ctx, townsfolk.town_rules(ctx).challenge, guard.tile, say("fine_is", ledger.fine), guard)
    return guard is not None


def use(ctx: GameContext, fixture: MapObject) -> bool:
    """Plays the scene of a watched object, or of a counter with nobody serving. False for anything else."""
    ledger, level, place = townsfolk.town_ledger(ctx), levels.current(ctx), facts.here(ctx)
    if ledger is None or level is None or place is None:
        return False
    rules, counter = townsfolk.town_rules(ctx), townsfolk.counter_for(level, fixture)
    kind = fixture.kind
    keeper = townsfolk.keeper_of(ctx, counter.kind) if counter else None
    if keeper and kind != rules.shelves:
        persons.introduce(ctx, keeper)
    if counter is fixture:
        if not (keeper and keeper.conscious and keeper.tile in townsfolk.room_of(level, counter).tiles):
            kind = rules.shelves
        elif townsfolk.hours_until_open(ctx, kind):
            kind = rules.lock
    if counter and kind == rules.shelves and ctx.content.feature[counter.kind].counter:
        shops.stall_of(ctx, place, counter.kind)
    _note_moment(ctx, ledger, shop=counter.kind if counter else None)
    ledger.figures["locked"] = int(fixture.kind == rules.lock)
    if kind not in rules.watched:
        return False
    note = _watchers_note(ctx, ledger)
    if counter and kind == rules.lock:
        opens = (ctx.world.hour + ledger.figures["opens_in"]) % townsfolk.HOURS_A_DAY
        note = say("sentences", say("opens_at", ContentText("feature", counter.kind), opens), note)
    narrator.play_at(ctx, rules.watched[kind], fixture.tile, SceneCast(fixture=fixture.id), note)
    return True


def speak_to(ctx: GameContext, person: Actor) -> None:
    ledger, rules, crowd = (
        townsfolk.town_ledger(ctx),
        townsfolk.town_rules(ctx),
        townsfolk.crowd_of(ctx, person),
    )
    assert ledger is not None
    _note_moment(ctx, ledger, person=person)
    if townsfolk.is_witness(ledger, person):
        left = len({witness for deed in ledger.deeds for witness in deed.witnesses})
        _play(ctx, rules.plea, person.tile, say("witnesses_left", left), person)
    elif crowd and crowd.scene:
        _play(ctx, crowd.scene, person.tile, _watchers_note(ctx, ledger), person)
    else:
        _play(
            ctx,
            rules.talk,
            person.tile,
            say("paragraphs", _saying(ctx, person), _watchers_note(ctx, ledger)),
            person,
        )


def _play(ctx: GameContext, event: str, tile: Tile, note: Words, person: Actor) -> None:
    persons.introduce(ctx, person)
    narrator.play_at(ctx, event, tile, SceneCast(person=person.id, art=person.art), note)


def _note_moment(
    ctx: GameContext, ledger: Ledger, shop: str | None = None, person: Actor | None = None
) -> None:
    """Fixes whom and what a scene is about, and the figures that its formulas may read."""
    ledger.shop, ledger.person, ledger.taken, ledger.taken_cash = shop, person.id if person else None, 0, 0
    ledger.watchers = [actor.id for actor in watching.witnesses(ctx, ctx.hero.tile) if actor is not person]
    ledger.figures = {f"{what}_worth": theft.worth(ctx, ledger, what) for what in _BOOTY}
    ledger.figures["opens_in"] = townsfolk.hours_until_open(ctx, shop) if shop else 0


def _watchers_note(ctx: GameContext, ledger: Ledger) -> Words:
    if not ledger.watchers:
        return say("unwatched")
    return say("watched_by", say("commas", *(ctx.world.actors[each].called for each in ledger.watchers)))


def _saying(ctx: GameContext, person: Actor) -> Words:
    """One of the things that are true of the town today. Each person keeps to one for the day."""
    town, scope = facts.town_of(ctx, facts.here(ctx)), Scope(ctx, ctx.hero)
    true = [n for n, saying in enumerate(townsfolk.populace(ctx).sayings) if not scope.unmet(saying.when)]
    if not (town and true):
        return say("nothing_to_say")
    number = Stream(ctx.world.setup.seed, f"saying {person.id} {ctx.world.day}").pick(true)
    return say("quoted", ContentText("site", town.district, ("populace", "sayings", number, "text")))
