"""Numbers and lists as they are written in sentences and tables."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from math import isfinite, isnan

SUBSCRIPTS = dict(zip("0123456789k", "₀₁₂₃₄₅₆₇₈₉ₖ"))
SUPERSCRIPTS = dict(zip("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"))


def sub(letter: str, index: int | str) -> str:
    """A letter with a number or k below the line: L₂."""
    return letter + "".join(SUBSCRIPTS[digit] for digit in str(index))


def rounded(value: float, places: int = 2, scale: int = 1) -> str:
    """`value * scale`, rounded half up. More places are used rather than show a false 0 or 1."""
    if isnan(value):
        return "undefined"
    if not isfinite(value):
        return "∞" if value > 0 else "-∞"
    return half_up(repr(float(value)), places, scale)


@lru_cache(maxsize=4096)  # a table repeats its numbers
def half_up(digits: str, places: int, scale: int) -> str:
    exact = Decimal(digits) * scale
    near = exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    if near != exact and near in (0, scale):
        return half_up(digits, places + 1, scale)
    return f"{near.normalize():,f}"


def percent(share: float) -> str:
    """A share as a percentage: 66.7%, 1.04%."""
    return rounded(share, 1 if share >= 0.1 else 2, scale=100) + ("%" if isfinite(share) else "")


def out_of(hits: int, tries: int) -> str:
    """A share with its counts: 40% (2/5)."""
    return f"{percent(hits / tries)} ({hits:,}/{tries:,})" if tries else "no baskets"


def equals(value: float, shown: str) -> str:
    """'= 1.5' where `shown` is exactly the value, and '≈ 1.33' where it is rounded."""
    if not isfinite(value):
        return f"= {shown}"
    written = Decimal(shown.rstrip("%").replace(",", "")) / (100 if shown.endswith("%") else 1)
    return f"{'=' if float(written) == value else '≈'} {shown}"


def plural(count: int, noun: str) -> str:
    """'1 basket', '9,835 baskets'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(words: Sequence[str], most: int = 8, last: str = "and") -> str:
    """'a, b and c'. A long list ends with how many more there are."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def is_are(things: Sequence[object]) -> str:
    """The verb that agrees with a listing of these things."""
    return "is" if len(things) == 1 else "are"
