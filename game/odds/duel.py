"""One attacker and one defender on flat ground, set up as a real fight so that the real rules judge it."""

from dataclasses import dataclass

from game.base.errors import Refusal
from game.content.library import Content
from game.flow.combat.fight_setup import FOES
from game.odds.choose_attack import arm
from game.protocol.commands import Use
from game.protocol.setup import Setup
from game.rules.characters import create, stats
from game.rules.combat import attacks, targeting
from game.rules.combat.attacks import Aim, Defence
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.items import weapons
from game.rules.map import proving_ground
from game.rules.map.line_of_sight import Cover
from game.rules.perception import senses
from game.state.steps import Gait
from game.state.world import World


@dataclass(frozen=True)
class DuelSetup:
    """What the user asked the calculator about."""

    attacker: str
    defender: str
    weapon: str | None = None
    metres: int | None = None
    burst: bool = False
    cover: Cover = "none"
    gait: Gait = "still"
    defence: str = "best"  # or dodge, parry, none
    light: str | None = None
    weather: str | None = None
    options: tuple[str, ...] = ()
    seed: str = "1"


class Duel:
    """Two fighters, aware and facing each other. Raises Refusal if the rules do not allow the attack."""

    def __init__(self, content: Content, question: DuelSetup) -> None:
        options = tuple(content.find(name, "option")[1] for name in question.options)
        self.setup = question
        self.ctx = ctx = GameContext(World(Setup(question.seed, options)), content)
        self.attacker = create.make(ctx, question.attacker)
        self.defender = create.make(ctx, question.defender)
        self.defender.side = FOES
        ctx.world.party = [self.attacker.id]
        self._place_fighters(0, "none")
        self.chosen_attack = arm(ctx, self.attacker, question.weapon)
        self.burst = self._bursts()
        self._check_gait()
        self._place_fighters(self._range(), "none" if self.close else question.cover)
        self.metres = ctx.metres(self.attacker.tile, self.defender.tile)
        self._check_allowed()

    @property
    def close(self) -> bool:
        return self.chosen_attack.weapon is not None and self.chosen_attack.weapon.close

    @property
    def use(self) -> Use:
        assert self.chosen_attack.deed is not None
        return Use(self.chosen_attack.deed.key, self.defender.id, self.defender.tile)

    def aim(self) -> Aim:
        assert self.chosen_attack.weapon is not None
        return attacks.aim(self.ctx, self.attacker, self.chosen_attack.weapon, self.defender, self.setup.gait)

    def defence(self) -> Defence | None:
        """Returns the requested defence against a weapon, or None if no defence is made."""
        wanted, possible = self.setup.defence, self.aim().defences
        chosen = next((defence for defence in possible if wanted in ("best", defence.kind)), None)
        if chosen is None and wanted not in ("best", "none"):
            others = " or ".join(defence.kind for defence in possible) or "do nothing"
            name = self.chosen_attack.name.lower()
            raise Refusal(f"{self.defender.name} cannot {wanted} the {name}, and can only {others}.")
        return chosen

    def _bursts(self) -> bool:
        weapon = self.chosen_attack.weapon
        fire = weapons.fire_type(self.ctx, weapon) if weapon else None
        if self.setup.burst and not (fire and fire.hits):
            raise Refusal(f"The {self.chosen_attack.name.lower()} cannot fire a burst.")
        return self.setup.burst or bool(fire and not fire.single)

    def _check_gait(self) -> None:
        gait, deed = self.setup.gait, self.chosen_attack.deed
        if gait == "charged" and not self.close:
            raise Refusal(
                f"A charge needs a close weapon, and the {self.chosen_attack.name.lower()} is not one."
            )
        if gait != "still" and deed and deed.action.cost in ("power", "phase"):
            raise Refusal(f"{deed.action.name} cannot follow a move.")

    def _range(self) -> int:
        """Returns the requested range in metres, or else the longest short range. 0 means adjacent."""
        ctx, means, asked = self.ctx, self.chosen_attack, self.setup.metres
        if self.close:
            reach = ctx.rules.scale.diagonal
            run = stats.run(ctx, self.attacker) + reach
            if asked is not None and asked > (run if self.setup.gait == "charged" else reach):
                raise Refusal(
                    f"The {means.name.lower()} is a close weapon: it reaches {reach} m, "
                    f"or {run} m with a charge, not {asked} m."
                )
            return 0
        if asked is not None:
            return asked
        if means.deed:
            limit = actions.reach(ctx, self.attacker, means.deed)
        else:
            assert means.weapon is not None
            limit = weapons.max_range(ctx, self.attacker, means.weapon)
        short = weapons.long_range(ctx, self.attacker, means.weapon) if means.weapon else limit
        close = means.weapon.attack.close_range if means.weapon else 0
        return min(limit, short, close or limit, senses.sight_limit(ctx, self.attacker, None))

    def _check_allowed(self) -> None:
        ctx, weapon = self.ctx, self.chosen_attack.weapon
        if self.chosen_attack.deed:
            actions.plan(ctx, self.attacker, self.use)
        elif weapon and not weapon.close:
            targeting.check_shot(ctx, self.attacker, weapon, self.defender)
        if weapon:
            self.defence()
        elif self.setup.defence == "parry":
            raise Refusal("A blast cannot be parried, only dodged.")
        elif self.setup.defence == "none":
            # A blast is dodged by anyone who knows of the thrower.
            ctx.map.sides[FOES].sightings.clear()

    def _place_fighters(self, metres: int, cover: Cover) -> None:
        question = self.setup
        proving_ground.face_off(
            self.ctx, self.attacker, self.defender, metres, cover, question.light, question.weather
        )
