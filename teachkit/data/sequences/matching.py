"""Counting the customers who follow a pattern.

A set of visits is one long integer, with a bit for each visit and a spare bit after each
customer. So one subtraction or addition does its work for every customer at once.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import cache, cached_property, lru_cache, reduce
from operator import and_

import numpy as np

from teachkit.data.arrays import Ints, lexorder, spans
from teachkit.data.baskets import Baskets
from teachkit.data.item_codes import Encoded
from teachkit.data.items import Item
from teachkit.data.sequences.visits import Pattern, split_last


def following(rows: Ints, reach: Ints) -> Ints:
    """The visits that can come next after any of these, within a gap."""
    stops = reach.searchsorted(rows, "right")
    stops[:-1] = np.minimum(stops[:-1], rows[1:] + 1)
    return spans(rows + 1, stops - rows - 1)


class Matcher:
    """Customer c made visits starts[c]:starts[c + 1]. Visit v may follow those from reach[v] on.

    With no `reach`, a visit may follow any earlier visit of its customer.
    """

    def __init__(self, visits: Baskets, starts: Ints, reach: Ints | None) -> None:
        self.visits, self.starts, self.reach = visits, starts, reach
        customers = np.arange(len(starts) - 1)
        self.owner = customers.repeat(np.diff(starts))
        self.places = np.arange(len(visits)) + self.owner
        self.width = len(visits) + len(customers)
        self.visit_at = np.bincount(self.places).cumsum() - 1
        self.spare = self.pack(starts[1:] + customers)
        self.lowest = self.pack(starts[:-1] + customers)
        self.every = self.pack(self.places)
        self.holders = dict(zip(visits.items, visits.holders))
        self.holding = cache(lambda item: self.pack(self.places[self.holders[item]]))
        self.ends, self.after = lru_cache(256)(self._ends), lru_cache(256)(self._after)

    def pack(self, places: Ints) -> int:
        flags = np.zeros(self.width, bool)
        flags[places] = True
        return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")

    def unpack(self, bits: int) -> Ints:
        """The numbers of the visits in a set."""
        words = np.frombuffer(bits.to_bytes(8 * (self.width // 64 + 1), "little"), np.uint64)
        used = (words > 0).nonzero()[0]
        ones = np.unpackbits(words[used].view(np.uint8), bitorder="little").view(bool).nonzero()[0]
        return np.asarray(self.visit_at[64 * used[ones >> 6] + (ones & 63)])

    def _ends(self, pattern: Pattern) -> int:
        """The visits at which the pattern can end."""
        return reduce(and_, map(self.holding, pattern[-1]), self.after(pattern[:-1]))

    def _after(self, pattern: Pattern) -> int:
        """The visits that can come next after the pattern."""
        if not pattern:
            return self.every
        if self.reach is None:
            bits = self.ends(pattern) | self.spare
            up_to_first = bits ^ (bits - self.lowest)  # a borrow stops at the first 1
            return self.every ^ (self.every & up_to_first)
        return self.pack(self.places[following(self.unpack(self.ends(pattern)), self.reach)])

    def customers(self, bits: int) -> int:
        """How many customers have a visit in the set. Any one carries into the spare bit."""
        return ((bits + self.every) & self.spare).bit_count() if bits else 0

    def count_all(self, patterns: Collection[Pattern]) -> dict[Pattern, int]:
        """Each pattern's count. Those that differ only in their last item share the work."""
        families: dict[tuple[Pattern, bool], dict[Item, Pattern]] = defaultdict(dict)
        for pattern in patterns:
            stem, item = split_last(pattern)
            families[stem, len(stem) == len(pattern)][item] = pattern
        counts = dict.fromkeys(patterns, 0)
        for (stem, same_visit), family in families.items():
            counts.update(zip(family.values(), self.tally(stem, same_visit, family)))
        return counts

    def tally(self, stem: Pattern, same_visit: bool, items: Collection[Item]) -> list[int]:
        """For each item, the customers who bought it in the stem's last visit, or else after it."""
        codes = [self.visits.code_of[item] for item in items]
        if not stem:
            return list(np.bincount(self.last_purchases.codes)[codes].tolist())
        if self.quick_to_read(1500, len(items)):  # 1,500 visits take as long as the unpacking
            rows = self.unpack(self.ends(stem))
            if self.quick_to_read(len(rows), len(items)):
                counts = self.read(rows) if same_visit else self.read_after(rows)
                return list(counts[codes].tolist())
        bits = self.ends(stem) if same_visit else self.after(stem)
        return [self.customers(bits & self.holding(item)) for item in items]

    def pair_table(self, items: list[Item]) -> Ints:
        """For each item, a tally of the visits that follow its own, and a tally of its own."""
        codes = np.array([self.visits.code_of[item] for item in items])

        def tallies(item: Item) -> list[Ints] | list[list[int]]:
            rows = self.holders[item]
            if self.quick_to_read(len(rows), len(items)):
                return [self.read_after(rows)[codes], self.read(rows)[codes]]
            return [self.tally((frozenset([item]),), same, items) for same in (False, True)]

        return np.array([tallies(item) for item in items])

    def quick_to_read(self, visits: int, items: int) -> bool:
        """Reading one purchase takes about as long as handling 200 bits."""
        return 200 * visits * len(self.visits.codes) / len(self.visits) < items * self.width

    def read(self, rows: Ints) -> Ints:
        """The tally of every item, from the purchases in these visits."""
        codes, starts, size = self.visits.codes, self.visits.starts, len(self.visits.items)
        sizes = starts[rows + 1] - starts[rows]
        bought = np.sort(self.owner[rows].repeat(sizes) * size + codes[spans(starts[rows], sizes)])
        fresh = np.concatenate([bought[:1], bought[1:][bought[1:] != bought[:-1]]])
        return np.bincount(fresh % size, minlength=size)

    def read_after(self, rows: Ints) -> Ints:
        """The tally of every item, in the visits that can come next after any of these."""
        if self.reach is not None:
            return self.read(following(rows, self.reach))
        items, codes, starts = self.last_purchases
        owners = self.owner[rows]
        first = owners != np.append(-1, owners[:-1])
        begin, end = starts[rows[first] + 1], starts[self.starts[owners[first] + 1]]
        return np.bincount(codes[spans(begin, end - begin)], minlength=len(items))

    @cached_property
    def last_purchases(self) -> Encoded:
        """The visits, with each item only in the last one where its customer bought it."""
        items, codes, starts = self.visits.encoded
        order = lexorder([codes])
        item, owner = codes[order], self.owner[self.visits.rows[order]]
        is_last = (np.diff(item, append=-1) != 0) | (np.diff(owner, append=-1) != 0)
        places = np.sort(order[is_last])
        return Encoded(items, codes[places], places.searchsorted(starts))

    def matches(self, pattern: Pattern) -> dict[int, list[int]]:
        """For each customer who follows the pattern, the visits of the match that ends first."""
        ends = self.unpack(self.ends(pattern))
        customers, first = np.unique(self.owner[ends], return_index=True)
        path = [ends[first]]
        for size in range(len(pattern) - 1, 0, -1):
            ends = self.unpack(self.ends(pattern[:size]))
            path.insert(0, ends[np.searchsorted(ends, path[0]) - 1])
        return dict(zip(customers.tolist(), (np.array(path) - self.starts[customers]).T.tolist()))
