"""Builds the views of the camp, with its routes and trader, and of character creation."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.base.errors import Refusal
from game.content.schema.fields import CHARACTERISTICS, Characteristic
from game.protocol import commands as do
from game.protocol.rolls import total
from game.rules import camp_legality, clock, wording
from game.rules.characters import create, stats
from game.rules.checks import NAMES
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.effects.modifiers import max_lf
from game.rules.items import market
from game.rules.route_terms import describe, route_terms
from game.state.characters.actor import Actor, ItemInstance
from game.state.modes.journey import Caravan, CharacterDraft, Journey
from game.state.modes.long_road import Route
from game.view import fine_print, offers, party_offers, sheets
from game.view.offers import offer
from game.view.records import (
    CampView,
    CaravanView,
    DraftQuestion,
    DraftView,
    Line,
    Offer,
    RouteView,
    Score,
    Ware,
)
from game.view.trade import hires


def draft_view(ctx: GameContext, draft: CharacterDraft) -> DraftView:
    hero, content = ctx.hero, ctx.content
    template = content.template[hero.origin]

    def step(score: Characteristic, change: int) -> Offer:
        level, reason = hero.scores[score] + change, ""
        try:
            create.check_level(ctx, hero, draft, score, level)
        except Refusal as error:
            reason = str(error)
        return Offer(f"{NAMES[score]} {level:+d}", do.SetLevel(score, level), "pick", reason)

    def answer(choice: int, option: int) -> Offer:
        picked = template.choices[choice].options[option]
        kind, name = ("skill", picked.skill) if picked.skill else ("disadvantage", picked.disadvantage)
        entry = content.entries(kind)[name or ""]
        return Offer(entry.name, do.Settle(choice, option), "pick", text=entry.text, page=f"{kind}.{name}")

    scores = tuple(
        Score(
            s, NAMES[s], hero.scores[s], create.raise_cost(ctx, hero.scores[s] + 1), step(s, 1), step(s, -1)
        )
        for s in CHARACTERISTICS
    )
    questions = tuple(
        DraftQuestion(choice.prompt, tuple(answer(i, j) for j in range(len(choice.options))), draft.picks[i])
        for i, choice in enumerate([] if draft.pregen else template.choices)
    )
    left = 0 if draft.pregen else max(0, create.points_left(ctx, hero, draft))
    return DraftView(
        draft.source, draft.pregen, template.points.text, draft.dice, draft.points, left, scores, questions
    )


def _route(ctx: GameContext, index: int, route: Route) -> RouteView:
    content, terms = ctx.content, route_terms(ctx, route)
    biome, encounter = content.biome[route.biome], content.encounter[route.encounter]
    first = content.creature[encounter.groups[0].creature]
    counted = [
        f"{n} × {content.creature[g.creature].name}"
        for g, n in zip(encounter.groups, route.counts, strict=True)
    ]
    read = route.read != "nothing"
    drawn = content.scenery[terms.scenery] if terms.scenery and route.piece else None
    crossing, cache = terms.crossing, terms.cache
    aim = content.objective[terms.objective] if terms.objective else None
    return RouteView(
        biome=route.biome,
        name=biome.name,
        text=biome.text,
        weather=content.weather[route.weather].name,
        light=content.light[clock.light_at(ctx, route.hours)].name,
        hours=route.hours,
        km=route.km,
        range=f"{terms.range.text.replace('*', '×')} m",
        danger=encounter.danger,
        xp=content.road.xp.given(danger=encounter.danger),
        tracks=", ".join(counted) if route.read == "numbers" else encounter.name if read else "",
        art=first.art or encounter.groups[0].creature if read else None,
        warning=first.warning,
        travel=offer(
            ctx,
            f"Make for the {drawn.name.lower()}" if drawn else f"Cross the {biome.name.lower()}",
            do.Travel(index),
            "travel",
        ),
        light_id=clock.light_at(ctx, route.hours),
        weather_id=route.weather,
        crossing=Line(crossing.name, "", text=crossing.text) if crossing else None,
        objective=Line(aim.name, f"objective.{terms.objective}", text=aim.text) if aim else None,
        cache=Line(cache.name, "", describe(ctx, cache, encounter.danger)) if cache else None,
        set_piece=Line(drawn.name, "", text=drawn.text) if drawn else None,
    )


def _label_for(ctx: GameContext, label: str, actor: Actor) -> str:
    """Adds the character's name to a label, if the party has more than one member."""
    return f"{label} for {actor.name}" if len(ctx.party) > 1 else label


def _spoil(ctx: GameContext, journey: Journey, item: ItemInstance) -> Ware:
    found = [offer(ctx, _label_for(ctx, "Take", a), do.Take(item.id, a.id), "take") for a in ctx.party]
    if market.offers_service(ctx, "buys"):
        paid = max(0, market.offer(ctx, journey.spoils, item))
        found.append(offer(ctx, "Sell", do.Sell(item.id), "sell", cost=f"{paid}C"))
    return Ware(sheets.item_view(ctx, item, among=journey.spoils), tuple(found))


def _services(ctx: GameContext, caravan: Caravan) -> Iterator[Offer]:
    for actor in ctx.party:
        for name in dict.fromkeys(item.kind for item in actor.items):
            if (kind := ctx.content.item[name]).reload_cost and market.offers_service(ctx, "reloads"):
                price = market.asking_price(ctx, kind.reload_cost)
                label = _label_for(ctx, f"Reload: {kind.name.lower()}", actor)
                text = f"{actor.name} has {actor.reloads.get(name, 0)}."
                yield offer(
                    ctx,
                    label,
                    do.BuyReload(name, actor.id),
                    "buy",
                    cost=f"{price}C",
                    credits=price,
                    text=text,
                    page=f"item.{name}",
                )
        if ctx.has(actor, "machine_body") and market.offers_service(ctx, "robomancer"):
            yield offer(
                ctx,
                _label_for(ctx, "Repairs", actor),
                do.Repair(actor.id),
                "buy",
                cost=f"{market.repair_price(ctx)}C a point",
                credits=market.repair_price(ctx),
                text=fine_print.repairs(ctx, actor),
            )


def _caravan(ctx: GameContext, caravan: Caravan) -> CaravanView:
    def ware(item: ItemInstance) -> Ware:
        price = market.asking_price(ctx, market.worth(ctx, caravan.stock, item))
        buys = (
            offer(
                ctx,
                _label_for(ctx, "Buy", buyer),
                do.Buy(item.id, buyer.id),
                "buy",
                cost=f"{price}C",
                credits=price,
                text=fine_print.purchase(ctx, buyer, item),
            )
            for buyer in ctx.party
        )
        return Ware(sheets.item_view(ctx, item, among=caravan.stock), tuple(buys))

    for_hire = tuple(hires.hire_views(ctx))
    stock = tuple(ware(item) for item in caravan.stock if item.host is None)
    return CaravanView(
        wording.text(ctx.content, caravan.name),
        None if caravan.offers is None else tuple(caravan.offers),
        caravan.discount,
        stock,
        (*_services(ctx, caravan), *(hire.offer for hire in for_hire)),
        for_hire[0].sheet if for_hire else None,
        wording.terms(ctx.content, caravan.price_terms),
        hires.hiring_view(ctx, for_hire),
    )


def _rests(ctx: GameContext) -> Iterator[Offer]:
    """The rests on offer, each with its chance of a raid: an hour, until healed, and until day."""
    most = ctx.content.road.max_rest_hours
    rates = [(max_lf(ctx, a) - a.lf, total(stats.healing_terms(ctx, a))) for a in ctx.party]
    healed = max((-(-lost // rate) for lost, rate in rates if rate > 0), default=0)
    brightest = max(light.brightness for light in ctx.content.light.values())
    lights = [ctx.content.light[clock.light_at(ctx, hours)].brightness for hours in range(most + 1)]
    exposed = 1 - (camp_legality.hide_chance(ctx) or 0)

    def rest(label: str, hours: int) -> Offer:
        raid = exposed * (1 - (1 - camp_legality.raid_percent(ctx) / 100) ** hours)
        cost, text = f"{hours} h" if hours > 1 else "", f"The chance of a raid in that time is {raid:.0%}."
        return offer(ctx, label, do.Rest(hours), "rest", cost=cost, text=text)

    yield rest("Rest an hour", 1)
    if healed > 1:
        yield rest("Rest until healed", min(healed, most))
    if lights[0] < brightest and brightest in lights:
        yield rest("Rest until day", lights.index(brightest))


def _actions(ctx: GameContext) -> Iterator[Offer]:
    """The camp actions that are allowed now, and the offers to change who controls each companion."""
    for actor in ctx.party:
        for owned in actions.available_actions(ctx, actor):
            patients = (
                [actor] if owned.action.target == "self" else [a for a in ctx.party if a.lf < max_lf(ctx, a)]
            )
            for patient in patients:
                use = offers.action_offer(ctx, actor, owned, patient)
                if not use.reason:
                    label = (
                        use.label if len(ctx.party) == 1 else f"{use.label}: {actor.name} on {patient.name}"
                    )
                    yield replace(use, label=label)
    yield from party_offers.control_offers(ctx)


def camp_view(ctx: GameContext, journey: Journey) -> CampView:
    road, trader, light = ctx.world.road, market.caravan(ctx), ctx.content.light[clock.light_at(ctx)]
    return CampView(
        biome=journey.biome,
        place=ctx.content.biome[journey.biome].name,
        light=light.name,
        brightness=light.brightness,
        raid_percent=camp_legality.raid_percent(ctx),
        routes=tuple(_route(ctx, index, route) for index, route in enumerate(road.routes if road else ())),
        spoils=tuple(_spoil(ctx, journey, item) for item in journey.spoils if item.host is None),
        rests=tuple(_rests(ctx)),
        actions=tuple(_actions(ctx)),
        caravan=_caravan(ctx, trader) if trader else None,
        hide_chance=camp_legality.hide_chance(ctx),
    )
