"""The frequent pairs of rare roots. Each basket is read as a list of items."""

import numpy as np

from teachkit.data.arrays import Ints
from teachkit.engine.bitsets import Batch, bitsets, ones
from teachkit.engine.ranking import Ranked


def rare_pairs(ranked: Ranked, min_count: int, roots: Ints, width: int) -> Batch:
    """The frequent pairs of some roots in a row, with a bit for each basket of the root.

    A pair's key is its cell in a table of roots by partners.
    """
    beside = ranked.baskets.take(ranked.holding(roots))
    edges = np.append(0, ranked.counts[roots].cumsum())
    last = int(roots[-1])
    cells, size = None, len(roots) * (last + 1)
    keys = np.arange(0, size, last + 1, dtype=np.int64).repeat(np.diff(beside.starts[edges]))
    keys += beside.codes.clip(0, last)  # no root here has a rarer partner
    if size > 64 * len(keys):  # the table would be nearly empty
        cells, keys = np.unique(keys, return_inverse=True)
        size = len(cells)
    keys = keys.astype(np.intp, copy=False)

    tallies = np.zeros(size, np.int32)
    np.add.at(tallies, keys, np.int32(1))
    frequent = tallies >= min_count
    kept = frequent.nonzero()[0]
    root, partner = np.divmod(kept if cells is None else cells[kept], last + 1)
    frequent[kept] = real = partner < roots[root]
    kept, root, partner = kept[real], root[real], partner[real]

    held = frequent.take(keys).nonzero()[0]
    offsets = tallies  # the table is used again, for where each pair's bits start
    offsets[kept] = np.arange(len(kept)) * width - edges[root]
    bits = bitsets(offsets.take(keys.take(held)) + beside.rows.take(held), len(kept), width)
    members = np.stack([roots[root], partner], axis=1, dtype=np.int32)
    counts = ones(bits)  # lower than the tally, if a basket repeats the partner
    return Batch(members, counts, members[:, 0], bits).only(counts >= min_count)
