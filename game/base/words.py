"""Putting a name into a sentence."""


def common(name: str) -> str:
    """'Assault rifle' becomes 'assault rifle', but 'HEA grenade' stays as it is."""
    return name if name[1:2].isupper() else name[:1].lower() + name[1:]
