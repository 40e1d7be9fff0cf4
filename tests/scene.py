"""Small fights drawn in ASCII and played through the real flow with scripted dice.

    s = Scene(content, "a..#..B", a=who("khia"), B=person(skills={"dodge": 2}, kit=["sword"]))
    s = duel(content, "khia", "devil_scorpion", metres=20)      # the two are s.a and s.B
    hit = only(s.attack(s.a, s.B, dice=[15, 3]), Attacked)

Small letters are the party, the first in the alphabet its hero; capitals are foes. Nobody acts unless
told to, by `do` and its shorthands, or by `ai`. A list of dice must be used up exactly, unless it ends
in `...`; with no list the dice are seeded.
"""

from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest
from msgspec import to_builtins

from game.base.errors import Refusal
from game.base.geometry import bearing
from game.content.schema.items import Kit
from game.content.schema.traits import Status
from game.flow import runner
from game.flow.combat import fight_setup, turns
from game.protocol import commands as do
from game.protocol.prompts import Acting
from game.protocol.setup import Setup
from game.rules.characters import create
from game.rules.combat import attacks
from game.rules.context import GameContext
from game.rules.effects import actions, statuses, verbs
from game.rules.effects.modifiers import max_lf
from game.rules.effects.triggers import queue_triggers
from game.rules.items import gear, weapons
from game.state.combat.fight import Fight
from game.state.map.ground import Ground
from game.state.map.local_map import LocalMap, Side
from game.state.modes.journey import Journey
from game.state.modes.long_road import LongRoad
from game.state.steps import CampStep, PhaseStep, RoundsStep
from game.state.world import World

LEGEND = {
    ".": "sand",
    "^": "sand",  # a metre higher
    "_": "bedrock",
    "~": "scree",
    '"': "scrub",
    "+": "crates",
    "=": "low_wall",
    "#": "wall",
    "*": "burning_barrel",
    "%": "embers",
    "&": "sludge",
}


def who(name, /, **changes):
    """A pregen, template or creature id, with changes.

    `st`, `dx`, `in_`, `pw`; `skills`, `powers`, `abilities` (added); `kit` (replaces its items; ids or Kit
    tables); `extra` (added items); `statuses`; `on` (the legend mark under it); or any field of Actor.
    """
    return {"id": name, **changes}


def person(**changes):
    """A human with 0 in everything, 10 LF, and no skills, gear or disadvantages."""
    return who("wastelander", **{"blank": True, "kit": [], **changes})


def duel(content, a, b, metres=2, **setting):
    """Two fighters on open sand, with six tiles of room around them."""
    row = "." * 6 + "a" + "." * (metres // 2 - 1) + "B" + "." * 6
    margin = ["." * len(row)] * 6
    return Scene(content, "\n".join([*margin, row, *margin]), a=a, B=b, **setting)


def every(events, kind, **fields):
    return [e for e in events if isinstance(e, kind) and all(getattr(e, k) == v for k, v in fields.items())]


def only(events, kind, **fields):
    found = every(events, kind, **fields)
    assert len(found) == 1, f"{len(found)} of {kind.__name__} {fields} in {events}"
    return found[0]


def terms(holder):
    """The labelled parts of a check, a roll or a tuple of terms, leaving out zeros."""
    return {term.label: term.value for term in getattr(holder, "terms", holder) if term.value}


def granting(content, *capabilities):
    """The content with one more status, `granted`, which gives these and nothing else."""
    granted = Status(name="Granted", grants=list(capabilities))
    return replace(content, status={**content.status, "granted": granted})


@contextmanager
def scripted(ctx, script):
    """Scripts every die rolled inside the block."""
    if script is None:
        yield
        return
    seeded, left = ctx.die, list(script)

    def die(sides):
        assert left, f"a d{sides} was rolled after the script {script} ran out: {ctx.events}"
        if left[0] is ...:
            return seeded(sides)
        assert 1 <= left[0] <= sides, f"{left[0]} of {script} is not on a d{sides}: {ctx.events}"
        return left.pop(0)

    ctx.die = die
    try:
        yield
    finally:
        ctx.die = seeded
    assert left in ([], [...]), f"{left} of {script} was not rolled: {ctx.events}"


def _kit(entry):
    return Kit.model_validate({"item": entry} if isinstance(entry, str) else entry)


class Scene:
    def __init__(
        self,
        content,
        picture,
        *,
        light="day",
        weather="clear",
        options=(),
        seed=1,
        aware=True,
        road=False,
        **cast,
    ):
        """Without `aware`, foes have not noticed the party. With `road`, an aftermath and a camp follow."""
        self.content = content
        self.ctx = ctx = GameContext(World(Setup(str(seed), tuple(options))), content)
        self.world = world = ctx.world
        rows = picture.split()
        marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        tiles = {mark: tile for tile, mark in marks.items() if mark.isalpha()}
        assert set(tiles) == set(cast), "each letter in the picture needs an actor, and each actor a letter"
        afflictions = []
        for letter in sorted(cast, key=str.swapcase):
            spec = dict(who(cast[letter]) if isinstance(cast[letter], str) else cast[letter])
            marks[tiles[letter]] = spec.pop("on", ".")
            borne = spec.pop("statuses", ())
            actor = self._make({"side": int(letter.isupper()), "tile": tiles[letter], **spec})
            afflictions += [(actor, status) for status in borne]
            setattr(self, letter, actor)
        everyone = list(world.actors.values())
        world.party = [actor.id for actor in everyone if actor.side == 0]
        ctx.hero.commanded = True
        sides = [Side(alert=True)]
        for number in range(1, max(actor.side for actor in everyone) + 1):
            first = next(actor for actor in everyone if actor.side == number)
            sides.append(Side(content.creature[first.origin].faction if first.kind == "creature" else None))
        self.fight = Fight(list(range(1, len(sides))))
        world.map = self.map = LocalMap(self._ground(marks), light, weather, sides, self.fight, round=1)
        if road:
            world.journey, world.road = Journey(content.road.biomes[0]), LongRoad()
            world.minutes = content.road.start_hour * 60
            ctx.push(CampStep())
        for actor in everyone:
            foe = next((other for other in everyone if other.side != actor.side), actor)
            actor.facing = bearing(actor.tile, foe.tile)
            queue_triggers(ctx, actor, "fight_start")
        verbs.run_triggers(ctx)
        for viewer in range(len(sides) if aware else 1):
            for side in range(len(sides)):
                fight_setup.reveal(ctx, viewer, side)
        for actor, status in afflictions:
            statuses.apply(ctx, actor, status)
        ctx.push(RoundsStep())
        ctx.events = []

    def _make(self, spec):
        ctx = self.ctx
        actor = create.make(ctx, spec.pop("id"))
        if spec.pop("blank", False):
            actor.scores, actor.skills, actor.disadvantages = dict.fromkeys(actor.scores, 0), {}, []
        for score in ("st", "dx", "in_", "pw"):
            actor.scores[score[:2]] = spec.pop(score, actor.scores[score[:2]])
        for field in ("skills", "powers", "abilities"):
            getattr(actor, field).update(spec.pop(field, {}))
        if "kit" in spec:
            actor.items, actor.reloads = [], {}
        for entry in [*spec.pop("kit", ()), *spec.pop("extra", ())]:
            gear.issue(ctx, actor, _kit(entry))
        actor.lf = max_lf(ctx, actor)
        if spec.get("lf", 0) > actor.lf:
            actor.printed_lf = spec["lf"]
        for field, value in spec.items():
            setattr(actor, field, value)
        return actor

    def _ground(self, marks):
        size = tuple(max(tile[axis] for tile in marks) + 1 for axis in (0, 1))
        palette = list(dict.fromkeys(LEGEND.values()))
        terrain, elevation = np.zeros(size, np.uint8), np.zeros(size, np.int16)
        for tile, mark in marks.items():
            terrain[tile], elevation[tile] = palette.index(LEGEND[mark]), 10 * (mark == "^")
        return Ground(self.content.road.biomes[0], 0, palette, terrain, elevation)

    def dice(self, script):
        return scripted(self.ctx, script)

    def _run(self, minded=(), rounds=False):
        """Takes steps until someone not `minded` by the AI must decide, or the phase in hand is over."""
        ctx, prompt = self.ctx, None
        while prompt is None:
            verbs.run_triggers(ctx)
            step = self.world.stack[-1]
            if isinstance(step, RoundsStep) and not rounds:
                break
            if isinstance(step, PhaseStep) and turns.awaits_command(ctx, step):
                ordered = self.map.standing_order and self.map.standing_order.actor == step.actor
                if step.actor not in minded and not ordered:
                    prompt = Acting(step.actor)
                    break
            prompt = runner.advance(ctx, step)
        self.ctx.prompt = prompt

    def _told(self):
        events, self.ctx.events = self.ctx.events, []
        return events

    @property
    def prompt(self):
        return self.ctx.prompt

    def acting(self, actor):
        """Whether the actor is in the middle of a phase."""
        return self.prompt == Acting(actor.id)

    def _open(self, actor, minded=()):
        """Ends anyone else's phase, and gives the actor one unless it has one."""
        while isinstance(self.prompt, Acting) and not self.acting(actor):
            runner.answer(self.ctx, do.EndPhase())
            self._run()
        if not self.acting(actor):
            self.ctx.push(PhaseStep(actor.id))
        self._run(minded)

    def begin(self, actor, dice=None):
        """Opens a phase, with whatever happens as one starts."""
        with self.dice(dice):
            self._open(actor)
        return self._told()

    def do(self, actor, command, dice=None):
        with self.dice(dice):
            self._open(actor)
            assert self.acting(actor), f"{actor.name} gets no chance to act: {self.ctx.events}"
            runner.answer(self.ctx, command)
            self._run()
        return self._told()

    def submit(self, command, dice=None):
        """Answers the prompt in hand, such as a choice or the camp."""
        with self.dice(dice):
            runner.answer(self.ctx, command)
            self._run()
        return self._told()

    def ai(self, actor, dice=None):
        """One whole phase, played by the real AI."""
        commanded, actor.commanded = actor.commanded, False
        with self.dice(dice):
            self._open(actor, {actor.id})
        actor.commanded = commanded
        return self._told()

    def play(self, dice=None, ai=True):
        """Lets the rounds run, up to the player's next decision or, without `ai`, anyone's."""
        with self.dice(dice):
            self._run({a.id for a in self.world.actors.values() if ai and not a.commanded}, rounds=True)
        return self._told()

    def refused(self, actor, command):
        """The reason for a refusal, having checked that it changed nothing and rolled nothing."""
        if actor:
            self._open(actor)

        def state():
            return to_builtins(self.world, enc_hook=np.ndarray.tolist), len(self.ctx.events)

        before = state()
        with pytest.raises(Refusal) as refusal:
            runner.answer(self.ctx, command)
        assert state() == before
        return str(refusal.value)

    def item(self, actor, kind):
        return next(item for item in actor.items if item.kind == kind)

    def weapon(self, actor, name=None):
        """A ready weapon by its name, or the first."""
        ready = weapons.ready(self.ctx, actor)
        found = [weapon for weapon in ready if name in (None, weapon.name)]
        assert found, f"{name} is not among {[weapon.name for weapon in ready]}"
        return found[0]

    def strike(self, actor, *targets, weapon=None, burst=False):
        """The command for an attack."""
        return do.Attack(tuple(target.id for target in targets), self.weapon(actor, weapon).key, burst)

    def deed(self, actor, name, at=None):
        """The command for an action, by its name, at an actor or a tile."""
        deeds = {deed.action.name: deed.key for deed in actions.available_actions(self.ctx, actor)}
        assert name in deeds, f"{name} is not among {list(deeds)}"
        return do.Use(deeds[name], tile=at) if isinstance(at, tuple) else do.Use(deeds[name], at and at.id)

    def attack(self, actor, *targets, weapon=None, burst=False, dice=None):
        return self.do(actor, self.strike(actor, *targets, weapon=weapon, burst=burst), dice)

    def use(self, actor, name, at=None, dice=None):
        return self.do(actor, self.deed(actor, name, at), dice)

    def move(self, actor, dx, dy=0, dice=None):
        return self.do(actor, do.Move((actor.tile[0] + dx, actor.tile[1] + dy)), dice)

    def end(self, actor, dice=None):
        return self.do(actor, do.EndPhase(), dice)

    def aim(self, actor, target, weapon=None, gait="still"):
        """An attack sized up, and not made."""
        return attacks.aim(self.ctx, actor, self.weapon(actor, weapon), target, gait)

    def sees(self, actor, other):
        sighting = self.map.sides[actor.side].sightings.get(other.id)
        return bool(sighting and sighting.seen)
