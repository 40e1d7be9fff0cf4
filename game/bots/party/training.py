"""Spends XP on what wins fights, and on a few skills and powers that differ from run to run."""

from collections import Counter

from game.base.streams import Stream
from game.bots.party import gear_scores
from game.bots.party.weapon_scores import skill_level
from game.bots.situation import Candidates, Situation
from game.protocol import commands as do
from game.view.records import Sheet

# How much a bot values each improvement, keyed by its kind and id, such as ("characteristic", "dx").
Priorities = dict[tuple[str, str | None], float]

# How many randomly chosen skills and powers the hero learns after the first act.
RANDOM_PICKS = {"skill": 4, "power": 2}


def _weapon_skill(situation: Situation, member: Sheet) -> str | None:
    """The skill of the member's main weapon or, if the member has no gun, the skill that most guns use."""
    if gun := gear_scores.best(situation, member, "gun"):
        attack = situation.kind(gear_scores.main_weapon(situation, member) or gun).attack
        return attack.skill if attack else None
    guns = Counter(
        k.attack.skill for k in situation.content.item.values() if gear_scores.is_gun(k) and k.attack
    )
    return max(guns, key=guns.__getitem__, default=None)


def _for_fighting(situation: Situation, member: Sheet) -> Priorities:
    """The priorities of the improvements that help this member in a fight."""
    weapon = _weapon_skill(situation, member)
    priorities: Priorities = {
        ("characteristic", "dx"): 2.0,
        ("characteristic", "st"): 0.8,
        ("skill", situation.content.ruleset.checks.dodge.skill): 1.0,
        ("skill", weapon): 1.0,
        **{("power", line.page.partition(".")[2]): 0.5 for line in member.powers if line.level},
    }
    if not situation.policy.hires:
        # Every shot is aimed at a hero who goes alone, and nobody is there to pick them up.
        priorities["characteristic", "st"] = 1.4
        priorities["skill", situation.content.ruleset.checks.dodge.skill] = 1.6
    for line in member.skills:
        name = line.page.partition(".")[2]
        if any("dodge" in modifier.tags for modifier in situation.content.skill[name].modifiers):
            priorities["skill", name] = 0.7
    blade = gear_scores.best(situation, member, "blade")
    if blade and (attack := situation.kind(blade).attack) and skill_level(member, attack.skill) >= 0:
        priorities.setdefault(("skill", attack.skill), 0.6)
    if (second := gear_scores.second_gun(situation, member)) and (attack := situation.kind(second).attack):
        priorities.setdefault(("skill", attack.skill), 0.4)
    for item in member.items:
        kind = situation.kind(item)
        if kind.skill and item.place != "pack":
            # The skill for a suit or a ride caps the user's other skills, so it must keep up with them.
            is_limiting = skill_level(member, kind.skill) <= skill_level(member, weapon)
            priorities["skill", kind.skill] = 2.0 if is_limiting else 0.5
        elif item is blade and item.place == "pack" and skill_level(member, kind.quick_draw) < 0:
            priorities["skill", kind.quick_draw] = 0.1
    return priorities


def _random_picks(situation: Situation, offered: list[do.Improve]) -> Priorities:
    """The priorities of a few skills and powers that are picked by the seed and not yet known."""
    known = {line.page for line in (*situation.hero.skills, *situation.hero.powers)}
    priorities: Priorities = {}
    for kind, count in RANDOM_PICKS.items():
        names = sorted(command.id for command in offered if command.kind == kind)
        chosen = Stream(situation.game.seed, f"pastimes of {situation.hero.page}").shuffled(names)[:count]
        priorities |= {(kind, name): 2.0 for name in chosen if f"{kind}.{name}" not in known}
    return priorities


def improvements(situation: Situation, member: Sheet) -> Candidates:
    """The improvements to buy for this member, the best value for their price first."""
    offers = {o.command: o for o in situation.look.training(member.id) if isinstance(o.command, do.Improve)}
    priorities = (
        _random_picks(situation, list(offers)) if member is situation.hero and situation.act > 1 else {}
    )
    priorities |= _for_fighting(situation, member)
    valued = []
    for command, offer in offers.items():
        if value := priorities.get((command.kind, command.id)):
            untrained = command.kind == "skill" and skill_level(member, command.id) < 0
            valued.append((value * (6 if untrained else 1) / max(1, offer.xp), offer))
    # Save XP for a much better improvement, unless it costs credits or is refused for some other reason.
    awaited = (value for value, o in valued if not o.credits and (not o.reason or o.xp > member.xp))
    top = max(awaited, default=0)
    # The offers come sorted by name, which must not decide a tie.
    valued.sort(key=lambda pair: (-pair[0], pair[1].page))
    yield from (offer.command for value, offer in valued if not offer.reason and value >= 0.7 * top)
