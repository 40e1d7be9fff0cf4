"""How a fight's objective stands. Nothing here changes the world.

The end of a fight is tested several times in every phase, so no figure here passes over all the actors.
"""

from game.base.formula import Formula
from game.base.geometry import Tile
from game.content.schema.combat.objectives import Arrival, Objective, ObjectiveCase
from game.rules.campaign import facts
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.modifiers import max_lf
from game.state.characters.actor import Actor
from game.state.combat.objective import ObjectiveState
from game.state.map.local_map import PARTY, Pile

FAR = 10_000  # metres, for a distance to nobody


class ObjectiveProgress:
    """The objective of the fight that is on. Calling it returns the value of a name in a formula."""

    def __init__(self, ctx: GameContext, state: ObjectiveState) -> None:
        self.ctx, self.state = ctx, state
        self.objective: Objective = ctx.content.objective[state.kind]
        self.mark: Actor | None = ctx.world.actors.get(state.mark) if state.mark is not None else None

    def __call__(self, name: str) -> float:
        ctx, state, objective = self.ctx, self.state, self.objective
        match name:
            case "rounds" | "held" | "foes_held" | "foes" | "danger" | "distance":
                return int(getattr(state, name))
            case "gap":
                return ctx.metres(state.here, state.there)
            case "needed":
                return self.value(objective.needed)
            case "time_up":
                return state.rounds >= self.value(objective.limit)
            case "hero_in_zone":
                return self.in_zone(ctx.hero)
            case "foes_in_zone":
                return sides_in_zone(self)[1]
            case "zone_metres":
                return ctx.metres(ctx.hero.tile, state.zone) if state.zone else FAR
            case "foes_beaten":
                return not self._foe_sides_left()
            case "foes_down":
                count = ctx.index.count
                return sum(count("side", side) - count("standing", side) for side in ctx.fight.foe_sides)
            case "hero_hurt":
                return ctx.hero.lf <= max_lf(ctx, ctx.hero) * ctx.rules.combat.hurt_share
            case "took_a_side":
                return self._took_a_side()
            case "thing_broken":
                thing, tile = objective.thing, state.thing
                return bool(thing and tile and ctx.map.ground.terrain_at(tile) != thing.terrain)
            case "has_prize":
                return self.has_prize()
        return self._of_mark(name, self.mark) if self.mark else 0

    def _of_mark(self, name: str, mark: Actor) -> float:
        ctx = self.ctx
        match name:
            case "mark_in_zone":
                return self.in_zone(mark)
            case "mark_down":
                return not mark.lf
            case "mark_dead":
                return mark.gone == "dead"
            case "mark_prone":
                return mark.conscious and ctx.has(mark, "prone")
            case "mark_fled":
                return mark.gone == "fled"
            case "mark_yielded":
                return mark.conscious and (ctx.has(mark, "yielded") or sides.side_of(mark) != mark.side)
            case "mark_caught":
                # One who keeps still by choice is inert too, and is not caught.
                kinds = (ctx.content.status[status.kind] for status in mark.statuses)
                helpless = any(kind.harmful and "inert" in kind.grants for kind in kinds)
                return mark.conscious and (ctx.has(mark, "held") or helpless)
            case "mark_hurt":
                return mark.conscious and mark.lf <= max_lf(ctx, mark) * ctx.rules.combat.hurt_share
            case "mark_unaware":
                # A feint takes away a guard, but its victim knows very well who is there.
                fooled = ctx.has(mark, "wrong_footed")
                return mark.conscious and not fooled and not sides.aware(ctx, mark, ctx.hero)
            case "mark_metres":
                return min((ctx.metres(a.tile, mark.tile) for a in ctx.party if a.conscious), default=FAR)
            case "hero_to_mark":
                return ctx.metres(ctx.hero.tile, mark.tile) if ctx.hero.conscious else FAR
        raise KeyError(name)

    def value(self, formula: Formula | None) -> int:
        return formula.value(self) if formula else 0

    def in_zone(self, actor: Actor) -> bool:
        zone, tile = self.objective.zone, self.state.zone
        return bool(
            zone
            and tile
            and self.ctx.metres(actor.tile, tile) <= zone.radius
            and sides.standing(self.ctx, actor)
        )

    def prize_pile(self) -> Pile | None:
        """The prize, if it is lying on the ground."""
        prize = self.objective.prize
        return (
            next((pile for pile in self.ctx.map.piles if pile.item.kind == prize.item), None)
            if prize
            else None
        )

    def has_prize(self) -> bool:
        prize = self.objective.prize
        if prize is None or self.prize_pile():
            return False
        return any(item.kind == prize.item for actor in self.ctx.party for item in actor.items)

    def _foe_sides_left(self) -> list[int]:
        return [side for side in self.ctx.fight.foe_sides if self.ctx.index.count("standing", side)]

    def _took_a_side(self) -> bool:
        """Whether one side of foes is left, who can talk, and the player has wounded only its enemies."""
        left, struck = self._foe_sides_left(), self.state.struck
        if len(left) != 1 or not struck or left[0] in struck:
            return False
        return any(not self.ctx.has(a, "speechless") for a in self.ctx.index.group("standing", left[0]))

    def case(self) -> ObjectiveCase | None:
        """The case that has decided the objective, or else the first that holds now."""
        cases, state = self.objective.cases, self.state
        if state.result is None:
            return next((case for case in cases if case.test.value(self)), None)
        # A mod may have lost the case since the game was saved.
        return cases[state.case] if state.case is not None and state.case < len(cases) else None

    def comings(self, arrival: Arrival) -> list[int]:
        """Each value of `rounds` at which the arrival comes, as things stand."""
        first = max(1, self.value(arrival.rounds))
        if arrival.after_failure:
            if self.state.result != "failed":
                return []
            first += self.state.decided_at
        return [first + time * arrival.every for time in range(arrival.times)] if arrival.every else [first]

    def arrivals(self) -> list[tuple[Arrival, Tile]]:
        """What is on its way, each with the place where it first appears."""
        coming = self.objective.coming
        if facts.site_inside(self.ctx):
            coming = [_as_in_a_site(arrival) for arrival in coming]
        return list(zip(coming, self.state.entries, strict=False))

    def is_a_call(self, arrival: Arrival) -> bool:
        """Whether the arrival brings people who are on the level already."""
        return arrival.in_site.by == "call" and facts.site_inside(self.ctx) is not None

    def worded(self, text: str) -> str:
        """Fills in the blanks of one of the objective's texts."""
        text = text.replace("{needed}", str(self.value(self.objective.needed)))
        return text.replace("{mark}", self.mark.name if self.mark else "")


def _as_in_a_site(arrival: Arrival) -> Arrival:
    there = arrival.in_site
    return arrival.model_copy(update={"name": there.name or arrival.name, "text": there.text or arrival.text})


def standing(ctx: GameContext) -> ObjectiveProgress | None:
    """Returns the objective of the fight that is on, if there is a fight and it has one."""
    fight = ctx.world.map.fight if ctx.world.map else None
    return ObjectiveProgress(ctx, fight.objective) if fight and fight.objective else None


def sides_in_zone(now: ObjectiveProgress) -> tuple[bool, bool]:
    """Whether the party's side has someone standing in the zone, and whether the foes have."""
    zone, tile = now.objective.zone, now.state.zone
    if zone is None or tile is None:
        return False, False
    inside = {sides.side_of(a) for a in sides.fighting(now.ctx, sides.within(now.ctx, tile, zone.radius))}
    return PARTY in inside, bool(inside - {PARTY})
