"""Putting a name or a count into a sentence."""


def mid_sentence(name: str) -> str:
    """Lower-cases a name for mid-sentence use: 'assault rifle', but 'HEA grenade' stays as it is."""
    return name if name[1:2].isupper() else name[:1].lower() + name[1:]


def plural(noun: str) -> str:
    if noun.endswith(("s", "x", "ch", "sh")):
        return noun + "es"
    if noun.endswith("man") and not noun.endswith(("human", "shaman")):
        return noun.removesuffix("man") + "men"
    return noun[:-1] + "ies" if noun.endswith("y") and noun[-2:-1] not in "aeiou" else noun + "s"


def counted(amount: object, noun: str, many: str = "") -> str:
    """Returns an amount with its noun, such as '1 hour' or '3 hours'. `many` gives an irregular plural."""
    return f"{amount} {noun if str(amount) == '1' else many or plural(noun)}"


def signed(number: int, zero: str = "0") -> str:
    """Formats a number with its sign, using a true minus sign. Zero is written as `zero`."""
    return f"{number:+d}".replace("-", "−") if number else zero
