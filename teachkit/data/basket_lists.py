"""Python lists as baskets, and the inputs that only look like lists of items."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import reduce
from itertools import count
from numbers import Real
from operator import iadd
from os import PathLike
from struct import Struct
from typing import Any

import numpy as np

from teachkit.data.item_codes import EXAMPLE, Encoded, look_up, sorted_out, tidied
from teachkit.data.items import Item, Itemset, as_itemset, name, refuse_twins
from teachkit.errors import InputError, TooLargeError

PLAIN = {list, tuple, set, frozenset}
GAPS = ("nan", "<NA>", "NaT")  # what str() makes of a missing value
CHUNK = 512  # baskets that are read at once: few enough to stay in the cache
MOST_COUNTED = 10_000_000  # baskets, and items in them, that frequencies may stand for


def as_lists(data: Any) -> list[Collection[Item]]:
    """The baskets in a list. `encode_lists` checks each one as it reads it."""
    if hasattr(data, "columns"):
        raise InputError(
            "A DataFrame can contain baskets in several ways. Use Baskets.from_long(df, tid=..., "
            "item=...) for a row an item, Baskets.from_onehot(df) for a column an item, or "
            "Baskets.from_table(df) for column=value items."
        )
    if hasattr(data, "visits") and hasattr(data, "starts"):
        raise InputError("These are sequences of visits, not baskets. Mine them with tk.gsp.")
    if isinstance(data, str | bytes | PathLike) or not isinstance(data, Iterable):
        raise InputError(f"Baskets are a list of lists, such as {EXAMPLE}, not {data!r:.60}.")
    if isinstance(data, set | frozenset):
        raise InputError("A set of baskets has no order and loses repeats. Give a list of them.")
    baskets = data.values() if isinstance(data, Mapping) else data
    return baskets if isinstance(baskets, list) else list(map(as_list, baskets))


def as_list(basket: Any) -> list[Item]:
    if type(basket) not in PLAIN and (
        isinstance(basket, str | bytes | Mapping) or not isinstance(basket, Iterable)
    ):
        raise InputError(
            f"Each basket is a list of items, but one is {basket!r:.60}. "
            f"Give every basket its own brackets, as in {EXAMPLE}."
        )
    return list(basket)


def encode_lists(baskets: Sequence[Collection[Item]]) -> Encoded:
    """Number the items of some baskets. They are sorted out only if two names are one item."""
    seen: dict[Item, int] = defaultdict(count().__next__)
    codes, sizes = bytearray(), bytearray()
    for start in range(0, len(baskets), CHUNK):
        chunk = baskets[start : start + CHUNK]
        if not PLAIN.issuperset(map(type, chunk)):
            chunk = list(map(as_list, chunk))
        sizes += Struct(f"{len(chunk)}I").pack(*map(len, chunk))
        codes += look_up(reduce(iadd, chunk, []), seen)
    starts = np.append(0, np.frombuffer(sizes, np.int32).cumsum())
    read = Encoded(tuple(seen), np.frombuffer(codes, np.int32), starts)
    refuse_gaps_as_text(seen)
    if 0 in seen or 1 in seen:
        refuse_matrix(read)
    items = tidied(read.items)
    unchanged = items == read.items and None not in seen
    if items and (unchanged or len({*items} - {None}) == len(items)):
        return read._replace(items=items)
    return sorted_out(read)


def encode_counts(counts: Any) -> tuple[Encoded, list[int]]:
    """Each basket as many times as its count, and the counts that are not 0."""
    example = '{("tea", "jam"): 30, ("tea",): 20}'
    if not hasattr(counts, "items"):
        raise InputError(f"Give a dict from each basket to its count, such as {example}.")
    baskets, repeats = [], []
    for basket, n in counts.items():
        if not isinstance(basket, tuple | frozenset):
            raise InputError(
                f"Each basket is a tuple of items, but one is {basket!r:.60}. "
                f"A tuple of one item needs a comma, as in {example}."
            )
        is_number = isinstance(n, Real) and not isinstance(n, bool)
        if not is_number or n < 0 or n % 1 != 0:
            raise InputError(f"The count of {basket!r} is {n!r}. Give a whole number from 0 up.")
        if n:
            baskets.append(basket)
            repeats.append(int(n))
    size = sum(n * max(len(basket), 1) for basket, n in zip(baskets, repeats))
    if size > MOST_COUNTED:
        raise TooLargeError(
            f"These baskets contain {size:,} items in all, and the limit is {MOST_COUNTED:,}. "
            "Divide every count by the same number: supports and confidences stay the same."
        )
    encoded = sorted_out(encode_lists(baskets))
    return encoded.take(np.arange(len(baskets)).repeat(repeats)), repeats


def as_itemsets(given: Any) -> list[Itemset]:
    """Itemsets that a user typed, each once, in the order given."""
    example = '[{1, 2}, {1, 3}] or [set("AB"), set("AC")]'
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise InputError(f"Give a list of itemsets, such as {example}, not {given!r:.60}.")
    itemsets = []
    for each in given:
        bare = isinstance(each, str | bytes) or not isinstance(each, Iterable)
        if bare and len(str(each)) > 1:
            raise InputError(
                f"{each!r:.60} could be one item or several. "
                f"Give every itemset its own brackets, as in {example}."
            )
        itemsets.append(as_itemset(each) - {None})
    refuse_twins(frozenset().union(*itemsets))
    return [each for each in dict.fromkeys(itemsets) if each]


def one_level(given: Any) -> list[Itemset]:
    """Itemsets that a user typed: at least one, and all of one size."""
    if not (itemsets := as_itemsets(given)):
        raise InputError("Give at least one itemset, as in [{1, 2}, {1, 3}].")
    for each in itemsets:
        if len(each) != len(itemsets[0]):
            raise InputError(
                f"The itemsets must have one size, but {name(itemsets[0])} and {name(each)} "
                "differ. Give one level at a time."
            )
    return itemsets


def refuse_gaps_as_text(items: Collection[Item]) -> None:
    for gap in GAPS:
        if gap in items:
            raise InputError(
                f"Some baskets contain the text {gap!r}, "
                "which is what str() makes of an empty cell. "
                "Give the cells as they are, without str(): empty ones are then left out. "
                "If it is a real item, give it another name."
            )


def refuse_matrix(read: Encoded) -> None:
    """Refuse rows that have a cell for each item, where a basket lists only its own items."""
    sizes = np.diff(read.starts)
    same_length = sizes.min() == sizes.max()
    if len(read.items) <= 2 and set(read.items) <= {0, 1}:
        truth_values = any(isinstance(item, bool | np.bool_) for item in read.items)
        if truth_values or (same_length and sizes[0] > 2):
            raise InputError(
                "These rows contain only 0 and 1, or True and False, so they look one-hot. "
                "Use Baskets.from_onehot(pd.DataFrame(rows, columns=item_names))."
            )
    if same_length and len(sizes) > 1 and 0 in read.items and looks_counted(read):
        raise InputError(
            "These rows are numbers, all of one length, with zeros and repeats, so they look like "
            "quantities. Use Baskets.from_onehot(pd.DataFrame(rows, columns=item_names) > 0). "
            "If each number is an item, give [set(row) for row in rows]."
        )


def looks_counted(read: Encoded) -> bool:
    """Whether rows with a 0 are quantities, which repeat numbers as no basket does."""
    items, codes, _ = sorted_out(read)
    if not all(isinstance(item, int | float) for item in items):
        return False
    filled = np.array([item is not None for item in tidied(read.items)])[read.codes].sum()
    repeats, with_zero = filled - len(codes), (codes == items.index(0)).sum()
    return bool(repeats >= filled / 5 or (repeats and with_zero >= read.total / 2))
