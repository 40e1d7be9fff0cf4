"""Putting a name or a count into a sentence."""


def common(name: str) -> str:
    """'Assault rifle' becomes 'assault rifle', but 'HEA grenade' stays as it is."""
    return name if name[1:2].isupper() else name[:1].lower() + name[1:]


def counted(amount: object, noun: str, plural: str = "") -> str:
    return f"{amount} {noun if str(amount) == '1' else plural or noun + 's'}"


def signed(number: int, zero: str = "0") -> str:
    """With a true minus sign."""
    return f"{number:+d}".replace("-", "−") if number else zero
