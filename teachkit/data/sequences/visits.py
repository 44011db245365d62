"""Sequential patterns: some visits in order, each a set of items."""

from collections.abc import Collection, Iterable, Mapping, Set
from itertools import combinations
from typing import Any, TypeAlias

from teachkit.data.items import Item, Itemset, as_itemset, name, ordered
from teachkit.errors import InputError, TooLargeError

Pattern: TypeAlias = tuple[Itemset, ...]

LONGEST = 200  # items in one pattern


def pattern_name(pattern: Pattern) -> str:
    """A pattern as it is written. <{a} {b, c}> is a, then b and c in one later visit."""
    return f"<{' '.join(map(name, pattern))}>"


def length(pattern: Pattern) -> int:
    """The number of items, over all the visits."""
    return sum(map(len, pattern))


def without(pattern: Pattern, place: int, item: Item) -> Pattern:
    """The pattern with an item taken from one visit. A visit that is left empty goes too."""
    if len(pattern[place]) == 1:
        return pattern[:place] + pattern[place + 1 :]
    return (*pattern[:place], pattern[place] - {item}, *pattern[place + 1 :])


def without_first(pattern: Pattern) -> Pattern:
    """The pattern without the first item of its first visit."""
    return pattern[1:] if len(pattern[0]) == 1 else without(pattern, 0, ordered(pattern[0])[0])


def split_last(pattern: Pattern) -> tuple[Pattern, Item]:
    """The pattern without the last item of its last visit, and that item."""
    if len(pattern[-1]) == 1:
        return pattern[:-1], next(iter(pattern[-1]))
    item = ordered(pattern[-1])[-1]
    return without(pattern, len(pattern) - 1, item), item


def subsequences(pattern: Pattern, contiguous: bool = False) -> list[Pattern]:
    """The patterns that are one item shorter. A contiguous one loses no visit from the middle."""
    if not contiguous and length(pattern) == len(pattern):  # an item a visit
        return list(dict.fromkeys(combinations(pattern, len(pattern) - 1)))[::-1]
    shorter = []
    for place, visit in enumerate(pattern):
        if len(visit) > 1:
            shorter += [without(pattern, place, item) for item in ordered(visit)]
        elif not contiguous or place in (0, len(pattern) - 1):
            shorter.append(pattern[:place] + pattern[place + 1 :])
    return list(dict.fromkeys(shorter))


def as_pattern(visits: Any, known: Collection[Item]) -> Pattern:
    """What a user passed, as a pattern. A bare item is a visit: ["a", ["b", "c"]]."""
    example = '["a", ["b", "c"]] for a, then b and c together'
    if isinstance(visits, Set | Mapping):
        raise InputError(f"A pattern has an order, so give a list of visits: {example}.")
    several = isinstance(visits, Iterable) and not isinstance(visits, str | bytes)
    pattern = tuple(as_itemset(visit, known) for visit in (visits if several else [visits]))
    if not pattern or not all(pattern):
        raise InputError(f"A pattern needs a visit, and each visit an item: {example}.")
    if length(pattern) > LONGEST:
        raise TooLargeError(f"A pattern contains at most {LONGEST} items. Give a shorter one.")
    return pattern
