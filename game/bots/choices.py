"""Answering a Choice: first sight, defences, tolls and scenes."""

from game.bots import fighting
from game.bots.situation import Situation, Wishes, health, times
from game.protocol import commands as do
from game.protocol.prompts import Choice, Option

# The edge at which a wary bot takes a fight that it could do without, and one that is in its way.
EASY, FAIR = 6.0, 0.8
FIGHTS = ("ambush", "open_fire", "fight", "dive", "refuse", "cut_in")


def wishes(now: Situation, prompt: Choice) -> Wishes:
    options = [option for option in prompt.options if not option.reason]
    if len(options) > 1:
        if any("advised" in option.stakes for option in options):
            options.sort(key=lambda option: "advised" not in option.stakes)
        elif prompt.topic == "scene":
            restless = min(4, max(0, times(now.here, do.Pursue, do.Interact) // 6 - 2) + _repeats(now))
            options.sort(key=lambda o: -_appeal(now, o) - now.dice.below(100) / 100 * (0.5 + 4 * restless))
        elif prompt.topic == "defence":
            options.sort(key=lambda option: -(option.chance or 0))
        elif prompt.topic in ("contact", "ambushed", "toll") and now.style.wary:
            options = _wary(now, prompt, options)
        else:
            options.sort(key=lambda option: option.id not in FIGHTS[1:])
    return (do.Choose(option.id) for option in options)


def _repeats(now: Situation) -> int:
    """How often the command that led to this scene has been given to no end, beyond the second time."""
    cause = next((command for command in now.past() if not isinstance(command, do.Choose)), None)
    if isinstance(cause, do.Go):
        return max(0, now.lately(20)[cause] - 3)  # a gate that keeps turning the party away
    return max(0, now.here[cause] - 2) // 2 if isinstance(cause, do.Pursue | do.Interact) else 0


def _appeal(now: Situation, option: Option) -> float:
    chance, stakes = 1.0 if option.chance is None else option.chance, option.stakes
    frail = 1 / max(0.2, health(now.hero)) ** 2 if now.style.wary else 0
    costs = {"fight": 4 * frail if now.style.wary else -2, "harm": 2 * frail, "gives_up": 14}
    value = chance * (10 * ("progress" in stakes) * now.style.quests + 4 * ("ending" in stakes))
    value += chance * (option.chance is not None)
    for stake, cost in costs.items():
        value -= cost * (chance * (stake in stakes) + (1 - chance) * (f"risks_{stake}" in stakes))
    fee = sum(-each.least for each in option.consequences if each.kind == "price")
    if fee and now.style.shops and option.chance is None and "progress" in stakes:
        # What is sold on the way to a goal is help, and worth having for a purse that can stand it.
        return value + 1.5 - 2 * fee / max(1, now.hero.credits)
    return value - (0.5 + fee / 150 if fee else 0)


def _wary(now: Situation, prompt: Choice, options: list[Option]) -> list[Option]:
    edge, campaign = fighting.edge(now), now.game.campaign()
    # Only a chance meeting is described. Any other fight stands between the party and what it came for.
    needless = prompt.topic == "toll" or bool(prompt.text)
    # Someone who has been turned back again and again takes a worse chance.
    nerve = 1 + times(now.lately(400), do.Enter) / 8
    avoid = edge < (EASY if needless else 0 if now.committed else FAIR / nerve)
    on_level = bool(campaign and campaign.level)

    def appeal(option: Option) -> float:
        chance = 1.0 if option.chance is None else option.chance
        match option.id:
            case "ambush":
                return 0.2 * chance + 0.2
            case "pay":
                return edge < EASY / 2
            case "give_up":
                return 0.35 * (edge < FAIR / 4)
            case "hail" if on_level:
                return chance * (1.5 if edge < EASY / 2 else 0)
            case "slip_away" | "run" | "hide" | "hail":
                return chance * avoid * {"hide": 0.85, "hail": 0.9}.get(option.id, 1)
        return 0.3 if edge > FAIR else 0.15

    return sorted(options, key=lambda option: -appeal(option))
