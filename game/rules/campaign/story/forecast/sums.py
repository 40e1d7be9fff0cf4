"""Makes, adds up and merges lists of consequences."""

from msgspec.structs import replace as changed

from game.protocol.prompts import Consequence, ConsequenceKind

Found = list[Consequence]


def change_in(kind: ConsequenceKind, least: int, most: int, subject: str = "") -> Found:
    return [Consequence(kind, subject, least, most)] if least or most else []


def uncertain(found: Found) -> Found:
    return [changed(each, certain=False) for each in found]


def _without_amount(each: Consequence) -> Consequence:
    return changed(each, least=0, most=0)


def summed(found: Found) -> Found:
    """Adds up the amounts of one kind. A gain is kept apart from a loss, so that it cannot hide one.

    XP is the exception: a scene makes a gift of a trait by handing over the XP that it costs.
    """
    sums: dict[tuple[Consequence, bool], tuple[int, int]] = {}
    for each in found:
        key = _without_amount(each), each.least < 0 and each.kind != "xp"
        least, most = sums.get(key, (0, 0))
        sums[key] = least + each.least, most + each.most
    return [
        changed(each, least=least, most=most) for (each, _), (least, most) in sums.items() if least or most
    ]


def one_of(alternatives: list[Found]) -> Found:
    """Merges alternatives of which exactly one will happen. Only what they all share stays certain."""
    groups: dict[Consequence, list[Found]] = {}
    for number, found in enumerate(alternatives):
        for each in found:
            key = changed(_without_amount(each), certain=True)
            groups.setdefault(key, [[] for _ in alternatives])[number].append(each)
    merged = []
    for key, parts in groups.items():
        certain = all(part and all(each.certain for each in part) for part in parts)
        least = min(sum(each.least for each in part) for part in parts if part)
        most = max(sum(each.most for each in part) for part in parts if part)
        merged.append(changed(key, least=least, most=most, certain=certain))
    return merged
