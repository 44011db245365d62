"""Baskets as arrays of integer codes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from operator import itemgetter
from struct import Struct
from typing import Any, NamedTuple
from unicodedata import is_normalized

import numpy as np
from numpy.typing import NDArray

from teachkit.data.arrays import Ints, by_row, owners, spans
from teachkit.data.items import Item, ordered, refuse_twins, tidy
from teachkit.errors import InputError

EXAMPLE = '[["milk", "bread"], ["milk"]]'


class Encoded(NamedTuple):
    """Basket b holds the items numbered codes[starts[b]:starts[b + 1]].

    Once it is sorted out, the items are in their natural order, and each basket's codes rise.
    """

    items: tuple[Item, ...]
    codes: Ints
    starts: Ints

    @property
    def total(self) -> int:
        """How many baskets there are."""
        return len(self.starts) - 1

    @property
    def rows(self) -> Ints:
        """The basket that each of `codes` is in."""
        return owners(self.starts)

    def take(self, rows: Ints) -> "Encoded":
        """The baskets at some positions. The items keep their codes."""
        sizes = self.starts[rows + 1] - self.starts[rows]
        codes = self.codes[spans(self.starts[rows], sizes)]
        return Encoded(self.items, codes, np.append(0, sizes.cumsum()))

    def only(self, kept: NDArray[np.bool_]) -> "Encoded":
        """The same baskets with only some items, which are flagged by their codes."""
        places = np.flatnonzero(kept.take(self.codes))
        return Encoded(self.items, self.codes.take(places), places.searchsorted(self.starts))


def look_up(items: list[Item], codes: Mapping[Item, int]) -> bytes:
    """The items' codes, from 0 up, in 32 bits. Neither step runs a line of Python for each item."""
    try:
        found = itemgetter(*items)(codes) if len(items) > 1 else [codes[item] for item in items]
    except TypeError:
        raise InputError(f"An item is a name or a number, not a list. Write {EXAMPLE}.") from None
    return Struct(f"{len(items)}I").pack(*found)


def encode(labels: Sequence[Item], codes: Ints, rows: Ints, total: int) -> Encoded:
    """Baskets from pairs: basket rows[i] holds labels[codes[i]]. Repeats and blanks are dropped."""
    if not total:
        raise InputError(f"There are no baskets. Give at least one, as in {EXAMPLE}.")
    labels = tidied(tuple(labels))
    place = dict.fromkeys(labels, -1)
    items = tuple(ordered(item for item in place if item is not None))
    place.update(zip(items, count()))
    codes = np.fromiter(map(place.__getitem__, labels), np.int32, len(labels))[codes]
    if None in place:
        rows, codes = rows[codes >= 0], codes[codes >= 0]
    return Encoded(items, *by_row(rows, codes, total, len(items)))


def sorted_out(read: Encoded) -> Encoded:
    """The same baskets, with their items in order and no repeats."""
    return encode(read.items, read.codes, read.rows, read.total)


def tidied(labels: tuple[Any, ...]) -> tuple[Item, ...]:
    """Each label as it is stored. A shop has tens of thousands, so most are done at once."""
    with suppress(TypeError):  # unless all are text
        names = tuple(map(str.strip, labels))
        if is_normalized("NFC", " ".join(names)):
            return names if all(names) else tuple(name or None for name in names)
    if set(map(type, labels)) == {int}:
        return labels
    items = tuple(map(tidy, labels))
    refuse_twins(items)
    return items
