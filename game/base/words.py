"""Putting a name or a count into a sentence."""


def mid_sentence(name: str) -> str:
    """Lower-cases a name for mid-sentence use: 'assault rifle', but 'HEA grenade' stays as it is."""
    return name if name[1:2].isupper() else name[:1].lower() + name[1:]


def counted(amount: object, noun: str, plural: str = "") -> str:
    """Returns an amount with its noun, such as '1 hour' or '3 hours'."""
    if str(amount) == "1":
        return f"{amount} {noun}"
    if not plural and noun.endswith("man") and not noun.endswith(("human", "shaman")):
        plural = noun.removesuffix("man") + "men"
    return f"{amount} {plural or noun + 's'}"


def signed(number: int, zero: str = "0") -> str:
    """Formats a number with its sign, using a true minus sign. Zero is written as `zero`."""
    return f"{number:+d}".replace("-", "−") if number else zero
