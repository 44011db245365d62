"""Items and itemsets: their one order, and how they are written."""

import re
from collections.abc import Collection, Hashable, Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, TypeAlias
from unicodedata import normalize

import numpy as np

from teachkit.display.words import listing
from teachkit.errors import InputError, NotFoundError

Item: TypeAlias = Hashable
Itemset: TypeAlias = frozenset[Item]
Items: TypeAlias = Iterable[Item] | Item  # what users pass: a collection, or one bare item

DIGITS = re.compile("0*([0-9]+)")


@lru_cache(maxsize=2**16, typed=True)
def item_key(item: Item) -> tuple[Any, ...]:
    """The natural order: numbers first, then text, with I2 before I10."""
    if isinstance(item, int | float):
        return (0, item)
    return (1, f"{folded(str(item))}\0{item}\0{type(item).__name__}")


def folded(text: str) -> str:
    """Text in one case. Each run of digits gets its length in front, to sort as a number does."""
    parts = DIGITS.split(text.casefold())
    parts[1::2] = [f"\1{chr(len(digits))}{digits}" for digits in parts[1::2]]
    return "".join(parts)


def ordered(itemset: Iterable[Item]) -> list[Item]:
    """The items in their natural order."""
    items: list[Any] = list(itemset)
    if len(items) > 20 and set(map(type, items)) == {str}:  # many names are folded faster at once
        keys = folded("\0".join(items)).split("\0")
        if len(keys) == len(items):
            return sorted(sorted(items), key=dict(zip(items, keys)).__getitem__)
    return sorted(items, key=item_key)


def in_order(itemsets: Iterable[Itemset]) -> list[Itemset]:
    """The itemsets by size, then by their items."""
    return sorted(itemsets, key=lambda itemset: (len(itemset), sorted(map(item_key, itemset))))


def name(itemset: Iterable[Item]) -> str:
    """An itemset as it is written: {A, B}. An item that holds a comma goes in quotes."""
    texts = map(str, ordered(itemset))
    return "{" + ", ".join(f'"{text}"' if "," in text else text for text in texts) + "}"


def names(itemsets: Iterable[Itemset], most: int = 8) -> str:
    """Several itemsets in a sentence: {A, B} and {A, C}."""
    return listing([name(itemset) for itemset in itemsets], most)


def run_together(items: Iterable[Item]) -> bool:
    """Whether itemsets of these items can be written as one word, as in BCE."""
    return all(len(str(item)) == 1 for item in items)


def tidy(item: Item) -> Item | None:
    """An item as it is stored: no outer spaces, and one way to write each accented letter.

    A blank or missing value gives None.
    """
    if isinstance(item, np.number | np.bool_):
        item = item.item()
    if isinstance(item, str):
        return normalize("NFC", str.strip(item)) or None
    if item is None or isinstance(item, int):
        return item
    if isinstance(item, float) and item.is_integer():
        return int(item)  # pandas turns 7 into 7.0 in a column with gaps
    import pandas as pd

    return None if pd.isna(item) is True else item


def refuse_twins(values: Collection[Any]) -> None:
    """Refuse a number beside the same number as text. They look alike, and would count apart."""
    kinds = set(map(type, values))
    if str not in kinds or not kinds & {int, float}:
        return
    texts = {value for value in values if type(value) is str}
    for number in values:
        if type(number) in (int, float) and (twins := texts & {str(number), f"{number}.0"}):
            raise InputError(
                f"The data contains both the number {number} and the text {min(twins)!r}, "
                "which would "
                "be counted apart. Make them all text with str(), or all numbers."
            )


def as_itemset(items: Items, known: Collection[Item] | None = None) -> Itemset:
    """What a user passed, as an itemset. If `known` is given, every item must be in it."""
    several = isinstance(items, Iterable) and not isinstance(items, str | bytes)
    try:
        itemset = frozenset(map(tidy, items if several else [items]))  # type: ignore[arg-type]
    except TypeError:
        raise InputError(
            f"An itemset contains single items, as in {{'A', 'B'}}: {items!r}"
        ) from None
    if known is not None:
        for item in ordered(item for item in itemset if item not in known):
            raise NotFoundError(f"No basket contains {item!r}. {suggestion(item, known)}")
    return itemset


def suggestion(item: Item, known: Collection[Item], noun: str = "item") -> str:
    """What the user may have meant by an item, or a column, that is not there."""
    if isinstance(item, str):
        for parts in (list(item), re.findall(r"[^\s,{}]+", item)):
            if len(parts) > 1 and all(part in known for part in parts):
                return f"A string is one {noun}. For several, write {{{str(parts)[1:-1]}}}."
    spellings = {str(other).casefold(): other for other in known}
    typed = str(item).casefold()
    near = get_close_matches(typed, spellings) + [text for text in spellings if typed in text]
    if near:
        best = [repr(spellings[text]) for text in dict.fromkeys(near)][:4]
        return f"Did you mean {listing(best, last='or')}?"
    return f"The {noun}s are {listing([repr(other) for other in known]) or 'none'}."
