"""The camp, and a character being made."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.base.errors import Refusal
from game.content.schema.fields import CHARACTERISTICS, Characteristic
from game.protocol import commands as do
from game.protocol.rolls import total
from game.rules import actions, camping, clock, figures, making, market
from game.rules.campaign import company, wages
from game.rules.checks import NAMES
from game.rules.modifiers import max_lf
from game.rules.table import Table
from game.state.actor import Actor, Possession
from game.state.journey import Caravan, Draft, Journey, Route
from game.view import fine_print, offers, sheets
from game.view.offers import offer
from game.view.records import CampView, CaravanView, DraftView, Offer, Question, RouteView, Score, Ware


def draft_view(table: Table, draft: Draft) -> DraftView:
    hero, content = table.hero, table.content
    template = content.template[hero.origin]

    def step(score: Characteristic, change: int) -> Offer:
        level, reason = hero.scores[score] + change, ""
        try:
            making.check_level(table, hero, draft, score, level)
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
            s, NAMES[s], hero.scores[s], making.raise_cost(table, hero.scores[s] + 1), step(s, 1), step(s, -1)
        )
        for s in CHARACTERISTICS
    )
    questions = tuple(
        Question(choice.prompt, tuple(answer(i, j) for j in range(len(choice.options))), draft.picks[i])
        for i, choice in enumerate([] if draft.pregen else template.choices)
    )
    left = 0 if draft.pregen else max(0, making.points_left(table, hero, draft))
    return DraftView(
        draft.source, draft.pregen, template.points.text, draft.dice, draft.points, left, scores, questions
    )


def _route(table: Table, index: int, route: Route) -> RouteView:
    content, scale = table.content, table.rules.scale
    biome, meeting = content.biome[route.biome], content.encounter[route.encounter]
    first = content.creature[meeting.groups[0].creature]
    counted = [
        f"{n} × {content.creature[g.creature].name}"
        for g, n in zip(meeting.groups, route.counts, strict=True)
    ]
    read = route.read != "nothing"
    return RouteView(
        biome=route.biome,
        name=biome.name,
        text=biome.text,
        weather=content.weather[route.weather].name,
        light=content.light[clock.light_at(table, route.hours)].name,
        hours=route.hours,
        km=route.km,
        range=f"{(scale.enclosed_range if biome.enclosed else scale.open_range).text.replace('*', '×')} m",
        danger=meeting.danger,
        xp=content.road.xp.given(danger=meeting.danger),
        tracks=", ".join(counted) if route.read == "numbers" else meeting.name if read else "",
        art=first.art or meeting.groups[0].creature if read else None,
        warning=first.warning,
        travel=offer(table, f"Cross the {biome.name.lower()}", do.Travel(index), "travel"),
    )


def _for(table: Table, label: str, actor: Actor) -> str:
    return f"{label} for {actor.name}" if len(table.party) > 1 else label


def _spoil(table: Table, journey: Journey, item: Possession) -> Ware:
    found = [offer(table, _for(table, "Take", a), do.Take(item.id, a.id), "take") for a in table.party]
    if market.does(table, "buys"):
        paid = max(0, market.offer(table, journey.spoils, item))
        found.append(offer(table, "Sell", do.Sell(item.id), "sell", cost=f"{paid}C"))
    return Ware(sheets.item_view(table, item), tuple(found))


def _services(table: Table, caravan: Caravan) -> Iterator[Offer]:
    for actor in table.party:
        for name in dict.fromkeys(item.kind for item in actor.items):
            if (kind := table.content.item[name]).reload_cost and market.does(table, "reloads"):
                cost = f"{market.asking(table, kind.reload_cost)}C"
                label = _for(table, f"Reload: {kind.name.lower()}", actor)
                text = f"{actor.name} has {actor.reloads.get(name, 0)}."
                yield offer(
                    table,
                    label,
                    do.BuyReload(name, actor.id),
                    "buy",
                    cost=cost,
                    text=text,
                    page=f"item.{name}",
                )
        if table.has(actor, "machine_body") and market.does(table, "robomancer"):
            yield offer(
                table,
                _for(table, "Repairs", actor),
                do.Repair(actor.id),
                "buy",
                cost=f"{market.repair_price(table)}C a point",
                text=fine_print.repairs(table, actor),
            )
    if caravan.recruit is not None:
        recruit, wage = table.world.actors[caravan.recruit], wages.wage(table) if table.world.saga else 0
        yield offer(
            table,
            f"Hire {recruit.name}",
            do.Hire(),
            "buy",
            cost=f"{caravan.fee}C" + (f", then {wage}C a day" if wage else ""),
            page=f"template.{recruit.origin}",
            text=" ".join([*company.burdens(table, recruit), "Their kit stays their own."]),
        )


def _caravan(table: Table, caravan: Caravan) -> CaravanView:
    def ware(item: Possession) -> Ware:
        cost = f"{market.asking(table, market.worth(table, caravan.stock, item))}C"
        buys = (
            offer(
                table,
                _for(table, "Buy", buyer),
                do.Buy(item.id, buyer.id),
                "buy",
                cost=cost,
                text=fine_print.purchase(table, buyer, item),
            )
            for buyer in table.party
        )
        return Ware(sheets.item_view(table, item), tuple(buys))

    recruit = (
        sheets.sheet(table, table.world.actors[caravan.recruit]) if caravan.recruit is not None else None
    )
    stock = tuple(ware(item) for item in caravan.stock if item.host is None)
    return CaravanView(
        caravan.name,
        None if caravan.offers is None else tuple(caravan.offers),
        caravan.discount,
        stock,
        tuple(_services(table, caravan)),
        recruit,
        caravan.price_terms,
    )


def _rests(table: Table) -> Iterator[Offer]:
    most = table.content.road.max_rest_hours
    rates = [(max_lf(table, a) - a.lf, total(figures.healing_terms(table, a))) for a in table.party]
    healed = max((-(-lost // rate) for lost, rate in rates if rate > 0), default=0)
    brightest = max(light.brightness for light in table.content.light.values())
    lights = [table.content.light[clock.light_at(table, hours)].brightness for hours in range(most + 1)]
    exposed = 1 - (camping.hide_chance(table) or 0)

    def rest(label: str, hours: int) -> Offer:
        raid = exposed * (1 - (1 - camping.raid_percent(table) / 100) ** hours)
        cost, text = f"{hours} h" if hours > 1 else "", f"The chance of a raid in that time is {raid:.0%}."
        return offer(table, label, do.Rest(hours), "rest", cost=cost, text=text)

    yield rest("Rest an hour", 1)
    if healed > 1:
        yield rest("Rest until healed", min(healed, most))
    if lights[0] < brightest and brightest in lights:
        yield rest("Rest until day", lights.index(brightest))


def _actions(table: Table) -> Iterator[Offer]:
    """Only what can be done now."""
    for actor in table.party:
        for deed in actions.deeds(table, actor):
            patients = (
                [actor]
                if deed.action.target == "self"
                else [a for a in table.party if a.lf < max_lf(table, a)]
            )
            for patient in patients:
                made = offers.deed_offer(table, actor, deed, patient)
                if not made.reason:
                    label = (
                        made.label
                        if len(table.party) == 1
                        else f"{made.label}: {actor.name} on {patient.name}"
                    )
                    yield replace(made, label=label)
    yield from offers.direct_offers(table)


def camp_view(table: Table, journey: Journey) -> CampView:
    camp, light = camping.camp_of(table), table.content.light[clock.light_at(table)]
    return CampView(
        biome=journey.biome,
        place=table.content.biome[journey.biome].name,
        light=light.name,
        brightness=light.brightness,
        raid_percent=camping.raid_percent(table),
        routes=tuple(_route(table, index, route) for index, route in enumerate(camp.routes)),
        spoils=tuple(_spoil(table, journey, item) for item in journey.spoils if item.host is None),
        rests=tuple(_rests(table)),
        actions=tuple(_actions(table)),
        caravan=_caravan(table, camp.caravan) if camp.caravan else None,
        hide_chance=camping.hide_chance(table),
    )
