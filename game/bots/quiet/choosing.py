"""How the quiet bot answers a question: it slips away, talks or pays, and works things without noise."""

from game.bots import choices
from game.bots.combat import fighting
from game.bots.situation import Candidates, Situation, count_of
from game.protocol import commands as do
from game.protocol.prompts import Choice, Option

# It tries to get out of a fight in one place this many times, and then accepts that it must win it.
RETREATS = 4
# What a fight costs in a scene, and what one known hearer of a noise costs. Progress is worth 10.
FIGHT_COST, HEARER_COST = 5.0, 3.0
# What it adds for opening a door or stopping a gun, and for cutting the power to lamps and radios.
MACHINE_WORTH, DARKNESS_WORTH = 4.0, 12.0
# The least chance for which it runs from foes who saw it first, since a failure leaves it defenceless.
WORTH_RUNNING = 0.45


def wanted_alive(situation: Situation) -> bool:
    """Whether the fight's objective can be won by taking its mark alive."""
    objective = situation.view.field.objective if situation.view.field else None
    if objective is None or objective.state != "open":
        return False
    return any(case.mark == "yields" for case in situation.content.objective[objective.id].cases)


def is_the_job(situation: Situation) -> bool:
    """Whether the party has come here for one of these foes, so that parting in peace gains nothing."""
    field = situation.view.field
    outsiders = field is not None and any(t.side and t.alertness is None for t in field.tokens)
    return outsiders and situation.view.encounter is None and wanted_alive(situation)


def may_retreat(situation: Situation) -> bool:
    """Whether getting away from this fight gains anything, and does not only put it off."""
    if not situation.in_campaign:
        return situation.view.mode != "arena"
    if situation.committed or is_the_job(situation):
        return False
    if situation.campaign.level is None and situation.view.encounter is not None:
        return True
    return count_of(situation.here, do.Enter, do.Pursue) < RETREATS


def candidates(situation: Situation, prompt: Choice) -> Candidates:
    """The quiet answers, best first. It yields none where the careful bot's will do."""
    options = [option for option in prompt.options if not option.reason]
    if prompt.topic == "toll":
        yield do.Choose("refuse" if is_the_job(situation) else "pay")
    elif prompt.topic in ("contact", "ambushed"):
        appeal = {option.id: _appeal(situation, prompt, option) for option in options}
        yield from (do.Choose(name) for name in sorted(appeal, key=appeal.__getitem__)[::-1] if appeal[name])
    elif prompt.topic == "scene":
        yield from choices.candidates(situation, prompt, _preference)


def _appeal(situation: Situation, prompt: Choice, option: Option) -> float:
    """How well an option at an encounter avoids the fight. It is 0 for one that does not."""
    chance = 1.0 if option.chance is None else option.chance
    on_level = situation.in_campaign and situation.campaign.level is not None
    match option.id:
        case "hail" if not is_the_job(situation):
            # On a level a truce lasts, while breaking off only starts the visit again.
            return 2 * chance if on_level else 0.9 * chance
        case "slip_away" | "hide" if may_retreat(situation):
            return chance
        case "run" if may_retreat(situation):
            reckless = prompt.topic == "ambushed" and chance < WORTH_RUNNING
            return 0 if reckless and fighting.advantage(situation) > choices.FAIR_FIGHT / 4 else chance
    return 0


def _preference(situation: Situation, option: Option) -> float:
    """What the quiet bot adds to the careful bot's score for a scene's option."""
    chance = 1.0 if option.chance is None else option.chance
    value = -FIGHT_COST * (
        chance * ("fight" in option.stakes) + (1 - chance) * ("risks_fight" in option.stakes)
    )
    prompt = situation.game.prompt
    if not (isinstance(prompt, Choice) and prompt.at and (level := situation.campaign.level)):
        return value
    risked = max((each.most for each in option.consequences if each.kind == "noise"), default=0)
    for metres, likelihood in ((option.noise, 1.0), (risked, 1 - chance)):
        if earshot := situation.look.earshot_at(prompt.at, metres):
            value -= likelihood * (HEARER_COST * len(earshot.hearers) + earshot.metres / 10)
    # A stopped machine brings someone to restart it, so darkness is only for when watchers have held it up.
    held_up = bool(situation.since(do.Enter)[do.EndPhase()])
    feeds = held_up and any(f.tile == prompt.at and f.cables and f.machine == "on" for f in level.fixtures)
    for effect in (each for each in option.consequences if each.kind == "machine"):
        if effect.tone == "gain":
            return value + MACHINE_WORTH * chance
        if feeds and effect.subject in ("switch_off", "cut"):
            return value + DARKNESS_WORTH * chance
    return value
