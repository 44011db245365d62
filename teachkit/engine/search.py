"""Where the search starts. Each itemset is found under its rarest item, which is its root.

A root's itemsets get bitsets over only the baskets that hold the root, so most are short.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from teachkit.data.arrays import Ints, runs
from teachkit.data.item_codes import Encoded
from teachkit.engine.bitsets import BLOCK, Batch, extend, gathered
from teachkit.engine.common_pairs import bit_table, common_pairs
from teachkit.engine.ranking import Ranked, ranked
from teachkit.engine.rare_pairs import rare_pairs

ITEM_COST = 2  # an item in a list takes as long to count as this many 64-bit words

PairFilter: TypeAlias = Callable[[Ints, Ints], NDArray[np.bool_]]  # which codes may go together


def search(
    baskets: Encoded, min_count: int, max_len: int, allowed: PairFilter | None = None
) -> Iterator[tuple[Ints, Ints]]:
    """Batches of frequent itemsets, in no set order: rows of item codes, and their counts.

    A branch ends where two items meet that are not `allowed` together.
    """
    frequent = ranked(baskets, min_count)
    codes = frequent.codes

    def descend(batches: Iterable[Batch]) -> Iterator[tuple[Ints, Ints]]:
        """The batches and all that grows from them. Going deep first keeps few bitsets."""
        for batch in batches:
            if allowed:  # every pair but the last has passed
                batch = batch.only(allowed(*codes[batch.members[:, -2:]].T))
            if len(batch.counts):
                yield codes.take(batch.members), batch.counts
            if batch.members.shape[1] < max_len:
                yield from descend(gathered(extend(batch, min_count)))

    if len(singles := np.flatnonzero(frequent.counts >= min_count)):
        yield codes[singles, None], frequent.counts[singles]
    if len(singles) > 1 and max_len > 1:
        yield from descend(pairs(frequent, min_count))


def pairs(frequent: Ranked, min_count: int) -> Iterator[Batch]:
    """The frequent pairs, where an item is its rank.

    Common roots have few possible partners, so they read their baskets as bits. From the first
    root for which that is slower, they read lists. This also keeps the table of bits small.
    """
    baskets, counts = frequent.baskets, frequent.counts
    roots = np.arange(len(counts))
    words = np.maximum.accumulate(-(-counts[::-1] // 64))[::-1]  # in each root's bitsets

    def in_blocks(count: Callable[[Ints, int], Batch], some: Ints, work: Ints) -> Iterator[Batch]:
        """Count some roots, a block at a time. Roots of like count share a width."""
        for group in runs(np.log2(words[some]).astype(int)):
            alike, blocks = some[group], runs(work[group].cumsum(dtype=np.int64) // BLOCK)
            yield from gathered(count(alike[block], 64 * int(words[alike[0]])) for block in blocks)

    as_bits = 64 * words.astype(np.int64) * (roots // 64 + 1)  # the words that a root would read
    as_lists = counts * (len(baskets.codes) / baskets.total + 2)  # the items, and 2 for a basket
    is_rare = np.logical_or.accumulate(as_bits > ITEM_COST * as_lists)
    common, rare = roots[~is_rare], roots[is_rare]
    count = partial(common_pairs, frequent, bit_table(frequent, len(common)), min_count)
    yield from in_blocks(count, common[1:], as_bits[1:])  # the commonest has no partner
    if len(rare):
        sizes = np.diff(baskets.starts).take(frequent.holding(rare))
        work = np.add.reduceat(sizes, frequent.edges[rare] - frequent.edges[rare[0]])
        yield from in_blocks(partial(rare_pairs, frequent, min_count), rare, work)
