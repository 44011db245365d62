"""The transactions that every miner reads."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate, islice, pairwise
from operator import and_
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import numpy as np

from teachkit.data.arrays import Ints, lexorder
from teachkit.data.basket_lists import as_lists, encode_counts, encode_lists
from teachkit.data.bins import Bins
from teachkit.data.item_codes import Encoded, encode, sorted_out
from teachkit.data.items import Item, Items, Itemset, as_itemset, name
from teachkit.data.shuffling import shuffled
from teachkit.display.blocks import Block, Note, Table
from teachkit.display.page import ROWS, Shown
from teachkit.display.words import plural
from teachkit.errors import InputError, TooLargeError

if TYPE_CHECKING:
    import pandas as pd

BasketsLike: TypeAlias = Iterable[Iterable[Item]] | Mapping[Any, Iterable[Item]]
MOST_CELLS = 2_000_000_000  # of a one-hot table, at a byte each


@dataclass
class TidSet:
    """Some baskets, a bit for each. It answers `&` and `len` as a set does, but faster."""

    size: int
    bits: Callable[[], int]  # a rare item's set is never intersected, so its bits are never made

    def __len__(self) -> int:
        return self.size

    def __and__(self, other: "TidSet") -> "TidSet":
        both = self.bits() & other.bits()
        return TidSet(both.bit_count(), lambda: both)


class Baskets(Shown):
    """Some baskets, each a set of items: `Baskets([["A", "C"], ["B"]])` or `{tid: items}`.

    An item counts once in a basket. Outer spaces are stripped, and missing values are no items.
    """

    def __init__(
        self,
        baskets: BasketsLike | Encoded,
        tids: Sequence[Hashable] | None = None,
        *,
        item_columns: Mapping[Hashable, Itemset] | None = None,
        notes: Iterable[str] = (),
        report: str = "",
        layout: str = "",
        source: str = "",
        repeats: Sequence[int] = (),
        read_with: Mapping[str, Any] | None = None,
    ) -> None:
        if isinstance(baskets, Encoded):
            self.as_read = self.encoded = baskets
        else:
            self.as_read = encode_lists(as_lists(baskets))
        self.tids = own_tids(baskets, len(self)) if tids is None else tids
        if len(self.tids) != len(self):
            raise InputError(
                f"Give one TID for each basket: {len(self):,}, not {len(self.tids):,}."
            )
        # The items of each column, if the baskets are the rows of a table.
        self.item_columns = dict(item_columns or getattr(baskets, "item_columns", {}))
        self.notes = list(notes)  # how the baskets were made, and what was left out
        self.report = report  # the same as plain text, for baskets that were read from a file
        self.layout = layout  # and the layout in which that file was read
        self.source = source  # and that file's name
        self.read_with = dict(read_with or {})  # with these options, given or found
        self.repeats = repeats  # the length of each run of equal baskets, if given with counts
        self._bitsets: dict[Item, int] = {}

    @classmethod
    def from_counts(cls, counts: Mapping[Any, int]) -> Self:
        """Baskets with a frequency each: `{("tea", "jam"): 30, ("tea",): 20, (): 50}`."""
        encoded, repeats = encode_counts(counts)
        return cls(encoded, repeats=repeats)

    @classmethod
    def from_long(cls, df: "pd.DataFrame", tid: Hashable | list[Hashable], item: Hashable) -> Self:
        """Baskets from a table with a row for each item. `tid` may be a list of columns."""
        from teachkit.data import frames

        return cls(*frames.from_long(df, tid, item))

    @classmethod
    def from_onehot(cls, df: "pd.DataFrame") -> Self:
        """Baskets from a table with a column for each item, holding 0/1 or True/False."""
        from teachkit.data import frames

        return cls(*frames.from_onehot(df))

    @classmethod
    def from_table(cls, df: "pd.DataFrame", bins: Mapping[Any, Bins] | None = None) -> Self:
        """A basket for each row, of items such as "sex=f". A missing value makes no item.

        `bins` gives a column of numbers its edges, or `equal_width(n)`, or `equal_count(n)`.
        """
        from teachkit.data import attribute_tables

        encoded, item_columns, notes = attribute_tables.from_table(df, {} if bins is None else bins)
        return cls(encoded, df.index.tolist(), item_columns=item_columns, notes=notes)

    def to_onehot(self) -> "pd.DataFrame":
        """A table of True and False, with a row for each basket and a column for each item."""
        import pandas as pd

        if len(self) * len(self.items) > MOST_CELLS:
            raise TooLargeError(
                f"{len(self):,} baskets by {len(self.items):,} items is more than {MOST_CELLS:,} "
                "cells, which is the limit. Leave out the rare items with "
                "baskets.without(items). tk.mine needs no such table."
            )
        cells = np.zeros((len(self.items), len(self)), bool)  # pandas keeps a column together
        cells[self.codes, self.rows] = True
        return pd.DataFrame(cells.T, pd.Index(list(self.tids)), pd.Index(self.items), copy=False)

    def shuffled(self, seed: int = 0) -> Self:
        """The same items, as often as before, each dealt to baskets picked at random.

        The columns of a table are shuffled whole, so a row still has one value of each.
        """
        dealt = shuffled(self.encoded, self.rows, self.item_columns.values(), seed)
        note = f"Shuffled with seed {seed}."
        return type(self)(dealt, item_columns=self.item_columns, notes=[note])

    def without(self, items: Items) -> "Baskets":
        """The same baskets, less these items. Every basket stays, so no other support changes."""
        gone = self.itemset(items)
        if not gone:
            return self
        labels = [None if item in gone else item for item in self.items]
        columns = {column: kept - gone for column, kept in self.item_columns.items()}
        return Baskets(
            encode(labels, self.codes, self.rows, len(self)),
            self.tids,
            item_columns={column: kept for column, kept in columns.items() if kept},
            notes=[*self.notes, f"Left out of every basket: {name(gone)}."],
            source=self.source,
        )

    def with_notes(self, notes: Iterable[str]) -> "Baskets":
        """The same baskets, with more notes after their own."""
        notes = [*self.notes, *notes]
        return Baskets(self.encoded, self.tids, item_columns=self.item_columns, notes=notes)

    def __len__(self) -> int:
        return self.as_read.total

    def __iter__(self) -> Iterator[Itemset]:
        for start, end in pairwise(self.starts):
            yield frozenset(self.items[code] for code in self.codes[start:end].tolist())

    def count(self, items: Items) -> int:
        """How many baskets hold all of the items."""
        itemset = self.itemset(items)
        if len(itemset) > 1:
            return reduce(and_, map(self._bitset, itemset)).bit_count()
        return int(self.item_counts[self.code_of[next(iter(itemset))]]) if itemset else len(self)

    def support(self, items: Items) -> float:
        """The share of the baskets that hold all of the items."""
        return self.count(items) / len(self)

    def holding(self, items: Items) -> list[int]:
        """The positions, from 0, of the baskets that hold all of the items."""
        holders = [self.holders[self.code_of[item]] for item in self.itemset(items)]
        return [int(row) for row in reduce(np.intersect1d, holders or [np.arange(len(self))])]

    def tid_set(self, item: Item) -> TidSet:
        """The baskets that hold the item, as a set to intersect."""
        return TidSet(self.count(frozenset([item])), lambda: self._bitset(item))

    def each_sorted(self, order: Sequence[Item]) -> list[tuple[Item, ...]]:
        """Each basket's items in the given order. Those that it does not name are left out."""
        place = {item: place for place, item in enumerate(order)}
        places = np.array([place.get(item, -1) for item in self.items], np.int64)[self.codes]
        cells = np.sort((self.rows.astype(np.int64) * len(order) + places)[places >= 0])
        rows, places = np.divmod(cells, len(order))
        items = tuple(map(order.__getitem__, places.tolist()))
        starts = np.searchsorted(rows, np.arange(len(self) + 1)).tolist()
        return [items[start:end] for start, end in pairwise(starts)]

    def itemset(self, items: Items) -> Itemset:
        """The items as a frozenset. One that no basket holds is an error."""
        if isinstance(items, frozenset) and items <= self.code_of.keys():
            return items
        return as_itemset(items, self.code_of)

    def best_pair_count(self) -> int:
        """The count of the commonest pair of items."""
        best = 0
        for code in np.argsort(-self.item_counts):
            if self.item_counts[code] <= best:
                break
            others = self.encoded.take(self.holders[code]).codes
            best = max(best, int(np.bincount(others[others != code], minlength=1).max()))
        return best

    @cached_property
    def encoded(self) -> Encoded:
        """`as_read`, put in order. `mine` does without it: most names are never frequent."""
        return sorted_out(self.as_read)

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """The different items, in their natural order."""
        return self.encoded.items

    @property
    def codes(self) -> Ints:
        """The items of one basket after another, each as its place in `items`."""
        return self.encoded.codes

    @property
    def starts(self) -> Ints:
        """Where each basket starts in `codes`, and where the last one ends."""
        return self.encoded.starts

    @cached_property
    def code_of(self) -> dict[Item, int]:
        """Each item's place in `items`."""
        return {item: code for code, item in enumerate(self.items)}

    @cached_property
    def item_counts(self) -> Ints:
        """How many baskets hold each of `items`."""
        return np.bincount(self.codes, minlength=len(self.items))

    @property
    def rows(self) -> Ints:
        """The basket that each of `codes` is in."""
        return self.encoded.rows

    @cached_property
    def holders(self) -> list[Ints]:
        """For each item, the baskets that hold it."""
        rows = self.rows[lexorder([self.codes])]
        return np.split(rows, np.cumsum(self.item_counts))

    def _bitset(self, item: Item) -> int:
        """An integer with one bit for each basket, set where the basket holds the item."""
        if item not in self._bitsets:
            bits = np.zeros(len(self), bool)
            bits[self.holders[self.code_of[item]]] = True
            self._bitsets[item] = int.from_bytes(np.packbits(bits).tobytes())
        return self._bitsets[item]

    @property
    def table_rows(self) -> int:
        """How many rows the whole table has."""
        return len(self.repeats or self)

    def table(
        self,
        rows: int | None = ROWS,
        title: str = "",
        lit: Sequence[int] = (),
        write: Callable[[Itemset], str] = name,
    ) -> Table:
        """The first baskets as a table, with those at the positions in `lit` standing out."""
        if not self.repeats:
            shown = islice(zip(self.tids, self), rows)
            cells = [[tid_text(tid), write(basket)] for tid, basket in shown]
            return Table(["TID", "items"], cells, "ll", title, lit, out_of=len(self))
        firsts = [0, *accumulate(self.repeats[:rows])][:-1]
        distinct = Baskets(self.encoded.take(np.array(firsts)))
        cells = [[write(basket), f"{n:,}"] for basket, n in zip(distinct, self.repeats)]
        wanted = set(lit)
        lit = [row for row, first in enumerate(firsts) if first in wanted]
        return Table(["items", "baskets"], cells, "lr", title, lit, out_of=self.table_rows)

    def blocks(self, rows: int | None = ROWS) -> list[Block]:
        title = f"{plural(len(self), 'basket')}, {plural(len(self.items), 'item')}"
        return [self.table(rows, title), *map(Note, self.notes)]


def as_baskets(baskets: BasketsLike) -> Baskets:
    """What a user passed, as Baskets."""
    return baskets if isinstance(baskets, Baskets) else Baskets(baskets)


def tid_text(tid: Hashable) -> str:
    """A TID from several columns is written as "7, North"."""
    return ", ".join(map(str, tid)) if isinstance(tid, tuple) else str(tid)


def own_tids(baskets: Any, total: int) -> Sequence[Hashable]:
    """A dict's keys, the index of a Series or the TIDs of other Baskets. Or else 1, 2, 3..."""
    if hasattr(baskets, "keys"):
        return list(baskets.keys())
    return getattr(baskets, "tids", range(1, total + 1))
