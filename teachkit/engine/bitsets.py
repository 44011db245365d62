"""Eclat on bitsets, for thousands of candidates at a time.

A family is a run of itemsets that differ only in their last item. Two members of a family make
a candidate, and the baskets that hold it are the AND of their bitsets.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from teachkit.data.arrays import Ints, runs, spans

BLOCK = 2**16  # 64-bit words, or items, that are counted at once: few enough to stay in the cache

Bits: TypeAlias = NDArray[np.uint64]  # a bitset in each row


class Batch(NamedTuple):
    """Frequent itemsets of one size, in whole families."""

    members: Ints  # a row of items for each itemset
    counts: Ints
    family: Ints  # rising, and the same within a family
    bits: Bits  # a row for each itemset, with a bit for each basket

    def only(self, kept: NDArray[np.bool_]) -> "Batch":
        """Some of the itemsets."""
        return Batch(*(part.compress(kept, axis=0) for part in self))


def whole_words(bits: int) -> int:
    """A number of bits, rounded up to a multiple of 64."""
    return -(-int(bits) // 64) * 64


def bitsets(cells: Ints, height: int, width: int) -> Bits:
    """`height` bitsets of `width` bits, with a 1 in each cell: row * width + column."""
    grid = np.zeros(height * width, bool)
    grid[cells] = True
    return np.packbits(grid).view(np.uint64).reshape(height, width // 64)


def ones(bits: Bits) -> Ints:
    """How many bits are set in each row. NumPy adds up short rows faster as columns."""
    by_word = np.bitwise_count(bits).T
    enough = np.min_scalar_type(64 * len(by_word))  # small integers add up faster
    counts: Ints = (by_word.copy() if len(by_word) < 32 else by_word).sum(axis=0, dtype=enough)
    return counts.astype(np.int32)


def extend(batch: Batch, min_count: int) -> Iterator[Batch]:
    """Join each itemset with the earlier members of its family, and keep what is frequent."""
    members, _, family, bits = batch
    places = np.arange(len(family))
    firsts = family.searchsorted(family)
    partners = places - firsts
    for block in runs(partners.cumsum() * (bits.shape[1] + 2) // BLOCK):
        left = places[block].repeat(partners[block])
        right = spans(firsts[block], partners[block])
        both = bits.take(left, axis=0)
        both &= bits.take(right, axis=0)
        counts = ones(both)
        if not len(kept := (counts >= min_count).nonzero()[0]):
            continue
        left, right = left.take(kept), right.take(kept)
        longer = np.concatenate([members.take(left, 0), members[right, -1:]], axis=1)
        yield Batch(longer, counts.take(kept), left, both.take(kept, axis=0))


def gathered(batches: Iterable[Batch]) -> Iterator[Batch]:
    """Small batches put together, and empty ones left out: each costs some NumPy calls."""
    waiting, words = [], 0
    for batch in filter(lambda batch: len(batch.counts), batches):
        waiting.append(batch)
        words += batch.bits.size
        if words >= BLOCK:
            yield joined(waiting)
            waiting, words = [], 0
    if waiting:
        yield joined(waiting)


def joined(batches: list[Batch]) -> Batch:
    return batches[0] if len(batches) == 1 else Batch(*map(np.concatenate, zip(*batches)))
