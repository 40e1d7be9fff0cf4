"""The rulebook's damage notation: '2M+3' is 2 damage for each success, plus 3."""

import math
import re
from dataclasses import dataclass

_NOTATION = re.compile(r"(\d{1,3}(?:\.\d{1,3})?)m([+-]\d{1,4})?")


@dataclass(frozen=True)
class Damage:
    multiplier: float
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Damage":
        match = _NOTATION.fullmatch("".join(text.lower().replace("−", "-").replace("–", "-").split()))
        if not match:
            comma = ": a decimal is written with a point, not a comma" if "," in text else ""
            raise ValueError(f"'{text[:60]}' is not a damage rating such as '1M' or '2M+2'{comma}")
        return cls(float(match[1]), int(match[2] or 0))

    def of(self, successes: int) -> int:
        """Returns the damage for that many successes, before armour."""
        return math.ceil(round(self.multiplier * successes, 9)) + self.bonus

    def __str__(self) -> str:
        return f"{self.multiplier:g}M" + (f"{self.bonus:+d}" if self.bonus else "")
