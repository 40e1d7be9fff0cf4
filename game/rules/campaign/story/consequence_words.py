"""Puts a choice's consequence into a few words, and says whether it is a gain or a loss.

The words alone tell a gain from a loss, by a sign or a verb, so that nothing depends on colour.
"""

from typing import Literal, assert_never

from msgspec.structs import replace

from game.base.words import common, counted, signed
from game.protocol.prompts import Consequence
from game.rules.context import GameContext

Tone = Literal["gain", "loss", "neutral", "unknown"]
_PROVISOS = {"won": "if you win", "not_won": "unless you win", "later": "later"}


def worded(ctx: GameContext, each: Consequence) -> Consequence:
    text, tone = _words(ctx, each)
    if each.whom:
        text += f" for {each.whom}"
    if each.proviso:
        text += f" {_PROVISOS[each.proviso]}"
    if not each.certain:
        text = f"maybe {text}"
    return replace(each, text=text, tone=tone)


def _change(each: Consequence) -> str:
    """Such as "+4" or "−1 to −6". The end that is nearer to nothing comes first."""
    ends = sorted({each.least, each.most}, key=abs)
    return " to ".join(signed(end) for end in ends)


def _count(each: Consequence) -> str:
    return " to ".join(str(end) for end in sorted({abs(each.least), abs(each.most)}))


def _noun(each: Consequence, singular: str) -> str:
    return singular if _count(each) == "1" else f"{singular}s"


def _words(ctx: GameContext, each: Consequence) -> tuple[str, Tone]:
    content, change, more = ctx.content, _change(each), each.least >= 0
    tone: Tone = "gain" if more else "loss"
    match each.kind:
        case "price" | "credits":
            return f"{change}C", tone
        case "bank":
            return f"{change}C in the bank", tone
        case "xp":
            return f"{change} XP", tone
        case "standing":
            return f"{change} standing ({content.faction[each.subject].name})", tone
        case "hours":
            return f"takes {counted(_count(each), 'hour')}", "loss"
        case "water":
            return f"{change} {_noun(each, 'day')} of water", tone
        case "item":
            name = common(content.item[each.subject].name)
            return f"{change} {name}" if _count(each) == "1" else f"{change} × {name}", tone
        case "loot":
            return f"{change} unknown {_noun(each, 'item')}", tone
        case "reloads":
            return f"{change} {_noun(each, 'reload')} for each gun", tone
        case "wear":
            gear = "gear" if each.subject == "any" else each.subject
            if each.most > 0:
                return f"wears your {gear} by {_count(each)}", "loss"
            return f"mends your {gear} by {_count(each)}", "gain"
        case "harm" | "lasting_harm":
            text = f"{change} LF for good" if each.kind == "lasting_harm" else f"{change} LF"
            if each.whom in ("", "everyone") and -each.least >= ctx.hero.lf:
                text += " (could drop you)"
            return text, "loss"
        case "healing":
            return f"{change} LF", tone
        case "status":
            status = content.status[each.subject]
            if status.harmful:
                return (f"suffer {status.name}", "loss") if more else (f"relieves {status.name}", "gain")
            return f"gain {status.name}" if more else f"lose {status.name}", tone
        case "disadvantage":
            name = content.disadvantage[each.subject].name
            return (f"suffer {name}", "loss") if more else (f"rids you of {name}", "gain")
        case "ability":
            return f"gain {content.ability[each.subject].name}", tone
        case "companion":
            return f"{change} companion ({content.template[each.subject].name})", tone
        case "burden":
            return common(each.subject).removesuffix("."), "loss"
        case "contact":
            return f"{change} {_noun(each, 'favour')} to call in", tone
        case "quest":
            if more:
                return counted(_count(each), "new quest"), "neutral"
            return f"lose the job “{each.subject}”", tone
        case "fight":
            return "a fight" if each.most == 1 else f"{each.most} fights", "loss"
        case "pursuer":
            return f"hunted by the {common(content.creature[each.subject].name)}", "loss"
        case "caravan":
            return "a caravan comes", "gain"
        case "chart":
            if each.subject == "level":
                return "maps this level", tone
            return f"{change} {_noun(each, 'place')} on the map", tone
        case "journey":
            return (
                (f"brings you to {each.subject}", "neutral")
                if each.subject
                else ("? takes you elsewhere", "unknown")
            )
        case "ending":
            return "ends the campaign", "neutral"
        case "sequel":
            return "? something later" if each.subject == "later" else "? more to come", "unknown"
        case "surprise":
            return "? something else", "unknown"
        case _:
            assert_never(each.kind)
