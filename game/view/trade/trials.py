"""What a purchase, a lesson or a part would change, found by trying it on a copy of the character.

The copy faces the content's typical foes in a world of its own, so the odds are those of the real rules.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import NamedTuple

from game.base.words import mid_sentence
from game.content.schema.items import Item
from game.content.schema.rolls import Roll
from game.protocol import commands as do
from game.protocol.commands import Command
from game.protocol.rolls import total
from game.protocol.setup import Setup
from game.rules.characters import create, experience, stats
from game.rules.checks import Contest, barred, check
from game.rules.combat import attacks, odds
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.effects.modifiers import Scope, load, max_lf
from game.rules.items import gear, inventory_actions, market, weapons, workbench
from game.rules.items.weapons import Weapon
from game.rules.map import proving_ground
from game.state.characters.actor import Actor, ItemInstance
from game.state.steps import Gait
from game.state.world import World
from game.view.trade.records import Measure, OddsChange

_NEAR, _FAR = 20, 100  # the ranges at which shots are tried, in metres
_LOWER_IS_BETTER = -1


class _Reading(NamedTuple):
    measure: Measure
    value: float
    unit: str = "%"
    sign: int = 1

    def text(self) -> str:
        return f"{self.value:.0%}" if self.unit == "%" else f"{self.value:g} {self.unit}".strip()


_Readings = Iterator[tuple[str, _Reading]]


class _Trial:
    """A copy of one character, and the typical foes, in a world apart."""

    def __init__(self, real: GameContext, actor: Actor) -> None:
        setup = Setup("trial", real.world.setup.options)
        self.ctx = ctx = GameContext(World(setup, last_id=real.world.last_id), real.content)
        self.actor = deepcopy(actor)
        self.actor.statuses = []
        ctx.world.add_actor(self.actor)
        ctx.world.party = [actor.id]
        self.foes = [create.spawn(ctx, name) for name in ctx.content.road.typical_foes]
        for foe in self.foes:
            foe.side = 1

    def use(self, item: ItemInstance) -> None:
        """Puts one of the copy's items to use, as well as it can be."""
        ctx, actor = self.ctx, self.actor
        in_use = [host for host in gear.hosts(ctx, actor, item) if host.place != "pack"]
        if places := gear.places(ctx, actor, item):
            if item.place == "pack":
                gear.put(ctx, actor, item, places[0])
        elif in_use:
            gear.put_on(ctx, actor, item, in_use[0])

    def _attack(self, by: Actor, weapon: Weapon, on: Actor, gait: Gait = "still") -> odds.Odds:
        """One attack, which is a burst if the weapon can fire one."""
        ctx = self.ctx
        if not weapon.close and ctx.metres(by.tile, on.tile) > weapons.max_range(ctx, by, weapon):
            return odds.NOTHING
        return odds.attack_odds(ctx, attacks.aim(ctx, by, weapon, on, gait), weapons.can_burst(ctx, weapon))

    def _stand(self, foe: Actor, metres: int, light: str | None = None) -> None:
        proving_ground.face_off(self.ctx, self.actor, foe, metres, light=light)

    def offence(self) -> _Readings:
        ctx, actor = self.ctx, self.actor
        weapon = next(iter(weapons.ready(ctx, actor)), None)
        if weapon is None or not self.foes:
            return
        foe, near = self.foes[0], 0 if weapon.close else _NEAR
        self._stand(foe, near)
        label = "To hit" if weapon.close else f"To hit at {_NEAR} m"
        yield label, _Reading("hit", self._attack(actor, weapon, foe).hit)
        if not weapon.close:
            yield "…after a walk", _Reading("hit", self._attack(actor, weapon, foe, "walked").hit)
            self._stand(foe, _FAR)
            yield f"…at {_FAR} m", _Reading("hit", self._attack(actor, weapon, foe).hit)
        for each in self.foes:
            self._stand(each, near)
            chance = self._attack(actor, weapon, each).at_least(each.lf)
            yield f"To drop a {mid_sentence(each.name)}", _Reading("drop", chance)
        yield "Attack heard at", _Reading("figure", weapons.noise(ctx, weapon), "m", _LOWER_IS_BETTER)
        if weapon.attack.reach == "ranged":
            yield "Range", _Reading("figure", weapons.max_range(ctx, actor, weapon), "m")

    def defence(self) -> _Readings:
        ctx, actor = self.ctx, self.actor
        for foe in self.foes:
            for weapon in weapons.ready(ctx, foe)[:1]:
                self._stand(foe, 0 if weapon.close else _NEAR)
                chance = self._attack(foe, weapon, actor).at_least(max_lf(ctx, actor))
                reading = _Reading("dropped", chance, sign=_LOWER_IS_BETTER)
                yield f"Dropped by a {mid_sentence(foe.name)}", reading

    def body(self) -> _Readings:
        ctx, actor = self.ctx, self.actor
        yield "LF", _Reading("figure", max_lf(ctx, actor), "")
        yield "AR", _Reading("figure", total(stats.armor_terms(ctx, actor)), "")
        yield "MR", _Reading("figure", stats.walk(ctx, actor), "")
        yield "Initiative", _Reading("figure", stats.modified_stat(ctx, actor, "initiative"), "")
        room = total(stats.carry_terms(ctx, actor)) - load(ctx, actor)
        yield "Room to carry", _Reading("figure", round(room, 1), "kg")
        yield (
            "Moves heard at",
            _Reading("figure", stats.modified_stat(ctx, actor, "din"), "m", _LOWER_IS_BETTER),
        )

    def rolls(self, skill: str | None) -> _Readings:
        ctx, actor = self.ctx, self.actor
        rolls = {"To notice": ctx.rules.checks.perception, "To sneak": ctx.rules.checks.stealth}
        if skill and all(roll.skill != skill for roll in rolls.values()):
            rolls[f"A {ctx.content.skill[skill].name} roll"] = Roll(skill=skill)
        for label, roll in rolls.items():
            chance = 0 if barred(ctx, actor, roll) else Contest(check(Scope(ctx, actor), roll)).chance(ctx)
            yield label, _Reading("skill", chance)

    def changes(self) -> _Readings:
        """The chances of the rolls and attacks that changes to the body bring, against the first foe."""
        ctx, actor = self.ctx, self.actor
        for foe in self.foes[:1]:
            self._stand(foe, 0)
            for weapon in weapons.ready(ctx, actor):
                if weapon.attack.role == "extra":
                    yield (
                        f"To hit with {weapon.name.lower()}",
                        _Reading("skill", self._attack(actor, weapon, foe).hit),
                    )
            for owned in actions.available_actions(ctx, actor):
                kind = owned.source.effect
                if not (isinstance(kind, Item) and kind.change):
                    continue
                if contest := actions.contest_of(owned, Scope(ctx, actor, foe, owned.source)):
                    yield owned.action.name, _Reading("skill", contest.chance(ctx))
                elif owned.weapon:
                    self._stand(foe, _NEAR)
                    yield owned.action.name, _Reading("skill", self._attack(actor, owned.weapon, foe).hit)
                    self._stand(foe, 0)

    def read(self, skill: str | None = None) -> dict[str, _Reading]:
        return dict((*self.offence(), *self.defence(), *self.changes(), *self.rolls(skill), *self.body()))


def _changes(before: dict[str, _Reading], after: dict[str, _Reading]) -> tuple[OddsChange, ...]:
    """The readings that differ as they are shown."""
    rows = []
    for label, new in after.items():
        old = before.get(label)
        if old is None or old.text() != new.text():
            gain = (new.value - (old.value if old else 0)) * new.sign
            rows.append(OddsChange(new.measure, label, old.text() if old else "-", new.text(), gain))
    return tuple(rows)


def _hold_like(trial: _Trial, kind: Item) -> None:
    """Has the copy hold its own weapon of this sort, so that a blade is measured against a blade."""
    content, actor = trial.ctx.content, trial.actor
    if kind.slot != "hand" or kind.attack is None:
        return
    held = [item for item in actor.items if content.item[item.kind].slot == "hand"]
    alike = [i for i in held if (a := content.item[i.kind].attack) and a.reach == kind.attack.reach]
    if alike:
        trial.use(min(alike, key=lambda item: item.place == "pack"))


def _if_owned(ctx: GameContext, actor: Actor, goods: Sequence[ItemInstance]) -> tuple[OddsChange, ...]:
    trial = _Trial(ctx, actor)
    _hold_like(trial, ctx.content.item[goods[0].kind])
    before = trial.read()
    trial.actor.items = [*trial.actor.items, *goods]
    trial.use(goods[0])
    return _changes(before, trial.read())


def _if_learned(ctx: GameContext, actor: Actor, command: do.Improve) -> tuple[OddsChange, ...]:
    trial, skill = _Trial(ctx, actor), command.id if command.kind == "skill" else None
    for item in sorted(trial.actor.items, key=lambda item: item.place == "pack"):
        kind = ctx.content.item[item.kind]
        if skill and kind.slot == "hand" and kind.attack and kind.attack.skill == skill:
            trial.use(item)
            break
    before = trial.read(skill)
    experience.learn(trial.ctx, trial.actor, command, experience.training(ctx, actor, command))
    return _changes(before, trial.read(skill))


def _if_worked(ctx: GameContext, actor: Actor, job: workbench.Job) -> tuple[OddsChange, ...]:
    trial = _Trial(ctx, actor)
    trial.use(job.host)
    before = trial.read()
    workbench.finish(trial.ctx, trial.actor, job)
    return _changes(before, trial.read())


def odds_if(ctx: GameContext, command: Command) -> tuple[OddsChange, ...]:
    """What buying, taking, learning, fitting or stripping would change. Empty for any other command."""
    by = getattr(command, "by", None)
    actor = next((member for member in ctx.party if by in (None, member.id)), None)
    if actor is None:
        return ()
    match command:
        case do.Buy() | do.Take():
            trader = market.caravan(ctx)
            wares = [*inventory_actions.at_hand(ctx, actor), *(trader.stock if trader else ())]
            item = next((item for item in wares if item.id == command.item), None)
            if item and not gear.stacks(ctx, item):
                return _if_owned(ctx, actor, gear.remove_with_fittings(wares, item))
        case do.Improve():
            return _if_learned(ctx, actor, command)
        case do.Equip() if job := workbench.job_for(ctx, actor, command):
            return _if_worked(ctx, actor, job)
    return ()
