"""Spending XP: on what wins fights, and on a few things that differ from run to run."""

from collections import Counter

from game.base.streams import Stream
from game.bots import gear_scores
from game.bots.situation import Situation, Wishes, price
from game.protocol import commands as do
from game.view.records import Sheet

Worths = dict[tuple[str, str | None], float]

# How many skills and powers the hero takes up for their own sake, once the first act is over.
PASTIMES = {"skill": 4, "power": 2}


def _weapon_skill(now: Situation, member: Sheet) -> str | None:
    """Someone with no gun learns the skill that most guns take."""
    if gun := gear_scores.best(now, member, "gun"):
        attack = now.kind(gear_scores.main_weapon(now, member) or gun).attack
        return attack.skill if attack else None
    guns = Counter(k.attack.skill for k in now.content.item.values() if gear_scores.is_gun(k) and k.attack)
    return max(guns, key=guns.__getitem__, default=None)


def _for_fighting(now: Situation, member: Sheet) -> Worths:
    weapon = _weapon_skill(now, member)
    worth: Worths = {
        ("characteristic", "dx"): 2.0,
        ("characteristic", "st"): 0.8,
        ("skill", now.content.ruleset.checks.dodge.skill): 1.0,
        ("skill", weapon): 1.0,
        **{("power", line.page.partition(".")[2]): 0.5 for line in member.powers if int(line.detail)},
    }
    for line in member.skills:
        name = line.page.partition(".")[2]
        if any("dodge" in modifier.tags for modifier in now.content.skill[name].modifiers):
            worth["skill", name] = 0.7
    blade = gear_scores.best(now, member, "blade")
    if blade and (attack := now.kind(blade).attack) and gear_scores.skill_level(member, attack.skill) >= 0:
        worth.setdefault(("skill", attack.skill), 0.6)
    for item in member.items:
        kind = now.kind(item)
        if kind.skill and item.place != "pack":
            # A suit or a ride holds other skills down to its own.
            binds = gear_scores.skill_level(member, kind.skill) <= gear_scores.skill_level(member, weapon)
            worth["skill", kind.skill] = 2.0 if binds else 0.5
        elif item is blade and item.place == "pack" and gear_scores.skill_level(member, kind.quick_draw) < 0:
            worth["skill", kind.quick_draw] = 0.1
    return worth


def _pastimes(now: Situation, offered: list[do.Improve]) -> Worths:
    known = {line.page for line in (*now.hero.skills, *now.hero.powers)}
    worth: Worths = {}
    for kind, count in PASTIMES.items():
        names = sorted(command.id for command in offered if command.kind == kind)
        chosen = Stream(now.game.seed, f"pastimes of {now.hero.name}").shuffled(names)[:count]
        worth |= {(kind, name): 2.0 for name in chosen if f"{kind}.{name}" not in known}
    return worth


def lessons(now: Situation, member: Sheet) -> Wishes:
    offers = {o.command: o for o in now.look.training(member.id) if isinstance(o.command, do.Improve)}
    worth = _pastimes(now, list(offers)) if member is now.hero and now.act > 1 else {}
    worth |= _for_fighting(now, member)
    valued = []
    for command, offer in offers.items():
        if value := worth.get((command.kind, command.id)):
            fresh = command.kind == "skill" and gear_scores.skill_level(member, command.id) < 0
            valued.append((value * (6 if fresh else 1) / max(1, price(offer)), offer))
    # It saves up for a much better lesson rather than spend on a poor one, but not for one that is barred.
    awaited = (value for value, o in valued if "C" not in o.cost and (not o.reason or price(o) > member.xp))
    top = max(awaited, default=0)
    valued.sort(key=lambda pair: -pair[0])
    yield from (offer.command for value, offer in valued if not offer.reason and value >= 0.7 * top)
