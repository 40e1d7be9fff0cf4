"""Puts a choice's consequence into a few words, and says whether it is a gain or a loss.

The words alone tell a gain from a loss, by a sign or a verb, so that nothing depends on colour.
"""

from typing import Literal, assert_never

from msgspec.structs import replace

from game.base.words import counted, mid_sentence, signed
from game.protocol.prompts import Consequence
from game.rules.context import GameContext

Tone = Literal["gain", "loss", "neutral", "unknown"]
_PROVISOS = {"won": "if you win", "not_won": "unless you win", "later": "later"}


def worded(ctx: GameContext, consequence: Consequence) -> Consequence:
    """Returns the consequence with its text and tone filled in."""
    text, tone = _words(ctx, consequence)
    if consequence.whom:
        text += f" for {consequence.whom}"
    if consequence.proviso:
        text += f" {_PROVISOS[consequence.proviso]}"
    if not consequence.certain:
        text = f"maybe {text}"
    return replace(consequence, text=text, tone=tone)


def _change(consequence: Consequence) -> str:
    """Such as "+4" or "−1 to −6". The end that is nearer to nothing comes first."""
    ends = sorted({consequence.least, consequence.most}, key=abs)
    return " to ".join(signed(end) for end in ends)


def _count(consequence: Consequence) -> str:
    return " to ".join(str(end) for end in sorted({abs(consequence.least), abs(consequence.most)}))


def _noun(consequence: Consequence, singular: str) -> str:
    return singular if _count(consequence) == "1" else f"{singular}s"


def _words(ctx: GameContext, consequence: Consequence) -> tuple[str, Tone]:
    content, change, more = ctx.content, _change(consequence), consequence.least >= 0
    tone: Tone = "gain" if more else "loss"
    match consequence.kind:
        case "price" | "credits":
            return f"{change}C", tone
        case "bank":
            return f"{change}C in the bank", tone
        case "xp":
            return f"{change} XP", tone
        case "standing":
            return f"{change} standing ({content.faction[consequence.subject].name})", tone
        case "hours":
            return f"takes {counted(_count(consequence), 'hour')}", "loss"
        case "water":
            return f"{change} {_noun(consequence, 'day')} of water", tone
        case "item":
            name = mid_sentence(content.item[consequence.subject].name)
            return f"{change} {name}" if _count(consequence) == "1" else f"{change} × {name}", tone
        case "loot":
            return f"{change} unknown {_noun(consequence, 'item')}", tone
        case "reloads":
            return f"{change} {_noun(consequence, 'reload')} for each gun", tone
        case "wear":
            gear = "gear" if consequence.subject == "any" else consequence.subject
            if consequence.most > 0:
                return f"wears your {gear} by {_count(consequence)}", "loss"
            return f"mends your {gear} by {_count(consequence)}", "gain"
        case "harm" | "lasting_harm":
            text = f"{change} LF for good" if consequence.kind == "lasting_harm" else f"{change} LF"
            if consequence.whom in ("", "everyone") and -consequence.least >= ctx.hero.lf:
                text += " (could drop you)"
            return text, "loss"
        case "healing":
            return f"{change} LF", tone
        case "status":
            status = content.status[consequence.subject]
            if status.harmful:
                return (f"suffer {status.name}", "loss") if more else (f"relieves {status.name}", "gain")
            return f"gain {status.name}" if more else f"lose {status.name}", tone
        case "disadvantage":
            name = content.disadvantage[consequence.subject].name
            return (f"suffer {name}", "loss") if more else (f"rids you of {name}", "gain")
        case "ability":
            return f"gain {content.ability[consequence.subject].name}", tone
        case "companion":
            return f"{change} companion ({content.template[consequence.subject].name})", tone
        case "burden":
            return mid_sentence(consequence.subject).removesuffix("."), "loss"
        case "contact":
            return f"{change} {_noun(consequence, 'favour')} to call in", tone
        case "quest":
            if more:
                return counted(_count(consequence), "new quest"), "neutral"
            return f"lose the job “{consequence.subject}”", tone
        case "fight":
            return "a fight" if consequence.most == 1 else f"{consequence.most} fights", "loss"
        case "pursuer":
            return f"hunted by the {mid_sentence(content.creature[consequence.subject].name)}", "loss"
        case "witnesses":
            return "1 witness" if consequence.most == 1 else f"{consequence.most} witnesses", "loss"
        case "fine":
            return f"a fine of {consequence.most}C or more", "loss"
        case "caravan":
            return "a caravan comes", "gain"
        case "chart":
            if consequence.subject == "level":
                return "maps this level", tone
            return f"{change} {_noun(consequence, 'place')} on the map", tone
        case "journey":
            return (
                (f"brings you to {consequence.subject}", "neutral")
                if consequence.subject
                else ("? takes you elsewhere", "unknown")
            )
        case "ending":
            return "ends the campaign", "neutral"
        case "sequel":
            return "? something later" if consequence.subject == "later" else "? more to come", "unknown"
        case "machine":
            return consequence.text, consequence.tone
        case "noise":
            return f"heard at {consequence.most:,} m", "loss"
        case "spill":
            return f"lets out {mid_sentence(content.substance[consequence.subject].name)}", "neutral"
        case "air":
            return f"{change} {_noun(consequence, 'day')} before this town goes dark", "gain"
        case "people":
            return "shows who is about", "gain"
        case "surprise":
            return "? something else", "unknown"
        case _:
            assert_never(consequence.kind)
