"""The baskets as the search reads them: the frequent items, commonest first."""

from typing import NamedTuple

import numpy as np

from teachkit.data.arrays import Ints, lexorder, packed, split_cells
from teachkit.data.item_codes import Encoded


class Ranked(NamedTuple):
    """The item of rank r is in the baskets holders[edges[r]:edges[r + 1]]."""

    baskets: Encoded  # with ranks for codes. All the infrequent items share the last rank
    holders: Ints
    edges: Ints
    codes: Ints  # the item that each rank stands for
    counts: Ints  # and its count. If baskets repeat an item, that may be below the minimum

    def holding(self, ranks: Ints) -> Ints:
        """The baskets of some items in a row, one item after another."""
        return self.holders[self.edges[ranks[0]] : self.edges[ranks[-1] + 1]]


def ranked(baskets: Encoded, min_count: int) -> Ranked:
    """Rank the frequent items, and list the baskets of each."""
    times = np.bincount(baskets.codes, minlength=len(baskets.items))
    codes = np.flatnonzero(times >= min_count).astype(np.int32)
    codes = codes[lexorder([times[codes]])[::-1]]
    rank = np.full(len(times), len(codes), np.min_scalar_type(len(codes)))
    rank[codes] = np.arange(len(codes))
    baskets = baskets._replace(codes=rank.take(baskets.codes))
    bits = baskets.total.bit_length()
    cells = packed(baskets.codes, baskets.rows, len(codes) + 1, bits)
    cells.sort()
    holders, edges = split_cells(cells[: times[codes].sum()], len(codes), bits)
    return Ranked(baskets, holders, edges, codes, np.diff(edges))
