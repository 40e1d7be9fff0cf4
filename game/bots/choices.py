"""Ranks the options of a `Choice` prompt: the opening of an encounter, a defence, a toll or a scene."""

from collections.abc import Callable

from game.bots.combat import fighting
from game.bots.situation import Candidates, Situation, count_of, health
from game.protocol import commands as do
from game.protocol.prompts import Choice, Consequence, Option

# The least `fighting.advantage` at which a wary bot accepts an optional fight, and one that blocks its way.
EASY_FIGHT, FAIR_FIGHT = 6.0, 0.8
# A noise of this many metres brings everyone who matters, so a louder one is no worse.
LOUD = 60
PRECIOUS = 1500  # the price of an item that is not given away lightly
# The ids of the options that start a fight.
FIGHT_OPTIONS = ("ambush", "open_fire", "fight", "dive", "refuse", "cut_in")


def candidates(
    situation: Situation, prompt: Choice, preference: Callable[[Situation, Option], float] = lambda *_: 0
) -> Candidates:
    """The options, best first. `preference` adds to the score of each option of a scene."""
    options = [option for option in prompt.options if not option.reason]
    if len(options) > 1:
        if any("advised" in option.stakes for option in options):
            options.sort(key=lambda option: "advised" not in option.stakes)
        elif prompt.topic == "scene":
            # The longer the bot is stuck here, the more randomly it chooses.
            randomness = min(
                4, max(0, count_of(situation.here, do.Pursue, do.Interact) // 6 - 2) + _repeats(situation)
            )
            score = _work_score if prompt.at else _scene_option_score
            options.sort(
                key=lambda o: (
                    -score(situation, o)
                    - preference(situation, o)
                    - situation.rng.below(100) / 100 * (0.5 + 4 * randomness)
                )
            )
        elif prompt.topic == "defence":
            options.sort(key=lambda option: -(option.chance or 0))
        elif prompt.topic in ("contact", "ambushed", "toll") and situation.policy.wary:
            options = _rank_warily(situation, prompt, options)
        else:
            options.sort(key=lambda option: option.id not in FIGHT_OPTIONS[1:])
    return (do.Choose(option.id) for option in options)


def _repeats(situation: Situation) -> int:
    """A measure of how often the command that opened this scene has been repeated. It is 0 at first."""
    cause = next(
        (command for command in situation.past_commands() if not isinstance(command, do.Choose)), None
    )
    if isinstance(cause, do.Go):
        return max(0, situation.recent_commands(20)[cause] - 3)  # a gate that keeps turning the party away
    return max(0, situation.here[cause] - 2) // 2 if isinstance(cause, do.Pursue | do.Interact) else 0


def _scene_option_score(situation: Situation, option: Option) -> float:
    """Scores a scene's option: the chance of progress, less the risks and any fee."""
    chance, stakes = 1.0 if option.chance is None else option.chance, option.stakes
    frailty = 1 / max(0.2, health(situation.hero)) ** 2 if situation.policy.wary else 0
    costs = {
        "fight": 4 * frailty if situation.policy.wary else -2,
        "harm": 2 * frailty,
        "gives_up": 14,
        "offends": 5,
        "crime": 200,
    }
    prize = 10 if "progress" in stakes and situation.policy.quests else 0
    if "ending" in stakes:
        prize += 4
    value = chance * prize
    if option.chance is not None:
        value += chance
    for stake, cost in costs.items():
        on_success = chance if stake in stakes else 0
        on_failure = 1 - chance if f"risks_{stake}" in stakes else 0
        value -= cost * (on_success + on_failure)
    value += _fuel_score(situation, option)
    fee = sum(-each.least for each in option.consequences if each.kind == "price")
    if fee and situation.policy.shops and option.chance is None and "progress" in stakes:
        # Paying for certain progress is worthwhile if the fee is small beside the hero's credits.
        return value + 1.5 - 2 * fee / max(1, situation.hero.credits)
    return value - (0.5 + fee / 150 if fee else 0)


def _fuel_score(situation: Situation, option: Option) -> float:
    """A bot holds on to its last cell, and gives a spare one for a settlement's air and goodwill."""
    lost = {f"item.{each.subject}" for each in option.consequences if each.kind == "item" and each.least < 0}
    precious = [item for item in situation.hero.items if item.page in lost and item.price >= PRECIOUS]
    if not precious:
        return 0
    air = any(each.kind == "air" for each in option.consequences)
    goodwill = any(each.kind == "standing" and each.least > 0 for each in option.consequences)
    return 2 if air and goodwill and precious[0].count > 1 else -2


def _work_score(situation: Situation, option: Option) -> float:
    """Scores a way to work a thing on the map. A wary bot would rather be slow than loud."""
    if "spies" in option.stakes:
        return -20.0  # it came to get through, and would do so whatever it learnt
    chance = 1.0 if option.chance is None else option.chance
    if effects := [each for each in option.consequences if each.kind == "machine"]:
        value = 8 * chance if any(_helps(situation, each) for each in effects) else -8.0
    elif any(each.kind == "people" for each in option.consequences):
        value = 3.0
    else:
        value = _scene_option_score(situation, option)
    if not situation.policy.wary:
        return value
    risked = max((each.most for each in option.consequences if each.kind == "noise"), default=0)
    noise = max(option.noise, (1 - chance) * risked)
    return value - min(noise, LOUD) / 10 - option.seconds / 100


def _helps(situation: Situation, effect: Consequence) -> bool:
    """Whether working a machine opens a door or stops a gun. The careful bot has no use for darkness."""
    if effect.tone == "gain":
        return True
    field = situation.view.field
    if field is None or effect.subject not in ("switch_off", "cut"):
        return False
    return any(
        token.side and token.state == "active" and token.tile in effect.tiles for token in field.tokens
    )


def _rank_warily(situation: Situation, prompt: Choice, options: list[Option]) -> list[Option]:
    """Sorts the options at an encounter or a toll, best first, by how the fight would probably go."""
    advantage, campaign = fighting.advantage(situation), situation.game.campaign()
    # Any fight but a chance encounter or a toll blocks the party's goal.
    optional = prompt.topic == "toll" or situation.view.encounter is not None
    # A bot that has had to enter places again and again accepts worse odds.
    boldness = 1 + count_of(situation.recent_commands(400), do.Enter) / 8
    avoid = advantage < (EASY_FIGHT if optional else 0 if situation.committed else FAIR_FIGHT / boldness)
    on_level = bool(campaign and campaign.level)

    def appeal(option: Option) -> float:
        chance = 1.0 if option.chance is None else option.chance
        match option.id:
            case "ambush":
                return 0.2 * chance + 0.2
            case "pay":
                return advantage < EASY_FIGHT / 2
            case "give_up":
                return 0.35 if advantage < FAIR_FIGHT / 4 else 0.0
            case "hail" if on_level:
                return chance * (1.5 if advantage < EASY_FIGHT / 2 else 0)
            case "slip_away" | "run" | "hide" | "hail":
                return chance * {"hide": 0.85, "hail": 0.9}.get(option.id, 1) if avoid else 0
        return 0.3 if advantage > FAIR_FIGHT else 0.15

    return sorted(options, key=lambda option: -appeal(option))
