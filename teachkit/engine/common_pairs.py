"""The frequent pairs of common roots. Each basket is read as a row of bits, one for each item."""

import numpy as np
from numpy.typing import NDArray

from teachkit.data.arrays import Ints
from teachkit.engine.bitsets import Batch
from teachkit.engine.ranking import Ranked

LOW_BITS = {4: 0x0F0F0F0F0F0F0F0F, 2: 0x3333333333333333, 1: 0x5555555555555555}


def bit_table(ranked: Ranked, items: int) -> NDArray[np.uint8]:
    """A row for each basket, then an empty row. Bit i of byte j stands for rank 8j + i."""
    table = np.zeros((ranked.baskets.total + 1, -(-items // 64)), "<u8")
    for column, first in zip(table.T, range(0, items, 64)):
        ranks = np.arange(first, min(first + 64, items))
        bits = np.uint64(1) << np.arange(len(ranks), dtype=np.uint64)
        np.add.at(column, ranked.holding(ranks), bits.repeat(ranked.counts[ranks]))
    return table.view(np.uint8)


def transpose(cells: NDArray[np.uint8]) -> None:
    """Swap bit i of cells[k] with bit k of cells[i], in every byte of these 8 arrays.

    A byte had 8 items of one basket, and now has one item of 8 baskets.
    """
    for size, low_bits in LOW_BITS.items():
        upper, lower = cells.reshape(4 // size, 2, -1).view(np.uint64).swapaxes(0, 1)
        differ = upper >> size
        differ ^= lower
        differ &= low_bits
        lower ^= differ
        differ <<= size
        upper ^= differ


def common_pairs(
    ranked: Ranked, table: NDArray[np.uint8], min_count: int, roots: Ints, width: int
) -> Batch:
    """The frequent pairs of some roots in a row, with a bit for each basket of the root.

    `cells` has four axes: a basket's place in a group of 8, the group, the root, and a byte of
    items. After `transpose`, the first axis is an item's place in its byte.
    """
    sizes, used = ranked.counts[roots], int(roots[-1]) // 8 + 1
    words = -(-int(sizes.max()) // 64)
    rows = np.full((len(roots), 64 * words), ranked.baskets.total)
    rows[np.arange(64 * words) < sizes[:, None]] = ranked.holding(roots)
    whole_rows = table[:, :used].view(f"V{used}")[:, 0]  # as one value each, they are copied faster
    cells = whole_rows[rows.T.ravel()].view(np.uint8).reshape(8, 8 * words, len(roots), used)
    transpose(cells)

    by_word = np.bitwise_count(cells).reshape(8, 8, words, len(roots), used).sum(1, np.uint8)
    tallies = by_word.sum(axis=1, dtype=np.min_scalar_type(64 * words))
    kept = np.flatnonzero(tallies >= min_count)
    bit, root, byte = np.unravel_index(kept, tallies.shape)
    members = np.stack([roots[root], 8 * byte + bit], axis=1, dtype=np.int32)
    counts = tallies.take(kept).astype(np.int32)
    real = np.flatnonzero(members[:, 1] < members[:, 0])
    order = real[(root * 64 * words - counts)[real].argsort()]  # by root, then by falling count
    bits = np.zeros((len(order), width // 8), np.uint8)
    bits[:, : 8 * words] = cells[bit[order], :, root[order], byte[order]]
    return Batch(members[order], counts[order], members[order, 0], bits.view(np.uint64))
